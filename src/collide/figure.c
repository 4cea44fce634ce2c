#include "collide/figure_parts.h"

void shape_set(Shape *shape, int row, int column, Real value) {
    store(&shape->exact[row][column], value);
    shape->approx[row][column] = approx_from_exact(value);
}

static void shape_zero(Shape *shape) {
    for (int i = 0; i < SHAPE_ROWS * MAX_DIMENSION; i++)
        shape->exact[i / MAX_DIMENSION][i % MAX_DIMENSION] = EXACT_ZERO;
}

static void shape_clear(Shape *shape) {
    for (int i = 0; i < SHAPE_ROWS * MAX_DIMENSION; i++)
        exact_clear(&shape->exact[i / MAX_DIMENSION][i % MAX_DIMENSION]);
}

static const Exact *part_of(const Flight *flight, const carom_world *world, int row) {
    return row == 0 ? flight->x : (row == 1 ? flight->v : flight_acceleration(flight, world));
}

static void describe_balls(Figure *figure, Exact *const means[], const Flight *flights, Arith *A) {
    const carom_world *world = figure->world;
    for (int i = 0; i < SHAPE_VECTORS * world->dimension; i++) {
        int row = i / world->dimension;
        int k = i % world->dimension;
        Exact *mean = &means[row][k];
        exact_set_si(mean, 0);
        for (size_t ball = 0; ball < world->ball_count; ball++)
            exact_add(mean, mean, &part_of(&flights[ball], world, row)[k], &A->field);
        exact_div(mean, mean, &EXACT_SMALL((slong)world->ball_count), &A->field);
        for (size_t ball = 0; ball < world->ball_count; ball++, A->used = 0)
            shape_set(&figure->shapes[ball], row, k,
                      sub(A, &part_of(&flights[ball], world, row)[k], mean));
    }
    for (uint32_t ball = 0; ball < world->ball_count; ball++) {
        Shape *shape = &figure->shapes[ball];
        shape_set(shape, SHAPE_SCALARS, 0, &world->balls[ball].radius);
        shape_set(shape, SHAPE_SCALARS, 1, &world->balls[ball].mass);
        for (int k = 0; world->is_rough && k < world_spin_axes(world); k++)
            shape_set(shape, SHAPE_SPIN, k, &flights[ball].w[k]);
        if (world->is_rough)
            shape_set(shape, SHAPE_SCALARS + 1, 0, &world->balls[ball].inertia);
        if (flights[ball].pocket)
            shape_set(shape, SHAPE_SCALARS + 1, 1, &flights[ball].exit);
    }
}

static void set_vector(Shape *shape, int row, Vector x) {
    for (int k = 0; k < x.dimension; k++)
        shape_set(shape, row, k, x.at[k]);
}

/* The sum of an arc's two inward directions points at its middle, and its length gives the angle.
 */
static void describe_piece(Shape *shape, const carom_world *world, const Piece *piece, Vector mean,
                           Arith *A) {
    const Piece *edges = &world->pieces.items[piece->edges];
    Vector own = vector_load(piece->vector, world->dimension);
    Vector velocity = vector_load(world->walls[piece->wall].velocity, world->dimension);
    if (piece->plane != NO_PLANE) {
        set_vector(shape, 0, own);
        shape_set(shape, SHAPE_SCALARS, 0, sub(A, &piece->scalar, dot(A, own, mean)));
        shape_set(shape, SHAPE_SCALARS, 1, dot(A, own, velocity));
        return;
    }
    Vector point = piece->kind == PIECE_EDGE ? vector_load(piece->end, 2) : own;
    if (piece_is_flat(piece))
        set_vector(shape, 2, piece->behind ? vector_neg(A, own) : own);
    else
        shape_set(shape, SHAPE_SCALARS, 0, &piece->scalar);
    if (piece->kind == PIECE_FLAT) {
        Vector span = vector_sub(A, vector_load(edges[1].end, 2), vector_load(edges[0].end, 2));
        point = vector_addmul(A, vector_load(edges[0].end, 2), from_double(A, 0.5), span);
        shape_set(shape, SHAPE_SCALARS, 0, dot(A, span, span));
    } else if (piece->edges) {
        set_vector(shape, 2,
                   vector_addmul(A, vector_load(edges[0].vector, 2), from_double(A, 1),
                                 vector_load(edges[1].vector, 2)));
    }
    set_vector(shape, 0, vector_sub(A, point, mean));
    set_vector(shape, 1, velocity);
}

static void note_coefficients(Figure *figure) {
    const carom_world *world = figure->world;
    size_t objects = world->ball_count + world->wall_count;
    figure->mentions = memory_new(objects, sizeof(uint32_t));
    for (int t = 0; t < TABLES; t++) {
        for (size_t i = 0; i < 2 * table_of(world, t)->overrides.count; i++) {
            uint32_t side = table_of(world, t)->overrides.items[i / 2].sides[i % 2];
            if (side < objects)
                figure->mentions[side]++;
        }
    }
    figure->alike = true;
    for (uint32_t wall = (uint32_t)world->ball_count; wall < objects; wall++)
        figure->alike = figure->alike && figure->mentions[wall] == 0 &&
                        have_same_coefficients(figure, (uint32_t)world->ball_count, wall);
}

void figure_init(Figure *figure, Isometries *isometries, const carom_world *world,
                 const Flight *flights, Arith *A) {
    int dimension = world->dimension;
    size_t count = world->ball_count + world->pieces.count;
    *figure = (Figure){world, flights, memory_new(count + 1, sizeof(Shape)), count,
                       .grid = grid_new(count, dimension)};
    for (size_t i = 0; i <= count; i++)
        shape_zero(&figure->shapes[i]);
    Exact *const means[] = {isometries->mean.x, isometries->mean.v, isometries->fall};
    describe_balls(figure, means, flights, A);
    for (uint32_t object = 0; object < count; object++, A->used = 0) {
        Shape *shape = &figure->shapes[object];
        if (piece_of(figure, object))
            describe_piece(shape, world, piece_of(figure, object), vector_load(means[0], dimension),
                           A);
        Box box = box_around(shape->approx[0], dimension);
        if (is_plane(figure, object))
            LIST_PUSH(figure->planes, object);
        else
            grid_place(figure->grid, object, &box);
    }
    for (int i = 0; (world->pieces.count || world->is_damped) && i < SHAPE_VECTORS * dimension; i++)
        shape_set(&figure->shapes[count], i / dimension, i % dimension,
                  &(i < dimension ? world->gravity : means[i / dimension])[i % dimension]);
    note_coefficients(figure);
}

void figure_clear(Figure *figure) {
    for (size_t i = 0; i <= figure->count; i++)
        shape_clear(&figure->shapes[i]);
    shape_clear(&figure->matrix);
    free(figure->shapes);
    free(figure->mentions);
    free(figure->near.items);
    free(figure->planes.items);
    grid_free(figure->grid);
}
