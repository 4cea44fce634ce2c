/* Cylindrical algebraic coverings (Abraham, Davenport, England and Kremer), with Lazard's
 * projection.
 *
 * The unknowns get their values in turn. Each condition on the latest rules out some spans of its
 * line. If a value that is left leads nowhere, some atoms in the unknowns so far are the reason,
 * and the whole span in which those keep their signs is ruled out as well. If the spans cover the
 * line, the reason for that is passed back in the same way. */
#include "number/symbol/search.h"

#include "number/symbol/project.h"

static const double SEARCH_WORK = 3e8;

/* A place on the line: just before a root or just after it. With no root, it is that end. */
typedef struct Cut {
    const Root *root;
    bool after;
} Cut;

typedef struct Span {
    Cut from, to;
    Polynomial *atom;    /* whose condition rules it out; or NULL, and then: */
    Polynomials reasons; /* wherever these are as they are in it, no point will do */
} Span;

typedef LIST(Span) Spans;

typedef struct Search {
    Algebra *algebra;
    const Conditions *conditions;
    Exact *point;
    bool open;     /* every condition is strict, so if any point will do, one on no root will */
    bool stuck;    /* it has no answer */
    bool unproved; /* some reason is incomplete: it may yet find a point, but proves nothing */
    double floor;  /* what is left of the algebra's work when this search has had its share */
} Search;

/* One unknown's line, with those before it fixed. */
typedef struct Line {
    Search *search;
    int level;
    uint64_t serial;
    Spans spans;
    LIST(size_t) chain; /* the spans that cover it, from below */
} Line;

static void line_clear(Line *line) {
    for (size_t i = 0; i < line->spans.count; i++)
        free(line->spans.items[i].reasons.items);
    free(line->spans.items);
    free(line->chain.items);
}

static int compare_roots(Search *search, const Root *a, const Root *b) {
    Sign sign = search->stuck ? SIGN_UNKNOWN : root_compare(search->algebra, a, b);
    search->stuck = sign == SIGN_UNKNOWN;
    return search->stuck ? 0 : (int)sign;
}

static int compare_cuts(Search *search, Cut a, Cut b) {
    if (!a.root || !b.root)
        return (a.root ? 0 : 2 * a.after - 1) - (b.root ? 0 : 2 * b.after - 1);
    int order = compare_roots(search, a.root, b.root);
    return order ? order : a.after - b.after;
}

static const Stack *stack_of(const Line *line, Polynomial *atom) {
    static const Stack none = {0};
    Search *search = line->search;
    const Stack *stack =
        search->stuck ? NULL : stack_over(search->algebra, atom, search->point, line->serial);
    search->stuck = !stack || search->algebra->work < search->floor;
    return search->stuck ? &none : stack;
}

/* The cells of a stack are numbered from 0, with its roots the odd ones. This is where one starts.
 */
static Cut cut_before(const Stack *stack, size_t cell) {
    if (cell == 0 || cell > 2 * stack->roots.count)
        return (Cut){NULL, cell > 0};
    return (Cut){&stack->roots.items[(cell - 1) / 2], cell % 2 == 0};
}

static void rule_out_by(Line *line, Condition condition) {
    const Stack *stack = stack_of(line, condition.atom);
    bool running = false;
    for (size_t cell = 0; !line->search->stuck && cell <= 2 * stack->roots.count; cell++) {
        bool fails = !(condition.signs & signs_of(cell % 2 ? SIGN_ZERO : stack->signs[cell / 2]));
        if (fails && !running)
            LIST_PUSH(line->spans, (Span){cut_before(stack, cell), .atom = condition.atom});
        if (fails)
            line->spans.items[line->spans.count - 1].to = cut_before(stack, cell + 1);
        running = fails;
    }
}

/* Rules out the cell of the reasons that the present value is in, and takes them over. */
static void rule_out_around(Line *line, Polynomials reasons) {
    Root value = root_at(&line->search->point[line->level]);
    Span span = {{NULL, false}, {NULL, true}, NULL, reasons};
    for (size_t i = 0; i < reasons.count; i++) {
        if (reasons.items[i]->level != line->level)
            continue;
        const Stack *stack = stack_of(line, reasons.items[i]);
        line->search->unproved = line->search->unproved || stack->is_void;
        for (size_t k = 0; k < stack->roots.count; k++) {
            const Root *root = &stack->roots.items[k];
            int order = compare_roots(line->search, root, &value);
            Cut from = {root, order < 0};
            Cut to = {root, order == 0};
            if (order <= 0 && compare_cuts(line->search, from, span.from) > 0)
                span.from = from;
            if (order >= 0 && compare_cuts(line->search, to, span.to) < 0)
                span.to = to;
        }
    }
    LIST_PUSH(line->spans, span);
}

/* Moves `reach` as far as one span goes on from it, and returns true. If none does, moves it to
 * where the next begins. */
static bool step_from(Cut *reach, Line *line) {
    Cut next = {NULL, true};
    Cut furthest = *reach;
    size_t best = SIZE_MAX;
    line->search->algebra->work -= 30 * (double)line->spans.count;
    for (size_t i = 0; i < line->spans.count; i++) {
        const Span *span = &line->spans.items[i];
        if (compare_cuts(line->search, span->to, furthest) <= 0)
            continue;
        if (compare_cuts(line->search, span->from, *reach) <= 0) {
            furthest = span->to;
            best = i;
        } else if (best == SIZE_MAX && compare_cuts(line->search, span->from, next) < 0) {
            next = span->from;
        }
    }
    *reach = best == SIZE_MAX ? next : furthest;
    if (best != SIZE_MAX)
        LIST_PUSH(line->chain, best);
    return best != SIZE_MAX;
}

/* Gives the unknown a value that no span has, and a root only if nothing else is left. */
static bool choose_value(Line *line) {
    Search *search = line->search;
    Exact *value = &search->point[line->level];
    const Root *lone = NULL;
    line->chain.count = 0;
    for (Cut reach = {NULL, false}; (reach.root || !reach.after) && !search->stuck;) {
        const Root *low = reach.root;
        if (step_from(&reach, line))
            continue;
        if (low && reach.root && compare_roots(search, low, reach.root) == 0) {
            lone = lone && exact_size(&lone->value) <= exact_size(&low->value) ? lone : low;
        } else if (!search->stuck) {
            root_between(value, low, reach.root);
            return true;
        }
    }
    if (lone)
        exact_set(value, &lone->value);
    return lone && !search->open && !search->stuck;
}

/* Keeps an atom's roots on their sides of one end of a span. */
static void hold_apart(Projection *projection, Line *line, Polynomial *atom, Cut end, bool upper) {
    const Stack *stack = stack_of(line, atom);
    if (!end.root || stack->roots.count == 0)
        return;
    int order = compare_roots(line->search, &stack->roots.items[upper ? stack->roots.count - 1 : 0],
                              end.root);
    if (upper ? order >= 0 : order <= 0)
        project_pair(projection, atom, end.root->atom);
}

static void explain_span(Projection *projection, Line *line, const Span *span) {
    if (span->atom)
        project_atom(projection, span->atom, stack_of(line, span->atom));
    if (span->from.root && span->to.root)
        project_pair(projection, span->from.root->atom, span->to.root->atom);
    for (size_t i = 0; i < span->reasons.count; i++) {
        Polynomial *atom = span->reasons.items[i];
        if (atom->level < line->level) {
            polynomials_include(projection->out, atom);
            continue;
        }
        project_atom(projection, atom, stack_of(line, atom));
        hold_apart(projection, line, atom, span->from, false);
        hold_apart(projection, line, atom, span->to, true);
    }
}

/* Wherever the reasons are as they are here, each span of the chain is still there, and still meets
 * the next. */
static void explain(Polynomials *reasons, Line *line) {
    Projection projection = {line->search->algebra, reasons, line->search->floor, true};
    const Root *last = NULL;
    for (size_t i = 0; i < line->chain.count && !line->search->stuck; i++) {
        const Span *span = &line->spans.items[line->chain.items[i]];
        explain_span(&projection, line, span);
        if (last && span->from.root)
            project_pair(&projection, last->atom, span->from.root->atom);
        last = span->to.root;
    }
    line->search->unproved = line->search->unproved || !projection.whole;
}

/* Whether the unknowns from this one on can be given values. If not, sets the reasons. */
static bool extend(Polynomials *reasons, Search *search, int level) {
    Algebra *algebra = search->algebra;
    if (level == algebra->unknown_count)
        return true;
    SCOPED(line_clear) Line line = {search, level, .serial = ++algebra->serial};
    for (size_t i = 0; i < search->conditions->count; i++)
        if (search->conditions->items[i].atom->level == level)
            rule_out_by(&line, search->conditions->items[i]);
    while (choose_value(&line)) {
        Polynomials found = {0};
        if (extend(&found, search, level + 1))
            return true;
        rule_out_around(&line, found);
        search->stuck = search->stuck || (algebra->work -= 1e4) < search->floor;
    }
    if (level > 0)
        explain(reasons, &line);
    return false;
}

/* With one unknown there is always an answer, and the search may have all of the budget. */
static Finding search_within_budget(Exact *point, Algebra *algebra, const Conditions *conditions) {
    Search search = {algebra, conditions, point, .open = true,
                     .floor =
                         algebra->unknown_count > 1 ? fmax(0, algebra->work - SEARCH_WORK) : 0};
    for (size_t i = 0; i < conditions->count; i++) {
        Signs signs = conditions->items[i].signs;
        search.open = search.open && (signs == ANY_SIGN || !(signs & IS_ZERO));
    }
    Polynomials reasons = {0};
    if (algebra_spend(algebra, 2e3) && extend(&reasons, &search, 0))
        return FINDING_POINT;
    return search.stuck || search.unproved || algebra->shortfall ? FINDING_NOTHING : FINDING_EMPTY;
}

Finding search_point(Exact *point, Algebra *algebra, const Conditions *conditions) {
    Finding finding = search_within_budget(point, algebra, conditions);
    if (finding != FINDING_NOTHING)
        return finding;
    if (algebra->unknown_count == 1)
        algebra_fall_short(algebra,
                           algebra_is_spent(algebra)
                               ? SHORTFALL_WORK
                               : (algebra->constant_count ? SHORTFALL_CONSTANTS : SHORTFALL_SIZE));
    SCOPED(conditions_clear) Conditions linear = {0};
    for (size_t i = 0; i < conditions->count; i++)
        if (conditions->items[i].atom->degree == 1)
            LIST_PUSH(linear, conditions->items[i]);
    return linear.count < conditions->count &&
                   search_within_budget(point, algebra, &linear) == FINDING_EMPTY
               ? FINDING_EMPTY
               : FINDING_NOTHING;
}
