/* What the files that settle possible collisions share. Each returns as outlook_settle does. */
#ifndef CAROM_COLLIDE_OUTLOOK_PARTS_H
#define CAROM_COLLIDE_OUTLOOK_PARTS_H

#include "collide/ladder.h"
#include "collide/outlook.h"
#include "collide/surround.h"

static inline Search outlook_give_up(State *state, const Question *question) {
    ladder_give_up(state, question);
    return SEARCH_HALTED;
}

/* After impacts were taken out of their true order, the latest may be earlier than the start of
 * these balls' flights, by less than can be seen. What holds at its time then proves nothing. */
bool outlook_may_be_early(const Schedule *schedule, Contact contact, bool reordered);

/* For a meeting with a wall's carrier: SEARCH_FOUND if it is within the edges. */
Search outlook_within(State *state, const Instant *meeting);

/* For a contact that touches at this instant with a rate of zero, and whose gap then turns
 * negative: predicts that it lasts, unless the ball is beyond the wall or leaving it. */
Search outlook_press(Schedule *schedule, Contact contact, const Instant *touch);

/* For a wall that has two sides or is hollow, and is flat or is approached on a straight line. */
Search outlook_settle_sided(const Prediction *prediction, Schedule *schedule);

/* For a contact that gravity bends. */
Search outlook_settle_curve(Prediction *prediction, Schedule *schedule, bool reordered);

/* The same, if its gap has a repeated root. `start` is about the gap now. */
Search outlook_settle_tangent(Prediction *prediction, Schedule *schedule, Start start,
                              const Question *doubt);

/* The same, in a world with unknowns. */
Search outlook_settle_even(Prediction *prediction, Schedule *schedule, Start start,
                           const Question *tangency);

#endif
