/* Which column of a trace is which part of a continuous system's state. */
#include "base/c_locale.h"
#include "base/unicode.h"
#include "hamilton/model/system.h"
#include "study/verify/feed.h"

#include <string.h>

/* Whether the header was put in capitals, as its time shows, and no name of the state minds. */
static bool case_is_free(const TraceLayout *layout, const carom_system *system, size_t index) {
    int time = layout->roles[TRACE_TIME];
    bool alone = time != TRACE_ABSENT && *layout->names[time] == 'T';
    for (size_t i = 0; alone && i < 2 * system->size; i++)
        alone =
            i == index || !is_word(system_state_name(system, i), system_state_name(system, index));
    return alone;
}

static int column_called(const TraceLayout *layout, const char *before, const char *name,
                         const char *after, bool any_case) {
    SCOPED(text_clear) Text wanted = {0};
    text_printf(&wanted, "%s%s%s", before, name, after);
    int similar = TRACE_ABSENT;
    size_t similar_count = 0;
    for (size_t i = 0; i < layout->count; i++) {
        char *column = memory_copy_text(layout->names[i], strcspn(layout->names[i], " (["));
        bool found = same_name(column, wanted.chars);
        if (any_case && (int)i != layout->roles[TRACE_TIME] && is_word(column, wanted.chars)) {
            similar = (int)i;
            similar_count++;
        }
        free(column);
        if (found)
            return (int)i;
    }
    return similar_count == 1 ? similar : TRACE_ABSENT;
}

/* Few languages have primes in their names, so a rate may be spelled in other ways. */
static int find_column(const Feed *feed, const carom_system *system, size_t index) {
    static const char *const spellings[][2] = {
        {"", "_dot"}, {"", "dot"}, {"d", ""}, {"v", ""}, {"v_", ""}};
    const TraceLayout *layout = trace_layout(feed->trace);
    bool any_case = case_is_free(layout, system, index);
    int column = column_called(layout, "", system_state_name(system, index), "", any_case);
    bool rate = index >= system->size && !system->hamiltonian;
    for (size_t i = 0; rate && column == TRACE_ABSENT && i < COUNT_OF(spellings); i++)
        column =
            column_called(layout, spellings[i][0], system_state_name(system, index - system->size),
                          spellings[i][1], any_case);
    return column;
}

/* Of several rows at one time, as before and after an impact, the last counts. */
static bool place_rows(void *context, Indices *slots, const TraceFrame *frame, carom_error *error) {
    const Feed *feed = context;
    for (size_t row = 0; row < frame->row_count; row++)
        LIST_PUSH(*slots, 0);
    return frame->row_count > 0 ||
           trace_fail(feed->trace, frame->line, error, "the frame has no row");
}

static bool refuse_lack(const Feed *feed, const char *name, carom_error *error) {
    const TraceLayout *layout = trace_layout(feed->trace);
    trace_fail(feed->trace, layout->line, error, "there is no column '%.60s'", name);
    for (size_t i = 0; i < layout->count; i++)
        if (is_word(layout->names[i], name))
            return error_append(error,
                                "; there is '%.60s', but letter case matters in your own names",
                                layout->names[i]);
    return false;
}

bool feed_system(Feed *feed, const carom_system *system, carom_error *error) {
    size_t count = system->size;
    bool partners = false;
    for (size_t i = count; i < 2 * count; i++)
        partners = partners || find_column(feed, system, i) != TRACE_ABSENT;
    for (size_t i = 0; i < (partners ? 2 : 1) * count; i++) {
        int column = find_column(feed, system, i);
        if (column == TRACE_ABSENT)
            return refuse_lack(feed, system_state_name(system, i), error);
        LIST_PUSH(feed->columns, (FeedColumn){column, i < count ? OF_POSITION : OF_VELOCITY});
    }
    feed->slot_count = 1;
    feed->place = place_rows;
    feed->context = feed;
    return true;
}
