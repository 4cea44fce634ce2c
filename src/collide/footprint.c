#include "collide/footprint.h"

#include "collide/state.h"

/* In bytes. These three were measured on gases and on arrays of pegs. */
enum { FOR_A_BALL = 520, FOR_A_COORDINATE = 80, FOR_A_PIECE = 760 };

enum {
    FOR_A_BLOCK = 24, /* what the allocator adds to a long number */
    FOR_A_CELL = 150, /* of a joint bounce's matrix, in all layers */
    FOR_A_STEP = 128, /* at most, in the history and in the record for retracing */
    SMALL_BASIS = 16,
    AUDITS = 32,       /* at least, before the budget can be spent */
    SHORT_DIGITS = 100 /* which the enclosures hold at all times, if more were asked for */
};

/* The share of the budget that is kept for reading the results. */
static const double KEPT_BACK = 1.0 / 8;

static double numbers_of_a_ball(const carom_world *world) {
    return 2 * world->dimension + (world->has_gravity ? world->dimension : 0) +
           (world->has_spin ? world_spin_axes(world) + 1 : 0);
}

/* Those that have all the digits. A solve fills in a band of its matrix. */
static double long_numbers(const carom_world *world, size_t basis) {
    double dimension = world->dimension;
    return (double)world->ball_count * numbers_of_a_ball(world) +
           (double)world->pieces.count * (dimension + 1) + 2 * pow((double)basis, 1.5);
}

static double digit_bytes(const State *state, double bits) {
    return long_numbers(state->world, state->footprint.widest) * (bits / 8 + FOR_A_BLOCK);
}

static double fixed_bytes(const carom_world *world) {
    return (double)world->ball_count * (FOR_A_BALL + FOR_A_COORDINATE * numbers_of_a_ball(world)) +
           (double)world->pieces.count * FOR_A_PIECE;
}

double footprint_at_start(const carom_world *world, int bits) {
    enum { FIRST_BITS = 256 };
    double each = bits == DBL_MANT_DIG ? 0 : (bits ? bits : FIRST_BITS) / 8.0 + FOR_A_BLOCK;
    return fixed_bytes(world) + long_numbers(world, 0) * each;
}

bool footprint_admits(const carom_world *world, int bits, size_t budget, carom_error *error) {
    double bytes = footprint_at_start(world, bits);
    return quota_covers(budget, bytes) || quota_refuse(error, "a run of this world", bytes, budget);
}

/* A list has up to twice the room that it uses. */
static double past_bytes(const State *state) {
    return 2 * (double)(state->history.count * sizeof(Event) + retrace_bytes(state->retrace));
}

static double all_but_digits(const State *state) {
    const Footprint *footprint = &state->footprint;
    return fixed_bytes(state->world) + past_bytes(state) + footprint->forms +
           FOR_A_CELL * pow((double)footprint->widest, 2);
}

/* The base may have a copy of each. */
static double count_forms(const State *state) {
    double bytes = 0;
    for (uint32_t ball = 0; !state->plain.bits && ball < state->world->ball_count; ball++)
        for (int k = 0; k < state->world->dimension; k++)
            bytes += (double)(exact_bytes(&forms_x(state->forms, ball)[k]) +
                              exact_bytes(&forms_v(state->forms, ball)[k]));
    return bytes;
}

/* The next audit comes before the steps can have taken `spare` bytes. Counting the forms takes a
 * time in proportion to the balls, which the steps must outweigh. */
static void plan_audit(State *state, double spare) {
    enum { BALLS_FOR_A_STEP = 64 };
    bool closed = state->deep_count < state->world->ball_count && !state->world->has_unknowns;
    double step =
        FOR_A_STEP + (closed ? 2 * numbers_of_a_ball(state->world) * (double)state->keep : 0);
    state->footprint.steps_due =
        (int64_t)fmax(spare / step, (double)state->world->ball_count / BALLS_FOR_A_STEP);
}

/* Closed forms give any digits by themselves. Without them, reading takes a replay. */
static double bits_to_read(const State *state) {
    if (!state->enclosures)
        return state->plain.bits == DBL_MANT_DIG ? 0 : state->plain.bits;
    return (double)(state->stats.precision +
                    (state->deep_count ? state->reserve - state->least : 0));
}

static bool digits_would_fit(const State *state) {
    double bytes = all_but_digits(state) + digit_bytes(state, (double)state->reserve);
    return state->reserve <= state->least ||
           quota_covers(state->footprint.budget, bytes / (1 - KEPT_BACK));
}

void footprint_start(State *state, size_t budget) {
    state->footprint = (Footprint){.budget = budget, .most_digits = CAROM_MAX_DIGITS};
    state->footprint.needs_forms = !digits_would_fit(state);
    plan_audit(state, budget ? (double)budget / AUDITS : SMALL_MEMORY);
}

bool footprint_halt(State *state) {
    state->footprint.starved = true;
    return state_halt(state, CAROM_LIMIT, "the memory budget of %zu MiB ran out",
                      quota_budget(state->footprint.budget) / MEBIBYTE);
}

static bool halt_for_digits(State *state) {
    footprint_halt(state);
    if (!state->footprint.needs_forms || state->deep_count == 0)
        return false;
    state->footprint.most_digits = SHORT_DIGITS;
    text_printf(&state->reason, ": it can't hold so many digits, and only %d are given",
                SHORT_DIGITS);
    return false;
}

bool footprint_audit(State *state) {
    Footprint *footprint = &state->footprint;
    double budget = (double)quota_budget(footprint->budget);
    footprint->forms = count_forms(state);
    if (all_but_digits(state) + digit_bytes(state, bits_to_read(state)) > (1 - KEPT_BACK) * budget)
        return halt_for_digits(state);
    if (!quota_has_room(past_bytes(state) / 2)) {
        footprint->starved = true;
        return state_halt(state, CAROM_LIMIT, "the memory that the process may use ran out");
    }
    plan_audit(state, budget / AUDITS);
    return true;
}

bool footprint_allows_basis(State *state, size_t count) {
    Footprint *footprint = &state->footprint;
    if (count <= SMALL_BASIS || count <= footprint->widest)
        return true;
    footprint->widest = count + count / 8;
    double matrix = FOR_A_CELL * pow((double)footprint->widest, 2);
    double bytes = all_but_digits(state) + digit_bytes(state, bits_to_read(state));
    return (quota_covers(footprint->budget, bytes / (1 - KEPT_BACK)) &&
            (matrix < SMALL_MEMORY || quota_has_room(matrix / 2))) ||
           footprint_halt(state);
}

bool footprint_lends(State *state, double bytes) {
    bool lent = bytes < SMALL_MEMORY || quota_has_room(bytes);
    state->footprint.starved = state->footprint.starved || !lent;
    return lent;
}

bool footprint_holds(State *state, double bits) {
    bool held =
        quota_covers(state->footprint.budget, all_but_digits(state) + digit_bytes(state, bits));
    state->footprint.starved = state->footprint.starved || !held;
    return held;
}

/* The greatest precision that fits in a share of the budget, beside `rest`. */
static double most_precision(const State *state, double share, double rest) {
    double left =
        share * (double)quota_budget(state->footprint.budget) - rest - digit_bytes(state, 0);
    return floor(8 * left / long_numbers(state->world, state->footprint.widest));
}

/* A plan for the whole run leaves room for the history to grow. One more reading may take it all.
 */
double footprint_fit_precision(State *state, double wanted, bool stoppable) {
    const double planned_share = 1 - 2 * KEPT_BACK;
    double present = (double)state->stats.precision;
    double reserve = (double)state->reserve;
    double rest =
        all_but_digits(state) + (stoppable ? digit_bytes(state, fmax(present, reserve)) : 0);
    double fitted = wanted;
    if (!quota_covers(state->footprint.budget,
                      (rest + digit_bytes(state, wanted)) / planned_share)) {
        double once = stoppable ? 0 : fmin(most_precision(state, 1, rest), present + 2 * reserve);
        fitted = fmin(wanted, fmax(most_precision(state, planned_share, rest), once));
    }
    if (fitted > present &&
        footprint_lends(state, digit_bytes(state, stoppable ? fitted : fitted - present)))
        return fitted;
    state->footprint.starved = state->footprint.starved || wanted > present;
    return present;
}
