/* The set's own edges wrap nothing, but the flow folds them together, and skewed axes magnify each
 * new error. Orthogonal axes magnify nothing, but wrap the set each time that they are chosen. So
 * the edges serve until they are too skewed, and are then made orthogonal, longest first. */
#include "hamilton/proof/axes.h"

#include "hamilton/proof/attempt.h"

#include <math.h>
#include <string.h>

typedef double Vector[MAX_AXES];

/* The edge, among those not yet taken, along which the set is longest. */
static slong take_longest(double *lengths, slong size) {
    slong longest = 0;
    for (slong j = 0; j < size; j++) {
        if (isnan(lengths[longest]) || lengths[j] > lengths[longest])
            longest = j;
    }
    lengths[longest] = NAN;
    return longest;
}

static double dot(const double *a, const double *b, slong size) {
    double sum = 0;
    for (slong i = 0; i < size; i++)
        sum += a[i] * b[i];
    return sum;
}

/* Returns the length that it had. */
static double normalise(double *vector, slong size) {
    double norm = sqrt(dot(vector, vector, size));
    for (slong i = 0; i < size; i++)
        vector[i] /= norm;
    return norm;
}

/* Gram and Schmidt, on unit edges. Returns the sine of the least angle. */
static double orthogonalise(Vector *axes, Vector *edges, double *lengths, slong size) {
    double least = 1;
    for (slong j = 0; j < size; j++) {
        double *axis = memcpy(axes[j], edges[take_longest(lengths, size)], sizeof axes[j]);
        for (slong earlier = 0; earlier < j; earlier++) {
            double along = dot(axis, axes[earlier], size);
            for (slong i = 0; i < size; i++)
                axis[i] -= along * axes[earlier][i];
        }
        least = fmin(least, normalise(axis, size));
    }
    return least;
}

void axes_choose(arb_mat_t axes, const arb_mat_t edges, const arb_mat_t extents) {
    slong size = arb_mat_nrows(axes);
    double lengths[MAX_AXES] = {0};
    Vector own[MAX_AXES];
    Vector orthogonal[MAX_AXES];
    for (slong j = 0; j < size; j++) {
        for (slong i = 0; i < size; i++)
            own[j][i] = arf_get_d(arb_midref(arb_mat_entry(edges, i, j)), ARF_RND_DOWN);
        lengths[j] = log2(normalise(own[j], size)) + log2_size(arb_mat_entry(extents, j, 0));
    }
    bool skewed = orthogonalise(orthogonal, own, lengths, size) < ldexp(1, -MAX_SKEW_BITS);
    Vector *chosen = skewed ? orthogonal : own;
    for (slong j = 0; j < size; j++) {
        for (slong i = 0; i < size; i++)
            arb_set_d(arb_mat_entry(axes, i, j), chosen[j][i]);
    }
}
