#include "collide/stance.h"

#include "number/real_exact.h"

#include <string.h>

enum { STANCE_MAX_SIZE = 100000, STANCE_WORK = 2000000000 };

static Arith *arith_for(const carom_world *world) {
    Arith *A = memory_new(1, sizeof *A);
    A->field = field_derive(&world->scope.field, STANCE_MAX_SIZE, STANCE_WORK);
    return A;
}

static Vector normal_of(const carom_world *world, Contact wall) {
    return vector_load(contact_piece(world, wall)->vector, world->dimension);
}

bool walls_are_square(const carom_world *world, Contact a, Contact b) {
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

static bool find_pulls(Stance *stance, Arith *A, const carom_world *world) {
    Vector own = vector_load(stance->acceleration, world->dimension);
    bool proved = true;
    stance->pulls = memory_new(world->pieces.count, sizeof *stance->pulls);
    for (size_t i = 0; i < world->pieces.count; i++) {
        const Piece *piece = &world->pieces.items[i];
        A->used = 0;
        stance->pulls[i] =
            piece_is_flat(piece)
                ? sign_of(A, dot(A, vector_load(piece->vector, world->dimension), own))
                : SIGN_ZERO;
        proved = proved && stance->pulls[i] != SIGN_UNKNOWN;
    }
    return proved;
}

/* Fills in what follows from the acceleration. */
static bool classify(Stance *stance, Arith *A, const Stances *stances) {
    const carom_world *world = stances->world;
    Vector own = vector_load(stance->acceleration, world->dimension);
    Sign size = sign_of(A, dot(A, own, own));
    bool proved = size != SIGN_UNKNOWN;
    stance->accelerates = size != SIGN_ZERO;
    for (uint32_t i = 0; i < stance->number; i++) {
        const Stance *other = stances->all.items[i];
        if (other->fall != i)
            continue;
        A->used = 0;
        Vector difference = vector_sub(A, own, vector_load(other->acceleration, world->dimension));
        Sign sign = sign_of(A, dot(A, difference, difference));
        proved = proved && sign != SIGN_UNKNOWN;
        if (sign == SIGN_ZERO) {
            stance->fall = i;
            stance->pulls = other->pulls;
            return proved;
        }
    }
    return find_pulls(stance, A, world) && proved;
}

static Stance *add_stance(Stances *stances) {
    Stance *stance = memory_new(1, sizeof *stance);
    stance->fall = stance->number = (uint32_t)stances->all.count;
    LIST_PUSH(stances->all, stance);
    return stance;
}

static bool has_just(const Stance *stance, const Contact *walls, size_t count) {
    bool same = stance->walls.count == count;
    for (size_t i = 0; same && i < count; i++)
        same = stance_holds(stance, walls[i]);
    return same;
}

const Stance *stances_held_by(Stances *stances, const Contact *walls, size_t count) {
    for (size_t i = 0; i < stances->all.count; i++)
        if (has_just(stances->all.items[i], walls, count))
            return stances->all.items[i];
    Stance *stance = add_stance(stances);
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(stance->walls, (Contact){0, walls[i].other, walls[i].image});
    SCOPED(arith_free) Arith *A = arith_for(stances->world);
    bool closed = find_acceleration(stance, A, stances->world);
    return classify(stance, A, stances) && closed ? stance : NULL;
}

bool stances_init(Stances *stances, const carom_world *world) {
    *stances = (Stances){.world = world};
    bool proved = stances_held_by(stances, NULL, 0) != NULL;
    if (!world->has_paddles)
        return proved;
    Stance *aloft = add_stance(stances);
    stances->aloft = aloft;
    for (int k = 0; k < MAX_DIMENSION; k++) {
        aloft->acceleration[k] = EXACT_ZERO;
        for (int j = 0; j < MAX_DIMENSION; j++)
            aloft->along[k][j] = EXACT_SMALL(j == k);
    }
    SCOPED(arith_free) Arith *A = arith_for(world);
    return classify(aloft, A, stances) && proved;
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
        if (stance->fall == stance->number)
            free(stance->pulls);
        free(stance);
    }
    free(stances->all.items);
}

typedef struct Choice {
    Stances *stances;
    const Contacts *walls;
    Contact chosen[MAX_DIMENSION];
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
    const Stance *stance = stances_held_by(choice->stances, choice->chosen, count);
    bool allowed = stance != NULL;
    for (size_t i = 0; allowed && i < choice->walls->count; i++)
        allowed = stance_pull(stance, world, choice->walls->items[i]) != SIGN_NEGATIVE;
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
const Stance *stances_find(Stances *stances, const Contacts *walls) {
    Choice choice = {.stances = stances, .walls = walls};
    if (!try_walls(&choice, 0, 0) || !choice.best)
        return NULL;
    Contacts held = {0};
    for (size_t i = 0; i < walls->count; i++)
        if (stance_pull(choice.best, stances->world, walls->items[i]) == SIGN_ZERO)
            LIST_PUSH(held, walls->items[i]);
    const Stance *stance = stances_held_by(stances, held.items, held.count);
    free(held.items);
    return stance;
}
