#include "collide/stance.h"

#include "number/real_exact.h"

#include <string.h>

enum { STANCE_MAX_SIZE = 100000, STANCE_WORK = 2000000000 };

static Arith *arith_for(const carom_world *world) {
    Arith *A = memory_new(1, sizeof *A);
    A->field = field_derive(&world->scope.field, STANCE_MAX_SIZE, STANCE_WORK);
    return A;
}

static Vector normal_of(const carom_world *world, uint32_t wall) {
    return vector_load(world->walls[wall - world->ball_count].normal, world->dimension);
}

bool walls_are_square(const carom_world *world, uint32_t a, uint32_t b) {
    int axis = sole_axis(normal_of(world, a));
    if (axis >= 0)
        return is_zero(normal_of(world, b).at[axis]);
    SCOPED(arith_free) Arith *A = arith_for(world);
    return sign_of(A, dot(A, normal_of(world, a), normal_of(world, b))) == SIGN_ZERO;
}

static Vector projected(Arith *A, const Stance *stance, Vector x) {
    Vector image = x;
    for (int k = 0; k < x.dimension; k++)
        image.at[k] = copy(A, dot(A, vector_load(stance->along[k], x.dimension), x));
    return image;
}

/* The identity less the projection on the span of the walls' normals, by Gram and Schmidt. */
static bool find_projection(Stance *stance, Arith *A, const carom_world *world) {
    int dimension = world->dimension;
    for (int i = 0; i < dimension * dimension; i++)
        exact_set_si(&stance->along[i / dimension][i % dimension], i / dimension == i % dimension);
    for (size_t i = 0; i < stance->walls.count; i++) {
        A->used = 0;
        Vector normal = projected(A, stance, normal_of(world, stance->walls.items[i]));
        Real length = dot(A, normal, normal);
        Sign sign = sign_of(A, length);
        if (sign == SIGN_UNKNOWN)
            return false;
        for (int k = 0; sign == SIGN_POSITIVE && k < dimension; k++)
            vector_store(stance->along[k],
                         vector_addmul(A, vector_load(stance->along[k], dimension),
                                       neg(A, over(A, normal.at[k], length)), normal));
    }
    return true;
}

static bool find_acceleration(Stance *stance, Arith *A, const carom_world *world) {
    bool closed = find_projection(stance, A, world);
    vector_store(stance->acceleration,
                 projected(A, stance, vector_load(world->gravity, world->dimension)));
    for (int k = 0; k < world->dimension; k++) {
        exact_unmask_rational(&stance->acceleration[k], &A->field);
        closed = closed && exact_is_closed(&stance->acceleration[k]);
    }
    return closed;
}

/* Fills in what follows from the acceleration. */
static bool classify(Stance *stance, Arith *A, const Stances *stances) {
    const carom_world *world = stances->world;
    Vector own = vector_load(stance->acceleration, world->dimension);
    bool proved = true;
    for (size_t i = 0; i < world->wall_count; i++) {
        uint32_t wall = (uint32_t)(world->ball_count + i);
        A->used = 0;
        stance->pulls[i] = stance_holds(stance, wall)
                               ? SIGN_ZERO
                               : sign_of(A, dot(A, normal_of(world, wall), own));
        proved = proved && stance->pulls[i] != SIGN_UNKNOWN;
    }
    stance->fall = stance->number;
    for (uint32_t i = 0; i < stance->number && stance->fall == stance->number; i++) {
        A->used = 0;
        Vector difference =
            vector_sub(A, own, vector_load(stances->all.items[i]->acceleration, world->dimension));
        Sign sign = sign_of(A, dot(A, difference, difference));
        stance->fall = sign == SIGN_ZERO ? i : stance->fall;
        proved = proved && sign != SIGN_UNKNOWN;
    }
    return proved;
}

/* The stance that just these walls hold. One that can't be proved is added all the same, and ends
 * the run. */
static const Stance *held_by(Stances *stances, const uint32_t *walls, size_t count) {
    for (size_t i = 0; i < stances->all.count; i++) {
        const Indices *known = &stances->all.items[i]->walls;
        if (known->count == count &&
            (count == 0 || memcmp(known->items, walls, count * sizeof *walls) == 0))
            return stances->all.items[i];
    }
    Stance *stance = memory_new(1, sizeof *stance);
    stance->number = (uint32_t)stances->all.count;
    stance->pulls = memory_new(stances->world->wall_count, sizeof *stance->pulls);
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(stance->walls, walls[i]);
    LIST_PUSH(stances->all, stance);
    SCOPED(arith_free) Arith *A = arith_for(stances->world);
    return find_acceleration(stance, A, stances->world) && classify(stance, A, stances) ? stance
                                                                                        : NULL;
}

bool stances_init(Stances *stances, const carom_world *world) {
    *stances = (Stances){.world = world};
    return held_by(stances, NULL, 0) != NULL;
}

void stances_clear(Stances *stances) {
    for (size_t i = 0; i < stances->all.count; i++) {
        Stance *stance = stances->all.items[i];
        for (int k = 0; k < MAX_DIMENSION; k++) {
            exact_clear(&stance->acceleration[k]);
            for (int j = 0; j < MAX_DIMENSION; j++)
                exact_clear(&stance->along[k][j]);
        }
        free(stance->walls.items);
        free(stance->pulls);
        free(stance);
    }
    free(stances->all.items);
}

typedef struct Choice {
    Stances *stances;
    uint32_t ball;
    const Indices *walls;
    uint32_t chosen[MAX_DIMENSION];
    const Stance *best;
} Choice;

static Sign compare_strength(const Stance *a, const Stance *b, const carom_world *world) {
    SCOPED(arith_free) Arith *A = arith_for(world);
    Vector first = vector_load(a->acceleration, world->dimension);
    Vector second = vector_load(b->acceleration, world->dimension);
    return sign_of(A, sub(A, dot(A, first, first), dot(A, second, second)));
}

/* Tries the `count` walls chosen so far, and then each way of adding later ones. Holding by more
 * walls only weakens an acceleration, so that is needed only while it enters some wall. */
static bool try_walls(Choice *choice, size_t count, size_t next) {
    const carom_world *world = choice->stances->world;
    const Stance *stance = held_by(choice->stances, choice->chosen, count);
    bool allowed = stance != NULL;
    for (size_t i = 0; allowed && i < choice->walls->count; i++)
        allowed =
            stance_pull(stance, world, choice->ball, choice->walls->items[i]) != SIGN_NEGATIVE;
    if (allowed) {
        Sign order = choice->best ? compare_strength(stance, choice->best, world) : SIGN_POSITIVE;
        choice->best = order == SIGN_POSITIVE ? stance : choice->best;
        return order != SIGN_UNKNOWN;
    }
    for (; stance && count < MAX_DIMENSION && next < choice->walls->count; next++) {
        choice->chosen[count] = choice->walls->items[next];
        if (!try_walls(choice, count + 1, next + 1))
            return false;
    }
    return stance != NULL;
}

/* By Gauss's principle the acceleration is the nearest to gravity g that enters no wall. It is the
 * part of g along some of the walls, and such a part a has |g - a|^2 = |g|^2 - |a|^2. */
const Stance *stances_find(Stances *stances, uint32_t ball, const Indices *walls) {
    Choice choice = {.stances = stances, .ball = ball, .walls = walls};
    if (!try_walls(&choice, 0, 0) || !choice.best)
        return NULL;
    Indices held = {0};
    for (size_t i = 0; i < walls->count; i++)
        if (stance_pull(choice.best, stances->world, ball, walls->items[i]) == SIGN_ZERO)
            LIST_PUSH(held, walls->items[i]);
    const Stance *stance = held_by(stances, held.items, held.count);
    free(held.items);
    return stance;
}
