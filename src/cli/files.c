#include "files.h"

#include "examples.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

bool is_stream(const char *path) {
    return path && strcmp(path, "-") == 0;
}

bool write_file(const char *path, const char *text) {
    FILE *file = output_open(path);
    if (file)
        (void)fputs(text, file);
    return file && (file == stdout || output_close(file, path));
}

bool apply_setting(carom_document *document, const char *setting) {
    const char *equals = strchr(setting, '=');
    if (!equals) {
        say("--set takes NAME=VALUE, not '%s'", setting);
        return false;
    }
    setting += strspn(setting, " ");
    int length = (int)(equals - setting);
    while (length > 0 && setting[length - 1] == ' ')
        length--;
    carom_error error;
    char *name = formatted("%.*s", length, setting);
    bool applied = carom_document_set(document, name, equals + 1, &error);
    free(name);
    if (!applied)
        say("%s", error.message);
    return applied;
}

carom_document *read_document(const char *path, const Strings *settings) {
    carom_document *document = read_file_or_example(path);
    for (size_t i = 0; document && i < settings->count; i++) {
        if (!apply_setting(document, settings->items[i])) {
            carom_document_free(document);
            return NULL;
        }
    }
    return document;
}

bool is_of_balls(const carom_document *document, const char *path) {
    bool balls = carom_document_get_kind(document) == CAROM_DOCUMENT_BALLS;
    if (!balls)
        say("%s: this command needs a world of balls, not a continuous system", path);
    return balls;
}

carom_document *read_balls_document(const char *path, const Strings *settings) {
    carom_document *document = read_document(path, settings);
    if (!document || is_of_balls(document, path))
        return document;
    carom_document_free(document);
    return NULL;
}
