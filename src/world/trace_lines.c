#include "world/trace_lines.h"

#include "base/encoding.h"
#include "base/unicode.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { RAW_SIZE = 1 << 16, CHUNK_SIZE = 2 * RAW_SIZE, MAX_LINE = 1 << 22 };

/* A spreadsheet may end with a million empty rows. */
enum { MAX_IDLE_LINES = 10000000 };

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
        return error_set(error, "%s: it begins as UTF-16 or UTF-32, but is not; save it as UTF-8",
                         lines->name);
    memmove(lines->raw, in, lines->raw_count);
    lines->end = CHUNK_SIZE - room;
    return true;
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
    Encoding encoding = encoding_of(lines->raw, lines->raw_count);
    if (encoding.refusal)
        return error_set(error, "%s: %s", lines->name, encoding.refusal);
    lines->raw_count -= encoding.mark;
    memmove(lines->raw, lines->raw + encoding.mark, lines->raw_count);
    if (!encoding.name)
        return true;
    lines->decoder = iconv_open("UTF-8", encoding.name);
    lines->wide = (intptr_t)lines->decoder != -1;
    return lines->wide || fail_to_read(lines, error);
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
    unsigned bits = 0;
    while (stop < lines->end && chunk[stop] != '\n' && chunk[stop] != '\r' && chunk[stop])
        bits |= (unsigned char)chunk[stop++];
    lines->foreign = lines->foreign || bits >= 0x80;
    text_add_bytes(&lines->text, chunk + lines->at, stop - lines->at);
    lines->terminated = stop < lines->end;
    lines->after_return = lines->terminated && chunk[stop] == '\r';
    lines->at = stop + lines->terminated;
    return !lines->terminated || chunk[stop];
}

/* A byte that Windows-1252 lacks leaves the line as it is, for it may be in a mere title. */
static void decode_legacy(Lines *lines) {
    Text decoded = {0};
    if (text_add_decoded(&decoded, lines->text.chars, lines->text.length, "WINDOWS-1252")) {
        text_clear(&lines->text);
        lines->text = decoded;
    } else {
        text_clear(&decoded);
    }
    lines->legacy = lines->legacy ? lines->legacy : lines->number + 1;
}

static void make_plain(Lines *lines) {
    if (!is_utf8(lines->text.chars))
        decode_legacy(lines);
    char *out = lines->text.chars;
    const char *in = out;
    for (Character c; (c = character_at(in)).length; in += c.length) {
        if (character_is_odd_space(c.code)) {
            *out++ = ' ';
        } else if (!character_is_invisible(c.code)) {
            memmove(out, in, c.length);
            out += c.length;
        }
    }
    *out = '\0';
    lines->text.length = (size_t)(out - lines->text.chars);
}

bool lines_next(Lines *lines, carom_error *error) {
    lines->text.length = 0;
    text_add_bytes(&lines->text, "", 0);
    lines->terminated = lines->foreign = false;
    while (!lines->terminated) {
        if (lines->at == lines->end && !refill(lines, error))
            return false;
        if (lines->end == 0)
            break;
        bool text = take_from_chunk(lines);
        if (!text || lines->text.length > MAX_LINE)
            return error_set(error, "%s:%lld: %s", lines->name, (long long)lines->number + 1,
                             text ? "the line is past the limit of 4 MiB"
                                  : "this is not a line of text");
    }
    if (lines->foreign)
        make_plain(lines);
    if (!lines->terminated && strcmp(lines->text.chars, "\x1a") == 0) /* DOS ends a file so */
        lines->text.chars[lines->text.length = 0] = '\0';
    lines->ended = !lines->terminated && lines->text.length == 0;
    lines->number += !lines->ended;
    return ++lines->idle <= MAX_IDLE_LINES ||
           error_set(error, "%s:%lld: this is past the limit of %d lines in a row with no data",
                     lines->name, (long long)lines->number, MAX_IDLE_LINES);
}

bool lines_is_blank(const Lines *lines) {
    return strspn(text_string(&lines->text), " \t") == lines->text.length;
}

bool lines_skip_blanks(Lines *lines, carom_error *error) {
    while (!lines->ended && lines_is_blank(lines))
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
