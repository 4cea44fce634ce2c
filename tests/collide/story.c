#include "story.h"

#include <string.h>

static void expect_story(const Story *story, bool all_pairs) {
    TRIAL(trial);
    trial_load(&trial, story->world);
    trial.options.all_pairs = all_pairs;
    trial_run(&trial, story->until, story->until ? -1 : INT32_MAX);
    const char *reason = carom_run_reason(trial.run);
    cr_expect_eq(trial.status, story->status, "%s\n%s: %s", story->world,
                 carom_status_name(trial.status), reason);
    cr_expect(!story->reason || strstr(reason, story->reason), "%s", reason);
    if (story->contacts)
        cr_expect_str_eq(text_string(&trial.contacts), story->contacts);
    if (story->time)
        expect_time(&trial, story->time);
    for (size_t ball = 0; ball < COUNT_OF(story->balls); ball++)
        if (story->balls[ball])
            expect_ball(&trial, ball, story->balls[ball]);
}

void expect_stories(const Story *stories, size_t count) {
    for (size_t i = 0; i < count; i++) {
        expect_story(&stories[i], false);
        expect_story(&stories[i], true);
    }
}
