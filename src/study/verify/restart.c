#include "hamilton/taylor/real_double.h"

#include "study/verify/restart.h"

#include "hamilton/taylor/series.h"

typedef struct Probe {
    Series point;
} Probe;

static void note_impact(void *context, const carom_motion_event *event) {
    Restart *restart = context;
    if (event->kind == CAROM_MOTION_IMPACT && !restart->barrier)
        restart->barrier = event->name;
}

void restart_init(Restart *restart, const carom_system *system) {
    *restart = (Restart){.system = system,
                         .size = 2 * system->size,
                         .setup = {.system = system,
                                   .options = carom_motion_default_options(),
                                   .stop_event = NO_EVENT,
                                   .start = exact_array_new(system_state_count(system)),
                                   .branches = memory_new(system->events.count, sizeof(bool))},
                         .probe = memory_new(1, sizeof(Probe))};
    restart->setup.options.on_event = note_impact;
    restart->setup.options.context = restart;
    for (size_t i = 0; i < system->events.count; i++)
        restart->branched |= event_has_branch(&system->events.items[i]);
    series_init(&restart->probe->point, &system->motion, 0, DBL_MANT_DIG);
}

void restart_clear(Restart *restart) {
    if (restart->engine)
        restart->engine->methods->free(restart->engine);
    exact_array_free(restart->setup.start, system_state_count(restart->system));
    free(restart->setup.branches);
    series_clear(&restart->probe->point);
    free(restart->probe);
}

/* The check of a start finds its branches and mends it. Its refusals don't matter here: a sample
 * may be a little off, and the integrator stops by itself where it can't go on. */
void restart_begin(Restart *restart, const double *state, double time, bool projected) {
    Setup *setup = &restart->setup;
    if (restart->engine)
        restart->engine->methods->free(restart->engine);
    for (size_t i = 0; i <= restart->size; i++)
        exact_set_double(&setup->start[i], i < restart->size ? state[i] : time);
    setup->options.project_start = projected && restart->system->constraints.count > 0;
    if (restart->branched || setup->options.project_start)
        setup_check(setup, &(carom_motion_stats){0}, NULL);
    restart->barrier = NULL;
    restart->engine = engine_new_double(setup, 1);
}

static double read_value(const Restart *restart, carom_quantity quantity, size_t index) {
    carom_number number = {0};
    return restart->engine->methods->read(restart->engine, quantity, index, false, 0, &number)
               ? number.value
               : NAN;
}

bool restart_advance(double *state, Restart *restart, double time) {
    Engine *engine = restart->engine;
    EXACT_LOCAL(target);
    exact_set_double(&target, time);
    if (!engine->ended)
        engine->methods->advance(engine, &target);
    size_t count = restart->system->size;
    bool reached = engine->reason.length == 0;
    for (size_t i = 0; reached && i < restart->size; i++) {
        state[i] =
            i < count ? read_value(restart, CAROM_COORDINATES, i)
                      : read_value(restart, carom_system_state_partner(restart->system), i - count);
        reached = isfinite(state[i]);
    }
    return reached;
}

double restart_energy(const Restart *restart) {
    return read_value(restart, CAROM_ENERGY, 0);
}

const char *restart_breach(const Restart *restart, const double *errors) {
    const carom_system *system = restart->system;
    Series *point = &restart->probe->point;
    for (size_t i = 0; i <= restart->size; i++)
        real_set_exact(&point->values[i], &restart->setup.start[i], DBL_MANT_DIG);
    for (size_t i = 0; i < system->events.count; i++)
        if (event_has_branch(&system->events.items[i]))
            *series_value(point, system->events.items[i].branch) = restart->setup.branches[i];
    series_evaluate(point);
    for (size_t i = 0; i < system->events.count; i++) {
        const Event *event = &system->events.items[i];
        double height = event->kind == EVENT_BARRIER ? *series_value(point, event->value) : 0;
        for (size_t k = event->slopes.first; height < 0 && k < event->slopes.end; k++) {
            Entry slope = system->slopes.items[k];
            height += 2 * fabs(*series_value(point, slope.value)) * errors[slope.column];
        }
        if (height < 0)
            return event->name;
    }
    return NULL;
}
