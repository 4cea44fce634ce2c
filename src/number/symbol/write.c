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

static void turn(Quotient *quotient, Power *power) {
    DRAFT_LOCAL(turned, quotient->algebra);
    fmpz_mpoly_neg(turned.terms, power->atom->terms, turned.ring);
    power->atom = polynomial_of(quotient->algebra, turned.terms);
    quotient->negative ^= power->exponent % 2 != 0;
}

/* Differences are turned to be positive at the region's sample, as 1 - e is. One above then takes a
 * minus sign that is left over. */
static void orient(Quotient *quotient, Product *product) {
    const Exact *sample = quotient->algebra->here.sample;
    Power *taker = NULL;
    for (Power *power = product->powers.items; power < LIST_END(product->powers); power++) {
        if (!has_mixed_signs(power->atom->terms))
            continue;
        bool turns =
            sample && polynomial_sign_at(quotient->algebra, power->atom, sample) == SIGN_NEGATIVE;
        if (turns)
            turn(quotient, power);
        if (power->exponent > 0 && power->exponent % 2 && (turns || !taker))
            taker = power;
    }
    if (quotient->negative && taker)
        turn(quotient, taker);
}

/* Factors are multiplied out where that halves their terms, as for (1 - e)*(1 + e). Sums come last.
 */
static void join_factors(Product *out, const Product *product, Algebra *algebra, slong side) {
    DRAFT_LOCAL(whole, algebra);
    slong terms = 0;
    fmpz_mpoly_one(whole.terms, whole.ring);
    for (int pass = 0; pass < 2; pass++) {
        bool joined = pass == 1 && 2 * whole.terms->length <= terms;
        for (size_t i = 0; i < product->powers.count; i++) {
            Power power = product->powers.items[i];
            bool is_sum = power.atom->terms->length > 1;
            if (pass == 0 && is_sum && power.exponent == side) {
                fmpz_mpoly_mul(whole.terms, whole.terms, power.atom->terms, whole.ring);
                terms += power.atom->terms->length;
            } else if (power.exponent * side > 0 && pass == is_sum &&
                       !(joined && power.exponent == side)) {
                LIST_PUSH(out->powers, power);
            }
        }
        if (joined)
            LIST_PUSH(out->powers, (Power){polynomial_of(algebra, whole.terms), side});
    }
}

static void add_power(Quotient *quotient, Power power) {
    SCOPED(text_clear) Text text = {0};
    Row *row = &quotient->rows[power.exponent < 0];
    const fmpz_mpoly_struct *terms = power.atom->terms;
    polynomial_write(&text, quotient->algebra, terms, quotient->notation);
    if (!fmpz_mpoly_is_gen(terms, -1, quotient->algebra->ring)) {
        add_sum(row, text_string(&text), FLINT_ABS(power.exponent), quotient->notation);
        return;
    }
    text_add(next_factor(row, quotient->notation), text_string(&text));
    power_write(&row->text, FLINT_ABS(power.exponent), quotient->notation);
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

/* What is too dear to factor is written as it stands. */
static void factor_if_affordable(Product *product, const Symbol *x) {
    if (symbol_factor(product, x))
        return;
    x->algebra->shortfall = SHORTFALL_NONE;
    product->powers.count = 0;
    exact_set_si(&product->scale, 1);
    for (int side = 0; side < 2; side++) {
        Polynomial *whole = side ? x->below : x->above;
        if (whole->degree == 0)
            fmpz_set(side ? &product->scale.rational.den : &product->scale.rational.num,
                     whole->terms->coeffs);
        else
            LIST_PUSH(product->powers, (Power){whole, side ? -1 : 1});
    }
}

/* Writes a term, times `sum` unless that is NULL. */
static void write_term(Text *out, const Term *term, const char *sum, Notation notation) {
    SCOPED(product_clear) Product product = {0};
    if (!term->fraction)
        return;
    factor_if_affordable(&product, term->fraction);
    const fmpq *scale = &product.scale.rational;
    Quotient quotient = {term->fraction->algebra, notation, .negative = fmpq_sgn(scale) < 0};
    SCOPED(product_clear) Product joined = {0};
    for (int side = 0; side < 2; side++) {
        if (!fmpz_is_pm1(side ? &scale->den : &scale->num))
            integer_write(next_factor(&quotient.rows[side], notation),
                          side ? &scale->den : &scale->num);
        join_factors(&joined, &product, quotient.algebra, side ? -1 : 1);
    }
    orient(&quotient, &joined);
    for (size_t i = 0; i < joined.powers.count; i++)
        add_power(&quotient, joined.powers.items[i]);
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

/* What its terms share is taken out, unless that costs more than its brackets. */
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
    text_add(out, text_string(content && together.length <= apart.length + 2 ? &together : &apart));
}
