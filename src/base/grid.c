#include "base/space.h"

#include "base/transfer.h"

#include <math.h>

enum { NONE = -1, UNBOUNDED = 1001 };

/* An item is in two lists: that of its bucket, and that of its level. */
enum { BY_BUCKET, BY_LEVEL, LIST_KINDS };

typedef struct Item {
    Box box;
    struct {
        int32_t before, after;
    } links[LIST_KINDS];
    int32_t level; /* NONE until it is placed */
    uint32_t bucket;
    uint64_t seen; /* the last search that found it */
} Item;

typedef struct Level {
    int exponent;
    double scale;  /* cells for each unit of length: 2^-exponent */
    double widest; /* no box here has had a longer side */
    size_t count;
    int32_t first;
} Level;

struct Grid {
    int dimension;
    Item *items;
    int32_t *buckets;
    int bucket_bits;
    LIST(Level) levels;
    uint64_t searches;
};

Grid *grid_new(size_t count, int dimension) {
    Grid *grid = memory_new(1, sizeof *grid);
    grid->dimension = dimension;
    grid->items = memory_new(count, sizeof *grid->items);
    for (size_t i = 0; i < count; i++)
        grid->items[i].level = NONE;
    grid->bucket_bits = 4;
    while ((size_t)1 << grid->bucket_bits < 4 * count)
        grid->bucket_bits++;
    grid->buckets = memory_new((size_t)1 << grid->bucket_bits, sizeof *grid->buckets);
    for (size_t i = 0; i < (size_t)1 << grid->bucket_bits; i++)
        grid->buckets[i] = NONE;
    return grid;
}

void grid_free(Grid *grid) {
    if (!grid)
        return;
    free(grid->levels.items);
    free(grid->buckets);
    free(grid->items);
    free(grid);
}

/* Searches need only that this never decreases as the coordinate grows. */
static int64_t cell_of(const Level *level, double coordinate) {
    double scaled = coordinate * level->scale;
    if (!(fabs(scaled) < 0x1p61))
        return scaled > 0 ? INT64_C(1) << 61 : -(INT64_C(1) << 61);
    int64_t cell = (int64_t)scaled;
    return cell - ((double)cell > scaled);
}

static uint32_t bucket_of(const Grid *grid, const Level *level, const int64_t *cell) {
    uint64_t key =
        (uint64_t)cell[0] * 0x9e3779b97f4a7c15U + (uint64_t)cell[1] * 0xc13fa9a902a6328fU +
        (uint64_t)cell[2] * 0x91e10da5c79e7b1dU + (uint64_t)level->exponent * 0xd1b54a32d192ed03U;
    return (uint32_t)(key >> (64 - grid->bucket_bits));
}

static void link_item(Grid *grid, int32_t item, int kind, int32_t *first) {
    grid->items[item].links[kind].before = NONE;
    grid->items[item].links[kind].after = *first;
    if (*first != NONE)
        grid->items[*first].links[kind].before = item;
    *first = item;
}

static void unlink_item(Grid *grid, int32_t item, int kind, int32_t *first) {
    int32_t before = grid->items[item].links[kind].before;
    int32_t after = grid->items[item].links[kind].after;
    *(before == NONE ? first : &grid->items[before].links[kind].after) = after;
    if (after != NONE)
        grid->items[after].links[kind].before = before;
}

/* The level for a box with this longest side. An empty level is reused. */
static int32_t level_for(Grid *grid, double side) {
    int exponent = UNBOUNDED;
    if (side < 0x1p1000)
        (void)frexp(side > 0x1p-1000 ? side : 0x1p-1000, &exponent);
    size_t vacant = grid->levels.count;
    for (size_t i = 0; i < grid->levels.count; i++) {
        if (grid->levels.items[i].exponent == exponent)
            return (int32_t)i;
        if (grid->levels.items[i].count == 0)
            vacant = i;
    }
    if (vacant == grid->levels.count)
        LIST_PUSH(grid->levels, (Level){0});
    grid->levels.items[vacant] = (Level){exponent, ldexp(1, -exponent), 0, 0, NONE};
    return (int32_t)vacant;
}

static uint32_t bucket_for(const Grid *grid, const Item *entry) {
    const Level *level = &grid->levels.items[entry->level];
    int64_t cell[MAX_DIMENSION] = {0};
    for (int k = 0; k < grid->dimension; k++)
        cell[k] = cell_of(level, entry->box.low[k]);
    return bucket_of(grid, level, cell);
}

void grid_place(Grid *grid, uint32_t item, const Box *box) {
    Item *entry = &grid->items[item];
    if (entry->level != NONE) {
        Level *old = &grid->levels.items[entry->level];
        unlink_item(grid, (int32_t)item, BY_LEVEL, &old->first);
        unlink_item(grid, (int32_t)item, BY_BUCKET, &grid->buckets[entry->bucket]);
        old->count--;
    }
    double side = 0;
    for (int k = 0; k < grid->dimension; k++) {
        /* The factor makes up for the rounding of the difference. */
        double length = (box->high[k] - box->low[k]) * (1 + 0x1p-50);
        side = length <= side ? side : (isnan(length) ? INFINITY : length);
    }
    entry->box = *box;
    entry->level = level_for(grid, side);
    Level *level = &grid->levels.items[entry->level];
    level->widest = side > level->widest ? side : level->widest;
    level->count++;
    entry->bucket = bucket_for(grid, entry);
    link_item(grid, (int32_t)item, BY_LEVEL, &level->first);
    link_item(grid, (int32_t)item, BY_BUCKET, &grid->buckets[entry->bucket]);
}

const Box *grid_box(const Grid *grid, uint32_t item) {
    return &grid->items[item].box;
}

static void search_list(Grid *grid, int32_t first, int kind, const Box *box, Indices *found) {
    for (int32_t at = first; at != NONE; at = grid->items[at].links[kind].after) {
        Item *item = &grid->items[at];
        if (boxes_meet(&item->box, box) && item->seen != grid->searches) {
            item->seen = grid->searches;
            LIST_PUSH(*found, (uint32_t)at);
        }
    }
}

/* A box that meets this one has its low corner between low - widest and high. That corner is a
 * double, so rounding the difference can't step over it. */
static void search_level(Grid *grid, const Level *level, const Box *box, Indices *found) {
    int64_t from[MAX_DIMENSION] = {0};
    int64_t to[MAX_DIMENSION] = {0};
    double cells = level->exponent == UNBOUNDED ? INFINITY : 1;
    for (int k = 0; k < grid->dimension && cells < (double)level->count; k++) {
        from[k] = cell_of(level, box->low[k] - level->widest);
        to[k] = cell_of(level, box->high[k]);
        cells *= (double)(to[k] - from[k] + 1);
    }
    if (cells >= (double)level->count) {
        search_list(grid, level->first, BY_LEVEL, box, found);
        return;
    }
    int64_t cell[MAX_DIMENSION];
    for (cell[2] = from[2]; cell[2] <= to[2]; cell[2]++)
        for (cell[1] = from[1]; cell[1] <= to[1]; cell[1]++)
            for (cell[0] = from[0]; cell[0] <= to[0]; cell[0]++)
                search_list(grid, grid->buckets[bucket_of(grid, level, cell)], BY_BUCKET, box,
                            found);
}

void grid_search(Grid *grid, const Box *box, Indices *found) {
    found->count = 0;
    grid->searches++;
    for (size_t i = 0; i < grid->levels.count; i++)
        if (grid->levels.items[i].count > 0)
            search_level(grid, &grid->levels.items[i], box, found);
}

TRANSFER_KNOWS(Grid, 64);
TRANSFER_KNOWS(Item, 80);
TRANSFER_KNOWS(Level, 40);

static int32_t *head_of(Grid *grid, const Item *entry, int kind) {
    return kind == BY_BUCKET ? &grid->buckets[entry->bucket]
                             : &grid->levels.items[entry->level].first;
}

/* The items that are placed go list by list, each list from its end. */
static void transfer_lists(Grid *grid, size_t count, int kind, Transfer *transfer) {
    Indices order = {0};
    bool *seen = memory_new(count, sizeof *seen);
    size_t placed = 0;
    for (size_t i = 0; i < count; i++) {
        const Item *entry = &grid->items[i];
        placed += entry->level != NONE;
        if (transfer->out && entry->level != NONE && entry->links[kind].after == NONE)
            for (int32_t at = (int32_t)i; at != NONE; at = grid->items[at].links[kind].before)
                LIST_PUSH(order, (uint32_t)at);
    }
    WHILE_SOUND(transfer, i, placed) {
        uint32_t item = i < order.count ? order.items[i] : 0;
        const Item *entry = &grid->items[TRANSFER_INDEX(transfer, item, count)];
        if (transfer_require(transfer, entry->level != NONE && !seen[item]) && !transfer->out)
            link_item(grid, (int32_t)item, kind, head_of(grid, entry, kind));
        seen[item] = true;
    }
    free(seen);
    free(order.items);
}

void grid_transfer(Grid *grid, size_t count, Transfer *transfer) {
    TRANSFER_LENGTH(transfer, grid->levels);
    WHILE_SOUND(transfer, i, grid->levels.count) {
        Level *level = &grid->levels.items[i];
        TRANSFER(transfer, level->exponent, -UNBOUNDED, UNBOUNDED);
        transfer_double(transfer, &level->widest);
        transfer_require(transfer, level->widest >= 0);
        if (transfer_is_reading(transfer))
            *level = (Level){level->exponent, ldexp(1, -level->exponent), level->widest, 0, NONE};
    }
    WHILE_SOUND(transfer, i, count) {
        Item *entry = &grid->items[i];
        if (TRANSFER(transfer, entry->level, NONE, (int64_t)grid->levels.count - 1) == NONE)
            continue;
        box_transfer(&entry->box, grid->dimension, transfer);
        entry->bucket = bucket_for(grid, entry);
        grid->levels.items[entry->level].count += transfer_is_reading(transfer);
    }
    for (int kind = 0; kind < LIST_KINDS; kind++)
        transfer_lists(grid, count, kind, transfer);
}

void box_transfer(Box *box, int dimension, Transfer *transfer) {
    transfer_doubles(transfer, box->low, dimension);
    transfer_doubles(transfer, box->high, dimension);
    for (int k = 0; k < dimension; k++)
        transfer_require(transfer, box->low[k] <= box->high[k]);
}

static int by_index(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

void indices_sort(Indices *indices) {
    if (indices->count > 1)
        qsort(indices->items, indices->count, sizeof(uint32_t), by_index);
}
