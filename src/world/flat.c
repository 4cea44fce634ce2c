#include "world/flat.h"

Arith *world_lend_field(carom_world *world) {
    Arith *A = memory_new(1, sizeof *A);
    A->field = world->scope.field;
    A->field.work = field_for_input().work;
    return A;
}

void world_take_field(carom_world *world, Arith *A) {
    world->scope.field = A->field;
    A->field = (Field){0};
    arith_free(&A);
}

/* A vector across the points, which is zero if they fix no wall. */
static Vector across(Arith *A, const Exact *points, int dimension) {
    Vector origin = vector_load(points, dimension);
    Vector first = vector_sub(A, vector_load(points + dimension, dimension), origin);
    if (dimension == 2)
        return (Vector){2, {neg(A, first.at[1]), first.at[0]}};
    Vector second = vector_sub(A, vector_load(points + 6, dimension), origin);
    return cross(A, first, second);
}

const char *flat_through(Exact *unit, Exact *offset, Arith *A, const Exact *points, int dimension) {
    vector_store(unit, across(A, points, dimension));
    for (int k = 0; k < dimension; k++)
        exact_unmask_zero(&unit[k], &A->field);
    Vector normal = vector_load(unit, dimension);
    Real length = dot(A, normal, normal);
    Sign sign = sign_of(A, length);
    if (sign == SIGN_UNKNOWN)
        return dimension == 2 ? "can't be proved to differ" : "can't be proved to fix a plane";
    if (sign == SIGN_ZERO)
        return dimension == 2 ? "are the same, so they fix no line"
                              : "are in a line (collinear), so they fix no plane";
    int first = 0;
    while (is_zero(normal.at[first]))
        first++;
    Real one = from_double(A, sign_of(A, normal.at[first]) == SIGN_NEGATIVE ? -1 : 1);
    if (sole_axis(normal) >= 0)
        exact_set_si(&unit[sole_axis(normal)], 1);
    else
        vector_store(unit, vector_scale(A, over(A, one, root(A, length)), normal));
    store(offset, dot(A, normal, vector_load(points, dimension)));
    bool lost = exact_is_lost(offset);
    for (int k = 0; k < dimension; k++)
        lost = lost || exact_is_lost(&unit[k]);
    return lost ? "are too intricate: the wall is past the limit on exact values" : NULL;
}
