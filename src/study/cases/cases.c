/* The search for the leaves, breadth first, so that what a budget leaves out is the deepest. */
#include "study/cases/cases.h"

#include "base/sized.h"

#include <assert.h>
#include <string.h>

enum {
    DEFAULT_DIGITS = 20,
    DEFAULT_CASES = 1000,
    LEAST_CASES_OF_WORK = 250,
    DEFAULT_SIZE = 20000,
    MAX_SIZE = 100000000
};

/* For each case of the budget, in the algebra's units, and in bytes. Grouping and wording have half
 * as much again. */
static const double WORK_FOR_CASE = 3e6;
static const double ROOM_FOR_CASE = 1e5;
static const double SHARE_OF_MEMORY = 0.4; /* what follows the search takes as much again */
static const double SHARE_FOR_LEAF = 0.25;
static const double SHARE_IF_INTERRUPTED = 0.1;
static const double FACTORING_FOR_SIZE = 1e5;

void carom_cases_options_init(carom_cases_options *options, size_t size) {
    carom_cases_options defaults = {.events = -1,
                                    .digits = DEFAULT_DIGITS,
                                    .max_cases = DEFAULT_CASES,
                                    .max_size = DEFAULT_SIZE};
    sized_give(options, size, &defaults, sizeof defaults);
}

static bool check_options(const carom_cases_options *options, carom_error *error) {
    carom_law law = CAROM_LAW_ORDERED;
    if (options->digits < 1 || options->digits > CAROM_MAX_DIGITS)
        return error_set(error, "the digits must be from 1 to %d", CAROM_MAX_DIGITS);
    if (options->max_cases < 1 || options->max_size < 1 || options->max_size > MAX_SIZE)
        return error_set(error, "the budgets must be positive, and the size at most %d", MAX_SIZE);
    return !options->law || carom_law_parse(&law, options->law, error);
}

static Algebra *algebra_for(const carom_document *document, carom_error *error) {
    NodeList nodes = {0};
    const char *names[MAX_UNKNOWNS];
    bool sound = (carom_document_get_kind(document) == CAROM_DOCUMENT_BALLS ||
                  error_set(error, "%s: only a world of balls has cases", document->name)) &&
                 document_unknowns(&nodes, document, error);
    for (size_t i = 0; sound && i < nodes.count; i++)
        names[i] = nodes.items[i]->text;
    free(nodes.items);
    return sound ? algebra_new(names, (int)nodes.count) : NULL;
}

bool cases_poll(void *context) {
    carom_cases *cases = context;
    const carom_cases_options *options = cases->options;
    double share = (double)cases->leaves.count / (double)FLINT_MAX(1, cases->algebra->others.count);
    if (cases->interrupted || !options->on_progress ||
        options->on_progress(options->context, fmin(share, 1)))
        return true;
    cases->interrupted = true;
    return false;
}

static void grant_work(carom_cases *cases, double share) {
    double count = (double)FLINT_MAX(cases->options->max_cases, LEAST_CASES_OF_WORK);
    cases->algebra->work =
        (cases->interrupted ? SHARE_IF_INTERRUPTED * DEFAULT_CASES : share * count) * WORK_FOR_CASE;
    double room = ROOM_FOR_CASE * count;
    double afforded = SHARE_OF_MEMORY * (double)quota_budget(cases->options->memory);
    cases->short_of_memory = afforded < room;
    cases->algebra->room = share * fmin(room, afforded);
    cases->work_for_leaf = SHARE_FOR_LEAF * WORK_FOR_CASE * count;
}

const char *cases_why_spent(const carom_cases *cases) {
    return cases->short_of_memory && cases->algebra->room < 0
               ? "the memory budget ran out"
               : "the budget of work ran out, which grows with that of cases";
}

static Region whole_space(const Algebra *algebra) {
    size_t dimension = (size_t)algebra->unknown_count;
    Region region = {.sample = exact_array_new(dimension), .dimension = dimension};
    for (size_t k = 0; k < dimension; k++)
        exact_set_si(&region.sample[k], 1);
    return region;
}

static bool find_leaves(carom_cases *cases, carom_error *error) {
    Algebra *algebra = cases->algebra;
    size_t counted = 0;
    LIST_PUSH(algebra->others, whole_space(algebra));
    for (size_t next = 0; next < algebra->others.count; next++) {
        Leaf leaf = {0};
        region_enter(algebra, algebra->others.items[next]);
        algebra->others.items[next] = (Region){0};
        if (!cases->cut_short && (cases->interrupted || algebra_is_spent(algebra) ||
                                  counted >= cases->options->max_cases)) {
            cases->cut_short =
                algebra_is_spent(algebra) ? cases_why_spent(cases) : "the budget of cases ran out";
            grant_work(cases, SHARE_FOR_LEAF);
        }
        bool sound = leaf_find(&leaf, cases, error);
        leaf.region = region_leave(algebra);
        counted += leaf.kind != LEAF_OUTSIDE;
        LIST_PUSH(cases->leaves, leaf);
        if (!sound)
            return false;
    }
    return true;
}

/* If the world is refused everywhere, the objection that came latest in its reading is the cause.
 */
static bool check_some_world(const carom_cases *cases, carom_error *error) {
    const Leaf *cause = cases->leaves.items;
    assert(cause);
    for (const Leaf *leaf = cause; leaf < LIST_END(cases->leaves); leaf++) {
        if (leaf->kind == LEAF_RESULT || leaf->kind == LEAF_REMAINING)
            return true;
        cause = leaf->objection > cause->objection ? leaf : cause;
    }
    if (cause->objection == OBJECTION_ASSUMPTION)
        return document_fail(
            cases->document, node_get(cases->document->root, "assume"), error,
            "the assumptions can't all hold: they contradict each other, or a value that is given");
    error_set(error, "%s", cause->reason);
    return cause->objection == OBJECTION_RANGE && cases->leaves.count > 1 &&
           error_append(error, " wherever the assumptions hold, which contradicts them");
}

carom_cases *carom_cases_find(const carom_document *document, const carom_cases_options *options,
                              carom_error *error) {
    carom_cases_options chosen = carom_cases_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    options = &chosen;
    Algebra *algebra = check_options(options, error) ? algebra_for(document, error) : NULL;
    if (!algebra)
        return NULL;
    carom_cases *cases = memory_new(1, sizeof *cases);
    *cases = (carom_cases){algebra, document, options, .interrupted = false};
    algebra->poll = cases_poll;
    algebra->context = cases;
    algebra->max_size = options->max_size;
    algebra->max_factoring =
        FACTORING_FOR_SIZE * (double)FLINT_MAX(options->max_size, DEFAULT_SIZE);
    grant_work(cases, 1);
    if (!find_leaves(cases, error) || !check_some_world(cases, error)) {
        carom_cases_free(cases);
        return NULL;
    }
    algebra->max_size = 4 * options->max_size;
    grant_work(cases, 0.5);
    group_leaves(cases);
    if (algebra->unknown_count == 1)
        intervals_find(cases);
    if (!cases->summary.name)
        cases->summary.name = memory_copy_string(document->name);
    cases_publish(cases, options->digits);
    cases->document = NULL;
    cases->options = NULL;
    return cases;
}

void carom_cases_free(carom_cases *cases) {
    if (!cases)
        return;
    for (size_t i = 0; i < cases->leaves.count; i++)
        leaf_clear(&cases->leaves.items[i], cases);
    cases_unpublish(&cases->summary);
    free(cases->leaves.items);
    free(cases->intervals.items);
    free(cases->named.items);
    free(cases->heads.items);
    algebra_free(cases->algebra);
    free(cases);
}

const carom_cases_summary *carom_cases_get_summary(const carom_cases *cases) {
    return &cases->summary;
}
