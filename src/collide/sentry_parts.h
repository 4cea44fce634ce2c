/* The inside of the sentry, for its files. */
#ifndef CAROM_COLLIDE_SENTRY_PARTS_H
#define CAROM_COLLIDE_SENTRY_PARTS_H

#include "base/tournament.h"
#include "collide/sentry.h"
#include "collide/track.h"

enum { MOST_SUITORS = 2 };

/* Past either of these, leases take over. The first also bounds the roundings in a track. */
enum { MOST_CROSSINGS = 1 << 12, MOST_RANGE = 8 };

/* A ball's alarm is the earliest of four times. */
typedef struct Watch {
    double soonest;  /* its track touches that of `partner` */
    double others;   /* it touches no other track that it has seen before this */
    double crossing; /* it leaves its room */
    double expiry;   /* it may have strayed too far from the flight */
    Site partner;
    int64_t sighted; /* the state's `changes` when the partner was seen */
    Image laps;      /* that have been taken off its track */
    Spot spot;
    uint16_t crossings; /* so far */
    uint8_t way;        /* of the next: twice its axis, and 1 more if it is upwards */
    /* The balls whose pairs with it have come to be predicted on this flight. The count is one too
     * many if there have been more. */
    uint8_t suitor_count;
    Site suitors[MOST_SUITORS];
    Approx began; /* when the flight did */
} Watch;

struct Sentry {
    Schedule *schedule;
    Rooms rooms;
    Track *tracks;
    Watch *watches;
    double (*pulls)[MAX_DIMENSION]; /* the balls' accelerations; NULL without gravity */
    double gravity[MAX_DIMENSION];
    Tournament alarms;
    uint32_t *listed;
    double present;   /* every ball is within 2 pads of its room, from now until its alarm */
    double top_speed; /* no track has been faster, or will be before its alarm */
    double expiry;
};

/* A look round from one ball. Tracks that touch by `until` are predicted at once. */
typedef enum Occasion { ON_BOUNCE, ON_CROSSING, ON_RECHECK } Occasion;

typedef struct Look {
    uint32_t ball;
    Occasion occasion;
    double from, until;
    Spent spent;
} Look;

#define FOR_ITS_SPACE(sentry, function, ...)                                            \
    ((sentry)->pulls                                                                    \
         ? function(__VA_ARGS__, (Space){(sentry)->rooms.dimension, (sentry)->gravity}) \
         : ((sentry)->rooms.dimension == 2 ? function(__VA_ARGS__, (Space){2, NULL})    \
                                           : function(__VA_ARGS__, (Space){MAX_DIMENSION, NULL})))

static inline double lesser(double a, double b) {
    return b < a ? b : a;
}

static inline double watch_alarm(const Watch *watch) {
    return lesser(lesser(watch->soonest, watch->others), lesser(watch->crossing, watch->expiry));
}

static inline Site site_of(const Sentry *sentry, uint32_t ball, uint32_t other, const Walk *walk) {
    return (Site){other, walk->image + sentry->watches[ball].laps - sentry->watches[other].laps};
}

/* Forgets what the ball has seen, and looks at the rooms within this many of its own. */
void sentry_look_round(Sentry *sentry, const Look *look, int32_t range);

/* Looks at the rooms that its latest crossing has made adjacent. */
void sentry_look_ahead(Sentry *sentry, uint32_t ball);

/* Has the pair of the ball and its partner predicted, if their flights still hold. */
void sentry_hand_over(Sentry *sentry, uint32_t ball);

#endif
