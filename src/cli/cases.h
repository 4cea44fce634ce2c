/* `carom cases`, and what `carom plot` shares with it. */
#ifndef CAROM_CLI_CASES_H
#define CAROM_CLI_CASES_H

#include "run.h"

#include <stdio.h>

/* A count is -1 where the option was not given. */
typedef struct CaseBudgets {
    int64_t cases, size;
} CaseBudgets;

#define CASE_BUDGET_OPTIONS(budgets)                                                          \
    {"max-cases",                                                                             \
     0,                                                                                       \
     "N",                                                                                     \
     "the budget of cases, and with it of work (default 1000)",                               \
     .count = &(budgets)->cases,                                                              \
     .least = 1,                                                                              \
     .most = 100000000},                                                                      \
    {                                                                                         \
        "max-size", 0, "N", "the budget of one formula, in about characters (default 20000)", \
            .count = &(budgets)->size, .least = 1, .most = 100000000                          \
    }

/* Says why and returns NULL if it can't. Says too what was not finished. */
carom_cases *cases_find(const carom_document *document, const RunArguments *run,
                        CaseBudgets budgets);

void cases_report_text(const carom_cases_summary *summary, FILE *file);
void cases_report_json(const carom_cases_summary *summary, FILE *file);

#endif
