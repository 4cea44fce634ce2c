/* Making the runs of many outcomes again, on every thread. */
#include "study/exploration.h"

/* For each thread. */
enum { OUTCOMES_AHEAD = 8 };

typedef struct Entry {
    size_t rank;
    void *description; /* or NULL */
} Entry;

typedef struct Listing {
    carom_exploration *found;
    const carom_lister *lister;
    Entry *entries;
} Listing;

static void describe(void *context, size_t place, IGNORED Hand *hand) {
    const Listing *listing = context;
    Entry *entry = &listing->entries[place];
    SCOPED(carom_outcome_clear) carom_outcome outcome;
    carom_exploration_outcome(listing->found, entry->rank, &outcome);
    size_t image = 0;
    bool mirrored = carom_exploration_mirror(listing->found, entry->rank, &image);
    entry->description = listing->lister->describe(listing->lister->context, entry->rank, &outcome,
                                                   mirrored ? &image : NULL);
}

static void release(Entry *entry, const carom_lister *lister) {
    if (entry->description)
        lister->release(entry->description);
    entry->description = NULL;
}

size_t carom_exploration_list(carom_exploration *exploration, size_t count,
                              const carom_lister *lister) {
    count = FLINT_MIN(count, exploration->summary.count);
    if (count == 0)
        return 0;
    exploration_settle(exploration);
    SCOPED(team_clear) Team team;
    team_init(&team, exploration->threads, NULL);
    size_t window = OUTCOMES_AHEAD * team.size;
    Listing listing = {exploration, lister, memory_new(window, sizeof(Entry))};
    Queue queue;
    queue_open(&queue, &team, window, describe, &listing);
    size_t rank = 0;
    for (; rank < count; rank++) {
        for (; queue.added < count && !queue_is_full(&queue); queue_add(&queue, 1))
            listing.entries[queue_next(&queue)].rank = queue.added;
        Entry *entry = &listing.entries[queue_take(&queue)];
        if (!lister->take(lister->context, rank, entry->description))
            break;
        release(entry, lister);
    }
    queue_close(&queue);
    for (size_t i = 0; i < window; i++)
        release(&listing.entries[i], lister);
    free(listing.entries);
    return rank;
}
