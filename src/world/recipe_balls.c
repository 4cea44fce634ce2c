/* Recipes for a row of balls and for a ring of them. */
#include "world/recipe.h"

enum { MAX_SIDES = 1000 };

static bool write_cradle(Text *out, const Order *order) {
    slong balls = 0;
    slong strikers = 0;
    if (!order_count(&balls, order, "balls", 2, MAX_RECIPE_BALLS) ||
        !order_count(&strikers, order, "strikers", 1, balls - 1))
        return false;
    text_printf(out,
                "# %ld of %ld balls in a row strike%s the rest.\nname: Newton's cradle\nlet:\n",
                (long)strikers, (long)balls, strikers == 1 ? "s" : "");
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "gap", RANGE_NOT_NEGATIVE) ||
        !order_let(out, order, "speed", RANGE_POSITIVE))
        return false;
    text_add(out, "  pitch: 2*radius + gap\n");
    if (!order_physics(out, order, 2))
        return false;
    text_add(out, "balls:\n");
    for (long i = 0; i < balls; i++)
        text_printf(out, "  - {id: b%ld, position: [%ld*pitch%s, 0]%s, radius: radius}\n", i + 1, i,
                    i < strikers ? "" : " + 3*radius",
                    i < strikers ? ", velocity: [speed, 0]" : "");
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
    return order_require(order, "the ring does not fit inside the polygon: raise --size",
                         &inside) &&
           (balls == 1 ||
            order_require(order, "each ball overlaps the next: raise --ring or lower --radius",
                          &apart));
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
    if (!order_physics(out, order, 2))
        return false;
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

static const carom_recipe_option cradle_options[] = {
    {"balls", "5", "balls in all"},
    {"strikers", "1", "balls that move at the start"},
    {"radius", "1", "the radius of each ball"},
    {"gap", "0", "the space between neighbours"},
    {"speed", "1", "the speed of the strikers"},
    RESTITUTION_OPTION,
};

static const carom_recipe_option polygon_options[] = {
    {"sides", "3", "sides of the polygon"},
    {"balls", "3", "balls inside it"},
    {"size", "20", "the distance from its centre to a corner"},
    {"ring", "3", "the distance from its centre to each ball"},
    {"radius", "1", "the radius of each ball"},
    {"speed", "1", "the outward speed of each ball"},
    GRAVITY_OPTION,
    RESTITUTION_OPTION,
    WALL_RESTITUTION_OPTION,
};

const Recipe recipe_cradle = {
    {"cradle", "Newton's cradle: a row of balls", cradle_options, COUNT_OF(cradle_options), NULL},
    write_cradle};
const Recipe recipe_polygon = {
    {"polygon", "balls in a regular polygon", polygon_options, COUNT_OF(polygon_options), NULL},
    write_polygon};
