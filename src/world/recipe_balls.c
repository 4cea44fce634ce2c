/* Recipes for worlds of balls. Sizes and speeds stay names under `let`, so that --set can vary
 * them. */
#include "world/recipe.h"

#include "base/hash.h"
#include "formula/scope.h"

enum { MAX_BALLS = 1000000, MAX_ROWS = 200, MAX_SIDES = 1000 };

static void write_box(Text *out, const char *width, const char *height) {
    text_printf(out,
                "walls:\n"
                "  - {id: left, through: [[0, 0], [0, 1]]}\n"
                "  - {id: right, through: [[%s, 0], [%s, 1]]}\n"
                "  - {id: bottom, through: [[0, 0], [1, 0]]}\n"
                "  - {id: top, through: [[0, %s], [1, %s]]}\n",
                width, width, height, height);
}

/* Refuses options under which a formula in them is negative. */
static bool require(const Order *order, const char *complaint, const Text *formula) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    EXACT_LOCAL(value);
    return scope_evaluate_text(&value, &scope, text_string(formula), order->error) &&
           (exact_sign(&value, &scope.field) != SIGN_NEGATIVE ||
            error_set(order->error, "%s", complaint));
}

static bool write_cradle(Text *out, const Order *order) {
    slong balls = 0;
    slong strikers = 0;
    if (!order_count(&balls, order, "balls", 2, MAX_BALLS) ||
        !order_count(&strikers, order, "strikers", 1, balls - 1))
        return false;
    text_printf(out,
                "# %ld of %ld balls in a row strike%s the rest.\nname: Newton's cradle\nlet:\n",
                (long)strikers, (long)balls, strikers == 1 ? "s" : "");
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "gap", RANGE_NOT_NEGATIVE) ||
        !order_let(out, order, "speed", RANGE_POSITIVE))
        return false;
    text_add(out, "  pitch: 2*radius + gap\nballs:\n");
    for (long i = 0; i < balls; i++)
        text_printf(out, "  - {id: b%ld, position: [%ld*pitch%s, 0]%s, radius: radius}\n", i + 1, i,
                    i < strikers ? "" : " + 3*radius",
                    i < strikers ? ", velocity: [speed, 0]" : "");
    return true;
}

static bool write_rack(Text *out, const Order *order) {
    slong rows = 0;
    if (!order_count(&rows, order, "rows", 1, MAX_ROWS))
        return false;
    text_printf(out, "# A cue ball strikes a rack of %ld head on.\nname: Break of %ld\nlet:\n",
                (long)(rows * (rows + 1) / 2), (long)(rows * (rows + 1) / 2));
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "gap", RANGE_NOT_NEGATIVE) ||
        !order_let(out, order, "speed", RANGE_POSITIVE))
        return false;
    text_printf(out,
                "  step: radius + gap/2 # half the distance between neighbours\n"
                "  scale: step*%ld*8/45 # the table grows with the rack\n"
                "  length: 92*scale\n  width: 42*scale\nevents: 200\nballs:\n"
                "  - {id: cue, position: [length/4, width/2], velocity: [speed, 0], radius: "
                "radius}\n",
                (long)FLINT_MAX(rows, 5));
    long number = 0;
    for (long row = 0; row < rows; row++)
        for (long offset = row; offset >= -row; offset -= 2)
            text_printf(out,
                        "  - {id: b%ld, position: [3*length/4 + %ld*sqrt(3)*step, width/2 %c "
                        "%ld*step], radius: radius}\n",
                        ++number, row, offset < 0 ? '-' : '+', FLINT_ABS(offset));
    write_box(out, "length", "width");
    return true;
}

static bool check_ring(const Order *order, slong sides, slong balls) {
    SCOPED(text_clear) Text inside = {0};
    SCOPED(text_clear) Text apart = {0};
    const char *ring = order_text(order, "ring");
    const char *radius = order_text(order, "radius");
    text_printf(&inside, "(%s)*cos(pi/%ld) - (%s) - (%s)", order_text(order, "size"), (long)sides,
                ring, radius);
    text_printf(&apart, "(%s)*sin(pi/%ld) - (%s)", ring, (long)balls, radius);
    return require(order, "the ring does not fit inside the polygon: raise --size", &inside) &&
           (balls == 1 ||
            require(order, "each ball overlaps the next: raise --ring or lower --radius", &apart));
}

static bool write_polygon(Text *out, const Order *order) {
    slong sides = 0;
    slong balls = 0;
    if (!order_count(&sides, order, "sides", 3, MAX_SIDES) ||
        !order_count(&balls, order, "balls", 1, MAX_SIDES))
        return false;
    text_printf(out,
                "# Balls on a ring fly outwards in a regular polygon.\n"
                "name: %ld ball%s in a polygon of %ld sides\nlet:\n",
                (long)balls, balls == 1 ? "" : "s", (long)sides);
    if (!order_let(out, order, "size", RANGE_POSITIVE) ||
        !order_let(out, order, "ring", RANGE_NOT_NEGATIVE) ||
        !order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "speed", RANGE_ANY) || !check_ring(order, sides, balls))
        return false;
    for (long i = 0; i < balls; i++)
        text_printf(out, "  a%ld: 2*pi*%ld/%ld\n", i, i, (long)balls);
    for (long i = 0; i < sides; i++)
        text_printf(out, "  x%ld: -size*sin(2*pi*%ld/%ld)\n  y%ld: size*cos(2*pi*%ld/%ld)\n", i, i,
                    (long)sides, i, i, (long)sides);
    text_add(out, "balls:\n");
    for (long i = 0; i < balls; i++)
        text_printf(out,
                    "  - {id: c%ld, position: [ring*cos(a%ld), ring*sin(a%ld)], velocity: "
                    "[speed*cos(a%ld), speed*sin(a%ld)], radius: radius}\n",
                    i, i, i, i, i);
    text_add(out, "walls:\n");
    for (long i = 0; i < sides; i++)
        text_printf(out, "  - {id: w%ld, through: [[x%ld, y%ld], [x%ld, y%ld]]}\n", i, i, i,
                    (long)((i + 1) % sides), (long)((i + 1) % sides));
    return true;
}

/* A fraction from -1 to 1. The prime denominator makes accidental ties rare. */
static void write_speed(Text *out, uint64_t key) {
    enum { PRIME = 999983 };
    text_printf(out, "%ld/%d", (long)hash_draw(key, 2 * PRIME + 1) - PRIME, PRIME);
}

static bool write_gas(Text *out, const Order *order) {
    slong balls = 0;
    slong seed = 0;
    if (!order_count(&balls, order, "balls", 1, MAX_BALLS) ||
        !order_count(&seed, order, "seed", 0, INT32_MAX))
        return false;
    long across = (long)n_sqrt((ulong)balls - 1) + 1;
    text_printf(out,
                "# Discs start on a square lattice, with random velocities (seed %ld).\n"
                "name: Gas of %ld disc%s\nlet:\n",
                (long)seed, (long)balls, balls == 1 ? "" : "s");
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "spacing", RANGE_POSITIVE))
        return false;
    SCOPED(text_clear) Text room = {0};
    text_printf(&room, "(%s) - 2*(%s)", order_text(order, "spacing"), order_text(order, "radius"));
    if (!require(order, "each disc overlaps the next: raise --spacing or lower --radius", &room))
        return false;
    text_printf(out, "  side: %ld*spacing\nballs:\n", across);
    for (long i = 0; i < balls; i++) {
        uint64_t key = hash_mix(hash_mix(0, (uint64_t)seed), (uint64_t)i);
        text_printf(out, "  - {id: g%ld, position: [%ld.5*spacing, %ld.5*spacing], velocity: [", i,
                    i % across, i / across);
        write_speed(out, hash_mix(key, 0));
        text_add(out, ", ");
        write_speed(out, hash_mix(key, 1));
        text_add(out, "], radius: radius}\n");
    }
    write_box(out, "side", "side");
    return true;
}

static const carom_recipe_option cradle_options[] = {
    {"balls", "5", "balls in all"},
    {"strikers", "1", "balls that move at the start"},
    {"radius", "1", "the radius of each ball"},
    {"gap", "0", "the space between neighbours"},
    {"speed", "1", "the speed of the strikers"},
};

static const carom_recipe_option rack_options[] = {
    {"rows", "5", "rows in the rack: 5 make 15 balls"},
    {"radius", "9/8", "the radius of each ball"},
    {"gap", "0", "the space between neighbours"},
    {"speed", "1", "the speed of the cue ball"},
};

static const carom_recipe_option polygon_options[] = {
    {"sides", "3", "sides of the polygon"},
    {"balls", "3", "balls inside it"},
    {"size", "20", "the distance from its centre to a corner"},
    {"ring", "3", "the distance from its centre to each ball"},
    {"radius", "1", "the radius of each ball"},
    {"speed", "1", "the outward speed of each ball"},
};

static const carom_recipe_option gas_options[] = {
    {"balls", "64", "discs in the box"},
    {"radius", "1", "the radius of each disc"},
    {"spacing", "4", "the distance between neighbours at the start"},
    {"seed", "1", "chooses the velocities"},
};

const Recipe recipe_cradle = {
    {"cradle", "Newton's cradle: a row of balls", cradle_options, COUNT_OF(cradle_options)},
    write_cradle};
const Recipe recipe_rack = {
    {"rack", "a billiard break on a table", rack_options, COUNT_OF(rack_options)}, write_rack};
const Recipe recipe_polygon = {
    {"polygon", "balls in a regular polygon", polygon_options, COUNT_OF(polygon_options)},
    write_polygon};
const Recipe recipe_gas = {{"gas", "discs in a square box", gas_options, COUNT_OF(gas_options)},
                           write_gas};
