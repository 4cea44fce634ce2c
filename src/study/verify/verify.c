/* The public face of verification, and the verdict. */
#include "study/verify/inquiry.h"

#include "base/c_locale.h"
#include "base/sized.h"

#include <math.h>
#include <string.h>

/* So many faults of the kinds that a stepper commits suggest that it is one. */
enum { HABITUAL = 3 };

static const char *const verdict_names[] = {"agrees", "chaos", "other-order", "fault"};
static const char *const fault_names[CAROM_FAULT_KINDS] = {
    "missed-collision", "false-collision", "wrong-impulse", "wrong-time",
    "overlap",          "drift",           "invalid"};

const char *carom_verdict_name(carom_verdict verdict) {
    return (size_t)verdict < COUNT_OF(verdict_names) ? verdict_names[verdict] : "unknown";
}

const char *carom_fault_name(carom_fault_kind kind) {
    return (size_t)kind < COUNT_OF(fault_names) ? fault_names[kind] : "unknown";
}

bool carom_fault_parse(carom_fault_kind *kind, const char *name, carom_error *error) {
    for (size_t i = 0; i < COUNT_OF(fault_names); i++) {
        if (is_word(name, fault_names[i])) {
            *kind = (carom_fault_kind)i;
            return true;
        }
    }
    error_set(error, "unknown kind of fault '%.200s'; the kinds are", name);
    for (size_t i = 0; i < COUNT_OF(fault_names); i++)
        error_append(error, "%s %s", i ? "," : "", fault_names[i]);
    return false;
}

void carom_verify_options_init(carom_verify_options *options, size_t size) {
    carom_verify_options defaults = {0};
    sized_give(options, size, &defaults, sizeof defaults);
}

static void describe_faults(Text *text, const Inquiry *inquiry) {
    const carom_verification *result = &inquiry->result;
    long long total = 0;
    for (int kind = 0; kind < CAROM_FAULT_KINDS; kind++)
        total += result->counts[kind];
    const carom_fault *first = &result->faults[0];
    if (total == 1)
        text_add(text, "The trace has one fault, ");
    else
        text_printf(text, "The trace has %lld faults, and the first is ", total);
    text_printf(text, "'%s' between t = %s and t = %s.", carom_fault_name(first->kind),
                inquiry_time(inquiry, first->from.value).chars,
                inquiry_time(inquiry, first->to.value).chars);
}

static const char *cause_of_parting(const Inquiry *inquiry) {
    if (inquiry->result.unjudged > 0 || inquiry->coarse)
        return "";
    return inquiry->vouched ? " only as small errors grow"
                            : ", after a check that was too weak to rule one out";
}

static char *summarize(const Inquiry *inquiry) {
    const carom_verification *result = &inquiry->result;
    Text text = {0};
    if (result->verdict == CAROM_VERDICT_FAULT) {
        describe_faults(&text, inquiry);
        return text_take(&text);
    }
    if (result->unjudged > 0)
        text_printf(&text,
                    "No fault was found, though %lld of the %lld intervals could not be "
                    "judged in full",
                    (long long)result->unjudged, (long long)result->intervals);
    else if (inquiry->coarse)
        text_add(&text, "No fault was found, though the tolerance is large beside the balls");
    else
        text_add(&text, "No fault was found");
    if (result->verdict == CAROM_VERDICT_AGREES)
        text_printf(&text, ", and the trace agrees with the exact run up to t = %s%s.",
                    inquiry_time(inquiry, inquiry->latest.time).chars,
                    inquiry->reference == CAROM_DONE ? "" : ", after which that run stops");
    else if (result->verdict == CAROM_VERDICT_CHAOS)
        text_printf(&text, ", and the trace parts from the exact run at t = %s%s.",
                    inquiry_time(inquiry, result->horizon.value).chars, cause_of_parting(inquiry));
    else
        text_printf(&text,
                    ", and by t = %s the trace has taken another admissible outcome of a "
                    "simultaneous impact.",
                    inquiry_time(inquiry, result->horizon.value).chars);
    return text_take(&text);
}

static void add_unmet(Inquiry *inquiry, const char *what, double time, double wanted) {
    carom_verification *result = &inquiry->result;
    Text text = {0};
    text_printf(&text, "The trace %s at t = %s, before t = %s.", what,
                inquiry_time(inquiry, time).chars, inquiry_time(inquiry, wanted).chars);
    result->unmet = memory_resize(result->unmet, result->unmet_count + 1, sizeof *result->unmet);
    result->unmet[result->unmet_count++] = text_take(&text);
}

/* A stepper ends at a whole step, and a clock that adds up its steps gathers their roundings. */
static void check_demands(Inquiry *inquiry) {
    carom_verification *result = &inquiry->result;
    const Allowance *allow = &inquiry->allow;
    double end = result->end.value;
    double grace =
        allow->time + allow->step / 2 + end * allowance_roundoff(allow, end) + inquiry->end_blur;
    if (end + grace < inquiry->until)
        add_unmet(inquiry, "ends", end, inquiry->until);
    if (result->horizon.decimal) {
        if (result->horizon.value * (1 + 4 * allow->unit) < inquiry->min_horizon)
            add_unmet(inquiry, "parts from the exact run", result->horizon.value,
                      inquiry->min_horizon);
    } else if (end + grace < inquiry->min_horizon) {
        add_unmet(inquiry, "can't show its horizon, as it ends", end, inquiry->min_horizon);
    } else if (inquiry->latest.time + grace < inquiry->min_horizon) {
        result->status = inquiry->reference;
    }
}

static void conclude(Inquiry *inquiry) {
    carom_verification *result = &inquiry->result;
    if (result->fault_count > 0)
        result->verdict = CAROM_VERDICT_FAULT;
    else if (result->horizon.decimal)
        result->verdict = inquiry->chose ? CAROM_VERDICT_OTHER_ORDER : CAROM_VERDICT_CHAOS;
    result->summary = summarize(inquiry);
    if (result->status != CAROM_INTERRUPTED)
        check_demands(inquiry);
    result->passed = result->status == CAROM_DONE && result->unmet_count == 0;
    for (int kind = 0; kind < CAROM_FAULT_KINDS; kind++)
        result->passed &= result->counts[kind] == 0 || inquiry->options->allowed[kind];
}

static void advise(Inquiry *inquiry) {
    const int64_t *counts = inquiry->result.counts;
    if (inquiry->allow.step == 0 &&
        counts[CAROM_FAULT_DRIFT] + counts[CAROM_FAULT_OVERLAP] + counts[CAROM_FAULT_WRONG_TIME] >=
            HABITUAL)
        inquiry_note(inquiry, "If the engine takes fixed steps, give --step to allow for them.");
    if (inquiry->result.partly_judged > 0)
        inquiry_note(
            inquiry,
            "In %lld of the intervals too much happens, or errors grow too much, for a sharp "
            "check. More frequent samples, more digits or a smaller tolerance would give one.",
            (long long)inquiry->result.partly_judged);
}

static void hand_over_lists(Inquiry *inquiry) {
    size_t count = inquiry->deviations.count;
    if (count > 0 && inquiry->deviations.items[count - 1].time < inquiry->latest.time)
        LIST_PUSH(inquiry->deviations, inquiry->latest);
    carom_verification *result = &inquiry->result;
    result->faults = inquiry->faults.items;
    result->fault_count = inquiry->faults.count;
    result->deviations = inquiry->deviations.items;
    result->deviation_count = inquiry->deviations.count;
    result->notes = inquiry->notes.items;
    result->note_count = inquiry->notes.count;
    result->errors = inquiry->errors.items;
    result->samples = inquiry->samples.items;
    result->sample_count = inquiry->errors.count;
    result->position_tolerance = inquiry->allow.position;
}

carom_verification *carom_verify(const carom_document *document, const char *trace,
                                 const carom_verify_options *options, carom_error *error) {
    carom_verify_options chosen = carom_verify_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    Inquiry inquiry = {
        .path = trace,
        .options = &chosen,
        .result = {.energy_start = NAN, .energy_change = NAN, .momentum_change = NAN}};
    bool continuous = carom_document_get_kind(document) == CAROM_DOCUMENT_CONTINUOUS;
    bool sound = (continuous ? verify_system : verify_balls)(&inquiry, document, error);
    advise(&inquiry);
    hand_over_lists(&inquiry);
    if (sound)
        conclude(&inquiry);
    free(inquiry.dt);
    carom_verification *result = memory_new(1, sizeof *result);
    *result = inquiry.result;
    if (sound)
        return result;
    carom_verification_free(result);
    return NULL;
}

static void free_texts(char **texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        free(texts[i]);
    free(texts);
}

void carom_verification_free(carom_verification *verification) {
    if (!verification)
        return;
    for (size_t i = 0; i < verification->fault_count; i++) {
        carom_fault *fault = &verification->faults[i];
        carom_number_clear(&fault->from);
        carom_number_clear(&fault->to);
        free_texts(fault->balls, fault->ball_count);
        free_texts(fault->walls, fault->wall_count);
        free(fault->what);
    }
    free(verification->faults);
    free(verification->deviations);
    free(verification->errors);
    free(verification->samples);
    free_texts(verification->notes, verification->note_count);
    free_texts(verification->unmet, verification->unmet_count);
    carom_number_clear(&verification->horizon);
    carom_number_clear(&verification->end);
    free(verification->summary);
    free(verification->extract);
    carom_units_free(verification->units);
    free(verification->position_unit);
    free(verification->velocity_unit);
    free(verification->energy_unit);
    free(verification);
}
