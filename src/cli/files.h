/* The files that a command line names. */
#ifndef CAROM_CLI_FILES_H
#define CAROM_CLI_FILES_H

#include <carom/carom.h>

#include "arguments.h"

/* Whether it is "-". It may be NULL. */
bool is_stream(const char *path);

/* Makes the text the whole of a file. Says why and returns false if it can't. */
bool write_file(const char *path, const char *text);

/* Applies one NAME=X of --set. Says why and returns false if it can't. */
bool apply_setting(carom_document *document, const char *setting);

/* Reads a world file or a save, and applies the settings of --set. Says why and returns NULL if it
 * can't. */
carom_document *read_document(const char *path, const Strings *settings);
/* The same, and refuses a continuous system. */
carom_document *read_balls_document(const char *path, const Strings *settings);

/* Says why not, if it is not a world of balls. */
bool is_of_balls(const carom_document *document, const char *path);

#endif
