/* Enclosures in doubles must hold what exact arithmetic gives at their corners. */
#include "hamilton/taylor/rough_sums.h"

#include "support.h"

static double draw_double(Dice *dice, long spread) {
    double mantissa = (double)roll(dice, -(1L << 53), 1L << 53);
    return ldexp(mantissa, (int)roll(dice, -spread, spread) - 53);
}

static Real draw(Dice *dice, long spread) {
    double mid = draw_double(dice, spread);
    return (Real){mid, roll(dice, 0, 1) ? 0 : ldexp(fabs(mid), (int)-roll(dice, 1, 70))};
}

static void set_corner(arb_t out, const Real *x, Dice *dice) {
    arb_t offset;
    arb_init(offset);
    arb_set_d(out, x->mid);
    arb_set_d(offset, roll(dice, 0, 1) ? x->rad : -x->rad);
    arb_add(out, out, offset, ARF_PREC_EXACT);
    arb_clear(offset);
}

/* With no help from the rounding of Arb's own radii. */
static bool holds(const Real *result, const arb_t truth) {
    if (!real_is_finite(result))
        return true;
    arb_ptr parts = _arb_vec_init(2);
    arb_set_d(&parts[0], result->mid);
    arb_set_d(&parts[1], result->rad);
    arb_sub(&parts[0], &parts[0], truth, ARF_PREC_EXACT);
    arb_abs(&parts[0], &parts[0]);
    bool inside = arb_le(&parts[0], &parts[1]);
    _arb_vec_clear(parts, 2);
    return inside;
}

static bool operations_hold(Dice *dice, long spread, arb_ptr exact) {
    enum { BITS = 5000, TERMS = 5 };
    Real x[2 * TERMS];
    for (size_t i = 0; i < COUNT_OF(x); i++) {
        x[i] = draw(dice, spread);
        set_corner(&exact[i + 1], &x[i], dice);
    }
    Real result;
    real_add(&result, &x[0], &x[1], 0);
    arb_add(exact, &exact[1], &exact[2], BITS);
    bool sound = holds(&result, exact);
    real_mul(&result, &x[0], &x[1], 0);
    arb_mul(exact, &exact[1], &exact[2], BITS);
    sound = sound && holds(&result, exact);
    real_inv(&result, &x[0], 0);
    arb_inv(exact, &exact[1], BITS);
    sound = sound && holds(&result, exact);
    real_div_si(&result, &x[0], 7, 0);
    arb_div_si(exact, &exact[1], 7, BITS);
    sound = sound && holds(&result, exact);
    real_dot(&result, x, 1, x + TERMS, 1, TERMS, 0);
    arb_dot(exact, NULL, 0, exact + 1, 1, exact + 1 + TERMS, 1, TERMS, BITS);
    sound = sound && holds(&result, exact);
    real_set_arb(&result, exact);
    return sound && holds(&result, exact);
}

Test(rough, operations_enclose_their_results_even_near_underflow) {
    Dice dice = {7, 0};
    arb_ptr exact = _arb_vec_init(11);
    int failures = 0;
    for (int i = 0; i < 6000; i++)
        failures += !operations_hold(&dice, i % 2 ? 2 : 1020, exact);
    _arb_vec_clear(exact, 11);
    cr_expect_eq(failures, 0);
}

/* The number of sums, of all orders and lanes, that miss the truth. */
static int count_wrong_sums(Dice *dice, long spread) {
    enum { BITS = 5000, ORDER = 12, WIDTH = 2 * PRODUCT_LANES, COUNT = ORDER * WIDTH };
    arb_ptr exact = _arb_vec_init(COUNT); /* by order, the left operands and then the right */
    RoughSums *sums = rough_sums_new(1, ORDER);
    bool points = roll(dice, 0, 1);
    int wrong = 0;
    for (size_t k = 2; k <= ORDER; k++) {
        Real x[WIDTH];
        for (size_t i = 0; i < WIDTH; i++) {
            x[i] = draw(dice, spread);
            x[i].rad = points ? 0 : x[i].rad;
            set_corner(&exact[(k - 1) * WIDTH + i], &x[i], dice);
        }
        rough_sums_record(sums, x, x + PRODUCT_LANES, k - 1);
        rough_sums_find(x, sums, k);
        for (size_t i = 0; i < PRODUCT_LANES; i++) {
            arb_dot(exact, NULL, 0, exact + WIDTH + i, WIDTH,
                    exact + (k - 1) * WIDTH + PRODUCT_LANES + i, -WIDTH, (slong)k - 1, BITS);
            wrong += !holds(&x[i], exact);
        }
    }
    free(sums);
    _arb_vec_clear(exact, COUNT);
    return wrong;
}

Test(rough, inner_sums_enclose_their_results_even_near_underflow) {
    Dice dice = {11, 0};
    int failures = 0;
    for (int i = 0; i < 600; i++)
        failures += count_wrong_sums(&dice, i % 3 * 510L);
    cr_expect_eq(failures, 0);
}
