/* How much memory there is to use. Allocation can't fail gracefully, in Carom or in GMP, so
 * whatever may grow large estimates its size first, and asks here. Each answer reads a few of the
 * system's files, so small work should not ask. */
#ifndef CAROM_BASE_QUOTA_H
#define CAROM_BASE_QUOTA_H

#include "base/error.h"

enum {
    MEBIBYTE = 1 << 20,
    SMALL_MEMORY = 8 * MEBIBYTE /* so little is taken without asking */
};

/* The budget that an option stands for: itself, or for 0 a half of what the machine, the control
 * group and the process's own limits allow. */
size_t quota_budget(size_t asked);

/* Whether that many bytes are within the budget that an option stands for. */
bool quota_covers(size_t asked, double bytes);

/* Whether the process can take that many bytes more, and keep an eighth of what it is allowed. */
bool quota_has_room(double bytes);

/* Says that `what` needs that many bytes, which the budget does not cover. Returns false. */
bool quota_refuse(carom_error *error, const char *what, double bytes, size_t asked);

/* For work with no budget of its own, such as reading a file. All zero is a new one. */
typedef struct Meter {
    size_t unasked;
} Meter;

/* The slow part of meter_charge. */
bool meter_ask(Meter *meter, size_t bytes, carom_error *error);

/* Notes about how many bytes are being taken. False if memory is running out. */
static inline bool meter_charge(Meter *meter, size_t bytes, carom_error *error) {
    meter->unasked += bytes;
    return meter->unasked < SMALL_MEMORY || meter_ask(meter, bytes, error);
}

/* The bytes that the next LIST_PUSH will take. */
#define LIST_GROWTH(list) \
    ((list).count < (list).capacity ? 0 : ((list).count + 4) * sizeof(*(list).items))

#endif
