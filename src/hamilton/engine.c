#include "hamilton/engine.h"

#include "base/c_locale.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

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
    if (setup->hook && !setup->reading)
        setup->hook(setup->hook_context);
    double share = setup->horizon > 0 ? fmin(1, fabs(time) / setup->horizon) : 0;
    return !setup->options.on_progress ||
           setup->options.on_progress(setup->options.context, share) ||
           engine_stop(engine, CAROM_INTERRUPTED, "it was interrupted");
}

void engine_announce(Engine *engine, size_t event, int direction, carom_number *numbers) {
    const Setup *setup = engine->setup;
    const carom_system *system = setup->system;
    const Event *source = &system->events.items[event];
    carom_motion_event notice = {.kind = source->kind == EVENT_BARRIER ? CAROM_MOTION_IMPACT
                                                                       : CAROM_MOTION_CROSSING,
                                 .name = source->name,
                                 .direction = direction,
                                 .time = numbers[system_time_index(system)],
                                 .state = numbers};
    engine->last_time = fabs(notice.time.value);
    if (++engine->events > engine->muted.events &&
        (engine->muted.until <= 0 || engine->last_time > engine->muted.until))
        setup->options.on_event(setup->options.context, &notice);
    for (size_t i = 0; i < system_state_count(system); i++)
        carom_number_clear(&numbers[i]);
    free(numbers);
}

bool engine_transfer_release(Transfer *transfer) {
    /* Raise it with any change to what follows the tag in a save, or to how a tape is laid out. */
    enum { LAYOUT = 1 };
    SCOPED(text_clear) Text own = {0};
    text_printf(&own, "%s/%d", carom_version(), LAYOUT);
    if (transfer->out)
        pack_string(transfer->out, text_string(&own));
    const char *tag = transfer->out ? text_string(&own) : unpack_string(&transfer->in);
    return tag && strcmp(tag, text_string(&own)) == 0;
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
