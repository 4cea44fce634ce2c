/* The check that nothing overlaps at the start. Doubles clear nearly every pair; the rest, which
 * touch or nearly touch, are decided exactly. */
#include "base/text.h"
#include "number/approx.h"
#include "number/decimal.h"
#include "number/real_exact.h"
#include "world/world.h"

enum { CHECK_MAX_SIZE = 4000000, CHECK_WORK = 2000000000 };

typedef struct Check {
    carom_world *world;
    Arith *A;
    carom_error *error;
} Check;

static Arith *begin(const Check *check) {
    check->A->used = 0;
    check->A->field.work = CHECK_WORK;
    return check->A;
}

static bool doubt(const Check *check, const Ball *ball, const char *other) {
    if (!check->world->doubt) {
        Text text = {0};
        text_printf(&text, "can't prove whether '%s' and '%s' overlap at the start", ball->id,
                    other);
        check->world->doubt = text_take(&text);
    }
    return true;
}

static bool refuse(const Check *check, const Ball *ball, const char *kind, const char *other,
                   int other_line, Real depth) {
    SCOPED(carom_number_clear) carom_number number = {0};
    error_set(check->error, "%s:%d: ball '%s' overlaps %s '%s' (line %d)", check->world->file,
              ball->line, ball->id, kind, other, other_line);
    return decimal_from_exact(&number, depth, 3, 0) &&
           error_append(check->error, " by %s", number.decimal);
}

static bool check_pair(const Check *check, const Ball *ball, const Ball *other) {
    Arith *A = begin(check);
    int dimension = check->world->dimension;
    Vector apart = vector_sub(A, vector_load(ball->position, dimension),
                              vector_load(other->position, dimension));
    Real reach = add(A, &ball->radius, &other->radius);
    Real distance_squared = dot(A, apart, apart);
    Sign sign = sign_of(A, sub(A, distance_squared, square(A, reach)));
    if (sign == SIGN_UNKNOWN)
        return doubt(check, ball, other->id);
    if (sign == SIGN_ZERO && is_zero(reach))
        return error_set(
            check->error,
            "%s:%d: particles '%s' and '%s' (line %d) start at the same point, with no "
            "side of each other to be on",
            check->world->file, ball->line, ball->id, other->id, other->line);
    return sign != SIGN_NEGATIVE || refuse(check, ball, "ball", other->id, other->line,
                                           sub(A, reach, root(A, distance_squared)));
}

/* A particle on a wall is on the side that it moves to, or else on the side that gravity holds it
 * down from. */
static bool choose_side(const Check *check, const Ball *ball, const Wall *wall, bool *behind) {
    Arith *A = begin(check);
    int dimension = check->world->dimension;
    Vector normal = vector_load(wall->normal, dimension);
    Sign side = sign_of(A, dot(A, normal, vector_load(ball->velocity, dimension)));
    if (side == SIGN_ZERO)
        side = sign_of(A, neg(A, dot(A, normal, vector_load(check->world->gravity, dimension))));
    *behind = side == SIGN_NEGATIVE;
    return side == SIGN_NEGATIVE || side == SIGN_POSITIVE ||
           error_set(check->error,
                     "%s:%d: particle '%s' starts on wall '%s' (line %d) with no side to be on; "
                     "move it off the wall, or give it a velocity away from it",
                     check->world->file, ball->line, ball->id, wall->id, wall->line);
}

static bool check_wall_exactly(const Check *check, const Ball *ball, const Wall *wall,
                               bool *behind) {
    Arith *A = begin(check);
    int dimension = check->world->dimension;
    Real height =
        sub(A, dot(A, vector_load(wall->normal, dimension), vector_load(ball->position, dimension)),
            &wall->offset);
    Sign side = sign_of(A, height);
    if (side == SIGN_ZERO && is_zero(&ball->radius))
        return choose_side(check, ball, wall, behind);
    *behind = side == SIGN_NEGATIVE;
    Real depth = (*behind ? add : sub)(A, &ball->radius, height);
    Sign sign = sign_of(A, depth);
    if (sign == SIGN_POSITIVE &&
        (side != SIGN_UNKNOWN || sign_of(A, add(A, &ball->radius, height)) == SIGN_POSITIVE))
        return refuse(check, ball, "wall", wall->id, wall->line, depth);
    return (side != SIGN_UNKNOWN && sign != SIGN_UNKNOWN) || doubt(check, ball, wall->id);
}

/* A position and a radius, or a normal and an offset. */
typedef struct Shape {
    Approx vector[MAX_DIMENSION];
    Approx scalar;
} Shape;

static Shape shape_of(const Exact *vector, const Exact *scalar, int dimension) {
    Shape shape = {.scalar = approx_from_exact(scalar)};
    for (int k = 0; k < dimension; k++)
        shape.vector[k] = approx_from_exact(&vector[k]);
    return shape;
}

static bool check_walls(const Check *check, size_t index, const Shape *ball, const Shape *walls) {
    carom_world *world = check->world;
    for (size_t w = 0; w < world->wall_count; w++) {
        bool *behind = &world->behind[index * world->wall_count + w];
        Approx height = approx_neg(walls[w].scalar);
        for (int k = 0; k < world->dimension; k++)
            height = approx_add(height, approx_mul(walls[w].vector[k], ball->vector[k]));
        *behind = approx_sign(approx_add(height, ball->scalar)) == SIGN_NEGATIVE;
        if (!*behind && approx_sign(approx_sub(height, ball->scalar)) != SIGN_POSITIVE &&
            !check_wall_exactly(check, &world->balls[index], &world->walls[w], behind))
            return false;
    }
    return true;
}

static bool check_balls(const Check *check, const Shape *walls) {
    const carom_world *world = check->world;
    Grid *grid = grid_new(world->ball_count, world->dimension);
    Indices near = {0};
    bool sound = true;
    for (size_t i = 0; sound && i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        Shape shape = shape_of(ball->position, &ball->radius, world->dimension);
        check->world->has_particles |= exact_is_zero(&ball->radius);
        Box box = {0};
        for (int k = 0; k < world->dimension; k++) {
            box.low[k] = approx_lower(approx_sub(shape.vector[k], shape.scalar));
            box.high[k] = approx_upper(approx_add(shape.vector[k], shape.scalar));
        }
        grid_search(grid, &box, &near);
        grid_place(grid, (uint32_t)i, &box);
        for (size_t j = 0; sound && j < near.count; j++)
            sound = check_pair(check, ball, &world->balls[near.items[j]]);
        sound = sound && check_walls(check, i, &shape, walls);
    }
    free(near.items);
    grid_free(grid);
    return sound;
}

bool world_check_layout(carom_world *world, carom_error *error) {
    world->behind = memory_new(world->ball_count * world->wall_count, sizeof *world->behind);
    Shape *walls = memory_new(world->wall_count, sizeof *walls);
    for (size_t w = 0; w < world->wall_count; w++)
        walls[w] = shape_of(world->walls[w].normal, &world->walls[w].offset, world->dimension);
    Check check = {world, memory_new(1, sizeof(Arith)), error};
    check.A->field = field_derive(&world->scope.field, CHECK_MAX_SIZE, CHECK_WORK);
    bool sound = check_balls(&check, walls);
    arith_free(&check.A);
    free(walls);
    return sound;
}
