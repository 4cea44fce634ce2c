/* Showing results in units of the user's choice.
 *
 * The library computes in SI, and every other header gives SI numbers. Here a unit is text, as it
 * is written in formulas: "m/s", "J", or "" for a pure number.
 *
 *     carom_units *units = carom_units_new("in,mph", &error);
 *     char *label = carom_units_label(units, "m/s");            // "mph"
 *     carom_run_velocity_in(run, units, ball, 0, &number);      // in mph
 */
#ifndef CAROM_UNITS_H
#define CAROM_UNITS_H

#include <carom/motion.h>
#include <carom/run.h>

CAROM_BEGIN

/* A unit for each dimension. It never changes, so threads may share it. NULL stands for SI. */
typedef struct carom_units carom_units;

/* From a list such as "in,mph,oz", with at most one unit of each dimension; NULL lists none. Other
 * dimensions get a product of the listed units of length, mass and time, or of SI's. Those with an
 * SI unit of their own, such as J, keep it unless a mass is listed. A listed angle serves for pure
 * numbers, and for their rates. */
CAROM_API carom_units *carom_units_new(const char *list, carom_error *error);
CAROM_API void carom_units_free(carom_units *units);

/* The unit that is shown in place of `unit`, or NULL if that is none. Release it with carom_free.
 */
CAROM_API char *carom_units_label(const carom_units *units, const char *unit);

/* How many of those make one `unit`, for statistics and plots. NaN if `unit` is none. */
CAROM_API double carom_units_scale(const carom_units *units, const char *unit);

/* carom_evaluate, as a multiple of `unit`. The formula must have that unit's dimension. */
CAROM_API bool carom_evaluate_in(carom_number *out, const char *formula, const char *unit,
                                 int digits, carom_error *error);

/* The calls of these names without "_in", in the units shown. Just as many digits are proved, and
 * closed forms are converted exactly. */
CAROM_API bool carom_run_time_in(carom_run *run, const carom_units *units, carom_number *out);
CAROM_API bool carom_run_position_in(carom_run *run, const carom_units *units, size_t ball,
                                     int axis, carom_number *out);
CAROM_API bool carom_run_velocity_in(carom_run *run, const carom_units *units, size_t ball,
                                     int axis, carom_number *out);
CAROM_API bool carom_run_spin_in(carom_run *run, const carom_units *units, size_t ball, int axis,
                                 carom_number *out);
CAROM_API bool carom_run_pocketed_at_in(carom_run *run, const carom_units *units, size_t ball,
                                        carom_number *out);
CAROM_API bool carom_run_angular_momentum_in(carom_run *run, const carom_units *units, int axis,
                                             carom_number *out);
CAROM_API bool carom_run_energy_in(carom_run *run, const carom_units *units, carom_number *out);
CAROM_API bool carom_run_kinetic_energy_in(carom_run *run, const carom_units *units,
                                           carom_number *out);
CAROM_API bool carom_motion_read_in(carom_motion *motion, const carom_units *units,
                                    carom_quantity quantity, size_t index, carom_number *out);

CAROM_END

#endif
