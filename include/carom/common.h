/* What every part of the API shares: errors, stop reasons and printed numbers.
 *
 * Ownership. What a `_new` call or a study returns is yours, to release with its `_free`, which
 * accepts NULL. A struct that a call fills in is released with its `_clear`, and a `char *` with
 * carom_free. Whatever comes as a pointer to const belongs to the object that it came from.
 *
 * Options. Start from the defaults, as carom_run_default_options gives them, and change what you
 * need; NULL stands for the defaults themselves. They record in `size` how long the struct is in
 * your program, so that a later library can have more options. From another language, call the
 * `_init` function with the size of your copy of the struct.
 *
 * Growth. Later versions may add members at the end of an enum, of options, and of a struct that
 * the library hands out singly by pointer. Every other struct keeps its layout. */
#ifndef CAROM_COMMON_H
#define CAROM_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CAROM_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define CAROM_BEGIN extern "C" {
#define CAROM_END }
#else
#define CAROM_BEGIN
#define CAROM_END
#endif

CAROM_BEGIN

/* The library's version, such as "1.0.0". */
CAROM_API const char *carom_version(void);

/* Frees text that the library returned. */
CAROM_API void carom_free(void *text);

/* Frees the caches that the arithmetic keeps for this thread. Call it before a thread ends. */
CAROM_API void carom_thread_cleanup(void);

typedef enum carom_error_code {
    CAROM_OK,
    CAROM_ERROR_INPUT,      /* a world, a formula or an option is wrong */
    CAROM_ERROR_FILE,       /* a file can't be read or written */
    CAROM_ERROR_INTERRUPTED /* a callback asked to stop, and there is no result */
} carom_error_code;

/* A call that can fail returns false or NULL, and fills in one of these unless it is given NULL. */
typedef struct carom_error {
    carom_error_code code;
    char message[1024]; /* "file:line: cause", where there is a file and a line */
} carom_error;

/* Why a run stopped. */
typedef enum carom_status {
    CAROM_DONE,       /* it reached the stop that was asked for */
    CAROM_QUIET,      /* nothing will ever collide again */
    CAROM_COLLAPSE,   /* collisions are proved to accumulate, and the clock stands at their limit */
    CAROM_JAMMED,     /* an impact can never end */
    CAROM_RESTING,    /* a lasting contact that the engine can't continue */
    CAROM_SINGULAR,   /* the motion has no defined continuation */
    CAROM_UNDECIDED,  /* a decision could not be proved either way */
    CAROM_LIMIT,      /* a budget ran out */
    CAROM_REFUSED,    /* a prescribed order of collisions does not fit the run */
    CAROM_INTERRUPTED /* a callback asked to stop */
} carom_status;

/* The length of an array by status, with room for later ones. */
#define CAROM_STATUS_SLOTS 16

/* The status as JSON output spells it: "done", "quiet", ... */
CAROM_API const char *carom_status_name(carom_status status);

/* The most significant digits that can be asked for. */
#define CAROM_MAX_DIGITS 100000

/* The range of the bits of plain floats. */
#define CAROM_MIN_BITS 16
#define CAROM_MAX_BITS 8192

/* The most threads that can be asked for. */
#define CAROM_MAX_THREADS 256

/* A real number, as text. Release it with carom_number_clear. */
typedef struct carom_number {
    /* Off by less than one unit in its last digit. Zero is "0", and a value known only to be
     * below 10^-60 in size is "0e-60". */
    char *decimal;
    /* A formula that Carom reads back, or NULL where none of reasonable size is known. */
    char *exact;
    /* The value to about double precision. */
    double value;
} carom_number;

/* Frees the text and zeroes the struct. A zeroed struct may be cleared again. */
CAROM_API void carom_number_clear(carom_number *number);

/* Evaluates a formula such as "69 + 9*sqrt(3)/8" to `digits` proved significant digits. One
 * with units gives its value in SI. */
CAROM_API bool carom_evaluate(carom_number *out, const char *formula, int digits,
                              carom_error *error);

/* Called now and then during long work, with the share done so far (0 to 1). Return false to stop
 * with CAROM_INTERRUPTED. */
typedef bool (*carom_progress_fn)(void *context, double share);

CAROM_END

#endif
