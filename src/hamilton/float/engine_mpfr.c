/* The stepper in MPFR, and the mending of a start, which uses its parts at high precision. */
#include "hamilton/taylor/real_mpfr.h"

#include "hamilton/float/engine_body.h"
#include "hamilton/taylor/long_series.h"

static void begin_series(Stepper *stepper) {
    stepper->long_series = long_series_new(stepper->series.tape, stepper->order, stepper->prec);
}

static void end_series(Stepper *stepper) {
    long_series_free(stepper->long_series);
}

static void sketch_series(Stepper *stepper) {
    const Series *series = &stepper->series;
    LongParts parts = {series->values, series->solver.cells, &series->solver.plan,
                       series->coefficients, series->guards};
    long_series_sketch(stepper->long_series, &parts, &stepper->unit);
}

static void refine_series(Stepper *stepper) {
    double *tolerances = memory_new(stepper->series.width, sizeof *tolerances);
    for (size_t i = 0; i < stepper->series.width; i++)
        tolerances[i] = (double)(ilogb(yardstick(stepper, i)) - stepper->prec);
    long_series_refine(stepper->long_series, stepper->series.coefficients, tolerances,
                       (double)log2(size_of(&stepper->length)));
    free(tolerances);
}

static void sum_changes(Real *changes, Real *slopes, const Stepper *stepper, const Real *s) {
    for (size_t i = 0; i + 1 < stepper->count; i++) {
        real_set_si(&changes[i], 0);
        real_set_si(&slopes[i], 0);
        for (size_t k = stepper->order; k > 0; k--) {
            real_add(&changes[i], &changes[i], coefficient(stepper, k, i), stepper->prec);
            real_mul(&slopes[i], &slopes[i], s, stepper->prec);
            real_add(&slopes[i], &slopes[i], &changes[i], stepper->prec);
            real_mul(&changes[i], &changes[i], s, stepper->prec);
        }
    }
}

static void transfer_real(Transfer *transfer, Real *x) {
    mpfr_prec_t bits = mpfr_get_prec(x);
    transfer_mpfr(transfer, x, bits);
    transfer_require(transfer, mpfr_get_prec(x) == bits);
}

/* Long doubles differ between platforms, and none has more bits than this. */
static void transfer_size(Transfer *transfer, Size *x) {
    REAL_LOCAL(value, 128);
    real_set_size(&value, *x);
    transfer_real(transfer, &value);
    *x = real_get_size(&value);
}

/* Newton's method on the coordinates or on the partners. False if it does not converge. */
static bool converge(Series *point, const carom_system *system, bool of_rates) {
    enum { MAX_STEPS = 200, SPARE_BITS = 24 };
    size_t unknowns = system_unknown_count(system);
    Real *change = reals_new(2 * unknowns, point->prec);
    Real *part = point->values + (of_rates ? system->size : 0);
    bool done = false;
    Size scale = 0;
    for (int step = 0; !done && step < MAX_STEPS && series_evaluate(point); step++) {
        find_correction(change, change + unknowns, point, system, of_rates);
        Size moved = 0;
        for (size_t i = 0; i < system->size; i++) {
            scale = larger(scale, size_of(&part[i]) + size_of(&change[i]));
            real_add(&part[i], &part[i], &change[i], point->prec);
            moved += size_of(&change[i]);
        }
        done = moved <= ldexp(scale, SPARE_BITS - (int)point->prec);
    }
    reals_free(change, 2 * unknowns);
    return done && series_evaluate(point) &&
           (of_rates || constraints_hold(point, system, ldexp(scale, -(int)point->prec / 2)));
}

bool setup_project(Setup *setup, slong prec, double shifts[2]) {
    const carom_system *system = setup->system;
    SCOPED(series_clear) Series point;
    series_init(&point, &system->motion, 0, prec);
    load_start(&point, setup);
    if (!converge(&point, system, false) || !converge(&point, system, true))
        return false;
    REAL_LOCAL(shift, prec);
    EXACT_LOCAL(moved);
    for (size_t i = 0; i < 2 * system->size; i++) {
        real_set_exact(&shift, &setup->start[i], prec);
        real_sub(&shift, &shift, &point.values[i], prec);
        if (mpfr_zero_p(&shift))
            continue;
        double *largest = &shifts[i >= system->size];
        *largest = fmax(*largest, fabs(real_estimate(&shift)));
        mpq_t value;
        mpq_init(value);
        mpfr_get_q(value, &point.values[i]);
        fmpq_set_mpq(&moved.rational, value);
        mpq_clear(value);
        exact_set(&setup->start[i], &moved);
    }
    return true;
}
