#include "image.h"

Image image_read(const char *png) {
    cairo_surface_t *surface = cairo_image_surface_create_from_png(png);
    cr_assert_eq(cairo_surface_status(surface), CAIRO_STATUS_SUCCESS, "can't read %s", png);
    return (Image){surface, cairo_image_surface_get_width(surface),
                   cairo_image_surface_get_height(surface)};
}

void image_free(Image *image) {
    cairo_surface_destroy(image->surface);
}

Colour image_at(const Image *image, double x, double y) {
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image->surface);
    return pixels[(int)y * image->width + (int)x] & 0xffffff;
}

static bool is_near(Colour a, Colour b, int slack) {
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > slack)
            return false;
    return true;
}

Box image_find(const Image *image, Colour colour, int slack) {
    static const int steps[][2] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    Box box = box_empty();
    for (int y = 1; y + 1 < image->height; y++) {
        for (int x = 1; x + 1 < image->width; x++) {
            bool inside = true;
            for (size_t i = 0; inside && i < COUNT_OF(steps); i++)
                inside = is_near(image_at(image, x + steps[i][0], y + steps[i][1]), colour, slack);
            if (inside)
                box_include(&box, (Vec){{x + 0.5, y + 0.5, 0}}, 1.5);
        }
    }
    return box;
}

Vec image_locate(const Box *patch, const Box *floor, double width) {
    double scale = width / (floor->high[0] - floor->low[0]);
    return (Vec){{((patch->low[0] + patch->high[0]) / 2 - floor->low[0]) * scale,
                  (floor->high[1] - (patch->low[1] + patch->high[1]) / 2) * scale, 0}};
}
