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
        Box box = box_around(shape->approx[0], world->dimension);
        shape_set(shape, SHAPE_SCALARS, 0, &world->balls[ball].radius);
        shape_set(shape, SHAPE_SCALARS, 1, &world->balls[ball].mass);
        grid_place(figure->grid, ball, &box);
    }
}

void figure_init(Figure *figure, Isometries *isometries, const carom_world *world,
                 const Flight *flights, Arith *A) {
    int dimension = world->dimension;
    size_t count = world->ball_count + world->wall_count;
    *figure = (Figure){world, memory_new(count + 1, sizeof(Shape)), count,
                       memory_new(count, sizeof(uint32_t)),
                       .grid = grid_new(world->ball_count, dimension)};
    for (size_t i = 0; i <= count; i++)
        shape_zero(&figure->shapes[i]);
    Exact *const means[] = {isometries->mean.x, isometries->mean.v, isometries->fall};
    describe_balls(figure, means, flights, A);
    for (size_t i = 0; i < world->wall_count; i++, A->used = 0) {
        const Wall *wall = &world->walls[i];
        Shape *shape = &figure->shapes[world->ball_count + i];
        for (int k = 0; k < dimension; k++)
            shape_set(shape, 0, k, &wall->normal[k]);
        shape_set(
            shape, SHAPE_SCALARS, 0,
            sub(A, &wall->offset,
                dot(A, vector_load(wall->normal, dimension), vector_load(means[0], dimension))));
    }
    for (int i = 0; (world->wall_count || world->is_damped) && i < SHAPE_VECTORS * dimension; i++)
        shape_set(&figure->shapes[count], i / dimension, i % dimension,
                  &(i < dimension ? world->gravity : means[i / dimension])[i % dimension]);
    for (size_t i = 0; i < 2 * world->restitutions.overrides.count; i++) {
        uint32_t side = world->restitutions.overrides.items[i / 2].sides[i % 2];
        if (side < count)
            figure->mentions[side]++;
    }
}

void figure_clear(Figure *figure) {
    for (size_t i = 0; i <= figure->count; i++)
        shape_clear(&figure->shapes[i]);
    shape_clear(&figure->matrix);
    free(figure->shapes);
    free(figure->mentions);
    free(figure->near.items);
    grid_free(figure->grid);
}

static Approx roughly_mapped(const Figure *figure, const Shape *shape, int row, int k) {
    if (row == SHAPE_SCALARS)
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
        if (approx_sign((flipped ? approx_add : approx_sub)(
                mapped, to->approx[i / dimension][i % dimension])) != SIGN_UNKNOWN)
            return false;
    }
    for (int i = 0; A && i < SHAPE_ROWS * dimension; i++) {
        int row = i / dimension;
        int k = i % dimension;
        A->used = 0;
        Real mapped = row == SHAPE_SCALARS ? &from->exact[row][k]
                                           : dot(A, vector_load(figure->matrix.exact[k], dimension),
                                                 vector_load(from->exact[row], dimension));
        if (sign_of(A, (flipped ? add : sub)(A, mapped, &to->exact[row][k])) != SIGN_ZERO)
            return false;
    }
    return true;
}

/* A particle may be on a wall, where its position does not say which side it is on. */
static bool keeps_sides(const Figure *figure, const uint32_t *image, size_t wall, bool flipped) {
    const carom_world *world = figure->world;
    for (size_t ball = 0; world->has_particles && ball < world->ball_count; ball++)
        if ((world_is_behind(world, ball, wall - world->ball_count) !=
             world_is_behind(world, image[ball], image[wall] - world->ball_count)) != flipped)
            return false;
    return true;
}

static bool find_image(uint32_t *image, Figure *figure, size_t object, Arith *A) {
    const Shape *shape = &figure->shapes[object];
    const uint32_t *own = figure->world->restitutions.own;
    size_t balls = figure->world->ball_count;
    bool wall = object >= balls;
    if (!wall) {
        Approx point[MAX_DIMENSION];
        for (int k = 0; k < figure->world->dimension; k++)
            point[k] = roughly_mapped(figure, shape, 0, k);
        Box box = box_around(point, figure->world->dimension);
        grid_search(figure->grid, &box, &figure->near);
        if (world_is_particle(figure->world, object) && figure->near.count > 1)
            return false;
    }
    size_t matches = 0;
    uint32_t match = 0;
    for (size_t i = 0; i < (wall ? figure->count - balls : figure->near.count); i++) {
        uint32_t other = image[object] = wall ? (uint32_t)(balls + i) : figure->near.items[i];
        for (int flipped = 0; flipped <= wall; flipped++) {
            if (own[other] == own[object] && figure->mentions[other] == figure->mentions[object] &&
                maps_to(figure, shape, &figure->shapes[other], flipped, A) &&
                (!wall || keeps_sides(figure, image, object, flipped))) {
                match = matches++ ? match : other;
            }
        }
    }
    image[object] = match;
    return matches == 1 || (matches > 1 && (!A || world_is_elastic(figure->world)));
}

/* An object and its image are named by equally many, so if each override has an image, they pair
 * off. Of two that name one object each, the later rules, so those must have the same value. */
static bool keeps_overrides(const Figure *figure, const uint32_t *image) {
    const Restitutions *table = &figure->world->restitutions;
    const Override *single = NULL;
    for (size_t i = 0; i < table->overrides.count; i++) {
        const Override *own = &table->overrides.items[i];
        uint32_t sides[2];
        for (int side = 0; side < 2; side++)
            sides[side] =
                own->sides[side] < figure->count ? image[own->sides[side]] : own->sides[side];
        const Override *twin = restitutions_override(table, sides[0], sides[1]);
        bool is_single = own->sides[0] < figure->count && own->sides[1] >= figure->count;
        if (!twin || twin->value != own->value ||
            (is_single && single && single->value != own->value))
            return false;
        single = is_single ? own : single;
    }
    return true;
}

/* Two walls may be one, and if all is elastic then either serves as the image. Two particles may
 * have one flight, and then the search gives up, as their order is not in the figure. */
bool figure_maps_to_itself(uint32_t *image, Figure *figure, Arith *A) {
    const Shape *setting = &figure->shapes[figure->count];
    for (int pass = 0; pass < 2; pass++) {
        if (!maps_to(figure, setting, setting, false, pass ? A : NULL))
            return false;
        for (size_t i = 0; i < figure->count; i++)
            if (!find_image(image, figure, i, pass ? A : NULL))
                return false;
    }
    return keeps_overrides(figure, image);
}
