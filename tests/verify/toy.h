/* Two small engines in doubles, one driven by events and one by steps, that share no code with the
 * library. Each can be made to commit one fault. */
#ifndef CAROM_TESTS_VERIFY_TOY_H
#define CAROM_TESTS_VERIFY_TOY_H

#include "support.h"

#include <math.h>

enum { TOY_MAX_BALLS = 12, TOY_MAX_WALLS = 10, TOY_NO_FAULT = -1 };

typedef struct ToyBall {
    double x[3], v[3];
    double w[3];         /* the spin; in the plane, the last */
    double radius, mass; /* that of a paddle is infinite */
    bool pocketed;
} ToyBall;

/* The last two are solid inside. */
typedef enum ToyShape { TOY_PLANE, TOY_SEGMENT, TOY_ARC, TOY_BOWL, TOY_PEG, TOY_POCKET } ToyShape;

typedef struct ToyWall {
    ToyShape shape;
    double at[3]; /* a point, an end or the centre */
    double to[3]; /* the normal into a plane, the other end, or two angles */
    double v[3];
    double radius;
} ToyWall;

/* Balls in or about a cube from the origin. Gravity is along the last axis. The walls are numbered
 * after the balls. In a box, wall 2k is the lower one of axis k, and the next is its upper one. */
typedef struct Toy {
    int dimension, count;
    ToyBall balls[TOY_MAX_BALLS];
    int wall_count;
    ToyWall walls[TOY_MAX_WALLS];
    double side;
    double period[3];  /* or 0 */
    bool shaped;       /* it is more than smooth balls in a box */
    bool wraps, parks; /* the trace has positions in the periodic box; and pocketed balls */
    double gravity;
    bool on_floor; /* all the balls slide on the floor */
    double restitution, wall_restitution, energy_kept;
    double tangential, friction;
    double step; /* of the stepper, or 0 */
    int method;  /* which of three kinds of stepper */
    bool single; /* the stepper rounds to floats */
    double time;

    int fault;                  /* the kind to commit at the next chance, or TOY_NO_FAULT */
    double faulted;             /* when it was committed, or -1 */
    int culprits[2];            /* the objects; the second may be -1 */
    double resume;              /* they ignore each other until then */
    int bounces[TOY_MAX_BALLS]; /* of each ball so far */
    Dice dice;
} Toy;

typedef enum ToyKind {
    TOY_GAS,
    TOY_GRANULAR,
    TOY_FALLING,
    TOY_TABLE,
    TOY_DAMPED,
    TOY_KINDS,
    TOY_OBSTACLES = TOY_KINDS,
    TOY_CONTAINER,
    TOY_MOVERS,
    TOY_TORUS,
    TOY_POCKETS,
    TOY_SHAPED_KINDS = 5
} ToyKind;

/* A seeded world, in two dimensions or three. */
Toy toy_new(uint64_t seed, ToyKind kind);

/* The world as YAML, to be released with free. */
char *toy_world(const Toy *toy);

/* False if the collisions have come too thick to go on. */
bool toy_advance(Toy *toy, double time);

/* Adds a frame, and the header if the text is empty. A negative `digits` is a count of decimals. */
void toy_write(Text *trace, const Toy *toy, int digits, bool velocities, bool spins);

/* The rest of the toy is shared by its own files. */

static inline double toy_distance(const double a[3], const double b[3]) {
    return sqrt(pow(a[0] - b[0], 2) + pow(a[1] - b[1], 2) + pow(a[2] - b[2], 2));
}

/* Multiples of 1/1024 are the same in a double and in the world's text. */
static inline double toy_draw(Dice *dice, double least, double most) {
    return (double)roll(dice, lround(1024 * least), lround(1024 * most)) / 1024;
}

/* Makes a way between two points the shortest that a periodic box has. */
void toy_wrap(const Toy *toy, double way[3]);

/* How far a point is from a wall. Sets the direction into the wall. */
double toy_clearance(double normal[3], const Toy *toy, const ToyWall *wall, const double at[3]);

void toy_add_box(Toy *toy);
void toy_add_shapes(Toy *toy, ToyKind kind);
void toy_write_vector(Text *text, const Toy *toy, const char *before, const double *x);
void toy_write_wall(Text *text, const Toy *toy, int index);

/* Judges a trace through the library. */
carom_verification *verify_texts(const char *world, const char *trace,
                                 const carom_verify_options *options, carom_error *error);

#endif
