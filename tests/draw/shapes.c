/* The painter, on scenes that are changed by hand. */
#include "image.h"
#include "stage.h"

#include "draw/picture.h"
#include "draw/survey.h"

#define FLYING "until: 5\nballs: [{id: a, position: [5, 2], velocity: [3, 1]}]"

typedef struct Shown {
    Image image;
    Camera camera;
} Shown;

static void shown_clear(Shown *shown) {
    image_free(&shown->image);
}

static Shown show(Scene *scene) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    carom_render_options options = carom_render_default_options();
    options.width = 800;
    scene_settle_bounds(scene);
    cr_assert(still_write(scene, path, FORMAT_PNG, &options, NULL));
    return (Shown){image_read(path), picture_new(scene, &options, FORMAT_PNG).painter.camera};
}

static Colour colour_at(const Shown *shown, double x, double y) {
    Vec pixel = camera_project(&shown->camera, (Vec){{x, y, 0}});
    return image_at(&shown->image, pixel.at[0], pixel.at[1]);
}

Test(shapes, a_periodic_box_wraps_balls_and_breaks_paths) {
    STAGE(stage, FLYING);
    stage.scene->period = (Vec){{10, 6, 0}};
    SCOPED(shown_clear) Shown shown = show(stage.scene);
    /* It ends at (20, 7), which is on the side, at a height of 1. */
    cr_expect_eq(colour_at(&shown, 0.5, 1), palette_colour(0));
    cr_expect_eq(colour_at(&shown, 9.5, 1), palette_colour(0));
    cr_expect_eq(colour_at(&shown, -0.2, 1), THEME_LIGHT.paper);
    cr_expect_neq(colour_at(&shown, 4, 5), THEME_LIGHT.floor);
    cr_expect_neq(colour_at(&shown, 8.5, 0.5), THEME_LIGHT.floor);
    cr_expect_eq(colour_at(&shown, 2, 2 + 5.0 / 3), THEME_LIGHT.floor);
}

Test(shapes, round_walls_and_pockets_are_where_they_have_moved_to) {
    STAGE(stage, FLYING);
    const Shape shapes[] = {
        {SHAPE_ROUND, .centre = {{10, 0}}, .radius = 15, .to = 2 * M_PI, .closed = true,
         .hollow = true},
        {SHAPE_ROUND, .velocity = {{1, -1}}, .radius = 2, .to = 2 * M_PI, .closed = true,
         .solid = true},
        {SHAPE_ROUND, .centre = {{10, 0}}, .radius = 10, .from = M_PI_2, .to = M_PI},
        {SHAPE_POCKET, .centre = {{15, -8}}, .radius = 2, .to = 2 * M_PI, .closed = true}};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        LIST_PUSH(stage.scene->shapes, shapes[i]);
    SCOPED(shown_clear) Shown shown = show(stage.scene);
    cr_expect_eq(colour_at(&shown, -4, 14), THEME_LIGHT.paper);
    cr_expect_eq(colour_at(&shown, 1, -1), THEME_LIGHT.floor);
    cr_expect_neq(colour_at(&shown, 5, -5), THEME_LIGHT.floor);
    cr_expect_lt(colour_channel(colour_at(&shown, 4, 8), 1), 0.6);
    cr_expect_eq(colour_at(&shown, 2, -6), THEME_LIGHT.floor);
    cr_expect_lt(colour_channel(colour_at(&shown, 15, -8), 1), 0.3);
}

Test(shapes, a_spot_turns_by_the_sum_of_the_spins) {
    STAGE(stage, FLYING);
    Body *body = &stage.scene->bodies.items[0];
    /* A half turn, a pause, and a quarter turn back. */
    body_spin(body, 0, (Vec){{0, 0, M_PI}});
    body_spin(body, 1, VEC_ZERO);
    body_spin(body, 3, (Vec){{0, 0, -M_PI / 4}});
    cr_expect_lt(vec_distance(body_mark(body, 2), (Vec){{-1, 0, 0}}), 1e-12);
    SCOPED(shown_clear) Shown shown = show(stage.scene);
    cr_expect_neq(colour_at(&shown, 20, 7.68), palette_colour(0));
    cr_expect_eq(colour_at(&shown, 20, 6.32), palette_colour(0));
}
