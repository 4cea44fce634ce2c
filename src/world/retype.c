#include "world/retype.h"

#include "base/c_locale.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

/* This keeps the search for a closing quote from taking quadratic time. */
enum { LONGEST_SINGLY_QUOTED = 256 };

/* Just enough of YAML's grammar to know where a value begins. */
typedef struct Typist {
    const char *at;
    Text out;
    bool tabbed;    /* tabs indent the present block */
    bool indenting; /* the line has had only blanks and the dashes of items */
    bool in_value;
    int depth; /* of [...] and {...} */
} Typist;

static bool is_blank(uint32_t code) {
    return code == ' ' || code == '\t' || character_is_odd_space(code) ||
           character_is_invisible(code);
}

static const char *after_blanks(const char *at) {
    for (Character c; is_blank((c = character_at(at)).code);)
        at += c.length;
    return at;
}

static bool is_gap(const char *at) {
    return !*at || *at == '\n' || after_blanks(at) != at;
}

static bool is_remark(const char *at) {
    return *at == '#' || (at[0] == '/' && at[1] == '/');
}

/* Whether no line of the block under this one begins with a space. If one did, the width of a tab
 * would be a guess. */
static bool heads_tabbed_block(const char *line) {
    while ((line = strchr(line, '\n'))) {
        const char *content = after_blanks(++line);
        if (*content == '\n' || is_remark(content))
            continue;
        if (*line != '\t')
            return content == line;
    }
    return true;
}

static void copy_to(Typist *typist, const char *end) {
    text_add_bytes(&typist->out, typist->at, (size_t)(end - typist->at));
    typist->at = end;
}

static bool at_line_start(const Typist *typist) {
    return typist->out.length == 0 || typist->out.chars[typist->out.length - 1] == '\n';
}

static bool ends_value(const Typist *typist, const char *at) {
    return !*at || strchr(typist->depth > 0 ? "\n#:,]}" : "\n#:", *at);
}

/* Within a value, blanks are the user's. A tab that indents is as wide as the "- " of an item. */
static void take_blanks(Typist *typist) {
    const char *end = after_blanks(typist->at);
    if (typist->in_value && !ends_value(typist, end)) {
        copy_to(typist, end);
        return;
    }
    bool indents =
        at_line_start(typist) && typist->depth == 0 && !strchr("\n", *end) && !is_remark(end);
    for (Character c; typist->at < end; typist->at += c.length) {
        c = character_at(typist->at);
        if (c.code == '\t' && indents)
            text_add(&typist->out, typist->tabbed ? "  " : "\t");
        else if (!character_is_invisible(c.code))
            text_add(&typist->out, " ");
    }
    if (*end == '#' && typist->out.length && typist->out.chars[typist->out.length - 1] == ' ')
        copy_to(typist, end + strcspn(end, "\n"));
}

/* The ten bits of "\ud83c" or the like, if it is a surrogate from `least` on, and otherwise -1. */
static long surrogate_at(const char *at, long least) {
    if (at[0] != '\\' || at[1] != 'u' || strnlen(at, 6) < 6)
        return -1;
    long bits = strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16) - least;
    return bits >= 0 && bits < 0x400 ? bits : -1;
}

/* JSON escapes a character past U+FFFF as a pair of surrogates, which libyaml refuses. */
static void take_escape(Typist *typist) {
    long high = surrogate_at(typist->at, 0xd800);
    long low = high >= 0 ? surrogate_at(typist->at + 6, 0xdc00) : -1;
    if (low < 0) {
        copy_to(typist, typist->at + 1 + (typist->at[1] != '\0'));
        return;
    }
    text_printf(&typist->out, "\\U%08lx", 0x10000 + (high << 10) + low);
    typist->at += 12;
}

static void take_quoted(Typist *typist) {
    const char *stops = *typist->at == '"' ? "\"\\" : "'";
    copy_to(typist, typist->at + 1);
    for (;;) {
        copy_to(typist, typist->at + strcspn(typist->at, stops));
        if (*typist->at != '\\')
            break;
        take_escape(typist);
    }
    copy_to(typist, typist->at + (*typist->at != '\0'));
}

static int curly_kind(uint32_t code) {
    if (code == U'“' || code == U'”' || code == U'„' || code == U'«' || code == U'»')
        return 2;
    return code == U'‘' || code == U'’' || code == U'‚';
}

/* Only if the quotes enclose the whole value. A single one may also be an apostrophe. */
static bool take_curly(Typist *typist) {
    Character open = character_at(typist->at);
    int kind = curly_kind(open.code);
    const char *end = typist->at + open.length;
    Character close = {0};
    for (; kind && (close = character_at(end)).length && *end != '\n'; end += close.length) {
        if (curly_kind(close.code) != kind && (kind == 1 || *end != '"'))
            continue;
        if (ends_value(typist, after_blanks(end + close.length))) {
            text_add(&typist->out, "'");
            for (typist->at += open.length; typist->at < end; copy_to(typist, typist->at + 1))
                text_add(&typist->out, *typist->at == '\'' ? "'" : "");
            text_add(&typist->out, "'");
            typist->at += close.length;
            return true;
        }
        if (kind == 2 || close.code != U'’' || end - typist->at > LONGEST_SINGLY_QUOTED)
            break;
    }
    return false;
}

static bool begins_item(const Typist *typist, Character c) {
    return (c.code == '-' || c.code == U'–' || c.code == U'•') && typist->indenting &&
           typist->depth == 0 && is_gap(typist->at + c.length);
}

static void take_plain(Typist *typist, Character c) {
    bool flow = typist->depth > 0;
    bool opens = (c.code == '[' || c.code == '{') && (flow || !typist->in_value);
    bool closes = (c.code == ']' || c.code == '}') && flow;
    bool parts =
        (c.code == ',' && flow) || (c.code == ':' && (is_gap(typist->at + 1) || !typist->in_value));
    typist->depth += opens - closes;
    typist->in_value = !opens && !closes && !parts && c.code != '\n';
    const char *end = typist->at + c.length;
    while (typist->in_value && (c_isalpha(*end) || c_isdigit(*end)))
        end++;
    copy_to(typist, end);
}

static void take_next(Typist *typist) {
    Character c = character_at(typist->at);
    if (is_blank(c.code)) {
        take_blanks(typist);
        return;
    }
    bool item = begins_item(typist, c);
    bool starts = !typist->in_value;
    bool remark = starts && is_remark(typist->at) &&
                  (c.code == '#' || typist->indenting || typist->depth > 0);
    if (at_line_start(typist) && typist->depth == 0 && c.code != '\n' && !remark)
        typist->tabbed = heads_tabbed_block(typist->at);
    typist->indenting = item || c.code == '\n';
    if (item) {
        text_add(&typist->out, "-");
        typist->at += c.length;
    } else if (remark) {
        text_add(&typist->out, c.code == '#' ? "" : "#");
        copy_to(typist, typist->at + strcspn(typist->at, "\n"));
    } else if (starts && (c.code == '&' || c.code == '!')) {
        copy_to(typist, typist->at + strcspn(typist->at, " \t\n,]}"));
    } else if (starts && (c.code == '"' || c.code == '\'')) {
        take_quoted(typist);
    } else if (!starts || !take_curly(typist)) {
        take_plain(typist, c);
    }
}

char *yaml_retype(char *text) {
    if (is_ascii(text) && !strchr(text, '\t') && !strstr(text, "\\u") && !strstr(text, "//"))
        return text;
    Typist typist = {.at = text, .indenting = true};
    while (*typist.at)
        take_next(&typist);
    free(text);
    return text_take(&typist.out);
}
