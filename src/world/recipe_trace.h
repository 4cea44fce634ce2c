/* A world from the first frame of a trace. */
#ifndef CAROM_WORLD_RECIPE_TRACE_H
#define CAROM_WORLD_RECIPE_TRACE_H

#include "world/recipe.h"
#include "world/trace.h"

typedef struct Source {
    const Order *order;
    const Trace *trace;
    const TraceFrame *frame;
    const int *roles;
    slong dimension;
} Source;

/* Adds the ends of the box to a `let` block, as x_low, x_high and so on, if there is to be one. */
bool source_let_box(Text *out, bool *boxed, const Source *source);
/* Writes the periodic sides and the walls of that box. */
void source_write_box(Text *out, const Source *source);

/* Adds an end of the file's own box, as a formula. */
bool source_add_end(Text *out, const Source *source, const char *end);

bool source_check_world(const Text *text, const Source *source);

#endif
