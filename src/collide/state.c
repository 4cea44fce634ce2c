#include "collide/state.h"

#include "base/c_locale.h"
#include "base/threads.h"
#include "collide/precision.h"

#include <stdarg.h>

enum {
    DEFAULT_KEEP = 400,
    KEEP_FOR_ALL = 8000000, /* over the number of balls, if that is less */
    KEEP_FOR_INPUT = 8,     /* times the largest form that the world was given */
};

void state_follow_forms(State *state, uint32_t ball) {
    Shadow shadow;
    if (state->plain.bits) {
        state->plain.kind->shadow(&shadow, state->plain.floats, ball);
        filter_set(state->filter, ball, &shadow);
        return;
    }
    const Exact *x = forms_x(state->forms, ball);
    const Exact *v = forms_v(state->forms, ball);
    if (!state->enclosures) {
        shadow.epoch = 0;
        for (int k = 0; k < state->world->dimension; k++) {
            shadow.x[k] = approx_from_exact(&x[k]);
            shadow.v[k] = approx_from_exact(&v[k]);
        }
        filter_set(state->filter, ball, &shadow);
        return;
    }
    bool deep = !forms_are_closed(state->forms, ball);
    state->deep_count += (size_t)deep - (size_t)state->deep[ball];
    state->deep[ball] = deep;
    enclosures_pin(state->enclosures, ball, x, v, forms_a(state->forms, ball));
    state->accuracy = FLINT_MIN(state->accuracy, enclosures_accuracy(state->enclosures, ball));
    enclosures_shadow(&shadow, state->enclosures, ball);
    filter_set(state->filter, ball, &shadow);
}

static void start_floats(State *state, int bits) {
    const FloatsKind *kind = bits == DBL_MANT_DIG ? &FLOATS_IN_DOUBLES : &FLOATS_IN_MPFR;
    state->plain = (Plain){bits, kind, kind->make(state->world, &state->script, state->base, bits)};
    state->forms = forms_new_empty(state->world);
    state->deep_count = state->world->ball_count;
    state->stats.precision = bits;
    state->accuracy = WORD_MAX;
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++)
        state_follow_forms(state, ball);
}

static size_t default_keep(const carom_world *world) {
    size_t share = KEEP_FOR_ALL / world->ball_count;
    return FLINT_MAX(FLINT_MIN(share, DEFAULT_KEEP), KEEP_FOR_INPUT * world->largest_form);
}

void state_init(State *state, const carom_world *world, const carom_run_options *options) {
    static const Exact zero = {{0, 1}, NULL};

    *state = (State){
        .world = world,
        .base = memory_new(world->ball_count, sizeof(Flight *)),
        .keep = options->exact_size >= 0 ? (size_t)options->exact_size : default_keep(world),
        .stances = memory_new(world->ball_count, sizeof(Stance *)),
        .clumps = world->has_particles ? memory_new(world->ball_count, sizeof(Clump)) : NULL,
        .deep = memory_new(world->ball_count, sizeof(bool)),
        .survey = survey_new(world),
        .brinks = world->has_particles && !world_has_only_planes(world)
                      ? memory_new(world->ball_count, sizeof(Brink))
                      : NULL,
        .pockets = world->pocket_count ? memory_new(world->ball_count, sizeof(uint32_t)) : NULL,

        .now = {.kind = INSTANT_GIVEN, .time = &zero},
        .leeway = LEEWAY_FULL,
        .threads = threads_wanted(options->threads),
        .assume_ties = options->assume_ties,
        .on_notice = options->on_notice,
        .on_progress = options->on_progress,
        .context = options->context,
    };
    scenery_init(&state->scenery, world, !options->all_pairs && !world->has_unknowns);
    if (!stances_init(&state->script.stances, world))
        state_halt(state, CAROM_UNDECIDED, "can't prove whether gravity is parallel to a wall");
    for (size_t i = 0; i < world->ball_count; i++)
        state->stances[i] = state->script.stances.all.items[0];
    state->filter = filter_new(world, state->base);
    if (options->bits) {
        start_floats(state, options->bits);
        return;
    }
    state->forms = forms_new(world, &state->script, state->base, state->keep, FORMS_RENEWED);
    if (!world->has_unknowns)
        precision_start(state, options->digits);
}

void state_clear(State *state) {
    for (size_t i = 0; i < state->world->ball_count; i++) {
        if (state->base[i])
            flight_clear(state->base[i]);
        free(state->base[i]);
        free(state->brinks ? state->brinks[i].walls.items : NULL);
    }
    scenery_clear(&state->scenery);
    survey_free(state->survey);
    free(state->sites.items);
    free(state->brinks);
    free(state->pockets);
    free(state->crush.balls.items);
    symmetry_free(state->symmetry);
    retrace_free(state->retrace);
    forms_free(state->forms);
    if (state->plain.bits)
        state->plain.kind->release(state->plain.floats);
    else if (state->enclosures)
        enclosures_free(state->enclosures);
    filter_free(state->filter);
    text_clear(&state->reason);
    exact_clear(&state->restored_time);
    free(state->history.items);
    stances_clear(&state->script.stances);
    free(state->stances);
    free(state->blur.balls.items);
    free(state->clumps);
    free(state->deep);
    free(state->base);
}

void state_plan_reversals(State *state, const Exact *times) {
    state->script.reversal_times = times;
    if (world_is_elastic(state->world) && state->enclosures)
        state->retrace = retrace_new(state->world, times);
}

static void stop_retracing(State *state) {
    retrace_free(state->retrace);
    state->retrace = NULL;
}

static Flight *own_base(State *state, uint32_t ball) {
    if (!state->base[ball]) {
        state->base[ball] = memory_new(1, sizeof(Flight));
        flight_start(state->base[ball], state->world, ball);
        state->base[ball]->stance = state->script.stances.all.items[0];
    }
    return state->base[ball];
}

static void copy_to_base(State *state, uint32_t ball) {
    Flight *flight = own_base(state, ball);
    forms_flight(flight, state->forms, ball);
    flight->pocket = state->pockets ? state->pockets[ball] : 0;
    flight->stance = state->stances[ball];
}

/* While every coordinate has a closed form, the past is not needed. */
static void move_base(State *state) {
    for (size_t i = 0; i < state->history.count; i++) {
        Event event = state->history.items[i];
        Contact contact = event_contact(event);
        for (int side = 0; event_has_contact(event) && side < contact_balls(state->world, contact);
             side++)
            copy_to_base(state, contact_side(contact, side));
        for (uint32_t ball = 0;
             event_kind(event) == EVENT_REVERSE && ball < state->world->ball_count; ball++)
            copy_to_base(state, ball);
    }
    state->history.count = 0;
    state->script.reversals_before = state->reversals;
    state->at_base = (Milestone){(double)state->collisions, state->now.when.mid};
    state->full_form_failed = false;
    symmetry_free(state->symmetry);
    state->symmetry = NULL;
}

static void record(State *state, Event event) {
    if (state->plain.bits) {
        state->plain.kind->apply(state->plain.floats, event);
        return;
    }
    forms_apply(state->forms, event);
    if (!state->enclosures)
        return;
    history_add(&state->history, event);
    state->work += enclosures_apply(state->enclosures, event);
}

static void record_contact(State *state, EventKind kind, Contact contact, int axis, Side side) {
    if (contact.image != 0)
        record(state, event_of_image(contact.image));
    record(state, event_at(kind, contact, axis, side));
}

static void advance_to(State *state, Approx when) {
    if (!state->enclosures || approx_sign(approx_sub(when, state->now.when)) != SIGN_POSITIVE)
        return;
    state->depth = 0;
    /* A base between an impact and its mirror image would hide the symmetry. */
    if (state->deep_count == 0)
        move_base(state);
    precision_follow_cooling(state);
}

static void arrive(State *state, Approx when) {
    state->now = (Instant){.kind = INSTANT_NOW, .when = when};
    state->stats.impacts++;
    state->changes++;
}

void state_open(State *state, const Touching *touches, size_t count, const Instant *meeting) {
    Approx when = meeting->when;
    advance_to(state, when);
    if (count > 1 || state->plain.bits || contact_is_timed(state->world, meeting->contact) ||
        (!touches[0].axis && !contact_is_wall(state->world, meeting->contact)))
        record(state, event_clock(origin_near(when)));
    for (size_t i = 0; i < count; i++) {
        record_contact(state, i ? EVENT_TOUCH : EVENT_OPEN, touches[i].contact, touches[i].axis,
                       i ? SIDE_LEFT : meeting->side);
        if (state->retrace && (state_is_curved(state, touches[i].contact) ||
                               !contact_is_solid(state->world, touches[i].contact)))
            stop_retracing(state);
    }
    if (state->retrace) {
        const Exact *turn =
            state->reversals ? &state->script.reversal_times[state->reversals - 1] : &EXACT_ZERO;
        retrace_open_impact(state->retrace, state->forms,
                            approx_sign(approx_sub(when, approx_from_exact(turn))) ==
                                SIGN_POSITIVE);
    }
    arrive(state, when);
}

/* Counts the coordinates of velocity in which the last step's stand-ins cancelled. */
static void count_identities(State *state, const Contact *contacts, size_t count) {
    for (size_t i = 0; i < count && forms_field(state->forms)->formal; i++)
        for (int side = 0; side < contact_balls(state->world, contacts[i]); side++)
            for (int k = 0; k < state->world->dimension; k++)
                state->stats.by_identity +=
                    exact_is_closed(&forms_v(state->forms, contact_side(contacts[i], side))[k]);
}

/* Whether the filter need not wait for the enclosures, since no closed form could narrow them. */
static bool can_go_on_alone(const State *state, Contact pair) {
    return state->enclosures && enclosures_are_relaying(state->enclosures) &&
           state->deep[pair.ball] && state->deep[pair.other] && forms_are_lost(state->forms, pair);
}

void state_prefetch(const State *state, uint32_t ball) {
    filter_prefetch(state->filter, ball);
    if (state->enclosures) {
        forms_prefetch(state->forms, ball);
        enclosures_prefetch(state->enclosures, ball);
    }
}

void state_step(State *state, const Contact *contacts, const uint32_t *touches, size_t count) {
    if (state->retrace)
        retrace_before_step(state->retrace, state->forms, contacts, count);
    for (size_t i = 0; i < count; i++)
        record(state, event_numbered(count == 1 ? EVENT_BOUNCE : EVENT_BASIS, touches[i]));
    if (count > 1)
        record(state, event_numbered(EVENT_JOINT, 0));
    count_identities(state, contacts, count);
    if (state->retrace)
        state->stats.by_retracing +=
            retrace_after_step(state->retrace, state->forms, contacts, count);
    if (can_go_on_alone(state, contacts[0]) &&
        filter_bounce(state->filter, contacts[0], origin_near(state->now.when)))
        return;
    for (size_t i = 0; i < count; i++)
        for (int side = 0; side < contact_balls(state->world, contacts[i]); side++)
            state_follow_forms(state, contact_side(contacts[i], side));
}

void state_stick(State *state, const Indices *basis) {
    for (size_t i = 0; i < basis->count; i++)
        record(state, event_numbered(EVENT_BASIS, basis->items[i]));
    record(state, event_numbered(EVENT_STICK, 0));
}

void state_blend(State *state, size_t softest, const Indices *balls) {
    record(state, event_numbered(EVENT_BLEND, softest));
    for (size_t i = 0; i < balls->count; i++)
        state_follow_forms(state, balls->items[i]);
}

void state_damp(State *state, uint32_t ball) {
    record(state, event_numbered(EVENT_DAMP, ball));
    state_follow_forms(state, ball);
}

void state_stand(State *state, uint32_t ball, const Stance *stance) {
    if (stance != state->stances[ball])
        stop_retracing(state);
    record(state, event_at(EVENT_STAND, (Contact){ball, stance->number, 0}, 0, SIDE_LEFT));
    state->stances[ball] = stance;
    filter_stand(state->filter, ball, stance);
    state_follow_forms(state, ball);
}

void state_pocket(State *state, Contact contact) {
    record(state, event_numbered(EVENT_POCKET, contact.ball));
    state->pockets[contact.ball] = contact.other;
    state_follow_forms(state, contact.ball);
}

void state_start(State *state) {
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++)
        if (state->stances[ball]->number != 0)
            own_base(state, ball)->stance = state->stances[ball];
    state->history.count = 0;
}

void state_land(State *state, const Instant *landing, Grip grip, const Exact *time,
                const Flight *slide) {
    uint32_t ball = landing->contact.ball;
    advance_to(state, landing->when);
    record(state, event_clock(origin_near(landing->when)));
    record_contact(state, EVENT_LAND, landing->contact, (int)grip, SIDE_LEFT);
    state_stand(state, ball, slide->stance);
    forms_adopt_time(state->forms, time);
    if (forms_adopt_ball(state->forms, ball, slide))
        state_follow_forms(state, ball);
    state->landings++;
    arrive(state, landing->when);
}

void state_collapse(State *state, Approx when) {
    record(state, event_clock(origin_near(when)));
    record(state, event_numbered(EVENT_COLLAPSE, 0));
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++)
        state_follow_forms(state, ball);
    arrive(state, when);
}

void state_blur(State *state, const Indices *balls, slong bits, bool lasts) {
    state->blur = (Blur){.bits = bits, .lasts = lasts};
    for (size_t i = 0; i < balls->count; i++)
        LIST_PUSH(state->blur.balls, balls->items[i]);
    state->changes++;
}

void state_stop_at(State *state, const Instant *meeting) {
    state->now = *meeting;
    state->changes++;
}

void state_wait(State *state, const Exact *time) {
    state->now = instant_given(time);
    state->changes++;
}

void state_settle(State *state) {
    if (state->enclosures)
        enclosures_settle(state->enclosures);
}

void state_fork(State *state) {
    history_add(&state->history, event_numbered(EVENT_FORK, 0));
}

static Symmetry *find_symmetry(State *state) {
    const carom_world *world = state->world;
    if ((state->script.reversals_before && world->has_moving_walls) ||
        !footprint_lends(state, footprint_at_start(world, DBL_MANT_DIG)))
        return symmetry_new(world, NULL);
    Flight *views = memory_new(world->ball_count, sizeof *views);
    for (uint32_t ball = 0; ball < world->ball_count; ball++)
        views[ball] = *own_base(state, ball);
    Symmetry *symmetry = symmetry_new(world, views);
    free(views);
    return symmetry;
}

const Symmetry *state_symmetry(State *state) {
    if (!state->symmetry)
        state->symmetry = find_symmetry(state);
    symmetry_follow(state->symmetry, &state->history, state->script.reversal_times);
    return state->symmetry;
}

/* A ball on a mirror that is struck from both sides stays on it, and gets that coordinate back. */
static void pin_by_symmetry(State *state, uint32_t ball) {
    if (!state->deep[ball])
        return;
    SCOPED(flight_clear) Flight pinned = {0};
    symmetry_pin(&pinned, state_symmetry(state), ball);
    if (forms_adopt_ball(state->forms, ball, &pinned)) {
        state->stats.by_symmetry++;
        state_follow_forms(state, ball);
    }
}

void state_close(State *state, const Contact *contacts, size_t count, bool any_order) {
    bool undone = state->retrace && retrace_close_impact(state->retrace, state->forms, any_order);
    state->stats.by_retracing += undone;
    for (size_t i = 0; count > 1 && i < count; i++) {
        for (int side = 0; side < contact_balls(state->world, contacts[i]); side++) {
            if (undone)
                state_follow_forms(state, contact_side(contacts[i], side));
            pin_by_symmetry(state, contact_side(contacts[i], side));
        }
    }
}

void state_reverse(State *state) {
    const Exact *time = &state->script.reversal_times[state->reversals];
    record(state, event_numbered(EVENT_REVERSE, state->reversals++));
    if (state->retrace)
        retrace_reverse(state->retrace);
    filter_reverse_walls(state->filter, time);
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        state_follow_forms(state, ball);
        if (state->brinks)
            state->brinks[ball].walls.count = 0;
    }
    state_wait(state, time);
}

bool state_halt(State *state, carom_status status, const char *format, ...) {
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    state->halt = status;
    state->reason.length = 0;
    text_add(&state->reason, reason);
    return false;
}
