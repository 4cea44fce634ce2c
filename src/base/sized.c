#include "base/sized.h"

#include <string.h>

enum { MOST_SIZE = 1 << 12 };

static size_t size_of(const void *sized) {
    size_t size = 0;
    memcpy(&size, sized, sizeof size);
    return size;
}

static void copy_fields(void *to, size_t to_size, const void *from, size_t from_size) {
    size_t shared = to_size < from_size ? to_size : from_size;
    memcpy(to, from, shared);
    memcpy(to, &to_size, sizeof to_size);
}

void sized_give(void *theirs, size_t size, const void *ours, size_t our_size) {
    if (size < sizeof size)
        return;
    memset(theirs, 0, size);
    copy_fields(theirs, size, ours, our_size);
}

bool sized_check(const void *theirs, size_t our_size, carom_error *error) {
    if (!theirs)
        return true;
    size_t size = size_of(theirs);
    if (size < sizeof size || size > MOST_SIZE || size % sizeof size != 0)
        return error_set(error, "the options must start as the library's defaults, which set "
                                "their 'size'");
    for (size_t i = our_size; i < size; i++)
        if (((const char *)theirs)[i] != 0)
            return error_set(error, "an option is set that Carom %s does not have",
                             carom_version());
    return true;
}

bool sized_take(void *ours, const void *theirs, carom_error *error) {
    if (!sized_check(theirs, size_of(ours), error))
        return false;
    if (theirs)
        copy_fields(ours, size_of(ours), theirs, size_of(theirs));
    return true;
}
