/* By the mean value theorem, a step takes m + Q r into z + (A Q) r, where z encloses the step from
 * the point m, and A the derivative of the step at every start in the state's box Y.
 *
 * The derivative F(s) obeys the variational equations. Its Taylor coefficient of order M at any
 * time is that of a fresh start there, times F itself. So with P the sum of |F_k(Y)| h^k over k <
 * M, and G = |F_M(B)| h^M over the step's box B, the bound W on |F| has W <= P + G W. If the rows
 * of G sum to at most 1/2, no entry of W is above twice the largest in its column of P, and G W
 * bounds the remainder.
 *
 * Such sums, and the angles between axes, mix coordinates with their partners. So all the matrices
 * here measure the partners in a unit of their own, a power of two that makes the two comparable.
 */
#include "hamilton/proof/frame.h"

#include "hamilton/model/tapes.h"
#include "hamilton/proof/axes.h"

#include <math.h>
#include <string.h>

enum { LEAST_ORDER = 4, MAX_ORDER = 40, MOST_IMBALANCE = 4, MOST_SHIFT = 400 };

struct Frame {
    slong size; /* 2n: time is left as a plain enclosure */
    Tape tape;  /* the state, followed by one tangent for each of its parts */
    Rough *tangents;
    size_t order;
    arb_ptr row;    /* of the tangents' series */
    uint64_t steps; /* since it was last a box */
    slong shift;    /* log2 of the partners' unit */
    bool valid;
    arb_ptr point;
    arb_mat_t axes;
    arb_mat_t extents;
};

typedef struct Matrix {
    arb_mat_t m;
} Matrix;

static Matrix matrix_new(slong rows, slong columns) {
    Matrix matrix;
    arb_mat_init(matrix.m, rows, columns);
    return matrix;
}

static void matrix_clear(Matrix *matrix) {
    arb_mat_clear(matrix->m);
}

#define MATRIX_LOCAL(name, rows, columns) \
    SCOPED(matrix_clear) Matrix name = matrix_new(rows, columns)

static void make_tape(Tape *tape, Graph *graph, const carom_system *system) {
    size_t size = 2 * system->size;
    size_t count = system_state_count(system);
    size_t unknowns = system_unknown_count(system);
    Problem problem = {.state_count = count + size * size,
                       .unknown_count = unknowns * (size + 1),
                       .constraint_count = system->constraints.count,
                       .block = unknowns};
    Expr *state = memory_new(2 * (problem.state_count + problem.unknown_count), sizeof(Expr));
    Expr *flow = state + problem.state_count;
    Expr *solved = flow + problem.state_count;
    Expr *residuals = solved + problem.unknown_count;
    Expr *collected = collect_residuals(graph, system);
    memcpy(residuals, collected, unknowns * sizeof(Expr));
    free(collected);
    for (size_t i = 0; i < problem.unknown_count; i++) {
        solved[i] = i < unknowns ? system->variables.items[count + i]
                                 : graph_variable(graph, count + i, USES_UNKNOWN);
    }
    for (size_t i = 0; i < problem.state_count; i++) {
        state[i] = i < count ? system->variables.items[i]
                             : graph_variable(graph, problem.unknown_count + i, USES_POSITION);
        flow[i] = i < count ? system->flow.items[i] : EXPR_ZERO;
    }
    Expr *direction = memory_new(count + unknowns, sizeof(Expr));
    for (size_t j = 0; j < size; j++) {
        memcpy(direction, state + count + j * size, size * sizeof(Expr));
        memcpy(direction + count, solved + (j + 1) * unknowns, unknowns * sizeof(Expr));
        graph_derive(graph, flow + count + j * size, flow, size, direction);
        graph_derive(graph, residuals + (j + 1) * unknowns, residuals, unknowns, direction);
    }
    problem.state = state;
    problem.flow = flow;
    problem.unknowns = solved;
    problem.residuals = residuals;
    tape_init(tape, graph, &problem);
    free(direction);
    free(state);
}

Frame *frame_new(const carom_system *system) {
    slong size = 2 * (slong)system->size;
    if (size > MAX_AXES)
        return NULL;
    Frame *frame = memory_new(1, sizeof *frame);
    SCOPED(graph_clear) Graph graph;
    graph_init_copy(&graph, &system->graph);
    make_tape(&frame->tape, &graph, system);
    if (graph.failed) {
        tape_clear(&frame->tape);
        free(frame);
        return NULL;
    }
    frame->size = size;
    frame->tangents = rough_new(&frame->tape, MAX_ORDER, true);
    frame->order = MAX_ORDER / 3;
    frame->row = reals_new(frame->tape.state_count, 0);
    frame->point = _arb_vec_init(size + 1);
    arb_mat_init(frame->axes, size, size);
    arb_mat_init(frame->extents, size, 1);
    return frame;
}

void frame_free(Frame *frame) {
    if (!frame)
        return;
    rough_free(frame->tangents);
    reals_free(frame->row, frame->tape.state_count);
    tape_clear(&frame->tape);
    _arb_vec_clear(frame->point, frame->size + 1);
    arb_mat_clear(frame->axes);
    arb_mat_clear(frame->extents);
    free(frame);
}

void frame_transfer(Frame *frame, Transfer *transfer) {
    TRANSFER(transfer, frame->order, LEAST_ORDER, MAX_ORDER);
    TRANSFER_COUNT(transfer, frame->steps);
    transfer_bool(transfer, &frame->valid);
    for (slong i = 0; frame->valid && i < frame->size; i++) {
        transfer_arb(transfer, &frame->point[i]);
        transfer_arb(transfer, arb_mat_entry(frame->extents, i, 0));
        for (slong j = 0; j < frame->size; j++)
            transfer_arb(transfer, arb_mat_entry(frame->axes, i, j));
    }
}

void frame_reset(Frame *frame) {
    frame->valid = false;
}

static slong shift_of(const Frame *frame, slong i) {
    return i < frame->size / 2 ? 0 : frame->shift;
}

/* Moves the radii of `state` into `errors`, and its midpoints into the frame's point. */
static void take_point(Frame *frame, arb_mat_t errors, arb_srcptr state) {
    for (slong i = 0; i < frame->size; i++) {
        arb_get_mid_arb(&frame->point[i], &state[i]);
        arb_zero(arb_mat_entry(errors, i, 0));
        mag_mul_2exp_si(arb_radref(arb_mat_entry(errors, i, 0)), arb_radref(&state[i]),
                        -shift_of(frame, i));
    }
}

/* Entry (i, j) of the matrix in `row`. */
static Real *tangent(const Frame *frame, slong i, slong j) {
    return frame->row + frame->size + 1 + j * frame->size + i;
}

/* Takes that matrix from the frame's units to the tape's if `sign` is 1, and back if it is -1. */
static void convert_row(const Frame *frame, slong sign) {
    for (slong i = frame->size / 2; frame->shift != 0 && i < frame->size; i++) {
        for (slong j = 0; j < frame->size; j++)
            arb_mul_2exp_si(tangent(frame, i, j), tangent(frame, i, j), sign * frame->shift);
    }
}

/* Expands F from the identity, for every start in `state`. */
static bool expand_tangents(Frame *frame, const Attempt *run, arb_srcptr state, size_t order) {
    reals_set(frame->row, state, run->count);
    for (slong i = 0; i < frame->size * frame->size; i++)
        arb_set_si(&frame->row[frame->size + 1 + i], i % (frame->size + 1) == 0);
    convert_row(frame, 1);
    rough_set_branches(frame->tangents, run->system, run->branches);
    return rough_expand(frame->tangents, frame->row, order, run->unit);
}

static void load_order(const Frame *frame, size_t order) {
    rough_get_row(frame->row, frame->tangents, order);
    convert_row(frame, -1);
}

static void load_sum(const Frame *frame, const arb_t length, bool absolute) {
    rough_sum(frame->row, frame->tangents, frame->order - 1, length, absolute);
    convert_row(frame, -1);
}

/* Sets `derivative` to F's polynomial, and `peaks` to twice the largest in each column of P. */
static void sum_polynomial(arb_mat_t derivative, mag_ptr peaks, const Frame *frame,
                           const arb_t length) {
    load_sum(frame, length, false);
    for (slong i = 0; i < frame->size; i++) {
        for (slong j = 0; j < frame->size; j++)
            arb_set(arb_mat_entry(derivative, i, j), tangent(frame, i, j));
    }
    load_sum(frame, length, true);
    mag_t bound;
    mag_init(bound);
    for (slong i = 0; i < frame->size; i++) {
        for (slong j = 0; j < frame->size; j++) {
            arb_get_mag(bound, tangent(frame, i, j));
            mag_mul_2exp_si(bound, bound, 1);
            mag_max(&peaks[j], &peaks[j], bound);
        }
    }
    mag_clear(bound);
}

/* The order M moves to keep the rows of G near a size that falls with the steps taken. Each step
 * widens r by that share of itself, times the skew of the axes, so all of them cost a few bits. */
static void adapt_order(Frame *frame, double largest_row) {
    double aim = -2 * MAX_SKEW_BITS - log2((double)frame->steps + 64);
    frame->order += largest_row > aim && frame->order < MAX_ORDER;
    frame->order -= largest_row < aim - 4 && frame->order > LEAST_ORDER;
}

static bool add_remainder(arb_mat_t derivative, mag_srcptr peaks, Frame *frame,
                          const arb_t length) {
    REAL_LOCAL(power, 0);
    REAL_LOCAL(row, 0);
    arb_pow_ui(&power, length, frame->order, ROUGH_BITS);
    load_order(frame, frame->order);
    double largest = -INFINITY;
    bool small = true;
    for (slong i = 0; i < frame->size; i++) {
        arb_zero(&row);
        for (slong j = 0; j < frame->size; j++)
            arb_add_error(&row, tangent(frame, i, j));
        arb_mul(&row, &row, &power, ROUGH_BITS);
        small = small && arb_is_finite(&row) && mag_cmp_2exp_si(arb_radref(&row), -1) <= 0;
        largest = fmax(largest, log2_size(&row));
        for (slong j = 0; j < frame->size; j++)
            mag_addmul(arb_radref(arb_mat_entry(derivative, i, j)), arb_radref(&row), &peaks[j]);
    }
    adapt_order(frame, largest);
    return small;
}

static bool enclose_derivative(arb_mat_t derivative, Frame *frame, const Attempt *run) {
    if (!expand_tangents(frame, run, run->state, frame->order - 1))
        return false;
    mag_ptr peaks = _mag_vec_init(frame->size);
    sum_polynomial(derivative, peaks, frame, run->length);
    bool enclosed = expand_tangents(frame, run, run->box.values, frame->order) &&
                    add_remainder(derivative, peaks, frame, run->length);
    _mag_vec_clear(peaks, frame->size);
    return enclosed;
}

/* Encloses the step from the point. It lies in the state's box, so the same remainder serves. */
static bool step_point(arb_ptr next, Frame *frame, Attempt *run) {
    Series *series = &run->series;
    arb_set(&frame->point[frame->size], &run->state[frame->size]);
    if (!attempt_evaluate(run, series, frame->point)) {
        /* The rows are still the state's, but the values are not, so they must stay as they are. */
        run->sharp = true;
        return false;
    }
    taper_expand(&run->taper, run->order - 1, run->unit);
    sum_state(next, run, run->length);
    return true;
}

/* The set is now `next` + edges r. Gives it new axes, and widens `next` to hold it. */
static bool turn(Frame *frame, arb_ptr next, const arb_mat_t edges) {
    slong size = frame->size;
    MATRIX_LOCAL(errors, size, 1);
    MATRIX_LOCAL(spread, size, 1);
    MATRIX_LOCAL(inverse, size, size);
    MATRIX_LOCAL(turned, size, size);
    take_point(frame, errors.m, next);
    arb_mat_mul(spread.m, edges, frame->extents, ROUGH_BITS);
    for (slong i = 0; i < size; i++) {
        Real *width = arb_mat_entry(spread.m, i, 0);
        arb_mul_2exp_si(width, width, shift_of(frame, i));
        arb_add_error(&next[i], width);
    }
    axes_choose(frame->axes, edges, frame->extents);
    if (!arb_mat_inv(inverse.m, frame->axes, ROUGH_BITS))
        return false;
    arb_mat_mul(turned.m, inverse.m, edges, ROUGH_BITS);
    arb_mat_mul(spread.m, turned.m, frame->extents, ROUGH_BITS);
    arb_mat_mul(frame->extents, inverse.m, errors.m, ROUGH_BITS);
    arb_mat_add(frame->extents, frame->extents, spread.m, ROUGH_BITS);
    return true;
}

/* Changes the partners' unit if, in the latest expansion, they moved the coordinates far more than
 * those moved them, or far less. */
static void balance(Frame *frame) {
    slong half = frame->size / 2;
    double by_partners = -INFINITY;
    double by_coordinates = -INFINITY;
    load_order(frame, 1);
    for (slong i = 0; i < half; i++) {
        for (slong j = 0; j < half; j++) {
            by_partners = fmax(by_partners, log2_size(tangent(frame, i, half + j)));
            by_coordinates = fmax(by_coordinates, log2_size(tangent(frame, half + i, j)));
        }
    }
    double change = round((by_coordinates - by_partners) / 2);
    if (!(fabs(change) > MOST_IMBALANCE && fabs((double)frame->shift + change) < MOST_SHIFT))
        return;
    frame->shift += (slong)change;
    for (slong i = half; i < frame->size; i++) {
        for (slong j = 0; j < frame->size; j++) {
            Real *entry = arb_mat_entry(frame->axes, i, j);
            arb_mul_2exp_si(entry, entry, -(slong)change);
        }
    }
}

bool frame_step(Frame *frame, Attempt *run, arb_ptr next) {
    balance(frame);
    if (!frame->valid) {
        take_point(frame, frame->extents, run->state);
        arb_mat_one(frame->axes);
        frame->steps = 0;
    }
    frame->steps++;
    MATRIX_LOCAL(derivative, frame->size, frame->size);
    MATRIX_LOCAL(edges, frame->size, frame->size);
    frame->valid = false;
    if (!enclose_derivative(derivative.m, frame, run) || !step_point(next, frame, run))
        return false;
    arb_mat_mul(edges.m, derivative.m, frame->axes, ROUGH_BITS);
    frame->valid = turn(frame, next, edges.m);
    return true;
}
