/* A recursive-descent parser. From loosest to tightest: + and -; *, / and units; signs and the
 * root sign; ^, which groups to the right; and suffixes such as the degree sign. */
#include "formula/parser.h"

#include "base/c_locale.h"

enum { MAX_NESTING = 200, MAX_DECIMAL_EXPONENT = 100000, SHOWN_BYTES = 24 };

/* In characters, with every exponent written out as zeros. */
enum { MAX_LENGTH = 1000000 };

static const struct {
    const char *name;
    int least, most; /* arguments */
} functions[] = {
    [FORMULA_SQRT] = {"sqrt", 1, 1},
    [FORMULA_CBRT] = {"cbrt", 1, 1},
    [FORMULA_ABS] = {"abs", 1, 1},
    [FORMULA_MIN] = {"min", 2, FORMULA_MAX_DEPTH},
    [FORMULA_MAX] = {"max", 2, FORMULA_MAX_DEPTH},
    [FORMULA_SIN] = {"sin", 1, 1},
    [FORMULA_COS] = {"cos", 1, 1},
    [FORMULA_TAN] = {"tan", 1, 1},
    [FORMULA_ASIN] = {"asin", 1, 1},
    [FORMULA_ACOS] = {"acos", 1, 1},
    [FORMULA_ATAN] = {"atan", 1, 1},
    [FORMULA_ATAN2] = {"atan2", 2, 2},
    [FORMULA_SINH] = {"sinh", 1, 1},
    [FORMULA_COSH] = {"cosh", 1, 1},
    [FORMULA_TANH] = {"tanh", 1, 1},
    [FORMULA_EXP] = {"exp", 1, 1},
    [FORMULA_LOG] = {"log", 1, 1},
};

const char *formula_function_name(FormulaKind kind) {
    return (size_t)kind < COUNT_OF(functions) ? functions[kind].name : NULL;
}

void formula_free(Formula *formula) {
    if (!formula)
        return;
    formula_free(formula->left);
    formula_free(formula->right);
    free(formula->name);
    if (formula->unit) {
        free(formula->unit->bare);
        free(formula->unit->value);
        free(formula->unit);
    }
    fmpq_clear(&formula->number);
    free(formula);
}

size_t formula_bytes(const Formula *formula) {
    if (!formula)
        return 0;
    size_t bits = fmpz_bits(&formula->number.num) + fmpz_bits(&formula->number.den);
    return 2 * sizeof *formula + bits / 8 + formula_bytes(formula->left) +
           formula_bytes(formula->right);
}

bool formula_is_name(const char *text) {
    return *text && name_length(text) == strlen(text);
}

static Formula *leaf(FormulaKind kind) {
    Formula *formula = memory_new(1, sizeof *formula);
    formula->kind = kind;
    fmpq_init(&formula->number);
    return formula;
}

Formula *parser_number(slong n) {
    Formula *formula = leaf(FORMULA_NUMBER);
    fmpz_set_si(&formula->number.num, n);
    return formula;
}

static Formula *name_node(const char *name) {
    Formula *formula = leaf(FORMULA_NAME);
    formula->name = memory_copy_string(strcmp(name, "π") == 0 ? "pi" : name);
    return formula;
}

static Formula *discard(Formula *formula) {
    formula_free(formula);
    return NULL;
}

static Formula *unary(Parser *parser, FormulaKind kind, Formula *operand) {
    if (!operand)
        return NULL;
    if (operand->depth + 1 >= FORMULA_MAX_DEPTH) {
        error_set(parser->error, "the formula is past the limit of %d chained operations",
                  FORMULA_MAX_DEPTH);
        return discard(operand);
    }
    Formula *formula = leaf(kind);
    formula->left = operand;
    formula->depth = operand->depth + 1;
    return formula;
}

Formula *parser_binary(Parser *parser, FormulaKind kind, Formula *left, Formula *right) {
    if (!left || !right)
        return discard(left ? left : right);
    bool left_is_deeper = left->depth >= right->depth;
    Formula *formula = unary(parser, kind, left_is_deeper ? left : right);
    if (!formula)
        return discard(left_is_deeper ? right : left);
    formula->left = left;
    formula->right = right;
    return formula;
}

Formula *parser_expected(const Parser *parser, const char *what) {
    int shown = 0;
    while (shown < SHOWN_BYTES && parser->at[shown])
        shown += (int)character_at(parser->at + shown).length;
    if (*parser->at)
        error_set(parser->error, "expected %s at '%.*s'", what, shown, parser->at);
    else
        error_set(parser->error, "expected %s at the end of the formula", what);
    explain_character(parser->error, parser->at);
    return NULL;
}

static bool lengthen(Parser *parser, size_t characters) {
    parser->length += characters;
    return parser->length <= MAX_LENGTH ||
           error_set(parser->error,
                     "the formula is past the limit of %d characters, with its numbers written out",
                     MAX_LENGTH);
}

/* Reads "e-30", if it is there. Digits past the limit only keep the result past it. */
static slong read_exponent(Parser *parser) {
    if ((*parser->at | 0x20) != 'e')
        return 0;
    size_t minus = match(parser->at + 1, MINUS);
    const char *digit = parser->at + 1 + (minus ? minus : parser->at[1] == '+');
    if (!is_digit(*digit))
        return 0;
    slong exponent = 0;
    for (; is_digit(*digit); digit++)
        if (exponent <= MAX_DECIMAL_EXPONENT)
            exponent = 10 * exponent + (*digit - '0');
    parser->at = digit;
    return minus ? -exponent : exponent;
}

Formula *parse_number(Parser *parser) {
    SCOPED(text_clear) Text digits = {0};
    slong places = 0;
    for (bool fraction = false;; parser->at++) {
        if (is_digit(*parser->at)) {
            text_add_bytes(&digits, parser->at, 1);
            places += fraction;
        } else if (*parser->at == '.' && !fraction) {
            fraction = true;
        } else {
            break;
        }
    }
    slong exponent = read_exponent(parser);
    if (FLINT_ABS(exponent) > MAX_DECIMAL_EXPONENT) {
        error_set(parser->error, "a number is past the limit of %d in its exponent",
                  MAX_DECIMAL_EXPONENT);
        return NULL;
    }
    if (!lengthen(parser, (size_t)FLINT_ABS(exponent)))
        return NULL;
    Formula *formula = leaf(FORMULA_NUMBER);
    fmpq *number = &formula->number;
    fmpz_set_str(&number->num, text_string(&digits), 10);
    fmpz_ui_pow_ui(&number->den, 10, (ulong)FLINT_ABS(exponent - places));
    if (exponent > places) {
        fmpz_mul(&number->num, &number->num, &number->den);
        fmpz_one(&number->den);
    }
    fmpq_canonicalise(number);
    return formula;
}

static Formula *parse_sum(Parser *parser);
static Formula *parse_signed(Parser *parser);

static Formula *close_bracket(Parser *parser, Formula *inside) {
    if (!inside || accept(parser, ")"))
        return inside;
    formula_free(inside);
    return parser_expected(parser, "')'");
}

/* Capitals are a spreadsheet's, where these two mean something else. */
static bool check_capitals(FormulaKind kind, const char *name, carom_error *error) {
    if (strcmp(functions[kind].name, name) == 0)
        return true;
    if (kind == FORMULA_LOG)
        return error_set(error, "'%s' may be to base 10; write log(x), or log(x)/log(10)", name);
    return kind != FORMULA_ATAN2 ||
           error_set(error, "'%s' may take x first, as in a spreadsheet; write atan2(y, x)", name);
}

static bool find_function(FormulaKind *kind, const char *name, carom_error *error) {
    Nearest nearest = {.word = name};
    for (*kind = FORMULA_SQRT; (size_t)*kind < COUNT_OF(functions); ++*kind) {
        if (is_word(name, functions[*kind].name))
            return check_capitals(*kind, name, error);
        nearest_offer(&nearest, functions[*kind].name);
    }
    error_set(error, "unknown function '%s'", name);
    if (is_word(name, "ln"))
        return error_append(error, "; the natural logarithm is 'log'");
    if (nearest_is_close(&nearest))
        return error_append(error, "; did you mean '%s'?", nearest.best);
    return error_append(error, "; to multiply, write '%s*(...)'", name);
}

static Formula *parse_call(Parser *parser, const char *name) {
    FormulaKind kind = FORMULA_SQRT;
    if (!find_function(&kind, name, parser->error))
        return NULL;
    int count = 1;
    Formula *call = parse_sum(parser);
    for (; call && accept(parser, ","); count++)
        call = parser_binary(parser, kind, call, parse_sum(parser));
    call = close_bracket(parser, call);
    if (call && (count < functions[kind].least || count > functions[kind].most)) {
        error_set(parser->error, "'%s' takes %s, not %d", name,
                  functions[kind].least == 1 ? "one argument" : "two arguments", count);
        return discard(call);
    }
    return count == 1 ? unary(parser, kind, call) : call;
}

static Formula *parse_name(Parser *parser) {
    SCOPED(text_clear) Text name = {0};
    size_t length = name_length(parser->at);
    text_add_bytes(&name, parser->at, length);
    parser->at += length;
    for (; (length = match(parser->at, PRIME)); parser->at += length)
        text_add(&name, "'");
    if (accept(parser, "("))
        return parse_call(parser, text_string(&name));
    return name_node(text_string(&name));
}

static Formula *parse_fraction_sign(Parser *parser) {
    fmpq fraction = {0, 1};
    if (!read_fraction_sign(&fraction, parser))
        return NULL;
    Formula *formula = leaf(FORMULA_NUMBER);
    fmpq_swap(&formula->number, &fraction);
    return formula;
}

/* A whole number may have a fraction sign after it, as in 2¼. */
static Formula *parse_mixed_number(Parser *parser) {
    const char *whole_end = parser->at + strspn(parser->at, "0123456789");
    Formula *number = parse_number(parser);
    fmpq fraction = {0, 1};
    if (number && parser->at == whole_end && read_fraction_sign(&fraction, parser))
        fmpq_add(&number->number, &number->number, &fraction);
    return number;
}

static Formula *parse_primary(Parser *parser) {
    if (accept(parser, "("))
        return close_bracket(parser, parse_sum(parser));
    if (is_digit(parser->at[0]) || (parser->at[0] == '.' && is_digit(parser->at[1])))
        return parse_mixed_number(parser);
    if (is_letter(parser->at))
        return parse_name(parser);
    Formula *fraction = parse_fraction_sign(parser);
    return fraction ? fraction : parser_expected(parser, "a number, a name or '('");
}

static Formula *parse_power(Parser *parser) {
    Formula *base = parse_primary(parser);
    if (!base || !*parser->at)
        return base;
    slong power = 0;
    if (read_superscript(&power, parser))
        return parser_binary(parser, FORMULA_POW, base, parser_number(power));
    if (parser->at != parser->after_space &&
        accept(parser, DEGREE)) /* after a space it is a unit */
        return parser_binary(parser, FORMULA_MUL, base, formula_parse_unit("deg", NULL));
    if (accept(parser, POWER))
        return parser_binary(parser, FORMULA_POW, base, parse_signed(parser));
    return base;
}

bool parser_descend(Parser *parser) {
    if (parser->nesting >= MAX_NESTING)
        return error_set(parser->error, "the formula is nested past the limit of %d", MAX_NESTING);
    parser->nesting++;
    return true;
}

static Formula *parse_signed(Parser *parser) {
    if (!parser_descend(parser))
        return NULL;
    Formula *formula = NULL;
    if (accept(parser, MINUS))
        formula = unary(parser, FORMULA_NEG, parse_signed(parser));
    else if (accept(parser, "√"))
        formula = unary(parser, FORMULA_SQRT, parse_signed(parser));
    else if (accept(parser, "∛"))
        formula = unary(parser, FORMULA_CBRT, parse_signed(parser));
    else
        formula = accept(parser, PLUS) ? parse_signed(parser) : parse_power(parser);
    parser->nesting--;
    return formula;
}

/* Whether a plain number has a root sign or π after it, as in 9√3 and -2π. After any other factor,
 * as in 1/2π, √2π and 2^3π, readers differ on what is multiplied. */
static bool is_coefficient(const Formula *factor, const Parser *parser) {
    if (factor && factor->kind == FORMULA_NEG)
        factor = factor->left;
    return factor && factor->kind == FORMULA_NUMBER &&
           (match(parser->at, "√|∛") ||
            (match(parser->at, "π") && name_length(parser->at) == strlen("π")));
}

/* A unit applies to the whole product before it. */
static Formula *parse_product(Parser *parser) {
    const char *start = parser->at;
    Formula *product = parse_signed(parser);
    const Formula *multiplier = product; /* the last factor, unless it divides */
    while (product && *parser->at) {
        bool multiplying = accept(parser, TIMES) || is_coefficient(multiplier, parser);
        if (multiplying)
            product = parser_binary(parser, FORMULA_MUL, product, parse_signed(parser));
        else if (accept(parser, OVER))
            product = parser_binary(parser, FORMULA_DIV, product, parse_signed(parser));
        else if (unit_follows(parser))
            product = parse_unit(parser, product, start);
        else
            break;
        multiplier = product && multiplying ? product->right : NULL;
    }
    return product;
}

static Formula *parse_sum(Parser *parser) {
    Formula *sum = parse_product(parser);
    while (sum && *parser->at) {
        bool adding = accept(parser, PLUS);
        if (!adding && !accept(parser, MINUS))
            break;
        sum = parser_binary(parser, adding ? FORMULA_ADD : FORMULA_SUB, sum, parse_product(parser));
    }
    return sum;
}

static void explain_leftover(Parser *parser) {
    if (*parser->at == ',' && is_digit(parser->at[1])) {
        error_append(parser->error, "; decimals take a point, not a comma");
    } else if (is_digit(*parser->at) && parser->at == parser->after_space) {
        error_append(parser->error, "; a number has no spaces in it, and 2 1/4 is written 2 + 1/4");
    } else if (match(parser->at, "√|∛|π")) {
        error_append(parser->error,
                     "; to multiply, write '*', with brackets if need be, as in 1/(2*π)");
    } else if (is_letter(parser->at) || *parser->at == '(') {
        error_append(parser->error, "; to multiply, write '*'");
        parser->after_space = parser->at;
        if (unit_follows(parser))
            error_append(parser->error, "; a unit needs a space before it");
        else
            explain_unit(parser->error, parser->at);
    }
}

Formula *formula_parse(const char *text, carom_error *error) {
    Parser parser = {.at = text, .error = error};
    Formula *formula = lengthen(&parser, strlen(text)) ? parse_sum(&parser) : NULL;
    if (!formula || !*parser.at)
        return formula;
    formula_free(formula);
    parser_expected(&parser, "an operator");
    explain_leftover(&parser);
    return NULL;
}
