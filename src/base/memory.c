#include "base/memory.h"

#include <stdint.h>
#include <string.h>

void *memory_new(size_t count, size_t size) {
    void *items = calloc(count ? count : 1, size);
    if (!items)
        abort();
    return items;
}

void *memory_new_aligned(size_t count, size_t size) {
    size_t bytes = 0;
    void *items = NULL;
    if (__builtin_mul_overflow(count, size, &bytes) ||
        posix_memalign(&items, CACHE_LINE, bytes ? bytes : 1) != 0)
        abort();
    return memset(items, 0, bytes);
}

void *memory_resize(void *items, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        abort();
    void *moved = realloc(items, bytes ? bytes : 1);
    if (!moved)
        abort();
    return moved;
}

char *memory_copy_text(const char *text, size_t length) {
    char *copy = memory_new(length + 1, 1);
    memcpy(copy, text, length);
    return copy;
}

char *memory_copy_string(const char *text) {
    return memory_copy_text(text, strlen(text));
}
