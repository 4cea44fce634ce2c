/* The names that a plot has for the values of a world of balls. */
#ifndef CAROM_DRAW_PLOT_VOCABULARY_H
#define CAROM_DRAW_PLOT_VOCABULARY_H

#include "draw/plot/source.h"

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

/* A set of kinds, with a bit for each. */
typedef uint32_t Vocabulary;

/* Those from `first` to `last`, both included. */
static inline Vocabulary vocabulary_range(Kind first, Kind last) {
    return (2U << last) - (1U << first);
}

Vocabulary vocabulary_of(int dimension, bool has_spin, bool has_moving_walls);

/* The source gives the ids of the balls, and the constants. */
bool vocabulary_find(Variable *out, Vocabulary vocabulary, const Source *source, const char *name);
void vocabulary_list(Text *out, Vocabulary vocabulary, const Source *source);

#endif
