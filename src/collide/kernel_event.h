/* Applying the events of the history to a layer. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_EVENT_H
#define CAROM_COLLIDE_KERNEL_EVENT_H

#include "collide/kernel_limit.h"

/* Works out the impact's time from its first contact, which has not bounced yet. */
static inline void fix_time(Layer *layer) {
    const Touch *first = &layer->touches.items[0];
    Moment moment = meeting_moment(layer, first->contact, first->side, layer->clock);
    store(&layer->now.delay, moment.delay);
    layer->now.epoch = moment.epoch;
    layer->now.known = true;
}

static inline void add_touch(Layer *layer, Event event) {
    Touch *touch =
        new_touch(layer, event_contact(event),
                  event_kind(event) == EVENT_LAND ? 0 : event_axis(event), event_side(event));
    touch->contact.image = layer->image;
    layer->image = 0;
    bool timed =
        REAL_IS_PLAIN || is_oblique(layer, touch) || contact_is_timed(layer->world, touch->contact);
    if (timed)
        rebase(layer, touch->contact, layer->clock);
    layer->arith.used = 0;
    if (!layer->now.known && (layer->touch_count > 1 || timed))
        fix_time(layer);
    if (is_oblique(layer, touch))
        vector_store(touch->apart, bearing(layer, touch->contact, present_moment(layer)));
}

static inline void bounce(Layer *layer, Touch *touch) {
    Arith *A = &layer->arith;
    A->used = 0;
    if (layer->blending)
        note_impulse(
            layer, touch,
            over(A, twice(A, neg(A, own_rate(layer, touch))), coupling(layer, touch, touch)));
    if (contact_is_rough(layer->world, touch->contact)) {
        grip(layer, touch);
        A->used = 0;
    }
    Rebound law = rebound_at(layer, touch->contact);
    if (contact_is_flat(layer->world, touch->contact))
        bounce_off_wall(layer, touch->contact, law);
    else if (touch->axis && contact_is_wall(layer->world, touch->contact))
        bounce_head_on(layer, touch, law);
    else if (touch->axis)
        bounce_along_axis(layer, touch, law);
    else
        bounce_obliquely(layer, touch, law);
}

/* Each flight becomes the one that leaves its point at `time` with the opposite velocity and spin.
 */
static inline void layer_reverse(Layer *layer, const Exact *time) {
    Arith *A = &layer->arith;
    Real when = sub(A, from_exact(A, time), load(&layer->shift));
    size_t used = A->used;
    for (uint32_t ball = 0; ball < layer->world->ball_count; ball++, A->used = used) {
        if (is_pocketed(layer, ball))
            continue;
        for (int k = 0; layer->spinners && k < world_spin_axes(layer->world); k++)
            store(&layer->spinners[ball].w[k], neg(A, load(&layer->spinners[ball].w[k])));
        Body *body = &layer->bodies[ball];
        Real elapsed = sub(A, when, from_double(A, body->epoch));
        Moment image = {body->epoch, twice(A, elapsed)};
        vector_store(body->x, position_of(layer, ball, image));
        vector_store(body->v, vector_scale(A, from_double(A, -1), velocity_at(layer, ball, image)));
    }
    walls_reverse(layer, time);
    if (REAL_IS_PLAIN) {
        layer->now.epoch = approx_from_exact(time).mid;
        store(&layer->now.delay, sub(A, when, from_double(A, layer->now.epoch)));
    }
}

/* Sets `struck` to the contacts that an event, which is about to be applied, computes with. One
 * ball is written as its contact with itself. */
static inline void layer_aim(Layer *layer, Event event) {
    EventKind kind = event_kind(event);
    uint32_t ball = event_contact(event).ball;
    layer->struck.count = 0;
    if (event_has_contact(event))
        LIST_PUSH(layer->struck, event_contact(event));
    else if (kind == EVENT_BOUNCE)
        LIST_PUSH(layer->struck, layer->touches.items[event_number(event)].contact);
    else if (kind == EVENT_DAMP || kind == EVENT_STAND || kind == EVENT_POCKET)
        LIST_PUSH(layer->struck, contact_alone(ball));
    else if (kind == EVENT_JOINT || kind == EVENT_STICK)
        for (size_t i = 0; i < layer->basis.count; i++)
            LIST_PUSH(layer->struck, layer->touches.items[layer->basis.items[i]].contact);
    else if (kind == EVENT_BLEND)
        for (size_t i = 0; i < layer->touch_count; i++)
            LIST_PUSH(layer->struck, layer->touches.items[i].contact);
    else if (kind == EVENT_COLLAPSE)
        for (const CollapseMap *map = layer->script->collapse; map; map = map->next)
            for (size_t i = 0; i < map->count; i++)
                LIST_PUSH(layer->struck, map->contacts[i]);
    else if (kind == EVENT_REVERSE)
        for (ball = 0; ball < layer->world->ball_count; ball++)
            LIST_PUSH(layer->struck, contact_alone(ball));
}

/* Returns whether it may have changed a flight. */
static inline bool layer_apply(Layer *layer, Event event) {
    Contact contact = event_contact(event);
    layer->arith.used = 0;
    if (event_has_contact(event) && event_is_head(event)) {
        layer->touch_count = 0;
        layer->now.known = false;
    }
    if (event_has_contact(event))
        add_touch(layer, event);
    switch (event_kind(event)) {
    case EVENT_CLOCK:
        layer->clock = event_time(event);
        return false;
    case EVENT_IMAGE:
        layer->image = event_image(event);
        return false;
    case EVENT_BASIS:
        LIST_PUSH(layer->basis, (uint32_t)event_number(event));
        return false;
    case EVENT_OPEN:
    case EVENT_TOUCH:
    case EVENT_FORK:
        return false;
    case EVENT_BOUNCE:
    case EVENT_COLLIDE:
        bounce(layer, &layer->touches.items[event_has_contact(event) ? 0 : event_number(event)]);
        break;
    case EVENT_JOINT:
        bounce_jointly(layer);
        break;
    case EVENT_STICK:
        begin_blend(layer);
        break;
    case EVENT_BLEND:
        end_blend(layer, event_number(event));
        break;
    case EVENT_DAMP:
        damp(layer, contact.ball);
        break;
    case EVENT_STAND:
        stand(layer, contact.ball, layer->script->stances.all.items[contact.other]);
        break;
    case EVENT_POCKET:
        pocket(layer, contact.ball);
        break;
    case EVENT_LAND:
        store(&layer->now.delay, land(layer, layer->touches.items[0].contact,
                                      (Grip)event_axis(event), impact_moment(layer)));
        break;
    case EVENT_COLLAPSE:
        collapse(layer);
        break;
    case EVENT_REVERSE:
        layer_reverse(layer, &layer->script->reversal_times[event_number(event)]);
        break;
    }
    layer->basis.count = 0;
    layer->meeting.known = false;
    return true;
}

#endif
