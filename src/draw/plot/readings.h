/* The values of a run of balls that a plot can name. */
#ifndef CAROM_DRAW_PLOT_READINGS_H
#define CAROM_DRAW_PLOT_READINGS_H

#include "collide/run.h"
#include "draw/plot/source.h"

typedef struct Readings {
    const carom_world *world;
    const Stops *stops;
    arb_t start_energy;
    arb_t answer; /* scratch */

    /* The moment. */
    State *state;
    const Instant *at;
    double time;
    bool turned;      /* velocities are those before a reversal that has just been made */
    bool has_speeds;  /* `speeds` are of this moment */
    double speeds[3]; /* the least, the mean and the greatest */
} Readings;

/* Whether nothing in the world can change the energy of the balls on the table. */
bool readings_keep_energy(const carom_world *world);

/* For a run that is at its start. */
void readings_init(Readings *readings, carom_run *run);
void readings_clear(Readings *readings);

/* Begins a moment. It borrows the instant. */
void readings_move(Readings *readings, const Instant *at, bool turned);
double readings_value(Readings *readings, const Variable *variable, size_t ball);

#endif
