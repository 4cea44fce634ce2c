/* Proved digits: runs from the start, with more precision each time, until one is good enough. */
#include "hamilton/footprint.h"
#include "hamilton/model/tapes.h"
#include "hamilton/proof/frame.h"
#include "hamilton/proof/proof.h"
#include "number/decimal.h"

#include <math.h>

enum {
    LEAST_ACCURACY = 48,
    FIRST_SPARE_BITS = 40,
    FRAME_FROM_LOSS = 96, /* a frame costs about as much as this many more bits */
    FRAME_LEAST_LOSS = 18,
    MAX_DOUBTS = 2,
    DOUBT_BITS = 128
};

void proof_start_run(Proof *proof) {
    if (proof->run) {
        attempt_free(proof->run);
        proof->engine.stats.reruns++;
    }
    proof->engine.status = CAROM_DONE;
    proof->engine.ended = false;
    text_clear(&proof->engine.reason);
    proof->run = attempt_new(&proof->engine, &proof->terms);
    report_begin(proof);
}

static bool affords(const Proof *proof, slong prec) {
    return quota_covers(proof->engine.setup->options.memory,
                        proof_footprint(&proof->terms.tape, prec));
}

slong proof_most_precision(const Proof *proof) {
    return FLINT_MAX(CAROM_MAX_BITS, 2 * decimal_zero_bits(digits_of(proof)));
}

static bool add_precision(Proof *proof, slong bits) {
    slong most = proof_most_precision(proof);
    if (proof->terms.prec >= most)
        return false;
    slong prec = FLINT_MIN(most, proof->terms.prec + bits);
    if (!affords(proof, prec))
        return engine_stop(&proof->engine, CAROM_LIMIT, "the memory budget of %zu MiB ran out",
                           quota_budget(proof->engine.setup->options.memory) / MEBIBYTE);
    proof->terms.prec = prec;
    return true;
}

/* Later samples will lack more still, so each time it adds a wider margin. */
static bool add_accuracy(Proof *proof, slong deficit) {
    proof->terms.wanted += deficit + 8;
    proof->margin = FLINT_MIN(2 * proof->margin + 32, proof->terms.prec);
    return add_precision(proof, deficit + proof->margin);
}

static double time_reached(const Proof *proof) {
    return fabs(real_estimate(&proof->run->state[proof->run->count - 1]));
}

/* What a frame loses on a motion that is not chaotic: errors add up step by step, and each then
 * grows with time. */
static double framed_loss(const Proof *proof, double stretch) {
    double steps = fmin((double)(proof->engine.stats.steps + 1) * stretch, 0x1p40);
    return FRAME_LEAST_LOSS + 2 * log2(steps);
}

/* A frame loses many bits in its first steps, so only its later rate says what is still to come. */
static double further_loss(const Proof *proof, double spare, double stretch) {
    Loss earlier = proof->run->losses[1];
    double time = time_reached(proof);
    double rate = (spare - earlier.bits) / (time - earlier.time);
    return fmin(fmax(1.3 * rate * time * (stretch - 1) + 8, spare / 3), 3 * spare);
}

/* Bits are lost at a steady rate, so the loss so far predicts that of the whole run. */
static bool make_room(Proof *proof) {
    Terms *terms = &proof->terms;
    double spare = (double)(terms->prec - terms->wanted);
    double stretch = fmax(proof->engine.setup->horizon / time_reached(proof), 1.5);
    if (terms->frame)
        return add_precision(proof, (slong)further_loss(proof, spare, stretch));
    if (spare * stretch > FRAME_FROM_LOSS) {
        terms->frame = frame_new(system_of(proof));
        if (terms->frame)
            return add_precision(proof, FLINT_MAX(0, (slong)(framed_loss(proof, stretch) - spare)));
    }
    return add_precision(proof, (slong)(spare * (fmin(stretch * 1.15, 4) - 1)));
}

static bool doubt_again(Proof *proof) {
    if (time_reached(proof) > proof->doubt_time * (1 + 1e-6))
        proof->doubts = 0;
    proof->doubt_time = fmax(proof->doubt_time, time_reached(proof));
    return proof->doubts < MAX_DOUBTS && add_precision(proof, DOUBT_BITS << proof->doubts++);
}

static bool raise_precision(Proof *proof) {
    switch (proof->run->halt) {
    case HALT_SHORT:
        return make_room(proof);
    case HALT_COARSE:
        return add_accuracy(proof, proof->run->deficit);
    case HALT_DOUBT:
        return doubt_again(proof);
    default:
        return false;
    }
}

/* Aims at an exact time just short of where the run halted, so that any run can get there. */
static void pin(Proof *proof) {
    Engine *engine = &proof->engine;
    slong bits = proof->terms.wanted;
    REAL_LOCAL(time, 0);
    REAL_LOCAL(step_back, 0);
    arb_get_abs_lbound_arf(arb_midref(&time), &proof->run->state[proof->run->count - 1], bits);
    arb_mul_2exp_si(&step_back, &time, 4 - bits);
    arb_sub(&time, &time, &step_back, bits);
    arb_mul_si(&time, &time, engine->direction, bits);
    EXACT_LOCAL(value);
    arf_get_fmpq(&value.rational, arb_midref(&time));
    exact_set(&proof->target, &value);
    proof->pinned = proof->chosen = true;
    proof->pinned_status = engine->status;
    text_add(&proof->pinned_reason, text_string(&engine->reason));
}

static bool is_in_trouble(const Attempt *run) {
    return run->halt != HALT_NONE && run->halt != HALT_PROVED;
}

/* Deals with the run's trouble. False if nothing more can be done. */
static bool recover(Proof *proof) {
    if (!raise_precision(proof)) {
        if (proof->pinned)
            return false;
        pin(proof);
    }
    proof_start_run(proof);
    return true;
}

static void pursue(Proof *proof) {
    do {
        /* A new run shows the start, before anything has happened to it. */
        if (!proof->pinned || !exact_is_zero(&proof->target))
            attempt_advance(proof->run, &proof->target);
    } while (is_in_trouble(proof->run) && recover(proof));
    proof->reported = false;
    if (proof->pinned && proof->engine.status != CAROM_INTERRUPTED)
        engine_stop(&proof->engine, proof->pinned_status, "%s", text_string(&proof->pinned_reason));
}

static void advance(Engine *engine, const Exact *target) {
    Proof *proof = (Proof *)engine;
    proof->chosen = !target;
    if (target) {
        exact_set(&proof->target, target);
        pursue(proof);
        return;
    }
    while (!attempt_next_time(&proof->target, proof->run)) {
        if (!is_in_trouble(proof->run)) {
            /* A rerun stops at the same place, on its way to any later time. */
            exact_set_double(&proof->target, engine->direction * (2 * time_reached(proof) + 1));
            proof->reported = false;
            return;
        }
        if (!recover(proof))
            return;
        pursue(proof);
        if (engine->reason.length > 0)
            return;
    }
    pursue(proof);
}

static bool read_quantity(Engine *engine, carom_quantity quantity, size_t index,
                          UNUSED bool with_text, int guard, carom_number *out) {
    enum { MAX_REFINEMENTS = 6 };
    Proof *proof = (Proof *)engine;
    REAL_LOCAL(value, 0);
    for (int attempt = 0;; attempt++) {
        slong deficit = 0;
        report_enclose(&value, proof, quantity, index);
        const Exact *form = report_form(proof, quantity, index);
        if (prove_number(out, &deficit, &value, form ? form : &EXACT_LOST,
                         digits_of(proof) + guard))
            break;
        if (!arb_is_finite(&value) || engine->status == CAROM_INTERRUPTED)
            return false;
        if (is_in_trouble(proof->run) || attempt == MAX_REFINEMENTS ||
            !add_accuracy(proof, deficit))
            return engine->status == CAROM_DONE &&
                   engine_stop(engine, CAROM_LIMIT, "the proof needs too much precision");
        proof_start_run(proof);
        pursue(proof);
    }
    if (!out->exact && arb_is_zero(&value))
        out->exact = memory_copy_string("0");
    return true;
}

static void free_proof(Engine *engine) {
    Proof *proof = (Proof *)engine;
    attempt_free(proof->run);
    frame_free(proof->terms.frame);
    tape_clear(&proof->terms.tape);
    series_clear(&proof->report);
    series_clear(&proof->start);
    arb_clear(proof->start_energy);
    exact_clear(&proof->target);
    text_clear(&proof->pinned_reason);
    text_clear(&engine->reason);
    free(proof);
}

/* A system too large for the collected form keeps its own, which has been built once already. */
static void make_tape(Tape *tape, const carom_system *system) {
    for (bool collected = true;; collected = false) {
        SCOPED(graph_clear) Graph graph;
        graph_init_copy(&graph, &system->graph);
        Expr *residuals = collected ? collect_residuals(&graph, system) : NULL;
        make_motion_tape(tape, &graph, system, collected ? residuals : system->residuals.items);
        free(residuals);
        if (!graph.failed || !collected)
            return;
        tape_clear(tape);
    }
}

slong proof_first_precision(int digits) {
    return FLINT_MAX(LEAST_ACCURACY, decimal_bits(digits) + 12) + FIRST_SPARE_BITS;
}

Engine *engine_new_proof(const Setup *setup, int direction) {
    static const EngineMethods methods = {free_proof,     advance,       read_quantity,
                                          proof_transfer, proof_reached, proof_can_reach};
    slong prec = proof_first_precision(setup->options.digits);
    Proof *proof = memory_new(1, sizeof *proof);
    *proof = (Proof){.engine = {.methods = &methods, .setup = setup, .direction = direction},
                     .terms = {.prec = prec, .wanted = prec - FIRST_SPARE_BITS},
                     .target = EXACT_ZERO};
    arb_init(proof->start_energy);
    make_tape(&proof->terms.tape, setup->system);
    proof_start_run(proof);
    return &proof->engine;
}
