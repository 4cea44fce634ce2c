/* The filter against exact rational arithmetic, on cases built to be nearly ties. */
#include "trial.h"

#include "collide/filter.h"
#include "collide/forms.h"

static Field roomy(void) {
    return (Field){.max_size = SIZE_MAX, .work = INT64_MAX};
}

/* Whether low <= x <= high, for ends that may be infinite. */
static bool lies_between(const Exact *x, double low, double high) {
    Field field = roomy();
    EXACT_LOCAL(end);
    exact_set_double(&end, isfinite(low) ? low : 0);
    bool above = low == -INFINITY || exact_compare(x, &end, &field) != SIGN_NEGATIVE;
    exact_set_double(&end, isfinite(high) ? high : 0);
    return above && (high == INFINITY || exact_compare(x, &end, &field) != SIGN_POSITIVE);
}

static void expect_holds(Approx approx, const Exact *x) {
    Field field = roomy();
    cr_assert(lies_between(x, approx_lower(approx), approx_upper(approx)));
    cr_assert(approx_sign(approx) == SIGN_UNKNOWN || approx_sign(approx) == exact_sign(x, &field));
    if (isfinite(approx.mid) && !isnan(approx.rad)) {
        EXACT_LOCAL(error);
        exact_set_double(&error, approx.mid);
        exact_sub(&error, x, &error, &field);
        cr_assert(lies_between(&error, -approx.rad, approx.rad), "%a +- %a", approx.mid,
                  approx.rad);
    }
}

/* From the subnormals to the brink of overflow, with the true value at an end of its bound. */
static Approx awkward(Dice *dice, Exact *value) {
    int exponent = (int)(roll(dice, 0, 3) ? roll(dice, -56, -50) : roll(dice, -1130, 965));
    double mid = ldexp((double)roll(dice, -(1L << 53), 1L << 53), exponent);
    double rad = roll(dice, 0, 2) ? ldexp(fabs(mid), (int)roll(dice, -70, 1)) : 0;
    Field field = roomy();
    EXACT_LOCAL(offset);
    exact_set_double(value, mid);
    exact_set_double(&offset, roll(dice, 0, 1) ? rad : -rad);
    exact_add(value, value, &offset, &field);
    return (Approx){mid, rad};
}

Test(filter, each_operation_holds_its_true_result) {
    Dice dice = {1, 0};
    Field field = roomy();
    EXACT_LOCAL(x);
    EXACT_LOCAL(y);
    EXACT_LOCAL(z);
    for (int round = 0; round < 5000; round++) {
        Approx a = awkward(&dice, &x);
        Approx b = awkward(&dice, &y);
        exact_add(&z, &x, &y, &field);
        expect_holds(approx_add(a, b), &z);
        exact_sub(&z, &x, &y, &field);
        expect_holds(approx_sub(a, b), &z);
        exact_mul(&z, &x, &y, &field);
        expect_holds(approx_mul(a, b), &z);
        exact_mul(&z, &x, &x, &field);
        (exact_sign(&x, &field) == SIGN_NEGATIVE ? exact_neg : exact_set)(&z, &x);
        expect_holds(approx_sqrt(approx_mul(a, a)), &z);
        if (!exact_is_zero(&y)) {
            exact_div(&z, &x, &y, &field);
            expect_holds(approx_div(a, b), &z);
            expect_holds(approx_from_exact(&z), &z);
        }
    }
}

/* Ball b passes a at a distance of 2 + nudge, on a slanted course with rational cosines. They come
 * closest at a time that may itself be a nudge away from 0. The wall is a nudge from parallel. */
static char *near_tie(Dice *dice) {
    Text text = {0};
    long p = roll(dice, 1, 50);
    long q = roll(dice, 1, 50);
    text_printf(&text, "let: {c: %ld/%ld, s: %ld/%ld, x: %ld/7, y: %ld/13, u: %ld/11, ",
                p * p - q * q, p * p + q * q, 2 * p * q, p * p + q * q, roll(dice, -9999, 9999),
                roll(dice, -99, 99), roll(dice, 1, 99));
    long nudge = roll(dice, -9, 9);
    text_printf(&text, "e: %lde-%ld, d: 2 + e, ", nudge, roll(dice, 8, 22));
    if (nudge >= 0 && roll(dice, 0, 1))
        text_printf(&text, "l: %lde-%ld}\n", roll(dice, -9, 9), roll(dice, 8, 22));
    else
        text_printf(&text, "l: %ld/3}\n", roll(dice, 1, 999));
    text_add(&text,
             "balls:\n"
             "  - {position: [x, y], velocity: [u*c, u*s]}\n"
             "  - {position: [x + l*c - d*s, y + l*s + d*c], velocity: [u*c/3, u*s/3]}\n"
             "walls: [{through: [[x + 2*s, y - 2*c], [x + 2*s + c - e*s, y - 2*c + s + e*c]]}]\n");
    return text_take(&text);
}

static Sign true_sign(Forms *forms, Filter *filter, const Question *question) {
    EXACT_LOCAL(value);
    forms_answer(&value, forms, question);
    Sign sign = exact_sign(&value, forms_field(forms));
    Sign filtered = approx_sign(filter_answer(filter, question));
    cr_assert(sign != SIGN_UNKNOWN && (filtered == SIGN_UNKNOWN || filtered == sign));
    return sign;
}

static Outlook check_forecast(Forms *forms, Filter *filter, Contact contact) {
    Instant start = {.kind = INSTANT_GIVEN, .time = &EXACT_ZERO};
    true_sign(forms, filter, &(Question){ASK_GAP, &start, .contact = contact});
    Sign rate = true_sign(forms, filter, &(Question){ASK_RATE, &start, .contact = contact});
    bool collides =
        rate == SIGN_NEGATIVE &&
        (contact.other == 2 ||
         true_sign(forms, filter, &(Question){ASK_COURSE, &start, .contact = contact}) ==
             SIGN_POSITIVE);
    Forecast forecast = filter_forecast(filter, contact, SIGN_ZERO, 0, 0);
    cr_assert(forecast.outlook != (collides ? OUTLOOK_NEVER : OUTLOOK_CERTAIN));
    if (collides) {
        EXACT_LOCAL(time);
        Instant meeting = {.kind = INSTANT_MEETING, .contact = contact};
        forms_answer(&time, forms, &(Question){ASK_TIME, .at = &meeting});
        cr_assert(!exact_is_lost(&time) && lies_between(&time, forecast.early, forecast.late));
    }
    return forecast.outlook;
}

Test(filter, never_contradicts_the_exact_sign_on_near_ties) {
    Dice dice = {2, 0};
    int seen[3] = {0};
    for (int round = 0; round < 600; round++) {
        TRIAL(trial);
        char *text = near_tie(&dice);
        trial_load(&trial, text);
        free(text);
        Flight start[2];
        for (int i = 0; i < 2 * MAX_DIMENSION; i++) {
            start[i % 2].x[i / 2] = trial.world->balls[i % 2].position[i / 2];
            start[i % 2].v[i / 2] = trial.world->balls[i % 2].velocity[i / 2];
        }
        Filter *filter = filter_new(trial.world, start);
        Forms *forms = forms_new(trial.world, NULL, start, 100000, INT64_MAX);
        seen[check_forecast(forms, filter, (Contact){0, 1})]++;
        seen[check_forecast(forms, filter, (Contact){0, 2})]++;
        forms_free(forms);
        filter_free(filter);
    }
    /* The cases straddle what the filter can tell. */
    cr_expect(seen[OUTLOOK_NEVER] > 50 && seen[OUTLOOK_POSSIBLE] > 50 &&
              seen[OUTLOOK_CERTAIN] > 50);
}
