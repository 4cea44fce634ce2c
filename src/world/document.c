#include "world/document.h"

#include "base/c_locale.h"
#include "base/text.h"
#include "base/unicode.h"
#include "world/save.h"

#include <stdarg.h>
#include <string.h>

Node *document_add_node(carom_document *document, NodeKind kind, int line, const char *text) {
    size_t bytes = strlen(text) + 1;
    Node *node = memory_new(1, sizeof *node + bytes);
    *node = (Node){.kind = kind, .line = line, .text = memcpy(node + 1, text, bytes)};
    LIST_PUSH(document->nodes, node);
    return node;
}

void carom_document_free(carom_document *document) {
    if (!document)
        return;
    for (size_t i = 0; i < document->nodes.count; i++) {
        free(document->nodes.items[i]->items);
        free(document->nodes.items[i]);
    }
    free(document->nodes.items);
    save_free(document->save);
    free(document->name);
    free(document);
}

const Node *node_get(const Node *map, const char *key) {
    for (size_t i = 0; i < map->count; i++)
        if (is_word(node_key(map, i)->text, key))
            return node_value(map, i)->kind == NODE_NULL ? NULL : node_value(map, i);
    return NULL;
}

carom_document_kind carom_document_get_kind(const carom_document *document) {
    return node_get(document->root, "coordinates") ? CAROM_DOCUMENT_CONTINUOUS
                                                   : CAROM_DOCUMENT_BALLS;
}

static void write_place(Text *place, const carom_document *document, const Node *node) {
    if (node->line > 0)
        text_printf(place, "%s:%d", document->name, node->line);
    else
        text_printf(place, "%s, with --set", document->name);
}

static bool prefix_place(const carom_document *document, const Node *node, carom_error *error) {
    SCOPED(text_clear) Text place = {0};
    write_place(&place, document, node);
    return error_prefix(error, "%s", text_string(&place));
}

bool document_fail(const carom_document *document, const Node *node, carom_error *error,
                   const char *format, ...) {
    char cause[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_set(error, "%s", cause);
    return prefix_place(document, node, error);
}

bool document_locate(const carom_document *document, const Node *node, const char *what,
                     carom_error *error) {
    error_prefix(error, "%s", what);
    return prefix_place(document, node, error);
}

bool document_expect(const carom_document *document, const Node *node, NodeKind kind,
                     const char *what, carom_error *error) {
    static const char *const kinds[] = {[NODE_NULL] = "nothing",
                                        [NODE_SCALAR] = "a single value",
                                        [NODE_LIST] = "a list",
                                        [NODE_MAP] = "a map of 'key: value' pairs"};
    return node->kind == kind || document_fail(document, node, error, "%s must be %s, not %s", what,
                                               kinds[kind], kinds[node->kind]);
}

/* Inside {...}, YAML reads "radius: 1,5" and "x: min(1, 2)" as a pair and then a bare key. */
static bool looks_cut(const Node *map, size_t index) {
    const char *key = node_key(map, index)->text;
    return index > 0 && node_value(map, index)->kind == NODE_NULL &&
           (strchr(key, ')') || (*key >= '0' && *key <= '9'));
}

static bool explain_comma(carom_error *error) {
    return error_append(error, "; decimals take a point, not a comma, and inside [...] or {...} a "
                               "formula with a comma needs quotes");
}

static bool unknown_key(const carom_document *document, const Node *map, size_t index,
                        const char *const *known, const char *what, carom_error *error) {
    const Node *key = node_key(map, index);
    Nearest nearest = {.word = key->text};
    for (const char *const *candidate = known; *candidate; candidate++)
        nearest_offer(&nearest, *candidate);
    document_fail(document, key, error, "unknown key '%s' in %s", key->text, what);
    if (looks_cut(map, index))
        return explain_comma(error);
    if (strstr(key->text, "\uff1a"))
        return error_append(error, "; retype the full-width colon");
    if (strchr(key->text, ':'))
        return error_append(error, "; put a space after the colon");
    if (nearest_is_close(&nearest))
        return error_append(error, "; did you mean '%s'?", nearest.best);
    error_append(error, "; the nearest is '%s', and the keys are", nearest.best);
    for (const char *const *candidate = known; *candidate; candidate++)
        error_append(error, "%s %s", candidate == known ? "" : ",", *candidate);
    return false;
}

bool document_check_keys(const carom_document *document, const Node *map, const char *const *known,
                         const char *what, carom_error *error) {
    if (!document_expect(document, map, NODE_MAP, what, error))
        return false;
    for (size_t i = 0; i < map->count; i++) {
        const char *const *key = known;
        while (*key && !is_word(node_key(map, i)->text, *key))
            key++;
        if (!*key)
            return unknown_key(document, map, i, known, what, error);
        for (size_t earlier = 0; earlier < i; earlier++)
            if (is_word(node_key(map, earlier)->text, *key))
                return document_fail(document, node_key(map, i), error, "'%s' is given twice in %s",
                                     *key, what);
    }
    return true;
}

static bool has_open_bracket(const char *text) {
    int open = 0;
    for (; *text; text++)
        open += (*text == '(') - (*text == ')');
    return open > 0;
}

static bool fail_as_cut(const carom_document *document, const Node *node, const char *what,
                        carom_error *error) {
    return document_fail(document, node, error,
                         "%s: '%s' lacks a ')'; inside [...] or {...}, a formula with a comma "
                         "needs quotes",
                         what, node->text);
}

bool document_expect_formulas(const carom_document *document, const Node *list, const char *what,
                              carom_error *error) {
    if (!document_expect(document, list, NODE_LIST, what, error))
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (has_open_bracket(list->items[i]->text))
            return fail_as_cut(document, list->items[i], what, error);
    return true;
}

Formula *document_formula(const carom_document *document, const Node *node, const char *what,
                          carom_error *error) {
    if (!document_expect(document, node, NODE_SCALAR, what, error))
        return NULL;
    Formula *formula = formula_parse(node->text, error);
    if (!formula && node->line > 0 && has_open_bracket(node->text))
        fail_as_cut(document, node, what, error);
    else if (!formula)
        document_locate(document, node, what, error);
    return formula;
}

static bool mixes_units(const Scope *scope, carom_error *error) {
    return error_append(error, "; a world uses units throughout or not at all, and %s has one",
                        scope->first_with_units ? scope->first_with_units : "this world");
}

/* Whichever comes first, the quantity without a unit is the one to blame. */
static bool check_dimension(const carom_document *document, const Node *node, Scope *scope,
                            const Dimension *needed, const Dimension *got, const char *what,
                            carom_error *error) {
    if (dimension_equal(got, needed)) {
        if (dimension_is_pure(needed) || scope->has_units)
            return true;
        scope->has_units = true;
        scope->first_with_units = memory_copy_string(what);
        if (!scope->first_without)
            return true;
        error_set(error, "%s", scope->first_without);
        return mixes_units(scope, error);
    }
    bool bare = dimension_is_pure(got);
    if (bare && !scope->has_units && scope->first_without)
        return true;
    carom_error complaint;
    dimension_mismatch(&complaint, needed, got);
    document_locate(document, node, what, &complaint);
    if (bare && !scope->has_units) {
        scope->first_without = memory_copy_string(complaint.message);
        return true;
    }
    error_set(error, "%s", complaint.message);
    return bare && mixes_units(scope, error);
}

bool document_quantity(Exact *out, const carom_document *document, const Node *node, Scope *scope,
                       const Dimension *needed, const char *what, carom_error *error) {
    Formula *formula = document_formula(document, node, what, error);
    if (!formula)
        return false;
    Measure got;
    bool done = scope_measure(out, &got, scope, formula, error);
    formula_free(formula);
    if (!done)
        return scope->culprit ? error_prefix(error, "%s", scope->culprit)
                              : document_locate(document, node, what, error);
    return !needed || got.any ||
           check_dimension(document, node, scope, needed, &got.known, what, error);
}

bool document_value(Exact *out, const carom_document *document, const Node *node, Scope *scope,
                    const char *what, carom_error *error) {
    return document_quantity(out, document, node, scope, NULL, what, error);
}

bool document_read_let(const carom_document *document, Scope *scope, carom_error *error) {
    const Node *let = node_get(document->root, "let");
    if (let && !document_expect(document, let, NODE_MAP, "'let'", error))
        return false;
    for (size_t i = 0; let && i < let->count; i++) {
        const Node *key = node_key(let, i);
        if (!formula_is_name(key->text)) {
            document_fail(document, key, error, "'%s' under 'let' is not a name", key->text);
            return looks_cut(let, i) && explain_comma(error);
        }
        SCOPED(text_clear) Text what = {0};
        SCOPED(text_clear) Text place = {0};
        text_printf(&what, "'%s'", key->text);
        write_place(&place, document, node_value(let, i));
        Formula *formula = document_formula(document, node_value(let, i), what.chars, error);
        if (!formula)
            return false;
        scope_define(scope, strcmp(key->text, "π") == 0 ? "pi" : key->text, formula, place.chars);
        size_t bytes =
            formula_bytes(formula) + sizeof(Definition) + LIST_GROWTH(scope->definitions);
        if (!meter_charge(&scope->meter, bytes, error))
            return document_locate(document, key, what.chars, error);
    }
    return true;
}

static void append(Node *node, size_t used, Node *item) {
    node->items = memory_resize(node->items, used + 1, sizeof(Node *));
    node->items[used] = item;
}

/* Where the value of one of the root's keys is kept, or NULL. */
static Node **section_of(carom_document *document, const char *key) {
    for (size_t i = 0; i < document->root->count; i++)
        if (is_word(node_key(document->root, i)->text, key))
            return &document->root->items[2 * i + 1];
    return NULL;
}

static void add_pair(carom_document *document, Node *map, const char *key, Node *value) {
    append(map, 2 * map->count, document_add_node(document, NODE_SCALAR, 0, key));
    append(map, 2 * map->count++ + 1, value);
}

/* If the name is an unknown, moves it under `let`. The old list may be shared by an alias. */
static void bind_unknown(carom_document *document, const char *name) {
    Node **unknowns = section_of(document, "unknowns");
    Node **let = section_of(document, "let");
    if (!unknowns || (let && (*let)->kind != NODE_MAP && (*let)->kind != NODE_NULL))
        return;
    bool listed = (*unknowns)->kind == NODE_LIST;
    size_t count = listed ? (*unknowns)->count : 1;
    Node *rest = document_add_node(document, NODE_LIST, (*unknowns)->line, "");
    for (size_t i = 0; i < count; i++) {
        Node *item = listed ? (*unknowns)->items[i] : *unknowns;
        if (!same_name(item->text, name))
            append(rest, rest->count++, item);
    }
    if (rest->count == count)
        return;
    *unknowns = rest;
    if (!let)
        add_pair(document, document->root, "let", document_add_node(document, NODE_MAP, 0, ""));
    let = section_of(document, "let");
    (*let)->kind = NODE_MAP;
    add_pair(document, *let, name, NULL);
}

static bool set_formula(carom_document *document, const char *name, const char *formula) {
    const Node *let = node_get(document->root, "let");
    for (size_t i = 0; let && let->kind == NODE_MAP && i < let->count; i++) {
        if (same_name(node_key(let, i)->text, name)) {
            const Node *old = node_value(let, i);
            if (document->save && !(old && strcmp(old->text, formula) == 0))
                document->save->outdated = true;
            let->items[2 * i + 1] = document_add_node(document, NODE_SCALAR, 0, formula);
            return true;
        }
    }
    return false;
}

bool carom_document_set(carom_document *document, const char *name, const char *formula,
                        carom_error *error) {
    char *bare = copy_trimmed_name(name);
    bool done = set_formula(document, bare, formula);
    if (!done)
        bind_unknown(document, bare);
    done = done || set_formula(document, bare, formula);
    free(bare);
    if (done)
        return true;
    const Node *let = node_get(document->root, "let");
    const Node *unknowns = node_get(document->root, "unknowns");
    size_t count = let && let->kind == NODE_MAP ? let->count : 0;
    error_set(error, "%s: there is no '%s' under 'let'%s to set", document->name, name,
              unknowns ? " or 'unknowns'" : "");
    for (size_t i = 0; i < count + (unknowns && unknowns->kind == NODE_LIST ? unknowns->count : 0);
         i++)
        error_append(error, "%s %s", i ? "," : "; the names are",
                     (i < count ? node_key(let, i) : unknowns->items[i - count])->text);
    return false;
}
