/* The pictures of studies, by their words and by where the marks are in them. */
#include "ink.h"

#include <string.h>

static size_t count_of(const char *text, const char *word) {
    size_t count = 0;
    for (; (text = strstr(text, word)); text++)
        count++;
    return count;
}

static double middle_x(Patch patch) {
    return (patch.left + patch.right) / 2;
}

static double middle_y(Patch patch) {
    return (patch.top + patch.bottom) / 2;
}

Test(studies, a_sheet_has_each_outcome_with_its_probability) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(run) =
        CAROM(NULL, "explore", "worlds/break-6.yaml", "--top", "3", "--json", "-o", path);
    cr_assert(run.status == 0 && run.json, "%s", run.err);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, "the 3 likeliest of 24 outcomes"));
    cr_expect_eq(count_of(svg, ">7/48<"), 2);
    cr_expect_eq(count_of(svg, ">2423/19440<"), 1);
}

/* The two outcomes are mirror images: the ball that is struck first goes twice as far. */
Test(studies, the_cells_of_a_sheet_show_different_outcomes) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) =
        CAROM(NULL, "explore", "worlds/one-on-two.yaml", "--size", "1200x700", "-o", path);
    double leads[2];
    for (int cell = 0; cell < 2; cell++) {
        Patch within = {600 * cell, 120, 600 * (cell + 1), 1e9};
        leads[cell] = middle_x(ink_patch(path, palette_colour(0), within)) -
                      middle_x(ink_patch(path, palette_colour(1), within));
    }
    cr_expect(leads[0] > 10 || leads[0] < -10);
    cr_expect_float_eq(leads[0], -leads[1], 2);
}

/* From (0, 0) to x = 10, and y from -5 to 5: a triangle that is as high as it is long. */
Test(studies, a_fan_covers_the_spread_of_the_starts) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) = CAROM("let: {u: 0}\nuntil: 10\n"
                         "balls: [{id: a, position: [0, 0], velocity: [1, u], radius: 0}]\n",
                         "sample", "-", "--vary", "u=uniform(-1/2, 1/2)", "--runs", "300", "--size",
                         "500x400", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    Colour thin = colour_mix(THEME_LIGHT.floor, palette_colour(0), 0.45);
    Patch all = ink_patch(path, thin, EVERYWHERE);
    Patch tip = ink_patch(path, thin, (Patch){0, 0, all.left + 10, 1e9});
    cr_expect_float_eq((all.bottom - all.top) / (all.right - all.left), 1, 0.15);
    cr_expect_float_eq(middle_y(tip), middle_y(all), 15);
    cr_expect_lt(tip.bottom - tip.top, 20);
}

Test(studies, merged_shards_draw_the_same_fan) {
    FOLDER(folder);
    const char *paths[] = {folder_path(&folder, "a.svg"), folder_path(&folder, "b.svg")};
    OUTCOME(whole) = CAROM(NULL, "sample", "worlds/break-6.yaml", "--runs", "9", "-o", paths[0]);
    OUTCOME(shard) = CAROM(NULL, "sample", "worlds/break-6.yaml", "--runs", "9", "--shard", "1/1");
    OUTCOME(merged) = CAROM(shard.out, "merge", "-", "-o", paths[1]);
    cr_expect(strstr(folder_read(&folder, paths[0]), "the paths of 9 runs"));
    cr_expect_str_eq(folder_read(&folder, paths[0]), folder_read(&folder, paths[1]));
}

/* In the exact run the first ball stops at x = 3, and the second is at 10 by t = 8. Here the first
 * flies through the second. */
static const char WORLD[] = "balls: [{id: a, position: [0, 0], velocity: [1, 0]},"
                            " {id: b, position: [5, 0]}]\n";
static const char TUNNEL[] = "time,ball,x,y,vx,vy\n0,a,0,0,1,0\n0,b,5,0,0,0\n"
                             "2,a,2,0,1,0\n2,b,5,0,0,0\n8,a,8,0,1,0\n8,b,5,0,0,0\n";

static const char *write_trace(Folder *folder) {
    const char *path = folder_path(folder, "trace.csv");
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(TUNNEL, file) >= 0 && fclose(file) == 0);
    return path;
}

Test(studies, crosses_mark_where_the_trace_has_the_balls_of_a_fault) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.png");
    OUTCOME(run) = CAROM(WORLD, "verify", "-", write_trace(&folder), "-o", path);
    cr_assert_eq(run.status, 1, "%s", run.err);
    Patch first = ink_patch(path, palette_colour(0), EVERYWHERE);
    Patch row = {0, middle_y(first) - 8, 1e9, middle_y(first) + 8};
    double unit = (first.bottom - first.top) / 2;
    double origin = first.right - 4 * unit;
    Patch crosses = ink_patch(path, THEME_LIGHT.alarm, row);
    cr_expect_float_eq((ink_patch(path, palette_colour(1), row).right - origin) / unit, 11, 0.3);
    cr_expect_float_eq((crosses.left - origin) / unit, 5, 0.3);
    cr_expect_float_eq((crosses.right - origin) / unit, 8, 0.3);
}

Test(studies, pictures_change_no_finding) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    OUTCOME(trace) = CAROM(NULL, "run", "worlds/gas.yaml", "--bits", "53", "--until", "70",
                           "--trace", "-", "--every", "1/2");
    OUTCOME(plain) = CAROM(trace.out, "verify", "worlds/gas.yaml", "-", "--json");
    OUTCOME(drawn) = CAROM(trace.out, "verify", "worlds/gas.yaml", "-", "--json", "--plot", path);
    cr_expect_str_eq(json_text_at(plain.json, "verdict"), "chaos");
    cr_expect_str_eq(plain.out, drawn.out);
    const char *svg = folder_read(&folder, path);
    cr_expect(strstr(svg, ">horizon<") && strstr(svg, ">error in velocity<") &&
              !strstr(svg, "gaps"));
    OUTCOME(plotted) = CAROM(trace.out, "plot", "worlds/gas.yaml", "--verify", "-", "-o", path);
    cr_expect_str_eq(svg, folder_read(&folder, path));
}

Test(studies, a_bad_ending_is_refused_before_the_work) {
    FOLDER(folder);
    const char *const commands[] = {"explore", "sample"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        OUTCOME(run) =
            CAROM(NULL, commands[i], "worlds/break-3.yaml", "-o", folder_path(&folder, "a.gif"));
        cr_expect(run.status == 2 && !*run.out && strstr(run.err, ".pdf"), "%s", run.err);
    }
    cr_expect_eq(folder_count(&folder), 0);
}

Test(studies, a_fan_is_cut_once_its_runs_have_mixed) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.svg");
    const char *const stops[] = {"60", "1500"};
    for (int mixed = 0; mixed < 2; mixed++) {
        OUTCOME(run) = CAROM(NULL, "sample", "worlds/break.yaml", "--runs", "4", "--until",
                             stops[mixed], "-o", path);
        cr_expect_eq(count_of(folder_read(&folder, path), "4 runs, to t = "), (size_t)mixed);
    }
}
