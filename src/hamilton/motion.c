/* The public face of the integrators: options, times and lists of times. */
#include "hamilton/motion.h"

#include "base/sized.h"
#include "base/unicode.h"
#include "formula/times.h"
#include "formula/units.h"
#include "hamilton/footprint.h"

#include <float.h>
#include <math.h>
#include <string.h>

void carom_motion_options_init(carom_motion_options *options, size_t size) {
    carom_motion_options defaults = {.bits = DBL_MANT_DIG};
    sized_give(options, size, &defaults, sizeof defaults);
}

void motion_start_afresh(carom_motion *motion, int direction) {
    const Setup *setup = &motion->setup;
    if (motion->engine)
        motion->engine->methods->free(motion->engine);
    if (setup->options.digits > 0)
        motion->engine = engine_new_proof(setup, direction);
    else if (setup->options.bits == DBL_MANT_DIG)
        motion->engine = engine_new_double(setup, direction);
    else
        motion->engine = engine_new_mpfr(setup, direction);
    motion->engine->counted = setup->options.on_event;
    motion->sampled = (Sampled){0};
    motion->engine->stats.start_shift = motion->checks.start_shift;
    motion->engine->stats.start_rate_shift = motion->checks.start_rate_shift;
}

static bool check_options(const carom_motion_options *options, carom_error *error) {
    /* Step control keeps magnitudes in long doubles, whose range differs between platforms. */
    int most_bits = FLINT_MIN(CAROM_MAX_BITS, LDBL_MAX_EXP / 2);
    if (options->digits < 0 || options->digits > CAROM_MAX_MOTION_DIGITS)
        return error_set(error, "a continuous system can be proved to 1 to %d digits",
                         CAROM_MAX_MOTION_DIGITS);
    return (options->bits >= CAROM_MIN_BITS && options->bits <= most_bits) ||
           error_set(error, "a continuous system runs in floats of %d to %d bits", CAROM_MIN_BITS,
                     most_bits);
}

static bool check_memory(const Setup *setup, carom_error *error) {
    const carom_motion_options *options = &setup->options;
    const Tape *tape = &setup->system->motion;
    double bytes = options->digits > 0
                       ? proof_footprint(tape, proof_first_precision(options->digits))
                       : floats_footprint(tape, options->bits);
    return quota_covers(options->memory, bytes) ||
           quota_refuse(error, "this system, at this precision,", bytes, options->memory);
}

static bool find_stop_event(Setup *setup, carom_error *error) {
    const char *name = setup->options.stop_at;
    setup->options.stop_at = NULL;
    setup->stop_event = NO_EVENT;
    SCOPED(text_clear) Text known = {0};
    for (size_t i = 0; name && i < setup->system->events.count; i++) {
        const Event *event = &setup->system->events.items[i];
        if (event->kind != EVENT_WATCH)
            continue;
        if (same_name(event->name, name))
            setup->stop_event = i;
        text_printf(&known, "%s %s", known.length ? "," : "; the names are", event->name);
    }
    return !name || setup->stop_event != NO_EVENT ||
           error_set(error, "there is no '%s' under 'watch' to stop at%s", name,
                     text_string(&known));
}

carom_motion *carom_motion_new(const carom_system *system, const carom_motion_options *options,
                               carom_error *error) {
    carom_motion_options chosen = carom_motion_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    carom_motion *motion = memory_new(1, sizeof *motion);
    Setup *setup = &motion->setup;
    *setup = (Setup){.system = system,
                     .options = chosen,
                     .start = exact_array_new(system_state_count(system)),
                     .branches = memory_new(system->events.count, sizeof(bool))};
    for (size_t i = 0; i < system_state_count(system); i++)
        exact_set(&setup->start[i], &system->start[i]);
    scope_copy_values(&motion->scope, &system->constants);
    motion->target = EXACT_ZERO;
    if (!check_options(&setup->options, error) || !check_memory(setup, error) ||
        !find_stop_event(setup, error) || !setup_check(setup, &motion->checks, error)) {
        carom_motion_free(motion);
        return NULL;
    }
    motion_start_afresh(motion, 1);
    return motion;
}

void carom_motion_free(carom_motion *motion) {
    if (!motion)
        return;
    if (motion->engine)
        motion->engine->methods->free(motion->engine);
    exact_array_free(motion->setup.start, system_state_count(motion->setup.system));
    free(motion->setup.branches);
    scope_clear(&motion->scope);
    exact_clear(&motion->target);
    free(motion);
}

double motion_estimate(const Exact *x) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose_tightly(enclosure, x, DBL_MANT_DIG);
    double value = arf_get_d(arb_midref(enclosure), ARF_RND_NEAR);
    arb_clear(enclosure);
    return value;
}

static Sign compare(carom_motion *motion, const Exact *a, const Exact *b) {
    return times_compare(a, b, &motion->scope);
}

static bool refuse_order(const char *text, const char *other, carom_error *error) {
    return error_set(error,
                     "can't prove whether the time '%.200s' is before %.200s, at it or after it",
                     text, other);
}

static bool read_time(Exact *out, carom_motion *motion, const char *text, carom_error *error) {
    if (!scope_read_option(out, &motion->scope, text, &DIMENSION_TIME, error))
        return error_prefix(error, "the time '%.200s'", text);
    if (compare(motion, out, &EXACT_ZERO) == SIGN_UNKNOWN)
        return refuse_order(text, "0", error);
    return isfinite(motion_estimate(out)) ||
           error_set(error, "the time '%.200s' is too large", text);
}

static bool check_side(carom_motion *motion, const Exact *time, const char *text,
                       carom_error *error) {
    int direction = motion->engine->direction;
    return !motion->resumed || motion->sampled.reached == 0 ||
           (int)compare(motion, time, &EXACT_ZERO) != -direction ||
           error_set(error, "the saved motion runs %s, so it can't go on to the time '%.200s'",
                     direction > 0 ? "forwards" : "backwards", text);
}

/* The same, for the time that the motion goes to next. */
static bool read_next_time(Exact *out, carom_motion *motion, const char *text, carom_error *error) {
    return read_time(out, motion, text, error) && check_side(motion, out, text, error) &&
           (compare(motion, out, &motion->target) != SIGN_UNKNOWN ||
            refuse_order(text, "the present time", error));
}

static void go_on(Engine *engine, const Exact *target) {
    if (engine->ended)
        return;
    engine->status = CAROM_DONE;
    text_clear(&engine->reason);
    engine->methods->advance(engine, target);
}

/* True if it got there. A fresh start is right for any time, so only a proved order spares it. */
static bool move_to(carom_motion *motion, const Exact *time) {
    Sign order = compare(motion, time, &motion->target);
    if (motion->resumed)
        motion_wake(motion, time, (int)compare(motion, time, &EXACT_ZERO));
    else if (order != SIGN_ZERO && (int)order != motion->engine->direction)
        motion_start_afresh(motion, compare(motion, time, &EXACT_ZERO) == SIGN_NEGATIVE ? -1 : 1);
    exact_set(&motion->target, time);
    go_on(motion->engine, time);
    return motion->engine->reason.length == 0;
}

bool carom_motion_advance(carom_motion *motion, const char *time, carom_error *error) {
    EXACT_LOCAL(target);
    if (!read_next_time(&target, motion, time, error))
        return false;
    motion->setup.horizon = fabs(motion_estimate(&target));
    move_to(motion, &target);
    return true;
}

carom_status carom_motion_step(carom_motion *motion) {
    motion->setup.horizon = 0;
    motion->resumed = false;
    go_on(motion->engine, NULL);
    double time = 0;
    carom_motion_values(motion, CAROM_TIME, &time);
    /* Rounded outwards, so that no time behind the engine passes for one ahead of it. */
    time *= 1 + 2 * DBL_EPSILON;
    exact_set_double(&motion->target, isfinite(time) ? time : motion->engine->direction * DBL_MAX);
    return motion->engine->status;
}

/* A sample that is interrupted while its digits are proved is not taken. */
static bool take_sample(carom_motion *motion, const Exact *time, carom_motion_sample_fn sample) {
    if (motion_had_sample(motion, time))
        return true;
    if (!move_to(motion, time))
        return false;
    Engine *engine = motion->engine;
    bool going = !sample || sample(motion->setup.options.context, motion);
    if (engine->status == CAROM_INTERRUPTED)
        return false;
    motion_note_sample(motion, time);
    return going ? engine_report_progress(engine, motion_estimate(time))
                 : engine_stop(engine, CAROM_INTERRUPTED, "it was interrupted");
}

static bool read_times(Exact *out, carom_motion *motion, const char *const *times, size_t count,
                       const char *until, carom_error *error) {
    int direction = 0;
    for (size_t i = 0; i < count + (until != NULL); i++) {
        const char *text = i < count ? times[i] : until;
        if (!(i == 0 ? read_next_time : read_time)(&out[i], motion, text, error))
            return false;
        if (!check_side(motion, &out[i], text, error))
            return false;
        Sign order = compare(motion, &out[i], i > 0 ? &out[i - 1] : &EXACT_ZERO);
        if (order == SIGN_UNKNOWN)
            return refuse_order(text, i > 0 ? times[i - 1] : "0", error);
        int change = (int)order;
        if (change * direction < 0)
            return error_set(error,
                             "the times must lead away from 0 in order, but %s%.200s %s %.200s",
                             i < count ? "" : "the end ", text,
                             i < count ? "follows" : "comes before", times[i - 1]);
        direction = change ? change : direction;
        motion->setup.horizon = fabs(motion_estimate(&out[i]));
    }
    return true;
}

bool carom_motion_evolve(carom_motion *motion, const char *const *times, size_t count,
                         const char *until, carom_motion_sample_fn sample, carom_error *error) {
    Exact *values = exact_array_new(count + 1);
    bool valid = read_times(values, motion, times, count, until, error);
    bool going = valid;
    for (size_t i = 0; going && i < count; i++)
        going = take_sample(motion, &values[i], sample);
    if (going && (until || (motion->resumed && count > 0)))
        move_to(motion, &values[until ? count : count - 1]);
    exact_array_free(values, count + 1);
    return valid;
}

bool carom_motion_evolve_every(carom_motion *motion, const char *interval, const char *until,
                               carom_motion_sample_fn sample, carom_error *error) {
    EXACT_LOCAL(step);
    EXACT_LOCAL(end);
    EXACT_LOCAL(time);
    if (!read_time(&step, motion, interval, error) || !read_time(&end, motion, until, error) ||
        !check_side(motion, &end, until, error))
        return false;
    if (compare(motion, &step, &EXACT_ZERO) != SIGN_POSITIVE)
        return error_set(error, "the interval between samples must be positive");
    bool backwards = compare(motion, &end, &EXACT_ZERO) == SIGN_NEGATIVE;
    int64_t last = 0;
    (backwards ? exact_neg : exact_set)(&time, &end);
    if (!times_count_steps(&last, &step, &time, &motion->scope, error) ||
        !times_check_count(last, error))
        return false;
    motion->setup.horizon = fabs(motion_estimate(&end));
    /* A resumed motion has had all the samples well before where it is. */
    double had = motion->resumed ? motion->sampled.reached / motion_estimate(&step) - 2 : 0;
    for (slong k = (slong)fmin(fmax(had, 0), (double)last); k <= last; k++) {
        exact_mul(&time, &step, &EXACT_SMALL(backwards ? -k : k), &motion->scope.field);
        if (!take_sample(motion, &time, sample))
            return true;
    }
    move_to(motion, &end);
    return true;
}

carom_status carom_motion_status(const carom_motion *motion) {
    return motion->engine->status;
}

const char *carom_motion_reason(const carom_motion *motion) {
    return text_string(&motion->engine->reason);
}

static bool read_item(carom_motion *motion, carom_quantity quantity, size_t index, bool with_text,
                      int guard, carom_number *out) {
    motion->setup.reading = true;
    bool known =
        motion->engine->methods->read(motion->engine, quantity, index, with_text, guard, out);
    motion->setup.reading = false;
    return known;
}

bool carom_motion_read_in(carom_motion *motion, const carom_units *units, carom_quantity quantity,
                          size_t index, carom_number *out) {
    const carom_system *system = motion->setup.system;
    *out = (carom_number){0};
    if (index >= carom_system_count(system, quantity))
        return false;
    const Column *column = &system->columns[quantity].items[index];
    bool converting = column->unit && units_change(units, &column->dimension);
    return read_item(motion, quantity, index, true, converting ? GUARD_DIGITS : 0, out) &&
           (!converting || units_convert(out, units, &column->dimension));
}

bool carom_motion_read(carom_motion *motion, carom_quantity quantity, size_t index,
                       carom_number *out) {
    return carom_motion_read_in(motion, NULL, quantity, index, out);
}

void carom_motion_values(carom_motion *motion, carom_quantity quantity, double *out) {
    for (size_t i = 0; i < carom_system_count(motion->setup.system, quantity); i++) {
        carom_number number = {0};
        bool known = read_item(motion, quantity, i, false, 0, &number);
        out[i] = known ? number.value : NAN;
        carom_number_clear(&number);
    }
}

const carom_motion_stats *carom_motion_get_stats(const carom_motion *motion) {
    return &motion->engine->stats;
}
