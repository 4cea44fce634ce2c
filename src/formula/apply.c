#include "formula/apply.h"

/* Values stay between about 10^-120000 and 10^120000, so that no precision need be absurd. */
enum { MAX_EXPONENT_BITS = 400000 };

typedef struct Call {
    Field *field;
    carom_error *error;
} Call;

static bool too_large(const Call *call) {
    call->field->doubted = true;
    return error_set(call->error, "the number is too large, too small or too intricate: it is past "
                                  "the limit on exact values");
}

static bool find_sign(Sign *sign, const Exact *x, const char *what, const Call *call) {
    *sign = exact_sign(x, call->field);
    if (exact_is_lost(x))
        return too_large(call);
    return *sign != SIGN_UNKNOWN ||
           error_set(call->error, "can't prove whether %s is zero or not", what);
}

static bool divide(Exact *out, const Exact *a, const Exact *b, const Call *call) {
    Sign sign = SIGN_UNKNOWN;
    if (!find_sign(&sign, b, "a divisor", call))
        return false;
    if (sign == SIGN_ZERO)
        return error_set(call->error, "division by zero");
    exact_div(out, a, b, call->field);
    return true;
}

static bool square_root(Exact *out, const Exact *x, const char *complaint, const Call *call) {
    Sign sign = SIGN_UNKNOWN;
    if (!find_sign(&sign, x, "a number under a root", call))
        return false;
    if (sign == SIGN_NEGATIVE)
        return error_set(call->error, "%s", complaint);
    exact_sqrt(out, sign == SIGN_ZERO ? &EXACT_ZERO : x, call->field);
    return true;
}

static bool power(Exact *out, const Exact *base, const Exact *exponent, const Call *call) {
    EXACT_LOCAL(size);
    EXACT_LOCAL(index);
    exact_set(&index, exponent);
    exact_unmask_rational(&index, call->field);
    bool whole = !index.poly && fmpz_is_one(&index.rational.den);
    bool natural =
        whole && fmpz_sgn(&index.rational.num) >= 0 && fmpz_abs_fits_ui(&index.rational.num);
    Sign sign = natural && exact_is_symbolic(base) ? SIGN_UNKNOWN : exact_sign(base, call->field);
    if (sign == SIGN_UNKNOWN && natural) {
        exact_pow_ui(out, base, fmpz_get_ui(&index.rational.num), call->field);
        return true;
    }
    if (sign == SIGN_UNKNOWN)
        return find_sign(&sign, base, "the base of a power", call);
    if (sign == SIGN_ZERO) {
        if (!find_sign(&sign, &index, "an exponent of zero", call))
            return false;
        exact_set_si(out, sign == SIGN_ZERO);
        return sign != SIGN_NEGATIVE || error_set(call->error, "zero to a negative power");
    }
    if (sign == SIGN_NEGATIVE && (index.poly || fmpz_is_even(&index.rational.den)))
        return error_set(call->error, "this power of a negative number is not real");
    (sign == SIGN_NEGATIVE ? exact_neg : exact_set)(&size, base);
    exact_pow(out, &size, &index, call->field);
    if (sign == SIGN_NEGATIVE && fmpz_is_odd(&index.rational.num))
        exact_neg(out, out);
    return true;
}

static bool choose(Exact *out, const Exact *a, const Exact *b, Sign wanted, const Call *call) {
    EXACT_LOCAL(difference);
    Sign sign = SIGN_UNKNOWN;
    exact_sub(&difference, a, b, call->field);
    if (!find_sign(&sign, &difference, "a difference that abs, min or max depends on", call))
        return false;
    exact_set(out, sign == wanted ? a : b);
    return true;
}

static bool angle_of(Exact *out, const Exact *y, const Exact *x, const Call *call) {
    Sign up = SIGN_UNKNOWN;
    Sign right = SIGN_UNKNOWN;
    if (!find_sign(&up, y, "a side of an angle", call) ||
        !find_sign(&right, x, "a side of an angle", call))
        return false;
    if (up == SIGN_ZERO && right == SIGN_ZERO)
        return error_set(call->error, "atan2(0, 0) has no value");
    EXACT_LOCAL(shift);
    exact_set_si(out, 0);
    if (right != SIGN_ZERO) {
        exact_div(out, y, x, call->field);
        exact_atan(out, out, call->field);
    }
    slong quarter_turns = (slong)(1 - right) * (up == SIGN_NEGATIVE ? -1 : 1);
    exact_pi(&shift);
    exact_mul(&shift, &shift, &EXACT_SMALL(quarter_turns), call->field);
    exact_div(&shift, &shift, &EXACT_SMALL(2), call->field);
    exact_add(out, out, &shift, call->field);
    return true;
}

static bool inverse_circular(Exact *out, FormulaKind kind, const Exact *x, const Call *call) {
    EXACT_LOCAL(other);
    exact_mul(&other, x, x, call->field);
    exact_sub(&other, &EXACT_SMALL(1), &other, call->field);
    return square_root(&other, &other, "asin and acos take a number from -1 to 1", call) &&
           (kind == FORMULA_ASIN ? angle_of(out, x, &other, call) : angle_of(out, &other, x, call));
}

static bool circular(Exact *out, FormulaKind kind, const Exact *angle, const Call *call) {
    EXACT_LOCAL(cosine);
    EXACT_LOCAL(sine);
    exact_cos_sin(&cosine, &sine, angle, call->field);
    if (kind == FORMULA_TAN)
        return divide(out, &sine, &cosine, call) || error_prefix(call->error, "tan");
    exact_set(out, kind == FORMULA_COS ? &cosine : &sine);
    return true;
}

static bool hyperbolic(Exact *out, FormulaKind kind, const Exact *x, const Call *call) {
    EXACT_LOCAL(up);
    EXACT_LOCAL(down);
    EXACT_LOCAL(sum);
    exact_exp(&up, x, call->field);
    exact_inv(&down, &up, call->field);
    exact_add(&sum, &up, &down, call->field);
    exact_sub(&down, &up, &down, call->field);
    exact_div(out, kind == FORMULA_COSH ? &sum : &down,
              kind == FORMULA_TANH ? &sum : &EXACT_SMALL(2), call->field);
    return true;
}

static bool logarithm(Exact *out, const Exact *x, const Call *call) {
    Sign sign = SIGN_UNKNOWN;
    if (!find_sign(&sign, x, "the argument of log", call))
        return false;
    if (sign != SIGN_POSITIVE)
        return error_set(call->error, "log of %s", sign ? "a negative number" : "zero");
    exact_log(out, x, call->field);
    return true;
}

/* `out` is neither operand. */
static bool dispatch(Exact *out, FormulaKind kind, const Exact *a, const Exact *b,
                     const Call *call) {
    switch (kind) {
    case FORMULA_NEG:
        exact_neg(out, a);
        return true;
    case FORMULA_ADD:
        exact_add(out, a, b, call->field);
        return true;
    case FORMULA_SUB:
        exact_sub(out, a, b, call->field);
        return true;
    case FORMULA_MUL:
        exact_mul(out, a, b, call->field);
        return true;
    case FORMULA_DIV:
        return divide(out, a, b, call);
    case FORMULA_POW:
        return power(out, a, b, call);
    case FORMULA_SQRT:
        return square_root(out, a, "square root of a negative number", call);
    case FORMULA_CBRT:
        return power(out, a, &(Exact){{1, 3}, NULL}, call);
    case FORMULA_ABS:
        exact_neg(out, a);
        return choose(out, a, out, SIGN_POSITIVE, call);
    case FORMULA_MIN:
    case FORMULA_MAX:
        return choose(out, a, b, kind == FORMULA_MIN ? SIGN_NEGATIVE : SIGN_POSITIVE, call);
    case FORMULA_SIN:
    case FORMULA_COS:
    case FORMULA_TAN:
        return circular(out, kind, a, call);
    case FORMULA_ASIN:
    case FORMULA_ACOS:
        return inverse_circular(out, kind, a, call);
    case FORMULA_ATAN:
        exact_atan(out, a, call->field);
        return true;
    case FORMULA_ATAN2:
        return angle_of(out, a, b, call);
    case FORMULA_SINH:
    case FORMULA_COSH:
    case FORMULA_TANH:
        return hyperbolic(out, kind, a, call);
    case FORMULA_EXP:
        exact_exp(out, a, call->field);
        return true;
    case FORMULA_LOG:
        return logarithm(out, a, call);
    case FORMULA_NUMBER:
    case FORMULA_NAME:
        break;
    }
    return error_set(call->error, "not an operation");
}

static bool is_in_range(const Exact *x, Field *field) {
    if (exact_is_lost(x) || exact_size(x) > field->max_size)
        return false;
    if (!x->poly || exact_is_symbolic(x))
        return true;
    arb_t enclosure;
    mag_t size;
    arb_init(enclosure);
    mag_init(size);
    exact_enclose(enclosure, x, 64);
    arb_get_mag(size, enclosure);
    if (mag_cmp_2exp_si(size, MAX_EXPONENT_BITS) > 0) {
        field->work -= exact_enclose_tightly(enclosure, x, 8);
        arb_get_mag(size, enclosure);
    }
    bool fits = field->work >= 0 && mag_cmp_2exp_si(size, MAX_EXPONENT_BITS) <= 0 &&
                (mag_is_zero(size) || mag_cmp_2exp_si(size, -MAX_EXPONENT_BITS) >= 0);
    mag_clear(size);
    arb_clear(enclosure);
    return fits;
}

/* Whether the result is a rational function of the unknowns and of square roots. */
static bool suits_unknowns(FormulaKind kind, const Exact *a, const Exact *b) {
    if (kind != FORMULA_POW)
        return kind <= FORMULA_SQRT || kind == FORMULA_ABS || kind == FORMULA_MIN ||
               kind == FORMULA_MAX || !(exact_is_symbolic(a) || exact_is_symbolic(b));
    const fmpz *below = &b->rational.den;
    return !exact_is_symbolic(b) &&
           (!exact_is_symbolic(a) || (!b->poly && fmpz_val2(below) + 1 == fmpz_bits(below)));
}

static bool refuse_unknowns(FormulaKind kind, const Call *call) {
    carom_error *error = call->error;
    call->field->misused = true;
    error_set(error,
              "an unknown can't be in %s: it takes + - * /, whole powers, sqrt, abs, min and max",
              kind == FORMULA_POW ? "this power" : formula_function_name(kind));
    return (kind == FORMULA_SIN || kind == FORMULA_COS || kind == FORMULA_TAN) &&
           error_append(error, "; for an angle, let its sine or its tangent be the unknown");
}

bool formula_apply(Exact *out, FormulaKind kind, const Exact *a, const Exact *b, Field *field,
                   carom_error *error) {
    Call call = {field, error};
    EXACT_LOCAL(result);
    if (!suits_unknowns(kind, a, b))
        return refuse_unknowns(kind, &call);
    if (!dispatch(&result, kind, a, b, &call))
        return false;
    if (!is_in_range(&result, field))
        return too_large(&call);
    if (!exact_is_symbolic(&result))
        exact_unmask_zero(&result, field);
    exact_set(out, &result);
    return true;
}
