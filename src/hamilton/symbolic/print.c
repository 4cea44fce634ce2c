/* Each expression becomes a sum of monomials in atoms: variables, calls, and sums that are too long
 * to multiply out or that stand in a denominator. */
#include "hamilton/symbolic/print.h"

#include <string.h>

enum { MAX_FACTORS = 10, MAX_TERMS = 48, LONGEST_UNNAMED = 56, LARGEST_EXPONENT = 1 << 24 };

typedef struct Factor {
    Expr atom;
    int32_t exponent;
} Factor;

/* The factors ascend by atom, and the unused ones are zero. */
typedef struct Monomial {
    Expr coefficient; /* rational */
    uint32_t count;
    Factor factors[MAX_FACTORS];
} Monomial;

typedef LIST(Monomial) Expansion;

struct Printer {
    Graph *graph;
    char *const *names;
    const char *prefix;
    size_t size;
    Expansion *expansions; /* by expression */
    char **atoms;          /* by expression: its text as a factor */
    Text definitions;
    size_t named;
};

static void add_monomial(Printer *printer, Expansion *sum, Monomial term) {
    for (size_t i = 0; i < sum->count; i++) {
        Monomial *like = &sum->items[i];
        if (memcmp(like->factors, term.factors, sizeof term.factors) != 0)
            continue;
        like->coefficient = graph_add(printer->graph, like->coefficient, term.coefficient);
        if (like->coefficient == EXPR_ZERO)
            memmove(like, like + 1, (--sum->count - i) * sizeof *like);
        return;
    }
    if (term.coefficient != EXPR_ZERO)
        LIST_PUSH(*sum, term);
}

/* False if there is no room. */
static bool multiply_by(Monomial *term, Factor factor) {
    uint32_t at = 0;
    while (at < term->count && term->factors[at].atom < factor.atom)
        at++;
    Factor *slot = &term->factors[at];
    if (at == term->count || slot->atom != factor.atom) {
        if (term->count == MAX_FACTORS)
            return false;
        memmove(slot + 1, slot, (term->count++ - at) * sizeof *slot);
        *slot = factor;
        return true;
    }
    slot->exponent += factor.exponent;
    bool fits = abs(slot->exponent) < LARGEST_EXPONENT;
    if (slot->exponent == 0) {
        memmove(slot, slot + 1, (--term->count - at) * sizeof *slot);
        term->factors[term->count] = (Factor){0};
    }
    return fits;
}

static bool multiply(Printer *printer, Expansion *out, const Expansion *a, const Expansion *b) {
    for (size_t i = 0; i < a->count * b->count; i++) {
        Monomial term = a->items[i / b->count];
        const Monomial *other = &b->items[i % b->count];
        term.coefficient = graph_mul(printer->graph, term.coefficient, other->coefficient);
        for (uint32_t f = 0; f < other->count; f++) {
            if (!multiply_by(&term, other->factors[f]))
                return false;
        }
        add_monomial(printer, out, term);
        if (out->count > MAX_TERMS)
            return false;
    }
    return true;
}

/* Merges one pair c m sin(x)^2 + c m cos(x)^2 into c m. False if there is none. */
static bool merge_circle(Printer *printer, Expansion *sum, Monomial term, Factor sine) {
    Vertex vertex = graph_at(printer->graph, sine.atom);
    if (vertex.op != OP_CALL || vertex.function != FORMULA_SIN || sine.exponent < 2)
        return false;
    Expr cosine = graph_intern(printer->graph, OP_CALL, FORMULA_COS, vertex.left, EXPR_ZERO);
    Monomial rest = term;
    multiply_by(&rest, (Factor){sine.atom, -2});
    Monomial twin = rest;
    bool found = false;
    bool fits = multiply_by(&twin, (Factor){cosine, 2});
    for (size_t i = 0; fits && i < sum->count; i++)
        found = found || memcmp(&sum->items[i], &twin, sizeof twin) == 0;
    if (!found)
        return false;
    term.coefficient = twin.coefficient = graph_neg(printer->graph, rest.coefficient);
    add_monomial(printer, sum, term);
    add_monomial(printer, sum, twin);
    add_monomial(printer, sum, rest);
    return true;
}

static bool merge_any_circle(Printer *printer, Expansion *sum) {
    for (size_t i = 0; i < sum->count; i++) {
        for (uint32_t f = 0; f < sum->items[i].count; f++) {
            if (merge_circle(printer, sum, sum->items[i], sum->items[i].factors[f]))
                return true;
        }
    }
    return false;
}

/* Writes the whole number and the factors whose exponents have the sign of `side`. Returns how many
 * that makes. */
static size_t write_side(const Printer *printer, Text *out, const fmpz_t whole,
                         const Monomial *term, int side) {
    size_t written = !fmpz_is_pm1(whole);
    if (written) {
        char *digits = fmpz_get_str(NULL, 10, whole);
        text_add(out, digits + (digits[0] == '-'));
        flint_free(digits);
    }
    for (uint32_t f = 0; f < term->count; f++) {
        int exponent = side * term->factors[f].exponent;
        if (exponent < 0)
            continue;
        text_printf(out, "%s%s", written++ ? "*" : "", printer->atoms[term->factors[f].atom]);
        if (exponent > 1)
            text_printf(out, "^%d", exponent);
    }
    return written;
}

static void write_sum(const Printer *printer, Text *out, const Expansion *sum) {
    if (sum->count == 0)
        text_add(out, "0");
    for (size_t i = 0; i < sum->count; i++) {
        const fmpq *coefficient = &graph_value(printer->graph, sum->items[i].coefficient)->rational;
        if (fmpq_sgn(coefficient) < 0)
            text_add(out, i ? " - " : "-");
        else
            text_add(out, i ? " + " : "");
        if (!write_side(printer, out, fmpq_numref(coefficient), &sum->items[i], 1))
            text_add(out, "1");
        SCOPED(text_clear) Text below = {0};
        size_t count = write_side(printer, &below, fmpq_denref(coefficient), &sum->items[i], -1);
        if (count > 0)
            text_printf(out, count > 1 ? "/(%s)" : "/%s", text_string(&below));
    }
}

void printer_add(Printer *printer, Text *out, Expr e, bool as_factor) {
    bool bracketed = as_factor && printer->expansions[e].count > 1;
    text_add(out, bracketed ? "(" : "");
    write_sum(printer, out, &printer->expansions[e]);
    text_add(out, bracketed ? ")" : "");
}

/* Gives `e` its text as an atom, and empties `text`. */
static void set_atom(Printer *printer, Expr e, Text *text, bool bracketed) {
    Text atom = {0};
    if (text->length > LONGEST_UNNAMED) {
        text_printf(&atom, "%s%zu", printer->prefix, ++printer->named);
        text_printf(&printer->definitions, "  %s = %s\n", text_string(&atom), text_string(text));
    } else {
        text_printf(&atom, bracketed ? "(%s)" : "%s", text_string(text));
    }
    printer->atoms[e] = text_take(&atom);
    text_clear(text);
}

/* The whole of `e` as one factor. */
static Factor as_factor(Printer *printer, Expr e, int32_t exponent) {
    if (!printer->atoms[e]) {
        Text text = {0};
        printer_add(printer, &text, e, false);
        set_atom(printer, e, &text, true);
    }
    return (Factor){e, exponent};
}

static Monomial monomial_of(Factor factor) {
    return (Monomial){EXPR_ONE, 1, {factor}};
}

static void expand_sum(Printer *printer, Expansion *out, const Expr operands[2]) {
    size_t total = printer->expansions[operands[0]].count + printer->expansions[operands[1]].count;
    for (size_t side = 0; side < 2; side++) {
        const Expansion *part = &printer->expansions[operands[side]];
        if (total > MAX_TERMS && part->count > MAX_TERMS / 2) {
            add_monomial(printer, out, monomial_of(as_factor(printer, operands[side], 1)));
            continue;
        }
        for (size_t i = 0; i < part->count; i++)
            add_monomial(printer, out, part->items[i]);
    }
}

static void expand_product(Printer *printer, Expansion *out, Expr a, Expr b) {
    if (multiply(printer, out, &printer->expansions[a], &printer->expansions[b]))
        return;
    Monomial term = monomial_of(as_factor(printer, a, 1));
    multiply_by(&term, as_factor(printer, b, 1));
    out->count = 0;
    LIST_PUSH(*out, term);
}

static void expand_reciprocal(Printer *printer, Expansion *out, Expr a) {
    if (printer->expansions[a].count != 1) {
        LIST_PUSH(*out, monomial_of(as_factor(printer, a, -1)));
        return;
    }
    Monomial term = printer->expansions[a].items[0];
    term.coefficient = graph_inv(printer->graph, term.coefficient);
    for (uint32_t f = 0; f < term.count; f++)
        term.factors[f].exponent *= -1;
    LIST_PUSH(*out, term);
}

static void name_atom(Printer *printer, Expr e) {
    Vertex vertex = graph_at(printer->graph, e);
    Text text = {0};
    bool bracketed = vertex.op == OP_POW;
    if (vertex.op == OP_VARIABLE) {
        printer->atoms[e] = memory_copy_string(printer->names[vertex.left]);
        return;
    }
    if (vertex.op == OP_CONSTANT) {
        char *form = exact_format(graph_value(printer->graph, e), SIZE_MAX);
        text_add(&text, form);
        bracketed = strpbrk(form, " */^-") != NULL;
        free(form);
    } else if (vertex.op == OP_POW) {
        text_printf(&text, "%s^%s", printer->atoms[as_factor(printer, vertex.left, 1).atom],
                    printer->atoms[as_factor(printer, vertex.right, 1).atom]);
    } else {
        text_printf(&text, "%s(",
                    vertex.op == OP_CALL ? formula_function_name(vertex.function) : "step");
        printer_add(printer, &text, vertex.left, false);
        if (vertex.function == FORMULA_ATAN2) {
            text_add(&text, ", ");
            printer_add(printer, &text, vertex.right, false);
        }
        text_add(&text, ")");
    }
    set_atom(printer, e, &text, bracketed);
}

static void expand(Printer *printer, Expr e) {
    Vertex vertex = graph_at(printer->graph, e);
    Expansion *out = &printer->expansions[e];
    Expr operands[2] = {vertex.left, vertex.right};
    if (graph_split(printer->graph, e).core == EXPR_ONE) {
        add_monomial(printer, out, (Monomial){.coefficient = e});
    } else if (vertex.op == OP_GATE) {
        /* With its gate open, a fractional power reads as it was written. */
        add_monomial(printer, out, (Monomial){.coefficient = EXPR_ONE});
    } else if (vertex.op == OP_ADD) {
        expand_sum(printer, out, operands);
    } else if (graph_factors(printer->graph, e, &operands[0], &operands[1])) {
        expand_product(printer, out, operands[0], operands[1]);
    } else if (vertex.op == OP_POW && vertex.right == EXPR_MINUS_ONE) {
        expand_reciprocal(printer, out, vertex.left);
    } else {
        name_atom(printer, e);
        LIST_PUSH(*out, monomial_of((Factor){e, 1}));
    }
    while (merge_any_circle(printer, out))
        continue;
}

Printer *printer_new(Graph *graph, const Exprs *roots, char *const *names, const char *prefix) {
    size_t size = graph->vertices.count;
    Printer *printer = memory_new(1, sizeof *printer);
    *printer = (Printer){graph,
                         names,
                         prefix,
                         size,
                         .expansions = memory_new(size, sizeof(Expansion)),
                         .atoms = memory_new(size, sizeof(char *))};
    bool *needed = graph_needed(graph, roots);
    for (Expr e = 0; e < size; e++) {
        if (needed[e])
            expand(printer, e);
    }
    free(needed);
    return printer;
}

void printer_free(Printer *printer) {
    for (size_t e = 0; e < printer->size; e++) {
        free(printer->expansions[e].items);
        free(printer->atoms[e]);
    }
    free(printer->expansions);
    free(printer->atoms);
    text_clear(&printer->definitions);
    free(printer);
}

bool printer_is_zero(Printer *printer, Expr e) {
    return printer->expansions[e].count == 0;
}

const char *printer_definitions(const Printer *printer) {
    return text_string(&printer->definitions);
}
