/* What a film shows when. */
#ifndef CAROM_DRAW_FILM_TIMETABLE_H
#define CAROM_DRAW_FILM_TIMETABLE_H

#include "draw/scene.h"

/* One picture, which may last for several frames. */
typedef struct Shot {
    size_t moment; /* its place among the times */
    size_t frames;
    const Hit *hit; /* that it points out, or NULL */
} Shot;

typedef struct Timetable {
    int fps;
    size_t frames;
    /* These two are empty unless the film goes by event. Its frames are then at even steps. */
    LIST(double) times;
    LIST(Shot) shots;
    double *cues; /* for each hit, when it is heard, in seconds */
} Timetable;

/* Clear it either way. */
bool timetable_init(Timetable *table, const Scene *scene, const carom_render_options *options,
                    int fps, carom_error *error);
void timetable_clear(Timetable *table);

/* Gives a frame at a hit's time the velocities that there are just after that very hit. */
void frame_follow_hit(Frame *frame, const Scene *scene, const Hit *hit);

#endif
