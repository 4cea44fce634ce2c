#include "collide/front.h"

#include "base/heap.h"
#include "collide/candidate.h"
#include "collide/ladder.h"
#include "collide/outlook.h"
#include "collide/plain.h"
#include "collide/porter.h"
#include "number/decimal.h"

enum { LEAST_TIE_BITS = 200, DOUBLE_BITS = 56, SPARE_BITS = 32, STEPS_BETWEEN_POLLS = 4096 };

/* In a periodic box a flight may go on for ever and meet nothing, or not for ages. A search gives
 * up after so many leases, and so many for each ball; and many times that if it has a time to stop
 * at. */
enum { MOST_IDLE_STEPS = 1 << 20, IDLE_STEPS_FOR_BALL = 256, TIMES_FOR_A_STOP = 16 };

/* Bounds that are further apart than this share of the time would pull in needless rivals. */
static const double WIDE = 0x1p-36;

/* In contact order, but for a ball's passages, which come after its collisions. */
static bool comes_first(const carom_world *world, Contact a, Contact b) {
    if (a.ball == b.ball && contact_is_solid(world, a) != contact_is_solid(world, b))
        return contact_is_solid(world, a);
    return contact_compare(a, b) < 0;
}

static bool precedes(const void *first, const void *second, void *context) {
    Front *front = context;
    const Candidate *a = *(Candidate *const *)first;
    const Candidate *b = *(Candidate *const *)second;
    Sign sign = candidate_compare(a, b, front->schedule);
    front->blurred = front->blurred || sign == SIGN_UNKNOWN;
    if (sign == SIGN_ZERO && candidate_is_lasting(a) != candidate_is_lasting(b))
        return candidate_is_lasting(b);
    if (sign == SIGN_NEGATIVE || sign == SIGN_POSITIVE)
        return sign == SIGN_NEGATIVE;
    return comes_first(front->schedule->state->world, a->prediction.contact, b->prediction.contact);
}

#define BY_TIME(front) ((HeapOrder){sizeof(Candidate *), precedes, (front)})

static const Prediction *first_of(const Front *front) {
    return front->heap.count ? &front->heap.items[0]->prediction : NULL;
}

/* With unknowns, each comparison may split the case. So the candidates are kept in no order, and
 * are compared only with the one that is likely to be first. */
static bool is_unordered(const Front *front) {
    return front->schedule->state->world->has_unknowns;
}

static void admit(Front *front, Prediction prediction) {
    if (first_of(front) && prediction_repeats(first_of(front), &prediction))
        return;
    Candidate *candidate = front->spare ? front->spare : memory_new(1, sizeof *candidate);
    front->spare = NULL;
    *candidate = (Candidate){.prediction = prediction};
    LIST_PUSH(front->heap, candidate);
    if (front->heap.count == 1 || is_unordered(front))
        return;
    if (!front->heap.items[0]->timed)
        candidate_time(front->heap.items[0], front->schedule, front->bits);
    candidate_time(candidate, front->schedule, front->bits);
    heap_sift_up(front->heap.items, front->heap.count, BY_TIME(front));
}

/* In a heap, only the first can be dropped. */
static void drop_at(Front *front, size_t index) {
    Candidate *dropped = front->heap.items[index];
    if (is_unordered(front))
        front->heap.items[index] = front->heap.items[--front->heap.count];
    else
        heap_remove_first(front->heap.items, front->heap.count--, BY_TIME(front));
    if (dropped->timed)
        candidate_clear(dropped);
    free(front->spare);
    front->spare = dropped;
    if (front->heap.count == 0) {
        front->blurred = false;
        front->bits = front->usual_bits;
    }
}

static void bring_first(Front *front, size_t index) {
    Candidate *held = front->heap.items[0];
    front->heap.items[0] = front->heap.items[index];
    front->heap.items[index] = held;
}

static void elect(Front *front) {
    for (size_t i = front->heap.count; i-- > 0;) {
        if (!front_candidate(front, i))
            drop_at(front, i);
    }
    double soonest = INFINITY;
    for (size_t i = 0; front->heap.count > 1 && i < front->heap.count; i++) {
        Candidate *candidate = front->heap.items[i];
        if (!candidate->timed)
            candidate_time(candidate, front->schedule, front->bits);
        double guess = exact_guess(&candidate->form);
        if (guess < soonest)
            bring_first(front, i);
        soonest = fmin(soonest, guess);
    }
    for (size_t i = 1; i < front->heap.count; i++)
        if (precedes(&front->heap.items[i], &front->heap.items[0], front))
            bring_first(front, i);
}

static void sharpen_prediction(Front *front, Prediction prediction) {
    SCOPED(candidate_clear) Candidate candidate = {.prediction = prediction};
    candidate_time(&candidate, front->schedule, DOUBLE_BITS);
    Approx time = approx_from_arb(candidate.enclosure);
    prediction.early = fmax(prediction.early, approx_lower(time));
    prediction.late = fmin(prediction.late, approx_upper(time));
    if (front->schedule->state->plain.bits) {
        prediction.early = approx_lower(time);
        prediction.late = approx_upper(time);
    }
    prediction.kind = PREDICTION_SHARP;
    schedule_push(front->schedule, prediction);
}

static bool is_wide(const Prediction *prediction) {
    return prediction->kind == PREDICTION_CERTAIN &&
           !(prediction->late - prediction->early < WIDE * prediction->early);
}

/* SEARCH_FOUND if a prediction is fit to be a candidate. If not, deals with it, which may put a
 * better one in the schedule. */
static Search ripen(Front *front, Prediction prediction) {
    Search search = SEARCH_NONE;
    if (prediction.kind == PREDICTION_LEASE)
        schedule_renew(front->schedule, &prediction);
    else if (prediction.kind == PREDICTION_POSSIBLE)
        search = outlook_settle(&prediction, front->schedule, front->reordered);
    else if (is_wide(&prediction))
        search = SEARCH_FOUND;
    else
        return SEARCH_FOUND;
    if (search == SEARCH_FOUND)
        sharpen_prediction(front, prediction);
    return search == SEARCH_HALTED ? search : SEARCH_NONE;
}

static bool may_go_on(State *state, size_t idle, double horizon) {
    size_t most = MOST_IDLE_STEPS + IDLE_STEPS_FOR_BALL * state->world->ball_count;
    if (state->world->is_periodic && idle > (isfinite(horizon) ? TIMES_FOR_A_STOP * most : most))
        return state_halt(state, CAROM_LIMIT,
                          "the balls go round and round the periodic box, and nothing collides "
                          "within the budget");
    return state_report_progress(state);
}

/* Draws from the schedule until nothing there can be as early as the front's first. */
static bool fill(Front *front, double horizon) {
    Schedule *schedule = front->schedule;
    for (size_t step = 1, idle = 0;; step++) {
        /* A sentry's steps are short, and it gives up by itself on a flight that never ends. */
        idle += !schedule->sentry;
        while (first_of(front) && !schedule_is_valid(schedule, first_of(front)))
            drop_at(front, 0);
        if (schedule->state->halt != CAROM_DONE ||
            (step % STEPS_BETWEEN_POLLS == 0 && !may_go_on(schedule->state, idle, horizon)))
            return false;
        Prediction prediction;
        if (!schedule_pop(schedule, first_of(front) ? first_of(front)->late : horizon, &prediction))
            return true;
        if (!first_of(front) && prediction.early > schedule->floor)
            schedule->floor = prediction.early;
        Search search = ripen(front, prediction);
        if (search == SEARCH_HALTED)
            return false;
        if (search == SEARCH_FOUND)
            admit(front, prediction);
    }
}

bool front_survey(Front *front, double horizon, Predictions *found) {
    Schedule *schedule = front->schedule;
    Prediction prediction;
    found->count = 0;
    while (schedule->state->halt == CAROM_DONE && schedule_pop(schedule, horizon, &prediction))
        if (ripen(front, prediction) == SEARCH_FOUND)
            LIST_PUSH(*found, prediction);
    for (size_t i = 0; i < found->count; i++)
        schedule_push(schedule, found->items[i]);
    for (size_t i = 0; i < front->heap.count; i++)
        if (schedule_is_valid(schedule, &front->heap.items[i]->prediction))
            LIST_PUSH(*found, front->heap.items[i]->prediction);
    return schedule->state->halt == CAROM_DONE;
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
        Instant instant = schedule_instant(front->schedule, prediction);
        if (schedule_is_valid(front->schedule, prediction) &&
            ladder_climb(front->schedule->state,
                         &(Question){ASK_DELAY, &instant, .since = limit}) != SIGN_POSITIVE)
            return false;
    }
    return true;
}

static Search halt_at_lasting(Front *front, const Instant *time) {
    state_wait(front->schedule->state, time->time);
    outlook_halt_resting(front->schedule->state, first_of(front)->contact);
    return SEARCH_HALTED;
}

Search front_next(Front *front, const Instant *limit, Instant *next) {
    State *state = front->schedule->state;
    for (;;) {
        if (!fill(front, limit ? approx_upper(limit->when) : INFINITY))
            return SEARCH_HALTED;
        if (is_unordered(front))
            elect(front);
        if (!first_of(front))
            return SEARCH_NONE;
        *next = schedule_instant(front->schedule, first_of(front));
        if (state->plain.bits)
            next->when = plain_time(state, next);
        Question delay = {ASK_DELAY, next, .since = limit};
        Sign sign = SIGN_NEGATIVE;
        if (limit && !ladder_decide(&sign, state, &delay))
            return SEARCH_HALTED;
        bool lasting = candidate_is_lasting(front->heap.items[0]);
        if (sign != SIGN_POSITIVE && !lasting)
            return SEARCH_FOUND;
        if (all_after(front, sign == SIGN_NEGATIVE ? next : limit))
            return sign == SIGN_NEGATIVE ? halt_at_lasting(front, next) : SEARCH_NONE;
        delay.since = limit ? limit : next;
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

void front_pass(Front *front, Approx when, bool blurred) {
    front->schedule->floor = fmax(front->schedule->floor, approx_lower(when));
    front->schedule->latest = fmax(front->schedule->latest, approx_upper(when));
    front->reordered = front->reordered || blurred;
    front->schedule->state->stats.commuted += blurred;
}

const Prediction *front_candidate(const Front *front, size_t index) {
    const Prediction *prediction = &front->heap.items[index]->prediction;
    return schedule_is_valid(front->schedule, prediction) ? prediction : NULL;
}

bool front_holds(const Front *front, Contact contact) {
    for (size_t i = 0; i < front->heap.count; i++)
        if (contact_compare(front->heap.items[i]->prediction.contact, contact) == 0 &&
            front_candidate(front, i))
            return true;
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
    free(front->spare);
}

TRANSFER_KNOWS(Front, 64);

void front_transfer(Front *front, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    slong usual_bits = front->usual_bits;
    TRANSFER_COUNT(transfer, usual_bits);
    TRANSFER(transfer, front->bits, LEAST_TIE_BITS,
             FLINT_MAX(usual_bits, 4 * ladder_ceiling(front->schedule->state)));
    transfer_bool(transfer, &front->blurred);
    transfer_bool(transfer, &front->reordered);
    size_t count = transfer_length(transfer, front->heap.count, 1);
    WHILE_SOUND(transfer, i, count) {
        if (transfer_is_reading(transfer))
            LIST_PUSH(front->heap, memory_new(1, sizeof(Candidate)));
        candidate_transfer(front->heap.items[i], front->schedule, porter);
    }
    if (usual_bits != front->usual_bits && transfer_is_sound(transfer))
        reorder(front, front->usual_bits);
}
