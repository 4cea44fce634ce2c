/* The files of format version 1, which every release must go on from. Each is read as it is, and
 * again as the work of another release, so the way that a later one takes is tested from the start.
 */
#include "desk.h"
#include "forge.h"

DESK_SUITE(version_1);

static void fetch(const char *name) {
    TEXT(path) = {0};
    text_printf(&path, "tests/saves/version-1/%s", name);
    desk_fetch(path.chars);
}

#define EITHER_WAY(save) for (int way = 0; fetch_either_way(save, way); way++)

static bool fetch_either_way(const char *save, int way) {
    fetch(save);
    if (way == 1)
        forge_other_release(save);
    return way <= 1;
}

static void expect_near(const Outcome *outcome, const char *path, const char *value,
                        const char *bound) {
    cr_assert_eq(outcome->status, 0, "%s", outcome->err);
    const char *found = json_text_at(outcome->json, path);
    cr_expect(within(found, value, bound), "%s is %s, not %s", path, found, value);
}

Test(version_1, collisions_count_the_digits_of_pi) {
    EITHER_WAY("pi.save") {
        OUTCOME(resumed) = carom("run pi.save --events 1000 --json");
        cr_expect_str_eq(json_text_at(resumed.json, "status"), "quiet");
        cr_expect_eq(count_at(&resumed, "collisions"), 314);
    }
}

Test(version_1, a_reversed_gas_returns_to_its_start) {
    EITHER_WAY("reversed.save") {
        OUTCOME(resumed) = carom("run reversed.save --until 40 --digits 50 --json");
        expect_near(&resumed, "balls/0/position/0/decimal", "2", "1e-48");
        expect_near(&resumed, "balls/2/velocity/1/decimal", "4/7", "1e-48");
    }
}

Test(version_1, a_random_break_carries_on_its_log_and_its_trace) {
    fetch("break.yaml");
    EITHER_WAY("break.save") {
        fetch("break.log");
        fetch("break.csv");
        expect_same(carom("run break.save --until 30 --log break.log --trace break.csv --json"),
                    carom("run break.yaml --law random --seed 7 --digits 8 --until 30 --every 2 "
                          "--log whole.log --trace whole.csv --json"));
        cr_expect(files_are_equal("break.log", "whole.log"));
        cr_expect(files_are_equal("break.csv", "whole.csv"));
    }
}

static void expect_floats_near_the_proof(const char *save, const char *start, const char *bound) {
    static const char *const parts[] = {"position/0", "position/1", "velocity/0", "velocity/1"};
    OUTCOME(proved) = carom("run %s --until 30 --digits 40 --json", start);
    EITHER_WAY(save) {
        OUTCOME(resumed) = carom("run %s --until 30 --json", save);
        cr_expect(way == 0 || strstr(resumed.err, "saved these floats"), "%s", resumed.err);
        for (size_t i = 0; i < 4 * json_array_size(json_at(proved.json, "balls")); i++) {
            TEXT(path) = {0};
            text_printf(&path, "balls/%zu/%s/decimal", i / 4, parts[i % 4]);
            expect_near(&resumed, path.chars, json_text_at(proved.json, path.chars), bound);
        }
    }
}

Test(version_1, balls_in_floats_stay_near_the_proved_ones) {
    fetch("gas.yaml");
    fetch("yard.yaml");
    expect_floats_near_the_proof("gas-53.save", "gas.yaml --reverse-at 8", "1e-6");
    expect_floats_near_the_proof("yard-53.save", "yard.yaml", "1e-9");
    expect_floats_near_the_proof("yard-100.save", "yard.yaml", "1e-23");
}

Test(version_1, an_oscillator_bounces_as_it_should) {
    static const char *const cases[][2] = {{"oscillator-53.save", "1e-13"},
                                           {"oscillator-100.save", "1e-27"},
                                           {"oscillator-proved.save", "1e-11"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EITHER_WAY(cases[i][0]) {
            OUTCOME(resumed) = carom("run %s --until 5 --json", cases[i][0]);
            expect_near(&resumed, "state/x/decimal", "cos(5)", cases[i][1]);
            cr_expect_eq(count_at(&resumed, "impacts"), 2);
            cr_expect(i == 2 || !was_computed_again(&resumed), "%s", cases[i][0]);
        }
    }
}

Test(version_1, samples_go_on) {
    static const char *const cases[][2] = {{"sample.save", ""},
                                           {"varied.save", "--vary speed=uniform(1,2)"}};
    fetch("break.yaml");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        EITHER_WAY(cases[i][0])
    expect_same(carom("sample %s --runs 20 --json", cases[i][0]),
                carom("sample break.yaml --seed 3 --runs 20 --json %s", cases[i][1]));
}

Test(version_1, shards_merge_with_each_other_and_with_new_ones) {
    const char *study = "sample break.yaml --seed 3 --runs 12 --json";
    fetch("break.yaml");
    fetch("shard-1.json");
    fetch("shard-2.json");
    expect_same(carom("merge shard-2.json shard-1.json"), carom("%s", study));
    carom_do("%s --shard 2/2 >>new.json", study);
    expect_same(carom("merge shard-1.json new.json"), carom("%s", study));
}
