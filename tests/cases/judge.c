#include "cases/judge.h"

#include <string.h>

Docket docket_open(const char *world, carom_cases_options options) {
    carom_error error;
    Docket docket = {world, .options = options};
    char *path = strncmp(world, "worlds/", 7) == 0 ? source_path(world) : NULL;
    docket.document = path ? carom_document_read(path, &error)
                           : carom_document_parse(world, strlen(world), "w", &error);
    free(path);
    docket.cases = docket.document ? carom_cases_find(docket.document, &options, &error) : NULL;
    cr_assert(docket.cases, "%s\n%s", error.message, world);
    docket.summary = carom_cases_get_summary(docket.cases);
    return docket;
}

void docket_clear(Docket *docket) {
    carom_cases_free(docket->cases);
    carom_document_free(docket->document);
}

static void evaluate(Exact *out, const Docket *docket, const char *formula, const Exact *point) {
    SCOPED(scope_clear) Scope scope;
    carom_error error;
    scope_init(&scope);
    for (size_t k = 0; k < docket->summary->unknown_count; k++) {
        scope_define(&scope, docket->summary->unknowns[k].number.exact, NULL, "");
        exact_set(&scope.definitions.items[k].value, &point[k]);
    }
    cr_assert(scope_evaluate_text(out, &scope, formula, &error), "%s in %s\n%s", error.message,
              formula, docket->text);
}

static Sign compare_at(const Docket *docket, const char *a, const char *b, const Exact *point) {
    SCOPED(field_clear) Field field = field_for_input();
    EXACT_LOCAL(left);
    EXACT_LOCAL(right);
    evaluate(&left, docket, a, point);
    evaluate(&right, docket, b, point);
    return exact_compare(&left, &right, &field);
}

bool agree_at(const Docket *docket, const char *a, const char *b, const Exact *point) {
    return compare_at(docket, a, b, point) == SIGN_ZERO;
}

/* Cuts the text at the first `link`, and returns what follows that, or NULL. */
static char *cut_at(char *text, const char *link) {
    char *at = strstr(text, link);
    if (at)
        *at = 0;
    return at ? at + strlen(link) : NULL;
}

static bool comparison_holds(const Docket *docket, char *text, const Exact *point) {
    char *sign = strpbrk(text, "<>=!");
    if (!sign) {
        cr_assert_str_eq(text, "true");
        return true;
    }
    char first = *sign;
    bool or_equal = first == '=' || (sign[1] == '=' && first != '!');
    *sign = 0;
    Sign order = compare_at(docket, text, sign + 2, point);
    cr_assert_neq(order, SIGN_UNKNOWN);
    return order == SIGN_ZERO ? or_equal
                              : first == '!' || first == (order == SIGN_NEGATIVE ? '<' : '>');
}

static bool holds(const Docket *docket, const char *when, const Exact *point) {
    char *text = memory_copy_string(when);
    bool any = false;
    for (char *term = text, *others = NULL; term && !any; term = others) {
        others = cut_at(term, " or ");
        any = true;
        for (char *rest = NULL; term && any; term = rest) {
            rest = cut_at(term, " and ");
            any = comparison_holds(docket, term, point);
        }
    }
    free(text);
    return any;
}

static void check_value(const Docket *docket, const carom_formula *printed, carom_number run,
                        const Exact *point) {
    enum { BITS = 600, AGREED_BITS = 60 };
    const char *formula = printed->number.exact ? printed->number.exact : printed->number.decimal;
    cr_assert_eq(formula == NULL, run.decimal == NULL, "%s", docket->text);
    if (!formula)
        return;
    EXACT_LOCAL(value);
    arb_ptr x = _arb_vec_init(2);
    evaluate(&value, docket, formula, point);
    exact_enclose(x, &value, BITS);
    arb_set_str(x + 1, run.decimal, BITS);
    arb_add_error_2exp_si(x + 1, (slong)log2(fmax(1, fabs(run.value))) - AGREED_BITS);
    cr_assert(arb_contains(x + 1, x), "%s is not %s in\n%s", formula, run.decimal, docket->text);
    _arb_vec_clear(x, 2);
    carom_number_clear(&run);
}

static void check_ball(const Docket *docket, const carom_case_ball *ball, carom_run *run,
                       size_t index, const Exact *point) {
    carom_number number;
    for (int k = 0; k < docket->summary->dimension; k++) {
        carom_run_position(run, index, k, &number);
        check_value(docket, &ball->position[k], number, point);
        carom_run_velocity(run, index, k, &number);
        check_value(docket, &ball->velocity[k], number, point);
        if (carom_run_spin(run, index, k, &number))
            check_value(docket, &ball->spin[k], number, point);
    }
    cr_assert_eq(ball->pocket, carom_run_pocket(run, index), "%s", docket->text);
    if (carom_run_pocketed_at(run, index, &number))
        check_value(docket, &ball->pocketed_at, number, point);
}

static void check_result(const Docket *docket, const carom_case *one, const carom_world *world,
                         const Exact *point) {
    carom_run_options options = carom_run_default_options(world);
    options.until = docket->options.until;
    options.events = docket->options.events;
    options.seed = docket->options.seed;
    options.reverse_at = docket->options.reverse_at;
    options.reverse_count = docket->options.reverse_count;
    carom_run *run = carom_run_new(world, &options, NULL);
    cr_assert(run, "%s", docket->text);
    cr_assert_eq(carom_run_advance(run), one->status, "%s in\n%s", one->condition.when,
                 docket->text);
    cr_assert(one->collisions < 0 || one->collisions == carom_run_collisions(run), "%s in\n%s",
              one->condition.when, docket->text);
    carom_number time;
    carom_run_time(run, &time);
    check_value(docket, &one->time, time, point);
    for (size_t i = 0; i < docket->summary->ball_count; i++)
        check_ball(docket, &one->balls[i], run, i, point);
    carom_run_free(run);
}

const carom_case *judge_point(const Docket *docket, const Exact *point) {
    const carom_cases_summary *summary = docket->summary;
    Objection objection = OBJECTION_OTHER;
    carom_world *world = world_read(docket->document, point, &objection, NULL);
    bool allowed = world || objection >= OBJECTION_OTHER;
    const carom_case *found = NULL;
    cr_assert_eq(holds(docket, summary->domain.when, point), allowed, "%s", docket->text);
    for (size_t i = 0; allowed && i < summary->count; i++) {
        if (!holds(docket, summary->cases[i].condition.when, point))
            continue;
        cr_assert(!found, "%s overlaps another in\n%s", summary->cases[i].condition.when,
                  docket->text);
        found = &summary->cases[i];
    }
    cr_assert(found || !allowed, "no case holds in\n%s", docket->text);
    if (found && found->kind != CAROM_CASE_REMAINING)
        cr_assert_eq(found->kind == CAROM_CASE_RESULT, world != NULL, "%s", docket->text);
    if (found && found->kind == CAROM_CASE_RESULT)
        check_result(docket, found, world, point);
    carom_world_free(world);
    return found;
}

static int counts(const carom_case *one) {
    return one && one->kind == CAROM_CASE_RESULT;
}

/* A leaf's sample lies on each boundary that it has an equation for. */
int judge_all(const Docket *docket, Dice *dice, int fractions) {
    const carom_cases *cases = docket->cases;
    size_t dimension = docket->summary->unknown_count;
    int judged = 0;
    for (size_t i = 0; i < cases->leaves.count; i++)
        if (cases->leaves.items[i].region.sample)
            judged += counts(judge_point(docket, cases->leaves.items[i].region.sample));
    for (size_t i = 0; i < cases->intervals.count; i++)
        if (cases->intervals.items[i].to)
            judged += counts(judge_point(docket, &cases->intervals.items[i].to->value));
    Exact *point = exact_array_new(dimension);
    for (int i = 0; i < fractions; i++) {
        for (size_t k = 0; k < dimension; k++) {
            long below = 1L << roll(dice, 0, 3);
            fmpq_set_si(&point[k].rational, roll(dice, -2 * below, 5 * below), (ulong)below);
        }
        judged += counts(judge_point(docket, point));
    }
    exact_array_free(point, dimension);
    return judged;
}
