/* Rounding a world to floats. */
#include "world/export.h"

#include "base/sized.h"
#include "world/document.h"
#include "world/rounding.h"

#include <math.h>
#include <string.h>

enum { SHRINK_TRIES = 3 };

Field *plain_field(const Plain *plain) {
    plain->world->scope.field.work = field_for_input().work;
    return &plain->world->scope.field;
}

static const char *kind_of_floats(const Plain *plain) {
    return plain->float32 ? "a 32-bit float" : "a double";
}

/* False if a value is too large. */
static bool round_values(double *out, const Exact *values, int count, const Plain *plain) {
    bool finite = true;
    for (int k = 0; k < count; k++) {
        out[k] = nearest_float(&values[k], plain->float32, plain_field(plain));
        finite = finite && isfinite(out[k]);
    }
    return finite;
}

/* The key whose value is out of range, or NULL. A size must not fall to 0 either. */
static const char *round_ball(PlainBall *out, const Ball *ball, const Plain *plain) {
    if (!round_values(out->position, ball->position, plain->world->dimension, plain))
        return "position";
    if (!round_values(out->velocity, ball->velocity, plain->world->dimension, plain))
        return "velocity";
    if (!round_values(&out->radius, &ball->radius, 1, plain) ||
        (out->radius == 0 && !exact_is_zero(&ball->radius)))
        return "radius";
    if (!round_values(out->spin, ball_spin(ball), world_spin_axes(plain->world), plain))
        return "spin";
    if (!round_values(&out->inertia, &ball->inertia, 1, plain) || out->inertia == 0)
        return "inertia";
    out->mass = INFINITY;
    if (ball->is_paddle)
        return NULL;
    return round_values(&out->mass, &ball->mass, 1, plain) && out->mass > 0 ? NULL : "mass";
}

static bool round_balls(const Plain *plain, carom_error *error) {
    const carom_world *world = plain->world;
    for (size_t i = 0; i < world->ball_count; i++) {
        const char *key = round_ball(&plain->balls[i], &world->balls[i], plain);
        if (key)
            return error_set(error, "%s:%d: %s of ball '%s' is out of the range of %s", world->file,
                             world->balls[i].line, key, world->balls[i].id, kind_of_floats(plain));
    }
    return true;
}

/* The world keeps only a wall's normal, which floats seldom hold. The file's own points often fit.
 */
static bool round_plane(const Plain *plain, const carom_document *document, size_t wall,
                        carom_error *error) {
    carom_world *world = plain->world;
    const Node *through = node_get(node_get(document->root, "walls")->items[wall], "through");
    EXACT_LOCAL(value);
    for (int i = 0; i < world->dimension; i++) {
        for (int k = 0; k < world->dimension; k++) {
            const Node *node = through->items[i]->items[k];
            if (!document_value(&value, document, node, &world->scope, "a point", error))
                return false;
            if (!round_values(&plain->walls[wall].points[i][k], &value, 1, plain))
                return document_fail(document, node, error,
                                     "a point of wall '%s' is out of the range of %s",
                                     world->walls[wall].id, kind_of_floats(plain));
        }
    }
    return true;
}

/* The same as round_ball, for all but a plane's points. */
static const char *round_shape(PlainWall *out, const Wall *wall, const Plain *plain) {
    int dimension = plain->world->dimension;
    bool chain = wall->shape == WALL_SEGMENT || wall->shape == WALL_POLYGON;
    out->point_count = wall->shape == WALL_PLANE ? (size_t)dimension : chain * wall->point_count;
    out->points = memory_new(out->point_count, sizeof *out->points);
    for (size_t i = 0; chain && i < wall->point_count; i++)
        if (!round_values(out->points[i], &wall->points[2 * i], 2, plain))
            return "a point";
    if (!round_values(out->velocity, wall->velocity, dimension, plain))
        return "velocity";
    if (out->point_count > 0)
        return NULL;
    if (wall->shape == WALL_ARC && !(round_values(&out->from, &wall->from, 1, plain) &&
                                     round_values(&out->to, &wall->to, 1, plain)))
        return "an angle";
    if (!round_values(out->center, wall->center, dimension, plain))
        return "center";
    return round_values(&out->radius, &wall->radius, 1, plain) && out->radius > 0 ? NULL : "radius";
}

static bool round_walls(const Plain *plain, const carom_document *document, carom_error *error) {
    const carom_world *world = plain->world;
    for (size_t w = 0; w < world->wall_count + world->pocket_count; w++) {
        const Wall *wall = &world->walls[w];
        const char *key = round_shape(&plain->walls[w], wall, plain);
        if (key)
            return error_set(error, "%s:%d: %s of %s '%s' is out of the range of %s", world->file,
                             wall->line, key, w < world->wall_count ? "wall" : "pocket", wall->id,
                             kind_of_floats(plain));
        if (wall->shape == WALL_PLANE && !round_plane(plain, document, w, error))
            return false;
    }
    return true;
}

static bool round_world(Plain *plain, const carom_document *document, carom_error *error) {
    const carom_world *world = plain->world;
    const char *key = NULL;
    round_values(&plain->energy_kept, &world->energy_kept, 1, plain);
    if (!round_values(plain->gravity, world->gravity, world->dimension, plain))
        key = "gravity";
    if (!exact_is_lost(&world->until) && !round_values(&plain->until, &world->until, 1, plain))
        key = "until";
    for (int k = 0; k < world->dimension; k++)
        if (!round_values(&plain->period[k], &world->period[k], 1, plain) ||
            (plain->period[k] == 0 && !exact_is_zero(&world->period[k])))
            key = "periodic";
    if (key)
        return document_fail(document, node_get(document->root, key), error,
                             "'%s' is out of the range of %s", key, kind_of_floats(plain));
    return round_walls(plain, document, error) && round_balls(plain, error) &&
           plain_resolve_pairs(plain, error);
}

/* Why Carom refuses this text as a world, or NULL. */
static char *refusal_of(const char *json) {
    carom_error error;
    carom_document *document = carom_document_parse(json, strlen(json), "JSON", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    char *refusal = world ? NULL : memory_copy_string(error.message);
    carom_world_free(world);
    carom_document_free(document);
    return refusal;
}

static void clear_results(carom_export *out) {
    free(out->json);
    free(out->changes);
    free(out->refusal);
    *out = (carom_export){.world = out->world};
}

static double deepest_overlap(const carom_export *exported) {
    double depth = 0;
    for (size_t i = 0; i < exported->change_count; i++)
        depth = fmax(depth, -exported->changes[i].gap);
    return depth;
}

/* Carom takes decimals at their word. Short ones may overlap where the floats don't, and then the
 * floats' own digits make a world that it accepts. */
static bool describe(carom_export *out, const Plain *plain, carom_error *error) {
    clear_results(out);
    if (!plain_compare_contacts(out, plain, error))
        return false;
    out->json = plain_write(plain, false);
    out->refusal = refusal_of(out->json);
    if (out->refusal && deepest_overlap(out) == 0) {
        free(out->json);
        free(out->refusal);
        out->json = plain_write(plain, true);
        out->refusal = refusal_of(out->json);
    }
    return true;
}

/* Rounds down, so that even the least amount tells. No ball loses half of its radius. */
static void shrink_radii(const Plain *plain, double amount) {
    for (size_t i = 0; i < plain->world->ball_count; i++) {
        double full = 0;
        round_values(&full, &plain->world->balls[i].radius, 1, plain);
        double radius = plain->float32 ? (float)(full - amount) : full - amount;
        if (full - radius < amount)
            radius = plain->float32 ? nextafterf((float)radius, 0) : nextafter(radius, 0);
        plain->balls[i].radius = radius > full / 2 ? radius : full;
    }
}

/* Half of the deepest overlap is enough between two balls, and all of it against a wall. */
static bool make_room(carom_export *out, const Plain *plain, carom_error *error) {
    double amount = deepest_overlap(out) / 2;
    for (int tries = 0; tries < SHRINK_TRIES && deepest_overlap(out) > 0; tries++) {
        shrink_radii(plain, ldexp(amount, tries));
        if (!describe(out, plain, error))
            return false;
        out->shrunk = ldexp(amount, tries);
    }
    return true;
}

void carom_export_options_init(carom_export_options *options, size_t size) {
    carom_export_options defaults = {0};
    sized_give(options, size, &defaults, sizeof defaults);
}

bool carom_export_document(carom_export *out, const carom_document *document,
                           const carom_export_options *options, carom_error *error) {
    carom_export_options chosen = carom_export_default_options();
    *out = (carom_export){
        .world = sized_take(&chosen, options, error) ? carom_world_new(document, error) : NULL};
    if (!out->world)
        return false;
    size_t walls = out->world->wall_count + out->world->pocket_count;
    Plain plain = {.world = out->world,
                   .float32 = chosen.float32,
                   .balls = memory_new(out->world->ball_count, sizeof(PlainBall)),
                   .walls = memory_new(walls, sizeof(PlainWall))};
    bool done = round_world(&plain, document, error) && describe(out, &plain, error) &&
                (!chosen.shrink || make_room(out, &plain, error));
    for (size_t w = 0; w < walls; w++)
        free(plain.walls[w].points);
    free(plain.balls);
    free(plain.walls);
    free(plain.pairs.items);
    if (!done)
        carom_export_clear(out);
    return done;
}

void carom_export_clear(carom_export *exported) {
    carom_world_free(exported->world);
    exported->world = NULL;
    clear_results(exported);
}
