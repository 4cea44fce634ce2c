/* The sizes in a world that never change, as digits. */
#include <carom/export.h>

#include "number/decimal.h"
#include "world/world.h"

enum { MAX_FORM = 400 };

static bool digits_of(carom_number *out, const Exact *x, int digits) {
    *out = (carom_number){0};
    return x && digits >= 1 && digits <= CAROM_MAX_DIGITS &&
           decimal_from_exact(out, x, digits, MAX_FORM);
}

bool carom_world_radius(const carom_world *world, size_t ball, int digits, carom_number *out) {
    return digits_of(out, ball < world->ball_count ? &world->balls[ball].radius : NULL, digits);
}

bool carom_world_mass(const carom_world *world, size_t ball, int digits, carom_number *out) {
    return digits_of(
        out,
        ball < world->ball_count && !world->balls[ball].is_paddle ? &world->balls[ball].mass : NULL,
        digits);
}

bool carom_world_period(const carom_world *world, int axis, int digits, carom_number *out) {
    return digits_of(out, carom_world_is_periodic(world, axis) ? &world->period[axis] : NULL,
                     digits);
}

/* 1 if the wall lies across the axis below all the balls, -1 if above them all, and otherwise 0.
 * Paddles pass through it, and don't count. */
static int inward_along(const carom_world *world, size_t wall, int axis, Field *field) {
    const Exact *normal = world->walls[wall].normal;
    if (world->walls[wall].shape != WALL_PLANE || world->walls[wall].motion != 0)
        return 0;
    for (int k = 0; k < world->dimension; k++)
        if (k != axis && !exact_is_zero(&normal[k]))
            return 0;
    bool sides[2] = {false, false};
    for (size_t ball = 0; ball < world->ball_count; ball++)
        sides[world_is_behind(world, ball, wall)] |= !world_is_paddle(world, ball);
    if (sides[0] == sides[1])
        return 0;
    return (exact_sign(&normal[axis], field) == SIGN_NEGATIVE) == sides[1] ? 1 : -1;
}

/* Sets `ends`, which start lost, to where the nearest wall on each side crosses the axis. */
static void find_ends(Exact ends[2], const carom_world *world, int axis, Field *field) {
    EXACT_LOCAL(place);
    if (!exact_is_zero(&world->period[axis])) {
        exact_set_si(&ends[0], 0);
        exact_set(&ends[1], &world->period[axis]);
    }
    for (size_t w = 0; w < world->wall_count; w++) {
        int inward = inward_along(world, w, axis, field);
        if (inward == 0)
            continue;
        Exact *end = &ends[inward < 0];
        exact_mul(&place, &world->walls[w].offset, &world->walls[w].normal[axis], field);
        if (exact_is_lost(end) ||
            exact_compare(&place, end, field) == (inward > 0 ? SIGN_POSITIVE : SIGN_NEGATIVE))
            exact_set(end, &place);
    }
}

bool carom_world_box(const carom_world *world, int digits, carom_number corner[3],
                     carom_number sides[3]) {
    Field limits = field_for_input();
    SCOPED(field_clear)
    Field field = field_derive(&world->scope.field, limits.max_size, limits.work);
    for (int k = 0; k < MAX_DIMENSION; k++)
        corner[k] = sides[k] = (carom_number){0};
    bool closed = true;
    for (int k = 0; closed && k < world->dimension; k++) {
        Exact ends[2] = {EXACT_LOST, EXACT_LOST};
        find_ends(ends, world, k, &field);
        exact_sub(&ends[1], &ends[1], &ends[0], &field);
        closed = digits_of(&corner[k], &ends[0], digits) && digits_of(&sides[k], &ends[1], digits);
        exact_clear(&ends[0]);
        exact_clear(&ends[1]);
    }
    for (int k = 0; !closed && k < MAX_DIMENSION; k++) {
        carom_number_clear(&corner[k]);
        carom_number_clear(&sides[k]);
    }
    return closed;
}
