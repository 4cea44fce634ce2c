/* A YAML file as a tree that remembers its lines, and the checks that every reader needs. */
#ifndef CAROM_WORLD_DOCUMENT_H
#define CAROM_WORLD_DOCUMENT_H

#include <carom/document.h>

#include "formula/scope.h"

typedef enum NodeKind { NODE_NULL, NODE_SCALAR, NODE_LIST, NODE_MAP } NodeKind;

typedef struct Node {
    NodeKind kind : 8;
    bool joined : 1,
        spaced : 1; /* a list has a comma like the first of [1,5, 2], and like the second */
    int line;       /* from 1; 0 for a value that carom_document_set put there */
    size_t count;   /* items of a list, or pairs of a map */
    /* A list's items. A map's keys and values by turns; the keys are distinct scalars. */
    struct Node **items;
    char *text; /* a scalar as it was written; "" for the other kinds */
} Node;

typedef LIST(const Node *) NodeList;

struct carom_document {
    char *name;
    Node *root; /* a map */
    LIST(Node *) nodes;
    struct carom_save *save; /* that it was read from, or NULL */
};

/* A node that the document owns. `text` is copied. */
Node *document_add_node(carom_document *document, NodeKind kind, int line, const char *text);

static inline const Node *node_key(const Node *map, size_t index) {
    return map->items[2 * index];
}

static inline const Node *node_value(const Node *map, size_t index) {
    return map->items[2 * index + 1];
}

/* The value under one of the format's own keys, in any letter case. NULL if it is absent or null.
 */
const Node *node_get(const Node *map, const char *key);

/* In all that follow, `what` names the node for messages, such as "radius of ball 'b'". */

/* Reports "file:line: " and the message, and returns false. */
bool document_fail(const carom_document *document, const Node *node, carom_error *error,
                   const char *format, ...) PRINTF_LIKE(4, 5);

/* Puts "file:line: what: " before the message that is there, and returns false. */
bool document_locate(const carom_document *document, const Node *node, const char *what,
                     carom_error *error);

bool document_expect(const carom_document *document, const Node *node, NodeKind kind,
                     const char *what, carom_error *error);

/* Expects a map whose keys are all in `known`, which ends with NULL. */
bool document_check_keys(const carom_document *document, const Node *map, const char *const *known,
                         const char *what, carom_error *error);

/* Expects a list, in which YAML has not cut a formula at a comma. */
bool document_expect_formulas(const carom_document *document, const Node *list, const char *what,
                              carom_error *error);

Formula *document_formula(const carom_document *document, const Node *node, const char *what,
                          carom_error *error);
/* The value in SI. A scope holds all the quantities read with it to one rule: each has the
 * dimension that it needs, or else none has a unit. A bare 0 passes either way, and so does
 * anything if `needed` is NULL. */
bool document_quantity(Exact *out, const carom_document *document, const Node *node, Scope *scope,
                       const Dimension *needed, const char *what, carom_error *error);
/* The same, whatever its dimension. */
bool document_value(Exact *out, const carom_document *document, const Node *node, Scope *scope,
                    const char *what, carom_error *error);

/* Defines the names under `let`, without evaluating them. */
bool document_read_let(const carom_document *document, Scope *scope, carom_error *error);

#endif
