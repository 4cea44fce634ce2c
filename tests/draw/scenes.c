/* Scenes, against what is known of their worlds. */
#include "stage.h"

static void expect_at(Vec got, double x, double y) {
    cr_expect(vec_distance(got, (Vec){{x, y, 0}}) < 1e-9, "(%g, %g) is not (%g, %g)", got.at[0],
              got.at[1], x, y);
}

static bool check_cradle(void *context, const Frame *frame) {
    double time = *(int *)context / 3.0;
    cr_expect_float_eq(frame->time, time, 1e-15);
    expect_at(frame->poses[0].position, 1 + fmin(time, 3), 0);
    expect_at(frame->poses[5].position, 14 + fmax(time - 3, 0), 0);
    /* The tenth frame is at the very time of the impact, and shows what follows it. */
    cr_expect_eq(frame->collisions, *(int *)context >= 9 ? 5 : 0);
    ++*(int *)context;
    return true;
}

Test(scenes, frames_are_at_their_exact_times) {
    STAGE(stage, "worlds/cradle.yaml");
    int shown = 0;
    cr_assert(scene_play(stage.scene, 16, check_cradle, &shown, (Pace){0}));
    cr_expect_eq(shown, 16);
    cr_assert_eq(stage.scene->hits.count, 5);
    for (size_t i = 0; i < 5; i++)
        cr_expect_eq(stage.scene->hits.items[i].between[0], i);
}

Test(scenes, the_bounds_go_out_to_the_walls_that_close_them) {
    STAGE(stage, "worlds/break-3.yaml");
    expect_at(box_corner(&stage.scene->bounds, 0), 0, 0);
    expect_at(box_corner(&stage.scene->bounds, 7), 92, 42);
    const Shape *right = &stage.scene->shapes.items[1];
    cr_assert_eq(right->points.count, 2);
    expect_at(vec_addmul(right->points.items[0], 1, right->points.items[1]), 2 * 92, 42);
    expect_at(right->normal, -1, 0);
}

static bool check_path(void *context, const Frame *frame) {
    const Scene *scene = context;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Pose pose = path_pose(scene, &scene->bodies.items[i].path, frame->time);
        cr_expect_lt(vec_distance(pose.position, frame->poses[i].position), 1e-6);
    }
    return true;
}

Test(scenes, paths_pass_through_the_frames_of_the_run) {
    const char *const worlds[] = {"worlds/drop.yaml", "worlds/bounce.yaml", "worlds/triangle.yaml"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        STAGE(stage, worlds[i]);
        cr_expect(scene_play(stage.scene, 38, check_path, stage.scene, (Pace){0}));
    }
}

Test(scenes, a_path_turns_back_at_a_reversal) {
    STAGE(stage, "balls: [{id: a, position: [0, 0], velocity: [1, 0]}]");
    carom_run_options options = carom_run_default_options(stage.world);
    options.until = "5";
    options.reverse_at = (const char *[]){"3"};
    options.reverse_count = 1;
    Scene *scene = scene_new(&(carom_subject){stage.world, .run = &options}, (Pace){0}, NULL);
    expect_at(path_pose(scene, &scene->bodies.items[0].path, 4).position, 2, 0);
    cr_expect_eq(scene_wall_time(scene, 4), 2);
    scene_free(scene);
}

Test(scenes, rods_are_found_where_a_distance_must_hold) {
    STAGE(links, "worlds/links.yaml");
    cr_expect_eq(links.scene->links.count, 6);
    STAGE(pendulum, "worlds/pendulum.yaml");
    cr_expect_eq(pendulum.scene->links.count, 1);
    expect_at(pendulum.scene->start.poses[0].position, sin(2), -cos(2));
    STAGE(orbit, "{coordinates: [x, y], lagrangian: (x'^2 + y'^2)/2 + 1/sqrt(x^2 + y^2),"
                 " start: {x: 1, y: 0, x': 0, y': 1}, until: -pi/2}");
    cr_expect_eq(orbit.scene->links.count, 0);
    expect_at(orbit.scene->end.poses[0].position, 0, -1);
    expect_at(orbit.scene->end.poses[0].velocity, 1, 0);
}

#define OSCILLATOR \
    "coordinates: [q]\nmomenta: [p]\nhamiltonian: (p^2 + q^2)/2\nstart: {q: 1, p: 0}\nuntil: 2\n"

Test(scenes, one_coordinate_is_drawn_in_its_phase_plane) {
    STAGE(stage, OSCILLATOR);
    expect_at(stage.scene->end.poses[0].position, cos(2), -sin(2));
}

Test(scenes, a_draw_section_gives_bobs_springs_and_curves) {
    STAGE(stage, OSCILLATOR "draw:\n"
                            "  bobs: {m: {at: [abs(q), 'max(q, 0)^(3/2)'], radius: 1/4, "
                            "color: '#102030'}}\n"
                            "  springs: [[[-2, t], m]]\n"
                            "  curves: [{at: [q, q^2], over: q, from: -1, to: 3}]");
    const Scene *scene = stage.scene;
    cr_expect(scene->bodies.items[0].radius == 0.25 && scene->bodies.items[0].colour == 0x102030);
    expect_at(scene->end.poses[0].position, -cos(2), 0);
    expect_at(scene->end.poses[0].velocity, sin(2), 0);
    cr_assert(scene->links.count == 1 && scene->links.items[0].spring);
    expect_at(scene->end.poses[scene->links.items[0].ends[0]].position, -2, 2);
    const Points *curve = &scene->shapes.items[0].points;
    expect_at(curve->items[curve->count - 1], 3, 9);
}

Test(scenes, a_wrong_draw_section_names_its_line_and_cause) {
    const char *const cases[][2] = {
        {"draw: {rods: [[[0, 0], bbo]]}", ":6: there is no bob 'bbo'; the names are 'bob'"},
        {"draw: {rods: [bob]}", ":6: each of 'rods' is a list of two points or more"},
        {"draw: {bobs: {a: [q]}}", ":6: the position of a bob needs two coordinates"},
        {"draw: {bobs: {a: [q, w]}}", "unknown name 'w'"},
        {"draw: {radius: -1}", "must be positive"},
        {"draw: {walls: [[[0, 0], [q, 1]]]}", "must be a constant"},
        {"draw: {curves: [{at: [t, t], over: k, from: 0, to: 1}]}", "over a coordinate"},
        {"draw: {trail: []}", "trails"},
        {"draw: [1]", "'draw'"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, OSCILLATOR "%s", cases[i][0]);
        OUTCOME(run) = CAROM(text_string(&world), "run", "-");
        cr_expect(run.status == 2 && strstr(run.err, cases[i][1]), "%s", run.err);
    }
}
