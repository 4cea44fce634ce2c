/* The record of what has been proved to happen. With the state that it starts from, it defines the
 * present state exactly, and replaying it takes no decisions. */
#ifndef CAROM_COLLIDE_HISTORY_H
#define CAROM_COLLIDE_HISTORY_H

#include "collide/question.h"

#include <string.h>

/* An impact is [CLOCK] OPEN TOUCH... and then its steps, or [CLOCK] COLLIDE if it has one contact.
 * A step is BOUNCE, or BASIS... JOINT, and then any DAMP. Under the symmetric law, an inelastic
 * impact has BASIS... STICK before its steps, and BLEND after them. Any STAND or POCKET comes last.
 * IMAGE stands before each contact whose image is not 0. The first contact may be an edge or a
 * pocket, which has no bounce.
 *
 * Between impacts stand REVERSE, CLOCK LAND STAND, and at the very end COLLAPSE. */
typedef enum EventKind {
    EVENT_CLOCK,   /* a double near the impact's time, as an origin that keeps errors small */
    EVENT_IMAGE,   /* of the next contact */
    EVENT_OPEN,    /* the contact whose meeting defines the impact's time */
    EVENT_TOUCH,   /* a further contact */
    EVENT_BOUNCE,  /* an impulse, at one of those contacts, by its number */
    EVENT_COLLIDE, /* OPEN, and its BOUNCE */
    EVENT_BASIS,   /* a contact, by its number, that takes an impulse in the next JOINT or STICK */
    EVENT_JOINT,   /* those contacts bounce at once, elastically */
    EVENT_STICK,   /* notes the impulses that would stop them; bounces are now elastic */
    EVENT_BLEND,   /* mixes the two results, as state_blend says */
    EVENT_DAMP,    /* a ball, by its number, keeps the world's share of its energy */
    EVENT_STAND,   /* a ball takes a stance; the two numbers are written as a contact */
    EVENT_POCKET,  /* a ball, by its number, leaves the table */
    EVENT_LAND,    /* a ball makes all of its remaining bounces on a wall; the axis is their Grip */
    EVENT_COLLAPSE, /* the script's collapse runs to its limit */
    EVENT_FORK,   /* the law made a choice in this impact, and another might have ended otherwise */
    EVENT_REVERSE /* every velocity is negated, at one of the script's times, by its number */
} EventKind;

/* What events refer to. */
typedef struct Script {
    const Exact *reversal_times; /* in rising order */
    size_t reversals_before;     /* the base, whose flights they are part of */
    Stances stances;
    const struct CollapseMap *collapse;
} Script;

/* Eight bytes: from the lowest bit, 5 for the kind, 3 for the axis, 1 for the side, and 27 for each
 * object. */
typedef struct Event {
    uint64_t bits;
} Event;

enum { KIND_BITS = 5, KIND_MASK = 31, AXIS_BIAS = 4, OBJECT_MASK = (1 << 27) - 1 };

/* For a round contact, `axis` is k + 1 or -(k + 1) if the normal is proved to point along or
 * against axis k. Otherwise it is 0. The side is that of the Instant. */
static inline Event event_at(EventKind kind, Contact contact, int axis, Side side) {
    return (Event){kind | (uint64_t)(axis + AXIS_BIAS) << KIND_BITS | (uint64_t)side << 8 |
                   (uint64_t)contact.ball << 9 | (uint64_t)contact.other << 36};
}

static inline Event event_numbered(EventKind kind, size_t number) {
    return (Event){kind | (uint64_t)number << 9};
}

static inline Event event_of_image(Image image) {
    return (Event){EVENT_IMAGE | (uint64_t)image << KIND_BITS};
}

/* Any finite origin is correct, so the kind may take the place of the last bits. */
static inline Event event_clock(double time) {
    Event event = {0};
    memcpy(&event.bits, &time, sizeof time);
    return (Event){(event.bits & ~(uint64_t)KIND_MASK) | EVENT_CLOCK};
}

static inline EventKind event_kind(Event event) {
    return (EventKind)(event.bits & KIND_MASK);
}

static inline int event_axis(Event event) {
    return (int)(event.bits >> KIND_BITS & 7) - AXIS_BIAS;
}

static inline Side event_side(Event event) {
    return (Side)(event.bits >> 8 & 1);
}

/* Without its image. */
static inline Contact event_contact(Event event) {
    return (Contact){(uint32_t)(event.bits >> 9) & OBJECT_MASK, (uint32_t)(event.bits >> 36), 0};
}

static inline size_t event_number(Event event) {
    return event.bits >> 9;
}

static inline Image event_image(Event event) {
    return (Image)(event.bits & ~(uint64_t)KIND_MASK) / (KIND_MASK + 1);
}

static inline double event_time(Event event) {
    double time = 0;
    event.bits &= ~(uint64_t)KIND_MASK;
    memcpy(&time, &event.bits, sizeof time);
    return time;
}

static inline bool event_has_contact(Event event) {
    EventKind kind = event_kind(event);
    return kind == EVENT_OPEN || kind == EVENT_TOUCH || kind == EVENT_COLLIDE || kind == EVENT_LAND;
}

/* Whether it begins an impact, a clock and an image aside, or is a landing or a reversal. */
static inline bool event_is_head(Event event) {
    EventKind kind = event_kind(event);
    return kind == EVENT_OPEN || kind == EVENT_COLLIDE || kind == EVENT_LAND ||
           kind == EVENT_REVERSE;
}

typedef LIST(Event) History;

void history_add(History *history, Event event);

/* The impacts that the present flights of some balls depend on. */
typedef struct Past {
    History events;
    bool *complete;  /* for each ball: whether `events` has every impact that it was in */
    bool has_latest; /* whether `events` ends with the latest impact */
} Past;

/* `wanted` has a flag for each ball, or is NULL for all of them. */
Past history_past(const History *history, size_t ball_count, const bool *wanted, bool with_latest);
void past_clear(Past *past);

#endif
