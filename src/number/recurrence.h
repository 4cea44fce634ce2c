/* Proofs that a linear recurrence stays positive for ever.
 *
 * Let its polynomial be (x - L)*q(x), for a positive root L above all the others in size. Then
 * s(n)/L^n is a constant A plus a remainder that obeys q(L*x), and so dies away. No later remainder
 * is more than `gain` times the largest of the first few, so if A is larger than that, every term
 * is positive. Each term that is left behind brings a sequence nearer to passing. */
#ifndef CAROM_NUMBER_RECURRENCE_H
#define CAROM_NUMBER_RECURRENCE_H

#include "number/exact.h"

/* All zero is one that proves nothing. */
typedef struct Recurrence {
    slong order;
    arb_t root;   /* L */
    arb_ptr rest; /* q(L*x), made monic */
    mag_t gain;
    bool monotonic; /* of order 2, with a second root that is not negative */
} Recurrence;

enum { RECURRENCE_BITS = 512 };

/* For a monic polynomial, from the constant up, with no root above 1. False if no such L is found.
 */
bool recurrence_init(Recurrence *recurrence, arb_srcptr polynomial, slong order);

/* For the roots L >= other >= 0, with L > 0. They may be equal. */
void recurrence_init_real(Recurrence *recurrence, const arb_t root, const arb_t other);

/* The one that a(n)*b'(n) - b(n)*a'(n) obeys, where (a, b) and (a', b') are the same two linear
 * functions of two vectors that obey `polynomial`. Its roots are the products of pairs of roots. */
bool recurrence_init_pairs(Recurrence *recurrence, arb_srcptr polynomial, slong order);

void recurrence_clear(Recurrence *recurrence);

/* Whether the sequence with these first `order` terms is proved positive, and to keep pace with
 * L^n. */
bool recurrence_is_positive(const Recurrence *recurrence, arb_srcptr terms);

#endif
