#include "number/recurrence.h"

#include "base/flint_poly.h"

enum { PREC = RECURRENCE_BITS, NEWTON_STEPS = 2000, MOST_SQUARINGS = 40 };

/* Newton's method from 1 falls to a root that is above all others in size. If x - p(x)/p'(X) lies
 * in an interval X about x, then X holds just one root. */
static bool find_root(arb_t root, arb_srcptr p, slong order) {
    arb_ptr scratch = _arb_vec_init(3);
    arb_ptr value = scratch;
    arb_ptr slope = scratch + 1;
    arb_ptr step = scratch + 2;
    arb_one(root);
    for (int i = 0;; i++) {
        _arb_poly_evaluate2(value, slope, p, order + 1, root, PREC);
        arb_div(step, value, slope, PREC);
        if (!arb_is_positive(step) || i == NEWTON_STEPS)
            break;
        arb_sub(root, root, step, PREC);
        arb_get_mid_arb(root, root);
    }
    arb_mul_2exp_si(step, step, 2);
    arb_add_error(root, step);

    _arb_poly_evaluate2(step, slope, p, order + 1, root, PREC);
    arb_div(step, value, slope, PREC);
    mag_t reach;
    mag_init(reach);
    arb_get_mag(reach, step);
    bool found =
        arb_is_positive(root) && arb_is_positive(slope) && mag_cmp(reach, arb_radref(root)) <= 0;
    mag_clear(reach);
    _arb_vec_clear(scratch, 3);
    return found;
}

/* The matrix that moves `order` successive terms on by one. */
static void companion(arb_mat_t out, arb_srcptr p, slong order) {
    arb_mat_init(out, order, order);
    for (slong i = 0; i < order; i++) {
        arb_neg(arb_mat_entry(out, order - 1, i), p + i);
        if (i > 0)
            arb_one(arb_mat_entry(out, i - 1, i));
    }
}

/* Every power of C is a product of some of C, C^2, C^4, ..., and once one of those has a norm below
 * 1, so have the rest. */
static bool bound_powers(mag_t gain, arb_srcptr q, slong order) {
    arb_mat_t power;
    mag_t norm;
    companion(power, q, order);
    mag_init(norm);
    mag_one(gain);
    bool shrinks = false;
    for (int i = 0; i < MOST_SQUARINGS && !shrinks && mag_cmp_2exp_si(gain, PREC) < 0; i++) {
        arb_mat_bound_inf_norm(norm, power);
        if (!(shrinks = mag_cmp_2exp_si(norm, 0) < 0))
            mag_mul(gain, gain, norm);
        arb_mat_sqr(power, power, PREC);
    }
    mag_clear(norm);
    arb_mat_clear(power);
    return shrinks;
}

bool recurrence_init(Recurrence *recurrence, arb_srcptr polynomial, slong order) {
    *recurrence = (Recurrence){.order = order, .rest = _arb_vec_init(order)};
    if (!find_root(recurrence->root, polynomial, order))
        return false;
    arb_ptr rest = recurrence->rest;
    arb_t scaled;
    arb_init(scaled);
    arb_one(rest + order - 1);
    for (slong k = order - 1; k > 0; k--) {
        arb_pow_ui(scaled, recurrence->root, (ulong)(order - k), PREC);
        arb_div(scaled, polynomial + k, scaled, PREC);
        arb_add(rest + k - 1, rest + k, scaled, PREC);
    }
    arb_clear(scaled);
    return order == 1 || bound_powers(recurrence->gain, rest, order - 1);
}

void recurrence_init_real(Recurrence *recurrence, const arb_t root, const arb_t other) {
    *recurrence = (Recurrence){.order = 2, .rest = _arb_vec_init(2), .monotonic = true};
    arb_set(recurrence->root, root);
    arb_div(recurrence->rest, other, root, PREC);
    arb_neg(recurrence->rest, recurrence->rest);
    arb_one(recurrence->rest + 1);
}

bool recurrence_init_pairs(Recurrence *recurrence, arb_srcptr polynomial, slong order) {
    slong size = order * (order - 1) / 2;
    arb_mat_t single;
    arb_mat_t pairs;
    companion(single, polynomial, order);
    arb_mat_init(pairs, size, size);
    slong entry = 0;
    for (slong rows = 0; rows < order * order; rows++) {
        for (slong columns = 0; rows / order < rows % order && columns < order * order; columns++) {
            if (columns / order >= columns % order)
                continue;
            arb_ptr minor = arb_mat_entry(pairs, entry / size, entry % size);
            arb_mul(minor, arb_mat_entry(single, rows / order, columns / order),
                    arb_mat_entry(single, rows % order, columns % order), PREC);
            arb_submul(minor, arb_mat_entry(single, rows / order, columns % order),
                       arb_mat_entry(single, rows % order, columns / order), PREC);
            entry++;
        }
    }
    arb_ptr product = _arb_vec_init(size + 1);
    _arb_mat_charpoly(product, pairs, PREC);
    bool found = recurrence_init(recurrence, product, size);
    _arb_vec_clear(product, size + 1);
    arb_mat_clear(pairs);
    arb_mat_clear(single);
    return found;
}

void recurrence_clear(Recurrence *recurrence) {
    if (recurrence->rest)
        _arb_vec_clear(recurrence->rest, recurrence->order);
    arb_clear(recurrence->root);
    mag_clear(recurrence->gain);
    *recurrence = (Recurrence){0};
}

/* With real roots of order 2, s(n + 1) - other*s(n) is L^n times its first value. */
bool recurrence_is_positive(const Recurrence *recurrence, arb_srcptr terms) {
    slong order = recurrence->order;
    arb_ptr scaled = _arb_vec_init(order + 2);
    arb_ptr lead = scaled + order;
    arb_ptr sum = lead + 1;
    for (slong n = 0; n < order; n++) {
        arb_pow_ui(scaled + n, recurrence->root, (ulong)n, PREC);
        arb_div(scaled + n, terms + n, scaled + n, PREC);
        arb_addmul(lead, recurrence->rest + n, scaled + n, PREC);
        arb_add(sum, sum, recurrence->rest + n, PREC);
    }
    if (!recurrence->monotonic) {
        mag_t size;
        mag_t largest;
        mag_init(size);
        mag_init(largest);
        arb_div(lead, lead, sum, PREC);
        for (slong n = 0; n + 1 < order; n++) {
            arb_sub(sum, scaled + n, lead, PREC);
            arb_get_mag(size, sum);
            mag_max(largest, largest, size);
        }
        mag_mul(largest, largest, recurrence->gain);
        arb_add_error_mag(lead, largest);
        mag_clear(largest);
        mag_clear(size);
    }
    bool positive = arb_is_positive(terms) && arb_is_positive(lead);
    _arb_vec_clear(scaled, order + 2);
    return positive;
}
