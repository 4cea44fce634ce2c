#include "draw/plot/row.h"

#include "draw/survey.h"
#include "world/world.h"

/* Directions are the same if they agree to about a double's digits. */
static const double ASKEW = 1e-12;

typedef struct Finder {
    BallRow *row;
    const carom_world *world;
    Vec origin;    /* on the line */
    double radius; /* of the largest ball */
} Finder;

static bool is_along(Vec line, Vec vec) {
    return vec_length(vec_across(vec, line)) <= ASKEW * vec_length(vec);
}

/* The first vector that is not zero sets the line. */
static bool lies_along(Vec *line, Vec vec) {
    if (vec_length(*line) == 0 && vec_length(vec) > 0)
        *line = vec_direction(vec);
    return is_along(*line, vec);
}

static Vec velocity_of(const Finder *finder, const Wall *wall) {
    return wall->motion ? vec_of_forms(wall->velocity, finder->world->dimension) : VEC_ZERO;
}

static bool add_bar(const Finder *finder, const Wall *wall, double place) {
    LIST_PUSH(finder->row->bars, (Crossbar){(size_t)(wall - finder->world->walls), place,
                                            vec_dot(velocity_of(finder, wall), finder->row->line)});
    return true;
}

/* Each of these says whether a wall leaves the balls in their row. */

static bool passes_plane(const Finder *finder, const Wall *wall) {
    Vec normal = vec_of_forms(wall->normal, finder->world->dimension);
    double facing = vec_dot(finder->row->line, normal);
    if (is_along(finder->row->line, normal))
        return add_bar(finder, wall, approx_from_exact(&wall->offset).mid * facing);
    return fabs(facing) <= ASKEW;
}

/* A side must be square to the line and across it, or out of the balls' reach. */
static bool passes_side(const Finder *finder, const Wall *wall, Vec a, Vec b) {
    Vec line = finder->row->line;
    double from = vec_cross(line, vec_sub(a, finder->origin)).at[2];
    double to = vec_cross(line, vec_sub(b, finder->origin)).at[2];
    if (from * to > 0)
        return fmin(fabs(from), fabs(to)) >= (1 - ASKEW) * finder->radius;
    return fabs(vec_dot(line, vec_sub(b, a))) <= ASKEW * vec_distance(a, b) &&
           add_bar(finder, wall, vec_dot(line, a));
}

static bool passes_round(const Finder *finder, const Wall *wall) {
    Vec line = finder->row->line;
    Vec centre = vec_of_forms(wall->center, finder->world->dimension);
    double radius = approx_from_exact(&wall->radius).mid;
    double aside = vec_length(vec_across(vec_sub(centre, finder->origin), line));
    if (aside > ASKEW * radius || wall->shape == WALL_ARC)
        return aside >= radius + finder->radius;
    return add_bar(finder, wall, vec_dot(line, centre) - radius) &&
           add_bar(finder, wall, vec_dot(line, centre) + radius);
}

static bool passes_wall(const Finder *finder, const Wall *wall) {
    if (wall->shape == WALL_PLANE)
        return passes_plane(finder, wall);
    /* One of its images may be in the way. */
    if (finder->world->is_periodic)
        return false;
    if (wall->shape == WALL_CIRCLE || wall->shape == WALL_ARC)
        return passes_round(finder, wall);
    size_t count = wall->point_count;
    for (size_t i = 0; i < (wall->shape == WALL_SEGMENT ? 1 : count); i++)
        if (!passes_side(finder, wall, vec_of_forms(&wall->points[2 * i], 2),
                         vec_of_forms(&wall->points[2 * ((i + 1) % count)], 2)))
            return false;
    return true;
}

bool row_find(BallRow *row, const carom_world *world) {
    int dimension = world->dimension;
    Finder finder = {row, world, .origin = VEC_ZERO};
    *row = (BallRow){.line = VEC_ZERO};
    Vec *line = &row->line;
    bool found = lies_along(line, vec_of_forms(world->gravity, dimension));
    for (const Ball *ball = world->balls; found && ball < world->balls + world->ball_count;
         ball++) {
        Vec position = vec_of_forms(ball->position, dimension);
        finder.origin = ball == world->balls ? position : finder.origin;
        finder.radius = fmax(finder.radius, approx_from_exact(&ball->radius).mid);
        found = lies_along(line, vec_of_forms(ball->velocity, dimension)) &&
                lies_along(line, vec_sub(position, finder.origin)) &&
                !(world->is_rough &&
                  vec_length(vec_of_forms(ball_spin(ball), world_spin_axes(world))) > 0);
    }
    for (size_t i = 0; found && i < world->wall_count; i++)
        found = lies_along(line, velocity_of(&finder, &world->walls[i]));
    double lead = line->at[0] != 0 ? line->at[0] : line->at[1] != 0 ? line->at[1] : line->at[2];
    *line = vec_direction(vec_scale(lead < 0 ? -1 : 1, *line));
    for (size_t i = 0; found && i < world->wall_count; i++)
        found = passes_wall(&finder, &world->walls[i]);
    return found && (!world->is_periodic || vec_largest(*line) == 1);
}

void row_clear(BallRow *row) {
    free(row->bars.items);
}
