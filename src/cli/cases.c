/* `carom cases`: reads the options, and finds the cases. */
#include "cases.h"

#include "commands.h"
#include "files.h"
#include "output.h"
#include "progress.h"

#include <string.h>

typedef struct CasesArguments {
    RunArguments run;
    CaseBudgets budgets;
    bool latex;
} CasesArguments;

static bool read_arguments(CasesArguments *a, int argc, char **argv, int *status) {
    Option options[] = {
        run_option(&a->run, "until"),
        run_option(&a->run, "events"),
        run_option(&a->run, "set"),
        run_option(&a->run, "law"),
        run_option(&a->run, "seed"),
        run_option(&a->run, "reverse-at"),
        run_option(&a->run, "digits"),
        CASE_BUDGET_OPTIONS(&a->budgets),
        run_option(&a->run, "memory"),
        run_option(&a->run, "json"),
        {"latex", 0, NULL, "print LaTeX", .flag = &a->latex},
    };
    for (size_t i = 0; i < sizeof options / sizeof options[0]; i++)
        options[i].heading = NULL;
    Usage usage = {"carom cases", "WORLD",
                   "Gives a world's result as formulas in its 'unknowns', case by case.", options,
                   sizeof options / sizeof options[0]};
    return arguments_read(&usage, argc, argv, &a->run.world, status);
}

static void say_what_remains(const carom_cases_summary *summary) {
    for (size_t i = 0; i < summary->count; i++) {
        const carom_case *one = &summary->cases[i];
        if (one->kind != CAROM_CASE_REMAINING || one->status != summary->status)
            continue;
        bool budget = strstr(one->reason, "budget") && !strstr(one->reason, "memory");
        say("%s: %s%s", carom_status_name(one->status), one->reason,
            budget ? "; assume more, stop sooner, or raise --max-cases or --max-size" : "");
        return;
    }
}

carom_cases *cases_find(const carom_document *document, const RunArguments *run,
                        CaseBudgets budgets) {
    carom_cases_options options = carom_cases_default_options();
    options.until = run->until;
    options.events = run->events;
    options.law = run->law;
    options.seed = run->seed >= 0 ? (uint64_t)run->seed : options.seed;
    options.reverse_at = (const char *const *)run->reverse_at.items;
    options.reverse_count = run->reverse_at.count;
    options.digits = run->digits >= 0 ? (int)run->digits : options.digits;
    options.max_cases = budgets.cases >= 0 ? (size_t)budgets.cases : options.max_cases;
    options.max_size = budgets.size >= 0 ? (size_t)budgets.size : options.max_size;
    options.memory = memory_in_bytes(run->memory);
    options.on_progress = progress_report;
    carom_error error;
    carom_cases *found = carom_cases_find(document, &options, &error);
    progress_erase();
    if (found)
        say_what_remains(carom_cases_get_summary(found));
    else
        say("%s", error.message);
    return found;
}

static int report(const carom_cases *found, const CasesArguments *arguments) {
    const carom_cases_summary *summary = carom_cases_get_summary(found);
    if (arguments->latex) {
        char *text = carom_cases_write_latex(found);
        (void)fputs(text, stdout);
        carom_free(text);
    } else {
        (arguments->run.json ? cases_report_json : cases_report_text)(summary, stdout);
    }
    return exit_status_of(summary->status);
}

static int find_cases(const CasesArguments *arguments) {
    if (arguments->latex && arguments->run.json)
        return refuse("give --json or --latex, not both");
    carom_document *document = read_balls_document(arguments->run.world, &arguments->run.settings);
    progress_begin();
    carom_cases *found =
        document ? cases_find(document, &arguments->run, arguments->budgets) : NULL;
    int status = found ? report(found, arguments) : EXIT_BAD_INPUT;
    carom_cases_free(found);
    carom_document_free(document);
    return status;
}

int command_cases(int argc, char **argv) {
    CasesArguments arguments = {run_arguments_default(), {-1, -1}, false};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = find_cases(&arguments);
    run_arguments_clear(&arguments.run);
    return status;
}
