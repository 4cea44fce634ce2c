#include "collide/stops.h"

#include "formula/times.h"

static Field *fresh_field(Stops *stops) {
    stops->scope.field.work = field_for_input().work;
    return &stops->scope.field;
}

static bool read_time(Exact *out, Stops *stops, const char *formula, const char *what,
                      carom_error *error) {
    if (!scope_read_option(out, &stops->scope, formula, &DIMENSION_TIME, error))
        return error_prefix(error, "%s", what);
    Sign sign = exact_sign(out, fresh_field(stops));
    return sign == SIGN_ZERO || sign == SIGN_POSITIVE ||
           error_set(error, "%s must be zero or more, and '%s' %s", what, formula,
                     sign == SIGN_NEGATIVE ? "is negative" : "can't be proved so");
}

/* Whether each sample is proved to be before the stop, at it or after it. */
static bool check_samples(Stops *stops, const Exact *until, carom_error *error) {
    int64_t last = 0;
    for (size_t i = stops->taken; i < stops->at_count; i++)
        if (times_compare(&stops->at[i], until, &stops->scope) == SIGN_UNKNOWN)
            return error_set(error,
                             "can't prove whether a time of 'at' is before the end, at it or after "
                             "it; write the two alike");
    return exact_is_lost(&stops->every) ||
           times_count_steps(&last, &stops->every, until, &stops->scope, error);
}

bool stops_read_time(Exact *out, Stops *stops, const char *formula, const char *what,
                     carom_error *error) {
    return read_time(out, stops, formula, what, error) && check_samples(stops, out, error);
}

void stops_time_of(Exact *out, Stops *stops, size_t number) {
    if (number < stops->at_count)
        exact_set(out, &stops->at[number]);
    else if (exact_is_lost(&stops->every))
        exact_clear(out);
    else
        exact_mul(out, &stops->every, &EXACT_SMALL((slong)number), fresh_field(stops));
}

static void find_sample(Stops *stops) {
    stops_time_of(&stops->sample, stops, stops->taken);
    if (exact_is_lost(&stops->until) || exact_is_lost(&stops->sample))
        return;
    if (exact_compare(&stops->sample, &stops->until, fresh_field(stops)) == SIGN_POSITIVE)
        exact_clear(&stops->sample);
}

void stops_seek_sample(Stops *stops, size_t number) {
    stops->taken = number;
    find_sample(stops);
}

void stops_pass_sample(Stops *stops) {
    stops_seek_sample(stops, stops->taken + 1);
}

void stops_move(Stops *stops, const Exact *until, int64_t events) {
    exact_set(&stops->until, until);
    stops->events = events;
    stops->by_default = false;
    find_sample(stops);
}

/* Sorts by insertion, as lists are nearly always in order already. */
static bool read_times(Exact *times, Stops *stops, const char *const *formulas, size_t count,
                       const char *what, carom_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!read_time(&times[i], stops, formulas[i], what, error))
            return false;
        for (Exact *time = &times[i]; time > times; time--) {
            Sign order = exact_compare(time - 1, time, fresh_field(stops));
            if (order == SIGN_UNKNOWN)
                return error_set(error, "%s: can't prove the order of '%s' and another time", what,
                                 formulas[i]);
            if (order != SIGN_POSITIVE)
                break;
            Exact held = time[0];
            time[0] = time[-1];
            time[-1] = held;
        }
    }
    return true;
}

static bool read_samples(Stops *stops, const carom_run_options *options, carom_error *error) {
    if (options->every && options->at_count)
        return error_set(error, "give 'every' or 'at', not both");
    if (options->every && !read_time(&stops->every, stops, options->every, "every", error))
        return false;
    if (options->every && exact_sign(&stops->every, fresh_field(stops)) != SIGN_POSITIVE)
        return error_set(error, "every must be positive");
    stops->at = exact_array_new(stops->at_count = options->at_count);
    return read_times(stops->at, stops, options->at, stops->at_count, "at", error);
}

/* A count of collisions may end the run long before its time does. */
static bool check_sample_count(Stops *stops, carom_error *error) {
    int64_t last = 0;
    return stops->events >= 0 || exact_is_lost(&stops->every) ||
           (times_count_steps(&last, &stops->every, &stops->until, &stops->scope, error) &&
            times_check_count(last, error));
}

bool stops_init(Stops *stops, const carom_world *world, const carom_run_options *options,
                carom_error *error) {
    *stops = (Stops){0};
    scope_copy_values(&stops->scope, &world->scope);
    SCOPED(exact_clear) Exact until = EXACT_LOST;
    stops->reversals = exact_array_new(stops->reversal_count = options->reverse_count);
    if (!read_samples(stops, options, error) ||
        !read_times(stops->reversals, stops, options->reverse_at, stops->reversal_count,
                    "reverse-at", error) ||
        (options->until && !stops_read_time(&until, stops, options->until, "until", error)))
        return false;
    bool given = options->until || options->events >= 0;
    if (!given && !exact_is_lost(&world->until) && !check_samples(stops, &world->until, error))
        return false;
    if (given)
        stops_move(stops, &until, options->events);
    else if (!exact_is_lost(&world->until) || world->events >= 0)
        stops_move(stops, &world->until, world->events);
    else if (stops->at_count > 0)
        stops_move(stops, &stops->at[stops->at_count - 1], -1);
    else
        stops_move(stops, &until, CAROM_DEFAULT_EVENTS);
    stops->by_default = !given && world->events < 0;
    return check_sample_count(stops, error);
}

void stops_clear(Stops *stops) {
    exact_array_free(stops->at, stops->at_count);
    exact_array_free(stops->reversals, stops->reversal_count);
    exact_clear(&stops->sample);
    exact_clear(&stops->every);
    exact_clear(&stops->until);
    scope_clear(&stops->scope);
}
