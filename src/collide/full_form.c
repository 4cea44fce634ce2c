#include "collide/full_form.h"

#include "collide/collapse_map.h"

enum { FULL_FORM_KEEP = 2000000, FULL_FORM_WORK = 2000000000 };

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
        if (instants[i]->kind == INSTANT_MEETING || instants[i]->kind == INSTANT_LANDING)
            want_contact(wanted, state, instants[i]->contact);
        for (size_t j = 0;
             instants[i]->kind == INSTANT_COLLAPSE && j < state->script.collapse->count; j++)
            want_contact(wanted, state, state->script.collapse->contacts[j]);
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
    Forms *full = forms_new(state->world, &state->script, state->base, FULL_FORM_KEEP + state->keep,
                            FULL_FORM_WORK);
    size_t done = 0;
    for (; done < past->events.count && forms_field(full)->work > 0; done++)
        forms_apply(full, past->events.items[done]);
    Sign sign = done == past->events.count ? forms_sign(full, question) : SIGN_UNKNOWN;
    for (uint32_t ball = 0; sign != SIGN_UNKNOWN && ball < state->world->ball_count; ball++) {
        if (past->complete[ball] && state->deep[ball]) {
            SCOPED(flight_clear) Flight flight = {0};
            forms_flight(&flight, full, ball);
            forms_adopt_ball(state->forms, ball, &flight);
            state_follow_forms(state, ball);
        }
    }
    if (sign != SIGN_UNKNOWN && past->has_latest)
        forms_adopt_impact(state->forms, full);
    state->work += (double)(FULL_FORM_WORK - forms_field(full)->work);
    forms_free(full);
    return sign;
}

/* If the causal past is most of the history, all of it is tried first: that moves the base up to
 * the present, and a world with many ties then redoes each collision only once. */
Sign full_form_sign(State *state, const Question *question) {
    /* Two copies of the past, each with room to grow, and a layer of forms. */
    double bytes = 4 * (double)(state->history.count * sizeof(Event)) +
                   footprint_at_start(state->world, DBL_MANT_DIG) / 4;
    if (!state->enclosures || !footprint_lends(state, bytes))
        return SIGN_UNKNOWN;
    SCOPED(past_clear) Past past = causal_past(state, question);
    Sign sign = SIGN_UNKNOWN;
    if (past.events.count < state->history.count && 2 * past.events.count > state->history.count) {
        SCOPED(past_clear)
        Past all = history_past(&state->history, state->world->ball_count, NULL, true);
        sign = sign_by_past(state, question, &all);
    }
    if (sign == SIGN_UNKNOWN)
        sign = sign_by_past(state, question, &past);
    return sign;
}
