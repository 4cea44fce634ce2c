#include "collide/contact.h"

#include "number/linear.h"

void contact_reach(Exact *out, const carom_world *world, Contact contact, Field *field) {
    const Exact *own = &world->balls[contact.ball].radius;
    if (!contact_is_wall(world, contact)) {
        exact_add(out, own, &world->balls[contact.other].radius, field);
        return;
    }
    const Piece *piece = contact_piece(world, contact);
    (piece->behind ? exact_sub : exact_add)(out, &piece->scalar,
                                            piece_is_solid(piece) ? own : &EXACT_ZERO, field);
}

void contact_coupling(Exact *out, const carom_world *world, Contact a, const Exact *a_normal,
                      Contact b, const Exact *b_normal, Field *field) {
    EXACT_LOCAL(weight);
    EXACT_LOCAL(mobility);
    for (int k = 0; k < 2 * contact_balls(world, a); k++) {
        if (contact_side(a, k / 2) != contact_side(b, k % 2))
            continue;
        world_mobility(&mobility, world, contact_side(a, k / 2), field);
        (k / 2 == k % 2 ? exact_add : exact_sub)(&weight, &weight, &mobility, field);
    }
    exact_set_si(out, 0);
    if (exact_is_zero(&weight))
        return;
    exact_dot(out, a_normal, b_normal, (size_t)world->dimension, field);
    exact_mul(out, out, &weight, field);
    exact_unmask_rational(out, field);
}

const Exact *contact_fixed_velocity(const carom_world *world, Contact contact, int side) {
    uint32_t object = contact_side(contact, side);
    return object < world->ball_count ? world->balls[object].velocity
                                      : world->walls[contact_piece(world, contact)->wall].velocity;
}

/* A particle reaches a plane with its centre, but never meets a ball on the other side. */
static bool is_walled_off(const carom_world *world, Contact pair) {
    return (world_is_particle(world, pair.ball) || world_is_particle(world, pair.other)) &&
           memcmp(&world->behind[pair.ball * world->plane_count],
                  &world->behind[pair.other * world->plane_count], world->plane_count) != 0;
}

/* A ball that is larger than a hollow meets its ends first; and one that just fits a narrow one is
 * closing on an end if on any of it. A particle meets a corner only where it meets a face. Sizes
 * that can't be told apart are left for later questions to stumble on. */
bool contact_is_possible(const carom_world *world, Contact contact) {
    int fixed = contact_side_is_fixed(world, contact, 0) + contact_side_is_fixed(world, contact, 1);
    if (!contact_is_wall(world, contact))
        return fixed == 1 ||
               (fixed == 0 && !(world->has_particles && is_walled_off(world, contact)));
    const Piece *piece = contact_piece(world, contact);
    if (fixed == 2 || (piece_is_corner(piece) && world_is_particle(world, contact.ball)))
        return false;
    if (!piece_is_hollow(piece))
        return true;
    SCOPED(field_clear) Field field = field_for_input();
    Sign excess = exact_compare(&world->balls[contact.ball].radius, &piece->scalar, &field);
    return excess != SIGN_POSITIVE && !(excess == SIGN_ZERO && piece->narrow);
}
