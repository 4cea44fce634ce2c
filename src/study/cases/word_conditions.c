/* Conditions on atoms, in words. */
#include "study/cases/cases.h"

#include <string.h>

void word_link(Text *out, const char *link, Voice voice) {
    const char *space = strcmp(link, "true") == 0 ? "" : " ";
    if (voice == VOICE_LATEX)
        text_printf(out, "%s\\text{%s%s%s}%s", space, space, *space ? link : "always", space,
                    space);
    else
        text_printf(out, "%s%s%s", space, *space || voice == VOICE_WHEN ? link : "always", space);
}

void word_constant(Text *out, Algebra *algebra, const Exact *x, Voice voice) {
    Symbol *symbol = voice == VOICE_LATEX ? symbol_of(algebra, x) : NULL;
    char *plain = symbol ? NULL : exact_format(x, SIZE_MAX);
    algebra->shortfall = SHORTFALL_NONE;
    if (symbol) {
        symbol_write(out, symbol, NOTATION_LATEX);
    } else if (plain && voice == VOICE_LATEX) {
        text_add(out, "\\text{");
        latex_write_text(out, plain);
        text_add(out, "}");
    } else if (plain) {
        text_add(out, plain);
    }
    free(plain);
}

/* Whether it compares one unknown with a fraction. */
static bool is_bound(const Polynomial *atom) {
    return atom->degree == 1 && atom->unknowns == 1U << atom->level && atom->terms->length <= 2;
}

static void word_bound_value(Text *out, Algebra *algebra, const Polynomial *atom, Voice voice) {
    EXACT_LOCAL(value);
    Exact origin[MAX_UNKNOWNS];
    origin[atom->level] = EXACT_ZERO;
    polynomial_value(&value, algebra, atom->terms, origin);
    exact_div(&value, &value, &(Exact){{atom->terms->coeffs[0], 1}, NULL}, algebra_field(algebra));
    exact_neg(&value, &value);
    word_constant(out, algebra, &value, voice);
}

/* Each term goes on the side where it is positive. */
static void word_comparison(Text *out, Algebra *algebra, Condition condition, Voice voice) {
    Notation notation = notation_of(voice);
    if (is_bound(condition.atom)) {
        variable_write(out, algebra, condition.atom->level, notation);
        comparison_write(out, condition.signs, notation);
        word_bound_value(out, algebra, condition.atom, voice);
        return;
    }
    const fmpz_mpoly_struct *terms = condition.atom->terms;
    DRAFT_LOCAL(left, algebra);
    DRAFT_LOCAL(right, algebra);
    ulong powers[MAX_VARIABLES];
    for (slong i = 0; i < terms->length; i++) {
        fmpz_mpoly_get_term_exp_ui(powers, terms, i, algebra->ring);
        fmpz_mpoly_push_term_fmpz_ui(fmpz_sgn(terms->coeffs + i) > 0 ? left.terms : right.terms,
                                     terms->coeffs + i, powers, algebra->ring);
    }
    fmpz_mpoly_neg(right.terms, right.terms, algebra->ring);
    polynomial_write(out, algebra, left.terms, notation);
    comparison_write(out, condition.signs, notation);
    polynomial_write(out, algebra, right.terms, notation);
}

/* The other side's bound on the same unknown, or else the count. */
static size_t find_partner(const Conditions *conditions, size_t index) {
    Condition own = conditions->items[index];
    for (size_t i = 0; is_bound(own.atom) && i < conditions->count; i++) {
        Condition other = conditions->items[i];
        Signs first = own.signs & ~(Signs)IS_ZERO;
        Signs second = other.signs & ~(Signs)IS_ZERO;
        if (is_bound(other.atom) && other.atom->level == own.atom->level && first && second &&
            !(first & second))
            return i;
    }
    return conditions->count;
}

static void word_conjunction(Text *out, Algebra *algebra, const Conditions *conditions,
                             Voice voice) {
    size_t start = out->length;
    for (size_t i = 0; i < conditions->count; i++) {
        Condition condition = conditions->items[i];
        size_t partner = voice == VOICE_WHEN ? conditions->count : find_partner(conditions, i);
        bool chained = partner < conditions->count && find_partner(conditions, partner) == i;
        if (chained && condition.signs & IS_POSITIVE)
            continue;
        if (out->length > start)
            word_link(out, "and", voice);
        if (chained) {
            word_bound_value(out, algebra, conditions->items[partner].atom, voice);
            comparison_write(out, signs_reversed(conditions->items[partner].signs),
                             notation_of(voice));
        }
        word_comparison(out, algebra, condition, voice);
    }
    if (conditions->count == 0)
        word_link(out, "true", voice);
}

/* People get brackets, so that they need not know that "and" binds first. */
void word_alternatives(Text *out, Algebra *algebra, const Alternatives *alternatives, Voice voice) {
    for (size_t i = 0; i < alternatives->count; i++) {
        bool bracketed =
            voice != VOICE_WHEN && alternatives->count > 1 && alternatives->items[i].count > 1;
        if (i > 0)
            word_link(out, "or", voice);
        text_add(out, bracketed ? "(" : "");
        word_conjunction(out, algebra, &alternatives->items[i], voice);
        text_add(out, bracketed ? ")" : "");
    }
}
