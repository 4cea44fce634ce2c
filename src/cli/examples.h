/* The example worlds, by name. */
#ifndef CAROM_CLI_EXAMPLES_H
#define CAROM_CLI_EXAMPLES_H

#include <carom/carom.h>

/* Reads the world file at `path`, or if there is none, the example of that name. Says why and
 * returns NULL if it can't. */
carom_document *read_file_or_example(const char *path);

#endif
