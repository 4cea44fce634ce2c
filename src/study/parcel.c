#include "study/parcel.h"

#include "base/flint.h"

#include <string.h>

_Static_assert(GMP_NUMB_BITS == 64, "a row's words must serve as GMP's limbs");

/* A note is a row's number, or this and the place of its slot. */
static const uint64_t FRESH = (uint64_t)1 << 63;

static const size_t LARGE_PAGE = 2 << 20;

/* Nearly every slot and row misses the cache, so they are asked for this many turns ahead. */
enum { SLOTS_AHEAD = 12, ROWS_AHEAD = 6, WORDS_IN_LINE = 8 };

typedef struct Arrival {
    uint64_t *row;
    uint32_t hash, parcel;
} Arrival;

typedef struct Matcher {
    Parcel *const *parcels;
    size_t count;
    const Rows *rows;
    struct {
        size_t bytes;
        uint32_t fresh[MOST_PARCELS];
    } * results; /* for each shelf */
} Matcher;

static size_t shelf_number(uint32_t hash, int bits) {
    return (size_t)((uint64_t)hash << bits >> 32);
}

void parcel_clear(Parcel *parcel) {
    free(parcel->words);
    free(parcel->hashes);
    free(parcel->order);
    *parcel = (Parcel){0};
}

void parcel_seal(Parcel *parcel, const Rows *rows) {
    if (parcel->count > parcel->sealed_room) {
        parcel->sealed_room = parcel->count + parcel->count / 2;
        parcel->hashes = memory_resize(parcel->hashes, parcel->sealed_room, sizeof(uint32_t));
        parcel->order = memory_resize(parcel->order, parcel->sealed_room, sizeof(uint32_t));
    }
    uint32_t *starts = memset(parcel->starts, 0, sizeof parcel->starts);
    for (size_t i = 0; i < parcel->count; i++) {
        parcel->hashes[i] = rows_hash(rows, parcel_at(parcel, rows, i));
        starts[shelf_number(parcel->hashes[i], SHELF_BITS)]++;
    }
    for (size_t shelf = 0; shelf < MOST_SHELVES; shelf++)
        starts[shelf + 1] += starts[shelf];
    for (size_t i = parcel->count; i-- > 0;)
        parcel->order[--starts[shelf_number(parcel->hashes[i], SHELF_BITS)]] = (uint32_t)i;
}

/* Equal rows have one hash, so they are in their own order even if there is only one shelf. */
static Arrival *gather(size_t *count, const Matcher *matcher, size_t shelf) {
    size_t each = MOST_SHELVES >> matcher->rows->shelf_bits;
    *count = 0;
    for (size_t i = 0; i < matcher->count; i++) {
        const uint32_t *starts = matcher->parcels[i]->starts + shelf * each;
        *count += starts[each] - starts[0];
    }
    Arrival *arrivals = memory_new(*count, sizeof *arrivals);
    Arrival *next = arrivals;
    for (uint32_t i = 0; i < matcher->count; i++) {
        const Parcel *parcel = matcher->parcels[i];
        for (size_t k = parcel->starts[shelf * each]; k < parcel->starts[(shelf + 1) * each]; k++)
            *next++ = (Arrival){parcel_at(parcel, matcher->rows, parcel->order[k]),
                                parcel->hashes[parcel->order[k]], i};
    }
    return arrivals;
}

/* Until it is delivered, a new row is numbered by its place among the shelf's arrivals. */
static uint64_t *row_in(uint64_t slot, const Rows *rows, const Arrival *arrivals) {
    size_t number = (uint32_t)slot - 1;
    return number < rows->count ? rows_at(rows, number) : arrivals[number - rows->count].row;
}

/* The first place from `place` on whose slot is empty or has this hash. */
static size_t probe(const Shelf *shelf, size_t place, uint32_t hash) {
    place &= shelf->slot_count - 1;
    while (shelf->slots[place] && shelf->slots[place] >> 32 != hash)
        place = (place + 1) & (shelf->slot_count - 1);
    return place;
}

static inline __attribute__((always_inline)) void fetch_row(const uint64_t *row, size_t width) {
    for (size_t i = 0; i < width; i += WORDS_IN_LINE)
        __builtin_prefetch(row + i, 1);
    __builtin_prefetch(row + width, 1);
}

/* True if it is new. */
static bool match(Shelf *shelf, const Rows *rows, const Arrival *arrivals, size_t index) {
    uint64_t *row = arrivals[index].row;
    uint32_t hash = arrivals[index].hash;
    size_t limbs = rows->width - rows->key - 1;
    size_t place = probe(shelf, hash, hash);
    for (; shelf->slots[place]; place = probe(shelf, place + 1, hash)) {
        uint64_t *held = row_in(shelf->slots[place], rows, arrivals);
        if (memcmp(held, row, rows->key * sizeof *row) != 0)
            continue;
        mp_limb_t *sum = (mp_limb_t *)held + rows->key + 1;
        if (limbs > 0)
            mpn_add_n(sum, sum, (const mp_limb_t *)row + rows->key + 1, (mp_size_t)limbs);
        row[rows->width] = (uint32_t)shelf->slots[place] - 1;
        return false;
    }
    shelf->slots[place] = (uint64_t)hash << 32 | (rows->count + index + 1);
    shelf->count++;
    row[rows->width] = FRESH | place;
    return true;
}

static void match_shelf(void *context, size_t number, IGNORED Hand *hand) {
    const Matcher *matcher = context;
    const Rows *rows = matcher->rows;
    size_t count = 0;
    Arrival *arrivals = gather(&count, matcher, number);
    Shelf shelf = rows->shelves[number];
    matcher->results[number].bytes = shelf_reserve(&shelf, count);
    for (size_t i = 0; i < count; i++) {
        if (i + SLOTS_AHEAD < count)
            __builtin_prefetch(
                &shelf.slots[arrivals[i + SLOTS_AHEAD].hash & (shelf.slot_count - 1)], 1);
        if (i + ROWS_AHEAD < count) {
            const Arrival *soon = &arrivals[i + ROWS_AHEAD];
            uint64_t slot = shelf.slots[probe(&shelf, soon->hash, soon->hash)];
            fetch_row(soon->row, rows->width);
            if (slot)
                fetch_row(row_in(slot, rows, arrivals), rows->width);
        }
        matcher->results[number].fresh[arrivals[i].parcel] += match(&shelf, rows, arrivals, i);
    }
    rows->shelves[number] = shelf;
    free(arrivals);
}

static void touch_page(void *context, size_t index, IGNORED Hand *hand) {
    ((volatile char *)context)[index * LARGE_PAGE] = 0;
}

/* A round's new rows fill about one large page, and every thread would wait while the system clears
 * it. So they have it clear several at once, beyond the rows that there are. */
static void touch_ahead(Rows *rows, size_t count, Team *team) {
    size_t row = rows->width * sizeof *rows->words;
    if (team->size == 1 || count * row <= FLINT_MAX(rows->touched, 4 * LARGE_PAGE))
        return;
    size_t from = FLINT_MAX(rows->touched, rows->count * row);
    rows->touched = FLINT_MIN(count * row + 4 * team->size * LARGE_PAGE, rows->capacity * row);
    team_do(team, stretch_count(rows->touched - from, LARGE_PAGE), touch_page,
            (char *)rows->words + from);
}

void parcels_match(Parcel *const *parcels, size_t count, Rows *rows, Team *team) {
    size_t arrivals = 0;
    for (size_t i = 0; i < count; i++)
        arrivals += parcels[i]->count;
    size_t shelves = rows_prepare_shelves(rows, arrivals);
    Matcher matcher = {parcels, count, rows, memory_new(shelves, sizeof *matcher.results)};
    team_do(team, shelves, match_shelf, &matcher);
    size_t next = rows->count;
    for (size_t i = 0; i < count; i++) {
        parcels[i]->first = next;
        for (size_t shelf = 0; shelf < shelves; shelf++)
            next += matcher.results[shelf].fresh[i];
        parcels[i]->fresh = next - parcels[i]->first;
    }
    for (size_t shelf = 0; shelf < shelves; shelf++)
        rows->budget->used += matcher.results[shelf].bytes;
    free(matcher.results);
    rows_reserve(rows, next - rows->count);
    touch_ahead(rows, next, team);
    rows->count = next;
}

void parcel_deliver(Parcel *parcel, const Rows *rows) {
    size_t number = parcel->first;
    for (size_t i = 0; i < parcel->count; i++) {
        uint64_t *row = parcel_at(parcel, rows, i);
        uint64_t note = row[rows->width];
        if (!(note & FRESH))
            continue;
        uint32_t hash = parcel->hashes[i];
        memcpy(rows_at(rows, number), row, rows->width * sizeof *row);
        row[rows->width] = number++;
        rows->shelves[shelf_number(hash, rows->shelf_bits)].slots[note & ~FRESH] =
            (uint64_t)hash << 32 | number;
    }
}
