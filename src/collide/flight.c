#include "collide/flight.h"

void flight_set(Flight *flight, const Exact *x, const Exact *v, int dimension) {
    for (int k = 0; k < dimension; k++) {
        exact_set(&flight->x[k], &x[k]);
        exact_set(&flight->v[k], &v[k]);
    }
}

void flight_start(Flight *flight, const carom_world *world, size_t ball) {
    flight_set(flight, world->balls[ball].position, world->balls[ball].velocity, world->dimension);
    for (int k = 0; world->has_spin && k < world_spin_axes(world); k++)
        exact_set(&flight->w[k], &ball_spin(&world->balls[ball])[k]);
}

void flight_copy(Flight *flight, const Flight *from) {
    flight_set(flight, from->x, from->v, MAX_DIMENSION);
    for (int k = 0; k < MAX_DIMENSION; k++)
        exact_set(&flight->w[k], &from->w[k]);
    exact_set(&flight->exit, &from->exit);
}

void flight_clear(Flight *flight) {
    for (int k = 0; k < MAX_DIMENSION; k++) {
        exact_clear(&flight->x[k]);
        exact_clear(&flight->v[k]);
        exact_clear(&flight->w[k]);
    }
    exact_clear(&flight->exit);
}

bool flight_is_closed(const Flight *flight, const carom_world *world) {
    for (int k = 0; k < world->dimension; k++)
        if (!exact_is_closed(&flight->x[k]) || !exact_is_closed(&flight->v[k]) ||
            (world->has_spin && k < world_spin_axes(world) && !exact_is_closed(&flight->w[k])))
            return false;
    return !flight->pocket || exact_is_closed(&flight->exit);
}

/* x(t) becomes x(2T - t). */
void flight_reverse(Flight *flight, const Exact *a, const Exact *time, int dimension,
                    Field *field) {
    EXACT_LOCAL(gain);
    EXACT_LOCAL(shift);
    for (int k = 0; k < dimension; k++) {
        exact_mul(&gain, &a[k], time, field);
        exact_add(&flight->v[k], &flight->v[k], &gain, field);
        exact_mul(&shift, &flight->v[k], time, field);
        exact_add(&shift, &shift, &shift, field);
        exact_add(&flight->x[k], &flight->x[k], &shift, field);
        exact_add(&flight->v[k], &flight->v[k], &gain, field);
        exact_neg(&flight->v[k], &flight->v[k]);
        exact_neg(&flight->w[k], &flight->w[k]);
    }
}
