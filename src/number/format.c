/* Closed forms as people write them: 69 + 9*sqrt(3)/8, sqrt(6), 2*cos(pi/7). */
#include "base/text.h"
#include "number/symbol/write.h"
#include "number/tower.h"

typedef struct Term {
    bool negative;
    char *text;
} Term;

typedef LIST(Term) Terms;

/* What multiplies the terms being gathered: sqrt(surd) * above / below. Each factor in the two
 * strings comes after its own '*' or '/'. */
typedef struct Factors {
    const fmpz *surd;
    const char *above;
    const char *below;
} Factors;

static void write_form(Text *out, const Exact *x);
static void gather(Terms *terms, const Exact *x, Factors factors);

static void write_integer(Text *out, const char *before, const fmpz_t n, const char *after) {
    char *digits = fmpz_get_str(NULL, 10, n);
    text_printf(out, "%s%s%s", before, digits + (digits[0] == '-'), after);
    flint_free(digits);
}

static void add_term(Terms *terms, const fmpq *q, Factors factors) {
    SCOPED(text_clear) Text text = {0};
    if (!fmpz_is_pm1(&q->num) || (fmpz_is_one(factors.surd) && !*factors.above))
        write_integer(&text, "*", &q->num, "");
    if (!fmpz_is_one(factors.surd))
        write_integer(&text, "*sqrt(", factors.surd, ")");
    text_add(&text, factors.above);
    if (!fmpz_is_one(&q->den))
        write_integer(&text, "/", &q->den, "");
    text_add(&text, factors.below);
    LIST_PUSH(*terms, (Term){fmpq_sgn(q) < 0, memory_copy_string(text_string(&text) + 1)});
}

static void write_call(Text *out, const char *function, const Exact *argument) {
    text_printf(out, "%s(", function);
    write_form(out, argument);
    text_add(out, ")");
}

static bool is_natural(const Exact *x) {
    return !x->poly && fmpz_is_one(&x->rational.den) && fmpq_sgn(&x->rational) >= 0;
}

static bool is_bare_function(const Exact *x) {
    const Poly *poly = x->poly;
    return poly && poly->length == 2 && poly_is_monomial(poly) && !poly->coeffs[1].poly &&
           fmpq_is_one(&poly->coeffs[1].rational) && poly->generator->kind >= GENERATOR_PI &&
           poly->generator->kind <= GENERATOR_LOG;
}

/* Writes x so that it can stand beside '^'. */
static void write_operand(Text *out, const Exact *x) {
    if (is_natural(x) || is_bare_function(x))
        write_form(out, x);
    else
        write_call(out, "", x);
}

static void write_cosine(Text *out, ulong k, ulong n) {
    ulong common = n_gcd(n, k);
    text_add(out, "cos(");
    if (k != common)
        text_printf(out, "%lu*", (unsigned long)(k / common));
    text_printf(out, "pi/%lu)", (unsigned long)(n / common));
}

/* Writes g^power, except that the powers of a cosine stand for the cosines of multiples. */
static void write_power(Text *out, const Generator *g, slong power) {
    static const char *const functions[] = {
        [GENERATOR_ATAN] = "atan", [GENERATOR_COS] = "cos", [GENERATOR_SIN] = "sin",
        [GENERATOR_EXP] = "exp",   [GENERATOR_LOG] = "log",
    };
    if (g->kind == GENERATOR_COSINE) {
        write_cosine(out, (ulong)power, g->order);
        return;
    }
    if (g->kind == GENERATOR_ROOT && (g->order > 3 || power > 1)) {
        write_operand(out, &g->argument);
        text_printf(out, "^(%ld/%lu)", (long)power, (unsigned long)g->order);
        return;
    }
    if (g->kind == GENERATOR_ROOT) {
        write_call(out, g->order == 2 ? "sqrt" : "cbrt", &g->argument);
    } else if (g->kind == GENERATOR_PI) {
        text_add(out, "pi");
    } else if (g->kind == GENERATOR_RECIPROCAL) {
        write_operand(out, &g->argument);
    } else if (g->kind == GENERATOR_POWER) {
        text_add(out, power > 1 ? "(" : "");
        write_operand(out, &g->argument);
        text_add(out, "^");
        write_operand(out, &g->exponent);
        text_add(out, power > 1 ? ")" : "");
    } else {
        write_call(out, functions[g->kind], &g->argument);
    }
    if (power > 1)
        text_printf(out, "^%ld", (long)power);
}

static bool is_single_term(const Exact *x) {
    return !x->poly ||
           (poly_is_monomial(x->poly) && is_single_term(&x->poly->coeffs[x->poly->length - 1]));
}

/* Gathers coeff * g^power. A nested generator is long, so it is written once, after a bracket. */
static void gather_power(Terms *terms, const Exact *coeff, const Generator *g, slong power,
                         Factors factors) {
    SCOPED(text_clear) Text above = {0};
    SCOPED(text_clear) Text below = {0};
    bool bracketed = g->depth > 1 && !is_single_term(coeff);
    if (bracketed)
        write_call(&above, "*", coeff);
    Text *side = g->kind == GENERATOR_RECIPROCAL ? &below : &above;
    text_add(side, side == &below ? "/" : "*");
    write_power(side, g, power);
    text_add(&above, factors.above);
    text_add(&below, factors.below);
    gather(terms, bracketed ? &EXACT_SMALL(1) : coeff,
           (Factors){factors.surd, text_string(&above), text_string(&below)});
}

/* The coefficients of cos(k*x) in a polynomial in cos(x): Horner's rule, with
 * cos(x)*cos(k*x) = (cos((k + 1)*x) + cos((k - 1)*x))/2. */
static Exact *cosine_series(const Poly *x) {
    Field field = {.max_size = SIZE_MAX, .work = INT64_MAX};
    size_t length = (size_t)x->length;
    Exact *series = exact_array_new(length);
    EXACT_LOCAL(half);
    for (size_t i = length; i-- > 0;) {
        Exact *next = exact_array_new(length);
        exact_set(&next[0], &x->coeffs[i]);
        for (size_t k = 0; k + 1 < length; k++) {
            size_t lower = k > 0 ? k - 1 : 1;
            exact_div(&half, &series[k], &EXACT_SMALL(2), &field);
            exact_add(&next[k + 1], &next[k + 1], &half, &field);
            exact_add(&next[lower], &next[lower], &half, &field);
        }
        exact_array_free(series, length);
        series = next;
    }
    return series;
}

static void gather(Terms *terms, const Exact *x, Factors factors) {
    if (!x->poly) {
        if (!exact_is_zero(x))
            add_term(terms, &x->rational, factors);
        return;
    }
    const Generator *g = x->poly->generator;
    Exact *series = g->kind == GENERATOR_COSINE ? cosine_series(x->poly) : NULL;
    const Exact *coeffs = series ? series : x->poly->coeffs;
    gather(terms, &coeffs[0], factors);
    if (g->kind == GENERATOR_ROOT && g->order == 2 && is_natural(&g->argument)) {
        fmpz surd = 0;
        fmpz_mul(&surd, factors.surd, &g->argument.rational.num);
        gather(terms, &coeffs[1], (Factors){&surd, factors.above, factors.below});
        fmpz_clear(&surd);
    } else {
        for (slong power = 1; power < x->poly->length; power++)
            if (!exact_is_zero(&coeffs[power]))
                gather_power(terms, &coeffs[power], g, power, factors);
    }
    exact_array_free(series, (size_t)x->poly->length);
}

/* A positive term leads, if there is one: sqrt(5) - 1. */
static void write_form(Text *out, const Exact *x) {
    Terms terms = {0};
    gather(&terms, x, (Factors){&(const fmpz){1}, "", ""});
    size_t lead = 0;
    while (lead < terms.count && terms.items[lead].negative)
        lead++;
    if (lead == terms.count)
        lead = 0;
    if (terms.count == 0)
        text_add(out, "0");
    else
        text_printf(out, "%s%s", terms.items[lead].negative ? "-" : "", terms.items[lead].text);
    for (size_t i = 0; i < terms.count; i++) {
        if (i != lead)
            text_printf(out, " %c %s", terms.items[i].negative ? '-' : '+', terms.items[i].text);
        free(terms.items[i].text);
    }
    free(terms.items);
}

/* A root that is known only by its equation has no formula. */
static bool has_formula(const Exact *x) {
    if (!x->poly)
        return true;
    const Generator *g = x->poly->generator;
    bool found =
        g->kind != GENERATOR_ZERO && has_formula(&g->argument) && has_formula(&g->exponent);
    for (slong i = 0; found && i < x->poly->length; i++)
        found = has_formula(&x->poly->coeffs[i]);
    return found;
}

char *exact_format(const Exact *x, size_t max_size) {
    if (!exact_is_closed(x) || exact_size(x) > max_size ||
        (!form_is_symbolic(x) && !has_formula(x)))
        return NULL;
    Text text = {0};
    if (form_is_symbolic(x))
        symbol_write(&text, x->poly->symbol, NOTATION_PLAIN);
    else
        write_form(&text, x);
    return text_take(&text);
}
