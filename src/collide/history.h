/* The record of what has been proved to happen. With the state that it starts from, it defines the
 * present state exactly, and replaying it takes no decisions. */
#ifndef CAROM_COLLIDE_HISTORY_H
#define CAROM_COLLIDE_HISTORY_H

#include "collide/question.h"

#include <string.h>

/* An impact is [CLOCK] OPEN TOUCH... and then its steps, or [CLOCK] COLLIDE if it has one contact.
 * A step is BOUNCE, or BASIS... JOINT. A REVERSE stands between impacts. */
typedef enum EventKind {
    EVENT_CLOCK,   /* a double near the impact's time, as an origin that keeps errors small */
    EVENT_OPEN,    /* the contact whose meeting defines the impact's time */
    EVENT_TOUCH,   /* a further contact */
    EVENT_BOUNCE,  /* an impulse, at one of those contacts, by its number */
    EVENT_COLLIDE, /* OPEN, and its BOUNCE */
    EVENT_BASIS,   /* a contact, by its number, that takes an impulse in the next JOINT */
    EVENT_JOINT,   /* those contacts bounce at once */
    EVENT_FORK, /* the law made a choice in this impact, and another might have ended otherwise */
    EVENT_REVERSE, /* every velocity is negated, at one of the run's reversal times, by its number
                    */
} EventKind;

/* Eight bytes: from the lowest bit, 4 for the kind, 4 for the axis, and 28 for each object. */
typedef struct Event {
    uint64_t bits;
} Event;

enum { AXIS_BIAS = 8, OBJECT_MASK = (1 << 28) - 1 };

/* For two balls, `axis` is k + 1 or -(k + 1) if the normal is proved to point along or against
 * axis k. Otherwise it is 0. */
static inline Event event_at(EventKind kind, Contact contact, int axis) {
    return (Event){kind | (uint64_t)(axis + AXIS_BIAS) << 4 | (uint64_t)contact.ball << 8 |
                   (uint64_t)contact.other << 36};
}

static inline Event event_numbered(EventKind kind, size_t number) {
    return (Event){kind | (uint64_t)number << 8};
}

/* Any finite origin is correct, so the kind may take the place of the last bits. */
static inline Event event_clock(double time) {
    Event event = {0};
    memcpy(&event.bits, &time, sizeof time);
    return (Event){(event.bits & ~(uint64_t)15) | EVENT_CLOCK};
}

static inline EventKind event_kind(Event event) {
    return (EventKind)(event.bits & 15);
}

static inline int event_axis(Event event) {
    return (int)(event.bits >> 4 & 15) - AXIS_BIAS;
}

static inline Contact event_contact(Event event) {
    return (Contact){(uint32_t)(event.bits >> 8) & OBJECT_MASK, (uint32_t)(event.bits >> 36)};
}

static inline size_t event_number(Event event) {
    return event.bits >> 8;
}

static inline double event_time(Event event) {
    double time = 0;
    event.bits &= ~(uint64_t)15;
    memcpy(&time, &event.bits, sizeof time);
    return time;
}

static inline bool event_has_contact(Event event) {
    EventKind kind = event_kind(event);
    return kind == EVENT_OPEN || kind == EVENT_TOUCH || kind == EVENT_COLLIDE;
}

/* Whether it begins an impact, a clock aside, or is a reversal. */
static inline bool event_is_head(Event event) {
    EventKind kind = event_kind(event);
    return kind == EVENT_OPEN || kind == EVENT_COLLIDE || kind == EVENT_REVERSE;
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
