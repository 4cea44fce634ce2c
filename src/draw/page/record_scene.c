#include "draw/page/record.h"

#include <float.h>

static void add_vec(Text *json, const char *before, Vec vec) {
    json_add_doubles(json, before, vec.at, MAX_DIMENSION, DBL_DIG);
}

static void add_points(Text *json, const char *before, const Points *points) {
    text_printf(json, "%s[", before);
    for (size_t i = 0; i < points->count; i++)
        add_vec(json, i ? "," : "", points->items[i]);
    text_add(json, "]");
}

static void add_body(Text *json, const Body *body) {
    json_add_string(json, "{\"name\":", body->name);
    json_add_double(json, ",\"radius\":", body->radius, DBL_DIG);
    text_printf(json, ",\"colour\":\"#%06x\"", (unsigned)body->colour);
    json_add_flag(json, ",\"trailed\":", body->trailed);
    text_add(json, "}");
}

static void add_shape(Text *json, const Shape *shape) {
    static const char *const KINDS[] = {[SHAPE_FACE] = "face",
                                        [SHAPE_CHAIN] = "chain",
                                        [SHAPE_CURVE] = "curve",
                                        [SHAPE_ROUND] = "round",
                                        [SHAPE_POCKET] = "pocket"};
    json_add_string(json, "{\"kind\":", KINDS[shape->kind]);
    add_points(json, ",\"points\":", &shape->points);
    add_vec(json, ",\"velocity\":", shape->velocity);
    add_vec(json, ",\"normal\":", shape->normal);
    add_vec(json, ",\"centre\":", shape->centre);
    json_add_double(json, ",\"radius\":", shape->radius, DBL_DIG);
    json_add_doubles(json, ",\"angles\":", (double[]){shape->from, shape->to}, 2, DBL_DIG);
    json_add_flag(json, ",\"closed\":", shape->closed);
    json_add_flag(json, ",\"solid\":", shape->solid);
    json_add_flag(json, ",\"hollow\":", shape->hollow);
    text_add(json, "}");
}

void record_scene(Text *json, const Scene *scene) {
    text_printf(json, ",\"scene\":{\"dimension\":%d,\"up\":%d", scene->dimension, scene->up);
    json_add_flag(json, ",\"curved\":", scene->curved);
    json_add_doubles(json, ",\"low\":", scene->bounds.low, MAX_DIMENSION, DBL_DIG);
    json_add_doubles(json, ",\"high\":", scene->bounds.high, MAX_DIMENSION, DBL_DIG);
    add_vec(json, ",\"period\":", scene->period);
    json_add_doubles(json, ",\"reversals\":", scene->reversals.items, scene->reversals.count,
                     DBL_DECIMAL_DIG);
    text_add(json, ",\"bodies\":[");
    for (size_t i = 0; i < scene->bodies.count; i++) {
        text_add(json, i ? "," : "");
        add_body(json, &scene->bodies.items[i]);
    }
    text_add(json, "],\"links\":[");
    for (size_t i = 0; i < scene->links.count; i++) {
        const Link *link = &scene->links.items[i];
        text_printf(json, "%s{\"ends\":[%zu,%zu]", i ? "," : "", link->ends[0], link->ends[1]);
        json_add_flag(json, ",\"spring\":", link->spring);
        text_add(json, "}");
    }
    text_add(json, "],\"shapes\":[");
    for (size_t i = 0; i < scene->shapes.count; i++) {
        text_add(json, i ? "," : "");
        add_shape(json, &scene->shapes.items[i]);
    }
    text_add(json, "]}");
}

void record_units(Text *json, Journal *journal, const Scene *scene) {
    const carom_units *units = scene->subject.units;
    journal->clock = scene->has_units ? &DIMENSION_TIME : NULL;
    journal_declare(json, ",\"time\":[", journal, units, journal->clock);
    journal_declare(json, "],\"length\":[", journal, units,
                    scene->has_units ? &DIMENSION_LENGTH : NULL);
    text_add(json, "]");
}

void record_knot(Text *json, const char *before, const Knot *knot, int dimension, int digits) {
    text_add(json, before);
    json_add_double(json, "[", knot->time, DBL_DIG);
    for (int k = 0; k < dimension; k++)
        json_add_double(json, ",", knot->position.at[k], digits);
    for (int k = 0; k < dimension; k++)
        json_add_double(json, ",", knot->velocity.at[k], digits);
    text_add(json, "]");
}
