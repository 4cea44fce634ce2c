/* The state in doubles with error bounds. It applies no events: it shadows the enclosures. */
#ifndef CAROM_COLLIDE_FILTER_H
#define CAROM_COLLIDE_FILTER_H

#include "collide/question.h"

typedef struct Filter Filter;

/* A ball is at x + v*(t - epoch) at time t. */
typedef struct Shadow {
    Approx x[MAX_DIMENSION];
    Approx v[MAX_DIMENSION];
    double epoch;
} Shadow;

Filter *filter_new(const carom_world *world, const Flight *start);
void filter_free(Filter *filter);
void filter_set(Filter *filter, uint32_t ball, const Shadow *shadow);

/* For the questions whose sign is a decision. */
Approx filter_answer(Filter *filter, const Question *question);

typedef enum Outlook { OUTLOOK_NEVER, OUTLOOK_POSSIBLE, OUTLOOK_CERTAIN } Outlook;

/* Whether a contact collides if the flights stay as they are, and bounds on when it would. */
typedef struct Forecast {
    Outlook outlook;
    double early, late;
} Forecast;

/* At some time from `from` to `to`, the flights hold and the contact does not overlap. The forecast
 * is of collisions from that time on. */
Forecast filter_forecast(Filter *filter, Contact contact, double from, double to);

/* A box that holds all of the ball, and `margin` around it, at every time in `when`. */
Box filter_sweep(Filter *filter, uint32_t ball, Approx when, double margin);

bool filter_is_resting(const Filter *filter, uint32_t ball);

/* Estimates, for tuning. */
double filter_radius(const Filter *filter, uint32_t ball);
double filter_speed(const Filter *filter, uint32_t ball);

#endif
