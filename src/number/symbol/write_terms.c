/* Names, polynomials and comparisons, in either notation. */
#include "number/symbol/write.h"

#include "base/unicode.h"

#include <string.h>

/* Braces keep a character from ending an argument, and from joining its neighbour as "--" does. */
void latex_write_text(Text *out, const char *text) {
    static const char *const worded[][2] = {{"\\", "backslash"}, {"^", "asciicircum"},
                                            {"~", "asciitilde"}, {"<", "less"},
                                            {">", "greater"},    {"|", "bar"}};
    SCOPED(text_clear) Text shown = {0};
    text_add_printable(&shown, text);
    for (text = text_string(&shown); *text; text++) {
        size_t word = 0;
        while (word < COUNT_OF(worded) && *text != *worded[word][0])
            word++;
        if (word < COUNT_OF(worded))
            text_printf(out, "\\text%s{}", worded[word][1]);
        else if (strchr("[]*`", *text) || (text[1] == *text && strchr("-',", *text)))
            text_printf(out, "{%c}", *text);
        else
            text_printf(out, "%s%c", strchr("#$%&_{}", *text) ? "\\" : "", *text);
    }
}

/* A letter, by its name or as itself; or else a word. */
static void write_word(Text *out, const char *text, size_t length) {
    static const char *const greek[][2] = {
        {"alpha", "α"}, {"beta", "β"},  {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ε"},
        {"zeta", "ζ"},  {"eta", "η"},   {"theta", "θ"}, {"kappa", "κ"}, {"lambda", "λ"},
        {"mu", "μ"},    {"nu", "ν"},    {"xi", "ξ"},    {"pi", "π"},    {"rho", "ρ"},
        {"sigma", "σ"}, {"tau", "τ"},   {"phi", "φ"},   {"chi", "χ"},   {"psi", "ψ"},
        {"omega", "ω"}, {"Delta", "Δ"}, {"Omega", "Ω"}};
    char *word = memory_copy_text(text, length);
    size_t letter = 0;
    while (letter < COUNT_OF(greek) && strcmp(word, greek[letter][0]) != 0 &&
           !same_name(word, greek[letter][1]))
        letter++;
    if (letter < COUNT_OF(greek)) {
        text_printf(out, "\\%s", greek[letter][0]);
    } else if (length == strspn(word, "0123456789") || (length == 1 && *word != '_')) {
        text_add(out, word);
    } else {
        text_add(out, "\\textit{");
        latex_write_text(out, word);
        text_add(out, "}");
    }
    free(word);
}

/* In LaTeX, what follows an underscore is a subscript, and so are the digits at the end. */
void variable_write(Text *out, const Algebra *algebra, int variable, Notation notation) {
    const char *name = algebra->names[variable];
    size_t length = strlen(name);
    if (notation == NOTATION_PLAIN) {
        text_printf(out, strchr(name, '^') ? "(%s)" : "%s", name);
        return;
    }
    size_t stem = strcspn(name, "_");
    size_t skipped = stem > 0 && stem + 1 < length;
    for (stem = skipped ? stem : length; !skipped && strchr("0123456789", name[stem - 1]);)
        stem--;
    stem = variable < algebra->unknown_count ? stem : length;
    write_word(out, name, stem);
    if (stem == length)
        return;
    text_add(out, "_{");
    write_word(out, name + stem + skipped, length - stem - skipped);
    text_add(out, "}");
}

/* With no sign. */
void integer_write(Text *out, const fmpz_t n) {
    char *digits = fmpz_get_str(NULL, 10, n);
    text_add(out, digits + (*digits == '-'));
    flint_free(digits);
}

void power_write(Text *out, slong exponent, Notation notation) {
    if (exponent > 1)
        text_printf(out, notation == NOTATION_LATEX ? "^{%ld}" : "^%ld", (long)exponent);
}

typedef struct Term {
    slong index, degree;
} Term;

static int by_degree(const void *first, const void *second) {
    const Term *a = first;
    const Term *b = second;
    return a->degree != b->degree ? (a->degree < b->degree) - (a->degree > b->degree)
                                  : (a->index > b->index) - (a->index < b->index);
}

static void write_term(Text *out, const Algebra *algebra, const fmpz_mpoly_t terms, Term term,
                       Notation notation) {
    ulong powers[MAX_VARIABLES];
    int count = algebra->unknown_count + algebra->constant_count;
    bool begun = term.degree == 0 || !fmpz_is_pm1(terms->coeffs + term.index);
    fmpz_mpoly_get_term_exp_ui(powers, terms, term.index, algebra->ring);
    if (begun)
        integer_write(out, terms->coeffs + term.index);
    for (int i = 0; i < count; i++) {
        int k = (i + algebra->unknown_count) % count;
        if (powers[k] == 0)
            continue;
        text_add(out, !begun ? "" : (notation == NOTATION_LATEX ? " " : "*"));
        variable_write(out, algebra, k, notation);
        power_write(out, (slong)powers[k], notation);
        begun = true;
    }
}

void polynomial_write(Text *out, const Algebra *algebra, const fmpz_mpoly_t terms,
                      Notation notation) {
    size_t count = (size_t)terms->length;
    Term *order = memory_new(count, sizeof *order);
    ulong powers[MAX_VARIABLES];
    for (size_t i = 0; i < count; i++) {
        order[i].index = (slong)i;
        fmpz_mpoly_get_term_exp_ui(powers, terms, (slong)i, algebra->ring);
        for (int k = 0; k < algebra->unknown_count + algebra->constant_count; k++)
            order[i].degree += (slong)powers[k];
    }
    qsort(order, count, sizeof *order, by_degree);
    /* 1 + 2*e - e^2 is written from below; and otherwise the first positive term is moved up. */
    bool rising = count > 0 && fmpz_sgn(terms->coeffs + order[0].index) < 0 &&
                  fmpz_sgn(terms->coeffs + order[count - 1].index) > 0;
    size_t lead = rising ? count - 1 : 0;
    while (lead < count && fmpz_sgn(terms->coeffs + order[lead].index) < 0)
        lead++;
    lead = lead < count ? lead : 0;
    for (size_t i = 0; i < count; i++) {
        Term term = order[rising ? count - 1 - i : (i == 0 ? lead : i - (i <= lead))];
        bool negative = fmpz_sgn(terms->coeffs + term.index) < 0;
        text_add(out, i == 0 ? (negative ? "-" : "") : (negative ? " - " : " + "));
        write_term(out, algebra, terms, term, notation);
    }
    text_add(out, count == 0 ? "0" : "");
    free(order);
}

void comparison_write(Text *out, Signs signs, Notation notation) {
    static const char *const spellings[][2] = {[IS_NEGATIVE] = {"<", "<"},
                                               [IS_ZERO] = {"=", "="},
                                               [IS_POSITIVE] = {">", ">"},
                                               [IS_NEGATIVE | IS_ZERO] = {"<=", "\\le"},
                                               [IS_NEGATIVE | IS_POSITIVE] = {"!=", "\\ne"},
                                               [IS_POSITIVE | IS_ZERO] = {">=", "\\ge"}};
    text_printf(out, " %s ", spellings[signs][notation]);
}
