#include "draw/plot/vocabulary.h"

#include "base/unicode.h"

#include <string.h>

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

Vocabulary vocabulary_of(int dimension, bool has_spin, bool has_moving_walls) {
    Vocabulary vocabulary = 0;
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        if ((kinds[kind].space == 0 || kinds[kind].space == dimension) &&
            (kind < WX || kind > SPIN || has_spin) && (kind != WALL_TIME || has_moving_walls))
            vocabulary |= 1U << kind;
    return vocabulary;
}

/* "vx" is of each ball, and "vx_cue" of one. */
static bool find_ball(size_t *ball, const Source *source, const char *suffix) {
    *ball = EACH_BALL;
    for (size_t i = 0; *suffix == '_' && i < source->ids.count; i++)
        if (same_name(suffix + 1, source->ids.items[i]))
            *ball = i;
    return !*suffix || *ball != EACH_BALL;
}

bool vocabulary_find(Variable *out, Vocabulary vocabulary, const Source *source, const char *name) {
    if (strcmp(name, "t") == 0 && !scope_find(source->constants, name))
        name = kinds[TIME].name;
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        size_t length = strlen(kinds[kind].name);
        size_t ball = 0;
        if (!(vocabulary >> kind & 1) || strncmp(name, kinds[kind].name, length) != 0 ||
            !(kind <= MASS ? find_ball(&ball, source, name + length) : !name[length]))
            continue;
        *out = (Variable){(int)kind,
                          ball,
                          *kinds[kind].dimension,
                          .whole = kind == COLLISIONS || kind == CLOSED_FORMS,
                          .of_a_ball = kind <= MASS,
                          .of_all = kind > MASS && kind < TIME};
        return true;
    }
    return false;
}

void vocabulary_list(Text *out, Vocabulary vocabulary, const Source *source) {
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (vocabulary >> kind & 1)
            text_printf(out, "%s%s", kind ? ", " : "", kinds[kind].name);
        if (kind == MASS && source->ids.count > 0)
            text_printf(out, " (of each ball, or of one as in x_%.40s)", source->ids.items[0]);
    }
}
