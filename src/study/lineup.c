#include "study/lineup.h"

/* The first run that has a certain list of names. */
typedef struct Suspect {
    size_t index;
    size_t leader;
    bool closed;           /* all the names are from closed forms */
    Portrait portraits[2]; /* by effort; the second is taken only if it is needed */
} Suspect;

typedef struct Lineup {
    const Sieve *sieve;
    bool by_names;
    size_t doubts;
    Namer namer;
    Rows seen;
    LIST(Suspect) suspects;
    Indices open; /* the leaders that are not closed */
} Lineup;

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
    lineup->doubts += doubted;
    if (!latest->closed)
        LIST_PUSH(lineup->open, (uint32_t)last);
}

/* Returns its leader. */
static size_t examine(Lineup *lineup, size_t index) {
    Suspect suspect = {.index = index, .leader = index, .closed = true};
    const Portrait *portrait = portrait_at(lineup, &suspect, EFFORT_USUAL);
    size_t place = rows_intern(&lineup->seen, portrait->names);
    for (size_t ball = 0; ball < portrait->balls; ball++)
        suspect.closed = suspect.closed && portrait->names[ball] & 1;
    if (place < lineup->suspects.count) {
        portrait_clear(&suspect.portraits[EFFORT_USUAL]);
    } else {
        LIST_PUSH(lineup->suspects, suspect);
        if (!lineup->by_names)
            compare_with_earlier(lineup);
    }
    return lineup->suspects.items[place].leader;
}

size_t lineup_examine(size_t *leaders, const size_t *indices, size_t count, const Sieve *sieve,
                      bool by_names) {
    Budget unlimited = {SIZE_MAX, 0};
    Lineup lineup = {.sieve = sieve,
                     .by_names = by_names,
                     .seen = rows_empty(sieve->world->ball_count, 0, &unlimited)};
    namer_init(&lineup.namer, sieve->world, &unlimited);
    for (size_t i = 0; i < count; i++)
        leaders[i] = examine(&lineup, indices[i]);
    for (size_t i = 0; i < 2 * lineup.suspects.count; i++)
        portrait_clear(&lineup.suspects.items[i / 2].portraits[i % 2]);
    free(lineup.suspects.items);
    free(lineup.open.items);
    rows_clear(&lineup.seen);
    namer_clear(&lineup.namer);
    return lineup.doubts;
}
