/* Frames that are painted by several threads, and handed to the encoder in order. Each is painted
 * from nothing but its own state, so the number of threads changes no pixel. */
#ifndef CAROM_DRAW_FILM_STUDIO_H
#define CAROM_DRAW_FILM_STUDIO_H

#include "draw/film/encoder.h"
#include "draw/film/timetable.h"
#include "draw/picture.h"

typedef struct Studio Studio;

Studio *studio_new(const Picture *picture, Encoder *encoder);
void studio_free(Studio *studio);

/* Queues a shot, and may feed the encoder an earlier one. False once that has failed. */
bool studio_add(Studio *studio, const Frame *frame, Shot shot);

/* Feeds it all that is left. */
bool studio_finish(Studio *studio);

#endif
