/* The result of a world as a function of its `unknowns`, case by case.
 *
 *     carom_cases_options options = carom_cases_default_options();
 *     carom_cases *found = carom_cases_find(document, &options, &error);
 *     const carom_cases_summary *summary = carom_cases_get_summary(found);
 *     puts(summary->cases[0].condition.text);                       // u <= 0
 *     puts(summary->cases[1].balls[3].velocity[0].number.exact);    // u
 *
 * One thread at a time may use them. */
#ifndef CAROM_CASES_H
#define CAROM_CASES_H

#include <carom/world.h>

CAROM_BEGIN

typedef struct carom_cases carom_cases;

typedef struct carom_cases_options {
    size_t size; /* see "Options" in common.h */

    /* As in carom_run_options. Times may use the unknowns. */
    const char *until;
    int64_t events;
    const char *law; /* by its name; or NULL for the world's */
    uint64_t seed;
    const char *const *reverse_at;
    size_t reverse_count;
    int digits;

    /* The budgets. Cases count as they are found, before any are merged, and the work that may be
     * done is in proportion to their budget. A formula's size is about its characters. */
    size_t max_cases, max_size;

    void *context;
    carom_progress_fn on_progress; /* or NULL */

    size_t memory; /* a further budget, in bytes; or 0, the default, for carom_default_memory */
} carom_cases_options;

CAROM_API void carom_cases_options_init(carom_cases_options *options, size_t size);
static inline carom_cases_options carom_cases_default_options(void) {
    carom_cases_options options;
    carom_cases_options_init(&options, sizeof options);
    return options;
}

/* NULL for bad input, and if no values of the unknowns give a world that can be run. The document
 * is not needed afterwards. */
CAROM_API carom_cases *carom_cases_find(const carom_document *document,
                                        const carom_cases_options *options, carom_error *error);
CAROM_API void carom_cases_free(carom_cases *cases);

/* `number.exact` is a formula in the unknowns, and `number.decimal` is NULL if it has any. Both are
 * NULL for a velocity that has no limit. */
typedef struct carom_formula {
    carom_number number;
    char *latex; /* for math mode */
} carom_formula;

typedef struct carom_condition {
    /* "true", or comparisons joined by "and" and "or", with no brackets round any. */
    char *when;
    char *text;  /* for people, as "1 < M <= 3". It may use the names of the summary's notes */
    char *latex; /* the same, for math mode */
} carom_condition;

/* With one unknown: an end of a case. */
typedef struct carom_case_end {
    carom_number value; /* zeroed if there is no bound */
    bool included;
} carom_case_end;

typedef struct carom_case_ball {
    carom_formula position[3], velocity[3], spin[3];
    size_t pocket; /* as carom_run_pocket gives it */
    carom_formula pocketed_at;
} carom_case_ball;

typedef enum carom_case_kind {
    CAROM_CASE_RESULT,
    CAROM_CASE_EXCLUDED, /* the world is refused there, as for balls that overlap at the start */
    CAROM_CASE_REMAINING /* it was not finished */
} carom_case_kind;

typedef struct carom_case {
    carom_case_kind kind;
    carom_condition condition;
    carom_case_end from, to;
    /* A value for each unknown at which it holds; or NULL if none was found, and it may be empty.
     */
    carom_number *sample;
    carom_status status; /* how the run ends there, or why it was not finished */
    char *reason;        /* or "" */

    /* Only for a result. */
    int64_t collisions; /* -1 for infinitely many */
    carom_formula time;
    carom_case_ball *balls;
} carom_case;

/* All of it lasts as long as the cases. */
typedef struct carom_cases_summary {
    /* CAROM_DONE if no case is CAROM_CASE_REMAINING; otherwise the status of one that is. */
    carom_status status;
    char *name; /* of the world */
    size_t unknown_count;
    carom_formula *unknowns;
    /* What the assumptions allow, with masses positive and so on. Wherever this holds, just one
     * case does. With one unknown they are intervals, in rising order. */
    carom_condition domain;
    size_t count;
    carom_case *cases;
    /* What the names of ends stand for, where square roots can't write them. `when` is NULL. */
    size_t note_count;
    carom_condition *notes;

    /* These are zero if no case was begun. */
    int dimension, spin_axes;
    bool has_spin, has_units;
    size_t ball_count, id_count;
    char **ids; /* as carom_world_id numbers them */
} carom_cases_summary;

CAROM_API const carom_cases_summary *carom_cases_get_summary(const carom_cases *cases);

/* The results as a fragment of LaTeX, which needs amsmath. Release it with carom_free. */
CAROM_API char *carom_cases_write_latex(const carom_cases *cases);

CAROM_END

#endif
