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
    bool tabbed;    /* tabs indent the file */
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

/* Where some lines begin with spaces, the width of a tab would be a guess. */
static bool is_tabbed(const char *text) {
    for (const char *line = text; line; line = strchr(line + 1, '\n')) {
        const char *start = line + (*line == '\n');
        if (!*start)
            break;
        if (*start == ' ' && !strchr("#\n", *after_blanks(start)))
            return false;
    }
    return true;
}

static void copy_to(Typist *typist, const char *end) {
    text_add_bytes(&typist->out, typist->at, (size_t)(end - typist->at));
    typist->at = end;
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
    bool first = typist->out.length == 0 || typist->out.chars[typist->out.length - 1] == '\n';
    bool indents = first && typist->depth == 0 && !strchr("#\n", *end);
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

static void take_quoted(Typist *typist) {
    char quote = *typist->at;
    const char *end = typist->at + 1;
    while (*end && *end != quote)
        end += 1 + (quote == '"' && *end == '\\' && end[1]);
    copy_to(typist, end + (*end != '\0'));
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
    typist->indenting = item || c.code == '\n';
    if (item) {
        text_add(&typist->out, "-");
        typist->at += c.length;
    } else if (starts && c.code == '#') {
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
    if (is_ascii(text) && !strchr(text, '\t'))
        return text;
    Typist typist = {.at = text, .tabbed = is_tabbed(text), .indenting = true};
    while (*typist.at)
        take_next(&typist);
    free(text);
    return text_take(&typist.out);
}
