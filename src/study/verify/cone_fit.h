/* Least squares with weights that may not be negative, by the method of Lawson and Hanson. */
#ifndef CAROM_STUDY_VERIFY_CONE_FIT_H
#define CAROM_STUDY_VERIFY_CONE_FIT_H

#include "base/space.h"

typedef enum Fit { FIT_FOUND, FIT_IMPOSSIBLE, FIT_UNKNOWN } Fit;

/* All zero is an empty one. Its room is used again by each problem. */
typedef struct ConeFit {
    size_t rows, columns;
    double *table;   /* column by column, and then the target */
    double *weights; /* of the columns */
    double *trial;
    uint32_t *basis;
    size_t room;
} ConeFit;

/* Starts a problem whose entries are all zero. */
void cone_fit_begin(ConeFit *fit, size_t rows, size_t columns);
void cone_fit_clear(ConeFit *fit);

/* The column numbered `columns` is the target. */
static inline double *cone_fit_column(const ConeFit *fit, size_t column) {
    return fit->table + column * fit->rows;
}

/* Seeks weights that bring the squared distance to the target down to `enough`. It uses up the
 * table. */
Fit cone_fit_solve(ConeFit *fit, double enough);

#endif
