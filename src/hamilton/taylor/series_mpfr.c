/* MPFR computes values only. Its series are expanded in long_series.c. */
#include "hamilton/taylor/real_mpfr.h"

#include "hamilton/taylor/values_body.h"

static void orders_init(UNUSED Series *series) {}

static void orders_clear(UNUSED Series *series) {}
