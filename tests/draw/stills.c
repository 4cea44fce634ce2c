/* Pictures, by where the balls are in them. */
#include "image.h"

#include <glob.h>

Test(stills, the_balls_are_where_the_run_leaves_them) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.PNG");
    OUTCOME(run) = CAROM(NULL, "render", "worlds/break-3.yaml", "--until", "56", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    IMAGE(image, path);
    Box floor = image_find(&image, THEME_LIGHT.floor, 0);
    cr_expect_float_eq((floor.high[1] - floor.low[1]) / box_size(&floor), 42.0 / 92, 0.003);
    /* They leave the rack at t = 175/4, with these velocities. */
    const double r = sqrt(3);
    const double balls[][4] = {{69, 21, 0, -r / 8},
                               {69 + 9 * r / 8, 21 + 9.0 / 8, 0.75, r / 4},
                               {69 + 9 * r / 8, 21 - 9.0 / 8, 0.375, -r / 8}};
    for (size_t i = 0; i < COUNT_OF(balls); i++) {
        const double *b = balls[i];
        Box ball = image_find(&image, palette_colour(i), 0);
        Vec wanted = {{b[0] + 12.25 * b[2], b[1] + 12.25 * b[3], 0}};
        cr_expect_lt(vec_distance(image_locate(&ball, &floor, 92), wanted), 0.15);
        cr_expect_float_eq((ball.high[0] - ball.low[0]) / box_size(&floor) * 92, 2.25, 0.4);
    }
}

static bool is_blue(Colour colour) {
    return colour_channel(colour, 2) > colour_channel(colour, 0);
}

Test(stills, the_nearer_sphere_hides_the_farther_from_either_side) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    const char *world = "balls: [{id: a, position: [0, -2, 0]}, {id: b, position: [0, 2, 0]}]";
    for (int side = 0; side < 2; side++) {
        OUTCOME(run) = CAROM(world, "render", "-", "--camera", side ? "180,0" : "0,0", "--size",
                             "100x100", "--no-caption", "-o", path);
        IMAGE(image, path);
        cr_expect_eq(is_blue(image_at(&image, 50, 50)), side == 0);
        cr_expect_gt(colour_channel(image_at(&image, 40, 40), 1),
                     colour_channel(image_at(&image, 65, 65), 1), "it is lit from the top left");
    }
}

Test(stills, a_pendulum_hangs_at_its_angle) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) = CAROM(NULL, "render", "worlds/double-pendulum.yaml", "--until", "0",
                         "--no-caption", "--size", "900", "-o", path);
    IMAGE(image, path);
    Box pivot = image_find(&image, THEME_LIGHT.ink, 0);
    Box upper = image_find(&image, palette_colour(0), 0);
    Box frame = {{0, 0, 0}, {1, 0, 0}};
    Vec rod = vec_sub(image_locate(&upper, &frame, 1), image_locate(&pivot, &frame, 1));
    cr_expect_float_eq(atan2(rod.at[0], -rod.at[1]), 1, 0.01);
}

Test(stills, every_world_is_drawn_with_no_options_but_a_size) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    char *pattern = source_path("worlds/*.yaml");
    glob_t worlds;
    cr_assert_eq(glob(pattern, 0, NULL, &worlds), 0);
    for (size_t i = 0; i < worlds.gl_pathc; i++) {
        const char *world = worlds.gl_pathv[i];
        /* Long runs are other tests' business. */
        bool balls = strstr(folder_read(&folder, world), "\nballs:");
        OUTCOME(run) = CAROM(NULL, "render", world, "--size", "320", "--labels", "--arrows", "-o",
                             path, balls ? "--events=12" : "--paths");
        cr_assert(run.status == 0 || run.status == 3, "%s: %s", world, run.err);
        IMAGE(image, path);
        int coloured = 0;
        for (int y = 0; y < image.height; y++)
            for (int x = 0; x < image.width; x++)
                coloured += fabs(colour_channel(image_at(&image, x, y), 2) -
                                 colour_channel(image_at(&image, x, y), 0)) > 0.2;
        cr_expect_gt(coloured, 4, "%s shows no body", world);
    }
    globfree(&worlds);
    free(pattern);
}

Test(stills, names_stay_text_in_svg_and_units_are_shown) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(run) = CAROM("name: a & b\nuntil: 2 s\n"
                         "balls: [{id: '</script><b>', position: [0, 0], radius: 1 in, mass: 1 g}]",
                         "render", "-", "--labels", "--units", "in,ms", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, ">&#60;/script&#62;&#60;b&#62;</text>") && !strstr(svg, "<b>"));
    cr_expect(strstr(svg, ">a &#38; b</text>") && strstr(svg, ">t = 2000 ms</text>"));
    cr_expect(strstr(svg, " in</text>"));
}

Test(stills, a_run_that_stops_early_is_drawn_as_far_as_it_went) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(run) = CAROM(NULL, "render", "worlds/collapse.yaml", "-o", path);
    cr_expect(run.status == 3 && strstr(run.err, "collapse"));
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, "t = 1.750") && strstr(svg, "stopped: collapse"));
}

Test(stills, bad_input_is_named_and_writes_nothing) {
    FOLDER(folder);
    const char *const cases[][3] = {
        {"a.jpg", "--paths", ".png, .svg, .pdf, .gif, .mp4, .webm or .html"},
        {"a.png", "--size=12x", "--size"},
        {"a.png", "--camera=0,91", "elevation"},
        {"a.png", "--by-event", "for films"},
        {"a.png", "--until=nope", "nope"},
        {"a.png", "--until=1e400", "too large to draw"},
        {"a.png", "--stop-at=x", "does not apply"},
        {"a.gif", "--fps=60", "up to 50"},
        {"no/a.png", "--paths", "can't write"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OUTCOME(run) = CAROM(NULL, "render", "worlds/cradle.yaml", cases[i][1], "-o",
                             folder_path(&folder, cases[i][0]));
        cr_expect(run.status == 2 && strstr(run.err, cases[i][2]), "%s", run.err);
    }
    cr_expect_eq(folder_count(&folder), 0);
}
