#include "study/aftermath.h"

#include "study/portrait.h"

#include <string.h>

static size_t dimension_of(const Aftermath *aftermath) {
    return (size_t)aftermath->fork->world->dimension;
}

/* A ball's position, followed by its velocity, in `before` or `after`. */
static Approx *ball_in(Approx *coordinates, const Aftermath *aftermath, size_t ball) {
    return coordinates + coordinate_width(aftermath->fork->world) * ball;
}

static void approximate(Approx *out, const Exact *values, size_t count) {
    for (size_t k = 0; k < count; k++)
        out[k] = approx_from_exact(&values[k]);
}

static void approximate_all(Aftermath *aftermath, State *state) {
    const Fork *fork = aftermath->fork;
    const carom_world *world = fork->world;
    size_t dimension = dimension_of(aftermath);
    aftermath->now = approx_from_exact(&aftermath->time);
    coordinates_of_state(aftermath->before, state);
    for (size_t ball = 0; ball < world->ball_count; ball++) {
        if (aftermath->flights[ball].pocket)
            continue;
        Approx *x = ball_in(aftermath->before, aftermath, ball);
        approximate(x, aftermath->flights[ball].x, dimension);
        approximate(x + dimension, aftermath->flights[ball].v, dimension);
        for (size_t k = 0; k < dimension; k++)
            x[k] = approx_add(x[k], approx_mul(x[dimension + k], aftermath->now));
    }
    for (size_t i = 0; i < fork->count; i++)
        for (int side = 0; side < contact_balls(world, fork->prongs[i].contact); side++)
            approximate(aftermath->kicks + (2 * i + (size_t)side) * dimension,
                        fork->prongs[i].kicks[side], dimension);
}

size_t collisions_left(carom_run *run) {
    int64_t events = run_stops(run)->events;
    return events < 0 ? 0 : (size_t)FLINT_MAX(1, events - carom_run_collisions(run));
}

bool aftermath_init(Aftermath *aftermath, const Fork *fork, carom_run *run) {
    const carom_world *world = fork->world;
    size_t dimension = (size_t)world->dimension;
    State *state = &run_engine(run)->state;
    *aftermath = (Aftermath){
        .fork = fork,
        .flights = memory_new(world->ball_count, sizeof(Flight)),
        .left = collisions_left(run),
        .kicks = memory_new(2 * dimension * fork->count, sizeof(Approx)),
        .before = memory_new(coordinate_count(world), sizeof(Approx)),
    };
    forms_answer(&aftermath->time, state->forms, &(Question){ASK_TIME, .at = &state->now});
    for (uint32_t ball = 0; ball < world->ball_count; ball++)
        if (!flight_read(&aftermath->flights[ball], state, ball))
            return false;
    const Impact *impact = &run_engine(run)->impact;
    if (!exact_is_closed(&aftermath->time) || world->has_gravity || impact->hides_first)
        return false;
    approximate_all(aftermath, state);
    const Exact *until = &run_stops(run)->until;
    aftermath->timed = !exact_is_lost(until) &&
                       lookout_init(&aftermath->lookout, impact, aftermath->before, aftermath->now,
                                    approx_sub(approx_from_exact(until), aftermath->now));
    return true;
}

void aftermath_clear(Aftermath *aftermath) {
    for (size_t i = 0; aftermath->flights && i < aftermath->fork->world->ball_count; i++)
        flight_clear(&aftermath->flights[i]);
    exact_clear(&aftermath->time);
    lookout_clear(&aftermath->lookout);
    free(aftermath->flights);
    free(aftermath->kicks);
    free(aftermath->before);
}

void sequel_init(Sequel *sequel, const Aftermath *aftermath) {
    const Fork *fork = aftermath->fork;
    *sequel = (Sequel){.aftermath = aftermath,
                       .budget = {SIZE_MAX, 0},
                       .rates = memory_new(fork->count, sizeof(Token)),
                       .sums = memory_new(fork->count, sizeof(Token)),
                       .after = memory_new(coordinate_count(fork->world), sizeof(Approx))};
    values_branch(&sequel->values, &fork->values, &sequel->budget);
}

void sequel_clear(Sequel *sequel) {
    if (sequel->aftermath)
        values_clear(&sequel->values);
    free(sequel->path.items);
    free(sequel->rates);
    free(sequel->sums);
    free(sequel->after);
}

/* False if the way ends in a jam, or a value can't be given a token. */
static bool take_path(Sequel *sequel) {
    const Fork *fork = sequel->aftermath->fork;
    const Indices *path = &sequel->path;
    const Factor one = {2 * fork->values.unit, 1, 1, 0};
    memcpy(sequel->rates, fork->start, fork->count * sizeof(Token));
    memset(sequel->sums, 0, fork->count * sizeof(Token));
    for (size_t i = 0; i < path->count; i++) {
        Token *sum = &sequel->sums[path->items[i]];
        *sum = values_addmul(&sequel->values, *sum, &one, sequel->rates[path->items[i]]);
        if (*sum == NO_TOKEN || !fork_bounce(fork, &sequel->values, sequel->rates, path->items[i]))
            return false;
    }
    for (size_t i = 0; i < fork->count; i++)
        if (sequel->rates[i] < 0)
            return false;
    return true;
}

static void find_flights(Sequel *sequel) {
    const Aftermath *aftermath = sequel->aftermath;
    const Fork *fork = aftermath->fork;
    size_t dimension = dimension_of(aftermath);
    memcpy(sequel->after, aftermath->before, coordinate_count(fork->world) * sizeof(Approx));
    for (size_t i = 0; i < fork->count; i++) {
        Contact contact = fork->prongs[i].contact;
        Approx sum = values_approx(&sequel->values, sequel->sums[i]);
        for (int side = 0; sequel->sums[i] && side < contact_balls(fork->world, contact); side++) {
            Approx *v = ball_in(sequel->after, aftermath, contact_side(contact, side)) + dimension;
            const Approx *kick = aftermath->kicks + (2 * i + (size_t)side) * dimension;
            for (size_t k = 0; k < dimension; k++)
                v[k] = approx_add(v[k], approx_mul(sum, kick[k]));
        }
    }
    for (size_t ball = 0; ball < fork->world->ball_count; ball++) {
        Approx *x = ball_in(sequel->after, aftermath, ball);
        for (size_t k = 0; k < dimension && !aftermath->flights[ball].pocket; k++)
            x[k] = approx_sub(x[k], approx_mul(x[dimension + k], aftermath->now));
    }
}

bool sequel_is_final(Sequel *sequel) {
    const Aftermath *aftermath = sequel->aftermath;
    bool counted_out = aftermath->left > 0 && sequel->path.count >= aftermath->left;
    if (!(counted_out || aftermath->timed) || !take_path(sequel))
        return false;
    find_flights(sequel);
    return counted_out || lookout_is_clear(&aftermath->lookout, sequel->after);
}

/* A velocity that changes by dv at the time t moves the line of flight by -dv*t. */
void sequel_flight(Flight *out, Sequel *sequel, uint32_t ball) {
    const Aftermath *aftermath = sequel->aftermath;
    const Fork *fork = aftermath->fork;
    const Flight *old = &aftermath->flights[ball];
    Field *field = values_field(&sequel->values);
    EXACT_LOCAL(term);
    flight_copy(out, old);
    out->pocket = old->pocket;
    for (size_t k = 0; k < dimension_of(aftermath); k++) {
        EXACT_LOCAL(change);
        for (size_t i = 0; i < fork->count; i++) {
            Contact contact = fork->prongs[i].contact;
            if (contact.ball != ball && contact.other != ball)
                continue;
            values_exact(&term, &sequel->values, sequel->sums[i]);
            exact_mul(&term, &term, &fork->prongs[i].kicks[contact.other == ball][k], field);
            exact_add(&change, &change, &term, field);
        }
        exact_add(&out->v[k], &old->v[k], &change, field);
        exact_mul(&term, &change, &aftermath->time, field);
        exact_sub(&out->x[k], &old->x[k], &term, field);
    }
}
