#include "study/naming.h"

/* For each side, the flight before the collision is in `before`, or else is the one that the ball's
 * last origin gave it, if `traced`. */
typedef struct Origin {
    Contact contact;
    Flight *before[2];
    bool traced[2];
} Origin;

/* A name's low two bits say which of three series it is from. */
enum { SERIES = 4, FROM_FORMS = 1, FROM_COLLISION = 2, FROM_NOWHERE = 4 };

enum { MOST_NUMBERS = 4 * MAX_DIMENSION + 1, COLLISION_WIDTH = 4 };

/* A straight line enters a pocket once. Other flights may do so at several times. */
static bool exit_tells(const carom_world *world) {
    return world->pocket_count > 0 && (world->has_gravity || world->is_periodic);
}

/* Lists what a flight is but for its pocket, the position first. Returns how many. */
static size_t list_numbers(const Exact **numbers, const Flight *flight, const carom_world *world) {
    static const Exact none = {{0, 1}, NULL};
    const Exact *parts[] = {flight->x, flight->v, flight_acceleration(flight, world)};
    size_t count = 0;
    for (int part = 0; part < (world->has_gravity ? 3 : 2); part++)
        for (int k = 0; k < world->dimension; k++)
            numbers[count++] = &parts[part][k];
    for (int k = 0; world->has_spin && k < world_spin_axes(world); k++)
        numbers[count++] = &flight->w[k];
    if (exit_tells(world))
        numbers[count++] = flight->pocket ? &flight->exit : &none;
    return count;
}

void namer_init(Namer *namer, const carom_world *world, Budget *budget) {
    const Exact *numbers[MOST_NUMBERS];
    const Flight any = {0};
    size_t width = list_numbers(numbers, &any, world) + (world->pocket_count > 0);
    *namer = (Namer){.world = world,
                     .flights = rows_empty(width, 0, budget),
                     .collisions = rows_empty(COLLISION_WIDTH, 0, budget),
                     .laps = memory_new(world->ball_count, sizeof(Image))};
    values_init(&namer->values, &world->scope.field, 1, budget);
}

void namer_clear(Namer *namer) {
    values_clear(&namer->values);
    rows_clear(&namer->flights);
    rows_clear(&namer->collisions);
    free(namer->laps);
}

static Name stranger(Namer *namer) {
    return SERIES * namer->strangers++ + FROM_NOWHERE;
}

/* The token of a position once it is brought into the box. Adds the periods that took to `laps`. */
static Token wrapped_token(Image *laps, Namer *namer, const Exact *x, int axis) {
    const carom_world *world = namer->world;
    Approx periods = approx_div(approx_from_exact(x), world->rough_period[axis]);
    if (!(periods.rad < 0.25 && fabs(periods.mid) < (double)image_most_laps(world->dimension)))
        return NO_TOKEN;
    Field *field = values_field(&namer->values);
    slong whole = lround(periods.mid);
    EXACT_LOCAL(rest);
    exact_mul(&rest, &EXACT_SMALL(whole), &world->period[axis], field);
    exact_sub(&rest, x, &rest, field);
    Sign sign = exact_sign(&rest, field);
    if (sign == SIGN_NEGATIVE)
        exact_add(&rest, &rest, &world->period[axis], field);
    *laps += image_along(world->dimension, axis, whole - (sign == SIGN_NEGATIVE));
    return sign == SIGN_UNKNOWN ? NO_TOKEN : values_token(&namer->values, &rest);
}

Name namer_flight(Namer *namer, uint32_t ball, const Flight *flight) {
    const carom_world *world = namer->world;
    const Exact *numbers[MOST_NUMBERS];
    Token key[MOST_NUMBERS + 1] = {0};
    size_t count = list_numbers(numbers, flight, world);
    namer->laps[ball] = 0;
    for (size_t i = 0; i < count; i++) {
        bool wraps = i < (size_t)world->dimension && !exact_is_zero(&world->period[i]);
        key[i] = wraps ? wrapped_token(&namer->laps[ball], namer, numbers[i], (int)i)
                       : values_token(&namer->values, numbers[i]);
        if (key[i] == NO_TOKEN)
            return stranger(namer);
    }
    key[count] = flight->pocket;
    return SERIES * rows_intern(&namer->flights, key) + FROM_FORMS;
}

/* An infinite wall is its own image. */
Image namer_image(const Namer *namer, Contact contact) {
    if (!contact_is_wall(namer->world, contact))
        return contact.image + namer->laps[contact.other] - namer->laps[contact.ball];
    return contact_piece(namer->world, contact)->plane == NO_PLANE
               ? contact.image - namer->laps[contact.ball]
               : 0;
}

/* With no gravity a stance changes no flight, and so all count as free flight. */
static const Stance *stance_of(const State *state, size_t ball) {
    return state->world->has_gravity ? state->stances[ball] : state->script.stances.all.items[0];
}

bool flight_read(Flight *out, const State *state, uint32_t ball) {
    forms_flight(out, state->forms, ball);
    out->stance = stance_of(state, ball);
    out->pocket = state->pockets ? state->pockets[ball] : 0;
    if (!out->pocket)
        return !state->deep[ball];
    const Exact *numbers[MOST_NUMBERS];
    bool closed = true;
    for (size_t i = list_numbers(numbers, out, state->world); i > 0; i--)
        closed = closed && exact_is_closed(numbers[i - 1]);
    return closed;
}

void lineage_init(Lineage *lineage, const carom_world *world) {
    *lineage = (Lineage){.traced = memory_new(world->ball_count, sizeof(Stance *))};
}

void lineage_clear(Lineage *lineage) {
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < lineage->origins.count; i++) {
            Flight *before = lineage->origins.items[i].before[side];
            if (before)
                flight_clear(before);
            free(before);
        }
        flight_clear(&lineage->before[side]);
    }
    free(lineage->origins.items);
    free(lineage->traced);
}

/* The latest collision is kept only if it left a ball with no closed form. */
static void settle(Lineage *lineage, const State *state) {
    int balls = lineage->pending ? contact_balls(state->world, lineage->contact) : 0;
    bool kept = false;
    for (int side = 0; side < balls; side++)
        kept = kept || (lineage->determined && state->deep[contact_side(lineage->contact, side)]);
    Origin origin = {.contact = lineage->contact};
    for (int side = 0; side < balls; side++) {
        const Stance **traced = &lineage->traced[contact_side(lineage->contact, side)];
        origin.traced[side] = *traced == lineage->before[side].stance;
        *traced = kept ? lineage->before[side].stance : NULL;
        if (kept && lineage->closed[side]) {
            origin.before[side] = memory_new(1, sizeof(Flight));
            *origin.before[side] = lineage->before[side];
            lineage->before[side] = (Flight){0};
        }
    }
    if (kept)
        LIST_PUSH(lineage->origins, origin);
    lineage->pending = false;
}

void lineage_note(Lineage *lineage, const State *state, Contact contact) {
    settle(lineage, state);
    lineage->pending = true;
    lineage->contact = contact;
    lineage->determined =
        !state_is_curved(state, contact) && !contact_is_of_particles(state->world, contact);
    for (int side = 0; side < contact_balls(state->world, contact); side++)
        lineage->closed[side] =
            flight_read(&lineage->before[side], state, contact_side(contact, side));
}

void lineage_follow_stances(Lineage *lineage, const State *state) {
    settle(lineage, state);
    for (size_t ball = 0; ball < state->world->ball_count; ball++)
        if (lineage->traced[ball] != stance_of(state, ball))
            lineage->traced[ball] = NULL;
}

static Name descendant(Namer *namer, const uint64_t key[COLLISION_WIDTH]) {
    return SERIES * rows_intern(&namer->collisions, key) + FROM_COLLISION;
}

/* For each ball, the name of its last origin. Names are compared only for one ball, so the two
 * balls of a collision can share it. Each keeps the laps that it came with. */
static Name *trace(const Lineage *lineage, Namer *namer) {
    Name *latest = memory_new(namer->world->ball_count, sizeof *latest);
    for (size_t i = 0; i < lineage->origins.count; i++) {
        const Origin *origin = &lineage->origins.items[i];
        int balls = contact_balls(namer->world, origin->contact);
        uint64_t key[COLLISION_WIDTH] = {
            0, 0, (uint64_t)origin->contact.ball << 32 | origin->contact.other};
        for (int side = 0; side < balls; side++) {
            uint32_t ball = contact_side(origin->contact, side);
            if (origin->before[side])
                key[side] = namer_flight(namer, ball, origin->before[side]);
            else
                key[side] = origin->traced[side] ? latest[ball] : stranger(namer);
        }
        key[3] = (uint64_t)namer_image(namer, origin->contact);
        Name name = descendant(namer, key);
        for (int side = 0; side < balls; side++)
            latest[contact_side(origin->contact, side)] = name;
    }
    return latest;
}

/* A collision has a time, and so settles when a pocket next takes its ball. Tracing changes the
 * laps of other balls too, so those with closed forms are named last. */
void lineage_name(Name *names, Lineage *lineage, const State *state, Namer *namer,
                  const bool *skipped) {
    settle(lineage, state);
    Name *latest = NULL;
    for (uint32_t ball = 0; !latest && ball < state->world->ball_count; ball++)
        if (state->deep[ball] && !(skipped && skipped[ball]))
            latest = trace(lineage, namer);
    SCOPED(flight_clear) Flight flight = {0};
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        if (skipped && skipped[ball])
            continue;
        if (flight_read(&flight, state, ball))
            names[ball] = namer_flight(namer, ball, &flight);
        else if (!latest || lineage->traced[ball] != flight.stance)
            names[ball] = stranger(namer);
        else if (flight.pocket)
            names[ball] =
                descendant(namer, (uint64_t[COLLISION_WIDTH]){latest[ball], flight.pocket});
        else
            names[ball] = latest[ball];
    }
    free(latest);
}
