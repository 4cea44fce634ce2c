/* Runs and studies that outgrow their budgets. What they have by then must be right. */
#include "texts.h"

#include "fuzz/fuzz.h"

#include <string.h>

static long long count_at(const Outcome *outcome, const char *path) {
    return json_integer_value(json_at(outcome->json, path));
}

static void assert_limit(const Outcome *outcome) {
    cr_assert(outcome->status == 3 && strstr(outcome->err, "memory budget"), "%s", outcome->err);
    cr_assert_str_eq(json_text_at(outcome->json, "status"), "limit");
}

static void expect_alike(const Outcome *a, const Outcome *b, const char *path, const char *bound) {
    const char *texts[] = {json_text_at(a->json, path), json_text_at(b->json, path)};
    cr_expect(within(texts[0], texts[1], bound), "%s: %s and %s", path, texts[0], texts[1]);
}

static Text as_option(const char *name, long long value) {
    Text text = {0};
    text_printf(&text, "--%s=%lld", name, value);
    return text;
}

static Outcome run_freely(const char *world, long long collisions) {
    TEXT(events) = as_option("events", collisions);
    Outcome outcome = CAROM(world, "run", "-", events.chars, "--digits=120", "--json");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    return outcome;
}

/* It stops just after a collision, or just before the next. Returns the collisions that it made. */
static long long stop_and_compare(const char *world, const char *digits, const char *bound) {
    OUTCOME(stopped) = CAROM(world, "run", "-", "--events=1e9", digits, "--memory=1", "--json");
    assert_limit(&stopped);
    OUTCOME(last) = run_freely(world, count_at(&stopped, "collisions"));
    OUTCOME(next) = run_freely(world, count_at(&stopped, "collisions") + 1);
    bool waited = !within(json_text_at(stopped.json, "time/decimal"),
                          json_text_at(last.json, "time/decimal"), bound);
    expect_alike(&stopped, waited ? &next : &last, "time/decimal", bound);
    expect_alike(&stopped, waited ? &next : &last, "balls/0/position/0/decimal", bound);
    expect_alike(&stopped, &last, "balls/1/velocity/0/decimal", bound);
    return count_at(&stopped, "collisions");
}

Test(memory, a_long_history_stops) {
    static const char world[] =
        "balls: [{position: [2, 0]}, {position: [6, 0], velocity: [-1, 0], mass: 1e12}]\n"
        "walls: [{through: [[0, 0], [0, 1]]}]";
    cr_expect_gt(stop_and_compare(world, "--digits=20", "1e-18"), 20000);
}

Test(memory, a_growing_precision_stops_alike_on_any_threads) {
    OUTCOME(gas) = CAROM(NULL, "new", "gas", "--balls=450");
    long long collisions = stop_and_compare(gas.out, "--digits=20", "1e-17");
    cr_expect_gt(collisions, 1000);
    OUTCOME(alone) =
        CAROM(gas.out, "run", "-", "--events=1e9", "--memory=1", "--threads=1", "--json");
    cr_expect_eq(count_at(&alone, "collisions"), collisions);
}

Test(memory, too_many_digits_for_the_balls_give_fewer) {
    OUTCOME(gas) = CAROM(NULL, "new", "gas", "--balls=25");
    stop_and_compare(gas.out, "--digits=100000", "1e-97");
    expect_ending(CAROM(gas.out, "run", "-", "--digits=100000", "--memory=1"), 3, "only 100 are");
    /* Closed forms need no room for their digits. */
    OUTCOME(cradle) = CAROM(NULL, "new", "cradle", "--balls=25");
    expect_ending(CAROM(cradle.out, "run", "-", "--digits=100000", "--memory=1"), 0, "");
}

Test(memory, a_run_that_cannot_start_is_refused) {
    OUTCOME(gas) = CAROM(NULL, "new", "gas", "--balls=400");
    const char *words = "past the memory budget of 1 MiB";
    expect_ending(CAROM(gas.out, "run", "-", "--bits=8192", "--memory=1"), 2, words);
    expect_ending(CAROM(gas.out, "run", "-", "--bits=53", "--memory=1"), 0, "");
    expect_ending(CAROM(NULL, "run", "worlds/top.yaml", "--bits=8192", "--memory=1"), 2, words);
    expect_ending(CAROM(NULL, "run", "worlds/top.yaml", "--digits=1000", "--memory=1"), 2, words);
}

Test(memory, a_wide_joint_bounce_stops) {
    OUTCOME(row) = CAROM(NULL, "new", "cradle", "--balls=90", "--restitution=1/2");
    OUTCOME(stopped) = CAROM(row.out, "run", "-", "--law=symmetric", "--memory=1", "--json");
    assert_limit(&stopped);
    cr_expect_eq(count_at(&stopped, "collisions"), 0);
    cr_expect_str_eq(json_text_at(stopped.json, "balls/0/velocity/0/exact"), "1");
}

Test(memory, a_proof_of_a_motion_stops_with_its_digits) {
    const char *world = "worlds/links.yaml";
    OUTCOME(stopped) =
        CAROM(NULL, "run", world, "--until=1000", "--digits=10", "--memory=1", "--json");
    assert_limit(&stopped);
    const char *time = json_text_at(stopped.json, "time/decimal");
    cr_expect(!within(time, "0", "1/10"), "%s", time);
    cr_expect(within(json_text_at(stopped.json, "energy_drift/decimal"), "0", "1e-9"));
}

Test(memory, a_sample_stops_with_its_first_runs) {
    const char *world = "worlds/cradle.yaml";
    const char *vary = "--vary=speed=uniform(1, 2)";
    OUTCOME(stopped) =
        CAROM(NULL, "sample", world, vary, "--events=0", "--runs=1e9", "--memory=1", "--json");
    assert_limit(&stopped);
    cr_expect_gt(count_at(&stopped, "runs"), 1000);
    TEXT(runs) = as_option("runs", count_at(&stopped, "runs"));
    OUTCOME(whole) =
        CAROM(NULL, "sample", world, vary, "--events=0", runs.chars, "--threads=1", "--json");
    cr_expect(json_equal(json_at(stopped.json, "outcomes"), json_at(whole.json, "outcomes")));
    cr_expect(json_equal(json_at(stopped.json, "balls"), json_at(whole.json, "balls")));
    expect_ending(
        CAROM(NULL, "sample", world, vary, "--events=0", "--runs=1e9", "--memory=1", "--shard=1/2"),
        3, "lacks runs");
}

Test(memory, a_shard_is_read_within_the_budget) {
    TEXT(shard) = repeated("[", "1,", 100000, "1]");
    expect_ending(CAROM(shard.chars, "merge", "-", "--memory=1"), 2, "memory budget of 1 MiB");
}

Test(memory, cases_stop_with_those_that_were_found) {
    OUTCOME(stopped) = CAROM(NULL, "cases", "worlds/unknowns/pi-mass.yaml", "--memory=1", "--json");
    assert_limit(&stopped);
    cr_expect_gt(json_array_size(json_at(stopped.json, "cases")), 1);
}

Test(memory, a_verification_goes_on_without_keeping_samples) {
    static const char world[] = "balls: [{id: a, position: [0, 0], velocity: [1, 0]}]";
    TEXT(trace) = repeated("time,ball,x,y,vx,vy\n", "#,a,#,0,1,0\n", 300, "301,a,302,0,1,0\n");
    SCOPED(nameless_clear) Nameless file = nameless_new(trace.chars, trace.length);
    carom_document *document = carom_document_parse(world, strlen(world), "world", NULL);
    carom_verify_options options = carom_verify_default_options();
    options.keep_samples = true;
    options.memory = 40000;
    carom_verification *result = carom_verify(document, file.path, &options, NULL);
    cr_assert(result);
    cr_expect_eq(result->status, CAROM_LIMIT);
    cr_expect(result->sample_count > 50 && result->sample_count < 300);
    size_t last = result->sample_count - 1;
    cr_expect_eq(result->errors[last].time, result->samples[3 * last]);
    cr_expect_eq(result->counts[CAROM_FAULT_DRIFT], 1);
    carom_verification_free(result);
    carom_document_free(document);
}
