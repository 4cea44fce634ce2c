/* What can be asked about the state of a run, in a form that every arithmetic can answer. */
#ifndef CAROM_COLLIDE_QUESTION_H
#define CAROM_COLLIDE_QUESTION_H

#include "collide/flight.h"
#include "number/quartic.h"

/* See porter.h. */
typedef struct Porter Porter;

typedef enum InstantKind {
    INSTANT_GIVEN,    /* at `time` */
    INSTANT_MEETING,  /* when `contact` first touches; it is proved to be on course to collide */
    INSTANT_LANDING,  /* when the bounces at `contact`, a wall, would end if nothing else met the
                         ball */
    INSTANT_COLLAPSE, /* the limit of the run's collapse; see collapse_map.h */
    INSTANT_NOW       /* at the latest impact */
} InstantKind;

/* A time, named by what defines it, so that it can be had in any form and to any precision. */
typedef struct Instant {
    InstantKind kind;
    Approx when;
    Contact contact;
    Side side; /* which meeting, for a round contact that gravity bends */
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

/* What friction does in all the hops that a ball has left. */
typedef enum Grip { GRIP_NONE, GRIP_HOLDS, GRIP_SLIDES } Grip;

/* See kernel_hop.h. */
typedef enum Rubbing {
    RUBBING_SLIP,      /* the square of the slip, and of its acceleration */
    RUBBING_HOLDS_NOW, /* if none of these three is negative, GRIP_HOLDS */
    RUBBING_DECAYS,
    RUBBING_HOLDS_ON,
    RUBBING_SLIDES,    /* if it is positive, GRIP_SLIDES */
    RUBBING_SWAY_HELD, /* bounds on the change that friction makes in the velocity */
    RUBBING_SWAY_SLIDING
} Rubbing;

typedef enum Quantity {
    ASK_TIME,  /* at */
    ASK_DELAY, /* at, less `since` */

    /* Of `contact`, at `at`. */
    ASK_CLEARANCE, /* the distance between the surfaces */
    ASK_GAP,       /* has the sign of the clearance */
    ASK_RATE,      /* has the sign of the clearance's rate of change */
    /* For an approach on straight lines, or to a wall: positive if it ends in a collision, 0 for a
     * graze, or for particles that meet. For other pairs: a collision needs it to be positive. */
    ASK_COURSE,
    /* Coordinate `axis` of a round contact's normal, times the distance between the centres; for
     * two particles, of their approach. */
    ASK_SEPARATION,
    ASK_DRIFT, /* coordinate `axis` of the second ball's velocity less the first's */
    ASK_SPEED, /* the square of its length */
    /* The gap of a round contact that gravity bends is c0 + c1*s + ... + c4*s^4 after a delay s.
     * For a hollow, it is the negative of that. */
    ASK_TAYLOR,   /* the coefficient number `axis` */
    ASK_RETURN,   /* c3^2 - 4*c2*c4 */
    ASK_TANGENCY, /* zero just if it has a repeated root */
    ASK_RUBBING,  /* of the hops on a rough wall, from a meeting with it; `axis` is a Rubbing */

    /* Of `contact`, which is number `touch` of the latest impact. `at` is now. */
    ASK_TOUCH_RATE, /* as ASK_RATE */
    ASK_NORMAL,     /* coordinate `axis` */
    ASK_POINT,      /* coordinate `axis` */
    ASK_IMPULSE,    /* that a bounce would give; if there is a `basis`, a joint bounce on it */
    /* Of the impulses that bring the contacts of `basis` to rest: this contact's if it is one of
     * them, and otherwise its rate after them. */
    ASK_JOINT_SLACK,
    /* The contact's normal is a combination of those of `basis`, and a rest. The weight of the one
     * in place `axis`; or for -1, the rest's share of the normal's square, in the mass metric. */
    ASK_JOINT_SHARE,
    ASK_GRIP, /* coordinate `axis` of the tangential impulse that a bounce would give the other */
    ASK_BLENDED, /* the whole impulse that a blend has given */

    /* Coordinate `axis` of `contact.ball`, at `at`. */
    ASK_POSITION,
    ASK_VELOCITY,
    ASK_SPIN,
    ASK_EXIT, /* the time at which a pocket took it */

    /* Of contact number `touch` of the script's collapse, along its normal, at `at`. */
    ASK_COLLAPSE_GAP,
    ASK_COLLAPSE_RATE,

    /* Of the balls that are on the table, but for paddles, at `at`. */
    ASK_ANGULAR, /* coordinate `axis` of the angular momentum about the origin */
    ASK_KINETIC, /* the kinetic energy */
    ASK_ENERGY   /* with the potential, which is 0 at the origin */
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
    int64_t laps; /* so many periods are taken off a position or a point */
} Question;

#endif
