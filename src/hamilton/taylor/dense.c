/* Its scalar loops are a few items long, and vector versions would cost more than they save. */
#if !defined(__clang__)
#pragma GCC optimize("no-tree-vectorize", "no-tree-loop-distribute-patterns")
#endif

#include "hamilton/taylor/dense.h"

#include "hamilton/taylor/blocks.h"

/* The outputs are vectors of left operands, as many of right ones, and the rest: the flow, and then
 * whatever else is wanted. The inputs are the state, in the flow's places, and then the sums. */
enum {
    LANES = PRODUCT_LANES,
    MAX_GROUPS = 4,
    MAX_REST = 2,
    MAX_OUTPUTS = 2 * MAX_GROUPS + MAX_REST,
    MAX_INPUTS = MAX_REST + MAX_GROUPS,
    MAX_WANTED = 16,
    MAX_ORDER = 40
};

_Static_assert((int)MAX_OUTPUTS <= (int)MAX_BLOCK_OUTPUTS, "the outputs fit a product of blocks");

struct Dense {
    Block matrix[MAX_INPUTS * MAX_OUTPUTS];
    Operands history[MAX_GROUPS][MAX_ORDER + 1];
    Lanes rests[MAX_ORDER + 1][MAX_REST];
    Lanes weighted[MAX_GROUPS];
    Lanes moving[MAX_REST];         /* 1 in the places of the flow */
    double inverses[MAX_ORDER + 2]; /* of the orders */
    Slot outputs[LANES * MAX_OUTPUTS];
    size_t output_count;
    size_t places[MAX_WANTED]; /* among the outputs: of what is tracked, and then of the guards */
    size_t moving_count;       /* the state, without time if nothing reads it */
    size_t groups;             /* vectors of products */
    size_t rest;
    /* By slot and input vector: the slot's derivative by each input. */
    _Alignas(sizeof(Lanes)) Lanes terms[];
};

static bool reads(const Sweep *sweep, Slot slot) {
    bool found = false;
    for (size_t i = 0; i < sweep->sources.count; i++)
        found = found || sweep->sources.items[i] == slot;
    for (size_t i = 0; i < sweep->flow.count; i++)
        found = found || sweep->flow.items[i] == slot;
    for (size_t i = 0; i < sweep->tracked.count; i++)
        found = found || sweep->tracked.items[i] == slot;
    for (size_t i = 0; i < sweep->guards.count; i++)
        found = found || sweep->guards.items[i].term == slot;
    for (size_t p = 0; p < sweep->used_count; p++) {
        Product product = sweep->products.items[p];
        found = found || product.left == slot || product.right == slot;
    }
    return found;
}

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

static bool place_outputs(Dense *dense, const Sweep *sweep) {
    size_t products = LANES * dense->groups;
    for (size_t i = 0; i < COUNT_OF(dense->outputs); i++)
        dense->outputs[i] = sweep->first_sum - 1;
    for (size_t p = 0; p < sweep->used_count; p++) {
        dense->outputs[p] = sweep->products.items[p].left;
        dense->outputs[products + p] = sweep->products.items[p].right;
    }
    dense->output_count = 2 * products;
    for (size_t i = 0; i < dense->moving_count; i++)
        dense->outputs[dense->output_count++] = sweep->flow.items[i];
    bool fits = true;
    for (size_t i = 0; i < sweep->tracked.count; i++)
        fits = fits && place(dense, i, sweep->tracked.items[i]);
    for (size_t i = 0; i < sweep->guards.count; i++)
        fits = fits && place(dense, sweep->tracked.count + i, sweep->guards.items[i].term);
    dense->rest = (dense->output_count - 2 * products + LANES - 1) / LANES;
    return fits;
}

static void place_inputs(Dense *dense, const Sweep *sweep) {
    size_t rest = dense->rest;
    size_t inputs = rest + dense->groups;
    for (size_t i = 0; i < dense->moving_count; i++) {
        dense->terms[i * inputs + i / LANES][i % LANES] = 1;
        dense->moving[i / LANES][i % LANES] = 1;
    }
    for (size_t p = 0; p < sweep->used_count; p++)
        dense->terms[(sweep->first_sum + p) * inputs + rest + p / LANES][p % LANES] = 1;
}

Dense *dense_new(const Series *series) {
    const Sweep *sweep = &series->tape->sweep;
    size_t groups = sweep->products.count / LANES;
    size_t time = series->tape->state_count - 1;
    size_t moving = time + reads(sweep, (Slot)time);
    if (groups > MAX_GROUPS || time == 0 || moving > (size_t)LANES * MAX_REST ||
        series->max_order > MAX_ORDER)
        return NULL;
    Dense *dense =
        memory_new_aligned(1, sizeof *dense + sweep->slot_count * MAX_INPUTS * sizeof(Lanes));
    dense->groups = FLINT_MAX(groups, 1);
    dense->moving_count = moving;
    for (size_t k = 1; k < COUNT_OF(dense->inverses); k++)
        dense->inverses[k] = 1 / (double)k;
    mark_weighted(dense->weighted, sweep);
    if (!place_outputs(dense, sweep)) {
        free(dense);
        return NULL;
    }
    place_inputs(dense, sweep);
    return dense;
}

HOT void run_rows(Dense *dense, const Series *series, size_t first, size_t end, size_t inputs) {
    const Row *rows = series->tape->sweep.rows.items;
    const Slot *sources = series->tape->sweep.sources.items;
    const Slot *weights = series->tape->weights.items;
    const double *values = series->values;
    for (size_t i = first; i < end; i++) {
        Row row = rows[i];
        Lanes sums[MAX_INPUTS] = {{0}};
        for (size_t j = row.first; j < row.end; j++) {
            for (size_t v = 0; v < inputs; v++)
                sums[v] += values[weights[j]] * dense->terms[sources[j] * inputs + v];
        }
        for (size_t v = 0; v < inputs; v++)
            dense->terms[row.out * inputs + v] = sums[v];
    }
}

HOT void follow_link(Lanes *vector, Link link, const double *cells, size_t inputs) {
    double cell = cells[link.cell];
    for (size_t v = 0; v < inputs; v++)
        vector[link.to * inputs + v] -= cell * vector[link.from * inputs + v];
}

/* As solver_solve, for every input at once. */
HOT void solve(Dense *dense, const Series *series, size_t inputs) {
    const Plan *plan = &series->solver.plan;
    const double *cells = series->solver.cells;
    Lanes *out = dense->terms + series->tape->state_count * inputs;
    Lanes *right_side = out + series->tape->unknown_count * inputs;
    for (size_t i = 0; i < plan->lower.count; i++)
        follow_link(right_side, plan->lower.items[i], cells, inputs);
    for (Lanes *unknown = out; plan->redundant && unknown < right_side; unknown++)
        *unknown = (Lanes){0};
    for (size_t i = 0; i < plan->pivots.count; i++) {
        Pivot pivot = plan->pivots.items[i];
        for (size_t v = 0; v < inputs; v++)
            out[pivot.column * inputs + v] = right_side[pivot.row * inputs + v] * cells[pivot.cell];
    }
    for (size_t i = plan->upper.count; i-- > 0;)
        follow_link(out, plan->upper.items[i], cells, inputs);
}

HOT void form_matrix(Dense *dense, const Series *series, size_t groups, size_t rest) {
    const Sweep *sweep = &series->tape->sweep;
    size_t inputs = rest + groups;
    size_t outputs = inputs + groups;
    run_rows(dense, series, 0, sweep->early_count, inputs);
    if (!sweep->divides)
        solve(dense, series, inputs);
    run_rows(dense, series, sweep->early_count, sweep->rows.count, inputs);
    for (size_t o = 0; o < outputs; o++) {
        Slot slots[LANES];
        memcpy(slots, dense->outputs + LANES * o, sizeof slots);
        for (size_t v = 0; v < inputs; v++)
            block_set(&dense->matrix[v * outputs + o], dense->terms + v, slots, inputs);
    }
}

/* The orders up to `last`, and the state's one further. A vector of the state may run on past it,
 * with zeros, into columns and rows that are written later. */
HOT void run_orders(Dense *dense, const Series *series, size_t last, double unit, size_t groups,
                    size_t rest, bool wide) {
    size_t plain_groups = series->tape->sweep.used_count > series->tape->sweep.plain_count
                              ? series->tape->sweep.plain_count / LANES
                              : groups;
    size_t width = series->width;
    double *row = series_row(series, 1);
    Lanes in[MAX_INPUTS] = {{0}};
    Lanes ahead[MAX_GROUPS] = {{0}};
    Operands latest[MAX_GROUPS] = {0};
    Lanes *sums = in + rest;
    UNROLL
    for (size_t i = 0; i < LANES * rest; i++)
        in[i / LANES][i % LANES] = i < dense->moving_count ? row[i] : 0;
    for (size_t k = 1; k <= last; k++) {
        UNROLL
        for (size_t g = 0; g < groups; g++) {
            if (k > 1)
                convolve_after(&sums[g], &ahead[g], dense->history[g], &latest[g], k);
            if (g >= plain_groups)
                scale_weighted(&sums[g], &dense->weighted[g], dense->inverses[k]);
        }
        Lanes totals[MAX_OUTPUTS];
        if (wide)
            blocks_multiply(totals, dense->matrix, in, rest + groups, rest + 2 * groups);
        else
            blocks_multiply_halves(totals, dense->matrix, in, rest + groups, rest + 2 * groups);
        UNROLL
        for (size_t g = 0; g < groups; g++) {
            if (g >= plain_groups)
                scale_weighted(&totals[g], &dense->weighted[g], (double)(slong)k);
            dense->history[g][k].left = latest[g].left = totals[g];
            dense->history[g][k].right = latest[g].right = totals[groups + g];
        }
        row += width;
        UNROLL
        for (size_t v = 0; v < rest; v++) {
            dense->rests[k][v] = totals[2 * groups + v];
            in[v] = totals[2 * groups + v] * (dense->moving[v] * (unit * dense->inverses[k + 1]));
            ((Lanes *)row)[v] = in[v];
        }
    }
}

HOT void run_shape(Dense *dense, const Series *series, size_t last, double unit, size_t groups,
                   size_t rest, bool wide) {
    form_matrix(dense, series, groups, rest);
    run_orders(dense, series, last, unit, groups, rest, wide);
}

HOT void run_groups(Dense *dense, const Series *series, size_t last, double unit, size_t groups,
                    bool wide) {
    if (dense->rest == 1)
        run_shape(dense, series, last, unit, groups, 1, wide);
    else
        run_shape(dense, series, last, unit, groups, MAX_REST, wide);
}

/* Where the counts of vectors are constants, the compiler can keep the vectors in registers. */
HOT void run(Dense *dense, const Series *series, size_t last, double unit, bool wide) {
    if (!UNROLLS)
        run_shape(dense, series, last, unit, dense->groups, dense->rest, wide);
    else if (dense->groups == 1)
        run_groups(dense, series, last, unit, 1, wide);
    else if (dense->groups == 2)
        run_groups(dense, series, last, unit, 2, wide);
    else if (dense->groups == 3)
        run_groups(dense, series, last, unit, 3, wide);
    else
        run_groups(dense, series, last, unit, MAX_GROUPS, wide);
}

WIDE static void run_wide(Dense *dense, const Series *series, size_t last, double unit) {
    run(dense, series, last, unit, true);
}

static double wanted(const Dense *dense, size_t index, size_t k) {
    size_t vector = dense->places[index] / LANES - dense->groups;
    size_t lane = dense->places[index] % LANES;
    return vector < dense->groups ? dense->history[vector][k].right[lane]
                                  : dense->rests[k][vector - dense->groups][lane];
}

void dense_expand(Dense *dense, const Series *series, size_t order, double unit) {
    const Sweep *sweep = &series->tape->sweep;
    size_t tracked = sweep->tracked.count;
    size_t last = order - (tracked == 0);
    if (has_wide_lanes())
        run_wide(dense, series, last, unit);
    else
        run(dense, series, last, unit, false);
    for (size_t i = 0; i < tracked; i++) {
        for (size_t k = 1; k <= order; k++)
            series_row(series, k)[series->tape->state_count + i] = wanted(dense, i, k);
    }
    for (size_t i = 0; i < 2 * sweep->guards.count; i++)
        series->guards[i] = wanted(dense, tracked + i / 2, i % 2 + 1);
}
