#include "number/quartic.h"

#include "number/algebraic.h"
#include "number/real_arb.h"

#include "number/quartic_scan.h"

enum {
    GUESSING_STEPS = 16,
    HINTED_STEPS = 40,
    LEAST_STEPS = 100,
    FIRST_BITS = 192,
    MOST_BITS = 1 << 16
};

/* An Arith is large, and a quartic needs its own. */
static Arith *arith_new(slong prec) {
    Arith *A = memory_new(1, sizeof *A);
    A->prec = prec;
    return A;
}

static Quartic quartic_load(arb_srcptr f) {
    return (Quartic){{f, f + 1, f + 2, f + 3, f + 4}};
}

/* With m = -c3/(4*c4), the inflections are m -+ sqrt(m^2 - c2/(6*c4)). Both are m if there is none.
 */
static Real inflection(Arith *A, Quartic f, Side side) {
    Real middle = over(A, f.c[3], mul(A, from_double(A, -4), f.c[4]));
    Real spread = sub(A, square(A, middle), over(A, f.c[2], mul(A, from_double(A, 6), f.c[4])));
    return sign_of(A, spread) == SIGN_NEGATIVE
               ? middle
               : (side == SIDE_LEFT ? sub : add)(A, middle, root(A, spread));
}

/* Whether a descent that lies in `span` has this name. */
static bool is_on_side(Arith *A, Quartic f, Real span, Side side) {
    Real divide = inflection(A, f, SIDE_LEFT);
    return sign_of(A, sub(A, span, divide)) ==
               (side == SIDE_LEFT ? SIGN_NEGATIVE : SIGN_POSITIVE) ||
           sign_of(A, quartic_value(A, quartic_slope(A, f, SIGN_POSITIVE), divide)) ==
               SIGN_NEGATIVE;
}

/* Newton's method on midpoints, from `x`. No proof rests on it. */
static void approach(arb_t x, Arith *A, Quartic f, Quartic slope, slong steps) {
    for (size_t used = A->used; steps > 0; steps--, A->used = used) {
        Real value = quartic_value(A, f, x);
        Real rate = quartic_value(A, slope, x);
        if (arb_contains_zero(value) || sign_of(A, rate) != SIGN_NEGATIVE)
            return;
        Real next = sub(A, x, over(A, value, rate));
        if (arf_equal(arb_midref(next), arb_midref(x)))
            return;
        arb_get_mid_arb(x, next);
    }
}

/* Steps to where the parabola at `x` falls through zero, or else to its vertex. Newton's method
 * would only halve the distance to two roots that are close together. No proof rests on it. */
static void guess(arb_t x, Arith *A, Quartic f) {
    for (size_t used = A->used, steps = GUESSING_STEPS; steps > 0; steps--, A->used = used) {
        Quartic here = quartic_shift(A, f, x);
        Real bend = twice(A, here.c[2]);
        Real spread = sub(A, square(A, here.c[1]), twice(A, mul(A, bend, here.c[0])));
        Real gain = sign_of(A, spread) == SIGN_POSITIVE ? root(A, spread) : from_double(A, 0);
        /* Newton's method needs no help once the bend hardly matters. */
        if (sign_of(A, here.c[1]) == SIGN_NEGATIVE &&
            exponent_of(add(A, here.c[1], gain)) < exponent_of(here.c[1]) - 2)
            return;
        Real next = sub(A, x, over(A, add(A, here.c[1], gain), bend));
        if (!arb_is_finite(next) || arf_equal(arb_midref(next), arb_midref(x)))
            return;
        arb_get_mid_arb(x, next);
    }
}

/* If f' < 0 on an interval X about x, and x - f(x)/f'(X) lies in X, then that holds a root. */
static bool capture(arb_t x, Arith *A, Quartic f, Side side, slong steps) {
    Quartic slope = quartic_slope(A, f, SIGN_POSITIVE);
    slong prec = A->prec;
    for (A->prec = FIRST_BITS; A->prec < prec / 2; A->prec *= 4)
        approach(x, A, f, slope, HINTED_STEPS);
    A->prec = prec;
    approach(x, A, f, slope, steps);
    Real value = quartic_value(A, f, x);
    Cell *span = fresh(A);
    arb_set(span, x);
    arb_add_error(span, mul(A, from_double(A, 4), over(A, value, quartic_value(A, slope, x))));
    Real rate = quartic_value(A, slope, span);
    Real step = over(A, value, rate);
    Cell *room = fresh(A);
    arb_zero(room);
    mag_set(arb_radref(room), arb_radref(span));
    if (sign_of(A, rate) != SIGN_NEGATIVE || !arb_is_finite(step) || !arb_contains(room, step))
        return false;
    store(x, sub(A, x, step));
    return is_on_side(A, f, x, side);
}

/* Newton's method reaches the right descent from the second inflection, and the left one from below
 * every root: the quartic bends one way between the two. */
void quartic_enclose_descent(arb_t out, arb_srcptr f, Side side, slong prec) {
    SCOPED(arith_free) Arith *A = arith_new(prec);
    Quartic quartic = quartic_load(f);
    arb_zero(out);
    guess(out, A, quartic);
    if (capture(out, A, quartic, side, HINTED_STEPS))
        return;
    A->used = 0;
    arb_get_mid_arb(out, side == SIDE_RIGHT ? inflection(A, quartic, side)
                                            : neg(A, power_of_two(A, quartic_reach(quartic))));
    if (!arb_is_finite(out) || !capture(out, A, quartic, side, LEAST_STEPS + 2 * prec))
        arb_indeterminate(out);
}

void quartic_descent(Exact *out, const Exact *f, Side side, Field *field) {
    bool closed = true;
    for (int k = 0; k <= 4; k++) {
        closed = closed && exact_is_closed(&f[k]);
        if (exact_is_symbolic(&f[k])) {
            quartic_even_descent(out, f, side, field);
            return;
        }
    }
    exact_clear(out);
    arb_ptr values = _arb_vec_init(6);
    for (slong prec = FIRST_BITS; closed && prec <= MOST_BITS && field->work > 0; prec *= 4) {
        for (int k = 0; k <= 4; k++)
            exact_enclose(values + k, &f[k], prec);
        quartic_enclose_descent(values + 5, values, side, prec);
        field->work -= prec * prec / 16;
        if (arb_is_finite(values + 5) && exact_simple_root(out, f, 4, values + 5, prec, field))
            break;
    }
    _arb_vec_clear(values, 6);
}

/* Names the descent that lies from `low` to `high`. */
static bool name_descent(Side *side, Arith *A, Quartic f, Real low, Real high) {
    Real divide = inflection(A, f, SIDE_LEFT);
    *side = arb_lt(divide, low) ? SIDE_RIGHT : SIDE_LEFT;
    if (*side == SIDE_RIGHT || arb_lt(high, divide))
        return true;
    Cell *span = fresh(A);
    arb_union(span, high, low, A->prec);
    if (!is_on_side(A, f, span, *side))
        return false;
    if (arb_overlaps(span, divide) && sign_of(A, quartic_value(A, f, divide)) == SIGN_POSITIVE)
        *side = SIDE_RIGHT;
    return true;
}

Descent quartic_first_descent(DescentSearch *search, arb_srcptr f, slong prec) {
    SCOPED(arith_free) Arith *A = arith_new(prec);
    Quartic quartic = quartic_load(f);
    bool rising = search->rising;
    Scan scan = quartic_scan(A, rising ? quartic_negated(A, quartic) : quartic,
                             rising ? SIGN_NEGATIVE : SIGN_POSITIVE, search->start, search->from,
                             search->beyond, LEAST_STEPS + 4 * prec);
    if (scan != SCAN_FALLS)
        return scan == SCAN_CLEAR ? DESCENT_NONE : DESCENT_UNKNOWN;
    A->used = 0;
    for (int k = 1; rising && k < 4; k += 2)
        quartic.c[k] = neg(A, quartic.c[k]);
    return name_descent(&search->side, A, quartic, rising ? neg(A, search->beyond) : search->from,
                        rising ? neg(A, search->from) : search->beyond)
               ? DESCENT_FOUND
               : DESCENT_UNKNOWN;
}
