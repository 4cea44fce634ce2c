/* One run of the engine, in one region. */
#include "collide/ladder.h"
#include "collide/run.h"
#include "study/cases/cases.h"

/* The engine proves fewer collapses with unknowns, and looks for none within this many collisions
 * of its count. So only such a count is sure to be one that a run with numbers reaches too. */
enum { SURE_COUNT = 256 };

enum { STEP_WORK = 10000, BALL_WORK = 20000, LEAST_KEPT = 1000 };

static void stop(Leaf *leaf, LeafKind kind, carom_status status, const char *reason) {
    free(leaf->reason);
    leaf->kind = kind;
    leaf->status = status;
    leaf->reason = memory_copy_string(reason);
}

static void give_up(Leaf *leaf, const carom_cases *cases) {
    const char *const reasons[] = {
        [SHORTFALL_NONE] =
            "one run is past its share of the budget, and its collisions may never end",
        [SHORTFALL_SIZE] = "a formula is past the budget on size",
        [SHORTFALL_WORK] = cases_why_spent(cases),
        [SHORTFALL_CONSTANTS] =
            ("the world has too many constants that square roots can't write, or "
             "a tie among them that can't be proved")};
    if (cases->interrupted)
        stop(leaf, LEAF_REMAINING, CAROM_INTERRUPTED, "stopped on request");
    else
        stop(leaf, LEAF_REMAINING, CAROM_LIMIT,
             cases->cut_short ? cases->cut_short : reasons[cases->algebra->shortfall]);
}

static bool keep_going(void *context, IGNORED double share) {
    carom_cases *cases = context;
    cases_poll(cases);
    return !cases->interrupted && algebra_spend(cases->algebra, STEP_WORK) &&
           cases->algebra->work > cases->leaf_floor;
}

typedef struct Trial {
    carom_world *world;
    carom_run *run;
    Objection objection;
    carom_error error;
} Trial;

static void trial_clear(Trial *trial) {
    carom_run_free(trial->run);
    carom_world_free(trial->world);
}

/* Which hops are summed depends on their restitution, in doubles, and the draws depend on that. */
static bool check_draws(Trial *trial, carom_law law) {
    const carom_world *world = trial->world;
    bool varies = exact_is_symbolic(&world->speed_kept);
    for (size_t i = 0; i < world->restitutions.values.count; i++)
        varies = varies || exact_is_symbolic(&world->restitutions.values.items[i]);
    if (law != CAROM_LAW_RANDOM || !world->has_gravity || !varies)
        return true;
    trial->objection = OBJECTION_MISUSE;
    return error_set(&trial->error,
                     "under gravity, the law 'random' can't have an unknown restitution");
}

static bool begin(Trial *trial, carom_cases *cases, const Exact *values) {
    const carom_cases_options *given = cases->options;
    trial->world = world_read(cases->document, values, &trial->objection, &trial->error);
    if (!trial->world)
        return false;
    algebra_spend(cases->algebra, BALL_WORK * (double)(10 + trial->world->ball_count));
    carom_run_options options = carom_run_default_options(trial->world);
    if (given->law)
        carom_law_parse(&options.law, given->law, NULL);
    options.until = given->until;
    options.events = given->events;
    options.seed = given->seed;
    options.reverse_at = given->reverse_at;
    options.reverse_count = given->reverse_count;
    options.digits = given->digits;
    options.exact_size = (int64_t)FLINT_MAX(given->max_size, LEAST_KEPT);
    options.memory = given->memory;
    options.on_progress = keep_going;
    options.context = cases;
    if (check_draws(trial, options.law))
        trial->run = carom_run_new(trial->world, &options, &trial->error);
    return trial->run != NULL;
}

static void note_world(carom_cases_summary *summary, const carom_world *world) {
    summary->has_spin = summary->has_spin || world->has_spin;
    if (summary->ids)
        return;
    summary->name = memory_copy_string(world->name);
    summary->dimension = world->dimension;
    summary->spin_axes = world_spin_axes(world);
    summary->has_units = world->scope.has_units;
    summary->ball_count = world->ball_count;
    summary->id_count = world->ball_count + world->wall_count + world->pocket_count;
    summary->ids = memory_new(summary->id_count, sizeof *summary->ids);
    for (size_t i = 0; i < summary->id_count; i++)
        summary->ids[i] = memory_copy_string(carom_world_id(world, i));
}

/* With no unknown left, a value may have digits and no form, or neither in a crush. */
static void read_one(Reading *reading, carom_cases *cases, State *state, const Question *question) {
    forms_answer(&reading->form, state->forms, question);
    if (state->world->has_unknowns) {
        if (exact_is_lost(&reading->form))
            algebra_fall_short(cases->algebra, SHORTFALL_SIZE);
        return;
    }
    ladder_number(&reading->number, state, question, cases->options->digits);
    if (!reading->number.exact)
        exact_clear(&reading->form);
}

static void read_ball(Reading *readings, carom_cases *cases, carom_run *run, uint32_t ball) {
    static const Quantity quantities[] = {ASK_POSITION, ASK_VELOCITY, ASK_SPIN, ASK_EXIT};
    State *state = &run_engine(run)->state;
    Instant clock = run_clock(run);
    const int counts[] = {state->world->dimension, state->world->dimension,
                          world_spin_axes(state->world), state_is_pocketed(state, ball)};
    for (int i = 0; i < READINGS_OF_BALL; i++) {
        Question question = {quantities[i / MAX_DIMENSION], &clock, .contact = contact_alone(ball),
                             .axis = i % MAX_DIMENSION};
        readings[i].form = EXACT_ZERO;
        if (question.axis >= counts[i / MAX_DIMENSION])
            continue;
        if (question.quantity == ASK_POSITION)
            ladder_wrap(state, &question);
        read_one(&readings[i], cases, state, &question);
    }
}

static void read_result(Leaf *leaf, carom_cases *cases, carom_run *run) {
    State *state = &run_engine(run)->state;
    Instant clock = run_clock(run);
    size_t count = cases_reading_count(cases);
    bool endless = state->landings > 0 || leaf->status == CAROM_COLLAPSE || state->blur.bits > 0;
    leaf->collisions = endless ? -1 : state->collisions;
    leaf->readings = memory_new(count, sizeof *leaf->readings);
    leaf->pockets = memory_new(state->world->ball_count, sizeof *leaf->pockets);
    cases->algebra->room -= (double)(count * sizeof *leaf->readings);
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        read_ball(&leaf->readings[(size_t)ball * READINGS_OF_BALL], cases, run, ball);
        leaf->pockets[ball] = carom_run_pocket(run, ball);
    }
    read_one(&leaf->readings[count - 1], cases, state, &(Question){ASK_TIME, .at = &clock});
}

/* Whether the run stopped at a count that one with numbers might not have reached in the same way.
 */
static bool is_unsure(carom_run *run) {
    const State *state = &run_engine(run)->state;
    const carom_world *world = state->world;
    int64_t events = run_stops(run)->events;
    if (!world->has_unknowns || (world_is_elastic(world) && !world->is_driven) ||
        events <= SURE_COUNT)
        return false;
    return state->collisions >= events ||
           (state->counts && state->collisions + SURE_COUNT * (state->landings + 1) >= events &&
            state->landings > 0);
}

static void advance(Leaf *leaf, carom_cases *cases, carom_run *run) {
    carom_status status = carom_run_advance(run);
    bool finished =
        status != CAROM_LIMIT && status != CAROM_UNDECIDED && status != CAROM_INTERRUPTED;
    stop(leaf, finished ? LEAF_RESULT : LEAF_REMAINING, status, carom_run_reason(run));
    if (finished && is_unsure(run))
        stop(leaf, LEAF_REMAINING, CAROM_LIMIT,
             "the collisions can't be proved not to accumulate before their count is reached; stop "
             "at a time, or at 256 events or fewer");
    if (leaf->kind == LEAF_RESULT)
        read_result(leaf, cases, run);
}

/* What is refused in a region and accepted at a point of it was refused for its unknowns too. */
static bool take_refusal(Leaf *leaf, carom_cases *cases, const Trial *trial, carom_error *error) {
    leaf->objection = trial->objection;
    if (trial->objection == OBJECTION_DOUBT)
        stop(leaf, LEAF_REMAINING, CAROM_UNDECIDED, trial->error.message);
    else
        stop(leaf, trial->objection < OBJECTION_OTHER ? LEAF_OUTSIDE : LEAF_EXCLUDED, CAROM_REFUSED,
             trial->error.message);
    const Exact *sample = cases->algebra->here.sample;
    SCOPED(trial_clear) Trial plain = {0};
    bool misused = trial->objection == OBJECTION_MISUSE ||
                   (leaf->kind == LEAF_EXCLUDED && sample && begin(&plain, cases, sample));
    return !misused || error_set(error, "%s", trial->error.message);
}

bool leaf_find(Leaf *leaf, carom_cases *cases, carom_error *error) {
    Algebra *algebra = cases->algebra;
    Exact *values = exact_array_new((size_t)algebra->unknown_count);
    SCOPED(trial_clear) Trial trial = {0};
    bool sound = true;
    cases->leaf_floor = algebra->work - cases->work_for_leaf;
    if (algebra_spend(algebra, 0))
        bind_unknowns(values, algebra);
    if (!algebra->shortfall && begin(&trial, cases, values)) {
        note_world(&cases->summary, trial.world);
        if (!cases->cut_short)
            advance(leaf, cases, trial.run);
    } else if (!algebra->shortfall) {
        sound = take_refusal(leaf, cases, &trial, error);
    }
    if (algebra->shortfall || leaf->status == CAROM_INTERRUPTED || !leaf->reason)
        give_up(leaf, cases);
    exact_array_free(values, (size_t)algebra->unknown_count);
    return sound;
}

void leaf_clear(Leaf *leaf, const carom_cases *cases) {
    for (size_t i = 0; leaf->readings && i < cases_reading_count(cases); i++) {
        exact_clear(&leaf->readings[i].form);
        carom_number_clear(&leaf->readings[i].number);
    }
    region_clear(&leaf->region);
    free(leaf->readings);
    free(leaf->pockets);
    free(leaf->reason);
}

size_t leaf_equations(const Leaf *leaf) {
    size_t count = 0;
    for (size_t i = 0; i < leaf->region.conditions.count; i++)
        count += leaf->region.conditions.items[i].signs == IS_ZERO;
    return count;
}
