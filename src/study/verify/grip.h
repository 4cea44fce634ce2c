/* The tangential half of a bounce, with bounds. collide/kernel_spin.h states the law. */
#ifndef CAROM_STUDY_VERIFY_GRIP_H
#define CAROM_STUDY_VERIFY_GRIP_H

#include "study/verify/stage.h"

/* A bounce as friction sees it. */
typedef struct Scrape {
    Contact contact;
    Vec normal;
    double cone;  /* the sine of the most that the true normal is off; at most 1/2 */
    Vec velocity; /* of the second side, relative to the first */
    double ev;    /* how far off that may be */
    Spin spins[2];
    double restitution;
    bool backward; /* time runs back, and friction is known not to reach its cap */
} Scrape;

/* The tangential impulse on the second side, and how far off it may be. */
typedef struct Traction {
    Vec impulse;
    double error;
    bool capped; /* friction may have limited it */
} Traction;

Traction scrape_traction(const Stage *stage, const Scrape *scrape);

/* In the plane: the sum of the two spins before it, as told by the whole impulse on the second
 * side. Its error is infinite if friction may have reached its cap. */
Spin scrape_infer(const Stage *stage, const Scrape *scrape, Vec impulse, double error);

/* The spin that one side has after it. */
Spin scrape_spin(const Stage *stage, const Scrape *scrape, const Traction *traction, int side);

#endif
