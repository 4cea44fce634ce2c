/* The plot of a verification: how far the trace is from the exact run. */
#include "base/text.h"

#include "base/sized.h"
#include "draw/plot/chart.h"

#include <math.h>

/* More lines than this would hide the curve. */
enum { MOST_FAULTS = 10 };

/* Writes the label, and returns the scale from SI. */
static double write_label(Text *label, const char *name, const carom_verification *result,
                          const char *unit) {
    char *shown = result->units && unit ? carom_units_label(result->units, unit) : NULL;
    text_add(label, name);
    if (shown && *shown)
        text_printf(label, " (%s)", shown);
    double scale = shown ? carom_units_scale(result->units, unit) : 1;
    carom_free(shown);
    return scale;
}

static void add_marks(Subplot *panel, const carom_verification *result, double clock, bool named) {
    if (result->horizon.decimal)
        subplot_add_rule(panel, ACROSS, clock * result->horizon.value, named ? "horizon" : "",
                         RULE_DASHED);
    const char *name = result->fault_count > MOST_FAULTS ? "the first ten faults" : "fault";
    for (size_t i = 0; i < result->fault_count && i < MOST_FAULTS; i++)
        subplot_add_rule(panel, ACROSS, clock * result->faults[i].to.value, named ? name : "",
                         RULE_ALARM);
}

static void add_errors(Chart *chart, const carom_verification *result, bool of_velocity) {
    SCOPED(text_clear) Text across = {0};
    SCOPED(text_clear) Text upward = {0};
    double clock = write_label(&across, "time", result, "s");
    double scale = write_label(&upward, of_velocity ? "error in velocity" : "error in position",
                               result, of_velocity ? result->velocity_unit : result->position_unit);
    Subplot *panel = chart_add_subplot(chart, text_string(&across), text_string(&upward));
    panel->styles[UPWARD].log = true;
    Curve *curve = subplot_add_curve(panel, NULL, SWEEP_LINEAR);
    for (size_t i = 0; i < result->sample_count; i++) {
        const carom_deviation *error = &result->errors[i];
        curve_add(curve, (Dot){clock * error->time,
                               scale * (of_velocity ? error->velocity : error->position),
                               result->end.value > 0 ? error->time / result->end.value : 0});
    }
    subplot_choose_colours(panel);
    if (!of_velocity)
        subplot_add_rule(panel, UPWARD, scale * result->position_tolerance, "tolerance",
                         RULE_DOTTED);
    add_marks(panel, result, clock, !of_velocity);
}

bool carom_plot_errors(const carom_verification *verification, const char *path,
                       const carom_plot_options *options, carom_error *error) {
    carom_plot_options chosen = carom_plot_default_options();
    Format format = FORMAT_PNG;
    if (!sized_take(&chosen, options, error) || !chart_check(&format, path, &chosen, error))
        return false;
    if (verification->sample_count == 0)
        return error_set(error, "the verification kept no samples to plot");
    SCOPED(chart_clear)
    Chart chart = {
        memory_copy_string(chosen.title ? chosen.title : "The trace's error against the exact run"),
        .subtitle = memory_copy_string(verification->summary)};
    bool has_velocities = false;
    for (size_t i = 0; i < verification->sample_count; i++)
        has_velocities = has_velocities || !isnan(verification->errors[i].velocity);
    add_errors(&chart, verification, false);
    if (has_velocities)
        add_errors(&chart, verification, true);
    return chart_write(&chart, format, path, &chosen, error);
}
