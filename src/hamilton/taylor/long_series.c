#include "hamilton/taylor/long_series.h"

#include "hamilton/taylor/taper.h"

/* Arb rounds towards zero, so its errors would add up where MPFR's cancel. */
enum { GUARD_BITS = 6 };

struct LongSeries {
    Series series;
    Taper taper;
    arb_t unit;
    double *tolerances;
};

LongSeries *long_series_new(const Tape *tape, size_t order, slong prec) {
    LongSeries *series = memory_new(1, sizeof *series);
    series_init(&series->series, tape, order, prec + GUARD_BITS);
    series->series.unproved = true;
    taper_init(&series->taper, &series->series);
    arb_init(series->unit);
    series->tolerances = memory_new(series->series.width, sizeof(double));
    return series;
}

void long_series_free(LongSeries *series) {
    taper_clear(&series->taper);
    series_clear(&series->series);
    arb_clear(series->unit);
    free(series->tolerances);
    free(series);
}

static void load(arb_ptr out, mpfr_srcptr floats, size_t count) {
    for (size_t i = 0; i < count; i++) {
        arf_set_mpfr(arb_midref(&out[i]), &floats[i]);
        mag_zero(arb_radref(&out[i]));
    }
}

static void store(mpfr_ptr out, arb_srcptr enclosures, size_t count) {
    for (size_t i = 0; i < count; i++)
        arf_get_mpfr(&out[i], arb_midref(&enclosures[i]), MPFR_RNDN);
}

void long_series_sketch(LongSeries *series, const LongParts *parts, mpfr_srcptr unit) {
    Series *inner = &series->series;
    solver_borrow(&inner->solver, parts->plan, inner->prec);
    load(inner->solver.cells, parts->cells, parts->plan->cell_count);
    load(inner->values, parts->values, inner->tape->slot_count);
    load(series->unit, unit, 1);
    taper_sketch(&series->taper, inner->max_order, series->unit);
    store(parts->coefficients, inner->coefficients, (inner->max_order + 1) * inner->width);
    store(parts->guards, inner->guards, 2 * inner->tape->sweep.guards.count);
}

void long_series_refine(LongSeries *series, mpfr_ptr coefficients, const double *tolerances,
                        double length) {
    Series *inner = &series->series;
    for (size_t i = 0; i < inner->width; i++)
        series->tolerances[i] = tolerances[i] - GUARD_BITS;
    taper_plan(&series->taper, inner->max_order, series->tolerances, length);
    taper_expand(&series->taper, inner->max_order, series->unit);
    store(coefficients, inner->coefficients, (series->taper.fine_order + 1) * inner->width);
}
