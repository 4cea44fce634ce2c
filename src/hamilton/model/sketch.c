/* Reads the `draw` section. */
#include "hamilton/model/reader.h"

#include "base/c_locale.h"
#include "base/unicode.h"

#include <string.h>

/* More bobs than this leave no trails unless they are asked to. */
enum { MOST_TRAILED = 3 };

typedef struct Sketcher {
    Reader *reader;
    Sketch *sketch;
    Names bobs;
} Sketcher;

#define FAIL(sketcher, node, ...) \
    document_fail((sketcher)->reader->document, node, (sketcher)->reader->error, __VA_ARGS__)

static bool expect(const Sketcher *s, const Node *node, NodeKind kind, const char *what) {
    return !node || document_expect(s->reader->document, node, kind, what, s->reader->error);
}

static bool check_keys(const Sketcher *s, const Node *map, const char *const *keys,
                       const char *what) {
    return !map || document_check_keys(s->reader->document, map, keys, what, s->reader->error);
}

static bool read_length(Sketcher *s, Expr *out, const Node *node, const char *what,
                        unsigned allowed) {
    if (!reader_formula(s->reader, out, node, what, allowed))
        return false;
    if (graph_value(s->reader->graph, *out))
        LIST_PUSH(s->reader->statement.drawn_lengths, node);
    else
        LIST_PUSH(s->reader->statement.drawn_formulas, node);
    return true;
}

static bool read_spot(Sketcher *s, Spot *out, const Node *node, const char *what,
                      unsigned allowed) {
    *out = (Spot){0};
    if (!document_expect_formulas(s->reader->document, node, what, s->reader->error))
        return false;
    if (node->count < 2 || node->count > MAX_DIMENSION)
        return FAIL(s, node, "%s needs two coordinates, or three", what);
    if (node->count == MAX_DIMENSION)
        s->sketch->dimension = MAX_DIMENSION;
    for (size_t k = 0; k < node->count; k++)
        if (!read_length(s, &out->at[k], node->items[k], what, allowed))
            return false;
    return true;
}

static bool read_radius(Sketcher *s, Expr *out, const Node *node) {
    return !node || (read_length(s, out, node, "the radius of a bob", 0) &&
                     (graph_sign(s->reader->graph, *out) == SIGN_POSITIVE ||
                      FAIL(s, node, "the radius of a bob must be positive")));
}

static bool read_colour(const Sketcher *s, int32_t *out, const Node *node) {
    if (!node)
        return true;
    const char *digits = node->text + (node->text[0] == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return FAIL(s, node, "a color is six hexadecimal digits, such as \"#0072b2\"");
    *out = (int32_t)strtol(digits, NULL, 16);
    return true;
}

static bool read_bob(Sketcher *s, const Node *name, const Node *node) {
    static const char *const keys[] = {"at", "radius", "color", NULL};
    Bob bob = {.colour = -1};
    const Node *at = node;
    if (node->kind == NODE_MAP) {
        if (!check_keys(s, node, keys, "a bob") ||
            !read_radius(s, &bob.radius, node_get(node, "radius")) ||
            !read_colour(s, &bob.colour, node_get(node, "color")))
            return false;
        if (!(at = node_get(node, "at")))
            return FAIL(s, node, "bob '%s' needs its position, under 'at'", name->text);
    }
    Spot spot;
    if (!read_spot(s, &spot, at, "the position of a bob", USES_STATE))
        return false;
    bob.name = memory_copy_string(name->text);
    LIST_PUSH(s->sketch->bobs, bob);
    LIST_PUSH(s->sketch->spots, spot);
    return true;
}

static bool read_bobs(Sketcher *s, const Node *map, const Node *radius_node) {
    Expr radius = EXPR_ZERO;
    if (!expect(s, map, NODE_MAP, "'bobs'") || !read_radius(s, &radius, radius_node))
        return false;
    for (size_t i = 0; map && i < map->count; i++)
        if (!read_bob(s, node_key(map, i), node_value(map, i)))
            return false;
    if (s->sketch->bobs.count == 0)
        sketch_default_bobs(s->reader);
    for (size_t i = 0; i < s->sketch->bobs.count; i++) {
        Bob *bob = &s->sketch->bobs.items[i];
        bob->radius = bob->radius == EXPR_ZERO ? radius : bob->radius;
        names_put(&s->bobs, bob->name, i);
    }
    return true;
}

static bool find_bob(const Sketcher *s, size_t *index, const Node *node) {
    if (!expect(s, node, NODE_SCALAR, "the name of a bob"))
        return false;
    if (names_find(&s->bobs, node->text, index))
        return true;
    FAIL(s, node, "there is no bob '%s'; the names are", node->text);
    for (size_t i = 0; i < s->sketch->bobs.count; i++)
        error_append(s->reader->error, "%s '%s'", i ? "," : "", s->sketch->bobs.items[i].name);
    return false;
}

static bool read_trails(Sketcher *s, const Node *list) {
    Sketch *sketch = s->sketch;
    for (size_t i = 0; i < sketch->bobs.count; i++)
        sketch->bobs.items[i].trailed = !list && sketch->bobs.count <= MOST_TRAILED;
    if (!expect(s, list, NODE_LIST, "'trails'"))
        return false;
    for (size_t i = 0; list && i < list->count; i++) {
        size_t bob = 0;
        if (!find_bob(s, &bob, list->items[i]))
            return false;
        sketch->bobs.items[bob].trailed = true;
    }
    return true;
}

static bool expect_chain(const Sketcher *s, const Node *chain, const char *what) {
    return (chain->kind == NODE_LIST && chain->count >= 2) ||
           FAIL(s, chain, "each of %s is a list of two points or more, such as [[0, 0], [1, 0]]",
                what);
}

static bool read_end(Sketcher *s, size_t *index, const Node *node) {
    if (node->kind != NODE_LIST)
        return find_bob(s, index, node);
    Spot spot;
    if (!read_spot(s, &spot, node, "the end of a rod or a spring", USES_STATE))
        return false;
    *index = s->sketch->spots.count;
    LIST_PUSH(s->sketch->spots, spot);
    return true;
}

static bool read_ties(Sketcher *s, const Node *chain, bool spring) {
    Tie tie = {.spring = spring};
    if (!expect_chain(s, chain, spring ? "'springs'" : "'rods'"))
        return false;
    for (size_t i = 0; i < chain->count; i++) {
        tie.ends[0] = tie.ends[1];
        if (!read_end(s, &tie.ends[1], chain->items[i]))
            return false;
        if (i > 0)
            LIST_PUSH(s->sketch->ties, tie);
    }
    return true;
}

static bool read_rods(Sketcher *s, const Node *chain) {
    return read_ties(s, chain, false);
}

static bool read_springs(Sketcher *s, const Node *chain) {
    return read_ties(s, chain, true);
}

static bool read_corner(Sketcher *s, const Node *node, const char *what, unsigned allowed) {
    Spot spot;
    if (!read_spot(s, &spot, node, what, allowed))
        return false;
    LIST_PUSH(s->sketch->corners, spot);
    return true;
}

static bool read_wall(Sketcher *s, const Node *chain) {
    if (!expect_chain(s, chain, "'walls'"))
        return false;
    LIST_PUSH(s->sketch->outlines,
              (Outline){.first = s->sketch->corners.count, .count = chain->count});
    for (size_t i = 0; i < chain->count; i++)
        if (!read_corner(s, chain->items[i], "a corner of a wall", 0))
            return false;
    return true;
}

static bool find_variable(const Sketcher *s, size_t *index, const Node *node) {
    const carom_system *system = s->reader->system;
    *index = system_time_index(system);
    if (!node || strcmp(node->text, "t") == 0)
        return true;
    for (*index = 0; *index < system->size; ++*index)
        if (same_name(node->text, system_state_name(system, *index)))
            return true;
    return FAIL(s, node, "a curve is drawn over a coordinate, or over t");
}

static bool read_curve(Sketcher *s, const Node *map) {
    static const char *const keys[] = {"at", "over", "from", "to", NULL};
    if (!check_keys(s, map, keys, "a curve"))
        return false;
    if (!node_get(map, "at") || !node_get(map, "from") || !node_get(map, "to"))
        return FAIL(s, map, "a curve needs 'at', 'from' and 'to'");
    Outline curve = {.first = s->sketch->corners.count, .count = 1, .curve = true};
    if (!find_variable(s, &curve.variable, node_get(map, "over")) ||
        !reader_formula(s->reader, &curve.from, node_get(map, "from"), "'from'", 0) ||
        !reader_formula(s->reader, &curve.to, node_get(map, "to"), "'to'", 0))
        return false;
    LIST_PUSH(s->sketch->outlines, curve);
    return read_corner(s, node_get(map, "at"), "the point of a curve", USES_STATE);
}

static bool read_each(Sketcher *s, const Node *list, const char *what,
                      bool (*read)(Sketcher *, const Node *)) {
    bool done = expect(s, list, NODE_LIST, what);
    for (size_t i = 0; done && list && i < list->count; i++)
        done = read(s, list->items[i]);
    return done;
}

static bool read_up(Sketcher *s, const Node *node) {
    static const char *const axes[] = {"x", "y", "z"};
    s->sketch->up = s->sketch->dimension - 1;
    for (int k = 0; node && s->sketch->dimension == MAX_DIMENSION && k < MAX_DIMENSION; k++) {
        s->sketch->up = k;
        if (is_word(node->text, axes[k]))
            return true;
    }
    return !node || FAIL(s, node, "'up' is x, y or z, and is for drawings in three dimensions");
}

static const Node *part(const Node *draw, const char *key) {
    return draw ? node_get(draw, key) : NULL;
}

bool read_sketch(Reader *reader) {
    static const char *const keys[] = {"bobs",   "radius", "rods", "springs", "walls",
                                       "curves", "trails", "up",   NULL};
    const Node *draw = node_get(reader->document->root, "draw");
    Sketcher s = {reader, &reader->system->sketch, {0}};
    s.sketch->dimension = 2;
    bool done = check_keys(&s, draw, keys, "'draw'") &&
                read_bobs(&s, part(draw, "bobs"), part(draw, "radius")) &&
                read_each(&s, part(draw, "rods"), "'rods'", read_rods) &&
                read_each(&s, part(draw, "springs"), "'springs'", read_springs) &&
                read_each(&s, part(draw, "walls"), "'walls'", read_wall) &&
                read_each(&s, part(draw, "curves"), "'curves'", read_curve) &&
                read_trails(&s, part(draw, "trails")) && read_up(&s, part(draw, "up"));
    s.sketch->rods_stated = done && (part(draw, "rods") || part(draw, "springs"));
    names_clear(&s.bobs);
    return done;
}
