/* An impact in closed forms. It is linear in the rates, so it can be followed even where they have
 * no form: each is kept as a mix, a known part plus known multiples of the lost rates before the
 * impact. That is how a ball with a long past is proved to stop dead against a resting one. */
#include "hamilton/proof/leg_series.h"

#include "hamilton/taylor/impulse.h"

enum { MAX_LOST_RATES = 32 };

void leg_begin_impact(Leg *leg, const bool *branches) {
    size_t n = leg->system->size;
    const Exact *partners = leg->anchor + n;
    size_t lost = 0;
    for (size_t i = 0; i < n; i++)
        lost += exact_is_lost(&partners[i]);
    leg->mix_width = lost <= MAX_LOST_RATES ? lost + 1 : 1;
    leg->mix = exact_array_new(n * leg->mix_width);
    size_t column = 1;
    for (size_t i = 0; i < n; i++) {
        if (exact_is_lost(&partners[i]) && leg->mix_width > 1)
            exact_set_si(&leg->mix[i * leg->mix_width + column++], 1);
        else
            exact_set(&leg->mix[i * leg->mix_width], &partners[i]);
    }
    /* With the partners at 0, each barrier's rate is its known part. */
    Series *series = leg_load(leg, branches);
    reals_zero(series->values + n, n);
    series_evaluate(series);
}

void leg_end_impact(Leg *leg) {
    exact_array_free(leg->mix, leg->system->size * leg->mix_width);
    leg->mix = NULL;
}

/* A new array. */
static Exact *mix_of_rate(Leg *leg, const Event *barrier) {
    const carom_system *system = leg->system;
    Exact *rate = exact_array_new(leg->mix_width);
    exact_set(&rate[0], leg_value(leg, barrier->rate));
    for (size_t i = barrier->responses.first; i < barrier->responses.end; i++) {
        Entry response = system->slopes.items[i];
        const Exact *partner = &leg->mix[(response.column - system->size) * leg->mix_width];
        for (size_t j = 0; j < leg->mix_width; j++)
            real_addmul(&rate[j], leg_value(leg, response.value), &partner[j], &leg->field);
    }
    return rate;
}

static bool is_known(Leg *leg, const Exact *mix) {
    for (size_t j = 1; j < leg->mix_width; j++) {
        if (exact_sign(&mix[j], &leg->field) != SIGN_ZERO)
            return false;
    }
    return true;
}

Sign leg_rate_sign(Leg *leg, const Event *barrier) {
    Exact *rate = mix_of_rate(leg, barrier);
    Sign sign = is_known(leg, rate) ? exact_sign(&rate[0], &leg->field) : SIGN_UNKNOWN;
    exact_array_free(rate, leg->mix_width);
    return sign;
}

void leg_bounce(Leg *leg, const Event *barrier) {
    const carom_system *system = leg->system;
    Exact *rate = mix_of_rate(leg, barrier);
    Exact *kick = exact_array_new(system_unknown_count(system));
    find_kick(kick, &leg->exact->series, system, barrier, leg->direction);
    for (size_t i = 0; i < system->size; i++) {
        Exact *mix = &leg->mix[i * leg->mix_width];
        for (size_t j = 0; j < leg->mix_width; j++)
            real_addmul(&mix[j], &kick[i], &rate[j], &leg->field);
        exact_set(&leg->anchor[system->size + i], is_known(leg, mix) ? &mix[0] : &EXACT_LOST);
    }
    exact_array_free(kick, system_unknown_count(system));
    exact_array_free(rate, leg->mix_width);
}
