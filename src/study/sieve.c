#include "study/sieve.h"

/* The first run that has a certain list of names. */
typedef struct Suspect {
    size_t index;
    size_t leader;
    bool closed;           /* all the names are from closed forms */
    Portrait portraits[2]; /* by effort; the second is taken only if it is needed */
} Suspect;

/* Runs whose fingerprints overlap, in a chain. */
typedef struct Lineup {
    Sieve *sieve;
    Namer namer;
    Rows seen;
    LIST(Suspect) suspects;
    Indices open; /* the leaders that are not closed */
} Lineup;

static int by_index(const void *first, const void *second) {
    const Mark *a = first;
    const Mark *b = second;
    return (a->index > b->index) - (a->index < b->index);
}

static int by_low(const void *first, const void *second) {
    const Mark *a = first;
    const Mark *b = second;
    return a->low == b->low ? by_index(a, b) : (a->low > b->low) - (a->low < b->low);
}

static const Portrait *portrait_at(Lineup *lineup, Suspect *suspect, Effort effort) {
    Portrait *portrait = &suspect->portraits[effort];
    if (!portrait->names)
        lineup->sieve->portray(portrait, lineup->sieve->context, suspect->index, &lineup->namer,
                               effort);
    return portrait;
}

static Verdict agree(Lineup *lineup, Suspect *a, Suspect *b) {
    Verdict verdict = VERDICT_UNKNOWN;
    for (Effort effort = EFFORT_USUAL; verdict == VERDICT_UNKNOWN && effort <= EFFORT_UTMOST;
         effort++)
        verdict = portraits_agree(portrait_at(lineup, a, effort), portrait_at(lineup, b, effort),
                                  &lineup->namer);
    return verdict;
}

/* Different names from closed forms prove different outcomes, so those pairs are not compared. */
static void compare_with_earlier(Lineup *lineup) {
    size_t last = lineup->suspects.count - 1;
    Suspect *latest = &lineup->suspects.items[last];
    bool doubted = false;
    for (size_t i = 0; i < (latest->closed ? lineup->open.count : last); i++) {
        Suspect *other = &lineup->suspects.items[latest->closed ? lineup->open.items[i] : i];
        Verdict verdict = other->leader == other->index ? agree(lineup, other, latest) : VERDICT_NO;
        if (verdict == VERDICT_YES) {
            latest->leader = other->index;
            return;
        }
        doubted = doubted || verdict == VERDICT_UNKNOWN;
    }
    lineup->sieve->doubts += doubted;
    if (!latest->closed)
        LIST_PUSH(lineup->open, (uint32_t)last);
}

static void examine(Lineup *lineup, size_t index) {
    Suspect suspect = {.index = index, .leader = index, .closed = true};
    const Portrait *portrait = portrait_at(lineup, &suspect, EFFORT_USUAL);
    size_t place = rows_intern(&lineup->seen, portrait->names);
    for (size_t ball = 0; ball < portrait->balls; ball++)
        suspect.closed = suspect.closed && portrait->names[ball] & 1;
    if (place < lineup->suspects.count) {
        portrait_clear(&suspect.portraits[EFFORT_USUAL]);
    } else {
        LIST_PUSH(lineup->suspects, suspect);
        if (!lineup->sieve->by_names)
            compare_with_earlier(lineup);
    }
    if (lineup->suspects.items[place].leader != index)
        lineup->sieve->merge(lineup->sieve->context, lineup->suspects.items[place].leader, index);
}

static void sift_chain(Sieve *sieve, Mark *marks, size_t count) {
    Budget unlimited = {SIZE_MAX, 0};
    Lineup lineup = {.sieve = sieve, .seen = rows_empty(sieve->world->ball_count, 0, &unlimited)};
    namer_init(&lineup.namer, sieve->world, &unlimited);
    qsort(marks, count, sizeof *marks, by_index);
    for (size_t i = 0; i < count; i++)
        examine(&lineup, marks[i].index);
    qsort(marks, count, sizeof *marks, by_low);
    for (size_t i = 0; i < 2 * lineup.suspects.count; i++)
        portrait_clear(&lineup.suspects.items[i / 2].portraits[i % 2]);
    free(lineup.suspects.items);
    free(lineup.open.items);
    rows_clear(&lineup.seen);
    namer_clear(&lineup.namer);
}

void sieve_sift(Sieve *sieve, Mark *marks, size_t count) {
    qsort(marks, count, sizeof *marks, by_low);
    for (size_t start = 0, end = 0; start < count; start = end) {
        for (double high = marks[start].high; end < count && marks[end].low <= high; end++)
            high = fmax(high, marks[end].high);
        if (end - start > 1)
            sift_chain(sieve, marks + start, end - start);
    }
}
