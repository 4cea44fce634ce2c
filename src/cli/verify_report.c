/* What `carom verify` prints. */
#include "output.h"
#include "shown.h"
#include "table.h"
#include "verify.h"

#include <math.h>
#include <stdlib.h>

enum { FAULTS_SHOWN = 5 };

static void print_sentences(FILE *file, const char *before, char *const *sentences, size_t count) {
    for (size_t i = 0; i < count; i++) {
        (void)fputs(before, file);
        output_text(file, sentences[i]);
        (void)fputc('\n', file);
    }
}

/* An SI value in the units shown, without their name. `unit` may be NULL. */
static char *figure(const carom_verification *result, double value, int digits, const char *unit) {
    double scale = result->units && unit ? carom_units_scale(result->units, unit) : 1;
    return formatted("%.*g", digits, value * scale);
}

static void print_quantity(FILE *file, const char *before, const carom_verification *result,
                           double value, int digits, const char *unit) {
    char *text = value_with_unit(figure(result, value, digits, unit), result->units, unit);
    (void)fprintf(file, "%s%s", before, text);
    free(text);
}

static void print_faults(const carom_verification *result, const carom_verify_options *options,
                         FILE *file) {
    for (size_t i = 0; i < result->fault_count && i < FAULTS_SHOWN; i++) {
        const carom_fault *fault = &result->faults[i];
        (void)fprintf(file, "\n%s", carom_fault_name(fault->kind));
        print_quantity(file, ", t = ", result, fault->from.value, 9, "s");
        print_quantity(file, " to ", result, fault->to.value, 9, "s");
        (void)fprintf(file, " (line %lld)\n", (long long)fault->line);
        print_sentences(file, "  ", &fault->what, 1);
    }
    Table table = {.columns = 2};
    table_add(&table, "Fault");
    table_add(&table, "Count");
    for (int kind = 0; kind < CAROM_FAULT_KINDS; kind++) {
        if (result->counts[kind] == 0)
            continue;
        table_add(&table, carom_fault_name((carom_fault_kind)kind));
        table_take(&table, formatted("%lld%s", (long long)result->counts[kind],
                                     options->allowed[kind] ? " (allowed)" : ""));
    }
    (void)fputc('\n', file);
    table_print(&table, file);
}

static void print_deviations(const carom_verification *result, FILE *file) {
    Table table = {.columns = 3};
    table_take(&table, heading_with_unit("Time", result->units, "s"));
    table_take(&table, heading_with_unit("Position error", result->units, result->position_unit));
    table_take(&table, heading_with_unit("Velocity error", result->units, result->velocity_unit));
    for (size_t i = 0; i < result->deviation_count; i++) {
        const carom_deviation *deviation = &result->deviations[i];
        table_take(&table, figure(result, deviation->time, 9, "s"));
        table_take(&table, figure(result, deviation->position, 2, result->position_unit));
        table_take(&table, isnan(deviation->velocity)
                               ? formatted("-")
                               : figure(result, deviation->velocity, 2, result->velocity_unit));
    }
    (void)fputc('\n', file);
    table_print(&table, file);
}

static void print_totals(const carom_verification *result, FILE *file) {
    (void)fprintf(file, "\nVerdict    %s", carom_verdict_name(result->verdict));
    if (result->horizon.decimal)
        print_quantity(file, "\nHorizon    t = ", result, result->horizon.value, 9, "s");
    (void)fprintf(file, "\nIntervals  %lld", (long long)result->intervals);
    print_quantity(file, ", to t = ", result, result->end.value, 9, "s");
    if (result->partly_judged > 0)
        (void)fprintf(file, "; %lld with a weak check", (long long)result->partly_judged);
    if (result->unjudged > 0)
        (void)fprintf(file, "; %lld with something not judged", (long long)result->unjudged);
    if (!isnan(result->energy_change)) {
        print_quantity(file, "\nEnergy     ", result, result->energy_start, 9, result->energy_unit);
        print_quantity(file, " at the start, and changed by ", result, result->energy_change, 3,
                       result->energy_unit);
    }
    if (!isnan(result->momentum_change)) {
        print_quantity(file, "\nMomentum   changed by ", result, result->momentum_change, 3,
                       "kg*m/s");
        (void)fputs(", which includes what walls took", file);
    }
    (void)fputc('\n', file);
}

void verify_report_text(const carom_verification *result, const carom_verify_options *options,
                        FILE *file) {
    print_sentences(file, "", &result->summary, 1);
    print_sentences(file, "", result->unmet, result->unmet_count);
    if (result->status == CAROM_INTERRUPTED)
        (void)fputs("The check was interrupted before the end of the trace.\n", file);
    if (result->fault_count > 0)
        print_faults(result, options, file);
    print_totals(result, file);
    if (result->deviation_count > 0)
        print_deviations(result, file);
    (void)fputs(result->note_count ? "\n" : "", file);
    print_sentences(file, "Note: ", result->notes, result->note_count);
}

static json_t *json_of_texts(char *const *texts, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_of_text(texts[i]));
    return array;
}

static json_t *json_of_measure(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *json_of_faults(const carom_verification *result) {
    json_t *array = json_array();
    for (size_t i = 0; i < result->fault_count; i++) {
        const carom_fault *f = &result->faults[i];
        json_array_append_new(
            array, json_pack("{ss so so so so sI so}", "kind", carom_fault_name(f->kind), "from",
                             json_of_number(&f->from), "to", json_of_number(&f->to), "balls",
                             json_of_texts(f->balls, f->ball_count), "walls",
                             json_of_texts(f->walls, f->wall_count), "line", (json_int_t)f->line,
                             "what", json_of_text(f->what)));
    }
    return array;
}

static json_t *json_of_deviations(const carom_verification *result) {
    json_t *array = json_array();
    for (size_t i = 0; i < result->deviation_count; i++) {
        const carom_deviation *deviation = &result->deviations[i];
        json_array_append_new(array, json_pack("{sf so so}", "time", deviation->time, "position",
                                               json_of_measure(deviation->position), "velocity",
                                               json_of_measure(deviation->velocity)));
    }
    return array;
}

void verify_report_json(const carom_verification *result, FILE *file) {
    json_t *counts = json_object();
    for (int kind = 0; kind < CAROM_FAULT_KINDS; kind++)
        json_object_set_new(counts, carom_fault_name((carom_fault_kind)kind),
                            json_integer(result->counts[kind]));
    output_json(file,
                json_pack("{ss so so so sb ss so so so so sI sI sI sI so so so so}", "verdict",
                          carom_verdict_name(result->verdict), "horizon",
                          result->horizon.decimal ? json_of_number(&result->horizon) : json_null(),
                          "faults", json_of_faults(result), "counts", counts, "passed",
                          result->passed, "status", carom_status_name(result->status), "summary",
                          json_of_text(result->summary), "unmet",
                          json_of_texts(result->unmet, result->unmet_count), "notes",
                          json_of_texts(result->notes, result->note_count), "end",
                          json_of_number(&result->end), "rows", (json_int_t)result->rows,
                          "intervals", (json_int_t)result->intervals, "partly_judged",
                          (json_int_t)result->partly_judged, "unjudged",
                          (json_int_t)result->unjudged, "errors", json_of_deviations(result),
                          "energy_start", json_of_measure(result->energy_start), "energy_change",
                          json_of_measure(result->energy_change), "momentum_change",
                          json_of_measure(result->momentum_change)));
}
