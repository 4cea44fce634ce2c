/* Work that is made in legs ends as if it had been made in one. */
#include "desk.h"
#include "forge.h"

DESK_SUITE(equality);

typedef struct Journey {
    const char *start; /* the world, and the options that the save is to keep */
    const char *stops[3];
    const char *every;
} Journey;

/* The last leg is not saved. None may start again. */
static void expect_equal_in_legs(Journey journey, const char *more) {
    const char *files = "--log legs.log --trace legs.csv";
    carom_do("run %s %s %s --every %s %s --save s", journey.start, more, journey.stops[0],
             journey.every, files);
    carom_do("run s %s %s --save s", journey.stops[1], files);
    Outcome resumed = carom("run s %s %s --json", journey.stops[2], files);
    cr_expect_not(was_computed_again(&resumed), "%s %s", journey.start, more);
    expect_same(resumed, carom("run %s %s %s --every %s --log whole.log --trace whole.csv --json",
                               journey.start, more, journey.stops[2], journey.every));
    cr_expect(files_are_equal("legs.log", "whole.log"), "%s %s", journey.start, more);
    cr_expect(files_are_equal("legs.csv", "whole.csv"), "%s %s", journey.start, more);
    cr_expect_gt(file_count_lines("whole.csv"), 2, "%s", journey.start);
}

Test(equality, under_every_law_and_arithmetic) {
    static const char *const laws[] = {"break-6 --law ordered", "break-6 --law random --seed 5",
                                       "break-6 --law symmetric"};
    static const char *const arithmetics[] = {"", "--bits 53", "--bits 90"};
    for (size_t i = 0; i < COUNT_OF(laws); i++)
        for (size_t j = 0; j < COUNT_OF(arithmetics); j++)
            expect_equal_in_legs(
                (Journey){laws[i], {"--until 10", "--events 15", "--events 40"}, "30"},
                arithmetics[j]);
}

Test(equality, in_every_kind_of_world) {
    static const Journey journeys[] = {
        {"sinai", {"--events 9", "--events 30", "--events 45"}, "50"},
        {"lorentz", {"--events 5", "--events 12", "--events 20"}, "5"},
        {"yard.yaml", {"--until 5", "--until 12", "--until 30"}, "7"},
        {"piston", {"--events 3", "--events 10", "--events 20"}, "1"},
        {"bounce", {"--until 1/2", "--until 4", "--until 5"}, "4/3"},
        {"break-3 --reverse-at 70 --reverse-at 200",
         {"--until 70", "--until 150", "--until 250"},
         "60"},
    };
    desk_fetch("tests/saves/version-1/yard.yaml");
    for (size_t i = 0; i < COUNT_OF(journeys); i++) {
        expect_equal_in_legs(journeys[i], "");
        expect_equal_in_legs(journeys[i], "--bits 53");
    }
}

Test(equality, in_continuous_systems) {
    static const Journey journeys[] = {
        {"pendulum", {"--until 1/3", "--until 1", "--until 3/2"}, "1/4"},
        {"pendulum", {"--until=-1/3", "--until=-1/2", "--until=-1"}, "1/4"},
        {"two-body", {"--until 1/10", "--until 1/5", "--until 1/2"}, "1/5"},
    };
    for (size_t i = 0; i < COUNT_OF(journeys); i++)
        expect_equal_in_legs(journeys[i], "");
    expect_equal_in_legs(journeys[0], "--bits 80");
    expect_equal_in_legs(journeys[0], "--digits 8");
    expect_equal_in_legs((Journey){"bezier", {"--until 1", "--until 7", "--until 12"}, "5"}, "");
}

/* A ball that comes to rest, is knocked off the floor, and comes to rest again. */
Test(equality, in_floats_after_hops_have_been_summed) {
    carom_do("new gas --balls 12 --gravity 1 --restitution 0.7 -o hops.yaml");
    expect_equal_in_legs((Journey){"hops.yaml", {"--until 5.2", "--until 6.5", "--until 8"}, "4"},
                         "--bits 53");
}

/* The first leg computes hops that a longer run sums. */
Test(equality, where_the_first_stop_changed_what_was_summed) {
    static const char *const stops[] = {"--events 40", "--until 3-2^-30"};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        carom_do("run bounce %s --save s", stops[i]);
        expect_same(carom("run s --until 5 --json"), carom("run bounce --until 5 --json"));
    }
}

Test(equality, after_a_halt) {
    static const char *const starts[] = {"collapse", "collapse --bits 53", "stack"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        Outcome unbroken = carom("run %s --until 1000 --save s --json", starts[i]);
        expect_same(carom("run s --json"), unbroken);
    }
}

Test(equality, to_more_digits_or_fewer) {
    carom_do("run sinai --events 40 --save s");
    expect_same(carom("run s --digits 300 --json"),
                carom("run sinai --events 40 --digits 300 --json"));
    expect_same(carom("run s --events 60 --digits 5 --json"),
                carom("run sinai --events 60 --digits 5 --json"));
    carom_do("run pendulum --until 1/2 --digits 6 --save s");
    expect_same(carom("run s --until 1 --digits 25 --json"),
                carom("run pendulum --until 1 --digits 25 --json"));
}

Test(equality, at_an_earlier_stop) {
    static const char *const starts[] = {"sinai", "sinai --bits 53", "pendulum"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        carom_do("run %s --until 30 --save s", starts[i]);
        expect_same(carom("run s --until 7 --json"), carom("run %s --until 7 --json", starts[i]));
    }
}

Test(equality, when_the_saved_state_is_not_trusted) {
    static const char *const starts[] = {"sinai", "pendulum --digits 6"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        carom_do("run %s --until 2 --save s --log legs.log", starts[i]);
        forge_section("s", i ? "proof" : "snapshot", "nonsense", 8);
        expect_same(carom("run s --until 4 --recompute --log legs.log --json"),
                    carom("run %s --until 4 --log whole.log --json", starts[i]));
        cr_expect(files_are_equal("legs.log", "whole.log"), "%s", starts[i]);
    }
}

Test(equality, in_samples_and_shards) {
    static const char *const studies[] = {"break-3 --until 44 --seed 3", "cradle --events 3",
                                          "cradle-gap --events 3 --jitter 1e-9",
                                          "break-3 --until 44 --shard 2/3"};
    for (size_t i = 0; i < COUNT_OF(studies); i++) {
        carom_do("sample %s --runs 4 --json --save s", studies[i]);
        carom_do("sample s --runs 11 --threads 2 --save s");
        expect_same(carom("sample s --runs 24 --digits 30 --json"),
                    carom("sample %s --runs 24 --digits 30 --json", studies[i]));
    }
    expect_refusal(carom("sample s --runs 3"), "so --runs can't be 3");
}
