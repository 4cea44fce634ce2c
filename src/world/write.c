/* A document as text again. */
#include "world/write.h"

#include "world/document.h"

/* YAML takes U+0085, U+2028 and U+2029 for line breaks, and refuses controls, unless escaped. */
void text_add_quoted(Text *text, const char *scalar) {
    text_add(text, "\"");
    for (const unsigned char *at = (const unsigned char *)scalar; *at; at++) {
        if (*at < 0x20 || *at == 0x7f || *at == '"' || *at == '\\') {
            text_printf(text, "\\u%04x", *at);
        } else if (at[0] == 0xc2 && at[1] < 0xa0) {
            text_printf(text, "\\u%04x", *++at);
        } else if (at[0] == 0xe2 && at[1] == 0x80 && (at[2] | 1) == 0xa9) {
            text_printf(text, "\\u%04x", 0x2028 + (at[2] & 1));
            at += 2;
        } else {
            text_add_bytes(text, (const char *)at, 1);
        }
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
