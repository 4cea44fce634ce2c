/* The axes of a frame. Any regular matrix would do for the proof, so doubles choose them. */
#ifndef CAROM_HAMILTON_AXES_H
#define CAROM_HAMILTON_AXES_H

#include "base/flint_poly.h"

enum {
    MAX_AXES = 48,
    MAX_SKEW_BITS = 8 /* no axis lies much nearer than this to the span of the others */
};

/* Exact axes, as columns, for the set of `edges` times the box `extents`. */
void axes_choose(arb_mat_t axes, const arb_mat_t edges, const arb_mat_t extents);

#endif
