/* Finds every outcome of the break of six balls, and prints the likeliest with their chances.
 *
 *     cc study.c $(pkg-config --cflags --libs carom) */
#include <carom/carom.h>

#include <stdio.h>

static void report(carom_exploration *found) {
    const carom_explore_summary *summary = carom_exploration_summary(found);
    printf("%s: %zu outcomes\n", carom_status_name(summary->status), summary->count);

    carom_outcome outcome;
    for (size_t rank = 0; rank < 3 && carom_exploration_outcome(found, rank, &outcome); rank++) {
        printf("%s by %s\n", outcome.probability.exact, outcome.order);
        carom_outcome_clear(&outcome);
    }
}

int main(void) {
    carom_explore_options options = carom_explore_default_options();
    options.until = "44";

    carom_error error;
    carom_document *document = carom_example_read("break-6", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    carom_exploration *found = world ? carom_explore(world, &options, &error) : NULL;
    if (found)
        report(found);
    else
        fprintf(stderr, "%s\n", error.message);

    int failed = !found;
    carom_exploration_free(found);
    carom_world_free(world);
    carom_document_free(document);
    return failed;
}
