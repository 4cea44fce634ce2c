/* A small matrix in blocks of four by four, stored so that its product with a vector needs no
 * broadcasts: they would go through memory, and each order of a series waits for the last. */
#ifndef CAROM_HAMILTON_BLOCKS_H
#define CAROM_HAMILTON_BLOCKS_H

#include "hamilton/taylor/convolve.h"

enum { MAX_BLOCK_OUTPUTS = 10 };

/* In lane i, diagonal j holds the entry of row i and of column i xor j. */
typedef struct Block {
    Lanes diagonals[PRODUCT_LANES];
} Block;

/* From its four rows, which are `terms[slot * inputs]`. */
HOT void block_set(Block *block, const Lanes *terms, const Slot *slots, size_t inputs) {
    Lanes straight[2];
    Lanes crossed[2];
    for (size_t half = 0; half < 2; half++) {
        Lanes even = terms[slots[2 * half] * inputs];
        Lanes odd = terms[slots[2 * half + 1] * inputs];
        straight[half] = SHUFFLE(even, odd, 0, 5, 2, 7);
        crossed[half] = SHUFFLE(even, odd, 1, 4, 3, 6);
    }
    block->diagonals[0] = SHUFFLE(straight[0], straight[1], 0, 1, 6, 7);
    block->diagonals[1] = SHUFFLE(crossed[0], crossed[1], 0, 1, 6, 7);
    block->diagonals[2] = SHUFFLE(straight[0], straight[1], 2, 3, 4, 5);
    block->diagonals[3] = SHUFFLE(crossed[0], crossed[1], 2, 3, 4, 5);
}

/* The matrix has `outputs` blocks for each vector of `in`. */
HOT void blocks_multiply(Lanes *totals, const Block *matrix, const Lanes *in, size_t inputs,
                         size_t outputs) {
    UNROLL
    for (size_t v = 0; v < inputs; v++) {
        Lanes x = in[v];
        Lanes x1 = SHUFFLE(x, x, 1, 0, 3, 2);
        Lanes x2 = SHUFFLE(x, x, 2, 3, 0, 1);
        Lanes x3 = SHUFFLE(x, x, 3, 2, 1, 0);
        UNROLL
        for (size_t o = 0; o < outputs; o++) {
            const Lanes *d = matrix[v * outputs + o].diagonals;
            Lanes sum = (d[0] * x + d[1] * x1) + (d[2] * x2 + d[3] * x3);
            if (v > 0)
                sum += totals[o];
            totals[o] = sum;
        }
    }
}

/* The same operations in halves of vectors, where GCC would pass whole ones through memory. */
HOT void blocks_multiply_halves(Lanes *totals, const Block *matrix, const Lanes *in, size_t inputs,
                                size_t outputs) {
    typedef double Half __attribute__((vector_size(sizeof(Lanes) / 2), aligned(8), may_alias));
    for (size_t h = 0; h < 2; h++) {
        Half halves[MAX_BLOCK_OUTPUTS];
        UNROLL
        for (size_t v = 0; v < inputs; v++) {
            Half x = ((const Half *)&in[v])[h];
            Half x2 = ((const Half *)&in[v])[1 - h];
            Half x1 = {x[1], x[0]};
            Half x3 = {x2[1], x2[0]};
            UNROLL
            for (size_t o = 0; o < outputs; o++) {
                const Half *d = (const Half *)matrix[v * outputs + o].diagonals + h;
                Half sum = (d[0] * x + d[2] * x1) + (d[4] * x2 + d[6] * x3);
                if (v > 0)
                    sum += halves[o];
                halves[o] = sum;
            }
        }
        for (size_t o = 0; o < outputs; o++)
            ((Half *)&totals[o])[h] = halves[o];
    }
}

#endif
