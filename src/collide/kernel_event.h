/* Applying the events of the history to a layer. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_EVENT_H
#define CAROM_COLLIDE_KERNEL_EVENT_H

#include "collide/kernel_joint.h"

/* Works out the impact's time from its first contact, which has not bounced yet. */
static inline void fix_time(Layer *layer) {
    Moment moment = meeting_moment(layer, layer->touches.items[0].contact, layer->clock);
    store(&layer->now.delay, moment.delay);
    layer->now.epoch = moment.epoch;
    layer->now.known = true;
}

static inline void add_touch(Layer *layer, Event event) {
    if (layer->touch_count == layer->touches.count) {
        LIST_PUSH(layer->touches, (Touch){.axis = 0});
        cells_init(layer->touches.items[layer->touch_count].apart, layer->dimension);
    }
    Touch *touch = &layer->touches.items[layer->touch_count++];
    touch->contact = event_contact(event);
    touch->axis = event_axis(event);
    if (is_oblique(layer, touch))
        rebase(layer, touch->contact, layer->clock);
    if (!layer->now.known && (layer->touch_count > 1 || is_oblique(layer, touch)))
        fix_time(layer);
    if (is_oblique(layer, touch))
        vector_store(touch->apart, separation(layer, touch->contact, present_moment(layer)));
}

static inline void bounce(Layer *layer, const Touch *touch) {
    layer->arith.used = 0;
    if (contact_is_wall(layer->world, touch->contact))
        bounce_off_wall(layer, touch->contact);
    else if (touch->axis)
        bounce_along_axis(layer, touch);
    else
        bounce_obliquely(layer, touch);
}

/* Each line becomes the one that leaves its point at `time` with the opposite velocity. */
static inline void layer_reverse(Layer *layer, const Exact *time) {
    Arith *A = &layer->arith;
    A->used = 0;
    Real when = from_exact(A, time);
    size_t used = A->used;
    for (uint32_t ball = 0; ball < layer->world->ball_count; ball++, A->used = used) {
        Body *body = &layer->bodies[ball];
        Real elapsed = sub(A, when, from_double(A, body->epoch));
        vector_store(body->x, vector_addmul(A, vector_load(body->x, layer->dimension),
                                            twice(A, elapsed), velocity_of(layer, ball)));
        vector_store(body->v, vector_scale(A, from_double(A, -1), velocity_of(layer, ball)));
    }
    layer->meeting.known = false;
}

/* Sets `struck` to the contacts that an event, which is about to be applied, computes with. */
static inline void layer_aim(Layer *layer, Event event) {
    layer->struck.count = 0;
    if (event_has_contact(event))
        LIST_PUSH(layer->struck, event_contact(event));
    else if (event_kind(event) == EVENT_BOUNCE)
        LIST_PUSH(layer->struck, layer->touches.items[event_number(event)].contact);
    for (size_t i = 0; event_kind(event) == EVENT_JOINT && i < layer->basis.count; i++)
        LIST_PUSH(layer->struck, layer->touches.items[layer->basis.items[i]].contact);
}

/* For any event but EVENT_REVERSE. Returns whether it changed a flight. */
static inline bool layer_apply(Layer *layer, Event event) {
    EventKind kind = event_kind(event);
    layer->arith.used = 0;
    if (kind == EVENT_CLOCK)
        layer->clock = event_time(event);
    if (kind == EVENT_BASIS)
        LIST_PUSH(layer->basis, (uint32_t)event_number(event));
    if (event_is_head(event)) {
        layer->touch_count = 0;
        layer->now.known = false;
    }
    if (event_has_contact(event))
        add_touch(layer, event);
    if (kind == EVENT_JOINT)
        bounce_jointly(layer);
    else if (kind == EVENT_BOUNCE || kind == EVENT_COLLIDE)
        bounce(layer, &layer->touches.items[kind == EVENT_BOUNCE ? event_number(event) : 0]);
    else
        return false;
    layer->basis.count = 0;
    layer->meeting.known = false;
    return true;
}

#endif
