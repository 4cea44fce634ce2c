/* The arithmetic floor: the Arb operations of a run and nothing else, at a precision known
 * beforehand, for unit discs of unit mass in a square box. Doubles pick the next event; that is
 * neither proved nor timed.
 *
 * Input: COUNT SIDE EVENTS BITS, then a line "x y vx vy" of fractions for each disc.
 * Output: the seconds, the bits lost, and the time of the last collision. */
#include "base/flint.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

typedef struct Disc {
    arb_t x[2], v[2], t;
    double near_x[2], near_v[2], near_t, due;
    long partner; /* a disc, or -1 - axis for a wall */
    long hits, partner_hits;
} Disc;

static Disc *discs;
static long count;
static double side;
static arb_t dx[2], dv[2], a, b, cross, radical, t, u;

static double midpoint(const arb_t x) {
    return arf_get_d(arb_midref(x), ARF_RND_NEAR);
}

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static void shadow(Disc *p) {
    for (int k = 0; k < 2; k++) {
        p->near_x[k] = midpoint(p->x[k]);
        p->near_v[k] = midpoint(p->v[k]);
    }
    p->near_t = midpoint(p->t);
    p->hits++;
}

static double wall_ahead(const Disc *p, int k) {
    return p->near_v[k] > 0 ? side - 1 : 1;
}

static double meeting(const Disc *p, const Disc *q, double now) {
    double qa = 0;
    double qb = 0;
    double qc = -4;
    for (int k = 0; k < 2; k++) {
        double x = q->near_x[k] + q->near_v[k] * (now - q->near_t) - p->near_x[k] -
                   p->near_v[k] * (now - p->near_t);
        double v = q->near_v[k] - p->near_v[k];
        qa += v * v;
        qb += x * v;
        qc += x * x;
    }
    return qb >= 0 || qb * qb <= qa * qc ? INFINITY : now + qc / (sqrt(qb * qb - qa * qc) - qb);
}

static void predict(Disc *p, double now) {
    p->due = INFINITY;
    for (long other = -2; other < count; other++) {
        int k = other == -2;
        double due = other >= 0 ? meeting(p, discs + other, now)
                                : p->near_t + (wall_ahead(p, k) - p->near_x[k]) / p->near_v[k];
        if (due < p->due && (other >= 0 || p->near_v[k] != 0)) {
            p->due = due;
            p->partner = other;
            p->partner_hits = other >= 0 ? discs[other].hits : 0;
        }
    }
}

static long accuracy(const Disc *p, long bits) {
    for (int k = 0; k < 4; k++) {
        mag_srcptr radius = arb_radref(k < 2 ? p->x[k] : p->v[k - 2]);
        if (!mag_is_zero(radius) && -MAG_EXP(radius) < bits)
            bits = -MAG_EXP(radius);
    }
    return bits;
}

static void hit_wall(Disc *p, int k, long prec) {
    arb_set_d(u, wall_ahead(p, k));
    arb_sub(t, u, p->x[k], prec);
    arb_div(t, t, p->v[k], prec);
    arb_set(p->x[k], u);
    arb_addmul(p->x[1 - k], p->v[1 - k], t, prec);
    arb_add(p->t, p->t, t, prec);
    arb_neg(p->v[k], p->v[k]);
    shadow(p);
}

/* p has the later time. */
static void hit_disc(Disc *p, Disc *q, long prec) {
    arb_sub(t, p->t, q->t, prec);
    for (int k = 0; k < 2; k++) {
        arb_addmul(q->x[k], q->v[k], t, prec);
        arb_sub(dx[k], q->x[k], p->x[k], prec);
        arb_sub(dv[k], q->v[k], p->v[k], prec);
    }
    arb_mul(a, dv[0], dv[0], prec);
    arb_addmul(a, dv[1], dv[1], prec);
    arb_mul(b, dx[0], dv[0], prec);
    arb_addmul(b, dx[1], dv[1], prec);
    arb_mul(cross, dx[0], dv[1], prec);
    arb_submul(cross, dx[1], dv[0], prec);
    arb_mul_2exp_si(radical, a, 2);
    arb_submul(radical, cross, cross, prec);
    arb_sqrt(radical, radical, prec);
    arb_add(t, b, radical, prec);
    arb_div(t, t, a, prec);
    arb_neg(t, t);
    for (int k = 0; k < 2; k++) {
        arb_addmul(p->x[k], p->v[k], t, prec);
        arb_addmul(q->x[k], q->v[k], t, prec);
        arb_sub(u, q->x[k], p->x[k], prec);
        arb_mul(u, u, radical, prec);
        arb_mul_2exp_si(u, u, -2);
        arb_sub(p->v[k], p->v[k], u, prec);
        arb_add(q->v[k], q->v[k], u, prec);
    }
    arb_add(p->t, p->t, t, prec);
    arb_set(q->t, p->t);
    shadow(p);
    shadow(q);
}

static void read_fraction(fmpq_t out) {
    char word[64];
    if (scanf("%63s", word) != 1 || fmpq_set_str(out, word, 10) != 0)
        exit(2);
}

static long read_count(void) {
    fmpq value = {0, 1};
    read_fraction(&value);
    if (value.num <= 0 || COEFF_IS_MPZ(value.num))
        exit(2);
    return value.num;
}

static void read_discs(long bits) {
    discs = flint_calloc((size_t)count, sizeof *discs); /* all-zero bytes are an arb_t */
    fmpq value = {0, 1};
    for (Disc *p = discs; p < discs + count; shadow(p++)) {
        for (int k = 0; k < 4; k++) {
            read_fraction(&value);
            arb_set_fmpq(k < 2 ? p->x[k] : p->v[k - 2], &value, bits);
        }
    }
    for (Disc *p = discs; p < discs + count; p++)
        predict(p, 0);
}

int main(void) {
    count = read_count();
    side = (double)read_count();
    long events = read_count();
    long bits = read_count();
    long left = bits;
    read_discs(bits);
    double spent = 0;
    Disc *p = discs;
    for (long done = 0; done < events && left >= 64;) {
        for (Disc *q = discs; q < discs + count; q++)
            p = q->due < p->due ? q : p;
        double now = p->due;
        double start = seconds();
        Disc *q = p->partner < 0 ? NULL : discs + p->partner;
        if (!q || q->hits == p->partner_hits) {
            long prec = accuracy(p, q ? accuracy(q, bits) : bits);
            left = prec < left ? prec : left;
            if (q)
                hit_disc(q->near_t > p->near_t ? q : p, q->near_t > p->near_t ? p : q, prec + 32);
            else
                hit_wall(p, p->partner == -2, prec + 32);
            spent += seconds() - start;
            done++;
            if (q)
                predict(q, now);
        }
        predict(p, now);
    }
    char *time = arb_get_str(p->t, 30, ARB_STR_NO_RADIUS);
    printf("%.4f %ld %s\n", spent, bits - left, time);
    flint_free(time);
    return left < 64;
}
