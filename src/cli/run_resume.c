/* The options of `carom run` that a save supplies. */
#include "output.h"
#include "resuming.h"
#include "run.h"

static bool adopt(RunArguments *a, const char *name, bool fixed, const carom_save *save) {
    return resuming_adopt(run_option(a, name), fixed, save, a->world, &a->kept);
}

static const char *keep(RunArguments *a, const json_t *text) {
    return json_is_string(text) ? strings_keep(&a->kept, json_string_value(text)) : NULL;
}

/* A trace goes on at the times and in the format that it had, unless others are given. */
static void adopt_samples(RunArguments *a, const carom_save *save) {
    json_t *note = resuming_note(save);
    const json_t *at = json_object_get(note, "at");
    if (!a->every && a->at.count == 0) {
        a->every = keep(a, json_object_get(note, "every"));
        for (size_t i = 0; !a->every && json_is_string(json_array_get(at, i)); i++)
            strings_keep(&a->at, json_string_value(json_array_get(at, i)));
    }
    if (!a->trace_format)
        a->trace_format = keep(a, json_object_get(note, "format"));
    json_decref(note);
}

void run_note_samples(json_t *note, const RunArguments *arguments) {
    if (!arguments->trace)
        return;
    json_t *at = json_array();
    for (size_t i = 0; i < arguments->at.count; i++)
        json_array_append_new(at, json_string(arguments->at.items[i]));
    json_object_set_new(note, "at", at);
    json_object_set_new(note, "format", json_pack("s?", arguments->trace_format));
    json_object_set_new(note, "every", json_pack("s?", arguments->every));
}

bool run_adopt_save(RunArguments *a, const carom_save *save) {
    static const char *const fixed[] = {"law",         "seed",       "order",
                                        "bits",        "exact-size", "reverse-at",
                                        "assume-ties", "stop-at",    "project-start"};
    carom_law law = CAROM_LAW_ORDERED;
    if (a->law && carom_law_parse(&law, a->law, NULL))
        a->law = carom_law_name(law);
    for (size_t i = 0; i < sizeof fixed / sizeof fixed[0]; i++)
        if (!adopt(a, fixed[i], true, save))
            return false;
    if (a->digits >= 0 && a->bits >= 0) {
        say("--digits contradicts %s, which was saved in %d-bit floats that prove nothing",
            a->world, (int)a->bits);
        return false;
    }
    if (a->trace)
        adopt_samples(a, save);
    bool stops = a->until || a->events >= 0;
    return (stops || (adopt(a, "until", false, save) && adopt(a, "events", false, save))) &&
           adopt(a, "digits", false, save) && adopt(a, "unwrapped", false, save);
}
