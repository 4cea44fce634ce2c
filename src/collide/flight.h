/* A ball's flight in closed form. */
#ifndef CAROM_COLLIDE_FLIGHT_H
#define CAROM_COLLIDE_FLIGHT_H

#include "collide/stance.h"

/* At time t it is at x + v*t + a*t^2/2, for the acceleration a of its stance. Positions are never
 * wrapped into a periodic box. */
typedef struct Flight {
    Exact x[MAX_DIMENSION];
    Exact v[MAX_DIMENSION];
    Exact w[MAX_DIMENSION]; /* its spin; lost in a world that has none */
    const Stance *stance;   /* NULL stands for free flight */
    uint32_t pocket;        /* the piece that has taken it, numbered as in a contact; or 0 */
    Exact exit;             /* when that was */
} Flight;

/* One for each ball. NULL stands for the flight that the world gives it, or for all of those. */
typedef Flight *const *Flights;

/* Leaves the rest as it is. */
void flight_set(Flight *flight, const Exact *x, const Exact *v, int dimension);
/* Sets the numbers to a ball's at t = 0. */
void flight_start(Flight *flight, const carom_world *world, size_t ball);
/* Copies the numbers alone. */
void flight_copy(Flight *flight, const Flight *from);
void flight_clear(Flight *flight);
bool flight_is_closed(const Flight *flight, const carom_world *world);

static inline const Exact *flight_acceleration(const Flight *flight, const carom_world *world) {
    return flight->stance ? flight->stance->acceleration : world->gravity;
}

/* The flight with the acceleration `a` that leaves the same point at `time`, with the opposite
 * velocity and spin. */
void flight_reverse(Flight *flight, const Exact *a, const Exact *time, int dimension, Field *field);

#endif
