/* A cue ball, and a triangle of discs or a pyramid of spheres with its apex towards it. */
#include "world/recipe.h"

enum { MAX_ROWS = 200, MAX_LAYERS = 100 };

static void write_triangle(Text *out, long rows) {
    long number = 0;
    for (long row = 0; row < rows; row++)
        for (long offset = row; offset >= -row; offset -= 2)
            text_printf(out,
                        "  - {id: b%ld, position: [3*length/4 + %ld*sqrt(3)*step, width/2 %c "
                        "%ld*step], radius: radius}\n",
                        ++number, row, offset < 0 ? '-' : '+', FLINT_ABS(offset));
}

/* Each layer is a triangle centred on the axis. Neighbours are 2 steps apart, so a layer's rows are
 * sqrt(3) steps apart, and the layers 2*sqrt(6)/3: the height of a regular tetrahedron. */
static void write_layer(Text *out, long layer) {
    long number = layer * (layer + 1) * (layer + 2) / 6;
    for (long row = 0; row <= layer; row++) {
        long thirds = 2 * layer - 3 * row;
        for (long offset = row; offset >= -row; offset -= 2)
            text_printf(out,
                        "  - {id: b%ld, position: [3*length/4 + %ld*sqrt(6)/3*step, width/2 %c "
                        "%ld*step, width/2 %c %ld*sqrt(3)/3*step], radius: radius}\n",
                        ++number, 2 * layer, offset < 0 ? '-' : '+', FLINT_ABS(offset),
                        thirds < 0 ? '-' : '+', FLINT_ABS(thirds));
    }
}

static bool write_rack(Text *out, const Order *order) {
    slong dimension = 0;
    slong rows = 0;
    if (!order_count(&dimension, order, "dimension", 2, 3) ||
        !order_count(&rows, order, "rows", 1, dimension == 2 ? MAX_ROWS : MAX_LAYERS))
        return false;
    bool flat = dimension == 2;
    long balls = flat ? rows * (rows + 1) / 2 : rows * (rows + 1) * (rows + 2) / 6;
    text_printf(out, "# A cue ball strikes a %s of %ld head on.\nname: Break of %ld\nlet:\n",
                flat ? "rack" : "pyramid", balls, balls);
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "gap", RANGE_NOT_NEGATIVE) ||
        !order_let(out, order, "speed", RANGE_POSITIVE))
        return false;
    text_printf(out,
                "  step: radius + gap/2 # half the distance between neighbours\n"
                "  scale: step*%ld*8/45 # the table grows with the rack\n"
                "  length: 92*scale\n  width: 42*scale\n",
                (long)FLINT_MAX(rows, 5));
    if (!order_physics(out, order, dimension))
        return false;
    text_printf(out,
                "events: 200\nballs:\n  - {id: cue, position: [length/4, width/2%s], velocity: "
                "[speed, 0%s], radius: radius}\n",
                flat ? "" : ", width/2", flat ? "" : ", 0");
    if (flat)
        write_triangle(out, rows);
    for (long layer = 0; !flat && layer < rows; layer++)
        write_layer(out, layer);
    write_box(out, dimension, NULL, (const char *[]){"length", "width", "width"});
    return true;
}

static const carom_recipe_option options[] = {
    {"dimension", "2", "2 for a triangle of discs, 3 for a pyramid of spheres"},
    {"rows", "5", "rows or layers in the rack: 5 make 15 discs, or 35 spheres"},
    {"radius", "9/8", "the radius of each ball"},
    {"gap", "0", "the space between neighbours"},
    {"speed", "1", "the speed of the cue ball"},
    RESTITUTION_OPTION,
    WALL_RESTITUTION_OPTION,
};

const Recipe recipe_rack = {
    {"rack", "a billiard break, on a table or in a box", options, COUNT_OF(options), NULL},
    write_rack};
