/* The ways of an impact after which nothing collides, and which so need no runs. */
#include "study/explorer.h"

#include <string.h>

/* A job skips the balls that had varied when it was added, so the threads must not change when. */
enum { WAYS_IN_BUNCH = 256, BUNCHES_AHEAD = 128 };

/* What a job finds for its ways. It compares their flights only with each other, so its first final
 * way is all that has to be compared with other leaves. */
typedef struct Bunch {
    Stretch ways;
    bool final[WAYS_IN_BUNCH];
    Approx fingerprints[WAYS_IN_BUNCH];
    bool *varies; /* for each ball: whether it is not proved the same in all final ways */
} Bunch;

typedef struct Finals {
    const Ways *ways;
    Aftermath aftermath;
    Bunch *bunches;
} Finals;

static void name_flights(Name *names, Sequel *sequel, Namer *namer, const bool *skipped) {
    SCOPED(flight_clear) Flight flight = {0};
    for (uint32_t ball = 0; ball < namer->world->ball_count; ball++) {
        if (skipped[ball])
            continue;
        sequel_flight(&flight, sequel, ball);
        names[ball] = namer_flight(namer, ball, &flight);
    }
}

static void examine_bunch(void *context, size_t place, IGNORED Hand *hand) {
    const Finals *finals = context;
    const carom_world *world = finals->aftermath.fork->world;
    Bunch *bunch = &finals->bunches[place];
    SCOPED(sequel_clear) Sequel sequel;
    sequel_init(&sequel, &finals->aftermath);
    SCOPED(namer_clear) Namer namer;
    namer_init(&namer, world, &sequel.budget);
    Name *first = memory_new(2 * world->ball_count, sizeof *first);
    Name *names = first;
    for (size_t i = 0; i < bunch->ways.to - bunch->ways.from; i++) {
        ways_path(&sequel.path, finals->ways, bunch->ways.from + i);
        bunch->final[i] = sequel_is_final(&sequel);
        if (!bunch->final[i])
            continue;
        bunch->fingerprints[i] = fingerprint_of(sequel.after, world);
        name_flights(names, &sequel, &namer, bunch->varies);
        for (size_t ball = 0; ball < world->ball_count; ball++)
            bunch->varies[ball] |= names[ball] != first[ball];
        names = first + world->ball_count;
    }
    free(first);
}

static void note_names(Explorer *explorer, const Finals *finals, size_t way) {
    const bool *varies = explorer->found->varies;
    if (!memchr(varies, false, explorer->namer.world->ball_count))
        return;
    SCOPED(sequel_clear) Sequel sequel;
    sequel_init(&sequel, &finals->aftermath);
    ways_path(&sequel.path, finals->ways, way);
    /* With no values from earlier ways, a rate may fail to get a token. No name is 0. */
    if (sequel_is_final(&sequel))
        name_flights(explorer->names, &sequel, &explorer->namer, varies);
    else
        memset(explorer->names, 0, explorer->namer.world->ball_count * sizeof(Name));
    explorer_note_names(explorer);
}

static void enter_bunch(Explorer *explorer, size_t junction, const Finals *finals,
                        const Bunch *bunch) {
    carom_exploration *found = explorer->found;
    size_t leaves = found->leaves.count;
    for (size_t i = 0; i < bunch->ways.to - bunch->ways.from; i++) {
        if (bunch->final[i] && found->leaves.count == leaves)
            note_names(explorer, finals, bunch->ways.from + i);
        if (bunch->final[i])
            explorer_add_leaf(explorer, junction, bunch->ways.from + i, bunch->fingerprints[i]);
    }
    for (size_t ball = 0; ball < found->course.world->ball_count; ball++)
        found->varies[ball] |= bunch->varies[ball];
}

void explorer_add_finals(Explorer *explorer, size_t junction, const Fork *fork, carom_run *run) {
    carom_exploration *found = explorer->found;
    size_t balls = fork->world->ball_count;
    Finals finals = {.ways = &found->junctions.items[junction].ways};
    size_t ways = aftermath_init(&finals.aftermath, fork, run) ? finals.ways->list.count : 0;
    size_t count = stretch_count(ways, WAYS_IN_BUNCH);
    size_t window = FLINT_MIN(count, BUNCHES_AHEAD);
    finals.bunches = memory_new(window, sizeof(Bunch));
    bool *varies = memory_new(window * balls, sizeof *varies);
    Queue queue;
    queue_open(&queue, &explorer->team, window, examine_bunch, &finals);
    while (queue.taken < count && !budget_is_overdrawn(&found->budget)) {
        for (; queue.added < count && !queue_is_full(&queue); queue_add(&queue, 1)) {
            size_t place = queue_next(&queue);
            finals.bunches[place].ways = stretch_at(queue.added, ways, WAYS_IN_BUNCH);
            finals.bunches[place].varies = memcpy(varies + place * balls, found->varies, balls);
        }
        enter_bunch(explorer, junction, &finals, &finals.bunches[queue_take(&queue)]);
    }
    queue_close(&queue);
    free(varies);
    free(finals.bunches);
    aftermath_clear(&finals.aftermath);
}
