#include "collide/ladder.h"

#include "collide/describe.h"
#include "collide/full_form.h"
#include "collide/plain.h"
#include "number/decimal.h"

enum {
    GLANCE_BITS = 256,
    FULL_FORM_AFTER_BITS = 1024, /* what enclosures can't tell by then is likely a true tie */
    CEILING_BITS = 16384,

    BLUR_MARGIN_BITS = 8,
    LEAST_PRINTED_SIZE = 100
};

typedef struct Enclosure {
    arb_t value;
} Enclosure;

static void enclosure_clear(Enclosure *enclosure) {
    arb_clear(enclosure->value);
}

/* All-zero bytes are an initialised arb_t. */
#define ENCLOSURE_LOCAL(name) SCOPED(enclosure_clear) Enclosure name = {0}

static Sign counted(Sign sign, int64_t *counter) {
    *counter += sign != SIGN_UNKNOWN;
    return sign;
}

static Sign sign_by_form(State *state, const Question *question) {
    Sign sign = forms_sign(state->forms, question);
    return counted(sign, forms_field(state->forms)->formal ? &state->stats.by_identity
                                                           : &state->stats.by_closed_form);
}

void ladder_note_depth(State *state, const arb_t value) {
    if (!world_is_elastic(state->world) && !state->plain.bits && !arf_is_special(arb_midref(value)))
        state->depth = FLINT_MAX(
            state->depth, FLINT_MIN(-arf_abs_bound_lt_2exp_si(arb_midref(value)), CEILING_BITS));
}

static Sign sign_by_enclosure(State *state, const Question *question, slong bits) {
    ENCLOSURE_LOCAL(answer);
    enclosures_answer(answer.value, state->enclosures, question, bits);
    Sign sign = counted(sign_of_enclosure(answer.value), &state->stats.by_enclosure);
    if (sign == SIGN_NEGATIVE || sign == SIGN_POSITIVE)
        ladder_note_depth(state, answer.value);
    return sign;
}

/* With unknowns there are two rungs. A glance does not split the case, and a climb may. */
static Sign sign_with_unknowns(State *state, const Question *question,
                               Sign ask(const Exact *, Field *)) {
    Sign sign = approx_sign(filter_answer(state->filter, question));
    if (sign != SIGN_UNKNOWN)
        return sign;
    EXACT_LOCAL(form);
    forms_answer(&form, state->forms, question);
    return ask(&form, forms_field(state->forms));
}

Sign ladder_glance(State *state, const Question *question) {
    if (state->plain.bits)
        return plain_sign(state, question);
    if (state->world->has_unknowns)
        return sign_with_unknowns(state, question, exact_peek);
    carom_run_stats *stats = &state->stats;
    Sign sign = counted(approx_sign(filter_answer(state->filter, question)), &stats->by_filter);
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_form(state, question);
    return sign == SIGN_UNKNOWN ? sign_by_enclosure(state, question, GLANCE_BITS + 2 * state->depth)
                                : sign;
}

bool ladder_is_too_deep(const State *state) {
    return state->depth >= CEILING_BITS;
}

slong ladder_patience(const State *state) {
    return FULL_FORM_AFTER_BITS + 2 * state->depth;
}

slong ladder_ceiling(const State *state) {
    return CEILING_BITS + 2 * state->depth + 8 * (slong)state->world->largest_form;
}

static Sign sign_by_refining(State *state, const Question *question, slong from, slong to) {
    Sign sign = SIGN_UNKNOWN;
    for (slong bits = from; sign == SIGN_UNKNOWN && state_refine(state, bits, false);
         bits = FLINT_MIN(4 * bits, to)) {
        sign = sign_by_enclosure(state, question, bits);
        if (bits == to)
            break;
    }
    return sign;
}

/* Whether two contacts touch at one instant is the one question that these rungs answer. */
static Sign sign_by_structure(State *state, const Question *question) {
    if (question->quantity != ASK_GAP || question->at->kind != INSTANT_MEETING)
        return SIGN_UNKNOWN;
    Contact meeting = question->at->contact;
    if (state->retrace && retrace_proves_touch(state->retrace, meeting, question->contact))
        return counted(SIGN_ZERO, &state->stats.by_retracing);
    if (symmetry_proves_touch(state_symmetry(state), meeting, question->contact))
        return counted(SIGN_ZERO, &state->stats.by_symmetry);
    return SIGN_UNKNOWN;
}

/* The decimal places to which the enclosures show the answer to be zero; 0.301 is below log10(2).
 */
static double places_of_agreement(State *state, const Question *question) {
    ENCLOSURE_LOCAL(answer);
    mag_t size;
    mag_init(size);
    enclosures_answer(answer.value, state->enclosures, question, state->accuracy);
    arb_get_mag(size, answer.value);
    double places = mag_is_special(size) ? 0 : floor(-0.301 * (mag_get_d_log2_approx(size) + 1));
    mag_clear(size);
    return fmax(places, 0);
}

/* The one way in which a decision is taken without proof, and only if the user asks for it. */
static Sign sign_by_assuming(State *state, const Question *question) {
    Sign sign = SIGN_UNKNOWN;
    for (slong bits = decimal_bits(state->assume_ties) + GLANCE_BITS;
         places_of_agreement(state, question) < state->assume_ties; bits *= 2) {
        if (bits > 2 * ladder_ceiling(state) || !state_refine(state, bits, false))
            return SIGN_UNKNOWN;
        if ((sign = sign_by_enclosure(state, question, bits)) != SIGN_UNKNOWN)
            return sign;
    }
    SCOPED(text_clear) Text text = {0};
    text_add(&text, "assumed a tie on whether ");
    describe_question(&text, state, question);
    ladder_assume(state, text_string(&text));
    return SIGN_ZERO;
}

void ladder_assume(State *state, const char *message) {
    if (++state->stats.assumed > state->told.assumed && state->on_notice)
        state->on_notice(state->context, message);
}

Sign ladder_climb(State *state, const Question *question) {
    if (state->world->has_unknowns)
        return sign_with_unknowns(state, question, exact_sign);
    Sign sign = ladder_glance(state, question);
    if (state->plain.bits)
        return sign;
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_structure(state, question);
    if (sign == SIGN_UNKNOWN)
        sign =
            sign_by_refining(state, question, GLANCE_BITS + state->depth, ladder_patience(state));
    /* What follows may gain closed forms, or assume a tie, that another stop would not. */
    if (sign == SIGN_UNKNOWN && question->since)
        state_note_obstacle(state, question->since);
    /* A run that assumes its ties may have many, and pays for this rung to fail only once. */
    if (sign == SIGN_UNKNOWN && !(state->assume_ties && state->full_form_failed)) {
        sign = counted(full_form_sign(state, question), &state->stats.by_full_form);
        state->full_form_failed = state->full_form_failed || sign == SIGN_UNKNOWN;
    }
    if (sign != SIGN_UNKNOWN)
        return sign;
    if (state->assume_ties)
        return sign_by_assuming(state, question);
    return sign_by_refining(state, question,
                            FLINT_MIN(4 * ladder_patience(state), ladder_ceiling(state)),
                            ladder_ceiling(state));
}

bool ladder_give_up(State *state, const Question *question) {
    if (state->plain.bits)
        return state_halt(state, CAROM_LIMIT, "a number is too large for the floats");
    if (state->footprint.starved)
        return footprint_halt(state);
    SCOPED(text_clear) Text text = {0};
    describe_question(&text, state, question);
    if (state->world->has_unknowns)
        return state_halt(state, CAROM_UNDECIDED, "can't prove whether %s", text_string(&text));
    return state_halt(state, CAROM_UNDECIDED,
                      "can't prove whether %s: the two sides agree to %.0f decimal places, and "
                      "nothing within the budget shows them equal",
                      text_string(&text), places_of_agreement(state, question));
}

bool ladder_decide(Sign *sign, State *state, const Question *question) {
    *sign = ladder_climb(state, question);
    return *sign != SIGN_UNKNOWN || ladder_give_up(state, question);
}

void ladder_enclose(arb_t out, Exact *form, State *state, const Question *question, slong bits) {
    forms_answer(form, state->forms, question);
    if (exact_is_closed(form)) {
        exact_enclose_tightly(out, form, bits);
        return;
    }
    for (slong level = bits + 16;; level *= 2) {
        bool refined = state_refine(state, level, false);
        state_enclose(out, state, question, level);
        /* No precision gives a true zero any relative accuracy. */
        if (!refined || state->plain.bits || arb_rel_accuracy_bits(out) >= bits ||
            level > (arb_is_finite(out) ? bits + ladder_patience(state) : ladder_ceiling(state)))
            return;
    }
}

Approx ladder_approx(State *state, const Question *question) {
    ENCLOSURE_LOCAL(answer);
    EXACT_LOCAL(form);
    ladder_enclose(answer.value, &form, state, question, DBL_MANT_DIG + 3);
    return approx_from_arb(answer.value);
}

static bool is_below_box(State *state, Question question, int64_t laps) {
    question.laps = laps;
    Sign sign = ladder_glance(state, &question);
    if (sign == SIGN_UNKNOWN && !state->plain.bits)
        sign = sign_by_refining(state, &question, GLANCE_BITS, ladder_patience(state));
    return sign == SIGN_NEGATIVE;
}

void ladder_wrap(State *state, Question *question) {
    if (exact_is_zero(&state->world->period[question->axis]))
        return;
    Approx laps =
        approx_div(ladder_approx(state, question), state->world->rough_period[question->axis]);
    double most = floor(approx_upper(laps));
    if (!(fabs(most) < 0x1p50))
        return;
    question->laps = (int64_t)most;
    while ((double)question->laps > approx_lower(laps) &&
           is_below_box(state, *question, question->laps))
        question->laps--;
}

bool ladder_is_undefined(const State *state, const Question *question) {
    const Crush *crush = &state->crush;
    if (question->quantity != ASK_VELOCITY)
        return crush->balls.count > 0 && question->quantity >= ASK_ANGULAR;
    for (size_t i = 0; i < crush->balls.count; i++)
        if (crush->balls.items[i] == question->contact.ball)
            return crush->axes[question->axis];
    return false;
}

/* Whether the answer would change in what is left of a collapse that was not followed to its limit.
 */
static bool is_blurred(const State *state, const Question *question) {
    const Blur *blur = &state->blur;
    uint32_t ball = question->contact.ball;
    if (question->quantity == ASK_SPIN || question->quantity == ASK_EXIT)
        return false;
    if (blur->bits == 0 ||
        (question->quantity != ASK_POSITION && question->quantity != ASK_VELOCITY))
        return blur->bits > 0 && (blur->lasts || question->quantity != ASK_TIME);
    for (size_t i = 0; i < blur->balls.count; i++)
        if (blur->balls.items[i] == ball)
            return blur->lasts || question->quantity == ASK_VELOCITY;
    return blur->lasts && !filter_is_resting(state->filter, ball) &&
           !state_is_pocketed(state, ball) &&
           (question->quantity == ASK_POSITION || state->world->has_gravity);
}

/* A value so small that the blur would show in its digits is known only to be near zero. */
static void blur_answer(arb_t answer, slong bits, int digits) {
    arb_add_error_2exp_si(answer, -bits);
    if (arf_cmpabs_2exp_si(arb_midref(answer), decimal_bits(digits) + BLUR_MARGIN_BITS - bits) <
        0) {
        arb_add_error_arf(answer, arb_midref(answer));
        arf_zero(arb_midref(answer));
    }
}

bool ladder_number(carom_number *out, State *state, const Question *question, int digits) {
    if (state->plain.bits)
        return plain_number(out, state, question, digits);
    *out = (carom_number){0};
    digits = FLINT_MIN(digits, state->footprint.most_digits);
    if (ladder_is_undefined(state, question))
        return false;
    bool blurred = is_blurred(state, question);
    SCOPED(exact_clear) Exact form = EXACT_LOST;
    if (!blurred)
        forms_answer(&form, state->forms, question);
    exact_unmask_zero(&form, forms_field(state->forms));
    exact_unmask_rational(&form, forms_field(state->forms));
    if (decimal_from_exact(out, &form, digits, FLINT_MAX(state->keep, LEAST_PRINTED_SIZE)))
        return true;
    if (!state->enclosures)
        return false;
    ENCLOSURE_LOCAL(answer);
    slong bits = decimal_bits(digits);
    do {
        enclosures_answer(answer.value, state->enclosures, question, bits);
        if (blurred)
            blur_answer(answer.value, state->blur.bits, digits);
        if (decimal_from_enclosure(out, answer.value, digits))
            return true;
        bits += 16 + (state->accuracy > bits ? bits / 2 : 0);
    } while (state_refine(state, bits, false));
    return false;
}
