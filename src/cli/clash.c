/* Outputs that would replace an input, or each other, by whatever path or link. */
#include "clash.h"

#include "files.h"
#include "output.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* An ordinary file; or else a folder, and the name that a new file would get in it. */
typedef struct Place {
    bool known;
    dev_t device;
    ino_t node;
    char name[NAME_MAX + 1];
} Place;

static size_t folder_length(const char *path) {
    return strrchr(path, '/') ? (size_t)(strrchr(path, '/') + 1 - path) : 0;
}

/* Follows links that lead to no file yet. Release it with free. */
static char *follow_links(const char *start) {
    char *path = formatted("%s", start);
    char target[PATH_MAX];
    ssize_t length = 0;
    for (int i = 0; i < MOST_LINKS && (length = readlink(path, target, sizeof target)) > 0; i++) {
        int folder = *target == '/' ? 0 : (int)folder_length(path);
        char *next = formatted("%.*s%.*s", folder, path, (int)length, target);
        free(path);
        path = next;
    }
    return path;
}

static Place place_to_be(const char *start) {
    char *path = follow_links(start);
    char *folder = formatted("%.*s.", (int)folder_length(path), path);
    struct stat entry;
    Place place = {0};
    if (stat(folder, &entry) == 0)
        place = (Place){true, entry.st_dev, entry.st_ino, ""};
    (void)snprintf(place.name, sizeof place.name, "%s", path + folder_length(path));
    free(folder);
    free(path);
    return place;
}

/* Devices and pipes are no place: writing to one replaces nothing. */
static Place place_of(const char *path, bool written) {
    struct stat entry;
    if (!path)
        return (Place){0};
    int stream = written ? STDOUT_FILENO : STDIN_FILENO;
    if ((is_stream(path) ? fstat(stream, &entry) : stat(path, &entry)) == 0)
        return (Place){S_ISREG(entry.st_mode), entry.st_dev, entry.st_ino, ""};
    return written && !is_stream(path) ? place_to_be(path) : (Place){0};
}

static bool is_same(Place a, Place b) {
    return a.known && b.known && a.device == b.device && a.node == b.node &&
           strcmp(a.name, b.name) == 0;
}

bool replaces_input(const char *output, const char *input) {
    return is_same(place_of(output, true), place_of(input, false));
}

static const char *path_of(const Option *option, const char *value) {
    return option->text && strcmp(option->value, value) == 0 ? *option->text : NULL;
}

static bool spares_input(const Usage *usage, const char *input) {
    const char *name = is_stream(input) ? "the file on standard input" : input;
    if (replaces_input("-", input)) {
        say("standard output goes to %s, which this command reads", name);
        return false;
    }
    for (size_t i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        if (!option->renews && replaces_input(path_of(option, "FILE"), input)) {
            say("--%s would replace %s, which this command reads", option->name, name);
            return false;
        }
    }
    return true;
}

static bool spares_outputs(const Usage *usage, const Option *option) {
    const char *path = path_of(option, "FILE");
    if (!path || is_stream(path))
        return true;
    Place place = place_of(path, true);
    if (is_same(place, place_of("-", true))) {
        say("--%s would replace the file that standard output goes to; give it - to write there",
            option->name);
        return false;
    }
    for (const Option *other = usage->options; other < option; other++) {
        if (is_same(place, place_of(path_of(other, "FILE"), true))) {
            say("--%s and --%s need different files", other->name, option->name);
            return false;
        }
    }
    return true;
}

bool files_are_apart(const Usage *usage, const char *const *operands, size_t count) {
    bool apart = true;
    for (size_t i = 0; apart && i < count; i++)
        apart = spares_input(usage, operands[i]);
    for (size_t i = 0; apart && i < usage->option_count; i++)
        apart = spares_input(usage, path_of(&usage->options[i], "TRACE")) &&
                spares_outputs(usage, &usage->options[i]);
    return apart;
}
