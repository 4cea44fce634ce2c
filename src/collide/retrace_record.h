/* What retrace.c records of steps, and retrace_impact.c of impacts. */
#ifndef CAROM_COLLIDE_RETRACE_RECORD_H
#define CAROM_COLLIDE_RETRACE_RECORD_H

#include "collide/retrace.h"

/* Steps, endings and saved flights are numbered from 1, so that 0 is none. */

/* One contact of a step or of a finished impact, with a step for each of its balls. */
typedef struct Link {
    Contact contact;
    uint32_t steps[2];
    bool level; /* the lines touch with a rate of zero */
} Link;

/* Entries from `first` on, in `links`. */
typedef struct Span {
    uint32_t first, count;
} Span;

typedef struct Step {
    Span links;      /* with the tops of the balls' stacks before it */
    uint32_t saved;  /* the first of two flights for each link, as they were before it */
    uint32_t ending; /* of its impact, if that had several contacts */
    bool backwards;  /* an odd number of reversals came before it */
} Step;

/* An impact with several contacts, as it ended. */
typedef struct Ending {
    /* With the tops of the stacks at its end. As many more follow, with those at its start. */
    Span links;
    /* If not 0: one for each link, whose x is the vector between the centres and whose v[0] is the
     * time; and then two for each link, the flights at its start. */
    uint32_t saved;
    bool approached; /* see retrace_open_impact */
    bool backwards;
} Ending;

typedef struct Saved {
    Flight flight;
    size_t reversals; /* before it was saved */
} Saved;

typedef LIST(Saved) SavedList;

struct Retrace {
    const carom_world *world;
    const Exact *times;
    size_t reversals;
    uint32_t *tops;
    LIST(Link) links;
    LIST(Step) steps;
    SavedList saved;
    LIST(Ending) endings;
    size_t closed_steps; /* those before the open impact */
    uint32_t cancelled;  /* by the step under way */

    /* Of the open impact, if it has several contacts. */
    LIST(Link) opening;
    SavedList opening_flights;
    uint32_t reopened; /* the ending that has just its contacts and lines */
    bool approached;
};

static inline bool is_backwards(const Retrace *retrace) {
    return retrace->reversals % 2;
}

/* The contact, with the present tops of its balls' stacks. */
Link link_now(const Retrace *retrace, Contact contact);

/* Adds two flights for the contact; a wall's is lost. */
void save_flights(SavedList *list, const Retrace *retrace, const Forms *forms, Contact contact);
void saved_truncate(SavedList *list, size_t kept);

/* Puts the balls of these links back on the steps that the links name, with the flights in `saved`,
 * two for each link, unless that is NULL. */
void retrace_rewind(Retrace *retrace, Forms *forms, Span links, const Saved *saved);

/* Room for times and flights that are carried across reversals. */
static inline Field retrace_field(void) {
    return (Field){.max_size = 1000000, .work = INT64_MAX};
}

#endif
