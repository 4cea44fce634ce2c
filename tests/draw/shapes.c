/* Finite and moving walls, pockets, periodic boxes and spin, by the pixels that show them. */
#include "image.h"
#include "stage.h"

#include "draw/period.h"
#include "draw/picture.h"

#define FLYING "until: 5\nballs: [{id: a, position: [5, 2], velocity: [3, 1]}]\n"

typedef struct Shown {
    Image image;
    Camera camera;
} Shown;

static void shown_clear(Shown *shown) {
    image_free(&shown->image);
}

static Shown show(const Scene *scene) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    carom_render_options options = carom_render_default_options();
    options.width = 800;
    cr_assert(still_write(scene, path, FORMAT_PNG, &options, NULL));
    return (Shown){image_read(path), picture_new(scene, &options, FORMAT_PNG).painter.camera};
}

static Colour colour_at(const Shown *shown, double x, double y) {
    Vec pixel = camera_project(&shown->camera, (Vec){{x, y, 0}});
    return image_at(&shown->image, pixel.at[0], pixel.at[1]);
}

Test(shapes, a_periodic_box_wraps_balls_and_breaks_paths) {
    STAGE(stage, FLYING "periodic: [10, 6]");
    SCOPED(shown_clear) Shown shown = show(stage.scene);
    /* It ends at (20, 7), which is on the side, at a height of 1. */
    cr_expect_eq(colour_at(&shown, 0.5, 1), palette_colour(0));
    cr_expect_eq(colour_at(&shown, 9.5, 1), palette_colour(0));
    cr_expect_eq(colour_at(&shown, -0.2, 1), THEME_LIGHT.paper);
    cr_expect_neq(colour_at(&shown, 4, 5), THEME_LIGHT.floor);
    cr_expect_neq(colour_at(&shown, 8.5, 0.5), THEME_LIGHT.floor);
    cr_expect_eq(colour_at(&shown, 2, 2 + 5.0 / 3), THEME_LIGHT.floor);
}

static bool lies_on_the_paths(void *context, const Frame *frame) {
    const Scene *scene = context;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Vec place = path_pose(scene, &scene->bodies.items[i].path, frame->time).position;
        cr_assert_lt(vec_distance(period_wrap(scene, place), frame->poses[i].position), 1e-9);
    }
    return true;
}

/* Balls meet across the sides. In the second world one falls round the box, and a paddle does not.
 */
Test(shapes, paths_in_a_periodic_box_are_those_of_the_run) {
    const char *worlds[] = {"worlds/hard-spheres.yaml",
                            "gravity: [0, -1]\nperiodic: [5, 4]\nuntil: 20\nballs:\n"
                            "  - {position: [1, 1], velocity: [3.1, 1], radius: 1/2}\n"
                            "  - {position: [3, 2], velocity: [1/3, 1/7], radius: 1/2, mass: inf}"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        STAGE(stage, worlds[i]);
        cr_assert(scene_play(stage.scene, 24, lies_on_the_paths, stage.scene, (Pace){0}));
    }
}

Test(shapes, round_walls_and_pockets_are_where_they_have_moved_to) {
    STAGE(stage, FLYING "walls:\n"
                        "  - {id: bowl, circle: {center: [10, 0], radius: 15}}\n"
                        "  - {id: peg, circle: {center: [0, 0], radius: 2}, velocity: [1, -1]}\n"
                        "  - {id: arc, arc: {center: [10, 0], radius: 10, from: pi/2, to: pi}}\n"
                        "  - {id: block, polygon: [[18, -3], [22, -3], [20, 1]]}\n"
                        "pockets: [{id: hole, center: [15, -8], radius: 2}]");
    SCOPED(shown_clear) Shown shown = show(stage.scene);
    cr_expect_eq(colour_at(&shown, -4, 14), THEME_LIGHT.paper);
    cr_expect_eq(colour_at(&shown, 1, -1), THEME_LIGHT.floor);
    cr_expect_neq(colour_at(&shown, 5, -5), THEME_LIGHT.floor);
    cr_expect_eq(colour_at(&shown, 20, -2), colour_at(&shown, 5, -5));
    cr_expect_lt(colour_channel(colour_at(&shown, 4, 8), 1), 0.6);
    cr_expect_eq(colour_at(&shown, 2, -6), THEME_LIGHT.floor);
    cr_expect_lt(colour_channel(colour_at(&shown, 15, -8), 1), 0.3);
}

Test(shapes, a_pocketed_ball_is_gone_and_its_path_ends) {
    STAGE(stage, FLYING "pockets: [{id: hole, center: [15, 5], radius: 1}]");
    cr_expect(stage.scene->end.poses[0].gone && stage.scene->hits.count == 0);
    Vec last = path_pose(stage.scene, &stage.scene->bodies.items[0].path, 5).position;
    cr_expect_lt(vec_distance(last, (Vec){{14, 5, 0}}), 1e-12);
}

/* A disc that falls spinning on a perfectly rough floor leaves with -1/3 of its spin, and rolls off
 * at -2/3 of its rim's speed. So it makes a half turn, and then a quarter turn back. */
Test(shapes, a_spot_turns_by_the_sum_of_the_spins) {
    STAGE(stage, "until: 5/2\ntangential_restitution: 1\n"
                 "balls: [{id: a, position: [0, 2], velocity: [0, -1], spin: pi}]\n"
                 "walls: [{id: floor, through: [[0, 0], [1, 0]]}]");
    SCOPED(shown_clear) Shown shown = show(stage.scene);
    cr_expect_neq(colour_at(&shown, -M_PI, 2.5 + 0.68), palette_colour(0));
    cr_expect_eq(colour_at(&shown, -M_PI, 2.5 - 0.68), palette_colour(0));
}
