#include "world/trace_lines.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { RAW_SIZE = 1 << 16, CHUNK_SIZE = 2 * RAW_SIZE, MAX_LINE = 1 << 22 };

static bool fail_to_read(const Lines *lines, carom_error *error) {
    error_set(error, "%s: %s", lines->name, strerror(errno));
    if (error)
        error->code = CAROM_ERROR_FILE;
    return false;
}

static bool read_raw(Lines *lines, carom_error *error) {
    size_t count =
        fread(lines->raw + lines->raw_count, 1, RAW_SIZE - lines->raw_count, lines->file);
    lines->raw_count += count;
    lines->taken += (double)count;
    return !ferror(lines->file) || fail_to_read(lines, error);
}

/* Leaves the chunk empty at the end of the file. */
static bool refill(Lines *lines, carom_error *error) {
    if (!feof(lines->file) && !read_raw(lines, error))
        return false;
    lines->at = 0;
    if (!lines->wide) {
        memcpy(lines->chunk, lines->raw, lines->raw_count);
        lines->end = lines->raw_count;
        lines->raw_count = 0;
        return true;
    }
    char *in = lines->raw;
    char *out = lines->chunk;
    size_t room = CHUNK_SIZE;
    if (iconv(lines->decoder, &in, &lines->raw_count, &out, &room) == (size_t)-1 && errno == EILSEQ)
        return error_set(error, "%s: it is marked as UTF-16, but is not", lines->name);
    memmove(lines->raw, in, lines->raw_count);
    lines->end = CHUNK_SIZE - room;
    return true;
}

static bool starts_with(const Lines *lines, const char *mark) {
    return lines->raw_count >= strlen(mark) && memcmp(lines->raw, mark, strlen(mark)) == 0;
}

bool lines_open(Lines *lines, const char *path, carom_error *error) {
    bool stream = strcmp(path, "-") == 0;
    *lines = (Lines){.name = stream ? "standard input" : path,
                     .raw = memory_new(RAW_SIZE, 1),
                     .chunk = memory_new(CHUNK_SIZE, 1)};
    lines->file = stream ? stdin : fopen(path, "rb");
    if (!lines->file)
        return fail_to_read(lines, error);
    struct stat status;
    if (fstat(fileno(lines->file), &status) == 0 && S_ISREG(status.st_mode))
        lines->size = (double)status.st_size;
    if (!read_raw(lines, error))
        return false;
    if (starts_with(lines, "\x1f\x8b"))
        return error_set(error, "%s: it is compressed; pipe it through zcat, and give '-'",
                         lines->name);
    if (starts_with(lines, "\xff\xfe") || starts_with(lines, "\xfe\xff")) {
        lines->decoder = iconv_open("UTF-8", "UTF-16");
        lines->wide = (intptr_t)lines->decoder != -1;
        return lines->wide || fail_to_read(lines, error);
    }
    if (starts_with(lines, "\xef\xbb\xbf")) {
        lines->raw_count -= 3;
        memmove(lines->raw, lines->raw + 3, lines->raw_count);
    }
    return true;
}

void lines_close(Lines *lines) {
    if (lines->file && lines->file != stdin)
        (void)fclose(lines->file);
    if (lines->wide)
        iconv_close(lines->decoder);
    free(lines->raw);
    free(lines->chunk);
    text_clear(&lines->text);
}

/* Takes what the chunk holds of the present line. False at a zero byte. */
static bool take_from_chunk(Lines *lines) {
    const char *chunk = lines->chunk;
    if (lines->after_return && chunk[lines->at] == '\n')
        lines->at++;
    size_t stop = lines->at;
    while (stop < lines->end && chunk[stop] != '\n' && chunk[stop] != '\r' && chunk[stop])
        stop++;
    text_add_bytes(&lines->text, chunk + lines->at, stop - lines->at);
    lines->terminated = stop < lines->end;
    lines->after_return = lines->terminated && chunk[stop] == '\r';
    lines->at = stop + lines->terminated;
    return !lines->terminated || chunk[stop];
}

bool lines_next(Lines *lines, carom_error *error) {
    lines->text.length = 0;
    text_add_bytes(&lines->text, "", 0);
    lines->terminated = false;
    while (!lines->terminated) {
        if (lines->at == lines->end && !refill(lines, error))
            return false;
        if (lines->end == 0)
            break;
        if (!take_from_chunk(lines) || lines->text.length > MAX_LINE)
            return error_set(error, "%s:%lld: this is not a line of text", lines->name,
                             (long long)lines->number + 1);
    }
    lines->ended = !lines->terminated && lines->text.length == 0;
    lines->number += !lines->ended;
    return true;
}

bool lines_skip_blanks(Lines *lines, carom_error *error) {
    while (!lines->ended && strspn(text_string(&lines->text), " \t") == lines->text.length)
        if (!lines_next(lines, error))
            return false;
    return true;
}

static bool is_padding(char c, char separator) {
    return c == ' ' || (c == '\t' && separator != '\t');
}

static bool ends_field(char c, char separator) {
    return !c || c == separator || (separator == ' ' && c == '\t');
}

/* Copies what is between the quotes at `in`, and returns what follows them, or NULL. */
static char *unquote(char **out, char *in) {
    for (in++; *in && (*in != '"' || in[1] == '"'); in++) {
        in += *in == '"';
        *(*out)++ = *in;
    }
    return *in ? in + 1 : NULL;
}

bool fields_split(Fields *fields, char *line, char separator) {
    fields->count = 0;
    for (char *in = line;;) {
        while (is_padding(*in, separator))
            in++;
        if (!*in && separator == ' ')
            return true;
        char *field = in;
        char *out = in;
        if (*in == '"' && !(in = unquote(&out, in)))
            return false;
        const char *quoted_end = out;
        while (!ends_field(*in, separator))
            *out++ = *in++;
        while (out > quoted_end && is_padding(out[-1], separator))
            out--;
        bool more = *in++;
        *out = '\0';
        LIST_PUSH(*fields, field);
        if (!more)
            return true;
    }
}
