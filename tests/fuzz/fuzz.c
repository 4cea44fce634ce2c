#include "fuzz.h"

void fuzz_require(bool kept, const char *promise, const char *seen) {
    if (kept)
        return;
    (void)fprintf(stderr, "broken promise: %s: %s\n", promise, seen);
    abort();
}

void fuzz_check_refusal(const carom_error *error) {
    fuzz_require(error->code != CAROM_OK && *error->message, "a refusal says why", error->message);
}

bool fuzz_count_down(void *context, double share IGNORED) {
    return --*(int *)context > 0;
}

Nameless nameless_new(const char *bytes, size_t length) {
    Nameless nameless = {.file = tmpfile()};
    fuzz_require(nameless.file && fwrite(bytes, 1, length, nameless.file) == length &&
                     fflush(nameless.file) == 0,
                 "a temporary file can be written", "it can't");
    (void)snprintf(nameless.path, sizeof nameless.path, "/dev/fd/%d", fileno(nameless.file));
    return nameless;
}

void nameless_clear(Nameless *nameless) {
    (void)fclose(nameless->file);
}
