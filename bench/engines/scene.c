#include "scene.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const not_exported = "this is not a 2D world from 'carom export'";

static bool read_disc(Disc *disc, json_t *ball) {
    return json_unpack(ball, "{s:s, s:[FF!], s:[FF!], s:F, s:F}", "id", &disc->id, "position",
                       &disc->position.x, &disc->position.y, "velocity", &disc->velocity.x,
                       &disc->velocity.y, "radius", &disc->radius, "mass", &disc->mass) == 0;
}

static bool read_slab(Slab *slab, json_t *wall) {
    Point *p = &slab->centre;
    Point q;
    if (json_unpack(wall, "{s:s, s:[[FF!][FF!]!]}", "id", &slab->id, "through", &p->x, &p->y, &q.x,
                    &q.y) != 0)
        return false;
    double length = hypot(q.x - p->x, q.y - p->y);
    slab->normal = (Point){(p->y - q.y) / length, (q.x - p->x) / length};
    return length > 0;
}

/* Files each entry of `contacts` as restitutions[first][second]. */
static bool read_contact(Scene *scene, json_t *contact) {
    const char *first = NULL;
    const char *second = NULL;
    json_t *value = NULL;
    if (json_unpack(contact, "{s:[ss!], s:o}", "between", &first, &second, "restitution", &value))
        return false;
    if (!json_object_get(scene->restitutions, first))
        json_object_set_new(scene->restitutions, first, json_object());
    return json_object_set(json_object_get(scene->restitutions, first), second, value) == 0;
}

double scene_restitution(const Scene *scene, size_t a, size_t b) {
    size_t later = a < b ? b : a;
    bool wall = later >= scene->disc_count;
    const char *first = scene->discs[a < b ? a : b].id;
    const char *second = wall ? scene->slabs[later - scene->disc_count].id : scene->discs[later].id;
    json_t *value = json_object_get(json_object_get(scene->restitutions, first), second);
    if (!value)
        value = json_object_get(json_object_get(scene->restitutions, "balls"),
                                wall ? "walls" : "balls");
    return json_number_value(value);
}

/* The adapters load smooth discs of finite mass, between infinite walls that stand still. */
static const char *find_unsupported(json_t *root) {
    static const char *const keys[][3] = {
        {NULL, "periodic", "the adapter has no periodic box"},
        {NULL, "pockets", "the adapter has no pockets"},
        {"balls", "spin", "the adapter has no spin or friction"},
        {"walls", "velocity", "the adapter has no moving walls"},
        {"walls", "segment", "the adapter has only infinite walls, and no 'segment'"},
        {"walls", "polygon", "the adapter has only infinite walls, and no 'polygon'"},
        {"walls", "circle", "the adapter has only infinite walls, and no 'circle'"},
        {"walls", "arc", "the adapter has only infinite walls, and no 'arc'"},
    };
    for (size_t k = 0; k < sizeof keys / sizeof keys[0]; k++) {
        json_t *list = keys[k][0] ? json_object_get(root, keys[k][0]) : NULL;
        bool found = !keys[k][0] && json_object_get(root, keys[k][1]);
        for (size_t i = 0; i < json_array_size(list); i++)
            found = found || json_object_get(json_array_get(list, i), keys[k][1]);
        if (found)
            return keys[k][2];
    }
    json_t *balls = json_object_get(root, "balls");
    for (size_t i = 0; i < json_array_size(balls); i++)
        if (json_is_string(json_object_get(json_array_get(balls, i), "mass")))
            return "the adapter has no balls of infinite mass";
    return NULL;
}

static const char *read_objects(Scene *scene, json_t *balls, json_t *walls, json_t *contacts) {
    scene->disc_count = json_array_size(balls);
    scene->slab_count = json_array_size(walls);
    scene->discs = calloc(scene->disc_count + 1, sizeof *scene->discs);
    scene->slabs = calloc(scene->slab_count + 1, sizeof *scene->slabs);
    scene->restitutions = json_object();
    if (!scene->discs || !scene->slabs)
        return "out of memory";
    bool sound = scene->disc_count > 0;
    scene->least_radius = INFINITY;
    for (size_t i = 0; sound && i < scene->disc_count; i++) {
        sound = read_disc(&scene->discs[i], json_array_get(balls, i));
        scene->least_radius = fmin(scene->least_radius, scene->discs[i].radius);
        scene->most_radius = fmax(scene->most_radius, scene->discs[i].radius);
    }
    for (size_t i = 0; sound && i < scene->slab_count; i++)
        sound = read_slab(&scene->slabs[i], json_array_get(walls, i));
    for (size_t i = 0; sound && i < json_array_size(contacts); i++)
        sound = read_contact(scene, json_array_get(contacts, i));
    if (!sound)
        return not_exported;
    return scene->least_radius > 0 ? NULL : "the engine has no particles of radius 0";
}

const char *scene_read(Scene *scene, const char *path) {
    static json_error_t error;
    scene->root = strcmp(path, "-") == 0 ? json_loadf(stdin, JSON_DECODE_INT_AS_REAL, &error)
                                         : json_load_file(path, JSON_DECODE_INT_AS_REAL, &error);
    if (!scene->root)
        return error.line < 0 ? error.text : not_exported;
    json_t *balls = NULL;
    json_t *walls = NULL;
    json_t *contacts = NULL;
    double until = -1;
    double energy_kept = 1;
    if (json_unpack(scene->root, "{s:[FF!], s?F, s?F, s:o, s:o, s:o}", "gravity", &scene->gravity.x,
                    &scene->gravity.y, "until", &until, "energy_kept", &energy_kept, "balls",
                    &balls, "walls", &walls, "contacts", &contacts) != 0)
        return not_exported;
    if (energy_kept != 1)
        return "the engine has nothing like 'energy_kept'";
    const char *fault = find_unsupported(scene->root);
    if (fault)
        return fault;
    if (scene->until < 0)
        scene->until = until;
    if (scene->until < 0)
        return "the world has no 'until', so give --until";
    fault = read_objects(scene, balls, walls, contacts);
    if (!fault)
        scene_fit_slabs(scene);
    return fault;
}

void scene_clear(Scene *scene) {
    json_decref(scene->root);
    json_decref(scene->restitutions);
    free(scene->discs);
    free(scene->slabs);
}
