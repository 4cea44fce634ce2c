/* The keys that give each contact its restitution, tangential restitution and friction. */
#include "world/reader.h"

#include "base/c_locale.h"

#include <string.h>

typedef enum Kind { RESTITUTION, TANGENTIAL, FRICTION, KINDS } Kind;

static const char *const kind_keys[] = {COEFFICIENT_KEYS};
static const char *const contact_keys[] = {"between", COEFFICIENT_KEYS, NULL};
static const char *const combine_names[] = {[COMBINE_MIN] = "min",
                                            [COMBINE_MAX] = "max",
                                            [COMBINE_PRODUCT] = "product",
                                            [COMBINE_MEAN] = "mean"};

static Coefficients *table_of(const Reader *reader, Kind kind) {
    Coefficients *tables[] = {&reader->world->restitutions, &reader->world->tangentials,
                              &reader->world->frictions};
    return tables[kind];
}

bool read_share(Exact *out, Reader *reader, const Node *node, slong least, const char *what) {
    if (!read_value(out, reader, node, what))
        return false;
    Sign low = exact_compare(out, &EXACT_SMALL(least), reader_field(reader));
    Sign high = exact_compare(out, &EXACT_SMALL(1), reader_field(reader));
    bool outside = low == SIGN_NEGATIVE || high == SIGN_POSITIVE;
    reader->objection = outside ? OBJECTION_RANGE : reader->objection;
    if (outside || low == SIGN_UNKNOWN || high == SIGN_UNKNOWN)
        return document_fail(reader->document, node, reader->error,
                             "%s must be from %d to 1, and '%s' %s", what, (int)least, node->text,
                             outside ? "is not" : "can't be told from an end of that range");
    if (low == SIGN_ZERO || high == SIGN_ZERO)
        exact_set_si(out, high == SIGN_ZERO ? 1 : least);
    return true;
}

/* Adds a value to its table, and sets `name` to its place. With no node, it is the default. */
static bool read_coefficient(uint32_t *name, Reader *reader, Kind kind, const Node *node,
                             const char *what) {
    Coefficients *table = table_of(reader, kind);
    *name = UNLIMITED;
    if (kind == FRICTION && (!node || reader_is_infinite(reader, node)))
        return true;
    *name = (uint32_t)table->values.count;
    LIST_PUSH(table->values, EXACT_SMALL(kind == TANGENTIAL ? -1 : 1));
    Exact *value = &table->values.items[*name];
    if (kind == FRICTION)
        return read_positive(value, reader, node, &DIMENSION_PURE, true, what);
    return !node || read_share(value, reader, node, kind == TANGENTIAL ? -1 : 0, what);
}

static bool read_combine(Combine *combine, Reader *reader) {
    const Node *node = node_get(reader->document->root, "combine");
    for (size_t i = 0; node && i < COUNT_OF(combine_names); i++) {
        *combine = (Combine)i;
        if (is_word(node->text, combine_names[i]))
            return true;
    }
    return !node ||
           document_fail(reader->document, node, reader->error,
                         "'combine' must be min, max, product or mean, not '%s'", node->text);
}

/* The product of two smooth sides would be perfectly rough, so the lesser stands in for it. */
bool read_coefficients(Reader *reader, size_t object_count) {
    Combine combine = COMBINE_MIN;
    if (!read_combine(&combine, reader))
        return false;
    for (Kind kind = 0; kind < KINDS; kind++) {
        Coefficients *table = table_of(reader, kind);
        table->own = memory_new(object_count, sizeof *table->own);
        table->ball_count = reader->world->ball_count;
        table->combine = kind == TANGENTIAL && combine == COMBINE_PRODUCT ? COMBINE_MIN : combine;
        reader->what.length = 0;
        text_printf(&reader->what, "'%s'", kind_keys[kind]);
        if (!read_coefficient(&table->own[0], reader, kind,
                              node_get(reader->document->root, kind_keys[kind]),
                              text_string(&reader->what)))
            return false;
        for (size_t i = 1; i < object_count; i++)
            table->own[i] = table->own[0];
    }
    return true;
}

bool read_own_coefficients(Reader *reader, const Node *node, size_t object) {
    for (Kind kind = 0; kind < KINDS; kind++) {
        const Node *own = node_get(node, kind_keys[kind]);
        if (own && !read_coefficient(&table_of(reader, kind)->own[object], reader, kind, own,
                                     reader_part(reader, kind_keys[kind])))
            return false;
    }
    return true;
}

static bool read_side(uint32_t *side, Reader *reader, const Node *node) {
    size_t object = 0;
    bool known = names_find(&reader->ids, node->text, &object) &&
                 object < reader->world->ball_count + reader->world->wall_count;
    bool balls = is_word(node->text, "balls");
    bool kind = balls || is_word(node->text, "walls");
    *side = known ? (uint32_t)object : (balls ? ANY_BALL : ANY_WALL);
    if (known && (strcmp(node->text, "balls") == 0 || strcmp(node->text, "walls") == 0))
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
    Override entry = {.place = (uint32_t)place};
    if (!between || !read_sides(entry.sides, reader, between))
        return false;
    bool given = false;
    for (Kind kind = 0; kind < KINDS; kind++) {
        const Node *value = node_get(node, kind_keys[kind]);
        if (!value)
            continue;
        if (!read_coefficient(&entry.value, reader, kind, value,
                              reader_part(reader, kind_keys[kind])))
            return false;
        Coefficients *table = table_of(reader, kind);
        LIST_PUSH(table->overrides, entry);
        given = true;
    }
    return given || document_fail(reader->document, node, reader->error,
                                  "an entry of 'contacts' needs 'restitution', "
                                  "'tangential_restitution' or 'friction'");
}

static bool refuse_repeats(Reader *reader, const Coefficients *table, const Node *list) {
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

bool read_contacts(Reader *reader) {
    carom_world *world = reader->world;
    const Node *list = node_get(reader->document->root, "contacts");
    if (list && !document_expect(reader->document, list, NODE_LIST, "'contacts'", reader->error))
        return false;
    for (size_t i = 0; list && i < list->count; i++)
        if (!read_override(reader, list->items[i], i))
            return false;
    for (Kind kind = 0; kind < KINDS; kind++) {
        if (!coefficients_sort(table_of(reader, kind), world->ball_count + world->wall_count,
                               reader_field(reader)))
            return document_fail(reader->document, reader->document->root, reader->error,
                                 "two values of '%s' can be neither told apart nor proved equal; "
                                 "write them the same way",
                                 kind_keys[kind]);
        if (list && !refuse_repeats(reader, table_of(reader, kind), list))
            return false;
    }
    return true;
}
