/* How coarsely a trace's numbers were rounded, as told from how they are written. One number says
 * nothing: 0.25 may be exact, or stand for anything from 0.245 to 0.255. A column of them does. */
#ifndef CAROM_STUDY_VERIFY_ROUNDING_H
#define CAROM_STUDY_VERIFY_ROUNDING_H

#include "world/trace.h"

/* The habits of one kind of number. All zero is that of none. */
typedef struct Habit {
    bool begun;
    int digits, decimals;               /* the most so far */
    int fewest_digits, fewest_decimals; /* zeros aside, for the digits */
    bool padded;                        /* a fraction has ended in 0 */
    unsigned
        endings[2]; /* a bit for each last digit at the most digits, and at the most decimals */
} Habit;

void habit_add(Habit *habit, const TraceNumber *number);

/* Numbers are rounded to `digits` significant digits or to `decimals` places, whichever is coarser.
 * All zero stands for numbers that are exact. */
typedef struct Rounding {
    int digits, decimals;
    double floor; /* half a unit in the last of those places */
} Rounding;

/* `kin` is of numbers that were probably written in the same way, or NULL. */
Rounding habit_rounding(const Habit *habit, const Habit *kin);

/* How far the number that was written as `value` can be from it. */
double rounding_error(const Rounding *rounding, double value);

#endif
