#include "scene.h"

#include <string.h>

void study_load(Study *study, const char *world) {
    carom_error error;
    char *path = source_path(world);
    study->document = strchr(world, ':')
                          ? carom_document_parse(world, strlen(world), "test", &error)
                          : carom_document_read(path, &error);
    free(path);
    cr_assert(study->document, "%s", error.message);
    study->world = carom_world_new(study->document, &error);
    cr_assert(study->world, "%s", error.message);
    study->options = carom_explore_default_options();
}

void study_explore(Study *study, const char *until) {
    carom_error error;
    carom_exploration_free(study->found);
    study->options.until = until;
    study->found = carom_explore(study->world, &study->options, &error);
    cr_assert(study->found, "%s", error.message);
    study->summary = carom_exploration_summary(study->found);
}

void study_clear(Study *study) {
    carom_exploration_free(study->found);
    carom_world_free(study->world);
    carom_document_free(study->document);
}

char *state_text(const carom_world *world, carom_run *run) {
    Text text = {0};
    for (size_t i = 0; i < 4 * carom_world_ball_count(world); i++) {
        SCOPED(carom_number_clear) carom_number number;
        cr_assert((i % 4 < 2 ? carom_run_position : carom_run_velocity)(run, i / 4, (int)(i % 2),
                                                                        &number));
        text_printf(&text, "%s ", number.decimal);
    }
    return text_take(&text);
}

size_t rank_of_state(const Study *study, carom_run *run) {
    char *wanted = state_text(study->world, run);
    size_t rank = 0;
    for (bool same = false; !same && rank < study->summary->count; rank += !same) {
        SCOPED(carom_outcome_clear) carom_outcome outcome;
        carom_exploration_outcome(study->found, rank, &outcome);
        char *state = state_text(study->world, outcome.run);
        same = strcmp(state, wanted) == 0;
        free(state);
    }
    free(wanted);
    return rank;
}

void expect_whole(const Study *study) {
    SCOPED(text_clear) Text sum = {0};
    text_printf(&sum, "%s + %s", study->summary->unexplored.exact, study->summary->jammed.exact);
    carom_outcome outcome;
    for (size_t rank = 0; carom_exploration_outcome(study->found, rank, &outcome); rank++) {
        text_printf(&sum, " + %s", outcome.probability.exact);
        carom_outcome_clear(&outcome);
    }
    cr_expect(same_value(text_string(&sum), "1"), "%s", text_string(&sum));
}

char *random_cluster(uint64_t seed, long *masses) {
    static const char *const shapes[][CLUSTER_BALLS] = {
        {"0, 0", "2, 0", "4, 0", "6, 0"},
        {"0, 0", "2, 0", "3, sqrt(3)", "3, -sqrt(3)"},
        {"0, 0", "2, 0", "1, sqrt(3)", "2 + sqrt(2), -sqrt(2)"},
    };
    Dice dice = {seed, 0};
    Text text = {0};
    text_add(&text, "balls:\n");
    for (long i = 0; i < CLUSTER_BALLS; i++) {
        masses[i] = roll(&dice, 1, 3);
        long along = roll(&dice, 0, 2) + (i == 0 ? 3 : -i);
        text_printf(&text, "- {position: [%s], velocity: [%ld, %ld], mass: %ld}\n",
                    shapes[seed % COUNT_OF(shapes)][i], along, roll(&dice, -1, 1), masses[i]);
    }
    return text_take(&text);
}
