#include "balls_report.h"

#include "output.h"
#include "shown.h"
#include "table.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int coordinate_count(const carom_world *world) {
    return 2 * carom_world_dimension(world) +
           (carom_world_has_spin(world) ? carom_world_spin_axes(world) : 0);
}

const char *coordinate_name(int index, int dimension) {
    static const char *const names[3][3] = {
        {"x", "y", "z"}, {"vx", "vy", "vz"}, {"wx", "wy", "wz"}};
    return dimension == 2 && index == 4 ? "spin" : names[index / dimension][index % dimension];
}

static carom_number coordinate_in(carom_run *run, const carom_units *units, size_t ball, int index,
                                  int dimension) {
    bool (*const readers[])(carom_run *, const carom_units *, size_t, int, carom_number *) = {
        carom_run_position_in, carom_run_velocity_in, carom_run_spin_in};
    carom_number number;
    readers[index / dimension](run, units, ball, index % dimension, &number);
    return number;
}

carom_number coordinate_of(carom_run *run, size_t ball, int index, int dimension) {
    return coordinate_in(run, NULL, ball, index, dimension);
}

static const struct {
    const char *key;
    const char *label;
    size_t offset;
} counters[] = {
#define COUNTER(field, label) \
    { #field, label, offsetof(carom_run_stats, field) }
    COUNTER(by_filter, "decisions by the filter"),
    COUNTER(by_construction, "decisions by construction"),
    COUNTER(by_retracing, "decisions by retracing"),
    COUNTER(by_closed_form, "decisions by closed forms"),
    COUNTER(by_enclosure, "decisions by enclosures"),
    COUNTER(by_symmetry, "decisions by symmetry"),
    COUNTER(by_identity, "decisions by local identities"),
    COUNTER(by_full_form, "decisions by full closed forms"),
    COUNTER(assumed, "decisions assumed"),
    COUNTER(impacts, "impacts"),
    COUNTER(commuted, "impacts that needed no proof of order"),
    COUNTER(predictions_made, "predictions made"),
    COUNTER(predictions_recycled, "predictions recycled"),
    COUNTER(precision, "precision, in bits"),
    COUNTER(replays, "replays"),
    COUNTER(replayed_collisions, "collisions replayed"),
#undef COUNTER
};

enum { COUNTER_COUNT = sizeof counters / sizeof counters[0] };

static int64_t counter_value(const carom_run *run, size_t index) {
    carom_run_stats stats = *carom_run_get_stats(run);
    int64_t value = 0;
    memcpy(&value, (const char *)&stats + counters[index].offset, sizeof value);
    return value;
}

/* Both use up the number, and clear `whole` if it is missing. */
static json_t *take_json(carom_number number, bool *whole) {
    json_t *json = json_of_number(&number);
    *whole = *whole && number.decimal;
    carom_number_clear(&number);
    return json;
}

static char *take_text(carom_number number, const carom_units *units, bool *whole) {
    char *text = number.decimal ? value_for_people(&number, units) : formatted("?");
    *whole = *whole && number.decimal;
    carom_number_clear(&number);
    return text;
}

static carom_number total(bool (*read)(carom_run *, carom_number *), carom_run *run) {
    carom_number number;
    read(run, &number);
    return number;
}

char *time_for_people(const BallsReport *report, bool *whole) {
    carom_number time;
    carom_run_time_in(report->run, report->units, &time);
    return value_with_unit(take_text(time, report->units, whole), report->units, "s");
}

static char *energy_for_people(const BallsReport *report, bool *whole) {
    carom_number energy;
    carom_run_energy_in(report->run, report->units, &energy);
    return value_with_unit(take_text(energy, report->units, whole), report->units, "J");
}

/* A spin or an angular momentum is one number in the plane, and a vector in space. */
static json_t *json_of_turning(json_t *numbers) {
    if (json_array_size(numbers) > 1)
        return numbers;
    json_t *only = json_incref(json_array_get(numbers, 0));
    json_decref(numbers);
    return only;
}

json_t *json_of_spins(const carom_world *world, const carom_number *numbers) {
    return json_of_turning(json_of_numbers(numbers, (size_t)carom_world_spin_axes(world)));
}

json_t *json_of_ball(const BallsReport *report, size_t ball, bool *whole) {
    const carom_world *world = report->world;
    int dimension = carom_world_dimension(world);
    json_t *vectors[] = {json_array(), json_array(), json_array()};
    for (int i = 0; i < 2 * dimension + carom_world_spin_axes(world); i++)
        json_array_append_new(vectors[i / dimension],
                              take_json(coordinate_of(report->run, ball, i, dimension), whole));
    json_t *json =
        json_pack("{s:s, s:o, s:o, s:o}", "id", carom_world_id(world, ball), "position", vectors[0],
                  "velocity", vectors[1], "spin", json_of_turning(vectors[2]));
    size_t pocket = carom_run_pocket(report->run, ball);
    if (pocket) {
        carom_number time;
        carom_run_pocketed_at(report->run, ball, &time);
        json_object_set_new(json, "pocketed", take_json(time, whole));
        json_object_set_new(json, "pocket", json_string(carom_world_id(world, pocket)));
    }
    return json;
}

static json_t *json_of_angular_momentum(const BallsReport *report, bool *whole) {
    json_t *numbers = json_array();
    for (int axis = 0; axis < carom_world_spin_axes(report->world); axis++) {
        carom_number number;
        carom_run_angular_momentum(report->run, axis, &number);
        json_array_append_new(numbers, take_json(number, whole));
    }
    return json_of_turning(numbers);
}

/* The balls are written one at a time, so that a large world needs no large tree. */
bool balls_report_json(const BallsReport *report, FILE *file) {
    carom_run *run = report->run;
    bool whole = true;
    json_t *head = json_pack("{s:s, s:o, s:I}", "status", carom_status_name(report->status), "time",
                             take_json(total(carom_run_time, run), &whole), "collisions",
                             (json_int_t)carom_run_collisions(run));
    output_json_part(file, "{", head, JSON_EMBED);
    for (size_t ball = 0; ball < carom_world_ball_count(report->world); ball++)
        output_json_part(file, ball ? ", " : ", \"balls\": [", json_of_ball(report, ball, &whole),
                         0);
    json_t *tail =
        json_pack("{s:o, s:I}", "energy", take_json(total(carom_run_energy, run), &whole),
                  "assumed", (json_int_t)carom_run_get_stats(run)->assumed);
    json_object_set_new(tail, "proved",
                        json_boolean(!carom_run_bits(run) && !carom_run_get_stats(run)->assumed));
    if (carom_world_has_gravity(report->world))
        json_object_set_new(tail, "kinetic_energy",
                            take_json(total(carom_run_kinetic_energy, run), &whole));
    json_object_set_new(tail, "angular_momentum", json_of_angular_momentum(report, &whole));
    if (*carom_run_reason(run))
        json_object_set_new(tail, "reason", json_of_text(carom_run_reason(run)));
    if (report->stats) {
        json_t *stats = json_object();
        for (size_t i = 0; i < COUNTER_COUNT; i++)
            json_object_set_new(stats, counters[i].key, json_integer(counter_value(run, i)));
        json_object_set_new(tail, "stats", stats);
    }
    output_json_part(file, "], ", tail, JSON_EMBED);
    (void)fputs("}\n", file);
    return whole;
}

static void print_heading(const BallsReport *report, FILE *file, bool *whole) {
    int64_t collisions = carom_run_collisions(report->run);
    char *time = time_for_people(report, whole);
    output_text(file, carom_world_name(report->world));
    (void)fprintf(file, ": %" PRId64 " collision%s, t = %s", collisions, collisions == 1 ? "" : "s",
                  time);
    if (report->status == CAROM_QUIET)
        (void)fputs(" (quiet: nothing will collide again)", file);
    else if (report->status != CAROM_DONE)
        (void)fprintf(file, " (stopped early: %s)", carom_status_name(report->status));
    (void)fputs("\n\n", file);
    free(time);
}

static char *pocket_for_people(const BallsReport *report, size_t ball, bool *whole) {
    size_t pocket = carom_run_pocket(report->run, ball);
    if (!pocket)
        return formatted("%s", "");
    carom_number number;
    carom_run_pocketed_at_in(report->run, report->units, ball, &number);
    char *time = value_with_unit(take_text(number, report->units, whole), report->units, "s");
    char *text = formatted("%s, at t = %s", carom_world_id(report->world, pocket), time);
    free(time);
    return text;
}

void print_balls(const BallsReport *report, FILE *file, bool *whole) {
    static const char *const units[] = {"m", "m/s", "1/s"};
    int dimension = carom_world_dimension(report->world);
    int count = coordinate_count(report->world);
    bool pocketed = false;
    for (size_t ball = 0; ball < carom_world_ball_count(report->world); ball++)
        pocketed = pocketed || carom_run_pocket(report->run, ball);
    Table table = {.columns = 1 + (size_t)count + pocketed};
    table_add(&table, "ball");
    for (int i = 0; i < count; i++)
        table_take(&table, heading_with_unit(coordinate_name(i, dimension), report->units,
                                             units[i / dimension]));
    if (pocketed)
        table_add(&table, "pocket");
    for (size_t ball = 0; ball < carom_world_ball_count(report->world); ball++) {
        table_add(&table, carom_world_id(report->world, ball));
        for (int i = 0; i < count; i++)
            table_take(&table,
                       take_text(coordinate_in(report->run, report->units, ball, i, dimension),
                                 report->units, whole));
        if (pocketed)
            table_take(&table, pocket_for_people(report, ball, whole));
        table_spill(&table, file);
    }
    table_print(&table, file);
}

static void print_angular_momentum(const BallsReport *report, FILE *file, bool *whole) {
    int axes = carom_world_spin_axes(report->world);
    for (int axis = 0; axis < axes; axis++) {
        carom_number number;
        carom_run_angular_momentum_in(report->run, report->units, axis, &number);
        char *text = take_text(number, report->units, whole);
        text = axis + 1 == axes ? value_with_unit(text, report->units, "kg*m^2/s") : text;
        (void)fprintf(file, "%s%s", axis ? ", " : "\nAngular momentum about the origin: ", text);
        free(text);
    }
    (void)fputc('.', file);
}

bool balls_report_text(const BallsReport *report, FILE *file) {
    bool whole = true;
    print_heading(report, file, &whole);
    print_balls(report, file, &whole);
    if (carom_world_has_spin(report->world))
        print_angular_momentum(report, file, &whole);
    char *energy = energy_for_people(report, &whole);
    int64_t assumed = carom_run_get_stats(report->run)->assumed;
    (void)fprintf(file, "\nEnergy %s%s. ", energy,
                  carom_world_has_gravity(report->world) ? ", with the potential" : "");
    if (carom_run_bits(report->run))
        (void)fprintf(file, "Computed in %d-bit floats: nothing here is proved.\n",
                      carom_run_bits(report->run));
    else if (assumed)
        (void)fprintf(file, "Not proved: this rests on %" PRId64 " assumed tie%s.\n", assumed,
                      assumed == 1 ? "" : "s");
    else
        (void)fputs("Every collision and every digit is proved.\n", file);
    (void)fputs(report->stats ? "\n" : "", file);
    free(energy);
    Table table = {.columns = 2};
    for (size_t i = 0; report->stats && i < COUNTER_COUNT; i++) {
        table_add(&table, counters[i].label);
        table_take(&table, formatted("%" PRId64, counter_value(report->run, i)));
    }
    table_print(&table, file);
    return whole;
}
