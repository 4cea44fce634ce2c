/* The shapes of walls and pockets. */
#include "world/reader.h"

static const char *const shape_keys[] = {[WALL_PLANE] = "through",
                                         [WALL_SEGMENT] = "segment",
                                         [WALL_POLYGON] = "polygon",
                                         [WALL_CIRCLE] = "circle",
                                         [WALL_ARC] = "arc"};
static const char *const circle_keys[] = {"center", "radius", NULL};
static const char *const arc_keys[] = {"center", "radius", "from", "to", NULL};

static bool are_equal(const Exact *a, const Exact *b, int count, Reader *reader) {
    for (int k = 0; k < count; k++)
        if (exact_compare(&a[k], &b[k], reader_field(reader)) != SIGN_ZERO)
            return false;
    return true;
}

/* A polygon may repeat its first corner at the end. */
static bool read_corners(Wall *wall, Reader *reader, const Node *list) {
    bool segment = wall->shape == WALL_SEGMENT;
    if (list->kind != NODE_LIST || (segment ? list->count != 2 : list->count < 3) ||
        list->items[0]->kind != NODE_LIST)
        return document_fail(reader->document, list, reader->error, "%s must be %s",
                             reader_part(reader, segment ? "'segment'" : "'polygon'"),
                             segment ? "two points, as in [[0, 0], [1, 0]]"
                                     : "three points or more, as in [[0, 0], [1, 0], [0, 1]]");
    wall->points = exact_array_new(2 * (wall->point_count = list->count));
    for (size_t i = 0; i < list->count; i++)
        if (!read_vector(&wall->points[2 * i], reader, list->items[i], &DIMENSION_LENGTH,
                         reader_part(reader, "a point")))
            return false;
    Exact *last = &wall->points[2 * (list->count - 1)];
    if (list->count > 3 && are_equal(wall->points, last, 2, reader)) {
        exact_clear(&last[0]);
        exact_clear(&last[1]);
        wall->point_count--;
    }
    return true;
}

static bool read_disc(Wall *wall, Reader *reader, const Node *node) {
    const Node *center = reader_required(reader, node, "center");
    const Node *radius = center ? reader_required(reader, node, "radius") : NULL;
    return radius &&
           read_vector(wall->center, reader, center, &DIMENSION_LENGTH,
                       reader_part(reader, "center")) &&
           read_positive(&wall->radius, reader, radius, &DIMENSION_LENGTH, false,
                         reader_part(reader, "radius"));
}

static bool read_angle(Exact *angle, Exact *direction, Reader *reader, const Node *arc,
                       const char *key) {
    const Node *node = reader_required(reader, arc, key);
    if (!node || !read_value(angle, reader, node, reader_part(reader, key)))
        return false;
    if (exact_is_symbolic(angle))
        return reader_bar_unknowns(reader, node, "the angle of an arc");
    exact_cos_sin(&direction[0], &direction[1], angle, reader_field(reader));
    return true;
}

/* An arc of a whole turn is a circle. */
static bool read_angles(Wall *wall, Reader *reader, const Node *node) {
    wall->points = exact_array_new(2 * (wall->point_count = 2));
    if (!read_angle(&wall->from, &wall->points[0], reader, node, "from") ||
        !read_angle(&wall->to, &wall->points[2], reader, node, "to"))
        return false;
    if (are_equal(&wall->from, &wall->to, 1, reader))
        return document_fail(reader->document, node, reader->error,
                             "degenerate wall: %s are the same angle, so it has no length",
                             reader_part(reader, "'from' and 'to'"));
    if (are_equal(&wall->points[0], &wall->points[2], 2, reader))
        wall->shape = WALL_CIRCLE;
    return true;
}

static bool read_round(Wall *wall, Reader *reader, const Node *node) {
    bool arc = wall->shape == WALL_ARC;
    return document_check_keys(reader->document, node, arc ? arc_keys : circle_keys,
                               reader_part(reader, arc ? "'arc'" : "'circle'"), reader->error) &&
           read_disc(wall, reader, node) && (!arc || read_angles(wall, reader, node));
}

/* Two velocities that can't be proved equal are taken to differ, which only forgoes some proofs. */
static bool read_motion(Wall *wall, Reader *reader, const Node *node) {
    carom_world *world = reader->world;
    if (!read_vector(wall->velocity, reader, node, &DIMENSION_SPEED,
                     reader_part(reader, "velocity")))
        return false;
    bool moves = false;
    for (int k = 0; k < world->dimension; k++) {
        exact_unmask_zero(&wall->velocity[k], reader_field(reader));
        moves = moves || !exact_is_zero(&wall->velocity[k]);
    }
    if (!moves)
        return true;
    Indices *movers = &reader->movers;
    while (wall->motion < movers->count &&
           !are_equal(wall->velocity, world->walls[movers->items[wall->motion]].velocity,
                      world->dimension, reader))
        wall->motion++;
    if (wall->motion++ == movers->count)
        LIST_PUSH(*movers, (uint32_t)(wall - world->walls));
    world->has_moving_walls = world->is_driven = true;
    return true;
}

/* The value under the one key of a shape that the wall has, or NULL. */
static const Node *find_shape(Wall *wall, Reader *reader, const Node *node) {
    const Node *found = NULL;
    for (size_t shape = 0; shape < COUNT_OF(shape_keys); shape++) {
        const Node *value = node_get(node, shape_keys[shape]);
        if (value && found) {
            document_fail(reader->document, value, reader->error,
                          "%s has both '%s' and '%s', and a wall has one shape",
                          text_string(&reader->owner), shape_keys[wall->shape], shape_keys[shape]);
            return NULL;
        }
        wall->shape = value ? (WallShape)shape : wall->shape;
        found = value ? value : found;
    }
    if (!found)
        document_fail(reader->document, node, reader->error,
                      "%s needs 'through', 'segment', 'polygon', 'circle' or 'arc'",
                      text_string(&reader->owner));
    return found;
}

bool read_shape(Wall *wall, Reader *reader, const Node *node) {
    const Node *shape = find_shape(wall, reader, node);
    const Node *velocity = node_get(node, "velocity");
    if (!shape || (velocity && !read_motion(wall, reader, velocity)))
        return false;
    if (wall->shape == WALL_PLANE)
        return read_plane(wall, reader, shape);
    if (wall->shape != WALL_CIRCLE && reader->world->dimension == 3)
        return document_fail(reader->document, shape, reader->error,
                             "%s can't have '%s', since the balls are in 3 dimensions: there a "
                             "wall is a plane ('through') or a sphere ('circle')",
                             text_string(&reader->owner), shape_keys[wall->shape]);
    return (wall->shape <= WALL_POLYGON ? read_corners : read_round)(wall, reader, shape);
}

bool read_pocket(Wall *pocket, Reader *reader, const Node *node) {
    pocket->shape = WALL_POCKET;
    return read_disc(pocket, reader, node);
}
