/* The checks that come before any picture. */
#ifndef CAROM_DRAW_RENDER_H
#define CAROM_DRAW_RENDER_H

#include <carom/draw.h>

#include "draw/format.h"

/* Chooses the format among those `allowed`, and checks the options, the tools and the file. */
bool render_check(Format *format, const char *path, unsigned allowed,
                  const carom_render_options *options, carom_error *error);

#endif
