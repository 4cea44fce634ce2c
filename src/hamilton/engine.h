/* What motion.c asks of an integrator, whatever its arithmetic. */
#ifndef CAROM_HAMILTON_ENGINE_H
#define CAROM_HAMILTON_ENGINE_H

#include <carom/motion.h>

#include "base/text.h"
#include "base/transfer.h"
#include "hamilton/model/system.h"

#define NO_EVENT SIZE_MAX

/* The most bounces in one impact. */
enum { MAX_BOUNCES = 100000 };

/* A start that has been checked, and how to run from it. */
typedef struct Setup {
    const carom_system *system;
    carom_motion_options options;
    size_t stop_event; /* the watch of `stop_at`, or NO_EVENT */
    Exact *start;
    bool *branches;              /* by event: the steps and gates at the start */
    bool zero_energy;            /* the energy at the start can't be told from 0 */
    double horizon;              /* how far from 0 the caller means to go */
    void (*hook)(void *context); /* see motion_set_hook */
    void *hook_context;
    bool reading; /* any steps now are for a number's digits, so the hook is left alone */
} Setup;

typedef struct Engine Engine;

typedef struct EngineMethods {
    void (*free)(Engine *engine);
    /* Goes on to `target`, which is not behind it, or by one step if that is NULL. */
    void (*advance)(Engine *engine, const Exact *target);
    /* Leaves the text out unless `with_text` is set, and gives it `guard` more digits than usual.
     */
    bool (*read)(Engine *engine, carom_quantity quantity, size_t index, bool with_text, int guard,
                 carom_number *out);
    /* Its state, for a save; reading is into a new engine. False if another release wrote it. */
    bool (*transfer)(Engine *engine, Transfer *transfer);
    /* About how far from 0 it is. */
    double (*reached)(const Engine *engine);
    /* After reading a state: whether a motion to this time would have passed through it. */
    bool (*can_reach)(Engine *engine, const Exact *time);
} EngineMethods;

/* The events that a caller had before a save, and is not given again. */
typedef struct Muted {
    int64_t events; /* the first so many */
    double until;   /* and, if it is positive, those no further than this from 0 */
} Muted;

struct Engine {
    const EngineMethods *methods;
    const Setup *setup;
    int direction; /* of time: 1 or -1 */
    bool ended;    /* it can go no further */
    carom_status status;
    Text reason;
    carom_motion_stats stats;
    int64_t events;   /* that have been announced */
    bool counted;     /* and those are all since the start */
    double last_time; /* of the latest, from 0 */
    Muted muted;
};

Engine *engine_new_double(const Setup *setup, int direction);
Engine *engine_new_mpfr(const Setup *setup, int direction);
Engine *engine_new_proof(const Setup *setup, int direction);

/* The bits with which a proof of so many digits begins. */
slong proof_first_precision(int digits);

/* Records why the motion stops, and returns false. Only an interrupted one can go on. */
bool engine_stop(Engine *engine, carom_status status, const char *format, ...) PRINTF_LIKE(3, 4);

/* Tells the caller how far it is. False, with the engine stopped, if the caller has had enough. */
bool engine_report_progress(Engine *engine, double time);

/* Hands an event to the caller, and releases `numbers`: the state, with the time last. */
void engine_announce(Engine *engine, size_t event, int direction, carom_number *numbers);

/* Writes the release's tag, or reads one. Whether it is this release's. */
bool engine_transfer_release(Transfer *transfer);

/* "barrier 'y'", and so on. Release it with free. */
char *event_describe(const Event *event);

/* Fills in `branches` and `zero_energy`, and refuses a start from which there is no motion. If the
 * options say so it mends the start first, and notes by how much in `stats`. */
bool setup_check(Setup *setup, carom_motion_stats *stats, carom_error *error);

/* Moves `start` onto the constraints, to `prec` bits. `shifts` gets the largest change of a
 * coordinate and of a partner. */
bool setup_project(Setup *setup, slong prec, double shifts[2]);

#endif
