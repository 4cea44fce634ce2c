/* The walls of a world in the plane, as a line under its paths. */
#ifndef CAROM_DRAW_PLOT_OUTLINE_H
#define CAROM_DRAW_PLOT_OUTLINE_H

#include "draw/plot/chart.h"

/* Adds one backdrop, if there are any finite walls or pockets that stand still. `scale` is from SI
 * to the panel's unit. */
void outline_add(Subplot *panel, const carom_subject *subject, double scale);

#endif
