/* The box of a world that is made from a trace: the file's own, that of --box, or none. */
#include "world/recipe_trace.h"

#include "base/c_locale.h"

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
    *boxed = given ? !is_word(given, "none") : source->frame->low[0] != NULL;
    if (!*boxed)
        return true;
    if (given && !is_word(given, "walls"))
        return let_given_box(out, source, given);
    return source->frame->low[0]
               ? let_own_box(out, source)
               : trace_fail(source->trace, source->frame->line, source->order->error,
                            "--box walls needs a box along the axes, and the file has none");
}

static bool is_periodic(const Source *source, slong axis) {
    return source->frame->periodic[axis] && !order_has(source->order, "box");
}

/* In extended XYZ, a side of no length is an axis with no ends. */
static bool is_walled(const Source *source, slong axis) {
    TraceNumber side;
    const TraceFrame *frame = source->frame;
    bool endless = !order_has(source->order, "box") &&
                   trace_layout(source->trace)->format == TRACE_XYZ &&
                   trace_parse_number(&side, frame->high[axis]) && side.value == 0;
    return !endless && !is_periodic(source, axis);
}

/* A world's periodic box starts at the origin. Any other with the same sides is the same space. */
void source_write_box(Text *out, const Source *source) {
    bool periodic = false;
    for (slong k = 0; k < source->dimension; k++)
        periodic = periodic || is_periodic(source, k);
    for (slong k = 0; periodic && k < source->dimension; k++) {
        text_add(out, k ? ", " : "periodic: [");
        if (is_periodic(source, k))
            text_printf(out, "%s - %s", names[k][1], names[k][0]);
        else
            text_add(out, "null");
    }
    text_add(out, periodic ? "]\n" : "");
    for (slong k = 0, written = 0; k < source->dimension; k++) {
        if (!is_walled(source, k))
            continue;
        text_add(out, written++ ? "" : "walls:\n");
        write_sides(out, source->dimension, (const char *[]){names[0][0], names[1][0], names[2][0]},
                    (const char *[]){names[0][1], names[1][1], names[2][1]}, k);
    }
}
