#include "number/linear.h"

void exact_dot(Exact *out, const Exact *a, const Exact *b, size_t count, Field *field) {
    EXACT_LOCAL(sum);
    EXACT_LOCAL(product);
    for (size_t i = 0; i < count; i++) {
        exact_mul(&product, &a[i], &b[i], field);
        exact_add(&sum, &sum, &product, field);
    }
    exact_set(out, &sum);
}

bool exact_are_parallel(const Exact *a, const Exact *b, size_t count, Field *field) {
    EXACT_LOCAL(first);
    EXACT_LOCAL(second);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            exact_mul(&first, &a[i], &b[j], field);
            exact_mul(&second, &a[j], &b[i], field);
            if (exact_compare(&first, &second, field) != SIGN_ZERO)
                return false;
        }
    }
    return true;
}

void exact_submul(Exact *target, const Exact *factor, const Exact *source, size_t count,
                  Field *field) {
    EXACT_LOCAL(held);
    EXACT_LOCAL(product);
    exact_set(&held, factor);
    for (size_t i = 0; i < count; i++) {
        exact_mul(&product, &held, &source[i], field);
        exact_sub(&target[i], &target[i], &product, field);
    }
}

void exact_transform(Exact *vectors, size_t count, const Exact *matrix, size_t size, Field *field) {
    Exact *image = exact_array_new(size);
    for (Exact *vector = vectors; vector < vectors + count * size; vector += size) {
        for (size_t i = 0; i < size; i++)
            exact_dot(&image[i], matrix + i * size, vector, size, field);
        for (size_t i = 0; i < size; i++)
            exact_set(&vector[i], &image[i]);
    }
    exact_array_free(image, size);
}

/* Scales a row so that it has 1 in this column, and clears the column from the first `count`
 * others. */
static void pivot_on(Exact *rows, size_t count, size_t width, size_t row, size_t column,
                     Field *field) {
    Exact *pivot = rows + row * width;
    EXACT_LOCAL(scale);
    exact_inv(&scale, &pivot[column], field);
    for (size_t k = 0; k < width; k++)
        exact_mul(&pivot[k], &pivot[k], &scale, field);
    for (size_t i = 0; i < count; i++)
        if (i != row)
            exact_submul(rows + i * width, &rows[i * width + column], pivot, width, field);
}

bool exact_invert_definite(Exact *out, const Exact *matrix, size_t size, Field *field) {
    size_t width = 2 * size;
    Exact *rows = exact_array_new(size * width);
    bool definite = true;
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < size; j++)
            exact_set(&rows[i * width + j], &matrix[i * size + j]);
        exact_set_si(&rows[i * width + size + i], 1);
    }
    for (size_t i = 0;
         i < size && (definite = exact_sign(&rows[i * width + i], field) == SIGN_POSITIVE); i++)
        pivot_on(rows, size, width, i, i, field);
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j < size; j++) {
            exact_set(&out[i * size + j], &rows[i * width + size + j]);
            definite = definite && exact_is_closed(&out[i * size + j]);
        }
    }
    exact_array_free(rows, size * width);
    return definite;
}

/* Row n begins as the vectors after n multiplications, beside the polynomial x^n. Row operations
 * keep the two in step, and the first row whose vectors vanish has the answer. */
slong exact_annihilator(Exact *out, const Exact *matrix, size_t size, const Exact *vectors,
                        size_t count, Field *field) {
    size_t length = count * size;
    size_t width = length + size + 1;
    Exact *rows = exact_array_new((size + 1) * width);
    Exact *power = exact_array_new(length);
    size_t *pivots = memory_new(size + 1, sizeof *pivots);
    for (size_t k = 0; k < length; k++)
        exact_set(&power[k], &vectors[k]);
    Sign sign = SIGN_POSITIVE;
    size_t n = 0;
    for (; n <= size; n++) {
        Exact *row = rows + n * width;
        for (size_t k = 0; k < length; k++)
            exact_set(&row[k], &power[k]);
        exact_set_si(&row[length + n], 1);
        for (size_t i = 0; i < n; i++)
            exact_submul(row, &row[pivots[i]], rows + i * width, width, field);
        while (pivots[n] < length && (sign = exact_sign(&row[pivots[n]], field)) == SIGN_ZERO)
            pivots[n]++;
        if (sign == SIGN_ZERO || sign == SIGN_UNKNOWN)
            break;
        pivot_on(rows, 0, width, n, pivots[n], field);
        exact_transform(power, count, matrix, size, field);
    }
    for (size_t k = 0; sign == SIGN_ZERO && k <= n; k++) {
        exact_set(&out[k], &rows[n * width + length + k]);
        exact_unmask_rational(&out[k], field);
    }
    free(pivots);
    exact_array_free(power, length);
    exact_array_free(rows, (size + 1) * width);
    return sign == SIGN_ZERO ? (slong)n : -1;
}
