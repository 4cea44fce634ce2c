/* With one unknown: the roots of all the leaves' atoms cut the line into cells, each of which lies
 * in one leaf. Runs of cells with one result are the cases. */
#include "study/cases/cases.h"

typedef struct Line {
    carom_cases *cases;
    LIST(const Root *) roots; /* distinct, in rising order */
    const Leaf **heads;       /* of the cells, of which the odd ones are the roots */
} Line;

static void line_clear(Line *line) {
    free(line->roots.items);
    free(line->heads);
}

static bool insert(Line *line, const Root *root) {
    size_t low = 0;
    for (size_t high = line->roots.count; low < high;) {
        size_t middle = (low + high) / 2;
        Sign order = root_compare(line->cases->algebra, root, line->roots.items[middle]);
        if (order == SIGN_ZERO || order == SIGN_UNKNOWN)
            return order == SIGN_ZERO;
        low = order == SIGN_POSITIVE ? middle + 1 : low;
        high = order == SIGN_POSITIVE ? high : middle;
    }
    LIST_PUSH(line->roots, root);
    for (size_t i = line->roots.count - 1; i > low; i--)
        line->roots.items[i] = line->roots.items[i - 1];
    line->roots.items[low] = root;
    return true;
}

static Sign sign_at(Algebra *algebra, Polynomial *atom, const Root *point) {
    const Stack *stack = stack_over(algebra, atom, NULL, 0);
    Sign order = stack ? SIGN_POSITIVE : SIGN_UNKNOWN;
    size_t below = 0;
    while (stack && below < stack->roots.count &&
           (order = root_compare(algebra, point, &stack->roots.items[below])) == SIGN_POSITIVE)
        below++;
    return order == SIGN_ZERO || order == SIGN_UNKNOWN ? order : stack->signs[below];
}

/* Whether a point is proved to be in a leaf; or if `nearly`, may be in it or at an edge of it. */
static bool is_in(Algebra *algebra, const Root *point, const Leaf *leaf, bool nearly) {
    const Conditions *conditions = &leaf->region.conditions;
    for (size_t i = conditions->count; i-- > 0;) {
        Signs signs = signs_of(sign_at(algebra, conditions->items[i].atom, point));
        if (nearly ? !(signs & (conditions->items[i].signs | IS_ZERO))
                   : signs & ~conditions->items[i].signs)
            return false;
    }
    return true;
}

/* With constants in it, an atom may have a double root. Its sign could not say which side is which.
 */
static bool crosses_at_each_root(const Stack *stack) {
    for (size_t k = 0; k < stack->roots.count; k++)
        if (stack->signs[k] == stack->signs[k + 1] && !root_is_printable(&stack->roots.items[k]))
            return false;
    return true;
}

/* One leaf can give way to another only at its edge. */
static bool gather_roots(Line *line) {
    carom_cases *cases = line->cases;
    for (const Leaf *leaf = cases->leaves.items; leaf < LIST_END(cases->leaves); leaf++) {
        const Conditions *conditions = &leaf->region.conditions;
        for (size_t i = 0; i < conditions->count; i++) {
            const Stack *stack = stack_over(cases->algebra, conditions->items[i].atom, NULL, 0);
            for (size_t k = 0; stack && k < stack->roots.count; k++)
                if (is_in(cases->algebra, &stack->roots.items[k], leaf, true) &&
                    !insert(line, &stack->roots.items[k]))
                    return false;
            if (!stack || !crosses_at_each_root(stack))
                return false;
        }
    }
    return true;
}

static const Root *root_at_index(const Line *line, size_t index) {
    return index < line->roots.count ? line->roots.items[index] : NULL;
}

static void sample_cell(Exact *out, const Line *line, size_t cell) {
    if (cell % 2)
        exact_set(out, &line->roots.items[cell / 2]->value);
    else
        root_between(out, root_at_index(line, cell / 2 - 1), root_at_index(line, cell / 2));
}

static const Leaf *leaf_of_cell(const Line *line, size_t cell) {
    const carom_cases *cases = line->cases;
    EXACT_LOCAL(point);
    sample_cell(&point, line, cell);
    Root root = cell % 2 ? *line->roots.items[cell / 2] : root_at(&point);
    for (const Leaf *leaf = cases->leaves.items; leaf < LIST_END(cases->leaves); leaf++)
        if (is_in(cases->algebra, &root, leaf, false))
            return leaf;
    return NULL;
}

/* The part of a leaf that is one root. */
static Region region_of_root(const Line *line, const Leaf *leaf, size_t cell) {
    Algebra *algebra = line->cases->algebra;
    Region region = {conditions_copy(&leaf->region.conditions), .sample = exact_array_new(1),
                     .dimension = 1};
    sample_cell(region.sample, line, cell);
    EXACT_LOCAL(bound);
    for (size_t side = 0; side < 2; side++) {
        DRAFT_LOCAL(edge, algebra);
        sample_cell(&bound, line, cell - 1 + 2 * side);
        fmpz_mpoly_scalar_mul_fmpz(edge.terms, algebra->variables[0]->terms, &bound.rational.den,
                                   edge.ring);
        fmpz_mpoly_sub_fmpz(edge.terms, edge.terms, &bound.rational.num, edge.ring);
        conditions_narrow(&region.conditions, (Condition){polynomial_of(algebra, edge.terms),
                                                          side ? IS_NEGATIVE : IS_POSITIVE});
    }
    return region;
}

/* A root joins the interval below it if it can, and otherwise the one above. */
static const Leaf *head_of_root(const Line *line, const Leaf *leaf, size_t cell) {
    SCOPED(region_clear) Region region = region_of_root(line, leaf, cell);
    for (size_t next = cell - 1; next <= cell + 1; next += 2)
        if (leaf->head == line->heads[next] ||
            group_agrees(line->cases, line->heads[next], leaf, &region))
            return line->heads[next];
    return leaf->head;
}

void intervals_find(carom_cases *cases) {
    SCOPED(line_clear) Line line = {.cases = cases};
    if (!gather_roots(&line))
        return;
    size_t cells = 2 * line.roots.count + 1;
    line.heads = memory_new(cells, sizeof(Leaf *));
    for (size_t parity = 0; parity < 2; parity++) {
        for (size_t cell = parity; cell < cells; cell += 2) {
            const Leaf *leaf = leaf_of_cell(&line, cell);
            if (!leaf)
                return;
            line.heads[cell] = parity ? head_of_root(&line, leaf, cell) : leaf->head;
        }
    }
    for (size_t cell = 0; cell < cells; cell++) {
        if (cell == 0 || line.heads[cell] != line.heads[cell - 1])
            LIST_PUSH(cases->intervals,
                      (Interval){line.heads[cell], root_at_index(&line, (cell + 1) / 2 - 1),
                                 .has_from = cell % 2});
        Interval *last = &cases->intervals.items[cases->intervals.count - 1];
        last->to = root_at_index(&line, cell / 2);
        last->has_to = cell % 2;
    }
}
