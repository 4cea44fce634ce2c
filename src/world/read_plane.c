/* A wall through two points of the plane, or three of space. */
#include "number/real_exact.h"
#include "world/reader.h"

/* A vector across the points, which is zero if they fix no wall. */
static Vector across(Arith *A, const Exact *points, int dimension) {
    Vector origin = vector_load(points, dimension);
    Vector first = vector_sub(A, vector_load(points + dimension, dimension), origin);
    if (dimension == 2)
        return (Vector){2, {neg(A, first.at[1]), first.at[0]}};
    Vector second = vector_sub(A, vector_load(points + 6, dimension), origin);
    return (Vector){3,
                    {wedge(A, first, second, 1, 2), wedge(A, first, second, 2, 0),
                     wedge(A, first, second, 0, 1)}};
}

/* Returns what is wrong with the points, or NULL. */
static const char *span(Wall *wall, Arith *A, const Exact *points, int dimension) {
    vector_store(wall->normal, across(A, points, dimension));
    for (int k = 0; k < dimension; k++)
        exact_unmask_zero(&wall->normal[k], &A->field);
    Vector normal = vector_load(wall->normal, dimension);
    Real length = dot(A, normal, normal);
    Sign sign = sign_of(A, length);
    if (sign == SIGN_UNKNOWN)
        return dimension == 2 ? "can't be proved to differ" : "can't be proved to fix a plane";
    if (sign == SIGN_ZERO)
        return dimension == 2 ? "are the same, so they fix no line"
                              : "are in a line (collinear), so they fix no plane";
    if (sole_axis(normal) >= 0)
        exact_set_si(&wall->normal[sole_axis(normal)], 1);
    else
        vector_store(wall->normal,
                     vector_scale(A, over(A, from_double(A, 1), root(A, length)), normal));
    store(&wall->offset, dot(A, normal, vector_load(points, dimension)));
    bool lost = exact_is_lost(&wall->offset);
    for (int k = 0; k < dimension; k++)
        lost = lost || exact_is_lost(&wall->normal[k]);
    return lost ? "are too intricate: the wall is past the limit on exact values" : NULL;
}

static bool expect_points(Reader *reader, const Node *through) {
    size_t dimension = (size_t)reader->world->dimension;
    if (through->kind == NODE_LIST && through->count == dimension &&
        through->items[0]->kind == NODE_LIST)
        return true;
    return document_fail(reader->document, through, reader->error,
                         "%s must be %s, since the balls are in %zu dimensions",
                         reader_part(reader, "'through'"),
                         dimension == 2 ? "two points, as in [[0, 0], [1, 0]]"
                                        : "three points, as in [[0, 0, 0], [1, 0, 0], [0, 1, 0]]",
                         dimension);
}

bool read_plane(Wall *wall, Reader *reader, const Node *node) {
    const Node *through = reader_required(reader, node, "through");
    if (!through || !expect_points(reader, through))
        return false;
    size_t count = through->count;
    Exact *points = exact_array_new(count * count);
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++)
        sound = read_vector(points + i * count, reader, through->items[i], &DIMENSION_LENGTH,
                            reader_part(reader, "a point"));
    /* The world's own field works out the root, so that it learns of it. */
    Arith *A = memory_new(1, sizeof *A);
    A->field = *reader_field(reader);
    const char *fault = sound ? span(wall, A, points, (int)count) : NULL;
    reader->world->scope.field = A->field;
    A->field = (Field){0};
    arith_free(&A);
    exact_array_free(points, count * count);
    if (!fault)
        return sound;
    return document_fail(reader->document, through, reader->error, "degenerate wall: %s %s",
                         reader_part(reader, count == 2 ? "the two points" : "the three points"),
                         fault);
}
