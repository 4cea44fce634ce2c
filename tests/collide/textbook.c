#include "textbook.h"

enum { LEAST_BITS = 600, BITS_PER_COLLISION = 10, NEWTON_STEPS = 8 };

static void set_values(mpfr_t *out, const Exact *x, int count) {
    arb_t enclosure;
    arb_init(enclosure);
    for (int k = 0; k < count; k++) {
        exact_enclose(enclosure, &x[k], mpfr_get_prec(out[k]));
        arf_get_mpfr(out[k], arb_midref(enclosure), MPFR_RNDN);
    }
    arb_clear(enclosure);
}

void reference_init(Reference *r, const carom_world *world, int64_t events) {
    *r = (Reference){.world = world, .objects = world->ball_count + world->wall_count};
    r->values = memory_new(OBJECT_SIZE * r->objects + SCRATCH, sizeof(mpfr_t));
    r->s = object_at(r, r->objects);
    for (mpfr_t *value = r->values; value < r->s + SCRATCH; value++) {
        mpfr_init2(*value, LEAST_BITS + BITS_PER_COLLISION * events);
        mpfr_set_zero(*value, 1);
    }
    for (size_t i = 0; i < world->ball_count; i++) {
        set_values(object_at(r, i) + X, world->balls[i].position, world->dimension);
        set_values(object_at(r, i) + V, world->balls[i].velocity, world->dimension);
        set_values(object_at(r, i) + RADIUS, &world->balls[i].radius, 1);
        set_values(object_at(r, i) + MASS, &world->balls[i].mass, 1);
    }
    for (size_t i = 0; i < world->wall_count; i++) {
        mpfr_t *wall = object_at(r, world->ball_count + i);
        set_values(wall + NORMAL, world->walls[i].normal, world->dimension);
        set_values(wall + OFFSET, &world->walls[i].offset, 1);
    }
    set_values(r->s + GRAVITY, world->gravity, world->dimension);
}

void reference_clear(Reference *r) {
    for (mpfr_t *value = r->values; value < r->s + SCRATCH; value++)
        mpfr_clear(*value);
    free(r->values);
    text_clear(&r->contacts);
}

static void scalar(mpfr_t out, mpfr_t *p, mpfr_t *q) {
    mpfr_fmma(out, p[0], q[0], p[1], q[1], MPFR_RNDN);
    mpfr_fma(out, p[2], q[2], out, MPFR_RNDN);
}

static void push(mpfr_t *vector, mpfr_t amount, mpfr_t *direction) {
    for (int k = 0; k < 3; k++)
        mpfr_fma(vector[k], amount, direction[k], vector[k], MPFR_RNDN);
}

/* Sets the separation, its rate, and half of its acceleration. A wall's is its normal. */
static void relate(Reference *r, size_t i, size_t j) {
    mpfr_t *p = object_at(r, i);
    mpfr_t *q = object_at(r, j);
    for (int k = 0; k < RADIUS; k++) {
        if (j < r->world->ball_count)
            mpfr_sub(r->s[k], q[k], p[k], MPFR_RNDN);
        else if (k < DV)
            mpfr_set(r->s[k], q[NORMAL + k], MPFR_RNDN);
        else
            mpfr_neg(r->s[k], p[k], MPFR_RNDN);
        mpfr_div_2ui(r->s[k], r->s[k], k >= DA, MPFR_RNDN);
    }
}

static void wall_gap(Reference *r, mpfr_t *ball, mpfr_t *wall) {
    mpfr_t *c = r->s + GAP;
    for (size_t k = 0; k < 3; k++)
        scalar(c[k], wall + NORMAL, ball + 3 * k);
    mpfr_sub(c[0], c[0], wall[OFFSET], MPFR_RNDN);
    mpfr_div_2ui(c[2], c[2], 1, MPFR_RNDN);
    long side = mpfr_sgn(c[0]);
    for (int k = 0; k < 3; k++)
        mpfr_mul_si(c[k], c[k], side, MPFR_RNDN);
    mpfr_sub(c[0], c[0], ball[RADIUS], MPFR_RNDN);
}

static void pair_gap(Reference *r, size_t i, size_t j) {
    mpfr_t *s = r->s;
    relate(r, i, j);
    for (size_t a = 0; a < 3; a++) {
        for (size_t b = a; b < 3; b++) {
            scalar(s[P], s + 3 * a, s + 3 * b);
            mpfr_mul_2ui(s[P], s[P], a != b, MPFR_RNDN);
            mpfr_add(s[GAP + a + b], s[GAP + a + b], s[P], MPFR_RNDN);
        }
    }
    mpfr_add(s[P], object_at(r, i)[RADIUS], object_at(r, j)[RADIUS], MPFR_RNDN);
    mpfr_sqr(s[P], s[P], MPFR_RNDN);
    mpfr_sub(s[GAP], s[GAP], s[P], MPFR_RNDN);
}

/* A polynomial in the delay, with the sign of the clearance. Rounding noise is taken as zero. */
static mpfr_t *gap(Reference *r, size_t i, size_t j) {
    mpfr_t *c = r->s + GAP;
    for (int k = 0; k <= 4; k++)
        mpfr_set_zero(c[k], 1);
    if (j < r->world->ball_count)
        pair_gap(r, i, j);
    else
        wall_gap(r, object_at(r, i), object_at(r, j));
    for (int k = 0; k <= 4; k++)
        if (mpfr_regular_p(c[k]) && mpfr_get_exp(c[k]) < -mpfr_get_prec(c[k]) / 2)
            mpfr_set_zero(c[k], 1);
    return c;
}

static void accelerate(Reference *r, size_t i) {
    mpfr_t *ball = object_at(r, i);
    for (int k = 0; k < 3; k++)
        mpfr_set(ball[A + k], r->s[GRAVITY + k], MPFR_RNDN);
    for (size_t j = r->world->ball_count; r->world->has_gravity && j < r->objects; j++) {
        mpfr_t *c = gap(r, i, j);
        if (mpfr_zero_p(c[0]) && mpfr_zero_p(c[1]) && mpfr_sgn(c[2]) < 0) {
            scalar(r->s[P], object_at(r, j) + NORMAL, ball + A);
            mpfr_neg(r->s[P], r->s[P], MPFR_RNDN);
            push(ball + A, r->s[P], object_at(r, j) + NORMAL);
        }
    }
}

static double rough_value(const double *c, int degree, double t) {
    return degree == 0 ? c[0] : c[0] + t * rough_value(c + 1, degree - 1, t);
}

/* The positive places where a polynomial changes sign, in order. Each lies between two of its
 * derivative's. */
static int rough_roots(double *roots, const double *c, int degree) {
    if (degree == 0)
        return 0;
    double slope[4] = {0};
    double ends[5] = {0};
    for (int k = 0; k < degree; k++)
        slope[k] = (k + 1) * c[k + 1];
    int turns = rough_roots(ends + 1, slope, degree - 1);
    ends[turns + 1] = 1e9;
    int count = 0;
    for (int k = 0; k <= turns; k++) {
        double low = ends[k];
        double high = ends[k + 1];
        double start = rough_value(c, degree, low);
        if (start * rough_value(c, degree, high) >= 0)
            continue;
        while (high - low > 1e-14 * high)
            *(start * rough_value(c, degree, (low + high) / 2) > 0 ? &low : &high) =
                (low + high) / 2;
        roots[count++] = high;
    }
    return count;
}

static bool solve_quartic(mpfr_t *s) {
    double c[5];
    double roots[4];
    for (int k = 0; k <= 4; k++)
        c[k] = mpfr_get_d(s[GAP + k], MPFR_RNDN);
    if (rough_roots(roots, c, 4) == 0)
        return false;
    mpfr_set_d(s[DELAY], roots[0], MPFR_RNDN);
    for (int step = 0; step < NEWTON_STEPS; step++) {
        mpfr_set_zero(s[P], 1);
        mpfr_set_zero(s[Q], 1);
        for (int k = 4; k >= 0; k--) {
            mpfr_fma(s[Q], s[Q], s[DELAY], s[P], MPFR_RNDN);
            mpfr_fma(s[P], s[P], s[DELAY], s[GAP + k], MPFR_RNDN);
        }
        mpfr_div(s[P], s[P], s[Q], MPFR_RNDN);
        mpfr_sub(s[DELAY], s[DELAY], s[P], MPFR_RNDN);
    }
    return true;
}

/* Sets the delay, if they will collide. */
static bool will_meet(Reference *r, size_t i, size_t j) {
    mpfr_t *s = r->s;
    mpfr_t *c = gap(r, i, j);
    bool closing = mpfr_sgn(c[1]) < 0;
    mpfr_set_zero(s[DELAY], 1);
    if (closing && mpfr_zero_p(c[0]))
        return true;
    if (!mpfr_zero_p(c[4]))
        return solve_quartic(s);
    if (!closing && mpfr_sgn(c[2]) >= 0)
        return false;
    mpfr_mul_2ui(s[P], c[0], 2, MPFR_RNDN);
    mpfr_fmms(s[P], c[1], c[1], s[P], c[2], MPFR_RNDN);
    if (mpfr_sgn(s[P]) <= 0)
        return false;
    mpfr_sqrt(s[P], s[P], MPFR_RNDN);
    (closing ? mpfr_sub : mpfr_add)(s[P], s[P], c[1], MPFR_RNDN);
    mpfr_div(s[DELAY], closing ? c[0] : s[P], closing ? s[P] : c[2], MPFR_RNDN);
    mpfr_mul_d(s[DELAY], s[DELAY], closing ? 2 : -0.5, MPFR_RNDN);
    return true;
}

/* Each ball takes its share of the change in the relative velocity, (1 + e)*(dv.n)*n. */
static void collide(Reference *r, size_t i, size_t j) {
    mpfr_t *s = r->s;
    const Coefficients *table = &r->world->restitutions;
    SCOPED(field_clear) Field field = field_for_input();
    EXACT_LOCAL(e);
    coefficient_value(&e, table, coefficient_of(table, (uint32_t)i, (uint32_t)j), &field);
    relate(r, i, j);
    scalar(s[P], s + DX, s + DV);
    scalar(s[Q], s + DX, s + DX);
    mpfr_div(s[P], s[P], s[Q], MPFR_RNDN);
    set_values(s + Q, &e, 1);
    mpfr_fma(s[P], s[P], s[Q], s[P], MPFR_RNDN);
    mpfr_t *balls[] = {object_at(r, i), j < r->world->ball_count ? object_at(r, j) : NULL};
    if (balls[1]) {
        mpfr_add(s[Q], balls[0][MASS], balls[1][MASS], MPFR_RNDN);
        mpfr_div(s[P], s[P], s[Q], MPFR_RNDN);
        mpfr_mul(s[Q], s[P], balls[0][MASS], MPFR_RNDN);
        mpfr_neg(s[Q], s[Q], MPFR_RNDN);
        push(balls[1] + V, s[Q], s + DX);
        mpfr_mul(s[P], s[P], balls[1][MASS], MPFR_RNDN);
    }
    push(balls[0] + V, s[P], s + DX);
    set_values(s + Q, &r->world->energy_kept, 1);
    mpfr_sqrt(s[Q], s[Q], MPFR_RNDN);
    for (int k = 0; k < 6 && balls[k / 3]; k++)
        mpfr_mul(balls[k / 3][V + k % 3], balls[k / 3][V + k % 3], s[Q], MPFR_RNDN);
}

static void fly(Reference *r, mpfr_t delay) {
    mpfr_add(r->s[TIME], r->s[TIME], delay, MPFR_RNDN);
    mpfr_div_2ui(r->s[P], delay, 1, MPFR_RNDN);
    for (size_t i = 0; i < r->world->ball_count; i++) {
        mpfr_t *ball = object_at(r, i);
        push(ball + V, r->s[P], ball + A);
        push(ball + X, delay, ball + V);
        push(ball + V, r->s[P], ball + A);
    }
}

bool reference_step(Reference *r) {
    size_t first = 0;
    size_t second = 0;
    for (size_t i = 0; i < r->world->ball_count; i++)
        accelerate(r, i);
    for (size_t i = 0; i < r->world->ball_count; i++) {
        for (size_t j = i + 1; j < r->objects; j++) {
            if (will_meet(r, i, j) && (second == 0 || mpfr_less_p(r->s[DELAY], r->s[SOONEST]))) {
                mpfr_set(r->s[SOONEST], r->s[DELAY], MPFR_RNDN);
                first = i;
                second = j;
            }
        }
    }
    if (second == 0)
        return false;
    fly(r, r->s[SOONEST]);
    collide(r, first, second);
    bool joined = r->collisions++ > 0 && mpfr_zero_p(r->s[SOONEST]) &&
                  (first == r->pair[0] || first == r->pair[1] || second == r->pair[0]);
    r->impacts += !joined;
    r->pair[0] = first;
    r->pair[1] = second;
    text_printf(&r->contacts, "%s%s-%s ", joined || r->impacts == 1 ? "" : "| ",
                carom_world_id(r->world, first), carom_world_id(r->world, second));
    return true;
}
