/* The recent bounces of an inelastic or driven run, and the search for a sequence of them that
 * repeats. What it finds is only a guess, for collapse.c to prove. */
#ifndef CAROM_COLLIDE_PATTERN_H
#define CAROM_COLLIDE_PATTERN_H

#include "collide/collapse_map.h"
#include "collide/impact.h"

enum { MOST_PARTNERS = 3, LONGEST_PERIOD = 512, RING_SIZE = 4 * LONGEST_PERIOD };

typedef struct Beat {
    Contact contact;
    int64_t impact;
    Exact normal[MAX_DIMENSION]; /* lost if it has no closed form, or was not worth reading */
} Beat;

/* How one ball has been bouncing. */
typedef struct Rhythm {
    uint32_t partners[MOST_PARTNERS];
    uint32_t partner_count;
    uint32_t run;     /* its bounces since it last had any other partner */
    uint32_t stalled; /* its bounces since time moved visibly for it */
    double stalled_at;
    double work_before; /* that the run had done by then */
    double mark, span;  /* when it was last looked at, and how long after the time before */
} Rhythm;

typedef struct Beats {
    Rhythm *rhythms; /* NULL in an elastic world that nothing drives */
    Beat *ring;
    size_t count;          /* ever noted */
    bool due;              /* the latest has made a search worth while */
    const Rhythm *slowest; /* that of its balls which has stalled the longest */
} Beats;

void beats_init(Beats *beats, const carom_world *world);
void beats_clear(Beats *beats);

/* Call after each step. */
void beats_note(Beats *beats, Impact *impact);

/* The bounces of a connected group of balls, if they go on as they have. */
typedef struct Pattern {
    Indices balls;
    size_t count;
    const Beat *contacts[MOST_COLLAPSING]; /* the latest bounce at each */
    size_t period;
    uint8_t steps[LONGEST_PERIOD]; /* the contacts that bounce next */
    bool instant;                  /* its last period lies within the latest impact */
} Pattern;

/* The first ball of the latest bounce. */
uint32_t beats_latest_ball(const Beats *beats);

/* Sets `balls` to those that the last `depth` bounces connect to this one. Returns whether their
 * bounces repeat, with a longer period than the pattern has. */
bool pattern_find(Pattern *pattern, const Beats *beats, const carom_world *world, uint32_t ball,
                  size_t depth);

/* Sets the balls in the same way, and the contacts that they have bounced at, with no period. False
 * if those are too many. */
bool pattern_collect(Pattern *pattern, const Beats *beats, const carom_world *world, uint32_t ball,
                     size_t depth);

static inline bool pattern_has_ball(const Pattern *pattern, uint32_t object) {
    for (size_t i = 0; i < pattern->balls.count; i++)
        if (pattern->balls.items[i] == object)
            return true;
    return false;
}

static inline bool pattern_involves(const Pattern *pattern, Contact contact) {
    return pattern_has_ball(pattern, contact.ball) || pattern_has_ball(pattern, contact.other);
}

/* A contact's place in `contacts`, or their count. */
size_t pattern_place(const Pattern *pattern, Contact contact);

#endif
