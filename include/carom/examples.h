/* The example worlds, which are part of the library. */
#ifndef CAROM_EXAMPLES_H
#define CAROM_EXAMPLES_H

#include <carom/document.h>

CAROM_BEGIN

/* The library owns these for as long as it is loaded. Later versions may add members at the end. */
typedef struct carom_example {
    const char *name;  /* "cradle" */
    const char *title; /* "Newton's cradle" */
    const char *text;  /* the world file, with its comments */
} carom_example;

/* The example at `index`, in the order of their names, or NULL past the last. */
CAROM_API const carom_example *carom_example_at(size_t index);

/* The example of this name. If there is none, the error suggests the nearest. */
CAROM_API const carom_example *carom_example_find(const char *name, carom_error *error);

/* Reads the example of this name, as carom_document_read does a file. */
CAROM_API carom_document *carom_example_read(const char *name, carom_error *error);

CAROM_END

#endif
