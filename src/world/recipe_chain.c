/* A row of masses and springs between two walls, with a pulse that travels to the right. */
#include "world/recipe.h"

enum { MAX_MASSES = 1000 };

static void write_model(Text *out, long count) {
    text_add(out, "coordinates: [");
    for (long i = 1; i <= count; i++)
        text_printf(out, "%su%ld", i == 1 ? "" : (i % 16 == 1 ? ",\n  " : ", "), i);
    text_add(out, "] # displacements\ncartesian:\n");
    for (long i = 1; i <= count; i++)
        text_printf(out, "  x%ld: %ld*spacing + u%ld\n", i, i, i);
    text_add(out, "masses: [");
    for (long i = 1; i <= count; i++)
        text_printf(out, "%smass", i == 1 ? "" : (i % 16 == 1 ? ",\n  " : ", "));
    text_add(out, "]\npotential: stiffness/2*(u1^2");
    for (long i = 2; i <= count; i++)
        text_printf(out, "%s+ (u%ld - u%ld)^2", i % 5 == 1 ? "\n  " : " ", i, i - 1);
    text_printf(out, " + u%ld^2)\n", count);
}

/* The shape is (1 - z^2)^3 for z from -1 to 1. A wave that moves right has u' = -speed du/dx. */
static void write_start(Text *out, long count, long width) {
    text_add(out, "start:\n");
    for (long i = 1; i <= count; i++) {
        long offset = i - width;
        if (offset >= width) {
            text_printf(out, "  u%ld: 0\n  u%ld': 0\n", i, i);
            continue;
        }
        text_printf(out, "  u%ld: amplitude*(1 - (%ld/%ld)^2)^3\n", i, offset, width);
        text_printf(out, "  u%ld': push*(%ld/%ld)*(1 - (%ld/%ld)^2)^2\n", i, offset, width, offset,
                    width);
    }
}

static void write_drawing(Text *out, long count) {
    text_add(out, "draw:\n  springs:\n    - [[0, 0]");
    for (long i = 1; i <= count; i++)
        text_printf(out, "%s%ld", i % 20 == 1 && i > 1 ? ",\n      " : ", ", i);
    text_printf(out,
                ", [%ld*spacing, 0]]\n  walls:\n    - [[0, -spacing], [0, spacing]]\n"
                "    - [[%ld*spacing, -spacing], [%ld*spacing, spacing]]\n",
                count + 1, count + 1, count + 1);
    text_add(out, "  rods: # a graph above the row, of 20 times each displacement\n"
                  "    - [[0, 3*spacing],\n      ");
    for (long i = 1; i <= count; i++)
        text_printf(out, "[x%ld, 3*spacing + 20*u%ld]%s", i, i, i % 3 == 0 ? ",\n      " : ", ");
    text_printf(out, "[%ld*spacing, 3*spacing]]\n", count + 1);
}

static bool write_chain(Text *out, const Order *order) {
    slong count = 0;
    slong width = 0;
    if (!order_count(&count, order, "masses", 1, MAX_MASSES))
        return false;
    if (!order_count(&width, order, "width", 1, MAX_MASSES))
        return false;
    width = FLINT_MAX(1, FLINT_MIN(width, count / 3));
    text_printf(
        out,
        "# %ld masses joined by springs, between two walls. A pulse that peaks at mass %ld\n"
        "# travels to the right at the speed of sound.\n"
        "name: A pulse in a row of masses and springs\nlet:\n",
        (long)count, (long)width);
    if (!order_let(out, order, "mass", RANGE_POSITIVE) ||
        !order_let(out, order, "stiffness", RANGE_POSITIVE) ||
        !order_let(out, order, "spacing", RANGE_POSITIVE) ||
        !order_let(out, order, "amplitude", RANGE_ANY))
        return false;
    text_printf(out,
                "  speed: spacing*sqrt(stiffness/mass) # of sound\n"
                "  push: 6*amplitude*speed/(%ld*spacing)\n"
                "until: %ld*spacing/speed\n",
                (long)width, (long)FLINT_MAX(1, count - 2 * width));
    write_model(out, (long)count);
    write_start(out, (long)count, (long)width);
    write_drawing(out, (long)count);
    return true;
}

static const carom_recipe_option options[] = {
    {"masses", "40", "how many"},
    {"mass", "1", "of each"},
    {"stiffness", "1", "of each spring"},
    {"spacing", "1", "between masses at rest"},
    {"amplitude", "1/5", "of the pulse"},
    {"width", "8", "masses from the pulse's peak to its edge, at most a third of all"},
};

const Recipe recipe_chain = {
    {"chain", "a row of masses and springs that carries a pulse", options, COUNT_OF(options), NULL},
    write_chain};
