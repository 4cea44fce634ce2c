#include "draw/plot/probe.h"

#include "base/c_locale.h"
#include "formula/parser.h"
#include "number/approx.h"

#include <string.h>

typedef struct Compiler {
    Probe *probe;
    const Source *source;
    Scope constants;
    carom_error *error;
    bool bare, names_a_ball, counts;
} Compiler;

static bool refuse_name(const Compiler *compiler, const char *name) {
    SCOPED(text_clear) Text names = {0};
    compiler->source->list_names(&names, compiler->source);
    return error_set(compiler->error,
                     "unknown name '%.100s'; a plot can use the constants under 'let', and %.600s",
                     name, text_string(&names));
}

static bool add_name(Compiler *compiler, const Formula *formula) {
    Probe *probe = compiler->probe;
    Term term = {.kind = FORMULA_NAME};
    const Variable *variable = &term.variable;
    if (compiler->source->find(&term.variable, compiler->source, formula->name)) {
        probe->each_ball |= variable->of_a_ball && variable->index == EACH_BALL;
        probe->wraps |= variable->period > 0;
        probe->of_all |= variable->of_all;
        compiler->names_a_ball |= variable->of_a_ball && variable->index != EACH_BALL;
        compiler->counts |= variable->whole;
        probe->loose |= variable->loose;
        compiler->bare |= variable->bare;
    } else {
        EXACT_LOCAL(value);
        if (!scope_evaluate(&value, &compiler->constants, formula, NULL))
            return refuse_name(compiler, formula->name);
        term = (Term){FORMULA_NUMBER, .value = approx_from_exact(&value).mid};
    }
    LIST_PUSH(probe->terms, term);
    return true;
}

static bool add_terms(Compiler *compiler, const Formula *formula) {
    Probe *probe = compiler->probe;
    if (formula->kind == FORMULA_NAME)
        return add_name(compiler, formula);
    Term term = {.kind = formula->kind};
    if (formula->kind == FORMULA_NUMBER) {
        term.value = fmpq_get_d(&formula->number);
    } else {
        if (!formula_check_unit(formula, &compiler->constants.index, compiler->error) ||
            !add_terms(compiler, formula->left))
            return false;
        term.left = probe->terms.count - 1;
        if (formula->right && !add_terms(compiler, formula->right))
            return false;
        term.right = probe->terms.count - 1;
    }
    LIST_PUSH(probe->terms, term);
    return true;
}

static bool measure_name(void *context, Measure *out, const char *name) {
    const Compiler *compiler = context;
    const Definition *constant = scope_find(&compiler->constants, name);
    Variable variable;
    if (compiler->source->find(&variable, compiler->source, name))
        *out = (Measure){variable.dimension, .any = variable.loose};
    else
        *out = constant ? constant->measure : (Measure){0};
    return true;
}

static void evaluate_exponent(void *context, Exact *out, const Formula *formula) {
    Scope *constants = &((Compiler *)context)->constants;
    if (scope_evaluate(out, constants, formula, NULL))
        exact_unmask_rational(out, &constants->field);
}

/* A listed angle serves for the pure numbers of a continuous system. Balls have no angles. */
static bool find_unit(Compiler *compiler, const Formula *formula) {
    Probe *probe = compiler->probe;
    const carom_subject *subject = compiler->source->subject;
    Gauge gauge = {compiler, measure_name, evaluate_exponent, NULL, compiler->error};
    Measure measure = {0};
    bool has_units = compiler->source->constants->has_units;
    if (has_units && !measure_formula(&measure, &gauge, formula))
        return false;
    probe->dimension = measure.known;
    probe->loose = probe->loose && measure.any;
    if (probe->loose) {
        probe->unit = memory_copy_string("SI");
        probe->scale = 1;
    } else if (has_units &&
               !(dimension_is_pure(&measure.known) && (compiler->bare || !subject->system))) {
        SCOPED(text_clear) Text unit = {0};
        dimension_write(&unit, &measure.known);
        probe->unit = carom_units_label(subject->units, text_string(&unit));
        probe->scale = carom_units_scale(subject->units, text_string(&unit));
    }
    if (!probe->unit) {
        probe->unit = memory_copy_string("");
        probe->scale = 1;
    }
    return true;
}

static size_t word_length(const char *text) {
    size_t length = 0;
    for (size_t more = 0; (more = letter_length(text + length, false));)
        length += more;
    return length;
}

/* A word, a point and a word are nothing else in a formula, unless they are a number. */
static Formula *parse(const char *text, carom_error *error) {
    SCOPED(text_clear) Text plain = {0};
    while (*text) {
        size_t id = word_length(text);
        bool dotted = id > 0 && !c_isdigit(*text) && text[id] == '.' && c_isalpha(text[id + 1]);
        size_t name = dotted ? word_length(text + id + 1) : 0;
        if (dotted)
            text_printf(&plain, "%.*s_", (int)name, text + id + 1);
        text_add_bytes(&plain, text, id ? id : 1);
        text += id ? id + dotted + name : 1;
    }
    return formula_parse(text_string(&plain), error);
}

Probe *probe_new(const Source *source, const char *text, carom_error *error) {
    Probe *probe = memory_new(1, sizeof *probe);
    Compiler compiler = {probe, source, .error = error};
    scope_copy_values(&compiler.constants, source->constants);
    Formula *formula = parse(text, error);
    bool sound = formula && add_terms(&compiler, formula) && find_unit(&compiler, formula);
    formula_free(formula);
    scope_clear(&compiler.constants);
    if (!sound) {
        error_prefix(error, "the formula '%.100s'", text);
        probe_free(probe);
        return NULL;
    }
    probe->own_ball_only =
        !probe->of_all && !compiler.names_a_ball && !(compiler.counts && probe->terms.count > 1);
    probe->sweeps = probe->terms.count == 1 && probe->terms.items[0].variable.sweeps;
    probe->whole = probe->terms.count == 1 && probe->terms.items[0].variable.whole;
    return probe;
}

void probe_free(Probe *probe) {
    if (!probe)
        return;
    free(probe->terms.items);
    free(probe->unit);
    free(probe);
}

static double apply(FormulaKind kind, double a, double b) {
    static double (*const of_one[])(double) = {
        [FORMULA_SQRT] = sqrt, [FORMULA_CBRT] = cbrt, [FORMULA_ABS] = fabs,  [FORMULA_SIN] = sin,
        [FORMULA_COS] = cos,   [FORMULA_TAN] = tan,   [FORMULA_ASIN] = asin, [FORMULA_ACOS] = acos,
        [FORMULA_ATAN] = atan, [FORMULA_SINH] = sinh, [FORMULA_COSH] = cosh, [FORMULA_TANH] = tanh,
        [FORMULA_EXP] = exp,   [FORMULA_LOG] = log};
    if (isnan(a) || isnan(b))
        return NAN;
    switch (kind) {
    case FORMULA_NEG:
        return -a;
    case FORMULA_ADD:
        return a + b;
    case FORMULA_SUB:
        return a - b;
    case FORMULA_MUL:
        return a * b;
    case FORMULA_DIV:
        return a / b;
    case FORMULA_POW:
        return pow(a, b);
    case FORMULA_MIN:
        return fmin(a, b);
    case FORMULA_MAX:
        return fmax(a, b);
    case FORMULA_ATAN2:
        return atan2(a, b);
    default:
        return of_one[kind](a);
    }
}

bool probe_gather(Probe *probe, Source *source, size_t ball) {
    for (Term *term = probe->terms.items; term < LIST_END(probe->terms); term++) {
        const Variable *variable = &term->variable;
        if (term->kind != FORMULA_NAME)
            continue;
        if (variable->of_a_ball &&
            source->is_gone(source, variable->index == EACH_BALL ? ball : variable->index))
            return false;
        term->value = source->read(source, variable, ball);
    }
    return true;
}

double probe_evaluate(Probe *probe) {
    Term *terms = probe->terms.items;
    for (Term *term = terms; term < terms + probe->terms.count; term++)
        if (term->kind != FORMULA_NAME && term->kind != FORMULA_NUMBER)
            term->value = apply(term->kind, terms[term->left].value, terms[term->right].value);
    return terms[probe->terms.count - 1].value * probe->scale;
}
