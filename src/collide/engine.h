/* The engine: takes a state from one impact to the next. */
#ifndef CAROM_COLLIDE_ENGINE_H
#define CAROM_COLLIDE_ENGINE_H

#include "collide/blend.h"
#include "collide/collapse.h"
#include "collide/hop.h"
#include "collide/law.h"
#include "collide/patience.h"
#include "collide/report.h"

/* What a witness is told of: an impact, both as it opens and once it is resolved; hops that have
 * been summed; and a reversal that has been made. */
typedef enum Change { CHANGE_IMPACT, CHANGE_LANDING, CHANGE_REVERSAL } Change;

typedef struct Engine {
    State state;
    Schedule schedule;
    Front front;
    Impact impact;
    Law law;
    Blend blend;
    Hops hops;
    Collapse collapse;
    Race race;
    Report report;
    carom_run_options options;                     /* without its strings */
    void (*witness)(void *context, Change change); /* or NULL; it gets the options' context */
    /* Or NULL. It is called before each impact and between its steps, where a snapshot is sound. */
    void (*at_rest)(void *context);
    void *rest_context;

    Contact lasting;    /* that the latest impact left, if `other` is not 0 */
    bool resolving;     /* an impact is open */
    bool confined;      /* it has walls that oppose each other */
    bool may_jam;       /* and it could not be shown free */
    bool order_checked; /* whether its order matters has been looked into */
    bool noticed;       /* on_notice has been called */
    bool suspended; /* it has halted where a snapshot is sound, and more memory may take it on */
} Engine;

/* The engine must stay at its address. On failure there is nothing to clear. */
bool engine_init(Engine *engine, const carom_world *world, const carom_run_options *options,
                 carom_error *error);
void engine_clear(Engine *engine);

/* Resolves the next impact or landing that is no later than `limit`, which may be NULL, or goes on
 * with one that was interrupted. */
Search engine_step(Engine *engine, const Instant *limit);

/* Carries out the next reversal, once every impact up to its time is resolved. */
void engine_reverse(Engine *engine);

/* For one that is at rest or interrupted. Reading needs a new one, as state_transfer does. */
void engine_transfer(Engine *engine, Porter *porter);

#endif
