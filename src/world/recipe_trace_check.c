/* The check that a trace's first frame has made a sound world. */
#include "world/recipe_trace.h"

#include "world/document.h"
#include "world/world.h"

#include <string.h>

static void move_to_line(Node *node, int64_t line) {
    node->line = (int)FLINT_MIN(line, INT32_MAX);
    for (size_t i = 0; i < (node->kind == NODE_MAP ? 2 : 1) * node->count; i++)
        move_to_line(node->items[i], line);
}

/* Walls are infinite and take balls on either side. A box's come in parallel pairs, and a ball is
 * between the two only if it is behind just one. */
static bool check_inside(const carom_world *world, const Source *source) {
    for (size_t ball = 0; ball < world->ball_count; ball++)
        for (size_t wall = 0; wall < world->wall_count; wall += 2)
            if (!world_is_paddle(world, ball) &&
                world_is_behind(world, ball, wall) == world_is_behind(world, ball, wall + 1))
                return trace_fail(source->trace, source->frame->lines[ball], source->order->error,
                                  "ball '%s' is outside the box; see --box", world->balls[ball].id);
    return true;
}

/* It is read back under the trace's name and lines, so that a complaint points into the trace. */
bool source_check_world(const Text *text, const Source *source) {
    const char *file = trace_layout(source->trace)->file;
    carom_error *error = source->order->error;
    carom_document *document = carom_document_parse(text->chars, text->length, "its world", error);
    if (!document)
        return error_prefix(error, "%s", file);
    free(document->name);
    document->name = memory_copy_string(file);
    move_to_line(document->root, source->frame->line);
    const Node *balls = node_get(document->root, "balls");
    for (size_t row = 0; row < source->frame->row_count; row++)
        move_to_line(balls->items[row], source->frame->lines[row]);
    carom_world *world = carom_world_new(document, error);
    if (!world && error && strstr(error->message, " overlaps "))
        error_append(error, "; --radius sets the radii, and --shrink X takes X off each");
    bool sound = world && check_inside(world, source);
    carom_world_free(world);
    carom_document_free(document);
    return sound;
}
