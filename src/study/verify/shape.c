#include "study/verify/shape.h"

#include <float.h>

/* Ends and directions that agree to this share of their size are the same, but for rounding. */
static const double SAME = 64 * DBL_EPSILON;

Vec shapes_shift(const Shapes *shapes, Image image) {
    int dimension = shapes->world->dimension;
    Vec shift = VEC_ZERO;
    for (int k = 0; image != 0 && k < dimension; k++)
        shift.at[k] = shapes->period.at[k] * (double)image_laps(dimension, image, k);
    return shift;
}

Vec shapes_laps(const Shapes *shapes, Vec x) {
    for (int k = 0; k < MAX_DIMENSION; k++) {
        double period = shapes->period.at[k];
        x.at[k] = period > 0 ? period * round(x.at[k] / period) : 0;
    }
    return x;
}

static bool sweeps(const Shape *shape, const Box *box, double from, double to) {
    Box swept = shape->box;
    for (int k = 0; shape->piece->moves && k < MAX_DIMENSION; k++) {
        swept.low[k] += fmin(from * shape->velocity.at[k], to * shape->velocity.at[k]);
        swept.high[k] += fmax(from * shape->velocity.at[k], to * shape->velocity.at[k]);
    }
    return boxes_meet(&swept, box);
}

bool shapes_near(Sites *found, const Shapes *shapes, const Box *box, double from, double to) {
    const Scenery *scenery = &shapes->scenery;
    found->count = 0;
    for (size_t i = 0; i < scenery->everywhere.count; i++) {
        const Shape *shape = &shapes->items[scenery->everywhere.items[i].item];
        if (shape->piece->plane != NO_PLANE || sweeps(shape, box, from, to))
            LIST_PUSH(*found, scenery->everywhere.items[i]);
    }
    return (!scenery->atlas && scenery->roaming.count == 0) ||
           scenery_search(scenery, box, approx_between(fmin(from, to), fmax(from, to)), found);
}

static Shape shape_of(const carom_world *world, const Piece *piece) {
    int dimension = world->dimension;
    Shape shape = {piece, rounded_vector(piece->vector, dimension), rounded(&piece->scalar),
                   rounded_vector(world->walls[piece->wall].velocity, dimension),
                   .corner = piece_is_corner(piece)};
    if (piece->plane != NO_PLANE || piece->kind == PIECE_EDGE)
        return shape;
    shape.box = box_round(shape.vector, shape.scalar, dimension);
    const Piece *edges = &world->pieces.items[piece->edges];
    for (int k = 0; k < dimension; k++) {
        if (piece_is_flat(piece)) {
            shape.box.low[k] = fmin(rounded(&edges[0].end[k]), rounded(&edges[1].end[k]));
            shape.box.high[k] = fmax(rounded(&edges[0].end[k]), rounded(&edges[1].end[k]));
        }
        shape.size += fmax(fabs(shape.box.low[k]), fabs(shape.box.high[k]));
    }
    return shape;
}

/* Whether two faces that move with a corner end there, and leave it in opposite directions. Every
 * ball that touches it then touches one of them, no less deeply. */
static bool is_seam(const Shapes *shapes, const Shape *corner, Sites *near) {
    const carom_world *world = shapes->world;
    double reach = SAME * (shapes->size + vec_length(shapes->period));
    Box box = box_round(corner->vector, reach, world->dimension);
    LIST(Vec) ways = {0};
    bool seam = false;
    shapes_near(near, shapes, &box, 0, 0);
    for (const Site *site = near->items; site < LIST_END(*near); site++) {
        const Shape *face = &shapes->items[site->item];
        if (!face->piece->edges || vec_distance(face->velocity, corner->velocity) > 0)
            continue;
        Vec point = vec_sub(corner->vector, shapes_shift(shapes, site->image));
        for (int end = 0; end < 2; end++) {
            const Shape *edge = &shapes->items[face->piece->edges + (uint32_t)end];
            if (vec_distance(rounded_vector(edge->piece->end, 2), point) > reach)
                continue;
            for (size_t i = 0; i < ways.count; i++)
                seam = seam || vec_length(vec_addmul(ways.items[i], 1, edge->vector)) <= SAME;
            LIST_PUSH(ways, edge->vector);
        }
    }
    free(ways.items);
    return seam;
}

void shapes_init(Shapes *shapes, const carom_world *world) {
    size_t count = world->pieces.count;
    *shapes = (Shapes){world, memory_new(count, sizeof(Shape)),
                       .period = rounded_vector(world->period, world->dimension)};
    scenery_init(&shapes->scenery, world, true); /* it held when the world was read */
    for (size_t i = 0; i < count; i++) {
        shapes->items[i] = shape_of(world, &world->pieces.items[i]);
        shapes->size = fmax(shapes->size, shapes->items[i].size);
    }
    Sites near = {0};
    for (Shape *shape = shapes->items; shape < shapes->items + count; shape++)
        shape->seam = shape->corner && is_seam(shapes, shape, &near);
    free(near.items);
}

void shapes_clear(Shapes *shapes) {
    scenery_clear(&shapes->scenery);
    free(shapes->items);
}
