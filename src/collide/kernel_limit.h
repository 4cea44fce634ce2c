/* Coming to rest: a change of stance, a pocket, and the limit of a collapse. Include one of
 * number/real_*.h first. docs/proofs.md sums the series. */
#ifndef CAROM_COLLIDE_KERNEL_LIMIT_H
#define CAROM_COLLIDE_KERNEL_LIMIT_H

#include "collide/collapse_map.h"
#include "collide/kernel_hop.h"

/* A ball that walls hold has no motion across them. Saying so gives a coordinate its closed form
 * back, where a wall is across an axis, and rids plain floats of their rounding. */
static inline void hold(Layer *layer, uint32_t ball, const Stance *stance) {
    Arith *A = &layer->arith;
    if (REAL_IS_PLAIN && !layer->world->has_moving_walls) {
        Vector along = velocity_of(layer, ball);
        for (int k = 0; k < layer->dimension; k++)
            along.at[k] =
                dot(A, vector_from_exact(layer, stance->along[k]), velocity_of(layer, ball));
        vector_store(layer->bodies[ball].v, along);
    }
    for (size_t i = 0; i < stance->walls.count; i++, A->used = 0) {
        Contact held = stance_wall(stance, ball, i);
        if (REAL_IS_PLAIN || sole_axis(wall_normal(layer, held)) >= 0)
            flatten(layer, held);
    }
}

/* An acceleration that changes by da at a delay s moves the velocity by -da*s, and the position by
 * da*s^2/2. */
static inline void stand(Layer *layer, uint32_t ball, const Stance *stance) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[ball];
    Real s = load(&layer->now.delay);
    for (int k = 0; layer->falls && k < layer->dimension; k++) {
        Real da = sub(A, from_exact(A, &stance->acceleration[k]), load(&layer->falls[ball].a[k]));
        if (sign_of(A, da) == SIGN_ZERO)
            continue;
        Real gain = copy(A, mul(A, da, s));
        store(&body->v[k], sub(A, load(&body->v[k]), gain));
        store(&body->x[k], add(A, load(&body->x[k]), mul(A, gain, half(A, s))));
    }
    hold(layer, ball, stance);
    fall_set(layer, ball, stance);
}

static inline void pocket(Layer *layer, uint32_t ball) {
    Arith *A = &layer->arith;
    layer->exits[ball].taken = true;
    store(&layer->exits[ball].time,
          add(A, time_since(A, impact_moment(layer), 0), load(&layer->shift)));
}

/* The clearance along a fixed normal of a collapse, and its rate. */
typedef struct Closure {
    Real gap[MOST_COLLAPSING];
    Real rate[MOST_COLLAPSING];
} Closure;

static inline Closure closure_at(Layer *layer, const CollapseMap *map, Moment origin) {
    Arith *A = &layer->arith;
    Closure closure = {0};
    for (size_t i = 0; i < map->count; i++) {
        Cell *gap = fresh(A);
        Cell *rate = fresh(A);
        size_t used = A->used;
        Contact contact = map->contacts[i];

        Vector normal = vector_from_exact(layer, map->normals[i]);
        bool wall = contact_is_flat(layer->world, contact);
        store(gap, wall ? wall_clearance(layer, contact, origin)
                        : sub(A, dot(A, normal, separation(layer, contact, origin)),
                              by_bend(layer, contact, reach_of(layer, contact))));
        store(rate, wall ? wall_rate(layer, contact, origin)
                         : dot(A, normal, relative_velocity(layer, contact, origin)));
        closure.gap[i] = load(gap);
        closure.rate[i] = load(rate);
        A->used = used;
    }
    return closure;
}

static inline Real weighed(Arith *A, const Exact *weights, const Real *values, size_t count) {
    Real sum = from_double(A, 0);
    for (size_t i = 0; i < count; i++)
        sum = add(A, sum, mul(A, from_exact(A, &weights[i]), values[i]));
    return sum;
}

static inline Moment collapse_moment(Layer *layer, double epoch) {
    Arith *A = &layer->arith;
    const CollapseMap *map = layer->script->collapse;
    if (map->instant)
        return present_moment(layer);
    Closure closure = closure_at(layer, map, moment_at(A, epoch));
    return (Moment){epoch, neg(A, over(A, weighed(A, map->weights, closure.gap, map->count),
                                       weighed(A, map->weights, closure.rate, map->count)))};
}

/* The present is the limit. */
static inline void close_up(Layer *layer, const CollapseMap *map) {
    Arith *A = &layer->arith;
    for (size_t i = 0; i < map->count; i++) {
        A->used = 0;
        rebase(layer, map->contacts[i], layer->now.epoch);
    }
    Closure closure = closure_at(layer, map, impact_moment(layer));
    for (size_t i = 0, used = A->used; i < map->count; i++, A->used = used) {
        Vector normal = vector_from_exact(layer, map->normals[i]);
        Real impulse = neg(A, weighed(A, map->inverse + i * map->count, closure.rate, map->count));
        Real shift = neg(A, mul(A, impulse, load(&layer->now.delay)));
        if (!map->instant)
            shift =
                sub(A, shift, weighed(A, map->inverse + i * map->count, closure.gap, map->count));
        repel(layer, map->contacts[i], vector_scale(A, impulse, normal),
              vector_scale(A, shift, normal));
    }
}

static inline void collapse(Layer *layer) {
    Moment limit = collapse_moment(layer, REAL_IS_EXACT ? 0 : layer->clock);
    store(&layer->now.delay, limit.delay);
    layer->now.epoch = limit.epoch;
    layer->now.known = true;
    for (const CollapseMap *map = layer->script->collapse; map; map = map->next)
        close_up(layer, map);
}

#endif
