/* What the commands that draw a run share: the options of `carom run` that say which run it is. */
#ifndef CAROM_CLI_SUBJECT_H
#define CAROM_CLI_SUBJECT_H

#include "run.h"

/* Rows for a table of options, with their headings. They fill in RunArguments, through `a`. */
#define SUBJECT_OPTIONS(a)                                                                        \
    run_option(a, "until"), run_option(a, "set"), run_option(a, "digits"), run_option(a, "bits"), \
        run_option(a, "units"), run_option(a, "memory"), run_option(a, "events"),                 \
        run_option(a, "law"), run_option(a, "seed"), run_option(a, "reverse-at"),                 \
        run_option(a, "assume-ties"), run_option(a, "order"), run_option(a, "exact-size"),        \
        run_option(a, "stop-at"), run_option(a, "project-start")

/* `it` points into the rest, so this must stay at its address. All zero is a closed one. */
typedef struct Subject {
    carom_subject it;
    carom_world *world;
    carom_system *system;
    carom_units *units;
    carom_run_options run;
    carom_motion_options motion;
} Subject;

/* Reads the world. Says why and returns false if it can't. Close it
 * either way. It borrows the arguments. */
bool subject_open(Subject *subject, RunArguments *arguments);
/* The same from a document that has been read, and without a word. */
bool subject_load(Subject *subject, const carom_document *document, const RunArguments *arguments,
                  carom_error *error);
void subject_close(Subject *subject);

/* Says what there is to say after a call that drew `output`, and returns the exit status. */
int subject_conclude(bool drawn, const char *output, const carom_ending *ending,
                     const carom_error *error);

#endif
