#include "balls_trace.h"

#include "balls_report.h"
#include "balls_xyz.h"
#include "output.h"
#include "progress.h"

#include <string.h>
#include <strings.h>

static const char *decimal_of(const carom_number *number) {
    return number->decimal ? number->decimal : "";
}

static void write_header(const BallsTrace *trace) {
    int dimension = carom_world_dimension(trace->world);
    (void)fputs("time,ball", trace->file);
    for (int i = 0; i < coordinate_count(trace->world); i++)
        (void)fprintf(trace->file, ",%s", coordinate_name(i, dimension));
    (void)fputc('\n', trace->file);
}

static void write_rows(const BallsTrace *trace, carom_run *run) {
    int dimension = carom_world_dimension(trace->world);
    carom_number time;
    carom_run_time(run, &time);
    for (size_t ball = 0; ball < carom_world_ball_count(trace->world); ball++) {
        if (carom_run_pocket(run, ball))
            continue;
        (void)fprintf(trace->file, "%s,", decimal_of(&time));
        output_csv_text(trace->file, carom_world_id(trace->world, ball));
        for (int i = 0; i < coordinate_count(trace->world); i++) {
            carom_number number = coordinate_of(run, ball, i, dimension);
            (void)fprintf(trace->file, ",%s", decimal_of(&number));
            carom_number_clear(&number);
        }
        (void)fputc('\n', trace->file);
    }
    carom_number_clear(&time);
}

bool trace_is_xyz(const RunArguments *arguments) {
    if (arguments->trace_format)
        return strcasecmp(arguments->trace_format, "xyz") == 0;
    const char *ending = arguments->trace ? strrchr(arguments->trace, '.') : NULL;
    return ending && (strcasecmp(ending, ".xyz") == 0 || strcasecmp(ending, ".extxyz") == 0);
}

void balls_trace_begin(BallsTrace *trace, const carom_world *world, Record *record,
                       const RunArguments *arguments) {
    if (!arguments->trace)
        return;
    *trace = (BallsTrace){world, record, record_begin(record), NULL};
    int usual = carom_run_default_options(world).digits;
    if (trace_is_xyz(arguments))
        trace->xyz = xyz_new(world, arguments->digits < 0 ? usual : (int)arguments->digits);
    else if (!record->continues)
        write_header(trace);
}

void balls_trace_clear(BallsTrace *trace) {
    xyz_free(trace->xyz);
}

void balls_trace_sample(BallsTrace *trace, carom_run *run) {
    if (trace->file == stdout)
        progress_erase();
    if (trace->xyz)
        xyz_write_frame(trace->xyz, run, trace->file);
    else
        write_rows(trace, run);
    trace->record->count++;
}
