/* A run of balls that is made in legs, each of which goes on from the save of the last. */
#ifndef CAROM_TESTS_JOURNEY_H
#define CAROM_TESTS_JOURNEY_H

#include "collide/snapshot.h"
#include "support.h"

/* How a leg ends, if not at its stop. Both count from 1, and 0 is never. */
typedef struct Cut {
    int64_t poll; /* it is interrupted at this call of on_progress */
    int64_t rest; /* it is saved at this call of the hook, and all that follows is forgotten */
} Cut;

typedef struct Journey {
    const carom_world *world;
    bool logs;    /* whether collisions go in the diary */
    bool foreign; /* whether its saves are read as another release's */

    Text diary;  /* all that the callbacks were told */
    Packer save; /* of the latest leg */

    /* Of the latest leg. */
    carom_run *run;
    Resumption resumption;
    carom_status status;
    Cut cut, count;
    size_t diary_at_save;
} Journey;

#define JOURNEY(name, ...) SCOPED(journey_clear) Journey name = {__VA_ARGS__}

void journey_clear(Journey *journey);

/* Makes the run of a leg, from the save if there is one. False if that is refused. */
bool journey_start(Journey *journey, carom_run_options options, carom_error *error);
/* Advances that run, and saves it. */
void journey_advance(Journey *journey, Cut cut);
/* Both, which must succeed. */
void journey_go(Journey *journey, carom_run_options options, Cut cut);

/* The status, the reason, the count and every number of the latest run. Release it with free. */
char *journey_ending(Journey *journey);

#endif
