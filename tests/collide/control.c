/* Stopping, sampling and going on. */
#include "trial.h"

static bool stop_now_and_then(void *context, double share) {
    static int calls;
    (void)context;
    cr_assert(share >= 0 && share <= 1);
    return ++calls % 37 != 0;
}

Test(control, an_interrupted_run_goes_on_to_the_same_end) {
    TRIAL(whole);
    TRIAL(broken);
    trial_load(&whole, "worlds/break.yaml");
    trial_load(&broken, "worlds/break.yaml");
    whole.options.law = broken.options.law = CAROM_LAW_RANDOM;
    broken.options.on_progress = stop_now_and_then;
    trial_run(&whole, NULL, 400);
    trial_run(&broken, NULL, 400);
    int interruptions = 0;
    for (; broken.status == CAROM_INTERRUPTED; interruptions++) {
        cr_assert_lt(interruptions, 1000);
        SCOPED(carom_number_clear) carom_number x = trial_coordinate(&broken, 3, 0);
        broken.status = carom_run_advance(broken.run);
    }
    cr_expect_gt(interruptions, 5);
    expect_same_run(&whole, &broken);
}

Test(control, a_stop_can_move_forwards_only) {
    TRIAL(whole);
    TRIAL(parts);
    trial_load(&whole, "worlds/triangle.yaml");
    trial_load(&parts, "worlds/triangle.yaml");
    trial_run(&whole, "2000", -1);
    trial_run(&parts, "size", -1);
    carom_error error;
    cr_expect_not(carom_run_set_stop(parts.run, "19", -1, &error));
    cr_assert(carom_run_set_stop(parts.run, NULL, 100, &error));
    cr_expect_eq(carom_run_advance(parts.run), CAROM_DONE);
    cr_expect_not(carom_run_set_stop(parts.run, "21", -1, &error));
    cr_assert(carom_run_set_stop(parts.run, "2000", -1, &error));
    cr_expect_eq(carom_run_advance(parts.run), CAROM_DONE);
    expect_same_run(&whole, &parts);
}

static void note_sample(void *context, carom_run *run) {
    SCOPED(carom_number_clear) carom_number time;
    SCOPED(carom_number_clear) carom_number speed;
    cr_assert(carom_run_time(run, &time));
    cr_assert(carom_run_velocity(run, 0, 0, &speed));
    text_printf(&((Trial *)context)->contacts, "%s:%s ", time.exact, speed.exact);
}

Test(control, samples_show_the_state_after_the_collisions_there) {
    static const char *const times[] = {"7", "3", "1/2"};
    static const struct {
        const char *until;
        int64_t events;
        const char *every;
        const char *samples;
    } rows[] = {
        {"4", -1, "3/2", "0:1 3/2:1 3:0 "}, {NULL, 100, "1", "0:1 1:1 2:1 3:0 "}, /* quiet at 3 */
        {NULL, 1, "2", "0:1 2:1 "},         {NULL, 1, "3", "0:1 3:0 "},
        {NULL, -1, NULL, "1/2:1 3:0 7:0 "}, {"5", -1, NULL, "1/2:1 3:0 "},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        trial_load(&trial, "balls: [{position: [1, 0], velocity: [1, 0]}, {position: [6, 0]}]");
        trial.options.on_collision = NULL;
        trial.options.on_sample = note_sample;
        trial.options.every = rows[i].every;
        trial.options.at = times;
        trial.options.at_count = rows[i].every ? 0 : COUNT_OF(times);
        trial_run(&trial, rows[i].until, rows[i].events);
        cr_expect_str_eq(trial.contacts.chars, rows[i].samples);
        expect_time(&trial, rows[i].until ? rows[i].until : (rows[i].every ? "3" : "7"));
    }
}
