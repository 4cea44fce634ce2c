#include "hamilton/taylor/real_arb.h"

#include "base/flint_poly.h"
#include "hamilton/proof/isolate.h"
#include "hamilton/taylor/series.h"
#include "number/sign.h"

enum { MAX_INTERVALS = 20000 };

/* The sign of the function over `range`, by the mean value form. Dividing by s^zeros first lets it
 * decide next to a known zero. */
static Sign sign_over(const Enclosed *function, const arb_t range) {
    arb_srcptr terms = function->terms + function->zeros;
    slong count = function->count - function->zeros;
    REAL_LOCAL(value, 0);
    REAL_LOCAL(slope, 0);
    REAL_LOCAL(offset, 0);
    _arb_poly_evaluate2_horner(&value, &slope, terms, count, range, function->prec);
    if (!arb_contains_zero(&value))
        return sign_of_enclosure(&value);
    arb_get_mid_arb(&offset, range);
    _arb_poly_evaluate_horner(&value, terms, count, &offset, function->prec);
    arf_zero(arb_midref(&offset));
    mag_set(arb_radref(&offset), arb_radref(range));
    arb_addmul(&value, &slope, &offset, function->prec);
    return sign_of_enclosure(&value);
}

static void slope_over(arb_t slope, const Enclosed *function, const arb_t range) {
    REAL_LOCAL(value, 0);
    _arb_poly_evaluate2_horner(&value, slope, function->terms, function->count, range,
                               function->prec);
}

/* Interval Newton. The function is monotone from `low` to `high`, and `root` holds its zero. */
static void narrow(arb_t root, const Enclosed *function, const arb_t low, const arb_t high) {
    REAL_LOCAL(middle, 0);
    REAL_LOCAL(value, 0);
    REAL_LOCAL(slope, 0);
    REAL_LOCAL(next, 0);
    for (bool gaining = true; gaining && !arb_is_exact(root);) {
        arb_get_mid_arb(&middle, root);
        if (arb_lt(&middle, low) || arb_gt(&middle, high))
            return;
        _arb_poly_evaluate_horner(&value, function->terms, function->count, &middle,
                                  function->prec);
        slope_over(&slope, function, root);
        arb_div(&next, &value, &slope, function->prec);
        arb_sub(&next, &middle, &next, function->prec);
        if (!arb_is_finite(&next) || !arb_intersection(&next, &next, root, function->prec))
            return;
        /* Go on while the radius shrinks by a quarter. */
        arb_get_rad_arb(&value, &next);
        arb_get_rad_arb(&slope, root);
        arb_mul_ui(&slope, &slope, 3, MAG_BITS);
        arb_mul_2exp_si(&slope, &slope, -2);
        gaining = arb_lt(&value, &slope);
        arb_swap(root, &next);
    }
}

/* The function has the sign `side` just after `low`. Returns the sign that it is proved to have at
 * `high`, with at most one zero between them, and none if the signs agree. */
static Sign cross(arb_t range, const Enclosed *function, const arb_t low, const arb_t high) {
    arb_union(range, low, high, function->prec);
    if (sign_over(function, range) == function->side)
        return (Sign)function->side;
    REAL_LOCAL(slope, 0);
    slope_over(&slope, function, range);
    return arb_contains_zero(&slope) ? SIGN_UNKNOWN : sign_over(function, high);
}

Isolation isolate_first_root(arb_t out, const Enclosed *function) {
    REAL_LOCAL(low, 0);
    REAL_LOCAL(high, 0);
    REAL_LOCAL(width, 0);
    arb_set(&width, function->length);
    slong depth = 0;
    for (int i = 0; i < MAX_INTERVALS && depth < 2 * function->prec; i++) {
        if (arb_ge(&low, function->length))
            return ISOLATION_NONE;
        arb_add(&high, &low, &width, ARF_PREC_EXACT);
        if (arb_gt(&high, function->length))
            arb_set(&high, function->length);
        Sign sign = cross(out, function, &low, &high);
        if (sign == -function->side) {
            narrow(out, function, &low, &high);
            return ISOLATION_ROOT;
        }
        bool clear = sign == function->side;
        if (clear)
            arb_swap(&low, &high);
        /* Not by halves, or every end could land on the same awkward point. */
        arb_mul_ui(&width, &width, clear ? 32 : 7, MAG_BITS);
        arb_mul_2exp_si(&width, &width, -4);
        mag_zero(arb_radref(&width));
        depth += clear ? -1 : 1;
    }
    arb_set(out, &low);
    return ISOLATION_STUCK;
}
