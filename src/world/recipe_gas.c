/* Balls on a lattice in a box with walls or a periodic one, with random velocities. */
#include "world/recipe.h"

#include "base/hash.h"

enum { PRIME = 999983 };

/* Each component of a velocity is this over PRIME, times `speed`. The prime makes accidental ties
 * rare. */
static long draw_velocity(slong seed, long ball, slong axis) {
    uint64_t key = hash_mix(hash_mix(0, (uint64_t)seed), (uint64_t)ball);
    return (long)hash_draw(hash_mix(key, (uint64_t)axis), 2 * PRIME + 1) - PRIME;
}

static void write_ball(Text *out, long index, long across, slong dimension, slong seed) {
    text_printf(out, "  - {id: g%ld, position: [", index);
    for (slong k = 0, rest = index; k < dimension; k++, rest /= across)
        text_printf(out, "%s%ld.5*spacing", k ? ", " : "", (long)(rest % across));
    text_add(out, "], velocity: [");
    for (slong k = 0; k < dimension; k++)
        text_printf(out, "%s%ld/%d*speed", k ? ", " : "", draw_velocity(seed, index, k), PRIME);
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
        write_ball(out, i, across, dimension, seed);
    write_box(out, dimension, NULL, (const char *[]){"side", "side", "side"});
    return true;
}

/* A periodic gas. In space, its sites are the points of a cubic grid whose indices have an even
 * sum. */
typedef struct Fluid {
    slong dimension, balls, seed;
    Honeycomb comb;
    long across; /* of that grid */
    long sites;
} Fluid;

static bool let_lattice(Text *out, const Order *order, const Fluid *fluid) {
    bool flat = fluid->dimension == 2;
    long balls = fluid->balls;
    SCOPED(text_clear) Text room = {0};
    SCOPED(text_clear) Text complaint = {0};
    text_printf(&room, "%ld/%ld*pi/sqrt(%d) - (%s)", balls, fluid->sites, flat ? 12 : 18,
                order_text(order, "packing"));
    text_printf(&complaint,
                "each ball overlaps the next: %ld on a lattice of %ld sites allow a --packing of "
                "up to %ld/%ld*pi/sqrt(%d)",
                balls, fluid->sites, balls, fluid->sites, flat ? 12 : 18);
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "packing", RANGE_POSITIVE) ||
        !order_let(out, order, "speed", RANGE_NOT_NEGATIVE) ||
        !order_require(order, text_string(&complaint), &room))
        return false;
    if (flat)
        text_printf(
            out, "  spacing: radius*sqrt(%ld/%ld*2*pi/sqrt(3)/packing)\n  row: sqrt(3)/2*spacing\n",
            balls, fluid->sites);
    else
        text_printf(out, "  side: radius*cbrt(%ld*4/3*pi/packing)\n  step: side/%ld\n", balls,
                    fluid->across);
    for (slong k = 0; k < fluid->dimension; k++) {
        long sum = 0;
        for (long i = 0; i < balls; i++)
            sum += draw_velocity(fluid->seed, i, k);
        text_printf(out, "  drift_%c: %ld/%ld/%d\n", "xyz"[k], sum, balls, PRIME);
    }
    return true;
}

static void write_member(Text *out, const Fluid *fluid, long index) {
    text_printf(out, "  - {id: g%ld, position: ", index);
    if (fluid->dimension == 2) {
        honeycomb_write_site(out, fluid->comb, index, fluid->balls);
    } else {
        long point = 2 * (index * fluid->sites / fluid->balls);
        long y = point / fluid->across % fluid->across;
        long z = point / fluid->across / fluid->across;
        text_printf(out, "[%ld.5*step, %ld.5*step, %ld.5*step]",
                    point % fluid->across + (y + z) % 2, y, z);
    }
    for (slong k = 0; k < fluid->dimension; k++)
        text_printf(out, "%s(%ld/%d - drift_%c)*speed", k ? ", " : ", velocity: [",
                    draw_velocity(fluid->seed, index, k), PRIME, "xyz"[k]);
    text_add(out, "], radius: radius}\n");
}

static bool write_fluid(Text *out, const Order *order) {
    Fluid fluid = {0};
    if (!order_count(&fluid.dimension, order, "dimension", 2, 3))
        return false;
    bool flat = fluid.dimension == 2;
    fluid.balls = flat ? 56 : 108;
    if ((order_has(order, "balls") &&
         !order_count(&fluid.balls, order, "balls", 2, MAX_RECIPE_BALLS)) ||
        !order_count(&fluid.seed, order, "seed", 0, INT32_MAX))
        return false;
    fluid.comb = honeycomb_for(fluid.balls);
    fluid.across = 2 * ((long)n_root((ulong)(fluid.balls - 1) / 4, 3) + 1);
    fluid.sites = flat ? fluid.comb.columns * fluid.comb.rows
                       : fluid.across * fluid.across * fluid.across / 2;
    text_printf(out,
                "# %s lattice of %ld sites, with random velocities (seed %ld)\n"
                "# and no total momentum.\nname: Periodic gas of %ld %s\nlet:\n",
                flat ? "Discs start on a triangular" : "Spheres start on a face-centred cubic",
                fluid.sites, (long)fluid.seed, (long)fluid.balls, flat ? "discs" : "spheres");
    if (!let_lattice(out, order, &fluid) || !order_physics(out, order, fluid.dimension))
        return false;
    if (flat)
        honeycomb_write_box(out, fluid.comb);
    text_add(out, flat ? "balls:\n" : "periodic: [side, side, side]\nballs:\n");
    for (long i = 0; i < fluid.balls; i++)
        write_member(out, &fluid, i);
    return true;
}

static const carom_recipe_option fluid_options[] = {
    {"dimension", "2", "2 for discs, 3 for spheres"},
    {"balls", "56, or 108 in 3D", "balls in the box; 4*k^3 spheres fill their lattice"},
    {"packing", "1/4", "the share of the box that they fill"},
    {"radius", "1", "the radius of each ball"},
    {"speed", "1", "about the most that a ball starts with along each axis"},
    {"seed", "1", "chooses the velocities"},
    RESTITUTION_OPTION,
};

const Recipe recipe_periodic = {{"periodic", "discs or spheres in a periodic box", fluid_options,
                                 COUNT_OF(fluid_options), NULL},
                                write_fluid};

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
