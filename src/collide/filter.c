#include "collide/filter.h"

#include "number/real_approx.h"

#include "collide/kernel_flight.h"

/* With every kernel inlined and the dimension known, the compiler keeps the values in registers. */
#define FLATTENED __attribute__((flatten))
#define FOR_ITS_DIMENSION(layer, call) \
    ((layer)->dimension == 2 ? (call) : ((layer)->dimension == 3 ? (call) : (abort(), (call))))

struct Filter {
    Layer layer;
};

Filter *filter_new(const carom_world *world, const Flight *start) {
    Filter *filter = memory_new(1, sizeof *filter);
    layer_init(&filter->layer, world, start);
    return filter;
}

void filter_free(Filter *filter) {
    layer_clear(&filter->layer);
    free(filter);
}

void filter_set(Filter *filter, uint32_t ball, const Shadow *shadow) {
    Body *body = &filter->layer.bodies[ball];
    for (int k = 0; k < filter->layer.dimension; k++) {
        body->x[k] = shadow->x[k];
        body->v[k] = shadow->v[k];
    }
    body->epoch = shadow->epoch;
}

static Moment moment_within(Approx when) {
    return (Moment){when.mid, {0, when.rad}};
}

FLATTENED Approx filter_answer(Filter *filter, const Question *question) {
    if (question->quantity == ASK_TIME)
        return question->at->when;
    if (question->quantity == ASK_DELAY)
        return approx_sub(question->at->when, question->since->when);
    if (question->quantity == ASK_JOINT_SLACK)
        return APPROX_UNKNOWN;
    Question about_flight = *question;
    if (question->quantity == ASK_TOUCH_RATE)
        about_flight.quantity = ASK_RATE;
    Layer *layer = &filter->layer;
    return FOR_ITS_DIMENSION(
        layer, answer_about_contact(layer, &about_flight, moment_within(question->at->when)));
}

static const Forecast NEVER = {OUTLOOK_NEVER, INFINITY, INFINITY};

/* A collision, if there is one, comes distance/speed after `from`, and the speed is then positive.
 * Where the speed's sign is in doubt, the least distance over the greatest speed is still a lower
 * bound. */
static Forecast forecast_from(double from, Approx distance, Approx speed, bool certain) {
    Approx start = {from, 0};
    if (!certain || approx_sign(speed) != SIGN_POSITIVE) {
        distance = (Approx){fmax(0, approx_lower(distance)), 0};
        Approx soonest = approx_div(distance, (Approx){approx_upper(speed), 0});
        double early = fmax(from, approx_lower(approx_add(start, soonest)));
        return (Forecast){certain ? OUTLOOK_CERTAIN : OUTLOOK_POSSIBLE, early, INFINITY};
    }
    Approx time = approx_add(start, approx_div(distance, speed));
    double early = approx_lower(time);
    return (Forecast){OUTLOOK_CERTAIN, early > from ? early : from, approx_upper(time)};
}

static Forecast forecast_wall(Layer *layer, Contact contact, double from) {
    Approx rate = wall_rate(layer, contact);
    if (approx_sign(rate) == SIGN_POSITIVE)
        return NEVER;
    return forecast_from(from, wall_clearance(layer, contact, moment_at(&layer->arith, from)),
                         approx_neg(rate), approx_sign(rate) == SIGN_NEGATIVE);
}

/* b grows with time, at the rate a. So balls that recede at `from` do so ever after, and balls that
 * approach at `to` do so all the while before. The first root is c/(sqrt(D) - b). */
static Forecast forecast_pair(Layer *layer, Contact pair, double from, double to) {
    Arith *A = &layer->arith;
    Approach q = approach_of(A, separation(layer, pair, moment_at(A, from)),
                             relative_velocity(layer, pair), reach_of(layer, pair));
    if (approx_sign(q.b) == SIGN_POSITIVE)
        return NEVER;
    Approx d = discriminant(A, q);
    if (approx_sign(d) == SIGN_NEGATIVE)
        return NEVER;
    Approx final_b = add(A, q.b, mul(A, q.a, time_since(A, moment_at(A, to), from)));
    return forecast_from(from, q.c, sub(A, root(A, d), q.b),
                         approx_sign(d) == SIGN_POSITIVE && approx_sign(final_b) == SIGN_NEGATIVE);
}

FLATTENED Forecast filter_forecast(Filter *filter, Contact contact, double from, double to) {
    Layer *layer = &filter->layer;
    return contact_is_wall(layer->world, contact)
               ? FOR_ITS_DIMENSION(layer, forecast_wall(layer, contact, from))
               : FOR_ITS_DIMENSION(layer, forecast_pair(layer, contact, from, to));
}

FLATTENED Box filter_sweep(Filter *filter, uint32_t ball, Approx when, double margin) {
    Layer *layer = &filter->layer;
    Vector centre = position_of(layer, ball, moment_within(when));
    Approx extent = approx_add(layer->bodies[ball].radius, (Approx){margin, 0});
    Box box = {0};
    for (int k = 0; k < centre.dimension; k++) {
        box.low[k] = approx_lower(approx_sub(centre.at[k], extent));
        box.high[k] = approx_upper(approx_add(centre.at[k], extent));
    }
    return box;
}

double filter_radius(const Filter *filter, uint32_t ball) {
    return approx_upper(filter->layer.bodies[ball].radius);
}

double filter_speed(const Filter *filter, uint32_t ball) {
    double speed = 0;
    for (int k = 0; k < filter->layer.dimension; k++) {
        Approx v = filter->layer.bodies[ball].v[k];
        speed = fabs(v.mid) + v.rad <= speed ? speed : fabs(v.mid) + v.rad;
    }
    return speed;
}

bool filter_is_resting(const Filter *filter, uint32_t ball) {
    bool resting = true;
    for (int k = 0; k < filter->layer.dimension; k++) {
        Approx v = filter->layer.bodies[ball].v[k];
        resting = resting && v.mid == 0 && v.rad == 0;
    }
    return resting;
}
