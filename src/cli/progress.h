/* The progress bar, and Ctrl-C. */
#ifndef CAROM_CLI_PROGRESS_H
#define CAROM_CLI_PROGRESS_H

#include <stdbool.h>

/* From here on SIGINT, SIGTERM and SIGHUP ask the work to stop. A second one ends the program. */
void progress_begin(void);

/* A carom_progress_fn; it ignores `context`. Draws the bar if standard error is a terminal. */
bool progress_report(void *context, double share);

/* Takes the bar off the screen, if it is there. */
void progress_erase(void);

#endif
