#include "world/world.h"

#include "base/c_locale.h"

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
        if (is_word(name, law_names[i])) {
            *law = (carom_law)i;
            return true;
        }
    }
    error_set(error, "unknown law '%s'; the laws are", name);
    for (size_t i = 0; i < COUNT_OF(law_names); i++)
        error_append(error, "%s %s", i ? "," : "", law_names[i]);
    return false;
}

static void clear_all(Exact *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        exact_clear(&values[i]);
}

static void ball_clear(Ball *ball) {
    clear_all(ball->position, MAX_DIMENSION);
    clear_all(ball->velocity, MAX_DIMENSION);
    exact_array_free(ball->spin, ball->spin ? MAX_DIMENSION : 0);
    exact_clear(&ball->radius);
    exact_clear(&ball->mass);
    exact_clear(&ball->inertia);
    free(ball->id);
}

static void wall_clear(Wall *wall) {
    clear_all(wall->normal, MAX_DIMENSION);
    clear_all(wall->center, MAX_DIMENSION);
    clear_all(wall->velocity, MAX_DIMENSION);
    exact_clear(&wall->offset);
    exact_clear(&wall->radius);
    exact_clear(&wall->from);
    exact_clear(&wall->to);
    exact_array_free(wall->points, 2 * wall->point_count);
    free(wall->id);
}

void carom_world_free(carom_world *world) {
    if (!world)
        return;
    for (size_t i = 0; i < world->ball_count; i++)
        ball_clear(&world->balls[i]);
    for (size_t i = 0; i < world->wall_count + world->pocket_count; i++)
        wall_clear(&world->walls[i]);
    for (size_t i = 0; i < world->pieces.count; i++) {
        clear_all(world->pieces.items[i].vector, MAX_DIMENSION);
        clear_all(world->pieces.items[i].end, 2);
        exact_clear(&world->pieces.items[i].scalar);
    }
    free(world->pieces.items);
    clear_all(world->gravity, MAX_DIMENSION);
    clear_all(world->period, MAX_DIMENSION);
    coefficients_clear(&world->restitutions);
    coefficients_clear(&world->tangentials);
    coefficients_clear(&world->frictions);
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
    return object < world->wall_count + world->pocket_count ? world->walls[object].id : NULL;
}

size_t carom_world_pocket_count(const carom_world *world) {
    return world->pocket_count;
}

bool carom_world_has_spin(const carom_world *world) {
    return world->has_spin;
}

int carom_world_spin_axes(const carom_world *world) {
    return world_spin_axes(world);
}

bool carom_world_is_periodic(const carom_world *world, int axis) {
    return axis >= 0 && axis < world->dimension && !exact_is_zero(&world->period[axis]);
}

void world_mobility(Exact *out, const carom_world *world, size_t ball, Field *field) {
    if (world->balls[ball].is_paddle)
        exact_set_si(out, 0);
    else
        exact_inv(out, &world->balls[ball].mass, field);
}

static size_t largest_of(size_t largest, const Exact *forms, int count) {
    for (int k = 0; k < count; k++)
        largest = FLINT_MAX(largest, exact_size(&forms[k]));
    return largest;
}

size_t world_find_largest_form(const carom_world *world) {
    size_t largest = largest_of(0, world->gravity, world->dimension);
    largest = largest_of(largest, &world->speed_kept, 1);
    largest = largest_of(largest, world->period, world->dimension);
    const Coefficients *tables[] = {&world->restitutions, &world->tangentials, &world->frictions};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        largest = largest_of(largest, tables[i]->values.items, (int)tables[i]->values.count);
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        largest = largest_of(largest, ball->position, world->dimension);
        largest = largest_of(largest, ball->velocity, world->dimension);
        largest = largest_of(largest, &ball->radius, 1);
        largest = largest_of(largest, &ball->mass, 1);
        largest = largest_of(largest, ball_spin(ball), world_spin_axes(world));
        largest = largest_of(largest, &ball->inertia, 1);
    }
    for (size_t i = 0; i < world->pieces.count; i++) {
        const Piece *piece = &world->pieces.items[i];
        largest = largest_of(largest, piece->vector, world->dimension);
        largest = largest_of(largest, &piece->scalar, 1);
        largest = largest_of(largest, world->walls[piece->wall].velocity, world->dimension);
    }
    return largest;
}
