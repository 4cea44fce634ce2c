/* Cases, for people and for programs. */
#include "balls_report.h"
#include "cases.h"
#include "output.h"
#include "shown.h"
#include "table.h"

#include <inttypes.h>
#include <string.h>

/* With a longer formula, a case is listed and not put in a table. */
enum { LONGEST_IN_TABLE = 34 };

static const carom_formula *coordinate(const carom_case_ball *ball, int index, int dimension) {
    const carom_formula *vectors[] = {ball->position, ball->velocity, ball->spin};
    return &vectors[index / dimension][index % dimension];
}

static const char *text_of(const carom_formula *formula) {
    const carom_number *number = &formula->number;
    return number->decimal ? number_for_people(number) : (number->exact ? number->exact : "?");
}

static int coordinates_in(const carom_cases_summary *summary) {
    return 2 * summary->dimension + (summary->has_spin ? summary->spin_axes : 0);
}

static bool fits_a_table(const carom_cases_summary *summary, const carom_case *one) {
    for (size_t ball = 0; ball < summary->ball_count; ball++)
        for (int i = 0; i < coordinates_in(summary); i++)
            if (strlen(text_of(coordinate(&one->balls[ball], i, summary->dimension))) >
                LONGEST_IN_TABLE)
                return false;
    return true;
}

static void print_state(const carom_cases_summary *summary, const carom_case *one, FILE *file) {
    int count = coordinates_in(summary);
    bool wide = fits_a_table(summary, one);
    Table table = {.columns = wide ? 1 + (size_t)count : 2};
    for (int i = -1; wide && i < count; i++)
        table_add(&table, i < 0 ? "  ball" : coordinate_name(i, summary->dimension));
    for (size_t ball = 0; ball < summary->ball_count; ball++) {
        for (int i = 0; i < count; i++) {
            const char *text = text_of(coordinate(&one->balls[ball], i, summary->dimension));
            if (i == 0 || !wide)
                table_take(&table, formatted("  %s", i == 0 ? summary->ids[ball] : ""));
            table_take(&table,
                       wide ? formatted("%s", text)
                            : formatted("%s = %s", coordinate_name(i, summary->dimension), text));
        }
    }
    table_print(&table, file);
}

static void print_line(FILE *file, char *line) {
    output_text(file, line);
    (void)fputc('\n', file);
    free(line);
}

static void print_result(const carom_cases_summary *summary, const carom_case *one, FILE *file) {
    if (one->collisions < 0)
        (void)fputs("  infinitely many collisions", file);
    else
        (void)fprintf(file, "  %" PRId64 " collision%s", one->collisions,
                      one->collisions == 1 ? "" : "s");
    print_line(file, formatted(", t = %s%s", text_of(&one->time),
                               one->status == CAROM_QUIET ? " (quiet)" : ""));
    if (*one->reason)
        print_line(file, formatted("  %s: %s", carom_status_name(one->status), one->reason));
    print_state(summary, one, file);
    for (size_t i = 0; i < summary->ball_count; i++)
        if (one->balls[i].pocket)
            print_line(file, formatted("  %s is in pocket %s from t = %s", summary->ids[i],
                                       summary->ids[one->balls[i].pocket],
                                       text_of(&one->balls[i].pocketed_at)));
}

static void print_sample(const carom_cases_summary *summary, const carom_case *one, FILE *file) {
    if (!one->sample)
        (void)fputs("  no such values were found, and there may be none\n", file);
    for (size_t k = 0; one->sample && summary->unknown_count > 1 && k < summary->unknown_count; k++)
        (void)fprintf(
            file, "%s%s %s %s%s", k ? ", " : "  for example ", summary->unknowns[k].number.exact,
            number_for_people(&one->sample[k]) == one->sample[k].exact ? "=" : "about",
            number_for_people(&one->sample[k]), k + 1 == summary->unknown_count ? "\n" : "");
}

void cases_report_text(const carom_cases_summary *summary, FILE *file) {
    size_t results = 0;
    for (size_t i = 0; i < summary->count; i++)
        results += summary->cases[i].kind == CAROM_CASE_RESULT;
    bool limited = strcmp(summary->domain.when, "true") != 0;
    print_line(file,
               formatted("%s: %zu case%s%s%s%s", summary->name, results, results == 1 ? "" : "s",
                         limited ? ", for " : "", limited ? summary->domain.text : "",
                         summary->has_units ? " (in SI)" : ""));
    for (size_t n = 0; n < summary->count; n++) {
        const carom_case *one = &summary->cases[n];
        (void)fputc('\n', file);
        print_line(file, formatted("%s:", one->condition.text));
        print_sample(summary, one, file);
        if (one->kind == CAROM_CASE_RESULT)
            print_result(summary, one, file);
        else
            print_line(file,
                       formatted("  %s: %s",
                                 one->kind == CAROM_CASE_EXCLUDED ? "excluded" : "not finished",
                                 one->reason));
    }
    for (size_t i = 0; i < summary->note_count; i++)
        (void)fprintf(file, "%s%s.\n", i ? "" : "\n", summary->notes[i].text);
}

static json_t *json_of_formulas(const carom_formula *formulas, int count) {
    if (count == 1)
        return json_of_number(&formulas->number);
    json_t *array = json_array();
    for (int k = 0; k < count; k++)
        json_array_append_new(array, json_of_number(&formulas[k].number));
    return array;
}

static json_t *json_of_balls(const carom_cases_summary *summary, const carom_case *one) {
    json_t *balls = json_array();
    for (size_t i = 0; i < summary->ball_count; i++) {
        const carom_case_ball *ball = &one->balls[i];
        json_t *json = json_pack("{s:s, s:o, s:o, s:o}", "id", summary->ids[i], "position",
                                 json_of_formulas(ball->position, summary->dimension), "velocity",
                                 json_of_formulas(ball->velocity, summary->dimension), "spin",
                                 json_of_formulas(ball->spin, summary->spin_axes));
        if (ball->pocket) {
            json_object_set_new(json, "pocketed", json_of_formulas(&ball->pocketed_at, 1));
            json_object_set_new(json, "pocket", json_string(summary->ids[ball->pocket]));
        }
        json_array_append_new(balls, json);
    }
    return balls;
}

static json_t *json_of_end(const carom_case_end *end) {
    if (!end->value.decimal)
        return json_null();
    json_t *json = json_of_number(&end->value);
    json_object_set_new(json, "included", json_boolean(end->included));
    return json;
}

static json_t *json_of_case(const carom_cases_summary *summary, const carom_case *one) {
    json_t *sample = one->sample ? json_object() : json_null();
    for (size_t k = 0; one->sample && k < summary->unknown_count; k++)
        json_object_set_new(sample, summary->unknowns[k].number.exact,
                            json_of_number(&one->sample[k]));
    json_t *json = json_pack("{s:s, s:o}", "when", one->condition.when, "sample", sample);
    if (summary->unknown_count == 1) {
        json_object_set_new(json, "from", json_of_end(&one->from));
        json_object_set_new(json, "to", json_of_end(&one->to));
    }
    if (one->kind != CAROM_CASE_EXCLUDED)
        json_object_set_new(json, "status", json_string(carom_status_name(one->status)));
    if (*one->reason)
        json_object_set_new(json, "reason", json_of_text(one->reason));
    if (one->kind != CAROM_CASE_RESULT)
        return json;
    json_object_set_new(json, "collisions",
                        one->collisions < 0 ? json_null() : json_integer(one->collisions));
    json_object_set_new(json, "time", json_of_formulas(&one->time, 1));
    json_object_set_new(json, "balls", json_of_balls(summary, one));
    return json;
}

void cases_report_json(const carom_cases_summary *summary, FILE *file) {
    json_t *lists[] = {[CAROM_CASE_RESULT] = json_array(),
                       [CAROM_CASE_EXCLUDED] = json_array(),
                       [CAROM_CASE_REMAINING] = json_array()};
    json_t *unknowns = json_array();
    for (size_t k = 0; k < summary->unknown_count; k++)
        json_array_append_new(unknowns, json_string(summary->unknowns[k].number.exact));
    for (size_t i = 0; i < summary->count; i++)
        json_array_append_new(lists[summary->cases[i].kind],
                              json_of_case(summary, &summary->cases[i]));
    output_json(file,
                json_pack("{s:s, s:o, s:s, s:o, s:o, s:o}", "status",
                          carom_status_name(summary->status), "unknowns", unknowns, "domain",
                          summary->domain.when, "cases", lists[CAROM_CASE_RESULT], "excluded",
                          lists[CAROM_CASE_EXCLUDED], "remaining", lists[CAROM_CASE_REMAINING]));
}
