/* Colours that readers with any common colour blindness can tell apart. */
#ifndef CAROM_DRAW_PALETTE_H
#define CAROM_DRAW_PALETTE_H

#include <stddef.h>
#include <stdint.h>

/* 0xRRGGBB, in sRGB. */
typedef uint32_t Colour;

enum { PALETTE_SIZE = 8, COLOUR_WHITE = 0xffffff, COLOUR_BLACK = 0 };

/* The colours go round after PALETTE_SIZE. */
Colour palette_colour(size_t index);

/* `share` of the way from a to b. */
Colour colour_mix(Colour a, Colour b, double share);

/* Red is channel 0, green 1 and blue 2. From 0 to 1. */
double colour_channel(Colour colour, int channel);

/* Black or white, whichever is easier to read on this ground. */
Colour colour_for_text_on(Colour ground);

/* The colours of all that is not data. */
typedef struct Theme {
    Colour paper; /* the background */
    Colour floor; /* the space in which things move */
    Colour ink;   /* text, walls and axes */
    Colour muted; /* lesser text, and rods */
    Colour faint; /* grid lines, and the solid side of a wall */
    Colour alarm; /* faults and collisions */
} Theme;

extern const Theme THEME_LIGHT, THEME_DARK;

#endif
