/* The stepper in doubles. */
#include "hamilton/taylor/real_double.h"

#include "hamilton/float/engine_body.h"

static void begin_series(UNUSED Stepper *stepper) {}

static void end_series(UNUSED Stepper *stepper) {}

static void sketch_series(Stepper *stepper) {
    series_expand(&stepper->series, stepper->order, &stepper->unit);
}

static void refine_series(UNUSED Stepper *stepper) {}

static void sum_changes(Real *changes, Real *slopes, const Stepper *stepper, const Real *s) {
    series_sum_changes(changes, slopes, &stepper->series, stepper->order, *s);
}

static void transfer_real(Transfer *transfer, Real *x) {
    transfer_double(transfer, x);
}

static void transfer_size(Transfer *transfer, Size *x) {
    transfer_double(transfer, x);
}
