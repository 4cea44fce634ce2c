/* What the proofs along fixed normals share. */
#include "collide/collapse.h"
#include "number/linear.h"

/* Each bounce must leave a ball on the walls that hold it. */
static bool keeps_stances(const State *state, Contact contact, const Exact *normal, Field *field) {
    const carom_world *world = state->world;
    EXACT_LOCAL(across);
    for (int side = 0; side < contact_balls(world, contact); side++) {
        const Contacts *held = &state->stances[contact_side(contact, side)]->walls;
        for (size_t i = 0; i < held->count; i++) {
            exact_dot(&across, normal, contact_piece(world, held->items[i])->vector,
                      (size_t)world->dimension, field);
            if (held->items[i].other != contact.other && exact_sign(&across, field) != SIGN_ZERO)
                return false;
        }
    }
    return true;
}

/* As time passes, a round contact's normal is fixed if its two sides move along it. They go on
 * doing so if every normal is along the same line. */
static bool stays_fixed(const CollapseMap *map, size_t index, State *state, Field *field) {
    Contact contact = map->contacts[index];
    const Exact *normal = map->normals[index];
    size_t dimension = (size_t)state->world->dimension;
    if (state_is_curved(state, contact) || !keeps_stances(state, contact, normal, field))
        return false;
    if (contact_is_flat(state->world, contact))
        return true;
    SCOPED(flight_clear) Flight relative = {0};
    for (int k = 0; k < state->world->dimension; k++)
        forms_answer(&relative.v[k], state->forms,
                     &(Question){ASK_DRIFT, &state->now, .contact = contact, .axis = k});
    bool fixed = exact_are_parallel(relative.v, normal, dimension, field);
    for (size_t j = 0; fixed && j < map->count; j++)
        fixed = exact_are_parallel(map->normals[j], normal, dimension, field);
    return fixed;
}

bool collapse_read_normals(CollapseMap *map, State *state, const Pattern *pattern, Field *field) {
    bool sound = true;
    map->count = pattern->count;
    map->instant = pattern->instant;
    for (size_t i = 0; i < map->count; i++) {
        map->contacts[i] = pattern->contacts[i]->contact;
        sound = sound && !contact_is_rough(state->world, map->contacts[i]);
        for (int k = 0; k < state->world->dimension; k++) {
            exact_set(&map->normals[i][k], &pattern->contacts[i]->normal[k]);
            sound = sound && exact_is_closed(&map->normals[i][k]);
        }
    }
    for (size_t i = 0; sound && !map->instant && i < map->count; i++)
        sound = stays_fixed(map, i, state, field);
    return sound;
}

void collapse_gram(Exact *out, const CollapseMap *map, size_t size, const carom_world *world,
                   Field *field) {
    for (size_t i = 0; i < size; i++)
        for (size_t j = 0; j < size; j++)
            contact_coupling(&out[i * size + j], world, map->contacts[i], map->normals[i],
                             map->contacts[j], map->normals[j], field);
}
