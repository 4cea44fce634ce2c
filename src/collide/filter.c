#include "collide/filter.h"

#include "number/real_approx.h"

#include "collide/kernel_meeting.h"
#include "number/quartic_scan.h"

enum { SCAN_STEPS = 24 };

/* With every kernel inlined and the dimension known, the compiler keeps the values in registers. */
#ifdef __SANITIZE_ADDRESS__
#define FLATTENED /* it would take minutes to compile */
#else
#define FLATTENED __attribute__((flatten))
#endif
#define FOR_ITS_DIMENSION(layer, call) \
    ((layer)->dimension == 2 ? (call) : ((layer)->dimension == 3 ? (call) : (abort(), (call))))
/* Most questions are about two balls on straight lines, in one image. */
#define IS_USUAL(layer, contact) \
    (!(layer)->falls && (contact).image == 0 && !contact_is_wall((layer)->world, contact))
#define FOR_ITS_KIND(layer, contact, call)                     \
    (IS_USUAL(layer, contact) ? FOR_ITS_DIMENSION(layer, call) \
                              : ((layer)->falls ? (call) : FOR_ITS_DIMENSION(layer, call)))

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

static bool is_nought(Approx x) {
    return x.mid == 0 && x.rad == 0;
}

static const Forecast NEVER = {OUTLOOK_NEVER, INFINITY, INFINITY};

/* A collision with the carrier, if there is one, comes distance/speed after a time, and the speed
 * is then positive. It is certain only on the premise that the contact does not overlap. */
typedef struct Lead {
    Outlook outlook;
    Approx distance, speed;
} Lead;

static const Lead NO_LEAD = {.outlook = OUTLOOK_NEVER};

static Lead lead_of(Approx distance, Approx speed, bool certain) {
    return (Lead){certain ? OUTLOOK_CERTAIN : OUTLOOK_POSSIBLE, distance, speed};
}

/* Where the speed's sign is in doubt, the least distance over the greatest speed is still a lower
 * bound. */
static Forecast forecast_from(double from, Lead lead) {
    Approx start = {from, 0};
    if (lead.outlook != OUTLOOK_CERTAIN || approx_sign(lead.speed) != SIGN_POSITIVE) {
        Approx distance = {fmax(0, approx_lower(lead.distance)), 0};
        Approx soonest = approx_div(distance, (Approx){approx_upper(lead.speed), 0});
        return (Forecast){lead.outlook, fmax(from, approx_lower(approx_add(start, soonest))),
                          INFINITY};
    }
    Approx time = approx_add(start, approx_div(lead.distance, lead.speed));
    double early = approx_lower(time);
    return (Forecast){OUTLOOK_CERTAIN, early > from ? early : from, approx_upper(time)};
}

/* Where a ball may be on the far side, the root must also be ahead, and within the edges. */
static __attribute__((noinline)) Forecast forecast_sided(Filter *filter, Contact contact, Lead lead,
                                                         double from, double to) {
    if (approx_sign(lead.distance) == SIGN_NEGATIVE)
        return NEVER;
    if (approx_sign(lead.speed) != SIGN_POSITIVE)
        return forecast_from(from, lead_of(lead.distance, lead.speed, false));
    Approx time = approx_add((Approx){from, 0}, approx_div(lead.distance, lead.speed));
    Along along = filter_along(filter, contact, time);
    if (along == ALONG_BEYOND)
        return NEVER;
    return forecast_from(from, lead_of(lead.distance, lead.speed,
                                       lead.outlook == OUTLOOK_CERTAIN && along == ALONG_WITHIN &&
                                           approx_lower(time) > to));
}

static Lead lead_to_wall(Layer *layer, Contact contact, double from) {
    Moment origin = moment_at(&layer->arith, from);
    Approx rate = wall_rate(layer, contact, origin);
    if (approx_sign(rate) == SIGN_POSITIVE)
        return NO_LEAD;
    return lead_of(wall_clearance(layer, contact, origin), approx_neg(rate),
                   approx_sign(rate) == SIGN_NEGATIVE);
}

/* A ball that is drawn to a wall, and is in front of it but not held, is sure to meet it. One that
 * is drawn away has a rate that grows with time, as b does for a pair. The roots are those of
 * wall_delay. */
static Lead lead_in_fall(Layer *layer, Contact contact, Sign sign, double from, double to) {
    Arith *A = &layer->arith;
    Approx u = wall_rate(layer, contact, moment_at(A, from));
    if (sign == SIGN_POSITIVE && approx_sign(u) == SIGN_POSITIVE)
        return NO_LEAD;
    Approx h = wall_clearance(layer, contact, moment_at(A, from));
    Approx pull = wall_pull(layer, contact);
    Approx d = wall_course(A, h, u, pull);
    if (approx_sign(d) == SIGN_NEGATIVE &&
        (sign == SIGN_POSITIVE || contact_is_two_sided(layer->world, contact)))
        return NO_LEAD;
    bool certain =
        sign == SIGN_NEGATIVE
            ? approx_sign(d) == SIGN_POSITIVE || !contact_is_two_sided(layer->world, contact)
            : approx_sign(d) == SIGN_POSITIVE &&
                  approx_sign(wall_rate(layer, contact, moment_at(A, to))) == SIGN_NEGATIVE;
    if (sign == SIGN_NEGATIVE && approx_sign(u) != SIGN_NEGATIVE)
        return lead_of(add(A, u, root(A, d)), neg(A, pull), certain);
    return lead_of(twice(A, h), sub(A, root(A, d), u), certain);
}

/* Whether two balls share, exactly and for ever, all their coordinates but one. */
static bool share_a_line(const Layer *layer, Contact pair) {
    if (pair.image != 0)
        return false;
    const Body *a = &layer->bodies[pair.ball];
    const Body *b = &layer->bodies[pair.other];
    int shared = 0;
    for (int k = 0; k < layer->dimension; k++)
        shared += a->x[k].mid == b->x[k].mid && a->x[k].rad == 0 && b->x[k].rad == 0 &&
                  is_nought(a->v[k]) && is_nought(b->v[k]) &&
                  (!layer->falls || is_nought(layer->falls[pair.ball].a[k]));
    return shared == layer->dimension - 1;
}

/* A ball in a hollow meets it at the larger root, in the forms of second_root. */
static Lead lead_in_hollow(Layer *layer, Contact contact, Approach q) {
    Arith *A = &layer->arith;
    Approx d = discriminant(A, q, false);
    bool certain = approx_sign(d) == SIGN_POSITIVE;
    if (approx_sign(d) == SIGN_NEGATIVE && contact_is_two_sided(layer->world, contact))
        return NO_LEAD;
    return approx_sign(q.b) == SIGN_POSITIVE
               ? lead_of(neg(A, q.c), add(A, q.b, root(A, d)), certain)
               : lead_of(sub(A, root(A, d), q.b), q.a, certain);
}

/* b grows with time, at the rate a. So balls that recede at `from` do so ever after, and balls that
 * approach at `to` do so all the while before. The first root is c/(sqrt(D) - b). Particles meet
 * only if D is zero. */
static Lead lead_of_pair(Layer *layer, Contact pair, double from, double to) {
    Arith *A = &layer->arith;
    Moment origin = moment_at(A, from);
    Approach q = approach_of(A, separation(layer, pair, origin),
                             relative_velocity(layer, pair, origin), reach_of(layer, pair));
    if (contact_is_hollow(layer->world, pair))
        return lead_in_hollow(layer, pair, q);
    if (approx_sign(q.b) == SIGN_POSITIVE)
        return NO_LEAD;
    Approx d = discriminant(A, q, false);
    if (approx_sign(d) == SIGN_NEGATIVE)
        return NO_LEAD;
    bool closing = approx_sign(add(A, q.b, mul(A, q.a, time_since(A, moment_at(A, to), from)))) ==
                   SIGN_NEGATIVE;
    if (contact_is_of_particles(layer->world, pair))
        return lead_of(neg(A, q.b), q.a, closing && share_a_line(layer, pair));
    return lead_of(q.c, sub(A, root(A, d), q.b), closing && approx_sign(d) == SIGN_POSITIVE);
}

/* Which root it is, is left to finer forms. */
static __attribute__((noinline)) Forecast forecast_curve(Layer *layer, Contact pair, double from) {
    Arith *A = &layer->arith;
    Approx at = {0, 0};
    Approx end = {0, 0};
    bool hollow = contact_is_hollow(layer->world, pair);
    Quartic f = gap_curve(layer, pair, moment_at(A, from));
    if (quartic_scan(A, hollow ? quartic_negated(A, f) : f, hollow ? SIGN_NEGATIVE : SIGN_POSITIVE,
                     contact_is_two_sided(layer->world, pair) ? START_UNSURE : START_CLEAR, &at,
                     &end, SCAN_STEPS) == SCAN_CLEAR)
        return NEVER;
    return (Forecast){OUTLOOK_POSSIBLE, fmax(from, approx_lower(add(A, from_double(A, from), at))),
                      INFINITY};
}

FLATTENED Forecast filter_forecast(Filter *filter, Contact contact, Sign pull, double from,
                                   double to) {
    Layer *layer = &filter->layer;
    bool flat = contact_is_flat(layer->world, contact);
    if (!flat && is_curved(layer, contact))
        return forecast_curve(layer, contact, from);
    Lead lead = !flat ? FOR_ITS_KIND(layer, contact, lead_of_pair(layer, contact, from, to))
                : pull == SIGN_ZERO
                    ? FOR_ITS_KIND(layer, contact, lead_to_wall(layer, contact, from))
                    : FOR_ITS_DIMENSION(layer, lead_in_fall(layer, contact, pull, from, to));
    if (lead.outlook == OUTLOOK_NEVER)
        return NEVER;
    return contact_is_two_sided(layer->world, contact)
               ? forecast_sided(filter, contact, lead, from, to)
               : forecast_from(from, lead);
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
    Approx extent = approx_add(layer->bodies[ball].radius, (Approx){margin, 0});
    Box box = {0};
    for (int k = 0; k < centre.dimension; k++) {
        box.low[k] = approx_lower(approx_sub(centre.at[k], extent));
        box.high[k] = approx_upper(approx_add(centre.at[k], extent));
    }
    return box;
}

double filter_speed(Filter *filter, uint32_t ball, Approx when) {
    Arith *A = &filter->layer.arith;
    Vector v = velocity_at(&filter->layer, ball, moment_within(when));
    return approx_upper(root(A, dot(A, v, v)));
}

double filter_radius(const Filter *filter, uint32_t ball) {
    return approx_upper(filter->layer.bodies[ball].radius);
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

bool filter_is_resting(const Filter *filter, uint32_t ball) {
    const Layer *layer = &filter->layer;
    bool resting = true;
    for (int k = 0; resting && k < layer->dimension; k++)
        resting = is_nought(layer->bodies[ball].v[k]) &&
                  (!layer->falls || is_nought(layer->falls[ball].a[k]));
    return resting;
}
