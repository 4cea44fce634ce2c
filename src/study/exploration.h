/* The inside of an exploration: explorer.h builds the graph, weigh.c turns it into outcomes, and
 * outcomes.c reads them out. */
#ifndef CAROM_STUDY_EXPLORATION_H
#define CAROM_STUDY_EXPLORATION_H

#include <carom/explore.h>

#include "collide/isometry.h"
#include "study/sieve.h"
#include "study/ways.h"

/* A state with a choice. Branches that reach equal ones go on as one. */
typedef struct Junction {
    Contacts script;   /* one order that leads to it */
    Contacts contacts; /* of its impact, as entries of an order */
    Ways ways;
    char *time;
} Junction;

/* A way at whose end the run reaches its stop. */
typedef struct Leaf {
    Approx fingerprint;
    fmpq probability; /* for a leader, that of all its leaves */
    uint32_t junction, way;
    uint32_t leader; /* the first leaf with the same outcome */
    uint32_t rank;   /* for a leader, once they are ranked */
} Leaf;

struct carom_exploration {
    Course course;
    char *until;
    int threads; /* as the options have them */
    Budget budget;
    LIST(Junction) junctions;
    LIST(Leaf) leaves;
    bool *varies; /* for each ball: whether it is not proved the same in all leaves */
    carom_explore_summary summary;
    Text reason;

    Mark *marks; /* of all leaves, by their low ends */
    double widest_mark;
    uint32_t *ranking;      /* the leaders, likeliest first; NULL until it is needed */
    Isometries *isometries; /* of the start; NULL until they are needed */
};

/* Records why the exploration is not complete, unless a graver reason is known. */
void exploration_fall_short(carom_exploration *exploration, carom_status status, const char *format,
                            ...) PRINTF_LIKE(3, 4);

/* The order that leads to a junction, or nothing if `whole` is false, and then along a way. */
Contacts exploration_script(const carom_exploration *exploration, size_t junction, size_t way,
                            bool whole);

void exploration_portray(Portrait *out, void *exploration, size_t leaf, Namer *namer,
                         Effort effort);

/* Gives the leaves their probabilities, merges equal ones, and fills in the summary. */
void exploration_weigh(carom_exploration *exploration);

/* Finds all that is left until it is needed. Threads may then read outcomes and mirrors together.
 */
void exploration_settle(carom_exploration *exploration);

void number_of_fraction(carom_number *out, const fmpq_t fraction, int digits);

#endif
