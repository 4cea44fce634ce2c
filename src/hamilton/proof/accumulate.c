/* Infinitely many bounces in a finite time.
 *
 * Suppose that all over a box around the state, the barrier's second derivative is between -G and
 * -g < 0, and no other event that acts on the motion is zero. A flight that starts at the rate u
 * rises at most u^2/2g, so it lands at a rate of at most k u, where k = sqrt(G/g), and lasts at
 * most 2 k u/g. With restitution e and e k < 1, the landing rates sum to at most S = k u/(1 - e k),
 * and the flights to 2 S/g. If flow and kicks that small can't carry the state out of the box, the
 * bounces accumulate within it. */
#include "hamilton/proof/attempt.h"

#include "hamilton/taylor/impulse.h"

#include <math.h>

/* The box is this many bits narrower than the state's scale. */
enum { BOX_BITS = 24 };

static slong box_exponent(const Attempt *run, size_t i) {
    double floor = run->floors[i >= run->system->size && i + 1 < run->count];
    return (slong)fmax(fmax(log2_size(&run->state[i]), floor), -200) - BOX_BITS;
}

static bool expand_around(Attempt *run, size_t barrier) {
    arb_ptr box = _arb_vec_init((slong)run->count);
    for (size_t i = 0; i < run->count; i++) {
        arb_set_round(&box[i], &run->state[i], ROUGH_BITS);
        arb_add_error_2exp_si(&box[i], box_exponent(run, i));
    }
    bool alone = attempt_evaluate(run, &run->box, box);
    _arb_vec_clear(box, (slong)run->count);
    for (size_t e = 0; alone && e < run->system->events.count; e++) {
        const Real *value = series_value(&run->box, run->system->events.items[e].value);
        bool idle = event_at(run, e)->kind == EVENT_WATCH && e != run->engine->setup->stop_event;
        alone = e == barrier || idle || !run->tracks[e].active || !arb_contains_zero(value);
    }
    if (alone)
        series_expand(&run->box, 2, run->unit);
    return alone;
}

/* Bounds the sum of the landing rates, and the time that is left. */
static bool bound_series(arb_t rates, arb_t time, const Attempt *run, size_t barrier) {
    REAL_LOCAL(pull, 0);
    REAL_LOCAL(gain, 0);
    REAL_LOCAL(gap, 0);
    arb_mul_si(&pull, series_row(&run->box, 2) + run->count + barrier, -2, ROUGH_BITS);
    /* As enclosures, pull/pull holds G/g. */
    arb_inv(&gain, &pull, ROUGH_BITS);
    arb_mul(&gain, &gain, &pull, ROUGH_BITS);
    arb_sqrt(&gain, &gain, ROUGH_BITS);
    exact_enclose_tightly(&gap, &run->system->restitution, ROUGH_BITS);
    arb_mul(&gap, &gap, &gain, ROUGH_BITS);
    arb_sub_ui(&gap, &gap, 1, ROUGH_BITS);
    arb_neg(&gap, &gap);
    arb_mul(rates, &gain, series_row(&run->series, 1) + run->count + barrier, ROUGH_BITS);
    arb_div(rates, rates, &gap, ROUGH_BITS);
    arb_div(time, rates, &pull, ROUGH_BITS);
    arb_mul_2exp_si(time, time, 1);
    return arb_is_positive(&pull) && arb_is_positive(&gap);
}

/* Bounds how far each part of the state has yet to move. False if that could leave the box. */
static bool bound_travel(mag_ptr travel, const Attempt *run, size_t barrier, const arb_t rates,
                         const arb_t time) {
    const carom_system *system = run->system;
    Real *kick = reals_new(system_unknown_count(system), 0);
    find_kick(kick, &run->box, system, &system->events.items[barrier], 1);
    REAL_LOCAL(flown, 0);
    REAL_LOCAL(kicked, 0);
    bool inside = true;
    for (size_t i = 0; i < run->count; i++) {
        arb_mul(&flown, series_row(&run->box, 1) + i, time, ROUGH_BITS);
        arb_abs(&flown, &flown);
        if (i >= system->size && i + 1 < run->count) {
            arb_mul(&kicked, &kick[i - system->size], rates, ROUGH_BITS);
            arb_add_error(&flown, &kicked);
        }
        arb_get_mag(&travel[i], &flown);
        inside = inside && mag_cmp_2exp_si(&travel[i], box_exponent(run, i)) < 0;
    }
    reals_free(kick, system_unknown_count(system));
    return inside;
}

/* `series` has been expanded at the state, with a unit of 1. */
bool enclose_limit(Attempt *run, size_t barrier) {
    double flight = log2_size(series_row(&run->series, 1) + run->count + barrier) -
                    log2_size(series_row(&run->series, 2) + run->count + barrier);
    double small = log2_size(&run->state[run->count - 1]) - (double)run->terms->wanted;
    REAL_LOCAL(rates, 0);
    REAL_LOCAL(time, 0);
    if (run->engine->direction < 0 || flight > small || !expand_around(run, barrier) ||
        !bound_series(&rates, &time, run, barrier) || log2_size(&time) > small)
        return false;
    mag_ptr travel = _mag_vec_init((slong)run->count);
    bool inside = bound_travel(travel, run, barrier, &rates, &time);
    for (size_t i = 0; inside && i < run->count; i++)
        arb_add_error_mag(&run->state[i], &travel[i]);
    _mag_vec_clear(travel, (slong)run->count);
    return inside;
}
