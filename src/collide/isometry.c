/* A symmetry fixes the mean of the flights, and in the plane the image of one vector leaves only a
 * rotation and a reflection. Doubles weed out the candidates, and closed forms prove the rest. */
#include "collide/isometry.h"

#include "number/real_exact.h"

enum { SEARCH_MAX_SIZE = 100000, SEARCH_WORK = 2000000000, MAX_IMAGES = 1 << 24 };

/* A ball is two vectors, its position and velocity less the mean's, and its radius and mass. A wall
 * is its normal, a zero, and its distance from the mean's position along that normal. */
enum { VECTORS = 4, FEATURES = 6 };

typedef struct Shape {
    Exact exact[FEATURES];
    Approx approx[FEATURES];
} Shape;

typedef struct Finder {
    const carom_world *world;
    Arith *A;
    Shape *shapes;
    size_t count;
    Grid *grid; /* of the balls' positions */
    Indices near;
    Shape drift;  /* the mean's velocity, which walls must share */
    Shape matrix; /* by rows */
    Isometries result;
} Finder;

static void shape_set(Shape *shape, int feature, Real value) {
    store(&shape->exact[feature], value);
    shape->approx[feature] = approx_from_exact(value);
}

static void shape_clear(Shape *shape) {
    for (int i = 0; i < FEATURES; i++)
        exact_clear(&shape->exact[i]);
}

static void find_mean(Finder *finder, const Flight *flights) {
    Field *field = &finder->A->field;
    size_t count = finder->world->ball_count;
    for (int i = 0; i < VECTORS; i++) {
        Exact *mean = i < 2 ? &finder->result.mean.x[i] : &finder->result.mean.v[i - 2];
        exact_set_si(mean, 0);
        for (size_t ball = 0; ball < count; ball++)
            exact_add(mean, mean, i < 2 ? &flights[ball].x[i] : &flights[ball].v[i - 2], field);
        exact_div(mean, mean, &EXACT_SMALL((slong)count), field);
    }
}

static Box box_around(const Approx *point) {
    return (Box){{approx_lower(point[0]), approx_lower(point[1])},
                 {approx_upper(point[0]), approx_upper(point[1])}};
}

static void describe(Finder *finder, const Flight *flights) {
    const carom_world *world = finder->world;
    const Flight *mean = &finder->result.mean;
    Arith *A = finder->A;
    for (size_t i = 0; i < finder->count; i++, A->used = 0) {
        Shape *shape = &finder->shapes[i];
        const Wall *wall = i < world->ball_count ? NULL : &world->walls[i - world->ball_count];
        for (int k = 0; k < 2; k++) {
            shape_set(shape, k, wall ? &wall->normal[k] : sub(A, &flights[i].x[k], &mean->x[k]));
            shape_set(shape, 2 + k, wall ? &EXACT_ZERO : sub(A, &flights[i].v[k], &mean->v[k]));
        }
        shape_set(shape, 4,
                  wall ? sub(A, &wall->offset,
                             dot(A, vector_load(wall->normal, 2), vector_load(mean->x, 2)))
                       : &world->balls[i].radius);
        shape_set(shape, 5, wall ? &EXACT_ZERO : &world->balls[i].mass);
        Box box = box_around(shape->approx);
        if (!wall)
            grid_place(finder->grid, (uint32_t)i, &box);
    }
    for (int i = 0; i < FEATURES; i++)
        shape_set(&finder->drift, i, i < 2 && world->wall_count ? &mean->v[i] : &EXACT_ZERO);
}

static Approx roughly_mapped(const Finder *finder, const Shape *shape, int feature) {
    if (feature >= VECTORS)
        return shape->approx[feature];
    const Approx *row = &finder->matrix.approx[feature % 2 ? 2 : 0];
    const Approx *vector = &shape->approx[feature - feature % 2];
    return approx_add(approx_mul(row[0], vector[0]), approx_mul(row[1], vector[1]));
}

/* Whether the matrix maps one shape to the other, or to its negative if `flipped`. */
static bool maps_to(Finder *finder, const Shape *from, const Shape *to, bool flipped,
                    bool exactly) {
    Arith *A = finder->A;
    for (int i = 0; i < FEATURES; i++)
        if (approx_sign((flipped ? approx_add : approx_sub)(roughly_mapped(finder, from, i),
                                                            to->approx[i])) != SIGN_UNKNOWN)
            return false;
    for (int i = 0; exactly && i < FEATURES; i++) {
        A->used = 0;
        Real mapped = i >= VECTORS ? &from->exact[i]
                                   : dot(A, vector_load(&finder->matrix.exact[i % 2 ? 2 : 0], 2),
                                         vector_load(&from->exact[i - i % 2], 2));
        if (sign_of(A, (flipped ? add : sub)(A, mapped, &to->exact[i])) != SIGN_ZERO)
            return false;
    }
    return true;
}

static bool find_image(uint32_t *image, Finder *finder, size_t object, bool exactly) {
    const Shape *shape = &finder->shapes[object];
    size_t balls = finder->world->ball_count;
    if (object < balls) {
        Approx point[] = {roughly_mapped(finder, shape, 0), roughly_mapped(finder, shape, 1)};
        Box box = box_around(point);
        grid_search(finder->grid, &box, &finder->near);
    }
    size_t count = object < balls ? finder->near.count : finder->count - balls;
    for (size_t i = 0; i < count; i++) {
        *image = object < balls ? finder->near.items[i] : (uint32_t)(balls + i);
        if (maps_to(finder, shape, &finder->shapes[*image], false, exactly) ||
            (object >= balls && maps_to(finder, shape, &finder->shapes[*image], true, exactly)))
            return true;
    }
    return false;
}

/* Distinct balls have distinct flights, so their images are distinct. Two walls may be one line,
 * and then either serves as the image. */
static bool maps_all(uint32_t *image, Finder *finder, bool exactly) {
    for (size_t i = 0; i < finder->count; i++)
        if (!find_image(&image[i], finder, i, exactly))
            return false;
    return maps_to(finder, &finder->drift, &finder->drift, false, exactly);
}

static Approx rough_square(const Approx *a) {
    return approx_add(approx_mul(a[0], a[0]), approx_mul(a[1], a[1]));
}

/* Tries the rotation, or the reflection, that takes a to b. It is an isometry if their lengths are
 * equal, which is proved here. */
static void try_map(Finder *finder, const Exact *a, const Exact *b, bool reflect) {
    Arith *A = finder->A;
    A->used = 0;
    Vector from = vector_load(a, 2);
    Vector to = vector_load(b, 2);
    Real length = dot(A, from, from);
    if (sign_of(A, sub(A, length, dot(A, to, to))) != SIGN_ZERO)
        return;
    from.at[1] = reflect ? neg(A, from.at[1]) : from.at[1];
    Real cosine = over(A, dot(A, from, to), length);
    Real sine = over(A, sub(A, mul(A, from.at[0], to.at[1]), mul(A, from.at[1], to.at[0])), length);
    Real entries[] = {cosine, reflect ? sine : neg(A, sine), sine,
                      reflect ? neg(A, cosine) : cosine};
    for (int i = 0; i < VECTORS; i++)
        shape_set(&finder->matrix, i, entries[i]);
    Isometry isometry = {memory_new(finder->count, sizeof(uint32_t)), {false}, reflect};
    for (int k = 0; k < 2; k++)
        isometry.fixes[k] =
            reflect ? sign_of(A, add(A, entries[k ? 3 : 0], from_double(A, 1))) == SIGN_ZERO
                    : sign_of(A, sub(A, from_double(A, 1), cosine)) == SIGN_POSITIVE;
    if ((reflect || isometry.fixes[0]) && maps_all(isometry.image, finder, false) &&
        maps_all(isometry.image, finder, true))
        LIST_PUSH(finder->result.found, isometry);
    else
        free(isometry.image);
}

static void search(Finder *finder) {
    size_t balls = finder->world->ball_count;
    size_t anchor = 0;
    while (anchor < 2 * balls &&
           approx_sign(rough_square(&finder->shapes[anchor / 2].approx[anchor % 2 * 2])) !=
               SIGN_POSITIVE &&
           sign_of(finder->A, &finder->shapes[anchor / 2].exact[anchor % 2 * 2]) % 2 == 0)
        anchor++;
    if (anchor == 2 * balls) {
        /* A lone ball is its own mean, and its one mirror is its line of flight. */
        if (approx_sign(rough_square(finder->drift.approx)) == SIGN_POSITIVE)
            try_map(finder, finder->drift.exact, finder->drift.exact, true);
        return;
    }
    const Shape *from = &finder->shapes[anchor / 2];
    size_t at = anchor % 2 * 2;
    for (const Shape *to = finder->shapes; to < finder->shapes + balls; to++) {
        bool alike =
            finder->A->field.work > 0 && finder->result.found.count * finder->count < MAX_IMAGES;
        for (int i = 0; i < VECTORS; i += 2)
            alike = alike && approx_sign(approx_sub(rough_square(&from->approx[i]),
                                                    rough_square(&to->approx[i]))) == SIGN_UNKNOWN;
        for (int reflect = 0; alike && reflect < 2; reflect++)
            try_map(finder, &from->exact[at], &to->exact[at], reflect);
    }
}

Isometries isometries_find(const carom_world *world, const Flight *flights) {
    if (world->dimension != 2)
        return (Isometries){0};
    Finder finder = {.world = world,
                     .A = memory_new(1, sizeof(Arith)),
                     .count = world->ball_count + world->wall_count,
                     .grid = grid_new(world->ball_count, 2)};
    finder.shapes = memory_new(finder.count, sizeof *finder.shapes);
    finder.A->field = field_derive(&world->scope.field, SEARCH_MAX_SIZE, SEARCH_WORK);
    find_mean(&finder, flights);
    describe(&finder, flights);
    search(&finder);
    for (size_t i = 0; i < finder.count; i++)
        shape_clear(&finder.shapes[i]);
    shape_clear(&finder.matrix);
    shape_clear(&finder.drift);
    free(finder.shapes);
    free(finder.near.items);
    grid_free(finder.grid);
    arith_clear(finder.A);
    free(finder.A);
    return finder.result;
}

void isometries_clear(Isometries *isometries) {
    for (size_t i = 0; i < isometries->found.count; i++)
        free(isometries->found.items[i].image);
    free(isometries->found.items);
    flight_clear(&isometries->mean);
}
