/* The table is rotated so that the columns in use form a triangle in its top rows. What is left of
 * the target is then its lower rows, free of cancellation. */
#include "study/verify/cone_fit.h"

#include <math.h>
#include <string.h>

/* A column with less than this share of its length outside the span of those in use adds nothing
 * but rounding. */
static const double DEPENDENT = 1e-13;
/* Nor does one that would take less than this share off the squared distance. */
static const double FUTILE = 1e-12;

enum { ROUNDS_FOR_EACH_ROW = 8 };

void cone_fit_begin(ConeFit *fit, size_t rows, size_t columns) {
    size_t entries = rows * (columns + 1);
    size_t room = entries + columns + 2 * rows;
    if (room > fit->room) {
        fit->table = memory_resize(fit->table, room, sizeof *fit->table);
        fit->basis = memory_resize(fit->basis, room, sizeof *fit->basis);
        fit->room = room;
    }
    memset(fit->table, 0, room * sizeof *fit->table);
    fit->rows = rows;
    fit->columns = columns;
    fit->weights = fit->table + entries;
    fit->trial = fit->weights + columns;
}

void cone_fit_clear(ConeFit *fit) {
    free(fit->table);
    free(fit->basis);
}

static double product(const double *a, const double *b, size_t from, size_t to) {
    double sum = 0;
    for (size_t i = from; i < to; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Reflects the rows from `row` to `end`, so that this column is zero in all but the first. */
static void eliminate(ConeFit *fit, size_t column, size_t row, size_t end) {
    double *pivot = cone_fit_column(fit, column);
    double length = copysign(sqrt(product(pivot, pivot, row, end)), pivot[row]);
    if (length == 0)
        return;
    pivot[row] += length;
    for (size_t j = 0; j <= fit->columns; j++) {
        double *other = cone_fit_column(fit, j);
        double factor = j == column ? 0 : product(pivot, other, row, end) / (length * pivot[row]);
        for (size_t i = row; factor != 0 && i < end; i++)
            other[i] -= factor * pivot[i];
    }
    memset(pivot + row, 0, (end - row) * sizeof *pivot);
    pivot[row] = -length;
}

/* The column that would take the most off the squared distance, or `columns` if none would. */
static size_t best_column(const ConeFit *fit, size_t used, double distance) {
    const double *target = cone_fit_column(fit, fit->columns);
    size_t best = fit->columns;
    double most = FUTILE * distance;
    for (size_t j = 0; j < fit->columns; j++) {
        const double *column = cone_fit_column(fit, j);
        double slope = product(column, target, used, fit->rows);
        double outside = slope > 0 ? product(column, column, used, fit->rows) : 0;
        if (slope > 0 && slope * slope > most * outside &&
            outside > DEPENDENT * DEPENDENT * product(column, column, 0, used)) {
            most = slope * slope / outside;
            best = j;
        }
    }
    return best;
}

static void solve_triangle(ConeFit *fit, size_t used) {
    memcpy(fit->trial, cone_fit_column(fit, fit->columns), used * sizeof *fit->trial);
    for (size_t i = used; i-- > 0;) {
        const double *column = cone_fit_column(fit, fit->basis[i]);
        fit->trial[i] /= column[i];
        for (size_t k = 0; k < i; k++)
            fit->trial[k] -= fit->trial[i] * column[k];
    }
}

/* Moves the weights towards the best for the columns in use, as far as none turns negative. Returns
 * the place of one that has reached zero, or `used`. */
static size_t advance_weights(ConeFit *fit, size_t used) {
    solve_triangle(fit, used);
    size_t blocking = used;
    double share = 1;
    for (size_t i = 0; i < used; i++) {
        double weight = fit->weights[fit->basis[i]];
        if (fit->trial[i] < 0 && weight <= share * (weight - fit->trial[i])) {
            share = weight / (weight - fit->trial[i]);
            blocking = i;
        }
    }
    for (size_t i = 0; i < used; i++) {
        double *weight = &fit->weights[fit->basis[i]];
        *weight = i == blocking ? 0 : fmax(0, *weight + share * (fit->trial[i] - *weight));
    }
    return blocking;
}

Fit cone_fit_solve(ConeFit *fit, double enough) {
    const double *target = cone_fit_column(fit, fit->columns);
    size_t used = 0;
    for (size_t round = 0; round < ROUNDS_FOR_EACH_ROW * fit->rows; round++) {
        double distance = product(target, target, used, fit->rows);
        if (!isfinite(distance))
            break;
        if (distance <= enough)
            return FIT_FOUND;
        size_t column = best_column(fit, used, distance);
        if (column == fit->columns)
            return FIT_IMPOSSIBLE;
        eliminate(fit, column, used, fit->rows);
        fit->basis[used++] = (uint32_t)column;
        for (size_t place = 0; (place = advance_weights(fit, used)) < used;) {
            for (used--; place < used; place++) {
                fit->basis[place] = fit->basis[place + 1];
                eliminate(fit, fit->basis[place], place, place + 2);
            }
        }
    }
    return FIT_UNKNOWN;
}
