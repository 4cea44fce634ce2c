#include "study/aftermath.h"

#include "study/naming.h"

#include <string.h>

static size_t dimension_of(const Aftermath *aftermath) {
    return (size_t)aftermath->fork->world->dimension;
}

/* A ball's position, followed by its velocity, in `before` or `after`. */
static Approx *ball_in(Approx *coordinates, const Aftermath *aftermath, size_t ball) {
    return coordinates + 2 * dimension_of(aftermath) * ball;
}

static bool is_positive(Approx x) {
    return approx_sign(x) == SIGN_POSITIVE;
}

/* The clearance from a wall of a ball that has moved on from the fork by `shift`. */
static Approx wall_clearance(const Aftermath *aftermath, Contact contact, const Approx *shift) {
    const carom_world *world = aftermath->fork->world;
    size_t dimension = dimension_of(aftermath);
    size_t wall = contact.other - world->ball_count;
    const Approx *normal = aftermath->walls + wall * (dimension + 1);
    Approx height = approx_add(
        approx_dot(normal, ball_in(aftermath->before, aftermath, contact.ball), dimension),
        approx_sub(approx_dot(normal, shift, dimension), normal[dimension]));
    return approx_sub(world_is_behind(world, contact.ball, wall) ? approx_neg(height) : height,
                      aftermath->radii[contact.ball]);
}

/* The second ball's position or velocity relative to the first's. */
static void relative(Approx *out, const Aftermath *aftermath, Approx *coordinates, Contact pair) {
    for (size_t k = 0; k < dimension_of(aftermath); k++)
        out[k] = approx_sub(ball_in(coordinates, aftermath, pair.other)[k],
                            ball_in(coordinates, aftermath, pair.ball)[k]);
}

static Approx reach_of(const Aftermath *aftermath, Contact pair) {
    return approx_add(aftermath->radii[pair.ball], aftermath->radii[pair.other]);
}

/* Whether the two stay apart if no ball goes further than `range`. */
static bool is_out_of_range(const Aftermath *aftermath, Contact contact, Approx range) {
    Approx apart[MAX_DIMENSION] = {0};
    if (contact_is_wall(aftermath->fork->world, contact))
        return is_positive(approx_sub(wall_clearance(aftermath, contact, apart), range));
    relative(apart, aftermath, aftermath->before, contact);
    Approx near = approx_add(reach_of(aftermath, contact), approx_add(range, range));
    return is_positive(
        approx_sub(approx_dot(apart, apart, dimension_of(aftermath)), approx_mul(near, near)));
}

/* A wall's clearance is linear in time, so its ends decide. A pair's gap is c + 2bs + as^2 after a
 * delay s, with a >= 0 and c > 0. It stays positive over the span S if b > 0, if c + 2bS > 0, if it
 * has no root, or if at S it is positive and still falling. */
static bool stays_apart(const Aftermath *aftermath, Contact contact) {
    size_t dimension = dimension_of(aftermath);
    Approx span = aftermath->span;
    Approx dx[MAX_DIMENSION] = {0};
    Approx dv[MAX_DIMENSION] = {0};
    if (contact_is_wall(aftermath->fork->world, contact)) {
        for (size_t k = 0; k < dimension; k++)
            dv[k] =
                approx_mul(ball_in(aftermath->after, aftermath, contact.ball)[dimension + k], span);
        return is_positive(wall_clearance(aftermath, contact, dx)) &&
               is_positive(wall_clearance(aftermath, contact, dv));
    }
    relative(dx, aftermath, aftermath->before, contact);
    relative(dv, aftermath, aftermath->after + dimension, contact);
    Approx reach = reach_of(aftermath, contact);
    Approx a = approx_dot(dv, dv, dimension);
    Approx b = approx_dot(dx, dv, dimension);
    Approx c = approx_sub(approx_dot(dx, dx, dimension), approx_mul(reach, reach));
    Approx linear = approx_add(c, approx_mul(approx_add(b, b), span));
    Approx growth = approx_mul(a, span);
    return is_positive(c) && (is_positive(b) || is_positive(linear) ||
                              is_positive(approx_sub(approx_mul(a, c), approx_mul(b, b))) ||
                              (is_positive(approx_neg(approx_add(b, growth))) &&
                               is_positive(approx_add(linear, approx_mul(growth, span)))));
}

/* Two kinds of contact need no watching. Those of the impact touch and end up not closing, so on
 * straight lines they never collide. Those outside it in which nothing moves can't. */
static void choose_watched(Aftermath *aftermath, const Impact *impact) {
    const Fork *fork = aftermath->fork;
    size_t objects = fork->world->ball_count + fork->world->wall_count;
    bool *moves = memory_new(objects, sizeof *moves);
    for (size_t ball = 0; ball < fork->world->ball_count; ball++)
        for (size_t k = 0; k < dimension_of(aftermath); k++)
            moves[ball] = moves[ball] || !exact_is_zero(&aftermath->flights[ball].v[k]);
    for (size_t i = 0; i < impact->balls.count; i++)
        moves[impact->balls.items[i]] = true;
    Approx range = approx_mul(aftermath->span, (Approx){mag_get_d(impact->top_speed), 0});
    for (Contact at = {0}; at.ball < fork->world->ball_count; at.ball++)
        for (at.other = at.ball + 1; at.other < objects; at.other++)
            if ((moves[at.ball] || moves[at.other]) && !is_out_of_range(aftermath, at, range) &&
                !bsearch(&at, fork->prongs, fork->count, sizeof(Prong), by_contact))
                LIST_PUSH(aftermath->watched, at);
    free(moves);
}

static void approximate(Approx *out, const Exact *values, size_t count) {
    for (size_t k = 0; k < count; k++)
        out[k] = approx_from_exact(&values[k]);
}

static void approximate_all(Aftermath *aftermath) {
    const Fork *fork = aftermath->fork;
    const carom_world *world = fork->world;
    size_t dimension = dimension_of(aftermath);
    aftermath->now = approx_from_exact(&aftermath->time);
    for (size_t ball = 0; ball < world->ball_count; ball++) {
        Approx *x = ball_in(aftermath->before, aftermath, ball);
        approximate(x, aftermath->flights[ball].x, dimension);
        approximate(x + dimension, aftermath->flights[ball].v, dimension);
        for (size_t k = 0; k < dimension; k++)
            x[k] = approx_add(x[k], approx_mul(x[dimension + k], aftermath->now));
        aftermath->radii[ball] = approx_from_exact(&world->balls[ball].radius);
    }
    for (size_t wall = 0; wall < world->wall_count; wall++) {
        Approx *normal = aftermath->walls + wall * (dimension + 1);
        approximate(normal, world->walls[wall].normal, dimension);
        normal[dimension] = approx_from_exact(&world->walls[wall].offset);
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

bool aftermath_init(Aftermath *aftermath, Fork *fork, carom_run *run) {
    const carom_world *world = fork->world;
    size_t dimension = (size_t)world->dimension;
    State *state = &run_engine(run)->state;
    *aftermath = (Aftermath){
        .fork = fork,
        .flights = memory_new(world->ball_count, sizeof(Flight)),
        .left = collisions_left(run),
        .timed = !exact_is_lost(&run_stops(run)->until),
        .kicks = memory_new(2 * dimension * fork->count, sizeof(Approx)),
        .radii = memory_new(world->ball_count, sizeof(Approx)),
        .walls = memory_new(world->wall_count * (dimension + 1), sizeof(Approx)),
        .before = memory_new(2 * dimension * world->ball_count, sizeof(Approx)),
        .rates = memory_new(fork->count, sizeof(Token)),
        .sums = memory_new(fork->count, sizeof(Token)),
        .after = memory_new(2 * dimension * world->ball_count, sizeof(Approx)),
    };
    forms_answer(&aftermath->time, state->forms, &(Question){ASK_TIME, .at = &state->now});
    for (uint32_t ball = 0; ball < world->ball_count; ball++)
        if (!flight_read(&aftermath->flights[ball], state, ball))
            return false;
    if (!exact_is_closed(&aftermath->time) || world->has_gravity)
        return false;
    approximate_all(aftermath);
    if (aftermath->timed) {
        aftermath->span = approx_sub(approx_from_exact(&run_stops(run)->until), aftermath->now);
        choose_watched(aftermath, &run_engine(run)->impact);
    }
    return true;
}

void aftermath_clear(Aftermath *aftermath) {
    for (size_t i = 0; aftermath->flights && i < aftermath->fork->world->ball_count; i++)
        flight_clear(&aftermath->flights[i]);
    exact_clear(&aftermath->time);
    void *arrays[] = {aftermath->flights, aftermath->watched.items, aftermath->kicks,
                      aftermath->radii,   aftermath->walls,         aftermath->before,
                      aftermath->rates,   aftermath->sums,          aftermath->after};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}

/* False if the way ends in a jam, or a value can't be given a token. */
static bool take_path(Aftermath *aftermath, const Indices *path) {
    Fork *fork = aftermath->fork;
    const Factor one = {2 * fork->values.unit, 1, 1, 0};
    memcpy(aftermath->rates, fork->start, fork->count * sizeof(Token));
    memset(aftermath->sums, 0, fork->count * sizeof(Token));
    for (size_t i = 0; i < path->count; i++) {
        Token *sum = &aftermath->sums[path->items[i]];
        *sum = values_addmul(&fork->values, *sum, &one, aftermath->rates[path->items[i]]);
        if (*sum == NO_TOKEN || !fork_bounce(fork, aftermath->rates, path->items[i]))
            return false;
    }
    for (size_t i = 0; i < fork->count; i++)
        if (aftermath->rates[i] < 0)
            return false;
    return true;
}

static void find_flights(Aftermath *aftermath) {
    const Fork *fork = aftermath->fork;
    size_t dimension = dimension_of(aftermath);
    memcpy(aftermath->after, aftermath->before,
           2 * dimension * fork->world->ball_count * sizeof(Approx));
    for (size_t i = 0; i < fork->count; i++) {
        Contact contact = fork->prongs[i].contact;
        Approx sum = values_approx(&fork->values, aftermath->sums[i]);
        for (int side = 0; aftermath->sums[i] && side < contact_balls(fork->world, contact);
             side++) {
            Approx *v =
                ball_in(aftermath->after, aftermath, contact_side(contact, side)) + dimension;
            const Approx *kick = aftermath->kicks + (2 * i + (size_t)side) * dimension;
            for (size_t k = 0; k < dimension; k++)
                v[k] = approx_add(v[k], approx_mul(sum, kick[k]));
        }
    }
    for (size_t ball = 0; ball < fork->world->ball_count; ball++) {
        Approx *x = ball_in(aftermath->after, aftermath, ball);
        for (size_t k = 0; k < dimension; k++)
            x[k] = approx_sub(x[k], approx_mul(x[dimension + k], aftermath->now));
    }
}

bool aftermath_is_final(Aftermath *aftermath, const Indices *path) {
    bool counted_out = aftermath->left > 0 && path->count >= aftermath->left;
    if (!(counted_out || aftermath->timed) || !take_path(aftermath, path))
        return false;
    find_flights(aftermath);
    for (size_t i = 0; !counted_out && i < aftermath->watched.count; i++)
        if (!stays_apart(aftermath, aftermath->watched.items[i]))
            return false;
    return true;
}

/* A velocity that changes by dv at the time t moves the line of flight by -dv*t. */
void aftermath_flight(Flight *out, Aftermath *aftermath, uint32_t ball) {
    Fork *fork = aftermath->fork;
    const Flight *old = &aftermath->flights[ball];
    Field *field = values_field(&fork->values);
    EXACT_LOCAL(term);
    for (size_t k = 0; k < dimension_of(aftermath); k++) {
        EXACT_LOCAL(change);
        for (size_t i = 0; i < fork->count; i++) {
            Contact contact = fork->prongs[i].contact;
            if (contact.ball != ball && contact.other != ball)
                continue;
            values_exact(&term, &fork->values, aftermath->sums[i]);
            exact_mul(&term, &term, &fork->prongs[i].kicks[contact.other == ball][k], field);
            exact_add(&change, &change, &term, field);
        }
        exact_add(&out->v[k], &old->v[k], &change, field);
        exact_mul(&term, &change, &aftermath->time, field);
        exact_sub(&out->x[k], &old->x[k], &term, field);
    }
}
