/* A state as a geometric figure, and the proof that a linear map takes it to itself. */
#ifndef CAROM_COLLIDE_FIGURE_H
#define CAROM_COLLIDE_FIGURE_H

#include "collide/isometry.h"
#include "number/real_exact.h"

/* A ball is three vectors, its position, velocity and acceleration less the mean's, and then its
 * radius and mass. A wall is its normal, two zeros, and its distance from the mean's position along
 * that normal. The setting is the mean's velocity and acceleration and gravity, which a map must
 * fix if there are walls or damping; without those, it is zero. */
enum { SHAPE_VECTORS = 3, SHAPE_SCALARS = SHAPE_VECTORS, SHAPE_ROWS };

typedef struct Shape {
    Exact exact[SHAPE_ROWS][MAX_DIMENSION];
    Approx approx[SHAPE_ROWS][MAX_DIMENSION];
} Shape;

typedef struct Figure {
    const carom_world *world;
    Shape *shapes;      /* the objects, and then the setting */
    size_t count;       /* of objects */
    uint32_t *mentions; /* of each object, in the overrides of restitution */
    Grid *grid;         /* of the balls' positions */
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
