/* The options of `carom sample` that a save supplies. */
#include "output.h"
#include "resuming.h"
#include "sample.h"

#include <stdlib.h>
#include <string.h>

/* The shards of a sample must agree on its report too, so a shard's save notes that. */
void sample_note_shard(json_t *note, const SampleArguments *a) {
    if (a->shard)
        json_object_set_new(note, "shard",
                            json_pack("{sI sb ss?}", "top", (json_int_t)a->study.top, "json",
                                      a->study.json, "units", a->study.units));
}

static void adopt_report(Study *study, const json_t *report, Strings *kept) {
    const json_t *top = json_object_get(report, "top");
    const char *units = json_string_value(json_object_get(report, "units"));
    if (study->top < 0 && json_is_integer(top))
        study->top = json_integer_value(top);
    if (!study->units && units)
        study->units = strings_keep(kept, units);
    study->json = study->json || json_is_true(json_object_get(report, "json"));
}

static bool adopt_shard(SampleArguments *a, const carom_save *save) {
    const char *shard = carom_save_option(save, "shard", 0);
    const char *shards = carom_save_option(save, "shards", 0);
    json_t *note = resuming_note(save);
    const json_t *report = json_object_get(note, "shard");
    char *saved = formatted("%s/%s", shard ? shard : "1", shards ? shards : "1");
    bool agrees = !a->shard || strcmp(a->shard, saved) == 0;
    if (!agrees)
        say("--shard contradicts %s, which was saved with --shard %s", a->world, saved);
    else if (report || strcmp(saved, "1/1") != 0)
        a->shard = strings_keep(&a->kept, saved);
    adopt_report(&a->study, report, &a->kept);
    free(saved);
    json_decref(note);
    return agrees;
}

bool sample_adopt_save(SampleArguments *a, const carom_save *save) {
    static const struct {
        const char *name;
        bool fixed;
    } options[] = {{"runs", false},  {"digits", false}, {"seed", true},   {"until", true},
                   {"events", true}, {"vary", true},    {"jitter", true}, {"resolution", true}};
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++)
        if (!resuming_adopt(sample_option(a, options[i].name), options[i].fixed, save, a->world,
                            &a->kept))
            return false;
    return adopt_shard(a, save);
}
