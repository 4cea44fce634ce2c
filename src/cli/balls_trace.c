#include "balls_trace.h"

#include "balls_report.h"
#include "output.h"
#include "progress.h"

static const char *decimal_of(const carom_number *number) {
    return number->decimal ? number->decimal : "";
}

static void write_header(const BallsTrace *trace) {
    int dimension = carom_world_dimension(trace->world);
    (void)fputs("time,ball", trace->file);
    for (int i = 0; i < 2 * dimension; i++)
        (void)fprintf(trace->file, ",%s", coordinate_name(i, dimension));
    (void)fputc('\n', trace->file);
}

bool balls_trace_open(BallsTrace *trace, const RunArguments *arguments) {
    if (!arguments->trace)
        return true;
    trace->file = output_open(arguments->trace);
    if (trace->file)
        write_header(trace);
    return trace->file;
}

void balls_trace_sample(BallsTrace *trace, carom_run *run) {
    int dimension = carom_world_dimension(trace->world);
    carom_number time;
    carom_run_time(run, &time);
    if (trace->file == stdout)
        progress_erase();
    for (size_t ball = 0; ball < carom_world_ball_count(trace->world); ball++) {
        (void)fprintf(trace->file, "%s,", decimal_of(&time));
        output_csv_text(trace->file, carom_world_id(trace->world, ball));
        for (int i = 0; i < 2 * dimension; i++) {
            carom_number number = coordinate_of(run, ball, i, dimension);
            (void)fprintf(trace->file, ",%s", decimal_of(&number));
            carom_number_clear(&number);
        }
        (void)fputc('\n', trace->file);
    }
    carom_number_clear(&time);
    trace->samples++;
}
