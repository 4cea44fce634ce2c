/* The body of a FloatsKind. Include real_double.h or real_mpfr.h first, and define FLOATS_KIND,
 * FLOATS_INLINING and cell_transfer. */
#include "collide/floats.h"
#include "collide/kernel_answer.h"
#include "collide/kernel_transfer.h"

struct Floats {
    Layer layer;
    double slack; /* see FLOAT_SLACK_BITS */
};

static Floats *make(const carom_world *world, const Script *script, Flights start, int bits) {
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

static bool is_usual(const Layer *layer, Contact pair, int axis) {
    return axis == 0 && !contact_is_wall(layer->world, pair) && !layer->falls && !layer->blending &&
           !layer->world->has_particles && !layer->world->is_rough && !layer->world->has_paddles;
}

FLOATS_INLINING static void open_usually(Layer *layer, Touch *touch) {
    assert(is_usual(layer, touch->contact, 0));
    FOR_ITS_DIMENSION(layer, open_obliquely(layer, touch));
}

FLOATS_INLINING static void bounce_usually(Layer *layer, const Touch *touch, Rebound law) {
    assert(is_usual(layer, touch->contact, 0));
    FOR_ITS_DIMENSION(layer, bounce_obliquely(layer, touch, law));
}

/* Most events are the two halves of an oblique collision on straight lines. */
static bool apply_usual(Layer *layer, Event event) {
    layer->arith.used = 0;
    Contact pair = event_contact(event);
    const Touch *first = layer->touches.items;
    if (event_kind(event) == EVENT_OPEN && is_usual(layer, pair, event_axis(event))) {
        pair.image = layer->image;
        layer->image = 0;
        open_usually(layer, lone_touch(layer, pair));
        return true;
    }
    if (event_kind(event) != EVENT_BOUNCE || layer->touch_count != 1 ||
        !is_usual(layer, first->contact, first->axis))
        return false;
    bounce_usually(layer, first, rebound_at(layer, first->contact));
    return true;
}

static void apply(Floats *floats, Event event) {
    if (!apply_usual(&floats->layer, event))
        layer_apply(&floats->layer, event);
}

static void answer(arb_t out, Floats *floats, const Question *question) {
    to_arb(out, layer_answer(&floats->layer, question));
}

static Real usual_time(Layer *layer, Contact pair, double near) {
    layer->arith.used = 0;
    return add(&layer->arith, from_double(&layer->arith, near),
               oblique_delay(layer, pair, near, NULL));
}

FLOATS_INLINING static double estimate_usual_time(Layer *layer, const Instant *at) {
    return to_double(
        FOR_ITS_DIMENSION(layer, usual_time(layer, at->contact, origin_near(at->when))));
}

static double estimate(Floats *floats, const Question *question) {
    if (question->quantity == ASK_TIME && question->at->kind == INSTANT_MEETING &&
        is_usual(&floats->layer, question->at->contact, 0))
        return estimate_usual_time(&floats->layer, question->at);
    return to_double(layer_answer(&floats->layer, question));
}

static void shadow(Shadow *out, const Floats *floats, uint32_t ball) {
    const Body *body = &floats->layer.bodies[ball];
    double length = to_double(load(body->radius));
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

static void transfer_all(Floats *floats, Porter *porter) {
    layer_transfer(&floats->layer, porter);
    layer_check_live(&floats->layer, porter);
}

static void transfer_flights(Floats *floats, Porter *porter) {
    layer_transfer_flights(&floats->layer, porter);
}

const FloatsKind FLOATS_KIND = {make,     release, apply,        answer,
                                estimate, shadow,  transfer_all, transfer_flights};
