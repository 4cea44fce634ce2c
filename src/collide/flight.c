#include "collide/question.h"

void flight_set(Flight *flight, const Exact *x, const Exact *v, int dimension) {
    for (int k = 0; k < dimension; k++) {
        exact_set(&flight->x[k], &x[k]);
        exact_set(&flight->v[k], &v[k]);
    }
}

void flight_clear(Flight *flight) {
    for (int k = 0; k < MAX_DIMENSION; k++) {
        exact_clear(&flight->x[k]);
        exact_clear(&flight->v[k]);
    }
}

bool flight_is_closed(const Flight *flight, int dimension) {
    for (int k = 0; k < dimension; k++)
        if (!exact_is_closed(&flight->x[k]) || !exact_is_closed(&flight->v[k]))
            return false;
    return true;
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
    }
}
