/* The filter's own account of an oblique collision, which serves until the enclosures have theirs.
 */
#include "collide/filter_layer.h"

#include "collide/kernel_bounce.h"

/* Of the pair's own scales. A bounce loses some ten bits, or far more if it is nearly a graze. */
static const double SHARP = 0x1p-36;

static bool bounce_pair(Layer *layer, Contact pair) {
    open_obliquely(layer, pair);
    bounce_obliquely(layer, &layer->touches.items[0], rebound_at(layer, pair));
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
    if (contact_is_wall(layer->world, pair))
        abort();
    return layer->falls ? bounce_pair(layer, pair)
                        : FOR_ITS_DIMENSION(layer, bounce_pair(layer, pair));
}
