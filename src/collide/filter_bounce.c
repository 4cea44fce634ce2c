/* The filter's own account of an oblique collision, which serves until the enclosures have theirs.
 */
#include "collide/filter_layer.h"

#include "collide/kernel_bounce.h"

/* Of the pair's own scales. A bounce loses some ten bits, or far more if it is nearly a graze. */
static const double SHARP = 0x1p-36;

static bool bounce_pair(Layer *layer, Touch *touch, Rebound law) {
    Contact pair = touch->contact;
    open_obliquely(layer, touch);
    bounce_obliquely(layer, touch, law);
    const Body *first = &layer->bodies[pair.ball];
    const Body *second = &layer->bodies[pair.other];
    double speed = 0;
    double error = 0;
    for (int k = 0; k < layer->dimension; k++) {
        speed += fabs(second->v[k].mid - first->v[k].mid);
        error += first->v[k].rad + second->v[k].rad;
    }
    return error < SHARP * speed;
}

FLATTENED bool filter_bounce(Filter *filter, Contact pair, double clock) {
    Layer *layer = &filter->layer;
    layer->clock = clock;
    Touch touch = {pair, .axis = 0};
    Rebound law = rebound_at(layer, pair);
    assert(!contact_is_wall(layer->world, pair));
    return layer->falls ? bounce_pair(layer, &touch, law)
                        : FOR_ITS_DIMENSION(layer, bounce_pair(layer, &touch, law));
}
