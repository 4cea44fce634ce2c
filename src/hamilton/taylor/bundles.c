#include "hamilton/taylor/bundles.h"

#include "hamilton/taylor/convolve.h"
#include "hamilton/taylor/lineup.h"

enum { LANES = PRODUCT_LANES };

struct Bundles {
    Lineup lineup;
    LIST(Pivot) pivots; /* of the plan, which they determine */
    size_t groups;      /* of products */
    Slots operands;     /* places: for each group, its left ones and then its right ones */
    Slots flow;         /* places, padded to whole vectors */
    Lanes *weights;
    double *terms;     /* by place */
    Operands *history; /* by group and order */
    Lanes *ahead;
    Lanes *weighted;
};

static void place_outputs(Bundles *bundles, const Sweep *sweep) {
    const Slot *places = bundles->lineup.places;
    for (size_t first = 0; first < sweep->products.count; first += LANES) {
        for (size_t i = 0; i < 2UL * LANES; i++) {
            Product product = sweep->products.items[first + i % LANES];
            LIST_PUSH(bundles->operands, places[i < LANES ? product.left : product.right]);
        }
    }
    for (size_t i = 0; i < sweep->flow.count || i % LANES != 0; i++) {
        LIST_PUSH(bundles->flow,
                  places[i < sweep->flow.count ? sweep->flow.items[i] : sweep->first_sum - 1]);
    }
}

Bundles *bundles_new(const Series *series) {
    const Sweep *sweep = &series->tape->sweep;
    const Plan *plan = &series->solver.plan;
    Bundles *bundles = memory_new(1, sizeof *bundles);
    Lineup *lineup = &bundles->lineup;
    lineup_init(lineup, series->tape, plan);
    for (size_t i = 0; i < plan->pivots.count; i++)
        LIST_PUSH(bundles->pivots, plan->pivots.items[i]);
    place_outputs(bundles, sweep);
    bundles->groups = sweep->products.count / LANES;
    bundles->weights = memory_new_aligned(lineup->origins.count, sizeof(double));
    bundles->terms =
        memory_new_aligned(lineup->first_place + LANES * lineup->lengths.count, sizeof(double));
    bundles->history =
        memory_new_aligned(bundles->groups * (series->max_order + 1), sizeof(Operands));
    bundles->ahead = memory_new_aligned(bundles->groups, sizeof(Lanes));
    bundles->weighted = memory_new_aligned(bundles->groups, sizeof(Lanes));
    mark_weighted(bundles->weighted, sweep);
    return bundles;
}

void bundles_free(Bundles *bundles) {
    if (!bundles)
        return;
    lineup_clear(&bundles->lineup);
    free(bundles->pivots.items);
    free(bundles->operands.items);
    free(bundles->flow.items);
    free(bundles->weights);
    free(bundles->terms);
    free(bundles->history);
    free(bundles->ahead);
    free(bundles->weighted);
    free(bundles);
}

bool bundles_follow(const Bundles *bundles, const Plan *plan) {
    size_t count = plan->pivots.count;
    return count == bundles->pivots.count &&
           (count == 0 ||
            memcmp(plan->pivots.items, bundles->pivots.items, count * sizeof(Pivot)) == 0);
}

static void load_weights(const Bundles *bundles, const Series *series) {
    static const double one = 1;
    static const double signs[] = {
        [FROM_ONE] = 1, [FROM_VALUE] = 1, [FROM_PIVOT] = 1, [FROM_LINK] = -1};
    const double *arrays[] = {[FROM_NOWHERE] = &one,
                              [FROM_ONE] = &one,
                              [FROM_VALUE] = series->values,
                              [FROM_PIVOT] = series->solver.cells,
                              [FROM_LINK] = series->solver.cells};
    const Origin *origins = bundles->lineup.origins.items;
    double *weights = (double *)bundles->weights;
    for (size_t i = 0; i < bundles->lineup.origins.count; i++)
        weights[i] = signs[origins[i].kind] * arrays[origins[i].kind][origins[i].slot];
}

#define GATHER(terms, places)                                                  \
    ((Lanes){(terms)[(places)[0]], (terms)[(places)[1]], (terms)[(places)[2]], \
             (terms)[(places)[3]]})

HOT void run_bundles(const Bundles *bundles) {
    const Lineup *lineup = &bundles->lineup;
    const Slot *sources = lineup->sources.items;
    const Lanes *weights = bundles->weights;
    Lanes *out = (Lanes *)(bundles->terms + lineup->first_place);
    for (size_t b = 0; b < lineup->lengths.count; b++) {
        const Lanes *end = weights + lineup->lengths.items[b];
        Lanes sum = *weights++ * GATHER(bundles->terms, sources);
        for (sources += LANES; weights < end; sources += LANES)
            sum += *weights++ * GATHER(bundles->terms, sources);
        out[b] = sum;
    }
}

/* Records the operands of order k, and finds the inner sums of the next. */
HOT void run_products(const Bundles *bundles, const Series *series, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    Lanes *sums = (Lanes *)(bundles->terms + sweep->first_sum);
    size_t plain_groups = sweep->plain_count / LANES;
    size_t stride = series->max_order + 1;
    double share = 1 / (double)(k + 1);
    for (size_t g = 0; g < bundles->groups; g++) {
        Operands *operands = bundles->history + g * stride + k;
        const Slot *places = bundles->operands.items + 2 * g * LANES;
        operands->left = GATHER(bundles->terms, places);
        operands->right = GATHER(bundles->terms, places + LANES);
        if (g >= plain_groups)
            scale_weighted(&operands->left, &bundles->weighted[g], (double)k);
    }
    for (size_t g = 0; g < bundles->groups; g++)
        convolve_lanes(&sums[g], &bundles->ahead[g], bundles->history + g * stride, k + 1);
    for (size_t g = plain_groups; g < bundles->groups; g++)
        scale_weighted(&sums[g], &bundles->weighted[g], share);
}

HOT void record_outputs(const Bundles *bundles, const Series *series, size_t k) {
    const Sweep *sweep = &series->tape->sweep;
    const Slot *places = bundles->lineup.places;
    double *tracked = series_row(series, k) + series->tape->state_count;
    for (size_t i = 0; i < sweep->tracked.count; i++)
        tracked[i] = bundles->terms[places[sweep->tracked.items[i]]];
    for (size_t i = 0; k <= 2 && i < sweep->guards.count; i++)
        series->guards[2 * i + k - 1] = bundles->terms[places[sweep->guards.items[i].term]];
}

/* The last vector may run on, with zeros, into columns and rows that are written later. */
HOT void integrate(const Bundles *bundles, double *row, double factor) {
    for (size_t i = 0; i < bundles->flow.count; i += LANES)
        *(Lanes *)(row + i) = GATHER(bundles->terms, bundles->flow.items + i) * factor;
}

HOT void run_orders(const Bundles *shared, const Series *series, size_t order, double unit) {
    /* A local copy, which the compiler can see that no store changes. */
    const Bundles bundles = *shared;
    const Tape *tape = series->tape;
    size_t last = order - (tape->tracked.count == 0);
    memset(bundles.terms + tape->sweep.first_sum, 0, bundles.groups * sizeof(Lanes));
    for (size_t k = 1; k <= last; k++) {
        memcpy(bundles.terms, series_row(series, k), tape->state_count * sizeof(double));
        run_bundles(&bundles);
        record_outputs(&bundles, series, k);
        integrate(&bundles, series_row(series, k + 1), unit / (double)(k + 1));
        if (k < last)
            run_products(&bundles, series, k);
    }
}

WIDE static void run_wide(const Bundles *bundles, const Series *series, size_t order, double unit) {
    run_orders(bundles, series, order, unit);
}

void bundles_expand(Bundles *bundles, const Series *series, size_t order, double unit) {
    load_weights(bundles, series);
    if (has_wide_lanes())
        run_wide(bundles, series, order, unit);
    else
        run_orders(bundles, series, order, unit);
}
