#include "collide/hop.h"

/* Hops are ripe once they are this many, or their speed has fallen to this share. */
enum { MOST_COMPUTED = 256 };
static const double LEAST_COMPUTED_SPEED = 0x1p-20;

/* With unknowns, each hop that is computed may split the case. But the random law's draws depend on
 * which are. */
void hops_init(Hops *hops, const carom_world *world, carom_law law) {
    *hops = (Hops){.symmetric = law == CAROM_LAW_SYMMETRIC,
                   .eager = world->has_unknowns && law != CAROM_LAW_RANDOM};
    if (world->has_gravity && !world_is_elastic(world))
        hops->streaks = memory_new(hops->count = world->ball_count, sizeof *hops->streaks);
}

void hops_clear(Hops *hops) {
    for (size_t i = 0; i < hops->count; i++)
        flight_clear(&hops->streaks[i].early);
    free(hops->streaks);
}

void hops_forget(Hops *hops, uint32_t ball) {
    flight_clear(&hops->streaks[ball].early);
    hops->streaks[ball] = (Streak){.shrink = 1};
}

static double ratio_of(const State *state, Contact contact) {
    const carom_world *world = state->world;
    EXACT_LOCAL(e);
    contact_restitution_value(&e, world, contact, forms_field(state->forms));
    return approx_from_exact(world->is_damped ? &world->speed_kept : &e).mid;
}

/* Plain floats take a hop for rest at about the root of their rounding, and must sum them before
 * that. */
static double least_computed_speed(const State *state) {
    return fmax(LEAST_COMPUTED_SPEED, state->plain.bits ? ldexp(1, -state->plain.bits / 4) : 0);
}

static bool is_hop(const State *state, Contact contact) {
    const carom_world *world = state->world;
    return state_pull(state, contact) == SIGN_NEGATIVE && !contact_is_plastic(world, contact) &&
           (world->is_damped || !contact_is_elastic(world, contact));
}

void hops_hasten(Hops *hops, const State *state, Contact contact) {
    if (!hops->eager || hops_are_ripe(hops, contact) || !contact_is_solid(state->world, contact) ||
        !is_hop(state, contact))
        return;
    Streak *streak = &hops->streaks[contact.ball];
    hops_forget(hops, contact.ball);
    *streak = (Streak){contact, .count = 1, .due = 1, .early.stance = state->stances[contact.ball]};
    forms_flight(&streak->early, state->forms, contact.ball);
}

/* A blend may have given the wall another contact's restitution, and friction may change its grip,
 * so then earlier flights don't count. */
void hops_note_step(Hops *hops, const Impact *impact, bool blended) {
    const State *state = impact->state;
    for (size_t i = 0; hops->streaks && i < impact->step.count; i++) {
        Contact contact = impact->step.items[i]->contact;
        Streak *streak = &hops->streaks[contact.ball];
        bool hop = is_hop(state, contact);
        if (!contact_is_wall(state->world, contact))
            hops_forget(hops, contact.other);
        if (!hop || contact_compare(streak->wall, contact) != 0)
            hops_forget(hops, contact.ball);
        if (!hop)
            continue;
        if (blended || contact_is_rough(state->world, contact))
            flight_clear(&streak->early);
        streak->wall = contact;
        streak->count++;
        streak->extra = streak->due > 0;
        if (streak->due == 0)
            streak->shrink *= ratio_of(state, contact);
        if (streak->due == 0 && (hops->eager || streak->shrink < least_computed_speed(state) ||
                                 streak->count >= MOST_COMPUTED))
            streak->due = streak->count;
    }
}

/* How many ripe hops are computed depends on the stops and samples, so the random law must not see
 * them. */
void hops_note_close(Hops *hops, Impact *impact) {
    const State *state = impact->state;
    for (size_t i = 0; hops->streaks && i < impact->bounced.count; i++) {
        uint32_t ball = impact->bounced.items[i];
        Streak *streak = &hops->streaks[ball];
        Flight *early = &streak->early;
        if (streak->wall.other == 0)
            continue;
        impact->records[ball].collisions -= streak->extra;
        if (state_pull(state, streak->wall) != SIGN_NEGATIVE) {
            hops_forget(hops, ball);
        } else if (early->stance != state->stances[ball] ||
                   !flight_is_closed(early, state->world)) {
            forms_flight(early, state->forms, ball);
            early->stance = state->stances[ball];
        }
    }
}
