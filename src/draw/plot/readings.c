#include "draw/plot/readings.h"

#include "collide/ladder.h"

typedef enum Kind {
    /* Of one ball. */
    X,
    Y,
    Z,
    VX,
    VY,
    VZ,
    WX,
    WY,
    WZ,
    SPIN,
    SPEED,
    MASS,
    /* Of all balls, the first three in the order of `speeds`. */
    SLOWEST,
    MEAN_SPEED,
    FASTEST,
    KINETIC,
    ENERGY,
    DRIFT,
    ANGULAR_X,
    ANGULAR_Y,
    ANGULAR_Z,
    ANGULAR,
    FORM_SIZE,
    CLOSED_FORMS,
    /* Of the run. */
    TIME,
    WALL_TIME,
    COLLISIONS,
    PRECISION,
    ACCURACY,
    KIND_COUNT
} Kind;

static const Dimension ACTION = POWERS(1, 2, -1, 0);

static const struct {
    const char *name;
    const Dimension *dimension;
    int space; /* if not 0, only worlds of so many dimensions have it */
} kinds[KIND_COUNT] = {
    [X] = {"x", &DIMENSION_LENGTH, 0},
    [Y] = {"y", &DIMENSION_LENGTH, 0},
    [Z] = {"z", &DIMENSION_LENGTH, 3},
    [VX] = {"vx", &DIMENSION_SPEED, 0},
    [VY] = {"vy", &DIMENSION_SPEED, 0},
    [VZ] = {"vz", &DIMENSION_SPEED, 3},
    [WX] = {"wx", &DIMENSION_RATE, 3},
    [WY] = {"wy", &DIMENSION_RATE, 3},
    [WZ] = {"wz", &DIMENSION_RATE, 3},
    [SPIN] = {"spin", &DIMENSION_RATE, 2},
    [SPEED] = {"speed", &DIMENSION_SPEED, 0},
    [MASS] = {"mass", &DIMENSION_MASS, 0},
    [SLOWEST] = {"slowest", &DIMENSION_SPEED, 0},
    [MEAN_SPEED] = {"mean_speed", &DIMENSION_SPEED, 0},
    [FASTEST] = {"fastest", &DIMENSION_SPEED, 0},
    [KINETIC] = {"kinetic", &DIMENSION_ENERGY, 0},
    [ENERGY] = {"energy", &DIMENSION_ENERGY, 0},
    [DRIFT] = {"energy_drift", &DIMENSION_PURE, 0},
    [ANGULAR_X] = {"angular_momentum_x", &ACTION, 3},
    [ANGULAR_Y] = {"angular_momentum_y", &ACTION, 3},
    [ANGULAR_Z] = {"angular_momentum_z", &ACTION, 3},
    [ANGULAR] = {"angular_momentum", &ACTION, 2},
    [FORM_SIZE] = {"form_size", &DIMENSION_PURE, 0},
    [CLOSED_FORMS] = {"closed_forms", &DIMENSION_PURE, 0},
    [TIME] = {"time", &DIMENSION_TIME, 0},
    [WALL_TIME] = {"wall_time", &DIMENSION_TIME, 0},
    [COLLISIONS] = {"collisions", &DIMENSION_PURE, 0},
    [PRECISION] = {"precision", &DIMENSION_PURE, 0},
    [ACCURACY] = {"accuracy", &DIMENSION_PURE, 0},
};

enum { DRIFT_BITS = 128 };

static bool has_kind(const carom_world *world, Kind kind) {
    return (kinds[kind].space == 0 || kinds[kind].space == world->dimension) &&
           (kind < WX || kind > SPIN || world->has_spin) &&
           (kind != WALL_TIME || world->has_moving_walls);
}

/* "vx" is of each ball, and "vx_cue" of one. */
static bool find_ball(size_t *ball, const carom_world *world, const char *suffix) {
    *ball = EACH_BALL;
    for (size_t i = 0; *suffix == '_' && i < world->ball_count; i++)
        if (strcmp(suffix + 1, carom_world_id(world, i)) == 0)
            *ball = i;
    return !*suffix || *ball != EACH_BALL;
}

bool readings_find(Variable *out, const carom_world *world, const char *name) {
    if (strcmp(name, "t") == 0 && !scope_find(&world->scope, name))
        name = kinds[TIME].name;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        size_t length = strlen(kinds[kind].name);
        size_t ball = 0;
        if (!has_kind(world, kind) || strncmp(name, kinds[kind].name, length) != 0 ||
            !(kind <= MASS ? find_ball(&ball, world, name + length) : !name[length]))
            continue;
        *out = (Variable){(int)kind,
                          ball,
                          *kinds[kind].dimension,
                          .period = kind <= Z ? approx_from_exact(&world->period[kind]).mid : 0,
                          .sweeps = kind == TIME || kind == COLLISIONS,
                          .whole = kind == COLLISIONS || kind == CLOSED_FORMS,
                          .of_a_ball = kind <= MASS,
                          .of_all = kind > MASS && kind < TIME};
        return true;
    }
    return false;
}

void readings_list_names(Text *out, const carom_world *world) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (has_kind(world, kind))
            text_printf(out, "%s%s", kind ? ", " : "", kinds[kind].name);
        if (kind == MASS)
            text_printf(out, " (of each ball, or of one as in x_%.40s)", carom_world_id(world, 0));
    }
}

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
