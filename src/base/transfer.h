/* Saving and restoring with one piece of code. A "transfer" function names each part of a struct
 * once, with what must be true of it. When writing, it leaves the struct as it is. When reading, it
 * fills the struct in, and a value that fails its check is replaced by one that is safe to free.
 *
 * The writer makes the same checks, so it never vouches for bytes that the reader would refuse. */
#ifndef CAROM_BASE_TRANSFER_H
#define CAROM_BASE_TRANSFER_H

#include "base/archive.h"
#include "base/memory.h"

typedef struct Transfer {
    Packer *out; /* NULL when reading */
    Unpacker in; /* its `failed` serves for both ways */
} Transfer;

static inline bool transfer_is_reading(const Transfer *transfer) {
    return !transfer->out;
}

static inline bool transfer_is_sound(const Transfer *transfer) {
    return !transfer->in.failed;
}

/* Returns whether all is still sound. */
static inline bool transfer_require(Transfer *transfer, bool condition) {
    transfer->in.failed |= !condition;
    return condition && transfer_is_sound(transfer);
}

/* A count of events can't honestly be larger, and sums of a few such don't overflow. */
#define TRANSFER_MOST (INT64_C(1) << 60)

/* An integer from `low` to `high`; a failed read gives `low`. It is written as 2n, or -2n - 1 if it
 * is negative, seven bits a byte from the lowest up, with the top bit set in all but the last. */
int64_t transfer_integer(Transfer *transfer, int64_t value, int64_t low, int64_t high);

/* These take a variable of any integer type. The last is for an index below `count`. */
#define TRANSFER(transfer, variable, low, high)                                                  \
    ((variable) = (__typeof__(variable))transfer_integer((transfer), (int64_t)(variable), (low), \
                                                         (int64_t)(high)))
#define TRANSFER_COUNT(transfer, variable) TRANSFER(transfer, variable, 0, TRANSFER_MOST)
#define TRANSFER_INDEX(transfer, variable, count) \
    TRANSFER(transfer, variable, 0, (int64_t)(count)-1)

/* Returns the flag, or false on failure. */
bool transfer_flag(Transfer *transfer, bool flag);
void transfer_bool(Transfer *transfer, bool *flag);
void transfer_word(Transfer *transfer, uint64_t *word);
void transfer_double(Transfer *transfer, double *value);
void transfer_doubles(Transfer *transfer, double *values, int count);

/* How many items follow, of at least `item_size` bytes each. */
size_t transfer_length(Transfer *transfer, size_t length, size_t item_size);

/* The length of a LIST. Reading replaces its items, which must own nothing, by as many zeros. */
#define TRANSFER_LENGTH(transfer, list)                                                      \
    ((list).items = transfer_list((transfer), (list).items, &(list).count, &(list).capacity, \
                                  sizeof(*(list).items)))
void *transfer_list(Transfer *transfer, void *items, size_t *count, size_t *capacity, size_t size);

/* Goes from 0 to count - 1, for as long as all is sound. */
#define WHILE_SOUND(transfer, i, count) \
    for (size_t i = 0; (i) < (size_t)(count) && transfer_is_sound(transfer); (i)++)

/* Stands beside a transfer function, and stops the build when its struct gains or loses a member.
 * The sizes are those of x86-64. */
#ifdef __x86_64__
#define TRANSFER_KNOWS(Type, size)         \
    _Static_assert(sizeof(Type) == (size), \
                   #Type " has changed: see that snapshots still have it all")
#else
#define TRANSFER_KNOWS(Type, size) _Static_assert(sizeof(Type) > 0, "")
#endif

#endif
