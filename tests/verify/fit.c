/* The non-negative least squares, on problems whose answers are known by construction. */
#include "support.h"

#include "study/verify/cone_fit.h"

/* Every column has a first entry that is not negative, so no combination reaches a negative one. */
static Fit solve(ConeFit *fit, Dice *dice, bool feasible) {
    size_t rows = (size_t)roll(dice, 1, 12);
    size_t columns = (size_t)roll(dice, 1, 30);
    cone_fit_begin(fit, rows, columns);
    double *target = cone_fit_column(fit, columns);
    for (size_t j = 0; j < columns; j++) {
        double *column = cone_fit_column(fit, j);
        double weight = (double)(roll(dice, 0, 1) * roll(dice, 0, 1000000));
        bool twin = j > 0 && roll(dice, 0, 2) == 0;
        for (size_t i = 0; i < rows; i++) {
            column[i] = (double)roll(dice, i ? -9 : 0, 9);
            column[i] = twin ? cone_fit_column(fit, j - 1)[i] + 1e-6 * column[i] : column[i];
            target[i] += weight * column[i];
        }
    }
    target[0] = feasible ? target[0] : -0.2;
    return cone_fit_solve(fit, 0.01);
}

Test(fit, tells_what_is_in_a_cone_from_what_is_not) {
    SCOPED(cone_fit_clear) ConeFit fit = {0};
    Dice dice = {7, 0};
    for (int i = 0; i < 3000; i++)
        cr_assert_eq(solve(&fit, &dice, i % 2), i % 2 ? FIT_FOUND : FIT_IMPOSSIBLE, "problem %d",
                     i);
}
