/* The keys that say how balls fly and bounce. */
#include "world/reader.h"

#include <string.h>

static const char *const combine_names[] = {[COMBINE_MIN] = "min",
                                            [COMBINE_MAX] = "max",
                                            [COMBINE_PRODUCT] = "product",
                                            [COMBINE_MEAN] = "mean"};
static const char *const contact_keys[] = {"between", "restitution", NULL};

/* A number from 0 to 1. Either end is written as such. */
static bool read_share(Exact *out, Reader *reader, const Node *node, const char *what) {
    if (!read_value(out, reader, node, what))
        return false;
    Sign low = exact_sign(out, reader_field(reader));
    Sign high = exact_compare(out, &EXACT_SMALL(1), reader_field(reader));
    bool outside = low == SIGN_NEGATIVE || high == SIGN_POSITIVE;
    if (outside || low == SIGN_UNKNOWN || high == SIGN_UNKNOWN)
        return document_fail(reader->document, node, reader->error,
                             "%s must be from 0 to 1, and '%s' %s", what, node->text,
                             outside ? "is not" : "can't be told from an end of that range");
    if (low == SIGN_ZERO || high == SIGN_ZERO)
        exact_set_si(out, high == SIGN_ZERO);
    return true;
}

/* Adds a value to the table, and sets `name` to its place. */
static bool read_restitution(uint32_t *name, Reader *reader, const Node *node, const char *what) {
    Restitutions *table = &reader->world->restitutions;
    *name = (uint32_t)table->values.count;
    LIST_PUSH(table->values, EXACT_SMALL(1));
    return !node || read_share(&table->values.items[*name], reader, node, what);
}

static bool read_combine(Reader *reader) {
    const Node *node = node_get(reader->document->root, "combine");
    for (size_t i = 0; node && i < COUNT_OF(combine_names); i++) {
        reader->world->restitutions.combine = (Combine)i;
        if (strcmp(node->text, combine_names[i]) == 0)
            return true;
    }
    return !node ||
           document_fail(reader->document, node, reader->error,
                         "'combine' must be min, max, product or mean, not '%s'", node->text);
}

static bool read_gravity(Reader *reader) {
    carom_world *world = reader->world;
    const Node *node = node_get(reader->document->root, "gravity");
    for (int k = 0; k < MAX_DIMENSION; k++)
        world->gravity[k] = EXACT_ZERO;
    if (node && !read_vector(world->gravity, reader, node, &DIMENSION_ACCELERATION, "'gravity'"))
        return false;
    for (int k = 0; k < world->dimension; k++) {
        Sign sign = exact_sign(&world->gravity[k], reader_field(reader));
        if (sign == SIGN_UNKNOWN)
            return document_fail(reader->document, node, reader->error,
                                 "a coordinate of 'gravity' can't be told from zero");
        if (sign == SIGN_ZERO)
            exact_set_si(&world->gravity[k], 0);
        world->has_gravity = world->has_gravity || sign != SIGN_ZERO;
    }
    return true;
}

bool read_physics(Reader *reader, size_t object_count) {
    Restitutions *table = &reader->world->restitutions;
    table->own = memory_new(object_count, sizeof *table->own);
    table->ball_count = reader->world->ball_count;
    uint32_t name = 0;
    return read_gravity(reader) && read_combine(reader) &&
           read_restitution(&name, reader, node_get(reader->document->root, "restitution"),
                            "'restitution'");
}

bool read_own_restitution(Reader *reader, const Node *node, size_t object) {
    const Node *own = node_get(node, "restitution");
    return !own || read_restitution(&reader->world->restitutions.own[object], reader, own,
                                    reader_part(reader, "restitution"));
}

static bool read_side(uint32_t *side, Reader *reader, const Node *node) {
    size_t object = 0;
    bool known = names_find(&reader->ids, node->text, &object);
    bool balls = strcmp(node->text, "balls") == 0;
    bool kind = balls || strcmp(node->text, "walls") == 0;
    *side = known ? (uint32_t)object : (balls ? ANY_BALL : ANY_WALL);
    if (known && kind)
        return document_fail(reader->document, node, reader->error,
                             "'%s' in 'between' is both a class and an id; rename the object",
                             node->text);
    return known || kind ||
           document_fail(reader->document, node, reader->error,
                         "'%s' in 'between' is not the id of a ball or a wall, nor 'balls' or "
                         "'walls'",
                         node->text);
}

static bool read_sides(uint32_t *sides, Reader *reader, const Node *node) {
    uint32_t a = 0;
    uint32_t b = 0;
    if (node->kind != NODE_LIST || node->count != 2)
        return document_fail(reader->document, node, reader->error,
                             "'between' must be two ids or classes, as in [balls, walls]");
    if (!read_side(&a, reader, node->items[0]) || !read_side(&b, reader, node->items[1]))
        return false;
    sides[0] = FLINT_MIN(a, b);
    sides[1] = FLINT_MAX(a, b);
    size_t balls = reader->world->ball_count;
    if (a >= balls && b >= balls && a != ANY_BALL && b != ANY_BALL)
        return document_fail(reader->document, node, reader->error,
                             "'between' needs a ball: walls never collide with each other");
    return a != b || a == ANY_BALL ||
           document_fail(reader->document, node, reader->error,
                         "'between' names '%s' twice, and a ball never collides with itself",
                         node->items[0]->text);
}

static bool read_override(Reader *reader, const Node *node, size_t place) {
    reader->owner.length = 0;
    text_add(&reader->owner, "an entry of 'contacts'");
    if (!document_check_keys(reader->document, node, contact_keys, reader->owner.chars,
                             reader->error))
        return false;
    const Node *between = reader_required(reader, node, "between");
    const Node *value = between ? reader_required(reader, node, "restitution") : NULL;
    Override entry = {.place = (uint32_t)place};
    if (!value || !read_sides(entry.sides, reader, between) ||
        !read_restitution(&entry.value, reader, value, reader_part(reader, "restitution")))
        return false;
    LIST_PUSH(reader->world->restitutions.overrides, entry);
    return true;
}

static bool refuse_repeats(Reader *reader, const Node *list) {
    const Restitutions *table = &reader->world->restitutions;
    for (size_t i = 1; i < table->overrides.count; i++) {
        const Override *pair = &table->overrides.items[i - 1];
        if (memcmp(pair[0].sides, pair[1].sides, sizeof pair->sides) == 0)
            return document_fail(
                reader->document, list->items[FLINT_MAX(pair[0].place, pair[1].place)],
                reader->error, "'contacts' names this pair twice, first on line %d",
                list->items[FLINT_MIN(pair[0].place, pair[1].place)]->line);
    }
    return true;
}

static bool read_energy_kept(Reader *reader) {
    carom_world *world = reader->world;
    const Node *node = node_get(reader->document->root, "energy_kept");
    exact_set_si(&world->energy_kept, 1);
    if (node && !read_share(&world->energy_kept, reader, node, "'energy_kept'"))
        return false;
    exact_sqrt(&world->speed_kept, &world->energy_kept, reader_field(reader));
    world->is_damped =
        !exact_is_rational(&world->energy_kept) || !fmpq_is_one(&world->energy_kept.rational);
    world->may_stick =
        exact_is_zero(&world->energy_kept) || exact_is_zero(&world->restitutions.values.items[0]);
    if (world->is_damped && !restitutions_are_elastic(&world->restitutions))
        return document_fail(reader->document, node, reader->error,
                             "'energy_kept' scales an elastic bounce, so it can't be combined with "
                             "a restitution below 1");
    return !exact_is_lost(&world->speed_kept) ||
           document_fail(reader->document, node, reader->error,
                         "the root of 'energy_kept' is past the limit on exact values");
}

bool read_contacts(Reader *reader) {
    carom_world *world = reader->world;
    const Node *list = node_get(reader->document->root, "contacts");
    if (list && !document_expect(reader->document, list, NODE_LIST, "'contacts'", reader->error))
        return false;
    for (size_t i = 0; list && i < list->count; i++)
        if (!read_override(reader, list->items[i], i))
            return false;
    if (!restitutions_sort(&world->restitutions, world->ball_count + world->wall_count,
                           reader_field(reader)))
        return document_fail(reader->document, reader->document->root, reader->error,
                             "two restitutions can be neither told apart nor proved equal; write "
                             "them the same way");
    return (!list || refuse_repeats(reader, list)) && read_energy_kept(reader);
}
