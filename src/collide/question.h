/* What can be asked about the state of a run, in a form that every arithmetic can answer. */
#ifndef CAROM_COLLIDE_QUESTION_H
#define CAROM_COLLIDE_QUESTION_H

#include "collide/stance.h"
#include "number/approx.h"
#include "number/quartic.h"

#include <string.h>

/* A ball, and a later ball or a wall. Walls are numbered after the balls. */
typedef struct Contact {
    uint32_t ball;
    uint32_t other;
} Contact;

typedef LIST(Contact) Contacts;

static inline Contact contact_of(uint32_t a, uint32_t b) {
    return a < b ? (Contact){a, b} : (Contact){b, a};
}

/* The order of the `ordered` law. */
static inline int contact_compare(Contact a, Contact b) {
    uint64_t first = (uint64_t)a.ball << 32 | a.other;
    uint64_t second = (uint64_t)b.ball << 32 | b.other;
    return (first > second) - (first < second);
}

/* The same for qsort and bsearch, over contacts or structs that begin with one. */
static inline int by_contact(const void *a, const void *b) {
    return contact_compare(*(const Contact *)a, *(const Contact *)b);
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

static inline bool contacts_share_a_ball(const carom_world *world, Contact a, Contact b) {
    return a.ball == b.ball || a.ball == b.other ||
           (!contact_is_wall(world, a) && (a.other == b.ball || a.other == b.other));
}

/* Whether both objects have radius 0. */
static inline bool contact_is_of_particles(const carom_world *world, Contact contact) {
    return world->has_particles && world_is_particle(world, contact.ball) &&
           world_is_particle(world, contact.other);
}

/* A particle reaches a wall with its centre, but never meets a ball on the other side. */
static inline bool contact_is_walled_off(const carom_world *world, Contact pair) {
    return world->has_particles &&
           (world_is_particle(world, pair.ball) || world_is_particle(world, pair.other)) &&
           memcmp(&world->behind[pair.ball * world->wall_count],
                  &world->behind[pair.other * world->wall_count], world->wall_count) != 0;
}

static inline Restitution contact_restitution(const carom_world *world, Contact contact) {
    return restitution_of(&world->restitutions, contact.ball, contact.other);
}

static inline void contact_restitution_value(Exact *out, const carom_world *world, Contact contact,
                                             Field *field) {
    restitution_value(out, &world->restitutions, contact_restitution(world, contact), field);
}

/* Whether its restitution is 1. */
static inline bool contact_is_elastic(const carom_world *world, Contact contact) {
    return restitution_is_one(&world->restitutions, contact_restitution(world, contact));
}

/* Whether a bounce there leaves a rate of zero. */
static inline bool contact_is_plastic(const carom_world *world, Contact contact) {
    return world->may_stick &&
           (world->is_damped ||
            restitution_is_zero(&world->restitutions, contact_restitution(world, contact)));
}

/* Whether even a lone bounce there, on a wall or along an axis, has to work out its time. */
static inline bool contact_is_timed(const carom_world *world, Contact contact) {
    return world->has_gravity || world->is_damped || contact_is_plastic(world, contact);
}

/* A ball's flight in closed form. At time t it is at x + v*t + a*t^2/2, for the acceleration a of
 * its stance. */
typedef struct Flight {
    Exact x[MAX_DIMENSION];
    Exact v[MAX_DIMENSION];
    const Stance *stance; /* NULL stands for free flight */
} Flight;

/* Leaves the stance as it is. */
void flight_set(Flight *flight, const Exact *x, const Exact *v, int dimension);
void flight_clear(Flight *flight);
bool flight_is_closed(const Flight *flight, int dimension);

static inline const Exact *flight_acceleration(const Flight *flight, const carom_world *world) {
    return flight->stance ? flight->stance->acceleration : world->gravity;
}

/* The flight with the acceleration `a` that leaves the same point at `time`, with the opposite
 * velocity. */
void flight_reverse(Flight *flight, const Exact *a, const Exact *time, int dimension, Field *field);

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
    Side side; /* which meeting, for two balls whose accelerations differ */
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
    ASK_CLEARANCE, /* the distance between the surfaces */
    ASK_GAP,       /* has the sign of the clearance */
    ASK_RATE,      /* has the sign of the clearance's rate of change */
    /* For an approach on straight lines, or to a wall: positive if it ends in a collision, 0 for a
     * graze, or for particles that meet. For other pairs: a collision needs it to be positive. */
    ASK_COURSE,
    /* Coordinate `axis` of the vector between the centres; for two particles, of their approach. */
    ASK_SEPARATION,
    ASK_DRIFT, /* coordinate `axis` of the second ball's velocity less the first's */
    ASK_SPEED, /* the square of its length */
    /* The gap of two balls whose accelerations differ is c0 + c1*s + ... + c4*s^4 after a delay s.
     */
    ASK_TAYLOR,   /* the coefficient number `axis` */
    ASK_RETURN,   /* c3^2 - 4*c2*c4 */
    ASK_TANGENCY, /* zero just if it has a repeated root */

    /* Of `contact`, which is number `touch` of the latest impact. `at` is now. */
    ASK_TOUCH_RATE, /* as ASK_RATE */
    ASK_NORMAL,     /* coordinate `axis` */
    ASK_POINT,      /* coordinate `axis` */
    ASK_IMPULSE,    /* that a bounce would give; if there is a `basis`, a joint bounce on it */
    /* Of the impulses that bring the contacts of `basis` to rest: this contact's if it is one of
     * them, and otherwise its rate after them. */
    ASK_JOINT_SLACK,
    ASK_BLENDED, /* the whole impulse that a blend has given */

    /* Coordinate `axis` of `contact.ball`, at `at`. */
    ASK_POSITION,
    ASK_VELOCITY,

    /* Of contact number `touch` of the script's collapse, along its normal, at `at`. */
    ASK_COLLAPSE_GAP,
    ASK_COLLAPSE_RATE,

    ASK_KINETIC, /* the kinetic energy at `at` */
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
} Question;

#endif
