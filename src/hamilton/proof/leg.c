#include "hamilton/proof/leg_series.h"

/* Closed forms are a help, never a need, so they get little room and little time. */
enum { MAX_FORM_SIZE = 2000, BUDGET = 20000000 };

void leg_init(Leg *leg, const carom_system *system, const Tape *tape, const Exact *start,
              int direction, const Plan *plan) {
    size_t count = system_state_count(system);
    *leg = (Leg){.system = system,
                 .direction = direction,
                 .field = field_derive(&system->graph.field, MAX_FORM_SIZE, BUDGET),
                 .anchor = exact_array_new(count),
                 .degrees = memory_new(count + system->events.count, sizeof(int)),
                 .exact = memory_new(1, sizeof *leg->exact)};
    reals_set(leg->anchor, start, count);
    series_init(&leg->exact->series, tape, LEG_ORDER, &leg->field);
    leg->exact->series.solver.borrowed = plan;
}

void leg_clear(Leg *leg) {
    series_clear(&leg->exact->series);
    free(leg->exact);
    free(leg->degrees);
    exact_array_free(leg->anchor, system_state_count(leg->system));
    field_clear(&leg->field);
}

Series *leg_load(Leg *leg, const bool *branches) {
    const carom_system *system = leg->system;
    Series *series = &leg->exact->series;
    leg->field.work = BUDGET;
    reals_set(series->values, leg->anchor, system_state_count(system));
    for (size_t e = 0; e < system->events.count; e++) {
        if (event_has_branch(&system->events.items[e]))
            exact_set_si(series_value(series, system->events.items[e].branch), branches[e]);
    }
    return series;
}

void leg_evaluate(Leg *leg, const bool *branches) {
    series_evaluate(leg_load(leg, branches));
}

const Exact *leg_value(const Leg *leg, Expr e) {
    return series_value(&leg->exact->series, e);
}

static bool is_zero(Leg *leg, const Exact *x) {
    return exact_sign(x, &leg->field) == SIGN_ZERO;
}

/* Forgets each part of the state that may change. What is left has no flow, whatever the rest may
 * be, so by the uniqueness of solutions it keeps its value all along the leg. */
static void keep_what_rests(Leg *leg, Series *series) {
    for (bool changed = true; changed;) {
        series_evaluate(series);
        changed = false;
        for (size_t i = 0; i < series->tape->state_count; i++) {
            if (exact_is_lost(&series->values[i]) ||
                is_zero(leg, &series->values[series->tape->flow.items[i]]))
                continue;
            exact_clear(&series->values[i]);
            changed = true;
        }
    }
}

/* With only the resting parts known, a coefficient of 0 is a derivative that is 0 all along. */
static void find_degrees(Leg *leg, Series *series) {
    keep_what_rests(leg, series);
    series_expand(series, LEG_DEGREE + 1, &EXACT_SMALL(leg->direction));
    for (size_t column = 0; column < series->width; column++) {
        size_t degree = 0;
        while (degree <= LEG_DEGREE && !is_zero(leg, series_row(series, degree + 1) + column))
            degree++;
        leg->degrees[column] = (int)degree;
    }
}

static void expand_at_anchor(Leg *leg, Series *series, size_t order, const int *zeros) {
    size_t count = series->tape->state_count;
    leg->order = order;
    series_expand(series, order, &EXACT_SMALL(leg->direction));
    for (size_t column = 0; column < series->width; column++) {
        int degree = leg->degrees[column];
        for (int k = 0; k <= (int)order; k++) {
            if ((degree <= LEG_DEGREE && k > degree) ||
                (column >= count && k < zeros[column - count]))
                exact_set_si(series_row(series, (size_t)k) + column, 0);
        }
    }
}

static bool needs_higher_orders(Leg *leg) {
    size_t count = system_state_count(leg->system);
    for (size_t e = 0; e < leg->system->events.count; e++) {
        size_t k = 0;
        while (k <= LEG_DEGREE && leg_sign(leg, e, k) == SIGN_ZERO)
            k++;
        if (k > LEG_DEGREE && leg->degrees[count + e] > LEG_DEGREE)
            return true;
    }
    return false;
}

void leg_analyse(Leg *leg, const bool *branches, const int *zeros) {
    find_degrees(leg, leg_load(leg, branches));
    Series *series = leg_load(leg, branches);
    series_evaluate(series);
    expand_at_anchor(leg, series, LEG_DEGREE, zeros);
    if (needs_higher_orders(leg))
        expand_at_anchor(leg, series, LEG_ORDER, zeros);
    leg->field.work = BUDGET;
}

static const Exact *event_term(const Leg *leg, size_t event, size_t order) {
    return series_row(&leg->exact->series, order) + system_state_count(leg->system) + event;
}

Sign leg_sign(Leg *leg, size_t event, size_t order) {
    int degree = leg->degrees[system_state_count(leg->system) + event];
    if (order > leg->order)
        return degree <= LEG_DEGREE ? SIGN_ZERO : SIGN_UNKNOWN;
    return exact_sign(event_term(leg, event, order), &leg->field);
}

/* Keeps `candidate` in `u` if it is positive. False if its sign is not known. */
static bool offer_root(Exact *u, Leg *leg, const Exact *candidate) {
    Sign sign = exact_sign(candidate, &leg->field);
    if (sign == SIGN_POSITIVE)
        exact_set(u, candidate);
    return sign != SIGN_UNKNOWN;
}

/* The roots of c + b u + a u^2 are m -+ sqrt(m^2 - c/a), with m = -b/2a. */
static bool solve_quadratic(Exact *u, Leg *leg, const Exact *c, const Exact *b, const Exact *a) {
    Field *field = &leg->field;
    EXACT_LOCAL(middle);
    EXACT_LOCAL(spread);
    EXACT_LOCAL(root);
    real_div(&middle, b, a, field);
    real_div_si(&middle, &middle, -2, field);
    if (is_zero(leg, c)) {
        exact_add(&root, &middle, &middle, field);
        return offer_root(u, leg, &root);
    }
    real_div(&spread, c, a, field);
    exact_neg(&spread, &spread);
    real_addmul(&spread, &middle, &middle, field);
    if (exact_sign(&spread, field) == SIGN_NEGATIVE)
        return true;
    real_call(&spread, FORMULA_SQRT, &spread, &EXACT_ZERO, field);
    exact_add(&root, &middle, &spread, field);
    if (!offer_root(u, leg, &root))
        return false;
    exact_sub(&root, &middle, &spread, field);
    return offer_root(u, leg, &root);
}

bool leg_find_root(Exact *u, Leg *leg, size_t event) {
    exact_clear(u);
    if (leg->degrees[system_state_count(leg->system) + event] > LEG_DEGREE)
        return false;
    const Exact *c = event_term(leg, event, 0);
    const Exact *b = event_term(leg, event, 1);
    Sign slope = leg_sign(leg, event, 1);
    Sign bend = leg_sign(leg, event, 2);
    if (slope == SIGN_UNKNOWN || bend == SIGN_UNKNOWN)
        return false;
    if (bend != SIGN_ZERO)
        return solve_quadratic(u, leg, c, b, event_term(leg, event, 2));
    if (slope == SIGN_ZERO)
        return true;
    EXACT_LOCAL(root);
    real_div(&root, c, b, &leg->field);
    exact_neg(&root, &root);
    return offer_root(u, leg, &root);
}

void leg_state_at(Exact *state, Leg *leg, const Exact *u) {
    leg->field.work = BUDGET;
    for (size_t i = 0; i < system_state_count(leg->system); i++) {
        if (exact_is_zero(u))
            exact_set(&state[i], series_row(&leg->exact->series, 0) + i);
        else if (leg->degrees[i] <= LEG_DEGREE)
            series_sum(&state[i], &leg->exact->series, i, LEG_DEGREE, u);
        else
            exact_clear(&state[i]);
    }
}

void leg_move(Leg *leg, const Exact *u) {
    leg_state_at(leg->anchor, leg, u);
}

void leg_transfer(Leg *leg, Transfer *transfer, Lexicon *lexicon) {
    Series *series = &leg->exact->series;
    WHILE_SOUND(transfer, i, system_state_count(leg->system)) {
        transfer_exact(transfer, lexicon, &leg->anchor[i]);
        TRANSFER(transfer, leg->degrees[i], 0, LEG_DEGREE + 1);
        for (size_t k = 0; k <= LEG_DEGREE; k++)
            transfer_exact(transfer, lexicon, series_row(series, k) + i);
    }
}

/* The slope is computed with the unknown lost, so if it is known it holds for every value. */
void leg_solve_event(Leg *leg, const bool *branches, size_t event) {
    const carom_system *system = leg->system;
    const Event *source = &system->events.items[event];
    const Entry *unknown = NULL;
    for (size_t i = source->slopes.first; i < source->slopes.end; i++) {
        if (!exact_is_lost(&leg->anchor[system->slopes.items[i].column]))
            continue;
        if (unknown)
            return;
        unknown = &system->slopes.items[i];
    }
    if (!unknown)
        return;
    leg_evaluate(leg, branches);
    EXACT_LOCAL(inverse);
    real_inv(&inverse, leg_value(leg, unknown->value), &leg->field);
    if (exact_is_lost(&inverse))
        return;
    Exact *solved = &leg->anchor[unknown->column];
    exact_set_si(solved, 0);
    leg_evaluate(leg, branches);
    real_submul(solved, leg_value(leg, source->value), &inverse, &leg->field);
}
