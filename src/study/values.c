#include "study/values.h"

#include "base/hash.h"

enum {
    VALUE_MAX_SIZE = 20000,
    VALUE_WORK = 200000000,
    /* A bound on the bytes of a closed form, by its size. The densest are polynomials with
     * one-digit coefficients, at 96 bytes for a size of 12. */
    BYTES_PER_CHARACTER = 8,
    FEWEST_MEMOS = 64,
    MOST_MEMOS = 1 << 20
};

/* A node of a treap, whose priorities are hashes of the nodes' numbers. Those start at 1. */
typedef struct Value {
    Exact exact;
    Approx approx;
    uint32_t children[2];
    uint32_t adopted; /* its number in the trunk, once it has one */
} Value;

typedef struct Memo {
    Token a, factor, b, sum;
} Memo;

void values_init(Values *values, const Field *parent, int64_t unit, Budget *budget) {
    *values = (Values){
        .unit = unit, .field = field_derive(parent, VALUE_MAX_SIZE, VALUE_WORK), .budget = budget};
}

void values_branch(Values *branch, const Values *trunk, Budget *budget) {
    values_init(branch, &trunk->field, trunk->unit, budget);
    branch->trunk = trunk;
    branch->inherited = trunk->tree.count;
}

void values_clear(Values *values) {
    for (size_t i = 0; i < values->tree.count; i++)
        exact_clear(&values->tree.items[i].exact);
    BUDGET_FREE(values->budget, values->tree);
    BUDGET_FREE(values->budget, values->learnt);
    values->budget->used -= values->charged + values->memo_count * sizeof(Memo);
    free(values->memos);
    field_clear(&values->field);
}

Field *values_field(Values *values) {
    values->field.work = VALUE_WORK;
    return &values->field;
}

static Value *node(const Values *values, uint32_t number) {
    return values->trunk && number <= values->inherited
               ? &values->trunk->tree.items[number - 1]
               : &values->tree.items[number - values->inherited - 1];
}

static const Value *node_of(const Values *values, Token token) {
    return node(values, (uint32_t)(FLINT_ABS(token) / 2));
}

void values_exact(Exact *out, const Values *values, Token token) {
    if (token & 1) {
        exact_set(out, &node_of(values, token)->exact);
        return;
    }
    exact_set_si(out, 0);
    fmpq_set_si(&out->rational, token / 2, (ulong)values->unit);
}

Approx values_approx(const Values *values, Token token) {
    if (token & 1)
        return node_of(values, token)->approx;
    return approx_div(approx_rounded((double)token, 0), (Approx){2 * (double)values->unit, 0});
}

/* The only whole number that x*unit can be: its own value if it is rational, and otherwise the one
 * in its enclosure. The enclosure is narrow enough to hold at most one that fits a token. */
static bool nearest_multiple(fmpz_t multiple, const Values *values, const Exact *x) {
    if (exact_is_rational(x)) {
        fmpz_mul_si(multiple, &x->rational.num, values->unit);
        bool whole = fmpz_divisible(multiple, &x->rational.den);
        if (whole)
            fmpz_divexact(multiple, multiple, &x->rational.den);
        return whole;
    }
    arb_t scaled;
    arb_init(scaled);
    exact_enclose_tightly(scaled, x, 96);
    arb_mul_si(scaled, scaled, values->unit, 128);
    bool whole = arf_cmpabs_2exp_si(arb_midref(scaled), 64) < 0 && arb_contains_int(scaled);
    if (whole)
        arf_get_fmpz(multiple, arb_midref(scaled), ARF_RND_NEAR);
    arb_clear(scaled);
    return whole;
}

/* Sets `token` if x is, or can't be told from, a number with an even token. */
static bool find_even(Token *token, Values *values, const Exact *x) {
    EXACT_LOCAL(near);
    fmpz *multiple = &near.rational.num;
    if (!nearest_multiple(multiple, values, x) || fmpz_bits(multiple) > 60)
        return false;
    *token = 2 * fmpz_get_si(multiple);
    values_exact(&near, values, *token);
    Sign sign = exact_compare(x, &near, values_field(values));
    if (sign == SIGN_UNKNOWN)
        *token = NO_TOKEN;
    return sign == SIGN_UNKNOWN || sign == SIGN_ZERO;
}

static Sign compare(Values *values, const Value *value, uint32_t number) {
    const Value *other = node(values, number);
    Sign sign = approx_sign(approx_sub(value->approx, other->approx));
    return sign != SIGN_UNKNOWN ? sign
                                : exact_compare(&value->exact, &other->exact, values_field(values));
}

/* Sets `found` to the value's node in the trunk, or 0. False if a comparison fails. */
static bool search_trunk(uint32_t *found, Values *values, const Value *value) {
    for (*found = values->trunk ? values->trunk->root : 0; *found;) {
        Sign sign = compare(values, value, *found);
        if (sign == SIGN_ZERO || sign == SIGN_UNKNOWN)
            return sign == SIGN_ZERO;
        *found = node(values, *found)->children[sign == SIGN_POSITIVE];
    }
    return true;
}

/* Returns the new root of a subtree, and sets `found` unless a comparison fails. */
static uint32_t insert(uint32_t *found, Values *values, uint32_t root, const Value *value) {
    if (!root) {
        BUDGET_PUSH(values->budget, values->tree, (Value){.approx = value->approx});
        *found = (uint32_t)(values->inherited + values->tree.count);
        exact_set(&node(values, *found)->exact, &value->exact);
        size_t bytes = BYTES_PER_CHARACTER * exact_size(&value->exact);
        values->charged += bytes;
        values->budget->used += bytes;
        return *found;
    }
    Sign sign = compare(values, value, root);
    if (sign == SIGN_ZERO)
        *found = root;
    if (sign == SIGN_ZERO || sign == SIGN_UNKNOWN)
        return root;
    int side = sign == SIGN_POSITIVE;
    uint32_t child = insert(found, values, node(values, root)->children[side], value);
    node(values, root)->children[side] = child;
    if (!child || hash_mix(0, child) < hash_mix(0, root))
        return root;
    node(values, root)->children[side] = node(values, child)->children[!side];
    node(values, child)->children[!side] = root;
    return child;
}

Token values_token(Values *values, const Exact *x) {
    Token token = NO_TOKEN;
    if (!exact_is_closed(x) || find_even(&token, values, x))
        return token;
    Value value = {.exact = *x, .approx = approx_from_exact(x)};
    Sign sign = approx_sign(value.approx);
    if (sign == SIGN_UNKNOWN)
        sign = exact_sign(x, values_field(values));
    if (sign == SIGN_ZERO || sign == SIGN_UNKNOWN)
        return sign == SIGN_ZERO ? 0 : NO_TOKEN;
    uint32_t found = 0;
    if (!search_trunk(&found, values, &value))
        return NO_TOKEN;
    if (!found)
        values->root = insert(&found, values, values->root, &value);
    return found ? sign * (2 * (Token)found + 1) : NO_TOKEN;
}

Factor values_factor(Values *values, const Exact *x) {
    Factor factor = {values_token(values, x), 0, 0, -1};
    if (exact_is_rational(x) && fmpq_height_bits(&x->rational) < 31) {
        factor.numerator = fmpz_get_si(&x->rational.num);
        factor.denominator = fmpz_get_si(&x->rational.den);
        if (!(factor.denominator & (factor.denominator - 1)))
            factor.shift = __builtin_ctzll((unsigned long long)factor.denominator);
    }
    return factor;
}

static Memo *memo_for(const Values *values, const Memo *sum) {
    uint64_t hash = hash_mix(hash_mix((uint64_t)sum->a, (uint64_t)sum->factor), (uint64_t)sum->b);
    return &values->memos[hash & (values->memo_count - 1)];
}

static bool recall(Memo *sum, const Values *values) {
    const Memo *memo = values && values->memo_count ? memo_for(values, sum) : NULL;
    bool known = memo && memo->a == sum->a && memo->factor == sum->factor && memo->b == sum->b;
    if (known)
        sum->sum = memo->sum;
    return known;
}

/* The memos grow with the tree. An empty one says that 0 + 0*0 is 0. */
static void remember(Values *values, const Memo *sum) {
    if (values->memo_count <= values->tree.count && values->memo_count < MOST_MEMOS) {
        Memo *old = values->memos;
        size_t count = values->memo_count;
        values->memo_count = count ? 2 * count : FEWEST_MEMOS;
        values->memos = memory_new(values->memo_count, sizeof(Memo));
        values->budget->used += (values->memo_count - count) * sizeof(Memo);
        for (size_t i = 0; i < count; i++)
            *memo_for(values, &old[i]) = old[i];
        free(old);
    }
    *memo_for(values, sum) = *sum;
}

Token values_addmul_exactly(Values *values, Token a, Token factor, Token b) {
    if (a == NO_TOKEN || factor == NO_TOKEN || b == NO_TOKEN)
        return NO_TOKEN;
    Memo memo = {a, factor, b, NO_TOKEN};
    if (recall(&memo, values->trunk) || recall(&memo, values))
        return memo.sum;
    EXACT_LOCAL(sum);
    EXACT_LOCAL(term);
    values_exact(&sum, values, factor);
    values_exact(&term, values, b);
    exact_mul(&sum, &sum, &term, values_field(values));
    values_exact(&term, values, a);
    exact_add(&sum, &sum, &term, &values->field);
    memo.sum = values_token(values, &sum);
    remember(values, &memo);
    if (values->trunk)
        BUDGET_PUSH(values->budget, values->learnt, memo);
    return memo.sum;
}

static Token translated(Token token, const Values *branch) {
    if (!(token & 1) || (size_t)(FLINT_ABS(token) / 2) <= branch->inherited)
        return token;
    return (token < 0 ? -1 : 1) * (2 * (Token)node_of(branch, token)->adopted + 1);
}

bool values_adopt(Values *trunk, Values *branch) {
    for (size_t i = 0; i < branch->tree.count; i++) {
        Value *value = &branch->tree.items[i];
        trunk->root = insert(&value->adopted, trunk, trunk->root, value);
        if (!value->adopted)
            return false;
    }
    for (size_t i = 0; i < branch->learnt.count; i++) {
        const Memo *memo = &branch->learnt.items[i];
        remember(trunk, &(Memo){translated(memo->a, branch), translated(memo->factor, branch),
                                translated(memo->b, branch), translated(memo->sum, branch)});
    }
    return true;
}

void values_translate(Token *tokens, size_t count, const Values *branch) {
    for (size_t i = 0; i < count; i++)
        tokens[i] = translated(tokens[i], branch);
}
