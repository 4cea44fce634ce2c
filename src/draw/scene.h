/* A run as it is drawn, in doubles, for either kind of world: its bodies, its walls, their paths
 * and their collisions. Nothing here needs Cairo. A scene does not change once it is made. */
#ifndef CAROM_DRAW_SCENE_H
#define CAROM_DRAW_SCENE_H

#include <carom/draw.h>

#include "draw/palette.h"
#include "study/verify/vec.h"

typedef LIST(Vec) Points;

/* Where a body's path may bend, with the velocity that it leaves at. */
typedef struct Knot {
    double time;
    Vec position, velocity;
    bool jump; /* the path is broken before it */
} Knot;

/* In order of time, away from 0. From each knot to the next a ball follows the parabola, or the
 * line, that has the first one's velocity. A bob's knots are close together, and it goes straight.
 */
typedef LIST(Knot) Path;

/* From this time on a ball spins at this rate. `mark` is then the direction of a spot on it. */
typedef struct Twirl {
    double time;
    Vec spin, mark;
} Twirl;

/* A ball, or a bob of a continuous system. */
typedef struct Body {
    char *name;
    double radius; /* 0 for a particle, which is drawn as a dot */
    Colour colour;
    bool trailed; /* it leaves a trail by default */
    Path path;
    LIST(Twirl) twirls; /* in order of time; empty in a world without spin */
} Body;

typedef enum ShapeKind {
    /* The part of an infinite wall that the balls face, within the bounds: the two ends of a line,
     * or the corners of a convex polygon. It may have no points. */
    SHAPE_FACE,
    SHAPE_CHAIN, /* a solid line through the points */
    SHAPE_CURVE, /* a thin line through them, which is only a guide */
    SHAPE_ROUND, /* a circle, an arc or a sphere */
    SHAPE_POCKET /* a disc or a ball */
} ShapeKind;

/* What is not a body. At time t it has moved by scene_wall_time(t)*velocity. */
typedef struct Shape {
    ShapeKind kind;
    bool closed; /* a chain returns to its first point, or a circle is whole */
    bool solid;  /* it is closed and no ball is inside it; or no ball is behind this face */
    bool hollow; /* it is closed, and every ball is inside it */
    char *name;  /* or NULL */
    Points points;
    Vec velocity;
    Vec normal; /* of a face: of length 1, towards the balls */
    Vec centre; /* or any point of a face's line or plane */
    double radius;
    double from, to; /* an arc's angles, counter-clockwise; 0 and 2*pi for a whole circle */
} Shape;

/* A rod or a spring between two points of a frame. */
typedef struct Link {
    size_t ends[2];
    bool spring;
} Link;

/* A collision, or a bounce of a continuous system at a barrier. That is taken to be between the
 * bobs whose velocities it changes most; if it changes only one, the second is past the bodies. */
typedef struct Hit {
    double time;
    int64_t number, impact;
    size_t between[2]; /* as in carom_collision */
    Vec point, normal;
    Vec before[2], after[2]; /* the two velocities */
    double strength;         /* the impulse; at a barrier, the largest change in a bob's velocity */
} Hit;

/* How long a film lasts by default. */
enum { FILM_SECONDS = 10 };

/* The most hits that a scene keeps. Its paths end where they do. */
enum { MAX_HITS = 250000 };

/* One point at one time. */
typedef struct Pose {
    Vec position, velocity;
    bool gone; /* it is not to be drawn */
} Pose;

/* The state at one exact time, after any collisions there. */
typedef struct Frame {
    double time;
    int64_t collisions; /* so far */
    size_t pocketed;
    Pose *poses; /* of the scene's `point_count` points */
} Frame;

typedef struct Scene {
    carom_subject subject; /* what it points to is borrowed */
    char *title;
    int dimension; /* 2 or 3; in 2 every third coordinate is 0 */
    int up;        /* the axis that is drawn upwards */
    bool has_units, proved;
    bool curved; /* paths bend between their knots */
    Vec period;  /* of a periodic box from the origin; 0 in a direction that is open */
    Box bounds;  /* holds every body at every time, and the walls round them; never flat */

    LIST(Body) bodies;
    size_t point_count; /* the bodies, and then the other ends of links */
    LIST(Link) links;
    LIST(Shape) shapes; /* the world's walls come first, in order */
    Points floor;       /* in 2D, the polygon within the bounds that the faces leave the balls */

    LIST(double) reversals; /* their times, in order */
    LIST(Hit) hits;
    double recorded_until; /* the time up to which `hits` and the paths are complete */
    Frame start, end;
    char *end_time; /* a formula in SI with no unit: exact, or else good to a double's digits */
    carom_ending ending;
} Scene;

/* How long work reports its progress, as a part of the whole. All zero reports nothing. */
typedef struct Pace {
    carom_progress_fn report;
    void *context;
    double from, to;
} Pace;

/* A carom_progress_fn, whose context is a Pace. */
bool pace_report(void *pace, double share);

/* Runs the subject to its stop, or as far as it goes: see `ending`. It fails only on bad input. */
Scene *scene_new(const carom_subject *subject, Pace pace, carom_error *error);
void scene_free(Scene *scene);

/* The frame lasts until it returns. Return false to stop. */
typedef bool (*FrameFn)(void *context, const Frame *frame);

/* Runs the subject again, and shows `count` frames at even steps of time, from the start to the
 * end. False if `show` or the pace stopped it. */
bool scene_play(const Scene *scene, size_t count, FrameFn show, void *context, Pace pace);

/* The same at these times, which lead away from 0 and are not past the end. */
bool scene_play_at(const Scene *scene, const double *times, size_t count, FrameFn show,
                   void *context, Pace pace);

/* The time that walls have moved forwards, less the time that reversals have moved them back. */
double scene_wall_time(const Scene *scene, double time);

/* How many of the hits are at this time or before it. */
size_t scene_hits_until(const Scene *scene, double time);

/* Its name. A world that has none is called after its file, without the folders. */
const char *subject_title(const carom_subject *subject);
bool subject_check(const carom_subject *subject, carom_error *error);

/* The subject's options, with no callbacks and no samples: for another run like the scene's. */
carom_run_options subject_run_options(const carom_subject *subject);
carom_motion_options subject_motion_options(const carom_subject *subject);

/* The state of any run of the scene's world of balls. */
void frame_read(Frame *frame, const Scene *scene, carom_run *run);

void frame_init(Frame *frame, const Scene *scene);
void frame_copy(Frame *out, const Frame *frame, const Scene *scene);
void frame_clear(Frame *frame);

/* The index of the last knot at or before a time, or 0 if there is none. */
size_t path_find(const Path *path, double time);

/* How far the leg from this knot to the next ends from where its first velocity would lead. */
Vec path_bend(const Scene *scene, const Knot *knot);

/* A body's place on its path, to draw the path with. Frames come from the run itself. */
Pose path_pose(const Scene *scene, const Path *path, double time);

/* The direction of the spot on a ball that has twirls. */
Vec body_mark(const Body *body, double time);

#endif
