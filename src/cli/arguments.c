#include "arguments.h"

#include "clash.h"
#include "output.h"
#include "table.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* getopt_long returns these; an option of the table returns FIRST_OPTION plus its index. */
enum { OPERAND = 1, HELP = 'h', FIRST_OPTION = 256 };

void strings_clear(Strings *strings) {
    for (size_t i = 0; i < strings->count; i++)
        free(strings->items[i]);
    free(strings->items);
    *strings = (Strings){0};
}

/* The array has room for the next power of two. */
static void strings_add(Strings *strings, const char *text, size_t length) {
    if ((strings->count & (strings->count - 1)) == 0) {
        char **items = allocate(2 * strings->count, sizeof *items);
        if (strings->count)
            memcpy(items, strings->items, strings->count * sizeof *items);
        free(strings->items);
        strings->items = items;
    }
    strings->items[strings->count++] = formatted("%.*s", (int)length, text);
}

const char *strings_keep(Strings *strings, const char *text) {
    strings_add(strings, text, strlen(text));
    return strings->items[strings->count - 1];
}

void strings_add_parts(Strings *strings, const char *text) {
    int open = 0;
    for (const char *end = text;; end++) {
        open += (*end == '(') - (*end == ')');
        if (!*end || (*end == ',' && open <= 0)) {
            strings_add(strings, text, (size_t)(end - text));
            text = end + 1;
        }
        if (!*end)
            return;
    }
}

static bool read_count(const Option *option, const char *text) {
    carom_number number = {0};
    carom_error error;
    if (!carom_evaluate_in(&number, text, "", 1, &error)) {
        say("--%s: %s", option->name, error.message);
        return false;
    }
    char *end = NULL;
    errno = 0;
    intmax_t count = strtoimax(number.exact ? number.exact : "?", &end, 10);
    bool fits = !*end && !errno && count >= option->least && count <= option->most;
    carom_number_clear(&number);
    if (fits)
        *option->count = (int64_t)count;
    else
        say("--%s must be a whole number from %" PRId64 " to %" PRId64 ", not '%s'", option->name,
            option->least, option->most, text);
    return fits;
}

Option option_named(const Option *options, size_t count, const char *name) {
    size_t i = 0;
    while (i + 1 < count && strcmp(options[i].name, name) != 0)
        i++;
    assert(strcmp(options[i].name, name) == 0);
    return options[i];
}

bool option_store(const Option *option, const char *text) {
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = text;
    else if (option->repeated)
        strings_add(option->repeated, text, strlen(text));
    else if (option->list)
        strings_add_parts(option->list, text);
    else
        return read_count(option, text);
    return true;
}

static void print_help(const Usage *usage) {
    bool any = usage->option_count > 0;
    printf("Usage: %s%s%s%s\n\n%s\n%s", usage->command, usage->operand ? " " : "",
           usage->operand ? usage->operand : "", any ? " [options]" : "", usage->summary,
           any ? "\n" : "");
    Table table = {.columns = 2};
    for (size_t i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        if (option->heading) {
            table_print(&table, stdout);
            printf("%s%s:\n", i ? "\n" : "", option->heading);
        }
        char letter[] = {'-', option->letter, ',', ' ', '\0'};
        char *form = formatted("  %s--%s %s", option->letter ? letter : "", option->name,
                               option->value ? option->value : "");
        table_add(&table, form);
        table_add(&table, option->help);
        free(form);
    }
    table_print(&table, stdout);
}

static const Option *option_for(const Usage *usage, int code) {
    for (size_t i = 0; i < usage->option_count; i++)
        if (code == FIRST_OPTION + (int)i || code == usage->options[i].letter)
            return &usage->options[i];
    return NULL;
}

/* The latest operand, and a list of them all if there may be several. */
typedef struct Operands {
    const char **latest;
    Strings *all;
} Operands;

/* A word processor makes these of a command line, and a shell does not know them. */
static const char *paste_hint(const char *word) {
    if (strstr(word, "“") || strstr(word, "”") || strstr(word, "‘") || strstr(word, "’"))
        return "retype the curly quotes as plain ones, or ";
    if (strstr(word, "\u00a0"))
        return "retype the no-break space as a plain one, or ";
    return strstr(word, "–") || strstr(word, "—") || strstr(word, "−")
               ? "retype the long dash as '--', or "
               : "";
}

static bool take_operand(const Usage *usage, Operands operands, const char *word) {
    if (!usage->operand || (*operands.latest && !operands.all)) {
        say("unexpected argument '%s'; %ssee '%s --help'", word, paste_hint(word), usage->command);
        return false;
    }
    *operands.latest = word;
    if (operands.all)
        strings_add(operands.all, word, strlen(word));
    return true;
}

/* getopt would take any prefix, but a script that used one could break when an option is added. */
static bool is_cut_short(const char *word, const Option *option) {
    return strncmp(word, "--", 2) == 0 && strcspn(word + 2, "=") < strlen(option->name);
}

static bool take(const Usage *usage, int code, const char *word, Operands operands) {
    const Option *option = option_for(usage, code);
    if (option && is_cut_short(word, option)) {
        say("unknown option '%s'; did you mean '--%s'?", word, option->name);
        return false;
    }
    if (option)
        return option_store(option, optarg);
    if (code == OPERAND)
        return take_operand(usage, operands, optarg);
    say(code == ':' ? "'%s' needs a value; %ssee '%s --help'"
                    : "unknown option '%s'; %ssee '%s --help'",
        word, paste_hint(word), usage->command);
    return false;
}

static bool read_all(const Usage *usage, int argc, char **argv, Operands operands, int *status) {
    struct option *longs = allocate(usage->option_count + 2, sizeof *longs);
    char *shorts = allocate(2 * usage->option_count + 4, 1);
    char *end = stpcpy(shorts, "-:h");
    longs[usage->option_count] = (struct option){"help", no_argument, NULL, HELP};
    for (size_t i = 0; i < usage->option_count; i++) {
        const Option *option = &usage->options[i];
        longs[i] = (struct option){option->name, !option->flag, NULL, FIRST_OPTION + (int)i};
        if (option->letter) {
            *end++ = option->letter;
            end = stpcpy(end, option->flag ? "" : ":");
        }
    }
    bool sound = true;
    int code = 0;
    for (int at = optind; sound && (code = getopt_long(argc, argv, shorts, longs, NULL)) != -1;
         at = optind)
        sound = code != HELP && take(usage, code, argv[at], operands);
    for (; sound && optind < argc; optind++)
        sound = take_operand(usage, operands, argv[optind]);
    free(longs);
    free(shorts);
    if (code == HELP)
        print_help(usage);
    if (sound && usage->operand && !*operands.latest) {
        say("%s needs a %s; see '%s --help'", usage->command, usage->operand, usage->command);
        sound = false;
    }
    if (sound && operands.all)
        sound =
            files_are_apart(usage, (const char *const *)operands.all->items, operands.all->count);
    else if (sound)
        sound = files_are_apart(usage, operands.latest, usage->operand ? 1 : 0);
    *status = code == HELP ? EXIT_DONE : EXIT_BAD_INPUT;
    return sound;
}

bool arguments_read(const Usage *usage, int argc, char **argv, const char **operand, int *status) {
    return read_all(usage, argc, argv, (Operands){operand, NULL}, status);
}

bool arguments_read_many(const Usage *usage, int argc, char **argv, Strings *operands,
                         int *status) {
    const char *latest = NULL;
    return read_all(usage, argc, argv, (Operands){&latest, operands}, status);
}

Option memory_option(int64_t *count) {
    return (Option){"memory",
                    0,
                    "MIB",
                    "the memory budget, in MiB (default: half of what there is)",
                    .count = count,
                    .least = 1,
                    .most = (int64_t)1 << 30};
}

Option threads_option(int64_t *count) {
    return (Option){"threads",
                    0,
                    "N",
                    "use N threads (default: one for each processor)",
                    .count = count,
                    .least = 1,
                    .most = CAROM_MAX_THREADS};
}
