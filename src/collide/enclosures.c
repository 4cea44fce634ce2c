#include "collide/enclosures.h"

#include "number/real_arb.h"

#include "collide/kernel_answer.h"

enum {
    GUARD_BITS = 40, /* by which rounding errors stay below the errors already there */
    ANSWER_GUARD_BITS = 128,
    LEAST_PREC = 64,
    PIN_AFTER_BITS = 48, /* the loss at which a coordinate is worth taking from its closed form */
    HUGE_EXPONENT = 1 << 30
};

/* In bits, against the scales. */
typedef struct Quality {
    slong accuracy;
    slong magnitude;
} Quality;

struct Enclosures {
    Layer layer;
    slong prec;
    slong length_scale, speed_scale; /* binary exponents */
    Quality *qualities;
};

static slong clamped(const fmpz *exponent) {
    if (COEFF_IS_MPZ(*exponent) || FLINT_ABS(*exponent) > HUGE_EXPONENT)
        return (slong)fmpz_sgn(exponent) * HUGE_EXPONENT;
    return *exponent;
}

static slong size_exponent(const arb_t x) {
    return arf_is_special(arb_midref(x)) ? -HUGE_EXPONENT : clamped(ARF_EXPREF(arb_midref(x)));
}

static slong error_exponent(const arb_t x) {
    if (mag_is_inf(arb_radref(x)) || arf_is_nan(arb_midref(x)))
        return HUGE_EXPONENT;
    return mag_is_zero(arb_radref(x)) ? -HUGE_EXPONENT : clamped(MAG_EXPREF(arb_radref(x)));
}

static void assess(Enclosures *enclosures, uint32_t ball) {
    const Body *body = &enclosures->layer.bodies[ball];
    Quality quality = {enclosures->prec, 0};
    for (int k = 0; k < 2 * enclosures->layer.dimension; k++) {
        arb_srcptr x = k % 2 ? &body->v[k / 2] : &body->x[k / 2];
        slong scale = k % 2 ? enclosures->speed_scale : enclosures->length_scale;
        quality.accuracy = FLINT_MIN(quality.accuracy, scale - error_exponent(x));
        quality.magnitude = FLINT_MAX(quality.magnitude, size_exponent(x) - scale);
    }
    enclosures->qualities[ball] = quality;
}

Enclosures *enclosures_new(const carom_world *world, const Flight *start, slong prec) {
    Enclosures *enclosures = memory_new(1, sizeof *enclosures);
    enclosures->prec = enclosures->layer.arith.prec = prec;
    enclosures->qualities = memory_new(world->ball_count, sizeof *enclosures->qualities);
    layer_init(&enclosures->layer, world, start);
    slong length = HUGE_EXPONENT;
    slong speed = -HUGE_EXPONENT;
    for (size_t i = 0; i < world->ball_count; i++) {
        const Body *body = &enclosures->layer.bodies[i];
        length = FLINT_MIN(length, size_exponent(&body->radius));
        for (int k = 0; k < world->dimension; k++)
            speed = FLINT_MAX(speed, size_exponent(&body->v[k]));
    }
    enclosures->length_scale = length == -HUGE_EXPONENT ? 0 : length;
    enclosures->speed_scale = speed == -HUGE_EXPONENT ? 0 : speed;
    for (uint32_t ball = 0; ball < world->ball_count; ball++)
        assess(enclosures, ball);
    return enclosures;
}

void enclosures_free(Enclosures *enclosures) {
    layer_clear(&enclosures->layer);
    arith_clear(&enclosures->layer.arith);
    free(enclosures->qualities);
    free(enclosures);
}

/* Bits that are already lost are not worth computing, so the precision falls as the run goes on. */
__attribute__((flatten)) void enclosures_apply(Enclosures *enclosures, Event event) {
    Layer *layer = &enclosures->layer;
    if (event_kind(event) == EVENT_CLOCK) {
        layer_apply(layer, event);
        return;
    }
    Contact contact = contact_of_event(layer, event);
    uint32_t other = contact_is_wall(layer->world, contact) ? contact.ball : contact.other;
    Quality a = enclosures->qualities[contact.ball];
    Quality b = enclosures->qualities[other];
    slong useful = FLINT_MIN(a.accuracy, b.accuracy) + FLINT_MAX(a.magnitude, b.magnitude);
    layer->arith.prec = FLINT_MAX(LEAST_PREC, FLINT_MIN(enclosures->prec, useful + GUARD_BITS));
    if (!layer_apply(layer, event))
        return;
    assess(enclosures, contact.ball);
    if (other != contact.ball)
        assess(enclosures, other);
}

static bool needs_pin(const Enclosures *enclosures, const arb_t x, slong scale, const Exact *form) {
    if (exact_is_lost(form))
        return false;
    return scale - error_exponent(x) < enclosures->prec - PIN_AFTER_BITS;
}

void enclosures_pin(Enclosures *enclosures, uint32_t ball, const Exact *x, const Exact *v) {
    Body *body = &enclosures->layer.bodies[ball];
    Arith *A = &enclosures->layer.arith;
    A->prec = enclosures->prec;
    A->used = 0;
    for (int k = 0; k < enclosures->layer.dimension; k++) {
        /* An exact zero lets the filter see that a ball is at rest, and kernels that it is in a
         * lane. */
        if (exact_is_zero(&v[k])
                ? !arb_is_zero(&body->v[k])
                : needs_pin(enclosures, &body->v[k], enclosures->speed_scale, &v[k]))
            store(&body->v[k], from_exact(A, &v[k]));
        if (!exact_is_lost(&v[k]) &&
            needs_pin(enclosures, &body->x[k], enclosures->length_scale, &x[k]))
            store(&body->x[k], add(A, from_exact(A, &x[k]),
                                   mul(A, from_exact(A, &v[k]), from_double(A, body->epoch))));
    }
    if (A->used > 0)
        assess(enclosures, ball);
}

slong enclosures_accuracy(const Enclosures *enclosures, uint32_t ball) {
    return enclosures->qualities[ball].accuracy;
}

void enclosures_shadow(Shadow *out, const Enclosures *enclosures, uint32_t ball) {
    const Body *body = &enclosures->layer.bodies[ball];
    for (int k = 0; k < enclosures->layer.dimension; k++) {
        out->x[k] = approx_from_arb(&body->x[k]);
        out->v[k] = approx_from_arb(&body->v[k]);
    }
    out->epoch = body->epoch;
}

void enclosures_answer(arb_t out, Enclosures *enclosures, const Question *question, slong bits) {
    slong magnitude = enclosures->qualities[question->contact.ball].magnitude;
    enclosures->layer.arith.prec =
        FLINT_MIN(enclosures->prec, bits + magnitude + ANSWER_GUARD_BITS);
    arb_set(out, layer_answer(&enclosures->layer, question));
}
