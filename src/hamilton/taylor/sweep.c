/* From recurrences to rows. A recurrence that only one other reads is folded into it, by
 * multiplying their weights once a step, and so costs nothing at each order. */
#include "hamilton/taylor/recurrence.h"

/* Longer sums get a row of their own, which keeps the folding linear in time. */
enum { LONGEST_FOLDED = 12 };

typedef struct Term {
    Expr weight;
    Slot source;
} Term;

typedef LIST(Term) Terms;

typedef struct Draft {
    Slot out;
    Terms terms;
} Draft;

typedef struct Builder {
    Graph *graph;
    const Problem *problem;
    const Entries *matrix;
    Sweep *sweep;
    Recurrences recurrences;
    Slot *sum_slots;
    Terms *forms; /* by expression: its coefficient as a sum over slots */
    LIST(Draft) drafts;
} Builder;

static Slot zero_slot(const Builder *builder) {
    return builder->sweep->first_sum - 1;
}

static void add_term(Graph *graph, Terms *terms, Term term) {
    for (size_t i = 0; i < terms->count; i++) {
        Term *known = &terms->items[i];
        if (known->source != term.source)
            continue;
        known->weight = graph_add(graph, known->weight, term.weight);
        if (known->weight == EXPR_ZERO)
            *known = terms->items[--terms->count];
        return;
    }
    LIST_PUSH(*terms, term);
}

static void add_form(Builder *builder, Terms *terms, Expr weight, Expr operand) {
    const Terms *form = &builder->forms[operand];
    for (size_t i = 0; i < form->count; i++) {
        Expr product = graph_mul(builder->graph, weight, form->items[i].weight);
        add_term(builder->graph, terms, (Term){product, form->items[i].source});
    }
}

static void make_form(Builder *builder, Expr e) {
    const Recurrence *recurrence = &builder->recurrences.of.items[e];
    Terms *form = &builder->forms[e];
    for (size_t i = 0; i < recurrence->part_count; i++) {
        Part part = recurrence->parts[i];
        if (part.is_sum)
            add_term(builder->graph, form, (Term){part.weight, builder->sum_slots[part.source]});
        else
            add_form(builder, form, part.weight, part.source);
    }
    if (form->count == 0 || (form->count == 1 && form->items[0].weight == EXPR_ONE))
        return;
    bool shared = recurrence->readers > 1 && form->count > 1;
    if (!recurrence->kept && !shared && form->count <= LONGEST_FOLDED)
        return;
    Slot out = (Slot)builder->sweep->slot_count++;
    LIST_PUSH(builder->drafts, (Draft){out, *form});
    *form = (Terms){0};
    LIST_PUSH(*form, (Term){EXPR_ONE, out});
}

/* The slot of an expression that is kept. */
static Slot slot_of(const Builder *builder, Expr e) {
    return builder->forms[e].count ? builder->forms[e].items[0].source : zero_slot(builder);
}

/* Gives slots to the plain or the weighted sums, padded with products of zeros. */
static void place_sums(Builder *builder, bool weighted) {
    Sweep *sweep = builder->sweep;
    for (size_t i = 0; i < builder->recurrences.sums.count; i++) {
        InnerSum sum = builder->recurrences.sums.items[i];
        if (sum.weighted != weighted)
            continue;
        builder->sum_slots[i] = sweep->first_sum + (Slot)sweep->products.count;
        LIST_PUSH(sweep->products, (Product){sum.left, sum.right});
    }
    sweep->used_count = sweep->products.count;
    while (weighted && sweep->products.count % PRODUCT_LANES != 0)
        LIST_PUSH(sweep->products, (Product){EXPR_ZERO, EXPR_ZERO});
}

static void make_drafts(Builder *builder) {
    const Problem *problem = builder->problem;
    for (size_t i = 0; i < problem->state_count; i++)
        LIST_PUSH(builder->forms[problem->state[i]], (Term){EXPR_ONE, (Slot)i});
    Slot first_unknown = (Slot)problem->state_count;
    for (size_t i = 0; i < problem->unknown_count; i++)
        LIST_PUSH(builder->forms[problem->unknowns[i]], (Term){EXPR_ONE, first_unknown + (Slot)i});
    for (Expr e = 0; e < builder->recurrences.of.count; e++) {
        if (builder->recurrences.of.items[e].needed)
            make_form(builder, e);
    }
    for (size_t i = 0; i < problem->unknown_count; i++) {
        Draft draft = {.out = first_unknown + (Slot)(problem->unknown_count + i)};
        Expr divisor = builder->sweep->divides ? builder->matrix->items[i].value : EXPR_ONE;
        add_form(builder, &draft.terms,
                 graph_neg(builder->graph, graph_inv(builder->graph, divisor)),
                 problem->residuals[i]);
        LIST_PUSH(builder->drafts, draft);
    }
}

static Slot copy_slot(Builder *builder, Slot source) {
    Draft copy = {.out = (Slot)builder->sweep->slot_count++};
    LIST_PUSH(copy.terms, (Term){EXPR_ONE, source});
    LIST_PUSH(builder->drafts, copy);
    return copy.out;
}

static void link_outputs(Builder *builder) {
    const Problem *problem = builder->problem;
    Sweep *sweep = builder->sweep;
    for (size_t i = 0; i < sweep->products.count; i++) {
        Product *product = &sweep->products.items[i];
        *product = (Product){slot_of(builder, product->left), slot_of(builder, product->right)};
    }
    for (size_t i = 0; i < problem->state_count; i++) {
        Slot slot = slot_of(builder, problem->flow[i]);
        LIST_PUSH(sweep->flow, slot < i ? copy_slot(builder, slot) : slot);
    }
    for (size_t i = 0; i < problem->tracked_count; i++)
        LIST_PUSH(sweep->tracked, slot_of(builder, problem->tracked[i]));
    for (size_t i = 0; i < builder->recurrences.guards.count; i++) {
        Guard guard = builder->recurrences.guards.items[i];
        guard.term = slot_of(builder, guard.value);
        LIST_PUSH(sweep->guards, guard);
    }
}

/* What is known of a slot. */
enum {
    ONLY_UNKNOWN = 1, /* it is 0 when the unknowns are left out */
    NEEDS_UNKNOWN = 2,
    FOR_SOLVE = 4,
    FOR_OUTPUT = 8
};

static void mark_outputs(const Sweep *sweep, uint8_t *marks) {
    for (size_t i = 0; i < sweep->products.count; i++) {
        marks[sweep->products.items[i].left] |= FOR_OUTPUT;
        marks[sweep->products.items[i].right] |= FOR_OUTPUT;
    }
    for (size_t i = 0; i < sweep->flow.count; i++)
        marks[sweep->flow.items[i]] |= FOR_OUTPUT;
    for (size_t i = 0; i < sweep->tracked.count; i++)
        marks[sweep->tracked.items[i]] |= FOR_OUTPUT;
    for (size_t i = 0; i < sweep->guards.count; i++)
        marks[sweep->guards.items[i].term] |= FOR_OUTPUT;
}

static uint8_t *mark_slots(const Builder *builder) {
    const Problem *problem = builder->problem;
    uint8_t *marks = memory_new(builder->sweep->slot_count, 1);
    for (size_t i = 0; i < problem->unknown_count; i++) {
        marks[problem->state_count + i] = ONLY_UNKNOWN | NEEDS_UNKNOWN;
        marks[problem->state_count + problem->unknown_count + i] = FOR_SOLVE;
    }
    mark_outputs(builder->sweep, marks);
    for (size_t i = 0; i < builder->drafts.count; i++) {
        const Draft *draft = &builder->drafts.items[i];
        for (size_t j = 0; j < draft->terms.count; j++)
            marks[draft->out] |= marks[draft->terms.items[j].source] & NEEDS_UNKNOWN;
    }
    for (size_t i = builder->drafts.count; i-- > 0;) {
        const Draft *draft = &builder->drafts.items[i];
        for (size_t j = 0; j < draft->terms.count; j++)
            marks[draft->terms.items[j].source] |= marks[draft->out] & (FOR_SOLVE | FOR_OUTPUT);
    }
    return marks;
}

static bool runs(unsigned marks, bool late) {
    bool late_output = (marks & FOR_OUTPUT) && (marks & NEEDS_UNKNOWN);
    if (late)
        return late_output;
    return (marks & FOR_SOLVE) || ((marks & FOR_OUTPUT) && !late_output);
}

static void emit_row(const Builder *builder, Slot out, const Term *terms, size_t count) {
    Sweep *sweep = builder->sweep;
    uint32_t first = (uint32_t)sweep->sources.count;
    for (size_t i = 0; i < count; i++) {
        LIST_PUSH(sweep->sources, terms[i].source);
        LIST_PUSH(sweep->weights, terms[i].weight);
    }
    LIST_PUSH(sweep->rows, (Row){out, first, first + (uint32_t)count});
}

static int compare_terms(const void *a, const void *b) {
    Slot x = ((const Term *)a)->source;
    Slot y = ((const Term *)b)->source;
    return (x > y) - (x < y);
}

/* A long sum becomes a tree of rows, which takes the terms that are ready soonest first. */
static void emit_sum(const Builder *builder, Slot out, Terms *terms) {
    if (terms->count > 1)
        qsort(terms->items, terms->count, sizeof(Term), compare_terms);
    size_t first = 0;
    for (; terms->count - first > MAX_ROW_TERMS; first += MAX_ROW_TERMS) {
        Slot partial = (Slot)builder->sweep->slot_count++;
        emit_row(builder, partial, terms->items + first, MAX_ROW_TERMS);
        LIST_PUSH(*terms, (Term){EXPR_ONE, partial});
    }
    emit_row(builder, out, first ? terms->items + first : terms->items, terms->count - first);
}

static void emit(const Builder *builder, uint8_t *marks, bool late) {
    Terms terms = {0};
    for (size_t i = 0; i < builder->drafts.count; i++) {
        const Draft *draft = &builder->drafts.items[i];
        if (!runs(marks[draft->out], late))
            continue;
        terms.count = 0;
        for (size_t j = 0; j < draft->terms.count; j++) {
            if (late || !(marks[draft->terms.items[j].source] & ONLY_UNKNOWN))
                LIST_PUSH(terms, draft->terms.items[j]);
        }
        bool right_side = draft->out < zero_slot(builder);
        size_t shift = right_side && builder->sweep->divides ? builder->problem->unknown_count : 0;
        if (terms.count > 0 || right_side)
            emit_sum(builder, draft->out - (Slot)shift, &terms);
        else
            marks[draft->out] |= ONLY_UNKNOWN;
    }
    free(terms.items);
}

static void builder_clear(Builder *builder) {
    for (size_t i = 0; i < builder->recurrences.of.count; i++)
        free(builder->forms[i].items);
    for (size_t i = 0; i < builder->drafts.count; i++)
        free(builder->drafts.items[i].terms.items);
    free(builder->forms);
    free(builder->drafts.items);
    free(builder->sum_slots);
    recurrences_clear(&builder->recurrences);
}

static bool is_diagonal(const Entries *matrix, size_t size) {
    for (size_t i = 0; i < matrix->count; i++) {
        if (matrix->items[i].row != i || matrix->items[i].column != i)
            return false;
    }
    return matrix->count == size;
}

void sweep_init(Sweep *sweep, Graph *graph, const Problem *problem, const Entries *matrix) {
    *sweep = (Sweep){.first_sum = (Slot)(problem->state_count + 2 * problem->unknown_count + 1)};
    sweep->divides = is_diagonal(matrix, problem->unknown_count);
    Builder builder = {.graph = graph, .problem = problem, .matrix = matrix, .sweep = sweep};
    recurrences_init(&builder.recurrences, graph, problem);
    builder.forms = memory_new(builder.recurrences.of.count, sizeof *builder.forms);
    builder.sum_slots = memory_new(builder.recurrences.sums.count, sizeof *builder.sum_slots);
    place_sums(&builder, false);
    sweep->plain_count = sweep->products.count;
    place_sums(&builder, true);
    sweep->slot_count = sweep->first_sum + sweep->products.count;
    make_drafts(&builder);
    link_outputs(&builder);
    uint8_t *marks = mark_slots(&builder);
    emit(&builder, marks, false);
    sweep->early_count = sweep->rows.count;
    emit(&builder, marks, true);
    free(marks);
    builder_clear(&builder);
}

void sweep_clear(Sweep *sweep) {
    free(sweep->products.items);
    free(sweep->rows.items);
    free(sweep->sources.items);
    free(sweep->weights.items);
    free(sweep->flow.items);
    free(sweep->tracked.items);
    free(sweep->guards.items);
}
