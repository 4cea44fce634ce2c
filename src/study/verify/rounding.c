#include "study/verify/rounding.h"

#include <limits.h>
#include <math.h>

/* Numbers this long are taken as rounded on sight, since little is lost if they are exact. Shorter
 * ones must show it: by a fixed width, or by ending in many different digits at their full width.
 */
enum { LONG_DIGITS = 6, SHORT_DIGITS = 4, SHORT_DECIMALS = 3, MANY_ENDINGS = 4 };

/* From here on, the rounding is below that of a double. */
enum { FULL_DIGITS = 17 };

static void note_width(int *most, unsigned *endings, int width, int last_digit) {
    *endings = width > *most ? 0 : *endings;
    *most = width > *most ? width : *most;
    *endings |= width == *most ? 1U << last_digit : 0;
}

void habit_add(Habit *habit, const TraceNumber *number) {
    if (!isfinite(number->value))
        return;
    if (!habit->begun)
        *habit = (Habit){true, .decimals = -INT_MAX, INT_MAX, INT_MAX};
    note_width(&habit->digits, &habit->endings[0], number->digits, number->last_digit);
    note_width(&habit->decimals, &habit->endings[1], number->decimals, number->last_digit);
    if (number->digits > 0 && number->digits < habit->fewest_digits)
        habit->fewest_digits = number->digits;
    if (number->decimals < habit->fewest_decimals)
        habit->fewest_decimals = number->decimals;
    habit->padded |= number->decimals > 1 && number->last_digit == 0;
}

static bool shows_rounding(const Habit *habit) {
    bool fixed = habit->fewest_decimals == habit->decimals || habit->fewest_digits == habit->digits;
    return habit->digits >= LONG_DIGITS || (habit->padded && fixed) ||
           (habit->digits >= SHORT_DIGITS &&
            __builtin_popcount(habit->endings[0]) >= MANY_ENDINGS) ||
           (habit->decimals >= SHORT_DECIMALS &&
            __builtin_popcount(habit->endings[1]) >= MANY_ENDINGS);
}

Rounding habit_rounding(const Habit *habit, const Habit *kin) {
    Rounding rounding = {habit->digits > 0 ? habit->digits : 1, habit->decimals, 0};
    if (!shows_rounding(habit)) {
        if (!kin || !shows_rounding(kin))
            return (Rounding){0};
        rounding.digits = kin->digits > habit->digits ? kin->digits : habit->digits;
        rounding.decimals = kin->decimals > habit->decimals ? kin->decimals : habit->decimals;
    }
    rounding.floor = pow(10, -rounding.decimals) / 2;
    return rounding;
}

/* A writer of D places has shown at most D, and one of S digits at most S. So the coarser of the
 * two bounds holds for either. */
double rounding_error(const Rounding *rounding, double value) {
    if (rounding->digits == 0 || rounding->digits >= FULL_DIGITS || !isnormal(value))
        return rounding->floor;
    return fmax(rounding->floor, pow(10, floor(log10(fabs(value))) + 1 - rounding->digits) / 2);
}
