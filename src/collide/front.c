#include "collide/front.h"

#include "base/heap.h"
#include "collide/ladder.h"
#include "number/decimal.h"

enum { LEAST_TIE_BITS = 200, DOUBLE_BITS = 56, SPARE_BITS = 32, STEPS_BETWEEN_POLLS = 4096 };

/* Bounds that are further apart than this share of the time would pull in needless rivals. */
static const double WIDE = 0x1p-36;

/* Once the front holds two, each has its time in finer forms. Comparisons use nothing else, so they
 * work for a candidate that has gone stale. */
typedef struct Candidate {
    Prediction prediction;
    bool timed;
    Exact form;
    arb_t enclosure;
} Candidate;

static Instant instant_of(const Prediction *prediction) {
    Approx when = approx_between(prediction->early, prediction->late);
    if (prediction->late == INFINITY)
        when.mid = prediction->early; /* only as an origin: the radius is infinite */
    return (Instant){.kind = INSTANT_MEETING, .when = when, .contact = prediction->contact};
}

/* The bits count from the time that a ball takes to fly its own length, however late it is. */
static void candidate_time(Candidate *candidate, State *state, slong bits) {
    Instant instant = instant_of(&candidate->prediction);
    Question time = {ASK_TIME, &instant, .contact = instant.contact};
    ladder_enclose(candidate->enclosure, &candidate->form, state, &time, bits);
    const arf_struct *midpoint = arb_midref(candidate->enclosure);
    slong lateness = arf_is_special(midpoint) ? 0
                                              : arf_abs_bound_lt_2exp_si(midpoint) -
                                                    enclosures_time_scale(state->enclosures);
    if (lateness > SPARE_BITS)
        ladder_enclose(candidate->enclosure, &candidate->form, state, &time, bits + lateness);
    candidate->timed = true;
}

static void candidate_clear(Candidate *candidate) {
    exact_clear(&candidate->form);
    arb_clear(candidate->enclosure);
}

static bool are_images(const Candidate *a, const Candidate *b, Schedule *schedule) {
    return schedule_is_valid(schedule, &a->prediction) &&
           schedule_is_valid(schedule, &b->prediction) &&
           symmetry_proves_touch(state_symmetry(schedule->state), a->prediction.contact,
                                 b->prediction.contact);
}

static Sign compare_times(const Candidate *a, const Candidate *b, Schedule *schedule) {
    State *state = schedule->state;
    if (a->prediction.late < b->prediction.early || b->prediction.late < a->prediction.early) {
        state->stats.by_filter++;
        return a->prediction.late < b->prediction.early ? SIGN_NEGATIVE : SIGN_POSITIVE;
    }
    if (!arb_overlaps(a->enclosure, b->enclosure)) {
        state->stats.by_enclosure++;
        return arb_lt(a->enclosure, b->enclosure) ? SIGN_NEGATIVE : SIGN_POSITIVE;
    }
    Sign sign = exact_compare(&a->form, &b->form, forms_field(state->forms));
    state->stats.by_closed_form += sign != SIGN_UNKNOWN;
    if (sign != SIGN_UNKNOWN || !are_images(a, b, schedule))
        return sign;
    state->stats.by_symmetry++;
    return SIGN_ZERO;
}

static bool precedes(const void *first, const void *second, void *context) {
    Front *front = context;
    const Candidate *a = *(Candidate *const *)first;
    const Candidate *b = *(Candidate *const *)second;
    Sign sign = compare_times(a, b, front->schedule);
    front->blurred = front->blurred || sign == SIGN_UNKNOWN;
    if (sign == SIGN_UNKNOWN || sign == SIGN_ZERO)
        return contact_compare(a->prediction.contact, b->prediction.contact) < 0;
    return sign == SIGN_NEGATIVE;
}

#define BY_TIME(front) ((HeapOrder){sizeof(Candidate *), precedes, (front)})

static const Prediction *first_of(const Front *front) {
    return front->heap.count ? &front->heap.items[0]->prediction : NULL;
}

static void admit(Front *front, Prediction prediction) {
    /* A pair whose boxes part and meet again is predicted twice. */
    if (first_of(front) && contact_compare(first_of(front)->contact, prediction.contact) == 0)
        return;
    Candidate *candidate = memory_new(1, sizeof *candidate);
    candidate->prediction = prediction;
    LIST_PUSH(front->heap, candidate);
    if (front->heap.count == 1)
        return;
    if (!front->heap.items[0]->timed)
        candidate_time(front->heap.items[0], front->schedule->state, front->bits);
    candidate_time(candidate, front->schedule->state, front->bits);
    heap_sift_up(front->heap.items, front->heap.count, BY_TIME(front));
}

static void drop_first(Front *front) {
    Candidate *first = front->heap.items[0];
    heap_remove_first(front->heap.items, front->heap.count--, BY_TIME(front));
    candidate_clear(first);
    free(first);
    if (front->heap.count == 0) {
        front->blurred = false;
        front->bits = front->usual_bits;
    }
}

static void sharpen_prediction(Front *front, Prediction prediction) {
    SCOPED(candidate_clear) Candidate candidate = {.prediction = prediction};
    candidate_time(&candidate, front->schedule->state, DOUBLE_BITS);
    Approx time = approx_from_arb(candidate.enclosure);
    prediction.early = fmax(prediction.early, approx_lower(time));
    prediction.late = fmin(prediction.late, approx_upper(time));
    prediction.kind = PREDICTION_SHARP;
    schedule_push(front->schedule, prediction);
}

/* After impacts were taken out of their true order, the latest may be earlier than the start of
 * these balls' flights, by less than can be seen. Approaching at its time then proves nothing,
 * unless they approach still at a time that is after every impact so far. */
static bool confirm_approach(Front *front, const Question *rate) {
    Schedule *schedule = front->schedule;
    State *state = schedule->state;
    Contact pair = rate->contact;
    if (!front->reordered || contact_is_wall(state->world, pair) ||
        FLINT_MAX(schedule->leases[pair.ball].changed, schedule->leases[pair.other].changed) ==
            state->changes)
        return true;
    EXACT_LOCAL(time);
    Instant after = {.kind = INSTANT_GIVEN, .when = {schedule->latest, 0}, .time = &time};
    if (isfinite(schedule->latest)) {
        exact_set_double(&time, schedule->latest);
        if (ladder_climb(state, &(Question){ASK_RATE, &after, .contact = pair}) == SIGN_NEGATIVE)
            return true;
    }
    return ladder_give_up(state, rate);
}

/* A contact collides if it is closing and, for two balls, if their course cuts deeper than a graze.
 * Either "no" settles it, so the dear rungs are tried only when the cheap ones give neither. */
static bool settle(Front *front, Prediction prediction) {
    State *state = front->schedule->state;
    if (state->retrace && retrace_proves_graze(state->retrace, prediction.contact)) {
        state->stats.by_retracing++;
        return true;
    }
    Question rate = {ASK_RATE, &state->now, .contact = prediction.contact};
    Question course = {ASK_COURSE, &state->now, .contact = prediction.contact};
    Sign closing = SIGN_UNKNOWN;
    Sign cutting = contact_is_wall(state->world, prediction.contact) ? SIGN_POSITIVE : SIGN_UNKNOWN;
    Sign (*const efforts[])(State *, const Question *) = {ladder_glance, ladder_climb};
    for (size_t i = 0; i < COUNT_OF(efforts); i++) {
        if (closing == SIGN_UNKNOWN)
            closing = efforts[i](state, &rate);
        if (closing == SIGN_ZERO || closing == SIGN_POSITIVE)
            return true;
        if (cutting == SIGN_UNKNOWN)
            cutting = efforts[i](state, &course);
        if (cutting == SIGN_ZERO || cutting == SIGN_NEGATIVE)
            return true;
    }
    if (closing == SIGN_UNKNOWN || cutting == SIGN_UNKNOWN)
        return ladder_give_up(state, closing == SIGN_UNKNOWN ? &rate : &course);
    if (!confirm_approach(front, &rate))
        return false;
    sharpen_prediction(front, prediction);
    return true;
}

static bool is_wide(const Prediction *prediction) {
    return prediction->kind == PREDICTION_CERTAIN &&
           !(prediction->late - prediction->early < WIDE * prediction->early);
}

/* Draws from the schedule until nothing there can be as early as the front's first. */
static bool fill(Front *front, double horizon) {
    Schedule *schedule = front->schedule;
    for (size_t step = 1;; step++) {
        while (first_of(front) && !schedule_is_valid(schedule, first_of(front)))
            drop_first(front);
        if (step % STEPS_BETWEEN_POLLS == 0 && !state_report_progress(schedule->state))
            return false;
        Prediction prediction;
        if (!schedule_pop(schedule, first_of(front) ? first_of(front)->late : horizon, &prediction))
            return true;
        if (!first_of(front) && prediction.early > schedule->floor)
            schedule->floor = prediction.early;
        if (prediction.kind == PREDICTION_LEASE)
            schedule_renew(schedule, &prediction);
        else if (is_wide(&prediction))
            sharpen_prediction(front, prediction);
        else if (prediction.kind != PREDICTION_POSSIBLE)
            admit(front, prediction);
        else if (!settle(front, prediction))
            return false;
    }
}

/* Orders the front afresh, with times good to `bits`. */
static void reorder(Front *front, slong bits) {
    size_t count = front->heap.count;
    Prediction *predictions = memory_new(count, sizeof *predictions);
    for (size_t i = 0; i < count; i++) {
        predictions[i] = front->heap.items[i]->prediction;
        candidate_clear(front->heap.items[i]);
        free(front->heap.items[i]);
    }
    front->heap.count = 0;
    front->blurred = false;
    front->bits = bits;
    for (size_t i = 0; i < count; i++)
        if (schedule_is_valid(front->schedule, &predictions[i]))
            admit(front, predictions[i]);
    free(predictions);
}

bool front_sharpen(Front *front) {
    if (front->bits >= ladder_ceiling(front->schedule->state))
        return false;
    reorder(front, 4 * front->bits);
    return true;
}

/* Whether every candidate is proved later than the limit, given that the first is. */
static bool all_after(Front *front, const Instant *limit) {
    for (size_t i = 1; front->blurred && i < front->heap.count; i++) {
        const Prediction *prediction = &front->heap.items[i]->prediction;
        Instant instant = instant_of(prediction);
        if (schedule_is_valid(front->schedule, prediction) &&
            ladder_climb(front->schedule->state,
                         &(Question){ASK_DELAY, &instant, .since = limit}) != SIGN_POSITIVE)
            return false;
    }
    return true;
}

Search front_next(Front *front, const Instant *limit, Instant *next) {
    State *state = front->schedule->state;
    for (;;) {
        if (!fill(front, limit ? approx_upper(limit->when) : INFINITY))
            return SEARCH_HALTED;
        if (!first_of(front))
            return SEARCH_NONE;
        *next = instant_of(first_of(front));
        Question delay = {ASK_DELAY, next, .since = limit};
        Sign sign = SIGN_NEGATIVE;
        if (limit && !ladder_decide(&sign, state, &delay))
            return SEARCH_HALTED;
        if (sign != SIGN_POSITIVE)
            return SEARCH_FOUND;
        if (all_after(front, limit))
            return SEARCH_NONE;
        if (!front_sharpen(front)) {
            ladder_give_up(state, &delay);
            return SEARCH_HALTED;
        }
    }
}

void front_commit(Front *front) {
    Schedule *schedule = front->schedule;
    carom_run_stats *stats = &schedule->state->stats;
    stats->predictions_recycled += first_of(front)->stamp < schedule->state->changes;
    stats->commuted += front->blurred;
    front->reordered =
        front->blurred || (front->reordered && first_of(front)->early <= schedule->latest);
    schedule->latest = fmax(schedule->latest, first_of(front)->late);
}

bool front_holds(const Front *front, Contact contact) {
    for (size_t i = 0; i < front->heap.count; i++) {
        const Prediction *prediction = &front->heap.items[i]->prediction;
        if (contact_compare(prediction->contact, contact) == 0 &&
            schedule_is_valid(front->schedule, prediction))
            return true;
    }
    return false;
}

void front_window(mag_t out, const Front *front) {
    arb_t difference;
    mag_t size;
    arb_init(difference);
    mag_init(size);
    mag_zero(out);
    for (size_t i = 1; i < front->heap.count; i++) {
        arb_sub(difference, front->heap.items[0]->enclosure, front->heap.items[i]->enclosure,
                MAG_BITS);
        arb_get_mag(size, difference);
        if (!arb_is_negative(difference))
            mag_max(out, out, size);
    }
    mag_clear(size);
    arb_clear(difference);
}

void front_init(Front *front, Schedule *schedule, int digits) {
    slong bits = FLINT_MAX(LEAST_TIE_BITS, decimal_bits(digits) + 2 * (slong)SPARE_BITS);
    *front = (Front){.schedule = schedule, .usual_bits = bits, .bits = bits};
}

void front_clear(Front *front) {
    for (size_t i = 0; i < front->heap.count; i++) {
        candidate_clear(front->heap.items[i]);
        free(front->heap.items[i]);
    }
    free(front->heap.items);
}
