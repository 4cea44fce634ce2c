/* Balls on a lattice in a square or a cube, with random velocities. */
#include "world/recipe.h"

#include "base/hash.h"

/* Each component of a velocity is a fraction of `speed`, from -1 to 1. The prime denominator makes
 * accidental ties rare. */
static void write_ball(Text *out, long index, long across, slong dimension, uint64_t key) {
    enum { PRIME = 999983 };
    text_printf(out, "  - {id: g%ld, position: [", index);
    for (slong k = 0, rest = index; k < dimension; k++, rest /= across)
        text_printf(out, "%s%ld.5*spacing", k ? ", " : "", (long)(rest % across));
    text_add(out, "], velocity: [");
    for (slong k = 0; k < dimension; k++)
        text_printf(out, "%s%ld/%d*speed", k ? ", " : "",
                    (long)hash_draw(hash_mix(key, (uint64_t)k), 2 * PRIME + 1) - PRIME, PRIME);
    text_add(out, "], radius: radius}\n");
}

static bool write_sizes(Text *out, const Order *order) {
    SCOPED(text_clear) Text room = {0};
    text_printf(&room, "(%s) - 2*(%s)", order_text(order, "spacing"), order_text(order, "radius"));
    return order_let(out, order, "radius", RANGE_POSITIVE) &&
           order_let(out, order, "spacing", RANGE_POSITIVE) &&
           order_let(out, order, "speed", RANGE_NOT_NEGATIVE) &&
           order_require(order, "each ball overlaps the next: raise --spacing or lower --radius",
                         &room);
}

static bool write_gas(Text *out, const Order *order) {
    slong dimension = 0;
    slong balls = 0;
    slong seed = 0;
    if (!order_count(&dimension, order, "dimension", 2, 3) ||
        !order_count(&balls, order, "balls", 1, MAX_RECIPE_BALLS) ||
        !order_count(&seed, order, "seed", 0, INT32_MAX))
        return false;
    bool flat = dimension == 2;
    text_printf(out,
                "# %s lattice, with random velocities (seed %ld).\nname: Gas of %ld %s%s\nlet:\n",
                flat ? "Discs start on a square" : "Spheres start on a cubic", (long)seed,
                (long)balls, flat ? "disc" : "sphere", balls == 1 ? "" : "s");
    if (!write_sizes(out, order))
        return false;
    long across = (long)n_root((ulong)balls - 1, (ulong)dimension) + 1;
    text_printf(out, "  side: %ld*spacing\n", across);
    if (!order_physics(out, order, dimension))
        return false;
    text_add(out, "balls:\n");
    for (long i = 0; i < balls; i++)
        write_ball(out, i, across, dimension, hash_mix(hash_mix(0, (uint64_t)seed), (uint64_t)i));
    write_box(out, dimension, NULL, (const char *[]){"side", "side", "side"});
    return true;
}

static const carom_recipe_option options[] = {
    {"dimension", "2", "2 for discs, 3 for spheres"},
    {"balls", "64", "balls in the box"},
    {"radius", "1", "the radius of each ball"},
    {"spacing", "4", "the distance between neighbours at the start"},
    {"speed", "1", "the most that a ball starts with along each axis"},
    {"seed", "1", "chooses the velocities"},
    GRAVITY_OPTION,
    RESTITUTION_OPTION,
    WALL_RESTITUTION_OPTION,
};

const Recipe recipe_gas = {
    {"gas", "discs in a square, or spheres in a cube", options, COUNT_OF(options), NULL},
    write_gas};
