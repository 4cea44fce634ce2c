/* The state of a run, in the units that are shown. */
#include "collide/run.h"
#include "formula/units.h"

/* A number that is being read, with guard digits if it is to be converted. */
typedef struct Reading {
    carom_run_options *options;
    const carom_units *units; /* NULL if there is nothing to convert */
    const Dimension *dimension;
} Reading;

static Reading begin(carom_run *run, const carom_units *units, const Dimension *dimension) {
    Reading reading = {&run_engine(run)->options, units_change(units, dimension) ? units : NULL,
                       dimension};
    if (reading.units)
        reading.options->digits += GUARD_DIGITS;
    return reading;
}

static bool finish(const Reading *reading, bool found, carom_number *number) {
    if (!reading->units)
        return found;
    reading->options->digits -= GUARD_DIGITS;
    return found && units_convert(number, reading->units, reading->dimension);
}

bool carom_run_time_in(carom_run *run, const carom_units *units, carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_TIME);
    return finish(&reading, carom_run_time(run, out), out);
}

bool carom_run_position_in(carom_run *run, const carom_units *units, size_t ball, int axis,
                           carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_LENGTH);
    return finish(&reading, carom_run_position(run, ball, axis, out), out);
}

bool carom_run_velocity_in(carom_run *run, const carom_units *units, size_t ball, int axis,
                           carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_SPEED);
    return finish(&reading, carom_run_velocity(run, ball, axis, out), out);
}

bool carom_run_energy_in(carom_run *run, const carom_units *units, carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_ENERGY);
    return finish(&reading, carom_run_energy(run, out), out);
}

bool carom_run_kinetic_energy_in(carom_run *run, const carom_units *units, carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_ENERGY);
    return finish(&reading, carom_run_kinetic_energy(run, out), out);
}

bool carom_run_spin_in(carom_run *run, const carom_units *units, size_t ball, int axis,
                       carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_RATE);
    return finish(&reading, carom_run_spin(run, ball, axis, out), out);
}

bool carom_run_pocketed_at_in(carom_run *run, const carom_units *units, size_t ball,
                              carom_number *out) {
    Reading reading = begin(run, units, &DIMENSION_TIME);
    return finish(&reading, carom_run_pocketed_at(run, ball, out), out);
}

bool carom_run_angular_momentum_in(carom_run *run, const carom_units *units, int axis,
                                   carom_number *out) {
    static const Dimension action = POWERS(1, 2, -1, 0);
    Reading reading = begin(run, units, &action);
    return finish(&reading, carom_run_angular_momentum(run, axis, out), out);
}
