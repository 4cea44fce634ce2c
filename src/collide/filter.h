/* The state in doubles with error bounds. It shadows the enclosures, and so never applies two
 * events to a ball in a row. */
#ifndef CAROM_COLLIDE_FILTER_H
#define CAROM_COLLIDE_FILTER_H

#include "collide/question.h"

typedef struct Filter Filter;

/* A ball's position and velocity at its epoch. */
typedef struct Shadow {
    Approx x[MAX_DIMENSION];
    Approx v[MAX_DIMENSION];
    double epoch;
} Shadow;

Filter *filter_new(const carom_world *world, Flights start);
void filter_free(Filter *filter);
void filter_set(Filter *filter, uint32_t ball, const Shadow *shadow);
void filter_stand(Filter *filter, uint32_t ball, const Stance *stance);

/* Carries out a lone oblique collision of two smooth balls with one acceleration, from an epoch
 * near it. False if the result is too wide to be of use. */
bool filter_bounce(Filter *filter, Contact pair, double clock);

void filter_reverse_walls(Filter *filter, const Exact *time);

/* Widens a ball's flight to hold all of its hops on a wall, and its slide after them, at the times
 * in `when`. It is to be set and stood afresh afterwards. */
void filter_hover(Filter *filter, Contact contact, Approx when);

/* Widens a ball's flight to hold any path whose velocity stays within `sway` of it, at the times in
 * `when`. It is to be set afresh afterwards. */
void filter_sway(Filter *filter, uint32_t ball, Approx when, double sway);

/* The same for any path that keeps its motion across a direction of length 1, and stays within
 * `room` of its start along it. Its rates then mean nothing. */
void filter_squeeze(Filter *filter, uint32_t ball, Approx when, const Exact *direction,
                    double room);

/* For the questions whose sign is a decision. */
Approx filter_answer(Filter *filter, const Question *question);

/* For a round contact that is not of two particles: whether two coordinates of their separation are
 * proved not to be zero. */
bool filter_is_oblique(Filter *filter, Contact pair, Approx when);
/* Where a ball is along a wall at every time in `when`: within it, beyond it, or unknown. */
Along filter_along(Filter *filter, Contact contact, Approx when);

/* How long the walls have moved for. */
Approx filter_wall_time(Filter *filter, Approx when);

typedef enum Outlook { OUTLOOK_NEVER, OUTLOOK_POSSIBLE, OUTLOOK_CERTAIN } Outlook;

/* Whether a contact collides if the flights stay as they are, and bounds on when it would. */
typedef struct Forecast {
    Outlook outlook;
    double early, late;
} Forecast;

/* At some time from `from` to `to`, the flights hold and the contact does not overlap. The forecast
 * is of collisions from that time on. `pull` is stance_pull for a flat wall. */
Forecast filter_forecast(Filter *filter, Contact contact, Sign pull, double from, double to);

/* A box that holds all of the ball, and `margin` around it, at every time in `when`. */
Box filter_sweep(Filter *filter, uint32_t ball, Approx when, double margin);

typedef struct Glimpse {
    Approx x[MAX_DIMENSION], v[MAX_DIMENSION], a[MAX_DIMENSION];
} Glimpse;

/* A ball's position, velocity and acceleration at a time. */
Glimpse filter_glimpse(Filter *filter, uint32_t ball, double time);

bool filter_is_resting(const Filter *filter, uint32_t ball);

void filter_prefetch(const Filter *filter, uint32_t ball);

/* A bound on the speed of a ball. */
double filter_speed(Filter *filter, uint32_t ball, Approx when);

/* Estimates, for tuning. */
double filter_radius(const Filter *filter, uint32_t ball);
/* How long the ball takes from `start` to go that far. */
double filter_travel_time(const Filter *filter, uint32_t ball, double start, double distance);

void filter_transfer(Filter *filter, Porter *porter);

#endif
