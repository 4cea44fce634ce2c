#include "resuming.h"

#include "files.h"
#include "output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

const carom_save *resuming_save(const carom_document *document, bool sampling) {
    const carom_save *save = carom_document_save(document);
    return save && (carom_save_get_kind(save) == CAROM_SAVE_SAMPLING) == sampling ? save : NULL;
}

carom_document *resuming_read(const char *path, const Strings *settings, bool sampling) {
    carom_document *document = read_document(path, &(Strings){0});
    bool resumes = document && resuming_save(document, sampling);
    for (size_t i = 0; document && i < settings->count; i++) {
        bool sound = apply_setting(document, settings->items[i]);
        if (sound && resumes && !carom_document_save(document)) {
            say("--set %s contradicts %s, which was saved with another value", settings->items[i],
                path);
            sound = false;
        }
        if (!sound) {
            carom_document_free(document);
            return NULL;
        }
    }
    return document;
}

/* The option's values as a save would have them. None if it was left out. */
static Strings given_values(const Option *option) {
    Strings values = {0};
    const Strings *list = option->list ? option->list : option->repeated;
    char number[32];
    for (size_t i = 0; list && i < list->count; i++)
        strings_keep(&values, list->items[i]);
    if (option->flag && *option->flag)
        strings_keep(&values, "");
    if (option->text && *option->text)
        strings_keep(&values, *option->text);
    if (option->count && *option->count >= option->least) {
        (void)snprintf(number, sizeof number, "%" PRId64, *option->count);
        strings_keep(&values, number);
    }
    return values;
}

static bool agrees(const Strings *given, const char *name, const carom_save *save,
                   const char *path) {
    size_t i = 0;
    while (i < given->count && carom_save_option(save, name, i) &&
           strcmp(given->items[i], carom_save_option(save, name, i)) == 0)
        i++;
    const char *saved = carom_save_option(save, name, i);
    if (saved)
        say("--%s contradicts %s, which was saved with --%s %s", name, path, name, saved);
    else if (i < given->count)
        say("--%s contradicts %s, which was saved without %s", name, path, i ? "that value" : "it");
    return !saved && i == given->count;
}

bool resuming_adopt(Option option, bool fixed, const carom_save *save, const char *path,
                    Strings *kept) {
    Strings given = given_values(&option);
    bool sound = given.count == 0 || !fixed || agrees(&given, option.name, save, path);
    /* A saved value is one item, whatever commas it has. */
    option.repeated = option.list ? option.list : option.repeated;
    for (size_t i = 0; sound && given.count == 0 && carom_save_option(save, option.name, i); i++)
        sound = option_store(&option, strings_keep(kept, carom_save_option(save, option.name, i)));
    strings_clear(&given);
    return sound;
}

json_t *resuming_note(const carom_save *save) {
    json_t *note = save ? json_loads(carom_save_note(save), 0, NULL) : NULL;
    if (json_is_object(note))
        return note;
    json_decref(note);
    return json_object();
}

void resuming_explain(carom_resumption how, const carom_save *save) {
    if (how == CAROM_RESUMED_FROM_START)
        say("note: the part that was saved is computed again");
    else if (how == CAROM_RESUMED_NEARBY)
        say("note: Carom %s saved these floats, so their last bits may part from those of an "
            "unbroken run",
            carom_save_writer(save));
}
