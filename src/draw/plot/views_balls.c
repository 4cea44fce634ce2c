/* The ready-made panels for a world of balls. */
#include "draw/plot/plotter.h"
#include "number/approx.h"
#include "world/rounding.h"
#include "world/world.h"

/* More balls than this make a tangle, unless they are in a row. */
enum { FEW_BALLS = 7 };

/* What only the picture hangs on: whether directions are the same, to a double's digits. */
static const double ASKEW = 1e-12;

static const carom_world *world_of(const Plotter *plotter) {
    return plotter->source->subject->world;
}

static Vec vec_of_forms(const Exact *forms, const carom_world *world) {
    Vec vec = VEC_ZERO;
    for (int k = 0; k < world->dimension; k++)
        vec.at[k] = approx_from_exact(&forms[k]).mid;
    return vec;
}

/* The first vector that is not zero sets the line. */
static bool lies_along(Vec *line, Vec vec) {
    if (vec_length(*line) == 0 && vec_length(vec) > 0)
        *line = vec_direction(vec);
    return vec_length(vec_across(vec, *line)) <= ASKEW * vec_length(vec);
}

static bool is_across(Vec line, const Wall *wall, const carom_world *world) {
    return vec_length(vec_across(vec_of_forms(wall->normal, world), line)) <= ASKEW;
}

/* Whether the balls start on one line, and nothing can turn them off it. */
static bool find_row(Vec *line, const carom_world *world) {
    *line = VEC_ZERO;
    bool row = lies_along(line, vec_of_forms(world->gravity, world));
    for (size_t i = 0; row && i < world->ball_count; i++)
        row = lies_along(line, vec_of_forms(world->balls[i].velocity, world)) &&
              lies_along(line, vec_sub(vec_of_forms(world->balls[i].position, world),
                                       vec_of_forms(world->balls[0].position, world)));
    for (size_t i = 0; row && i < world->wall_count; i++)
        row = is_across(*line, &world->walls[i], world) ||
              fabs(vec_dot(*line, vec_of_forms(world->walls[i].normal, world))) <= ASKEW;
    double lead = line->at[0] != 0 ? line->at[0] : line->at[1] != 0 ? line->at[1] : line->at[2];
    *line = vec_direction(vec_scale(lead < 0 ? -1 : 1, *line));
    return row;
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

static bool add_spacetime(Plotter *plotter) {
    const carom_world *world = world_of(plotter);
    Vec line;
    if (!find_row(&line, world))
        return error_set(plotter->error, "a space-time diagram is for balls that stay in a row, "
                                         "and these do not; plot x or y against the time");
    Subplot *panel = add_along(plotter, line, "", "place along the row");
    if (!panel)
        return false;
    double scale = plotter->probes.items[plotter->probes.count - 1]->scale;
    for (size_t i = 0; i < plotter->balls.count; i++)
        panel->curves.items[i].breadth =
            scale * approx_from_exact(&world->balls[plotter->balls.items[i]].radius).mid;
    for (const Wall *wall = world->walls; wall < world->walls + world->wall_count; wall++)
        if (is_across(line, wall, world))
            subplot_add_rule(panel, UPWARD,
                             scale * approx_from_exact(&wall->offset).mid *
                                 vec_dot(line, vec_of_forms(wall->normal, world)),
                             "wall", RULE_DASHED);
    return true;
}

static bool add_paths(Plotter *plotter) {
    Subplot *panel = plotter_add(plotter, (Request){&(Formulas){"x", .upward = "y"}, .count = 1});
    if (panel)
        panel->square = true;
    return panel;
}

static bool add_phase(Plotter *plotter) {
    Vec line;
    bool row = find_row(&line, world_of(plotter));
    for (int k = 0; k < world_of(plotter)->dimension; k++) {
        const char rate[] = {'v', (char)('x' + k), 0};
        if ((!row || line.at[k] != 0) &&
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

static bool add_usual(Plotter *plotter) {
    const carom_world *world = world_of(plotter);
    Vec line;
    bool sound = false;
    if (find_row(&line, world))
        sound = add_spacetime(plotter) && add_along(plotter, line, "v", "velocity along the row");
    else
        sound = (plotter->balls.count > FEW_BALLS || add_paths(plotter)) && add_speeds(plotter) &&
                plotter_add_one(plotter, "collisions", NULL);
    return sound && (world_is_elastic(world) || plotter_add_one(plotter, "energy", NULL));
}

const View VIEWS_OF_BALLS[] = {{"spacetime", add_spacetime},
                               {"paths", add_paths},
                               {"phase", add_phase},
                               {"speeds", add_speeds},
                               {"energy", add_energy},
                               {"forms", add_forms},
                               {NULL, add_usual}};
