#include "collide/ladder.h"

#include "number/decimal.h"

#include <string.h>

enum {
    GLANCE_BITS = 256,
    FULL_FORM_AFTER_BITS = 1024, /* what enclosures can't tell by then is likely a true tie */
    CEILING_BITS = 16384,
    FULL_FORM_KEEP = 2000000,
    FULL_FORM_WORK = 2000000000,
    LEAST_PRINTED_SIZE = 100,
    READABLE_SIZE = 30,
    READABLE_DIGITS = 12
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

static Sign sign_by_form(Forms *forms, const Question *question) {
    EXACT_LOCAL(value);
    forms_answer(&value, forms, question);
    return exact_sign(&value, forms_field(forms));
}

static Sign sign_by_enclosure(State *state, const Question *question, slong bits) {
    ENCLOSURE_LOCAL(answer);
    enclosures_answer(answer.value, state->enclosures, question, bits);
    return counted(sign_of_enclosure(answer.value), &state->stats.by_enclosure);
}

Sign ladder_glance(State *state, const Question *question) {
    carom_run_stats *stats = &state->stats;
    Sign sign = counted(approx_sign(filter_answer(state->filter, question)), &stats->by_filter);
    if (sign == SIGN_UNKNOWN)
        sign = counted(sign_by_form(state->forms, question), &stats->by_closed_form);
    return sign == SIGN_UNKNOWN ? sign_by_enclosure(state, question, GLANCE_BITS) : sign;
}

static void want_contact(bool *wanted, const State *state, Contact contact) {
    wanted[contact.ball] = true;
    if (!contact_is_wall(state->world, contact))
        wanted[contact.other] = true;
}

static Past causal_past(const State *state, const Question *question) {
    bool *wanted = memory_new(state->world->ball_count, sizeof *wanted);
    bool about_now = false;
    const Instant *instants[] = {question->at, question->since};
    for (int i = 0; i < 2 && instants[i]; i++) {
        if (instants[i]->kind == INSTANT_MEETING)
            want_contact(wanted, state, instants[i]->contact);
        about_now = about_now || instants[i]->kind == INSTANT_NOW;
    }
    if (question->quantity != ASK_DELAY)
        want_contact(wanted, state, question->contact);
    Past past = history_past(&state->history, state->world->ball_count, wanted, about_now);
    free(wanted);
    return past;
}

/* Redoes part of the past with room for large closed forms. The run keeps those that result, so
 * that the other questions of the same instant need not do it again. */
static Sign sign_by_past(State *state, const Question *question, const Past *past) {
    Forms *full =
        forms_new(state->world, state->base, FULL_FORM_KEEP + state->keep, FULL_FORM_WORK);
    size_t done = 0;
    while (done < past->events.count && forms_field(full)->work > 0)
        forms_apply(full, past->events.items[done++]);
    Sign sign = done == past->events.count ? sign_by_form(full, question) : SIGN_UNKNOWN;
    for (uint32_t ball = 0; sign != SIGN_UNKNOWN && ball < state->world->ball_count; ball++) {
        if (past->complete[ball] && state->deep[ball]) {
            forms_adopt_ball(state->forms, full, ball);
            state_follow_forms(state, ball);
        }
    }
    if (sign != SIGN_UNKNOWN && past->has_latest)
        forms_adopt_impact(state->forms, full);
    forms_free(full);
    return sign;
}

/* If the causal past is most of the history, all of it is tried first: that moves the base up to
 * the present, and a world with many ties then redoes each collision only once. */
static Sign sign_by_full_form(State *state, const Question *question) {
    SCOPED(past_clear) Past past = causal_past(state, question);
    Sign sign = SIGN_UNKNOWN;
    if (past.events.count < state->history.count && 2 * past.events.count > state->history.count) {
        SCOPED(past_clear)
        Past all = history_past(&state->history, state->world->ball_count, NULL, true);
        sign = sign_by_past(state, question, &all);
    }
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_past(state, question, &past);
    return counted(sign, &state->stats.by_full_form);
}

slong ladder_ceiling(const State *state) {
    return CEILING_BITS + 8 * (slong)world_largest_form(state->world);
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

Sign ladder_climb(State *state, const Question *question) {
    Sign sign = ladder_glance(state, question);
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_refining(state, question, GLANCE_BITS, FULL_FORM_AFTER_BITS);
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_full_form(state, question);
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_refining(state, question, 4 * (slong)FULL_FORM_AFTER_BITS,
                                ladder_ceiling(state));
    return sign;
}

bool ladder_decide(Sign *sign, State *state, const Question *question) {
    *sign = ladder_climb(state, question);
    return *sign != SIGN_UNKNOWN || ladder_give_up(state, question);
}

void ladder_enclose(arb_t out, Exact *form, State *state, const Question *question, slong bits) {
    forms_answer(form, state->forms, question);
    if (!exact_is_lost(form)) {
        exact_enclose_tightly(out, form, bits);
        return;
    }
    for (slong level = bits + 16;; level *= 2) {
        bool refined = state_refine(state, level, false);
        enclosures_answer(out, state->enclosures, question, level);
        /* No precision gives a true zero any relative accuracy. */
        if (!refined || arb_rel_accuracy_bits(out) >= bits ||
            level > (arb_is_finite(out) ? bits + FULL_FORM_AFTER_BITS : ladder_ceiling(state)))
            return;
    }
}

bool ladder_number(carom_number *out, State *state, const Question *question, int digits) {
    *out = (carom_number){0};
    EXACT_LOCAL(form);
    forms_answer(&form, state->forms, question);
    if (form.poly) {
        exact_unmask_zero(&form, forms_field(state->forms));
        exact_unmask_rational(&form, forms_field(state->forms));
    }
    if (decimal_from_exact(out, &form, digits, FLINT_MAX(state->keep, LEAST_PRINTED_SIZE)))
        return true;
    ENCLOSURE_LOCAL(answer);
    slong bits = decimal_bits(digits);
    do {
        enclosures_answer(answer.value, state->enclosures, question, bits);
        if (decimal_from_enclosure(out, answer.value, digits))
            return true;
        bits += 16 + bits / 2;
    } while (state_refine(state, bits, false));
    return false;
}

void describe_contact(Text *out, const State *state, Contact contact) {
    text_printf(out, "'%s' and '%s'", carom_world_id(state->world, contact.ball),
                carom_world_id(state->world, contact.other));
}

void describe_time(Text *out, State *state, const Instant *instant) {
    SCOPED(carom_number_clear) carom_number time = {0};
    if (!ladder_number(&time, state, &(Question){ASK_TIME, .at = instant}, READABLE_DIGITS))
        text_add(out, "an unknown time");
    else
        text_printf(out, "t = %s",
                    time.exact && strlen(time.exact) <= READABLE_SIZE ? time.exact : time.decimal);
}

static void describe_instant(Text *out, State *state, const Instant *instant) {
    if (instant->kind != INSTANT_GIVEN)
        text_add(out, instant->kind == INSTANT_NOW ? "the impact" : "the collision of ");
    if (instant->kind == INSTANT_MEETING)
        describe_contact(out, state, instant->contact);
    text_add(out, instant->kind == INSTANT_GIVEN ? "" : " at ");
    describe_time(out, state, instant);
}

bool ladder_give_up(State *state, const Question *question) {
    SCOPED(text_clear) Text text = {0};
    if (question->quantity == ASK_DELAY) {
        describe_instant(&text, state, question->at);
        text_add(&text, " comes before, with or after ");
        describe_instant(&text, state, question->since);
    } else {
        describe_contact(&text, state, question->contact);
        text_add(&text, question->quantity == ASK_COURSE ? " collide or only graze, after "
                        : question->quantity == ASK_GAP  ? " collide before, with or after "
                                                         : " are closing at ");
        describe_instant(&text, state, question->at);
    }
    ENCLOSURE_LOCAL(answer);
    mag_t size;
    mag_init(size);
    enclosures_answer(answer.value, state->enclosures, question, state->accuracy);
    arb_get_mag(size, answer.value);
    double places = mag_is_special(size) ? 0 : floor(-0.301 * (mag_get_d_log2_approx(size) + 1));
    mag_clear(size);
    return state_halt(state, CAROM_UNDECIDED,
                      "can't prove whether %s: the two sides agree to %.0f decimal places, and no "
                      "closed form within the budget tells them apart or shows them equal",
                      text_string(&text), fmax(places, 0));
}
