#include "study/verify/cast.h"

#include <carom/text.h>

#include "base/unicode.h"

#include <string.h>

static const char *id_in(const Cast *cast, const TraceFrame *frame, size_t row) {
    return trace_cell(frame, row, cast->id_column);
}

static bool read_count(unsigned long *number, const char *text) {
    TraceNumber parsed;
    bool whole = trace_parse_number(&parsed, text) && parsed.value >= 0 &&
                 parsed.value <= MAX_OBJECTS && parsed.value == floor(parsed.value);
    *number = whole ? (unsigned long)parsed.value : 0;
    return whole;
}

/* Engines that have no names for their balls count them, from 0 or from 1. A file with no column
 * for ids may have them in its first, as XYZ does in place of the species. */
static void choose_naming(Cast *cast, const TraceFrame *frame) {
    bool named = true;
    bool numbered = true;
    int column = trace_layout(cast->feed.trace)->roles[TRACE_ID];
    cast->id_column = column == TRACE_ABSENT ? 0 : column;
    cast->first_number = 1;
    for (size_t row = 0; row < frame->row_count; row++) {
        size_t ball = 0;
        unsigned long number = 0;
        named = named && names_find(&cast->ids, id_in(cast, frame, row), &ball);
        numbered = numbered && read_count(&number, id_in(cast, frame, row));
        cast->first_number = number == 0 ? 0 : cast->first_number;
    }
    cast->naming = numbered && !named ? BY_NUMBER : BY_ID;
    if (column == TRACE_ABSENT && (!named || numbered))
        cast->naming = BY_ORDER;
}

static bool refuse_id(const Cast *cast, const TraceFrame *frame, size_t row, carom_error *error) {
    const carom_world *world = cast->stage->world;
    const char *id = id_in(cast, frame, row);
    Nearest nearest = {.word = id};
    for (size_t ball = 0; ball < world->ball_count; ball++)
        nearest_offer(&nearest, world->balls[ball].id);
    trace_fail(cast->feed.trace, frame->lines[row], error, "the world has no ball '%.60s'", id);
    if (trace_layout(cast->feed.trace)->legacy_line && !is_ascii(id))
        return error_append(
            error, "; the file is not UTF-8, and was read as Windows-1252, so save it as UTF-8");
    if (cast->naming == BY_NUMBER)
        return error_append(error, "; it has %zu, counted from %lu", world->ball_count,
                            cast->first_number);
    return error_append(error,
                        nearest_is_close(&nearest) ? "; did you mean '%.60s'?"
                                                   : "; its ids are such as '%.60s'",
                        nearest.best);
}

static bool find_ball(size_t *ball, const Cast *cast, const TraceFrame *frame, size_t row) {
    unsigned long number = 0;
    *ball = row;
    if (cast->naming == BY_ID)
        return names_find(&cast->ids, id_in(cast, frame, row), ball);
    if (cast->naming == BY_NUMBER && !read_count(&number, id_in(cast, frame, row)))
        return false;
    *ball = cast->naming == BY_NUMBER ? number - cast->first_number : row;
    return *ball < cast->stage->ball_count;
}

static bool check_flat(const Cast *cast, const TraceFrame *frame, size_t row, carom_error *error) {
    const TraceLayout *layout = trace_layout(cast->feed.trace);
    const Allowance *allow = &cast->stage->allow;
    for (int rate = layout->scaled; rate < 2 && cast->stage->dimension == 2; rate++) {
        const char *z = trace_cell(frame, row, layout->roles[rate ? TRACE_VZ : TRACE_Z]);
        TraceNumber number;
        if (z && trace_parse_number(&number, z) &&
            fabs(number.value) > (rate ? allow->velocity : allow->position))
            return trace_fail(cast->feed.trace, frame->lines[row], error,
                              "%s is %.40s, and the world has two dimensions, not three",
                              rate ? "vz" : "z", z);
    }
    return true;
}

/* A frame that lacks balls is the engine's fault, unless it is the trace that is short of rows. */
static bool check_whole(Cast *cast, const Indices *slots, const TraceFrame *frame,
                        carom_error *error) {
    const Feed *feed = &cast->feed;
    size_t count = cast->stage->ball_count;
    int64_t line = frame->row_count ? frame->lines[frame->row_count - 1] : frame->line;
    bool pockets = cast->stage->world->pocket_count > 0 && cast->naming != BY_ORDER;
    if (feed->frames == 1 && slots->count < count && !pockets) {
        size_t ball = 0;
        while (cast->seen[ball])
            ball++;
        return trace_fail(feed->trace, line, error,
                          "the first frame has %zu of the world's %zu "
                          "balls, and lacks '%.60s'",
                          slots->count, count, carom_world_id(cast->stage->world, ball));
    }
    if (slots->count >= cast->order.count)
        return true;
    if (feed->last_span == 0 && !pockets)
        return trace_fail(feed->trace, frame->line, error, "a ball comes twice at the time %.40s",
                          frame->time);
    bool begins_alike = slots->count == 0 ||
                        !memcmp(slots->items, cast->order.items, slots->count * sizeof(uint32_t));
    bool cut = frame->last && begins_alike && trace_layout(feed->trace)->format == TRACE_TABLE;
    cast->cut_line = cut ? line : 0;
    if (cut && !pockets)
        return trace_fail(feed->trace, line, error,
                          "the last frame is cut off, after %zu of its "
                          "%zu rows",
                          slots->count, cast->order.count);
    return cast->naming != BY_ORDER ||
           trace_fail(feed->trace, line, error,
                      "the frame has %zu rows for %zu balls, and no ids "
                      "to tell which",
                      slots->count, count);
}

/* Only a side that is off by more than any usual rounding is refused. */
static bool check_cell(const Cast *cast, const TraceFrame *frame, carom_error *error) {
    for (int k = 0; k < cast->stage->dimension; k++) {
        double period = cast->stage->shapes.period.at[k];
        TraceNumber low;
        TraceNumber high;
        if (period == 0 || !frame->periodic[k] || !frame->high[k] ||
            !trace_parse_number(&low, frame->low[k]) || !trace_parse_number(&high, frame->high[k]))
            continue;
        double side = high.value - (frame->high_from_low ? 0 : low.value);
        double slack = cast->stage->allow.position + 1e-5 * period +
                       (high.decimals > 0 ? 2 * pow(10, -high.decimals) : 0);
        if (fabs(side - period) > slack)
            return trace_fail(cast->feed.trace, frame->line, error,
                              "the periodic box is %.9g along %c, and in the world it is %.9g",
                              side, "xyz"[k], period);
    }
    return true;
}

static bool place_rows(void *context, Indices *slots, const TraceFrame *frame, carom_error *error) {
    Cast *cast = context;
    const Trace *trace = cast->feed.trace;
    if (!check_cell(cast, frame, error))
        return false;
    if (cast->naming == NAMING_UNKNOWN)
        choose_naming(cast, frame);
    for (size_t row = 0; row < frame->row_count; row++) {
        size_t ball = 0;
        if (!find_ball(&ball, cast, frame, row))
            return cast->naming != BY_ORDER
                       ? refuse_id(cast, frame, row, error)
                       : trace_fail(trace, frame->lines[row], error,
                                    "there are more rows at one time than the world's %u balls",
                                    cast->stage->ball_count);
        if (cast->seen[ball] == cast->feed.frames)
            return trace_fail(trace, frame->lines[row], error,
                              "ball '%.60s' comes twice at the time %.40s", id_in(cast, frame, row),
                              frame->time);
        if (!check_flat(cast, frame, row, error))
            return false;
        cast->seen[ball] = cast->feed.frames;
        LIST_PUSH(*slots, (uint32_t)ball);
    }
    if (!check_whole(cast, slots, frame, error))
        return false;
    cast->order.count = 0;
    for (size_t row = 0; row < slots->count; row++)
        LIST_PUSH(cast->order, slots->items[row]);
    return true;
}

static bool add_columns(Cast *cast, TraceRole first, int kind, carom_error *error) {
    const TraceLayout *layout = trace_layout(cast->feed.trace);
    for (int k = 0; k < cast->stage->dimension; k++) {
        int column = layout->roles[(int)first + k];
        if (column == TRACE_ABSENT)
            return trace_fail(cast->feed.trace, layout->line, error,
                              "there is no column '%s%c', and the world has %d dimensions",
                              kind == OF_POSITION ? "" : "v", "xyz"[k], cast -> stage -> dimension);
        LIST_PUSH(cast->feed.columns, (FeedColumn){column, kind});
    }
    return true;
}

/* A spin in the plane is about z. A world with no spin has no use for such columns. */
static void add_spin_columns(Cast *cast) {
    const carom_world *world = cast->stage->world;
    const int *last = &trace_layout(cast->feed.trace)->roles[TRACE_WZ];
    int axes = world_spin_axes(world);
    for (const int *role = last + 1 - axes; role <= last; role++)
        if (*role == TRACE_ABSENT || !world->has_spin)
            return;
    for (const int *role = last + 1 - axes; role <= last; role++)
        LIST_PUSH(cast->feed.columns, (FeedColumn){*role, OF_SPIN});
    cast->spin_axes = axes;
}

/* Carom's own CSV spells out the control characters of an id. */
static void list_ids(Cast *cast) {
    const carom_world *world = cast->stage->world;
    for (size_t ball = 0; ball < world->ball_count; ball++) {
        char *shown = carom_text_printable(world->balls[ball].id);
        if (strcmp(shown, world->balls[ball].id) == 0) {
            free(shown);
            continue;
        }
        LIST_PUSH(cast->spelled, shown);
        names_put(&cast->ids, shown, ball);
    }
    for (size_t ball = 0; ball < world->ball_count; ball++)
        names_put(&cast->ids, world->balls[ball].id, ball);
}

bool cast_open(Cast *cast, Inquiry *inquiry, const Stage *stage, carom_error *error) {
    *cast = (Cast){.stage = stage, .seen = memory_new(stage->ball_count, sizeof(int64_t))};
    list_ids(cast);
    if (!feed_open(&cast->feed, inquiry, error) || !trace_check_roles(cast->feed.trace, error))
        return false;
    cast->feed.slot_count = stage->ball_count;
    cast->feed.place = place_rows;
    cast->feed.context = cast;
    const int *roles = trace_layout(cast->feed.trace)->roles;
    bool velocities = roles[TRACE_VX] != TRACE_ABSENT || roles[TRACE_VY] != TRACE_ABSENT;
    cast->momenta = !velocities && roles[TRACE_PX] != TRACE_ABSENT;
    cast->positions_only = !velocities && !cast->momenta;
    bool sound = add_columns(cast, TRACE_X, OF_POSITION, error) &&
                 (cast->positions_only ||
                  add_columns(cast, cast->momenta ? TRACE_PX : TRACE_VX, OF_VELOCITY, error));
    add_spin_columns(cast);
    return sound;
}

void cast_close(Cast *cast) {
    feed_close(&cast->feed);
    names_clear(&cast->ids);
    for (size_t i = 0; i < cast->spelled.count; i++)
        free(cast->spelled.items[i]);
    free(cast->spelled.items);
    free(cast->seen);
    free(cast->order.items);
}

static Sample read_sample(const Cast *cast, const Reading *reading, uint32_t ball) {
    size_t dimension = (size_t)cast->stage->dimension;
    const double *values = reading->values + ball * cast->feed.columns.count;
    size_t spin = cast->feed.columns.count - (size_t)cast->spin_axes;
    const Sample *start = &cast->stage->start.balls[ball];
    double scale = cast->momenta ? 1 / cast->stage->mass[ball] : 1;
    Sample sample = {
        .ev = cast->positions_only ? INFINITY : 0, .paddle = start->paddle, .listed = true};
    for (size_t k = 0; k < dimension; k++) {
        sample.x.at[k] = reading->low[k] + reading->size[k] * values[k];
        double error = reading->size[k] * feed_error(&cast->feed, k, values[k]);
        sample.ex += error * error;
    }
    for (size_t k = dimension; k < spin; k++) {
        sample.v.at[k - dimension] = scale * values[k];
        double error = scale * feed_error(&cast->feed, k, values[k]);
        sample.ev += error * error;
    }
    for (size_t k = spin; k < cast->feed.columns.count && cast->stage->radius[ball] > 0; k++) {
        double radius = cast->stage->radius[ball];
        sample.spin.rim.at[MAX_DIMENSION + k - cast->feed.columns.count] = radius * values[k];
        sample.spin.error += radius * feed_error(&cast->feed, k, values[k]);
    }
    sample.ex = sqrt(sample.ex);
    sample.ev = sqrt(sample.ev);
    if (start->paddle && cast->momenta) { /* no momentum tells its velocity */
        sample.v = start->v;
        sample.ev = 0;
    }
    sample.present = sample.finite =
        isfinite(vec_length(sample.x) + vec_length(sample.v) + vec_length(sample.spin.rim));
    return sample.present ? sample : (Sample){.paddle = start->paddle, .listed = true};
}

void cast_read(Snapshot *snapshot, const Cast *cast, const Reading *reading) {
    stamp_copy(&snapshot->stamp, &reading->stamp);
    for (uint32_t ball = 0; ball < cast->stage->ball_count; ball++)
        snapshot->balls[ball] = reading->lines[ball]
                                    ? read_sample(cast, reading, ball)
                                    : (Sample){.paddle = cast->stage->start.balls[ball].paddle};
}

bool cast_accept_lack(const Cast *cast, const Reading *reading, int64_t frame, uint32_t ball,
                      carom_error *error) {
    const char *id = carom_world_id(cast->stage->world, ball);
    if (frame == 1)
        return trace_fail(cast->feed.trace, reading->stamp.line, error,
                          "the first frame lacks '%.60s', which no pocket has taken", id);
    return !cast->cut_line || frame != cast->feed.frames ||
           trace_fail(cast->feed.trace, cast->cut_line, error,
                      "the last frame is cut off: it lacks '%.60s', which no pocket has taken", id);
}
