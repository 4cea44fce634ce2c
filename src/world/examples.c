#include "base/error.h"
#include "base/text.h"
#include "world/example_texts.h"

#include <string.h>

const carom_example *carom_example_at(size_t index) {
    return index < EXAMPLE_COUNT ? &EXAMPLES[index] : NULL;
}

const carom_example *carom_example_find(const char *name, carom_error *error) {
    Nearest nearest = {.word = name};
    for (size_t i = 0; i < EXAMPLE_COUNT; i++) {
        if (strcmp(name, EXAMPLES[i].name) == 0)
            return &EXAMPLES[i];
        nearest_offer(&nearest, EXAMPLES[i].name);
    }
    error_set(error, "there is no example '%s'", name);
    error_append(error,
                 nearest_is_close(&nearest) ? "; did you mean '%s'?" : "; the nearest is '%s'",
                 nearest.best);
    return NULL;
}

carom_document *carom_example_read(const char *name, carom_error *error) {
    const carom_example *example = carom_example_find(name, error);
    return example ? carom_document_parse(example->text, strlen(example->text), name, error) : NULL;
}
