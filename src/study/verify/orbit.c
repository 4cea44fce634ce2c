#include "study/verify/orbit.h"

#include "number/approx.h"

enum { LONG_BITS = 112 };

/* The nudge, as a share of the state's size, is many roundings. So doubles are off by less than the
 * twins differ, and that may be this share of the tolerance. */
static const double NUDGE = 1e-14;
static const double CLOSE = 1e-2;

bool orbit_init(Orbit *orbit, Inquiry *inquiry, const carom_system *system, carom_error *error) {
    carom_motion_options options = carom_motion_default_options();
    options.bits = LONG_BITS;
    options.on_progress = inquiry_go_on;
    options.context = inquiry;
    options.memory = inquiry->options->memory;
    size_t size = 2 * system->size;
    *orbit = (Orbit){.inquiry = inquiry,
                     .in_doubles = true,
                     .motion = carom_motion_new(system, &options, error),
                     .state = memory_new(2 * size, sizeof(double))};
    double *nudged = orbit->state + size;
    double largest = 0;
    for (size_t i = 0; i < size; i++) {
        orbit->state[i] = approx_from_exact(&system->start[i]).mid;
        largest = fmax(largest, fabs(orbit->state[i]));
    }
    for (size_t i = 0; i < size; i++)
        nudged[i] = orbit->state[i] + NUDGE * largest * (1 + sin((double)i));
    for (size_t i = 0; i < COUNT_OF(orbit->twins); i++) {
        restart_init(&orbit->twins[i], system);
        if (orbit->motion)
            restart_begin(&orbit->twins[i], i ? nudged : orbit->state, 0, i > 0);
    }
    return orbit->motion;
}

void orbit_clear(Orbit *orbit) {
    for (size_t i = 0; i < COUNT_OF(orbit->twins); i++)
        restart_clear(&orbit->twins[i]);
    carom_motion_free(orbit->motion);
    free(orbit->state);
}

static bool advance_twins(Orbit *orbit, double time) {
    const Allowance *allow = &orbit->inquiry->allow;
    size_t size = orbit->twins[0].size;
    double *nudged = orbit->state + size;
    bool close = restart_advance(orbit->state, &orbit->twins[0], time) &&
                 restart_advance(nudged, &orbit->twins[1], time);
    for (size_t i = 0; close && i < size; i++)
        close = fabs(nudged[i] - orbit->state[i]) <=
                CLOSE * (2 * i < size ? allow->position : allow->velocity);
    return close;
}

bool orbit_advance(Orbit *orbit, const Stamp *stamp) {
    orbit->in_doubles = orbit->in_doubles && advance_twins(orbit, stamp->time);
    if (orbit->in_doubles)
        return true;
    const carom_system *system = orbit->twins[0].system;
    carom_motion *motion = orbit->motion;
    carom_motion_advance(motion, stamp->formula.chars, NULL);
    if (*carom_motion_reason(motion)) {
        inquiry_lose_reference(orbit->inquiry, carom_motion_status(motion),
                               carom_motion_reason(motion));
        return false;
    }
    carom_motion_values(motion, CAROM_COORDINATES, orbit->state);
    carom_motion_values(motion, carom_system_state_partner(system), orbit->state + system->size);
    return true;
}
