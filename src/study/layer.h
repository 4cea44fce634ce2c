/* The layers of a cascade: layer.c makes each from the one before, and harvest.c takes their ends.
 *
 * Both work in rounds, in which each job has a bundle of states. Rounds follow from the budget and
 * the states alone, and the budget is looked at between them. So a search that runs out of memory
 * does so at the same state on any number of threads. */
#ifndef CAROM_STUDY_LAYER_H
#define CAROM_STUDY_LAYER_H

#include "study/fork.h"
#include "study/parcel.h"
#include "study/ways.h"

/* A state's row is its rates, the last step of one way to it, and the limbs of its weight. */
typedef struct Layer {
    size_t depth;
    Rows states;
    mpz_t denominator;
    Indices ends;      /* the states that have no choice; stale once it is harvested */
    bool *has_choices; /* for each number of them, whether some state had it */
} Layer;

/* What a job makes of its states. */
typedef struct Bundle {
    Parcel parcel;
    Budget budget;
    Values values; /* a branch of the fork's */
    size_t done;   /* of its states */
    bool failed;
    Indices ends; /* as a layer has them, for its new states */
    bool *has_choices;
} Bundle;

typedef struct Dive {
    Fork *fork;
    Ways *ways;
    Budget *budget;
    Team *team;
    size_t left; /* see cascade_search */
    Rows ends;   /* for each way: its rates and its length, and then its last step */
    bool failed; /* see COVERED_NONE */

    Rows spare;         /* a layer that is kept only for its memory */
    size_t bundle_size; /* the most states that one may have */
    size_t bundle_count;
    Bundle *bundles[MOST_PARCELS]; /* made as they are needed */
    Parcel *parcels[MOST_PARCELS]; /* theirs */
} Dive;

/* Part of some states, in bundles. */
typedef struct Round {
    size_t from, count;
    size_t each, bundles;
} Round;

void dive_init(Dive *dive, Ways *ways, Fork *fork, size_t left, Team *team);
void dive_clear(Dive *dive);

/* The next round, for the states `from` up to `to`, each of which may add `bytes` to the search. */
Round dive_round(Dive *dive, size_t from, size_t to, size_t bytes);

static inline Stretch round_stretch(const Round *round, size_t bundle) {
    Stretch own = stretch_at(bundle, round->count, round->each);
    return (Stretch){round->from + own.from, round->from + own.to};
}

void layer_init_first(Layer *layer, Dive *dive);
void layer_clear(Layer *layer);

/* Adds the layer's ends to the ways. False if there was no room for some. */
bool layer_harvest(const Layer *layer, Dive *dive);

/* Replaces the layer by the next one. False, with nothing changed, if that can't be finished. */
bool layer_advance(Layer *layer, Dive *dive);

static inline size_t layer_limbs(const Layer *layer) {
    return layer->states.width - layer->states.key - 1;
}

static inline mpz_srcptr layer_weight(mpz_t view, const Layer *layer, size_t state) {
    const uint64_t *limbs = rows_at(&layer->states, state) + layer->states.key + 1;
    return mpz_roinit_n(view, (const mp_limb_t *)limbs, (mp_size_t)layer_limbs(layer));
}

#endif
