#include "system_files.h"

#include "output.h"
#include "progress.h"

#include <stdlib.h>
#include <string.h>

static bool *find_repeats(const carom_system *system) {
    size_t count = carom_system_count(system, CAROM_CARTESIAN);
    bool *repeats = allocate(count + 1, sizeof *repeats);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < carom_system_count(system, CAROM_COORDINATES); j++)
            repeats[i] |= strcmp(carom_system_item_name(system, CAROM_CARTESIAN, i),
                                 carom_system_item_name(system, CAROM_COORDINATES, j)) == 0;
    }
    return repeats;
}

void system_files_init(SystemFiles *files, const carom_system *system, Saving *saving) {
    *files = (SystemFiles){system, &saving->trace, &saving->log, find_repeats(system), false};
}

void system_files_clear(SystemFiles *files) {
    free(files->repeats);
}

/* The header if `motion` is NULL. A field is empty where there is no value. */
static void write_row(FILE *row, const SystemFiles *files, carom_motion *motion) {
    for (carom_quantity quantity = CAROM_TIME; quantity <= CAROM_MULTIPLIERS; quantity++) {
        for (size_t i = 0; i < carom_system_count(files->system, quantity); i++) {
            if (quantity == CAROM_CARTESIAN && files->repeats[i])
                continue;
            carom_number number = {0};
            if (quantity != CAROM_TIME)
                (void)fputc(',', row);
            if (!motion)
                output_csv_text(row, carom_system_item_name(files->system, quantity, i));
            else if (carom_motion_read(motion, quantity, i, &number))
                (void)fputs(number.decimal, row);
            carom_number_clear(&number);
        }
    }
    (void)fputc('\n', row);
}

/* Proving a row's digits can be interrupted, and a resumed motion then gives that sample again. So
 * a row is written only once it is whole. */
bool system_files_sample(void *context, carom_motion *motion) {
    SystemFiles *files = context;
    FILE *trace = record_begin(files->trace);
    if (!files->started && !files->trace->continues)
        write_row(trace, files, NULL);
    files->started = true;
    char *text = NULL;
    size_t length = 0;
    FILE *row = open_memstream(&text, &length);
    if (!row)
        return false;
    write_row(row, files, motion);
    if (fclose(row) == 0 && carom_motion_status(motion) != CAROM_INTERRUPTED) {
        (void)fwrite(text, 1, length, trace);
        files->trace->count++;
    }
    free(text);
    return !record_has_failed(files->trace);
}

/* There is no point in going on once an output has failed. */
bool system_files_progress(void *context, double share) {
    const SystemFiles *files = context;
    return progress_report(NULL, share) && !record_has_failed(files->log);
}

void system_files_log(void *context, const carom_motion_event *event) {
    SystemFiles *files = context;
    const carom_system *system = files->system;
    size_t size = carom_system_count(system, CAROM_COORDINATES);
    json_t *state = json_object();
    for (size_t i = 0; i < 2 * size; i++) {
        carom_quantity part = i < size ? CAROM_COORDINATES : carom_system_state_partner(system);
        json_object_set_new(state, carom_system_item_name(system, part, i < size ? i : i - size),
                            json_of_number(&event->state[i]));
    }
    bool impact = event->kind == CAROM_MOTION_IMPACT;
    json_t *line =
        json_pack("{sI so ss}", "n", (json_int_t)++files->log->count, "time",
                  json_of_number(&event->time), impact ? "barrier" : "watch", event->name);
    if (!impact)
        json_object_set_new(line, "direction", json_integer(event->direction));
    json_object_set_new(line, "state", state);
    output_json(record_begin(files->log), line);
}
