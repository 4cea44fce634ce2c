#include "base/quota.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { LINE = 4096 };

/* The three ways in which a process's memory is counted and limited. */
enum { ADDRESSES, RESIDENT, DATA, MEASURES };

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

static size_t own_limit(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur < SIZE_MAX ? limit.rlim_cur
                                                                         : SIZE_MAX;
}

/* Returns the least. */
static size_t find_limits(size_t limits[MEASURES]) {
    long pages = sysconf(_SC_PHYS_PAGES);
    limits[RESIDENT] = pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : UINT32_MAX;
    heed_groups(&limits[RESIDENT]);
    limits[ADDRESSES] = own_limit(RLIMIT_AS);
    limits[DATA] = own_limit(RLIMIT_DATA);
    size_t least = SIZE_MAX;
    for (int i = 0; i < MEASURES; i++)
        least = limits[i] < least ? limits[i] : least;
    return least;
}

/* Linux lists them in pages, as the first, second and sixth numbers. Elsewhere they are taken as 0.
 */
static void find_usage(double usage[MEASURES]) {
    char line[LINE] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    if (file && !fgets(line, sizeof line, file))
        *line = '\0';
    if (file)
        (void)fclose(file);
    char *at = line;
    for (int i = 0; i < 6; i++)
        usage[i < DATA ? i : DATA] = (double)strtoull(at, &at, 10) * (double)sysconf(_SC_PAGESIZE);
}

size_t quota_budget(size_t asked) {
    size_t limits[MEASURES];
    return asked ? asked : find_limits(limits) / 2;
}

bool quota_covers(size_t asked, double bytes) {
    return (!asked && bytes < SMALL_MEMORY) || bytes <= (double)quota_budget(asked);
}

bool quota_has_room(double bytes) {
    size_t limits[MEASURES];
    double usage[MEASURES];
    double kept = (double)find_limits(limits) / 8;
    find_usage(usage);
    for (int i = 0; i < MEASURES; i++)
        if (usage[i] + bytes + kept > (double)limits[i])
            return false;
    return true;
}

bool quota_refuse(carom_error *error, const char *what, double bytes, size_t asked) {
    return error_set(error, "%s needs about %.0f MiB, which is past the memory budget of %zu MiB",
                     what, ceil(bytes / MEBIBYTE), quota_budget(asked) / MEBIBYTE);
}

bool meter_ask(Meter *meter, size_t bytes, carom_error *error) {
    size_t limits[MEASURES];
    meter->unasked = 0;
    return quota_has_room((double)bytes) ||
           error_set(error, "this is too large for the limit on memory, which is %zu MiB here",
                     find_limits(limits) / MEBIBYTE);
}
