/* `carom explore`: what it found, for people, for programs and for Graphviz. */
#ifndef CAROM_CLI_EXPLORE_H
#define CAROM_CLI_EXPLORE_H

#include <carom/carom.h>

#include <jansson.h>
#include <stdio.h>

typedef struct ExploreReport {
    const carom_world *world;
    carom_exploration *found;
    size_t listed; /* how many of the likeliest outcomes are shown */
    bool count_only;
    const carom_units *units; /* for people; NULL if the world has none */
} ExploreReport;

/* Both return false if something could not be had, or a signal cut the list short. */
bool explore_report_text(const ExploreReport *report, FILE *file);
bool explore_report_json(const ExploreReport *report, FILE *file);

void explore_report_graph(const ExploreReport *report, FILE *file);

/* {"probability": ..., "order": ..., "balls": ...}; the first is left out if the outcome has none.
 */
json_t *json_of_outcome(const carom_world *world, const carom_outcome *outcome, bool *whole);

#endif
