/* The proof that a linear map takes a figure to itself. */
#include "collide/figure_parts.h"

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
