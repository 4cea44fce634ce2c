#include "base/flint_poly.h"
#include "base/hash.h"
#include "number/symbol/symbol.h"
#include "number/tower.h"

#include <math.h>
#include <string.h>

enum {
    FIRST_MEMO_ROOM = 1024,
    FIELD_WORK = 200000000,
    COST_OF_FIELD_WORK = 2,
    WORK_BETWEEN_POLLS = 10000000,
    NAME_SIZE = 2000
};

typedef struct Memo {
    MemoKey key;
    void *value;
} Memo;

Algebra *algebra_new(const char *const *names, int unknown_count) {
    Algebra *algebra = memory_new(1, sizeof *algebra);
    algebra->unknown_count = unknown_count;
    algebra->field = field_for_input();
    algebra->field.learning = false;
    algebra->memos = memory_new(algebra->memo_room = FIRST_MEMO_ROOM, sizeof(Memo));
    algebra->visit = algebra->version = algebra->serial = 1;
    fmpz_mpoly_ctx_init(algebra->ring, unknown_count + MAX_CONSTANTS, ORD_LEX);
    for (int i = 0; i < unknown_count + MAX_CONSTANTS; i++) {
        DRAFT_LOCAL(variable, algebra);
        fmpz_mpoly_gen(variable.terms, i, algebra->ring);
        algebra->variables[i] = polynomial_of(algebra, variable.terms);
        algebra->names[i] = i < unknown_count ? memory_copy_string(names[i]) : NULL;
    }
    return algebra;
}

void algebra_free(Algebra *algebra) {
    if (!algebra)
        return;
    region_clear(&algebra->here);
    regions_clear(&algebra->others);
    for (size_t i = 0; i < algebra->symbols.count; i++)
        symbol_free(algebra->symbols.items[i]);
    for (size_t i = 0; i < algebra->polynomials.count; i++)
        polynomial_free(algebra, algebra->polynomials.items[i]);
    for (int i = 0; i < MAX_VARIABLES; i++)
        free(algebra->names[i]);
    for (int i = 0; i < algebra->constant_count; i++)
        exact_clear(&algebra->constants[i]);
    fmpz_mpoly_ctx_clear(algebra->ring);
    field_clear(&algebra->field);
    free(algebra->symbols.items);
    free(algebra->polynomials.items);
    free(algebra->memos);
    free(algebra);
}

/* With several unknowns, a search that is too dear may be given up, and need not have as much. */
Field *algebra_field(Algebra *algebra) {
    int64_t budget = algebra->unknown_count > 1 ? FIELD_WORK / 10 : FIELD_WORK;
    if (algebra->field.work < budget)
        algebra->work -= (double)(COST_OF_FIELD_WORK * (budget - algebra->field.work));
    algebra->field.work = budget;
    return &algebra->field;
}

void *algebra_fall_short(Algebra *algebra, Shortfall shortfall) {
    if (algebra->shortfall == SHORTFALL_NONE)
        algebra->shortfall = shortfall;
    return NULL;
}

bool algebra_spend(Algebra *algebra, double work) {
    if (algebra->shortfall == SHORTFALL_NONE)
        algebra->work -= work;
    if (algebra->poll && fabs(algebra->polled_at - algebra->work) > WORK_BETWEEN_POLLS) {
        algebra->work = algebra->poll(algebra->context) ? algebra->work : -1;
        algebra->polled_at = algebra->work;
    }
    if (algebra_is_spent(algebra))
        algebra_fall_short(algebra, SHORTFALL_WORK);
    return algebra->shortfall == SHORTFALL_NONE;
}

static Polynomial *relation_of(Algebra *algebra, const Generator *generator, int variable) {
    fmpq_poly_t monic;
    fmpz_poly_t whole;
    DRAFT_LOCAL(relation, algebra);
    bool rational = generator->degree > 0;
    fmpq_poly_init(monic);
    fmpz_poly_init(whole);
    fmpq_poly_set_coeff_si(monic, generator->degree, -1);
    for (slong k = 0;
         k < generator->degree && (rational &= exact_is_rational(&generator->relation[k])); k++)
        fmpq_poly_set_coeff_fmpq(monic, k, &generator->relation[k].rational);
    fmpq_poly_get_numerator(whole, monic);
    fmpz_mpoly_set_fmpz_poly(relation.terms, whole, variable, algebra->ring);
    fmpz_poly_clear(whole);
    fmpq_poly_clear(monic);
    return rational ? polynomial_of(algebra, relation.terms) : NULL;
}

int algebra_constant(Algebra *algebra, const Exact *value) {
    int place = 0;
    while (place < algebra->constant_count && form_compare(&algebra->constants[place], value) != 0)
        place++;
    if (place == algebra->constant_count) {
        char *name = place < MAX_CONSTANTS ? exact_format(value, NAME_SIZE) : NULL;
        if (!name)
            return -1;
        algebra->names[algebra->unknown_count + place] = name;
        algebra->relations[place] =
            relation_of(algebra, value->poly->generator, algebra->unknown_count + place);
        exact_set(&algebra->constants[algebra->constant_count++], value);
    }
    return algebra->unknown_count + place;
}

/* The slot that has the key, or else the empty one where it belongs. */
static Memo *slot_of(const Algebra *algebra, MemoKey key) {
    uint64_t hash = hash_mix((uint64_t)key.parts[0] << 32 | key.parts[1],
                             (uint64_t)key.parts[2] << 32 | key.parts[3]);
    for (;; hash++) {
        Memo *slot = &algebra->memos[hash & (algebra->memo_room - 1)];
        if (!slot->value || memcmp(&slot->key, &key, sizeof key) == 0)
            return slot;
    }
}

void *algebra_recall(const Algebra *algebra, MemoKey key) {
    return slot_of(algebra, key)->value;
}

static void double_the_memos(Algebra *algebra) {
    Memo *old = algebra->memos;
    size_t old_room = algebra->memo_room;
    algebra->memos = memory_new(algebra->memo_room *= 2, sizeof(Memo));
    algebra->room -= (double)(old_room * sizeof(Memo));
    for (size_t i = 0; i < old_room; i++)
        if (old[i].value)
            *slot_of(algebra, old[i].key) = old[i];
    free(old);
}

void *algebra_remember(Algebra *algebra, MemoKey key, void *value) {
    if (!value)
        return NULL;
    if (2 * ++algebra->memo_count > algebra->memo_room)
        double_the_memos(algebra);
    *slot_of(algebra, key) = (Memo){key, value};
    return value;
}
