#include "collide/top_speed.h"

/* In a driven world the bound stands so many bits above the speeds, and is raised once they have
 * used up half of those. */
enum { HEADROOM_BITS = 16 };

static double size_of(const Exact *vector, int dimension) {
    Approx sum = {0, 0};
    for (int k = 0; k < dimension; k++) {
        Approx x = approx_from_exact(&vector[k]);
        sum = approx_add(sum, (Approx){fabs(x.mid), x.rad});
    }
    return approx_upper(sum);
}

static void allow_for_drivers(mag_t speed, const carom_world *world) {
    double fastest = 0;
    for (size_t i = 0; i < world->wall_count; i++)
        if (world->walls[i].motion != 0)
            fastest = fmax(fastest, size_of(world->walls[i].velocity, world->dimension));
    for (size_t i = 0; i < world->ball_count; i++)
        if (world->balls[i].is_paddle)
            fastest = fmax(fastest, size_of(world->balls[i].velocity, world->dimension));
    mag_t own;
    mag_init(own);
    mag_set_d(own, fastest);
    mag_add(speed, speed, own);
    mag_mul_2exp_si(speed, speed, HEADROOM_BITS);
    mag_clear(own);
}

/* With all the kinetic energy K in the lightest ball, m*v^2 = 2*K. No bounce raises K, and gravity
 * raises sqrt(2*K) no faster than |g|*sqrt(M), for the total mass M. */
void top_speed_start(Impact *impact) {
    State *state = impact->state;
    const carom_world *world = state->world;
    arb_t value;
    mag_t size;
    mag_t lightest;
    arb_init(value);
    mag_init(size);
    mag_init(lightest);
    mag_inf(lightest);
    for (size_t i = 0; i < world->ball_count; i++) {
        if (world->balls[i].is_paddle)
            continue;
        exact_enclose_tightly(value, &world->balls[i].mass, MAG_BITS);
        arb_get_mag_lower(size, value);
        mag_min(lightest, lightest, size);
        arb_get_mag(size, value);
        mag_add(impact->top_gain, impact->top_gain, size);
    }
    mag_div(size, impact->top_gain, lightest);
    mag_sqrt(size, size);
    mag_zero(impact->top_gain);
    for (int k = 0; k < world->dimension; k++) {
        exact_enclose_tightly(value, &world->gravity[k], MAG_BITS);
        arb_get_mag(impact->top_speed, value);
        mag_addmul(impact->top_gain, impact->top_speed, size);
    }
    state_enclose(value, state, &(Question){ASK_KINETIC, .at = &state->now}, MAG_BITS);
    arb_get_mag(size, value);
    mag_mul_2exp_si(size, size, 1);
    mag_div(size, size, lightest);
    mag_sqrt(impact->top_speed, size);
    if (world->is_driven)
        allow_for_drivers(impact->top_speed, world);
    mag_clear(lightest);
    mag_clear(size);
    arb_clear(value);
}

/* Between bounces, a speed grows no faster than top_gain. */
bool top_speed_follow(Impact *impact, const Front *front) {
    State *state = impact->state;
    for (size_t i = 0; state->world->is_driven && i < impact->bounced.count; i++) {
        uint32_t ball = impact->bounced.items[i];
        double speed = filter_speed(state->filter, ball, state->now.when);
        double bound = mag_get_d(impact->top_speed);
        if (front->reordered && !state->plain.bits && !(2 * speed < bound))
            return state_halt(
                state, CAROM_UNDECIDED,
                "'%s' gains so much speed at once that it might disturb an impact that "
                "can't be proved to come before its own or after",
                carom_world_id(state->world, ball));
        if (!(ldexp(speed, HEADROOM_BITS / 2) < bound)) {
            mag_set_d(impact->top_speed, ldexp(speed, HEADROOM_BITS));
            impact->sped_up = true;
        }
    }
    return true;
}
