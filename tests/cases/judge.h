/* Holds the printed cases of a world to runs of it with numbers. */
#ifndef CAROM_TESTS_CASES_JUDGE_H
#define CAROM_TESTS_CASES_JUDGE_H

#include "study/cases/cases.h"
#include "support.h"

typedef struct Docket {
    const char *text;
    carom_document *document;
    carom_cases_options options;
    carom_cases *cases;
    const carom_cases_summary *summary;
} Docket;

/* `world` is a path that starts with "worlds/", or else YAML. */
Docket docket_open(const char *world, carom_cases_options options);
void docket_clear(Docket *docket);

#define DOCKET(name, world) \
    SCOPED(docket_clear) Docket name = docket_open(world, carom_cases_default_options())

/* Checks that just one case holds at a point of the domain, and that it is what a run gives.
 * Returns it, or NULL outside the domain. */
const carom_case *judge_point(const Docket *docket, const Exact *point);

/* The same at every sample, at every end of an interval, and at so many small fractions. Returns
 * how many of those points had a result. */
int judge_all(const Docket *docket, Dice *dice, int fractions);

/* Whether two formulas in the unknowns agree at a point. */
bool agree_at(const Docket *docket, const char *a, const char *b, const Exact *point);

#endif
