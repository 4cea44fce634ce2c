#include "collide/collapse_groups.h"

#include "collide/horizon.h"

void groups_clear(Groups *groups) {
    for (size_t i = 0; i < MOST_GROUPS; i++) {
        free(groups->items[i].pattern.balls.items);
        mag_clear(groups->items[i].sway);
    }
}

static bool groups_involve(const Groups *groups, Contact contact) {
    for (const Group *group = groups->items; group < LIST_END(*groups); group++)
        if (pattern_involves(&group->pattern, contact))
            return true;
    return false;
}

void collapse_maps_free(CollapseMap *map) {
    for (CollapseMap *next = NULL; map; map = next) {
        for (size_t i = 0; i < COUNT_OF(map->inverse); i++)
            exact_clear(&map->inverse[i]);
        for (size_t i = 0; i < MOST_COLLAPSING; i++) {
            exact_clear(&map->weights[i]);
            for (int k = 0; k < MAX_DIMENSION; k++)
                exact_clear(&map->normals[i][k]);
        }
        next = map->next;
        free(map);
    }
}

/* A recurrence's bound is in the mass metric. */
static void sway_ball(State *state, Argument argument, const Group *group, uint32_t ball,
                      const Instant *window) {
    double sway = mag_get_d(group->sway);
    if (world_is_paddle(state->world, ball))
        return;
    if (argument == BY_RECURRENCE)
        sway = approx_upper(approx_div(
            (Approx){sway, 0}, approx_sqrt(approx_from_exact(&state->world->balls[ball].mass))));
    if (argument == BY_CRUSHING)
        filter_squeeze(state->filter, ball, window->when, group->map->normals[0], sway);
    else
        filter_sway(state->filter, ball, window->when, sway);
}

/* Widens the filter's flights of the groups' balls to hold their paths, and returns the largest
 * span of any. */
static double sway_all(State *state, const Groups *groups, const Instant *window) {
    double span = 0;
    for (const Group *group = groups->items; group < LIST_END(*groups); group++) {
        for (size_t i = 0; i < group->pattern.balls.count; i++) {
            uint32_t ball = group->pattern.balls.items[i];
            sway_ball(state, groups->argument, group, ball, window);
            span = fmax(span, horizon_span(state, ball, window));
        }
    }
    return span;
}

static void steady_all(State *state, const Groups *groups) {
    for (const Group *group = groups->items; group < LIST_END(*groups); group++)
        for (size_t i = 0; i < group->pattern.balls.count; i++) {
            uint32_t ball = group->pattern.balls.items[i];
            filter_stand(state->filter, ball, state->stances[ball]);
            state_follow_forms(state, ball);
        }
}

/* The pattern's own bounces must stay within their walls' edges. In a row, the balls between keep
 * the others from each other, and from the pattern's walls unless those curl round or end. */
static bool is_inside(const State *state, const Pattern *pattern, Contact contact,
                      const Instant *window, bool row) {
    const carom_world *world = state->world;
    if (pattern_place(pattern, contact) < pattern->count)
        return filter_along(state->filter, contact, window->when) == ALONG_WITHIN;
    if (!row || world->is_periodic || contact_is_two_sided(world, contact) ||
        contact_is_hollow(world, contact))
        return false;
    for (size_t i = 0; contact_is_wall(world, contact) && i < pattern->count; i++)
        if (pattern->contacts[i]->contact.other == contact.other)
            return true;
    return pattern_has_ball(pattern, contact.ball) && pattern_has_ball(pattern, contact.other);
}

bool groups_stay_clear(Collapse *collapse, const Groups *groups, double horizon) {
    State *state = collapse->impact->state;
    Instant window = horizon_window(state, horizon);
    double margin = sway_all(state, groups, &window);
    Contacts near = {0};
    bool clear = true;
    for (const Group *group = groups->items; group < LIST_END(*groups); group++) {
        near.count = 0;
        for (size_t i = 0; i < group->pattern.balls.count; i++)
            clear &= horizon_neighbours(&near, collapse->front->schedule,
                                        group->pattern.balls.items[i], &window, margin);
        for (size_t i = 0; clear && i < near.count; i++)
            clear = is_inside(state, &group->pattern, near.items[i], &window,
                              groups->argument <= BY_CRUSHING) ||
                    (groups->argument == BY_CRUSHING ? horizon_is_open : horizon_is_clear)(
                        state, near.items[i], &window);
    }
    free(near.items);
    steady_all(state, groups);
    return clear;
}

/* The closed form of the limit of a map, which may be lost. */
static void limit_of(Exact *out, State *state, const CollapseMap *map) {
    const CollapseMap *first = state->script.collapse;
    state->script.collapse = map;
    forms_answer(
        out, state->forms,
        &(Question){ASK_TIME, &(Instant){.kind = INSTANT_COLLAPSE}, .contact = map->contacts[0]});
    state->script.collapse = first;
}

/* Adds the group of a ball, if it is apart from the others and is proved to collapse at their time.
 */
static bool add_group(Collapse *collapse, Groups *groups, uint32_t ball) {
    State *state = collapse->impact->state;
    if (groups->argument > BY_CRUSHING || groups->count == MOST_GROUPS)
        return false;
    Group *group = &groups->items[groups->count];
    CollapseMap *map = memory_new(1, sizeof *map);
    bool proved = false;
    group->pattern.period = 0;
    state->script.collapse = map;
    group->map = map;
    if (groups->argument == BY_CRUSHING)
        proved =
            pattern_collect(&group->pattern, &collapse->beats, state->world, ball, CRUSH_DEPTH) &&
            collapse_prove_crush(group->sway, map, state, &group->pattern);
    for (size_t depth = FIRST_DEPTH; groups->argument == BY_RECURRENCE && !proved &&
                                     depth <= LAST_DEPTH && depth < 2 * collapse->beats.count;
         depth *= 2)
        proved =
            pattern_find(&group->pattern, &collapse->beats, state->world, ball, depth) &&
            !group->pattern.instant &&
            collapse_prove_linear(group->sway, map, state, &group->pattern, collapse->law->kind);
    state->script.collapse = collapse->map;
    for (size_t i = 0; proved && i < map->count; i++)
        proved = !groups_involve(groups, map->contacts[i]);
    EXACT_LOCAL(own);
    EXACT_LOCAL(first);
    if (proved) {
        limit_of(&own, state, map);
        limit_of(&first, state, collapse->map);
    }
    if (!proved || exact_compare(&own, &first, forms_field(state->forms)) != SIGN_ZERO) {
        collapse_maps_free(map);
        return false;
    }
    map->next = collapse->map->next;
    collapse->map->next = map;
    groups->count++;
    return true;
}

Search groups_come_first(Collapse *collapse, Groups *groups, const Instant *end,
                         const Instant *limit) {
    State *state = collapse->impact->state;
    Predictions rivals = {0};
    Search search = limit ? horizon_precedes(state, end, limit) : SEARCH_FOUND;
    if (search == SEARCH_FOUND && !front_survey(collapse->front, approx_upper(end->when), &rivals))
        search = SEARCH_HALTED;
    for (size_t i = 0; search == SEARCH_FOUND && i < rivals.count; i++) {
        Contact contact = rivals.items[i].contact;
        Instant rival = schedule_instant(collapse->front->schedule, &rivals.items[i]);
        if (!groups_involve(groups, contact))
            search = horizon_precedes(state, end, &rival);
        if (search == SEARCH_NONE && add_group(collapse, groups, contact.ball))
            search = SEARCH_FOUND;
    }
    free(rivals.items);
    return search;
}

bool groups_keep_the_law(Collapse *collapse, const Groups *groups) {
    const Pattern *pattern = &groups->items[0].pattern;
    Impact *impact = collapse->impact;
    State *state = impact->state;
    bool kept = true;
    for (size_t i = 0; kept && i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        bool reached = collapse->law->kind != CAROM_LAW_ORDERED;
        for (size_t j = 0; j < pattern->count; j++)
            reached =
                reached || contact_compare(member->contact, pattern->contacts[j]->contact) < 0;
        if (!reached || pattern_place(pattern, member->contact) < pattern->count)
            continue;
        if (!groups_involve(groups, member->contact)) {
            kept = impact_find_motion(impact, member) && member->motion == MOTION_NOT_CLOSING;
            continue;
        }
        Instant window = {.when = state->now.when};
        sway_all(state, groups, &window);
        kept = approx_sign(filter_answer(
                   state->filter, &(Question){ASK_RATE, &window, .contact = member->contact})) ==
               SIGN_POSITIVE;
        steady_all(state, groups);
    }
    return kept;
}
