/* A breadth-first search that merges equal states. Layer d has the states after d bounces, each
 * with the chance of being there, so only two layers are ever held. A state that comes up in two
 * layers is expanded in both, and the chances add up at the ends.
 *
 * The chances of a layer are whole numbers over one denominator, so merging them takes no gcd. */
#include "study/cascade.h"

#include "study/layer.h"

enum { WIDEST_BEAM = 20000, INELASTIC_BEAM = 500 };

typedef struct Cascade {
    Dive dive;
    Layer layer;
    size_t beam; /* the most states that a layer may keep */
    bool cut_short;
} Cascade;

typedef struct Ranked {
    float bits;
    uint32_t state;
} Ranked;

static int heaviest_first(const void *first, const void *second) {
    const Ranked *a = first;
    const Ranked *b = second;
    if (a->bits != b->bits)
        return a->bits > b->bits ? -1 : 1;
    return (a->state > b->state) - (a->state < b->state);
}

/* Keeps the likeliest states. The chances of the rest are never counted, so they end up in what is
 * unexplored, and no bound rests on which are kept. */
static void narrow(Cascade *cascade) {
    Rows *states = &cascade->layer.states;
    if (states->count <= cascade->beam)
        return;
    Ranked *ranks = memory_new(states->count, sizeof *ranks);
    for (size_t state = 0; state < states->count; state++) {
        mpz_t view;
        long exponent = 0;
        double fraction = mpz_get_d_2exp(&exponent, layer_weight(view, &cascade->layer, state));
        ranks[state] = (Ranked){(float)((double)exponent + 2 * fraction), (uint32_t)state};
    }
    team_sort(cascade->dive.team, ranks, states->count, sizeof *ranks, heaviest_first);
    Rows kept = rows_empty(states->key, states->width - states->key, states->budget);
    for (size_t i = 0; i < cascade->beam; i++) {
        const uint64_t *row = rows_at(states, ranks[i].state);
        size_t place = rows_intern(&kept, row);
        memcpy(rows_at(&kept, place), row, states->width * sizeof *row);
    }
    free(ranks);
    rows_clear(states);
    *states = kept;
}

/* Most ways of an inelastic impact that end do so early, so only the likeliest are followed
 * further. If those that are left at the last have no choice, the engine may prove that they
 * collapse. */
static void cut_short(Cascade *cascade) {
    const Fork *fork = cascade->dive.fork;
    const Layer *layer = &cascade->layer;
    size_t most = most_inelastic_bounces(fork->count);
    if (world_is_elastic(fork->world) || layer->depth < most / 8)
        return;
    bool forced = layer->depth >= most && !cascade->cut_short;
    for (size_t choices = 2; forced && choices <= fork->count; choices++)
        forced = !layer->has_choices[choices];
    cascade->dive.failed = forced;
    cascade->beam = FLINT_MIN(cascade->beam, layer->depth < most ? INELASTIC_BEAM : 0);
    cascade->cut_short = cascade->cut_short || layer->states.count > cascade->beam;
}

static bool is_halted(const Dive *dive) {
    return dive->failed || dive->team->pulse->stopped;
}

/* When the budget runs out, the likeliest few states are followed to their ends, so that the bounds
 * have outcomes in them. */
static bool descend(Cascade *cascade) {
    Dive *dive = &cascade->dive;
    Layer *layer = &cascade->layer;
    bool whole = true;
    while (layer->states.count > 0 && !is_halted(dive)) {
        whole = layer_harvest(layer, dive) && whole;
        cut_short(cascade);
        narrow(cascade);
        while (!layer_advance(layer, dive) && !is_halted(dive)) {
            whole = false;
            cascade->beam = FLINT_MIN(WIDEST_BEAM, layer->states.count / 4);
            narrow(cascade);
        }
    }
    return whole && layer->states.count == 0;
}

Coverage cascade_search(Ways *ways, Fork *fork, size_t left, Team *team) {
    Cascade cascade = {.beam = SIZE_MAX};
    dive_init(&cascade.dive, ways, fork, left, team);
    layer_init_first(&cascade.layer, &cascade.dive);
    bool whole = descend(&cascade);
    bool failed = cascade.dive.failed;
    layer_clear(&cascade.layer);
    dive_clear(&cascade.dive);
    if (failed || !whole)
        return failed ? COVERED_NONE : COVERED_PART;
    return cascade.cut_short ? COVERED_SHORT : COVERED_ALL;
}
