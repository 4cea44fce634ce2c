/* Work on several threads, against the same on one. */
#include "scene.h"

#include "study/parcel.h"

#include <string.h>

static int by_value(const void *first, const void *second) {
    const long *a = first;
    const long *b = second;
    return (*a > *b) - (*a < *b);
}

Test(threads, sort_as_qsort_does) {
    Dice dice = {1, 0};
    for (int threads = 1; threads <= 7; threads++) {
        size_t count = (size_t)roll(&dice, 0, 3000L * threads);
        long *items = memory_new(2 * count, sizeof *items);
        for (size_t i = 0; i < count; i++)
            items[i] = items[count + i] = roll(&dice, 0, 999) * 100000 + (long)i;
        SCOPED(team_clear) Team team;
        team_init(&team, threads, NULL);
        team_sort(&team, items, count, sizeof *items, by_value);
        qsort(items + count, count, sizeof *items, by_value);
        cr_expect_eq(memcmp(items, items + count, count * sizeof *items), 0);
        free(items);
    }
}

/* Each row has a key of two words, a word for the first to keep, and a number to add up. */
static void fill_parcel(Parcel *parcel, const Rows *rows, Rows *singly, Dice *dice) {
    parcel->count = 0;
    for (long i = roll(dice, 0, 400); i > 0; i--) {
        uint64_t *row = parcel_add(parcel, rows);
        for (size_t k = 0; k < rows->width; k++)
            row[k] = (uint64_t)roll(dice, 1, 90);
        size_t number = rows_intern(singly, row);
        uint64_t *held = rows_at(singly, number);
        held[2] = held[2] ? held[2] : row[2];
        held[3] += row[3];
    }
    parcel_seal(parcel, rows);
}

Test(threads, parcels_fill_a_set_as_single_rows_do) {
    enum { PARCELS = 5 };
    Budget budget = {SIZE_MAX, 0};
    Rows rows = rows_empty(2, 2, &budget);
    Rows singly = rows;
    Parcel parcels[PARCELS] = {0};
    Parcel *list[PARCELS];
    SCOPED(team_clear) Team team;
    team_init(&team, 3, NULL);
    Dice dice = {2, 0};
    for (int round = 0; round < 12; round++) {
        for (size_t i = 0; i < PARCELS; i++)
            fill_parcel(list[i] = &parcels[i], &rows, &singly, &dice);
        parcels_match(list, PARCELS, &rows, &team);
        for (size_t i = PARCELS; i-- > 0;)
            parcel_deliver(&parcels[i], &rows);
        cr_assert_eq(rows.count, singly.count);
        cr_assert_eq(memcmp(rows.words, singly.words, rows.count * 4 * sizeof(uint64_t)), 0);
    }
    cr_expect_eq(rows.shelf_bits, SHELF_BITS);
    for (size_t i = 0; i < PARCELS; i++)
        parcel_clear(&parcels[i]);
    rows_clear(&rows);
    rows_clear(&singly);
    cr_expect_eq(budget.used, 0);
}

/* Its rates are not fractions. */
#define UNEVEN_ROW                                                                               \
    "until: 5\nballs: [{position: [0, 0], velocity: [2, 0], mass: sqrt(2)}, {position: [2, 0]}," \
    " {position: [4, 0], mass: 1/3}, {position: [6, 0]}, {position: [8, 0], mass: 1/2}, "        \
    "{position: [10, 0], velocity: [-1, 0], mass: 3}]\n"

enum { MOST_WORDS = 16 };

static Outcome run_on(const char *threads, const char *const *command) {
    const char *words[MOST_WORDS + 3] = {"carom", command[0], "--threads", threads};
    memcpy(words + 4, command + 1, (MOST_WORDS - 1) * sizeof *words);
    return run_program(UNEVEN_ROW, words);
}

Test(threads, change_no_byte) {
    static const struct {
        int status;
        const char *words[MOST_WORDS];
    } commands[] = {
        {0, {"explore", "worlds/break-6.yaml", "--until", "150", "--json"}},
        {0, {"explore", "worlds/rejoin.yaml", "--until", "14", "--graph", "-"}},
        {0, {"explore", "-", "--top", "3", "--json"}},
        {3, {"explore", "worlds/break-10.yaml", "--memory", "16", "--top", "3", "--json"}},
        {0, {"sample", "worlds/break-3.yaml", "--runs", "600", "--csv", "-"}},
        {0, {"sample", "-", "--runs", "300", "--shard", "2/3"}},
        {0, {"sample", "worlds/break-6.yaml", "--until", "80", "--runs", "40", "--json"}},
        {0,
         {"sample", "worlds/break-3.yaml", "--runs", "40", "--vary", "gap=uniform(0, 1e-3)",
          "--jitter", "1e-4", "--json"}},
        {2, {"sample", "worlds/break-3.yaml", "--runs", "4", "--vary", "gap=uniform(-1, -1/2)"}},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        OUTCOME(one) = run_on("1", commands[i].words);
        OUTCOME(many) = run_on("5", commands[i].words);
        cr_expect_eq(one.status, commands[i].status, "%zu: %s", i, one.err);
        cr_expect_eq(many.status, one.status, "%zu", i);
        cr_expect(strcmp(many.out, one.out) == 0 && strcmp(many.err, one.err) == 0, "%zu", i);
    }
}

typedef struct Watcher {
    pthread_t thread;
    atomic_int left, strays;
} Watcher;

static bool watch(void *context, IGNORED double share) {
    Watcher *watcher = context;
    watcher->strays += !pthread_equal(pthread_self(), watcher->thread);
    return --watcher->left > 0;
}

static bool watch_to_a_share(void *context, double share) {
    return watch(context, share) && share < 0.05;
}

Test(threads, a_stopped_sample_has_its_first_runs) {
    STUDY(study);
    study_load(&study, "worlds/break-6.yaml");
    Watcher watcher = {pthread_self(), INT32_MAX, 0};
    carom_sample_options options = carom_sample_default_options();
    options.until = "80";
    options.threads = 4;
    options.context = &watcher;
    options.on_progress = watch_to_a_share;
    carom_sampling *sampling = carom_sampling_new(study.document, &options, NULL);
    cr_assert(carom_sampling_draw(sampling, NULL));
    carom_tally tally;
    size_t count = 0;
    for (; carom_sampling_tally(sampling, count, &tally); count++)
        cr_assert_eq(tally.run, (int64_t)count + 1);
    cr_expect(count >= 50 && count < 100, "%zu", count);
    cr_expect_eq(carom_sampling_finish(sampling)->status, CAROM_INTERRUPTED);
    cr_expect_eq(watcher.strays, 0);
    carom_sampling_free(sampling);
}

Test(threads, a_stopped_exploration_accounts_for_all_that_is_left) {
    STUDY(study);
    study_load(&study, "worlds/break-10.yaml");
    Watcher watcher = {pthread_self(), 30, 0};
    study.options.threads = 4;
    study.options.context = &watcher;
    study.options.on_progress = watch;
    study_explore(&study, NULL);
    cr_expect_eq(study.summary->status, CAROM_INTERRUPTED);
    cr_expect_eq(watcher.strays, 0);
    expect_whole(&study);
}

Test(threads, a_count_out_of_range_is_refused) {
    STUDY(study);
    study_load(&study, PINCH);
    carom_sample_options options = carom_sample_default_options();
    study.options.threads = options.threads = -1;
    carom_error error;
    cr_expect(!carom_explore(study.world, &study.options, &error) &&
              strstr(error.message, "threads"));
    cr_expect(!carom_sampling_new(study.document, &options, &error) &&
              strstr(error.message, "threads"));
}
