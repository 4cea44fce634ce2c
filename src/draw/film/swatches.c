/* A GIF's colours: those that the painter uses, and the blends at their edges and in their shade.
 */
#include "draw/film/extras.h"

enum { MOST_HUES = 24 };

typedef struct Swatches {
    Colour colours[GIF_COLOURS];
    size_t count;
} Swatches;

static bool swatches_add(Swatches *swatches, Colour colour) {
    for (size_t i = 0; i < swatches->count; i++)
        if (swatches->colours[i] == colour)
            return false;
    if (swatches->count < GIF_COLOURS)
        swatches->colours[swatches->count++] = colour;
    return true;
}

/* With both of its ends. */
static void add_ramp(Swatches *swatches, Colour from, Colour to, size_t steps) {
    for (size_t i = 0; i <= steps; i++)
        swatches_add(swatches, colour_mix(from, to, (double)i / (double)steps));
}

static void keep(Encoding *encoding, const Swatches *all) {
    for (size_t i = 0; i < GIF_COLOURS; i++)
        encoding->swatches[i] = all->colours[i < all->count ? i : 0];
}

void swatches_choose(Encoding *encoding, const Picture *picture) {
    const Scene *scene = picture->painter.scene;
    const Theme *theme = picture->painter.theme;
    Swatches all = {0};
    add_ramp(&all, theme->floor, theme->faint, 4);
    add_ramp(&all, theme->paper, theme->ink, 20);
    add_ramp(&all, theme->muted, theme->alarm, 1);
    Swatches hues = {0};
    size_t bodies[MOST_HUES];
    for (size_t i = 0; i < scene->bodies.count && hues.count < MOST_HUES; i++)
        if (swatches_add(&hues, scene->bodies.items[i].colour))
            bodies[hues.count - 1] = i;
    size_t share = (GIF_COLOURS - all.count) / (hues.count ? hues.count : 1);
    for (size_t i = 0; i < hues.count; i++) {
        Colour hue = hues.colours[i];
        add_ramp(&all, hue, colour_mix(hue, COLOUR_BLACK, 0.5), share / 3);
        add_ramp(&all, hue, colour_mix(hue, COLOUR_WHITE, 0.7), share / 4);
        add_ramp(&all, painter_line_colour(&picture->painter, bodies[i]), theme->floor,
                 share / 3 - 1);
    }
    keep(encoding, &all);
}

void swatches_choose_for_lines(Encoding *encoding, const Theme *theme, const Colour *colours,
                               size_t count) {
    Swatches all = {0};
    add_ramp(&all, theme->paper, theme->ink, 20);
    add_ramp(&all, theme->paper, theme->alarm, 4);
    Swatches hues = {0};
    for (size_t i = 0; i < count; i++)
        swatches_add(&hues, colours[i]);
    size_t share = (GIF_COLOURS - all.count) / (hues.count ? hues.count : 1);
    for (size_t i = 0; i < hues.count; i++)
        add_ramp(&all, hues.colours[i], theme->paper, share ? share : 1);
    keep(encoding, &all);
}
