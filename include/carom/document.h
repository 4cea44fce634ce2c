/* A world file, read but not yet interpreted. */
#ifndef CAROM_DOCUMENT_H
#define CAROM_DOCUMENT_H

#include <carom/common.h>

CAROM_BEGIN

typedef struct carom_document carom_document;

typedef enum carom_document_kind {
    CAROM_DOCUMENT_BALLS,     /* a world of balls */
    CAROM_DOCUMENT_CONTINUOUS /* a system in generalized coordinates */
} carom_document_kind;

/* Reads a YAML or JSON file, or the world of a save (save.h). The path "-" is standard input. */
CAROM_API carom_document *carom_document_read(const char *path, carom_error *error);

/* Reads `length` bytes of any of those. Messages call them `name`. */
CAROM_API carom_document *carom_document_parse(const char *text, size_t length, const char *name,
                                               carom_error *error);

CAROM_API void carom_document_free(carom_document *document);

/* Continuous if the file has `coordinates`, and otherwise a world of balls. */
CAROM_API carom_document_kind carom_document_get_kind(const carom_document *document);

/* How many of its `unknowns` have not been set. Only carom_cases_find takes a world with any. */
CAROM_API size_t carom_document_unknown_count(const carom_document *document);

/* Replaces the formula of a name under `let`, or gives one to an unknown. It is an error if there
 * is no such name. */
CAROM_API bool carom_document_set(carom_document *document, const char *name, const char *formula,
                                  carom_error *error);

/* YAML that reads back as this document, with its settings, and with each value on the line that it
 * had. Comments are left out. Release it with carom_free. */
CAROM_API char *carom_document_write(const carom_document *document);

CAROM_END

#endif
