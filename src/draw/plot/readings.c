#include "draw/plot/readings.h"

#include "collide/ladder.h"
#include "draw/plot/vocabulary.h"

enum { DRIFT_BITS = 128 };

static void enclose_energy(arb_t out, Readings *readings) {
    state_enclose(out, readings->state, &(Question){ASK_ENERGY, .at = readings->at}, DRIFT_BITS);
}

void readings_init(Readings *readings, carom_run *run) {
    State *state = &run_engine(run)->state;
    const carom_world *world = state->world;
    Instant start = run_clock(run);
    *readings = (Readings){world, run_stops(run), .state = state, .at = &start};
    arb_init(readings->answer);
    arb_init(readings->start_energy);
    enclose_energy(readings->start_energy, readings);
    readings->at = NULL;
}

void readings_clear(Readings *readings) {
    arb_clear(readings->answer);
    arb_clear(readings->start_energy);
}

/* The enclosures as they stand hold a double's worth, so reading never raises the precision. What
 * they can't tell from zero is drawn as zero. */
static double value_of(const arb_t enclosure) {
    if (!arb_is_finite(enclosure))
        return NAN;
    return arb_contains_zero(enclosure) ? 0 : arf_get_d(arb_midref(enclosure), ARF_RND_NEAR);
}

static double ask(Readings *readings, Quantity quantity, size_t ball, int axis) {
    State *state = readings->state;
    Question question = {quantity, readings->at, .contact = {(uint32_t)ball, (uint32_t)ball},
                         .axis = axis};
    if (ladder_is_undefined(state, &question))
        return NAN;
    if (state->plain.bits)
        return state->plain.kind->estimate(state->plain.floats, &question);
    state_enclose(readings->answer, state, &question, DBL_MANT_DIG);
    return value_of(readings->answer);
}

void readings_move(Readings *readings, const Instant *at, bool turned) {
    readings->at = at;
    readings->turned = turned;
    readings->has_speeds = false;
    readings->time = ask(readings, ASK_TIME, 0, 0);
}

static double speed_of_ball(Readings *readings, size_t ball) {
    double speed = 0;
    for (int k = 0; k < readings->world->dimension; k++)
        speed = hypot(speed, ask(readings, ASK_VELOCITY, ball, k));
    return speed;
}

/* Like the totals, they leave out paddles and pocketed balls. */
static void find_speeds(Readings *readings) {
    double least = INFINITY;
    double sum = 0;
    double most = 0;
    size_t count = 0;
    for (uint32_t ball = 0; ball < readings->world->ball_count; ball++) {
        if (world_is_paddle(readings->world, ball) || state_is_pocketed(readings->state, ball))
            continue;
        double speed = speed_of_ball(readings, ball);
        least = fmin(least, speed);
        sum += speed;
        most = fmax(most, speed);
        count++;
    }
    bool known = count > 0 && !isnan(sum);
    readings->speeds[0] = known ? least : NAN;
    readings->speeds[1] = known ? sum / (double)count : NAN;
    readings->speeds[2] = known ? most : NAN;
    readings->has_speeds = true;
}

bool readings_keep_energy(const carom_world *world) {
    return world_is_elastic(world) && !world_does_work(world) && world->pocket_count == 0;
}

/* A proved run that keeps its energy keeps it exactly. Otherwise the difference is taken
 * before any rounding to doubles, so that what shows is the run's drift and not the plot's. */
static double read_energy(Readings *readings, bool as_drift) {
    const State *state = readings->state;
    arb_srcptr start = readings->start_energy;
    arb_ptr energy = readings->answer;
    if (ladder_is_undefined(state, &(Question){.quantity = ASK_ENERGY}))
        return NAN;
    if (readings_keep_energy(readings->world) && !state->plain.bits)
        arb_set(energy, start);
    else
        enclose_energy(energy, readings);
    if (!as_drift)
        return value_of(energy);
    arb_sub(energy, energy, start, DRIFT_BITS + state->plain.bits);
    return value_of(energy) / (value_of(start) != 0 ? fabs(value_of(start)) : 1);
}

/* The size of the largest closed form of any coordinate, or how many coordinates have one. */
static double read_forms(const Readings *readings, bool counting) {
    const Forms *forms = readings->state->forms;
    size_t largest = 0;
    size_t closed = 0;
    for (uint32_t ball = 0; ball < readings->world->ball_count; ball++) {
        for (int i = 0; i < 2 * readings->world->dimension; i++) {
            const Exact *form = &(i % 2 ? forms_v : forms_x)(forms, ball)[i / 2];
            if (exact_is_closed(form)) {
                closed++;
                largest = FLINT_MAX(largest, exact_size(form));
            }
        }
    }
    return (double)(counting ? closed : largest);
}

/* The time that walls have moved forwards, less the time that reversals have moved them back. */
static double read_wall_time(const Readings *readings) {
    double moved = readings->time;
    for (size_t i = 0; i < readings->state->reversals; i++)
        moved += (i % 2 ? 2 : -2) *
                 (readings->time - approx_from_exact(&readings->stops->reversals[i]).mid);
    return moved;
}

double readings_value(Readings *readings, const Variable *variable, size_t ball) {
    const State *state = readings->state;
    int kind = variable->kind;
    ball = variable->index == EACH_BALL ? ball : variable->index;
    if (kind <= Z)
        return ask(readings, ASK_POSITION, ball, kind - X);
    double sense = readings->turned ? -1 : 1;
    if (kind <= VZ)
        return sense * ask(readings, ASK_VELOCITY, ball, kind - VX);
    if (kind <= SPIN)
        return sense * ask(readings, ASK_SPIN, ball, kind == SPIN ? 0 : kind - WX);
    if (kind >= ANGULAR_X && kind <= ANGULAR)
        return sense * ask(readings, ASK_ANGULAR, 0, kind == ANGULAR ? 0 : kind - ANGULAR_X);
    switch (kind) {
    case SPEED:
        return speed_of_ball(readings, ball);
    case MASS:
        return world_is_paddle(state->world, ball)
                   ? INFINITY
                   : approx_from_exact(&state->world->balls[ball].mass).mid;
    case KINETIC:
        return ask(readings, ASK_KINETIC, 0, 0);
    case ENERGY:
    case DRIFT:
        return read_energy(readings, kind == DRIFT);
    case FORM_SIZE:
    case CLOSED_FORMS:
        return read_forms(readings, kind == CLOSED_FORMS);
    case TIME:
        return readings->time;
    case WALL_TIME:
        return read_wall_time(readings);
    case COLLISIONS:
        return (double)state->collisions;
    case PRECISION:
        return (double)(state->plain.bits ? state->plain.bits : state->stats.precision);
    case ACCURACY:
        return state->plain.bits ? NAN : (double)FLINT_MIN(state->accuracy, state->stats.precision);
    default:
        if (!readings->has_speeds)
            find_speeds(readings);
        return readings->speeds[kind - SLOWEST];
    }
}
