/* Trigonometric and exponential functions of closed forms. They give algebraic values where the
 * argument shows that there are such, as for cos(2*pi/7) or sin(atan(3/4)). */
#include "base/flint_poly.h"
#include "number/tower.h"

enum {
    MAX_ANGLE_DENOMINATOR = 720,
    MAX_ANGLE_DEGREE = 96,
    MAX_ANGLE_MULTIPLE = 64,
    MAX_EXP_POWER = 8
};

/* A point of the unit circle. */
typedef struct Turn {
    Exact cos, sin;
} Turn;

static void turn_clear(Turn *turn) {
    exact_clear(&turn->cos);
    exact_clear(&turn->sin);
}

#define TURN_LOCAL(name) SCOPED(turn_clear) Turn name = {EXACT_SMALL(1), EXACT_ZERO}

/* Adds the angle of `by`, which may be `turn` itself. */
static void rotate(Turn *turn, const Turn *by, Field *field) {
    EXACT_LOCAL(sin_sin);
    EXACT_LOCAL(cos_sin);
    EXACT_LOCAL(sin_cos);
    exact_mul(&sin_sin, &turn->sin, &by->sin, field);
    exact_mul(&cos_sin, &turn->cos, &by->sin, field);
    exact_mul(&sin_cos, &turn->sin, &by->cos, field);
    exact_mul(&turn->cos, &turn->cos, &by->cos, field);
    exact_sub(&turn->cos, &turn->cos, &sin_sin, field);
    exact_add(&turn->sin, &cos_sin, &sin_cos, field);
}

/* Adds `times` the angle of `step`, which it uses up. */
static void rotate_times(Turn *turn, Turn *step, slong times, Field *field) {
    if (times < 0)
        exact_neg(&step->sin, &step->sin);
    for (slong left = FLINT_ABS(times); left > 0; left /= 2) {
        if (left % 2)
            rotate(turn, step, field);
        if (left > 1)
            rotate(step, step, field);
    }
}

/* Halves an angle between -pi and pi. */
static void halve(Turn *turn, Field *field) {
    exact_add(&turn->cos, &turn->cos, &EXACT_SMALL(1), field);
    exact_div(&turn->cos, &turn->cos, &EXACT_SMALL(2), field);
    exact_sqrt(&turn->cos, &turn->cos, field);
    exact_div(&turn->sin, &turn->sin, &turn->cos, field);
    exact_div(&turn->sin, &turn->sin, &EXACT_SMALL(2), field);
}

/* cos(pi/n), whose double is a root of FLINT's cos_minpoly(2*n). */
static void cosine_generator(Exact *out, ulong n) {
    fmpz_poly_t poly;
    fmpz_poly_init(poly);
    fmpz_poly_cos_minpoly(poly, 2 * n);
    slong degree = fmpz_poly_degree(poly);
    Generator *generator = generator_begin(GENERATOR_COSINE, n, &EXACT_ZERO, degree);
    for (slong i = 0; i < degree; i++) {
        fmpq *coeff = &generator->relation[i].rational;
        fmpz_neg(&coeff->num, poly->coeffs + i);
        fmpq_div_2exp(coeff, coeff, (ulong)(degree - i));
    }
    fmpz_poly_clear(poly);
    generator_finish(out, generator);
}

/* cos(k*x) from cos(x), by Chebyshev's recurrence. */
static void multiple_cosine(Exact *out, const Exact *cosine, ulong k, Field *field) {
    EXACT_LOCAL(before);
    EXACT_LOCAL(next);
    exact_set(&before, cosine);
    exact_set_si(out, 1);
    for (ulong i = 0; i < k; i++) {
        exact_mul(&next, out, cosine, field);
        exact_add(&next, &next, &next, field);
        exact_sub(&next, &next, &before, field);
        exact_set(&before, out);
        exact_set(out, &next);
    }
}

/* An even N for which cos(pi/N) generates the turn by pi/n. One that is in use already is
 * preferred, so that a polygon's corners share one generator. 0 if square roots will do. */
static ulong choose_cosine(ulong n, Field *field) {
    size_t i = 0;
    for (; n > 2 && i < FIELD_MAX_HINTS && field->cosines[i]; i++)
        if (field->cosines[i] % n == 0)
            return field->cosines[i];
    if (n <= 5 || n == 8 || n == 16)
        return 0;
    ulong even = n % 2 ? 2 * n : n;
    if (field->learning && i < FIELD_MAX_HINTS)
        field->cosines[i] = even;
    return even;
}

/* The turn by pi/n, for a power n of a prime: in square roots where people would write them. */
static void prime_power_turn(Turn *turn, ulong n, Field *field) {
    ulong even = choose_cosine(n, field);
    if (even) {
        EXACT_LOCAL(cosine);
        cosine_generator(&cosine, even);
        multiple_cosine(&turn->cos, &cosine, even / n, field);
        multiple_cosine(&turn->sin, &cosine, even / 2 - even / n, field);
    } else if (n == 3 || n == 5) {
        exact_sqrt(&turn->cos, &EXACT_SMALL(n == 3 ? 1 : 5), field);
        exact_add(&turn->cos, &turn->cos, &EXACT_SMALL(1), field);
        exact_div(&turn->cos, &turn->cos, &EXACT_SMALL(4), field);
        exact_mul(&turn->sin, &turn->cos, &turn->cos, field);
        exact_sub(&turn->sin, &EXACT_SMALL(1), &turn->sin, field);
        exact_sqrt(&turn->sin, &turn->sin, field);
    } else if (n <= 2) {
        exact_set_si(&turn->cos, n == 1 ? -1 : 0);
        exact_set_si(&turn->sin, n == 1 ? 0 : 1);
    } else {
        prime_power_turn(turn, n / 2, field);
        halve(turn, field);
    }
}

/* Adds the angle pi*q. Partial fractions split it by the primes of its denominator, whose fields
 * are independent, so angles with different denominators share their generators. */
static bool rotate_by_pi(Turn *turn, const fmpq_t q, Field *field) {
    if (fmpz_cmp_ui(&q->den, MAX_ANGLE_DENOMINATOR) > 0)
        return false;
    slong den = fmpz_get_si(&q->den);
    slong num = (slong)fmpz_fdiv_ui(&q->num, 2 * (ulong)den);
    if (n_euler_phi((ulong)den) > MAX_ANGLE_DEGREE)
        return false;
    n_factor_t primes;
    n_factor_init(&primes);
    n_factor(&primes, (ulong)den, 1);
    for (int i = 0; i < primes.num; i++)
        if (n_euler_phi(n_pow(primes.p[i], (ulong)primes.exp[i])) > MAX_RELATION_DEGREE)
            return false;
    TURN_LOCAL(step);
    for (int i = 0; i < primes.num; i++) {
        slong part = (slong)n_pow(primes.p[i], (ulong)primes.exp[i]);
        den /= part;
        slong times = 0;
        while ((num - times * den) % part != 0)
            times++;
        num = (num - times * den) / part;
        prime_power_turn(&step, (ulong)part, field);
        rotate_times(turn, &step, times, field);
    }
    prime_power_turn(&step, 1, field);
    rotate_times(turn, &step, num % 2, field);
    return true;
}

/* Adds the angle q*atan(t). */
static bool rotate_by_atan(Turn *turn, const fmpq_t q, const Exact *t, Field *field) {
    if (fmpz_cmp_ui(&q->den, 4) > 0 || fmpz_equal_ui(&q->den, 3) ||
        fmpz_cmpabs(&q->num, &(fmpz){MAX_ANGLE_MULTIPLE}) > 0)
        return false;
    TURN_LOCAL(step);
    exact_mul(&step.cos, t, t, field);
    exact_add(&step.cos, &step.cos, &EXACT_SMALL(1), field);
    exact_sqrt(&step.cos, &step.cos, field);
    exact_inv(&step.cos, &step.cos, field);
    exact_mul(&step.sin, &step.cos, t, field);
    for (slong den = fmpz_get_si(&q->den); den > 1; den /= 2)
        halve(&step, field);
    rotate_times(turn, &step, fmpz_get_si(&q->num), field);
    return true;
}

/* Adds any angle. Its sine and cosine become generators, related by sin^2 = 1 - cos^2. */
static void rotate_formally(Turn *turn, const Exact *angle, Field *field) {
    Sign sign = exact_sign(angle, field);
    if (sign == SIGN_ZERO)
        return;
    TURN_LOCAL(step);
    EXACT_LOCAL(size);
    (sign == SIGN_NEGATIVE ? exact_neg : exact_set)(&size, angle);
    generator_of(&step.cos, GENERATOR_COS, &size);
    Generator *sine = generator_begin(GENERATOR_SIN, 0, &size, 2);
    exact_mul(&sine->relation[0], &step.cos, &step.cos, field);
    exact_sub(&sine->relation[0], &EXACT_SMALL(1), &sine->relation[0], field);
    generator_finish(&step.sin, sine);
    rotate_times(turn, &step, sign == SIGN_NEGATIVE ? -1 : 1, field);
}

/* The q for which x is q times a generator of this kind, plus lower terms. NULL if there is none.
 */
static const fmpq *multiple_of(const Exact *x, GeneratorKind kind) {
    if (!x->poly || x->poly->generator->kind != kind || x->poly->length != 2 ||
        x->poly->coeffs[1].poly)
        return NULL;
    return &x->poly->coeffs[1].rational;
}

void exact_pi(Exact *out) {
    generator_of(out, GENERATOR_PI, &EXACT_ZERO);
}

void exact_cos_sin(Exact *cosine, Exact *sine, const Exact *angle, Field *field) {
    TURN_LOCAL(turn);
    for (;; angle = &angle->poly->coeffs[0]) {
        const fmpq *of_pi = multiple_of(angle, GENERATOR_PI);
        const fmpq *of_atan = multiple_of(angle, GENERATOR_ATAN);
        if (!(of_pi && rotate_by_pi(&turn, of_pi, field)) &&
            !(of_atan && rotate_by_atan(&turn, of_atan, &angle->poly->generator->argument, field)))
            break;
    }
    rotate_formally(&turn, angle, field);
    exact_set(cosine, &turn.cos);
    exact_set(sine, &turn.sin);
}

/* Tries the angles pi*k/n that the enclosure of atan(x) allows, and proves the one that fits. */
static bool atan_as_part_of_pi(Exact *out, const Exact *x, const Exact *formal, Field *field) {
    enum { DENOMINATORS = 5040 }; /* every denominator tried divides this */
    EXACT_LOCAL(share);
    arb_t angle;
    arb_t pi;
    arb_init(angle);
    arb_init(pi);
    exact_enclose(angle, formal, ROUGH_BITS);
    arb_const_pi(pi, ROUGH_BITS);
    arb_div(angle, angle, pi, ROUGH_BITS);
    arb_mul_ui(angle, angle, DENOMINATORS, ROUGH_BITS);
    bool found = arb_get_unique_fmpz(&share.rational.num, angle) &&
                 fmpz_cmp_ui(&share.rational.num, DENOMINATORS / 2) < 0;
    arb_clear(angle);
    arb_clear(pi);
    if (!found)
        return false;
    TURN_LOCAL(turn);
    exact_div(&share, &share, &EXACT_SMALL(DENOMINATORS), field);
    if (exact_is_lost(&share) || !rotate_by_pi(&turn, &share.rational, field))
        return false;
    exact_mul(&turn.cos, &turn.cos, x, field);
    if (exact_compare(&turn.cos, &turn.sin, field) != SIGN_ZERO)
        return false;
    exact_pi(out);
    exact_mul(out, out, &share, field);
    return true;
}

void exact_atan(Exact *out, const Exact *x, Field *field) {
    EXACT_LOCAL(size);
    EXACT_LOCAL(formal);
    Sign sign = exact_sign(x, field);
    (sign == SIGN_NEGATIVE ? exact_neg : exact_set)(&size, x);
    if (sign != SIGN_ZERO)
        generator_of(&formal, GENERATOR_ATAN, &size);
    if (sign == SIGN_ZERO || sign == SIGN_UNKNOWN ||
        !atan_as_part_of_pi(out, &size, &formal, field))
        exact_set(out, &formal);
    if (sign == SIGN_NEGATIVE)
        exact_neg(out, out);
}

void exact_exp(Exact *out, const Exact *x, Field *field) {
    const fmpq *of_log = multiple_of(x, GENERATOR_LOG);
    if (of_log) {
        EXACT_LOCAL(power);
        exact_pow(&power, &x->poly->generator->argument, &x->poly->coeffs[1], field);
        exact_exp(out, &x->poly->coeffs[0], field);
        exact_mul(out, out, &power, field);
        return;
    }
    /* Small whole powers of e, and the inverse of any power, share its generator. */
    EXACT_LOCAL(size);
    Sign sign = exact_sign(x, field);
    (sign == SIGN_NEGATIVE ? exact_neg : exact_set)(&size, x);
    bool small = exact_is_rational(&size) && fmpz_is_one(&size.rational.den) &&
                 fmpz_cmp_ui(&size.rational.num, MAX_EXP_POWER) <= 0;
    generator_of(out, GENERATOR_EXP, small ? &EXACT_SMALL(1) : &size);
    if (small || sign == SIGN_ZERO)
        exact_pow_ui(out, out, small ? fmpz_get_ui(&size.rational.num) : 0, field);
    if (sign == SIGN_NEGATIVE)
        exact_inv(out, out, field);
}

void exact_log(Exact *out, const Exact *x, Field *field) {
    const fmpq *of_exp = multiple_of(x, GENERATOR_EXP);
    if (of_exp && fmpq_is_one(of_exp) && poly_is_monomial(x->poly))
        exact_set(out, &x->poly->generator->argument);
    else if (exact_compare(x, &EXACT_SMALL(1), field) == SIGN_ZERO)
        exact_set_si(out, 0);
    else
        generator_of(out, GENERATOR_LOG, x);
}
