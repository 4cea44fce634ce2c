#include "system_files.h"

#include "output.h"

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

bool system_files_open(SystemFiles *files, const RunArguments *arguments) {
    if (arguments->trace) {
        files->repeats = find_repeats(files->system);
        files->trace = output_open(arguments->trace);
        if (!files->trace)
            return false;
    }
    files->log = arguments->log ? output_open(arguments->log) : NULL;
    return files->log || !arguments->log;
}

bool system_files_close(SystemFiles *files, const RunArguments *arguments) {
    free(files->repeats);
    bool traced = output_close(files->trace, arguments->trace);
    return output_close(files->log, arguments->log) && traced;
}

bool system_files_use_stdout(const SystemFiles *files) {
    return files->trace == stdout || files->log == stdout;
}

/* A field is empty where there is no value. */
static void write_value(FILE *trace, carom_motion *motion, carom_quantity quantity, size_t index) {
    carom_number number;
    if (carom_motion_read(motion, quantity, index, &number))
        (void)fputs(number.decimal, trace);
    carom_number_clear(&number);
}

/* The header if `motion` is NULL. */
static void write_row(const SystemFiles *files, carom_motion *motion) {
    for (carom_quantity quantity = CAROM_TIME; quantity <= CAROM_MULTIPLIERS; quantity++) {
        for (size_t i = 0; i < carom_system_count(files->system, quantity); i++) {
            if (quantity == CAROM_CARTESIAN && files->repeats[i])
                continue;
            if (quantity != CAROM_TIME)
                (void)fputc(',', files->trace);
            if (motion)
                write_value(files->trace, motion, quantity, i);
            else
                output_csv_text(files->trace, carom_system_item_name(files->system, quantity, i));
        }
    }
    (void)fputc('\n', files->trace);
}

bool system_files_sample(void *context, carom_motion *motion) {
    SystemFiles *files = context;
    if (!files->started)
        write_row(files, NULL);
    files->started = true;
    write_row(files, motion);
    return !ferror(files->trace);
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
        json_pack("{sI so ss}", "n", (json_int_t)++files->events, "time",
                  json_of_number(&event->time), impact ? "barrier" : "watch", event->name);
    if (!impact)
        json_object_set_new(line, "direction", json_integer(event->direction));
    json_object_set_new(line, "state", state);
    output_json(files->log, line);
}
