/* What the fuzzers have found, given to their targets again. A target aborts at a fault. */
#include "support.h"

#include "fuzz/fuzz.h"

#include <glob.h>

static void replay(const char *pattern, void (*target)(const char *bytes, size_t length)) {
    char *path = source_path(pattern);
    glob_t found;
    cr_assert_eq(glob(path, 0, NULL, &found), 0, "no file matches %s", path);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char bytes[1 << 16];
        FILE *file = fopen(found.gl_pathv[i], "rb");
        cr_assert(file);
        size_t length = fread(bytes, 1, sizeof bytes, file);
        cr_assert(feof(file), "%s is too long", found.gl_pathv[i]);
        (void)fclose(file);
        cr_log_info("%s", found.gl_pathv[i]);
        target(bytes, length);
    }
    globfree(&found);
    free(path);
}

Test(found, formulas) {
    replay("tests/fuzz/found/formula/*", fuzz_formula);
}

Test(found, worlds) {
    replay("tests/fuzz/found/world/*", fuzz_world);
}

Test(found, saves) {
    replay("tests/fuzz/found/save/*", fuzz_save);
}
