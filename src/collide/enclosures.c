#include "collide/enclosures_parts.h"
#include "collide/kernel_answer.h"

enum {
    GUARD_BITS = 40, /* by which rounding errors stay below the errors already there */
    ANSWER_GUARD_BITS = 128,
    LEAST_PREC = 64,
    PRODUCTS_IN_AN_EVENT = 100,
    PRODUCTS_IN_A_DESCENT = 1000,
    PIN_AFTER_BITS = 48 /* the loss at which a coordinate is worth taking from its closed form */
};

/* Impacts crowd if they are within this share of their time. */
static const double CROWDED = 0x1p-36;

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

Quality enclosures_assess(const Enclosures *enclosures, uint32_t ball) {
    const Body *body = &enclosures->layer.bodies[ball];
    slong accuracy = enclosures->prec;
    slong magnitude = 0;
    for (int k = 0; k < 2 * enclosures->layer.dimension; k++) {
        arb_srcptr x = k % 2 ? &body->v[k / 2] : &body->x[k / 2];
        slong scale = k % 2 ? enclosures->speed_scale : enclosures->length_scale;
        accuracy = FLINT_MIN(accuracy, scale - error_exponent(x));
        magnitude = FLINT_MAX(magnitude, size_exponent(x) - scale);
    }
    const Spinner *spinners = enclosures->layer.spinners;
    for (int k = 0; spinners && k < world_spin_axes(enclosures->layer.world); k++)
        accuracy = FLINT_MIN(accuracy, enclosures->speed_scale - enclosures->length_scale -
                                           error_exponent(&spinners[ball].w[k]));
    return (Quality){(int32_t)FLINT_MAX(accuracy, -HUGE_EXPONENT),
                     (int32_t)FLINT_MIN(magnitude, HUGE_EXPONENT)};
}

static void assess(Enclosures *enclosures, uint32_t ball) {
    enclosures->qualities[ball] = enclosures_assess(enclosures, ball);
}

/* The least radius. With particles alone, the greatest coordinate. */
static slong find_length_scale(const Layer *layer) {
    slong radius = HUGE_EXPONENT;
    slong extent = -HUGE_EXPONENT;
    for (size_t i = 0; i < layer->world->ball_count; i++) {
        const Body *body = &layer->bodies[i];
        if (!is_zero(body->radius))
            radius = FLINT_MIN(radius, size_exponent(body->radius));
        for (int k = 0; k < layer->dimension; k++)
            extent = FLINT_MAX(extent, size_exponent(&body->x[k]));
    }
    slong length = radius < HUGE_EXPONENT ? radius : extent;
    return FLINT_ABS(length) == HUGE_EXPONENT ? 0 : length;
}

/* Gravity counts as the speed that it gives over the length scale. A speed that may be zero does
 * not count, as no precision would be enough against it. */
void enclosures_rescale(Enclosures *enclosures) {
    const Layer *layer = &enclosures->layer;
    slong speed = -HUGE_EXPONENT;
    relay_settle(enclosures->relay);
    for (size_t i = 0; i < layer->world->ball_count; i++) {
        for (int k = 0; k < layer->dimension; k++) {
            if (!arb_contains_zero(&layer->bodies[i].v[k]))
                speed = FLINT_MAX(speed, size_exponent(&layer->bodies[i].v[k]));
            if (layer->falls && !arb_contains_zero(&layer->falls[i].a[k]))
                speed = FLINT_MAX(
                    speed, (size_exponent(&layer->falls[i].a[k]) + enclosures->length_scale) / 2);
        }
    }
    for (size_t i = 0; layer->spinners && i < layer->world->ball_count; i++)
        for (int k = 0; k < world_spin_axes(layer->world); k++)
            if (!arb_contains_zero(&layer->spinners[i].w[k]))
                speed = FLINT_MAX(speed, size_exponent(&layer->spinners[i].w[k]) +
                                             enclosures->length_scale);
    if (speed > -HUGE_EXPONENT)
        enclosures->speed_scale = speed;
    for (uint32_t ball = 0; ball < layer->world->ball_count; ball++)
        assess(enclosures, ball);
}

Enclosures *enclosures_new(const carom_world *world, const Script *script, Flights start,
                           slong prec, int threads) {
    Enclosures *enclosures = memory_new(1, sizeof *enclosures);
    enclosures->threads = threads;
    enclosures->prec = enclosures->layer.arith.prec = prec;
    enclosures->qualities = memory_new(world->ball_count, sizeof *enclosures->qualities);
    enclosures->layer.script = script;
    layer_init(&enclosures->layer, world, start);
    enclosures->length_scale = find_length_scale(&enclosures->layer);
    enclosures_rescale(enclosures);
    return enclosures;
}

void enclosures_set_recipient(Enclosures *enclosures, Recipient recipient) {
    enclosures->recipient = recipient;
}

void enclosures_free(Enclosures *enclosures) {
    relay_free(enclosures->relay);
    layer_clear(&enclosures->layer);
    arith_clear(&enclosures->layer.arith);
    free(enclosures->qualities);
    free(enclosures);
}

/* As inelastic bounces die away, they come far closer together than doubles can mark. Measured from
 * an epoch that is so many bounces off, each would lose as many bits as the last and more. So while
 * a ball's impacts crowd on one epoch, they keep it, and all the epochs are moved up to the latest.
 */
static bool follow_closely(Enclosures *enclosures, uint32_t ball) {
    Layer *layer = &enclosures->layer;
    Arith *A = &layer->arith;
    double epoch = 0;
    if (relay_has_latest(enclosures->relay, &epoch) &&
        !(fabs(layer->clock - epoch) < CROWDED * epoch))
        return false;
    if (epoch != 0)
        relay_settle(enclosures->relay);
    epoch = layer->now.epoch;
    if (!layer->now.known || !(fabs(layer->clock - epoch) < CROWDED * epoch))
        return false;
    relay_settle(enclosures->relay);
    if (layer->bodies[ball].epoch != epoch ||
        !(fabs(arf_get_d(arb_midref(&layer->now.delay), ARF_RND_NEAR)) < CROWDED * epoch))
        return false;
    layer->clock = epoch;
    A->prec = enclosures->prec;
    A->used = 0;
    Cell *step = fresh(A);
    arb_zero(step);
    arf_set_round(arb_midref(step), arb_midref(&layer->now.delay), FLINT_BITS, ARF_RND_DOWN);
    for (uint32_t i = 0; i < layer->world->ball_count; i++, A->used = 1) {
        Moment moment = {layer->bodies[i].epoch, step};
        vector_store(layer->bodies[i].x, position_of(layer, i, moment));
        vector_store(layer->bodies[i].v, velocity_at(layer, i, moment));
    }
    arb_add(&layer->shift, &layer->shift, step, ARF_PREC_EXACT);
    return true;
}

/* Bits that are already lost are not worth computing, so the precision falls as the run goes on.
 * Where impacts crowd, positions need far more of them than velocities have. */
static slong useful_precision(const Enclosures *enclosures, const Contact *contacts, size_t count) {
    slong accuracy = enclosures->prec;
    slong magnitude = 0;
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side < contact_balls(enclosures->layer.world, contacts[i]); side++) {
            Quality quality = enclosures->qualities[contact_side(contacts[i], side)];
            accuracy = FLINT_MIN(accuracy, quality.accuracy);
            magnitude = FLINT_MAX(magnitude, quality.magnitude);
        }
    }
    slong useful = enclosures->crowded ? enclosures->prec : accuracy + magnitude + GUARD_BITS;
    return FLINT_MAX(LEAST_PREC, FLINT_MIN(enclosures->prec, useful));
}

static double work_of(double products, slong prec) {
    double words = (double)prec / FLINT_BITS;
    return products * words * sqrt(words);
}

bool enclosures_apply_to(Layer *layer, Event event) {
    return layer_apply(layer, event);
}

static double apply_by_kernels(Enclosures *enclosures, Event event) {
    Layer *layer = &enclosures->layer;
    layer_aim(layer, event);
    layer->arith.prec =
        event_kind(event) == EVENT_REVERSE
            ? enclosures->prec
            : useful_precision(enclosures, layer->struck.items, layer->struck.count);
    bool changed = enclosures_apply_to(layer, event);
    for (size_t i = 0; changed && i < layer->struck.count; i++)
        for (int side = 0; side < contact_balls(layer->world, layer->struck.items[i]); side++)
            assess(enclosures, contact_side(layer->struck.items[i], side));
    double products = PRODUCTS_IN_AN_EVENT * (double)layer->struck.count +
                      PRODUCTS_IN_A_DESCENT * (double)layer->arith.descents;
    layer->arith.descents = 0;
    return work_of(products, layer->arith.prec);
}

/* The image of a later contact may have come since. */
static void apply_held(Enclosures *enclosures) {
    Layer *layer = &enclosures->layer;
    if (!enclosures->holds)
        return;
    Image image = layer->image;
    layer->image = enclosures->lone.image;
    enclosures->holds = false;
    apply_by_kernels(enclosures, event_at(EVENT_OPEN, enclosures->lone, 0, SIDE_LEFT));
    layer->image = image;
}

static bool suits_relay(const Enclosures *enclosures, Event head) {
    const Layer *layer = &enclosures->layer;
    Contact pair = event_contact(head);
    return event_axis(head) == 0 && !contact_is_wall(layer->world, pair) &&
           !is_curved(layer, pair) && !contact_is_of_particles(layer->world, pair) &&
           !contact_is_rough(layer->world, pair) && !enclosures->crowded && is_zero(&layer->shift);
}

static double submit(Enclosures *enclosures) {
    slong prec = useful_precision(enclosures, &enclosures->lone, 1);
    double work = work_of(2 * PRODUCTS_IN_AN_EVENT, prec);
    if (!enclosures->relay)
        enclosures->relay = relay_new(enclosures);
    relay_submit(enclosures->relay, enclosures->lone, prec, work);
    enclosures->holds = false;
    enclosures->lone.other = 0;
    return work;
}

static void collect(Enclosures *enclosures, Contact contact) {
    for (int side = 0; side < contact_balls(enclosures->layer.world, contact); side++)
        relay_collect(enclosures->relay, contact_side(contact, side));
}

static double begin_impact(Enclosures *enclosures, Event head) {
    Layer *layer = &enclosures->layer;
    if (!world_is_elastic(layer->world))
        enclosures->crowded = follow_closely(enclosures, event_contact(head).ball);
    relay_drop_latest(enclosures->relay);
    collect(enclosures, event_contact(head));
    enclosures->lone.other = 0;
    if (event_kind(head) == EVENT_LAND || !suits_relay(enclosures, head))
        return apply_by_kernels(enclosures, head);
    enclosures->lone = event_contact(head);
    enclosures->lone.image = layer->image;
    enclosures->holds = true;
    layer->image = 0;
    return event_kind(head) == EVENT_COLLIDE ? submit(enclosures) : 0;
}

double enclosures_apply(Enclosures *enclosures, Event event) {
    Layer *layer = &enclosures->layer;
    EventKind kind = event_kind(event);
    if (kind == EVENT_IMAGE) {
        layer->image = event_image(event);
        return 0;
    }
    if (kind == EVENT_BOUNCE && enclosures->lone.other != 0)
        return submit(enclosures);
    apply_held(enclosures);
    enclosures->lone.other = 0;
    if (kind == EVENT_CLOCK) {
        layer->clock = event_time(event);
        if (!is_zero(&layer->shift))
            layer->clock -= arf_get_d(arb_midref(&layer->shift), ARF_RND_NEAR);
        return 0;
    }
    if (event_has_contact(event) && event_is_head(event))
        return begin_impact(enclosures, event);
    if (kind == EVENT_TOUCH)
        collect(enclosures, event_contact(event));
    else if (kind == EVENT_REVERSE || kind == EVENT_COLLAPSE ||
             relay_has_latest(enclosures->relay, NULL))
        relay_settle(enclosures->relay);
    return apply_by_kernels(enclosures, event);
}

void enclosures_prefetch(const Enclosures *enclosures, uint32_t ball) {
    layer_prefetch(&enclosures->layer, ball);
    __builtin_prefetch(&enclosures->qualities[ball]);
}

bool enclosures_are_relaying(const Enclosures *enclosures) {
    return relay_has_latest(enclosures->relay, NULL);
}

void enclosures_settle(Enclosures *enclosures) {
    relay_settle(enclosures->relay);
    apply_held(enclosures);
}

static bool needs_pin(const Enclosures *enclosures, const arb_t x, slong scale, const Exact *form) {
    if (!exact_is_closed(form))
        return false;
    return scale - error_exponent(x) < enclosures->prec - PIN_AFTER_BITS;
}

/* The value at the epoch of c0 + c1*t + c2*t^2/2. */
static void pin(Layer *layer, Cell *out, double epoch, const Exact *c0, const Exact *c1,
                const Exact *c2) {
    Arith *A = &layer->arith;
    Real t = add(A, from_double(A, epoch), load(&layer->shift));
    Real mean = add(A, from_exact(A, c1), mul(A, from_exact(A, c2), half(A, t)));
    store(out, add(A, from_exact(A, c0), mul(A, mean, t)));
}

void enclosures_pin(Enclosures *enclosures, uint32_t ball, const Exact *x, const Exact *v,
                    const Exact *a) {
    Body *body = &enclosures->layer.bodies[ball];
    Arith *A = &enclosures->layer.arith;
    relay_collect(enclosures->relay, ball);
    A->prec = enclosures->prec;
    A->used = 0;
    for (int k = 0; k < enclosures->layer.dimension; k++) {
        /* An exact zero lets the filter see that a ball is at rest, and kernels that it is in a
         * lane. */
        if (exact_is_zero(&v[k]) && exact_is_zero(&a[k])
                ? !arb_is_zero(&body->v[k])
                : needs_pin(enclosures, &body->v[k], enclosures->speed_scale, &v[k]))
            pin(&enclosures->layer, &body->v[k], body->epoch, &v[k], &a[k], &EXACT_ZERO);
        if (exact_is_closed(&v[k]) &&
            needs_pin(enclosures, &body->x[k], enclosures->length_scale, &x[k]))
            pin(&enclosures->layer, &body->x[k], body->epoch, &x[k], &v[k], &a[k]);
    }
    if (A->used > 0)
        assess(enclosures, ball);
}

slong enclosures_accuracy(const Enclosures *enclosures, uint32_t ball) {
    return enclosures->qualities[ball].accuracy;
}

slong enclosures_time_scale(const Enclosures *enclosures) {
    return enclosures->length_scale - enclosures->speed_scale;
}

/* Particles meet only if they are exactly in line, which the filter can see from exact doubles. */
static Approx shadow_of(const arb_t x, bool seek_exact) {
    if (seek_exact && arb_is_exact(x) && arf_bits(arb_midref(x)) <= DBL_MANT_DIG &&
        FLINT_ABS(size_exponent(x)) < DBL_MAX_EXP / 2)
        return (Approx){arf_get_d(arb_midref(x), ARF_RND_NEAR), 0};
    return approx_from_arb(x);
}

static void cast_shadow(Shadow *out, const Layer *layer, uint32_t ball, Vector x, Vector v) {
    out->epoch = layer->bodies[ball].epoch;
    for (int k = 0; k < layer->dimension; k++) {
        out->x[k] = shadow_of(x.at[k], layer->world->has_particles);
        out->v[k] = approx_from_arb(v.at[k]);
    }
}

void enclosures_plain_shadow(Shadow *out, const Layer *layer, uint32_t ball) {
    cast_shadow(out, layer, ball, vector_load(layer->bodies[ball].x, layer->dimension),
                velocity_of(layer, ball));
}

void enclosures_shadow(Shadow *out, Enclosures *enclosures, uint32_t ball) {
    Layer *layer = &enclosures->layer;
    if (is_zero(&layer->shift)) {
        enclosures_plain_shadow(out, layer, ball);
        return;
    }
    layer->arith.used = 0;
    layer->arith.prec = ANSWER_GUARD_BITS;
    Moment back = {layer->bodies[ball].epoch, neg(&layer->arith, &layer->shift)};
    cast_shadow(out, layer, ball, position_of(layer, ball, back), velocity_at(layer, ball, back));
}

void enclosures_answer(arb_t out, Enclosures *enclosures, const Question *question, slong bits) {
    enclosures_settle(enclosures);
    slong magnitude = enclosures->qualities[question->contact.ball].magnitude;
    enclosures->layer.arith.prec =
        FLINT_MIN(enclosures->prec, bits + magnitude + ANSWER_GUARD_BITS);
    if (enclosures->layer.arith.prec != enclosures->answered_at)
        enclosures->layer.joint.serial = 0;
    enclosures->answered_at = enclosures->layer.arith.prec;
    arb_set(out, layer_answer(&enclosures->layer, question));
}
