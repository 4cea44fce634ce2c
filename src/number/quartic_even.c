/* Quartics that are even about a point m. In s = (t - m)^2 one is a quadratic, with roots r <= R.
 * It falls through zero at m - sqrt(R) if R > 0, and at m + sqrt(r) if r > 0 as well. */
#include "number/algebraic.h"
#include "number/quartic.h"

typedef struct Even {
    Exact middle;
    Exact squares[2];
} Even;

static void even_clear(Even *even) {
    exact_clear(&even->middle);
    exact_clear(&even->squares[0]);
    exact_clear(&even->squares[1]);
}

static int solve(Even *even, const Exact *f, Field *field) {
    Exact *moved = exact_array_new(5);
    bool is_even = exact_center_quartic(moved, &even->middle, f, field);
    Sign spread = is_even ? exact_quadratic_roots(
                                even->squares, (const Exact[]){moved[0], moved[2], moved[4]}, field)
                          : SIGN_UNKNOWN;
    exact_array_free(moved, 5);
    if (spread != SIGN_POSITIVE)
        return spread == SIGN_NEGATIVE ? 0
                                       : (spread == SIGN_ZERO ? QUARTIC_REPEATS : QUARTIC_UNEVEN);
    for (int count = 0; count < 2; count++) {
        Sign sign = exact_sign(&even->squares[1 - count], field);
        if (sign != SIGN_POSITIVE)
            return sign == SIGN_NEGATIVE ? count
                                         : (sign == SIGN_ZERO ? QUARTIC_REPEATS : QUARTIC_UNEVEN);
    }
    return 2;
}

int quartic_even_descents(const Exact *f, Field *field) {
    SCOPED(even_clear) Even even = {0};
    return solve(&even, f, field);
}

/* With a repeated root, the one descent that there may be is at m - sqrt(R), where r = 0. */
void quartic_even_descent(Exact *out, const Exact *f, Side side, Field *field) {
    SCOPED(even_clear) Even even = {0};
    int count = solve(&even, f, field);
    exact_clear(out);
    if (count == QUARTIC_UNEVEN)
        return;
    bool right = side == SIDE_RIGHT && count == 2;
    exact_sqrt(out, &even.squares[!right], field);
    (right ? exact_add : exact_sub)(out, &even.middle, out, field);
}
