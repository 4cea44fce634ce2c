/* Messages, exit statuses and output files. */
#ifndef CAROM_CLI_OUTPUT_H
#define CAROM_CLI_OUTPUT_H

#include <carom/carom.h>

#include <jansson.h>
#include <stdio.h>

enum { EXIT_DONE = 0, EXIT_BAD_INPUT = 2, EXIT_STOPPED = 3 };

int exit_status_of(carom_status status);

/* Prints "carom: " and a line to standard error. */
void say(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same, and returns EXIT_BAD_INPUT. */
int refuse(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Zeroed memory. Ends the program if there is none. */
void *allocate(size_t count, size_t size) __attribute__((returns_nonnull));

/* A new string, to be released with free. */
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

/* Opens a file for writing; "-" is standard output. Says why and returns NULL if it can't. */
FILE *output_open(const char *path);

/* Closes it, if it is not NULL. Says why and returns false if anything failed to be written. */
bool output_close(FILE *file, const char *path);

/* Writes a user's text with control characters spelled out. */
void output_text(FILE *file, const char *text);

/* Writes a user's text as one CSV field, which no spreadsheet takes for a formula. */
void output_csv_text(FILE *file, const char *text);

/* A user's text as one printable word for a POSIX shell, to be released with free. */
char *shell_word(const char *text);

/* A string, even if the text is not UTF-8, as a file's name or an id that was cut may not be. */
json_t *json_of_text(const char *text);

/* {"decimal": ..., "exact": ...} */
json_t *json_of_number(const carom_number *number);
json_t *json_of_numbers(const carom_number *numbers, size_t count);

/* Writes `before` and then the value, with Jansson's `flags`, and releases the value. */
void output_json_part(FILE *file, const char *before, json_t *value, size_t flags);

/* Writes the value on one line, and releases it. */
void output_json(FILE *file, json_t *value);

#endif
