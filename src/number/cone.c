/* Phase one of the simplex method. Each row starts with an artificial variable, and the question is
 * whether their sum can be brought to zero. Bland's rule keeps it from cycling. */
#include "number/cone.h"

typedef struct Simplex {
    Exact *table;
    size_t rows, columns;
    size_t *basis; /* each row's variable; those from `columns` on are artificial */
    Field *field;
    bool stuck; /* a sign was unknown */
} Simplex;

static Exact *entry(const Simplex *simplex, size_t row, size_t column) {
    return &simplex->table[row * (simplex->columns + 1) + column];
}

static Sign sign(Simplex *simplex, const Exact *x) {
    Sign found = exact_sign(x, simplex->field);
    simplex->stuck = simplex->stuck || found == SIGN_UNKNOWN;
    return found;
}

/* The sign of a column's sum over the rows whose variable is still artificial. */
static Sign artificial_sum(Simplex *simplex, size_t column) {
    EXACT_LOCAL(sum);
    for (size_t row = 0; row < simplex->rows; row++)
        if (simplex->basis[row] >= simplex->columns)
            exact_add(&sum, &sum, entry(simplex, row, column), simplex->field);
    return sign(simplex, &sum);
}

static size_t leaving_row(Simplex *simplex, size_t column) {
    size_t best = simplex->rows;
    EXACT_LOCAL(least);
    EXACT_LOCAL(ratio);
    EXACT_LOCAL(excess);
    for (size_t row = 0; row < simplex->rows; row++) {
        if (sign(simplex, entry(simplex, row, column)) != SIGN_POSITIVE)
            continue;
        exact_div(&ratio, entry(simplex, row, simplex->columns), entry(simplex, row, column),
                  simplex->field);
        exact_sub(&excess, &ratio, &least, simplex->field);
        Sign order = best == simplex->rows ? SIGN_NEGATIVE : sign(simplex, &excess);
        if (order == SIGN_NEGATIVE ||
            (order == SIGN_ZERO && simplex->basis[row] < simplex->basis[best])) {
            best = row;
            exact_set(&least, &ratio);
        }
    }
    return best;
}

static void pivot(Simplex *simplex, size_t row, size_t column) {
    EXACT_LOCAL(factor);
    EXACT_LOCAL(product);
    exact_inv(&factor, entry(simplex, row, column), simplex->field);
    for (size_t j = 0; j <= simplex->columns; j++)
        exact_mul(entry(simplex, row, j), entry(simplex, row, j), &factor, simplex->field);
    for (size_t other = 0; other < simplex->rows; other++) {
        exact_set(&factor, entry(simplex, other, column));
        for (size_t j = 0; other != row && !exact_is_zero(&factor) && j <= simplex->columns; j++) {
            exact_mul(&product, &factor, entry(simplex, row, j), simplex->field);
            exact_sub(entry(simplex, other, j), entry(simplex, other, j), &product, simplex->field);
        }
    }
    simplex->basis[row] = column;
}

static bool solve(Simplex *simplex) {
    while (artificial_sum(simplex, simplex->columns) == SIGN_POSITIVE) {
        size_t column = 0;
        while (column < simplex->columns && artificial_sum(simplex, column) != SIGN_POSITIVE)
            column++;
        if (column == simplex->columns)
            return false;
        size_t row = leaving_row(simplex, column);
        if (simplex->stuck)
            return false;
        pivot(simplex, row, column);
    }
    return true;
}

Verdict cone_contains(Exact *table, size_t rows, size_t columns, Field *field) {
    Simplex simplex = {table, rows, columns, memory_new(rows, sizeof(size_t)), field, false};
    for (size_t row = 0; row < rows; row++) {
        simplex.basis[row] = columns + row;
        if (sign(&simplex, entry(&simplex, row, columns)) == SIGN_NEGATIVE)
            for (size_t j = 0; j <= columns; j++)
                exact_neg(entry(&simplex, row, j), entry(&simplex, row, j));
    }
    bool contained = solve(&simplex);
    free(simplex.basis);
    if (simplex.stuck)
        return VERDICT_UNKNOWN;
    return contained ? VERDICT_YES : VERDICT_NO;
}
