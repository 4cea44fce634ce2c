/* A save as WORLD: the options that it brings, and the commands that take it. */
#include "desk.h"

DESK_SUITE(commands);

Test(commands, a_save_brings_its_world_and_its_options) {
    carom_do("new rack --rows 2 -o rack.yaml");
    Outcome first = carom("run rack.yaml --set gap=1/9 --law random --seed 4 --events 3 "
                          "--digits 33 --save s --json");
    cr_assert_eq(remove("rack.yaml"), 0);
    expect_same(carom("run s --json"), first);
    carom_do("run s --set gap=1/9 --law random --seed 4");
}

Test(commands, an_option_that_would_change_the_past_is_refused) {
    static const char *const cases[][3] = {
        {"run break-3 --law random", "run s --law ordered", "--law contradicts"},
        {"run break-3 --law random", "run s --seed 1", "--seed contradicts"},
        {"run break-3", "run s --set gap=1", "--set gap=1 contradicts"},
        {"run break-3", "run s --reverse-at 50", "--reverse-at contradicts"},
        {"run break-3", "run s --bits 53", "--bits contradicts"},
        {"run break-3 --bits 53", "run s --digits 9", "--digits contradicts"},
        {"run break-3 --bits 53", "run s --recompute", "needs the save of a proved run"},
        {"run pendulum --until 1", "run s --digits 9", "--digits contradicts"},
        {"run pendulum --until 1", "run s --stop-at bottom", "--stop-at contradicts"},
        {"sample cradle", "sample s --until 1", "--until contradicts"},
        {"sample cradle --shard 1/2", "sample s --shard 2/2", "--shard contradicts"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        carom_do("%s --save s", cases[i][0]);
        expect_refusal(carom("%s", cases[i][1]), cases[i][2]);
    }
}

Test(commands, the_options_of_saving_are_checked) {
    expect_refusal(carom("run cradle --save-every 1"), "needs --save FILE");
    expect_refusal(carom("run cradle --save s --save-every=-1"), "negative");
    expect_refusal(carom("run cradle --save - --json"), "standard output");
    expect_refusal(carom("run cradle --recompute"), "needs the save");
    cr_expect_eq(desk_count_files(), 0);
}

Test(commands, a_save_goes_through_standard_output_and_input) {
    carom_do("run sinai --events 5 --save - >>s");
    expect_same(carom("run - --events 9 --json <s"), carom("run sinai --events 9 --json"));
}

Test(commands, the_others_take_its_world) {
    static const char *const commands[][2] = {{"export", ""},
                                              {"explore", "--json"},
                                              {"sample", "--runs 5 --json"},
                                              {"verify", "t.csv --json"}};
    carom_do("run break-3 --set r=1 --until 50 --every 10 --trace t.csv --save s");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        expect_same(carom("%s s %s", commands[i][0], commands[i][1]),
                    carom("%s break-3 --set r=1 %s", commands[i][0], commands[i][1]));
    carom_do("sample break-3 --runs 2 --save s");
    expect_same(carom("run s --json"), carom("run break-3 --json"));
}

Test(commands, cases_takes_the_world_with_its_unknowns_set) {
    file_write_text("w", "name: Two\nunknowns: [v]\nuntil: 9\n"
                         "balls: [{position: [0, 0], velocity: [v, 0]}, {position: [5, 0]}]");
    carom_do("run w --set v=3/2 --save s");
    expect_same(carom("cases s --json"), carom("cases w --set v=3/2 --json"));
}

Test(commands, a_picture_is_of_the_saved_run, .disabled = !CAROM_HAS_CAIRO) {
    static const char *const commands[] = {"render", "plot"};
    const char *start = "break-3 --law random --seed 2 --until 60";
    carom_do("run %s --save s", start);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        carom_do("%s s -o saved.svg", commands[i]);
        carom_do("%s %s -o direct.svg", commands[i], start);
        cr_expect(files_are_equal("saved.svg", "direct.svg"), "%s", commands[i]);
    }
}
