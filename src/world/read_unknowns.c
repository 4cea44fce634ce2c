/* The keys `unknowns` and `assume`. */
#include "base/unicode.h"
#include "formula/parser.h"
#include "number/symbol/algebra.h"
#include "world/reader.h"

/* A list's items, or else the one value. */
static const Node *item_of(const Node *node, size_t index) {
    if (node && node->kind == NODE_LIST)
        return index < node->count ? node->items[index] : NULL;
    return index == 0 ? node : NULL;
}

static bool check_name(const NodeList *names, const carom_document *document, const Node *name,
                       carom_error *error) {
    const Node *let = node_get(document->root, "let");
    if (!document_expect(document, name, NODE_SCALAR, "an unknown", error))
        return false;
    if (!formula_is_name(name->text))
        return document_fail(document, name, error,
                             "'%s' under 'unknowns' is not a name; list them as in [u, m1]",
                             name->text);
    static const char *const reserved[] = {"pi", "π", "inf", "and", "or", "true", "sqrt"};
    for (size_t i = 0; i < COUNT_OF(reserved); i++)
        if (strcmp(name->text, reserved[i]) == 0)
            return document_fail(document, name, error, "an unknown can't be called '%s'",
                                 name->text);
    for (size_t i = 0; i < names->count; i++)
        if (same_name(names->items[i]->text, name->text))
            return document_fail(document, name, error, "the unknown '%s' is listed twice",
                                 name->text);
    for (size_t i = 0; let && let->kind == NODE_MAP && i < let->count; i++)
        if (same_name(node_key(let, i)->text, name->text))
            return document_fail(document, name, error,
                                 "'%s' is an unknown, and also has a formula under 'let'",
                                 name->text);
    return names->count < MAX_UNKNOWNS ||
           document_fail(document, name, error, "the unknowns are past the limit of %d",
                         MAX_UNKNOWNS);
}

bool document_unknowns(NodeList *names, const carom_document *document, carom_error *error) {
    const Node *list = node_get(document->root, "unknowns");
    for (size_t i = 0; item_of(list, i); i++) {
        if (!check_name(names, document, item_of(list, i), error))
            return false;
        LIST_PUSH(*names, item_of(list, i));
    }
    return true;
}

size_t carom_document_unknown_count(const carom_document *document) {
    size_t count = 0;
    while (item_of(node_get(document->root, "unknowns"), count))
        count++;
    return count;
}

static bool refuse_unset(const Reader *reader, const NodeList *names) {
    SCOPED(text_clear) Text settings = {0};
    for (size_t i = 0; i < names->count; i++)
        text_printf(&settings, " --set %s=...", names->items[i]->text);
    return document_fail(reader->document, names->items[0], reader->error,
                         "the world has %s: give %s with%s, or get the result for every value "
                         "with 'carom cases'",
                         names->count == 1 ? "an unknown" : "unknowns",
                         names->count == 1 ? "it a value" : "them values", text_string(&settings));
}

/* An unknown takes whichever dimension it needs. */
bool read_unknowns(Reader *reader, const Exact *values) {
    Scope *scope = &reader->world->scope;
    NodeList names = {0};
    bool sound = document_unknowns(&names, reader->document, reader->error) &&
                 (values || names.count == 0 || refuse_unset(reader, &names));
    for (size_t i = 0; sound && values && i < names.count; i++) {
        scope_define(scope, names.items[i]->text, NULL, reader->document->name);
        Definition *definition = &scope->definitions.items[scope->definitions.count - 1];
        exact_set(&definition->value, &values[i]);
        definition->measure.any = true;
        reader->world->has_unknowns |= exact_is_symbolic(&values[i]);
    }
    free(names.items);
    return sound;
}

bool reader_bar_unknowns(Reader *reader, const Node *node, const char *what) {
    reader->world->scope.field.misused = true;
    return document_fail(reader->document, node, reader->error, "an unknown can't be in %s", what);
}

enum { MOST_BRACKETS = 200 };

typedef enum Link { LINK_COMPARISON, LINK_AND, LINK_OR, LINK_END } Link;

/* What stands between two formulas. */
typedef struct Joint {
    const char *spellings;
    Link link;
    Signs signs; /* of the left side less the right, for which a comparison holds */
} Joint;

static const Joint JOINTS[] = {{"<=|≤|⩽", LINK_COMPARISON, IS_NEGATIVE | IS_ZERO},
                               {">=|≥|⩾", LINK_COMPARISON, IS_POSITIVE | IS_ZERO},
                               {"!=|<>|≠", LINK_COMPARISON, IS_NEGATIVE | IS_POSITIVE},
                               {"==|=", LINK_COMPARISON, IS_ZERO},
                               {"<", LINK_COMPARISON, IS_NEGATIVE},
                               {">", LINK_COMPARISON, IS_POSITIVE},
                               {" and | AND | And |\u00a0and\u00a0", LINK_AND, 0},
                               {" or | OR | Or |\u00a0or\u00a0", LINK_OR, 0}};

/* Returns the text up to the next joint outside brackets, and moves past that. */
static char *next_formula(const char **at, Joint *joint) {
    const char *start = *at;
    for (int depth = 0; **at; ++*at) {
        depth += (**at == '(') - (**at == ')');
        for (size_t i = 0; depth <= 0 && i < COUNT_OF(JOINTS); i++) {
            size_t length = match(*at, JOINTS[i].spellings);
            if (length == 0)
                continue;
            *joint = JOINTS[i];
            *at += length;
            return memory_copy_text(start, (size_t)(*at - length - start));
        }
    }
    *joint = (Joint){.link = LINK_END};
    return memory_copy_string(start);
}

typedef struct Side {
    Exact value;
    Measure measure;
} Side;

static void side_clear(Side *side) {
    exact_clear(&side->value);
}

static bool compare(bool *holds, Reader *reader, const Side *left, const Side *right, Signs signs) {
    if (!left->measure.any && !right->measure.any &&
        !dimension_equal(&left->measure.known, &right->measure.known))
        return dimension_mismatch(reader->error, &left->measure.known, &right->measure.known);
    Sign sign = exact_compare(&left->value, &right->value, reader_field(reader));
    *holds = signs & signs_of(sign);
    return sign != SIGN_UNKNOWN || error_set(reader->error, "can't prove whether it holds");
}

static bool evaluate(bool *holds, Reader *reader, const char *text, int depth);

/* What is compared with nothing must be an assumption in brackets. */
static bool evaluate_bracketed(bool *holds, Reader *reader, char *text, int depth) {
    const char *open = after_spaces(text);
    char *close = strrchr(text, ')');
    if (*open != '(' || !close || *after_spaces(close + 1) || depth == MOST_BRACKETS)
        return error_set(reader->error,
                         "it must be a comparison, such as 'u > 0', with < <= = != >= or >");
    *close = 0;
    return !*holds || evaluate(holds, reader, open + 1, depth + 1);
}

/* Chains of comparisons, joined by `and`, and those by `or`. A formula is evaluated only where it
 * matters, so that one comparison can guard the next. */
static bool evaluate(bool *holds, Reader *reader, const char *text, int depth) {
    SCOPED(side_clear) Side left = {0};
    Joint before = {.link = LINK_OR};
    bool all = true;
    *holds = false;
    for (Joint after; before.link != LINK_END; before = after) {
        SCOPED(side_clear) Side right = {0};
        char *formula = next_formula(&text, &after);
        bool compared = before.link == LINK_COMPARISON;
        bool sound = compared || after.link == LINK_COMPARISON
                         ? !all || scope_measure_text(&right.value, &right.measure,
                                                      &reader->world->scope, formula, reader->error)
                         : evaluate_bracketed(&all, reader, formula, depth);
        free(formula);
        if (!sound || (compared && all && !compare(&all, reader, &left, &right, before.signs)))
            return false;
        exact_set(&left.value, &right.value);
        left.measure = right.measure;
        if (after.link >= LINK_OR) {
            *holds = *holds || all;
            all = !*holds;
        }
    }
    return true;
}

bool read_assumptions(Reader *reader) {
    const Node *list = node_get(reader->document->root, "assume");
    const Node *node = NULL;
    for (size_t i = 0; (node = item_of(list, i)); i++) {
        bool holds = false;
        if (!document_expect(reader->document, node, NODE_SCALAR, "an assumption", reader->error))
            return false;
        reader->what.length = 0;
        text_printf(&reader->what, "the assumption '%s'", node->text);
        if (!evaluate(&holds, reader, node->text, 0))
            return document_locate(reader->document, node, text_string(&reader->what),
                                   reader->error);
        if (!holds) {
            reader->objection = OBJECTION_ASSUMPTION;
            return document_fail(reader->document, node, reader->error, "%s",
                                 text_string(&reader->what));
        }
    }
    return true;
}
