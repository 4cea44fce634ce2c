/* A layer in a snapshot. Include one of number/real_*.h first, and define cell_transfer. */
#ifndef CAROM_COLLIDE_KERNEL_TRANSFER_H
#define CAROM_COLLIDE_KERNEL_TRANSFER_H

#include "collide/kernel_layer.h"
#include "collide/porter.h"

static inline void cell_transfer(Porter *porter, const Arith *A, Cell *cell);

static inline void cells_transfer(Porter *porter, Layer *layer, Cell *cells, int count) {
    for (int k = 0; k < count; k++)
        cell_transfer(porter, &layer->arith, &cells[k]);
}

/* For plain floats this encoding is durable, and docs/saves.md states it. */
static inline void layer_transfer_flights(Layer *layer, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    WHILE_SOUND(transfer, ball, layer->world->ball_count) {
        Body *body = &layer->bodies[ball];
        if (!REAL_IS_EXACT)
            transfer_double(transfer, &body->epoch);
        transfer_require(transfer, isfinite(body->epoch));
        cells_transfer(porter, layer, body->x, layer->dimension);
        cells_transfer(porter, layer, body->v, layer->dimension);
        if (layer->spinners)
            cells_transfer(porter, layer, layer->spinners[ball].w, world_spin_axes(layer->world));
        if (layer->exits) {
            transfer_bool(transfer, &layer->exits[ball].taken);
            cells_transfer(porter, layer, &layer->exits[ball].time, 1);
        }
        if (transfer_is_reading(transfer)) {
            layer->arith.used = 0;
            fall_set(layer, (uint32_t)ball, porter->held[ball]);
        }
    }
}

static inline void layer_transfer_touches(Layer *layer, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    size_t count = transfer_length(transfer, layer->touch_count, 1);
    WHILE_SOUND(transfer, i, count) {
        Touch *touch =
            transfer->out ? &layer->touches.items[i] : new_touch(layer, (Contact){0}, 0, SIDE_LEFT);
        porter_contact(porter, &touch->contact);
        porter_axis(porter, &touch->axis);
        TRANSFER(transfer, touch->side, SIDE_LEFT, SIDE_RIGHT);
        cells_transfer(porter, layer, touch->apart, layer->dimension);
        cells_transfer(porter, layer, &touch->plastic, 1);
        cells_transfer(porter, layer, &touch->given, 1);
    }
}

static inline void timing_transfer(Timing *timing, Layer *layer, Porter *porter) {
    transfer_bool(&porter->transfer, &timing->known);
    transfer_double(&porter->transfer, &timing->epoch);
    transfer_require(&porter->transfer, isfinite(timing->epoch));
    cells_transfer(porter, layer, &timing->delay, 1);
}

/* Reading needs a new layer, whose constants it keeps. No step may be under way, so there is no
 * basis, and its solution will not be asked for again. */
static inline void layer_transfer(Layer *layer, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    layer_transfer_flights(layer, porter);
    /* Only an enclosure of an acceleration depends on when it was made. */
    WHILE_SOUND(transfer, ball, REAL_IS_ENCLOSURE && layer->falls ? layer->world->ball_count : 0)
        cells_transfer(porter, layer, layer->falls[ball].a, layer->dimension);
    cells_transfer(porter, layer, &layer->lead, 1);
    transfer_bool(transfer, &layer->backing);
    transfer_bool(transfer, &layer->blending);
    layer_transfer_touches(layer, porter);
    transfer_double(transfer, &layer->clock);
    cells_transfer(porter, layer, &layer->shift, 1);
    timing_transfer(&layer->now, layer, porter);
    timing_transfer(&layer->meeting, layer, porter);
    porter_contact_if_any(porter, &layer->met);
    TRANSFER(transfer, layer->met_side, SIDE_LEFT, SIDE_RIGHT);
    transfer_require(transfer, layer->basis.count == 0 && layer->image == 0 &&
                                   isfinite(layer->clock) &&
                                   (layer->now.known || layer->touch_count > 0));
}

/* Checks that the layer has the contacts that may still be asked about. */
static inline void layer_check_live(const Layer *layer, Porter *porter) {
    const Contacts *live = &porter->live;
    transfer_require(&porter->transfer, live->count == 0 || live->count == layer->touch_count);
    WHILE_SOUND(&porter->transfer, i, live->count)
        transfer_require(&porter->transfer,
                         contact_compare(layer->touches.items[i].contact, live->items[i]) == 0);
}

#endif
