/* Recipes for particles among pegs, and the lattice that the pegs stand on. */
#include "world/recipe.h"

#include "base/hash.h"

enum { MAX_ROWS = 200, MAX_BEADS = 100000, PRIME = 999983 };

/* Rows are 0.866 of a step apart. Their number is even, so that the box can be periodic. */
Honeycomb honeycomb_for(long count) {
    long least = FLINT_MAX(2, (long)n_sqrt((ulong)count) * 7 / 8 / 2 * 2);
    Honeycomb best = {0};
    for (long rows = least; rows == least || 2 * rows * rows <= 3 * count + 2; rows += 2) {
        long columns = FLINT_MAX(2, (count + rows - 1) / rows);
        if (rows == least || rows * columns <= best.rows * best.columns)
            best = (Honeycomb){columns, rows};
    }
    return best;
}

/* Any empty sites are spread evenly. */
void honeycomb_write_site(Text *out, Honeycomb comb, long index, long count) {
    long site = index * (comb.columns * comb.rows) / count;
    long row = site / comb.columns;
    text_printf(out, "[%ld.%s*spacing, %ld.5*row]", site % comb.columns, row % 2 ? "75" : "25",
                row);
}

void honeycomb_write_box(Text *out, Honeycomb comb) {
    text_printf(out, "periodic: [%ld*spacing, %ld*row]\n", comb.columns, comb.rows);
}

static bool let_pegs(Text *out, const Order *order) {
    SCOPED(text_clear) Text room = {0};
    text_printf(&room, "(%s) - 2*(%s)", order_text(order, "spacing"), order_text(order, "radius"));
    if (!order_let(out, order, "radius", RANGE_POSITIVE) ||
        !order_let(out, order, "spacing", RANGE_POSITIVE))
        return false;
    text_add(out, "  row: sqrt(3)/2*spacing # from one row of pegs to the next\n");
    return order_require(order, "each peg overlaps the next: raise --spacing or lower --radius",
                         &room);
}

/* A fraction between -1 and 1, over a prime that makes accidental ties rare. */
static long draw(slong seed, long index) {
    return (long)hash_draw(hash_mix(hash_mix(0, (uint64_t)seed), (uint64_t)index), 2 * PRIME - 1) -
           (PRIME - 1);
}

/* The particle starts in the middle of three sites, in a direction with rational coordinates. */
static bool write_lorentz(Text *out, const Order *order) {
    slong pegs = 0;
    slong seed = 0;
    if (!order_count(&pegs, order, "pegs", 1, MAX_RECIPE_BALLS) ||
        !order_count(&seed, order, "seed", 0, INT32_MAX))
        return false;
    Honeycomb comb = honeycomb_for(pegs);
    text_printf(
        out,
        "# A particle among pegs, on a periodic triangular lattice of %ld sites (seed %ld).\n"
        "name: Lorentz gas of %ld peg%s\nlet:\n",
        comb.columns * comb.rows, (long)seed, (long)pegs, pegs == 1 ? "" : "s");
    if (!let_pegs(out, order) || !order_let(out, order, "speed", RANGE_POSITIVE))
        return false;
    text_printf(out, "  aim: %ld/%d # the tangent of half the particle's angle\n", draw(seed, 0),
                PRIME);
    honeycomb_write_box(out, comb);
    text_add(out, "balls:\n  - id: p\n    position: [0.75*spacing, 5/6*row]\n"
                  "    velocity: [speed*(1 - aim^2)/(1 + aim^2), speed*2*aim/(1 + aim^2)]\n"
                  "    radius: 0\nwalls:\n");
    for (long i = 0; i < pegs; i++) {
        text_printf(out, "  - {id: peg%ld, circle: {center: ", i + 1);
        honeycomb_write_site(out, comb, i, pegs);
        text_add(out, ", radius: radius}}\n");
    }
    return true;
}

/* Each row fills the board, and the bins lie where the pegs of one more row would. */
static void write_board(Text *out, long rows, long half) {
    text_printf(
        out, "walls:\n  - {id: case, polygon: [[-edge, bottom], [edge, bottom], [edge, spacing], "
             "[-edge, spacing]]}\n");
    for (long row = 0, number = 1; row < rows; row++)
        for (long x = -2 * half + row % 2; x <= 2 * half; x += 2)
            text_printf(
                out,
                "  - {id: peg%ld, circle: {center: [%ld/2*spacing, %ld*row], radius: radius}}\n",
                number++, x, -row);
    text_add(out, "pockets:\n");
    for (long x = -2 * half - rows % 2, number = 1; x <= 2 * half + 1; x += 2)
        text_printf(
            out,
            "  - {id: bin%ld, center: [%ld/2*spacing, -%ld*row - spacing/2], radius: spacing/2}\n",
            number++, x, rows);
}

/* Each bead has a place of its own over a flank of the first peg. On top, it would come to roll. */
static bool write_galton(Text *out, const Order *order) {
    slong rows = 0;
    slong beads = 0;
    slong seed = 0;
    if (!order_count(&rows, order, "rows", 1, MAX_ROWS) ||
        !order_count(&beads, order, "balls", 1, MAX_BEADS) ||
        !order_count(&seed, order, "seed", 0, INT32_MAX))
        return false;
    text_printf(out,
                "# Beads of no size fall through rows of pegs into bins (seed %ld).\n"
                "name: Galton board of %ld row%s\nlet:\n",
                (long)seed, (long)rows, rows == 1 ? "" : "s");
    if (!let_pegs(out, order) || !order_let(out, order, "gravity", RANGE_POSITIVE) ||
        !order_let(out, order, "restitution", RANGE_ZERO_TO_ONE))
        return false;
    long half = rows + 1;
    text_printf(
        out,
        "  edge: %ld.5*spacing\n  bottom: -%ld*row - spacing\ngravity: [0, -gravity]\n"
        "restitution: restitution\nevents: 10^9 # so that it ends with the last bead\nballs:\n",
        half, (long)rows);
    for (long i = 0; i < beads; i++) {
        long place = draw(seed, i);
        text_printf(
            out,
            "  - {id: b%ld, position: [%s(%ld + %ld/%d)/%ld*radius, 0.9*spacing], radius: 0}\n",
            i + 1, i % 2 ? "-" : "", 2 * (beads + i) + 1, place, PRIME, 4 * (long)beads);
    }
    write_board(out, rows, half);
    return true;
}

static const carom_recipe_option lorentz_options[] = {
    {"pegs", "100", "pegs in the box"},
    {"radius", "0.88", "the radius of each peg"},
    {"spacing", "2", "the distance between neighbours"},
    {"speed", "1", "the speed of the particle"},
    {"seed", "1", "chooses its direction"},
};

static const carom_recipe_option galton_options[] = {
    {"rows", "8", "rows of pegs"},
    {"balls", "20", "beads, which all start above the middle peg"},
    {"radius", "1/2", "the radius of each peg"},
    {"spacing", "2", "the distance between neighbours"},
    {"gravity", "10", "the acceleration downwards"},
    {"restitution", "0.8", "of every contact; with much less, beads come to roll on pegs"},
    {"seed", "1", "chooses where the beads start"},
};

const Recipe recipe_lorentz = {{"lorentz", "a particle among pegs in a periodic box",
                                lorentz_options, COUNT_OF(lorentz_options), NULL},
                               write_lorentz};
const Recipe recipe_galton = {{"galton", "beads that fall through pegs into bins", galton_options,
                               COUNT_OF(galton_options), NULL},
                              write_galton};
