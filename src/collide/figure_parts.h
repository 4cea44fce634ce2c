/* What describing a figure and matching it share. */
#ifndef CAROM_COLLIDE_FIGURE_PARTS_H
#define CAROM_COLLIDE_FIGURE_PARTS_H

#include "collide/figure.h"

enum { TABLES = 3 };

static inline const Coefficients *table_of(const carom_world *world, int index) {
    const Coefficients *tables[TABLES] = {&world->restitutions, &world->tangentials,
                                          &world->frictions};
    return tables[index];
}

/* Of two balls or two walls, as carom_world_id numbers them. A pocket has none. */
static inline bool have_same_coefficients(const Figure *figure, uint32_t a, uint32_t b) {
    const carom_world *world = figure->world;
    if (FLINT_MAX(a, b) >= world->ball_count + world->wall_count)
        return true;
    for (int i = 0; i < TABLES; i++)
        if (table_of(world, i)->own[a] != table_of(world, i)->own[b])
            return false;
    return figure->mentions[a] == figure->mentions[b];
}

static inline const Piece *piece_of(const Figure *figure, size_t object) {
    size_t balls = figure->world->ball_count;
    return object < balls ? NULL : &figure->world->pieces.items[object - balls];
}

static inline bool is_plane(const Figure *figure, size_t object) {
    return piece_of(figure, object) && piece_of(figure, object)->plane != NO_PLANE;
}

static inline Box box_around(const Approx *point, int dimension) {
    Box box = {0};
    for (int k = 0; k < dimension; k++) {
        box.low[k] = approx_lower(point[k]);
        box.high[k] = approx_upper(point[k]);
    }
    return box;
}

#endif
