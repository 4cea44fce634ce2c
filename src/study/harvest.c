/* Making ways of the states of a layer in which the impact is over, or jammed. */
#include "study/layer.h"

#include <string.h>

typedef struct Harvest {
    Dive *dive;
    const Layer *layer;
    Round round;
} Harvest;

static void pack(void *context, size_t index, IGNORED Hand *hand) {
    const Harvest *harvest = context;
    const Dive *dive = harvest->dive;
    const Layer *layer = harvest->layer;
    size_t contacts = dive->fork->count;
    Parcel *parcel = dive->parcels[index];
    parcel->count = 0;
    Stretch own = round_stretch(&harvest->round, index);
    for (size_t i = own.from; i < own.to; i++) {
        const uint64_t *state = rows_at(&layer->states, layer->ends.items[i]);
        uint64_t *end = memcpy(parcel_add(parcel, &dive->ends), state, contacts * sizeof *state);
        end[contacts] = FLINT_MIN(layer->depth, dive->left);
        end[contacts + 1] = state[contacts];
    }
    parcel_seal(parcel, &dive->ends);
}

/* The states of a layer all differ, so no two add to one way. */
static void add_chances(void *context, size_t index, IGNORED Hand *hand) {
    const Harvest *harvest = context;
    const Dive *dive = harvest->dive;
    const Layer *layer = harvest->layer;
    Parcel *parcel = dive->parcels[index];
    parcel_deliver(parcel, &dive->ends);
    fmpq_t chance;
    fmpq_init(chance);
    const uint32_t *states = layer->ends.items + round_stretch(&harvest->round, index).from;
    for (size_t i = 0; i < parcel->count; i++) {
        mpz_t view;
        fmpz_set_mpz(fmpq_numref(chance), layer_weight(view, layer, states[i]));
        fmpz_set_mpz(fmpq_denref(chance), layer->denominator);
        fmpq_canonicalise(chance);
        size_t number = parcel_number(parcel, &dive->ends, i);
        Way *way = &dive->ways->list.items[number];
        way->last = (uint32_t)rows_at(&dive->ends, number)[dive->ends.key];
        fmpq_add(&way->chance, &way->chance, chance);
    }
    fmpq_clear(chance);
}

bool layer_harvest(const Layer *layer, Dive *dive) {
    Harvest harvest = {.dive = dive, .layer = layer};
    size_t bytes = way_bytes(layer_limbs(layer)) + 2 * dive->ends.width * sizeof(uint64_t);
    for (size_t from = 0; from < layer->ends.count; from += harvest.round.count) {
        if (budget_is_spent(dive->budget))
            return false;
        harvest.round = dive_round(dive, from, layer->ends.count, bytes);
        team_do(dive->team, harvest.round.bundles, pack, &harvest);
        parcels_match(dive->parcels, harvest.round.bundles, &dive->ends, dive->team);
        while (dive->ways->list.count < dive->ends.count)
            ways_add(dive->ways, dive->budget, 0, layer_limbs(layer));
        team_do(dive->team, harvest.round.bundles, add_chances, &harvest);
    }
    return true;
}
