/* A breadth-first search that merges equal states. Layer d has the states after d bounces, each
 * with the chance of being there, so only two layers are ever held. A state that comes up in two
 * layers is expanded in both, and the chances add up at the ends.
 *
 * The chances of a layer are whole numbers over one denominator, so merging them takes no gcd. */
#include "study/cascade.h"

#include "study/rows.h"

#include <string.h>

enum {
    STATES_BETWEEN_POLLS = 1024,
    WIDEST_BEAM = 20000,
    INELASTIC_BEAM = 500,
    MOST_STEPS = INT32_MAX
};

_Static_assert(GMP_NUMB_BITS == 64, "a row's words must serve as GMP's limbs");

/* A state's row is its rates, the last step of one way to it, and the limbs of its weight. */
typedef struct Cascade {
    Fork *fork;
    Ways *ways;
    Budget *budget;
    Pulse *pulse;
    size_t left, depth;
    Rows layer;
    mpz_t denominator;
    Rows ends;   /* the rates and the length of each way */
    size_t beam; /* the most states that a layer may keep */
    bool failed; /* see COVERED_NONE */
    bool cut_short;
    Token *rates; /* scratch, with one word more */
} Cascade;

static size_t limbs_of(const Rows *layer) {
    return layer->width - layer->key - 1;
}

static const Token *rates_at(const Rows *layer, size_t state) {
    return (const Token *)rows_at(layer, state);
}

static uint64_t *step_at(const Rows *layer, size_t state) {
    return rows_at(layer, state) + layer->key;
}

static mp_limb_t *limbs_at(const Rows *layer, size_t state) {
    return (mp_limb_t *)(step_at(layer, state) + 1);
}

static mpz_srcptr weight_at(mpz_t view, const Rows *layer, size_t state) {
    return mpz_roinit_n(view, limbs_at(layer, state), (mp_size_t)limbs_of(layer));
}

static void add_end(Cascade *cascade, size_t state) {
    const Rows *layer = &cascade->layer;
    memcpy(cascade->rates, rates_at(layer, state), layer->key * sizeof(Token));
    cascade->rates[layer->key] = (Token)FLINT_MIN(cascade->depth, cascade->left);
    size_t end = rows_intern(&cascade->ends, cascade->rates);
    if (end == cascade->ways->list.count)
        ways_add(cascade->ways, cascade->budget, (uint32_t)*step_at(layer, state), limbs_of(layer));
    mpz_t view;
    fmpq_t chance;
    fmpq_init(chance);
    fmpz_set_mpz(fmpq_numref(chance), weight_at(view, layer, state));
    fmpz_set_mpz(fmpq_denref(chance), cascade->denominator);
    fmpq_canonicalise(chance);
    fmpq *total = &cascade->ways->list.items[end].chance;
    fmpq_add(total, total, chance);
    fmpq_clear(chance);
}

/* Takes out the layer's ends, and sets `multiple` to one of every other state's count of choices.
 * False if there was no room for some end. */
static bool harvest(mpz_t multiple, Cascade *cascade) {
    bool *seen = memory_new(cascade->fork->count + 1, sizeof *seen);
    bool whole = true;
    mpz_set_ui(multiple, 1);
    for (size_t state = 0; state < cascade->layer.count; state++) {
        size_t choices = fork_choices(cascade->fork, rates_at(&cascade->layer, state));
        if (choices == 0 && (whole = whole && !budget_is_spent(cascade->budget)))
            add_end(cascade, state);
        if (choices > 0 && !seen[choices])
            mpz_lcm_ui(multiple, multiple, choices);
        seen[choices] = true;
    }
    free(seen);
    return whole;
}

static void branch_out(Rows *next, Cascade *cascade, size_t state, const mpz_t share) {
    const Token *rates = rates_at(&cascade->layer, state);
    for (size_t contact = 0; contact < next->key; contact++) {
        if (rates[contact] >= 0)
            continue;
        memcpy(cascade->rates, rates, next->key * sizeof *rates);
        if (!fork_bounce(cascade->fork, cascade->rates, contact)) {
            cascade->failed = true;
            return;
        }
        size_t child = rows_intern(next, cascade->rates);
        if (!*step_at(next, child))
            *step_at(next, child) = ways_step(cascade->ways, cascade->budget,
                                              (uint32_t)*step_at(&cascade->layer, state), contact);
        /* No weight is above the denominator, so the sum fits. */
        mpn_add(limbs_at(next, child), limbs_at(next, child), (mp_size_t)limbs_of(next),
                mpz_limbs_read(share), (mp_size_t)mpz_size(share));
    }
}

static bool can_go_on(Cascade *cascade, size_t state) {
    return !cascade->failed && !budget_is_spent(cascade->budget) &&
           cascade->ways->trail.count < MOST_STEPS &&
           (state % STATES_BETWEEN_POLLS || pulse_beat(cascade->pulse));
}

/* Replaces the layer by the next one. False, with nothing changed, if that can't be finished. */
static bool advance(Cascade *cascade, const mpz_t multiple) {
    mpz_t denominator, share, view;
    mpz_inits(denominator, share, NULL);
    mpz_mul(denominator, cascade->denominator, multiple);
    Rows next = rows_empty(cascade->layer.key, 1 + mpz_size(denominator), cascade->budget);
    size_t steps = cascade->ways->trail.count;
    size_t state = 0;
    for (; state < cascade->layer.count && can_go_on(cascade, state); state++) {
        size_t choices = fork_choices(cascade->fork, rates_at(&cascade->layer, state));
        if (choices == 0)
            continue;
        mpz_divexact_ui(share, multiple, choices);
        mpz_mul(share, share, weight_at(view, &cascade->layer, state));
        branch_out(&next, cascade, state, share);
    }
    bool whole = state == cascade->layer.count && !cascade->failed;
    rows_clear(whole ? &cascade->layer : &next);
    if (whole) {
        cascade->layer = next;
        cascade->depth++;
        mpz_swap(cascade->denominator, denominator);
    } else {
        cascade->ways->trail.count = steps;
    }
    mpz_clears(denominator, share, NULL);
    return whole;
}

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
    Rows *layer = &cascade->layer;
    if (layer->count <= cascade->beam)
        return;
    Ranked *ranks = memory_new(layer->count, sizeof *ranks);
    for (size_t state = 0; state < layer->count; state++) {
        mpz_t view;
        long exponent = 0;
        double fraction = mpz_get_d_2exp(&exponent, weight_at(view, layer, state));
        ranks[state] = (Ranked){(float)((double)exponent + 2 * fraction), (uint32_t)state};
    }
    qsort(ranks, layer->count, sizeof *ranks, heaviest_first);
    Rows kept = rows_empty(layer->key, layer->width - layer->key, cascade->budget);
    for (size_t i = 0; i < cascade->beam; i++) {
        const uint64_t *row = rows_at(layer, ranks[i].state);
        size_t place = rows_intern(&kept, row);
        memcpy(rows_at(&kept, place), row, layer->width * sizeof *row);
    }
    free(ranks);
    rows_clear(layer);
    *layer = kept;
}

/* Most ways of an inelastic impact that end do so early, so only the likeliest are followed
 * further. If those that are left at the last have no choice, the engine may prove that they
 * collapse. */
static void cut_short(Cascade *cascade) {
    size_t most = most_inelastic_bounces(cascade->fork->count);
    if (world_is_elastic(cascade->fork->world) || cascade->depth < most / 8)
        return;
    bool forced = cascade->depth >= most && !cascade->cut_short;
    for (size_t state = 0; forced && state < cascade->layer.count; state++)
        forced = fork_choices(cascade->fork, rates_at(&cascade->layer, state)) <= 1;
    cascade->failed = forced;
    cascade->beam = FLINT_MIN(cascade->beam, cascade->depth < most ? INELASTIC_BEAM : 0);
    cascade->cut_short = cascade->cut_short || cascade->layer.count > cascade->beam;
}

/* When the budget runs out, the likeliest few states are followed to their ends, so that the bounds
 * have outcomes in them. */
static bool search(Cascade *cascade) {
    bool whole = true;
    mpz_t multiple;
    mpz_init(multiple);
    while (cascade->layer.count > 0 && !cascade->failed && !cascade->pulse->stopped) {
        whole = harvest(multiple, cascade) && whole;
        cut_short(cascade);
        narrow(cascade);
        while (!advance(cascade, multiple) && !cascade->failed && !cascade->pulse->stopped) {
            whole = false;
            cascade->beam = FLINT_MIN(WIDEST_BEAM, cascade->layer.count / 4);
            narrow(cascade);
        }
    }
    mpz_clear(multiple);
    return whole && cascade->layer.count == 0;
}

Coverage cascade_search(Ways *ways, Fork *fork, size_t left, Pulse *pulse) {
    Budget *budget = fork->values.budget;
    Cascade cascade = {.fork = fork,
                       .ways = ways,
                       .budget = budget,
                       .pulse = pulse,
                       .left = left,
                       .layer = rows_empty(fork->count, 2, budget),
                       .ends = rows_empty(fork->count + 1, 0, budget),
                       .beam = SIZE_MAX,
                       .rates = memory_new(fork->count + 1, sizeof(Token))};
    mpz_init_set_ui(cascade.denominator, 1);
    rows_intern(&cascade.layer, fork->start);
    *limbs_at(&cascade.layer, 0) = 1;
    bool whole = search(&cascade);
    mpz_clear(cascade.denominator);
    rows_clear(&cascade.layer);
    rows_clear(&cascade.ends);
    free(cascade.rates);
    if (cascade.failed || !whole)
        return cascade.failed ? COVERED_NONE : COVERED_PART;
    return cascade.cut_short ? COVERED_SHORT : COVERED_ALL;
}
