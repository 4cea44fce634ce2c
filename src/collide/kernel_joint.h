/* Bounces at several contacts at once. Include one of number/real_*.h first.
 *
 * The impulses that bring a basis of contacts to rest solve G*p = -u, for their rates u and the
 * Gram matrix G of their directions in the mass metric. Twice those impulses reflect the
 * velocities. */
#ifndef CAROM_COLLIDE_KERNEL_JOINT_H
#define CAROM_COLLIDE_KERNEL_JOINT_H

#include "collide/kernel_bounce.h"

/* A positive multiple of the normal, which points from the ball to the other object. */
static inline Vector touch_direction(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    if (contact_is_flat(layer->world, touch->contact))
        return vector_scale(A, by_side(layer, touch->contact, from_double(A, -1)),
                            wall_normal(layer, touch->contact));
    Vector direction = vector_load(touch->apart, layer->dimension);
    for (int k = 0; k < layer->dimension && touch->axis; k++)
        direction.at[k] = from_double(A, k != axis_of(touch) ? 0 : (touch->axis > 0 ? 1 : -1));
    return direction;
}

/* The other object's velocity relative to the ball, along a direction. */
static inline Real touch_rate(Layer *layer, Contact contact, Vector direction) {
    return dot(&layer->arith, direction, relative_velocity(layer, contact, impact_moment(layer)));
}

/* The length of the contact's direction. */
static inline Real touch_length(Layer *layer, const Touch *touch) {
    if (!is_oblique(layer, touch))
        return from_double(&layer->arith, 1);
    return REAL_IS_PLAIN || contact_is_of_particles(layer->world, touch->contact)
               ? root(&layer->arith, apart_squared(layer, touch))
               : reach_of(layer, touch->contact);
}

static inline Vector touch_normal(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    return vector_scale(A, over(A, from_double(A, 1), touch_length(layer, touch)),
                        touch_direction(layer, touch));
}

/* 1 + e times the reduced mass, times the closing speed. */
static inline Real touch_impulse(Layer *layer, const Touch *touch) {
    Arith *A = &layer->arith;
    Contact contact = touch->contact;
    Real mobility = mobility_of(layer, contact.ball);
    if (!contact_is_wall(layer->world, contact))
        mobility = add(A, mobility, mobility_of(layer, contact.other));
    Real speed = neg(A, touch_rate(layer, contact, touch_normal(layer, touch)));
    return rebounded(A, rebound_at(layer, contact), over(A, speed, mobility));
}

/* The change in one contact's rate from a unit impulse at another. */
static inline Real coupling(Layer *layer, const Touch *a, const Touch *b) {
    Arith *A = &layer->arith;
    Real weight = from_double(A, 0);
    for (int i = 0; i < contact_balls(layer->world, a->contact); i++) {
        uint32_t ball = contact_side(a->contact, i);
        for (int j = 0; j < 2; j++)
            if (contact_side(b->contact, j) == ball)
                weight = (i == j ? add : sub)(A, weight, mobility_of(layer, ball));
    }
    if (is_zero(weight))
        return weight;
    return mul(A, weight, dot(A, touch_direction(layer, a), touch_direction(layer, b)));
}

static inline Real own_rate(Layer *layer, const Touch *touch) {
    return touch_rate(layer, touch->contact, touch_direction(layer, touch));
}

/* target -= a*b, with no room used up. */
static inline void cell_submul(Arith *A, Cell *target, Real a, Real b) {
    size_t used = A->used;
    store(target, sub(A, load(target), mul(A, a, b)));
    A->used = used;
}

/* Gaussian elimination on the upper triangle. G is positive definite, so no pivot is zero. */
static inline void solve_definite(Arith *A, Cell *matrix, Cell *values, size_t count) {
    size_t used = A->used;
    for (size_t i = 0; i < count; i++) {
        const Cell *row = matrix + i * count;
        for (size_t j = i + 1; j < count; j++, A->used = used) {
            if (is_zero(load(&row[j])))
                continue;
            Real factor = over(A, load(&row[j]), load(&row[i]));
            for (size_t k = j; k < count; k++)
                cell_submul(A, &matrix[j * count + k], factor, load(&row[k]));
            cell_submul(A, &values[j], factor, load(&values[i]));
        }
    }
    for (size_t i = count; i-- > 0; A->used = used) {
        for (size_t k = i + 1; k < count; k++)
            cell_submul(A, &values[i], load(&matrix[i * count + k]), load(&values[k]));
        store(&values[i], over(A, load(&values[i]), load(&matrix[i * count + i])));
    }
}

/* Solves G*p = -u for a basis; or with `given`, G*p = that contact's couplings with it. */
static inline const Cell *joint_solve(Layer *layer, const Indices *basis, const Touch *given) {
    Arith *A = &layer->arith;
    Joint *joint = &layer->joint;
    size_t count = basis->count;
    while (joint->cells.count < count * (count + 1)) {
        Cell cell;
        cell_init(&cell);
        LIST_PUSH(joint->cells, cell);
    }
    size_t used = A->used;
    for (size_t i = 0; i < count; i++) {
        const Touch *touch = &layer->touches.items[basis->items[i]];
        store(&joint->cells.items[i],
              given ? coupling(layer, touch, given) : neg(A, own_rate(layer, touch)));
        for (size_t j = i; j < count; j++, A->used = used)
            store(&joint->cells.items[count * (i + 1) + j],
                  coupling(layer, touch, &layer->touches.items[basis->items[j]]));
    }
    if (count > 0)
        solve_definite(A, joint->cells.items + count, joint->cells.items, count);
    joint->serial = 0;
    return joint->cells.items;
}

/* The impulses for a basis. A serial of 0 is never taken for one that has been solved. */
static inline const Cell *joint_impulses(Layer *layer, const Indices *basis, uint64_t serial) {
    if (serial == 0 || serial != layer->joint.serial)
        joint_solve(layer, basis, NULL);
    layer->joint.serial = serial;
    return layer->joint.cells.items;
}

static inline Real joint_share(Layer *layer, const Basis *basis, const Touch *touch, int place) {
    Arith *A = &layer->arith;
    const Cell *weights = joint_solve(layer, &basis->touches, touch);
    if (place >= 0)
        return load(&weights[place]);
    Real whole = coupling(layer, touch, touch);
    Cell *rest = fresh(A);
    store(rest, whole);
    for (size_t i = 0, used = A->used; i < basis->touches.count; i++, A->used = used)
        cell_submul(A, rest, load(&weights[i]),
                    coupling(layer, touch, &layer->touches.items[basis->touches.items[i]]));
    return over(A, load(rest), whole);
}

/* A contact's place in a basis, or the size of the basis. */
static inline size_t place_in(const Basis *basis, size_t touch) {
    size_t place = 0;
    while (place < basis->touches.count && basis->touches.items[place] != touch)
        place++;
    return place;
}

static inline Real joint_slack(Layer *layer, const Basis *basis, size_t touch) {
    Arith *A = &layer->arith;
    const Cell *impulses = joint_impulses(layer, &basis->touches, basis->serial);
    if (place_in(basis, touch) < basis->touches.count)
        return load(&impulses[place_in(basis, touch)]);
    Cell *closing = fresh(A);
    store(closing, neg(A, own_rate(layer, &layer->touches.items[touch])));
    size_t used = A->used;
    for (size_t i = 0; i < basis->touches.count; i++, A->used = used)
        cell_submul(A, closing, load(&impulses[i]),
                    coupling(layer, &layer->touches.items[touch],
                             &layer->touches.items[basis->touches.items[i]]));
    return neg(A, load(closing));
}

/* Gives a contact's balls opposite kicks and shifts, each over its mass. */
static inline void repel(Layer *layer, Contact contact, Vector kick, Vector shift) {
    Arith *A = &layer->arith;
    for (int side = 0; side < contact_balls(layer->world, contact); side++) {
        uint32_t ball = contact_side(contact, side);
        Real mobility = mobility_of(layer, ball);
        deflect(layer, ball, side ? mobility : neg(A, mobility), kick, shift);
    }
}

static inline void note_impulse(Layer *layer, Touch *touch, Real impulse) {
    if (layer->blending)
        store(&touch->given, add(&layer->arith, load(&touch->given), impulse));
}

/* The impulse is in units of the contact's direction. */
static inline void push(Layer *layer, Touch *touch, Real impulse) {
    Arith *A = &layer->arith;
    rebase(layer, touch->contact, layer->now.epoch);
    Vector kick = vector_scale(A, impulse, touch_direction(layer, touch));
    repel(layer, touch->contact, kick, vector_scale(A, neg(A, load(&layer->now.delay)), kick));
    note_impulse(layer, touch, impulse);
}

static inline void bounce_jointly(Layer *layer) {
    Arith *A = &layer->arith;
    const Cell *impulses = joint_impulses(layer, &layer->basis, 0);
    for (size_t i = 0; i < layer->basis.count; i++) {
        A->used = 0;
        push(layer, &layer->touches.items[layer->basis.items[i]], twice(A, load(&impulses[i])));
    }
}

/* The perfectly inelastic result is the one that the basis's impulses give. */
static inline void begin_blend(Layer *layer) {
    const Cell *impulses = joint_impulses(layer, &layer->basis, 0);
    Real zero = from_double(&layer->arith, 0);
    for (size_t i = 0; i < layer->touch_count; i++) {
        store(&layer->touches.items[i].plastic, zero);
        store(&layer->touches.items[i].given, zero);
    }
    for (size_t i = 0; i < layer->basis.count; i++)
        store(&layer->touches.items[layer->basis.items[i]].plastic, load(&impulses[i]));
    layer->blending = true;
}

/* From the elastic result, goes the share 1 - e of the way to the inelastic one. */
static inline void end_blend(Layer *layer, size_t softest) {
    Arith *A = &layer->arith;
    Real share = from_double(A, 1);
    if (softest < layer->touch_count)
        share = sub(A, share, restitution_at(layer, layer->touches.items[softest].contact));
    for (size_t i = 0, used = A->used; i < layer->touch_count; i++, A->used = used) {
        Touch *touch = &layer->touches.items[i];
        push(layer, touch,
             copy(A, mul(A, share, sub(A, load(&touch->plastic), load(&touch->given)))));
    }
    layer->blending = false;
}

#endif
