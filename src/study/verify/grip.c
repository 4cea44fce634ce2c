#include "study/verify/grip.h"

/* The chord of an angle whose sine is at most 1/2, over that sine, is less than this. */
static const double CHORD = 1.04;

/* The change in slip from a unit impulse. A particle does not turn. */
static double slip_mobility(const Stage *stage, Contact contact) {
    double sum = 0;
    for (int side = 0; side < stage_sides(stage, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        sum += (1 + (stage->radius[ball] > 0 ? 1 / stage->inertia[ball] : 0)) / stage->mass[ball];
    }
    return sum;
}

/* The slip is linear in the velocity and the spins, and a turn of the normal changes the maps by
 * its sine and its chord. Cutting a vector down to a length takes no two further apart than they
 * were, plus the difference of the two lengths. */
Traction scrape_traction(const Stage *stage, const Scrape *scrape) {
    Contact contact = scrape->contact;
    Vec normal = scrape->normal;
    Vec spin = vec_addmul(scrape->spins[0].rim, 1, scrape->spins[1].rim);
    Vec slip = vec_sub(vec_across(scrape->velocity, normal), vec_cross(spin, normal));
    double turn = CHORD * scrape->cone * vec_length(scrape->velocity);
    double roundoff = allowance_roundoff(&stage->allow, 0);
    double slip_error = scrape->ev + scrape->spins[0].error + scrape->spins[1].error + turn +
                        (CHORD * scrape->cone + roundoff) * vec_length(spin);
    double tangential = stage_tangential(stage, contact);
    double share =
        (1 + (scrape->backward ? 1 / tangential : tangential)) / slip_mobility(stage, contact);
    Traction traction = {vec_scale(-share, slip), share * slip_error, false};
    double friction = stage_friction(stage, contact);
    if (friction == INFINITY)
        return traction;
    double lever = friction * (1 + scrape->restitution) * stage_reduced_mass(stage, contact);
    double cap = lever * fmax(0, -vec_dot(normal, scrape->velocity));
    double cap_error = lever * (scrape->ev + turn);
    double wanted = vec_length(traction.impulse);
    if (wanted + traction.error <= cap - cap_error)
        return traction;
    /* Outside the cap, the map shrinks differences by cap/length. */
    double shrink = wanted - traction.error > cap ? cap / (wanted - traction.error) : 1;
    return (Traction){vec_scale(wanted > cap ? cap / wanted : 1, traction.impulse),
                      fmin(shrink * traction.error, 2 * cap) + cap_error, true};
}

/* The law, solved for the slip. The velocity that is left of that is the rims'. */
Spin scrape_infer(const Stage *stage, const Scrape *scrape, Vec impulse, double error) {
    Contact contact = scrape->contact;
    Vec normal = scrape->normal;
    double turn = 2 * CHORD * scrape->cone;
    double yield = slip_mobility(stage, contact) / (1 + stage_tangential(stage, contact));
    error += turn * vec_length(impulse);
    double friction = stage_friction(stage, contact);
    bool holds = friction == INFINITY || vec_length(vec_across(impulse, normal)) + error <
                                             friction * (vec_dot(impulse, normal) - error);
    return (Spin){vec_cross(normal, vec_addmul(scrape->velocity, yield, impulse)),
                  holds ? yield * error + scrape->ev + turn * vec_length(scrape->velocity)
                        : INFINITY};
}

Spin scrape_spin(const Stage *stage, const Scrape *scrape, const Traction *traction, int side) {
    uint32_t ball = contact_side(scrape->contact, side);
    Spin spin = scrape->spins[side];
    if (stage->radius[ball] == 0)
        return spin;
    double weight = 1 / (stage->mass[ball] * stage->inertia[ball]);
    double turn = CHORD * scrape->cone + allowance_roundoff(&stage->allow, 0);
    spin.rim = vec_addmul(spin.rim, -weight, vec_cross(scrape->normal, traction->impulse));
    spin.error += weight * (traction->error + turn * vec_length(traction->impulse));
    return spin;
}
