/* Its scalar loops are a few items long, and vector versions would cost more than they save. */
#if !defined(__clang__)
#pragma GCC optimize("no-tree-vectorize", "no-tree-loop-distribute-patterns")
#endif

#include "hamilton/taylor/dense.h"

#include "hamilton/taylor/lanes.h"

/* The outputs are groups of left operands, as many of right ones, and the rest: the flow, and then
 * whatever else is wanted. They all fit in 16 vector registers. Time is no part of the flow here.
 */
enum {
    LANES = PRODUCT_LANES,
    MAX_REST = 2,
    MAX_OUTPUTS = 2 * MAX_GROUPS + MAX_REST,
    MAX_INPUTS = LANES * (MAX_GROUPS + MAX_REST + 1),
    MAX_WANTED = 16,
    MAX_ORDER = 40
};

struct Dense {
    Lanes columns[MAX_INPUTS * MAX_OUTPUTS];      /* for the state, and then for the sums */
    Lanes history[(MAX_ORDER + 1) * MAX_OUTPUTS]; /* the outputs of each order */
    Lanes states[(MAX_ORDER + 2) * MAX_REST];
    Lanes weighted[MAX_GROUPS];     /* 1 for each weighted product, or else 0 */
    double inverses[MAX_ORDER + 2]; /* of the orders */
    Slot outputs[LANES * MAX_OUTPUTS];
    size_t output_count;
    size_t places[MAX_WANTED]; /* among the outputs: of what is tracked, and then of the guards */
    size_t groups;
    size_t rest;
    size_t blocks; /* groups of inputs */
    Lanes terms[]; /* by slot and block: the slot's derivative by each input */
};

/* Finds a slot among the outputs, or adds it. Left operands are no use, as some are weighted. */
static bool place(Dense *dense, size_t index, Slot slot) {
    size_t at = LANES * dense->groups;
    while (at < dense->output_count && dense->outputs[at] != slot)
        at++;
    if (at == LANES * (2 * dense->groups + MAX_REST) || index == MAX_WANTED)
        return false;
    dense->outputs[at] = slot;
    dense->output_count += at == dense->output_count;
    dense->places[index] = at;
    return true;
}

static bool place_outputs(Dense *dense, const Tape *tape) {
    const Sweep *sweep = &tape->sweep;
    size_t products = sweep->products.count;
    for (size_t p = 0; p < products; p++) {
        dense->outputs[p] = sweep->products.items[p].left;
        dense->outputs[products + p] = sweep->products.items[p].right;
        dense->weighted[p / LANES][p % LANES] = p >= sweep->plain_count;
    }
    dense->output_count = 2 * products;
    for (size_t i = 0; i + 1 < tape->state_count; i++)
        dense->outputs[dense->output_count++] = sweep->flow.items[i];
    bool fits = true;
    for (size_t i = 0; i < sweep->tracked.count; i++)
        fits = fits && place(dense, i, sweep->tracked.items[i]);
    for (size_t i = 0; i < sweep->guards.count; i++)
        fits = fits && place(dense, sweep->tracked.count + i, sweep->guards.items[i].term);
    while (dense->output_count % LANES != 0)
        dense->outputs[dense->output_count++] = sweep->first_sum - 1;
    dense->rest = dense->output_count / LANES - 2 * dense->groups;
    return fits;
}

Dense *dense_new(const Series *series) {
    const Tape *tape = series->tape;
    const Sweep *sweep = &tape->sweep;
    size_t groups = sweep->products.count / LANES;
    size_t time = tape->state_count - 1;
    if (groups == 0 || groups > MAX_GROUPS || time == 0 || time > (size_t)LANES * MAX_REST ||
        series->max_order > MAX_ORDER)
        return NULL;
    size_t inputs = tape->state_count + sweep->used_count;
    size_t blocks = (inputs + LANES - 1) / LANES;
    Dense *dense = lanes_new(sizeof *dense + sweep->slot_count * blocks * sizeof(Lanes));
    dense->groups = groups;
    dense->blocks = blocks;
    for (size_t k = 1; k < COUNT_OF(dense->inverses); k++)
        dense->inverses[k] = 1 / (double)k;
    for (size_t i = 0; i < inputs; i++) {
        size_t slot = i <= time ? i : sweep->first_sum + i - tape->state_count;
        dense->terms[slot * blocks + i / LANES][i % LANES] = 1;
    }
    if (place_outputs(dense, tape))
        return dense;
    free(dense);
    return NULL;
}

HOT void run_rows(Dense *dense, const Series *series, size_t first, size_t end) {
    size_t blocks = dense->blocks;
    for (size_t i = first; i < end; i++) {
        Row row = series->tape->sweep.rows.items[i];
        const double *weights = series->weights + i * ROW_TERMS;
        for (Lanes *terms = dense->terms; terms < dense->terms + blocks; terms++) {
            Lanes sum = weights[0] * terms[row.sources[0] * blocks];
            for (size_t j = 1; j < ROW_TERMS; j++)
                sum += weights[j] * terms[row.sources[j] * blocks];
            terms[row.out * blocks] = sum;
        }
    }
}

HOT void follow_link(Lanes *vector, Link link, const double *cells, size_t blocks) {
    for (size_t b = 0; b < blocks; b++)
        vector[link.to * blocks + b] -= cells[link.cell] * vector[link.from * blocks + b];
}

/* As solver_solve, for every input at once. */
HOT void solve(Dense *dense, const Series *series) {
    const Plan *plan = &series->solver.plan;
    const double *cells = series->solver.cells;
    size_t blocks = dense->blocks;
    Lanes *out = dense->terms + series->tape->state_count * blocks;
    Lanes *right_side = out + series->tape->unknown_count * blocks;
    for (size_t i = 0; i < plan->lower.count; i++)
        follow_link(right_side, plan->lower.items[i], cells, blocks);
    for (Lanes *unknown = out; plan->redundant && unknown < right_side; unknown++)
        *unknown = (Lanes){0};
    for (size_t i = 0; i < plan->pivots.count; i++) {
        Pivot pivot = plan->pivots.items[i];
        for (size_t b = 0; b < blocks; b++)
            out[pivot.column * blocks + b] = right_side[pivot.row * blocks + b] * cells[pivot.cell];
    }
    for (size_t i = plan->upper.count; i-- > 0;)
        follow_link(out, plan->upper.items[i], cells, blocks);
}

HOT void form_matrix(Dense *dense, const Series *series) {
    const Sweep *sweep = &series->tape->sweep;
    run_rows(dense, series, 0, sweep->early_count);
    if (!sweep->divides)
        solve(dense, series);
    run_rows(dense, series, sweep->early_count, sweep->rows.count);
    size_t height = dense->output_count / LANES;
    size_t blocks = dense->blocks;
    for (size_t v = 0; v < height; v++) {
        const Slot *slots = dense->outputs + LANES * v;
        for (size_t b = 0; b < blocks; b++) {
            Lanes rows[LANES];
            for (size_t i = 0; i < LANES; i++)
                rows[i] = dense->terms[slots[i] * blocks + b];
            transpose(dense->columns + LANES * b * height + v, height, rows);
        }
    }
}

/* In pairs, which halves the chain of additions. A last odd input is followed by a zero. */
HOT void add_columns(Lanes *totals, const Lanes *columns, const double *inputs, size_t count,
                     size_t height) {
    for (size_t i = 0; i < count; i += 2, columns += 2 * height) {
        for (size_t v = 0; v < height; v++)
            totals[v] += inputs[i] * columns[v] + inputs[i + 1] * columns[height + v];
    }
}

/* The orders up to `last`. The shape is known to the compiler, which can then keep it in registers.
 * Time has no coefficient above order 1. */
HOT void run_orders(Dense *dense, const Tape *tape, size_t last, double unit, size_t groups,
                    size_t rest) {
    size_t height = 2 * groups + rest;
    size_t time = tape->state_count - 1;
    size_t products = tape->sweep.used_count;
    size_t plain_groups = tape->sweep.plain_count / LANES;
    for (size_t k = 1; k <= last; k++) {
        Lanes sums[MAX_GROUPS];
        Lanes totals[MAX_OUTPUTS] = {{0}};
        if (k > 1) {
            convolve_groups(sums, dense->history, dense->history + groups, height, k, groups);
            for (size_t g = plain_groups; g < groups; g++)
                sums[g] *= dense->weighted[g] * dense->inverses[k] + (1 - dense->weighted[g]);
        }
        for (size_t v = 0; k == 1 && v < height; v++)
            totals[v] = unit * dense->columns[time * height + v];
        add_columns(totals, dense->columns, (double *)(dense->states + k * rest), time, height);
        if (k > 1)
            add_columns(totals, dense->columns + (time + 1) * height, (double *)sums, products,
                        height);
        Lanes *outputs = dense->history + k * height;
        for (size_t v = 0; v < height; v++)
            outputs[v] = totals[v];
        for (size_t g = plain_groups; g < groups; g++)
            outputs[g] *= dense->weighted[g] * (double)((slong)k - 1) + 1;
        for (size_t v = 0; v < rest; v++)
            dense->states[(k + 1) * rest + v] =
                totals[2 * groups + v] * (unit * dense->inverses[k + 1]);
    }
}

HOT void run_shape(Dense *dense, const Tape *tape, size_t last, double unit, size_t groups) {
    if (dense->rest == 1)
        run_orders(dense, tape, last, unit, groups, 1);
    else
        run_orders(dense, tape, last, unit, groups, MAX_REST);
}

HOT void record(const Dense *dense, const Series *series, size_t order) {
    size_t time = series->tape->state_count - 1;
    const Sweep *sweep = &series->tape->sweep;
    const double *history = (const double *)dense->history;
    size_t stride = dense->output_count;
    size_t width = series->width;
    size_t rest = dense->rest;
    for (size_t i = 0; i < time; i += 2) {
        const double *from = (const double *)(dense->states + 2 * rest) + i;
        double *to = series_row(series, 2) + i;
        for (size_t k = 2; k <= order; k++, from += LANES * rest, to += width)
            memcpy(to, from, 2 * sizeof(double));
    }
    for (size_t i = 0; i < sweep->tracked.count; i++) {
        for (size_t k = 1; k <= order; k++)
            series_row(series, k)[time + 1 + i] = history[k * stride + dense->places[i]];
    }
    for (size_t i = 0; i < 2 * sweep->guards.count; i++)
        series->guards[i] =
            history[(i % 2 + 1) * stride + dense->places[sweep->tracked.count + i / 2]];
}

HOT void expand(Dense *dense, const Series *series, size_t order, double unit) {
    const Tape *tape = series->tape;
    size_t last = order - (tape->tracked.count == 0);
    for (size_t i = 0; i + 1 < tape->state_count; i++)
        dense->states[dense->rest + i / LANES][i % LANES] = series_row(series, 1)[i];
    form_matrix(dense, series);
    if (dense->groups == 1)
        run_shape(dense, tape, last, unit, 1);
    else if (dense->groups == 2)
        run_shape(dense, tape, last, unit, 2);
    else if (dense->groups == 3)
        run_shape(dense, tape, last, unit, 3);
    else if (dense->groups == 4)
        run_shape(dense, tape, last, unit, 4);
    else
        run_shape(dense, tape, last, unit, MAX_GROUPS);
    record(dense, series, order);
}

WIDE static void expand_wide(Dense *dense, const Series *series, size_t order, double unit) {
    expand(dense, series, order, unit);
}

void dense_expand(Dense *dense, const Series *series, size_t order, double unit) {
    if (has_wide_lanes())
        expand_wide(dense, series, order, unit);
    else
        expand(dense, series, order, unit);
}
