/* The example worlds, by name. */
#include "support.h"

#include <glob.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

Test(examples, are_the_files_of_the_folder) {
    glob_t files;
    char *patterns[] = {source_path("worlds/*.yaml"), source_path("worlds/*/*.yaml")};
    cr_assert_eq(glob(patterns[0], 0, NULL, &files), 0);
    cr_assert_eq(glob(patterns[1], GLOB_APPEND, NULL, &files), 0);
    OUTCOME(list) = CAROM(NULL, "examples");
    for (size_t i = 0; i < files.gl_pathc; i++) {
        char text[1 << 16] = "";
        FILE *file = fopen(files.gl_pathv[i], "rb");
        cr_assert(file && fread(text, 1, sizeof text - 1, file) > 0 && fclose(file) == 0);
        char *name = strrchr(files.gl_pathv[i], '/') + 1;
        name[strcspn(name, ".")] = '\0';
        const carom_example *example = carom_example_find(name, NULL);
        cr_assert_not_null(example, "add %s to worlds/meson.build", name);
        cr_assert_str_eq(example->text, text);
        cr_assert(strstr(list.out, name) && strstr(list.out, example->title), "%s", name);
    }
    cr_assert(carom_example_at(files.gl_pathc - 1) && !carom_example_at(files.gl_pathc));
    globfree(&files);
    free(patterns[0]);
    free(patterns[1]);
}

Test(examples, a_name_gives_what_its_file_gives) {
    static const char *const rows[][4] = {
        {"run", "cradle", "worlds/cradle.yaml", "--json"},
        {"run", "pendulum", "worlds/pendulum.yaml", "--json"},
        {"explore", "break-3", "worlds/break-3.yaml", "--until=44"},
        {"sample", "cradle", "worlds/cradle.yaml", "--runs=5"},
        {"cases", "cut-shot", "worlds/unknowns/cut-shot.yaml", "--json"},
        {"export", "cradle", "worlds/cradle.yaml", "--float32"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        OUTCOME(named) = CAROM(NULL, rows[i][0], rows[i][1], rows[i][3]);
        OUTCOME(filed) = CAROM(NULL, rows[i][0], rows[i][2], rows[i][3]);
        cr_assert_eq(named.status, 0, "%s", named.err);
        cr_assert_str_eq(named.out, filed.out);
    }
    OUTCOME(trace) = CAROM(NULL, "run", "cradle", "--every=1", "--trace=-");
    OUTCOME(verdict) = CAROM(trace.out, "verify", "cradle", "-", "--json");
    cr_assert_str_eq(json_text_at(verdict.json, "verdict"), "agrees");
    OUTCOME(printed) = CAROM(NULL, "examples", "cradle");
    cr_assert_str_eq(printed.out, carom_example_find("cradle", NULL)->text);
}

Test(examples, a_wrong_name_is_answered_with_the_nearest) {
    static const char *const rows[][3] = {
        {"run", "cradel", "no such file, and there is no example 'cradel'; did you mean 'cradle'?"},
        {"run", "pendulum-of-mine", "the nearest is 'pendulum'"},
        {"run", "cradle.yaml", "write just 'cradle'"},
        {"run", "elsewhere/break.yaml", "write just 'break'"},
        {"run", "mine.yaml", "mine.yaml: No such file"},
        {"examples", "Galton", "did you mean 'galton'?"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        OUTCOME(outcome) = CAROM(NULL, rows[i][0], rows[i][1]);
        cr_assert_eq(outcome.status, 2);
        cr_assert(strstr(outcome.err, rows[i][2]), "%s", outcome.err);
    }
}

Test(examples, a_file_wins_and_a_folder_does_not) {
    char folder[] = "/tmp/carom-examples-XXXXXX";
    cr_assert(mkdtemp(folder) && setenv("CAROM_SOURCE", folder, 1) == 0 && chdir(folder) == 0);
    FILE *file = fopen("cradle", "w");
    cr_assert(file && fputs("{name: Mine, balls: [{position: [0, 0]}]}", file) >= 0);
    cr_assert(fclose(file) == 0 && mkdir("break-3", 0700) == 0 && symlink("gone", "gas") == 0);
    OUTCOME(mine) = CAROM(NULL, "run", "cradle");
    OUTCOME(example) = CAROM(NULL, "run", "break-3");
    OUTCOME(broken) = CAROM(NULL, "run", "gas");
    cr_assert(!remove("cradle") && !remove("break-3") && !remove("gas") && !remove(folder));
    cr_assert(strstr(mine.out, "Mine: 0 collisions"), "%s", mine.out);
    cr_assert(strstr(example.out, "Break of 3: 4 collisions"), "%s", example.err);
    cr_assert_eq(broken.status, 2);
}
