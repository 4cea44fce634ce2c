/* Runs whose fingerprints overlap form chains, and each chain is a job. One chain may have most of
 * the runs, so a long one is first thinned out: its pieces are jobs, which merge by names. */
#include "study/sieve.h"

#include "study/lineup.h"

/* Thinning costs a run for each that it leaves, so it goes on only while it leaves under half. */
enum { PIECE = 64 };

/* A stretch of the suspects. */
typedef struct Chain {
    size_t from, count;
    bool thins;
    size_t doubts;
} Chain;

typedef struct Sifter {
    Sieve *sieve;
    LIST(size_t) suspects; /* the runs of each chain, in rising order */
    size_t *leaders;       /* for each of those */
    LIST(Chain) chains;
    LIST(Chain) pieces;
} Sifter;

static int by_value(const void *first, const void *second) {
    const size_t *a = first;
    const size_t *b = second;
    return (*a > *b) - (*a < *b);
}

static int by_low(const void *first, const void *second) {
    const Mark *a = first;
    const Mark *b = second;
    return a->low == b->low ? by_value(&a->index, &b->index)
                            : (a->low > b->low) - (a->low < b->low);
}

static void find_chains(Sifter *sifter, const Mark *marks, size_t count) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (double high = marks[start].high; end < count && marks[end].low <= high; end++)
            high = fmax(high, marks[end].high);
        if (end - start < 2)
            continue;
        Chain chain = {sifter->suspects.count, end - start, end - start > PIECE, 0};
        for (size_t i = start; i < end; i++)
            LIST_PUSH(sifter->suspects, marks[i].index);
        qsort(sifter->suspects.items + chain.from, chain.count, sizeof(size_t), by_value);
        LIST_PUSH(sifter->chains, chain);
    }
}

static void examine(const Sifter *sifter, Chain *chain, bool by_names) {
    chain->doubts =
        lineup_examine(sifter->leaders + chain->from, sifter->suspects.items + chain->from,
                       chain->count, sifter->sieve, by_names);
}

static void examine_piece(void *context, size_t index, IGNORED Hand *hand) {
    const Sifter *sifter = context;
    examine(sifter, &sifter->pieces.items[index], true);
}

static void examine_chain(void *context, size_t index, IGNORED Hand *hand) {
    const Sifter *sifter = context;
    if (sifter->chains.items[index].count > 1)
        examine(sifter, &sifter->chains.items[index], sifter->sieve->by_names);
}

/* Leaves the chain with those that lead. */
static void merge_followers(const Sifter *sifter, Chain *chain) {
    size_t *suspects = sifter->suspects.items + chain->from;
    const size_t *leaders = sifter->leaders + chain->from;
    size_t kept = 0;
    for (size_t i = 0; i < chain->count; i++) {
        if (leaders[i] == suspects[i])
            suspects[kept++] = suspects[i];
        else
            sifter->sieve->merge(sifter->sieve->context, leaders[i], suspects[i]);
    }
    chain->thins = kept > PIECE && 2 * kept < chain->count;
    chain->count = kept;
}

/* False if there was no chain to thin. */
static bool thin_chains(Sifter *sifter, Team *team) {
    sifter->pieces.count = 0;
    for (size_t i = 0; i < sifter->chains.count; i++) {
        const Chain *chain = &sifter->chains.items[i];
        for (size_t at = 0; chain->thins && at < chain->count; at += PIECE)
            LIST_PUSH(sifter->pieces, (Chain){.from = chain->from + at,
                                              .count = FLINT_MIN(PIECE, chain->count - at)});
    }
    team_do(team, sifter->pieces.count, examine_piece, sifter);
    for (size_t i = 0; i < sifter->chains.count; i++)
        if (sifter->chains.items[i].thins)
            merge_followers(sifter, &sifter->chains.items[i]);
    return sifter->pieces.count > 0;
}

void sieve_sift(Sieve *sieve, Mark *marks, size_t count, Team *team) {
    team_sort(team, marks, count, sizeof *marks, by_low);
    Sifter sifter = {.sieve = sieve};
    find_chains(&sifter, marks, count);
    sifter.leaders = memory_new(sifter.suspects.count, sizeof(size_t));
    while (thin_chains(&sifter, team))
        continue;
    team_do(team, sifter.chains.count, examine_chain, &sifter);
    for (size_t i = 0; i < sifter.chains.count; i++) {
        if (sifter.chains.items[i].count > 1)
            merge_followers(&sifter, &sifter.chains.items[i]);
        sieve->doubts += sifter.chains.items[i].doubts;
    }
    free(sifter.suspects.items);
    free(sifter.leaders);
    free(sifter.chains.items);
    free(sifter.pieces.items);
}
