/* From a document to a world of balls. */
#include "base/text.h"
#include "world/document.h"
#include "world/world.h"

#include <string.h>

static const char *const world_keys[] = {"name",  "let",    "balls",       "walls",   "law",
                                         "until", "events", "restitution", "gravity", NULL};
static const char *const ball_keys[] = {"id", "position", "velocity", "radius", "mass", NULL};
static const char *const wall_keys[] = {"id", "through", NULL};

typedef struct Reader {
    const carom_document *document;
    carom_world *world;
    carom_error *error;
    Names ids;
    Text owner; /* the object being read, as in "ball 'b'" */
    Text what;
} Reader;

/* Names a key of the object being read. The text lasts until the next call. */
static const char *part(Reader *reader, const char *key) {
    reader->what.length = 0;
    text_add(&reader->what, key);
    text_add(&reader->what, " of ");
    text_add(&reader->what, text_string(&reader->owner));
    return text_string(&reader->what);
}

static bool read_value(Exact *out, Reader *reader, const Node *node, const char *what) {
    return document_value(out, reader->document, node, &reader->world->scope, what, reader->error);
}

static Field *field_of(Reader *reader) {
    reader->world->scope.field.work = field_for_input().work;
    return &reader->world->scope.field;
}

static bool read_vector(Exact *out, Reader *reader, const Node *node, const char *what) {
    int dimension = reader->world->dimension;
    if (!document_expect_formulas(reader->document, node, what, reader->error))
        return false;
    if (node->count != (size_t)dimension)
        return document_fail(
            reader->document, node, reader->error, "%s must have %d coordinates, not %zu%s", what,
            dimension, node->count,
            node->count > (size_t)dimension
                ? "; worlds have two dimensions, and decimals take a point, not a comma"
                : "");
    for (int k = 0; k < dimension; k++)
        if (!read_value(&out[k], reader, node->items[k], what))
            return false;
    return true;
}

/* A radius or a mass, which is 1 unless it is given. */
static bool read_size(Exact *out, Reader *reader, const Node *ball, const char *key) {
    const Node *node = node_get(ball, key);
    exact_set_si(out, 1);
    if (!node)
        return true;
    if (strcmp(node->text, "inf") == 0 && !scope_find(&reader->world->scope, "inf"))
        return document_fail(reader->document, node, reader->error, "%s must be finite",
                             part(reader, key));
    if (!read_value(out, reader, node, part(reader, key)))
        return false;
    Sign sign = exact_sign(out, field_of(reader));
    return sign == SIGN_POSITIVE ||
           document_fail(reader->document, node, reader->error, "%s must be positive, and '%s' %s",
                         part(reader, key), node->text,
                         sign == SIGN_UNKNOWN ? "can't be proved so"
                                              : (sign == SIGN_ZERO ? "is zero" : "is negative"));
}

/* Checks an object's keys, and gives it its id: by default "ball1", "ball2", "wall1", ... */
static bool read_identity(char **id, Reader *reader, const Node *node, const char *kind,
                          size_t index, const char *const *keys) {
    const Node *given = node->kind == NODE_MAP ? node_get(node, "id") : NULL;
    if (given && !document_expect(reader->document, given, NODE_SCALAR, "an id", reader->error))
        return false;
    if (given && !*given->text)
        return document_fail(reader->document, given, reader->error, "an id can't be empty");
    Text text = {0};
    if (given)
        text_add(&text, given->text);
    else
        text_printf(&text, "%s%zu", kind, index + 1);
    *id = text_take(&text);
    reader->owner.length = 0;
    text_printf(&reader->owner, "%s '%s'", kind, *id);
    size_t earlier = 0;
    if (names_find(&reader->ids, *id, &earlier))
        return document_fail(reader->document, node, reader->error,
                             "the id '%s' is used twice, first on line %zu", *id, earlier);
    names_put(&reader->ids, *id, (size_t)node->line);
    return document_check_keys(reader->document, node, keys, reader->owner.chars, reader->error);
}

static const Node *required(Reader *reader, const Node *object, const char *key) {
    const Node *node = node_get(object, key);
    if (!node)
        document_fail(reader->document, object, reader->error, "%s needs '%s'",
                      text_string(&reader->owner), key);
    return node;
}

static bool read_ball(Reader *reader, const Node *node, size_t index) {
    Ball *ball = &reader->world->balls[index];
    ball->line = node->line;
    for (int k = 0; k < MAX_DIMENSION; k++)
        ball->position[k] = ball->velocity[k] = EXACT_ZERO;
    if (!read_identity(&ball->id, reader, node, "ball", index, ball_keys))
        return false;
    const Node *position = required(reader, node, "position");
    const Node *velocity = node_get(node, "velocity");
    return position && read_vector(ball->position, reader, position, part(reader, "position")) &&
           (!velocity || read_vector(ball->velocity, reader, velocity, part(reader, "velocity"))) &&
           read_size(&ball->radius, reader, node, "radius") &&
           read_size(&ball->mass, reader, node, "mass");
}

static void dot_product(Exact *out, const Exact *a, const Exact *b, int dimension, Field *field) {
    EXACT_LOCAL(product);
    exact_set_si(out, 0);
    for (int k = 0; k < dimension; k++) {
        exact_mul(&product, &a[k], &b[k], field);
        exact_add(out, out, &product, field);
    }
}

/* Sets the wall to the line through two points. Returns what is wrong with them, or NULL. */
static const char *span_line(Wall *wall, const Exact *p, const Exact *q, Field *field) {
    EXACT_LOCAL(length);
    exact_sub(&wall->normal[0], &p[1], &q[1], field);
    exact_sub(&wall->normal[1], &q[0], &p[0], field);
    dot_product(&length, wall->normal, wall->normal, 2, field);
    Sign sign = exact_sign(&length, field);
    if (sign != SIGN_POSITIVE)
        return sign == SIGN_ZERO ? "are the same, so they fix no line"
                                 : "can't be proved to differ";

    for (int k = 0; k < 2; k++)
        exact_unmask_zero(&wall->normal[k], field);
    bool along_axis = exact_is_zero(&wall->normal[0]) || exact_is_zero(&wall->normal[1]);
    if (!along_axis) {
        exact_sqrt(&length, &length, field);
        exact_inv(&length, &length, field);
    }
    for (int k = 0; k < 2; k++) {
        if (along_axis)
            exact_set_si(&wall->normal[k], !exact_is_zero(&wall->normal[k]));
        else
            exact_mul(&wall->normal[k], &wall->normal[k], &length, field);
    }
    dot_product(&wall->offset, wall->normal, p, 2, field);
    bool lost = exact_is_lost(&wall->normal[0]) || exact_is_lost(&wall->normal[1]) ||
                exact_is_lost(&wall->offset);
    return lost ? "are too intricate: the line is past the limit on exact values" : NULL;
}

static bool read_wall(Reader *reader, const Node *node, size_t index) {
    Wall *wall = &reader->world->walls[index];
    wall->line = node->line;
    if (!read_identity(&wall->id, reader, node, "wall", index, wall_keys))
        return false;
    const Node *through = required(reader, node, "through");
    if (!through)
        return false;
    if (through->kind != NODE_LIST || through->count != 2 || through->items[0]->kind != NODE_LIST)
        return document_fail(reader->document, through, reader->error,
                             "%s must be two points, as in [[0, 0], [1, 0]]",
                             part(reader, "'through'"));
    Exact *points = exact_array_new(4);
    bool sound = read_vector(points, reader, through->items[0], part(reader, "a point")) &&
                 read_vector(points + 2, reader, through->items[1], part(reader, "a point"));
    const char *fault = sound ? span_line(wall, points, points + 2, field_of(reader)) : NULL;
    exact_array_free(points, 4);
    return sound && (!fault || document_fail(reader->document, through, reader->error,
                                             "degenerate wall: %s %s",
                                             part(reader, "the two points"), fault));
}

static bool read_objects(Reader *reader) {
    const carom_document *document = reader->document;
    carom_world *world = reader->world;
    const Node *balls = node_get(document->root, "balls");
    const Node *walls = node_get(document->root, "walls");
    if ((balls && !document_expect(document, balls, NODE_LIST, "'balls'", reader->error)) ||
        (walls && !document_expect(document, walls, NODE_LIST, "'walls'", reader->error)))
        return false;
    if (!balls || balls->count == 0)
        return document_fail(document, balls ? balls : document->root, reader->error,
                             "a world needs at least one ball under 'balls'");
    size_t wall_count = walls ? walls->count : 0;
    if (balls->count + wall_count > MAX_OBJECTS || balls->count * wall_count > MAX_BALL_WALL_PAIRS)
        return document_fail(document, balls, reader->error,
                             "the numbers of balls and walls are past the limit");
    world->balls = memory_new(world->ball_count = balls->count, sizeof *world->balls);
    world->walls = memory_new(world->wall_count = wall_count, sizeof *world->walls);
    for (size_t i = 0; i < world->ball_count; i++)
        if (!read_ball(reader, balls->items[i], i))
            return false;
    for (size_t i = 0; i < wall_count; i++)
        if (!read_wall(reader, walls->items[i], i))
            return false;
    return true;
}

static bool read_stop(Reader *reader) {
    carom_world *world = reader->world;
    const Node *until = node_get(reader->document->root, "until");
    const Node *events = node_get(reader->document->root, "events");
    if (until && !read_value(&world->until, reader, until, "'until'"))
        return false;
    Sign sign = until ? exact_sign(&world->until, field_of(reader)) : SIGN_ZERO;
    if (sign != SIGN_ZERO && sign != SIGN_POSITIVE)
        return document_fail(reader->document, until, reader->error,
                             "'until' must be zero or more");
    if (!events)
        return true;
    EXACT_LOCAL(count);
    if (!read_value(&count, reader, events, "'events'"))
        return false;
    const fmpq *q = &count.rational;
    if (count.poly || !fmpz_is_one(&q->den) || fmpz_sgn(&q->num) < 0 || !fmpz_fits_si(&q->num))
        return document_fail(reader->document, events, reader->error,
                             "'events' must be a whole number, zero or more");
    world->events = fmpz_get_si(&q->num);
    return true;
}

/* Collisions are elastic and flights are straight. A file may say so, and nothing else. */
static bool read_physics(Reader *reader) {
    const Node *restitution = node_get(reader->document->root, "restitution");
    const Node *gravity = node_get(reader->document->root, "gravity");
    Exact *values = exact_array_new(MAX_DIMENSION + 1);
    bool sound = (!restitution ||
                  read_value(&values[MAX_DIMENSION], reader, restitution, "'restitution'")) &&
                 (!gravity || read_vector(values, reader, gravity, "'gravity'"));
    if (sound && restitution &&
        exact_compare(&values[MAX_DIMENSION], &EXACT_SMALL(1), field_of(reader)) != SIGN_ZERO)
        sound = document_fail(reader->document, restitution, reader->error,
                              "a restitution other than 1 is not supported");
    for (int k = 0; sound && k < MAX_DIMENSION; k++)
        if (!exact_is_zero(&values[k]))
            sound = document_fail(reader->document, gravity, reader->error,
                                  "gravity other than 0 is not supported");
    exact_array_free(values, MAX_DIMENSION + 1);
    return sound;
}

static bool read_words(Reader *reader) {
    const carom_document *document = reader->document;
    const Node *name = node_get(document->root, "name");
    const Node *law = node_get(document->root, "law");
    if ((name && !document_expect(document, name, NODE_SCALAR, "'name'", reader->error)) ||
        (law && !document_expect(document, law, NODE_SCALAR, "'law'", reader->error)))
        return false;
    reader->world->name = memory_copy_string(name ? name->text : document->name);
    return !law || carom_law_parse(&reader->world->law, law->text, reader->error) ||
           document_locate(document, law, "'law'", reader->error);
}

carom_world *carom_world_new(const carom_document *document, carom_error *error) {
    carom_world *world = memory_new(1, sizeof *world);
    world->file = memory_copy_string(document->name);
    world->dimension = 2;
    world->events = -1;
    scope_init(&world->scope);
    Reader reader = {.document = document, .world = world, .error = error};
    bool sound = document_check_keys(document, document->root, world_keys, "the world", error) &&
                 read_words(&reader) && document_read_let(document, &world->scope, error) &&
                 scope_evaluate_all(&world->scope, error) && read_objects(&reader) &&
                 read_physics(&reader) && read_stop(&reader) && world_check_layout(world, error);
    names_clear(&reader.ids);
    text_clear(&reader.owner);
    text_clear(&reader.what);
    if (sound)
        return world;
    carom_world_free(world);
    return NULL;
}
