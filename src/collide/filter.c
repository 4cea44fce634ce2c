#include "collide/filter_layer.h"

Filter *filter_new(const carom_world *world, Flights start) {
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

void filter_stand(Filter *filter, uint32_t ball, const Stance *stance) {
    fall_set(&filter->layer, ball, stance);
}

void filter_reverse_walls(Filter *filter, const Exact *time) {
    walls_reverse(&filter->layer, time);
}

static Moment moment_within(Approx when) {
    return (Moment){when.mid, {0, when.rad}};
}

static __attribute__((noinline)) Approx bend_of(Layer *layer, const Question *question) {
    return answer_about_curve(layer, question, moment_within(question->at->when));
}

Along filter_along(Filter *filter, Contact contact, Approx when) {
    const carom_world *world = filter->layer.world;
    if (!contact_has_edges(world, contact))
        return ALONG_WITHIN;
    Sign signs[2];
    for (uint32_t edge = 0; edge < 2; edge++)
        signs[edge] = approx_sign(wall_clearance(&filter->layer, contact_edge(world, contact, edge),
                                                 moment_within(when)));
    return piece_along(contact_piece(world, contact), signs[0], signs[1]);
}

Approx filter_wall_time(Filter *filter, Approx when) {
    return wall_time(&filter->layer, moment_within(when));
}

FLATTENED Approx filter_answer(Filter *filter, const Question *question) {
    if (question->quantity == ASK_TIME)
        return question->at->when;
    if (question->quantity == ASK_DELAY)
        return approx_sub(question->at->when, question->since->when);
    if (question->quantity == ASK_TAYLOR)
        return bend_of(&filter->layer, question);
    if (question->quantity > ASK_SPEED && question->quantity != ASK_TOUCH_RATE)
        return APPROX_UNKNOWN;
    Question about_flight = *question;
    if (question->quantity == ASK_TOUCH_RATE)
        about_flight.quantity = ASK_RATE;
    Layer *layer = &filter->layer;
    return FOR_ITS_KIND(
        layer, about_flight.contact,
        answer_about_contact(layer, &about_flight, moment_within(question->at->when)));
}

static int count_apart(Layer *layer, Contact pair, Approx when) {
    Vector dx = separation(layer, pair, moment_within(when));
    int count = 0;
    for (int k = 0; k < dx.dimension; k++)
        count += fabs(dx.at[k].mid) > dx.at[k].rad;
    return count;
}

FLATTENED bool filter_is_oblique(Filter *filter, Contact pair, Approx when) {
    return FOR_ITS_KIND(&filter->layer, pair, count_apart(&filter->layer, pair, when)) >= 2;
}

static Approx up_to(Approx x) {
    return (Approx){0, approx_upper((Approx){fabs(x.mid), x.rad})};
}

/* Restates a flight from the start of a window, and returns the window's length. */
static Approx enter_window(Layer *layer, uint32_t ball, Approx when) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[ball];
    Moment start = moment_at(A, approx_lower(when));
    vector_store(body->x, position_of(layer, ball, start));
    vector_store(body->v, velocity_at(layer, ball, start));
    body->epoch = start.epoch;
    return (Approx){approx_upper(sub(A, when, from_double(A, start.epoch))), 0};
}

void filter_sway(Filter *filter, uint32_t ball, Approx when, double sway) {
    Body *body = &filter->layer.bodies[ball];
    enter_window(&filter->layer, ball, when);
    for (int k = 0; k < filter->layer.dimension; k++)
        body->v[k] = approx_add(body->v[k], (Approx){0, sway});
}

void filter_squeeze(Filter *filter, uint32_t ball, Approx when, const Exact *direction,
                    double room) {
    Layer *layer = &filter->layer;
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[ball];
    Vector line = vector_from_exact(layer, direction);
    enter_window(layer, ball, when);
    vector_store(body->x,
                 vector_addmul(A, vector_load(body->x, layer->dimension), (Approx){0, room}, line));
    Cell *parts[] = {body->v, layer->falls ? layer->falls[ball].a : NULL};
    for (int i = 0; i < 2 && parts[i]; i++) {
        Vector part = vector_load(parts[i], layer->dimension);
        vector_store(parts[i], vector_addmul(A, part, neg(A, dot(A, part, line)), line));
    }
    /* Its acceleration is no longer that of its kind. */
    if (layer->falls)
        layer->falls[ball].kind = UINT32_MAX - ball;
}

/* No hop is faster across the wall than the present one at its end, nor higher. Damping takes the
 * velocity along the wall towards 0, from a size that gravity raises no faster than it would
 * anyway. */
void filter_hover(Filter *filter, Contact contact, Approx when) {
    Layer *layer = &filter->layer;
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[contact.ball];
    Approx span = enter_window(layer, contact.ball, when);
    Approx squared = course(layer, contact, moment_at(A, body->epoch));
    Approx height = over(A, squared, twice(A, wall_pull(layer, contact)));
    flatten(layer, contact);
    for (int k = 0; k < layer->dimension; k++) {
        Approx normal = wall_normal(layer, contact).at[k];
        Approx gain = up_to(mul(A, layer->falls[contact.ball].a[k], span));
        if (layer->world->is_damped)
            body->v[k] = add(A, body->v[k], twice(A, add(A, up_to(body->v[k]), gain)));
        body->x[k] = add(A, body->x[k], up_to(mul(A, normal, height)));
        body->v[k] = add(A, body->v[k], up_to(mul(A, normal, root(A, squared))));
    }
}

FLATTENED Box filter_sweep(Filter *filter, uint32_t ball, Approx when, double margin) {
    Layer *layer = &filter->layer;
    Arith *A = &layer->arith;
    Vector centre =
        position_of(layer, ball, layer->falls ? moment_at(A, when.mid) : moment_within(when));
    if (layer->falls) {
        Approx s = {0, when.rad};
        Vector mean = vector_addmul(A, velocity_at(layer, ball, moment_at(A, when.mid)), half(A, s),
                                    acceleration_of(layer, ball));
        centre = vector_addmul(A, centre, s, mean);
    }
    Approx extent = approx_add(*layer->bodies[ball].radius, (Approx){margin, 0});
    Box box = {0};
    for (int k = 0; k < centre.dimension; k++) {
        box.low[k] = approx_lower(approx_sub(centre.at[k], extent));
        box.high[k] = approx_upper(approx_add(centre.at[k], extent));
    }
    return box;
}

FLATTENED Glimpse filter_glimpse(Filter *filter, uint32_t ball, double time) {
    Layer *layer = &filter->layer;
    Moment moment = moment_at(&layer->arith, time);
    Glimpse glimpse = {0};
    FOR_ITS_DIMENSION(layer, vector_store(glimpse.x, position_of(layer, ball, moment)));
    FOR_ITS_DIMENSION(layer, vector_store(glimpse.v, velocity_at(layer, ball, moment)));
    if (layer->falls)
        vector_store(glimpse.a, acceleration_of(layer, ball));
    return glimpse;
}

double filter_speed(Filter *filter, uint32_t ball, Approx when) {
    Arith *A = &filter->layer.arith;
    Vector v = velocity_at(&filter->layer, ball, moment_within(when));
    return approx_upper(root(A, dot(A, v, v)));
}

double filter_radius(const Filter *filter, uint32_t ball) {
    return approx_upper(*filter->layer.bodies[ball].radius);
}

double filter_travel_time(const Filter *filter, uint32_t ball, double start, double distance) {
    const Layer *layer = &filter->layer;
    double speed = 0;
    double fall = 0;
    for (int k = 0; k < layer->dimension; k++) {
        Approx v = layer->bodies[ball].v[k];
        double a = layer->falls ? layer->falls[ball].a[k].mid : 0;
        double size =
            fabs(a == 0 ? v.mid : v.mid + a * (start - layer->bodies[ball].epoch)) + v.rad;
        speed = size <= speed ? speed : size;
        fall = fabs(a) <= fall ? fall : fabs(a);
    }
    return fall == 0 ? distance / speed
                     : 2 * distance / (speed + sqrt(speed * speed + 2 * fall * distance));
}

void filter_prefetch(const Filter *filter, uint32_t ball) {
    layer_prefetch(&filter->layer, ball);
}

bool filter_is_resting(const Filter *filter, uint32_t ball) {
    const Layer *layer = &filter->layer;
    bool resting = true;
    for (int k = 0; resting && k < layer->dimension; k++)
        resting = is_nought(layer->bodies[ball].v[k]) &&
                  (!layer->falls || is_nought(layer->falls[ball].a[k]));
    return resting;
}
