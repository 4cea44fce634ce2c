/* A cue ball, and a triangle of discs or a pyramid of spheres with its apex towards it: in a box,
 * or on a pool table. */
#include "world/recipe.h"

enum { MAX_ROWS = 200, MAX_LAYERS = 100, MAX_POOL_ROWS = 10 };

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

/* A 9-foot table, to the scale of the balls. */
static const char pool_sizes[] =
    "  step: radius + gap/2 # half the distance between neighbours\n"
    "  inch: radius*8/9\n  length: 100*inch\n  width: 50*inch\n"
    "  nose: 3.25*inch # from a corner of the table to the end of a cushion\n"
    "  near: length/2 - 2.5*inch # the ends of the cushions at a side pocket\n"
    "  far: length - near\n"
    "  deep: 2*inch # of a cushion\n"
    "  jaw: 0.75*inch # from a corner to the back of a jaw, along the rail\n"
    "  slant: inch/2 # of a side pocket's jaws\n"
    "  hole: 2.5*inch\n";

static const char pool_table[] =
    "walls:\n"
    "  - {id: head, polygon: [[0, nose], [0, width - nose], [-deep, width - jaw], [-deep, jaw]]}\n"
    "  - {id: foot, polygon: [[length, nose], [length, width - nose], [length + deep, width - "
    "jaw], [length + deep, jaw]]}\n"
    "  - {id: right1, polygon: [[nose, 0], [near, 0], [near + slant, -deep], [jaw, -deep]]}\n"
    "  - {id: right2, polygon: [[far, 0], [length - nose, 0], [length - jaw, -deep], [far - slant, "
    "-deep]]}\n"
    "  - {id: left1, polygon: [[nose, width], [near, width], [near + slant, width + deep], [jaw, "
    "width + deep]]}\n"
    "  - {id: left2, polygon: [[far, width], [length - nose, width], [length - jaw, width + deep], "
    "[far - slant, width + deep]]}\n"
    "pockets:\n"
    "  - {id: head-right, center: [-inch, -inch], radius: hole}\n"
    "  - {id: head-left, center: [-inch, width + inch], radius: hole}\n"
    "  - {id: side-right, center: [length/2, -hole], radius: 0.9*hole}\n"
    "  - {id: side-left, center: [length/2, width + hole], radius: 0.9*hole}\n"
    "  - {id: foot-right, center: [length + inch, -inch], radius: hole}\n"
    "  - {id: foot-left, center: [length + inch, width + inch], radius: hole}\n";

static bool check_pool(const Order *order, long rows) {
    SCOPED(text_clear) Text rack = {0};
    SCOPED(text_clear) Text cue = {0};
    const char *radius = order_text(order, "radius");
    text_printf(&rack, "191/9*(%s) - %ld*sqrt(3)*((%s) + (%s)/2)", radius, rows - 1, radius,
                order_text(order, "gap"));
    text_printf(&cue, "191/9*(%s) - abs(%s)", radius, order_text(order, "offset"));
    return order_require(order, "the rack does not fit on the table: lower --rows or --gap",
                         &rack) &&
           order_require(order, "the cue ball is off the table: lower --offset", &cue);
}

static bool write_pool(Text *out, const Order *order) {
    slong rows = 0;
    if (!order_count(&rows, order, "rows", 1, MAX_POOL_ROWS))
        return false;
    text_printf(out,
                "# A break on a pool table with jaws and pockets.\nname: Pool break of %ld\nlet:\n",
                (long)(rows * (rows + 1) / 2));
    bool rough = order_has(order, "friction");
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "gap", RANGE_NOT_NEGATIVE) ||
        !order_let(out, order, "speed", RANGE_POSITIVE) ||
        !order_let(out, order, "offset", RANGE_ANY) ||
        (rough && !order_let(out, order, "friction", RANGE_NOT_NEGATIVE)) ||
        !check_pool(order, rows))
        return false;
    text_add(out, pool_sizes);
    if (!order_physics(out, order, 2))
        return false;
    text_add(out, rough ? "tangential_restitution: 0\nfriction: friction\n" : "");
    text_add(out, "events: 200\nballs:\n  - {id: cue, position: [length/4, width/2 + offset], "
                  "velocity: [speed, 0], radius: radius}\n");
    write_triangle(out, rows);
    text_add(out, pool_table);
    return true;
}

static const carom_recipe_option pool_options[] = {
    {"rows", "5", "rows in the rack"},
    {"radius", "9/8", "the radius of each ball, which sets the size of the table"},
    {"gap", "0", "the space between neighbours"},
    {"speed", "1", "the speed of the cue ball"},
    {"offset", "0", "how far it is to the left of the table's long axis"},
    {"friction", "none", "of every contact, which gives the balls spin"},
    RESTITUTION_OPTION,
    WALL_RESTITUTION_OPTION,
};

const Recipe recipe_pool = {{"pool", "a break on a table with jaws and pockets", pool_options,
                             COUNT_OF(pool_options), NULL},
                            write_pool};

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
