/* Another engine's trace, over the scene of the exact run. Only for files in `cairo_sources`. */
#ifndef CAROM_DRAW_STUDIES_GHOSTS_H
#define CAROM_DRAW_STUDIES_GHOSTS_H

#include "draw/studies/studies.h"

typedef struct Ghosts {
    const carom_verification *result;
    size_t bodies;
    Vec *places; /* of each body at each sample; not finite where the trace has lost it */
} Ghosts;

/* The overlay of a picture that has ghosts `overlaid`. A ghost stands at the sample that is nearest
 * in time. */
void ghosts_paint(const Picture *picture, Canvas *canvas, const Frame *frame);

#endif
