#include "number/transfer.h"

/* No precision comes near it, and MPFR has room for it. */
enum { MOST_EXPONENT = 1 << 28 };

/* The count of its words, with its sign, and then the words from the lowest up. */
static void transfer_words(Transfer *transfer, fmpz_t n) {
    slong most = transfer->out ? WORD_MAX : (slong)(transfer->in.left / sizeof(ulong));
    slong signed_count = transfer_integer(transfer, fmpz_sgn(n) * (slong)fmpz_size(n), -most, most);
    slong count = FLINT_ABS(signed_count);
    if (!transfer_require(transfer, count > 0))
        return;
    ulong *words = memory_new((size_t)count, sizeof *words);
    fmpz_t size;
    fmpz_init(size);
    if (transfer->out) {
        fmpz_abs(size, n);
        fmpz_get_ui_array(words, count, size);
    }
    for (slong i = 0; i < count; i++) {
        uint64_t word = words[i];
        transfer_word(transfer, &word);
        words[i] = word;
    }
    if (transfer_is_reading(transfer)) {
        fmpz_set_ui_array(size, words, count);
        fmpz_mul_si(n, size, signed_count < 0 ? -1 : 1);
    }
    fmpz_clear(size);
    free(words);
}

void transfer_fmpz(Transfer *transfer, fmpz_t n) {
    if (transfer_flag(transfer, !fmpz_fits_si(n))) {
        transfer_words(transfer, n);
        return;
    }
    slong small = transfer_integer(transfer, transfer->out && fmpz_fits_si(n) ? fmpz_get_si(n) : 0,
                                   WORD_MIN, WORD_MAX);
    if (transfer_is_reading(transfer))
        fmpz_set_si(n, small);
}

static slong transfer_exponent(Transfer *transfer, const fmpz_t exponent) {
    return transfer_integer(transfer, COEFF_IS_MPZ(*exponent) ? WORD_MAX : *exponent,
                            -MOST_EXPONENT, MOST_EXPONENT);
}

typedef enum FloatKind { FLOAT_ZERO, FLOAT_REGULAR, FLOAT_ABOVE, FLOAT_BELOW, FLOAT_NAN } FloatKind;

static FloatKind kind_of(const arf_t x) {
    if (arf_is_finite(x))
        return arf_is_zero(x) ? FLOAT_ZERO : FLOAT_REGULAR;
    return arf_is_nan(x) ? FLOAT_NAN : (arf_is_pos_inf(x) ? FLOAT_ABOVE : FLOAT_BELOW);
}

void transfer_arf(Transfer *transfer, arf_t x) {
    FloatKind kind = kind_of(x);
    if (TRANSFER(transfer, kind, FLOAT_ZERO, FLOAT_NAN) != FLOAT_REGULAR) {
        static const double values[] = {
            [FLOAT_ABOVE] = INFINITY, [FLOAT_BELOW] = -INFINITY, [FLOAT_NAN] = NAN};
        if (transfer_is_reading(transfer))
            arf_set_d(x, values[kind]);
        return;
    }
    fmpz mantissa = 0;
    fmpz exponent = 0;
    if (transfer->out)
        arf_get_fmpz_2exp(&mantissa, &exponent, x);
    transfer_fmpz(transfer, &mantissa);
    fmpz_set_si(&exponent, transfer_exponent(transfer, &exponent));
    if (transfer_is_reading(transfer))
        arf_set_fmpz_2exp(x, &mantissa, &exponent);
    fmpz_clear(&mantissa);
    fmpz_clear(&exponent);
}

/* An arf has no negative zero. */
void transfer_mpfr(Transfer *transfer, mpfr_t x, slong most_bits) {
    slong bits = transfer_integer(transfer, mpfr_get_prec(x), MPFR_PREC_MIN, most_bits);
    bool negative = transfer_flag(transfer, mpfr_signbit(x));
    arf_t value;
    arf_init(value);
    arf_set_mpfr(value, x);
    transfer_arf(transfer, value);
    if (transfer_is_reading(transfer)) {
        mpfr_set_prec(x, bits);
        arf_get_mpfr(x, value, MPFR_RNDN);
        mpfr_setsign(x, x, negative, MPFR_RNDN);
    }
    arf_clear(value);
}

/* Arb's own conversions may round a bound up, so its two parts are taken as they are. Where the
 * mantissa is 0, the bound is 0 or infinite. */
void transfer_mag(Transfer *transfer, mag_t x) {
    slong mantissa = transfer_integer(transfer, (slong)MAG_MAN(x), 0, (WORD(1) << MAG_BITS) - 1);
    bool infinite = mantissa == 0 && transfer_flag(transfer, mag_is_inf(x));
    slong exponent = mantissa == 0 ? 0 : transfer_exponent(transfer, MAG_EXPREF(x));
    if (!transfer_require(transfer, mantissa == 0 || mantissa >= (slong)MAG_ONE_HALF) ||
        transfer->out)
        return;
    fmpz_set_si(MAG_EXPREF(x), exponent);
    MAG_MAN(x) = (ulong)mantissa;
    if (infinite)
        mag_inf(x);
}

void transfer_arb(Transfer *transfer, arb_t x) {
    transfer_arf(transfer, arb_midref(x));
    transfer_mag(transfer, arb_radref(x));
}

void transfer_approx(Transfer *transfer, Approx *x) {
    transfer_double(transfer, &x->mid);
    transfer_double(transfer, &x->rad);
}
