/* A flight that is known to within bounds, and when two such flights can meet. */
#ifndef CAROM_STUDY_VERIFY_TUBE_H
#define CAROM_STUDY_VERIFY_TUBE_H

#include "study/verify/stage.h"

/* At a time s after `from`, the ball is within ex + ev*|s| of x + v*s + a*s^2/2, and its velocity
 * within ev of v + a*s. */
typedef struct Tube {
    double from;
    Vec x, v, a;
    double ex, ev;
} Tube;

/* The same tube, stated from another time. */
static inline Tube tube_at(const Tube *tube, double time) {
    double s = time - tube->from;
    return (Tube){time,
                  vec_addmul(vec_addmul(tube->x, s, tube->v), s * s / 2, tube->a),
                  vec_addmul(tube->v, s, tube->a),
                  tube->a,
                  tube->ex + tube->ev * fabs(s),
                  tube->ev};
}

static inline Tube tube_of_sample(const Stage *stage, const Sample *sample, double time) {
    return (Tube){time,       sample->x, sample->v, sample->paddle ? VEC_ZERO : stage->gravity,
                  sample->ex, sample->ev};
}

/* How far a piece has moved from where it starts, with the time 0 at a stamp. `sense` is -1 if time
 * runs back. */
Tube tube_of_wall(const Stage *stage, Contact contact, const Stamp *stamp, double sense);

/* The second side of a contact as the first sees it. The gap is the length of `apart`, or its part
 * along `normal` if the contact is flat, less `reach`. In a hollow, both are negated. */
typedef struct Approach {
    Tube apart;
    double reach;
    bool flat; /* a flat wall, or two balls in a lane */
    bool hollow;
    Vec normal;         /* from the first side to the second */
    const Shape *shape; /* or NULL for a ball */
    double radius;      /* of the first side; 0 for a pocket */
} Approach;

/* `lane` is the axis that the balls keep to, or NO_LANE. */
Approach approach_between(const Stage *stage, Contact contact, const Tube *ball, const Tube *other,
                          double time, int lane);

/* The same at a sample, as of the time 0. */
Approach approach_in(const Stage *stage, Contact contact, const Snapshot *snapshot, int lane);

/* A contact at one time. The true gap and rate are within `ex` and `ev` of these. */
typedef struct Gap {
    double gap, rate;
    double ex, ev;
    double distance; /* between the centres, if it is round */
    Vec normal;
    Vec velocity; /* of the second side, relative to the first */
} Gap;

Gap approach_gap(const Approach *approach, double time);

typedef enum Doubt { SURELY = -1, NOMINALLY = 0, POSSIBLY = 1 } Doubt;

/* The first time from `from` to `to` by which the gap has closed, or infinity. */
double approach_first_touch(const Approach *approach, Doubt doubt, double from, double to);

/* The first time at which the contact may be both touching and closing, or infinity. A rate of up
 * to `lenience` counts as closing. */
double approach_first_chance(const Approach *approach, double lenience, double from, double to);

/* How fast a contact that is parting can lose its rate, for a span from the time of this gap. */
double approach_pull(const Approach *approach, const Gap *gap, double span);

#endif
