/* A wall through two points of the plane, or three of space. */
#include "world/flat.h"
#include "world/reader.h"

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

/* Otherwise its images would fill the box. */
static bool check_periods(const Wall *wall, Reader *reader, const Node *through) {
    for (int k = 0; k < reader->world->dimension; k++)
        if (!exact_is_zero(&reader->world->period[k]) && !exact_is_zero(&wall->normal[k]))
            return document_fail(reader->document, through, reader->error,
                                 "%s is infinite, and crosses the %c axis, which is periodic; put "
                                 "null for that side of 'periodic', or use a finite wall",
                                 text_string(&reader->owner), "xyz"[k]);
    return true;
}

bool read_plane(Wall *wall, Reader *reader, const Node *through) {
    if (!expect_points(reader, through))
        return false;
    size_t count = through->count;
    Exact *points = exact_array_new(count * count);
    bool sound = true;
    for (size_t i = 0; sound && i < count; i++)
        sound = read_vector(points + i * count, reader, through->items[i], &DIMENSION_LENGTH,
                            reader_part(reader, "a point"));
    Arith *A = world_lend_field(reader->world);
    const char *fault =
        sound ? flat_through(wall->normal, &wall->offset, A, points, (int)count) : NULL;
    world_take_field(reader->world, A);
    wall->plane = reader->world->plane_count++;
    exact_array_free(points, count * count);
    if (!fault)
        return sound && check_periods(wall, reader, through);
    return document_fail(reader->document, through, reader->error, "degenerate wall: %s %s",
                         reader_part(reader, count == 2 ? "the two points" : "the three points"),
                         fault);
}
