/* Names, and the translation of formulas into the graph. */
#include "hamilton/model/reader.h"

#include "base/text.h"

#include <string.h>

bool reader_check_depth(int depth, carom_error *error) {
    enum { MAX_DEPTH = 3 * FORMULA_MAX_DEPTH };
    return depth < MAX_DEPTH ||
           error_set(error, "names and operations are chained past the limit of %d", MAX_DEPTH);
}

static Symbol *find(const Reader *reader, const char *name) {
    size_t index = 0;
    return names_find(&reader->index, name, &index) ? &reader->symbols.items[index] : NULL;
}

bool reader_define(Reader *reader, const Node *key, const char *role, const Node *formula,
                   Expr value) {
    const carom_document *document = reader->document;
    if (!document_expect(document, key, NODE_SCALAR, role, reader->error))
        return false;
    if (!formula_is_name(key->text)) {
        return document_fail(
            document, key, reader->error, "'%s' can't be the name of %s%s", key->text, role,
            strchr(key->text, ')') ? "; inside [...] or {...}, a formula with a comma needs quotes"
                                   : "");
    }
    const char *name = strcmp(key->text, "π") == 0 ? "pi" : key->text;
    const Symbol *rival = find(reader, name);
    if (rival || strcmp(name, "t") == 0) {
        return document_fail(document, key, reader->error, "'%s' can't be %s: it is already %s",
                             name, role, rival ? rival->role : "the time");
    }
    names_put(&reader->index, name, reader->symbols.count);
    LIST_PUSH(reader->symbols, (Symbol){name, role, formula, formula ? UNREAD : READ, value});
    return true;
}

static bool translate_node(Reader *reader, Expr *out, const Node *node, const char *what) {
    Formula *formula = document_formula(reader->document, node, what, reader->error);
    reader->located = !formula;
    bool done = formula && reader_translate(reader, out, formula);
    formula_free(formula);
    if (!done && !reader->located)
        document_locate(reader->document, node, what, reader->error);
    reader->located = !done;
    return done;
}

bool reader_resolve(Reader *reader, Symbol *symbol) {
    if (symbol->progress == READ)
        return true;
    if (symbol->progress == READING)
        return error_set(reader->error, "'%s' is defined in terms of itself", symbol->name);
    SCOPED(text_clear) Text what = {0};
    text_printf(&what, "'%s'", symbol->name);
    symbol->progress = READING;
    bool done = translate_node(reader, &symbol->value, symbol->node, text_string(&what));
    symbol->progress = READ;
    return done;
}

static bool unknown_name(const Reader *reader, const char *name) {
    Nearest nearest = {.word = name};
    for (size_t i = 0; i < reader->symbols.count; i++)
        nearest_offer(&nearest, reader->symbols.items[i].name);
    error_set(reader->error, "unknown name '%s'", name);
    if (nearest_is_close(&nearest))
        error_append(reader->error, "; did you mean '%s'?", nearest.best);
    formula_explain_name(reader->error, name);
    return false;
}

static bool look_up(Reader *reader, Expr *out, const char *name) {
    Symbol *symbol = find(reader, name);
    if (symbol && !reader_resolve(reader, symbol))
        return false;
    if (symbol)
        *out = symbol->value;
    else if (strcmp(name, "t") == 0)
        *out = reader->system->variables.items[system_time_index(reader->system)];
    else if (strcmp(name, "pi") == 0)
        *out = graph_pi(reader->graph);
    else
        return unknown_name(reader, name);
    return true;
}

static bool take_rate(Reader *reader, Expr *e, const char *name) {
    carom_system *system = reader->system;
    bool rates_known = system->columns[CAROM_RATES].count > 0;
    if (!rates_known && (graph_at(reader->graph, *e).varies & USES_POSITION))
        return error_set(reader->error, "the Hamiltonian takes momenta, not rates such as %s",
                         name);
    *e = derive_in_time(system, *e);
    if (graph_at(reader->graph, *e).uses & USES_UNKNOWN)
        return error_set(reader->error, "%s involves accelerations, which no formula can use",
                         name);
    return true;
}

static bool translate_name(Reader *reader, Expr *out, const char *name) {
    size_t length = strcspn(name, "'");
    char *stem = memory_copy_text(name, length);
    bool done = look_up(reader, out, stem);
    free(stem);
    for (; done && name[length]; length++)
        done = take_rate(reader, out, name);
    return done;
}

static bool translate_operation(Reader *reader, Expr *out, const Formula *formula) {
    Expr left = EXPR_ZERO;
    Expr right = EXPR_ZERO;
    if (formula->unit && !dimension_is_pure(&formula->unit->dimension))
        reader->system->constants.has_units = true;
    if (!formula_check_unit(formula, &reader->index, reader->error) ||
        !reader_translate(reader, &left, formula->left) ||
        (formula->right && !reader_translate(reader, &right, formula->right)))
        return false;
    *out = graph_apply(reader->graph, formula->kind, left, right);
    return true;
}

bool reader_translate(Reader *reader, Expr *out, const Formula *formula) {
    if (formula->kind == FORMULA_NUMBER) {
        *out = graph_fraction(reader->graph, &formula->number);
        return true;
    }
    if (!reader_check_depth(reader->depth, reader->error))
        return false;
    reader->depth++;
    bool done = formula->kind == FORMULA_NAME ? translate_name(reader, out, formula->name)
                                              : translate_operation(reader, out, formula);
    reader->depth--;
    return done && graph_check(reader->graph, reader->error);
}

bool reader_formula(Reader *reader, Expr *out, const Node *node, const char *what,
                    unsigned allowed) {
    if (!translate_node(reader, out, node, what))
        return false;
    unsigned forbidden = graph_at(reader->graph, *out).uses & USES_STATE & ~allowed;
    if (!forbidden)
        return true;
    if (!allowed)
        return document_fail(reader->document, node, reader->error, "%s must be a constant", what);
    return document_fail(reader->document, node, reader->error,
                         "%s may depend on coordinates and time, but not on %s", what,
                         reader->system->hamiltonian ? "momenta or rates" : "rates");
}

char *reader_place(const Reader *reader, const Node *node) {
    Text place = {0};
    text_add(&place, reader->document->name);
    if (node->line > 0)
        text_printf(&place, ":%d", node->line);
    return text_take(&place);
}
