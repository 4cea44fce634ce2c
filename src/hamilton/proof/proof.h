/* The engine that proves digits. */
#ifndef CAROM_HAMILTON_PROOF_H
#define CAROM_HAMILTON_PROOF_H

#include "hamilton/proof/attempt.h"

typedef struct Proof {
    Engine engine;
    Terms terms;
    Attempt *run;
    Exact target;
    bool chosen; /* the target is the proof's own choice, and so has no form worth showing */
    slong margin;
    int doubts;
    double doubt_time;

    /* A run that can't get through stops just before the trouble, for this reason. */
    bool pinned;
    carom_status pinned_status;
    Text pinned_reason;

    Series report; /* at the run's `now`, once `reported` is set */
    bool reported;
    bool solved;
    Series start; /* the motion's tape at the start */
    arb_t start_energy;
} Proof;

static inline const carom_system *system_of(const Proof *proof) {
    return proof->engine.setup->system;
}

static inline int digits_of(const Proof *proof) {
    return proof->engine.setup->options.digits;
}

/* engine.c */

slong proof_most_precision(const Proof *proof);

/* Replaces the run by a new one at the start, on the present terms. */
void proof_start_run(Proof *proof);

/* transfer.c: the last three of EngineMethods. */

bool proof_transfer(Engine *engine, Transfer *transfer);
double proof_reached(const Engine *engine);
bool proof_can_reach(Engine *engine, const Exact *time);

/* report.c */

/* Takes note of the start, which a new run shows. */
void report_begin(Proof *proof);

/* One item of a quantity, at the state that the run shows. */
void report_enclose(arb_t out, Proof *proof, carom_quantity quantity, size_t index);
/* Its closed form, which may be lost, or NULL. */
const Exact *report_form(const Proof *proof, carom_quantity quantity, size_t index);

#endif
