/* The JSON of an export, with a line for each object. */
#include "world/export.h"

#include "world/rounding.h"
#include "world/write.h"

typedef struct Json {
    Text text;
    bool in_full;
} Json;

static void add_number(Json *out, const char *before, double value) {
    text_add(&out->text, before);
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
    }
    text_add(&out->text, "}\n  ]");
}

static void add_walls(Json *out, const Plain *plain) {
    const carom_world *world = plain->world;
    text_add(&out->text, ",\n  \"walls\": [");
    for (size_t w = 0; w < world->wall_count; w++) {
        add_string(out, w ? "]},\n    {\"id\": " : "\n    {\"id\": ", world->walls[w].id);
        for (int i = 0; i < world->dimension; i++)
            add_vector(out, i ? ", " : ", \"through\": [", plain->walls[w].points[i],
                       world->dimension);
    }
    text_add(&out->text, world->wall_count ? "]}\n  ]" : "]");
}

static void add_contact(Json *out, const char *a, const char *b, double restitution) {
    add_string(out, "\n    {\"between\": [", a);
    add_string(out, ", ", b);
    add_number(out, "], \"restitution\": ", restitution);
}

static void add_contacts(Json *out, const Plain *plain) {
    text_add(&out->text, ",\n  \"contacts\": [");
    add_contact(out, "balls", "balls", plain->usual[0]);
    text_add(&out->text, "},");
    add_contact(out, "balls", "walls", plain->usual[1]);
    for (size_t i = 0; i < plain->pairs.count; i++) {
        const PlainPair *pair = &plain->pairs.items[i];
        text_add(&out->text, "},");
        add_contact(out, carom_world_id(plain->world, pair->between[0]),
                    carom_world_id(plain->world, pair->between[1]), pair->restitution);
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
    add_number(&out, ",\n  \"restitution\": ", plain->usual[0]);
    add_number(&out, ",\n  \"energy_kept\": ", plain->energy_kept);
    add_balls(&out, plain);
    add_walls(&out, plain);
    add_contacts(&out, plain);
    text_add(&out.text, "\n}\n");
    return text_take(&out.text);
}
