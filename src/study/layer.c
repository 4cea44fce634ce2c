#include "study/layer.h"

#include <string.h>

enum {
    BUNDLE_SIZE = 128,
    SHARES_OF_BUDGET = 32, /* a round's rows may take one of them, and its values another */
    MOST_STEPS = INT32_MAX
};

/* The making of one layer. In a parcel, a state has its last step itself in place of a number. */
typedef struct Advance {
    Dive *dive;
    const Layer *layer;
    Layer next;
    mpz_t multiple; /* of every state's count of choices */
    size_t steps;   /* in the trail before this layer's, which has one for each of its states */
    Round round;
} Advance;

void dive_init(Dive *dive, Ways *ways, Fork *fork, size_t left, Team *team) {
    Budget *budget = fork->values.budget;
    *dive = (Dive){fork,
                   ways,
                   budget,
                   team,
                   left,
                   rows_empty(fork->count + 1, 1, budget),
                   .spare = rows_empty(0, 0, budget),
                   .bundle_size = BUNDLE_SIZE};
}

void dive_clear(Dive *dive) {
    for (size_t i = 0; i < dive->bundle_count; i++) {
        parcel_clear(&dive->bundles[i]->parcel);
        free(dive->bundles[i]->ends.items);
        free(dive->bundles[i]->has_choices);
        free(dive->bundles[i]);
    }
    rows_clear(&dive->ends);
    rows_clear(&dive->spare);
}

Round dive_round(Dive *dive, size_t from, size_t to, size_t bytes) {
    size_t afforded = FLINT_MAX(1, dive->budget->limit / SHARES_OF_BUDGET / bytes);
    size_t most = FLINT_MIN(afforded, MOST_PARCELS * dive->bundle_size);
    Round round = {from, FLINT_MIN(to - from, most), dive->bundle_size, 0};
    round.bundles = stretch_count(round.count, round.each);
    for (; dive->bundle_count < round.bundles; dive->bundle_count++) {
        Bundle *bundle = dive->bundles[dive->bundle_count] = memory_new(1, sizeof *bundle);
        bundle->has_choices = memory_new(dive->fork->count + 1, sizeof(bool));
        dive->parcels[dive->bundle_count] = &bundle->parcel;
    }
    return round;
}

/* It takes the denominator. */
static void layer_init(Layer *layer, const Dive *dive, size_t depth, mpz_t denominator) {
    size_t contacts = dive->fork->count;
    *layer = (Layer){.depth = depth,
                     .states = rows_empty(contacts, 1 + mpz_size(denominator), dive->budget),
                     .has_choices = memory_new(contacts + 1, sizeof(bool))};
    *layer->denominator = *denominator;
}

void layer_init_first(Layer *layer, Dive *dive) {
    mpz_t one;
    mpz_init_set_ui(one, 1);
    layer_init(layer, dive, 0, one);
    rows_intern(&layer->states, dive->fork->start);
    rows_at(&layer->states, 0)[layer->states.key + 1] = 1;
    size_t choices = fork_choices(dive->fork, dive->fork->start);
    layer->has_choices[choices] = true;
    if (choices == 0)
        BUDGET_PUSH(dive->budget, layer->ends, 0);
}

void layer_clear(Layer *layer) {
    BUDGET_FREE(layer->states.budget, layer->ends);
    rows_clear(&layer->states);
    mpz_clear(layer->denominator);
    free(layer->has_choices);
}

/* No weight is above the denominator, so each fits, and so do their sums. */
static void branch_out(Bundle *bundle, const Advance *advance, size_t state, mpz_t share) {
    const Fork *fork = advance->dive->fork;
    const uint64_t *row = rows_at(&advance->layer->states, state);
    const Token *rates = (const Token *)row;
    size_t choices = fork_choices(fork, rates);
    if (choices == 0)
        return;
    mpz_t view;
    mpz_divexact_ui(share, advance->multiple, choices);
    mpz_mul(share, share, layer_weight(view, advance->layer, state));
    size_t limbs = layer_limbs(&advance->next);
    for (size_t contact = 0; contact < fork->count; contact++) {
        if (rates[contact] >= 0)
            continue;
        uint64_t *child = parcel_add(&bundle->parcel, &advance->next.states);
        memcpy(child, row, fork->count * sizeof *row);
        bundle->failed |= !fork_bounce(fork, &bundle->values, (Token *)child, contact);
        child[fork->count] = row[fork->count] << 32 | contact;
        for (size_t i = 0; i < limbs; i++)
            child[fork->count + 1 + i] = mpz_getlimbn(share, (mp_size_t)i);
    }
}

static bool has_own_values(const Bundle *bundle) {
    return bundle->values.tree.count > 0;
}

/* It stops early if its values outgrow their share of the budget. */
static void expand(void *context, size_t index, Hand *hand) {
    const Advance *advance = context;
    const Dive *dive = advance->dive;
    Bundle *bundle = dive->bundles[index];
    bundle->budget = (Budget){dive->budget->limit / SHARES_OF_BUDGET / advance->round.bundles, 0};
    values_branch(&bundle->values, &dive->fork->values, &bundle->budget);
    bundle->parcel.count = bundle->done = 0;
    mpz_t share;
    mpz_init(share);
    Stretch own = round_stretch(&advance->round, index);
    for (size_t state = own.from; state < own.to; state++) {
        branch_out(bundle, advance, state, share);
        bundle->done++;
        if (bundle->failed || bundle->budget.used > bundle->budget.limit ||
            (has_own_values(bundle) && !pulse_beat(&hand->pulse)))
            break;
    }
    mpz_clear(share);
    if (!has_own_values(bundle))
        parcel_seal(&bundle->parcel, &advance->next.states);
}

static void translate(void *context, size_t index, IGNORED Hand *hand) {
    const Advance *advance = context;
    const Rows *next = &advance->next.states;
    Bundle *bundle = advance->dive->bundles[index];
    if (!has_own_values(bundle))
        return;
    for (size_t i = 0; i < bundle->parcel.count; i++)
        values_translate((Token *)parcel_at(&bundle->parcel, next, i), next->key, &bundle->values);
    parcel_seal(&bundle->parcel, next);
}

static void deliver(void *context, size_t index, IGNORED Hand *hand) {
    const Advance *advance = context;
    const Dive *dive = advance->dive;
    const Rows *next = &advance->next.states;
    Bundle *bundle = dive->bundles[index];
    parcel_deliver(&bundle->parcel, next);
    bundle->ends.count = 0;
    memset(bundle->has_choices, 0, (next->key + 1) * sizeof(bool));
    for (size_t i = 0; i < bundle->parcel.fresh; i++) {
        size_t state = bundle->parcel.first + i;
        uint64_t *row = rows_at(next, state);
        dive->ways->trail.items[advance->steps + state] =
            (Step){(uint32_t)(row[next->key] >> 32), (uint32_t)row[next->key]};
        row[next->key] = advance->steps + state + 1;
        size_t choices = fork_choices(dive->fork, (const Token *)row);
        if (!bundle->has_choices[choices])
            bundle->has_choices[choices] = true;
        if (choices == 0)
            LIST_PUSH(bundle->ends, (uint32_t)state);
    }
}

/* Gives the bundles' new values their tokens, in order. The round ends with the first bundle that
 * stopped early, and later rounds have smaller ones. Returns how many it then has. */
static size_t adopt_values(Advance *advance) {
    Dive *dive = advance->dive;
    size_t kept = 0;
    size_t done = 0;
    bool any = false;
    while (kept < advance->round.bundles && done == kept * advance->round.each && !dive->failed) {
        Bundle *bundle = dive->bundles[kept++];
        dive->failed = bundle->failed || !values_adopt(&dive->fork->values, &bundle->values);
        any = any || has_own_values(bundle);
        done += bundle->done;
    }
    if (done < advance->round.count)
        dive->bundle_size = (dive->bundle_size + 1) / 2;
    advance->round.count = done;
    if (any && !dive->failed)
        team_do(dive->team, kept, translate, advance);
    return kept;
}

static void add_states(Advance *advance, size_t bundles) {
    Dive *dive = advance->dive;
    Layer *next = &advance->next;
    parcels_match(dive->parcels, bundles, &next->states, dive->team);
    ways_extend_trail(dive->ways, dive->budget, advance->steps + next->states.count);
    team_do(dive->team, bundles, deliver, advance);
    for (size_t i = 0; i < bundles; i++) {
        const Bundle *bundle = dive->bundles[i];
        for (size_t k = 0; k < bundle->ends.count; k++)
            BUDGET_PUSH(dive->budget, next->ends, bundle->ends.items[k]);
        for (size_t choices = 0; choices <= next->states.key; choices++)
            next->has_choices[choices] |= bundle->has_choices[choices];
    }
}

/* Returns the first state that is left. */
static size_t play_round(Advance *advance, size_t from) {
    Dive *dive = advance->dive;
    size_t bytes = dive->fork->count * (advance->next.states.width + 2) * sizeof(uint64_t);
    advance->round = dive_round(dive, from, advance->layer->states.count, bytes);
    team_do(dive->team, advance->round.bundles, expand, advance);
    size_t kept = adopt_values(advance);
    for (size_t i = 0; i < advance->round.bundles; i++)
        values_clear(&dive->bundles[i]->values);
    if (!dive->failed)
        add_states(advance, kept);
    return from + advance->round.count;
}

static bool can_go_on(Dive *dive) {
    return !dive->failed && !budget_is_spent(dive->budget) &&
           dive->ways->trail.count < MOST_STEPS && pulse_beat(dive->team->pulse);
}

/* While memory is plentiful, a layer takes over that of the last but one, with room for as many
 * states as the last had. Fresh pages, and the copies in growing by steps, would cost a fifth more.
 */
static bool is_plentiful(const Budget *budget) {
    return budget->used < budget->limit / 4;
}

bool layer_advance(Layer *layer, Dive *dive) {
    Advance advance = {dive, layer, .steps = dive->ways->trail.count};
    mpz_init_set_ui(advance.multiple, 1);
    for (size_t choices = 2; choices <= dive->fork->count; choices++)
        if (layer->has_choices[choices])
            mpz_lcm_ui(advance.multiple, advance.multiple, choices);
    mpz_t denominator;
    mpz_init(denominator);
    mpz_mul(denominator, layer->denominator, advance.multiple);
    layer_init(&advance.next, dive, layer->depth + 1, denominator);
    if (is_plentiful(dive->budget))
        rows_take_room(&advance.next.states, &dive->spare, layer->states.count);
    rows_clear(&dive->spare);
    size_t state = 0;
    while (state < layer->states.count && can_go_on(dive))
        state = play_round(&advance, state);
    bool whole = state == layer->states.count && !dive->failed;
    if (whole && is_plentiful(dive->budget)) {
        Rows empty = dive->spare;
        dive->spare = layer->states;
        layer->states = empty;
    }
    layer_clear(whole ? layer : &advance.next);
    if (whole)
        *layer = advance.next;
    else
        dive->ways->trail.count = advance.steps;
    mpz_clear(advance.multiple);
    return whole;
}
