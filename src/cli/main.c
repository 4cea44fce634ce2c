#include "commands.h"
#include "output.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"run", "run a world, and print where it ends", command_run},
    {"explore", "list every outcome of the simultaneous impacts", command_explore},
    {"sample", "estimate the outcomes from many random runs", command_sample},
    {"merge", "gather the shards of a sample", command_merge},
    {"cases", "give the result as formulas in the unknowns, case by case", command_cases},
    {"export", "write a world as plain numbers, for another engine", command_export},
    {"verify", "judge another engine's trace: a bug, or only chaos", command_verify},
    {"render", "draw a run as a picture, a film or a page", command_render},
    {"plot", "plot a run's values, against time or each other", command_plot},
    {"new", "write a world file to start from", command_new},
    {"examples", "list the example worlds, which run by name, or print one", command_examples},
};

enum { COMMAND_COUNT = sizeof commands / sizeof commands[0] };

static void print_help(FILE *file) {
    (void)fputs("Usage: carom COMMAND [options]\n\n"
                "Carom is an exact, event-driven collision engine.\n\n",
                file);
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        (void)fprintf(file, "  %-10s%s\n", commands[i].name, commands[i].summary);
    (void)fputs("\n'carom COMMAND --help' lists a command's options.\n", file);
}

static int run_command(int argc, char **argv) {
    for (size_t i = 0; i < COMMAND_COUNT; i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);
    if (access(argv[0], F_OK) == 0 || carom_example_find(argv[0], NULL))
        return refuse("unknown command '%s'; to run that world: carom run %s", argv[0], argv[0]);
    say("unknown command '%s'", argv[0]);
    print_help(stderr);
    return EXIT_BAD_INPUT;
}

static int dispatch(int argc, char **argv) {
    static char help[] = "--help";
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = help;
    }
    if (strcmp(argv[1], "--version") == 0)
        printf("carom %s\n", carom_version());
    else if (!strcmp(argv[1], help) || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help"))
        print_help(stdout);
    else
        return run_command(argc - 1, argv + 1);
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    /* A write past the limit on a file's size then fails, as on a full disk. */
    (void)signal(SIGXFSZ, SIG_IGN);
    int status = dispatch(argc, argv);
    carom_thread_cleanup();
    return output_close(stdout, "-") ? status : EXIT_BAD_INPUT;
}
