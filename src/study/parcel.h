/* Adding many rows to a set on several threads, with just the result of adding them one by one.
 *
 * Jobs each fill a parcel and seal it. Then parcels_match has a job for each shelf, which takes the
 * rows that belong there in their order, and finds those that are new. That fixes their numbers,
 * and jobs again each deliver a parcel.
 *
 * After its key, a row has one word that the first of equal rows keeps. Any further words are the
 * limbs of a whole number, and those of equal rows are added up. The sum must fit. */
#ifndef CAROM_STUDY_PARCEL_H
#define CAROM_STUDY_PARCEL_H

#include "study/rows.h"
#include "study/team.h"

enum { MOST_PARCELS = 64 };

/* All zero is an empty one, and it may be used again for any set. */
typedef struct Parcel {
    uint64_t *words; /* each row, and then a note of what became of it */
    size_t count, room;
    uint32_t *hashes, *order; /* for each row; and the rows by their shelves */
    size_t sealed_room;
    uint32_t starts[MOST_SHELVES + 1]; /* in `order` */
    size_t first, fresh;               /* the new rows of the set that come from it */
} Parcel;

void parcel_clear(Parcel *parcel);

static inline uint64_t *parcel_at(const Parcel *parcel, const Rows *rows, size_t index) {
    return parcel->words + index * (rows->width + 1);
}

/* Room for one more row, which is to be filled in. */
static inline uint64_t *parcel_add(Parcel *parcel, const Rows *rows) {
    size_t words = ++parcel->count * (rows->width + 1);
    if (words > parcel->room) {
        parcel->room = words + words / 2;
        parcel->words = memory_resize(parcel->words, parcel->room, sizeof(uint64_t));
    }
    return parcel_at(parcel, rows, parcel->count - 1);
}

void parcel_seal(Parcel *parcel, const Rows *rows);

/* For up to MOST_PARCELS. The set then counts the new rows, and may not be used until every parcel
 * is delivered. */
void parcels_match(Parcel *const *parcels, size_t count, Rows *rows, Team *team);

void parcel_deliver(Parcel *parcel, const Rows *rows);

/* The number in the set of a delivered row, unless an earlier one that was matched with it is
 * equal. */
static inline size_t parcel_number(const Parcel *parcel, const Rows *rows, size_t index) {
    return (size_t)parcel_at(parcel, rows, index)[rows->width];
}

#endif
