/* The body of a FloatsKind. Include real_double.h or real_mpfr.h first, and define FLOATS_KIND. */
#include "collide/floats.h"
#include "collide/kernel_answer.h"

struct Floats {
    Layer layer;
    double slack; /* see FLOAT_SLACK_BITS */
};

static Floats *make(const carom_world *world, const Script *script, const Flight *start, int bits) {
    Floats *floats = memory_new(1, sizeof *floats);
    floats->slack = ldexp(1, FLOAT_SLACK_BITS - FLINT_MIN(bits, DBL_MANT_DIG));
    floats->layer.script = script;
    floats->layer.arith.prec = bits;
    layer_init(&floats->layer, world, start);
    return floats;
}

static void release(Floats *floats) {
    layer_clear(&floats->layer);
    arith_clear(&floats->layer.arith);
    free(floats);
}

static void apply(Floats *floats, Event event) {
    layer_apply(&floats->layer, event);
}

static void answer(arb_t out, Floats *floats, const Question *question) {
    to_arb(out, layer_answer(&floats->layer, question));
}

static double estimate(Floats *floats, const Question *question) {
    return to_double(layer_answer(&floats->layer, question));
}

static void shadow(Shadow *out, const Floats *floats, uint32_t ball) {
    const Body *body = &floats->layer.bodies[ball];
    double length = to_double(load(&body->radius));
    double speed = 0;
    for (int k = 0; k < floats->layer.dimension; k++) {
        out->x[k].mid = to_double(load(&body->x[k]));
        out->v[k].mid = to_double(load(&body->v[k]));
        length = fabs(out->x[k].mid) > length ? fabs(out->x[k].mid) : length;
        speed = fabs(out->v[k].mid) > speed ? fabs(out->v[k].mid) : speed;
    }
    for (int k = 0; k < floats->layer.dimension; k++) {
        out->x[k].rad = floats->slack * length;
        out->v[k].rad = floats->slack * speed;
    }
    out->epoch = body->epoch;
}

const FloatsKind FLOATS_KIND = {make, release, apply, answer, estimate, shadow};
