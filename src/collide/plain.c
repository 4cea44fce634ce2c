#include "collide/plain.h"

#include "number/decimal.h"

/* As a share of the time. */
static const double LOOSE = 0x1p-44;

static double estimate(State *state, const Question *question) {
    return state->plain.kind->estimate(state->plain.floats, question);
}

/* The filter's radii are for at most 53 bits. */
static slong spare_bits(const State *state) {
    return FLINT_MAX(0, state->plain.bits - DBL_MANT_DIG);
}

/* The filter has no bounds for the solver of joint bounces. A rate after the impulses is measured
 * against the rates that they stop. Other answers that it does not take are used as they are. */
static void find_noise(mag_t out, State *state, const Question *question, Approx rough) {
    mag_set_d(out, isfinite(rough.rad) ? rough.rad : 0);
    mag_mul_2exp_si(out, out, -spare_bits(state));
    if (question->quantity == ASK_JOINT_SHARE)
        mag_set_ui_2exp_si(out, 1, -state->plain.bits / 2);
    if (question->quantity != ASK_JOINT_SLACK)
        return;
    double fastest = 0;
    Question rate = {ASK_TOUCH_RATE, .at = question->at};
    for (size_t i = 0; i < question->basis->touches.count; i++) {
        if ((rate.touch = question->basis->touches.items[i]) == question->touch)
            return;
        fastest = fmax(fastest, fabs(estimate(state, &rate)));
    }
    mag_set_d(out, fastest);
    mag_mul_2exp_si(out, out, -3 * state->plain.bits / 4);
}

double plain_noise(State *state, const Question *question) {
    return ldexp(filter_answer(state->filter, question).rad, (int)-spare_bits(state));
}

/* Loose bounds on a meeting's time are no part of its rounding. */
static Approx measure(State *state, const Question *question, Approx rough) {
    const Instant *at = question->at;
    if (at->kind != INSTANT_MEETING ||
        at->when.rad < ldexp(LOOSE * at->when.mid, FLINT_MAX(0, DBL_MANT_DIG - state->plain.bits)))
        return rough;
    Instant narrow = *at;
    narrow.when = plain_time(state, at);
    Question closer = *question;
    closer.at = &narrow;
    return filter_answer(state->filter, &closer);
}

/* The filter's rate for two particles that touch is that of their distance, and says nothing. */
Sign plain_sign(State *state, const Question *question) {
    Approx rough = filter_answer(state->filter, question);
    if (approx_sign(rough) != SIGN_UNKNOWN)
        return approx_sign(rough);
    rough = measure(state, question, rough);
    arb_t value;
    arb_init(value);
    state->plain.kind->answer(value, state->plain.floats, question);
    bool finite = arb_is_finite(value);
    if (question->quantity == ASK_TOUCH_RATE &&
        contact_is_of_particles(state->world, question->contact))
        rough = filter_answer(state->filter,
                              &(Question){ASK_SPEED, question->at, .contact = question->contact});
    find_noise(arb_radref(value), state, question, rough);
    Sign sign = arb_contains_zero(value) ? SIGN_ZERO : sign_of_enclosure(value);
    arb_clear(value);
    return finite ? sign : SIGN_UNKNOWN;
}

Approx plain_time(State *state, const Instant *instant) {
    double time = estimate(state, &(Question){ASK_TIME, .at = instant});
    return approx_rounded(time, ldexp(fabs(time), 1 - FLINT_MIN(state->plain.bits, DBL_MANT_DIG)));
}

/* The filter takes a squared speed below APPROX_TINY for zero. */
bool plain_check_range(State *state) {
    return state->now.when.mid < 0x1p190 ||
           state_halt(state, CAROM_LIMIT, "the balls have slowed past the range of the floats");
}

/* A gap with the slope u, which gravity bends by at most b, opens by at least u^2/(2*b). For a
 * round contact, the gap is the square of the distance, and both are twice the reach times as
 * large. A hollow bends it further. */
bool plain_is_faint(State *state, Contact contact, const Instant *at) {
    const carom_world *world = state->world;
    double bend = 0;
    for (int k = 0; k < world->dimension; k++)
        bend += fabs(approx_from_exact(&world->gravity[k]).mid);
    double slope = estimate(state, &(Question){ASK_RATE, at, .contact = contact});
    if (!contact_is_flat(world, contact)) {
        EXACT_LOCAL(reach);
        contact_reach(&reach, world, contact, forms_field(state->forms));
        slope *= 2;
        bend *= 2 * approx_from_exact(&reach).mid;
    }
    if (contact_is_hollow(world, contact))
        bend += 2 * estimate(state, &(Question){ASK_SPEED, at, .contact = contact});
    return slope * slope <=
           8 * bend * plain_noise(state, &(Question){ASK_GAP, at, .contact = contact});
}

bool plain_number(carom_number *out, State *state, const Question *question, int digits) {
    arb_t value;
    arb_init(value);
    state->plain.kind->answer(value, state->plain.floats, question);
    *out = (carom_number){0};
    if (arb_is_finite(value)) {
        mpfr_t rounded;
        mpfr_init2(rounded, state->plain.bits);
        arf_get_mpfr(rounded, arb_midref(value), MPFR_RNDN);
        out->decimal = decimal_format(rounded, digits);
        out->value = mpfr_get_d(rounded, MPFR_RNDN);
        mpfr_clear(rounded);
    }
    arb_clear(value);
    return out->decimal != NULL;
}
