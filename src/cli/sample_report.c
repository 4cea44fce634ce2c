/* A sample for people. */
#include "sample.h"

#include "output.h"
#include "shown.h"
#include "table.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

static void print_heading(carom_sampling *sampling, const carom_units *units, FILE *file) {
    const carom_sample_summary *summary = carom_sampling_finish(sampling);
    output_text(file, carom_world_name(carom_sampling_world(sampling)));
    (void)fprintf(file, ": %" PRId64 " run%s, ", summary->runs, plural(summary->runs));
    if (summary->doubtful)
        (void)fprintf(file, "%zu to ", summary->distinct - summary->doubtful);
    (void)fprintf(file, "%zu distinct outcome%s", summary->distinct,
                  plural((int64_t)summary->distinct));
    if (summary->resolution > 0) {
        double step = summary->resolution * carom_units_scale(units, "m/s");
        char *text = value_with_unit(formatted("%g", step), units, "m/s");
        (void)fprintf(file, " by velocities to %s", text);
        free(text);
    }
    if (summary->status != CAROM_DONE)
        (void)fprintf(file, " (%s)", carom_status_name(summary->status));
    (void)fputs("\n", file);
    if (summary->once.count > 0)
        (void)fprintf(
            file,
            "%" PRId64
            " came up only once, so a further run has about a %.3g%% chance of a new one.\n",
            summary->once.count, 100 * summary->once.frequency);
    if (summary->redrawn > 0)
        (void)fprintf(
            file,
            "Starts that overlapped or were otherwise unsound, and were drawn again: %" PRId64
            ".\n",
            summary->redrawn);
}

static void add_estimate(Table *table, carom_estimate estimate) {
    table_take(table, formatted("%" PRId64, estimate.count));
    table_take(table, formatted("%.4g%%", 100 * estimate.frequency));
    table_take(table, formatted("%.3g%% to %.3g%%", 100 * estimate.low, 100 * estimate.high));
}

static Table table_of(const char *const *headings, size_t count) {
    Table table = {.columns = count};
    for (size_t i = 0; i < count; i++)
        table_add(&table, headings[i]);
    return table;
}

static void print_outcomes(carom_sampling *sampling, size_t listed, FILE *file) {
    static const char *const headings[] = {"outcome",      "runs",      "frequency",
                                           "95% interval", "first run", "its seed"};
    const carom_sample_summary *summary = carom_sampling_finish(sampling);
    if (listed == 0 && next_stop(summary, 0) == CAROM_INTERRUPTED)
        return;
    Table table = table_of(headings, sizeof headings / sizeof headings[0]);
    carom_frequency frequency;
    for (size_t rank = 0; rank < listed && carom_sampling_frequency(sampling, rank, &frequency);
         rank++) {
        table_take(&table, formatted("%zu", rank + 1));
        add_estimate(&table, frequency.estimate);
        table_take(&table, formatted("%" PRId64, frequency.run));
        table_take(&table, formatted("%" PRIu64, frequency.seed));
    }
    for (carom_status at = next_stop(summary, 0); at < CAROM_INTERRUPTED;
         at = next_stop(summary, (int)at + 1)) {
        table_add(&table, carom_status_name(at));
        add_estimate(&table, summary->stopped[at]);
        table_add(&table, "");
        table_add(&table, "");
    }
    (void)fputs("\n", file);
    table_print(&table, file);
    if (listed < summary->distinct)
        (void)fprintf(file, "and %zu more; --top K lists K of them\n", summary->distinct - listed);
}

static char *usual_direction(const carom_spread *spread) {
    int best = 0;
    for (int i = 1; i < CAROM_DIRECTION_BINS; i++)
        best = spread->directions[i].count > spread->directions[best].count ? i : best;
    if (spread->directions[best].count == 0)
        return formatted("-");
    int degrees = best * 360 / CAROM_DIRECTION_BINS;
    return formatted("%d° in %.3g%%", degrees > 180 ? degrees - 360 : degrees,
                     100 * spread->directions[best].frequency);
}

static char *usual_pocket(const carom_sampling *sampling, size_t ball) {
    const carom_world *world = carom_sampling_world(sampling);
    carom_estimate most = {0};
    const char *id = NULL;
    for (size_t at = first_pocket(world); carom_world_id(world, at); at++) {
        carom_estimate estimate = carom_sampling_pocketed(sampling, ball, at);
        if (estimate.count > most.count) {
            most = estimate;
            id = carom_world_id(world, at);
        }
    }
    return id ? formatted("%s in %.3g%%", id, 100 * most.frequency) : formatted("-");
}

static void print_spreads(carom_sampling *sampling, const carom_units *units, FILE *file) {
    static const char *const speeds[] = {"mean speed", "least", "median", "most"};
    enum { SPEEDS = sizeof speeds / sizeof speeds[0] };
    double scale = carom_units_scale(units, "m/s");
    const carom_world *world = carom_sampling_world(sampling);
    bool pockets = carom_world_pocket_count(world) > 0;
    Table table = {.columns = SPEEDS + 3 + (pockets ? 2 : 0)};
    table_add(&table, "ball");
    for (size_t i = 0; i < SPEEDS; i++)
        table_take(&table, heading_with_unit(speeds[i], units, "m/s"));
    table_add(&table, "at rest");
    table_add(&table, "commonest direction");
    if (pockets) {
        table_add(&table, "pocketed");
        table_add(&table, "commonest pocket");
    }
    carom_spread spread;
    for (size_t ball = 0; next_spread(&spread, &ball, sampling); ball++) {
        table_add(&table, carom_world_id(world, ball));
        table_take(&table, formatted("%.4g ± %.2g", scale * spread.mean,
                                     scale * (spread.mean_high - spread.mean)));
        table_take(&table, formatted("%.4g", scale * spread.least));
        table_take(&table, formatted("%.4g", scale * spread.median));
        table_take(&table, formatted("%.4g", scale * spread.most));
        table_take(&table, formatted("%.3g%%", 100 * spread.at_rest.frequency));
        table_take(&table, usual_direction(&spread));
        if (!pockets)
            continue;
        table_take(&table,
                   formatted("%.3g%%", 100 * carom_sampling_pocketed(sampling, ball, 0).frequency));
        table_take(&table, usual_pocket(sampling, ball));
    }
    (void)fputs("\n", file);
    table_print(&table, file);
}

void sample_report_text(carom_sampling *sampling, const carom_units *units, size_t listed,
                        FILE *file) {
    print_heading(sampling, units, file);
    print_outcomes(sampling, listed, file);
    if (carom_sampling_finish(sampling)->distinct > 0)
        print_spreads(sampling, units, file);
}
