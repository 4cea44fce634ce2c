#include "plot_cases.h"

#include "output.h"
#include "picture.h"
#include "shown.h"

/* An option that was given and is about a single run, or NULL. */
static const char *misplaced(const RunArguments *run, const carom_plot_options *options) {
    const struct {
        const char *name;
        bool given;
    } all[] = {
        {"--show", options->view_count > 0},     {"--bits", run->bits >= 0},
        {"--assume-ties", run->assume_ties > 0}, {"--order", run->order},
        {"--exact-size", run->exact_size >= 0},  {"--unwrapped", run->unwrapped},
    };
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        if (all[i].given)
            return all[i].name;
    return NULL;
}

static int draw(const carom_cases *found, const char *unit_list, const char *output,
                carom_plot_options options) {
    const carom_cases_summary *summary = carom_cases_get_summary(found);
    carom_units *units = NULL;
    carom_error error;
    if (summary->status == CAROM_INTERRUPTED) {
        say("nothing was written to %s", output);
        return exit_status_of(summary->status);
    }
    if (!read_units(&units, unit_list, summary->has_units))
        return EXIT_BAD_INPUT;
    options.units = units;
    bool drawn = carom_plot_cases(found, output, &options, &error);
    carom_units_free(units);
    return study_status(exit_status_of(summary->status), picture_conclude(drawn, output, &error));
}

int plot_cases(const carom_document *document, const RunArguments *run, CaseBudgets budgets,
               const char *output, carom_plot_options options) {
    carom_error error;
    if (carom_document_unknown_count(document) > 1)
        return refuse("%s: a plot is against one unknown, and the world has %zu; give all but one "
                      "a value with --set NAME=X",
                      run->world, carom_document_unknown_count(document));
    if (misplaced(run, &options))
        return refuse("%s is for a single run, and not for a plot against an unknown; give that a "
                      "value with --set NAME=X",
                      misplaced(run, &options));
    if (!carom_picture_check(output, true, &error))
        return refuse("%s", error.message);
    options.document = document;
    carom_cases *found = cases_find(document, run, budgets);
    int status = found ? draw(found, run->units, output, options) : EXIT_BAD_INPUT;
    carom_cases_free(found);
    return status;
}
