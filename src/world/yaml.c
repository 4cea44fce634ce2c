/* From YAML text to a tree of nodes, through libyaml's events. Scalars stay text. */
#include "world/document.h"

#include <carom/text.h>

#include "base/c_locale.h"
#include "base/quota.h"
#include "base/text.h"
#include "world/retype.h"
#include "world/save.h"

#include <errno.h>
#include <string.h>
#include <yaml.h>

enum { MAX_NESTING = 64, MAX_FILE_BYTES = 256 << 20, MAX_MERGED_PAIRS = 20000000 };

/* What aliases may repeat, in about characters: this much, and so many times the file's length. */
enum { FREE_REPEATS = 4 << 20, REPEATS_FOR_BYTE = 20 };

/* Decoded and retyped, a text may be half as long again, and each copy has room to grow. */
enum { TEXT_COPIES = 6 };

/* With what the allocator and the lists of nodes add. */
enum { NODE_BYTES = sizeof(Node) + 48 };

typedef LIST(Node *) Nodes;

typedef struct Anchor {
    Node *node;
    size_t size; /* about its characters, with its own aliases written out */
} Anchor;

typedef struct Reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text;
    size_t length;
    carom_document *document;
    carom_error *error;
    Names anchor_index;
    LIST(char *) anchor_names;
    LIST(Anchor) anchors;
    size_t written, repeated; /* the size so far of what the file spells out, and of its aliases */
    Meter meter;
    size_t merged_pairs;
} Reader;

static int line_of(yaml_mark_t mark) {
    return (int)mark.line + 1;
}

/* The line of a byte that libyaml could not decode. */
static int line_at(const Reader *reader, size_t offset) {
    int line = 1;
    for (size_t i = 0; i < offset && i < reader->length; i++)
        line += reader->text[i] == '\n';
    return line;
}

/* Whether the line with this index, from 0, holds `piece`. */
static bool line_holds(const Reader *reader, size_t line, const char *piece) {
    size_t length = strlen(piece);
    for (size_t i = 0; i + length <= reader->length; i++) {
        if (line == 0 && memcmp(reader->text + i, piece, length) == 0)
            return true;
        if (reader->text[i] == '\n' && line-- == 0)
            break;
    }
    return false;
}

/* The likely cause of a syntax error, in a person's terms. */
static const char *hint_for(const Reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    size_t line = parser->problem_mark.line;
    if (line_holds(reader, line, "```"))
        return "; remove the Markdown fence";
    if (line_holds(reader, line, "“") || line_holds(reader, line, "”"))
        return "; retype the curly quotes as plain ones";
    for (size_t at = line > 0 ? line - 1 : 0; at <= line; at++)
        if (line_holds(reader, at, "\uff1a") || line_holds(reader, at, "\uff0c"))
            return "; retype the full-width colon or comma, here or just above";
    if (parser->context && strstr(parser->context, "flow"))
        return "; inside [...] or {...}, a formula with a comma or a bracket needs quotes";
    return line_holds(reader, line, "\t")
               ? "; indent with spaces: the block has both those and tabs, whose width is not known"
               : "";
}

static bool syntax_error(const Reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    const char *name = reader->document->name;
    const char *problem = parser->problem ? parser->problem : "unreadable";
    if (parser->error == YAML_READER_ERROR)
        return error_set(reader->error, "%s:%d: %s; remove U+%04X", name,
                         line_at(reader, parser->problem_offset), problem,
                         (unsigned)parser->problem_value);
    error_set(reader->error, "%s:%d: not valid YAML: %s", name, line_of(parser->problem_mark),
              problem);
    if (parser->context)
        error_append(reader->error, " %s from line %d", parser->context,
                     line_of(parser->context_mark));
    return error_append(reader->error, "%s", hint_for(reader));
}

static bool advance(Reader *reader) {
    yaml_event_delete(&reader->event);
    return yaml_parser_parse(&reader->parser, &reader->event) || syntax_error(reader);
}

static Node *fail(const Reader *reader, const char *cause) {
    error_set(reader->error, "%s:%d: %s", reader->document->name, line_of(reader->event.start_mark),
              cause);
    return NULL;
}

static bool holds_key(const Nodes *pairs, const Node *key) {
    for (size_t i = 0; i < pairs->count; i += 2)
        if (strcmp(pairs->items[i]->text, key->text) == 0)
            return true;
    return false;
}

/* YAML's "<<: *defaults" adds the pairs whose keys are not there yet. */
static bool merge(Reader *reader, Nodes *pairs, const Node *source) {
    if (source->kind != NODE_MAP)
        return document_fail(reader->document, source, reader->error, "'<<' merges only maps");
    reader->merged_pairs += source->count * (1 + pairs->count / 64);
    if (reader->merged_pairs > MAX_MERGED_PAIRS)
        return fail(reader, "merged maps are past the limit on size");
    for (size_t i = 0; i < source->count; i++) {
        if (!holds_key(pairs, node_key(source, i))) {
            LIST_PUSH(*pairs, source->items[2 * i]);
            LIST_PUSH(*pairs, source->items[2 * i + 1]);
        }
    }
    return true;
}

/* Checks the keys of a map that has just been read, and carries out its merges. */
static bool settle_keys(Reader *reader, Nodes *pairs) {
    SCOPED(names_clear) Names seen = {0};
    const Node *merged = NULL;
    size_t kept = 0;
    for (size_t i = 0; i + 1 < pairs->count; i += 2) {
        Node *key = pairs->items[i];
        size_t earlier = 0;
        if (key->kind != NODE_SCALAR)
            return document_fail(reader->document, key, reader->error, "a key must be a word");
        if (names_find(&seen, key->text, &earlier))
            return document_fail(reader->document, key, reader->error,
                                 "'%s' is given twice, first on line %zu", key->text, earlier);
        names_put(&seen, key->text, (size_t)key->line);
        if (strcmp(key->text, "<<") == 0) {
            merged = pairs->items[i + 1];
        } else {
            pairs->items[kept++] = key;
            pairs->items[kept++] = pairs->items[i + 1];
        }
    }
    pairs->count = kept;
    if (merged && merged->kind != NODE_LIST)
        return merge(reader, pairs, merged);
    for (size_t i = 0; merged && i < merged->count; i++)
        if (!merge(reader, pairs, merged->items[i]))
            return false;
    return true;
}

/* Whether the item that has just begun follows a digit and a comma, with no space, and is a digit.
 */
static bool continues_number(const Reader *reader, const Nodes *items, size_t last_end) {
    const yaml_event_t *event = &reader->event;
    const char *last = items->count ? items->items[items->count - 1]->text : "";
    return event->type == YAML_SCALAR_EVENT && event->start_mark.index == last_end + 1 && *last &&
           c_isdigit(last[strlen(last) - 1]) && c_isdigit((char)*event->data.scalar.value);
}

/* For a node that is about to join these. */
static bool make_room(Reader *reader, const Nodes *items) {
    const yaml_event_t *event = &reader->event;
    size_t length = event->type == YAML_SCALAR_EVENT ? event->data.scalar.length : 0;
    reader->written += length + 1;
    size_t bytes = NODE_BYTES + length + LIST_GROWTH(*items) + LIST_GROWTH(reader->document->nodes);
    return meter_charge(&reader->meter, bytes, reader->error) ||
           error_prefix(reader->error, "%s:%d", reader->document->name, line_of(event->start_mark));
}

static Node *read_node(Reader *reader, int depth);

static Node *read_collection(Reader *reader, NodeKind kind, int depth) {
    if (depth >= MAX_NESTING)
        return fail(reader, "lists and maps are nested past the limit of 64");
    Node *node = document_add_node(reader->document, kind, line_of(reader->event.start_mark), "");
    yaml_event_type_t end = kind == NODE_MAP ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT;
    Nodes items = {0};
    bool sound = advance(reader);
    for (size_t last_end = 0; sound && reader->event.type != end;) {
        node->joined = node->joined || continues_number(reader, &items, last_end);
        node->spaced =
            node->spaced || (items.count && reader->event.start_mark.index > last_end + 1);
        last_end = reader->event.end_mark.index;
        Node *item = make_room(reader, &items) ? read_node(reader, depth + 1) : NULL;
        if (item)
            LIST_PUSH(items, item);
        sound = item && advance(reader);
    }
    sound = sound && (kind == NODE_LIST || settle_keys(reader, &items));
    node->items = items.items;
    node->count = kind == NODE_MAP ? items.count / 2 : items.count;
    return sound ? node : NULL;
}

static Node *read_scalar(Reader *reader) {
    const char *text = (const char *)reader->event.data.scalar.value;
    if (strlen(text) != reader->event.data.scalar.length)
        return fail(reader, "a value holds a NUL character");
    bool null = reader->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                (!*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0);
    return document_add_node(reader->document, null ? NODE_NULL : NODE_SCALAR,
                             line_of(reader->event.start_mark), null ? "" : text);
}

static const yaml_char_t *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT)
        return event->data.scalar.anchor;
    return event->type == YAML_MAPPING_START_EVENT ? event->data.mapping_start.anchor
                                                   : event->data.sequence_start.anchor;
}

/* An alias shares its node, but every reader of the tree goes through that again. */
static Node *read_alias(Reader *reader) {
    size_t index = 0;
    if (!names_find(&reader->anchor_index, (const char *)reader->event.data.alias.anchor, &index))
        return fail(reader, "this alias has no anchor before it");
    reader->repeated += reader->anchors.items[index].size;
    if (reader->repeated > FREE_REPEATS + REPEATS_FOR_BYTE * reader->length)
        return fail(reader, "what the aliases repeat is past the limit of 4 MiB and 20 times the "
                            "size of the file");
    return reader->anchors.items[index].node;
}

/* An anchor is known only once its node is complete, so the tree has no cycles. */
static Node *read_node(Reader *reader, int depth) {
    yaml_event_type_t type = reader->event.type;
    if (type == YAML_ALIAS_EVENT)
        return read_alias(reader);
    size_t before = reader->written + reader->repeated;
    const yaml_char_t *label = anchor_of(&reader->event);
    char *anchor = label ? memory_copy_string((const char *)label) : NULL;
    if (anchor)
        LIST_PUSH(reader->anchor_names, anchor);
    Node *node = type == YAML_SCALAR_EVENT
                     ? read_scalar(reader)
                     : read_collection(
                           reader, type == YAML_MAPPING_START_EVENT ? NODE_MAP : NODE_LIST, depth);
    if (node && anchor) {
        names_put(&reader->anchor_index, anchor, reader->anchors.count);
        size_t size = reader->written + reader->repeated - before;
        LIST_PUSH(reader->anchors, (Anchor){node, size + strlen(node->text)});
    }
    return node;
}

/* A stream may have empty documents, as after a closing "---", but only one with content. */
static bool read_stream(Reader *reader) {
    carom_document *document = reader->document;
    while (advance(reader)) {
        if (reader->event.type == YAML_STREAM_END_EVENT) {
            if (!document->root)
                return error_set(reader->error, "%s:1: the file is empty", document->name);
            return document_expect(document, document->root, NODE_MAP, "a world", reader->error);
        }
        if (reader->event.type != YAML_DOCUMENT_START_EVENT)
            continue;
        Node *root = advance(reader) ? read_node(reader, 0) : NULL;
        if (!root)
            return false;
        if (root->kind != NODE_NULL && document->root)
            return document_fail(document, root, reader->error, "a file holds only one world");
        if (root->kind != NODE_NULL)
            document->root = root;
    }
    return false;
}

carom_document *carom_document_parse(const char *text, size_t length, const char *name,
                                     carom_error *error) {
    if (archive_recognize(text, length))
        return save_parse(text, length, name, error);
    bool roomy =
        meter_charge(&(Meter){0}, TEXT_COPIES * length, error) || error_prefix(error, "%s", name);
    char *decoded = roomy ? carom_text_decode(text, length, name, error) : NULL;
    if (!decoded)
        return NULL;
    text = decoded = yaml_retype(decoded);
    length = strlen(text);
    carom_document *document = memory_new(1, sizeof *document);
    document->name = carom_text_printable(name);
    Reader reader = {.text = text, .length = length, .document = document, .error = error};
    if (!yaml_parser_initialize(&reader.parser))
        abort();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, length);
    bool sound = read_stream(&reader);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    free(decoded);
    for (size_t i = 0; i < reader.anchor_names.count; i++)
        free(reader.anchor_names.items[i]);
    free(reader.anchor_names.items);
    free(reader.anchors.items);
    names_clear(&reader.anchor_index);
    if (sound)
        return document;
    carom_document_free(document);
    return NULL;
}

/* Returns 0, or the reason for failure as an errno. */
static int read_all(Text *text, FILE *file) {
    char block[16384];
    Meter meter = {0};
    for (size_t count = 0; (count = fread(block, 1, sizeof block, file)) > 0;) {
        if (text->length + count > MAX_FILE_BYTES && !archive_recognize(text->chars, text->length))
            return EFBIG;
        size_t growth = text->length + count < text->capacity ? 0 : text->length;
        if (!meter_charge(&meter, growth, NULL))
            return ENOMEM;
        text_add_bytes(text, block, count);
    }
    return ferror(file) ? errno : 0;
}

carom_document *carom_document_read(const char *path, carom_error *error) {
    SCOPED(text_clear) Text text = {0};
    bool piped = strcmp(path, "-") == 0;
    FILE *file = piped ? stdin : fopen(path, "rb");
    int failure = file ? read_all(&text, file) : errno;
    if (file && !piped)
        (void)fclose(file);
    if (!failure)
        return carom_document_parse(text_string(&text), text.length, piped ? "<stdin>" : path,
                                    error);
    error_set(error, "%s: %s", path,
              failure == EFBIG    ? "the file is past the limit of 256 MiB"
              : failure == ENOMEM ? "the file is too large for the limit on memory"
                                  : strerror(failure));
    if (error)
        error->code = CAROM_ERROR_FILE;
    return NULL;
}
