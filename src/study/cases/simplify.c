/* A leaf's conditions tell how it was found, which is more than a reader needs. So each is dropped
 * or loosened, the most intricate first, for as long as the region is proved to meet no leaf
 * outside. Leaves that the result covers need no words of their own. */
#include "number/symbol/search.h"
#include "study/cases/cases.h"

typedef struct Task {
    Algebra *algebra;
    const Leaf *leaves;
    const Role *roles;
    size_t count;
    uint8_t *barred; /* scratch: signs, for each atom by its serial */
} Task;

void alternatives_clear(Alternatives *alternatives) {
    for (size_t i = 0; i < alternatives->count; i++)
        conditions_clear(&alternatives->items[i]);
    free(alternatives->items);
}

/* Whether the leaf has a condition that contradicts one of these. */
static bool evidently_misses(const Task *task, const Leaf *leaf, const Condition *conditions,
                             size_t count) {
    const Conditions *lists[] = {&leaf->region.conditions, &leaf->region.implied};
    bool misses = false;
    for (size_t i = 0; i < count; i++)
        task->barred[conditions[i].atom->serial] = (uint8_t)(ANY_SIGN & ~conditions[i].signs);
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; !misses && i < lists[list]->count; i++)
            misses = !(lists[list]->items[i].signs &
                       ~(Signs)task->barred[lists[list]->items[i].atom->serial]);
    for (size_t i = 0; i < count; i++)
        task->barred[conditions[i].atom->serial] = 0;
    task->algebra->work -= 50 + 5 * (double)(count + lists[0]->count + lists[1]->count);
    return misses;
}

static bool is_proved_to_miss(const Task *task, const Leaf *leaf, const Condition *conditions,
                              size_t count) {
    SCOPED(conditions_clear) Conditions both = conditions_copy(&leaf->region.conditions);
    for (size_t i = 0; i < count; i++)
        if (conditions[i].signs != ANY_SIGN)
            conditions_narrow(&both, conditions[i]);
    Exact *point = exact_array_new(MAX_UNKNOWNS);
    task->algebra->shortfall = SHORTFALL_NONE;
    bool misses = search_point(point, task->algebra, &both) == FINDING_EMPTY;
    exact_array_free(point, MAX_UNKNOWNS);
    return misses;
}

/* Whether what a region is to gain meets no leaf outside. Samples are tried before any proof is. */
static bool may_gain(const Task *task, const Conditions *gain) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < task->count; i++) {
            const Leaf *leaf = &task->leaves[i];
            if (task->roles[i] != ROLE_OUTSIDE ||
                evidently_misses(task, leaf, gain->items, gain->count))
                continue;
            if (pass == 0 ? leaf->region.sample &&
                                conditions_hold_at(task->algebra, gain, leaf->region.sample)
                          : !is_proved_to_miss(task, leaf, gain->items, gain->count))
                return false;
        }
    }
    return true;
}

static bool gains_some(const Task *task, const Conditions *gain) {
    for (size_t i = 0; i < task->count; i++) {
        const Leaf *leaf = &task->leaves[i];
        if (task->roles[i] == ROLE_INSIDE &&
            !evidently_misses(task, leaf, gain->items, gain->count) &&
            !is_proved_to_miss(task, leaf, gain->items, gain->count))
            return true;
    }
    return false;
}

/* Short of dropping it, a condition is loosened only for some gain: e = 0 is clearer than e <= 0.
 */
static void loosen(const Task *task, Conditions *conditions, size_t index, Signs more) {
    Signs before = conditions->items[index].signs;
    conditions->items[index].signs = more & ~before;
    bool gains = more & ~before && !algebra_is_spent(task->algebra) &&
                 (more == ANY_SIGN || gains_some(task, conditions)) && may_gain(task, conditions);
    conditions->items[index].signs = gains ? before | more : before;
}

static void take_in_boundaries(const Task *task, Conditions *conditions) {
    for (size_t i = conditions->count; i-- > 0;) {
        loosen(task, conditions, i, IS_ZERO);
        for (Signs side = IS_NEGATIVE; conditions->items[i].signs == IS_ZERO && side <= IS_POSITIVE;
             side *= 4)
            loosen(task, conditions, i, side);
    }
}

static int by_simplicity(const void *first, const void *second) {
    const Polynomial *a = ((const Condition *)first)->atom;
    const Polynomial *b = ((const Condition *)second)->atom;
    if (a->size != b->size)
        return a->size < b->size ? -1 : 1;
    if (a->unknowns != b->unknowns)
        return a->unknowns < b->unknowns ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

static bool splits_some_leaf(const Task *task, const Polynomial *atom) {
    task->algebra->work -= 50 * (double)task->count;
    for (size_t i = 0; i < task->count; i++)
        if (conditions_signs(&task->leaves[i].region.conditions, atom) != ANY_SIGN)
            return true;
    return false;
}

/* What the leaf implies of the atoms that bound others may say the same more simply. */
static Conditions conditions_of(const Task *task, const Leaf *leaf) {
    Conditions conditions = conditions_copy(&leaf->region.conditions);
    const Conditions *implied = &leaf->region.implied;
    for (size_t i = 0; i < implied->count && !algebra_is_spent(task->algebra); i++)
        if (splits_some_leaf(task, implied->items[i].atom))
            conditions_narrow(&conditions, implied->items[i]);
    return conditions;
}

/* For conditions that hold in no leaf outside. It takes them over. */
static Conditions widen(const Task *task, Conditions conditions) {
    qsort(conditions.items, conditions.count, sizeof(Condition), by_simplicity);
    for (size_t i = conditions.count; i-- > 0;)
        loosen(task, &conditions, i, ANY_SIGN);
    take_in_boundaries(task, &conditions);
    size_t kept = 0;
    for (size_t i = 0; i < conditions.count; i++)
        if (conditions.items[i].signs != ANY_SIGN)
            conditions.items[kept++] = conditions.items[i];
    conditions.count = kept;
    return conditions;
}

static bool covers(const Task *task, const Conditions *conditions, const Leaf *leaf) {
    if (evidently_misses(task, leaf, conditions->items, conditions->count) ||
        (leaf->region.sample &&
         !conditions_hold_at(task->algebra, conditions, leaf->region.sample)))
        return false;
    for (size_t i = 0; i < conditions->count; i++) {
        Condition breach = {conditions->items[i].atom, ANY_SIGN & ~conditions->items[i].signs};
        if (!evidently_misses(task, leaf, &breach, 1) && !is_proved_to_miss(task, leaf, &breach, 1))
            return false;
    }
    return true;
}

/* Drops those whose every leaf another covers too. `covered` has a row for each. */
static void drop_needless(Alternatives *found, const Task *task, const bool *covered) {
    size_t *covers_of = memory_new(task->count, sizeof *covers_of);
    for (size_t i = 0; i < found->count * task->count; i++)
        covers_of[i % task->count] += covered[i];
    size_t kept = 0;
    for (size_t row = 0; row < found->count; row++) {
        const bool *own = &covered[row * task->count];
        bool needed = false;
        for (size_t i = 0; i < task->count; i++)
            needed = needed || (own[i] && covers_of[i] == 1);
        for (size_t i = 0; !needed && i < task->count; i++)
            covers_of[i] -= own[i];
        if (needed)
            found->items[kept++] = found->items[row];
        else
            conditions_clear(&found->items[row]);
    }
    found->count = kept;
    free(covers_of);
}

/* The signs that an atom may have in the leaves inside. */
static Signs signs_inside(const Task *task, Polynomial *atom) {
    Signs signs = 0;
    for (size_t turn = 0; turn < 2 * task->count && signs != ANY_SIGN; turn++) {
        const Leaf *leaf = &task->leaves[turn % task->count];
        if (task->roles[turn % task->count] != ROLE_INSIDE)
            continue;
        if (turn < task->count && leaf->region.sample)
            signs |= signs_of(polynomial_sign_at(task->algebra, atom, leaf->region.sample));
        for (Signs one = IS_NEGATIVE; turn >= task->count && one < ANY_SIGN; one *= 2)
            if (!(signs & one) && !evidently_misses(task, leaf, &(Condition){atom, one}, 1) &&
                !is_proved_to_miss(task, leaf, &(Condition){atom, one}, 1))
                signs |= one;
    }
    return signs ? signs : ANY_SIGN;
}

/* If one conjunction of their atoms can describe the leaves inside, it is this one. */
static bool find_hull(Conditions *hull, const Task *task) {
    for (size_t i = 0; i < task->count; i++) {
        const Conditions *own = &task->leaves[i].region.conditions;
        for (size_t k = 0; task->roles[i] == ROLE_INSIDE && k < own->count; k++)
            conditions_narrow(hull, (Condition){own->items[k].atom, ANY_SIGN});
    }
    for (size_t i = 0; i < hull->count && !algebra_is_spent(task->algebra); i++)
        hull->items[i].signs = signs_inside(task, hull->items[i].atom);
    return !algebra_is_spent(task->algebra) && may_gain(task, hull);
}

static Alternatives cover(const Task *task) {
    Alternatives found = {0};
    bool *covered = memory_new(1, sizeof *covered);
    bool *done = memory_new(task->count, sizeof *done);
    for (size_t turn = 0; turn < 2 * task->count; turn++) {
        size_t seed = turn % task->count;
        if (task->roles[seed] != ROLE_INSIDE || done[seed] ||
            (turn < task->count && leaf_equations(&task->leaves[seed]) > 0))
            continue;
        covered = memory_resize(covered, (found.count + 1) * task->count, sizeof *covered);
        bool *row = &covered[found.count * task->count];
        Conditions conditions = widen(task, conditions_of(task, &task->leaves[seed]));
        LIST_PUSH(found, conditions);
        for (size_t i = 0; i < task->count; i++) {
            row[i] =
                i == seed || (task->roles[i] == ROLE_INSIDE && !algebra_is_spent(task->algebra) &&
                              covers(task, &conditions, &task->leaves[i]));
            done[i] = done[i] || row[i];
        }
    }
    drop_needless(&found, task, covered);
    free(covered);
    free(done);
    return found;
}

Alternatives simplify(carom_cases *cases, const Role *roles) {
    Task task = {cases->algebra, cases->leaves.items, roles, cases->leaves.count,
                 memory_new(cases->algebra->polynomials.count, 1)};
    Alternatives found = cover(&task);
    SCOPED(conditions_clear) Conditions hull = {0};
    if (found.count > 1 && find_hull(&hull, &task)) {
        alternatives_clear(&found);
        found = (Alternatives){0};
        LIST_PUSH(found, widen(&task, conditions_copy(&hull)));
    }
    free(task.barred);
    return found;
}
