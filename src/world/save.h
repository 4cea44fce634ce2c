/* What every save holds, whatever it is of: its world, and its options as text. */
#ifndef CAROM_WORLD_SAVE_H
#define CAROM_WORLD_SAVE_H

#include <carom/document.h>
#include <carom/save.h>

#include "base/archive.h"
#include "base/memory.h"

/* Options by name. The values of one that repeats stand together. */
typedef struct Settings {
    LIST(char *) names;
    LIST(char *) values;
} Settings;

void settings_add(Settings *settings, const char *name, const char *value);
void settings_clear(Settings *settings);

/* The values of a name, and how many there are. */
const char *const *settings_find(const Settings *settings, const char *name, size_t *count);

struct carom_save {
    char *path; /* for messages */
    char *bytes;
    Archive archive;
    carom_save_kind kind;
    const char *writer;
    const char *note;
    Settings settings;
    bool outdated; /* its document has been changed */
};

/* Adds the sections that don't change as the work goes on. */
void save_pack_head(Packer *archive, carom_save_kind kind, const carom_document *document,
                    const Settings *settings);
void save_pack_note(Packer *archive, const char *note);

/* The document of a save, which keeps a copy of the bytes. */
carom_document *save_parse(const char *bytes, size_t length, const char *path, carom_error *error);
void save_free(carom_save *save);

/* Says that a section makes no sense, though the checksum is right. Returns false. */
bool save_fail(const carom_save *save, const char *section, carom_error *error);

#endif
