/* From the leaves to the summary. */
#include "number/decimal.h"
#include "number/tower.h"
#include "study/cases/cases.h"

typedef struct Press {
    carom_cases *cases;
    int digits;
    LIST(carom_case) printed;
} Press;

static char *copy_or_null(const char *text) {
    return text ? memory_copy_string(text) : NULL;
}

static carom_number number_of(const Press *press, const Exact *x) {
    carom_number number = {0};
    EXACT_LOCAL(plain);
    exact_set(&plain, x);
    exact_unmask_rational(&plain, algebra_field(press->cases->algebra));
    if (form_is_symbolic(x))
        number = (carom_number){NULL, exact_format(x, SIZE_MAX), NAN};
    else
        decimal_from_exact(&number, &plain, press->digits, SIZE_MAX);
    return number;
}

static carom_formula formula_of(const Press *press, const Reading *reading) {
    const carom_number *given = &reading->number;
    if (exact_is_lost(&reading->form))
        return (carom_formula){
            {copy_or_null(given->decimal), NULL, given->decimal ? given->value : NAN},
            copy_or_null(given->decimal)};
    carom_formula formula = {number_of(press, &reading->form), NULL};
    Text latex = {0};
    word_constant(&latex, press->cases->algebra, &reading->form, VOICE_LATEX);
    formula.latex = text_take(&latex);
    return formula;
}

static void print_ball(carom_case_ball *ball, const Press *press, const Leaf *head, size_t index) {
    const Reading *readings = &head->readings[index * READINGS_OF_BALL];
    for (int k = 0; k < MAX_DIMENSION; k++) {
        ball->position[k] = formula_of(press, &readings[READ_POSITION + k]);
        ball->velocity[k] = formula_of(press, &readings[READ_VELOCITY + k]);
        ball->spin[k] = formula_of(press, &readings[READ_SPIN + k]);
    }
    ball->pocket = head->pockets[index];
    if (ball->pocket)
        ball->pocketed_at = formula_of(press, &readings[READ_EXIT]);
}

static carom_case *add_case(Press *press, const Leaf *head, carom_condition condition,
                            const Exact *sample) {
    carom_cases *cases = press->cases;
    carom_case one = {(carom_case_kind)head->kind, condition, .status = head->status,
                      .reason = memory_copy_string(head->reason), .collisions = head->collisions};
    one.sample = sample ? memory_new(cases->summary.unknown_count, sizeof *one.sample) : NULL;
    for (size_t k = 0; sample && k < cases->summary.unknown_count; k++)
        one.sample[k] = number_of(press, &sample[k]);
    if (head->kind == LEAF_RESULT) {
        region_enter(cases->algebra,
                     region_copy(&(Region){.sample = (Exact *)sample,
                                           .dimension = cases->summary.unknown_count}));
        one.time = formula_of(press, &head->readings[cases_reading_count(cases) - 1]);
        one.balls = memory_new(cases->summary.ball_count, sizeof *one.balls);
        for (size_t ball = 0; ball < cases->summary.ball_count; ball++)
            print_ball(&one.balls[ball], press, head, ball);
        region_enter(cases->algebra, (Region){0});
    }
    if (head->kind == LEAF_REMAINING && cases->summary.status != CAROM_INTERRUPTED &&
        (cases->summary.status == CAROM_DONE || head->status != CAROM_UNDECIDED))
        cases->summary.status = head->status;
    LIST_PUSH(cases->heads, head);
    LIST_PUSH(press->printed, one);
    return &press->printed.items[press->printed.count - 1];
}

static carom_condition condition_of(Text *voices) {
    return (carom_condition){text_take(&voices[VOICE_WHEN]), text_take(&voices[VOICE_TEXT]),
                             text_take(&voices[VOICE_LATEX])};
}

static void word_in_all_voices(Text *voices, carom_cases *cases, const Interval *interval) {
    for (Voice voice = 0; voice < VOICES; voice++) {
        if (voices[voice].length > 0)
            word_link(&voices[voice], "or", voice);
        word_interval(&voices[voice], cases, interval, voice);
    }
}

static carom_case_end end_of(const Press *press, const Root *root, bool included) {
    EXACT_LOCAL(value);
    if (!root)
        return (carom_case_end){0};
    root_in_radicals(&value, press->cases->algebra, root);
    return (carom_case_end){number_of(press, &value), included};
}

static void print_interval(Press *press, const Interval *interval) {
    Text voices[VOICES] = {0};
    EXACT_LOCAL(sample);
    word_in_all_voices(voices, press->cases, interval);
    if (interval->from && interval->from == interval->to)
        root_in_radicals(&sample, press->cases->algebra, interval->from);
    else
        root_between(&sample, interval->from, interval->to);
    carom_case *one = add_case(press, interval->head, condition_of(voices), &sample);
    one->from = end_of(press, interval->from, interval->has_from);
    one->to = end_of(press, interval->to, interval->has_to);
}

static void print_intervals(Press *press) {
    carom_cases *cases = press->cases;
    const Interval *intervals = cases->intervals.items;
    Text domain[VOICES] = {0};
    Interval run = {0};
    for (size_t i = 0; i < cases->intervals.count; i++) {
        if (intervals[i].head->kind == LEAF_OUTSIDE)
            continue;
        print_interval(press, &intervals[i]);
        run = run.head ? run : intervals[i];
        run.to = intervals[i].to;
        run.has_to = intervals[i].has_to;
        if (i + 1 == cases->intervals.count || intervals[i + 1].head->kind == LEAF_OUTSIDE) {
            word_in_all_voices(domain, cases, &run);
            run.head = NULL;
        }
    }
    cases->summary.domain = condition_of(domain);
    cases->summary.notes =
        memory_new(cases->summary.note_count = cases->named.count, sizeof(carom_condition));
    for (size_t i = 0; i < cases->named.count; i++) {
        Text voices[VOICES] = {0};
        for (Voice voice = VOICE_TEXT; voice < VOICES; voice++)
            word_note(&voices[voice], cases, i, voice);
        cases->summary.notes[i] = (carom_condition){NULL, text_take(&voices[VOICE_TEXT]),
                                                    text_take(&voices[VOICE_LATEX])};
    }
}

/* The group that has this head; or with none, all that is not outside. */
static Alternatives describe(carom_cases *cases, const Leaf *head) {
    Role *roles = memory_new(cases->leaves.count, sizeof *roles);
    for (size_t i = 0; i < cases->leaves.count; i++) {
        const Leaf *leaf = &cases->leaves.items[i];
        if (leaf->kind == LEAF_OUTSIDE)
            roles[i] = head ? ROLE_EITHER : ROLE_OUTSIDE;
        else
            roles[i] = !head || leaf->head == head ? ROLE_INSIDE : ROLE_OUTSIDE;
    }
    Alternatives alternatives = simplify(cases, roles);
    free(roles);
    return alternatives;
}

/* Writing has no budget, and so it is kept out of that of simplifying. */
static carom_condition word_region(carom_cases *cases, const Leaf *head, double *work) {
    Algebra *algebra = cases->algebra;
    algebra->work = *work;
    algebra->poll = cases_poll;
    SCOPED(alternatives_clear) Alternatives alternatives = describe(cases, head);
    *work = algebra->work;
    algebra->poll = NULL;
    algebra->work = INFINITY;
    algebra->shortfall = SHORTFALL_NONE;
    Text voices[VOICES] = {0};
    for (Voice voice = 0; voice < VOICES; voice++)
        word_alternatives(&voices[voice], algebra, &alternatives, voice);
    return condition_of(voices);
}

static const Exact *sample_of(const carom_cases *cases, const Leaf *head) {
    const Exact *sample = head->region.sample;
    for (size_t i = 0; !sample && i < cases->leaves.count; i++)
        sample = cases->leaves.items[i].head == head ? cases->leaves.items[i].region.sample : NULL;
    return sample;
}

static int by_collisions(const void *first, const void *second) {
    const Leaf *a = *(const Leaf *const *)first;
    const Leaf *b = *(const Leaf *const *)second;
    if (a->kind != b->kind)
        return a->kind < b->kind ? -1 : 1;
    if (a->collisions != b->collisions)
        return (uint64_t)a->collisions < (uint64_t)b->collisions ? -1 : 1;
    return (a > b) - (a < b);
}

static void print_regions(Press *press, double work) {
    carom_cases *cases = press->cases;
    const Leaf **heads = memory_new(cases->leaves.count, sizeof(Leaf *));
    size_t count = 0;
    for (const Leaf *leaf = cases->leaves.items; leaf < LIST_END(cases->leaves); leaf++)
        if (leaf->head == leaf && leaf->kind != LEAF_OUTSIDE)
            heads[count++] = leaf;
    qsort(heads, count, sizeof(Leaf *), by_collisions);
    cases->summary.domain = word_region(cases, NULL, &work);
    for (size_t i = 0; i < count; i++)
        add_case(press, heads[i], word_region(cases, heads[i], &work), sample_of(cases, heads[i]));
    free(heads);
}

void cases_publish(carom_cases *cases, int digits) {
    Algebra *algebra = cases->algebra;
    carom_cases_summary *summary = &cases->summary;
    Press press = {cases, .digits = digits};
    double work = algebra->work;
    region_enter(algebra, (Region){0});
    algebra->work = algebra->room = INFINITY;
    algebra->poll = NULL;
    algebra->max_size = SIZE_MAX;
    summary->unknown_count = (size_t)algebra->unknown_count;
    summary->unknowns = memory_new(summary->unknown_count, sizeof *summary->unknowns);
    for (size_t k = 0; k < summary->unknown_count; k++)
        summary->unknowns[k] = formula_of(
            &press,
            &(Reading){.form = *symbol_form(symbol_of_polynomial(algebra, algebra->variables[k]))});
    if (cases->intervals.count > 0)
        print_intervals(&press);
    else
        print_regions(&press, work);
    summary->cases = press.printed.items;
    summary->count = press.printed.count;
}

static void formulas_clear(carom_formula *formulas, size_t count) {
    for (size_t i = 0; i < count; i++) {
        carom_number_clear(&formulas[i].number);
        free(formulas[i].latex);
    }
}

static void condition_clear(carom_condition *condition) {
    free(condition->when);
    free(condition->text);
    free(condition->latex);
}

static void case_clear(carom_case *one, const carom_cases_summary *summary) {
    for (size_t i = 0; one->balls && i < summary->ball_count; i++) {
        formulas_clear(one->balls[i].position, MAX_DIMENSION);
        formulas_clear(one->balls[i].velocity, MAX_DIMENSION);
        formulas_clear(one->balls[i].spin, MAX_DIMENSION);
        formulas_clear(&one->balls[i].pocketed_at, 1);
    }
    for (size_t k = 0; one->sample && k < summary->unknown_count; k++)
        carom_number_clear(&one->sample[k]);
    formulas_clear(&one->time, 1);
    condition_clear(&one->condition);
    carom_number_clear(&one->from.value);
    carom_number_clear(&one->to.value);
    free(one->balls);
    free(one->sample);
    free(one->reason);
}

void cases_unpublish(carom_cases_summary *summary) {
    for (size_t i = 0; i < summary->count; i++)
        case_clear(&summary->cases[i], summary);
    for (size_t i = 0; i < summary->note_count; i++)
        condition_clear(&summary->notes[i]);
    for (size_t i = 0; i < summary->id_count; i++)
        free(summary->ids[i]);
    formulas_clear(summary->unknowns, summary->unknown_count);
    condition_clear(&summary->domain);
    free(summary->unknowns);
    free(summary->cases);
    free(summary->notes);
    free(summary->ids);
    free(summary->name);
}
