/* The functions of formulas, on enclosures. */
#ifndef CAROM_HAMILTON_ENCLOSE_CALL_H
#define CAROM_HAMILTON_ENCLOSE_CALL_H

#include "formula/formula.h"

static inline void enclose_cbrt(arb_t out, const arb_t x, slong prec) {
    bool negative = arb_is_negative(x);
    (negative ? arb_neg : arb_set)(out, x);
    arb_root_ui(out, out, 3, prec);
    if (negative)
        arb_neg(out, out);
}

/* The result is not finite where the function jumps. Where it is merely not smooth, the value of
 * its derivative is not finite, and the tape computes that too. */
static inline void enclose_call(arb_t out, FormulaKind kind, const arb_t a, const arb_t b,
                                slong prec) {
    static void (*const functions[])(arb_t, const arb_t, slong) = {
        [FORMULA_SQRT] = arb_sqrt, [FORMULA_CBRT] = enclose_cbrt, [FORMULA_SIN] = arb_sin,
        [FORMULA_COS] = arb_cos,   [FORMULA_TAN] = arb_tan,       [FORMULA_ASIN] = arb_asin,
        [FORMULA_ACOS] = arb_acos, [FORMULA_ATAN] = arb_atan,     [FORMULA_SINH] = arb_sinh,
        [FORMULA_COSH] = arb_cosh, [FORMULA_TANH] = arb_tanh,     [FORMULA_EXP] = arb_exp,
        [FORMULA_LOG] = arb_log};
    if (kind == FORMULA_ATAN2 && arb_contains_zero(a) && !arb_is_positive(b))
        arb_indeterminate(out);
    else if (kind == FORMULA_POW || kind == FORMULA_ATAN2)
        (kind == FORMULA_POW ? arb_pow : arb_atan2)(out, a, b, prec);
    else
        functions[kind](out, a, prec);
}

#endif
