#include "number/descartes.h"

#include "base/memory.h"
#include "number/sign.h"

/* The roots of `f` from 0 to 1 are those of the polynomial in the ball. */
typedef struct Piece {
    fmpz_poly_struct f;
    arb_struct ball;
} Piece;

static void shift_by_one(fmpz_poly_t f, int64_t *work) {
    *work -= 1000 + f->length * f->length * (4 + FLINT_ABS(fmpz_poly_max_bits(f)) / 200);
    fmpz_poly_taylor_shift(f, f, &(fmpz){1});
}

/* The changes of sign in (x + 1)^n*f(1/(x + 1)). They are no fewer than the roots from 0 to 1, and
 * more only by an even number. */
static slong count_changes(const fmpz_poly_t f, int64_t *work) {
    fmpz_poly_t moved;
    fmpz_poly_init(moved);
    fmpz_poly_reverse(moved, f, f->length);
    shift_by_one(moved, work);
    slong changes = 0;
    for (slong k = 0, last = 0; k < moved->length; k++) {
        int sign = fmpz_sgn(moved->coeffs + k);
        changes += sign * last < 0;
        last = sign ? sign : last;
    }
    fmpz_poly_clear(moved);
    return changes;
}

/* Of the whole line from -2^k to 2^k, which holds every root, the half on this side. */
static Piece half_line(const fmpz_poly_t f, int side) {
    Piece piece = {0};
    fmpz bound = 0;
    fmpz_poly_bound_roots(&bound, f);
    slong exponent = (slong)fmpz_bits(&bound);
    fmpz_clear(&bound);
    fmpz_poly_set(&piece.f, f);
    _fmpz_poly_scale_2exp(piece.f.coeffs, piece.f.length, exponent);
    if (side < 0)
        for (slong k = 1; k < f->length; k += 2)
            fmpz_neg(piece.f.coeffs + k, piece.f.coeffs + k);
    arb_set_si(&piece.ball, side);
    mag_one(arb_radref(&piece.ball));
    arb_mul_2exp_si(&piece.ball, &piece.ball, exponent - 1);
    return piece;
}

/* Leaves the half that is nearer to 0, and returns the other. */
static Piece split(Piece *piece, int64_t *work) {
    Piece far = {0};
    arf_t step;
    arf_init(step);
    _fmpz_poly_scale_2exp(piece->f.coeffs, piece->f.length, -1);
    fmpz_poly_set(&far.f, &piece->f);
    shift_by_one(&far.f, work);
    mag_mul_2exp_si(arb_radref(&piece->ball), arb_radref(&piece->ball), -1);
    arf_set_mag(step, arb_radref(&piece->ball));
    arf_mul_si(step, step, arf_sgn(arb_midref(&piece->ball)), ARF_PREC_EXACT, ARF_RND_DOWN);
    arb_add_arf(&far.ball, &piece->ball, step, ARF_PREC_EXACT);
    arb_sub_arf(&piece->ball, &piece->ball, step, ARF_PREC_EXACT);
    mag_set(arb_radref(&far.ball), arb_radref(&piece->ball));
    arf_clear(step);
    return far;
}

slong descartes_isolate(arb_ptr roots, const fmpz_poly_t f, int64_t *work) {
    LIST(Piece) open = {0};
    slong count = 0;
    LIST_PUSH(open, half_line(f, 1));
    LIST_PUSH(open, half_line(f, -1));
    while (open.count > 0) {
        Piece piece = open.items[--open.count];
        slong changes = 0;
        while (*work > 0 && (changes = count_changes(&piece.f, work)) > 1)
            LIST_PUSH(open, split(&piece, work));
        if (changes == 1)
            arb_swap(roots + count++, &piece.ball);
        fmpz_poly_clear(&piece.f);
        arb_clear(&piece.ball);
    }
    free(open.items);
    return *work > 0 ? count : -1;
}

/* A root, between two exact ends. */
typedef struct Bracket {
    const fmpz_poly_struct *f;
    fmpz_poly_t slope;
    arb_ptr ends, value;
    Sign at_low;
    slong prec;
    int64_t *work;
} Bracket;

/* Sets `value`. No exact point is a root, so some precision tells its sign. */
static Sign sign_at(Bracket *bracket, const arb_t x) {
    for (;; bracket->prec *= 2) {
        *bracket->work -= bracket->f->length * (100 + bracket->prec / 4);
        arb_fmpz_poly_evaluate_arb(bracket->value, bracket->f, x, bracket->prec);
        if (arb_rel_accuracy_bits(bracket->value) > MAG_BITS)
            return sign_of_enclosure(bracket->value);
    }
}

/* Moves an end in to x, if that is between them. */
static bool cut_at(Bracket *bracket, arb_t x) {
    mag_zero(arb_radref(x));
    if (!arb_lt(bracket->ends, x) || !arb_lt(x, bracket->ends + 1))
        return false;
    arb_set(bracket->ends + (sign_at(bracket, x) != bracket->at_low), x);
    return true;
}

/* Each round halves the bracket. Newton's step from its middle then offers two more cuts, which are
 * on the two sides of the root once that method converges. Only the signs prove anything. */
bool descartes_refine(arb_t root, const fmpz_poly_t f, slong bits, int64_t *work) {
    arb_ptr x = _arb_vec_init(6);
    arb_ptr step = x + 1;
    arb_ptr cut = x + 2;
    Bracket bracket = {f, .ends = x + 3, .value = x + 5, .prec = 2 * bits, .work = work};
    fmpz_poly_init(bracket.slope);
    fmpz_poly_derivative(bracket.slope, f);
    arb_get_interval_arf(arb_midref(bracket.ends), arb_midref(bracket.ends + 1), root,
                         ARF_PREC_EXACT);
    bracket.at_low = sign_at(&bracket, bracket.ends);
    for (slong trust = 2; arb_rel_accuracy_bits(root) < bits && *work > 0;) {
        arb_add(x, bracket.ends, bracket.ends + 1, ARF_PREC_EXACT);
        arb_mul_2exp_si(x, x, -1);
        cut_at(&bracket, x);
        arb_fmpz_poly_evaluate_arb(step, bracket.slope, x, bracket.prec);
        arb_div(step, bracket.value, step, bracket.prec);
        arb_sub(x, x, step, bracket.prec);
        arb_sub(step, bracket.ends + 1, bracket.ends, MAG_BITS);
        arb_mul_2exp_si(step, step, -trust);
        for (int side = 0; side < 2; side++) {
            (side ? arb_add : arb_sub)(
                cut, x, step, FLINT_MAX(0, arb_rel_accuracy_bits(root)) + trust + FLINT_BITS);
            cut_at(&bracket, cut);
        }
        slong before = arb_rel_accuracy_bits(root);
        arb_union(root, bracket.ends, bracket.ends + 1, bracket.prec);
        trust = arb_rel_accuracy_bits(root) >= before + trust - 1 ? FLINT_MIN(2 * trust, bits / 2)
                                                                  : FLINT_MAX(2, trust / 2);
    }
    fmpz_poly_clear(bracket.slope);
    _arb_vec_clear(x, 6);
    return *work > 0;
}
