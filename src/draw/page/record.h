/* Running a scene's subject again, to keep the digits and closed forms that a scene drops. */
#ifndef CAROM_DRAW_PAGE_RECORD_H
#define CAROM_DRAW_PAGE_RECORD_H

#include "draw/page/journal.h"
#include "draw/scene.h"

/* Each adds to an open object all that web/format.js has about the run, and says how it ended. They
 * fail only on bad input. */
bool record_balls(Text *json, carom_ending *ending, const Scene *scene, Pace pace,
                  carom_error *error);
bool record_system(Text *json, carom_ending *ending, const Scene *scene, Pace pace,
                   carom_error *error);

/* Adds the member `scene`. */
void record_scene(Text *json, const Scene *scene);

/* Adds the members `time` and `length`, and declares those to the journal. */
void record_units(Text *json, Journal *journal, const Scene *scene);

/* Adds `before` and one row of `knots`. Its place and velocity have so many digits. */
void record_knot(Text *json, const char *before, const Knot *knot, int dimension, int digits);

#endif
