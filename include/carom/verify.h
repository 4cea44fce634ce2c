/* Judging another engine's trajectory: where it went wrong, and whether that is a bug or chaos.
 *
 *     carom_verify_options options = carom_verify_default_options();
 *     options.step = "1/60";
 *     carom_verification *result = carom_verify(document, "trace.csv", &options, &error);
 *     if (result && !result->passed)
 *         puts(result->summary);
 *
 * docs/verify.md has the method. */
#ifndef CAROM_VERIFY_H
#define CAROM_VERIFY_H

#include <carom/document.h>
#include <carom/units.h>

CAROM_BEGIN

typedef enum carom_verdict {
    CAROM_VERDICT_AGREES,      /* no fault, and it stays with the exact run */
    CAROM_VERDICT_CHAOS,       /* no fault, and the paths still part */
    CAROM_VERDICT_OTHER_ORDER, /* it took another admissible outcome of a simultaneous impact */
    CAROM_VERDICT_FAULT
} carom_verdict;

typedef enum carom_fault_kind {
    CAROM_FAULT_MISSED_COLLISION,
    CAROM_FAULT_FALSE_COLLISION,
    CAROM_FAULT_WRONG_IMPULSE,
    CAROM_FAULT_WRONG_TIME,
    CAROM_FAULT_OVERLAP,
    CAROM_FAULT_DRIFT,
    CAROM_FAULT_INVALID
} carom_fault_kind;

/* How many kinds there are; and the length of an array by kind, with room for later ones. */
#define CAROM_FAULT_KINDS 7
#define CAROM_FAULT_SLOTS 16

/* The names that JSON output uses: "other-order", "missed-collision", ... */
CAROM_API const char *carom_verdict_name(carom_verdict verdict);
CAROM_API const char *carom_fault_name(carom_fault_kind kind);
CAROM_API bool carom_fault_parse(carom_fault_kind *kind, const char *name, carom_error *error);

/* The texts are formulas, which may use the world's names, or NULL. */
typedef struct carom_verify_options {
    size_t size; /* see "Options" in common.h */

    const char *tolerance; /* for each of the next three that is NULL; default 1e-6 */
    const char *position_tolerance;
    const char *velocity_tolerance;
    const char *time_tolerance;
    const char *step; /* the engine is a first-order stepper, with steps of this length */
    bool float32;     /* it computes in single precision */
    const char *dt;   /* the time of one step, for a trace that counts steps and not time */

    /* What a trace must do to pass. */
    bool allowed[CAROM_FAULT_SLOTS]; /* these kinds are reported, but don't fail it */
    const char *until;               /* it must reach this time */
    const char *min_horizon;         /* and must not part from the exact run before this one */

    /* For the sentences, if the world has units: a list as for carom_units_new. NULL means SI. */
    const char *units;

    /* For pictures: keeps every sample, and its error to the end of the trace. No finding changes.
     */
    bool keep_samples;

    carom_progress_fn on_progress; /* or NULL */
    void *context;

    /* The budget of the exact run, and of the samples that are kept, in bytes; or 0, the default,
     * for carom_default_memory. */
    size_t memory;
} carom_verify_options;

CAROM_API void carom_verify_options_init(carom_verify_options *options, size_t size);
static inline carom_verify_options carom_verify_default_options(void) {
    carom_verify_options options;
    carom_verify_options_init(&options, sizeof options);
    return options;
}

typedef struct carom_fault {
    carom_fault_kind kind;
    carom_number from, to; /* the times of the two samples that it lies between */
    int64_t line;          /* where the later one is in the trace */
    /* Ids. For a continuous system, the names of the variables that are off, and of the barrier. */
    char **balls;
    size_t ball_count;
    char **walls;
    size_t wall_count;
    char *what; /* a sentence: what should have happened, and what did */
} carom_fault;

/* The largest error of any coordinate at one time, against the exact run. */
typedef struct carom_deviation {
    double time;
    double position;
    double velocity; /* NaN if the trace has none */
} carom_deviation;

/* Past this many, only the first fault of each further kind is listed. All are counted. */
#define CAROM_MAX_LISTED_FAULTS 1000

typedef struct carom_verification {
    /* CAROM_INTERRUPTED; or why the exact run stopped too soon to answer `min_horizon`; or
     * CAROM_LIMIT if not every sample could be kept; or else CAROM_DONE. */
    carom_status status;
    carom_verdict verdict;
    bool passed;
    char *summary; /* the verdict in a sentence */
    char **unmet;  /* a sentence for each of `until` and `min_horizon` that failed */
    size_t unmet_count;
    char **notes; /* sentences on what was assumed, and on what could not be judged */
    size_t note_count;

    /* The first sampled time off by more than is allowed. `decimal` is NULL if there is none. */
    carom_number horizon;
    carom_deviation *deviations; /* each time the error has grown tenfold, and at the last */
    size_t deviation_count;

    carom_fault *faults; /* in order of time */
    size_t fault_count;
    int64_t counts[CAROM_FAULT_SLOTS];
    char *extract; /* a world of just the first fault's balls, as YAML; or NULL */

    carom_number end; /* the last sampled time */
    int64_t rows;
    int64_t intervals;
    int64_t partly_judged; /* intervals in which something had only a weak check */
    int64_t unjudged;      /* and in which something was not judged at all */

    /* From the start to the last whole frame, or NaN where the trace does not tell. */
    double energy_start;    /* with the potential */
    double energy_change;   /* in the same unit */
    double momentum_change; /* the size of what gravity does not explain */

    /* With `keep_samples`: the error at each sample, which is NaN where the exact run has stopped;
     * and `sample_width` numbers of each, which are every ball's x, y and z, or a system's
     * coordinates. */
    carom_deviation *errors;
    double *samples;
    size_t sample_count, sample_width;
    double position_tolerance;

    /* The numbers above are in SI, and the sentences in `units`. These are NULL if the world has no
     * units, and a deviation's is also NULL if it is over variables of different units. */
    carom_units *units;
    char *position_unit, *velocity_unit, *energy_unit; /* in SI, such as "m/s" */
} carom_verification;

/* Reads the trace once, as a stream; the path "-" is standard input. Returns NULL for bad input,
 * which a fault is not. `options` may be NULL. */
CAROM_API carom_verification *carom_verify(const carom_document *document, const char *trace,
                                           const carom_verify_options *options, carom_error *error);

/* Accepts NULL. */
CAROM_API void carom_verification_free(carom_verification *verification);

CAROM_END

#endif
