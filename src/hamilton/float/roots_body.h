/* Sign changes of a polynomial on an interval. In the Bernstein basis it lies between its smallest
 * and largest coefficients, and has no more roots than they have changes of sign. So halving the
 * interval finds the first change, however brief. */
#include "hamilton/float/stepper.h"

typedef struct Polynomial {
    Real *terms;
    size_t degree;
    Precision prec;
} Polynomial;

static Polynomial polynomial_new(size_t degree, Precision prec) {
    return (Polynomial){reals_new(degree + 1, prec), degree, prec};
}

static void polynomial_clear(Polynomial *p) {
    reals_free(p->terms, p->degree + 1);
}

static void polynomial_at(Real *value, Real *slope, const Polynomial *p, const Real *s) {
    real_set(value, &p->terms[p->degree]);
    real_set_si(slope, 0);
    for (size_t k = p->degree; k-- > 0;) {
        real_mul(slope, slope, s, p->prec);
        real_add(slope, slope, value, p->prec);
        real_mul(value, value, s, p->prec);
        real_add(value, value, &p->terms[k], p->prec);
    }
}

/* p(s) becomes p(s + offset). */
static void polynomial_shift(Polynomial *p, const Real *offset) {
    for (size_t done = 0; done < p->degree; done++) {
        for (size_t k = p->degree; k-- > done;)
            real_addmul(&p->terms[k], &p->terms[k + 1], offset, p->prec);
    }
}

static void polynomial_negate(Polynomial *p) {
    for (size_t k = 0; k <= p->degree; k++)
        real_neg(&p->terms[k], &p->terms[k]);
}

static Polynomial to_bernstein(const Polynomial *p, const Real *length) {
    Polynomial b = polynomial_new(p->degree, p->prec);
    REAL_LOCAL(factor, p->prec);
    real_set_si(&factor, 1);
    real_set(&b.terms[0], &p->terms[0]);
    for (size_t k = 1; k <= p->degree; k++) {
        real_mul(&factor, &factor, length, p->prec);
        real_mul_si(&factor, &factor, (slong)k, p->prec);
        real_div_si(&factor, &factor, (slong)(p->degree - k + 1), p->prec);
        real_mul(&b.terms[k], &p->terms[k], &factor, p->prec);
    }
    for (size_t done = 0; done < p->degree; done++) {
        for (size_t k = p->degree; k > done; k--)
            real_add(&b.terms[k], &b.terms[k], &b.terms[k - 1], p->prec);
    }
    return b;
}

static void set_midpoint(Real *out, const Real *a, const Real *b, Precision prec) {
    real_add(out, a, b, prec);
    real_div_si(out, out, 2, prec);
}

/* De Casteljau's rule. Leaves the second half in `b`, and returns the first. */
static Polynomial split_off_half(Polynomial *b) {
    Polynomial first = polynomial_new(b->degree, b->prec);
    for (size_t level = 0; level <= b->degree; level++) {
        real_set(&first.terms[level], &b->terms[0]);
        for (size_t k = 0; k + level < b->degree; k++)
            set_midpoint(&b->terms[k], &b->terms[k], &b->terms[k + 1], b->prec);
    }
    return first;
}

/* Narrows the interval of the Bernstein form `b`, which it uses up, to one in which the polynomial
 * first turns negative, and does so once. False if it never does. */
static bool bracket(Polynomial *b, Real *from, Real *to, slong depth) {
    size_t k = 0;
    bool was_positive = false;
    for (; k <= b->degree && real_sign(&b->terms[k]) >= 0; k++)
        was_positive = was_positive || real_sign(&b->terms[k]) > 0;
    if (k > b->degree)
        return false;
    if (!was_positive) {
        real_set(to, from);
        return true;
    }
    while (k <= b->degree && real_sign(&b->terms[k]) <= 0)
        k++;
    if (k > b->degree || depth > b->prec)
        return k > b->degree || real_sign(&b->terms[b->degree]) < 0;
    SCOPED(polynomial_clear) Polynomial first = split_off_half(b);
    REAL_LOCAL(middle, b->prec);
    set_midpoint(&middle, from, to, b->prec);
    if (bracket(&first, from, &middle, depth + 1)) {
        real_set(to, &middle);
        return true;
    }
    real_set(from, &middle);
    return bracket(b, from, to, depth + 1);
}

/* Newton's method, kept between `low`, where p is not negative, and `high`. */
static void refine(Real *root, const Polynomial *p, Real *low, Real *high) {
    Precision prec = p->prec;
    REAL_LOCAL(value, prec);
    REAL_LOCAL(slope, prec);
    REAL_LOCAL(step, prec);
    real_set(root, low);
    for (slong i = 0; i < 2 * prec && real_less(low, high, prec); i++) {
        polynomial_at(&value, &slope, p, root);
        real_set(real_sign(&value) < 0 ? high : low, root);
        real_div(&step, &value, &slope, prec);
        real_sub(root, root, &step, prec);
        bool falling = real_sign(&slope) < 0 && real_is_finite(root);
        if (falling && size_of(&step) <= ldexp(size_of(root), 1 - (int)prec))
            return;
        if (!falling || !real_less(low, root, prec) || !real_less(root, high, prec))
            set_midpoint(root, low, high, prec);
        if (!real_less(low, root, prec) || !real_less(root, high, prec))
            return;
    }
}

static bool is_clearly_not_negative(const Polynomial *p, Size length) {
    Size fall = 0;
    for (size_t k = p->degree; k > 0; k--)
        fall = (fall + larger(0, -real_get_size(&p->terms[k]))) * length;
    return fall == 0 ? real_sign(&p->terms[0]) >= 0 : real_get_size(&p->terms[0]) > 2 * fall;
}

/* The first point from 0 to `length` at which p turns negative. False if there is none. */
static bool find_first_fall(Real *root, const Polynomial *p, const Real *length) {
    if (is_clearly_not_negative(p, real_get_size(length)))
        return false;
    SCOPED(polynomial_clear) Polynomial b = to_bernstein(p, length);
    REAL_LOCAL(low, p->prec);
    REAL_LOCAL(high, p->prec);
    real_set(&high, length);
    if (!bracket(&b, &low, &high, 0))
        return false;
    refine(root, p, &low, &high);
    return true;
}

/* The last point before `end` at which p is positive, or 0. */
static void find_last_fall(Real *root, const Polynomial *p, const Real *end) {
    SCOPED(polynomial_clear) Polynomial forward = to_bernstein(p, end);
    SCOPED(polynomial_clear) Polynomial backward = polynomial_new(p->degree, p->prec);
    for (size_t k = 0; k <= p->degree; k++)
        real_neg(&backward.terms[k], &forward.terms[p->degree - k]);
    REAL_LOCAL(low, p->prec);
    REAL_LOCAL(high, p->prec);
    real_set(&high, end);
    if (bracket(&backward, &high, &low, 0))
        refine(root, p, &low, &high);
    else
        real_set_si(root, 0);
}
