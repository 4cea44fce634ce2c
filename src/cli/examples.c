/* `carom examples`, and the names of examples in place of files. */
#include "examples.h"

#include "arguments.h"
#include "commands.h"
#include "files.h"
#include "output.h"
#include "table.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_missing(const char *path) {
    struct stat entry;
    return !is_stream(path) && lstat(path, &entry) != 0 && errno == ENOENT;
}

/* A folder is no world, so it does not hide the example of its name. */
static bool means_example(const char *path) {
    struct stat entry;
    if (stat(path, &entry) == 0 && S_ISDIR(entry.st_mode))
        return carom_example_find(path, NULL);
    return *path && !strpbrk(path, "./") && is_missing(path);
}

/* One who types "cradle.yaml" may mean a file of their own, so the example is only offered. */
static void offer_example(const char *path) {
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    char *stem = formatted("%.*s", (int)strcspn(file, "."), file);
    if (carom_example_find(stem, NULL))
        say("for the example of that name, write just '%s'", stem);
    free(stem);
}

carom_document *read_file_or_example(const char *path) {
    carom_error error;
    bool example = means_example(path);
    carom_document *document =
        example ? carom_example_read(path, &error) : carom_document_read(path, &error);
    if (!document && example) {
        say("%s: no such file, and %s", path, error.message);
        say("'carom examples' lists the examples");
    } else if (!document) {
        say("%s", error.message);
        if (is_missing(path))
            offer_example(path);
    }
    return document;
}

typedef enum Group { GROUP_BALLS, GROUP_UNKNOWNS, GROUP_CONTINUOUS, GROUPS } Group;

static Group group_of(const carom_example *example) {
    carom_document *document = carom_example_read(example->name, NULL);
    Group group = GROUP_BALLS;
    if (document && carom_document_get_kind(document) == CAROM_DOCUMENT_CONTINUOUS)
        group = GROUP_CONTINUOUS;
    else if (document && carom_document_unknown_count(document) > 0)
        group = GROUP_UNKNOWNS;
    carom_document_free(document);
    return group;
}

static void list_examples(void) {
    static const char *const headings[GROUPS] = {
        "Worlds of balls", "Worlds with unknowns, for 'carom cases'", "Continuous systems"};
    for (Group group = 0; group < GROUPS; group++) {
        Table table = {.columns = 2};
        for (size_t i = 0; carom_example_at(i); i++) {
            const carom_example *example = carom_example_at(i);
            if (group_of(example) != group)
                continue;
            table_take(&table, formatted("  %s", example->name));
            table_add(&table, example->title);
        }
        printf("%s:\n", headings[group]);
        table_print(&table, stdout);
        putchar('\n');
    }
    puts("'carom run NAME' runs one, and 'carom examples NAME' prints its file.");
}

int command_examples(int argc, char **argv) {
    if (argc == 1) {
        list_examples();
        return EXIT_DONE;
    }
    Usage usage = {"carom examples", "[NAME]",
                   "Lists the example worlds, or prints the file of one. Any command takes an\n"
                   "example's name as its WORLD, unless there is a file of that name.",
                   NULL, 0};
    const char *name = NULL;
    int status = EXIT_DONE;
    if (!arguments_read(&usage, argc, argv, &name, &status))
        return status;
    carom_error error;
    const carom_example *example = carom_example_find(name, &error);
    if (!example)
        return refuse("%s", error.message);
    (void)fputs(example->text, stdout);
    return EXIT_DONE;
}
