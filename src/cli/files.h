/* The files that a command line names. */
#ifndef CAROM_CLI_FILES_H
#define CAROM_CLI_FILES_H

#include <carom/carom.h>

#include "arguments.h"

/* Whether it is "-". Any path here may be NULL. */
bool is_stream(const char *path);
bool same_file(const char *a, const char *b);

/* Makes the text the whole of a file. Says why and returns false if it can't. */
bool write_file(const char *path, const char *text);

/* Reads a world file, and applies the settings of --set. Says why and returns NULL if it can't. */
carom_document *read_document(const char *path, const Strings *settings);
/* The same, and refuses a continuous system. */
carom_document *read_balls_document(const char *path, const Strings *settings);

#endif
