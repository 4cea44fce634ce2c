#include "study/budget.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE_BYTES = 8 << 20 };

/* Small pages would cost a large search a fifth of its time, in faults that threads queue for. The
 * advice covers whole pages, so that it does not split the allocator's mapping. */
static void *with_large_pages(void *items, size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes >= LARGE_BYTES) {
        size_t before = (uintptr_t)items % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)items - before, before + bytes, MADV_HUGEPAGE);
    }
#endif
    return items;
}

void *budget_reserve(Budget *budget, void *items, size_t count, size_t *capacity, size_t size) {
    if (items && count <= *capacity)
        return items;
    size_t room = *capacity + *capacity / 4 + 4;
    room = room < count ? count : room;
    budget->used += (room - *capacity) * size;
    *capacity = room;
    return with_large_pages(memory_resize(items, room, size), room * size);
}
