/* Leaves with one result. A boundary joins a neighbour whose formulas hold on it too. */
#include "number/tower.h"
#include "study/cases/cases.h"

#include <string.h>

typedef struct Match {
    Algebra *algebra;
    const Reading *theirs, *ours;
    size_t count;
} Match;

static void enclose_at(arb_t out, const Exact *form, const Exact *point) {
    if (form_is_symbolic(form))
        symbol_enclose(out, form->poly->symbol, point, ROUGH_BITS);
    else
        exact_enclose(out, form, ROUGH_BITS);
}

/* The time comes last, and most often differs. */
static bool differs_at(const Match *match, const Exact *point) {
    arb_ptr values = _arb_vec_init(2);
    bool differs = false;
    for (size_t i = match->count; !differs && i-- > 0;) {
        const Exact *theirs = &match->theirs[i].form;
        const Exact *ours = &match->ours[i].form;
        differs = exact_is_lost(theirs) || exact_is_lost(ours);
        if (differs || !point || (ours->poly && ours->poly == theirs->poly))
            continue;
        enclose_at(values, theirs, point);
        enclose_at(values + 1, ours, point);
        differs = !arb_overlaps(values, values + 1);
    }
    _arb_vec_clear(values, 2);
    return differs;
}

static bool is_equal_here(void *context) {
    const Match *match = context;
    for (size_t i = match->count; i-- > 0;) {
        const Exact *theirs = &match->theirs[i].form;
        const Exact *ours = &match->ours[i].form;
        if (ours->poly && ours->poly == theirs->poly)
            continue;
        if ((form_is_symbolic(theirs) && !symbol_is_defined(theirs->poly->symbol)) ||
            exact_compare(theirs, ours, algebra_field(match->algebra)) != SIGN_ZERO)
            return false;
    }
    return true;
}

/* With no unknown left in it, a message may go on to say by how much. */
static bool have_one_reason(const Leaf *a, const Leaf *b) {
    return strncmp(a->reason, b->reason, FLINT_MIN(strlen(a->reason), strlen(b->reason))) == 0;
}

static bool are_identical(const Match *match) {
    for (size_t i = 0; i < match->count; i++) {
        const Exact *a = &match->theirs[i].form;
        const Exact *b = &match->ours[i].form;
        if (form_is_symbolic(a) || form_is_symbolic(b)
                ? a->poly != b->poly
                : exact_is_lost(a) || exact_is_lost(b) || form_compare(a, b) != 0)
            return false;
    }
    return true;
}

bool group_agrees(carom_cases *cases, const Leaf *head, const Leaf *leaf, const Region *part) {
    if (head->kind != leaf->kind || head->status != leaf->status)
        return false;
    if (leaf->kind != LEAF_RESULT)
        return leaf->kind == LEAF_OUTSIDE || have_one_reason(head, leaf);
    if (head->collisions != leaf->collisions ||
        memcmp(head->pockets, leaf->pockets, cases->summary.ball_count * sizeof *leaf->pockets) !=
            0)
        return false;
    Match match = {cases->algebra, head->readings, leaf->readings, cases_reading_count(cases)};
    return are_identical(&match) || (part->sample && !algebra_is_spent(cases->algebra) &&
                                     !differs_at(&match, part->sample) &&
                                     region_passes(cases->algebra, part, is_equal_here, &match));
}

/* Two regions can't meet if some atom is positive in one and negative in the other. */
static bool may_border(const Leaf *a, const Leaf *b) {
    const Conditions *own = &a->region.conditions;
    for (size_t i = 0; i < own->count; i++) {
        Signs other = conditions_signs(&b->region.conditions, own->items[i].atom);
        if ((other | own->items[i].signs) == (IS_NEGATIVE | IS_POSITIVE) &&
            !(other & own->items[i].signs))
            return false;
    }
    return true;
}

/* The groups that may border on it are tried first. With one unknown, intervals.c does that. */
static const Leaf *find_head(carom_cases *cases, const Leaf *leaf, size_t *tried, size_t mark) {
    const Leaf *leaves = cases->leaves.items;
    for (int pass = leaf_equations(leaf) == 0; pass < 2; pass++) {
        for (const Leaf *other = leaves; other < leaves + cases->leaves.count; other++) {
            if (!other->head || tried[other->head - leaves] == mark ||
                (pass == 0 && !may_border(leaf, other)))
                continue;
            tried[other->head - leaves] = mark;
            if (group_agrees(cases, other->head, leaf, &leaf->region))
                return other->head;
        }
    }
    return leaf;
}

/* Leaves with fewer equations go first, as their formulas hold more widely. */
void group_leaves(carom_cases *cases) {
    size_t count = cases->leaves.count;
    size_t *tried = memory_new(count, sizeof *tried);
    size_t done = 0;
    for (size_t equations = 0; done < count; equations++) {
        for (Leaf *leaf = cases->leaves.items; leaf < cases->leaves.items + count; leaf++) {
            if (leaf_equations(leaf) != equations)
                continue;
            done++;
            leaf->head = equations > 0 && cases->algebra->unknown_count == 1
                             ? leaf
                             : find_head(cases, leaf, tried, done);
        }
    }
    free(tried);
}
