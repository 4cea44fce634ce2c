/* Work that has outgrown its memory budget goes on with a larger one. */
#include "desk.h"
#include "forge.h"

DESK_SUITE(memory);

static long long count_at_limit(Outcome outcome, const char *key) {
    cr_assert(outcome.status == 3 && strstr(outcome.err, "memory budget"), "%s", outcome.err);
    long long count = count_at(&outcome, key);
    outcome_clear(&outcome);
    return count;
}

static void expect_to_go_on_in_place(const char *start) {
    long long made = count_at_limit(carom("run %s --events 1e9 --memory 1 --save s --json", start),
                                    "collisions");
    Outcome again = carom("run s --memory 1 --save s --json");
    cr_expect_not(was_computed_again(&again));
    cr_expect_eq(count_at_limit(again, "collisions"), made);
    Outcome resumed = carom("run s --events %lld --memory 64 --json", made + 20);
    cr_expect(resumed.status == 0 && !was_computed_again(&resumed), "%s", resumed.err);
    expect_same(resumed, carom("run %s --events %lld --json", start, made + 20));
}

Test(memory, a_long_history) {
    expect_to_go_on_in_place("pi --set n=6");
}

Test(memory, a_growing_precision) {
    carom_do("new gas --balls 450 -o gas.yaml");
    expect_to_go_on_in_place("gas.yaml");
}

Test(memory, a_wide_joint_bounce_in_floats_of_any_release) {
    const char *start = "row.yaml --law symmetric --bits 53 --events 1";
    carom_do("new cradle --balls 90 --restitution 0 -o row.yaml");
    count_at_limit(carom("run %s --memory 1 --save s --json", start), "collisions");
    forge_other_release("s");
    expect_same(carom("run s --json"), carom("run %s --json", start));
}

Test(memory, a_proof_of_a_motion) {
    const char *start = "links --until 1/2 --digits 10 --every 1/8 --json";
    count_at_limit(carom("run %s --memory 1 --trace legs --save s", start), "impacts");
    expect_same(carom("run s --trace legs --json"), carom("run %s --trace whole", start));
    cr_expect(files_are_equal("legs", "whole"));
}

Test(memory, a_sample) {
    const char *study = "cradle --vary speed=uniform(1,2) --events 0 --json";
    long long made =
        count_at_limit(carom("sample %s --runs 1e9 --memory 1 --save s", study), "runs");
    expect_same(carom("sample s --runs %lld --json", made + 20),
                carom("sample %s --runs %lld", study, made + 20));
}
