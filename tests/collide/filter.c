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

static void borrow_start(Flight *start, const carom_world *world) {
    for (size_t i = 0; i < world->ball_count; i++) {
        start[i].stance = NULL;
        memcpy(start[i].x, world->balls[i].position, sizeof start[i].x);
        memcpy(start[i].v, world->balls[i].velocity, sizeof start[i].v);
    }
}

Test(filter, never_contradicts_the_exact_sign_on_near_ties) {
    Dice dice = {2, 0};
    int seen[3] = {0};
    for (int round = 0; round < 600; round++) {
        TRIAL(trial);
        char *text = near_tie(&dice);
        trial_load(&trial, text);
        free(text);
        Filter *filter = filter_new(trial.world, NULL);
        Forms *forms = forms_new(trial.world, NULL, NULL, 100000, INT64_MAX);
        seen[check_forecast(forms, filter, (Contact){0, 1, 0})]++;
        seen[check_forecast(forms, filter, (Contact){0, 2, 0})]++;
        forms_free(forms);
        filter_free(filter);
    }
    /* The cases straddle what the filter can tell. */
    cr_expect(seen[OUTLOOK_NEVER] > 50 && seen[OUTLOOK_POSSIBLE] > 50 &&
              seen[OUTLOOK_CERTAIN] > 50);
}

/* Ball b's parabola peaks at time t, a nudge above its touch with a ceiling, and also with ball a,
 * which is held still. b is so fast that their gap is least then. */
static void load_near_peak(Trial *trial, Dice *dice, long nudge) {
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "let: {e: %lde-%ld, t: %ld/7, ", nudge, roll(dice, 2, 22),
                roll(dice, 7, 30));
    text_printf(&text, "g: %ld/11, u: 9 + g}\n", roll(dice, 1, 99));
    text_add(&text, "gravity: [0, -g]\nballs: [{position: [0, 1]},"
                    " {position: [-u*t, 3 + e - g*t^2/2], velocity: [u, g*t]}]\n");
    text_add(&text, "walls: [{through: [[0, 4], [1, 4]]}]");
    trial_load(trial, text.chars);
}

static Outlook check_ceiling(Filter *filter, Forms *forms, long nudge) {
    Contact contact = {1, 2, 0};
    Forecast forecast = filter_forecast(filter, contact, SIGN_POSITIVE, 0, 0);
    cr_assert(forecast.outlook != (nudge > 0 ? OUTLOOK_NEVER : OUTLOOK_CERTAIN));
    if (nudge > 0) {
        EXACT_LOCAL(time);
        Instant meeting = {.kind = INSTANT_MEETING, .contact = contact};
        forms_answer(&time, forms, &(Question){ASK_TIME, .at = &meeting});
        cr_assert(!exact_is_lost(&time) && lies_between(&time, forecast.early, forecast.late));
    }
    return forecast.outlook;
}

static void check_sweep(Filter *filter, Forms *forms, double from, double to) {
    Box box = filter_sweep(filter, 1, approx_between(from, to), 0);
    for (int step = 0; step < 2 * 9; step++) {
        EXACT_LOCAL(time);
        EXACT_LOCAL(x);
        int axis = step / 9;
        exact_set_double(&time, from + (to - from) * (step % 9) / 8);
        Instant at = instant_given(&time);
        forms_answer(&x, forms, &(Question){ASK_POSITION, &at, .contact = {1, 1}, .axis = axis});
        cr_assert(lies_between(&x, box.low[axis] + 1, box.high[axis] - 1));
    }
}

/* Whether the balls overlap at a time. */
static bool overlap_at(Forms *forms, Filter *filter, const Exact *time) {
    Instant at = instant_given(time);
    return true_sign(forms, filter, &(Question){ASK_GAP, &at, .contact = {0, 1}}) == SIGN_NEGATIVE;
}

Test(filter, bounds_parabolas_that_nearly_graze) {
    Dice dice = {3, 0};
    int seen[2][3] = {0};
    for (int round = 0; round < 400; round++) {
        TRIAL(trial);
        long nudge = roll(&dice, -9, 9);
        load_near_peak(&trial, &dice, nudge);
        Flight start[2];
        borrow_start(start, trial.world);
        Sign pulls[] = {SIGN_ZERO};
        Stance held = {1, 1, .acceleration = {EXACT_ZERO, EXACT_ZERO, EXACT_ZERO}, pulls};
        start[0].stance = &held;
        Flight *const flights[] = {&start[0], &start[1]};
        Filter *filter = filter_new(trial.world, flights);
        Forms *forms = forms_new(trial.world, NULL, flights, 100000, INT64_MAX);
        seen[0][check_ceiling(filter, forms, nudge)]++;
        check_sweep(filter, forms, round % 4, round % 4 + ldexp(1, round % 7 - 4));
        Forecast forecast = filter_forecast(filter, (Contact){0, 1, 0}, SIGN_ZERO, 0, 0);
        seen[1][forecast.outlook]++;
        Field field = roomy();
        EXACT_LOCAL(time);
        exact_div(&time, &start[1].x[0], &start[1].v[0], &field);
        exact_neg(&time, &time);
        cr_assert_eq(overlap_at(forms, filter, &time), nudge < 0);
        if (nudge < 0) {
            cr_assert(lies_between(&time, forecast.early, INFINITY));
            exact_set_double(&time, forecast.early);
            cr_assert_not(overlap_at(forms, filter, &time));
        }
        forms_free(forms);
        filter_free(filter);
    }
    cr_expect(seen[0][OUTLOOK_NEVER] > 30 && seen[0][OUTLOOK_POSSIBLE] > 30 &&
              seen[1][OUTLOOK_NEVER] > 10);
}
