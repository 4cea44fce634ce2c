/* The inside of the enclosures, for their files. */
#ifndef CAROM_COLLIDE_ENCLOSURES_PARTS_H
#define CAROM_COLLIDE_ENCLOSURES_PARTS_H

#include "base/transfer.h"
#include "collide/enclosures.h"

#include "number/real_arb.h"

#include "collide/kernel_event.h"

enum { HUGE_EXPONENT = 1 << 30 };

/* In bits, against the scales. */
typedef struct Quality {
    int32_t accuracy;
    int32_t magnitude;
} Quality;

void quality_transfer(Quality *quality, Transfer *transfer);

typedef struct Relay Relay;

struct Enclosures {
    Layer layer;
    slong prec;
    slong answered_at;               /* the precision of the last answer */
    slong length_scale, speed_scale; /* binary exponents */
    Quality *qualities;
    bool crowded; /* the latest impact was; see follow_closely */
    /* The one contact of the open impact, if the relay will take it should its BOUNCE come next.
     * Otherwise `other` is 0. Until something needs it, its OPEN is held back. */
    Contact lone;
    bool holds;
    Relay *relay; /* NULL until it is needed */
    int threads;
    Recipient recipient;
};

/* These two only read the ball's own numbers. The second needs a layer with no shift. */
Quality enclosures_assess(const Enclosures *enclosures, uint32_t ball);
void enclosures_plain_shadow(Shadow *out, const Layer *layer, uint32_t ball);

/* layer_apply, compiled once. */
bool enclosures_apply_to(Layer *layer, Event event);

/* The relay takes lone oblique collisions of smooth balls, and has them worked out while the run
 * goes on. A ball's numbers and quality must be left alone until it is collected. */

Relay *relay_new(Enclosures *enclosures);
void relay_free(Relay *relay);

/* For balls that have been collected, at the layer's clock and image. This is the latest impact. */
void relay_submit(Relay *relay, Contact pair, slong prec, double work);

/* Writing waits for the collisions to be worked out, and leaves them to be collected when they
 * would have been. Reading needs a new relay. */
void relay_transfer(Relay *relay, Porter *porter);

/* The next four take NULL for a relay that has nothing. */

void relay_collect(Relay *relay, uint32_t ball);

/* Collects every ball, and gives the layer the latest impact if that was the relay's. */
void relay_settle(Relay *relay);

/* Whether it has the latest impact, and if so its epoch. */
bool relay_has_latest(const Relay *relay, double *epoch);
/* Notes that a later impact has begun. */
void relay_drop_latest(Relay *relay);

#endif
