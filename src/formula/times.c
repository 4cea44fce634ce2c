#include "formula/times.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_SAMPLES = 1000000000 };

Sign times_compare(const Exact *a, const Exact *b, Scope *scope) {
    scope->field.work = field_for_input().work;
    return exact_compare(a, b, &scope->field);
}

static double estimate_quotient(const Exact *a, const Exact *b) {
    enum { BITS = 80 };
    arb_t above;
    arb_t below;
    arb_init(above);
    arb_init(below);
    exact_enclose_tightly(above, a, BITS);
    exact_enclose_tightly(below, b, BITS);
    arb_div(above, above, below, BITS);
    double quotient = arf_get_d(arb_midref(above), ARF_RND_NEAR);
    arb_clear(above);
    arb_clear(below);
    return quotient;
}

/* Up to 2^52 the estimate is off by a quarter at most, so only the nearest multiple is in doubt. */
bool times_count_steps(int64_t *out, const Exact *step, const Exact *end, Scope *scope,
                       carom_error *error) {
    double nearest = round(estimate_quotient(end, step));
    *out = INT64_MAX;
    if (!(nearest < 0x1p52))
        return true;
    EXACT_LOCAL(multiple);
    scope->field.work = field_for_input().work;
    exact_mul(&multiple, step, &EXACT_SMALL((slong)nearest), &scope->field);
    Sign order = times_compare(&multiple, end, scope);
    *out = (int64_t)nearest - (order == SIGN_POSITIVE);
    return order != SIGN_UNKNOWN ||
           error_set(error,
                     "can't prove whether %" PRId64 " times the interval between samples is before "
                     "the end, at it or after it; write the end as that multiple",
                     *out);
}

bool times_check_count(int64_t steps, carom_error *error) {
    return steps <= MAX_SAMPLES ||
           error_set(error, "that is more than the limit of %d samples", MAX_SAMPLES);
}
