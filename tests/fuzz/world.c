/* World files of all three kinds, as far as the first moments of their runs. */
#include "fuzz.h"

#include <string.h>

enum { POLLS = 4, CASES = 4 };

static bool try_balls(const carom_document *document, carom_error *error) {
    carom_world *world = carom_world_new(document, error);
    if (!world)
        return false;
    int polls = POLLS;
    carom_run_options options = carom_run_default_options(world);
    options.events = 1;
    options.context = &polls;
    options.on_progress = fuzz_count_down;
    carom_run *run = carom_run_new(world, &options, error);
    bool started = run;
    carom_number energy;
    if (run && carom_run_advance(run) == CAROM_DONE && carom_run_energy(run, &energy))
        carom_number_clear(&energy);
    carom_run_free(run);
    carom_world_free(world);
    return started;
}

static bool try_unknowns(const carom_document *document, carom_error *error) {
    int polls = POLLS;
    carom_cases_options options = carom_cases_default_options();
    options.events = 0;
    options.max_cases = CASES;
    options.context = &polls;
    options.on_progress = fuzz_count_down;
    carom_cases *cases = carom_cases_find(document, &options, error);
    bool found = cases;
    carom_cases_free(cases);
    return found;
}

static bool try_system(const carom_document *document, carom_error *error) {
    carom_system *system = carom_system_new(document, error);
    if (!system)
        return false;
    carom_motion_options options = carom_motion_default_options();
    carom_motion *motion = carom_motion_new(system, &options, error);
    bool started = motion;
    carom_motion_free(motion);
    carom_system_free(system);
    return started;
}

/* Shards and saves carry their world in this form. */
static void write_and_read(const carom_document *document) {
    char *text = carom_document_write(document);
    carom_error error;
    carom_document *again = carom_document_parse(text, strlen(text), "again", &error);
    if (!again)
        fuzz_require(false, "a document that is written reads back", error.message);
    carom_document_free(again);
    carom_free(text);
}

void fuzz_world(const char *bytes, size_t length) {
    carom_error error = {0};
    carom_document *document = carom_document_parse(bytes, length, "world", &error);
    bool accepted = false;
    if (document && carom_document_get_kind(document) == CAROM_DOCUMENT_CONTINUOUS)
        accepted = try_system(document, &error);
    else if (document && carom_document_unknown_count(document) > 0)
        accepted = try_unknowns(document, &error);
    else if (document)
        accepted = try_balls(document, &error);
    if (accepted)
        write_and_read(document);
    else
        fuzz_check_refusal(&error);
    carom_document_free(document);
}
