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

/* How many of a contact's two objects are balls. */
static inline int contact_balls(const carom_world *world, Contact contact) {
    return contact.other < world->ball_count ? 2 : 1;
}

static inline uint32_t contact_side(Contact contact, int side) {
    return side ? contact.other : contact.ball;
}

static inline bool contact_is_wall(const carom_world *world, Contact contact) {
    return contact.other >= world->ball_count;
}

/* A ball's line of flight in closed form: it is at x + v*t at time t. */
typedef struct Flight {
    Exact x[MAX_DIMENSION];
    Exact v[MAX_DIMENSION];
} Flight;

void flight_set(Flight *flight, const Exact *x, const Exact *v, int dimension);
void flight_clear(Flight *flight);

/* The flight that leaves the same point at `time`, with the opposite velocity. */
void flight_reverse(Flight *flight, const Exact *time, int dimension, Field *field);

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

/* Borrows `time`. */
static inline Instant instant_given(const Exact *time) {
    return (Instant){.kind = INSTANT_GIVEN, .when = approx_from_exact(time), .time = time};
}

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
    ASK_IMPULSE,    /* that a bounce would give; if there is a `basis`, a joint bounce on it */
    /* Of the impulses that bring the contacts of `basis` to rest: this contact's if it is one of
     * them, and otherwise its rate after them. */
    ASK_JOINT_SLACK,

    /* Coordinate `axis` of `contact.ball`. */
    ASK_POSITION,
    ASK_VELOCITY,

    ASK_ENERGY
} Quantity;

/* Contacts of the latest impact, by their numbers, whose normals are linearly independent. */
typedef struct Basis {
    uint64_t serial; /* from 1, and new whenever the contacts or the velocities are */
    Indices touches;
} Basis;

typedef struct Question {
    Quantity quantity;
    const Instant *at;
    const Instant *since;
    Contact contact;
    size_t touch;
    int axis;
    const Basis *basis;
} Question;

#endif
