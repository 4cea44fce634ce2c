/* Verifying a continuous system: each row goes through the local check and then the global one. */
#include "number/approx.h"
#include "study/verify/feed.h"
#include "study/verify/orbit.h"
#include "study/verify/stride.h"

#include <string.h>

/* An allowance above this share of the state's size makes a weak check, and above the second none.
 */
static const double WEAK = 1e-2;
static const double USELESS = 0.3;

typedef struct Hearing {
    Inquiry *inquiry;
    const carom_system *system;
    Feed feed;
    Stride stride;
    Orbit orbit;
    bool comparing;
    Point points[2];
    size_t rows;
    bool finite; /* the last row was */
    bool behind; /* a fault has left the state behind a barrier */

    double *accrued; /* the allowances of a stepper's intervals so far */
} Hearing;

/* The SI unit of one variable of the state, or NULL. */
static const char *state_unit(const carom_system *system, size_t index) {
    if (index < system->size)
        return carom_system_item_unit(system, CAROM_COORDINATES, index);
    return carom_system_item_unit(system, carom_system_state_partner(system), index - system->size);
}

/* The unit that a half of the state shares, or NULL. */
static const char *shared_unit(const carom_system *system, size_t first) {
    const char *unit = state_unit(system, first);
    for (size_t i = 1; unit && i < system->size; i++) {
        const char *other = state_unit(system, first + i);
        unit = other && strcmp(unit, other) == 0 ? unit : NULL;
    }
    return unit;
}

static void describe_miss(Text *what, const Hearing *hearing, const Point *to, size_t i) {
    const Stride *stride = &hearing->stride;
    Dial dial = dial_of(hearing->inquiry->result.units, state_unit(hearing->system, i));
    text_printf(what, "%s should be %s, to within %s, and is %s. ",
                system_state_name(hearing->system, i), dial_show(&dial, stride->due[i], 12).chars,
                dial_show(&dial, stride->allowed[i] + to->errors[i], 2).chars,
                dial_show(&dial, to->values[i], 12).chars);
}

static void accuse(Hearing *hearing, carom_fault_kind kind, const Point *from, const Point *to,
                   const char *barrier) {
    const Stride *stride = &hearing->stride;
    carom_fault *fault = inquiry_accuse(hearing->inquiry, kind, &from->stamp, &to->stamp);
    if (!fault)
        return;
    Text what = {0};
    if (barrier) {
        fault_name(&fault->walls, &fault->wall_count, barrier);
        text_printf(&what,
                    kind == CAROM_FAULT_MISSED_COLLISION || kind == CAROM_FAULT_OVERLAP
                        ? "The state is behind barrier '%s'. "
                        : "It bounces off barrier '%s'. ",
                    barrier);
    }
    for (size_t i = 0; i < stride->shown; i++) {
        const char *name = system_state_name(hearing->system, i);
        bool invalid = kind == CAROM_FAULT_INVALID;
        if (invalid ? isfinite(to->values[i]) : !stride_is_off(stride, to, i))
            continue;
        if (fault->ball_count == 0 && invalid)
            text_printf(&what, "%s is NaN or infinite. ", name);
        else if (fault->ball_count == 0)
            describe_miss(&what, hearing, to, i);
        fault_name(&fault->balls, &fault->ball_count, name);
    }
    fault->what = memory_copy_text(text_string(&what), what.length - (what.length > 0));
    text_clear(&what);
}

static double largest_size(const double *values, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, fabs(values[i]));
    return largest;
}

static void blame(Hearing *hearing, const Point *from, Point *to) {
    Stride *stride = &hearing->stride;
    const Allowance *allow = &hearing->inquiry->allow;
    size_t count = hearing->system->size;
    double *errors = memset(stride->work, 0, (stride->size + 1) * sizeof *errors);
    for (size_t i = 0; i < stride->size; i++)
        errors[i] = stride->allowed[i] + to->errors[i];
    restart_begin(&stride->restart, to->values, to->stamp.time, false);
    const char *breach = restart_breach(&stride->restart, errors);
    double change = fabs(restart_energy(&stride->restart) - stride->energy);
    bool same_energy = stride->shown > count && change <= allow->velocity * fabs(stride->energy);
    carom_fault_kind kind = CAROM_FAULT_DRIFT;
    if (breach)
        kind = stride->barrier ? CAROM_FAULT_MISSED_COLLISION : CAROM_FAULT_OVERLAP;
    else if (stride->barrier)
        kind = same_energy ? CAROM_FAULT_WRONG_TIME : CAROM_FAULT_WRONG_IMPULSE;
    accuse(hearing, kind, from, to, breach ? breach : stride->barrier);
    to->usable = !breach && stride->shown > count;
    hearing->behind = breach;
}

static bool refuse_start(const Hearing *hearing, const Point *start, const Point *to,
                         carom_error *error) {
    size_t i = 0;
    while (!stride_is_off(&hearing->stride, to, i))
        i++;
    return trace_fail(hearing->feed.trace, to->stamp.line, error,
                      "the trace does not start as the world does: %.60s is %.12g, and in the "
                      "world it is %.12g",
                      system_state_name(hearing->system, i), to->values[i], start->values[i]);
}

/* A state that a fault has left behind a barrier is not followed until it is back. */
static void check_return(Hearing *hearing, Point *to) {
    Stride *stride = &hearing->stride;
    double *errors = memset(stride->work, 0, (stride->size + 1) * sizeof *errors);
    restart_begin(&stride->restart, to->values, to->stamp.time, false);
    hearing->behind = restart_breach(&stride->restart, errors);
    to->usable = !hearing->behind;
}

/* Follows the interval, counts it, and gives its end the partners that the trace lacks. Returns
 * whether it can be judged. */
static bool follow(Hearing *hearing, const Point *from, Point *to) {
    Stride *stride = &hearing->stride;
    size_t size = stride->size;
    bool whole = stride->shown == size;
    Excuse excuse = whole ? EXCUSE_AFTERMATH : EXCUSE_NO_RATES;
    stride->at_impact = false;
    if (from->usable && to->usable)
        excuse = stride_follow(stride, from, to) ? EXCUSE_NONE : EXCUSE_NO_RESTART;
    double share = largest_size(stride->allowed, size) /
                   fmax(largest_size(stride->due, size), largest_size(from->values, size));
    Depth depth = share > WEAK ? JUDGED_PARTLY : JUDGED_FULLY;
    if (to->stamp.time > from->stamp.time)
        inquiry_count(hearing->inquiry, excuse ? JUDGED_NOT : depth, excuse, &from->stamp);
    if (to->usable && hearing->behind)
        check_return(hearing, to);
    to->usable = to->usable && (whole || (!excuse && !(share > USELESS)));
    for (size_t i = 0; !excuse && i < size; i++) {
        hearing->accrued[i] += hearing->inquiry->allow.step > 0 ? stride->allowed[i] : 0;
        to->values[i] = i < stride->shown ? to->values[i] : stride->due[i];
        to->errors[i] = i < stride->shown ? to->errors[i] : stride->allowed[i];
    }
    return !excuse;
}

/* Whether the interval is sound once the file's very last number is doubted. */
static bool is_cut_short(const Hearing *hearing, Point *to, const Reading *reading) {
    double *last = &to->errors[reading->unterminated - reading->values];
    double kept = *last;
    *last += reading->last_place;
    bool sound = stride_is_sound(&hearing->stride, to);
    *last = kept;
    return sound;
}

static bool judge(Hearing *hearing, const Point *from, Point *to, const Reading *reading,
                  carom_error *error) {
    if (hearing->finite && !to->usable)
        accuse(hearing, CAROM_FAULT_INVALID, from, to, NULL);
    hearing->finite = to->usable;
    if (!follow(hearing, from, to) || stride_is_sound(&hearing->stride, to))
        return true;
    if (reading->unterminated && is_cut_short(hearing, to, reading))
        return feed_refuse_cut(&hearing->feed, reading, error);
    if (hearing->rows == 1 && to->stamp.time == 0)
        return refuse_start(hearing, from, to, error);
    blame(hearing, from, to);
    return true;
}

/* Returns whether the comparison should go on. */
static bool compare(Hearing *hearing, const Point *from, const Point *to) {
    Inquiry *inquiry = hearing->inquiry;
    const Stride *stride = &hearing->stride;
    const double *exact = hearing->orbit.state;
    if (!orbit_advance(&hearing->orbit, &to->stamp))
        return false;
    carom_deviation deviation = {to->stamp.time, 0, NAN};
    double span = to->stamp.time - from->stamp.time;
    double excess = 0;
    /* A sample at the very time of an impact may show the rates before it or after it. */
    size_t count = stride->at_impact ? hearing->system->size : stride->shown;
    for (size_t i = 0; i < count; i++) {
        double error = isfinite(to->values[i]) ? fabs(to->values[i] - exact[i]) : INFINITY;
        double rate = span > 0 ? fabs(exact[i] - from->values[i]) / span : 0;
        double allowed = stride_tolerance(stride, i) + to->errors[i] + hearing->accrued[i] +
                         2 * rate * to->stamp.blur + DBL_MIN +
                         allowance_roundoff(&inquiry->allow, to->stamp.time) * fabs(exact[i]);
        double *largest = i < hearing->system->size ? &deviation.position : &deviation.velocity;
        *largest = fmax(*largest, error);
        excess = fmax(excess, isfinite(error) ? error / allowed : INFINITY);
    }
    return inquiry_compare(inquiry, &to->stamp, deviation, excess);
}

static bool take_row(Hearing *hearing, const Reading *reading, carom_error *error) {
    const Point *from = &hearing->points[hearing->rows % 2];
    Point *to = &hearing->points[++hearing->rows % 2];
    stamp_copy(&to->stamp, &reading->stamp);
    to->usable = true;
    for (size_t i = 0; i < hearing->stride.shown; i++) {
        to->values[i] = reading->values[i];
        to->errors[i] = feed_error(&hearing->feed, i, to->values[i]);
        to->usable = to->usable && isfinite(to->values[i]);
    }
    if (!judge(hearing, from, to, reading, error))
        return false;
    double *kept = inquiry_keep(hearing->inquiry, &to->stamp, hearing->system->size);
    if (kept)
        memcpy(kept, to->values, hearing->system->size * sizeof *kept);
    hearing->comparing = hearing->comparing && compare(hearing, from, to);
    return true;
}

static double energy_at(Hearing *hearing, const Point *point) {
    if (!point->usable)
        return NAN;
    restart_begin(&hearing->stride.restart, point->values, point->stamp.time, false);
    return restart_energy(&hearing->stride.restart);
}

static bool take_rows(Hearing *hearing, carom_error *error) {
    Inquiry *inquiry = hearing->inquiry;
    size_t size = 2 * hearing->system->size;
    double *room = memory_new(5 * size, sizeof *room);
    hearing->points[0] = (Point){.values = room, .errors = room + size, .usable = true};
    hearing->points[1] = (Point){.values = room + 2 * size, .errors = room + 3 * size};
    hearing->accrued = room + 4 * size;
    for (size_t i = 0; i < size; i++)
        room[i] = approx_from_exact(&hearing->system->start[i]).mid;
    stride_init(&hearing->stride, inquiry, hearing->system, hearing->feed.columns.count);
    double energy = energy_at(hearing, &hearing->points[0]);
    if (hearing->stride.shown < size)
        inquiry_note(inquiry, "The trace has the coordinates alone. The rest of the state was "
                              "carried from the start, for as long as it stayed sharp.");
    const Reading *reading = NULL;
    bool sound = true;
    while (sound && (sound = feed_next(&reading, &hearing->feed, error)) && reading)
        sound = take_row(hearing, reading, error);
    const Point *last = &hearing->points[hearing->rows % 2];
    feed_conclude(&hearing->feed, &last->stamp);
    if (hearing->stride.shown == size) {
        inquiry->result.energy_start = energy;
        inquiry->result.energy_change = energy_at(hearing, last) - energy;
    }
    stride_clear(&hearing->stride);
    for (size_t i = 0; i < COUNT_OF(hearing->points); i++)
        text_clear(&hearing->points[i].stamp.formula);
    free(room);
    return sound;
}

bool verify_system(Inquiry *inquiry, const carom_document *document, carom_error *error) {
    carom_system *system = carom_system_new(document, error);
    bool sound = system && inquiry_init(inquiry, &system->constants, false, error);
    if (sound) {
        Hearing hearing = {.inquiry = inquiry, .system = system, .comparing = true, .finite = true};
        inquiry_set_units(inquiry, shared_unit(system, 0), shared_unit(system, system->size),
                          carom_system_item_unit(system, CAROM_ENERGY, 0));
        sound = orbit_init(&hearing.orbit, inquiry, system, error) &&
                feed_open(&hearing.feed, inquiry, error) &&
                feed_system(&hearing.feed, system, error) && take_rows(&hearing, error);
        feed_close(&hearing.feed);
        orbit_clear(&hearing.orbit);
    }
    carom_system_free(system);
    return sound;
}
