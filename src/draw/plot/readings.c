#include "draw/plot/readings.h"

typedef enum Kind {
    /* Of one ball. */
    X,
    Y,
    Z,
    VX,
    VY,
    VZ,
    SPEED,
    MASS,
    /* Of all balls, the first four in the order of `speeds`. */
    SLOWEST,
    MEAN_SPEED,
    FASTEST,
    KINETIC,
    ENERGY,
    DRIFT,
    FORM_SIZE,
    CLOSED_FORMS,
    /* Of the run. */
    TIME,
    COLLISIONS,
    PRECISION,
    ACCURACY,
    KIND_COUNT
} Kind;

static const struct {
    const char *name;
    const Dimension *dimension;
} kinds[KIND_COUNT] = {{"x", &DIMENSION_LENGTH},       {"y", &DIMENSION_LENGTH},
                       {"z", &DIMENSION_LENGTH},       {"vx", &DIMENSION_SPEED},
                       {"vy", &DIMENSION_SPEED},       {"vz", &DIMENSION_SPEED},
                       {"speed", &DIMENSION_SPEED},    {"mass", &DIMENSION_MASS},
                       {"slowest", &DIMENSION_SPEED},  {"mean_speed", &DIMENSION_SPEED},
                       {"fastest", &DIMENSION_SPEED},  {"kinetic", &DIMENSION_ENERGY},
                       {"energy", &DIMENSION_ENERGY},  {"energy_drift", &DIMENSION_PURE},
                       {"form_size", &DIMENSION_PURE}, {"closed_forms", &DIMENSION_PURE},
                       {"time", &DIMENSION_TIME},      {"collisions", &DIMENSION_PURE},
                       {"precision", &DIMENSION_PURE}, {"accuracy", &DIMENSION_PURE}};

enum { DRIFT_BITS = 128 };

static bool has_kind(const carom_world *world, Kind kind) {
    return world->dimension == 3 || (kind != Z && kind != VZ);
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
    *readings = (Readings){world, memory_new(world->ball_count, sizeof(double)), .state = state,
                           .at = &start};
    for (size_t i = 0; i < world->ball_count; i++)
        readings->masses[i] = approx_from_exact(&world->balls[i].mass).mid;
    arb_init(readings->answer);
    arb_init(readings->start_energy);
    enclose_energy(readings->start_energy, readings);
    readings->at = NULL;
}

void readings_clear(Readings *readings) {
    arb_clear(readings->answer);
    arb_clear(readings->start_energy);
    free(readings->masses);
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

static void find_speeds(Readings *readings) {
    size_t count = readings->world->ball_count;
    double *speeds = memset(readings->speeds, 0, sizeof readings->speeds);
    for (size_t ball = 0; ball < count; ball++) {
        double speed = speed_of_ball(readings, ball);
        speeds[0] = ball ? fmin(speeds[0], speed) : speed;
        speeds[1] += speed / (double)count;
        speeds[2] = fmax(speeds[2], speed);
        speeds[3] += readings->masses[ball] * speed * speed / 2;
    }
    readings->has_speeds = true;
}

/* A proved run of elastic bounces keeps its energy exactly. Otherwise the difference is taken
 * before any rounding to doubles, so that what shows is the run's drift and not the plot's. */
static double read_energy(Readings *readings, bool as_drift) {
    const State *state = readings->state;
    arb_srcptr start = readings->start_energy;
    arb_ptr energy = readings->answer;
    if (world_is_elastic(readings->world) && !state->plain.bits)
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

double readings_value(Readings *readings, const Variable *variable, size_t ball) {
    const State *state = readings->state;
    int kind = variable->kind;
    ball = variable->index == EACH_BALL ? ball : variable->index;
    if (kind <= Z)
        return ask(readings, ASK_POSITION, ball, kind - X);
    if (kind <= VZ)
        return (readings->turned ? -1 : 1) * ask(readings, ASK_VELOCITY, ball, kind - VX);
    switch (kind) {
    case SPEED:
        return speed_of_ball(readings, ball);
    case MASS:
        return readings->masses[ball];
    case ENERGY:
    case DRIFT:
        return read_energy(readings, kind == DRIFT);
    case FORM_SIZE:
    case CLOSED_FORMS:
        return read_forms(readings, kind == CLOSED_FORMS);
    case TIME:
        return readings->time;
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
