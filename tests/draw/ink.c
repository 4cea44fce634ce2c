#include "ink.h"

static bool is_close(uint32_t pixel, Colour colour) {
    for (int k = 0; k < 3; k++)
        if (fabs(colour_channel(pixel, k) - colour_channel(colour, k)) > 0.06)
            return false;
    return true;
}

Patch ink_patch(const char *path, Colour colour, Patch within) {
    IMAGE(image, path);
    Patch found = {INFINITY, INFINITY, 0, 0};
    for (int y = (int)within.top; y < image.height && y < within.bottom; y++)
        for (int x = (int)within.left; x < image.width && x < within.right; x++)
            if (is_close(image_at(&image, x, y), colour))
                found = (Patch){fmin(found.left, x), fmin(found.top, y), fmax(found.right, x + 1),
                                fmax(found.bottom, y + 1)};
    cr_assert(found.right > 0, "no %06x in %s", colour, path);
    return found;
}
