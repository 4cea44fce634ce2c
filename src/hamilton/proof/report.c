/* Enclosures of what can be read from a proved run. */
#include "hamilton/proof/proof.h"
#include "number/decimal.h"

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

void report_begin(Proof *proof) {
    const carom_system *system = system_of(proof);
    series_clear(&proof->report);
    series_clear(&proof->start);
    series_init(&proof->report, &system->report, 0, report_precision(proof));
    series_init(&proof->start, &system->motion, 0, report_precision(proof));
    evaluate_now(proof, &proof->start);
    evaluate_now(proof, &proof->report);
    arb_set(proof->start_energy, series_value(&proof->report, column_of(proof, CAROM_ENERGY, 0)));
    proof->reported = false;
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

void report_enclose(arb_t out, Proof *proof, carom_quantity quantity, size_t index) {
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

const Exact *report_form(const Proof *proof, carom_quantity quantity, size_t index) {
    Vertex vertex = graph_at(&system_of(proof)->graph, column_of(proof, quantity, index));
    bool in_state = vertex.op == OP_VARIABLE && vertex.left < proof->run->count;
    return in_state && !proof->chosen ? &proof->run->now_forms[vertex.left] : NULL;
}
