#include "study/budget.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LINE = 4096, LARGE_BYTES = 8 << 20 };

/* Lowers `most` to the number in a file, if there is one. */
static void heed_file(size_t *most, const char *folder, const char *group, const char *name) {
    char text[2 * LINE];
    (void)snprintf(text, sizeof text, "%s%s/%s", folder, group, name);
    FILE *file = fopen(text, "r");
    if (!file)
        return;
    size_t bytes = fgets(text, LINE, file) ? strtoull(text, NULL, 10) : 0;
    if (bytes > 0 && bytes < *most)
        *most = bytes;
    (void)fclose(file);
}

/* Containers and batch jobs are limited by Linux's control groups: the process's own, or any above
 * it. A line of the list is "number:controllers:/path". */
static void heed_groups(size_t *most) {
    FILE *list = fopen("/proc/self/cgroup", "r");
    char line[LINE];
    while (list && fgets(line, sizeof line, list)) {
        char *group = strchr(line, '/');
        if (!group || !(strstr(line, "::/") || strstr(line, "memory")))
            continue;
        for (char *end = group + strcspn(group, "\n"); end; end = strrchr(group, '/')) {
            *end = '\0';
            heed_file(most, "/sys/fs/cgroup", group, "memory.max");
            heed_file(most, "/sys/fs/cgroup/memory", group, "memory.limit_in_bytes");
        }
    }
    if (list)
        (void)fclose(list);
}

size_t budget_default(void) {
    long pages = sysconf(_SC_PHYS_PAGES);
    size_t most = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : (size_t)1 << 32;
    const int limits[] = {RLIMIT_AS, RLIMIT_DATA};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit limit;
        if (getrlimit(limits[i], &limit) == 0 && limit.rlim_cur < most)
            most = limit.rlim_cur;
    }
    heed_groups(&most);
    return most / 2;
}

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
