#include "draw/plot/source.h"

#include "number/approx.h"
#include "world/rounding.h"

bool source_read_time(double *out, const Source *source, const char *formula, carom_error *error) {
    SCOPED(scope_clear) Scope scope;
    scope_copy_values(&scope, source->constants);
    EXACT_LOCAL(time);
    if (!scope_read_option(&time, &scope, formula, &DIMENSION_TIME, error))
        return error_prefix(error, "the time '%.200s'", formula);
    *out = approx_from_exact(&time).mid;
    return isfinite(*out) || error_set(error, "the time '%.200s' is too large", formula);
}

void samples_add(Samples *samples, double time) {
    Text formula = {0};
    text_add_double(&formula, time, false);
    samples->at[samples->count++] = text_take(&formula);
}

bool source_check_end(const Source *source, double end, carom_error *error) {
    return source->from == 0 || end / source->from > 1 ||
           error_set(error, "the plot can't begin at t = %g, as the run is from 0 to %g",
                     source->from, end);
}
