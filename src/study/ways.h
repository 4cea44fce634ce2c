/* The ways on from a choice: sequences of bounces, each with its chance under the random law. */
#ifndef CAROM_STUDY_WAYS_H
#define CAROM_STUDY_WAYS_H

#include "base/flint.h"
#include "base/space.h"
#include "study/budget.h"

/* Sequences share their beginnings. Steps are numbered from 1, and 0 is the empty sequence. */
typedef struct Step {
    uint32_t before;
    uint32_t contact; /* by its place in the impact */
} Step;

typedef enum Target { TARGET_NONE, TARGET_JUNCTION, TARGET_LEAF, TARGET_STOP } Target;

typedef struct Way {
    fmpq chance;
    uint32_t last;
    Target target;  /* where it has been found to lead */
    uint32_t index; /* of the junction or the leaf, or the status of the stop */
} Way;

/* All zero is an empty one. */
typedef struct Ways {
    LIST(Step) trail;
    LIST(Way) list;
    size_t charged;
} Ways;

/* Returns the new step's number. */
uint32_t ways_step(Ways *ways, Budget *budget, uint32_t before, size_t contact);

/* Gives the trail `count` steps, of which the new ones are to be filled in. */
void ways_extend_trail(Ways *ways, Budget *budget, size_t count);

/* What a way is charged. */
size_t way_bytes(size_t limbs);

/* Adds a way with a chance of 0. `limbs` is about the length of its chance's denominator. */
Way *ways_add(Ways *ways, Budget *budget, uint32_t last, size_t limbs);

/* Sets `path` to the contacts of a way, first to last. */
void ways_path(Indices *path, const Ways *ways, size_t way);

/* Leaves it empty. */
void ways_clear(Ways *ways, Budget *budget);

#endif
