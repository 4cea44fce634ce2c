/* --save, for any command that has it. */
#ifndef CAROM_CLI_SAVING_H
#define CAROM_CLI_SAVING_H

#include <carom/carom.h>

#include "record.h"

typedef struct SaveArguments {
    const char *path, *every;
} SaveArguments;

/* Rows for a table of options. */
#define SAVE_OPTIONS(a)                                                                  \
    {"save",                                                                             \
     0,                                                                                  \
     "FILE",                                                                             \
     "save on finishing, on Ctrl-C and at intervals; give FILE as WORLD to go on",       \
     .text = &(a)->path,                                                                 \
     .renews = true},                                                                    \
    {                                                                                    \
        "save-every", 0, "SECONDS", "between saves (default 60; 0 for only at the end)", \
            .text = &(a)->every                                                          \
    }

/* All zero is a closed one. It must stay at its address. */
typedef struct Saving {
    const char *path; /* NULL if nothing is to be saved */
    carom_saver_options options;
    carom_saver *saver; /* the caller makes it, with those options */
    json_t *note;       /* that of the save that goes on, and then of the next one */
    char *note_text;
    Record log, trace; /* the caller opens them */
    bool complained;
} Saving;

/* `from` is the save that goes on, or NULL; only that may be replaced, if it is `world`. Says why
 * and returns false if the arguments are wrong. Close it either way. */
bool saving_open(Saving *saving, const SaveArguments *arguments, const char *world,
                 const carom_save *from);

/* Opens --log and --trace, either of which may be NULL. Says why and returns false if it can't. */
bool saving_open_records(Saving *saving, const char *log, const char *trace);

/* Whether standard output has a log, a trace or the save, and so no room for a report. */
bool saving_takes_stdout(const Saving *saving);

/* Makes the last save, if any is asked for. `command` is the one that would go on from it. Says why
 * and returns false if it can't. */
bool saving_finish(Saving *saving, const char *command, bool interrupted);

/* Before the saver's subject is freed. Says why and returns false if a file was not all written. */
bool saving_close(Saving *saving, bool refused);

#endif
