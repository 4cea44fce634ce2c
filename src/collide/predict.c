#include "collide/predict.h"

#include "collide/surround.h"

/* A twin has the same roots. But a particle that runs along the line of one face may come to the
 * end of another. */
static bool is_spent(const State *state, Contact contact, Spent spent) {
    if (spent.count > 1 &&
        bsearch(&contact, spent.contacts, spent.count, sizeof contact, by_contact))
        return true;
    if (world_has_only_planes(state->world) || !contact_is_wall(state->world, contact) ||
        (world_is_particle(state->world, contact.ball) && contact_is_flat(state->world, contact) &&
         state_pull(state, contact) == SIGN_ZERO))
        return false;
    for (size_t i = 0; i < spent.count; i++)
        if (spent.contacts[i].ball == contact.ball &&
            surround_kinship(state, spent.contacts[i], contact) == KIN_TWINS)
            return true;
    return false;
}

static void predict(Schedule *schedule, Contact contact, Spent spent, int64_t stamp) {
    State *state = schedule->state;
    if (spent.count == 1 && contact_compare(spent.contacts[0], contact) == 0) {
        state->stats.by_construction++;
        return;
    }
    Forecast forecast = filter_forecast(state->filter, contact, state_pull(state, contact),
                                        schedule->floor, fmax(schedule->floor, schedule->latest));
    state->stats.predictions_made++;
    state->stats.by_filter += forecast.outlook != OUTLOOK_POSSIBLE;
    if (forecast.outlook == OUTLOOK_NEVER)
        return;
    if (is_spent(state, contact, spent)) {
        state->stats.by_construction++;
        return;
    }
    bool certain = forecast.outlook == OUTLOOK_CERTAIN;
    bool wall = contact_is_wall(state->world, contact);
    Lease *lease = &schedule->leases[contact.ball];
    /* What can't happen before a ball is sure to have turned would only go stale. */
    if (!schedule->all_pairs &&
        (forecast.early > lease->deadline ||
         (!wall && forecast.early > schedule->leases[contact.other].deadline)))
        return;
    if (wall && certain && forecast.late < lease->deadline)
        lease->deadline = forecast.late;
    schedule_push(schedule, (Prediction){forecast.early, forecast.late, contact,
                                         certain ? PREDICTION_CERTAIN : PREDICTION_POSSIBLE,
                                         SIDE_LEFT, stamp});
}

void predict_contact(Schedule *schedule, Contact contact, Spent spent) {
    predict(schedule, contact, spent, schedule->state->changes);
}

/* Two particles with different accelerations meet only where one of them hits a wall that holds the
 * other, and that impact finds them. */
static bool may_collide(const State *state, Contact pair) {
    return pair.ball != pair.other &&
           !(filter_is_resting(state->filter, pair.ball) &&
             filter_is_resting(state->filter, pair.other)) &&
           state_may_meet(state, pair) &&
           !(contact_is_of_particles(state->world, pair) && state_is_curved(state, pair));
}

void predict_pair(Schedule *schedule, uint32_t ball, Site site, Spent spent) {
    Contact pair = contact_across(ball, site.item, site.image);
    if (may_collide(schedule->state, pair))
        predict_contact(schedule, pair, spent);
}

void predict_sighted(Schedule *schedule, uint32_t ball, Site site, int64_t stamp) {
    Contact pair = contact_across(ball, site.item, site.image);
    if (may_collide(schedule->state, pair))
        predict(schedule, pair, (Spent){0}, stamp);
}

void predict_wall(Schedule *schedule, uint32_t ball, Site site, Spent spent) {
    const State *state = schedule->state;
    Contact contact = contact_with_site(state->world, ball, site);
    Contact gate = {0};
    if (!state_may_meet(state, contact))
        return;
    if (state->stances[ball]->walls.count == 0 ||
        surround_cover(&gate, state, contact) == COVER_NONE)
        predict_contact(schedule, contact, spent);
    else if (gate.other != 0)
        predict_contact(schedule, gate, spent);
}

bool predict_is_idle(const Schedule *schedule, uint32_t ball) {
    const State *state = schedule->state;
    return !state->world->has_moving_walls && filter_is_resting(state->filter, ball);
}

/* A ball that a face holds is watched for its coming to an end of it. */
void predict_everywhere(Schedule *schedule, uint32_t ball, Spent spent) {
    const State *state = schedule->state;
    const Stance *stance = state->stances[ball];
    const Sites *everywhere = &state->scenery.everywhere;
    bool done = schedule->leases[ball].walled;
    schedule->leases[ball].walled = true;
    if (done || predict_is_idle(schedule, ball))
        return;
    for (size_t i = 0; i < 2 * stance->walls.count; i++) {
        Contact held = stance_wall(stance, ball, i / 2);
        if (contact_has_edges(state->world, held))
            predict_contact(schedule, contact_edge(state->world, held, i % 2), spent);
    }
    for (size_t i = 0; i < everywhere->count; i++)
        predict_wall(schedule, ball, everywhere->items[i], spent);
}
