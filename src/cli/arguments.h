/* Command lines, read and explained from one table of options. */
#ifndef CAROM_CLI_ARGUMENTS_H
#define CAROM_CLI_ARGUMENTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Owns its strings. All zero is an empty list. */
typedef struct Strings {
    char **items;
    size_t count;
} Strings;

void strings_clear(Strings *strings);

/* Adds a copy of the text, and returns that. */
const char *strings_keep(Strings *strings, const char *text);

/* Adds the parts of the text, split at commas outside brackets. */
void strings_add_parts(Strings *strings, const char *text);

/* Exactly one of the five targets is set, and says how the option is read. */
typedef struct Option {
    const char *name;  /* without the dashes */
    char letter;       /* a short form, or 0 */
    const char *value; /* what help calls the value; FILE is an output, and TRACE an input */
    const char *help;
    bool *flag;
    const char **text;
    Strings *repeated; /* each use adds one */
    Strings *list;     /* each use adds its parts, split at commas outside brackets */
    int64_t *count;    /* a formula whose value is a whole number from `least` to `most` */
    int64_t least, most;
    const char *heading; /* printed above it in help */
    bool renews;         /* its FILE may be the input, which the command itself sees to */
} Option;

/* The row of that name, which must be there. */
Option option_named(const Option *options, size_t count, const char *name);

/* Takes one use of the option, whose text it may borrow. Says why and returns false if it can't. */
bool option_store(const Option *option, const char *text);

/* The row of --threads. The count is left at 0 if it is not given. */
Option threads_option(int64_t *count);

/* The row of --memory, which counts MiB. The count is left at 0 if it is not given. */
Option memory_option(int64_t *count);

static inline size_t memory_in_bytes(int64_t count) {
    return (uint64_t)count > SIZE_MAX >> 20 ? SIZE_MAX : (size_t)count << 20;
}

typedef struct Usage {
    const char *command; /* "carom run" */
    const char *operand; /* what help calls the one operand, or NULL if there is none */
    const char *summary;
    const Option *options;
    size_t option_count;
} Usage;

/* Reads argv[1...]. Returns true to go on. Otherwise help or an error has been printed, and
 * `status` is the exit status. */
bool arguments_read(const Usage *usage, int argc, char **argv, const char **operand, int *status);
/* The same, for one operand or more. */
bool arguments_read_many(const Usage *usage, int argc, char **argv, Strings *operands, int *status);

#endif
