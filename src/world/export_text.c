/* The JSON of an export, with a line for each object. */
#include "world/export.h"

#include "world/rounding.h"
#include "world/write.h"

#include <math.h>

typedef struct Json {
    Text text;
    bool in_full;
} Json;

/* JSON has no infinite number. */
static void add_number(Json *out, const char *before, double value) {
    text_add(&out->text, before);
    if (isinf(value))
        text_add(&out->text, "\"inf\"");
    else
        text_add_double(&out->text, value, out->in_full);
}

static void add_vector(Json *out, const char *before, const double *values, int dimension) {
    text_add(&out->text, before);
    for (int k = 0; k < dimension; k++)
        add_number(out, k ? ", " : "[", values[k]);
    text_add(&out->text, "]");
}

static void add_string(Json *out, const char *before, const char *string) {
    text_add(&out->text, before);
    text_add_quoted(&out->text, string);
}

static void add_balls(Json *out, const Plain *plain) {
    const carom_world *world = plain->world;
    text_add(&out->text, ",\n  \"balls\": [");
    for (size_t i = 0; i < world->ball_count; i++) {
        const PlainBall *ball = &plain->balls[i];
        add_string(out, i ? "},\n    {\"id\": " : "\n    {\"id\": ", world->balls[i].id);
        add_vector(out, ", \"position\": ", ball->position, world->dimension);
        add_vector(out, ", \"velocity\": ", ball->velocity, world->dimension);
        add_number(out, ", \"radius\": ", ball->radius);
        add_number(out, ", \"mass\": ", ball->mass);
        if (world->has_spin && world->dimension == 2)
            add_number(out, ", \"spin\": ", ball->spin[0]);
        else if (world->has_spin)
            add_vector(out, ", \"spin\": ", ball->spin, world->dimension);
        if (world->has_spin)
            add_number(out, ", \"inertia\": ", ball->inertia);
    }
    text_add(&out->text, "}\n  ]");
}

static void add_shape(Json *out, const PlainWall *wall, WallShape shape, int dimension) {
    static const char *const openings[] = {
        [WALL_PLANE] = "\"through\": [",   [WALL_SEGMENT] = "\"segment\": [",
        [WALL_POLYGON] = "\"polygon\": [", [WALL_CIRCLE] = "\"circle\": {",
        [WALL_ARC] = "\"arc\": {",         [WALL_POCKET] = ""};
    text_printf(&out->text, ", %s", openings[shape]);
    for (size_t i = 0; i < wall->point_count; i++)
        add_vector(out, i ? ", " : "", wall->points[i], dimension);
    if (wall->point_count == 0) {
        add_vector(out, "\"center\": ", wall->center, dimension);
        add_number(out, ", \"radius\": ", wall->radius);
    }
    if (shape == WALL_ARC) {
        add_number(out, ", \"from\": ", wall->from);
        add_number(out, ", \"to\": ", wall->to);
    }
    if (shape != WALL_POCKET)
        text_add(&out->text, wall->point_count ? "]" : "}");
}

static void add_walls(Json *out, const Plain *plain, const char *key, size_t first, size_t count) {
    const carom_world *world = plain->world;
    text_printf(&out->text, ",\n  \"%s\": [", key);
    for (size_t w = first; w < first + count; w++) {
        add_string(out, w > first ? "},\n    {\"id\": " : "\n    {\"id\": ", world->walls[w].id);
        add_shape(out, &plain->walls[w], world->walls[w].shape, world->dimension);
        if (world->walls[w].motion != 0)
            add_vector(out, ", \"velocity\": ", plain->walls[w].velocity, world->dimension);
    }
    text_add(&out->text, count ? "}\n  ]" : "]");
}

static void add_periods(Json *out, const Plain *plain) {
    text_add(&out->text, ",\n  \"periodic\": ");
    for (int k = 0; k < plain->world->dimension; k++) {
        text_add(&out->text, k ? ", " : "[");
        if (plain->period[k] > 0)
            add_number(out, "", plain->period[k]);
        else
            text_add(&out->text, "null");
    }
    text_add(&out->text, "]");
}

static void add_coefficients(Json *out, const Plain *plain, const char *gap, const double *values) {
    static const char *const keys[] = {"restitution", "tangential_restitution", "friction"};
    for (int kind = 0; kind < plain_coefficient_count(plain); kind++) {
        text_printf(&out->text, ",%s\"%s\": ", gap, keys[kind]);
        add_number(out, "", values[kind]);
    }
}

static void add_contact(Json *out, const Plain *plain, const char *a, const char *b,
                        const double *coefficients) {
    add_string(out, "\n    {\"between\": [", a);
    add_string(out, ", ", b);
    text_add(&out->text, "]");
    add_coefficients(out, plain, " ", coefficients);
}

static void add_contacts(Json *out, const Plain *plain) {
    text_add(&out->text, ",\n  \"contacts\": [");
    add_contact(out, plain, "balls", "balls", plain->usual[0]);
    text_add(&out->text, "},");
    add_contact(out, plain, "balls", "walls", plain->usual[1]);
    for (size_t i = 0; i < plain->pairs.count; i++) {
        const PlainPair *pair = &plain->pairs.items[i];
        text_add(&out->text, "},");
        add_contact(out, plain, carom_world_id(plain->world, pair->between[0]),
                    carom_world_id(plain->world, pair->between[1]), pair->coefficients);
    }
    text_add(&out->text, "}\n  ]");
}

char *plain_write(const Plain *plain, bool in_full) {
    const carom_world *world = plain->world;
    Json out = {.in_full = in_full};
    add_string(&out, "{\n  \"name\": ", world->name);
    add_string(&out, ",\n  \"law\": ", carom_law_name(world->law));
    if (!exact_is_lost(&world->until))
        add_number(&out, ",\n  \"until\": ", plain->until);
    if (world->events >= 0)
        text_printf(&out.text, ",\n  \"events\": %lld", (long long)world->events);
    add_vector(&out, ",\n  \"gravity\": ", plain->gravity, world->dimension);
    if (world->is_periodic)
        add_periods(&out, plain);
    add_coefficients(&out, plain, "\n  ", plain->usual[0]);
    add_number(&out, ",\n  \"energy_kept\": ", plain->energy_kept);
    add_balls(&out, plain);
    add_walls(&out, plain, "walls", 0, world->wall_count);
    if (world->pocket_count > 0)
        add_walls(&out, plain, "pockets", world->wall_count, world->pocket_count);
    add_contacts(&out, plain);
    text_add(&out.text, "\n}\n");
    return text_take(&out.text);
}
