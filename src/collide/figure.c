#include "collide/figure.h"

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

static Box box_around(const Approx *point, int dimension) {
    Box box = {0};
    for (int k = 0; k < dimension; k++) {
        box.low[k] = approx_lower(point[k]);
        box.high[k] = approx_upper(point[k]);
    }
    return box;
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

enum { TABLES = 3 };

static const Coefficients *table_of(const carom_world *world, int index) {
    const Coefficients *tables[TABLES] = {&world->restitutions, &world->tangentials,
                                          &world->frictions};
    return tables[index];
}

/* Of two balls or two walls, as carom_world_id numbers them. A pocket has none. */
static bool have_same_coefficients(const Figure *figure, uint32_t a, uint32_t b) {
    const carom_world *world = figure->world;
    if (FLINT_MAX(a, b) >= world->ball_count + world->wall_count)
        return true;
    for (int i = 0; i < TABLES; i++)
        if (table_of(world, i)->own[a] != table_of(world, i)->own[b])
            return false;
    return figure->mentions[a] == figure->mentions[b];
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

static const Piece *piece_of(const Figure *figure, size_t object) {
    size_t balls = figure->world->ball_count;
    return object < balls ? NULL : &figure->world->pieces.items[object - balls];
}

static bool is_plane(const Figure *figure, size_t object) {
    return piece_of(figure, object) && piece_of(figure, object)->plane != NO_PLANE;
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

static bool is_turned(const Figure *figure, int row) {
    return row < SHAPE_VECTORS || (row == SHAPE_SPIN && figure->world->dimension == 3);
}

/* A mirror reverses a spin. */
static bool is_negated(const Figure *figure, int row, bool flipped) {
    return flipped != (row == SHAPE_SPIN && figure->turns_over);
}

static Approx roughly_mapped(const Figure *figure, const Shape *shape, int row, int k) {
    if (!is_turned(figure, row))
        return shape->approx[row][k];
    return approx_dot(figure->matrix.approx[k], shape->approx[row],
                      (size_t)figure->world->dimension);
}

/* Whether the matrix maps one shape to the other, or to its negative if `flipped`. With no
 * arithmetic for closed forms, whether it may. */
static bool maps_to(const Figure *figure, const Shape *from, const Shape *to, bool flipped,
                    Arith *A) {
    int dimension = figure->world->dimension;
    for (int i = 0; i < SHAPE_ROWS * dimension; i++) {
        Approx mapped = roughly_mapped(figure, from, i / dimension, i % dimension);
        if (approx_sign((is_negated(figure, i / dimension, flipped) ? approx_add : approx_sub)(
                mapped, to->approx[i / dimension][i % dimension])) != SIGN_UNKNOWN)
            return false;
    }
    for (int i = 0; A && i < SHAPE_ROWS * dimension; i++) {
        int row = i / dimension;
        int k = i % dimension;
        A->used = 0;
        Real mapped = is_turned(figure, row)
                          ? dot(A, vector_load(figure->matrix.exact[k], dimension),
                                vector_load(from->exact[row], dimension))
                          : &from->exact[row][k];
        if (sign_of(A, (is_negated(figure, row, flipped) ? add : sub)(
                           A, mapped, &to->exact[row][k])) != SIGN_ZERO)
            return false;
    }
    return true;
}

/* A particle may be on a plane, where its position does not say which side it is on. */
static bool keeps_sides(const Figure *figure, const uint32_t *image, uint32_t plane, uint32_t other,
                        bool flipped) {
    const carom_world *world = figure->world;
    for (uint32_t ball = 0; world->has_particles && ball < world->ball_count; ball++)
        if (!world_is_paddle(world, ball) &&
            (contact_is_behind(world, (Contact){ball, plane, 0}) !=
             contact_is_behind(world, (Contact){image[ball], other, 0})) != flipped)
            return false;
    return true;
}

static uint32_t owner_of(const Figure *figure, uint32_t object) {
    return contact_object(figure->world, (Contact){0, object, 0});
}

static bool are_of_a_kind(const Figure *figure, uint32_t a, uint32_t b) {
    const Piece *first = piece_of(figure, a);
    const Piece *second = piece_of(figure, b);
    if (!first || !second)
        return !first && !second && !figure->flights[a].pocket == !figure->flights[b].pocket;
    return first->kind == second->kind && first->reflex == second->reflex &&
           !first->edges == !second->edges && first->two_sided == second->two_sided &&
           (piece_is_flat(first) || first->behind == second->behind);
}

/* Where two walls are one, the first rules, so either serves as the image only if they are alike.
 * Two particles may have one flight, and then the search gives up, as their order is not in the
 * figure. */
static bool find_image(uint32_t *image, Figure *figure, uint32_t object, Arith *A) {
    const Shape *shape = &figure->shapes[object];
    bool plane = is_plane(figure, object);
    const Indices *near = plane ? &figure->planes : &figure->near;
    if (!plane) {
        Approx point[MAX_DIMENSION];
        for (int k = 0; k < figure->world->dimension; k++)
            point[k] = roughly_mapped(figure, shape, 0, k);
        Box box = box_around(point, figure->world->dimension);
        grid_search(figure->grid, &box, &figure->near);
    }
    size_t matches = 0;
    size_t balls = 0;
    image[object] = UINT32_MAX;
    for (size_t i = 0; i < near->count; i++) {
        uint32_t other = near->items[i];
        balls += !piece_of(figure, other);
        for (int flipped = 0; flipped <= plane; flipped++) {
            if (are_of_a_kind(figure, object, other) &&
                maps_to(figure, shape, &figure->shapes[other], flipped, A) &&
                (!plane || keeps_sides(figure, image, object, other, flipped))) {
                matches++;
                image[object] = FLINT_MIN(image[object], other);
            }
        }
    }
    if (matches == 0 || (world_is_particle(figure->world, object) && balls > 1))
        return false;
    return !A || (have_same_coefficients(figure, owner_of(figure, object),
                                         owner_of(figure, image[object])) &&
                  (matches == 1 || (piece_of(figure, object) && figure->alike)));
}

/* An object and its image are named by equally many, so if each override has an image, they pair
 * off. Of two that name one object each, the later rules, so those must have the same value. */
static bool keeps_overrides(const Coefficients *table, const uint32_t *owners, size_t count) {
    const Override *single = NULL;
    for (size_t i = 0; i < table->overrides.count; i++) {
        const Override *own = &table->overrides.items[i];
        uint32_t sides[2];
        for (int side = 0; side < 2; side++)
            sides[side] = own->sides[side] < count ? owners[own->sides[side]] : own->sides[side];
        const Override *twin = coefficients_override(table, sides[0], sides[1]);
        bool is_single = own->sides[0] < count && own->sides[1] >= count;
        if (!twin || twin->value != own->value ||
            (is_single && single && single->value != own->value))
            return false;
        single = is_single ? own : single;
    }
    return true;
}

static bool keeps_all_overrides(const Figure *figure, const uint32_t *image) {
    const carom_world *world = figure->world;
    size_t count = world->ball_count + world->wall_count + world->pocket_count;
    uint32_t *owners = memory_new(count, sizeof *owners);
    for (uint32_t object = 0; object < figure->count; object++)
        owners[owner_of(figure, object)] = owner_of(figure, image[object]);
    bool kept = true;
    for (int i = 0; kept && i < TABLES; i++)
        kept = keeps_overrides(table_of(world, i), owners, count);
    free(owners);
    return kept;
}

/* It is 1 or -1, so doubles tell which. */
static Sign determinant_sign(const Figure *figure) {
    const Approx(*q)[MAX_DIMENSION] = figure->matrix.approx;
    if (figure->world->dimension == 2)
        return approx_sign(approx_sub(approx_mul(q[0][0], q[1][1]), approx_mul(q[0][1], q[1][0])));
    Approx across[MAX_DIMENSION];
    for (int k = 0; k < MAX_DIMENSION; k++)
        across[k] = approx_sub(approx_mul(q[1][(k + 1) % 3], q[2][(k + 2) % 3]),
                               approx_mul(q[1][(k + 2) % 3], q[2][(k + 1) % 3]));
    return approx_sign(approx_dot(q[0], across, MAX_DIMENSION));
}

/* At a seam the first wall rules, which no map respects unless the walls are alike. With friction,
 * it would also matter how they move along themselves. */
bool figure_maps_to_itself(uint32_t *image, Figure *figure, Arith *A) {
    const Shape *setting = &figure->shapes[figure->count];
    Sign determinant = determinant_sign(figure);
    if (determinant == SIGN_UNKNOWN || (figure->world->has_edges && !figure->alike) ||
        (figure->world->is_rough && figure->world->has_moving_walls))
        return false;
    figure->turns_over = determinant == SIGN_NEGATIVE;
    for (int pass = 0; pass < 2; pass++) {
        if (!maps_to(figure, setting, setting, false, pass ? A : NULL))
            return false;
        for (uint32_t i = 0; i < figure->count; i++)
            if (!find_image(image, figure, i, pass ? A : NULL))
                return false;
    }
    return keeps_all_overrides(figure, image);
}
