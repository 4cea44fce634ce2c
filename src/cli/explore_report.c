#include "explore.h"

#include "balls_report.h"
#include "output.h"
#include "progress.h"
#include "table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

json_t *json_of_outcome(const carom_world *world, const carom_outcome *outcome, bool *whole) {
    BallsReport state = {.world = world, .run = outcome->run};
    json_t *balls = json_array();
    for (size_t ball = 0; ball < carom_world_ball_count(world); ball++)
        json_array_append_new(balls, json_of_ball(&state, ball, whole));
    carom_number time;
    *whole = carom_run_time(outcome->run, &time) && *whole;
    json_t *json =
        json_pack("{s:o*, s:s, s:o, s:I, s:o}", "probability",
                  outcome->probability.decimal ? json_of_number(&outcome->probability) : NULL,
                  "order", outcome->order, "time", json_of_number(&time), "collisions",
                  (json_int_t)carom_run_collisions(outcome->run), "balls", balls);
    carom_number_clear(&time);
    return json;
}

static json_t *json_of_summary(const ExploreReport *report) {
    const carom_explore_summary *summary = carom_exploration_summary(report->found);
    json_t *constant = json_array();
    for (size_t ball = 0; ball < carom_world_ball_count(report->world); ball++)
        if (carom_exploration_is_constant(report->found, ball))
            json_array_append_new(constant, json_string(carom_world_id(report->world, ball)));
    return json_pack("{s:s, s:o*, s:I, s:I, s:o, s:o, s:o, s:I, s:i}", "status",
                     carom_status_name(summary->status), "reason",
                     *summary->reason ? json_of_text(summary->reason) : NULL, "count",
                     (json_int_t)summary->count, "doubtful", (json_int_t)summary->doubtful,
                     "unexplored", json_of_number(&summary->unexplored), "jammed",
                     json_of_number(&summary->jammed), "same_in_all", constant, "states",
                     (json_int_t)summary->states, "assumed", 0);
}

/* A signal that stopped the search must not stop the report of it. */
static bool may_list(const ExploreReport *report, size_t rank) {
    return carom_exploration_summary(report->found)->status == CAROM_INTERRUPTED ||
           progress_report(NULL, (double)rank / (double)report->listed);
}

/* Where the outcomes go, as they come. */
typedef struct Listing {
    const ExploreReport *report;
    FILE *file;
    bool whole;
    Table table;
} Listing;

typedef struct Described {
    json_t *json;
    bool whole;
} Described;

static void *describe_json(void *context, size_t rank, const carom_outcome *outcome,
                           const size_t *image) {
    (void)rank;
    Described *described = allocate(1, sizeof *described);
    described->whole = true;
    described->json =
        json_of_outcome(((Listing *)context)->report->world, outcome, &described->whole);
    json_object_set_new(described->json, "mirror",
                        image ? json_integer((json_int_t)*image) : json_null());
    return described;
}

static bool take_json(void *context, size_t rank, void *description) {
    Listing *listing = context;
    const Described *described = description;
    if (!may_list(listing->report, rank) || ferror(listing->file))
        return false;
    output_json_part(listing->file, rank ? ", " : "", json_incref(described->json), 0);
    listing->whole = listing->whole && described->whole;
    return true;
}

static void release_json(void *description) {
    json_decref(((Described *)description)->json);
    free(description);
}

/* The outcomes are written one at a time, so that a long list needs no large tree. */
bool explore_report_json(const ExploreReport *report, FILE *file) {
    output_json_part(file, "{", json_of_summary(report), JSON_EMBED);
    (void)fputs(report->count_only ? "" : ", \"outcomes\": [", file);
    Listing listing = {.report = report, .file = file, .whole = true};
    carom_lister lister = {&listing, describe_json, take_json, release_json};
    size_t taken = carom_exploration_list(report->found, report->listed, &lister);
    progress_erase();
    (void)fputs(report->count_only ? "}\n" : "]}\n", file);
    return listing.whole && taken == report->listed;
}

static void print_share(FILE *file, const char *before, const carom_number *share,
                        const char *after) {
    if (strcmp(share->exact, "0") != 0)
        (void)fprintf(file, "%s%s%s", before, number_for_people(share), after);
}

static void print_heading(const ExploreReport *report, FILE *file) {
    const carom_explore_summary *summary = carom_exploration_summary(report->found);
    bool partial = strcmp(summary->unexplored.exact, "0") != 0;
    output_text(file, carom_world_name(report->world));
    (void)fputs(partial ? ": at least " : ": ", file);
    if (summary->doubtful)
        (void)fprintf(file, "%zu to ", summary->count - summary->doubtful);
    (void)fprintf(file, "%zu outcome%s", summary->count, summary->count == 1 ? "" : "s");
    if (summary->status != CAROM_DONE)
        (void)fprintf(file, " (%s)", carom_status_name(summary->status));
    (void)fputs("\n", file);
    print_share(file, "The world jams with probability ", &summary->jammed, ".\n");
    print_share(file, "Unexplored: probability ", &summary->unexplored,
                ". An outcome may be likelier than is shown by up to that.\n");
}

static void print_constant_balls(const ExploreReport *report, FILE *file) {
    size_t named = 0;
    for (size_t ball = 0; ball < carom_world_ball_count(report->world); ball++) {
        if (carom_exploration_is_constant(report->found, ball)) {
            (void)fputs(named++ ? ", " : "These balls end the same in all of them: ", file);
            output_text(file, carom_world_id(report->world, ball));
        }
    }
    (void)fputs(named ? ".\n" : "No ball is found to end the same in all of them.\n", file);
}

static void *describe_row(void *context, size_t rank, const carom_outcome *outcome,
                          const size_t *image) {
    (void)context;
    Table *row = allocate(1, sizeof *row);
    table_take(row, formatted("%zu", rank + 1));
    table_add(row, number_for_people(&outcome->probability));
    table_take(row, formatted("%.4g%%", 100 * outcome->probability.value));
    if (!image)
        table_add(row, "-");
    else
        table_take(row, *image == rank ? formatted("itself") : formatted("%zu", *image + 1));
    table_take(row, shell_word(outcome->order));
    return row;
}

static bool take_row(void *context, size_t rank, void *description) {
    Listing *listing = context;
    const Table *row = description;
    if (!may_list(listing->report, rank))
        return false;
    for (size_t i = 0; i < row->count; i++)
        table_add(&listing->table, row->cells[i]);
    return true;
}

static void release_row(void *row) {
    table_clear(row);
    free(row);
}

static bool print_ranking(const ExploreReport *report, FILE *file) {
    static const char *const headings[] = {"outcome", "probability", "", "mirror", "order"};
    size_t count = carom_exploration_summary(report->found)->count;
    Listing listing = {.report = report, .table.columns = sizeof headings / sizeof headings[0]};
    for (size_t i = 0; i < listing.table.columns; i++)
        table_add(&listing.table, headings[i]);
    carom_lister lister = {&listing, describe_row, take_row, release_row};
    size_t rank = carom_exploration_list(report->found, report->listed, &lister);
    progress_erase();
    (void)fputs("\n", file);
    table_print(&listing.table, file);
    if (rank < count)
        (void)fprintf(file, "and %zu more; --top K lists K of them\n", count - rank);
    return rank == report->listed;
}

static bool print_likeliest(const ExploreReport *report, FILE *file, bool alone) {
    bool whole = true;
    carom_outcome outcome;
    carom_exploration_outcome(report->found, 0, &outcome);
    BallsReport state = {.world = report->world, .run = outcome.run, .units = report->units};
    char *time = time_for_people(&state, &whole);
    int64_t collisions = carom_run_collisions(outcome.run);
    (void)fprintf(file, "\n%s %" PRId64 " collision%s, at t = %s:\n\n",
                  alone ? "After" : "Outcome 1, after", collisions, collisions == 1 ? "" : "s",
                  time);
    print_balls(&state, file, &whole);
    free(time);
    carom_outcome_clear(&outcome);
    return whole;
}

bool explore_report_text(const ExploreReport *report, FILE *file) {
    const carom_explore_summary *summary = carom_exploration_summary(report->found);
    bool alone = summary->count == 1 && summary->status == CAROM_DONE;
    print_heading(report, file);
    if (summary->count > 1 && !report->count_only)
        print_constant_balls(report, file);
    if (report->listed == 0)
        return true;
    bool whole = alone || print_ranking(report, file);
    whole = print_likeliest(report, file, alone) && whole;
    if (!alone)
        (void)fputs("\n'carom run' with the same stop and --order ORDER replays any of them.\n",
                    file);
    return whole;
}
