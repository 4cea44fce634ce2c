#include "draw/film/negative.h"

#include "base/memory.h"

#include <string.h>

enum { NEAREST_BITS = 14, RGB = 0xffffff };

static size_t area_of(const Encoding *encoding) {
    int width = encoding->format == FORMAT_GIF ? gif_stride(encoding) : encoding->width;
    return (size_t)width * (size_t)encoding->height;
}

static int channel(uint32_t pixel, int k) {
    return (int)(pixel >> (16 - 8 * k) & 0xff);
}

/* The colour, with the number of the first swatch that is nearest to it in the top byte. */
static uint32_t with_nearest(const Encoding *encoding, Colour colour) {
    uint32_t best = 0;
    int least = INT32_MAX;
    for (uint32_t i = 0; i < GIF_COLOURS; i++) {
        int distance = 0;
        for (int k = 0; k < 3; k++) {
            int step = channel(colour, k) - channel(encoding->swatches[i], k);
            distance += step * step;
        }
        best = distance < least ? i : best;
        least = distance < least ? distance : least;
    }
    return best << 24 | colour;
}

void negative_init(Negative *negative, const Encoding *encoding) {
    size_t area = area_of(encoding);
    bool gif = encoding->format == FORMAT_GIF;
    *negative = (Negative){encoding, .length = area + (gif ? sizeof encoding->swatches : area / 2)};
    negative->bytes = memory_new(negative->length, 1);
    if (!gif)
        return;
    for (size_t i = 0; i < GIF_COLOURS; i++) {
        uint32_t opaque = 0xff000000 | encoding->swatches[i];
        memcpy(negative->bytes + area + i * sizeof opaque, &opaque, sizeof opaque);
    }
    negative->nearest = memory_new((size_t)1 << NEAREST_BITS, sizeof(uint32_t));
    uint32_t black = with_nearest(encoding, COLOUR_BLACK);
    for (size_t i = 0; i < (size_t)1 << NEAREST_BITS; i++)
        negative->nearest[i] = black;
}

void negative_clear(Negative *negative) {
    free(negative->bytes);
    free(negative->nearest);
}

/* Most pixels are as the one before. */
static void index_row(unsigned char *out, const uint32_t *pixels, size_t width,
                      Negative *negative) {
    uint32_t last = negative->nearest[0];
    for (size_t x = 0; x < width; x++) {
        Colour colour = pixels[x] & RGB;
        if (colour != (last & RGB)) {
            uint32_t *known = &negative->nearest[colour * 0x9e3779b1U >> (32 - NEAREST_BITS)];
            if (colour != (*known & RGB))
                *known = with_nearest(negative->encoding, colour);
            last = *known;
        }
        out[x] = (unsigned char)(last >> 24);
    }
}

/* BT.709 has Y' = 0.2126 R + 0.7152 G + 0.0722 B, from 16 to 235; and B - Y' and R - Y', scaled to
 * run from 16 to 240. These are the offset and the weights of R, G and B, in units of 2^-16. */
static const int LUMA[] = {16 << 16, 11966, 40254, 4064};
static const int BLUE[] = {128 << 16, -6596, -22188, 28784};
static const int RED[] = {128 << 16, 28784, -26145, -2639};

/* Of the mean of `count` pixels, rounded. */
static unsigned char weigh(const int weights[4], const uint32_t *pixels, int count) {
    int sum = count * (weights[0] + (1 << 15));
    for (int i = 0; i < count; i++)
        for (int k = 0; k < 3; k++)
            sum += weights[1 + k] * channel(pixels[i], k);
    return (unsigned char)(sum / count >> 16);
}

/* Two rows, in blocks of two by two. Most blocks are as the one before. */
static void convert_rows(Negative *negative, const uint32_t *pixels, size_t y) {
    size_t width = (size_t)negative->encoding->width;
    size_t area = area_of(negative->encoding);
    const uint32_t *rows[] = {pixels + y * width, pixels + (y + 1) * width};
    unsigned char *luma = negative->bytes + y * width;
    unsigned char *chroma = negative->bytes + area + y / 2 * (width / 2);
    unsigned char out[6] = {0};
    for (size_t x = 0; x < width; x += 2) {
        if (x == 0 || memcmp(rows[0] + x, rows[0] + x - 2, 2 * sizeof *pixels) != 0 ||
            memcmp(rows[1] + x, rows[1] + x - 2, 2 * sizeof *pixels) != 0) {
            const uint32_t block[] = {rows[0][x], rows[0][x + 1], rows[1][x], rows[1][x + 1]};
            for (int i = 0; i < 4; i++)
                out[i] = weigh(LUMA, &block[i], 1);
            out[4] = weigh(BLUE, block, 4);
            out[5] = weigh(RED, block, 4);
        }
        memcpy(luma + x, out, 2);
        memcpy(luma + width + x, out + 2, 2);
        chroma[x / 2] = out[4];
        chroma[area / 4 + x / 2] = out[5];
    }
}

void negative_take(Negative *negative, const Canvas *canvas) {
    const Encoding *encoding = negative->encoding;
    cairo_surface_t *image = cairo_get_target(canvas->cr);
    cairo_surface_flush(image);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(image);
    size_t width = (size_t)encoding->width;
    for (size_t y = 0; pixels && y < (size_t)encoding->height; y++) {
        if (encoding->format == FORMAT_GIF)
            index_row(negative->bytes + y * (size_t)gif_stride(encoding), pixels + y * width, width,
                      negative);
        else if (y % 2 == 0)
            convert_rows(negative, pixels, y);
    }
}
