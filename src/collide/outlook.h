/* Whether a contact will collide, where the filter could not tell. */
#ifndef CAROM_COLLIDE_OUTLOOK_H
#define CAROM_COLLIDE_OUTLOOK_H

#include "collide/schedule.h"

/* SEARCH_FOUND if a possible collision is proved to come; its side and its earliest time are then
 * set. A lasting contact that comes in its place is put in the schedule. `reordered` is the
 * front's. */
Search outlook_settle(Prediction *prediction, Schedule *schedule, bool reordered);

typedef enum Parting {
    PARTING_FOR_GOOD,
    PARTING_TO_RETURN, /* they meet again */
    PARTING_NEVER,     /* they press on each other */
    PARTING_HALTED
} Parting;

/* For a contact that is curved or hollow, and touches now with a rate of zero. */
Parting outlook_of_level_pair(State *state, Contact pair);

/* Predicts the collision of one that is PARTING_TO_RETURN. False if the run halts. */
bool outlook_predict_return(Schedule *schedule, Contact contact);

/* Halts the run, because these two press on each other from now on. Returns false. */
bool outlook_halt_resting(State *state, Contact pair);

#endif
