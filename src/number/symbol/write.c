#include "number/symbol/write.h"

/* A fraction times the roots of some radicands. */
typedef struct Term {
    Symbol *fraction;
    Symbol *under; /* the product of those that are polynomials, or NULL */
    LIST(Symbol *) nested;
} Term;

typedef LIST(Term) Terms;

/* A product under construction. */
typedef struct Row {
    Text text;
    int count;
    bool is_sum; /* its one factor is a sum, and has no brackets yet */
} Row;

typedef struct Quotient {
    Algebra *algebra;
    Notation notation;
    bool negative;
    Row rows[2]; /* above and below */
} Quotient;

static void add_bracketed(Text *out, const char *inside, Notation notation) {
    text_printf(out, notation == NOTATION_LATEX ? "\\left(%s\\right)" : "(%s)", inside);
}

static void close_sum(Row *row, Notation notation) {
    if (!row->is_sum)
        return;
    char *sum = text_take(&row->text);
    add_bracketed(&row->text, sum, notation);
    free(sum);
    row->is_sum = false;
}

/* Returns the text that the next factor is to be added to. */
static Text *next_factor(Row *row, Notation notation) {
    close_sum(row, notation);
    text_add(&row->text, row->count++ == 0 ? "" : (notation == NOTATION_LATEX ? " " : "*"));
    return &row->text;
}

static void add_sum(Row *row, const char *sum, slong exponent, Notation notation) {
    Text *out = next_factor(row, notation);
    row->is_sum = row->count == 1 && exponent == 1;
    if (row->is_sum)
        text_add(out, sum);
    else
        add_bracketed(out, sum, notation);
    power_write(out, exponent, notation);
}

static bool has_mixed_signs(const fmpz_mpoly_t terms) {
    for (slong i = 1; i < terms->length; i++)
        if (fmpz_sgn(terms->coeffs + i) != fmpz_sgn(terms->coeffs))
            return true;
    return false;
}

/* A difference above takes the minus sign: 1 - e, and not -(e - 1). */
static void add_polynomial(Quotient *quotient, int side, const fmpz_mpoly_t terms, slong exponent) {
    SCOPED(text_clear) Text sum = {0};
    DRAFT_LOCAL(turned, quotient->algebra);
    bool turns = quotient->negative && side == 0 && exponent % 2 && has_mixed_signs(terms);
    (turns ? fmpz_mpoly_neg : fmpz_mpoly_set)(turned.terms, terms, turned.ring);
    quotient->negative = quotient->negative && !turns;
    polynomial_write(&sum, quotient->algebra, turned.terms, quotient->notation);
    if (terms->length > 1) {
        add_sum(&quotient->rows[side], text_string(&sum), exponent, quotient->notation);
        return;
    }
    text_add(next_factor(&quotient->rows[side], quotient->notation), text_string(&sum));
    power_write(&quotient->rows[side].text, exponent, quotient->notation);
}

/* Factors are multiplied out where that halves their terms, as for (1 - e)*(1 + e). */
static void add_powers(Quotient *quotient, int side, const Product *product) {
    DRAFT_LOCAL(whole, quotient->algebra);
    slong terms = 0;
    fmpz_mpoly_one(whole.terms, whole.ring);
    for (int pass = 0; pass < 2; pass++) {
        bool joined = pass == 1 && 2 * whole.terms->length <= terms;
        for (size_t i = 0; i < product->powers.count; i++) {
            const fmpz_mpoly_struct *atom = product->powers.items[i].atom->terms;
            slong exponent = (side ? -1 : 1) * product->powers.items[i].exponent;
            bool plain = atom->length > 1 && exponent == 1;
            if (pass == 0 && plain) {
                fmpz_mpoly_mul(whole.terms, whole.terms, atom, whole.ring);
                terms += atom->length;
            } else if (exponent > 0 && pass == (atom->length > 1) && !(plain && joined)) {
                add_polynomial(quotient, side, atom, exponent);
            }
        }
        if (joined)
            add_polynomial(quotient, side, whole.terms, 1);
    }
}

static void add_root(Quotient *quotient, Symbol *radicand) {
    bool latex = quotient->notation == NOTATION_LATEX;
    Text *out = next_factor(&quotient->rows[0], quotient->notation);
    text_add(out, latex ? "\\sqrt{" : "sqrt(");
    symbol_write(out, radicand, quotient->notation);
    text_add(out, latex ? "}" : ")");
}

static void finish(Text *out, Quotient *quotient) {
    Row *above = &quotient->rows[0];
    Row *below = &quotient->rows[1];
    bool stacked = below->count > 0 && quotient->notation == NOTATION_LATEX;
    if (!stacked && (quotient->negative || below->count > 0))
        close_sum(above, quotient->notation);
    text_printf(out, "%s%s%s", quotient->negative ? "-" : "", stacked ? "\\frac{" : "",
                above->count > 0 ? text_string(&above->text) : "1");
    if (stacked)
        text_printf(out, "}{%s}", text_string(&below->text));
    else if (below->count > 0)
        text_printf(out, below->count > 1 || below->is_sum ? "/(%s)" : "/%s",
                    text_string(&below->text));
    text_clear(&above->text);
    text_clear(&below->text);
}

/* Writes a term, times `sum` unless that is NULL. */
static void write_term(Text *out, const Term *term, const char *sum, Notation notation) {
    SCOPED(product_clear) Product product = {0};
    if (!term->fraction || !symbol_factor(&product, term->fraction))
        return;
    const fmpq *scale = &product.scale.rational;
    Quotient quotient = {term->fraction->algebra, notation, .negative = fmpq_sgn(scale) < 0};
    for (int side = 0; side < 2; side++) {
        if (!fmpz_is_pm1(side ? &scale->den : &scale->num))
            integer_write(next_factor(&quotient.rows[side], notation),
                          side ? &scale->den : &scale->num);
        add_powers(&quotient, side, &product);
    }
    if (term->under)
        add_root(&quotient, term->under);
    for (size_t i = 0; i < term->nested.count; i++)
        add_root(&quotient, term->nested.items[i]);
    if (sum)
        add_sum(&quotient.rows[0], sum, 1, notation);
    finish(out, &quotient);
}

/* sqrt(2*g*h)/g is written sqrt(2*h/g). */
static void take_radicand(Term *term, Symbol *radicand) {
    if (radicand->radicand) {
        LIST_PUSH(term->nested, radicand);
        return;
    }
    Symbol *cleared = symbol_mul(term->fraction, radicand);
    bool divides = term->under && radicand->varies && radicand->above->terms->length == 1 &&
                   cleared && !(cleared->below->unknowns & radicand->above->unknowns) &&
                   term->fraction->below->unknowns & radicand->above->unknowns;
    term->fraction = divides ? cleared : term->fraction;
    term->under =
        term->under ? symbol_mul(term->under, divides ? symbol_inv(radicand) : radicand) : radicand;
}

static void gather(Terms *terms, Symbol *x) {
    if (x && !x->radicand && !symbol_is_zero(x))
        LIST_PUSH(*terms, (Term){.fraction = x});
    if (!x || !x->radicand)
        return;
    gather(terms, x->plain);
    size_t first = terms->count;
    gather(terms, x->factor);
    for (size_t i = first; i < terms->count; i++)
        take_radicand(&terms->items[i], x->radicand);
}

/* A positive term leads, if there is one. Returns how many there are. */
static size_t write_sum(Text *out, Symbol *x, Notation notation) {
    Terms terms = {0};
    gather(&terms, x);
    Text *parts = memory_new(terms.count, sizeof *parts);
    size_t lead = terms.count;
    for (size_t i = terms.count; i-- > 0;) {
        write_term(&parts[i], &terms.items[i], NULL, notation);
        lead = *text_string(&parts[i]) != '-' ? i : lead;
        free(terms.items[i].nested.items);
    }
    lead = lead < terms.count ? lead : 0;
    text_add(out, terms.count > 0 ? text_string(&parts[lead]) : "0");
    for (size_t i = 0; i < terms.count; i++) {
        const char *part = text_string(&parts[i]);
        if (i != lead)
            text_printf(out, " %c %s", *part == '-' ? '-' : '+', part + (*part == '-'));
        text_clear(&parts[i]);
    }
    free(parts);
    free(terms.items);
    return terms.count;
}

/* What its terms share is taken out, if that is shorter. */
void symbol_write(Text *out, Symbol *x, Notation notation) {
    SCOPED(text_clear) Text apart = {0};
    SCOPED(text_clear) Text sum = {0};
    SCOPED(text_clear) Text together = {0};
    Symbol *content = write_sum(&apart, x, notation) > 1 ? symbol_content(x) : NULL;
    if (content) {
        Symbol *rest = symbol_mul(x, symbol_inv(content));
        write_sum(&sum, rest, notation);
        if (*text_string(&sum) == '-') {
            text_clear(&sum);
            write_sum(&sum, symbol_neg(rest), notation);
            content = symbol_neg(content);
        }
        write_term(&together, &(Term){.fraction = content}, text_string(&sum), notation);
    }
    text_add(out, text_string(content && together.length < apart.length ? &together : &apart));
}
