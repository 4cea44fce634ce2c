/* Fixed point against Arb, with far more bits. */
#include "number/fixed.h"
#include "support.h"

enum { PREC = 4096 };

/* Below 2^most. Some have long runs of zeros at either end. */
static void draw_number(arb_t out, Dice *dice, long fraction, long most) {
    arb_zero(out);
    for (long words = roll(dice, 0, 2 * fraction + 3); words > 0; words--) {
        arb_add_si(out, out, roll(dice, 0, 3) ? roll(dice, 0, 0xffffffffL) : 0, PREC);
        arb_mul_2exp_si(out, out, -32);
    }
    arb_mul_2exp_si(out, out,
                    roll(dice, 0, 3) ? roll(dice, -2, most) : roll(dice, -70 * fraction, 0));
    if (roll(dice, 0, 1))
        arb_neg(out, out);
}

static void expect_near(const Bench *bench, Fixed x, const arb_t truth, double ulps,
                        const char *what) {
    arb_t found;
    arb_init(found);
    fixed_store(found, bench, x, ulps, 0);
    cr_assert(arb_contains(found, truth), "%s, with %ld limbs", what, (long)bench->fraction);
    double guess = fixed_guess(bench, x);
    cr_assert_float_eq(guess, arf_get_d(arb_midref(found), ARF_RND_NEAR),
                       0x1p-51 * fabs(guess) + 0x1p-63);
    arb_clear(found);
}

Test(fixed, each_operation_is_within_an_ulp) {
    Dice dice = {1, 0};
    Bench bench = {0};
    arb_ptr x = _arb_vec_init(3);
    for (int round = 0; round < 3000; round++) {
        bench_reset(&bench, roll(&dice, 1, 9), 3);
        Fixed f[] = {fixed_new(&bench), fixed_new(&bench), fixed_new(&bench)};
        for (int i = 0; i < 2; i++) {
            long scale = roll(&dice, -200, 200);
            draw_number(&x[i], &dice, bench.fraction, 31);
            arb_mul_2exp_si(&x[2], &x[i], scale);
            cr_assert(fixed_load(&f[i], &bench, arb_midref(&x[2]), scale, 31));
            expect_near(&bench, f[i], &x[i], 1, "load");
            fixed_store(&x[i], &bench, f[i], 0, 0);
        }
        fixed_add(&f[2], &bench, f[0], fixed_neg(f[1]));
        arb_sub(&x[2], &x[0], &x[1], PREC);
        expect_near(&bench, f[2], &x[2], 0, "difference");
        fixed_half(&f[2], &bench, f[2]);
        arb_mul_2exp_si(&x[2], &x[2], -1);
        expect_near(&bench, f[2], &x[2], 0.5, "half");
        fixed_mul(&f[2], &bench, f[0], f[round % 2]);
        arb_mul(&x[2], &x[0], &x[round % 2], PREC);
        expect_near(&bench, f[2], &x[2], 1, "product");
        if (fabs(fixed_guess(&bench, f[1])) > 0x1p-30) {
            fixed_div(&f[2], &bench, f[0], f[1]);
            arb_div(&x[2], &x[0], &x[1], PREC);
            expect_near(&bench, f[2], &x[2], 1, "quotient");
        }
        fixed_sqrt(&f[0], &bench, f[0]);
        arb_abs(&x[0], &x[0]);
        arb_sqrt(&x[2], &x[0], PREC);
        expect_near(&bench, f[0], &x[2], 1, "root");
    }
    _arb_vec_clear(x, 3);
    bench_clear(&bench);
}

Test(fixed, what_is_out_of_range_is_refused) {
    Bench bench = {0};
    bench_reset(&bench, 2, 1);
    Fixed x = fixed_new(&bench);
    arb_t value;
    arb_init(value);
    arb_set_si(value, -1024);
    cr_expect(fixed_load(&x, &bench, arb_midref(value), 0, 11));
    cr_expect_not(fixed_load(&x, &bench, arb_midref(value), 0, 10));
    mag_set_ui_2exp_si(arb_radref(value), 3, -100);
    cr_expect_eq(fixed_ulps(&bench, arb_radref(value), 4), 3 * 0x1p24);
    arb_indeterminate(value);
    cr_expect_not(fixed_load(&x, &bench, arb_midref(value), 0, 64));
    cr_expect(isinf(fixed_ulps(&bench, arb_radref(value), 0)));
    arb_clear(value);
    bench_clear(&bench);
}
