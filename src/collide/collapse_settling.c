/* A ball bounces again and again on one curve. Its gap g has the slope p just after a bounce, and
 * g'' lies between -B and -A, both negative. The hop then lasts at most p*(1 + r)/A, for r =
 * sqrt(B/A), and ends with a slope of at most r*p in size. So if q = e*r is below 1, the hops are
 * infinitely many, their lengths and impulses are bounded by geometric series, and they end with
 * the two pressing on each other. A bounce changes no velocity by more than its slope over the
 * reach. */
#include "collide/collapse.h"
#include "collide/horizon.h"
#include "collide/ladder.h"

/* With r < 3/2 and 1 - q > 2^-16, the series are below 2^20 times p/|g''| and p/reach, if A is at
 * least half of |g''| as it is now. */
enum { SERIES_BITS = 20, READING_BITS = 64 };
static const double MOST_RATIO = 1 - 0x1p-16;

/* The share of the present that the hops must end within. */
static const double SLACK = 0x1p-40;

/* -g''/2 */
static Approx pressure(const State *state, Contact contact, const Instant *window) {
    Approx bend =
        state_is_curved(state, contact)
            ? filter_answer(state->filter,
                            &(Question){ASK_TAYLOR, window, .contact = contact, .axis = 2})
            : filter_answer(state->filter, &(Question){ASK_SPEED, window, .contact = contact});
    return contact_is_hollow(state->world, contact) ? bend : approx_neg(bend);
}

static bool is_lone(const State *state, const Pattern *pattern) {
    const carom_world *world = state->world;
    Contact contact = pattern->contacts[0]->contact;
    for (size_t i = 0; i < pattern->balls.count; i++)
        if (state->stances[pattern->balls.items[i]]->walls.count > 0)
            return false;
    return state->now.kind == INSTANT_NOW && !contact_is_flat(world, contact) &&
           !contact_is_of_particles(world, contact) && !contact_is_rough(world, contact) &&
           !contact_is_plastic(world, contact);
}

/* Sets `out` to 2^SERIES_BITS times an upper bound on x/y, for a positive y. */
static void bound_series(mag_t out, const arb_t x, double y) {
    mag_t divisor;
    mag_init(divisor);
    mag_set_d_lower(divisor, y);
    arb_get_mag(out, x);
    mag_div(out, out, divisor);
    mag_mul_2exp_si(out, out, SERIES_BITS);
    mag_clear(divisor);
}

bool collapse_prove_settling(mag_t time, mag_t sway, State *state, const Pattern *pattern) {
    Contact contact = pattern->contacts[0]->contact;
    if (!is_lone(state, pattern))
        return false;
    double now = approx_upper(state->now.when);
    Instant window = horizon_window(state, now * (1 + 2 * SLACK));
    double present = approx_lower(pressure(state, contact, &state->now));
    if (!(present > 0))
        return false;
    EXACT_LOCAL(form);
    arb_t slope;
    arb_init(slope);
    ladder_enclose(slope, &form, state, &(Question){ASK_RATE, &state->now, .contact = contact},
                   READING_BITS);
    bool parting = arb_is_positive(slope);
    arb_mul_2exp_si(slope, slope, 1);
    contact_reach(&form, state->world, contact, forms_field(state->forms));
    bound_series(time, slope, 2 * present);
    bound_series(sway, slope, fmax(0, approx_lower(approx_from_exact(&form))));
    arb_clear(slope);
    for (size_t i = 0; i < pattern->balls.count; i++)
        filter_sway(state->filter, pattern->balls.items[i], window.when, mag_get_d(sway));
    Approx later = pressure(state, contact, &window);
    for (size_t i = 0; i < pattern->balls.count; i++)
        state_follow_forms(state, pattern->balls.items[i]);
    contact_restitution_value(&form, state->world, contact, forms_field(state->forms));
    Approx r =
        approx_sqrt(approx_div((Approx){approx_upper(later), 0}, (Approx){approx_lower(later), 0}));
    return parting && mag_get_d(time) < SLACK * now && 2 * approx_lower(later) > present &&
           approx_upper(r) < 1.5 &&
           approx_upper(approx_mul(r, approx_from_exact(&form))) < MOST_RATIO;
}
