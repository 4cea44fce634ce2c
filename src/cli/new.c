/* `carom new`: writes a world from one of the library's recipes. */
#include "arguments.h"
#include "commands.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

static void print_kinds(FILE *file) {
    (void)fputs("Usage: carom new KIND [options]\n\nWrites a world file. The kinds are:\n\n", file);
    for (size_t i = 0; carom_recipe_at(i); i++)
        (void)fprintf(file, "  %-9s%s\n", carom_recipe_at(i)->name, carom_recipe_at(i)->summary);
    (void)fputs("\n'carom new KIND --help' lists a kind's options.\n", file);
}

static int write_world(const carom_recipe *recipe, const char *const *values, const char *path) {
    carom_error error;
    char *text = carom_recipe_write(recipe, values, &error);
    if (!text)
        return refuse("%s", error.message);
    FILE *file = output_open(path);
    if (file)
        (void)fputs(text, file);
    carom_free(text);
    return file && (file == stdout || output_close(file, path)) ? EXIT_DONE : EXIT_BAD_INPUT;
}

static int follow(const carom_recipe *recipe, int argc, char **argv) {
    size_t count = recipe->option_count;
    const char *path = "-";
    const char **values = allocate(count, sizeof *values);
    char **helps = allocate(count, sizeof *helps);
    Option *options = allocate(count + 1, sizeof *options);
    for (size_t i = 0; i < count; i++) {
        const carom_recipe_option *option = &recipe->options[i];
        helps[i] = formatted("%s (default %s)", option->help, option->fallback);
        options[i] = (Option){option->name, .value = "X", .help = helps[i], .text = &values[i]};
    }
    options[count] =
        (Option){"output", 'o', "FILE", "where to write (default standard output)", .text = &path};
    char *command = formatted("carom new %s", recipe->name);
    char *summary = formatted("Writes a world file: %s.", recipe->summary);
    int status = EXIT_DONE;
    if (arguments_read(&(Usage){command, NULL, summary, options, count + 1}, argc, argv, NULL,
                       &status))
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
