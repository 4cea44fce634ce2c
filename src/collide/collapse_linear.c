/* With fixed normals, a bounce at contact j changes the rates u to u - (1 + e)*u[j]/G[j][j]*G[j],
 * for the Gram matrix G. It changes the clearances h that the flights have at a fixed time in the
 * same way. So over the periods, each rate at each step is a linear recurrence, and so is each
 * h[j]*u[i] - h[i]*u[j], which is positive if contact i is open when j bounces. */
#include "collide/collapse.h"
#include "collide/ladder.h"
#include "number/algebraic.h"
#include "number/linear.h"
#include "number/recurrence.h"

enum { PROOF_MAX_SIZE = 20000, PROOF_WORK = 100000000, SQUARE = MOST_COLLAPSING * MOST_COLLAPSING };

typedef struct Proof {
    State *state;
    const Pattern *pattern;
    CollapseMap *map;
    size_t size;
    Field field;
    Exact gram[SQUARE];
    Exact kicks[SQUARE];  /* by rows: what a bounce at each contact takes, for a rate of 1 */
    Exact period[SQUARE]; /* the matrix of a whole period */
    Exact start[2 * MOST_COLLAPSING]; /* u and h, now; those that are deep are stand-ins */
    Exact polynomial[MOST_COLLAPSING + 1];
    slong degree;
    Exact root;   /* the polynomial's largest */
    Exact lesser; /* with unknowns: its other root, or 0 */
    Recurrence rates, gaps;
} Proof;

static void clear_all(Exact *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        exact_clear(&values[i]);
}

static void proof_clear(Proof *proof) {
    proof->state->work += (double)(PROOF_WORK - proof->field.work);
    clear_all(proof->gram, SQUARE);
    clear_all(proof->kicks, SQUARE);
    clear_all(proof->period, SQUARE);
    clear_all(proof->start, COUNT_OF(proof->start));
    clear_all(proof->polynomial, COUNT_OF(proof->polynomial));
    exact_clear(&proof->root);
    exact_clear(&proof->lesser);
    recurrence_clear(&proof->rates);
    recurrence_clear(&proof->gaps);
    field_clear(&proof->field);
}

static void bounce(Proof *proof, Exact *vector, size_t contact) {
    exact_submul(vector, &vector[contact], proof->kicks + contact * proof->size, proof->size,
                 &proof->field);
}

static bool build_matrices(Proof *proof) {
    const carom_world *world = proof->state->world;
    size_t size = proof->size;
    EXACT_LOCAL(gain);
    collapse_gram(proof->gram, proof->map, size, world, &proof->field);
    if (!exact_invert_definite(proof->map->inverse, proof->gram, size, &proof->field))
        return false;
    for (size_t j = 0; j < size; j++) {
        contact_restitution_value(&gain, world, proof->map->contacts[j], &proof->field);
        exact_add(&gain, &gain, &EXACT_SMALL(1), &proof->field);
        exact_div(&gain, &gain, &proof->gram[j * size + j], &proof->field);
        for (size_t i = 0; i < size; i++)
            exact_mul(&proof->kicks[j * size + i], &gain, &proof->gram[j * size + i],
                      &proof->field);
    }
    Exact *column = exact_array_new(size);
    for (size_t j = 0; j < size; j++) {
        for (size_t i = 0; i < size; i++)
            exact_set_si(&column[i], i == j);
        for (size_t step = 0; step < proof->pattern->period; step++)
            bounce(proof, column, proof->pattern->steps[step]);
        for (size_t i = 0; i < size; i++)
            exact_set(&proof->period[i * size + j], &column[i]);
    }
    exact_array_free(column, size);
    return true;
}

/* In an instant every clearance is zero. Otherwise only that of a bounce in the latest impact is.
 */
static bool read_start(Proof *proof) {
    State *state = proof->state;
    size_t latest = proof->pattern->steps[proof->pattern->period - 1];
    bool touches = proof->pattern->contacts[latest]->impact == state->stats.impacts;
    bool closed = true;
    arb_t value;
    arb_init(value);
    for (size_t i = 0; i < 2 * proof->size; i++) {
        size_t index = i % proof->size;
        Question question = {i < proof->size ? ASK_COLLAPSE_RATE : ASK_COLLAPSE_GAP, &state->now,
                             .contact = proof->map->contacts[index], .touch = index};
        exact_set_si(&proof->start[i], 0);
        if (i < proof->size ? index == latest && contact_is_plastic(state->world, question.contact)
                            : (index == latest && touches) || proof->map->instant)
            continue;
        ladder_enclose(value, &proof->start[i], state, &question, RECURRENCE_BITS / 4);
        if (!exact_is_closed(&proof->start[i]))
            exact_stand_in(&proof->start[i], ++state->serial, value);
        closed = closed && exact_is_closed(&proof->start[i]);
    }
    arb_clear(value);
    return closed;
}

/* A start in closed form may lie in a smaller space than the matrix has, as a symmetric one does.
 */
static bool find_polynomial(Proof *proof) {
    size_t size = proof->size;
    Exact *basis = exact_array_new(size * size);
    for (size_t i = 0; i < size; i++)
        exact_set_si(&basis[i * size + i], 1);
    bool closed = read_start(proof);
    proof->degree =
        exact_annihilator(proof->polynomial, proof->period, size, closed ? proof->start : basis,
                          closed ? 2 : size, &proof->field);
    exact_array_free(basis, size * size);
    return proof->degree > 0;
}

/* Two real roots that are not negative need no wait, however close they are. */
static bool take_real_roots(Proof *proof, bool *taken) {
    Exact roots[] = {EXACT_ZERO, EXACT_ZERO};
    arb_ptr values = _arb_vec_init(2);
    Sign spread = exact_quadratic_roots(roots, proof->polynomial, &proof->field);
    Sign lower = exact_sign(&roots[0], &proof->field);
    bool real = spread == SIGN_ZERO || spread == SIGN_POSITIVE;
    if ((*taken =
             real && (lower == SIGN_POSITIVE || (lower == SIGN_ZERO && spread == SIGN_POSITIVE)))) {
        exact_enclose(values, &roots[0], RECURRENCE_BITS);
        exact_enclose(values + 1, &roots[1], RECURRENCE_BITS);
        recurrence_init_real(&proof->rates, values + 1, values);
        exact_set(&proof->root, &roots[1]);
    }
    _arb_vec_clear(values, 2);
    clear_all(roots, 2);
    return real;
}

/* With unknowns there are no enclosures, and signs must do. They do for one root or two that are
 * real, from 0 to below 1. The gaps then have the one root that is their product. */
static bool find_exact_roots(Proof *proof) {
    Exact roots[] = {EXACT_ZERO, EXACT_ZERO};
    Sign spread = SIGN_POSITIVE;
    if (proof->degree == 2)
        spread = exact_quadratic_roots(roots, proof->polynomial, &proof->field);
    else
        exact_neg(&roots[1], &proof->polynomial[0]);
    proof->lesser = roots[0];
    proof->root = roots[1];
    proof->rates.order = proof->degree;
    proof->gaps.order = 1;
    if (proof->degree > 2 || (spread != SIGN_ZERO && spread != SIGN_POSITIVE))
        return false;
    Sign lesser = exact_sign(&proof->lesser, &proof->field);
    return (lesser == SIGN_POSITIVE || (lesser == SIGN_ZERO && proof->map->instant)) &&
           exact_sign(&proof->root, &proof->field) == SIGN_POSITIVE &&
           exact_compare(&proof->root, &EXACT_SMALL(1), &proof->field) == SIGN_NEGATIVE;
}

/* s(n + 1) - lesser*s(n) is root^n times its first value. */
static bool is_exactly_positive(Proof *proof, const Exact *terms, slong order) {
    EXACT_LOCAL(lead);
    exact_set(&lead, &terms[order - 1]);
    if (order == 2)
        exact_submul(&lead, &proof->lesser, terms, 1, &proof->field);
    return exact_sign(terms, &proof->field) == SIGN_POSITIVE &&
           exact_sign(&lead, &proof->field) == SIGN_POSITIVE;
}

static bool find_recurrences(Proof *proof) {
    if (proof->state->world->has_unknowns)
        return find_exact_roots(proof);
    slong degree = proof->degree;
    arb_ptr polynomial = _arb_vec_init(degree + 1);
    for (slong k = 0; k <= degree; k++)
        exact_enclose(polynomial + k, &proof->polynomial[k], RECURRENCE_BITS);
    bool taken = false;
    bool found = (degree != 2 || take_real_roots(proof, &taken)) &&
                 (taken || recurrence_init(&proof->rates, polynomial, degree)) &&
                 approx_upper(approx_from_arb(proof->rates.root)) < 1 &&
                 (proof->map->instant ||
                  (degree > 1 && recurrence_init_pairs(&proof->gaps, polynomial, degree)));
    _arb_vec_clear(polynomial, degree + 1);
    return found;
}

/* u and h just before each step, for some periods. */
typedef struct Orbit {
    Exact *values;
    size_t width, periods, count;
} Orbit;

static void orbit_clear(Orbit *orbit) {
    exact_array_free(orbit->values, orbit->count);
}

static Orbit trace_orbit(Proof *proof) {
    const Pattern *pattern = proof->pattern;
    Orbit orbit = {.width = 2 * proof->size,
                   .periods = (size_t)FLINT_MAX(proof->rates.order, proof->gaps.order)};
    orbit.values = exact_array_new(orbit.count = orbit.periods * pattern->period * orbit.width);
    for (size_t step = 0; step < orbit.periods * pattern->period; step++) {
        Exact *row = orbit.values + step * orbit.width;
        for (size_t i = 0; i < orbit.width; i++)
            exact_set(&row[i], step ? &row[i] - orbit.width : &proof->start[i]);
        for (size_t part = 0; step && part < 2; part++)
            bounce(proof, row + part * proof->size, pattern->steps[(step - 1) % pattern->period]);
    }
    return orbit;
}

typedef enum Claim { CLAIM_CLOSING, CLAIM_PARTING, CLAIM_OPEN } Claim;

/* The sign that a claim about contact i has at this step of every period: positive if it holds,
 * zero if it just fails, and otherwise unknown. A recurrence whose first terms are zero is zero. */
static Sign judge(Proof *proof, const Orbit *orbit, size_t step, size_t i, Claim claim) {
    const Recurrence *recurrence = claim == CLAIM_OPEN ? &proof->gaps : &proof->rates;
    size_t j = proof->pattern->steps[step];
    arb_ptr enclosed = _arb_vec_init(recurrence->order);
    Exact *terms = exact_array_new((size_t)recurrence->order);
    bool zero = true;
    for (slong n = 0; n < recurrence->order; n++) {
        const Exact *u = orbit->values + ((size_t)n * proof->pattern->period + step) * orbit->width;
        const Exact *h = u + proof->size;
        (claim == CLAIM_CLOSING ? exact_neg : exact_set)(&terms[n], &u[i]);
        if (claim == CLAIM_OPEN) {
            exact_mul(&terms[n], &terms[n], &h[j], &proof->field);
            exact_submul(&terms[n], &h[i], &u[j], 1, &proof->field);
        }
        zero = zero && exact_sign(&terms[n], &proof->field) == SIGN_ZERO;
        exact_enclose_tightly(enclosed + n, &terms[n], RECURRENCE_BITS);
    }
    bool positive = !zero && (proof->state->world->has_unknowns
                                  ? is_exactly_positive(proof, terms, recurrence->order)
                                  : recurrence_is_positive(recurrence, enclosed));
    exact_array_free(terms, (size_t)recurrence->order);
    _arb_vec_clear(enclosed, recurrence->order);
    return zero ? SIGN_ZERO : (positive ? SIGN_POSITIVE : SIGN_UNKNOWN);
}

/* Whether nothing has changed a contact's rate since its own last bounce. */
static bool is_spent(const Proof *proof, size_t step, size_t i) {
    const Pattern *pattern = proof->pattern;
    for (size_t back = 1;; back++) {
        size_t j = pattern->steps[(step + pattern->period - back) % pattern->period];
        if (j == i || !exact_is_zero(&proof->gram[j * proof->size + i]))
            return j == i;
    }
}

/* In an instant, the law must find no other contact to bounce. Over time, every other must be open,
 * but one that shares no ball may touch. */
static bool lets_pass(Proof *proof, const Orbit *orbit, size_t step, size_t i, carom_law law) {
    Contact own = proof->map->contacts[i];
    Contact next = proof->map->contacts[proof->pattern->steps[step]];
    if (proof->map->instant)
        return (law == CAROM_LAW_ORDERED && contact_compare(own, next) > 0) ||
               is_spent(proof, step, i) ||
               judge(proof, orbit, step, i, CLAIM_PARTING) != SIGN_UNKNOWN;
    Sign open = judge(proof, orbit, step, i, CLAIM_OPEN);
    return open == SIGN_POSITIVE ||
           (open == SIGN_ZERO && !contacts_share_a_ball(proof->state->world, own, next));
}

static bool repeats_for_ever(Proof *proof, carom_law law) {
    SCOPED(orbit_clear) Orbit orbit = trace_orbit(proof);
    for (size_t step = 0; step < proof->pattern->period; step++) {
        size_t j = proof->pattern->steps[step];
        if (judge(proof, &orbit, step, j, CLAIM_CLOSING) != SIGN_POSITIVE)
            return false;
        for (size_t i = 0; i < proof->size; i++)
            if (i != j && !lets_pass(proof, &orbit, step, i, law))
                return false;
    }
    return true;
}

/* The polynomial is (x - L)*q(x), and q(matrix) keeps only the part of a vector that grows as L^n.
 * So the times -h[j]/u[j] of the first step tend to the ratio that row j of q(matrix) gives. */
static bool find_weights(Proof *proof) {
    size_t size = proof->size;
    Exact *weights = proof->map->weights;
    if (exact_is_lost(&proof->root))
        exact_simple_root(&proof->root, proof->polynomial, proof->degree, proof->rates.root,
                          RECURRENCE_BITS, &proof->field);
    Exact *transposed = exact_array_new(size * size);
    for (size_t i = 0; i < size * size; i++)
        exact_set(&transposed[i], &proof->period[i % size * size + i / size]);
    for (size_t i = 0; i < size; i++)
        exact_set_si(&weights[i], 0);
    EXACT_LOCAL(coefficient);
    Exact *own = &weights[proof->pattern->steps[0]];
    for (slong k = proof->degree; k > 0; k--) {
        exact_mul(&coefficient, &coefficient, &proof->root, &proof->field);
        exact_add(&coefficient, &coefficient, &proof->polynomial[k], &proof->field);
        exact_transform(weights, 1, transposed, size, &proof->field);
        exact_add(own, own, &coefficient, &proof->field);
    }
    exact_array_free(transposed, size * size);
    bool closed = true;
    for (size_t i = 0; i < size; i++)
        closed = closed && exact_is_closed(&weights[i]);
    return closed;
}

/* The velocities are sqrt(u.inverse.u) from their limit in the mass metric, and no bounce adds to
 * that. */
static void bound_sway(mag_t out, Proof *proof) {
    Exact *image = exact_array_new(proof->size);
    EXACT_LOCAL(distance);
    arb_t value;
    arb_init(value);
    for (size_t i = 0; i < proof->size; i++)
        exact_set(&image[i], &proof->start[i]);
    exact_transform(image, 1, proof->map->inverse, proof->size, &proof->field);
    exact_dot(&distance, image, proof->start, proof->size, &proof->field);
    exact_enclose_tightly(value, &distance, MAG_BITS);
    arb_get_mag(out, value);
    mag_sqrt(out, out);
    mag_mul_2exp_si(out, out, 1);
    arb_clear(value);
    exact_array_free(image, proof->size);
}

bool collapse_prove_linear(mag_t sway, CollapseMap *map, State *state, const Pattern *pattern,
                           carom_law law) {
    SCOPED(proof_clear)
    Proof proof = {state, pattern, map, pattern->count,
                   .field = field_derive(&state->world->scope.field, PROOF_MAX_SIZE, PROOF_WORK)};
    for (size_t i = 0; !pattern->instant && i < pattern->count; i++)
        if (state_pull(state, pattern->contacts[i]->contact) != SIGN_ZERO)
            return false;
    if (!collapse_read_normals(map, state, pattern, &proof.field) || !build_matrices(&proof) ||
        !find_polynomial(&proof) || !find_recurrences(&proof) || !repeats_for_ever(&proof, law))
        return false;
    bound_sway(sway, &proof);
    return map->instant || find_weights(&proof);
}
