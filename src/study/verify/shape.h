/* The pieces of walls and the pockets, in doubles. */
#ifndef CAROM_STUDY_VERIFY_SHAPE_H
#define CAROM_STUDY_VERIFY_SHAPE_H

#include "study/verify/vec.h"
#include "world/scenery.h"

/* As it is at t = 0. See world/piece.h. */
typedef struct Shape {
    const Piece *piece;
    Vec vector; /* a normal, or a centre */
    double scalar;
    Vec velocity;
    bool corner;
    bool seam;   /* a corner at which a face runs on into another */
    Box box;     /* unless it is a plane */
    double size; /* of the numbers that place it, unless it is a plane */
} Shape;

typedef struct Shapes {
    const carom_world *world;
    Shape *items; /* one for each piece */
    Vec period;   /* 0 along an axis that is open */
    Scenery scenery;
    double size; /* the largest of any */
} Shapes;

void shapes_init(Shapes *shapes, const carom_world *world);
void shapes_clear(Shapes *shapes);

/* Sets `found` to the planes, and to the other pieces that may meet a box at some time between two.
 * False if the box is too many periods wide or away. */
bool shapes_near(Sites *found, const Shapes *shapes, const Box *box, double from, double to);

/* How far an image is from its original. */
Vec shapes_shift(const Shapes *shapes, Image image);

/* The whole periods that are nearest to x. */
Vec shapes_laps(const Shapes *shapes, Vec x);

static inline Box box_round(Vec x, double margin, int dimension) {
    Box box = {0};
    for (int k = 0; k < dimension; k++) {
        box.low[k] = x.at[k] - margin;
        box.high[k] = x.at[k] + margin;
    }
    return box;
}

static inline double rounded(const Exact *x) {
    return approx_from_exact(x).mid;
}

static inline Vec rounded_vector(const Exact *x, int count) {
    Vec out = VEC_ZERO;
    for (int k = 0; k < count; k++)
        out.at[k] = rounded(&x[k]);
    return out;
}

#endif
