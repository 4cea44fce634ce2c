#include "scratch.h"

#include <string.h>
#include <unistd.h>

Scratch scratch_of_bytes(const char *bytes, size_t length) {
    Scratch scratch = {"/tmp/carom-verify-XXXXXX"};
    int file = mkstemp(scratch.path);
    cr_assert(file >= 0);
    cr_assert_eq(write(file, bytes, length), (ssize_t)length);
    close(file);
    return scratch;
}

Scratch scratch_of(const char *text) {
    return scratch_of_bytes(text, strlen(text));
}

void scratch_remove(Scratch *scratch) {
    unlink(scratch->path);
}
