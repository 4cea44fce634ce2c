#include "hamilton/footprint.h"

#include "hamilton/proof/attempt.h"

/* What the allocator adds to a long number. */
enum { FOR_A_BLOCK = 24 };

/* In a series up to this order. */
static double count_numbers(const Tape *tape, size_t order) {
    size_t row = 2 * tape->sweep.products.count + tape->state_count + tape->tracked.count;
    return (double)(order + 2) * (double)row +
           (double)(tape->slot_count + tape->sweep.slot_count + 2 * tape->matrix.count);
}

static double digit_bytes(slong bits) {
    return (double)bits / 8 + FOR_A_BLOCK;
}

/* Enclosures, whose bits taper as the order rises, and their last terms in doubles. */
static double tapered_bytes(const Tape *tape, size_t order, slong bits) {
    double digits = bits > (slong)2 * FLINT_BITS ? 0.6 * digit_bytes(bits) : 0;
    return count_numbers(tape, order) * (sizeof(arb_struct) + digits) +
           count_numbers(tape, FLINT_MIN(order, ROUGH_MAX_ORDER)) * 5 * sizeof(double);
}

double floats_footprint(const Tape *tape, slong bits) {
    size_t order = float_order(bits);
    double checks = count_numbers(tape, 0) * (sizeof(arb_struct) + digit_bytes(512));
    if (bits == DBL_MANT_DIG)
        return fmax(checks, count_numbers(tape, order) * sizeof(double));
    return count_numbers(tape, order) * (sizeof(mpfr_t) + digit_bytes(bits)) +
           tapered_bytes(tape, order, bits);
}

/* With the box, and the closed forms of a leg. */
double proof_footprint(const Tape *tape, slong bits) {
    size_t order = order_for(bits, true);
    return tapered_bytes(tape, order, bits) + count_numbers(tape, order) * sizeof(arb_struct) +
           count_numbers(tape, LEG_ORDER) * 2 * sizeof(Exact);
}
