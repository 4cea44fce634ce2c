#include "hamilton/taylor/lineup.h"

typedef struct Term {
    Origin origin;
    uint32_t node;
    uint32_t level; /* the node's */
} Term;

/* An input, or a sum whose level is above those of its terms. */
typedef struct Node {
    uint32_t index;
    uint32_t level;
    LIST(Term) terms;
} Node;

typedef struct Nodes {
    LIST(Node) all;
    uint32_t *of_slot;
    uint32_t inputs;
    uint32_t zero;
} Nodes;

static uint32_t add_node(Nodes *nodes, uint32_t level) {
    uint32_t index = (uint32_t)nodes->all.count;
    LIST_PUSH(nodes->all, (Node){.index = index, .level = level});
    return index;
}

static void add_term(Nodes *nodes, uint32_t to, Origin origin, uint32_t from) {
    Node *node = &nodes->all.items[to];
    uint32_t level = nodes->all.items[from].level;
    if (from == nodes->zero)
        return;
    node->level = FLINT_MAX(node->level, level + 1);
    LIST_PUSH(node->terms, (Term){origin, from, level});
}

static void add_rows(Nodes *nodes, const Tape *tape, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        Row row = tape->sweep.rows.items[i];
        uint32_t node = row.first < row.end ? add_node(nodes, 1) : nodes->zero;
        for (size_t j = row.first; j < row.end; j++) {
            add_term(nodes, node, (Origin){FROM_VALUE, tape->weights.items[j]},
                     nodes->of_slot[tape->sweep.sources.items[j]]);
        }
        nodes->of_slot[row.out] = node;
    }
}

/* As solver_solve. A right side is summed apart from its links, so that it need not wait. */
static void add_solve(Nodes *nodes, const Tape *tape, const Plan *plan) {
    uint32_t *unknowns = nodes->of_slot + tape->state_count;
    uint32_t *right_side = unknowns + tape->unknown_count;
    size_t first_linked = nodes->all.count;
    for (size_t i = 0; i < plan->lower.count; i++) {
        Link link = plan->lower.items[i];
        if (right_side[link.to] < first_linked) {
            uint32_t node = add_node(nodes, 1);
            add_term(nodes, node, (Origin){FROM_ONE, 0}, right_side[link.to]);
            right_side[link.to] = node;
        }
        add_term(nodes, right_side[link.to], (Origin){FROM_LINK, link.cell}, right_side[link.from]);
    }
    for (size_t i = 0; i < tape->unknown_count; i++)
        unknowns[i] = nodes->zero;
    for (size_t i = 0; i < plan->pivots.count; i++) {
        Pivot pivot = plan->pivots.items[i];
        unknowns[pivot.column] = add_node(nodes, 1);
        add_term(nodes, unknowns[pivot.column], (Origin){FROM_PIVOT, pivot.cell},
                 right_side[pivot.row]);
    }
    for (size_t i = plan->upper.count; i-- > 0;) {
        Link link = plan->upper.items[i];
        add_term(nodes, unknowns[link.to], (Origin){FROM_LINK, link.cell}, unknowns[link.from]);
    }
}

static int compare_counts(size_t a, size_t b) {
    return (a > b) - (a < b);
}

/* No two tie, so every C library sorts alike. */
static int compare_nodes(const void *first, const void *second) {
    const Node *a = first;
    const Node *b = second;
    return 4 * compare_counts(a->level, b->level) +
           2 * compare_counts(b->terms.count, a->terms.count) + compare_counts(a->index, b->index);
}

static int compare_terms(const void *first, const void *second) {
    const Term *a = first;
    const Term *b = second;
    return 4 * compare_counts(a->level, b->level) + 2 * compare_counts(a->node, b->node) +
           compare_counts(a->origin.slot, b->origin.slot);
}

/* The first node is the longest. Padding comes first, and the terms that are ready latest last. */
static void add_bundle(Lineup *lineup, Slot *places, Node *bundle, size_t count, Slot zero) {
    size_t length = FLINT_MAX(bundle->terms.count, 1);
    for (size_t lane = 0; lane < count; lane++) {
        if (bundle[lane].terms.count > 1)
            qsort(bundle[lane].terms.items, bundle[lane].terms.count, sizeof(Term), compare_terms);
        places[bundle[lane].index] =
            lineup->first_place + (Slot)(PRODUCT_LANES * lineup->lengths.count + lane);
    }
    for (size_t left = length; left > 0; left--) {
        for (size_t lane = 0; lane < PRODUCT_LANES; lane++) {
            Term term = {.node = zero};
            if (lane < count && left <= bundle[lane].terms.count)
                term = bundle[lane].terms.items[bundle[lane].terms.count - left];
            LIST_PUSH(lineup->sources, places[term.node]);
            LIST_PUSH(lineup->origins, term.origin);
        }
    }
    LIST_PUSH(lineup->lengths, (uint32_t)length);
}

static void add_bundles(Lineup *lineup, Slot *places, Nodes *nodes) {
    Node *all = nodes->all.items;
    qsort(all, nodes->all.count, sizeof *all, compare_nodes);
    for (Slot i = 0; i < nodes->inputs; i++)
        places[i] = i;
    for (size_t first = nodes->inputs, end = first; first < nodes->all.count; first = end) {
        while (end < nodes->all.count && end - first < PRODUCT_LANES &&
               all[end].level == all[first].level)
            end++;
        add_bundle(lineup, places, all + first, end - first, nodes->zero);
    }
}

void lineup_init(Lineup *lineup, const Tape *tape, const Plan *plan) {
    const Sweep *sweep = &tape->sweep;
    Nodes nodes = {.of_slot = memory_new(sweep->slot_count, sizeof(uint32_t)),
                   .inputs = sweep->first_sum + (Slot)sweep->products.count,
                   .zero = sweep->first_sum - 1};
    do
        nodes.of_slot[nodes.all.count] = (uint32_t)nodes.all.count;
    while (add_node(&nodes, 0) + 1 < nodes.inputs);
    add_rows(&nodes, tape, 0, sweep->early_count);
    if (!sweep->divides)
        add_solve(&nodes, tape, plan);
    add_rows(&nodes, tape, sweep->early_count, sweep->rows.count);
    *lineup = (Lineup){.first_place = (nodes.inputs / PRODUCT_LANES + 1) * PRODUCT_LANES,
                       .places = nodes.of_slot};
    Slot *places = memory_new(nodes.all.count, sizeof *places);
    add_bundles(lineup, places, &nodes);
    for (size_t slot = 0; slot < sweep->slot_count; slot++)
        lineup->places[slot] = places[nodes.of_slot[slot]];
    for (size_t i = 0; i < nodes.all.count; i++)
        free(nodes.all.items[i].terms.items);
    free(nodes.all.items);
    free(places);
}

void lineup_clear(Lineup *lineup) {
    free(lineup->lengths.items);
    free(lineup->sources.items);
    free(lineup->origins.items);
    free(lineup->places);
}
