#include "hamilton/engine.h"

#include "base/c_locale.h"

#include <math.h>
#include <stdarg.h>

bool engine_stop(Engine *engine, carom_status status, const char *format, ...) {
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    text_clear(&engine->reason);
    text_add(&engine->reason, reason);
    engine->status = status;
    engine->ended = status != CAROM_INTERRUPTED;
    return false;
}

bool engine_report_progress(Engine *engine, double time) {
    const Setup *setup = engine->setup;
    double share = setup->horizon > 0 ? fmin(1, fabs(time) / setup->horizon) : 0;
    return !setup->options.on_progress ||
           setup->options.on_progress(setup->options.context, share) ||
           engine_stop(engine, CAROM_INTERRUPTED, "it was interrupted");
}

void engine_announce(const Engine *engine, size_t event, int direction, carom_number *numbers) {
    const Setup *setup = engine->setup;
    const carom_system *system = setup->system;
    const Event *source = &system->events.items[event];
    carom_motion_event notice = {.kind = source->kind == EVENT_BARRIER ? CAROM_MOTION_IMPACT
                                                                       : CAROM_MOTION_CROSSING,
                                 .name = source->name,
                                 .direction = direction,
                                 .time = numbers[system_time_index(system)],
                                 .state = numbers};
    setup->options.on_event(setup->options.context, &notice);
    for (size_t i = 0; i < system_state_count(system); i++)
        carom_number_clear(&numbers[i]);
    free(numbers);
}

char *event_describe(const Event *event) {
    Text text = {0};
    if (event->kind == EVENT_SWITCH)
        text_add(&text, "a switch of abs, min or max");
    else if (event->kind == EVENT_GATE)
        text_add(&text, "the base of a fractional power");
    else
        text_printf(&text, "%s '%s'", event->kind == EVENT_BARRIER ? "barrier" : "watch",
                    event->name);
    return text_take(&text);
}
