#include "collide/history.h"

void history_add(History *history, Event event) {
    Event *last = history->count ? &history->items[history->count - 1] : NULL;
    if (last && event_kind(event) == EVENT_BOUNCE && event_kind(*last) == EVENT_OPEN)
        *last = event_at(EVENT_COLLIDE, event_contact(*last), event_axis(*last), event_side(*last));
    else
        LIST_PUSH(*history, event);
}

/* Where the impact or reversal that ends at `end` begins. */
static size_t impact_start(const History *history, size_t end) {
    size_t start = end - 1;
    while (!event_is_head(history->items[start]))
        start--;
    start -= start > 0 && event_kind(history->items[start - 1]) == EVENT_IMAGE;
    return start - (start > 0 && event_kind(history->items[start - 1]) == EVENT_CLOCK);
}

/* Whether a ball of these events is flagged in `flags`. If `raise`, flags them all. */
static bool visit(const Event *events, size_t count, size_t ball_count, bool *flags, bool raise) {
    bool flagged = false;
    for (size_t i = 0; i < count; i++) {
        Contact contact = event_contact(events[i]);
        uint32_t objects[] = {contact.ball, contact.other};
        for (int side = 0; side < 2 && event_has_contact(events[i]); side++) {
            if (objects[side] < ball_count) {
                flagged = flagged || flags[objects[side]];
                flags[objects[side]] = flags[objects[side]] || raise;
            }
        }
    }
    return flagged;
}

/* Going backwards, an impact is needed if one of its balls is, and from then on they all are. */
Past history_past(const History *history, size_t ball_count, const bool *wanted, bool with_latest) {
    Past past = {.complete = memory_new(ball_count, sizeof(bool))};
    bool *needed = memory_new(ball_count, sizeof(bool));
    bool *skipped = past.complete;
    for (size_t i = 0; i < ball_count; i++)
        needed[i] = !wanted || wanted[i];
    for (size_t end = history->count; end > 0;) {
        size_t start = impact_start(history, end);
        const Event *events = history->items + start;
        bool reversal = event_kind(events[0]) == EVENT_REVERSE;
        bool latest = end == history->count && !reversal;
        bool taken = reversal || (latest && with_latest) ||
                     visit(events, end - start, ball_count, needed, false);
        visit(events, end - start, ball_count, taken ? needed : skipped, true);
        past.has_latest = past.has_latest || (latest && taken);
        for (; taken && end > start; end--)
            LIST_PUSH(past.events, history->items[end - 1]);
        end = start;
    }
    for (size_t i = 0, j = past.events.count; i + 1 < j; i++, j--) {
        Event held = past.events.items[i];
        past.events.items[i] = past.events.items[j - 1];
        past.events.items[j - 1] = held;
    }
    for (size_t i = 0; i < ball_count; i++)
        past.complete[i] = !skipped[i];
    free(needed);
    return past;
}

void past_clear(Past *past) {
    free(past->events.items);
    free(past->complete);
}
