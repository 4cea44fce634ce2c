/* A document as text again. */
#include "world/write.h"

#include "base/unicode.h"
#include "world/document.h"

/* YAML refuses controls and the two noncharacters, or takes them for line breaks, unless they are
 * escaped. A stray byte, which only an option can bring, is replaced. */
void text_add_quoted(Text *text, const char *scalar) {
    text_add(text, "\"");
    for (Character c; (c = character_at(scalar)).length; scalar += c.length) {
        if (c.code == STRAY_BYTE)
            text_add(text, "\\ufffd");
        else if (character_is_control(c.code) || c.code == '"' || c.code == '\\' ||
                 (c.code | 1) == 0xffff)
            text_printf(text, "\\u%04x", c.code);
        else
            text_add_bytes(text, scalar, c.length);
    }
    text_add(text, "\"");
}

static void write_node(Text *text, int *line, const Node *node) {
    for (; *line < node->line; ++*line)
        text_add(text, "\n ");
    bool map = node->kind == NODE_MAP;
    if (node->kind == NODE_NULL) {
        text_add(text, "null");
    } else if (node->kind == NODE_SCALAR) {
        text_add_quoted(text, node->text);
    } else {
        text_add(text, map ? "{" : "[");
        for (size_t i = 0; i < (map ? 2 : 1) * node->count; i++) {
            text_add(text, i == 0 ? "" : (map && i % 2 ? ": " : ", "));
            write_node(text, line, node->items[i]);
        }
        text_add(text, map ? "}" : "]");
    }
}

char *carom_document_write(const carom_document *document) {
    Text text = {0};
    int line = 1;
    write_node(&text, &line, document->root);
    return text_take(&text);
}
