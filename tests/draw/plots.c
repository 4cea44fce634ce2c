/* `carom plot`, by where the marks are in its pictures. */
#include "ink.h"

#include <glob.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#define BLUE palette_colour(0)

static long size_of(const char *path) {
    struct stat status;
    cr_assert_eq(stat(path, &status), 0, "%s", path);
    return status.st_size;
}

Test(plots, a_jump_stands_upright_at_its_time) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) =
        CAROM(NULL, "plot", "worlds/cradle.yaml", "-y", "vx_a", "--size", "1600x900", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    Patch all = ink_patch(path, BLUE, EVERYWHERE);
    Patch jump = ink_patch(path, BLUE, (Patch){0, all.top + 10, 1e9, all.bottom - 10});
    cr_expect_leq(jump.right - jump.left, 4);
    cr_expect_float_eq((jump.left + jump.right) / 2, all.left + 0.6 * (all.right - all.left), 2);
    cr_expect_lt(ink_patch(path, BLUE, (Patch){0, 0, jump.left - 5, 1e9}).bottom, all.top + 6);
    cr_expect_gt(ink_patch(path, BLUE, (Patch){jump.right + 5, 0, 1e9, 1e9}).top, all.bottom - 6);
}

/* The bob swings to 2 radians on each side, so its path is 2 wide and 1 - cos(2) high. */
Test(plots, a_path_keeps_its_shape) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) = CAROM(NULL, "plot", "worlds/pendulum.yaml", "--show", "paths", "--until", "4",
                         "--size", "1400x900", "-o", path);
    Patch all = ink_patch(path, BLUE, EVERYWHERE);
    cr_expect_float_eq((all.bottom - all.top) / (all.right - all.left), (1 - cos(2)) / 2, 0.01);
}

Test(plots, an_exponential_is_straight_on_a_log_axis) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) = CAROM(NULL, "plot", "worlds/cradle.yaml", "-y", "exp(9*t)", "--log-y", "--size",
                         "1600x900", "-o", path);
    Patch all = ink_patch(path, BLUE, EVERYWHERE);
    double x = (all.left + all.right) / 2;
    Patch middle = ink_patch(path, BLUE, (Patch){x - 2, 0, x + 2, 1e9});
    cr_expect_float_eq(middle.top + middle.bottom, all.top + all.bottom, 6);
}

Test(plots, every_world_makes_a_small_file) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    char *pattern = source_path("worlds/*.yaml");
    glob_t worlds;
    cr_assert_eq(glob(pattern, 0, NULL, &worlds), 0);
    for (size_t i = 0; i < worlds.gl_pathc; i++) {
        OUTCOME(run) = CAROM(NULL, "plot", worlds.gl_pathv[i], "-o", path);
        cr_assert(run.status == 0 || run.status == 3, "%s", run.err);
        cr_expect(strstr(folder_read(&folder, path), ">time"), "%s", worlds.gl_pathv[i]);
        cr_expect_lt(size_of(path), 700000, "%s", worlds.gl_pathv[i]);
        cr_assert_eq(remove(path), 0);
    }
    globfree(&worlds);
    free(pattern);
}

Test(plots, names_stay_text_and_omissions_are_stated) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(run) = CAROM("name: A & B\nuntil: 4\nballs:\n"
                         "- {id: '</script><b>', position: [-1, 0], velocity: [1, 0]}\n"
                         "- {id: b, position: [9, 0]}\n",
                         "plot", "-", "-y", "x", "-y", "sqrt(x)", "--log-y", "-o", path);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, ">&#60;/script&#62;&#60;b&#62;<") && strstr(svg, ">A &#38; B<"));
    cr_expect(!strstr(svg, "<b>"));
    cr_expect(strstr(svg, "values below 0 are left out") && strstr(svg, "gaps have no finite"));
}

Test(plots, bad_input_says_why_and_writes_nothing) {
    FOLDER(folder);
    const char *const cases[][4] = {
        {"worlds/cradle.yaml", "-y", "vz", "unknown name 'vz'"},
        {"worlds/cradle.yaml", "-y", "x +", "the formula 'x +'"},
        {"worlds/cradle.yaml", "-x", "x", "needs a formula to plot upward"},
        {"worlds/cradle.yaml", "--show", "residuals", "the views are spacetime, paths"},
        {"worlds/cradle.yaml", "--balls", "zebra", "no ball 'zebra'"},
        {"worlds/cradle.yaml", "--from", "6", "the run is from 0 to 5"},
        {"worlds/cradle.yaml", "--fps", "6", "are for films"},
        {"worlds/gas.yaml", "--show", "spacetime", "stay in a row"},
        {"worlds/drop.yaml", "-y", "y,vy", "different units"},
        {"worlds/drop.yaml", "-y", "y + vy", "(m/s)"},
        {"worlds/pendulum.yaml", "--show", "residuals", "no constraints"},
        {"worlds/pendulum.yaml", "--events", "3", "does not apply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OUTCOME(run) = CAROM(NULL, "plot", cases[i][0], cases[i][1], cases[i][2], "-o",
                             folder_path(&folder, "a.png"));
        cr_expect(run.status == 2 && strstr(run.err, cases[i][3]), "%s: %s", cases[i][3], run.err);
    }
    OUTCOME(run) = CAROM(NULL, "plot", "worlds/cradle.yaml", "-o", folder_path(&folder, "a.html"));
    cr_expect(run.status == 2 && strstr(run.err, ".svg") && strstr(run.err, ".webm"), "%s",
              run.err);
    cr_expect_eq(folder_count(&folder), 0);
}

static bool give_up_halfway(IGNORED void *context, double share) {
    return share < 0.5;
}

Test(plots, an_interruption_leaves_no_file) {
    FOLDER(folder);
    char *path = source_path("worlds/gas.yaml");
    carom_document *document = carom_document_read(path, NULL);
    carom_world *world = carom_world_new(document, NULL);
    carom_plot_options options = carom_plot_default_options();
    options.on_progress = give_up_halfway;
    for (int film = 0; film < 2; film++) {
        carom_ending ending;
        cr_expect(!carom_plot(&(carom_subject){.world = world},
                              folder_path(&folder, film ? "a.gif" : "a.pdf"), &options, &ending,
                              NULL));
        cr_expect_eq(ending.status, CAROM_INTERRUPTED);
    }
    cr_expect_eq(folder_count(&folder), 0);
    carom_world_free(world);
    carom_document_free(document);
    free(path);
}

/* The cue ball arrives at 43.75, and the run ends at 44. */
Test(plots, a_long_approach_is_left_out_unless_it_is_asked_for) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(usual) = CAROM(NULL, "plot", "worlds/break-10.yaml", "-o", path);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, "from just before the first") && strstr(svg, ">43.50<"));
    OUTCOME(whole) = CAROM(NULL, "plot", "worlds/break-10.yaml", "--from", "0", "-o", path);
    svg = folder_read(&folder, path);
    cr_expect(!strstr(svg, "from just before the first") && strstr(svg, ">40<"));
}
