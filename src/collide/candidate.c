#include "collide/candidate.h"

#include "collide/ladder.h"
#include "collide/porter.h"
#include "collide/surround.h"

enum { SPARE_BITS = 32 };

void candidate_time(Candidate *candidate, const Schedule *schedule, slong bits) {
    State *state = schedule->state;
    Instant instant = schedule_instant(schedule, &candidate->prediction);
    Question time = {ASK_TIME, &instant, .contact = instant.contact};
    ladder_enclose(candidate->enclosure, &candidate->form, state, &time, bits);
    const arf_struct *midpoint = arb_midref(candidate->enclosure);
    slong lateness =
        arf_is_special(midpoint) || !state->enclosures
            ? 0
            : arf_abs_bound_lt_2exp_si(midpoint) - enclosures_time_scale(state->enclosures);
    if (lateness > SPARE_BITS)
        ladder_enclose(candidate->enclosure, &candidate->form, state, &time, bits + lateness);
    candidate->timed = true;
}

void candidate_clear(Candidate *candidate) {
    exact_clear(&candidate->form);
    arb_clear(candidate->enclosure);
}

static bool are_images(const Candidate *a, const Candidate *b, Schedule *schedule) {
    return schedule->state->enclosures && !candidate_is_lasting(a) && !candidate_is_lasting(b) &&
           schedule_is_valid(schedule, &a->prediction) &&
           schedule_is_valid(schedule, &b->prediction) &&
           symmetry_proves_touch(state_symmetry(schedule->state), a->prediction.contact,
                                 b->prediction.contact);
}

static bool are_twins(const Candidate *a, const Candidate *b, const Schedule *schedule) {
    return a->prediction.contact.ball == b->prediction.contact.ball && !candidate_is_lasting(a) &&
           !candidate_is_lasting(b) && a->prediction.which == b->prediction.which &&
           schedule_is_valid(schedule, &a->prediction) &&
           schedule_is_valid(schedule, &b->prediction) &&
           surround_kinship(schedule->state, a->prediction.contact, b->prediction.contact) ==
               KIN_TWINS;
}

static bool are_repeats(const Candidate *a, const Candidate *b, const Schedule *schedule) {
    return prediction_repeats(&a->prediction, &b->prediction) &&
           schedule_is_valid(schedule, &a->prediction) &&
           schedule_is_valid(schedule, &b->prediction);
}

Sign candidate_compare(const Candidate *a, const Candidate *b, Schedule *schedule) {
    State *state = schedule->state;
    if (a->prediction.late < b->prediction.early || b->prediction.late < a->prediction.early) {
        state->stats.by_filter++;
        return a->prediction.late < b->prediction.early ? SIGN_NEGATIVE : SIGN_POSITIVE;
    }
    if (!arb_overlaps(a->enclosure, b->enclosure)) {
        state->stats.by_enclosure++;
        return arb_lt(a->enclosure, b->enclosure) ? SIGN_NEGATIVE : SIGN_POSITIVE;
    }
    if (state->plain.bits)
        return SIGN_ZERO;
    if (are_repeats(a, b, schedule) || are_twins(a, b, schedule)) {
        state->stats.by_construction++;
        return SIGN_ZERO;
    }
    Sign sign = exact_compare(&a->form, &b->form, forms_field(state->forms));
    state->stats.by_closed_form += sign != SIGN_UNKNOWN;
    if (sign != SIGN_UNKNOWN || !are_images(a, b, schedule))
        return sign;
    state->stats.by_symmetry++;
    return SIGN_ZERO;
}

TRANSFER_KNOWS(Candidate, 128);

void candidate_transfer(Candidate *candidate, Schedule *schedule, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    prediction_transfer(&candidate->prediction, schedule, porter);
    transfer_require(transfer, candidate->prediction.kind > PREDICTION_POSSIBLE);
    transfer_bool(transfer, &candidate->timed);
    if (candidate->timed) {
        porter_exacts(porter, &candidate->form, 1);
        transfer_arb(transfer, candidate->enclosure);
    }
}
