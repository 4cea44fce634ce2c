#include "world/world.h"

#include <string.h>

static const char *const law_names[] = {
    [CAROM_LAW_ORDERED] = "ordered",
    [CAROM_LAW_RANDOM] = "random",
    [CAROM_LAW_SYMMETRIC] = "symmetric",
};

const char *carom_law_name(carom_law law) {
    return (size_t)law < COUNT_OF(law_names) ? law_names[law] : "unknown";
}

bool carom_law_parse(carom_law *law, const char *name, carom_error *error) {
    for (size_t i = 0; i < COUNT_OF(law_names); i++) {
        if (strcmp(name, law_names[i]) == 0) {
            *law = (carom_law)i;
            return true;
        }
    }
    error_set(error, "unknown law '%s'; the laws are", name);
    for (size_t i = 0; i < COUNT_OF(law_names); i++)
        error_append(error, "%s %s", i ? "," : "", law_names[i]);
    return false;
}

void carom_world_free(carom_world *world) {
    if (!world)
        return;
    for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        for (int k = 0; k < MAX_DIMENSION; k++) {
            exact_clear(&ball->position[k]);
            exact_clear(&ball->velocity[k]);
        }
        exact_clear(&ball->radius);
        exact_clear(&ball->mass);
        free(ball->id);
    }
    for (Wall *wall = world->walls; wall < world->walls + world->wall_count; wall++) {
        for (int k = 0; k < MAX_DIMENSION; k++)
            exact_clear(&wall->normal[k]);
        exact_clear(&wall->offset);
        free(wall->id);
    }
    for (int k = 0; k < MAX_DIMENSION; k++)
        exact_clear(&world->gravity[k]);
    restitutions_clear(&world->restitutions);
    exact_clear(&world->energy_kept);
    exact_clear(&world->speed_kept);
    exact_clear(&world->until);
    scope_clear(&world->scope);
    free(world->balls);
    free(world->walls);
    free(world->behind);
    free(world->doubt);
    free(world->file);
    free(world->name);
    free(world);
}

const char *carom_world_name(const carom_world *world) {
    return world->name;
}

int carom_world_dimension(const carom_world *world) {
    return world->dimension;
}

bool carom_world_has_units(const carom_world *world) {
    return world->scope.has_units;
}

bool carom_world_has_gravity(const carom_world *world) {
    return world->has_gravity;
}

carom_law carom_world_law(const carom_world *world) {
    return world->law;
}

size_t carom_world_ball_count(const carom_world *world) {
    return world->ball_count;
}

size_t carom_world_wall_count(const carom_world *world) {
    return world->wall_count;
}

const char *carom_world_id(const carom_world *world, size_t object) {
    if (object < world->ball_count)
        return world->balls[object].id;
    object -= world->ball_count;
    return object < world->wall_count ? world->walls[object].id : NULL;
}

static size_t largest_of(size_t largest, const Exact *forms, int count) {
    for (int k = 0; k < count; k++)
        largest = FLINT_MAX(largest, exact_size(&forms[k]));
    return largest;
}

size_t world_largest_form(const carom_world *world) {
    size_t largest = largest_of(0, world->gravity, world->dimension);
    largest = largest_of(largest, &world->speed_kept, 1);
    largest = largest_of(largest, world->restitutions.values.items,
                         (int)world->restitutions.values.count);
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        largest = largest_of(largest, ball->position, world->dimension);
        largest = largest_of(largest, ball->velocity, world->dimension);
        largest = largest_of(largest, &ball->radius, 1);
        largest = largest_of(largest, &ball->mass, 1);
    }
    for (const Wall *wall = world->walls; wall < world->walls + world->wall_count; wall++) {
        largest = largest_of(largest, wall->normal, world->dimension);
        largest = largest_of(largest, &wall->offset, 1);
    }
    return largest;
}
