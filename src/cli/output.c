#include "output.h"

#include "progress.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

int exit_status_of(carom_status status) {
    if (status == CAROM_REFUSED)
        return EXIT_BAD_INPUT;
    return status == CAROM_DONE || status == CAROM_QUIET ? EXIT_DONE : EXIT_STOPPED;
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    if (!memory) {
        (void)fputs("carom: out of memory\n", stderr);
        exit(EXIT_STOPPED);
    }
    return memory;
}

__attribute__((format(printf, 1, 0), nonnull(1))) static char *format_list(const char *format,
                                                                           va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    size_t size = length > 0 ? (size_t)length + 1 : 1;
    char *text = allocate(size, 1);
    (void)vsnprintf(text, size, format, arguments);
    return text;
}

char *formatted(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

__attribute__((format(printf, 1, 0))) static void say_list(const char *format, va_list arguments) {
    char *text = format_list(format, arguments);
    progress_erase();
    (void)fflush(stdout);
    (void)fputs("carom: ", stderr);
    output_text(stderr, text);
    (void)fputc('\n', stderr);
    free(text);
}

void say(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
}

int refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say_list(format, arguments);
    va_end(arguments);
    return EXIT_BAD_INPUT;
}

FILE *output_open(const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdout : fopen(path, "w");
    if (!file)
        say("%s: %s", path, strerror(errno));
    return file;
}

bool output_close(FILE *file, const char *path) {
    if (!file)
        return true;
    errno = 0;
    bool written = fflush(file) == 0 && !ferror(file);
    int reason = errno;
    if (file != stdout && fclose(file) != 0 && written) {
        written = false;
        reason = errno;
    }
    if (!written)
        say("%s: %s", file == stdout ? "standard output" : path,
            reason ? strerror(reason) : "it could not all be written");
    return written;
}

/* The bytes of the control character at `text`, or 0. In UTF-8, 0xc2 leads the second set. */
static size_t control_length(const char *text) {
    unsigned char first = (unsigned char)text[0];
    if (first == 0xc2)
        return ((unsigned char)text[1] & 0xe0) == 0x80 ? 2 : 0;
    return first < 0x20 || first == 0x7f;
}

static void write_text(FILE *file, const char *text, bool quoted) {
    while (*text) {
        size_t control = control_length(text);
        if (quoted && *text == '"')
            (void)fputc('"', file);
        (void)fputc(control ? '?' : *text, file);
        text += control ? control : 1;
    }
}

void output_text(FILE *file, const char *text) {
    write_text(file, text, false);
}

void output_csv_text(FILE *file, const char *text) {
    const char *first = text + strspn(text, " ");
    bool formula = *first && strchr("=+-@", *first);
    bool quoted = formula || strpbrk(text, ",;\" ");
    (void)fprintf(file, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    write_text(file, text, quoted);
    (void)fputs(quoted ? "\"" : "", file);
}

json_t *json_of_number(const carom_number *number) {
    return json_pack("{s:s?, s:s?}", "decimal", number->decimal, "exact", number->exact);
}

json_t *json_of_numbers(const carom_number *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_of_number(&numbers[i]));
    return array;
}

void output_json_part(FILE *file, const char *before, json_t *value, size_t flags) {
    char *text = json_dumps(value, flags);
    (void)fprintf(file, "%s%s", before, text ? text : "null");
    free(text);
    json_decref(value);
}

void output_json(FILE *file, json_t *value) {
    char *text = json_dumps(value, 0);
    (void)fprintf(file, "%s\n", text ? text : "null");
    free(text);
    json_decref(value);
}
