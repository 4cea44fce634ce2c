/* From the bytes of a file to UTF-8. */
#ifndef CAROM_BASE_ENCODING_H
#define CAROM_BASE_ENCODING_H

#include "base/text.h"

typedef struct Encoding {
    const char *name;    /* as iconv knows it; NULL for UTF-8 */
    size_t mark;         /* the bytes of its byte order mark */
    const char *refusal; /* what to do instead, if the file is no text at all */
} Encoding;

/* Told from a file's first bytes, by the rule of YAML 1.2. */
Encoding encoding_of(const char *bytes, size_t length);

/* Adds the bytes as UTF-8. If some are not of that encoding, stops there and returns false. */
bool text_add_decoded(Text *text, const char *bytes, size_t length, const char *encoding);

#endif
