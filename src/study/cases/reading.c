#include "study/cases/reading.h"

#include "number/tower.h"

enum { FIRST_BITS = 192, MOST_BITS = 1 << 18 };

/* A zero never gets any relative accuracy, but comes to lie under the least of the doubles. */
static bool settles_a_double(const arb_t x) {
    return arb_is_finite(x) && (arb_rel_accuracy_bits(x) > DBL_MANT_DIG + 2 ||
                                mag_cmp_2exp_si(arb_radref(x), DBL_MIN_EXP - DBL_MANT_DIG - 2) < 0);
}

double reading_value(const Reading *reading, const Exact *point) {
    const Exact *form = &reading->form;
    if (exact_is_lost(form))
        return reading->number.decimal ? reading->number.value : NAN;
    double value = NAN;
    arb_t enclosure;
    arb_init(enclosure);
    for (slong prec = FIRST_BITS; isnan(value) && prec <= MOST_BITS; prec *= 3) {
        if (form_is_symbolic(form))
            symbol_enclose(enclosure, form->poly->symbol, point, prec);
        else
            exact_enclose(enclosure, form, prec);
        if (settles_a_double(enclosure))
            value =
                arb_contains_zero(enclosure) ? 0 : arf_get_d(arb_midref(enclosure), ARF_RND_NEAR);
    }
    arb_clear(enclosure);
    return value;
}
