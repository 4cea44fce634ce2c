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

/* A position, a velocity, and under gravity an acceleration. */
static size_t flight_width(const carom_world *world) {
    return (size_t)world->dimension * (world->has_gravity ? 3 : 2);
}

void namer_init(Namer *namer, const carom_world *world, Budget *budget) {
    *namer = (Namer){.world = world,
                     .flights = rows_empty(flight_width(world), 0, budget),
                     .collisions = rows_empty(3, 0, budget)};
    values_init(&namer->values, &world->scope.field, 1, budget);
}

void namer_clear(Namer *namer) {
    values_clear(&namer->values);
    rows_clear(&namer->flights);
    rows_clear(&namer->collisions);
}

static Name stranger(Namer *namer) {
    return SERIES * namer->strangers++ + FROM_NOWHERE;
}

Name namer_flight(Namer *namer, const Flight *flight) {
    Token key[3 * MAX_DIMENSION] = {0};
    const Exact *parts[] = {flight->x, flight->v, flight_acceleration(flight, namer->world)};
    size_t dimension = (size_t)namer->world->dimension;
    for (size_t i = 0; i < flight_width(namer->world); i++) {
        key[i] = values_token(&namer->values, &parts[i / dimension][i % dimension]);
        if (key[i] == NO_TOKEN)
            return stranger(namer);
    }
    return SERIES * rows_intern(&namer->flights, key) + FROM_FORMS;
}

bool flight_read(Flight *out, const State *state, uint32_t ball) {
    flight_set(out, forms_x(state->forms, ball), forms_v(state->forms, ball),
               state->world->dimension);
    out->stance = state->stances[ball];
    return !state->deep[ball];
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

/* For each ball, the name of its last origin. Names are compared only for one ball, so the two
 * balls of a collision can share it. */
static Name *trace(const Lineage *lineage, Namer *namer) {
    Name *latest = memory_new(namer->world->ball_count, sizeof *latest);
    for (size_t i = 0; i < lineage->origins.count; i++) {
        const Origin *origin = &lineage->origins.items[i];
        int balls = contact_balls(namer->world, origin->contact);
        uint64_t key[3] = {0, 0, (uint64_t)origin->contact.ball << 32 | origin->contact.other};
        for (int side = 0; side < balls; side++) {
            if (origin->before[side])
                key[side] = namer_flight(namer, origin->before[side]);
            else
                key[side] = origin->traced[side] ? latest[contact_side(origin->contact, side)]
                                                 : stranger(namer);
        }
        Name name = SERIES * rows_intern(&namer->collisions, key) + FROM_COLLISION;
        for (int side = 0; side < balls; side++)
            latest[contact_side(origin->contact, side)] = name;
    }
    return latest;
}

void lineage_name(Name *names, Lineage *lineage, const State *state, Namer *namer,
                  const bool *skipped) {
    settle(lineage, state);
    Name *latest = NULL;
    SCOPED(flight_clear) Flight flight = {0};
    for (uint32_t ball = 0; ball < state->world->ball_count; ball++) {
        if (skipped && skipped[ball])
            continue;
        if (flight_read(&flight, state, ball)) {
            names[ball] = namer_flight(namer, &flight);
        } else {
            latest = latest ? latest : trace(lineage, namer);
            names[ball] = lineage->traced[ball] == flight.stance ? latest[ball] : stranger(namer);
        }
    }
    free(latest);
}
