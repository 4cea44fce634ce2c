#include "saving.h"

#include "clash.h"
#include "files.h"
#include "output.h"
#include "picture.h"
#include "resuming.h"

#include <stdlib.h>
#include <unistd.h>

static bool note_record(json_t *note, const char *key, Record *record) {
    json_t *old = json_object_get(note, key);
    if (!record->file && !json_is_object(old))
        return true;
    json_t *mark = record->file ? record_mark(record) : record_mark_behind(old);
    return mark && json_object_set_new(note, key, mark) == 0;
}

/* No save is made that is ahead of the files, so the last good one can carry them on. */
static bool before_save(void *context, const char **note) {
    Saving *saving = context;
    if (!note_record(saving->note, "log", &saving->log) ||
        !note_record(saving->note, "trace", &saving->trace))
        return false;
    free(saving->note_text);
    *note = saving->note_text = json_dumps(saving->note, JSON_COMPACT);
    return true;
}

static void complain(void *context, const carom_error *error) {
    Saving *saving = context;
    if (!saving->complained)
        say("warning: %s; going on, and trying again later", error->message);
    saving->complained = true;
}

/* What is wrong with the arguments, or NULL. */
static const char *conflict(const SaveArguments *a, const char *world, const carom_save *from) {
    if (a->every && (!a->path || is_stream(a->path)))
        return "--save-every needs --save FILE";
    if (is_stream(a->path) && isatty(STDOUT_FILENO))
        return "--save - would write bytes to the terminal";
    if (!from && replaces_input(a->path, world))
        return "--save would replace the file that is read, which is no save that goes on here";
    return NULL;
}

bool saving_open(Saving *saving, const SaveArguments *arguments, const char *world,
                 const carom_save *from) {
    *saving = (Saving){.path = arguments->path,
                       .options = carom_saver_default_options(),
                       .note = resuming_note(from)};
    saving->options.path = is_stream(saving->path) ? NULL : saving->path;
    saving->options.context = saving;
    saving->options.before_save = before_save;
    saving->options.on_failure = complain;
    const char *wrong = conflict(arguments, world, from);
    if (wrong)
        say("%s", wrong);
    if (wrong || !read_seconds(&saving->options.every, "save-every", arguments->every))
        return false;
    if (saving->options.every < 0)
        say("--save-every can't be negative");
    return saving->options.every >= 0;
}

static bool open_record(Saving *saving, Record *record, const char *option, const char *path) {
    const json_t *mark = json_object_get(saving->note, option);
    if (mark && !path && saving->path && !json_object_get(mark, "behind"))
        say("note: the saved run had a --%s, which is not carried on without that option", option);
    return record_open(record, option, path, mark);
}

bool saving_open_records(Saving *saving, const char *log, const char *trace) {
    return open_record(saving, &saving->log, "log", log) &&
           open_record(saving, &saving->trace, "trace", trace);
}

bool saving_takes_stdout(const Saving *saving) {
    return is_stream(saving->path) || saving->log.file == stdout || saving->trace.file == stdout;
}

static bool write_out(carom_saver *saver, carom_error *error) {
    size_t length = 0;
    void *bytes = carom_saver_pack(saver, &length, error);
    bool packed = bytes;
    if (packed)
        (void)fwrite(bytes, 1, length, stdout);
    carom_free(bytes);
    return packed;
}

bool saving_finish(Saving *saving, const char *command, bool interrupted) {
    if (!saving->saver)
        return true;
    carom_error error;
    bool piped = is_stream(saving->path);
    bool saved = (piped ? write_out : carom_saver_write)(saving->saver, &error);
    if (!saved)
        say("%s", error.message);
    else if (interrupted && !piped)
        say("saved; to go on: carom %s %s --save %s%s%s%s%s", command, saving->path, saving->path,
            saving->log.file ? " --log " : "", saving->log.file ? saving->log.path : "",
            saving->trace.file ? " --trace " : "", saving->trace.file ? saving->trace.path : "");
    carom_saver_free(saving->saver);
    saving->saver = NULL;
    return saved;
}

bool saving_close(Saving *saving, bool refused) {
    carom_saver_free(saving->saver);
    json_decref(saving->note);
    free(saving->note_text);
    bool written = record_close(&saving->log, refused);
    written = record_close(&saving->trace, refused) && written;
    *saving = (Saving){0};
    return written;
}
