/* What every verification has, whatever the kind of world: its allowances and its findings. */
#ifndef CAROM_STUDY_VERIFY_INQUIRY_H
#define CAROM_STUDY_VERIFY_INQUIRY_H

#include <carom/verify.h>

#include "base/text.h"
#include "formula/scope.h"
#include "study/verify/dial.h"

/* How far a correct engine may be off. */
typedef struct Allowance {
    double position, velocity; /* in each coordinate */
    double time;               /* of a collision */
    double clock;              /* of a sample, beyond its rounding */
    double step;               /* of a first-order stepper, or 0 */
    double unit;               /* the engine's unit roundoff */
} Allowance;

/* The steps in a span of time, or 0 if the engine takes none. */
double allowance_steps(const Allowance *allow, double span);

/* The share of a quantity's size that the engine's own rounding may reach in a span. */
double allowance_roundoff(const Allowance *allow, double span);

/* When a sample was taken. */
typedef struct Stamp {
    double time;
    double blur;  /* how far off that may be */
    Text formula; /* of the time, exactly as the trace gives it */
    int64_t line;
} Stamp;

typedef enum Depth { JUDGED_FULLY, JUDGED_PARTLY, JUDGED_NOT } Depth;

/* Why a part of an interval was not judged. */
typedef enum Excuse {
    EXCUSE_NONE,
    EXCUSE_AFTERMATH,
    EXCUSE_RESTING,
    EXCUSE_TOO_MUCH,
    EXCUSE_NO_RESTART,
    EXCUSE_NO_RATES
} Excuse;

typedef struct Inquiry {
    const char *path;
    const carom_verify_options *options;
    Allowance allow;
    char *dt; /* a plain formula, or NULL */
    double until, min_horizon;
    Dial time, length, speed, energy;

    carom_verification result; /* but for its lists, which follow */
    LIST(carom_fault) faults;
    LIST(carom_deviation) deviations;
    LIST(char *) notes;
    LIST(carom_deviation) errors;
    LIST(double) samples;
    size_t room;            /* the budget in bytes, once it has been needed */
    bool full;              /* it holds no more samples */
    bool parted;            /* the comparison is over, and goes on only for `errors` */
    bool coarse;            /* the position tolerance is large beside some ball */
    unsigned excuses;       /* a bit for each that has been noted */
    bool chose;             /* the paths parted at a simultaneous impact */
    bool vouched;           /* every interval up to there had a sharp check */
    carom_deviation latest; /* the last that was measured */
    int past_horizon;       /* samples since */
    carom_status reference; /* why the exact run stopped, if it did */
    double end_blur;        /* of the last sample's time */
    double share;           /* of the trace that has been read */
    bool has_units;         /* the world has */
} Inquiry;

/* Evaluates the options with the world's constants. It must be cleared either way. */
bool inquiry_init(Inquiry *inquiry, const Scope *constants, bool of_balls, carom_error *error);

/* Sets the SI units of the deviations and the energy, if the world has units. Each may be NULL. */
void inquiry_set_units(Inquiry *inquiry, const char *position, const char *velocity,
                       const char *energy);

/* A time, as sentences show it. */
Phrase inquiry_time(const Inquiry *inquiry, double time);

/* A carom_progress_fn for an inquiry; it ignores `share`. False once the caller has had enough. */
bool inquiry_go_on(void *inquiry, double share);

void inquiry_note(Inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);

/* Counts a fault. Returns its entry, for the caller to describe, or NULL if the list is full. The
 * entry lasts until the next call. */
carom_fault *inquiry_accuse(Inquiry *inquiry, carom_fault_kind kind, const Stamp *from,
                            const Stamp *to);

/* Adds a copy of an id to one of a fault's lists, unless it is there. */
void fault_name(char ***ids, size_t *count, const char *id);

/* Counts an interval that began at `from`. */
void inquiry_count(Inquiry *inquiry, Depth depth, Excuse excuse, const Stamp *from);

/* If samples are kept, begins one, and returns room for its numbers. Otherwise NULL. */
double *inquiry_keep(Inquiry *inquiry, const Stamp *at, size_t width);

/* Records the error against the exact run, which is `excess` times what is allowed. Returns whether
 * the comparison should go on. */
bool inquiry_compare(Inquiry *inquiry, const Stamp *at, carom_deviation deviation, double excess);

/* Ends the comparison, because the exact run can't go on. */
void inquiry_lose_reference(Inquiry *inquiry, carom_status status, const char *reason);

void stamp_copy(Stamp *out, const Stamp *stamp);
void stamp_number(carom_number *out, const Stamp *stamp);

/* The two kinds of world. Each fills in the inquiry. */
bool verify_balls(Inquiry *inquiry, const carom_document *document, carom_error *error);
bool verify_system(Inquiry *inquiry, const carom_document *document, carom_error *error);

#endif
