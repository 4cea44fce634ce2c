/* A state as a geometric figure, and the proof that a linear map takes it to itself. */
#ifndef CAROM_COLLIDE_FIGURE_H
#define CAROM_COLLIDE_FIGURE_H

#include "collide/isometry.h"
#include "number/real_exact.h"

/* A ball is three vectors, its position, velocity and acceleration less the mean's; its spin; and
 * then its radius, mass, inertia and the time of its pocket. A plane is its normal, and its
 * distance from the mean's position and its speed along that. Any other piece is a point of its own
 * less the mean's position, its velocity and a direction, and then its size. The setting is the
 * mean's velocity and acceleration and gravity, which a map must fix if there are walls or damping;
 * without those, it is zero. */
enum {
    SHAPE_VECTORS = 3,
    SHAPE_SPIN = SHAPE_VECTORS,
    SHAPE_SCALARS,
    SHAPE_ROWS = SHAPE_SCALARS + 2
};

typedef struct Shape {
    Exact exact[SHAPE_ROWS][MAX_DIMENSION];
    Approx approx[SHAPE_ROWS][MAX_DIMENSION];
} Shape;

typedef struct Figure {
    const carom_world *world;
    const Flight *flights;
    Shape *shapes;      /* the balls and pieces, and then the setting */
    size_t count;       /* of balls and pieces */
    uint32_t *mentions; /* of each ball and wall, in the overrides of coefficients */
    bool alike;         /* all the walls have the same coefficients */
    bool turns_over;    /* the matrix has the determinant -1 */
    Grid *grid;         /* of the points of all but planes */
    Indices planes;
    Indices near;
    Shape matrix; /* by rows */
} Figure;

/* Sets the mean in `isometries`. */
void figure_init(Figure *figure, Isometries *isometries, const carom_world *world,
                 const Flight *flights, Arith *A);
void figure_clear(Figure *figure);

void shape_set(Shape *shape, int row, int column, Real value);

/* Whether `matrix` is proved to map each object to one like it. Sets their images. */
bool figure_maps_to_itself(uint32_t *image, Figure *figure, Arith *A);

#endif
