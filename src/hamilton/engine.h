/* What motion.c asks of an integrator, whatever its arithmetic. */
#ifndef CAROM_HAMILTON_ENGINE_H
#define CAROM_HAMILTON_ENGINE_H

#include <carom/motion.h>

#include "base/text.h"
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
    bool *branches;   /* by event: the steps and gates at the start */
    bool zero_energy; /* the energy at the start can't be told from 0 */
    double horizon;   /* how far from 0 the caller means to go */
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
} EngineMethods;

struct Engine {
    const EngineMethods *methods;
    const Setup *setup;
    int direction; /* of time: 1 or -1 */
    bool ended;    /* it can go no further */
    carom_status status;
    Text reason;
    carom_motion_stats stats;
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
void engine_announce(const Engine *engine, size_t event, int direction, carom_number *numbers);

/* "barrier 'y'", and so on. Release it with free. */
char *event_describe(const Event *event);

/* Fills in `branches` and `zero_energy`, and refuses a start from which there is no motion. If the
 * options say so it mends the start first, and notes by how much in `stats`. */
bool setup_check(Setup *setup, carom_motion_stats *stats, carom_error *error);

/* Moves `start` onto the constraints, to `prec` bits. `shifts` gets the largest change of a
 * coordinate and of a partner. */
bool setup_project(Setup *setup, slong prec, double shifts[2]);

#endif
