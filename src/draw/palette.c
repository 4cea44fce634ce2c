#include "draw/palette.h"

#include <math.h>

const Theme THEME_LIGHT = {0xffffff, 0xf6f5f1, 0x22262b, 0x666d75, 0xd9dbde, 0xd55e00};
const Theme THEME_DARK = {0x14171b, 0x1f242a, 0xe6e8ea, 0x9aa2ab, 0x3a414a, 0xff8a3d};

/* Okabe and Ito's set ("Color Universal Design", 2008), with grey for its black. The yellow, which
 * is faint as a line on white, comes last. */
Colour palette_colour(size_t index) {
    static const Colour colours[PALETTE_SIZE] = {0x0072b2, 0xe69f00, 0x009e73, 0xd55e00,
                                                 0x56b4e9, 0xcc79a7, 0x6b6b6b, 0xf0e442};
    return colours[index % PALETTE_SIZE];
}

double colour_channel(Colour colour, int channel) {
    return (colour >> (16 - 8 * channel) & 0xff) / 255.0;
}

Colour colour_mix(Colour a, Colour b, double share) {
    Colour mixed = 0;
    for (int k = 0; k < 3; k++) {
        double level = (1 - share) * colour_channel(a, k) + share * colour_channel(b, k);
        mixed = mixed << 8 | (Colour)lround(255 * level);
    }
    return mixed;
}

/* WCAG 2's contrast with black and with white is the same at a luminance of 0.179. */
Colour colour_for_text_on(Colour ground) {
    static const double weights[] = {0.2126, 0.7152, 0.0722};
    double luminance = 0;
    for (int k = 0; k < 3; k++)
        luminance += weights[k] * pow(colour_channel(ground, k), 2.2);
    return luminance > 0.179 ? COLOUR_BLACK : COLOUR_WHITE;
}
