/* A row of balls lies between two walls or paddles that close in along it. Every impulse is along
 * the row, so it stays a row, and the sum S of its clearances falls at a constant rate U. When S
 * reaches zero, every ball has just one place to be.
 *
 * Before that the collisions can't accumulate, if there is one ball or they are elastic. Nor can
 * they end: the last would leave a contact open for good. For one ball that gravity bends by at
 * most d in the time that is left, that needs each bounce to leave it faster than d. It arrives at
 * a rate of U or more, so e*U > d will do. */
#include "collide/collapse.h"
#include "collide/ladder.h"
#include "number/linear.h"

enum { CRUSH_MAX_SIZE = 20000, CRUSH_WORK = 100000000 };

/* Whether a ball has just two contacts, which push it opposite ways along the first normal. */
static bool is_between(const CollapseMap *map, const carom_world *world, uint32_t ball,
                       Field *field) {
    EXACT_LOCAL(along);
    int contacts = 0;
    int pushes = 0;
    for (size_t i = 0; i < 2 * map->count; i++) {
        if (contact_side(map->contacts[i / 2], (int)(i % 2)) != ball)
            continue;
        exact_dot(&along, map->normals[i / 2], map->normals[0], (size_t)world->dimension, field);
        Sign sign = exact_sign(&along, field);
        if (sign == SIGN_UNKNOWN || !exact_are_parallel(map->normals[i / 2], map->normals[0],
                                                        (size_t)world->dimension, field))
            return false;
        contacts++;
        pushes += i % 2 ? -(int)sign : (int)sign;
    }
    return contacts == 2 && pushes == 0;
}

static bool is_a_row(const CollapseMap *map, const State *state, const Pattern *pattern,
                     Field *field) {
    const carom_world *world = state->world;
    size_t movable = 0;
    for (size_t i = 0; i < pattern->balls.count; i++) {
        uint32_t ball = pattern->balls.items[i];
        movable += !world_is_paddle(world, ball);
        if (!world_is_paddle(world, ball) && !is_between(map, world, ball, field))
            return false;
    }
    for (size_t i = 0; i < map->count; i++)
        if (movable > 1 ? !contact_is_elastic(world, map->contacts[i]) ||
                              state_pull(state, map->contacts[i]) != SIGN_ZERO
                        : contact_is_plastic(world, map->contacts[i]))
            return false;
    return map->count == movable + 1;
}

/* Any contacts but one are independent, and closing those closes the last. */
static bool fill_map(CollapseMap *map, const carom_world *world, Field *field) {
    size_t size = map->count - 1;
    Exact *gram = exact_array_new(2 * size * size);
    Exact *inverse = gram + size * size;
    collapse_gram(gram, map, size, world, field);
    bool found = exact_invert_definite(inverse, gram, size, field);
    for (size_t i = 0; i <= size; i++) {
        exact_set_si(&map->weights[i], 1);
        for (size_t j = 0; j <= size; j++)
            exact_set(&map->inverse[i * map->count + j],
                      i < size && j < size ? &inverse[i * size + j] : &EXACT_ZERO);
    }
    exact_array_free(gram, 2 * size * size);
    return found;
}

typedef struct Squeeze {
    Approx room, rate; /* S and -U */
    double drivers;    /* a bound on the sum of the speeds of the two ends along the row */
    double parting;    /* some contact's rate is no less */
    double softest;    /* no restitution is less */
} Squeeze;

static double size_along(const Exact *vector, const Exact *line, int dimension, Field *field) {
    EXACT_LOCAL(along);
    exact_dot(&along, vector, line, (size_t)dimension, field);
    Approx size = approx_from_exact(&along);
    return approx_upper((Approx){fabs(size.mid), size.rad});
}

static Squeeze measure(const CollapseMap *map, State *state, Field *field) {
    const carom_world *world = state->world;
    Squeeze squeeze = {.softest = 1};
    EXACT_LOCAL(e);
    for (size_t i = 0; i < map->count; i++) {
        Contact contact = map->contacts[i];
        Question question = {ASK_COLLAPSE_RATE, &state->now, .contact = contact, .touch = i};
        Approx rate = ladder_approx(state, &question);
        squeeze.rate = approx_add(squeeze.rate, rate);
        squeeze.parting = fmax(squeeze.parting, approx_lower(rate));
        question.quantity = ASK_COLLAPSE_GAP;
        arb_t gap;
        arb_init(gap);
        state_enclose(gap, state, &question, DBL_MANT_DIG);
        squeeze.room = approx_add(squeeze.room, approx_from_arb(gap));
        arb_clear(gap);
        contact_restitution_value(&e, world, contact, field);
        squeeze.softest = fmin(squeeze.softest, approx_lower(approx_from_exact(&e)));
        for (int side = 0; side < 2; side++)
            if (contact_side_is_fixed(world, contact, side))
                squeeze.drivers = approx_upper(
                    approx_add((Approx){squeeze.drivers, 0},
                               (Approx){size_along(contact_fixed_velocity(world, contact, side),
                                                   map->normals[i], world->dimension, field),
                                        0}));
    }
    return squeeze;
}

/* No ball gets further from where it is than S, and as far as an end goes. */
bool collapse_prove_crush(mag_t sway, CollapseMap *map, State *state, const Pattern *pattern) {
    const carom_world *world = state->world;
    SCOPED(field_clear) Field field = field_derive(&world->scope.field, CRUSH_MAX_SIZE, CRUSH_WORK);
    if (!collapse_read_normals(map, state, pattern, &field) ||
        !is_a_row(map, state, pattern, &field) || !fill_map(map, world, &field))
        return false;
    Squeeze squeeze = measure(map, state, &field);
    Approx left = approx_div(squeeze.room, approx_neg(squeeze.rate));
    double bend = 0;
    if (state_pull(state, map->contacts[0]) != SIGN_ZERO)
        bend = approx_upper(
            approx_mul(left, (Approx){size_along(forms_a(state->forms, map->contacts[0].ball),
                                                 map->normals[0], world->dimension, &field),
                                      0}));
    mag_set_d(sway, approx_upper(
                        approx_add(squeeze.room, approx_mul(left, (Approx){squeeze.drivers, 0}))));
    return approx_sign(squeeze.room) == SIGN_POSITIVE && squeeze.parting > bend &&
           approx_lower(approx_mul((Approx){-squeeze.softest, 0}, squeeze.rate)) > bend;
}
