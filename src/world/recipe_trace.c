/* A world from the first frame of a trace, with the digits that the trace has. */
#include "world/recipe_trace.h"

#include "base/unicode.h"
#include "world/write.h"

#include <math.h>

static bool has(const Source *source, TraceRole role) {
    return source->roles[role] != TRACE_ABSENT;
}

static bool read_cell(double *out, const Source *source, size_t row, TraceRole role) {
    TraceNumber number = {0};
    int column = source->roles[role];
    if (has(source, role) && !trace_read_number(&number, source->trace, source->frame, row, column,
                                                source->order->error))
        return false;
    *out = number.value;
    return isfinite(number.value) ||
           trace_fail(source->trace, source->frame->lines[row], source->order->error,
                      "'%.40s' is not a finite number: '%.60s'",
                      trace_layout(source->trace)->names[column],
                      trace_cell(source->frame, row, column));
}

static bool add_cell(Text *out, const char *before, const Source *source, size_t row,
                     TraceRole role) {
    double value = 0;
    if (!read_cell(&value, source, row, role))
        return false;
    char *formula = trace_number_formula(trace_cell(source->frame, row, source->roles[role]));
    text_add(out, before);
    text_add(out, formula);
    free(formula);
    return true;
}

/* XYZ and LAMMPS have a third axis even in 2D, so there it takes a ball off the plane to make 3D.
 */
static bool find_dimension(Source *source) {
    bool flat = true;
    for (size_t row = 0; row < source->frame->row_count; row++) {
        double z[3];
        if (!read_cell(&z[0], source, row, TRACE_Z) || !read_cell(&z[1], source, row, TRACE_VZ) ||
            !read_cell(&z[2], source, row, TRACE_PZ))
            return false;
        flat = flat && z[0] == (trace_layout(source->trace)->scaled ? 0.5 : 0) && z[1] == 0 &&
               z[2] == 0;
    }
    bool table = trace_layout(source->trace)->format == TRACE_TABLE;
    source->dimension = has(source, TRACE_Z) && (table || !flat) ? 3 : 2;
    if (order_has(source->order, "dimension") &&
        !order_count(&source->dimension, source->order, "dimension", 2, 3))
        return false;
    return source->dimension == 3 || flat || !has(source, TRACE_Z) ||
           trace_fail(source->trace, source->frame->line, source->order->error,
                      "--dimension 2 needs every z and vz to be 0");
}

static bool has_motion(const Source *source) {
    return has(source, TRACE_VX) || has(source, TRACE_VY) || has(source, TRACE_PX);
}

static bool check_columns(const Source *source) {
    static const char *const names[] = {"x", "y", "z", "vx", "vy", "vz"};
    bool by_momenta = has(source, TRACE_PX) && !has(source, TRACE_VX);
    const char *missing = NULL;
    for (slong k = source->dimension - 1; k >= 0; k--) {
        if (has_motion(source) && !has(source, (TraceRole)((by_momenta ? TRACE_PX : TRACE_VX) + k)))
            missing = names[3 + k];
        if (!has(source, (TraceRole)(TRACE_X + k)))
            missing = names[k];
    }
    int64_t line = trace_layout(source->trace)->line;
    if (missing)
        return trace_fail(source->trace, line, source->order->error, "there is no column '%s'",
                          missing);
    return !by_momenta || has(source, TRACE_MASS) || order_has(source->order, "mass") ||
           trace_fail(source->trace, line, source->order->error,
                      "there are momenta but no masses, so give --mass");
}

/* A scaled position is low + share*(high - low). */
static bool add_position(Text *out, const Source *source, size_t row, slong k) {
    const TraceFrame *frame = source->frame;
    if (!trace_layout(source->trace)->scaled)
        return add_cell(out, "", source, row, (TraceRole)(TRACE_X + k));
    bool sound = source_add_end(out, source, frame->low[k]) &&
                 add_cell(out, " + ", source, row, (TraceRole)(TRACE_X + k));
    text_add(out, "*(");
    sound = sound && source_add_end(out, source, frame->high[k]);
    text_add(out, " - (");
    sound = sound && source_add_end(out, source, frame->low[k]);
    text_add(out, "))");
    return sound;
}

static bool add_velocity(Text *out, const Source *source, size_t row, slong k) {
    if (has(source, TRACE_VX))
        return add_cell(out, "", source, row, (TraceRole)(TRACE_VX + k));
    bool sound = add_cell(out, "", source, row, (TraceRole)(TRACE_PX + k)) &&
                 (!has(source, TRACE_MASS) || add_cell(out, "/(", source, row, TRACE_MASS));
    text_add(out, has(source, TRACE_MASS) ? ")" : "/mass");
    return sound;
}

static bool add_vector(Text *out, const char *key, const Source *source, size_t row,
                       bool (*add)(Text *, const Source *, size_t, slong)) {
    text_add(out, key);
    for (slong k = 0; k < source->dimension; k++) {
        text_add(out, k ? ", " : ": [");
        if (!add(out, source, row, k))
            return false;
    }
    text_add(out, "]");
    return true;
}

static bool add_spin_part(Text *out, const Source *source, size_t row, slong k) {
    return add_cell(out, "", source, row, (TraceRole)(TRACE_WX + k));
}

static bool add_spin(Text *out, const Source *source, size_t row) {
    if (source->dimension == 2)
        return !has(source, TRACE_WZ) || add_cell(out, ", spin: ", source, row, TRACE_WZ);
    return !(has(source, TRACE_WX) && has(source, TRACE_WY) && has(source, TRACE_WZ)) ||
           add_vector(out, ", spin", source, row, add_spin_part);
}

static bool uses_own_radii(const Source *source) {
    return !order_has(source->order, "radius") &&
           (has(source, TRACE_RADIUS) || has(source, TRACE_DIAMETER));
}

static bool uses_own_masses(const Source *source) {
    return !order_has(source->order, "mass") && has(source, TRACE_MASS);
}

static bool add_sizes(Text *out, const Source *source, size_t row) {
    bool halved = !has(source, TRACE_RADIUS);
    if (!uses_own_radii(source))
        text_add(out, ", radius: radius");
    else if (add_cell(out, ", radius: ", source, row, halved ? TRACE_DIAMETER : TRACE_RADIUS))
        text_add(out, halved ? "/2" : "");
    else
        return false;
    text_add(out, order_has(source->order, "shrink") ? " - shrink" : "");
    TraceNumber mass;
    if (uses_own_masses(source) &&
        trace_parse_number(&mass, trace_cell(source->frame, row, source->roles[TRACE_MASS])) &&
        mass.value == INFINITY && mass.digits == 0) {
        text_add(out, ", mass: inf");
        return true;
    }
    if (uses_own_masses(source))
        return add_cell(out, ", mass: ", source, row, TRACE_MASS);
    text_add(out, ", mass: mass");
    return true;
}

static bool write_ball(Text *out, const Source *source, size_t row) {
    text_add(out, "  - {");
    if (has(source, TRACE_ID)) {
        text_add(out, "id: ");
        text_add_quoted(out, trace_cell(source->frame, row, source->roles[TRACE_ID]));
        text_add(out, ", ");
    }
    bool sound =
        add_vector(out, "position", source, row, add_position) &&
        (!has_motion(source) || add_vector(out, ", velocity", source, row, add_velocity)) &&
        add_spin(out, source, row) && add_sizes(out, source, row);
    text_add(out, "}\n");
    return sound;
}

static void write_notes(Text *out, const Source *source) {
    const Order *order = source->order;
    TraceNumber time;
    if (trace_parse_number(&time, source->frame->time) && time.value != 0)
        text_printf(out, CAROM_RECIPE_NOTE "the world's time 0 is the trace's %s %s.\n",
                    source->frame->in_steps ? "step" : "time", source->frame->time);
    if (!has_motion(source))
        text_add(out, CAROM_RECIPE_NOTE "the trace has no velocities, so the balls are at rest.\n");
    if (!uses_own_radii(source) && !order_has(order, "radius"))
        text_add(out, CAROM_RECIPE_NOTE "the trace has no radii, so each is 1; see --radius.\n");
    if (!source->frame->low[0] && !order_has(order, "box"))
        text_add(out,
                 CAROM_RECIPE_NOTE "the trace has no box, so there are no walls; see --box.\n");
    const TraceLayout *layout = trace_layout(source->trace);
    if (layout->legacy_line && has(source, TRACE_ID))
        text_printf(out,
                    CAROM_RECIPE_NOTE "line %lld is not UTF-8, and was read as Windows-1252.\n",
                    (long long)layout->legacy_line);
    for (int role = TRACE_X; role < TRACE_ROLE_COUNT; role++) {
        if (trace_has_other_unit(source->trace, source->roles[role])) {
            text_add(out, CAROM_RECIPE_NOTE "the unit of the column '");
            text_add_printable(out, layout->names[source->roles[role]]);
            text_add(out, "' is not converted.\n");
        }
    }
    if (source->frame->unterminated)
        text_add(out,
                 CAROM_RECIPE_NOTE "the trace's last line has no end, and may be cut short.\n");
}

static bool let_size(Text *out, const Order *order, const char *option, Range range) {
    return order_let_part(out, order, option, option,
                          order_has(order, option) ? order_text(order, option) : "1", range);
}

static bool let_grip(Text *out, const Order *order) {
    return (!order_has(order, "tangential-restitution") ||
            order_let(out, order, "tangential-restitution", RANGE_ANY)) &&
           (!order_has(order, "friction") || order_let(out, order, "friction", RANGE_NOT_NEGATIVE));
}

static bool write_world(Text *out, const Source *source) {
    const Order *order = source->order;
    bool boxed = false;
    write_notes(out, source);
    text_add(out, "name: The first frame of a trace\nlet:\n");
    if ((!uses_own_radii(source) && !let_size(out, order, "radius", RANGE_NOT_NEGATIVE)) ||
        (!uses_own_masses(source) && !let_size(out, order, "mass", RANGE_POSITIVE)) ||
        (order_has(order, "shrink") && !order_let(out, order, "shrink", RANGE_NOT_NEGATIVE)) ||
        !let_grip(out, order) || !source_let_box(out, &boxed, source) ||
        !order_physics(out, order, source->dimension))
        return false;
    if (order_has(order, "tangential-restitution"))
        text_add(out, "tangential_restitution: tangential_restitution\n");
    if (order_has(order, "friction"))
        text_add(out, "friction: friction\n");
    text_add(out, "balls:\n");
    for (size_t row = 0; row < source->frame->row_count; row++)
        if (!write_ball(out, source, row))
            return false;
    if (boxed)
        source_write_box(out, source);
    return true;
}

static bool write_trace(Text *out, const Order *order) {
    if (!order_has(order, "trace"))
        return error_set(order->error, "a trace must be given");
    Trace *trace = trace_open(order_text(order, "trace"), order->error);
    if (!trace)
        return false;
    Source source = {.order = order, .trace = trace, .roles = trace_layout(trace)->roles};
    bool sound = trace_next(&source.frame, trace, order->error) &&
                 trace_check_roles(trace, order->error) && find_dimension(&source) &&
                 check_columns(&source) && write_world(out, &source) &&
                 source_check_world(out, &source) && trace_settle_marks(trace, order->error);
    trace_close(trace);
    return sound;
}

static const carom_recipe_option options[] = {
    {"trace", "", "a table, extended XYZ or a LAMMPS dump"},
    {"radius", "from the file, or 1", "the radius of each ball"},
    {"mass", "from the file, or 1", "the mass of each ball"},
    {"box", "from the file",
     "LX,LY or X0,X1,Y0,Y1 (with Z in 3D), none, or walls round a periodic one"},
    {"dimension", "from the file", "2 or 3"},
    {"shrink", "0", "comes off each radius, where rounding has left balls overlapping"},
    GRAVITY_OPTION,
    RESTITUTION_OPTION,
    WALL_RESTITUTION_OPTION,
    {"tangential-restitution", "-1", "of every contact, from -1 for smooth to 1"},
    {"friction", "no cap", "of every contact"},
};

const Recipe recipe_trace = {{"from-trace", "the first frame of another program's trace", options,
                              COUNT_OF(options), "TRACE"},
                             write_trace};
