/* Whether and when a contact collides, in the filter. */
#include "collide/filter_layer.h"
#include "number/quartic_scan.h"

enum { SCAN_STEPS = 24 };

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
