/* Closed forms: rationals, and polynomials in a tower of generators over them (see tower.h).
 *
 * Values are immutable and share their parts, so a copy is cheap and threads may read one value
 * together. Outputs come first and may be the same as inputs. A result that outgrows the field's
 * limits is "lost": a real number whose form is not known. Whatever is computed from a lost value
 * is lost too, except that zero times it is zero. */
#ifndef CAROM_NUMBER_EXACT_H
#define CAROM_NUMBER_EXACT_H

#include "base/memory.h"
#include "number/sign.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Exact {
    fmpq rational;     /* the value, if `poly` is NULL and it is not lost */
    struct Poly *poly; /* the value, if it is not rational */
} Exact;

/* Zero. All-zero bytes are a lost value; both need no other initialisation. */
#define EXACT_ZERO ((Exact){{0, 1}, NULL})
#define EXACT_LOST ((Exact){{0, 0}, NULL})
#define EXACT_SMALL(n) ((Exact){{(n), 1}, NULL})

/* Declares a zero that is cleared at the end of the scope. */
#define EXACT_LOCAL(name) SCOPED(exact_clear) Exact name = EXACT_ZERO

enum { FIELD_MAX_HINTS = 8 };

/* The limits within which closed forms are computed. */
typedef struct Field {
    size_t max_size;                /* larger results are lost; see exact_size */
    int64_t work;                   /* what is left of the budget, in about machine-word products */
    bool learning;                  /* whether new nested square roots become hints */
    ulong cosines[FIELD_MAX_HINTS]; /* the n of each cos(pi/n) that input has needed, and then 0 */
    bool formal;                    /* set by any sum or product that a stand-in enters */
    bool doubted;                   /* and by a sign that could not be proved */
    bool misused;                   /* and by a reader that is given an unknown where none can be */
    int hint_count;
    Exact hints[FIELD_MAX_HINTS]; /* nested square roots that others may be multiples of */
} Field;

/* A field for a user's formulas: roomy, and learning. */
Field field_for_input(void);
/* A field with the hints of `parent` and limits of its own. */
Field field_derive(const Field *parent, size_t max_size, int64_t work);
void field_clear(Field *field);

/* Releases the value, and leaves it lost. */
void exact_clear(Exact *x);
void exact_set(Exact *out, const Exact *x);
void exact_set_si(Exact *out, slong n);
void exact_set_fmpq(Exact *out, const fmpq_t q);
/* The value of a finite double. */
void exact_set_double(Exact *out, double x);

/* An array of zeros. */
Exact *exact_array_new(size_t count);
void exact_array_free(Exact *array, size_t count);

static inline bool exact_is_rational(const Exact *x) {
    return !x->poly && x->rational.den != 0;
}

static inline bool exact_is_lost(const Exact *x) {
    return !x->poly && x->rational.den == 0;
}

/* A stand-in is a name for a number that has no closed form, with an enclosure of it. Forms that
 * hold one are "formal". What vanishes whatever the stand-ins are is zero, and their enclosures can
 * show the sign of what does not. Each number needs a serial of its own. */
void exact_stand_in(Exact *out, uint64_t serial, const arb_t enclosure);
bool exact_is_formal(const Exact *x);
/* The coefficient of the highest term in the stand-ins. It lasts as long as x. */
const Exact *exact_closed_coefficient(const Exact *x);

/* A symbolic form has unknowns in it; see symbol/symbol.h. Its enclosure is the whole line, so only
 * exact_sign can tell anything of it. It takes sums, products, quotients and square roots. */
bool exact_is_symbolic(const Exact *x);

/* Neither lost nor formal: unless it is symbolic, it can be enclosed to any precision. */
static inline bool exact_is_closed(const Exact *x) {
    return x->poly ? !exact_is_formal(x) : !exact_is_lost(x);
}

/* Whether two values are written alike, in a way that takes no work to see. */
static inline bool exact_is_copy(const Exact *a, const Exact *b) {
    return a->poly == b->poly && (a->poly || fmpq_equal(&a->rational, &b->rational));
}

/* Whether it is written as 0. A zero can be in disguise: exact_sign sees through that. */
static inline bool exact_is_zero(const Exact *x) {
    return exact_is_rational(x) && x->rational.num == 0;
}

/* Whether it is written as this small whole number. */
static inline bool exact_is_si(const Exact *x, slong n) {
    return !x->poly && x->rational.den == 1 && x->rational.num == n;
}

/* About the number of characters that the form takes to write. */
size_t exact_size(const Exact *x);

void exact_neg(Exact *out, const Exact *x);
void exact_add(Exact *out, const Exact *a, const Exact *b, Field *field);
void exact_sub(Exact *out, const Exact *a, const Exact *b, Field *field);
void exact_mul(Exact *out, const Exact *a, const Exact *b, Field *field);
void exact_pow_ui(Exact *out, const Exact *x, ulong n, Field *field);

/* The caller has proved that each argument of the following lies in the function's domain. */
void exact_inv(Exact *out, const Exact *x, Field *field);
void exact_div(Exact *out, const Exact *a, const Exact *b, Field *field);
void exact_sqrt(Exact *out, const Exact *x, Field *field);
/* For a positive base. */
void exact_pow(Exact *out, const Exact *base, const Exact *exponent, Field *field);
void exact_pi(Exact *out);
void exact_cos_sin(Exact *cosine, Exact *sine, const Exact *angle, Field *field);
void exact_atan(Exact *out, const Exact *x, Field *field);
void exact_exp(Exact *out, const Exact *x, Field *field);
void exact_log(Exact *out, const Exact *x, Field *field);

/* A proved sign. Unknown for a lost value, past the budget, or where a proof would need an
 * identity among transcendental numbers that the tower does not hold. */
Sign exact_sign(const Exact *x, Field *field);
/* The same, but for a symbolic form it is unknown where exact_sign would split the case. */
Sign exact_peek(const Exact *x, Field *field);
/* The sign of a - b. */
Sign exact_compare(const Exact *a, const Exact *b, Field *field);

/* Rewrites a zero in disguise as 0. A symbolic form is asked only in a field for input. */
void exact_unmask_zero(Exact *x, Field *field);
/* Rewrites a small fraction in disguise as that fraction. */
void exact_unmask_rational(Exact *x, Field *field);

/* An enclosure computed at `prec` bits; cancellation can leave it less accurate than that. Returns
 * the work that functions such as exp and sin took, which the size of a form does not show. */
int64_t exact_enclose(arb_t out, const Exact *x, slong prec);
/* The same with `prec` bits of relative accuracy, unless x is zero in disguise or too costly. */
int64_t exact_enclose_tightly(arb_t out, const Exact *x, slong prec);

/* About its value; for a symbolic form, at one point of its case. It proves nothing, and may be
 * NaN. */
double exact_guess(const Exact *x);

/* The form as a person would write it, to be released with free. NULL if it is not closed, if it
 * holds a root that has no formula, or if its size is above `max_size`. */
char *exact_format(const Exact *x, size_t max_size);

#endif
