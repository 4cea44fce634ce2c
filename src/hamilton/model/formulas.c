/* A system from a program's strings. They become a document, so one reader checks both. */
#include <carom/system.h>

#include "base/sized.h"
#include "world/document.h"

void carom_system_formulas_init(carom_system_formulas *formulas, size_t size) {
    carom_system_formulas defaults = {0};
    sized_give(formulas, size, &defaults, sizeof defaults);
}

/* Where a file's message has a line, these have the position in their list. */
static Node *scalar(carom_document *document, const char *text, size_t index) {
    return document_add_node(document, text ? NODE_SCALAR : NODE_NULL, (int)index + 1,
                             text ? text : "");
}

static Node *container(carom_document *document, NodeKind kind, size_t count) {
    Node *node = document_add_node(document, kind, 1, "");
    node->count = count;
    node->items = memory_new(kind == NODE_MAP ? 2 * count : count, sizeof(Node *));
    return node;
}

static Node *list(carom_document *document, const char *const *texts) {
    if (!texts)
        return scalar(document, NULL, 0);
    size_t count = 0;
    while (texts[count])
        count++;
    Node *node = container(document, NODE_LIST, count);
    for (size_t i = 0; i < count; i++)
        node->items[i] = scalar(document, texts[i], i);
    return node;
}

/* Sets `repeated` if a name comes twice. */
static Node *map(carom_document *document, const carom_named_formula *pairs,
                 const char **repeated) {
    if (!pairs)
        return scalar(document, NULL, 0);
    size_t count = 0;
    while (pairs[count].name)
        count++;
    SCOPED(names_clear) Names seen = {0};
    Node *node = container(document, NODE_MAP, count);
    for (size_t i = 0; i < count; i++) {
        size_t earlier = 0;
        if (names_find(&seen, pairs[i].name, &earlier))
            *repeated = pairs[i].name;
        names_put(&seen, pairs[i].name, i);
        node->items[2 * i] = scalar(document, pairs[i].name, i);
        node->items[2 * i + 1] = scalar(document, pairs[i].formula, i);
    }
    return node;
}

carom_system *carom_system_from_formulas(const carom_system_formulas *formulas,
                                         carom_error *error) {
    carom_system_formulas given = carom_system_default_formulas();
    if (!sized_take(&given, formulas, error))
        return NULL;
    formulas = &given;
    carom_document *document = memory_new(1, sizeof *document);
    document->name = memory_copy_string("formulas");
    const char *repeated = NULL;
    const struct {
        const char *key;
        Node *value;
    } sections[] = {
        {"name", scalar(document, formulas->name, 0)},
        {"coordinates", list(document, formulas->coordinates)},
        {"let", map(document, formulas->let, &repeated)},
        {"cartesian", map(document, formulas->cartesian, &repeated)},
        {"masses", list(document, formulas->masses)},
        {"potential", scalar(document, formulas->potential, 0)},
        {"lagrangian", scalar(document, formulas->lagrangian, 0)},
        {"hamiltonian", scalar(document, formulas->hamiltonian, 0)},
        {"momenta", list(document, formulas->momenta)},
        {"constraints", list(document, formulas->constraints)},
        {"forces", map(document, formulas->forces, &repeated)},
        {"barriers", list(document, formulas->barriers)},
        {"restitution", scalar(document, formulas->restitution, 0)},
        {"watch", map(document, formulas->watch, &repeated)},
        {"start", map(document, formulas->start, &repeated)},
        {"until", scalar(document, formulas->until, 0)},
    };
    document->root = container(document, NODE_MAP, COUNT_OF(sections));
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        document->root->items[2 * i] = scalar(document, sections[i].key, 0);
        document->root->items[2 * i + 1] = sections[i].value;
    }
    carom_system *system = NULL;
    if (repeated)
        error_set(error, "formulas: '%s' is given twice", repeated);
    else
        system = carom_system_new(document, error);
    carom_document_free(document);
    return system;
}
