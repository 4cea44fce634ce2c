/* What can be asked about the state of a run, in a form that every arithmetic can answer. */
#ifndef CAROM_COLLIDE_QUESTION_H
#define CAROM_COLLIDE_QUESTION_H

#include "number/approx.h"
#include "world/world.h"

/* A ball, and a later ball or a wall. Walls are numbered after the balls. */
typedef struct Contact {
    uint32_t ball;
    uint32_t other;
} Contact;

static inline Contact contact_of(uint32_t a, uint32_t b) {
    return a < b ? (Contact){a, b} : (Contact){b, a};
}

/* The order of the `ordered` law. */
static inline int contact_compare(Contact a, Contact b) {
    uint64_t first = (uint64_t)a.ball << 32 | a.other;
    uint64_t second = (uint64_t)b.ball << 32 | b.other;
    return (first > second) - (first < second);
}

static inline bool contact_is_wall(const carom_world *world, Contact contact) {
    return contact.other >= world->ball_count;
}

/* A ball's line of flight in closed form: it is at x + v*t at time t. */
typedef struct Flight {
    Exact x[MAX_DIMENSION];
    Exact v[MAX_DIMENSION];
} Flight;

typedef enum InstantKind {
    INSTANT_GIVEN,   /* at `time` */
    INSTANT_MEETING, /* when `contact` first touches; it is proved to be on course to collide */
    INSTANT_NOW      /* at the latest impact */
} InstantKind;

/* A time, named by what defines it, so that it can be had in any form and to any precision. */
typedef struct Instant {
    InstantKind kind;
    Approx when;
    Contact contact;
    const Exact *time;
} Instant;

/* A double to measure from, when a time is worked out. Any is correct, and a near one loses the
 * fewest bits. The low end is taken, because it is 0 for a time too small for doubles. */
static inline double origin_near(Approx when) {
    double low = isfinite(when.rad) ? when.mid - when.rad : when.mid;
    return low > 0 && isfinite(low) ? low : 0;
}

typedef enum Quantity {
    ASK_TIME,  /* at */
    ASK_DELAY, /* at, less `since` */

    /* Of `contact`, at `at`. */
    ASK_CLEARANCE,  /* the distance between the surfaces */
    ASK_GAP,        /* has the sign of the clearance */
    ASK_RATE,       /* has the sign of the clearance's rate of change */
    ASK_COURSE,     /* for two balls that approach: positive if they collide, 0 for a graze */
    ASK_SEPARATION, /* coordinate `axis` of the vector between the centres */

    /* Of `contact`, which is number `touch` of the latest impact. `at` is now. */
    ASK_TOUCH_RATE, /* as ASK_RATE */
    ASK_NORMAL,     /* coordinate `axis` */
    ASK_POINT,      /* coordinate `axis` */
    ASK_IMPULSE,    /* that a bounce would give */

    /* Coordinate `axis` of `contact.ball`. */
    ASK_POSITION,
    ASK_VELOCITY,

    ASK_ENERGY
} Quantity;

typedef struct Question {
    Quantity quantity;
    const Instant *at;
    const Instant *since;
    Contact contact;
    size_t touch;
    int axis;
} Question;

#endif
