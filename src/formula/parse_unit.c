/* Units, such as "kg m^2/s^2". One is read as a formula for its size in SI, with its dimension.
 *
 * Outside brackets a unit runs on for as long as it can: past '*' and '/' if a unit comes next, and
 * otherwise not, so that "2 m/s*3" and "1 ft/n" are what they seem. */
#include "formula/parser.h"

#include "formula/catalog.h"

enum { SHOWN_VALUE_BYTES = 60 };

/* A part of a unit. `size` is NULL if it could not be read. */
typedef struct Part {
    Formula *size;
    Dimension dimension;
} Part;

/* The length of the name of a unit at `text`, or 0. "min(" is the function, and "s'" a rate. */
static size_t unit_name_length(NamedUnit *named, const char *text) {
    if (match(text, DEGREE) && !is_letter(text + match(text, DEGREE)))
        return catalog_find(named, "deg", strlen("deg")) ? match(text, DEGREE) : 0;
    size_t length = name_length(text);
    if (length == 0 || match(text + length, PRIME) || !catalog_find(named, text, length))
        return 0;
    bool is_min = length == strlen("min") && memcmp(text, "min", length) == 0;
    return is_min && *after_spaces(text + length) == '(' ? 0 : length;
}

static bool starts_with_unit(const char *text) {
    NamedUnit named;
    return unit_name_length(&named, text) > 0;
}

void explain_unit(carom_error *error, const char *word) {
    const char *meant = catalog_suggest(word, name_length(word));
    if (meant)
        error_append(error, "; did you mean the unit '%s'?", meant);
}

static Part not_a_unit(const Parser *parser) {
    int length = (int)name_length(parser->at);
    if (length == 0)
        return (Part){.size = parser_expected(parser, "a unit")};
    error_set(parser->error, "unknown unit '%.*s'", FLINT_MIN(length, 200), parser->at);
    explain_unit(parser->error, parser->at);
    return (Part){0};
}

static Part parse_enclosed(Parser *parser, const char *closer);

static Part parse_named(Parser *parser) {
    if (accept(parser, "("))
        return parse_enclosed(parser, ")");
    NamedUnit named;
    size_t length = unit_name_length(&named, parser->at);
    if (length == 0)
        return not_a_unit(parser);
    parser->at += length;
    Formula *size = formula_parse(named.size, NULL);
    if (named.decade) {
        Formula *scale = parser_binary(parser, FORMULA_POW, parser_number(10),
                                       parser_number(FLINT_ABS(named.decade)));
        size = parser_binary(parser, named.decade > 0 ? FORMULA_MUL : FORMULA_DIV, size, scale);
    }
    return (Part){size, named.dimension};
}

static bool read_number(fmpq *out, Parser *parser) {
    parser->at = after_spaces(parser->at);
    Formula *number = is_digit(*parser->at)
                          ? parse_number(parser)
                          : parser_expected(parser, "a number as the power of a unit");
    bool found = number != NULL;
    if (found)
        fmpq_set(out, &number->number);
    formula_free(number);
    return found;
}

/* "2", "-2", "1.5" or "(3/2)". */
static bool read_written_power(fmpq *out, Parser *parser) {
    bool bracketed = accept(parser, "(");
    bool negative = accept(parser, MINUS);
    bool sound = read_number(out, parser);
    if (sound && bracketed && accept(parser, OVER)) {
        fmpq below = {0, 1};
        sound = read_number(&below, parser) &&
                (!fmpq_is_zero(&below) || error_set(parser->error, "division by zero"));
        if (sound)
            fmpq_div(out, out, &below);
        fmpq_clear(&below);
    }
    if (negative)
        fmpq_neg(out, out);
    return sound && (!bracketed || accept(parser, ")") || parser_expected(parser, "')'"));
}

static bool read_power(Ratio *out, Parser *parser) {
    slong raised = 0;
    bool superscript = read_superscript(&raised, parser);
    *out = RATIO(1);
    if (!superscript && !accept(parser, POWER))
        return true;
    fmpq power = {raised, 1};
    bool sound = (superscript || read_written_power(&power, parser)) &&
                 (ratio_set_fmpq(out, &power) || dimension_overflow(parser->error));
    fmpq_clear(&power);
    return sound;
}

/* Reads one factor with its power, and multiplies or divides `unit` by it. */
static void add_factor(Part *unit, Parser *parser, bool dividing) {
    Part factor = parse_named(parser);
    Ratio power = {0};
    bool sound = factor.size && read_power(&power, parser);
    power.above = (int16_t)(dividing ? -power.above : power.above);
    if (!sound || !dimension_multiply(&unit->dimension, &factor.dimension, power, parser->error)) {
        formula_free(factor.size);
        factor.size = NULL;
    } else if (FLINT_ABS(power.above) != 1 || power.below_less_one) {
        Formula *exponent = parser_number(0);
        fmpq_set_si(&exponent->number, FLINT_ABS(power.above), (ulong)power.below_less_one + 1);
        factor.size = parser_binary(parser, FORMULA_POW, factor.size, exponent);
    }
    unit->size =
        parser_binary(parser, power.above < 0 ? FORMULA_DIV : FORMULA_MUL, unit->size, factor.size);
}

/* All up to `closer`, or to the end of the text if that is NULL. It may start with "1/". */
static Part parse_enclosed(Parser *parser, const char *closer) {
    if (!parser_descend(parser))
        return (Part){0};
    Part unit = {.size = parser_number(1)};
    Parser ahead = *parser;
    bool inverse = accept(&ahead, "1") && accept(&ahead, OVER);
    if (inverse)
        *parser = ahead;
    add_factor(&unit, parser, inverse);
    while (unit.size && !(closer ? accept(parser, closer) : !*after_spaces(parser->at))) {
        bool dividing = accept(parser, OVER);
        if (dividing || accept(parser, TIMES) || is_letter(parser->at)) {
            add_factor(&unit, parser, dividing);
        } else {
            formula_free(unit.size);
            unit.size = parser_expected(parser, closer && *closer == ']' ? "']'" : "'*' or '/'");
        }
    }
    parser->nesting--;
    return unit;
}

/* Whether a unit goes on here: with a name, or with brackets that hold nothing but a unit. */
static bool goes_on(Parser ahead) {
    ahead.error = NULL;
    if (!accept(&ahead, "("))
        return starts_with_unit(ahead.at);
    Formula *size = parse_enclosed(&ahead, ")").size;
    bool found = size != NULL;
    formula_free(size);
    return found;
}

static Part parse_bare(Parser *parser) {
    Part unit = {.size = parser_number(1)};
    add_factor(&unit, parser, false);
    while (unit.size) {
        Parser ahead = *parser;
        bool dividing = accept(&ahead, OVER);
        if (dividing || accept(&ahead, TIMES) ? !goes_on(ahead) : !starts_with_unit(ahead.at))
            break;
        *parser = ahead;
        add_factor(&unit, parser, dividing);
    }
    return unit;
}

bool unit_follows(Parser *parser) {
    skip_spaces(parser);
    return *parser->at == '[' ||
           (parser->at == parser->after_space && starts_with_unit(parser->at));
}

static char *copy_trimmed(const char *from, const char *to) {
    while (to > from && to[-1] == ' ')
        to--;
    return memory_copy_text(from, (size_t)(to - from));
}

static Formula *attach(Parser *parser, Formula *value, Part part) {
    Formula *product = parser_binary(parser, FORMULA_MUL, value, part.size);
    if (product) {
        product->unit = memory_new(1, sizeof *product->unit);
        product->unit->dimension = part.dimension;
    }
    return product;
}

Formula *parse_unit(Parser *parser, Formula *value, const char *value_text) {
    if (accept(parser, "["))
        return attach(parser, value, parse_enclosed(parser, "]"));
    const char *start = parser->at;
    Formula *product = attach(parser, value, parse_bare(parser));
    if (product) {
        product->unit->bare = copy_trimmed(start, parser->at);
        product->unit->value = start - value_text > SHOWN_VALUE_BYTES
                                   ? memory_copy_string("...")
                                   : copy_trimmed(after_spaces(value_text), start);
    }
    return product;
}

Formula *formula_parse_unit(const char *text, carom_error *error) {
    Parser parser = {.at = text, .error = error};
    return attach(&parser, parser_number(1), parse_enclosed(&parser, NULL));
}

bool formula_check_unit(const Formula *formula, const Names *defined, carom_error *error) {
    const Unit *unit = formula->unit;
    for (const char *at = unit && unit->bare ? unit->bare : ""; *at;) {
        size_t length = name_length(at);
        size_t index = 0;
        char *name = memory_copy_text(at, length);
        bool taken = names_find(defined, name, &index);
        free(name);
        if (taken)
            return error_set(error,
                             "'%.*s' is both a unit and a name that the file defines; for the unit "
                             "write \"%s [%s]\", and to multiply by the name write '*' outside the "
                             "brackets",
                             (int)length, at, unit->value, unit->bare);
        for (at += FLINT_MAX(length, 1); (*at & 0xc0) == 0x80;)
            at++;
    }
    return true;
}

void formula_explain_name(carom_error *error, const char *name) {
    if (starts_with_unit(name))
        error_append(error, "; it is a unit only after a value and a space, as in '1 %s'", name);
    else
        explain_unit(error, name);
}
