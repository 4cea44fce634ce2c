/* The law of impact, in whichever arithmetic came before it: see series.h. */
#ifndef CAROM_HAMILTON_IMPULSE_H
#define CAROM_HAMILTON_IMPULSE_H

#include "hamilton/model/system.h"
#include "hamilton/taylor/series.h"

/* A bounce adds `kick` times the barrier's rate to the state's partners. `kick` has room for the
 * unknowns, and `point` has been evaluated.
 *
 * An impulse along the barrier's gradient changes the partners by K^-1 times that gradient, which
 * keeps the constraints. Its size turns the rate u into -e u; backwards in time, into -u/e. */
static inline void find_kick(Real *kick, const Series *point, const carom_system *system,
                             const Event *barrier, int direction) {
    Precision prec = point->prec;
    size_t unknowns = system_unknown_count(system);
    Real *gradient = reals_new(unknowns, prec);
    for (size_t i = barrier->slopes.first; i < barrier->slopes.end; i++) {
        Entry slope = system->slopes.items[i];
        if (slope.column < system->size)
            real_set(&gradient[slope.column], series_value(point, slope.value));
    }
    solver_solve(&point->solver, kick, gradient, prec);
    reals_free(gradient, unknowns);

    REAL_LOCAL(response, prec);
    for (size_t i = barrier->responses.first; i < barrier->responses.end; i++) {
        Entry slope = system->slopes.items[i];
        real_submul(&response, series_value(point, slope.value), &kick[slope.column - system->size],
                    prec);
    }
    REAL_LOCAL(one, prec);
    REAL_LOCAL(factor, prec);
    real_set_si(&one, 1);
    real_set_exact(&factor, &system->restitution, prec);
    if (direction < 0)
        real_inv(&factor, &factor, prec);
    real_add(&factor, &factor, &one, prec);
    real_div(&factor, &factor, &response, prec);
    for (size_t i = 0; i < system->size; i++)
        real_mul(&kick[i], &kick[i], &factor, prec);
}

#endif
