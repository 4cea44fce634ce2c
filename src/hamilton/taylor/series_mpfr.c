/* MPFR computes values only. Its series are expanded in long_series.c. */
#include "hamilton/taylor/real_mpfr.h"

#include "hamilton/taylor/values_body.h"

static size_t history_size(UNUSED const Series *series) {
    return 0;
}
