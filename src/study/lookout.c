#include "study/lookout.h"

#include "study/portrait.h"

/* Balls that may go further than this many periods are left to the engine. */
enum { MOST_PERIODS = 4, DRIVEN_GAIN = 4 };

typedef struct Watch {
    Contact contact;
    /* The ball's centre, from that of another ball, or else where the wall is as it was at t = 0.
     */
    Approx place[MAX_DIMENSION];
    Approx drift[MAX_DIMENSION]; /* the velocity of a wall */
    Approx reach;                /* of a round contact, or else the ball's radius */
} Watch;

/* A ball's way over the span, from `start` to `start` + `step`. */
typedef struct Leg {
    size_t dimension;
    Approx start[MAX_DIMENSION], step[MAX_DIMENSION];
} Leg;

static bool is_positive(Approx x) {
    return approx_sign(x) == SIGN_POSITIVE;
}

static bool is_negative(Approx x) {
    return approx_sign(x) == SIGN_NEGATIVE;
}

/* The height of each end of the leg over a flat piece, along its normal. */
static void find_heights(Approx heights[2], const Leg *leg, const Piece *piece) {
    heights[0] = approx_sub(approx_dot(piece->rough_vector, leg->start, leg->dimension),
                            piece->rough_scalar);
    heights[1] = approx_add(heights[0], approx_dot(piece->rough_vector, leg->step, leg->dimension));
}

/* The gap of an edge is linear in time, so the ends of the leg decide. */
static bool stays_beyond(const Leg *leg, const carom_world *world, const Piece *piece) {
    int beyond = 0;
    for (uint32_t edge = 0; piece->edges && edge < 2; edge++) {
        Approx heights[2];
        find_heights(heights, leg, &world->pieces.items[piece->edges + edge]);
        beyond += is_negative(heights[0]) && is_negative(heights[1]);
    }
    return beyond > (piece->reflex ? 1 : 0);
}

/* A linear gap that falls to zero in the span is not negative before it, nor positive after. */
static bool misses_flat(const Leg *leg, const Piece *piece, bool behind, Approx radius) {
    Approx gaps[2];
    find_heights(gaps, leg, piece);
    for (int end = 0; end < 2; end++)
        gaps[end] = approx_sub(behind ? approx_neg(gaps[end]) : gaps[end], radius);
    return is_positive(gaps[1]) || is_negative(gaps[0]);
}

/* At a share s of the leg, the square of the distance less that of the reach is c + 2bs + as^2,
 * with a >= 0. So it is negative on one interval, whose start is a meeting from outside, and whose
 * end is one with a hollow. If c > 0, it stays positive if b > 0, if c + 2b > 0, if it has no root,
 * or if at 1 it is positive and still falling. */
static bool misses_round(const Leg *leg, Approx reach, bool hollow) {
    Approx a = approx_dot(leg->step, leg->step, leg->dimension);
    Approx b = approx_dot(leg->start, leg->step, leg->dimension);
    Approx c =
        approx_sub(approx_dot(leg->start, leg->start, leg->dimension), approx_mul(reach, reach));
    Approx linear = approx_add(c, approx_add(b, b));
    if (is_negative(hollow ? approx_add(linear, a) : c))
        return true;
    return is_positive(c) &&
           (is_positive(b) || is_positive(linear) ||
            is_positive(approx_sub(approx_mul(a, c), approx_mul(b, b))) ||
            (is_negative(approx_add(b, a)) && is_positive(approx_add(linear, a))));
}

static const Approx *velocity_in(const Approx *coordinates, const carom_world *world, size_t ball) {
    return coordinates + ball * coordinate_width(world) + world->dimension;
}

static bool is_missed(const Lookout *lookout, const Watch *watch, const Approx *after) {
    const carom_world *world = lookout->world;
    Contact contact = watch->contact;
    bool wall = contact_is_wall(world, contact);
    const Approx *own = velocity_in(after, world, contact.ball);
    const Approx *other = wall ? watch->drift : velocity_in(after, world, contact.other);
    Leg leg = {.dimension = (size_t)world->dimension};
    for (size_t k = 0; k < leg.dimension; k++) {
        leg.start[k] = watch->place[k];
        leg.step[k] = approx_mul(approx_sub(own[k], other[k]), lookout->span);
    }
    if (!wall)
        return misses_round(&leg, watch->reach, false);
    const Piece *piece = contact_piece(world, contact);
    if (stays_beyond(&leg, world, piece))
        return true;
    if (piece_is_flat(piece))
        return misses_flat(&leg, piece, contact_is_behind(world, contact), watch->reach);
    for (size_t k = 0; k < leg.dimension; k++)
        leg.start[k] = approx_sub(leg.start[k], piece->rough_vector[k]);
    return misses_round(&leg, watch->reach, piece_is_hollow(piece));
}

bool lookout_is_clear(const Lookout *lookout, const Approx *after) {
    for (size_t i = 0; i < lookout->balls.count; i++) {
        const Approx *v = velocity_in(after, lookout->world, lookout->balls.items[i]);
        for (int k = 0; k < lookout->world->dimension; k++)
            if (!(approx_upper((Approx){fabs(v[k].mid), v[k].rad}) <= lookout->speed))
                return false;
    }
    for (size_t i = 0; i < lookout->watches.count; i++)
        if (!is_missed(lookout, &lookout->watches.items[i], after))
            return false;
    return true;
}

typedef struct Scout {
    Lookout *lookout;
    const Impact *impact;
    Approx now;
    Approx *coordinates; /* with every velocity that the impact may leave */
    bool *moves;         /* for each ball */
    Box *boxes;          /* that hold each ball for the whole span */
    Sites near;
} Scout;

static Watch watch_of(const Scout *scout, Contact contact) {
    const carom_world *world = scout->lookout->world;
    size_t width = coordinate_width(world);
    Watch watch = {.contact = contact};
    for (int k = 0; k < world->dimension; k++) {
        Approx other = {0, 0};
        if (contact_is_wall(world, contact)) {
            watch.drift[k] = approx_from_exact(&contact_fixed_velocity(world, contact, 1)[k]);
            other = approx_mul(watch.drift[k], scout->now);
        } else {
            other = scout->coordinates[contact.other * width + (size_t)k];
        }
        Approx laps = {(double)image_laps(world->dimension, contact.image, k), 0};
        other = approx_add(other, approx_mul(laps, world->rough_period[k]));
        watch.place[k] = approx_sub(scout->coordinates[contact.ball * width + (size_t)k], other);
    }
    EXACT_LOCAL(reach);
    if (contact_is_flat(world, contact))
        exact_set(&reach, &world->balls[contact.ball].radius);
    else
        contact_reach(&reach, world, contact, forms_field(scout->impact->state->forms));
    watch.reach = approx_from_exact(&reach);
    return watch;
}

/* A contact of the impact touches and ends up not closing, so on straight lines it never collides
 * again, unless it is with a hollow. A particle may slide to the end of a face. */
static bool is_spent(const Impact *impact, Contact contact) {
    const carom_world *world = impact->state->world;
    return !contact_is_hollow(world, contact) &&
           !(contact_has_edges(world, contact) && world_is_particle(world, contact.ball)) &&
           bsearch(&contact, impact->members.items, impact->members.count, sizeof(Member),
                   by_contact);
}

static void consider(Scout *scout, Contact contact) {
    const carom_world *world = scout->lookout->world;
    bool moves = scout->moves[contact.ball] ||
                 (contact_is_wall(world, contact) ? contact_piece(world, contact)->moves
                                                  : scout->moves[contact.other]);
    if (!moves || !state_may_meet(scout->impact->state, contact) ||
        is_spent(scout->impact, contact))
        return;
    Watch watch = watch_of(scout, contact);
    if (!is_missed(scout->lookout, &watch, scout->coordinates))
        LIST_PUSH(scout->lookout->watches, watch);
}

static bool look_round(Scout *scout, uint32_t ball) {
    const carom_world *world = scout->lookout->world;
    const Scenery *scenery = &scout->impact->state->scenery;
    Sites *near = &scout->near;
    near->count = 0;
    for (uint32_t other = ball + 1; other < world->ball_count; other++)
        if (!images_meeting(world, other, &scout->boxes[other], &scout->boxes[ball], near))
            return false;
    size_t pairs = near->count;
    Approx when = approx_between(approx_lower(scout->now),
                                 approx_upper(approx_add(scout->now, scout->lookout->span)));
    if (!scenery_search(scenery, &scout->boxes[ball], when, near))
        return false;
    for (size_t i = 0; i < scenery->everywhere.count; i++)
        LIST_PUSH(*near, scenery->everywhere.items[i]);
    for (size_t i = 0; i < near->count; i++)
        consider(scout, i < pairs ? contact_across(ball, near->items[i].item, near->items[i].image)
                                  : contact_with_site(world, ball, near->items[i]));
    return true;
}

/* False if the ball may go round a periodic box too often. */
static bool sweep(Scout *scout, uint32_t ball) {
    const carom_world *world = scout->lookout->world;
    const Approx *x = scout->coordinates + ball * coordinate_width(world);
    Approx body = {0, approx_upper(approx_from_exact(&world->balls[ball].radius))};
    bool near = true;
    for (int k = 0; k < world->dimension; k++) {
        Approx step = approx_mul(x[world->dimension + k], scout->lookout->span);
        Approx reached =
            approx_add(approx_add(x[k], body),
                       approx_between(fmin(approx_lower(step), 0), fmax(approx_upper(step), 0)));
        scout->boxes[ball].low[k] = approx_lower(reached);
        scout->boxes[ball].high[k] = approx_upper(reached);
        scout->moves[ball] |= !exact_is_zero(&forms_v(scout->impact->state->forms, ball)[k]);
        near = near && (exact_is_zero(&world->period[k]) ||
                        reached.rad < MOST_PERIODS * world->rough_period[k].mid);
    }
    return near;
}

/* Where something does work, the energy bounds no speed. So a bound is guessed, and is checked. */
static void choose_speed(Lookout *lookout, const Impact *impact, const Approx *coordinates) {
    const carom_world *world = lookout->world;
    lookout->speed = world->is_driven ? 0 : mag_get_d(impact->top_speed);
    for (size_t i = 0; world->is_driven && i < impact->balls.count; i++)
        LIST_PUSH(lookout->balls, impact->balls.items[i]);
    for (size_t i = 0; world->is_driven && i < 2 * impact->members.count; i++) {
        Contact contact = impact->members.items[i / 2].contact;
        int side = (int)(i % 2);
        for (int k = 0; k < world->dimension; k++) {
            Approx v = contact_side_is_fixed(world, contact, side)
                           ? approx_from_exact(&contact_fixed_velocity(world, contact, side)[k])
                           : velocity_in(coordinates, world, contact_side(contact, side))[k];
            lookout->speed = fmax(lookout->speed, DRIVEN_GAIN * fabs(v.mid));
        }
    }
}

bool lookout_init(Lookout *lookout, const Impact *impact, const Approx *coordinates, Approx now,
                  Approx span) {
    const carom_world *world = impact->state->world;
    *lookout = (Lookout){.world = world, .span = span};
    choose_speed(lookout, impact, coordinates);
    Scout scout = {lookout,
                   impact,
                   now,
                   .coordinates = memory_new(coordinate_count(world), sizeof(Approx)),
                   .moves = memory_new(world->ball_count, sizeof(bool)),
                   .boxes = memory_new(world->ball_count, sizeof(Box))};
    memcpy(scout.coordinates, coordinates, coordinate_count(world) * sizeof(Approx));
    for (size_t i = 0; i < impact->balls.count; i++) {
        uint32_t ball = impact->balls.items[i];
        Approx *v = scout.coordinates + ball * coordinate_width(world) + world->dimension;
        scout.moves[ball] = true;
        for (int k = 0; k < world->dimension && !world_is_paddle(world, ball); k++)
            v[k] = (Approx){0, lookout->speed};
    }
    bool sound = true;
    for (uint32_t ball = 0; sound && ball < world->ball_count; ball++)
        sound = sweep(&scout, ball);
    for (uint32_t ball = 0; sound && ball < world->ball_count; ball++)
        sound = look_round(&scout, ball);
    void *arrays[] = {scout.coordinates, scout.moves, scout.boxes, scout.near.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
    return sound;
}

void lookout_clear(Lookout *lookout) {
    free(lookout->watches.items);
    free(lookout->balls.items);
}
