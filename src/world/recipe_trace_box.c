/* The box of a world that is made from a trace: the file's own, that of --box, or none. */
#include "world/recipe_trace.h"

#include <math.h>
#include <string.h>

static const char *const names[][2] = {
    {"x_low", "x_high"}, {"y_low", "y_high"}, {"z_low", "z_high"}};

bool source_add_end(Text *out, const Source *source, const char *end) {
    TraceNumber number;
    if (!trace_parse_number(&number, end) || !isfinite(number.value))
        return trace_fail(source->trace, source->frame->line, source->order->error,
                          "an end of the box is not a number: '%.60s'", end);
    char *formula = trace_number_formula(end);
    text_add(out, formula);
    free(formula);
    return true;
}

static bool let_own_box(Text *out, const Source *source) {
    const TraceFrame *frame = source->frame;
    for (slong i = 0; i < 2 * source->dimension; i++) {
        if (frame->periodic[i / 2] && !order_has(source->order, "box"))
            return trace_fail(source->trace, frame->line, source->order->error,
                              "the box is periodic, which that of a world can't be; give --box "
                              "walls to close it, or --box none");
        text_printf(out, "  %s: ", names[i / 2][i % 2]);
        if (i % 2 && frame->high_from_low)
            text_printf(out, "%s + ", names[i / 2][0]);
        if (!source_add_end(out, source, (i % 2 ? frame->high : frame->low)[i / 2]))
            return false;
        text_add(out, "\n");
    }
    return true;
}

/* The length of the first formula of a list. */
static size_t part_length(const char *list) {
    size_t length = 0;
    for (int open = 0; list[length] && (list[length] != ',' || open > 0); length++)
        open += (list[length] == '(') - (list[length] == ')');
    return length;
}

static bool let_given_box(Text *out, const Source *source, const char *list) {
    slong count = 1;
    for (const char *at = list; *(at += part_length(at)); at++)
        count++;
    bool from_origin = count == source->dimension;
    if (!from_origin && count != 2 * source->dimension)
        return error_set(source->order->error,
                         "--box must be none, walls, %ld sides, or %ld ends: the low and the high "
                         "one of each axis in turn",
                         (long)source->dimension, 2 * (long)source->dimension);
    bool sound = true;
    for (slong i = 0; sound && i < 2 * source->dimension; i++) {
        if (from_origin && i % 2 == 0) {
            text_printf(out, "  %s: 0\n", names[i / 2][0]);
            continue;
        }
        size_t length = part_length(list);
        char *formula = memory_copy_text(list, length);
        sound = order_let_part(out, source->order, "box", names[i / 2][i % 2], formula,
                               from_origin ? RANGE_POSITIVE : RANGE_ANY);
        free(formula);
        list += length + 1;
    }
    return sound;
}

bool source_let_box(Text *out, bool *boxed, const Source *source) {
    const char *given = order_has(source->order, "box") ? order_text(source->order, "box") : NULL;
    *boxed = given ? strcmp(given, "none") != 0 : source->frame->low[0] != NULL;
    if (!*boxed)
        return true;
    if (given && strcmp(given, "walls") != 0)
        return let_given_box(out, source, given);
    return source->frame->low[0]
               ? let_own_box(out, source)
               : trace_fail(source->trace, source->frame->line, source->order->error,
                            "--box walls needs a box along the axes, and the file has none");
}

void source_write_box(Text *out, const Source *source) {
    write_box(out, source->dimension, (const char *[]){names[0][0], names[1][0], names[2][0]},
              (const char *[]){names[0][1], names[1][1], names[2][1]});
}
