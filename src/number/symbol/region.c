#include "number/symbol/search.h"

#include <string.h>

void conditions_narrow(Conditions *conditions, Condition condition) {
    for (size_t i = 0; i < conditions->count; i++) {
        if (conditions->items[i].atom == condition.atom) {
            conditions->items[i].signs &= condition.signs;
            return;
        }
    }
    LIST_PUSH(*conditions, condition);
}

Signs conditions_signs(const Conditions *conditions, const Polynomial *atom) {
    for (size_t i = 0; i < conditions->count; i++)
        if (conditions->items[i].atom == atom)
            return conditions->items[i].signs;
    return ANY_SIGN;
}

Conditions conditions_copy(const Conditions *conditions) {
    Conditions copy = {memory_new(conditions->count, sizeof(Condition)), conditions->count,
                       conditions->count};
    if (copy.count > 0)
        memcpy(copy.items, conditions->items, copy.count * sizeof(Condition));
    return copy;
}

void conditions_clear(Conditions *conditions) {
    free(conditions->items);
    *conditions = (Conditions){0};
}

bool conditions_hold_at(Algebra *algebra, const Conditions *conditions, const Exact *point) {
    for (size_t i = conditions->count; i-- > 0;) {
        Condition condition = conditions->items[i];
        if (condition.signs != ANY_SIGN &&
            signs_of(polynomial_sign_at(algebra, condition.atom, point)) & ~condition.signs)
            return false;
    }
    return true;
}

static void set_sample(Region *region, const Exact *point, size_t dimension) {
    exact_array_free(region->sample, region->dimension);
    region->sample = point ? exact_array_new(region->dimension = dimension) : NULL;
    for (size_t k = 0; point && k < dimension; k++)
        exact_set(&region->sample[k], &point[k]);
}

Region region_copy(const Region *region) {
    Region copy = {conditions_copy(&region->conditions),
                   .implied = conditions_copy(&region->implied)};
    set_sample(&copy, region->sample, region->dimension);
    return copy;
}

void region_clear(Region *region) {
    conditions_clear(&region->conditions);
    conditions_clear(&region->implied);
    set_sample(region, NULL, 0);
}

void regions_clear(Regions *regions) {
    for (size_t i = 0; i < regions->count; i++)
        region_clear(&regions->items[i]);
    free(regions->items);
    *regions = (Regions){0};
}

static Signs known_signs(const Algebra *algebra, const Polynomial *atom) {
    return atom->visit == algebra->visit ? atom->signs : ANY_SIGN;
}

static void note(Algebra *algebra, Condition condition) {
    condition.atom->signs = known_signs(algebra, condition.atom) & condition.signs;
    condition.atom->visit = algebra->visit;
}

void region_enter(Algebra *algebra, Region region) {
    Region last = region_leave(algebra);
    region_clear(&last);
    algebra->here = region;
    algebra->shortfall = SHORTFALL_NONE;
    for (size_t i = 0; i < region.conditions.count; i++)
        note(algebra, region.conditions.items[i]);
    for (size_t i = 0; i < region.implied.count; i++)
        note(algebra, region.implied.items[i]);
}

Region region_leave(Algebra *algebra) {
    Region region = algebra->here;
    algebra->here = (Region){0};
    algebra->visit = algebra->version = ++algebra->serial;
    return region;
}

static void learn(Algebra *algebra, Condition condition) {
    note(algebra, condition);
    conditions_narrow(&algebra->here.implied, condition);
}

Sign region_recall(const Algebra *algebra, const Polynomial *atom) {
    for (int sign = SIGN_NEGATIVE; sign <= SIGN_POSITIVE; sign++)
        if (known_signs(algebra, atom) == signs_of((Sign)sign))
            return (Sign)sign;
    return SIGN_UNKNOWN;
}

/* The signs that an atom may have, from those of its terms alone. */
static Signs signs_by_terms(Algebra *algebra, const Polynomial *atom) {
    Sign variables[MAX_VARIABLES];
    ulong powers[MAX_VARIABLES];
    int count = algebra->unknown_count + algebra->constant_count;
    for (int k = 0; k < count; k++)
        variables[k] = k >= algebra->unknown_count || polynomial_has(atom, k)
                           ? region_peek(algebra, algebra->variables[k])
                           : SIGN_UNKNOWN;
    Signs seen = 0;
    bool may_vanish = true;
    for (slong i = 0; i < atom->terms->length; i++) {
        fmpz_mpoly_get_term_exp_ui(powers, atom->terms, i, algebra->ring);
        int sign = fmpz_sgn(atom->terms->coeffs + i);
        bool strict = true;
        for (int k = 0; k < count; k++) {
            if (powers[k] % 2 && variables[k] == SIGN_UNKNOWN)
                return ANY_SIGN;
            strict = strict && (powers[k] == 0 || variables[k] == SIGN_NEGATIVE ||
                                variables[k] == SIGN_POSITIVE);
            sign *= powers[k] % 2 ? (int)variables[k] : 1;
        }
        seen |= signs_of((Sign)sign) & ~(Signs)IS_ZERO;
        may_vanish = may_vanish && !strict;
    }
    return seen == (IS_NEGATIVE | IS_POSITIVE) ? ANY_SIGN : seen | (may_vanish ? IS_ZERO : 0);
}

/* A part of the present region. */
typedef struct Part {
    Condition condition;
    Finding finding;
    Exact point[MAX_UNKNOWNS];
} Part;

static void part_clear(Part *part) {
    for (int k = 0; k < MAX_UNKNOWNS; k++)
        exact_clear(&part->point[k]);
}

static Signs signs_at_sample(Algebra *algebra, const Polynomial *atom) {
    const Exact *sample = algebra->here.sample;
    return sample || atom->level < 0 ? signs_of(polynomial_sign_at(algebra, atom, sample))
                                     : ANY_SIGN;
}

/* `at_sample` is as signs_at_sample gives it. An empty part is learnt. */
static Finding explore(Part *part, Algebra *algebra, Signs at_sample) {
    const Exact *sample = algebra->here.sample;
    if (sample && !(at_sample & ~part->condition.signs)) {
        for (int k = 0; k < algebra->unknown_count; k++)
            exact_set(&part->point[k], &sample[k]);
        return part->finding = FINDING_POINT;
    }
    SCOPED(conditions_clear) Conditions conditions = conditions_copy(&algebra->here.conditions);
    conditions_narrow(&conditions, part->condition);
    part->finding = search_point(part->point, algebra, &conditions);
    if (part->finding == FINDING_EMPTY)
        learn(algebra, (Condition){part->condition.atom, ANY_SIGN & ~part->condition.signs});
    return part->finding;
}

/* A region with no sample may turn out to be empty, and then any sign will do: the last is kept. */
static void rule_out(Algebra *algebra, Polynomial *atom, Signs signs, Signs at_sample) {
    SCOPED(part_clear) Part part = {.condition = {atom, signs & known_signs(algebra, atom)}};
    if (part.condition.signs != 0 && region_recall(algebra, atom) == SIGN_UNKNOWN)
        explore(&part, algebra, at_sample);
}

Sign region_peek(Algebra *algebra, Polynomial *atom) {
    if (region_recall(algebra, atom) != SIGN_UNKNOWN || atom->open_at == algebra->version)
        return region_recall(algebra, atom);
    atom->open_at = algebra->version;
    Signs evident =
        atom->level < 0 ? signs_at_sample(algebra, atom) : signs_by_terms(algebra, atom);
    if (evident != ANY_SIGN && evident & known_signs(algebra, atom))
        learn(algebra, (Condition){atom, evident});
    if (region_recall(algebra, atom) != SIGN_UNKNOWN || atom->level < 0)
        return region_recall(algebra, atom);
    Signs at_sample = signs_at_sample(algebra, atom);
    if (at_sample != ANY_SIGN)
        rule_out(algebra, atom, ANY_SIGN & ~at_sample, at_sample);
    for (Signs signs = IS_NEGATIVE; at_sample == ANY_SIGN && signs < ANY_SIGN; signs *= 2)
        rule_out(algebra, atom, signs, at_sample);
    return region_recall(algebra, atom);
}

static void narrow_to(Region *region, const Part *part, const Algebra *algebra) {
    conditions_narrow(&region->conditions, part->condition);
    set_sample(region, part->finding == FINDING_POINT ? part->point : NULL,
               (size_t)algebra->unknown_count);
}

/* Whether the atom has one of these signs. If it may or may not, the region is split, and the
 * answer is no. */
static bool split_off(Algebra *algebra, Polynomial *atom, Signs signs) {
    Signs known = known_signs(algebra, atom);
    SCOPED(part_clear) Part yes = {.condition = {atom, known & signs}};
    SCOPED(part_clear) Part no = {.condition = {atom, known & ~signs}};
    if (yes.condition.signs == 0 || no.condition.signs == 0)
        return no.condition.signs == 0;
    if (atom->level < 0)
        return algebra_fall_short(algebra, SHORTFALL_CONSTANTS);
    Signs at_sample = signs_at_sample(algebra, atom);
    if (explore(&yes, algebra, at_sample) == FINDING_EMPTY ||
        explore(&no, algebra, at_sample) == FINDING_EMPTY || !algebra_spend(algebra, 0))
        return yes.finding != FINDING_EMPTY;
    Region rest = region_copy(&algebra->here);
    narrow_to(&rest, &yes, algebra);
    LIST_PUSH(algebra->others, rest);
    algebra->room -= (double)(sizeof(Condition) * (rest.conditions.count + rest.implied.count));
    narrow_to(&algebra->here, &no, algebra);
    note(algebra, no.condition);
    algebra->version = ++algebra->serial;
    return false;
}

bool region_vanishes(Algebra *algebra, Polynomial *atom) {
    if (known_signs(algebra, atom) & IS_ZERO)
        region_peek(algebra, atom);
    return split_off(algebra, atom, IS_ZERO);
}

/* The region keeps its sample where it can, which is the simplest point that was known. */
Sign region_sign(Algebra *algebra, Polynomial *atom) {
    if (region_vanishes(algebra, atom))
        return SIGN_ZERO;
    if (region_recall(algebra, atom) == SIGN_UNKNOWN)
        split_off(algebra, atom,
                  signs_at_sample(algebra, atom) == IS_NEGATIVE ? IS_POSITIVE : IS_NEGATIVE);
    return region_recall(algebra, atom);
}

bool region_passes(Algebra *algebra, const Region *region, bool (*test)(void *context),
                   void *context) {
    Regions held = algebra->others;
    algebra->others = (Regions){0};
    LIST_PUSH(algebra->others, region_copy(region));
    bool passes = true;
    while (passes && algebra->others.count > 0) {
        region_enter(algebra, algebra->others.items[--algebra->others.count]);
        passes = test(context) && algebra_spend(algebra, 0);
    }
    regions_clear(&algebra->others);
    algebra->others = held;
    region_enter(algebra, (Region){0});
    return passes;
}
