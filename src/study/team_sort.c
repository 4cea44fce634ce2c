/* A merge sort, whose first runs are sorted by qsort. */
#include "study/team.h"

#include <string.h>

enum { SHORTEST_RUN = 1024 };

typedef struct Sorter {
    char *items, *spare;
    size_t count, size;
    size_t run; /* the length of the runs that are being made */
    int (*compare)(const void *, const void *);
} Sorter;

static void sort_run(void *context, size_t index, IGNORED Hand *hand) {
    const Sorter *sorter = context;
    Stretch run = stretch_at(index, sorter->count, sorter->run);
    qsort(sorter->items + run.from * sorter->size, run.to - run.from, sorter->size,
          sorter->compare);
}

static void merge_halves(void *context, size_t index, IGNORED Hand *hand) {
    const Sorter *sorter = context;
    size_t size = sorter->size;
    Stretch run = stretch_at(index, sorter->count, sorter->run);
    const char *left = sorter->items + run.from * size;
    const char *end = sorter->items + run.to * size;
    const char *middle = run.to - run.from > sorter->run / 2 ? left + sorter->run / 2 * size : end;
    const char *right = middle;
    for (char *out = sorter->spare + run.from * size; left < middle || right < end; out += size) {
        const char **next =
            right == end || (left < middle && sorter->compare(left, right) < 0) ? &left : &right;
        memcpy(out, *next, size);
        *next += size;
    }
}

void team_sort(Team *team, void *items, size_t count, size_t size,
               int (*compare)(const void *, const void *)) {
    size_t run = stretch_count(count, team->size);
    Sorter sorter = {items, NULL, count, size, run < SHORTEST_RUN ? SHORTEST_RUN : run, compare};
    team_do(team, stretch_count(count, sorter.run), sort_run, &sorter);
    if (sorter.run >= count)
        return;
    char *spare = sorter.spare = memory_new(count, size);
    while (sorter.run < count) {
        sorter.run *= 2;
        team_do(team, stretch_count(count, sorter.run), merge_halves, &sorter);
        char *merged = sorter.spare;
        sorter.spare = sorter.items;
        sorter.items = merged;
    }
    if (sorter.items != items)
        memcpy(items, sorter.items, count * size);
    free(spare);
}
