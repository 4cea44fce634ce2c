/* The points of a system's sketch, in doubles, at any state. */
#ifndef CAROM_DRAW_PUPPET_H
#define CAROM_DRAW_PUPPET_H

#include "draw/scene.h"
#include "hamilton/model/system.h"

typedef struct Puppet {
    const carom_system *system;
    Graph graph;    /* the system's, with the rates of the spots added */
    Exprs rates;    /* MAX_DIMENSION for each spot */
    Exprs order;    /* what varies, in an order of evaluation */
    double *values; /* by expression */
    double *state;  /* the coordinates, their partners and the time; at first, the start */
} Puppet;

void puppet_init(Puppet *puppet, const carom_system *system);
void puppet_clear(Puppet *puppet);

/* Brings the values up to date with `state`. */
void puppet_update(Puppet *puppet);

/* Sets the state to that of a motion, and updates. */
void puppet_follow(Puppet *puppet, carom_motion *motion);

Vec puppet_place(const Puppet *puppet, Spot spot);

/* Of one of the sketch's spots. It is gone where its formulas have no value. */
Pose puppet_pose(const Puppet *puppet, size_t spot);

/* Any constant of the graph. */
double puppet_constant(const Puppet *puppet, Expr constant);

#endif
