/* A sample for programs: JSON and CSV. */
#include "sample.h"

#include "explore.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>

/* Statistics are written to more digits than any number of runs gives them. */
enum { DIGITS = 9 };

static const double DEGREES_IN_A_BIN = 360.0 / CAROM_DIRECTION_BINS;

carom_status next_stop(const carom_sample_summary *summary, int status) {
    while (status < CAROM_INTERRUPTED && summary->stopped[status].count == 0)
        status++;
    return (carom_status)status;
}

bool next_spread(carom_spread *spread, size_t *ball, const carom_sampling *sampling) {
    for (; *ball < carom_world_ball_count(carom_sampling_world(sampling)); ++*ball)
        if (carom_sampling_spread(sampling, *ball, spread))
            return true;
    return false;
}

size_t first_pocket(const carom_world *world) {
    return carom_world_ball_count(world) + carom_world_wall_count(world);
}

static json_t *json_of_estimate(carom_estimate estimate) {
    return json_pack("{s:I, s:f, s:[f, f]}", "count", (json_int_t)estimate.count, "frequency",
                     estimate.frequency, "interval", estimate.low, estimate.high);
}

static json_t *json_of_bins(const carom_estimate *bins, size_t count, double start, double step) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *bin = json_pack("{s:f, s:f}", "from", start + step * (double)i, "to",
                                start + step * (double)(i + 1));
        json_object_update_new(bin, json_of_estimate(bins[i]));
        json_array_append_new(list, bin);
    }
    return list;
}

static json_t *json_of_spread(const char *id, const carom_spread *spread) {
    return json_pack("{s:s, s:{s:f, s:[f, f], s:f, s:f, s:f, s:f, s:o}, s:{s:o, s:o}}", "id", id,
                     "speed", "mean", spread->mean, "interval", spread->mean_low, spread->mean_high,
                     "deviation", spread->deviation, "least", spread->least, "median",
                     spread->median, "most", spread->most, "bins",
                     json_of_bins(spread->speeds, CAROM_SPEED_BINS, 0, spread->speed_step),
                     "direction", "at_rest", json_of_estimate(spread->at_rest), "bins",
                     json_of_bins(spread->directions, CAROM_DIRECTION_BINS, -DEGREES_IN_A_BIN / 2,
                                  DEGREES_IN_A_BIN));
}

static json_t *json_of_fate(const carom_sampling *sampling, size_t ball,
                            const carom_spread *spread) {
    const carom_world *world = carom_sampling_world(sampling);
    json_t *json = json_of_spread(carom_world_id(world, ball), spread);
    if (carom_world_pocket_count(world) == 0)
        return json;
    json_t *pockets = json_object();
    for (size_t at = first_pocket(world); carom_world_id(world, at); at++)
        json_object_set_new(pockets, carom_world_id(world, at),
                            json_of_estimate(carom_sampling_pocketed(sampling, ball, at)));
    json_object_set_new(json, "pocketed",
                        json_of_estimate(carom_sampling_pocketed(sampling, ball, 0)));
    json_object_set_new(json, "pockets", pockets);
    return json;
}

static json_t *json_of_summary(const Study *study, const carom_sample_summary *summary) {
    json_t *stopped = json_object();
    for (carom_status at = next_stop(summary, 0); at < CAROM_INTERRUPTED;
         at = next_stop(summary, (int)at + 1))
        json_object_set_new(stopped, carom_status_name(at), json_of_estimate(summary->stopped[at]));
    return json_pack("{s:s, s:o*, s:I, s:I, s:f, s:o?, s:I, s:I, s:I, s:o, s:o, s:i}", "status",
                     carom_status_name(summary->status), "reason",
                     *summary->reason ? json_of_text(summary->reason) : NULL, "runs",
                     (json_int_t)summary->runs, "seed", (json_int_t)study->seed, "confidence", 0.95,
                     "resolution", summary->resolution > 0 ? json_real(summary->resolution) : NULL,
                     "redrawn", (json_int_t)summary->redrawn, "distinct",
                     (json_int_t)summary->distinct, "doubtful", (json_int_t)summary->doubtful,
                     "seen_once", json_of_estimate(summary->once), "stopped", stopped, "assumed",
                     0);
}

static json_t *json_of_rank(carom_sampling *sampling, size_t rank, bool *whole) {
    carom_frequency frequency;
    carom_outcome outcome;
    carom_sampling_frequency(sampling, rank, &frequency);
    json_t *json = json_of_estimate(frequency.estimate);
    json_object_update_new(json, json_pack("{s:I, s:I}", "run", (json_int_t)frequency.run, "seed",
                                           (json_int_t)frequency.seed));
    if (carom_sampling_outcome(sampling, rank, &outcome))
        json_object_update_new(json,
                               json_of_outcome(carom_sampling_world(sampling), &outcome, whole));
    carom_outcome_clear(&outcome);
    return json;
}

bool sample_report_json(const Study *study, carom_sampling *sampling, size_t listed, FILE *file) {
    const size_t flags = JSON_REAL_PRECISION(DIGITS);
    bool whole = true;
    output_json_part(file, "{", json_of_summary(study, carom_sampling_finish(sampling)),
                     JSON_EMBED | flags);
    (void)fputs(", \"outcomes\": [", file);
    for (size_t rank = 0; rank < listed; rank++)
        output_json_part(file, rank ? ", " : "", json_of_rank(sampling, rank, &whole), flags);
    (void)fputs("], \"balls\": [", file);
    carom_spread spread;
    for (size_t ball = 0, written = 0; next_spread(&spread, &ball, sampling); ball++)
        output_json_part(file, written++ ? ", " : "", json_of_fate(sampling, ball, &spread), flags);
    (void)fputs("]}\n", file);
    return whole;
}

static void end_row(FILE *file, carom_estimate estimate) {
    (void)fprintf(file, ",%" PRId64 ",%.*g,%.*g,%.*g\n", estimate.count, DIGITS, estimate.frequency,
                  DIGITS, estimate.low, DIGITS, estimate.high);
}

/* `edges` are a bin's, or NULL. */
static void write_row(FILE *file, const char *kind, const char *name, const double *edges,
                      carom_estimate estimate) {
    (void)fprintf(file, "%s,", kind);
    output_csv_text(file, name);
    if (edges)
        (void)fprintf(file, ",%.*g,%.*g", DIGITS, edges[0], DIGITS, edges[1]);
    else
        (void)fputs(",,", file);
    end_row(file, estimate);
}

static void write_pockets(FILE *file, const carom_sampling *sampling, size_t ball) {
    const carom_world *world = carom_sampling_world(sampling);
    if (carom_world_pocket_count(world) > 0)
        write_row(file, "pocketed", carom_world_id(world, ball), NULL,
                  carom_sampling_pocketed(sampling, ball, 0));
    for (size_t at = first_pocket(world); carom_world_id(world, at); at++) {
        (void)fputs("pocket,", file);
        output_csv_text(file, carom_world_id(world, ball));
        (void)fputs(",,", file);
        output_csv_text(file, carom_world_id(world, at));
        end_row(file, carom_sampling_pocketed(sampling, ball, at));
    }
}

static void write_spread(FILE *file, const char *id, const carom_spread *spread) {
    for (int i = 0; i < CAROM_SPEED_BINS; i++)
        write_row(file, "speed", id,
                  (double[]){spread->speed_step * i, spread->speed_step * (i + 1)},
                  spread->speeds[i]);
    write_row(file, "at_rest", id, NULL, spread->at_rest);
    for (int i = 0; i < CAROM_DIRECTION_BINS; i++)
        write_row(file, "direction", id,
                  (double[]){DEGREES_IN_A_BIN * (i - 0.5), DEGREES_IN_A_BIN * (i + 0.5)},
                  spread->directions[i]);
}

void sample_report_csv(carom_sampling *sampling, FILE *file) {
    const carom_sample_summary *summary = carom_sampling_finish(sampling);
    (void)fputs("kind,name,from,to,count,frequency,low,high\n", file);
    carom_frequency frequency;
    for (size_t rank = 0; carom_sampling_frequency(sampling, rank, &frequency); rank++) {
        char *name = formatted("%zu", rank + 1);
        write_row(file, "outcome", name, NULL, frequency.estimate);
        free(name);
    }
    for (carom_status at = next_stop(summary, 0); at < CAROM_INTERRUPTED;
         at = next_stop(summary, (int)at + 1))
        write_row(file, "stopped", carom_status_name(at), NULL, summary->stopped[at]);
    carom_spread spread;
    for (size_t ball = 0; next_spread(&spread, &ball, sampling); ball++) {
        write_spread(file, carom_world_id(carom_sampling_world(sampling), ball), &spread);
        write_pockets(file, sampling, ball);
    }
}
