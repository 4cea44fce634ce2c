/* `carom new`: writes a world from one of the library's recipes. */
#include "arguments.h"
#include "commands.h"
#include "files.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

static void print_kinds(FILE *file) {
    (void)fputs("Usage: carom new KIND [options]\n\nWrites a world file. The kinds are:\n\n", file);
    for (size_t i = 0; carom_recipe_at(i); i++)
        (void)fprintf(file, "  %-12s%s\n", carom_recipe_at(i)->name, carom_recipe_at(i)->summary);
    (void)fputs("\n'carom new KIND --help' lists a kind's options.\n", file);
}

static void repeat_notes(const char *text) {
    size_t mark = strlen(CAROM_RECIPE_NOTE);
    for (; strncmp(text, CAROM_RECIPE_NOTE, mark) == 0; text = strchr(text, '\n') + 1)
        say("note: %.*s", (int)strcspn(text + mark, "\n"), text + mark);
}

static int write_world(const carom_recipe *recipe, const char *const *values, const char *path) {
    carom_error error;
    char *text = carom_recipe_write(recipe, values, &error);
    if (!text)
        return refuse("%s", error.message);
    bool written = write_file(path, text);
    repeat_notes(text);
    carom_free(text);
    return written ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int follow(const carom_recipe *recipe, int argc, char **argv) {
    size_t count = recipe->option_count;
    size_t first = recipe->operand ? 1 : 0;
    const char *path = "-";
    const char **values = allocate(count, sizeof *values);
    char **helps = allocate(count, sizeof *helps);
    Option *options = allocate(count + 1, sizeof *options);
    for (size_t i = first; i < count; i++) {
        const carom_recipe_option *option = &recipe->options[i];
        helps[i] = formatted("%s (default %s)", option->help, option->fallback);
        options[i] = (Option){option->name, .value = "X", .help = helps[i], .text = &values[i]};
    }
    options[count] =
        (Option){"output", 'o', "FILE", "where to write (default standard output)", .text = &path};
    char *command = formatted("carom new %s", recipe->name);
    char *summary = formatted("Writes a world file: %s.", recipe->summary);
    int status = EXIT_DONE;
    Usage usage = {command, recipe->operand, summary, options + first, count + 1 - first};
    if (arguments_read(&usage, argc, argv, &values[0], &status))
        status = write_world(recipe, values, path);
    for (size_t i = 0; i < count; i++)
        free(helps[i]);
    free(summary);
    free(command);
    free(options);
    free(helps);
    free(values);
    return status;
}

int command_new(int argc, char **argv) {
    const char *kind = argc > 1 ? argv[1] : "";
    for (size_t i = 0; carom_recipe_at(i); i++)
        if (strcmp(kind, carom_recipe_at(i)->name) == 0)
            return follow(carom_recipe_at(i), argc - 1, argv + 1);
    bool asked = strcmp(kind, "--help") == 0 || strcmp(kind, "-h") == 0;
    if (*kind && !asked)
        say("unknown kind '%s'", kind);
    print_kinds(asked ? stdout : stderr);
    return asked ? EXIT_DONE : EXIT_BAD_INPUT;
}
