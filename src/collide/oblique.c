#include "collide/oblique.h"

#include "base/space.h"

enum {
    GUARD_BITS = 20, /* by which an ulp is below the largest radius */
    /* Binary exponents, in the collision's own units, that keep every sum below 2^64. */
    MOST_RATE = 20,
    MOST_LENGTH = 60,
    MOST_SCALE = 400,
    NUMBERS = 12 + 9 * MAX_DIMENSION
};

/* The range in which the bounds hold. Here `closing` is the rate at the touch, times the reach. */
static const double LEAST_CLOSING = 0x1p-16;
static const double MOST_DELAY = 0x1p-8; /* times `closing` */
static const double MOST_APART = 1.01;

/* No result is further than this, over `closing`, from the exact one for the same midpoints. It is
 * in ulps, or in the constants' errors if those are larger. */
static const double NOISE = 256;
/* Covers how the derivative varies within the radii, and the roundings in computing it. */
static const double SLACK = 0x1p-20;

/* Below these, fixed point would lose the relative accuracy that Arb keeps. */
static const double LEAST_WEIGHT = 0x1p-30;
static const double LEAST_PART = 0x1p-40;

/* With their radii, in ulps. */
typedef struct Triple {
    Fixed at[MAX_DIMENSION];
    double error[MAX_DIMENSION];
} Triple;

/* The units are powers of two, in which the reach and the relative speed are a little below 1. */
typedef struct Work {
    Bench *bench;
    int dimension;
    slong length, speed; /* the units' exponents */
    Fixed spare;
    Triple x[2], v[2];
    Fixed weights[2], reach_squared;
    double constant_error; /* of those three */
    Triple dx, dv;         /* the first becomes the vector between the centres at the touch */
    Fixed delay, closing;
} Work;

static slong loss_of(arb_srcptr x, slong scale) {
    mag_srcptr radius = arb_radref(x);
    return mag_is_special(radius) || COEFF_IS_MPZ(MAG_EXP(radius)) ? WORD_MIN / 2
                                                                   : MAG_EXP(radius) - scale;
}

/* Any units and precision are correct, since the range is checked afterwards. */
static bool choose_units(Work *work, const Oblique *oblique) {
    const Mover *movers = oblique->movers;
    double fastest = 0;
    for (int k = 0; k < work->dimension; k++) {
        double dv = approx_from_arb(&movers[1].v[k]).mid - approx_from_arb(&movers[0].v[k]).mid;
        if (movers[0].a)
            dv += approx_from_arb(&movers[0].a[k]).mid * (movers[0].epoch - movers[1].epoch);
        fastest = fabs(dv) <= fastest ? fastest : fabs(dv);
    }
    slong area = arf_abs_bound_lt_2exp_si(arb_midref(oblique->reach_squared));
    if (!(fastest > 0 && fastest < INFINITY) || area < -MOST_SCALE || area > MOST_SCALE)
        return false;
    work->length = (area + MOST_SCALE + 1) / 2 - MOST_SCALE / 2;
    work->speed = ilogb(fastest) + 2;
    slong loss = -oblique->prec;
    for (int side = 0; side < 2; side++) {
        for (int k = 0; k < work->dimension; k++) {
            loss = FLINT_MAX(loss, loss_of(&movers[side].x[k], work->length));
            loss = FLINT_MAX(loss, loss_of(&movers[side].v[k], work->speed));
        }
    }
    if (loss > -FLINT_BITS)
        return false;
    bench_reset(work->bench, (GUARD_BITS - loss + FLINT_BITS - 1) / FLINT_BITS, NUMBERS);
    work->spare = fixed_new(work->bench);
    return true;
}

/* Sets a number that has its room, and a bound on its error. */
static bool take(Fixed *out, double *error, const Work *work, arb_srcptr x, slong scale,
                 slong most) {
    *error = fixed_ulps(work->bench, arb_radref(x), scale) + 1;
    return fixed_load(out, work->bench, arb_midref(x), scale, most);
}

static bool take_triple(Triple *out, const Work *work, arb_srcptr x, slong scale, slong most) {
    for (int k = 0; k < work->dimension; k++) {
        out->at[k] = fixed_new(work->bench);
        if (!take(&out->at[k], &out->error[k], work, &x[k], scale, most))
            return false;
    }
    return true;
}

static bool take_time(Fixed *out, const Work *work, double time) {
    arf_t exact;
    arf_init(exact);
    arf_set_d(exact, time);
    *out = fixed_new(work->bench);
    bool taken = fixed_load(out, work->bench, exact, work->length - work->speed, MOST_LENGTH);
    arf_clear(exact);
    return taken;
}

static double size_of(const Work *work, Fixed x) {
    return fabs(fixed_guess(work->bench, x)) + 0x1p-60;
}

/* The span of time is off by at most 2 ulps. */
static bool advance(Work *work, int side, const Mover *mover, Fixed clock) {
    const Bench *bench = work->bench;
    Triple *x = &work->x[side];
    Triple *v = &work->v[side];
    Fixed span;
    if (!take_triple(x, work, mover->x, work->length, MOST_LENGTH) ||
        !take_triple(v, work, mover->v, work->speed, MOST_RATE) ||
        !take_time(&span, work, mover->epoch))
        return false;
    fixed_add(&span, bench, clock, fixed_neg(span));
    double length = size_of(work, span);
    if (!(length < 1 << MOST_RATE))
        return false;
    for (int k = 0; k < work->dimension; k++) {
        Fixed mean = v->at[k];
        double mean_error = v->error[k];
        if (mover->a && !arb_is_zero(&mover->a[k])) {
            double error = 0;
            mean = work->spare;
            if (!take(&mean, &error, work, &mover->a[k], 2 * work->speed - work->length, MOST_RATE))
                return false;
            error = error * length + 2 * size_of(work, mean) + 1;
            fixed_mul(&mean, bench, mean, span);
            fixed_add(&v->at[k], bench, v->at[k], mean);
            fixed_half(&mean, bench, mean);
            fixed_add(&mean, bench, v->at[k], fixed_neg(mean));
            v->error[k] += error;
            mean_error += error / 2 + 1;
        }
        x->error[k] += mean_error * length + 2 * size_of(work, mean) + 1;
        fixed_mul(&work->spare, bench, mean, span);
        fixed_add(&x->at[k], bench, x->at[k], work->spare);
    }
    return true;
}

static bool take_constants(Work *work, const Oblique *oblique) {
    work->reach_squared = fixed_new(work->bench);
    if (!take(&work->reach_squared, &work->constant_error, work, oblique->reach_squared,
              2 * work->length, 0))
        return false;
    for (int side = 0; side < 2; side++) {
        double error = 0;
        work->weights[side] = fixed_new(work->bench);
        if (!take(&work->weights[side], &error, work, oblique->movers[side].weight,
                  -2 * work->length, 4) ||
            !(fixed_guess(work->bench, work->weights[side]) > LEAST_WEIGHT))
            return false;
        work->constant_error = error <= work->constant_error ? work->constant_error : error;
    }
    return true;
}

/* An image's offset counts as part of the second position, whose error it adds to. */
static bool relate(Work *work, const Oblique *oblique) {
    Bench *bench = work->bench;
    double most = bench->fraction > 2 ? 0x1p128 : 0x1p64; /* ulps, and so at most 2^-64 */
    double squares[2] = {0, 0};
    for (int k = 0; k < work->dimension; k++) {
        work->dx.at[k] = fixed_new(bench);
        work->dv.at[k] = fixed_new(bench);
        fixed_add(&work->dx.at[k], bench, work->x[1].at[k], fixed_neg(work->x[0].at[k]));
        fixed_add(&work->dv.at[k], bench, work->v[1].at[k], fixed_neg(work->v[0].at[k]));
        if (oblique->offset && !arb_is_zero(&oblique->offset[k])) {
            double error = 0;
            if (!take(&work->spare, &error, work, &oblique->offset[k], work->length, MOST_LENGTH))
                return false;
            fixed_add(&work->dx.at[k], bench, work->dx.at[k], work->spare);
            work->dx.error[k] = error;
        }
        double dx = size_of(work, work->dx.at[k]);
        double dv = size_of(work, work->dv.at[k]);
        squares[0] += dx * dx;
        squares[1] += dv * dv;
        work->dv.error[k] = work->v[0].error[k] + work->v[1].error[k];
        if (!(work->dx.error[k] + work->x[0].error[k] + work->x[1].error[k] < most &&
              work->dv.error[k] < most && dx + dv > LEAST_PART))
            return false;
    }
    return work->constant_error < most && squares[0] < MOST_APART && squares[1] < 1 - SLACK;
}

static Fixed dot(Work *work, const Triple *a, const Triple *b) {
    Fixed sum = fixed_new(work->bench);
    fixed_mul(&sum, work->bench, a->at[0], b->at[0]);
    for (int k = 1; k < work->dimension; k++) {
        fixed_mul(&work->spare, work->bench, a->at[k], b->at[k]);
        fixed_add(&sum, work->bench, sum, work->spare);
    }
    return sum;
}

/* The smaller root of a*s^2 + 2*b*s + c, as in first_root. */
static bool meet(Work *work) {
    Bench *bench = work->bench;
    Fixed a = dot(work, &work->dv, &work->dv);
    Fixed b = dot(work, &work->dx, &work->dv);
    Fixed c = dot(work, &work->dx, &work->dx);
    fixed_add(&c, bench, c, fixed_neg(work->reach_squared));
    fixed_mul(&work->spare, bench, b, b);
    fixed_mul(&a, bench, a, c);
    fixed_add(&a, bench, work->spare, fixed_neg(a));
    if (!(b.negative && fixed_guess(bench, a) > LEAST_CLOSING * LEAST_CLOSING))
        return false;
    fixed_sqrt(&a, bench, a);
    fixed_add(&b, bench, a, fixed_neg(b));
    fixed_div(&c, bench, c, b);
    work->closing = a;
    work->delay = c;
    for (int k = 0; k < work->dimension; k++) {
        fixed_mul(&work->spare, bench, work->delay, work->dv.at[k]);
        fixed_add(&work->dx.at[k], bench, work->dx.at[k], work->spare);
    }
    return size_of(work, work->delay) < MOST_DELAY * fixed_guess(bench, work->closing);
}

/* Each velocity changes by weight*closing*n, for the vector n between the centres, and each line by
 * -delay times that. */
static void bounce(Work *work, bool alike) {
    Bench *bench = work->bench;
    Fixed strength = fixed_new(bench);
    Fixed kick = fixed_new(bench);
    for (int first = 0; first < (alike ? 1 : 2); first++) {
        fixed_mul(&strength, bench, work->weights[first], work->closing);
        for (int k = 0; k < work->dimension; k++) {
            fixed_mul(&kick, bench, strength, work->dx.at[k]);
            fixed_mul(&work->spare, bench, work->delay, kick);
            for (int side = first; side <= (alike ? 1 : first); side++) {
                Fixed *v = &work->v[side].at[k];
                Fixed *x = &work->x[side].at[k];
                fixed_add(v, bench, *v, side ? kick : fixed_neg(kick));
                fixed_add(x, bench, *x, side ? fixed_neg(work->spare) : work->spare);
            }
        }
    }
}

/* The touch, in doubles. An error W in the separation there moves the delay by n.W/closing, n by
 * W + w*(n.W)/closing, and closing*n by `swerve`. */
typedef struct Touch {
    double n[MAX_DIMENSION], w[MAX_DIMENSION];
    double closing, delay, noise;
    double miss[MAX_DIMENSION]; /* a bound on W */
    double swerve[MAX_DIMENSION];
} Touch;

static Touch touch_of(const Work *work) {
    Touch t = {.closing = fixed_guess(work->bench, work->closing),
               .delay = size_of(work, work->delay) + 0x1p-30};
    double inverse = 1 / t.closing;
    double a = 0;
    t.noise = NOISE * work->constant_error * inverse;
    for (int k = 0; k < work->dimension; k++) {
        t.n[k] = fixed_guess(work->bench, work->dx.at[k]);
        t.w[k] = fixed_guess(work->bench, work->dv.at[k]);
        a += t.w[k] * t.w[k];
        t.miss[k] = work->dx.error[k] + work->x[0].error[k] + work->x[1].error[k] +
                    t.delay * work->dv.error[k];
    }
    for (int i = 0; i < work->dimension; i++) {
        for (int j = 0; j < work->dimension; j++) {
            double entry = (i == j ? t.closing : t.w[i] * t.n[j] - t.n[i] * t.w[j]) -
                           a * inverse * t.n[i] * t.n[j];
            t.swerve[i] += (fabs(entry) + SLACK * inverse) * t.miss[j];
        }
    }
    return t;
}

static void put(arb_t out, const Work *work, Fixed x, double error, slong scale) {
    fixed_store(out, work->bench, x, error * (1 + SLACK), scale);
}

/* With P = weight*n*n^T, a ball keeps I - P of its own errors, and gets P of the other's. */
static void put_flight(const Mover *mover, const Work *work, const Touch *t, int side) {
    double weight = fixed_guess(work->bench, work->weights[side]);
    for (int i = 0; i < work->dimension; i++) {
        double swerve = (weight + 0x1p-40) * t->swerve[i];
        double v = swerve + t->noise;
        double x = t->delay * swerve + t->noise;
        for (int j = 0; j < work->dimension; j++) {
            double share = weight * t->n[i] * t->n[j];
            double kept = fabs((i == j) - share) + SLACK;
            double given = fabs(share) + SLACK;
            v += kept * work->v[side].error[j] + given * work->v[!side].error[j];
            x += kept * work->x[side].error[j] +
                 given * (work->x[!side].error[j] + work->dx.error[j]);
        }
        put(&mover->v[i], work, work->v[side].at[i], v, work->speed);
        put(&mover->x[i], work, work->x[side].at[i], x, work->length);
    }
}

static void put_touch(const Oblique *oblique, const Work *work, const Touch *t) {
    double delay = 0;
    for (int k = 0; k < work->dimension; k++)
        delay += (fabs(t->n[k]) + SLACK) * t->miss[k] / t->closing;
    put(oblique->delay, work, work->delay, delay + t->noise, work->length - work->speed);
    for (int k = 0; k < work->dimension; k++)
        put(&oblique->apart[k], work, work->dx.at[k],
            t->miss[k] + (fabs(t->w[k]) + SLACK) * delay + t->noise, work->length);
}

bool oblique_collide(const Oblique *oblique, Bench *bench) {
    Work work = {bench, .dimension = oblique->dimension};
    const Mover *movers = oblique->movers;
    Fixed clock;
    if (!choose_units(&work, oblique) || !take_time(&clock, &work, oblique->clock) ||
        !advance(&work, 0, &movers[0], clock) || !advance(&work, 1, &movers[1], clock) ||
        !take_constants(&work, oblique) || !relate(&work, oblique) || !meet(&work))
        return false;
    bounce(&work, movers[0].weight == movers[1].weight);
    Touch touch = touch_of(&work);
    put_flight(&movers[0], &work, &touch, 0);
    put_flight(&movers[1], &work, &touch, 1);
    put_touch(oblique, &work, &touch);
    return true;
}
