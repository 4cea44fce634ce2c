/* `carom plot`, of a world with unknowns. */
#ifndef CAROM_CLI_PLOT_CASES_H
#define CAROM_CLI_PLOT_CASES_H

#include "cases.h"

/* Returns the exit status. */
int plot_cases(const carom_document *document, const RunArguments *run, CaseBudgets budgets,
               const char *output, carom_plot_options options);

#endif
