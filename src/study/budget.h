/* The memory that a study may hold. Whatever grows with the number of states is charged here. */
#ifndef CAROM_STUDY_BUDGET_H
#define CAROM_STUDY_BUDGET_H

#include "base/memory.h"
#include "base/quota.h"

#include <stdbool.h>

typedef struct Budget {
    size_t limit;
    size_t used;
} Budget;

/* The last third is kept back. No table grows by more than half at a time, so one that grows just
 * after this was asked still fits, and so does the sorting of the results. */
static inline bool budget_is_spent(const Budget *budget) {
    return budget->used > budget->limit / 3 * 2;
}

/* For the work of making use of what has been found, which may go on into that third. */
static inline bool budget_is_overdrawn(const Budget *budget) {
    return budget->used > budget->limit / 4 * 3;
}

/* Makes room for `count` items, and returns the array. It grows in smaller steps than a list does,
 * which are charged. */
void *budget_reserve(Budget *budget, void *items, size_t count, size_t *capacity, size_t size);

#define BUDGET_PUSH(budget, list, ...)                                                         \
    ((list).items = budget_reserve((budget), (list).items, (list).count + 1, &(list).capacity, \
                                   sizeof(*(list).items)),                                     \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define BUDGET_FREE(budget, list) \
    ((budget)->used -= (list).capacity * sizeof(*(list).items), free((list).items))

#endif
