/* From a document to a world of balls. */
#include "world/reader.h"

#include "base/c_locale.h"

#include <string.h>

/* What an id takes, with its place in the index of them. */
enum { ID_BYTES = 96 };

static const char *const world_keys[] = {
    "name",        "let",      "balls",   "walls",          "pockets", "law",
    "until",       "events",   "gravity", "periodic",       "combine", "contacts",
    "energy_kept", "unknowns", "assume",  COEFFICIENT_KEYS, NULL};
static const char *const ball_keys[] = {"id",   "position", "velocity",       "radius", "mass",
                                        "spin", "inertia",  COEFFICIENT_KEYS, NULL};
static const char *const wall_keys[] = {"id",  "through",  "segment",        "polygon", "circle",
                                        "arc", "velocity", COEFFICIENT_KEYS, NULL};
static const char *const pocket_keys[] = {"id", "center", "radius", NULL};

const char *reader_part(Reader *reader, const char *key) {
    reader->what.length = 0;
    text_add(&reader->what, key);
    text_add(&reader->what, " of ");
    text_add(&reader->what, text_string(&reader->owner));
    return text_string(&reader->what);
}

bool read_quantity(Exact *out, Reader *reader, const Node *node, const Dimension *dimension,
                   const char *what) {
    return document_quantity(out, reader->document, node, &reader->world->scope, dimension, what,
                             reader->error);
}

bool read_value(Exact *out, Reader *reader, const Node *node, const char *what) {
    return read_quantity(out, reader, node, &DIMENSION_PURE, what);
}

Field *reader_field(Reader *reader) {
    reader->world->scope.field.work = field_for_input().work;
    return &reader->world->scope.field;
}

bool read_vector(Exact *out, Reader *reader, const Node *node, const Dimension *dimension,
                 const char *what) {
    int axes = reader->world->dimension;
    if (!document_expect_formulas(reader->document, node, what, reader->error))
        return false;
    if (node->count != (size_t)axes)
        return document_fail(
            reader->document, node, reader->error, "%s must have %d coordinates, not %zu: %s%s",
            what, axes, node->count,
            node->count == 2 || node->count == 3
                ? "the first ball's position sets the dimension, and 2D and 3D can't be mixed"
                : "a world has two dimensions or three",
            node->count > 2 ? "; decimals take a point, not a comma" : "");
    for (int k = 0; k < axes; k++)
        if (!read_quantity(&out[k], reader, node->items[k], dimension, what))
            return false;
    return true;
}

bool reader_is_infinite(const Reader *reader, const Node *node) {
    bool worded = is_word(node->text, "inf") || is_word(node->text, "infinity");
    return is_word(node->text, ".inf") || strcmp(node->text, "∞") == 0 ||
           (worded && !scope_find(&reader->world->scope, node->text));
}

bool read_positive(Exact *out, Reader *reader, const Node *node, const Dimension *dimension,
                   bool may_be_zero, const char *what) {
    if (reader_is_infinite(reader, node))
        return document_fail(reader->document, node, reader->error, "%s must be finite", what);
    if (!read_quantity(out, reader, node, dimension, what))
        return false;
    Sign sign = exact_sign(out, reader_field(reader));
    if (sign == SIGN_ZERO)
        exact_set_si(out, 0);
    if (sign == SIGN_POSITIVE || (sign == SIGN_ZERO && may_be_zero))
        return true;
    reader->objection = OBJECTION_RANGE;
    return document_fail(reader->document, node, reader->error, "%s must be %s, and '%s' %s", what,
                         may_be_zero ? "positive or zero" : "positive", node->text,
                         sign == SIGN_UNKNOWN ? "can't be proved so"
                                              : (sign == SIGN_ZERO ? "is zero" : "is negative"));
}

/* Checks an object's keys, and gives it its id: by default "ball1", "ball2", "wall1", ... */
static bool read_identity(char **id, Reader *reader, const Node *node, size_t object) {
    static const char *const kinds[] = {"ball", "wall", "pocket"};
    static const char *const *const keys[] = {ball_keys, wall_keys, pocket_keys};
    const carom_world *world = reader->world;
    const size_t firsts[] = {0, world->ball_count, world->ball_count + world->wall_count};
    int which = (object >= firsts[1]) + (object >= firsts[2]);
    const char *kind = kinds[which];
    const Node *given = node->kind == NODE_MAP ? node_get(node, "id") : NULL;
    if (given && !document_expect(reader->document, given, NODE_SCALAR, "an id", reader->error))
        return false;
    if (given && !*given->text)
        return document_fail(reader->document, given, reader->error, "an id can't be empty");
    Text text = {0};
    if (given)
        text_add(&text, given->text);
    else
        text_printf(&text, "%s%zu", kind, object + 1 - firsts[which]);
    *id = memory_copy_string(text_string(&text));
    text_clear(&text);
    reader->owner.length = 0;
    text_printf(&reader->owner, "%s '%s'", kind, *id);
    size_t earlier = 0;
    if (names_find(&reader->ids, *id, &earlier))
        return document_fail(reader->document, node, reader->error,
                             "the id '%s' is used twice, first on line %d", *id,
                             earlier < world->ball_count
                                 ? world->balls[earlier].line
                                 : world->walls[earlier - world->ball_count].line);
    names_put(&reader->ids, *id, object);
    return document_check_keys(reader->document, node, keys[which], reader->owner.chars,
                               reader->error);
}

const Node *reader_required(Reader *reader, const Node *object, const char *key) {
    const Node *node = node_get(object, key);
    if (!node)
        document_fail(reader->document, object, reader->error, "%s needs '%s'",
                      text_string(&reader->owner), key);
    return node;
}

/* A radius, a mass or an inertia. It keeps its default unless it is given. */
static bool read_own_size(Exact *out, Reader *reader, const Node *ball, const char *key,
                          const Dimension *dimension, bool may_be_zero) {
    const Node *node = node_get(ball, key);
    return !node ||
           read_positive(out, reader, node, dimension, may_be_zero, reader_part(reader, key));
}

static bool read_sizes(Ball *ball, Reader *reader, const Node *node) {
    carom_world *world = reader->world;
    const Node *mass = node_get(node, "mass");
    ball->is_paddle = mass && reader_is_infinite(reader, mass);
    world->has_paddles = world->has_paddles || ball->is_paddle;
    for (int k = 0; ball->is_paddle && k < world->dimension; k++) {
        exact_unmask_zero(&ball->velocity[k], reader_field(reader));
        world->is_driven = world->is_driven || !exact_is_zero(&ball->velocity[k]);
    }
    ball->radius = EXACT_SMALL(1);
    ball->mass = EXACT_SMALL(!ball->is_paddle);
    ball->inertia = world->dimension == 2 ? (Exact){{1, 2}, NULL} : (Exact){{2, 5}, NULL};
    return read_own_size(&ball->radius, reader, node, "radius", &DIMENSION_LENGTH, true) &&
           (ball->is_paddle ||
            read_own_size(&ball->mass, reader, node, "mass", &DIMENSION_MASS, false)) &&
           read_own_size(&ball->inertia, reader, node, "inertia", &DIMENSION_PURE, false);
}

static bool read_spin(Ball *ball, Reader *reader, const Node *node) {
    carom_world *world = reader->world;
    if (!node)
        return true;
    const char *what = reader_part(reader, "spin");
    if ((node->kind == NODE_LIST) != (world->dimension == 3))
        return document_fail(reader->document, node, reader->error, "%s must be %s", what,
                             world->dimension == 3
                                 ? "a vector, as in [0, 0, 1], since the balls are in 3 dimensions"
                                 : "one number, the counter-clockwise rate, since the balls are in "
                                   "2 dimensions");
    ball->spin = exact_array_new(MAX_DIMENSION);
    if (!(world->dimension == 3 ? read_vector : read_quantity)(ball->spin, reader, node,
                                                               &DIMENSION_RATE, what))
        return false;
    bool spins = false;
    for (int k = 0; k < world_spin_axes(world); k++) {
        exact_unmask_zero(&ball->spin[k], reader_field(reader));
        spins = spins || !exact_is_zero(&ball->spin[k]);
    }
    world->has_spin = world->has_spin || spins;
    return !spins || !exact_is_zero(&ball->radius) ||
           document_fail(reader->document, node, reader->error,
                         "%s must be 0: a particle has no size, and can't spin", what);
}

static bool read_ball(Reader *reader, const Node *node, size_t index) {
    Ball *ball = &reader->world->balls[index];
    ball->line = node->line;
    for (int k = 0; k < MAX_DIMENSION; k++)
        ball->position[k] = ball->velocity[k] = EXACT_ZERO;
    if (!read_identity(&ball->id, reader, node, index))
        return false;
    const Node *position = reader_required(reader, node, "position");
    const Node *velocity = node_get(node, "velocity");
    return position &&
           read_vector(ball->position, reader, position, &DIMENSION_LENGTH,
                       reader_part(reader, "position")) &&
           (!velocity || read_vector(ball->velocity, reader, velocity, &DIMENSION_SPEED,
                                     reader_part(reader, "velocity"))) &&
           read_sizes(ball, reader, node) && read_spin(ball, reader, node_get(node, "spin")) &&
           read_own_coefficients(reader, node, index);
}

/* Or a pocket. */
static bool read_wall(Reader *reader, const Node *node, size_t index) {
    Wall *wall = &reader->world->walls[index];
    size_t object = reader->world->ball_count + index;
    wall->line = node->line;
    for (int k = 0; k < MAX_DIMENSION; k++)
        wall->velocity[k] = EXACT_ZERO;
    if (!read_identity(&wall->id, reader, node, object))
        return false;
    if (index >= reader->world->wall_count)
        return read_pocket(wall, reader, node);
    return read_shape(wall, reader, node) && read_own_coefficients(reader, node, object);
}

/* The first ball's position sets it. Anything but three coordinates is read as two, and refused. */
static int dimension_of(const Node *ball) {
    const Node *position = ball->kind == NODE_MAP ? node_get(ball, "position") : NULL;
    return position && position->count == 3 ? 3 : 2;
}

/* [1,5, 2] is three numbers to YAML and two to its writer, unless another vector is plainly of
 * three.
 */
static bool check_decimal_commas(const Reader *reader, const Node *balls) {
    const Node *suspect = NULL;
    for (size_t i = 0; reader->world->dimension == 3 && i < 2 * balls->count; i++) {
        const Node *ball = balls->items[i / 2];
        const Node *vector =
            ball->kind == NODE_MAP ? node_get(ball, i % 2 ? "velocity" : "position") : NULL;
        if (vector && vector->count == 3 && !(vector->joined && vector->spaced))
            return true;
        suspect = suspect ? suspect : vector;
    }
    return !suspect ||
           document_fail(
               reader->document, suspect, reader->error,
               "this may be three coordinates, or two with a decimal comma; decimals take "
               "a point, and coordinates a space after each comma");
}

static bool read_objects(Reader *reader) {
    const carom_document *document = reader->document;
    carom_world *world = reader->world;
    const Node *balls = node_get(document->root, "balls");
    const Node *walls = node_get(document->root, "walls");
    const Node *pockets = node_get(document->root, "pockets");
    if ((balls && !document_expect(document, balls, NODE_LIST, "'balls'", reader->error)) ||
        (walls && !document_expect(document, walls, NODE_LIST, "'walls'", reader->error)) ||
        (pockets && !document_expect(document, pockets, NODE_LIST, "'pockets'", reader->error)))
        return false;
    if (!balls || balls->count == 0)
        return document_fail(document, balls ? balls : document->root, reader->error,
                             "a world needs at least one ball under 'balls'");
    size_t wall_count = walls ? walls->count : 0;
    size_t pocket_count = pockets ? pockets->count : 0;
    if (balls->count + wall_count + pocket_count > MAX_OBJECTS)
        return document_fail(document, balls, reader->error,
                             "the balls and walls are past the limit of %d", MAX_OBJECTS);
    size_t bytes = balls->count * (sizeof(Ball) + ID_BYTES) +
                   (wall_count + pocket_count) * (sizeof(Wall) + ID_BYTES);
    if (!meter_charge(&world->scope.meter, bytes, reader->error))
        return document_locate(document, balls, "the world", reader->error);
    world->balls = memory_new(world->ball_count = balls->count, sizeof *world->balls);
    world->walls =
        memory_new((world->wall_count = wall_count) + (world->pocket_count = pocket_count),
                   sizeof *world->walls);
    world->dimension = dimension_of(balls->items[0]);
    if (!check_decimal_commas(reader, balls) ||
        !read_physics(reader, world->ball_count + wall_count))
        return false;
    for (size_t i = 0; i < world->ball_count; i++)
        if (!read_ball(reader, balls->items[i], i))
            return false;
    for (size_t i = 0; i < wall_count; i++)
        if (!read_wall(reader, walls->items[i], i))
            return false;
    for (size_t i = 0; i < pocket_count; i++)
        if (!read_wall(reader, pockets->items[i], wall_count + i))
            return false;
    return balls->count * world->plane_count <= MAX_BALL_WALL_PAIRS ||
           document_fail(document, balls, reader->error,
                         "the pairs of a ball and an infinite wall are past the limit of %d",
                         MAX_BALL_WALL_PAIRS);
}

static bool read_stop(Reader *reader) {
    carom_world *world = reader->world;
    const Node *until = node_get(reader->document->root, "until");
    const Node *events = node_get(reader->document->root, "events");
    if (until && !read_quantity(&world->until, reader, until, &DIMENSION_TIME, "'until'"))
        return false;
    Sign sign = until ? exact_sign(&world->until, reader_field(reader)) : SIGN_ZERO;
    if (sign != SIGN_ZERO && sign != SIGN_POSITIVE)
        return document_fail(reader->document, until, reader->error,
                             "'until' must be zero or more");
    if (!events)
        return true;
    EXACT_LOCAL(count);
    if (!read_value(&count, reader, events, "'events'"))
        return false;
    if (exact_is_symbolic(&count))
        return reader_bar_unknowns(reader, events, "'events'");
    const fmpq *q = &count.rational;
    if (count.poly || !fmpz_is_one(&q->den) || fmpz_sgn(&q->num) < 0 || !fmpz_fits_si(&q->num))
        return document_fail(reader->document, events, reader->error,
                             "'events' must be a whole number, zero or more");
    world->events = fmpz_get_si(&q->num);
    return true;
}

/* With units, 1 m and 1 kg would be guesses. But if no ball has a mass, any one will do for all. */
static bool check_defaults(Reader *reader) {
    const carom_world *world = reader->world;
    const Node *balls = node_get(reader->document->root, "balls");
    bool weighed = false;
    if (!world->scope.has_units)
        return true;
    for (size_t i = 0; i < balls->count; i++)
        weighed = weighed || (node_get(balls->items[i], "mass") && !world->balls[i].is_paddle);
    for (size_t i = 0; i < balls->count; i++) {
        const Node *ball = balls->items[i];
        bool sized = node_get(ball, "radius") != NULL;
        if (!sized || (weighed && !node_get(ball, "mass")))
            return document_fail(
                reader->document, ball, reader->error,
                "ball '%s' needs %s: a world with units has no default for it", world->balls[i].id,
                sized ? "a 'mass', since another has one" : "a 'radius' (a length)");
    }
    return true;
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

carom_world *world_read(const carom_document *document, const Exact *values, Objection *objection,
                        carom_error *error) {
    carom_world *world = memory_new(1, sizeof *world);
    world->file = memory_copy_string(document->name);

    world->events = -1;
    scope_init(&world->scope);
    Reader reader = {
        .document = document, .world = world, .error = error, .objection = OBJECTION_OTHER};
    bool sound = document_check_keys(document, document->root, world_keys, "the world", error) &&
                 read_words(&reader) && document_read_let(document, &world->scope, error) &&
                 read_unknowns(&reader, values) && (!values || read_assumptions(&reader)) &&
                 scope_evaluate_all(&world->scope, error) && read_objects(&reader) &&
                 read_contacts(&reader) && read_energy_kept(&reader) && read_stop(&reader) &&
                 check_defaults(&reader) && world_cut_walls(world, error) &&
                 world_check_layout(world, error);
    free(reader.movers.items);
    names_clear(&reader.ids);
    text_clear(&reader.owner);
    text_clear(&reader.what);
    const Field *field = &world->scope.field;
    *objection =
        field->misused ? OBJECTION_MISUSE : (field->doubted ? OBJECTION_DOUBT : reader.objection);
    if (!sound) {
        carom_world_free(world);
        return NULL;
    }
    return world;
}

carom_world *carom_world_new(const carom_document *document, carom_error *error) {
    return world_read(document, NULL, &(Objection){0}, error);
}
