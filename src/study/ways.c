#include "study/ways.h"

/* A way brings a leaf with it, and each has a fraction: four integers, each with GMP's and the
 * allocator's headers. They are charged at once, so that every way that is found can be used. */
enum { WAY_BYTES = 288 };

uint32_t ways_step(Ways *ways, Budget *budget, uint32_t before, size_t contact) {
    BUDGET_PUSH(budget, ways->trail, (Step){before, (uint32_t)contact});
    return (uint32_t)ways->trail.count;
}

void ways_extend_trail(Ways *ways, Budget *budget, size_t count) {
    ways->trail.items =
        budget_reserve(budget, ways->trail.items, count, &ways->trail.capacity, sizeof(Step));
    ways->trail.count = count;
}

size_t way_bytes(size_t limbs) {
    return WAY_BYTES + 4 * limbs * sizeof(ulong);
}

Way *ways_add(Ways *ways, Budget *budget, uint32_t last, size_t limbs) {
    size_t bytes = way_bytes(limbs);
    ways->charged += bytes;
    budget->used += bytes;
    BUDGET_PUSH(budget, ways->list, (Way){.chance = {0, 1}, .last = last});
    return &ways->list.items[ways->list.count - 1];
}

void ways_path(Indices *path, const Ways *ways, size_t way) {
    path->count = 0;
    for (uint32_t at = ways->list.items[way].last; at; at = ways->trail.items[at - 1].before)
        LIST_PUSH(*path, ways->trail.items[at - 1].contact);
    for (size_t i = 0; 2 * i + 1 < path->count; i++) {
        uint32_t held = path->items[i];
        path->items[i] = path->items[path->count - 1 - i];
        path->items[path->count - 1 - i] = held;
    }
}

void ways_clear(Ways *ways, Budget *budget) {
    for (size_t i = 0; i < ways->list.count; i++)
        fmpq_clear(&ways->list.items[i].chance);
    budget->used -= ways->charged;
    BUDGET_FREE(budget, ways->list);
    BUDGET_FREE(budget, ways->trail);
    *ways = (Ways){0};
}
