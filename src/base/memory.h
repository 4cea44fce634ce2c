/* Allocation. Like GMP and FLINT, it aborts when memory runs out, so callers bound sizes first. */
#ifndef CAROM_BASE_MEMORY_H
#define CAROM_BASE_MEMORY_H

#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a parameter that one implementation of an interface has no use for. */
#define IGNORED __attribute__((unused))

/* Runs `release(&variable)` when the variable goes out of scope. */
#define SCOPED(release) __attribute__((cleanup(release)))

enum { CACHE_LINE = 64 };

/* Asks the cache for bytes that will soon be used. GCC drops calls that do nothing but prefetch,
 * and the empty statement prevents that. */
static inline void memory_prefetch(const void *start, size_t bytes) {
    __asm__ volatile("");
    for (size_t i = 0; i < bytes; i += CACHE_LINE)
        __builtin_prefetch((const char *)start + i);
    __builtin_prefetch((const char *)start + bytes - 1);
}

/* `count` zeroed items. Never NULL, even for none. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
/* The same, starting on a line of the cache. */
void *memory_new_aligned(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_copy_text(const char *text, size_t length) __attribute__((returns_nonnull));
char *memory_copy_string(const char *text) __attribute__((returns_nonnull));

/* A growing array. All zero is an empty one. */
#define LIST(Item)       \
    struct {             \
        Item *items;     \
        size_t count;    \
        size_t capacity; \
    }

/* Makes room for one more item after `count`, and returns the array. */
static inline void *list_grow(void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count < *capacity)
        return items;
    *capacity = 2 * count + 4;
    return memory_resize(items, *capacity, size);
}

/* Just past the last item. An empty list may have no array, and C does not let NULL be added to. */
#define LIST_END(list) ((list).count ? (list).items + (list).count : (list).items)

/* Appends an item. `list` is evaluated more than once. */
#define LIST_PUSH(list, ...)                                                             \
    ((list).items =                                                                      \
         list_grow((list).items, (list).count, &(list).capacity, sizeof(*(list).items)), \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#endif
