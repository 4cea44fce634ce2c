/* Numbers in a save, bit for bit; see base/transfer.h. */
#ifndef CAROM_NUMBER_TRANSFER_H
#define CAROM_NUMBER_TRANSFER_H

#include "base/transfer.h"
#include "number/approx.h"

/* The encodings of these three are durable, and docs/saves.md states them. */
void transfer_fmpz(Transfer *transfer, fmpz_t n);
void transfer_arf(Transfer *transfer, arf_t x);
void transfer_mpfr(Transfer *transfer, mpfr_t x, slong most_bits);

void transfer_mag(Transfer *transfer, mag_t x);
void transfer_arb(Transfer *transfer, arb_t x);
void transfer_approx(Transfer *transfer, Approx *x);

/* The polynomials and generators that have been transferred. Each goes once, so forms share their
 * parts as they did. */
typedef struct Lexicon Lexicon;

/* A form that is larger than this fails. */
Lexicon *lexicon_new(size_t max_size);
void lexicon_free(Lexicon *lexicon);

/* It may be lost or formal, and fails if it is symbolic. The reader checks that a form is well
 * built, and trusts that a generator's relation is true of it. */
void transfer_exact(Transfer *transfer, Lexicon *lexicon, Exact *x);

#endif
