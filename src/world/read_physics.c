/* The keys that say how balls fly, and how much energy they keep. */
#include "world/reader.h"

static bool read_gravity(Reader *reader) {
    carom_world *world = reader->world;
    const Node *node = node_get(reader->document->root, "gravity");
    for (int k = 0; k < MAX_DIMENSION; k++)
        world->gravity[k] = EXACT_ZERO;
    if (node && !read_vector(world->gravity, reader, node, &DIMENSION_ACCELERATION, "'gravity'"))
        return false;
    for (int k = 0; k < world->dimension; k++) {
        Sign sign = exact_sign(&world->gravity[k], reader_field(reader));
        if (sign == SIGN_UNKNOWN)
            return document_fail(reader->document, node, reader->error,
                                 "a coordinate of 'gravity' can't be told from zero");
        if (sign == SIGN_ZERO)
            exact_set_si(&world->gravity[k], 0);
        world->has_gravity = world->has_gravity || sign != SIGN_ZERO;
    }
    return true;
}

static bool read_periods(Reader *reader) {
    carom_world *world = reader->world;
    const Node *node = node_get(reader->document->root, "periodic");
    for (int k = 0; k < MAX_DIMENSION; k++)
        world->period[k] = EXACT_ZERO;
    if (node && world->has_unknowns)
        return reader_bar_unknowns(
            reader, node,
            "a world with a periodic box: the images that a ball may meet would have no bound");
    if (node && (node->kind != NODE_LIST || node->count != (size_t)world->dimension))
        return document_fail(reader->document, node, reader->error,
                             "'periodic' must be the %d sides of the box, with null for a "
                             "direction that is open, as in [10, %snull]",
                             world->dimension, world->dimension == 3 ? "10, " : "");
    for (int k = 0; node && k < world->dimension; k++) {
        if (node->items[k]->kind == NODE_NULL)
            continue;
        if (!read_positive(&world->period[k], reader, node->items[k], &DIMENSION_LENGTH, false,
                           "a side of 'periodic'"))
            return false;
        world->rough_period[k] = approx_from_exact(&world->period[k]);
        world->is_periodic = true;
    }
    return true;
}

bool read_physics(Reader *reader, size_t object_count) {
    return read_gravity(reader) && read_periods(reader) && read_coefficients(reader, object_count);
}

static bool has_friction(const carom_world *world) {
    const Coefficients *table = &world->frictions;
    bool some = table->values.count != 1 || !exact_is_zero(&table->values.items[0]);
    for (size_t i = 0; i < world->ball_count + world->wall_count; i++)
        some = some || table->own[i] == UNLIMITED;
    for (size_t i = 0; i < table->overrides.count; i++)
        some = some || table->overrides.items[i].value == UNLIMITED;
    return some;
}

/* A slip that is only ever kept or turned round, with no cap, keeps its energy. */
static void find_roughness(carom_world *world) {
    const Coefficients *slips = &world->tangentials;
    size_t kinds = slips->values.count;
    world->is_rough = !exact_is_si(&slips->values.items[kinds - 1], -1) && has_friction(world);
    world->has_spin = world->has_spin || world->is_rough;
    bool whole = exact_is_si(&slips->values.items[kinds - 1], 1) &&
                 (kinds == 1 || (kinds == 2 && exact_is_si(&slips->values.items[0], -1) &&
                                 slips->combine != COMBINE_MEAN));
    world->is_elastic = !world->is_damped && coefficients_are_one(&world->restitutions) &&
                        (!world->is_rough || (whole && world->frictions.values.count == 0));
}

bool read_energy_kept(Reader *reader) {
    carom_world *world = reader->world;
    const Node *node = node_get(reader->document->root, "energy_kept");
    exact_set_si(&world->energy_kept, 1);
    if (node && !read_share(&world->energy_kept, reader, node, 0, "'energy_kept'"))
        return false;
    exact_sqrt(&world->speed_kept, &world->energy_kept, reader_field(reader));
    world->is_damped = !exact_is_si(&world->energy_kept, 1);
    world->may_stick =
        exact_is_zero(&world->energy_kept) || exact_is_zero(&world->restitutions.values.items[0]);
    find_roughness(world);
    if (world->is_damped && !coefficients_are_one(&world->restitutions))
        return document_fail(reader->document, node, reader->error,
                             "'energy_kept' scales an elastic bounce, so it can't be combined with "
                             "a restitution below 1");
    if (world->is_damped && world->is_driven)
        return document_fail(reader->document, node, reader->error,
                             "'energy_kept' can't be combined with a moving wall or paddle: a "
                             "ball that it slows might not get away from one; use 'restitution'");
    return !exact_is_lost(&world->speed_kept) ||
           document_fail(reader->document, node, reader->error,
                         "the root of 'energy_kept' is past the limit on exact values");
}
