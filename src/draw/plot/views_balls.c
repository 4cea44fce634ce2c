/* The ready-made panels for a world of balls. */
#include "draw/plot/outline.h"
#include "draw/plot/plotter.h"
#include "draw/plot/readings.h"
#include "draw/plot/row.h"
#include "number/approx.h"
#include "world/rounding.h"
#include "world/world.h"

/* More balls than this make a tangle, unless they are in a row. */
enum { FEW_BALLS = 7 };

static const carom_world *world_of(const Plotter *plotter) {
    return plotter->source->subject->world;
}

/* The part of the position, or with the prefix "v" of the velocity, that is along the row. */
static Subplot *add_along(Plotter *plotter, Vec line, const char *prefix, const char *label) {
    SCOPED(text_clear) Text formula = {0};
    bool on_axis = vec_largest(line) == 1;
    for (int k = 0; k < world_of(plotter)->dimension; k++) {
        if (!on_axis) {
            text_add(&formula, k ? " + (" : "(");
            text_add_double(&formula, line.at[k], false);
            text_add(&formula, ")*");
        }
        if (!on_axis || line.at[k] == 1)
            text_printf(&formula, "%s%c", prefix, 'x' + k);
    }
    return plotter_add_one(plotter, text_string(&formula), on_axis ? NULL : label);
}

static bool add_moving_wall(Plotter *plotter, const Crossbar *bar) {
    const carom_world *world = world_of(plotter);
    bool units = carom_world_has_units(world);
    SCOPED(text_clear) Text formula = {0};
    text_add(&formula, "(");
    text_add_double(&formula, bar->place, false);
    text_add(&formula, units ? " [m]) + (" : ") + (");
    text_add_double(&formula, bar->speed, false);
    text_add(&formula, units ? " [m/s])*wall_time" : ")*wall_time");
    return plotter_add_guide(
        plotter, (Formulas){.upward = text_string(&formula), .name = world->walls[bar->wall].id});
}

static bool add_spacetime(Plotter *plotter) {
    const carom_world *world = world_of(plotter);
    SCOPED(row_clear) BallRow row;
    if (!row_find(&row, world))
        return error_set(plotter->error, "a space-time diagram is for balls that stay in a row, "
                                         "and these do not; plot x or y against the time");
    Subplot *panel = add_along(plotter, row.line, "", "place along the row");
    if (!panel)
        return false;
    double scale = plotter->probes.items[plotter->probes.count - 1]->scale;
    for (size_t i = 0; i < plotter->balls.count; i++)
        panel->curves.items[i].breadth =
            scale * approx_from_exact(&world->balls[plotter->balls.items[i]].radius).mid;
    for (const Crossbar *bar = row.bars.items; bar < LIST_END(row.bars); bar++) {
        if (bar->speed == 0)
            subplot_add_rule(panel, UPWARD, scale * bar->place, "wall", RULE_DASHED);
        else if (!add_moving_wall(plotter, bar))
            return false;
    }
    return true;
}

static bool add_paths(Plotter *plotter) {
    Subplot *panel = plotter_add(plotter, (Request){&(Formulas){"x", .upward = "y"}, .count = 1});
    if (!panel)
        return false;
    panel->square = true;
    if (world_of(plotter)->dimension == 2 && !world_of(plotter)->is_periodic)
        outline_add(panel, plotter->source->subject,
                    plotter->probes.items[plotter->probes.count - 1]->scale);
    return true;
}

static bool add_phase(Plotter *plotter) {
    SCOPED(row_clear) BallRow row;
    bool in_row = row_find(&row, world_of(plotter));
    for (int k = 0; k < world_of(plotter)->dimension; k++) {
        const char rate[] = {'v', (char)('x' + k), 0};
        if ((!in_row || row.line.at[k] != 0) &&
            !plotter_add(plotter, (Request){&(Formulas){rate + 1, .upward = rate}, .count = 1}))
            return false;
    }
    return true;
}

static bool add_speeds(Plotter *plotter) {
    const Formulas lines[] = {
        {.upward = "fastest"}, {.upward = "mean_speed", .name = "mean"}, {.upward = "slowest"}};
    size_t count = plotter->balls.count;
    if (count <= FEW_BALLS || count < world_of(plotter)->ball_count)
        return plotter_add_one(plotter, "speed", NULL);
    return plotter_add(plotter, (Request){lines, COUNT_OF(lines), .labels[UPWARD] = "speed"});
}

static bool add_spin(Plotter *plotter) {
    if (!world_of(plotter)->has_spin)
        return error_set(plotter->error, "no ball of this world spins");
    if (world_of(plotter)->dimension == 2)
        return plotter_add_one(plotter, "spin", NULL);
    return plotter_add_one(plotter, "sqrt(wx^2 + wy^2 + wz^2)", "spin");
}

static bool add_energy(Plotter *plotter) {
    return plotter_add_one(plotter, "energy_drift", "energy drift");
}

static bool add_forms(Plotter *plotter) {
    const carom_run_options *run = plotter->source->subject->run;
    if (run && run->bits)
        return error_set(plotter->error, "a run in plain floats has no closed forms to plot");
    const Formulas sizes[] = {
        {"collisions", "form_size", "largest closed form kept, in characters"},
        {"collisions", "precision*log(2)/log(10)", "precision in use"},
        {"collisions", "accuracy*log(2)/log(10)", "accuracy left"}};
    const Formulas closed = {"collisions", .upward = "closed_forms"};
    return plotter_add(
               plotter,
               (Request){sizes, COUNT_OF(sizes), {NULL, "decimal digits"}, .log[UPWARD] = true}) &&
           plotter_add(plotter,
                       (Request){&closed, 1, .labels[UPWARD] = "coordinates in closed form"});
}

/* Whether it is a billiard, whose one speed would be a flat line. */
static bool keeps_its_speed(const carom_world *world) {
    return world->ball_count == 1 && readings_keep_energy(world) && !world->has_gravity &&
           !world->is_rough;
}

static bool add_usual(Plotter *plotter) {
    const carom_world *world = world_of(plotter);
    SCOPED(row_clear) BallRow row;
    bool sound = false;
    if (row_find(&row, world))
        sound =
            add_spacetime(plotter) && add_along(plotter, row.line, "v", "velocity along the row");
    else
        sound = (plotter->balls.count > FEW_BALLS || add_paths(plotter)) &&
                (keeps_its_speed(world) || add_speeds(plotter)) &&
                (!world->is_rough || plotter->balls.count > FEW_BALLS || add_spin(plotter)) &&
                plotter_add_one(plotter, "collisions", NULL);
    return sound && (readings_keep_energy(world) || plotter_add_one(plotter, "energy", NULL));
}

const View VIEWS_OF_BALLS[] = {{"spacetime", add_spacetime}, {"paths", add_paths},
                               {"phase", add_phase},         {"speeds", add_speeds},
                               {"spin", add_spin},           {"energy", add_energy},
                               {"forms", add_forms},         {NULL, add_usual}};
