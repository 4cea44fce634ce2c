#include "study/verify/inquiry.h"

#include "base/c_locale.h"
#include "number/approx.h"

#include <stdarg.h>
#include <string.h>

/* The comparison with the exact run ends this many samples past the horizon, or at this many times
 * the allowed error. */
enum { SAMPLES_PAST_HORIZON = 16, FAR_APART = 1000 };

/* The roundings that an engine may spend on one collision, and on one step. */
enum { ROUNDINGS_IN_AN_EVENT = 16, ROUNDINGS_IN_A_STEP = 2 };

enum { TIME_DIGITS = 17 };

double allowance_steps(const Allowance *allow, double span) {
    return allow->step > 0 ? ceil(span / allow->step) : 0;
}

double allowance_roundoff(const Allowance *allow, double span) {
    return allow->unit *
           (ROUNDINGS_IN_AN_EVENT + ROUNDINGS_IN_A_STEP * allowance_steps(allow, span));
}

typedef struct Setting {
    const char *name;
    const char *formula;
    double *value;
    const Dimension *dimension; /* or NULL for any */
    bool may_be_zero;
    char **plain; /* or NULL: where it goes as a formula without names */
} Setting;

/* A bare number is in SI, as those of the trace are. */
static bool evaluate(Exact *value, const Setting *setting, Scope *scope, carom_error *error) {
    Measure measure = {0};
    return scope_measure_text(value, &measure, scope, setting->formula, error) &&
           (measure_is_pure(&measure) || !setting->dimension ||
            scope_read_option(value, scope, setting->formula, setting->dimension, error));
}

static bool read_setting(const Setting *setting, Scope *scope, carom_error *error) {
    EXACT_LOCAL(value);
    if (!evaluate(&value, setting, scope, error))
        return error_prefix(error, "%s", setting->name);
    Sign sign = exact_sign(&value, &scope->field);
    *setting->value = approx_from_exact(&value).mid;
    if (sign != SIGN_POSITIVE && (sign != SIGN_ZERO || !setting->may_be_zero))
        return error_set(error, "%s must be %s, and '%.200s' is not", setting->name,
                         setting->may_be_zero ? "zero or more" : "positive", setting->formula);
    if (setting->plain)
        *setting->plain = exact_format(&value, SIZE_MAX);
    return isfinite(*setting->value) ||
           error_set(error, "%s is too large: '%.200s'", setting->name, setting->formula);
}

static bool read_units(Inquiry *inquiry, const Scope *constants, carom_error *error) {
    const char *list = inquiry->options->units;
    if (constants->has_units)
        inquiry->result.units = carom_units_new(list, error);
    else if (list)
        return error_set(error, "--units: the world has no units to convert");
    inquiry->time = dial_of(inquiry->result.units, "s");
    return inquiry->result.units || !list || error_prefix(error, "--units");
}

static Dial take_unit(char **kept, const carom_units *units, const char *unit) {
    *kept = units && unit ? memory_copy_string(unit) : NULL;
    return dial_of(units, unit);
}

void inquiry_set_units(Inquiry *inquiry, const char *position, const char *velocity,
                       const char *energy) {
    carom_verification *result = &inquiry->result;
    inquiry->length = take_unit(&result->position_unit, result->units, position);
    inquiry->speed = take_unit(&result->velocity_unit, result->units, velocity);
    inquiry->energy = take_unit(&result->energy_unit, result->units, energy);
}

Phrase inquiry_time(const Inquiry *inquiry, double time) {
    return dial_show(&inquiry->time, time, 9);
}

bool inquiry_init(Inquiry *inquiry, const Scope *constants, bool of_balls, carom_error *error) {
    const carom_verify_options *options = inquiry->options;
    Allowance *allow = &inquiry->allow;
    double tolerance = 1e-6;
    double dt = 0;
    const Dimension *time = &DIMENSION_TIME;
    *allow = (Allowance){NAN, NAN, NAN, .unit = options->float32 ? 0x1p-24 : 0x1p-53};
    const Setting settings[] = {
        {"the tolerance", options->tolerance, &tolerance, NULL, true, NULL},
        {"the position tolerance", options->position_tolerance, &allow->position,
         of_balls ? &DIMENSION_LENGTH : NULL, true, NULL},
        {"the velocity tolerance", options->velocity_tolerance, &allow->velocity,
         of_balls ? &DIMENSION_SPEED : NULL, true, NULL},
        {"the time tolerance", options->time_tolerance, &allow->time, time, true, NULL},
        {"the step", options->step, &allow->step, time, false, NULL},
        {"dt", options->dt, &dt, time, false, &inquiry->dt},
        {"until", options->until, &inquiry->until, time, true, NULL},
        {"the least horizon", options->min_horizon, &inquiry->min_horizon, time, true, NULL}};
    inquiry->has_units = constants->has_units;
    Scope scope;
    scope_copy_values(&scope, constants);
    bool sound = read_units(inquiry, constants, error);
    for (size_t i = 0; sound && i < COUNT_OF(settings); i++)
        sound = !settings[i].formula || read_setting(&settings[i], &scope, error);
    scope_clear(&scope);
    allow->clock = isnan(allow->time) ? 0 : allow->time;
    double *const parts[] = {&allow->position, &allow->velocity, &allow->time};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        *parts[i] = isnan(*parts[i]) ? tolerance : *parts[i];
    return sound;
}

bool inquiry_go_on(void *context, double share) {
    (void)share;
    Inquiry *inquiry = context;
    const carom_verify_options *options = inquiry->options;
    if (options->on_progress && !options->on_progress(options->context, inquiry->share))
        inquiry->result.status = CAROM_INTERRUPTED;
    return inquiry->result.status != CAROM_INTERRUPTED;
}

void inquiry_note(Inquiry *inquiry, const char *format, ...) {
    char note[2048];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    LIST_PUSH(inquiry->notes, memory_copy_string(note));
}

void stamp_copy(Stamp *out, const Stamp *stamp) {
    Text formula = out->formula;
    formula.length = 0;
    text_add(&formula, text_string(&stamp->formula));
    *out = *stamp;
    out->formula = formula;
}

void stamp_number(carom_number *out, const Stamp *stamp) {
    carom_number_clear(out);
    carom_evaluate(out, stamp->formula.length ? stamp->formula.chars : "0", TIME_DIGITS, NULL);
}

carom_fault *inquiry_accuse(Inquiry *inquiry, carom_fault_kind kind, const Stamp *from,
                            const Stamp *to) {
    if (inquiry->result.counts[kind]++ > 0 && inquiry->faults.count >= CAROM_MAX_LISTED_FAULTS)
        return NULL;
    LIST_PUSH(inquiry->faults, (carom_fault){.kind = kind, .line = to->line});
    carom_fault *fault = &inquiry->faults.items[inquiry->faults.count - 1];
    stamp_number(&fault->from, from);
    stamp_number(&fault->to, to);
    return fault;
}

void fault_name(char ***ids, size_t *count, const char *id) {
    for (size_t i = 0; i < *count; i++)
        if (strcmp((*ids)[i], id) == 0)
            return;
    *ids = memory_resize(*ids, *count + 1, sizeof **ids);
    (*ids)[(*count)++] = memory_copy_string(id);
}

void inquiry_count(Inquiry *inquiry, Depth depth, Excuse excuse, const Stamp *from) {
    static const char *const reasons[] = {
        [EXCUSE_AFTERMATH] = "Balls that a fault has left overlapping or without a state",
        [EXCUSE_RESTING] = "Balls that rest on one another",
        [EXCUSE_TOO_MUCH] = "Intervals with too many possible collisions",
        [EXCUSE_NO_RESTART] = "Samples from which the system can't be followed",
        [EXCUSE_NO_RATES] = "Samples whose rates can no longer be inferred"};
    inquiry->result.intervals++;
    inquiry->result.partly_judged += depth == JUDGED_PARTLY;
    inquiry->result.unjudged += depth == JUDGED_NOT;
    if (excuse == EXCUSE_NONE || inquiry->excuses & 1U << excuse)
        return;
    inquiry->excuses |= 1U << excuse;
    inquiry_note(inquiry, "%s were not judged, first at t = %s.", reasons[excuse],
                 inquiry_time(inquiry, from->time).chars);
}

static double larger_error(const carom_deviation *deviation) {
    return fmax(deviation->position, deviation->velocity);
}

/* The lists double as they grow, and a picture makes larger copies of them. */
static bool has_room_for_sample(Inquiry *inquiry, const Stamp *at, size_t width) {
    enum { COPIES = 8 };
    if (!inquiry->room)
        inquiry->room = quota_budget(inquiry->options->memory);
    size_t bytes = COPIES * (sizeof(carom_deviation) + width * sizeof(double));
    if (inquiry->errors.count < inquiry->room / bytes)
        return true;
    inquiry->full = true;
    inquiry->result.status = inquiry->result.status ? inquiry->result.status : CAROM_LIMIT;
    inquiry_note(inquiry, "The memory budget of %zu MiB ran out, so pictures end before t = %s.",
                 inquiry->room / MEBIBYTE, inquiry_time(inquiry, at->time).chars);
    return false;
}

double *inquiry_keep(Inquiry *inquiry, const Stamp *at, size_t width) {
    if (!inquiry->options->keep_samples || inquiry->full ||
        !has_room_for_sample(inquiry, at, width))
        return NULL;
    inquiry->result.sample_width = width;
    LIST_PUSH(inquiry->errors, (carom_deviation){at->time, NAN, NAN});
    for (size_t i = 0; i < width; i++)
        LIST_PUSH(inquiry->samples, NAN);
    return width ? &inquiry->samples.items[inquiry->samples.count - width] : NULL;
}

bool inquiry_compare(Inquiry *inquiry, const Stamp *at, carom_deviation deviation, double excess) {
    if (inquiry->errors.count > 0 && !inquiry->full)
        inquiry->errors.items[inquiry->errors.count - 1] = deviation;
    if (inquiry->parted)
        return true;
    size_t count = inquiry->deviations.count;
    double before = count ? larger_error(&inquiry->deviations.items[count - 1]) : 0;
    bool parts = excess > 1 && !inquiry->result.horizon.decimal;
    if (parts) {
        stamp_number(&inquiry->result.horizon, at);
        inquiry->vouched = inquiry->result.partly_judged + inquiry->result.unjudged == 0;
    }
    if (parts || larger_error(&deviation) > 10 * before)
        LIST_PUSH(inquiry->deviations, deviation);
    inquiry->latest = deviation;
    inquiry->parted = inquiry->result.horizon.decimal &&
                      !(excess < FAR_APART && inquiry->past_horizon++ < SAMPLES_PAST_HORIZON);
    return !inquiry->parted || (inquiry->options->keep_samples && !inquiry->full);
}

void inquiry_lose_reference(Inquiry *inquiry, carom_status status, const char *reason) {
    if (status == CAROM_INTERRUPTED || inquiry->result.horizon.decimal)
        return;
    inquiry->reference = status;
    inquiry_note(inquiry,
                 "The exact run stops with '%s' (%s), so no sample after t = %s was "
                 "compared with it.",
                 carom_status_name(status), reason,
                 inquiry_time(inquiry, inquiry->latest.time).chars);
}
