/* Proved digits: runs from the start, with more precision each time, until one is good enough. */
#include "hamilton/model/tapes.h"
#include "hamilton/proof/frame.h"
#include "number/decimal.h"

#include <math.h>

enum {
    LEAST_ACCURACY = 48,
    FIRST_SPARE_BITS = 40,
    FRAME_FROM_LOSS = 96, /* a frame costs about as much as this many more bits */
    FRAME_SPARE_BITS = 32,
    MAX_DOUBTS = 2,
    DOUBT_BITS = 128
};

typedef struct Proof {
    Engine engine;
    Terms terms;
    Attempt *run;
    Exact target;
    bool chosen; /* the target is the proof's own choice, and so has no form worth showing */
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

static const carom_system *system_of(const Proof *proof) {
    return proof->engine.setup->system;
}

static int digits_of(const Proof *proof) {
    return proof->engine.setup->options.digits;
}

/* Closed forms cost no rerun, so reports keep enough bits to show a zero among them. */
static slong report_precision(const Proof *proof) {
    return FLINT_MAX(proof->terms.prec, decimal_zero_bits(digits_of(proof))) + 128;
}

static bool evaluate_now(Proof *proof, Series *series) {
    Attempt *run = proof->run;
    tighten(run->now, run->now_forms, run->count, series->prec);
    return attempt_evaluate(run, series, run->now);
}

static Expr column_of(const Proof *proof, carom_quantity quantity, size_t index) {
    return system_of(proof)->columns[quantity].items[index].value;
}

static void start_run(Proof *proof) {
    const carom_system *system = system_of(proof);
    if (proof->run) {
        attempt_free(proof->run);
        proof->engine.stats.reruns++;
    }
    proof->engine.status = CAROM_DONE;
    proof->engine.ended = false;
    text_clear(&proof->engine.reason);
    proof->run = attempt_new(&proof->engine, &proof->terms);
    series_clear(&proof->report);
    series_clear(&proof->start);
    series_init(&proof->report, &system->report, 0, report_precision(proof));
    series_init(&proof->start, &system->motion, 0, report_precision(proof));
    evaluate_now(proof, &proof->start);
    evaluate_now(proof, &proof->report);
    arb_set(proof->start_energy, series_value(&proof->report, column_of(proof, CAROM_ENERGY, 0)));
    proof->reported = false;
}

static bool add_precision(Proof *proof, slong bits) {
    slong most = FLINT_MAX(CAROM_MAX_BITS, 2 * decimal_zero_bits(digits_of(proof)));
    if (proof->terms.prec >= most)
        return false;
    proof->terms.prec = FLINT_MIN(most, proof->terms.prec + bits);
    return true;
}

static bool add_accuracy(Proof *proof, slong deficit) {
    proof->terms.wanted += deficit + 8;
    return add_precision(proof, deficit + 16);
}

static double time_reached(const Proof *proof) {
    return fabs(real_estimate(&proof->run->state[proof->run->count - 1]));
}

/* Bits are lost at a steady rate, so the loss so far predicts that of the whole run. */
static bool make_room(Proof *proof) {
    Terms *terms = &proof->terms;
    double spare = (double)(terms->prec - terms->wanted);
    double stretch = fmax(proof->engine.setup->horizon / time_reached(proof), 1.5);
    if (!terms->frame && spare * stretch > FRAME_FROM_LOSS) {
        terms->frame = frame_new(system_of(proof));
        if (terms->frame)
            return add_precision(proof, FRAME_SPARE_BITS);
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
    start_run(proof);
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

/* The equations make each constraint's second derivative 0, and bounces keep its rate. */
static void enclose_residual(arb_t out, const Proof *proof, size_t index) {
    const Attempt *run = proof->run;
    const Constraint *constraint = &system_of(proof)->constraints.items[index];
    arb_zero(out);
    if (!run->exact_values[index])
        arb_set(out, series_value(&proof->start, constraint->value));
    if (!run->exact_rates)
        arb_addmul(out, series_value(&proof->start, constraint->rate), &run->now[run->count - 1],
                   proof->report.prec);
}

/* Where nothing does work, the energy changes only by each multiplier times its constraint's rate.
 * That rate is constant, and is 0 or too small to tell from 0. */
static bool enclose_energy_change(arb_t out, const Proof *proof) {
    const carom_system *system = system_of(proof);
    const Attempt *run = proof->run;
    const Exact *restitution = &system->restitution;
    bool elastic = exact_is_rational(restitution) && fmpq_is_one(&restitution->rational);
    if (!system->conservative ||
        (proof->engine.stats.impacts > 0 && !(elastic && run->exact_rates))) {
        arb_sub(out, series_value(&proof->report, column_of(proof, CAROM_ENERGY, 0)),
                proof->start_energy, proof->report.prec);
        return false;
    }
    arb_zero(out);
    for (size_t j = 0; !run->exact_rates && j < system->constraints.count; j++) {
        arb_addmul(out, &run->exertion[j],
                   series_value(&proof->start, system->constraints.items[j].rate), ROUGH_BITS);
    }
    return true;
}

static void enclose_drift(arb_t out, const Proof *proof) {
    enclose_energy_change(out, proof);
    if (proof->engine.setup->zero_energy)
        return;
    REAL_LOCAL(size, 0);
    arb_abs(&size, proof->start_energy);
    arb_div(out, out, &size, proof->report.prec);
}

static void enclose_largest_residual(arb_t out, const Proof *proof) {
    REAL_LOCAL(residual, 0);
    arb_zero(out);
    for (size_t j = 0; j < system_of(proof)->constraints.count; j++) {
        enclose_residual(&residual, proof, j);
        arb_abs(&residual, &residual);
        arb_max(out, out, &residual, proof->report.prec);
    }
}

static void enclose(arb_t out, Proof *proof, carom_quantity quantity, size_t index) {
    if (!proof->reported)
        proof->solved = evaluate_now(proof, &proof->report);
    proof->reported = true;
    if (quantity == CAROM_RESIDUALS)
        enclose_residual(out, proof, index);
    else if (quantity == CAROM_LARGEST_RESIDUAL)
        enclose_largest_residual(out, proof);
    else if (quantity == CAROM_ENERGY_DRIFT)
        enclose_drift(out, proof);
    else if (quantity == CAROM_ENERGY && enclose_energy_change(out, proof))
        arb_add(out, out, proof->start_energy, proof->report.prec);
    else if (quantity == CAROM_MULTIPLIERS && !proof->solved)
        arb_indeterminate(out);
    else
        arb_set(out, series_value(&proof->report, column_of(proof, quantity, index)));
}

static const Exact *form_of(const Proof *proof, carom_quantity quantity, size_t index) {
    Vertex vertex = graph_at(&system_of(proof)->graph, column_of(proof, quantity, index));
    bool in_state = vertex.op == OP_VARIABLE && vertex.left < proof->run->count;
    return in_state && !proof->chosen ? &proof->run->now_forms[vertex.left] : NULL;
}

static bool read_quantity(Engine *engine, carom_quantity quantity, size_t index,
                          UNUSED bool with_text, carom_number *out) {
    enum { MAX_REFINEMENTS = 6 };
    Proof *proof = (Proof *)engine;
    REAL_LOCAL(value, 0);
    for (int attempt = 0;; attempt++) {
        slong deficit = 0;
        enclose(&value, proof, quantity, index);
        const Exact *form = form_of(proof, quantity, index);
        if (prove_number(out, &deficit, &value, form ? form : &EXACT_LOST, digits_of(proof)))
            break;
        if (!arb_is_finite(&value) || engine->status == CAROM_INTERRUPTED)
            return false;
        if (is_in_trouble(proof->run) || attempt == MAX_REFINEMENTS ||
            !add_accuracy(proof, deficit))
            return engine->status == CAROM_DONE &&
                   engine_stop(engine, CAROM_LIMIT, "the proof needs too much precision");
        start_run(proof);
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

Engine *engine_new_proof(const Setup *setup, int direction) {
    static const EngineMethods methods = {free_proof, advance, read_quantity};
    slong wanted = FLINT_MAX(LEAST_ACCURACY, decimal_bits(setup->options.digits) + 12);
    Proof *proof = memory_new(1, sizeof *proof);
    *proof = (Proof){.engine = {.methods = &methods, .setup = setup, .direction = direction},
                     .terms = {.prec = wanted + FIRST_SPARE_BITS, .wanted = wanted},
                     .target = EXACT_ZERO};
    arb_init(proof->start_energy);
    make_tape(&proof->terms.tape, setup->system);
    start_run(proof);
    return &proof->engine;
}
