/* An exploration while its graph is built: explore.c adds the junctions, finals.c the leaves that
 * need no run, and follow.c makes the runs. All of it belongs to the team's owner. */
#ifndef CAROM_STUDY_EXPLORER_H
#define CAROM_STUDY_EXPLORER_H

#include "study/aftermath.h"
#include "study/exploration.h"

/* The trips that each thread may have under way or waiting. Each may hold a whole run. */
enum { TRIPS_AHEAD = 8 };

typedef struct Explorer {
    carom_exploration *found;
    size_t stepwise_up_to;
    Pulse pulse;
    Team team;
    Namer namer;
    Rows states;       /* of the junctions after the first; see explorer_junction_for */
    Name *names;       /* scratch, with three words more */
    Name *first_names; /* of the first leaf's flights */
} Explorer;

static inline void explorer_lead(Explorer *explorer, size_t junction, size_t way, Target target,
                                 size_t index) {
    Way *at = &explorer->found->junctions.items[junction].ways.list.items[way];
    at->target = target;
    at->index = (uint32_t)index;
}

void run_out_of_memory(carom_exploration *found);
void give_up_on(carom_exploration *found, const Impact *impact);

/* Finds the balls that vary, before a leaf is added. `names` has its names for those that have not
 * varied so far. */
void explorer_note_names(Explorer *explorer);

void explorer_add_leaf(Explorer *explorer, size_t junction, size_t way, Approx fingerprint);

/* Makes leaves of the ways after which nothing collides. The run stands at the fork. */
void explorer_add_finals(Explorer *explorer, size_t junction, const Fork *fork, carom_run *run);

/* The junction at which a branch has paused, which is added if it is new. */
size_t explorer_junction_for(Explorer *explorer, Branch *branch);

/* Follows every way that leads nowhere yet, and those that come of that. */
void explorer_follow_all(Explorer *explorer);

#endif
