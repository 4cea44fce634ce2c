/* The kinds of file that can be drawn, told apart by their endings. */
#ifndef CAROM_DRAW_FORMAT_H
#define CAROM_DRAW_FORMAT_H

#include "base/error.h"

/* Each is a bit, so that a set of them is their sum. */
typedef enum Format {
    FORMAT_PNG = 1,
    FORMAT_SVG = 2,
    FORMAT_PDF = 4,
    FORMAT_GIF = 8,
    FORMAT_MP4 = 16,
    FORMAT_WEBM = 32,
    FORMAT_HTML = 64
} Format;

enum {
    FORMAT_STILLS = FORMAT_PNG | FORMAT_SVG | FORMAT_PDF,
    FORMAT_FILMS = FORMAT_GIF | FORMAT_MP4 | FORMAT_WEBM,
    FORMAT_ALL = FORMAT_STILLS | FORMAT_FILMS | FORMAT_HTML
};

/* By the path's ending, in any letter case. Fails if that is not in the set `allowed`, and lists
 * those that are; or if it needs Cairo, and the library was built without. So a caller may leave
 * out what follows under `#if CAROM_HAS_CAIRO`. */
bool format_choose(Format *format, const char *path, unsigned allowed, carom_error *error);

#endif
