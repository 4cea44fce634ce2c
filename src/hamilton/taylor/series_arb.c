#include "hamilton/taylor/taper.h"

static inline void series_dot(const Series *series, Real *out, const Real *a, slong a_step,
                              const Real *b, slong b_step, slong length) {
    (series->unproved ? arb_approx_dot : arb_dot)(out, NULL, 0, a, a_step, b, b_step, length,
                                                  series->prec);
}

#include "hamilton/taylor/loops_body.h"

static void round_all(Real *reals, size_t count, slong bits) {
    for (size_t i = 0; i < count; i++) {
        if (ARF_SIZE(arb_midref(&reals[i])) * FLINT_BITS > bits)
            arb_set_round(&reals[i], &reals[i], bits);
    }
}

/* Products of short operands are several times faster, even where the same bits are asked of them.
 */
static void shorten_operands(const Series *series, size_t k, slong bits) {
    size_t count = series->tape->sweep.products.count;
    round_all(series->left + count, (k - 1) * count, bits);
    round_all(series->right + count, (k - 1) * count, bits);
    round_all(series->weights, series->tape->weights.count, bits);
}

void series_expand_tapered(const Series *series, size_t order, const Real *unit, const slong *bits,
                           size_t measured) {
    Series tapered = *series;
    begin_orders(&tapered, unit);
    slong limbs = (tapered.prec - 1) / FLINT_BITS + 1;
    for (size_t k = 1; k < order || (k == order && tapered.tape->tracked.count > 0); k++) {
        tapered.prec = bits[k];
        tapered.unproved = series->unproved && k > measured;
        if (bits[k] <= (limbs - 1) * FLINT_BITS) {
            limbs = (bits[k] - 1) / FLINT_BITS + 1;
            shorten_operands(&tapered, k, limbs * FLINT_BITS);
        }
        sweep_order(&tapered, k);
        if (k < order)
            integrate(&tapered, k + 1, tapered.terms, tapered.tape->sweep.flow.items, unit);
    }
}
