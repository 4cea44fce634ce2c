/* The public face of a run: an engine, driven to its stops. */
#include "collide/run.h"

#include "base/sized.h"
#include "collide/ladder.h"

enum { DEFAULT_DIGITS = 20, MAX_EXACT_SIZE = 100000000 };

void carom_run_options_init(carom_run_options *options, size_t size, const carom_world *world) {
    carom_run_options defaults = {
        .events = -1, .law = world->law, .digits = DEFAULT_DIGITS, .exact_size = -1, .threads = 1};
    sized_give(options, size, &defaults, sizeof defaults);
}

size_t carom_default_memory(void) {
    return quota_budget(0);
}

static bool check_options(const carom_run_options *options, carom_error *error) {
    if (options->digits < 1 || options->digits > CAROM_MAX_DIGITS)
        return error_set(error, "the digits must be from 1 to %d", CAROM_MAX_DIGITS);
    if (options->bits != 0 && (options->bits < CAROM_MIN_BITS || options->bits > CAROM_MAX_BITS))
        return error_set(error, "floats must have from %d to %d bits", CAROM_MIN_BITS,
                         CAROM_MAX_BITS);
    if (options->assume_ties < 0 || options->assume_ties > CAROM_MAX_TIE_DIGITS)
        return error_set(error, "ties can be assumed at 1 to %d decimal places",
                         CAROM_MAX_TIE_DIGITS);
    if (options->threads < 0 || options->threads > CAROM_MAX_THREADS)
        return error_set(error, "the threads must be from 0 to %d", CAROM_MAX_THREADS);
    if (options->exact_size > MAX_EXACT_SIZE)
        return error_set(error, "the exact size is past the limit of %d", MAX_EXACT_SIZE);
    return true;
}

carom_run *carom_run_new(const carom_world *world, const carom_run_options *options,
                         carom_error *error) {
    carom_run_options chosen = carom_run_default_options(world);
    if (!sized_take(&chosen, options, error))
        return NULL;
    options = &chosen;
    if (!check_options(options, error) ||
        !footprint_admits(world, options->bits, options->memory, error))
        return NULL;
    carom_run *run = memory_new(1, sizeof *run);
    if (!stops_init(&run->stops, world, options, error) ||
        !engine_init(&run->engine, world, options, error)) {
        stops_clear(&run->stops);
        free(run);
        return NULL;
    }
    run->paused_at = EXACT_ZERO;
    if (run->stops.reversal_count)
        state_plan_reversals(&run->engine.state, run->stops.reversals);
    return run;
}

void carom_run_free(carom_run *run) {
    if (!run)
        return;
    engine_clear(&run->engine);
    stops_clear(&run->stops);
    exact_clear(&run->paused_at);
    packer_clear(&run->keeper.earlier);
    free(run);
}

Engine *run_engine(carom_run *run) {
    return &run->engine;
}

const Stops *run_stops(const carom_run *run) {
    return &run->stops;
}

size_t carom_run_order_left(const carom_run *run) {
    return order_left(&run->engine.law.order);
}

Instant run_clock(const carom_run *run) {
    const State *state = &run->engine.state;
    return run->paused_after == state->changes ? instant_given(&run->paused_at) : state->now;
}

static void pause_at(carom_run *run, const Exact *time) {
    exact_set(&run->paused_at, time);
    run->paused_after = run->engine.state.changes;
}

static bool has_counted_out(const carom_run *run) {
    return run->stops.events >= 0 && run->engine.state.collisions >= run->stops.events &&
           !run->engine.resolving;
}

/* Resolves the impacts up to a time, which may be lost for "all of them". Returns SEARCH_FOUND if
 * it is the count of collisions that ends it. */
static Search fly_to(carom_run *run, const Exact *time) {
    Instant limit = exact_is_lost(time) ? (Instant){0} : instant_given(time);
    Search search = SEARCH_FOUND;
    while (search == SEARCH_FOUND && !has_counted_out(run))
        search = engine_step(&run->engine, exact_is_lost(time) ? NULL : &limit);
    return search;
}

static const Exact *next_reversal(const carom_run *run) {
    size_t done = run->engine.state.reversals;
    return done < run->stops.reversal_count ? &run->stops.reversals[done] : NULL;
}

/* The same, with the reversals up to that time and at it. */
static Search run_to(carom_run *run, const Exact *time) {
    for (const Exact *reversal = NULL; (reversal = next_reversal(run));) {
        Sign order = SIGN_NEGATIVE;
        Instant turn = instant_given(reversal);
        Instant limit = exact_is_lost(time) ? turn : instant_given(time);
        if (!exact_is_lost(time) && !ladder_decide(&order, &run->engine.state,
                                                   &(Question){ASK_DELAY, &turn, .since = &limit}))
            return SEARCH_HALTED;
        if (order == SIGN_POSITIVE)
            break;
        Search search = fly_to(run, reversal);
        if (search != SEARCH_NONE)
            return search;
        engine_reverse(&run->engine);
    }
    return fly_to(run, time);
}

/* Whether the run lasts until the next sample, given how the search up to it ended. With no `until`
 * a run ends at a collision, so it does if one is still to come, or if that is its very time. */
static bool reaches_sample(carom_run *run, Search search) {
    Engine *engine = &run->engine;
    Instant next;
    if (search == SEARCH_NONE && exact_is_lost(&run->stops.until) && !next_reversal(run))
        search = front_next(&engine->front, NULL, &next);
    else if (search == SEARCH_NONE)
        return true;
    else if (search == SEARCH_FOUND)
        search = SEARCH_NONE;
    if (search != SEARCH_NONE)
        return search == SEARCH_FOUND;
    Instant sample = instant_given(&run->stops.sample);
    Instant clock = run_clock(run);
    return ladder_climb(&engine->state, &(Question){ASK_DELAY, &clock, .since = &sample}) ==
           SIGN_ZERO;
}

carom_status carom_run_advance(carom_run *run) {
    State *state = &run->engine.state;
    Stops *stops = &run->stops;
    const carom_run_options *options = &run->engine.options;
    if (state->halt == CAROM_INTERRUPTED)
        state_halt(state, CAROM_DONE, "%s", "");
    state->goal =
        (Milestone){stops->events >= 0 ? (double)stops->events : INFINITY,
                    exact_is_lost(&stops->until) ? INFINITY : approx_from_exact(&stops->until).mid};
    state->counts = stops->events >= 0 && !stops->by_default;
    while (state->halt == CAROM_DONE && !exact_is_lost(&stops->sample) &&
           reaches_sample(run, run_to(run, &stops->sample))) {
        pause_at(run, &stops->sample);
        if (options->on_sample && stops->taken >= state->told.samples)
            options->on_sample(options->context, run);
        stops_pass_sample(stops);
    }
    if (state->halt != CAROM_DONE || run_to(run, &stops->until) != SEARCH_NONE)
        return state->halt;
    if (exact_is_lost(&stops->until))
        return CAROM_QUIET;
    pause_at(run, &stops->until);
    return CAROM_DONE;
}

bool carom_run_set_stop(carom_run *run, const char *until, int64_t events, carom_error *error) {
    SCOPED(exact_clear) Exact time = EXACT_LOST;
    if (!until && events < 0)
        return error_set(error, "a stop needs a time or a count of collisions");
    if (until) {
        if (!stops_read_time(&time, &run->stops, until, "until", error))
            return false;
        Instant stop = instant_given(&time);
        Instant clock = run_clock(run);
        Sign ahead =
            ladder_climb(&run->engine.state, &(Question){ASK_DELAY, &stop, .since = &clock});
        if (ahead != SIGN_ZERO && ahead != SIGN_POSITIVE)
            return error_set(error, "the run may already be past t = %s", until);
    }
    stops_move(&run->stops, &time, events);
    return true;
}

const char *carom_run_reason(const carom_run *run) {
    return text_string(&run->engine.state.reason);
}

int carom_run_bits(const carom_run *run) {
    return run->engine.state.plain.bits;
}

int64_t carom_run_collisions(const carom_run *run) {
    return run->engine.state.collisions;
}

const carom_run_stats *carom_run_get_stats(const carom_run *run) {
    return &run->engine.state.stats;
}

static bool read_number(carom_run *run, Quantity quantity, size_t ball, int axis,
                        carom_number *out) {
    State *state = &run->engine.state;
    bool turning = quantity == ASK_SPIN || quantity == ASK_ANGULAR;
    *out = (carom_number){0};
    if (ball >= state->world->ball_count || axis < 0 ||
        axis >= (turning ? world_spin_axes(state->world) : state->world->dimension))
        return false;
    Instant clock = run_clock(run);
    Question question = {quantity, &clock, .contact = contact_alone((uint32_t)ball), .axis = axis};
    if (quantity == ASK_POSITION && !run->engine.options.unwrapped)
        ladder_wrap(state, &question);
    return ladder_number(out, state, &question, run->engine.options.digits);
}

bool carom_run_time(carom_run *run, carom_number *out) {
    return read_number(run, ASK_TIME, 0, 0, out);
}

bool carom_run_position(carom_run *run, size_t ball, int axis, carom_number *out) {
    return read_number(run, ASK_POSITION, ball, axis, out);
}

bool carom_run_velocity(carom_run *run, size_t ball, int axis, carom_number *out) {
    return read_number(run, ASK_VELOCITY, ball, axis, out);
}

bool carom_run_spin(carom_run *run, size_t ball, int axis, carom_number *out) {
    return read_number(run, ASK_SPIN, ball, axis, out);
}

size_t carom_run_pocket(const carom_run *run, size_t ball) {
    const State *state = &run->engine.state;
    if (ball >= state->world->ball_count || !state_is_pocketed(state, (uint32_t)ball))
        return 0;
    return contact_object(state->world, (Contact){(uint32_t)ball, state->pockets[ball], 0});
}

bool carom_run_pocketed_at(carom_run *run, size_t ball, carom_number *out) {
    *out = (carom_number){0};
    return carom_run_pocket(run, ball) != 0 && read_number(run, ASK_EXIT, ball, 0, out);
}

static bool has_lost_a_ball(const State *state) {
    for (size_t ball = 0; state->pockets && ball < state->world->ball_count; ball++)
        if (state->pockets[ball] != (state->base[ball] ? state->base[ball]->pocket : 0))
            return true;
    return false;
}

/* The digits come from the present state. Where that has lost its closed forms, a total that is
 * conserved still has that of the base. */
static bool read_total(carom_run *run, Quantity quantity, int axis, bool conserved,
                       carom_number *out) {
    if (!read_number(run, quantity, 0, axis, out))
        return false;
    const State *state = &run->engine.state;
    if (!out->exact && conserved && !state->plain.bits && !has_lost_a_ball(state)) {
        EXACT_LOCAL(total);
        Forms *base = forms_new(state->world, &state->script, state->base, state->keep, INT64_MAX);
        forms_answer(&total, base, &(Question){quantity, .axis = axis});
        exact_unmask_rational(&total, forms_field(base));
        out->exact = exact_format(&total, state->keep);
        forms_free(base);
    }
    return true;
}

bool carom_run_energy(carom_run *run, carom_number *out) {
    const carom_world *world = run->engine.state.world;
    return read_total(run, ASK_ENERGY, 0, world_is_elastic(world) && !world_does_work(world), out);
}

bool carom_run_angular_momentum(carom_run *run, int axis, carom_number *out) {
    const State *state = &run->engine.state;
    const carom_world *world = state->world;
    return read_total(run, ASK_ANGULAR, axis,
                      world->wall_count == 0 && !world->has_gravity && !world->is_periodic &&
                          !world->has_paddles && !world->is_damped &&
                          (state->reversals - state->script.reversals_before) % 2 == 0,
                      out);
}

bool carom_run_kinetic_energy(carom_run *run, carom_number *out) {
    return run->engine.state.world->has_gravity ? read_number(run, ASK_KINETIC, 0, 0, out)
                                                : carom_run_energy(run, out);
}
