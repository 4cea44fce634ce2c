/* A binary heap in an array. The functions are inline, so that the item size and the comparison
 * are compiled in. */
#ifndef CAROM_BASE_HEAP_H
#define CAROM_BASE_HEAP_H

#include <stdbool.h>
#include <string.h>

enum { HEAP_MAX_ITEM_SIZE = 64 };

typedef struct HeapOrder {
    size_t size;
    bool (*precedes)(const void *a, const void *b, void *context);
    void *context;
} HeapOrder;

#define HEAP_INLINE static inline __attribute__((always_inline))

/* Restores the heap after an item has been put at its end. */
HEAP_INLINE void heap_sift_up(void *items, size_t count, HeapOrder order) {
    char *base = items;
    _Alignas(16) char held[HEAP_MAX_ITEM_SIZE];
    size_t at = count - 1;
    memcpy(held, base + at * order.size, order.size);
    for (; at > 0 && order.precedes(held, base + (at - 1) / 2 * order.size, order.context);
         at = (at - 1) / 2)
        memcpy(base + at * order.size, base + (at - 1) / 2 * order.size, order.size);
    memcpy(base + at * order.size, held, order.size);
}

/* Removes the first item. The heap then has count - 1 items. */
HEAP_INLINE void heap_remove_first(void *items, size_t count, HeapOrder order) {
    char *base = items;
    const char *last = base + --count * order.size;
    size_t at = 0;
    for (size_t child = 1; child < count; child = 2 * at + 1) {
        char *first = base + child * order.size;
        child += child + 1 < count && order.precedes(first + order.size, first, order.context);
        if (!order.precedes(base + child * order.size, last, order.context))
            break;
        memcpy(base + at * order.size, base + child * order.size, order.size);
        at = child;
    }
    if (count > 0)
        memcpy(base + at * order.size, last, order.size);
}

#endif
