#include "draw/plot/outline.h"

#include "draw/survey.h"

enum { CHORDS_IN_A_TURN = 96, MOST_SHAPES = 2000 };

static void add_point(Curve *curve, Vec point, double scale) {
    curve_add(curve, (Dot){scale * point.at[0], scale * point.at[1], 0});
}

static void add_shape(Curve *curve, const Shape *shape, double scale) {
    size_t corners = shape->points.count;
    for (size_t i = 0; corners > 0 && i < corners + shape->closed; i++)
        add_point(curve, shape->points.items[i % corners], scale);
    int chords = (int)ceil(CHORDS_IN_A_TURN * (shape->to - shape->from) / (2 * M_PI));
    for (int i = 0; chords > 0 && i <= chords; i++) {
        double angle = shape->from + (shape->to - shape->from) * i / chords;
        add_point(curve,
                  vec_addmul(shape->centre, shape->radius, (Vec){{cos(angle), sin(angle), 0}}),
                  scale);
    }
    curve_add(curve, (Dot){NAN, NAN, 0});
}

void outline_add(Subplot *panel, const carom_subject *subject, double scale) {
    Scene *scene = memory_new(1, sizeof *scene);
    scene->subject = *subject;
    survey_world(scene, subject->world);
    Curve *curve = NULL;
    for (size_t i = 0; scene->shapes.count <= MOST_SHAPES && i < scene->shapes.count; i++) {
        const Shape *shape = &scene->shapes.items[i];
        if (shape->kind == SHAPE_FACE || vec_largest(shape->velocity) > 0)
            continue;
        if (!curve) {
            curve = subplot_add_curve(panel, NULL, SWEEP_NONE);
            curve->backdrop = true;
            curve->colour = GUIDE_COLOUR;
        }
        add_shape(curve, shape, scale);
    }
    scene_free(scene);
}
