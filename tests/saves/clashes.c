/* No output replaces an input of its own command, or another output. */
#include "desk.h"

#include <unistd.h>

DESK_SUITE(clashes);

/* Each command lacks its last word, which is to be some name for the file `input`. */
static void expect_spared(const char *input, const char *const *commands, size_t count) {
    TEXT(respelt) = {0};
    text_printf(&respelt, ".//./%s", input);
    const char *names[] = {input, respelt.chars, "soft.svg", "hard.svg"};
    cr_assert(symlink(input, "soft.svg") == 0 && link(input, "hard.svg") == 0);
    file_copy("before", input);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < COUNT_OF(names); j++) {
            expect_refusal(carom("%s %s", commands[i], names[j]), "would replace");
            cr_assert(files_are_equal(input, "before"), "%s %s", commands[i], names[j]);
        }
    }
}

Test(clashes, with_the_world) {
    static const char *const commands[] = {
        "run w --save",   "run w --log",          "run w --every 1 --trace",
        "run - <w --log", "run - <w --save",      "sample w --save",
        "sample w --csv", "sample w -o",          "explore w --graph",
        "explore w -o",   "export w -o",          "render w -o",
        "plot w -o",      "verify w t --extract", "verify w t --plot"};
    carom_do("new cradle -o w");
    expect_spared("w", commands, COUNT_OF(commands));
}

Test(clashes, with_a_trace) {
    static const char *const commands[] = {"verify cradle t --extract", "verify cradle t --plot",
                                           "plot cradle --verify t -o", "new from-trace t -o"};
    carom_do("run cradle --until 2 --every 1 --trace t");
    expect_spared("t", commands, COUNT_OF(commands));
}

Test(clashes, with_a_shard) {
    static const char *const commands[] = {"merge one two --csv", "merge one two -o"};
    carom_do("sample cradle --shard 1/2 >>one");
    carom_do("sample cradle --shard 2/2 >>two");
    expect_spared("two", commands, COUNT_OF(commands));
}

/* Only the work that goes on from a save may renew it. */
Test(clashes, with_the_save_of_a_run) {
    static const char *const commands[] = {"run s --log", "sample s --save", "export s -o"};
    carom_do("run cradle --save s");
    expect_spared("s", commands, COUNT_OF(commands));
}

Test(clashes, with_the_save_of_a_sample) {
    static const char *const commands[] = {"run s --save", "sample s --csv"};
    carom_do("sample cradle --save s");
    expect_spared("s", commands, COUNT_OF(commands));
}

Test(clashes, through_standard_output) {
    carom_do("new cradle -o w");
    file_copy("before", "w");
    expect_refusal(carom("run w >>w"), "which this command reads");
    expect_refusal(carom("run cradle --save w >>w"), "standard output goes to");
    cr_expect(files_are_equal("w", "before"));
}

Test(clashes, between_outputs_that_are_not_there_yet) {
    cr_assert_eq(symlink("new", "link"), 0);
    expect_refusal(carom("run cradle --save new --log ./new"), "need different files");
    expect_refusal(carom("run cradle --log link --every 1 --trace new"), "need different files");
    expect_refusal(carom("sample cradle --save new --csv link"), "need different files");
    cr_expect_eq(desk_count_files(), 1);
}
