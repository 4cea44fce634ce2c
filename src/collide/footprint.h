/* About how much memory a run takes, against its budget. The estimates depend on the run alone, so
 * it stops at the same collision on any number of threads. What the process really has left is a
 * second check, for all that they miss. */
#ifndef CAROM_COLLIDE_FOOTPRINT_H
#define CAROM_COLLIDE_FOOTPRINT_H

#include <carom/run.h>

struct State;

/* What a state keeps of this. */
typedef struct Footprint {
    size_t budget;     /* as the options have it */
    int64_t steps_due; /* before the next audit */
    double forms;      /* the bytes of the closed forms at the last one */
    size_t widest;     /* the most contacts that have been solved for at once */
    bool starved;      /* a proof was given up for want of memory */
    bool needs_forms;  /* enclosures with the digits asked for would not fit */
    int most_digits;   /* that can be read */
} Footprint;

/* The bytes that a run takes before anything has happened. */
double footprint_at_start(const carom_world *world, int bits);

/* Refuses a run that can't start within its budget. */
bool footprint_admits(const carom_world *world, int bits, size_t budget, carom_error *error);

/* For a state that has its closed forms and its enclosures. */
void footprint_start(struct State *state, size_t budget);

/* Whether the run can go on. If not, it is halted. */
bool footprint_audit(struct State *state);

/* For each step. `deep` is how many balls have lost a closed form. */
static inline bool footprint_is_due(Footprint *footprint, size_t deep) {
    return --footprint->steps_due < 0 || (footprint->needs_forms && deep > 0);
}

/* Whether a joint bounce of this many contacts can be solved. If not, the run is halted. */
bool footprint_allows_basis(struct State *state, size_t count);

/* Whether a proof may take that many bytes for a while. If not, the run is starved. */
bool footprint_lends(struct State *state, double bytes);

/* Whether enclosures of this precision fit in the budget. If not, the run is starved. */
bool footprint_holds(struct State *state, double bits);

/* `wanted`, or else the greatest precision that fits. If that is no more than the present one, the
 * run is starved. A replay that is `stoppable` keeps the old enclosures meanwhile, and leaves room
 * to read the digits later. */
double footprint_fit_precision(struct State *state, double wanted, bool stoppable);

/* Halts the run, and returns false. */
bool footprint_halt(struct State *state);

#endif
