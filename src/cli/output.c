#include "output.h"

#include "progress.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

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

void output_text(FILE *file, const char *text) {
    char *shown = carom_text_printable(text);
    (void)fputs(shown, file);
    carom_free(shown);
}

void output_csv_text(FILE *file, const char *text) {
    char *field = carom_text_csv_field(text);
    (void)fputs(field, file);
    carom_free(field);
}

static bool means_nothing_to_a_shell(char c) {
    return isalnum((unsigned char)c) || strchr("_:,.+-/@%", c) || c & 0x80;
}

char *shell_word(const char *text) {
    char *shown = carom_text_printable(text);
    const char *at = shown;
    while (*at && means_nothing_to_a_shell(*at))
        at++;
    const char *quote = *at ? "'" : "";
    char *word = allocate(4 * strlen(shown) + 3, 1);
    char *end = stpcpy(word, quote);
    for (at = shown; *at; at++)
        end = stpcpy(end, *at == '\'' ? "'\\''" : (char[]){*at, '\0'});
    stpcpy(end, quote);
    carom_free(shown);
    return word;
}

json_t *json_of_text(const char *text) {
    json_t *json = json_string(text);
    char *shown = json || !text ? NULL : carom_text_printable(text);
    json = shown ? json_string(shown) : json;
    carom_free(shown);
    return json;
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

/* Jansson escapes the controls below the space, but those above it only along with all letters. */
static void write_json(FILE *file, const char *text) {
    const char *start = text;
    while (*text) {
        ucs4_t code = (unsigned char)*text;
        int length = code < 0x80 ? 1 : u8_mbtouc(&code, (const uint8_t *)text, strnlen(text, 4));
        if (code >= 0x7f && (uc_is_cntrl(code) || uc_is_property_bidi_control(code))) {
            (void)fwrite(start, 1, (size_t)(text - start), file);
            (void)fprintf(file, "\\u%04x", code);
            start = text + length;
        }
        text += length;
    }
    (void)fputs(start, file);
}

void output_json_part(FILE *file, const char *before, json_t *value, size_t flags) {
    char *text = json_dumps(value, flags);
    (void)fputs(before, file);
    write_json(file, text ? text : "null");
    free(text);
    json_decref(value);
}

void output_json(FILE *file, json_t *value) {
    output_json_part(file, "", value, 0);
    (void)fputc('\n', file);
}
