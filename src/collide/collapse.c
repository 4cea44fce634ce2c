#include "collide/collapse.h"

#include "collide/collapse_groups.h"
#include "collide/describe.h"
#include "collide/full_form.h"
#include "collide/horizon.h"
#include "collide/ladder.h"
#include "collide/patience.h"
#include "collide/report.h"
#include "number/decimal.h"

enum {

    NAMING_DEPTH = 64,
    REBUILT_EVENTS = 600,
    MOST_COUNTED = 1 << 20,
    MARGIN_BITS = 32
};

typedef struct Bound {
    mag_t value;
} Bound;

static void bound_clear(Bound *bound) {
    mag_clear(bound->value);
}

/* All-zero bytes are an initialised mag_t. */
#define BOUND_LOCAL(name) SCOPED(bound_clear) Bound name = {0}

void collapse_clear(Collapse *collapse) {
    collapse_maps_free(collapse->map);
    beats_clear(&collapse->beats);
}

static bool halt(Collapse *collapse, const Groups *groups, carom_status status, const char *verb,
                 const char *cause) {
    State *state = collapse->impact->state;
    SCOPED(text_clear) Text text = {0};
    Indices objects = {0};
    for (const Group *group = groups->items; group < LIST_END(*groups); group++) {
        for (size_t i = 0; i < group->pattern.balls.count; i++)
            LIST_PUSH(objects, group->pattern.balls.items[i]);
        for (size_t i = 0; i < group->pattern.count; i++)
            LIST_PUSH(objects, contact_object(state->world, group->pattern.contacts[i]->contact));
    }
    describe_objects(&text, state, &objects);
    free(objects.items);
    text_printf(&text, " %s ", verb);
    describe_time(&text, state, &state->now);
    return state_halt(state, status, "the collisions%s%s", text_string(&text), cause);
}

static bool arrive(Collapse *collapse, const Groups *groups) {
    report_limit(collapse->impact->state, collapse->impact->touches.items[0].contact,
                 collapse->options);
    static const char *const sequels[] = {
        [BY_RECURRENCE] = "",
        [BY_CRUSHING] = ", when no room is left; the velocities along the row have no limit",
        [BY_TURNING] = "",
        [BY_SETTLING] =
            "; from then on the two press on each other, and a ball can't roll along a curve"};
    return halt(collapse, groups, groups->argument == BY_SETTLING ? CAROM_RESTING : CAROM_COLLAPSE,
                "are infinitely many, and accumulate at", sequels[groups->argument]);
}

static void note_crush(State *state, const Group *group) {
    const Indices *balls = &group->pattern.balls;
    for (size_t i = 0; i < balls->count; i++)
        if (!world_is_paddle(state->world, balls->items[i]))
            LIST_PUSH(state->crush.balls, balls->items[i]);
    for (int k = 0; k < state->world->dimension; k++)
        state->crush.axes[k] |=
            exact_sign(&group->map->normals[0][k], forms_field(state->forms)) != SIGN_ZERO;
}

static Search try_map(Collapse *collapse, Groups *groups, Argument argument, const Instant *limit) {
    State *state = collapse->impact->state;
    const Pattern *pattern = &groups->items[0].pattern;
    groups->argument = argument;
    groups->count = 1;
    collapse_maps_free(collapse->map);
    groups->items[0].map = state->script.collapse = collapse->map =
        memory_new(1, sizeof(CollapseMap));
    mag_ptr sway = groups->items[0].sway;
    if (!(argument == BY_CRUSHING
              ? collapse_prove_crush(sway, collapse->map, state, pattern)
              : collapse_prove_linear(sway, collapse->map, state, pattern, collapse->law->kind)))
        return SEARCH_NONE;
    Instant end = {.kind = INSTANT_COLLAPSE,
                   .when = state->now.when,
                   .contact = pattern->contacts[0]->contact};
    Question time = {ASK_TIME, &end, .contact = end.contact};
    Search search = SEARCH_FOUND;
    if (!pattern->instant) {
        end.when = ladder_approx(state, &time);
        search = isfinite(end.when.rad) || state->world->has_unknowns
                     ? groups_come_first(collapse, groups, &end, limit)
                     : SEARCH_NONE;
    }
    if (search != SEARCH_FOUND)
        return search;
    if (!(pattern->instant ? groups_keep_the_law(collapse, groups)
                           : groups_stay_clear(collapse, groups, approx_upper(end.when))))
        return state->halt == CAROM_DONE ? SEARCH_NONE : SEARCH_HALTED;
    if (state->deep[end.contact.ball] && state->history.count < REBUILT_EVENTS)
        full_form_sign(state, &time);
    state_collapse(state, end.when);
    for (size_t i = 0; argument == BY_CRUSHING && i < groups->count; i++)
        note_crush(state, &groups->items[i]);
    return SEARCH_FOUND;
}

/* No number that a run prints moves by more than this, in that time and with those changes of
 * velocity. With the speed V, the size of gravity g, the total mass M and the largest coordinate X,
 * it is their sum times (1
 * + V + g)^2*(1 + M)*(1 + 2*X). */
static void bound_blur(mag_t out, const Collapse *collapse, const mag_t time, const mag_t sway) {
    const Impact *impact = collapse->impact;
    const carom_world *world = impact->state->world;
    Approx mass = {1, 0};
    double furthest = 0;
    for (uint32_t ball = 0; ball < world->ball_count; ball++) {
        Box box = filter_sweep(impact->state->filter, ball, impact->state->now.when, 0);
        mass = approx_add(mass, approx_from_exact(&world->balls[ball].mass));
        for (int k = 0; k < world->dimension; k++)
            furthest = fmax(furthest, fmax(-box.low[k], box.high[k]));
    }
    mass = approx_mul(mass, approx_add((Approx){1, 0}, (Approx){2 * furthest, 0}));
    BOUND_LOCAL(factor);
    mag_set_d(factor.value, 1 + 2 * approx_upper(impact->state->now.when));
    mag_mul(factor.value, factor.value, impact->top_gain);
    mag_add(factor.value, factor.value, impact->top_speed);
    mag_add_ui(factor.value, factor.value, 1);
    mag_add(out, time, sway);
    mag_mul(out, out, factor.value);
    mag_mul(out, out, factor.value);
    mag_set_d(factor.value, approx_upper(mass));
    mag_mul(out, out, factor.value);
}

/* It has no formula for the limit, so the run goes on until what is left is below the last digit.
 */
static Search try_bounds(Collapse *collapse, Groups *groups, Argument argument,
                         const Instant *limit) {
    const Pattern *pattern = &groups->items[0].pattern;
    mag_ptr sway = groups->items[0].sway;
    groups->argument = argument;
    groups->count = 1;
    State *state = collapse->impact->state;
    int digits = collapse->options->digits;
    slong bits = decimal_zero_bits(digits) + decimal_bits(digits) + MARGIN_BITS;
    BOUND_LOCAL(time);
    BOUND_LOCAL(blur);
    if (!state->enclosures ||
        (state->depth < bits && !patience_is_spent(state, collapse->beats.slowest, false)) ||
        !(argument == BY_TURNING ? collapse_prove_turning
                                 : collapse_prove_settling)(time.value, sway, state, pattern))
        return SEARCH_NONE;
    groups->promising = true;
    bound_blur(blur.value, collapse, time.value, sway);
    double horizon = approx_upper(approx_add(state->now.when, (Approx){mag_get_d(time.value), 0}));
    if (mag_cmp_2exp_si(blur.value, -bits) > 0 || !isfinite(horizon))
        return SEARCH_NONE;
    EXACT_LOCAL(bound);
    exact_set_double(&bound, horizon);
    Instant end = instant_given(&bound);
    Search search =
        pattern->instant ? SEARCH_FOUND : groups_come_first(collapse, groups, &end, limit);
    if (search != SEARCH_FOUND)
        return search;
    if (!(pattern->instant ? groups_keep_the_law(collapse, groups)
                           : groups_stay_clear(collapse, groups, horizon)))
        return state->halt == CAROM_DONE ? SEARCH_NONE : SEARCH_HALTED;
    state_blur(state, &pattern->balls, bits, !pattern->instant);
    return SEARCH_FOUND;
}

/* For a message: adds to some balls whatever all but touches them. */
static void add_close_objects(Indices *objects, Schedule *schedule) {
    const double close = 0x1p-24; /* of the radius */
    State *state = schedule->state;
    Instant window = {.when = state->now.when};
    Contacts near = {0};
    for (size_t i = 0, count = objects->count; i < count; i++) {
        uint32_t ball = objects->items[i];
        double margin = close * filter_radius(state->filter, ball);
        near.count = 0;
        horizon_neighbours(&near, schedule, ball, &window, margin);
        for (size_t j = 0; j < near.count; j++) {
            Contact contact = near.items[j];
            Approx clearance = filter_answer(
                state->filter, &(Question){ASK_CLEARANCE, &window, .contact = contact});
            if (fabs(clearance.mid) - clearance.rad <= margin &&
                filter_along(state->filter, contact, window.when) != ALONG_BEYOND)
                LIST_PUSH(*objects, contact.ball == ball ? contact_object(state->world, contact)
                                                         : contact.ball);
        }
    }
    free(near.items);
}

static Search try_periods(Collapse *collapse, Groups *groups, bool instant, const Instant *limit) {
    const carom_world *world = collapse->impact->state->world;
    Pattern *pattern = &groups->items[0].pattern;
    uint32_t ball = beats_latest_ball(&collapse->beats);
    Search search = SEARCH_NONE;
    for (size_t depth = FIRST_DEPTH;
         search == SEARCH_NONE && depth <= LAST_DEPTH && depth < 2 * collapse->beats.count;
         depth *= 2) {
        if (!pattern_find(pattern, &collapse->beats, world, ball, depth) ||
            pattern->instant != instant)
            continue;
        search = try_map(collapse, groups, BY_RECURRENCE, limit);
        search = search == SEARCH_NONE ? try_bounds(collapse, groups, BY_TURNING, limit) : search;
    }
    return search;
}

/* Elastic bounces in a crush come cheaply, so a count of them that was asked for is reached. */
static Search try_the_rest(Collapse *collapse, Groups *groups, const Instant *limit) {
    State *state = collapse->impact->state;
    const carom_world *world = state->world;
    const Beats *beats = &collapse->beats;
    Pattern *pattern = &groups->items[0].pattern;
    uint32_t ball = beats_latest_ball(beats);
    if (!world_is_elastic(world) && pattern_collect(pattern, beats, world, ball, FIRST_DEPTH) &&
        pattern->count == 1)
        return try_bounds(collapse, groups, BY_SETTLING, limit);
    if (!world->is_driven || beats->count < collapse->crush_due ||
        (world_is_elastic(world) && state_is_asked_within(state, MOST_COUNTED - 1)))
        return SEARCH_NONE;
    collapse->crush_due = beats->count + beats->count / 8;
    return pattern_collect(pattern, beats, world, ball, CRUSH_DEPTH)
               ? try_map(collapse, groups, BY_CRUSHING, limit)
               : SEARCH_NONE;
}

static bool watch(Collapse *collapse, bool instant, const Instant *limit) {
    State *state = collapse->impact->state;
    state_settle(state);
    SCOPED(groups_clear) Groups groups = {.count = 1};
    Pattern *pattern = &groups.items[0].pattern;
    uint32_t ball = beats_latest_ball(&collapse->beats);
    bool provable =
        !state->world->is_damped && !state->plain.bits && order_left(&collapse->law->order) == 0 &&
        (instant || (collapse->impact->members.count == 1 && !state_is_nearly_counted_out(state)));
    Search search = provable && !world_is_elastic(state->world)
                        ? try_periods(collapse, &groups, instant, limit)
                        : SEARCH_NONE;
    if (search == SEARCH_NONE && provable && !instant && state->enclosures)
        search = try_the_rest(collapse, &groups, limit);
    if (search != SEARCH_NONE)
        return search == SEARCH_FOUND && arrive(collapse, &groups);
    if (!patience_is_spent(state, collapse->beats.slowest, groups.promising))
        return true;
    pattern->period = pattern->count = 0;
    pattern_find(pattern, &collapse->beats, state->world, ball, NAMING_DEPTH);
    add_close_objects(&pattern->balls, collapse->front->schedule);
    return halt(collapse, &groups, CAROM_LIMIT, "have all but stopped the clock at",
                ", and can't be proved to end or to accumulate within the budget");
}

bool collapse_watch_impact(Collapse *collapse) {
    if (!collapse->beats.due || collapse->impact->members.count == 1 ||
        collapse->law->kind == CAROM_LAW_SYMMETRIC)
        return true;
    collapse->beats.due = false;
    return watch(collapse, true, NULL);
}

/* A pattern over time is one of lone collisions. If the latest was not, only the budget is looked
 * at. */
bool collapse_watch_run(Collapse *collapse, const Instant *limit) {

    if (!collapse->beats.due)
        return true;
    collapse->beats.due = false;
    return watch(collapse, false, limit);
}
