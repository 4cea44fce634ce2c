/* `carom run`: its options, and its two halves. */
#ifndef CAROM_CLI_RUN_H
#define CAROM_CLI_RUN_H

#include <carom/carom.h>

#include "arguments.h"
#include "saving.h"

/* Text is NULL and a count is -1 where the option was not given. */
typedef struct RunArguments {
    const char *world;
    const char *until;
    const char *log;
    const char *trace;
    const char *trace_format;
    const char *every;
    const char *units;
    Strings at; /* the formulas of --at, split at their commas */
    Strings settings;
    int64_t digits;
    int64_t memory; /* in MiB, or 0 */
    bool json;
    bool stats;
    SaveArguments save;
    bool recompute;
    Strings kept; /* the text of the options that a save has supplied */

    /* Worlds of balls only. */
    int64_t events;
    const char *law;
    int64_t seed;
    const char *order;
    int64_t exact_size;
    Strings reverse_at;
    int64_t assume_ties;
    bool unwrapped;

    /* Continuous systems only. */
    int64_t bits;
    int64_t threads;
    const char *stop_at;
    bool project_start;
    bool equations;
} RunArguments;

RunArguments run_arguments_default(void);
void run_arguments_clear(RunArguments *arguments);

/* The row of one of these options, by its name, for another command's table. */
Option run_option(RunArguments *arguments, const char *name);

/* Reads the world, takes the options of its run if it is a save, and checks the options against
 * each other and its kind. Says why and returns NULL if it can't. */
carom_document *run_read_document(RunArguments *arguments);

/* Takes those options. Says why and returns false if one that was given contradicts the save. */
bool run_adopt_save(RunArguments *arguments, const carom_save *save);

/* Notes the times of the trace, for a run that goes on from the save. */
void run_note_samples(json_t *note, const RunArguments *arguments);

/* What the options say of the run itself, with notices said and no other callbacks. */
bool run_options_of(carom_run_options *out, const carom_world *world, const RunArguments *arguments,
                    carom_error *error);
carom_motion_options motion_options_of(const RunArguments *arguments);

/* Each returns the exit status, and closes the saving. The first takes over the document. */
int run_balls(carom_document *document, const RunArguments *arguments, Saving *saving);
int run_system(const carom_document *document, const RunArguments *arguments, Saving *saving);

#endif
