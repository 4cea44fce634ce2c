/* Shards, and `carom merge`. */
#include "support.h"

#include <string.h>
#include <unistd.h>

enum { SHARDS = 3, MOST_WORDS = 16 };

typedef struct Shards {
    char paths[SHARDS][32];
    char *texts[SHARDS];
} Shards;

static void write_file(const char *path, const char *text, size_t length) {
    FILE *file = fopen(path, "w");
    cr_assert(file && fwrite(text, 1, length, file) == length && fclose(file) == 0);
}

/* `options` ends with NULL, and `shard` may be NULL. */
static Outcome sample(const char *const *options, const char *shard) {
    const char *words[MOST_WORDS] = {"carom", "sample"};
    size_t count = 2;
    while (*options)
        words[count++] = *options++;
    words[count] = shard ? "--shard" : NULL;
    words[count + 1] = shard;
    return run_program(NULL, words);
}

static void make_shards(Shards *shards, const char *const *options) {
    static const char *const names[SHARDS] = {"1/3", "2/3", "3/3"};
    for (int i = 0; i < SHARDS; i++) {
        OUTCOME(shard) = sample(options, names[i]);
        cr_assert_eq(shard.status, 0, "%s", shard.err);
        (void)snprintf(shards->paths[i], sizeof shards->paths[i], "/tmp/carom-shard-XXXXXX");
        cr_assert_eq(close(mkstemp(shards->paths[i])), 0);
        write_file(shards->paths[i], shard.out, strlen(shard.out));
        shards->texts[i] = memory_copy_string(shard.out);
    }
}

static void shards_clear(Shards *shards) {
    for (int i = 0; i < SHARDS; i++) {
        unlink(shards->paths[i]);
        free(shards->texts[i]);
    }
}

Test(merge, prints_the_bytes_of_the_whole) {
    static const char *const samples[][MOST_WORDS] = {
        {"worlds/break-6.yaml", "--runs", "200", "--json", "--seed", "5", "--top", "30"},
        {"worlds/break.yaml", "--runs", "100", "--until", "44"},
        {"worlds/break-3.yaml", "--runs", "8", "--events", "40", "--json", "--digits", "30"},
        {"worlds/break-3.yaml", "--runs", "20", "--vary", "gap=uniform(0, 1e-9)", "--jitter",
         "1e-10", "--json"},
        {"worlds/break-3.yaml", "--runs", "2", "--set", "r=1"},
        {"worlds/cradle.yaml", "--runs", "1e9", "--json"},
    };
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        SCOPED(shards_clear) Shards shards = {0};
        make_shards(&shards, samples[i]);
        OUTCOME(whole) = sample(samples[i], NULL);
        OUTCOME(merged) = CAROM(shards.texts[0], "merge", shards.paths[2], "-", shards.paths[1]);
        cr_expect(whole.status == 0 && merged.status == 0, "%s", merged.err);
        cr_expect_str_eq(merged.out, whole.out);
    }
}

static void expect_refusal(Outcome outcome, const char *cause) {
    cr_expect(outcome.status == 2 && !*outcome.out && strstr(outcome.err, cause), "%s: %s", cause,
              outcome.err);
    outcome_clear(&outcome);
}

/* Merges the first two shards with the third, in which `old` is replaced. */
static Outcome merge_altered(const Shards *shards, const char *old, const char *new) {
    SCOPED(text_clear) Text text = {0};
    const char *at = strstr(shards->texts[2], old);
    cr_assert_not_null(at, "%s", old);
    text_printf(&text, "%.*s%s%s", (int)(at - shards->texts[2]), shards->texts[2], new,
                at + strlen(old));
    return CAROM(text_string(&text), "merge", shards->paths[0], shards->paths[1], "-");
}

Test(merge, refuses_what_is_not_one_whole_sample) {
    SCOPED(shards_clear) Shards shards = {0};
    make_shards(&shards, (const char *[]){"worlds/break-3.yaml", "--runs", "3", NULL});
    expect_refusal(CAROM(NULL, "merge", shards.paths[0], shards.paths[2]), "missing: 2");
    expect_refusal(
        CAROM(shards.texts[1], "merge", shards.paths[0], shards.paths[1], shards.paths[2], "-"),
        "2/3 is given twice");
    expect_refusal(CAROM("{}", "merge", "-"), "not a shard");
    static const char *const others[][3] = {{"--seed", "1", "'seed'"},
                                            {"--until", "45", "'until'"},
                                            {"--set", "r=1", "'world'"},
                                            {"--runs", "4", "'runs'"}};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        OUTCOME(other) = sample((const char *[]){"worlds/break-3.yaml", "--runs", "3", others[i][0],
                                                 others[i][1], NULL},
                                "3/3");
        expect_refusal(CAROM(other.out, "merge", shards.paths[0], shards.paths[1], "-"),
                       others[i][2]);
    }
    expect_refusal(merge_altered(&shards, "\"shards\": 3", "\"shards\": 4"), "'shards'");
    expect_refusal(merge_altered(&shards, "\"carom_shard\": 1", "\"carom_shard\": 3"), "format 3");
    expect_refusal(merge_altered(&shards, "]]]}", ""), "not a whole shard");
    expect_refusal(merge_altered(&shards, "[3,1,", "[2,1,"), "damaged");
    expect_refusal(merge_altered(&shards, "\"tallies\": [", "\"tallies\": [], \"lost\": ["),
                   "only 0 of its 1 runs");
}
