/* Predicting one contact, and putting it in the schedule if it may collide. */
#ifndef CAROM_COLLIDE_PREDICT_H
#define CAROM_COLLIDE_PREDICT_H

#include "collide/schedule.h"

/* See schedule_update. */
typedef struct Spent {
    const Contact *contacts;
    size_t count;
} Spent;

/* For one that is possible. */
void predict_contact(Schedule *schedule, Contact contact, Spent spent);

/* These pass over what can't meet, and what the walls that hold the ball spare it. */
void predict_pair(Schedule *schedule, uint32_t ball, Site site, Spent spent);
void predict_wall(Schedule *schedule, uint32_t ball, Site site, Spent spent);

/* predict_pair, for flights that have held since the state's `changes` were `stamp`. */
void predict_sighted(Schedule *schedule, uint32_t ball, Site site, int64_t stamp);

/* Whether the ball and every wall are at rest. */
bool predict_is_idle(const Schedule *schedule, uint32_t ball);

/* Predicts for the walls that count as near to everything, once on each flight. */
void predict_everywhere(Schedule *schedule, uint32_t ball, Spent spent);

#endif
