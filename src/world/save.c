#include "world/save.h"

#include "world/document.h"

#include <string.h>

static const char *const KINDS[] = {
    [CAROM_SAVE_RUN] = "run", [CAROM_SAVE_MOTION] = "motion", [CAROM_SAVE_SAMPLING] = "sampling"};

void settings_add(Settings *settings, const char *name, const char *value) {
    LIST_PUSH(settings->names, memory_copy_string(name));
    LIST_PUSH(settings->values, memory_copy_string(value));
}

void settings_clear(Settings *settings) {
    for (size_t i = 0; i < settings->names.count; i++) {
        free(settings->names.items[i]);
        free(settings->values.items[i]);
    }
    free(settings->names.items);
    free(settings->values.items);
    *settings = (Settings){0};
}

const char *const *settings_find(const Settings *settings, const char *name, size_t *count) {
    size_t first = 0;
    while (first < settings->names.count && strcmp(settings->names.items[first], name) != 0)
        first++;
    size_t end = first;
    while (end < settings->names.count && strcmp(settings->names.items[end], name) == 0)
        end++;
    *count = end - first;
    return *count ? (const char *const *)settings->values.items + first : NULL;
}

static void pack_pair(Packer *archive, const char *section, const char *first, const char *second) {
    size_t opened = archive_open_section(archive, section);
    pack_string(archive, first);
    pack_string(archive, second);
    archive_close_section(archive, opened);
}

void save_pack_head(Packer *archive, carom_save_kind kind, const carom_document *document,
                    const Settings *settings) {
    pack_pair(archive, "about", KINDS[kind], carom_version());
    char *text = carom_document_write(document);
    pack_pair(archive, "world", document->name, text);
    free(text);
    size_t opened = archive_open_section(archive, "options");
    for (size_t i = 0; i < settings->names.count; i++) {
        pack_string(archive, settings->names.items[i]);
        pack_string(archive, settings->values.items[i]);
    }
    archive_close_section(archive, opened);
}

void save_pack_note(Packer *archive, const char *note) {
    size_t opened = archive_open_section(archive, "note");
    pack_string(archive, note ? note : "");
    archive_close_section(archive, opened);
}

bool save_fail(const carom_save *save, const char *section, carom_error *error) {
    return error_set(error, "%s: the save is damaged: its section '%s' makes no sense", save->path,
                     section);
}

static bool unpack_pair(Unpacker *in, const char **first, const char **second) {
    *first = unpack_string(in);
    *second = unpack_string(in);
    return *first && *second;
}

static bool read_about(carom_save *save, carom_error *error) {
    Unpacker in;
    const char *kind = NULL;
    if (!archive_find(&save->archive, "about", &in) || !unpack_pair(&in, &kind, &save->writer))
        return save_fail(save, "about", error);
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        save->kind = (carom_save_kind)i;
        if (strcmp(kind, KINDS[i]) == 0)
            return true;
    }
    return error_set(error, "%s: Carom %.40s saved a '%.40s' here, which Carom %s can't read",
                     save->path, save->writer, kind, carom_version());
}

static bool read_settings(carom_save *save, carom_error *error) {
    Unpacker in;
    const char *name = NULL;
    const char *value = NULL;
    archive_find(&save->archive, "options", &in);
    while (in.left > 0 && unpack_require(&in, unpack_pair(&in, &name, &value)))
        settings_add(&save->settings, name, value);
    if (in.failed)
        return save_fail(save, "options", error);
    archive_find(&save->archive, "note", &in);
    save->note = unpack_string(&in);
    return true;
}

/* A string has no NUL, so the world is never a save in its turn. */
static carom_document *read_world(const carom_save *save, carom_error *error) {
    Unpacker in;
    const char *name = NULL;
    const char *text = NULL;
    if (!archive_find(&save->archive, "world", &in) || !unpack_pair(&in, &name, &text)) {
        save_fail(save, "world", error);
        return NULL;
    }
    carom_document *document = carom_document_parse(text, strlen(text), name, error);
    if (!document)
        error_prefix(error, "%s", save->path);
    return document;
}

carom_document *save_parse(const char *bytes, size_t length, const char *path, carom_error *error) {
    carom_save *save = memory_new(1, sizeof *save);
    save->path = memory_copy_string(path);
    save->bytes = memcpy(memory_new(length, 1), bytes, length);
    carom_document *document = NULL;
    if (!archive_open(&save->archive, save->bytes, length, error))
        error_prefix(error, "%s", save->path);
    else if (read_about(save, error) && read_settings(save, error))
        document = read_world(save, error);
    if (document)
        document->save = save;
    else
        save_free(save);
    return document;
}

void save_free(carom_save *save) {
    if (!save)
        return;
    settings_clear(&save->settings);
    free(save->bytes);
    free(save->path);
    free(save);
}

const carom_save *carom_document_save(const carom_document *document) {
    return document->save && !document->save->outdated ? document->save : NULL;
}

carom_save_kind carom_save_get_kind(const carom_save *save) {
    return save->kind;
}

const char *carom_save_writer(const carom_save *save) {
    return save->writer;
}

const char *carom_save_note(const carom_save *save) {
    return save->note ? save->note : "";
}

const char *carom_save_option(const carom_save *save, const char *name, size_t index) {
    size_t count = 0;
    const char *const *values = settings_find(&save->settings, name, &count);
    return index < count ? values[index] : NULL;
}
