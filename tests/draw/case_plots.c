/* `carom plot` of a world with an unknown, by what is in its pictures. */
#include "ink.h"

#include <glob.h>
#include <string.h>

#define BLUE palette_colour(0)
#define TENNIS "worlds/unknowns/tennis-ratio.yaml"

/* The count is 0 up to u = 0, and 3 from there on. */
Test(case_plots, a_jump_has_a_dot_and_a_ring_and_no_line) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) = CAROM(NULL, "plot", "worlds/unknowns/cradle-speed.yaml", "-y", "collisions",
                         "--from", "-1", "--to", "3", "--size", "1920x1080", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    Patch all = ink_patch(path, BLUE, EVERYWHERE);
    double middle = (all.top + all.bottom) / 2;
    Patch low = ink_patch(path, BLUE, (Patch){0, middle, 1e9, 1e9});
    Patch high = ink_patch(path, BLUE, (Patch){0, 0, 1e9, middle});
    cr_expect(low.bottom - low.top < 22 && high.bottom - high.top < 22);
    double zero = all.left + (all.right - all.left) / 4;
    IMAGE(image, path);
    cr_expect_eq(image_at(&image, zero, low.bottom - 3), BLUE);
    cr_expect_eq(image_at(&image, zero + 3, (high.top + high.bottom) / 2), COLOUR_WHITE);
}

Test(case_plots, every_world_with_one_unknown_makes_a_small_file) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    char *pattern = source_path("worlds/unknowns/*.yaml");
    glob_t worlds;
    cr_assert_eq(glob(pattern, 0, NULL, &worlds), 0);
    for (size_t i = 0; i < worlds.gl_pathc; i++) {
        carom_document *document = carom_document_read(worlds.gl_pathv[i], NULL);
        bool one = carom_document_unknown_count(document) == 1;
        carom_document_free(document);
        OUTCOME(run) = CAROM(NULL, "plot", worlds.gl_pathv[i], "-o", path);
        cr_assert(one ? run.status == 0 || run.status == 3 : strstr(run.err, "with --set") != NULL,
                  "%s", run.err);
        if (!one)
            continue;
        const char *svg = folder_read(&folder, path);
        cr_expect(strstr(svg, "The final state in") && strlen(svg) < 300000, "%s",
                  worlds.gl_pathv[i]);
    }
    globfree(&worlds);
    free(pattern);
}

/* The unknown has the name of a velocity, which the usual panels must still show. */
Test(case_plots, what_has_no_result_is_named) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(run) =
        CAROM("unknowns: [vx]\nassume: [vx < 4 or vx > 5]\nballs:\n"
              "- {id: a, position: [0, 0], velocity: [1, 0]}\n- {id: b, position: [vx, 0]}\n",
              "plot", "-", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, ">excluded<") && strstr(svg, "overlap") &&
              strstr(svg, ">outside the assumptions<"));
    cr_expect(strstr(svg, ">final vx<") && strstr(svg, ">0.8<"));
    OUTCOME(cut) =
        CAROM(NULL, "plot", "worlds/unknowns/pi-mass.yaml", "--max-cases", "8", "-o", path);
    cr_expect_eq(cut.status, 3);
    cr_expect(strstr(folder_read(&folder, path), ">not finished<"));
}

Test(case_plots, units_and_names_under_let_apply) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(run) = CAROM("unknowns: [u]\nlet: {w: 1000*u}\nuntil: 7 s\nballs:\n"
                         "- {position: [0, 0], velocity: [u, 0], radius: 1 m, mass: 1 kg}\n",
                         "plot", "-", "-y", "x", "-y", "w", "--units", "cm", "--from", "0", "--to",
                         "36 km/h", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, ">x (cm)<") && strstr(svg, ">6000<") && strstr(svg, ">u (SI)<"));
    cr_expect(strstr(svg, ">10000<"));
}

Test(case_plots, bad_input_says_why_and_writes_nothing) {
    FOLDER(folder);
    const char *const cases[][4] = {
        {"worlds/unknowns/two-masses.yaml", "--set", "u2=0", "has 3; give all but one"},
        {TENNIS, "--show", "paths", "--show is for a single run"},
        {TENNIS, "--bits", "53", "--bits is for a single run"},
        {TENNIS, "-y", "precision", "unknown name 'precision'"},
        {TENNIS, "-y", "golf.vy", "unknown name 'vy_golf'"},
        {TENNIS, "--to", "1/2", "they are for M >= 1"},
        {TENNIS, "--to", "1e400", "too large"},
        {TENNIS, "--from=3", "--to=2", "must rise"},
        {TENNIS, "--log-x", "--from=0", "not positive"},
        {"worlds/cradle.yaml", "--to", "2", "for a world with an unknown"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        OUTCOME(run) = CAROM(NULL, "plot", cases[i][0], cases[i][1], cases[i][2], "-o",
                             folder_path(&folder, "a.png"));
        cr_expect(run.status == 2 && strstr(run.err, cases[i][3]), "%s: %s", cases[i][3], run.err);
    }
    cr_expect_eq(folder_count(&folder), 0);
}

static bool give_up(IGNORED void *context, IGNORED double share) {
    return false;
}

Test(case_plots, the_library_needs_no_document_but_for_masses) {
    FOLDER(folder);
    char *path = source_path(TENNIS);
    carom_document *document = carom_document_read(path, NULL);
    carom_cases_options usual = carom_cases_default_options();
    carom_cases *cases = carom_cases_find(document, &usual, NULL);
    carom_document_free(document);
    carom_error error;
    const char *output = folder_path(&folder, "a.pdf");
    carom_plot_options energy = {sizeof energy, &(carom_plot_panel){(const char *[]){"energy"}, 1},
                                 .panel_count = 1};
    cr_expect(!carom_plot_cases(cases, output, &energy, &error) &&
              strstr(error.message, "unknown name"));
    carom_plot_options impatient = {sizeof impatient, .on_progress = give_up};
    cr_expect(!carom_plot_cases(cases, output, &impatient, &error));
    cr_expect_eq(error.code, CAROM_ERROR_INTERRUPTED);
    cr_expect_eq(folder_count(&folder), 0);
    cr_expect(carom_plot_cases(cases, output, NULL, &error), "%s", error.message);
    cr_expect_eq(folder_count(&folder), 1);
    carom_cases_free(cases);
    free(path);
}
