#include "study/verify/feed.h"

#include <math.h>
#include <string.h>

enum { ROWS_AHEAD = 4096, FRAMES_AHEAD = 2 };

/* Numbers of fewer digits than this are short. */
enum { SHORT_DIGITS = 6 };

/* Larger numbers are no part of any motion, and their squares would overflow. */
static const double LARGEST_VALUE = 1e100;

bool feed_open(Feed *feed, Inquiry *inquiry, carom_error *error) {
    *feed = (Feed){.inquiry = inquiry};
    SCOPED(carom_number_clear) carom_number dt = {0};
    if (inquiry->dt && !carom_evaluate(&dt, inquiry->dt, 20, error))
        return false;
    feed->dt = dt.value;
    feed->trace = trace_open(inquiry->path, error);
    return feed->trace;
}

void feed_close(Feed *feed) {
    for (size_t i = 0; i < feed->queue.count; i++) {
        text_clear(&feed->queue.items[i].stamp.formula);
        free(feed->queue.items[i].values);
        free(feed->queue.items[i].lines);
    }
    free(feed->queue.items);
    free(feed->columns.items);
    free(feed->slots.items);
    trace_close(feed->trace);
}

static void note_spacing(Feed *feed, double time) {
    double span = time - feed->last_time;
    feed->uneven |= feed->frames > 1 && fabs(span - feed->last_span) > 0x1p-48 * time;
    feed->last_span = span;
    feed->last_time = time;
    feed->frames++;
}

static bool read_stamp(Stamp *stamp, Feed *feed, const TraceFrame *frame, carom_error *error) {
    if (frame->in_steps && !feed->inquiry->dt)
        return trace_fail(feed->trace, frame->line, error,
                          "the trace counts steps and gives no time; give --dt, the time of one");
    if (!frame->in_steps && feed->inquiry->dt)
        return trace_fail(feed->trace, frame->line, error,
                          "the trace has times of its own, so --dt does not apply; for an engine "
                          "with a fixed step, give --step");
    TraceNumber time;
    trace_parse_number(&time, frame->time);
    if (time.value < 0 || time.value > LARGEST_VALUE)
        return trace_fail(feed->trace, frame->line, error, "the time %.60s is %s", frame->time,
                          time.value < 0 ? "before the world's start at 0" : "too large");
    habit_add(&feed->habits[OF_TIME], &time);
    note_spacing(feed, time.value);
    feed->in_steps = frame->in_steps;
    stamp->time = frame->in_steps ? time.value * feed->dt : time.value;
    stamp->line = frame->line;
    stamp->formula.length = 0;
    char *formula = trace_number_formula(frame->time);
    text_add(&stamp->formula, formula);
    free(formula);
    if (frame->in_steps)
        text_printf(&stamp->formula, "*(%s)", feed->inquiry->dt);
    return true;
}

static bool read_box(Reading *reading, const Feed *feed, const TraceFrame *frame,
                     carom_error *error) {
    for (int k = 0; k < MAX_DIMENSION; k++) {
        TraceNumber low = {0};
        TraceNumber high = {.value = 1};
        if (trace_layout(feed->trace)->scaled && (!trace_parse_number(&low, frame->low[k]) ||
                                                  !trace_parse_number(&high, frame->high[k])))
            return trace_fail(feed->trace, frame->line, error, "the frame's box is not numbers");
        reading->low[k] = low.value;
        reading->size[k] = high.value - low.value;
    }
    return true;
}

/* A long number from 1 to 10 may be what is left of one with an exponent. */
static double last_place(const TraceNumber *number) {
    bool mantissa = number->digits >= SHORT_DIGITS && number->decimals == number->digits - 1;
    return mantissa ? INFINITY : pow(10, -number->decimals);
}

static bool read_row(Reading *reading, Feed *feed, const TraceFrame *frame, size_t row,
                     carom_error *error) {
    size_t slot = feed->slots.items[row];
    reading->lines[slot] = frame->lines[row];
    for (size_t i = 0; i < feed->columns.count; i++) {
        FeedColumn column = feed->columns.items[i];
        TraceNumber number;
        if (!trace_read_number(&number, feed->trace, frame, row, column.column, error))
            return false;
        if (fabs(number.value) > LARGEST_VALUE)
            number.value = copysign(INFINITY, number.value);
        habit_add(&feed->habits[column.kind], &number);
        double *value = &reading->values[slot * feed->columns.count + i];
        *value = number.value;
        if (frame->unterminated && row + 1 == frame->row_count &&
            (size_t)column.column + 1 == frame->column_count) {
            reading->unterminated = value;
            reading->last_place = last_place(&number);
        }
    }
    return true;
}

/* Where the world has no units, its numbers may well be in the trace's. */
static bool check_unit(const Feed *feed, int column, carom_error *error) {
    if (!trace_has_other_unit(feed->trace, column))
        return true;
    const TraceLayout *layout = trace_layout(feed->trace);
    if (feed->inquiry->has_units)
        return trace_fail(feed->trace, layout->line, error,
                          "the column '%.60s' must be in SI, as the world has units; convert it",
                          layout->names[column]);
    inquiry_note(feed->inquiry, "The column '%.60s' was taken to be in the world's own unit.",
                 layout->names[column]);
    return true;
}

static bool check_units(const Feed *feed, carom_error *error) {
    bool sound = check_unit(feed, trace_layout(feed->trace)->roles[TRACE_TIME], error);
    for (size_t i = 0; sound && i < feed->columns.count; i++)
        sound = check_unit(feed, feed->columns.items[i].column, error);
    return sound;
}

/* Adds to the queue, unless the trace has ended. */
static bool read_frame(Feed *feed, carom_error *error) {
    const TraceFrame *frame = NULL;
    if (!trace_next(&frame, feed->trace, error))
        return false;
    if (!frame)
        return true;
    if (feed->frames == 0 && !check_units(feed, error))
        return false;
    if (feed->filled == feed->queue.count)
        LIST_PUSH(
            feed->queue,
            (Reading){.values = memory_new(feed->slot_count * feed->columns.count, sizeof(double)),
                      .lines = memory_new(feed->slot_count, sizeof(int64_t))});
    Reading *reading = &feed->queue.items[feed->filled++];
    memset(reading->lines, 0, feed->slot_count * sizeof *reading->lines);
    reading->unterminated = NULL;
    feed->slots.count = 0;
    bool sound = read_stamp(&reading->stamp, feed, frame, error) &&
                 read_box(reading, feed, frame, error) &&
                 feed->place(feed->context, &feed->slots, frame, error);
    for (size_t row = 0; sound && row < frame->row_count; row++)
        sound = read_row(reading, feed, frame, row, error);
    feed->inquiry->result.rows += (int64_t)frame->row_count;
    return sound;
}

static void learn_roundings(Feed *feed) {
    const Habit *habits = feed->habits;
    feed->roundings[OF_POSITION] = habit_rounding(&habits[OF_POSITION], &habits[OF_VELOCITY]);
    feed->roundings[OF_VELOCITY] = habit_rounding(&habits[OF_VELOCITY], &habits[OF_POSITION]);
    feed->roundings[OF_SPIN] = habit_rounding(&habits[OF_SPIN], &habits[OF_VELOCITY]);
    feed->roundings[OF_TIME] =
        feed->in_steps ? (Rounding){0} : habit_rounding(&habits[OF_TIME], NULL);
}

/* If even steps still look even after n of them, each is off by at most 1/n of the rounding. */
static double time_error(const Feed *feed, double time) {
    bool even = feed->frames > 3 && !feed->uneven && feed->habits[OF_TIME].digits < SHORT_DIGITS;
    return rounding_error(&feed->roundings[OF_TIME], time) / (even ? (double)feed->frames - 1 : 1);
}

static bool refill(Feed *feed, carom_error *error) {
    size_t wanted = FRAMES_AHEAD + ROWS_AHEAD / feed->slot_count;
    feed->filled = feed->taken = 0;
    for (size_t i = 0; i < wanted && feed->filled == i; i++)
        if (!read_frame(feed, error))
            return false;
    learn_roundings(feed);
    feed->inquiry->share = trace_progress(feed->trace);
    return true;
}

bool feed_next(const Reading **reading, Feed *feed, carom_error *error) {
    *reading = NULL;
    if (feed->taken == feed->filled && !refill(feed, error))
        return false;
    if (feed->taken == feed->filled || !inquiry_go_on(feed->inquiry, 0))
        return true;
    Reading *next = &feed->queue.items[feed->taken++];
    Stamp *stamp = &next->stamp;
    const Allowance *allow = &feed->inquiry->allow;
    /* A clock that adds up its steps is rounded once in each. */
    double roundings = 2 + allowance_steps(allow, stamp->time - feed->handed_time);
    stamp->blur =
        time_error(feed, stamp->time) + allow->clock + roundings * allow->unit * stamp->time;
    feed->handed_time = stamp->time;
    *reading = next;
    return true;
}

double feed_error(const Feed *feed, size_t column, double value) {
    return rounding_error(&feed->roundings[feed->columns.items[column].kind], value);
}

bool feed_refuse_cut(const Feed *feed, const Reading *reading, carom_error *error) {
    size_t slot = (size_t)(reading->unterminated - reading->values) / feed->columns.count;
    return trace_fail(
        feed->trace, reading->lines[slot], error,
        "the last line is cut off: it has no line end, and its last number falls short");
}

void feed_conclude(const Feed *feed, const Stamp *last) {
    static const char *const names[] = {"Positions", "Velocities", "Times", "Spins"};
    Inquiry *inquiry = feed->inquiry;
    const double tolerances[] = {inquiry->allow.position, inquiry->allow.velocity,
                                 inquiry->allow.time, inquiry->allow.velocity};
    for (int kind = 0; kind < NUMBER_KINDS; kind++) {
        const Rounding *rounding = &feed->roundings[kind];
        bool fixed = rounding->floor >= rounding_error(rounding, 1);
        if (feed->habits[kind].begun &&
            rounding_error(rounding, 1) > fmax(tolerances[kind], 0x1p-53))
            inquiry_note(inquiry,
                         "%s look rounded to %d %s, and that was allowed for; print more "
                         "for a sharper check.",
                         names[kind], fixed ? rounding->decimals : rounding->digits,
                         fixed ? "decimals" : "digits");
    }
    stamp_number(&inquiry->result.end, last);
    inquiry->end_blur = last->blur;
}
