/* A collision is submitted only once its balls are collected, so those on the conveyor share no
 * ball. When each is collected depends on the collisions alone, and never on the threads. */
#include "base/conveyor.h"
#include "collide/enclosures_parts.h"
#include "collide/oblique.h"
#include "collide/porter.h"

enum {
    BALLS_FOR_HAND = 4,
    MOST_HANDS = 8,
    CONSTANT_STEP = 256 /* bits; see weigh */
};

/* Some milliseconds, before which helpers would not repay their start. */
static const double WORK_BEFORE_HELP = 2e6;

typedef struct Order {
    _Alignas(CACHE_LINE) Contact pair;
    double clock;
    slong prec;
    bool shadowed;
    bool restored; /* it comes from a snapshot, with its result */
} Order;

typedef struct Result {
    _Alignas(CACHE_LINE) Quality qualities[2];
    Shadow shadows[2];
} Result;

typedef struct Job {
    Order order;
    Result result;
    _Alignas(CACHE_LINE) Cell delay;
    Cell apart[MAX_DIMENSION];
} Job;

enum { SOURCES = 4 };

/* The constants of a collision, and what they were made from. */
typedef struct Constants {
    slong prec;
    const Cell *sources[SOURCES];
    Coefficient restitution;
    Cell reach_squared, weights[2];
    bool alike;
} Constants;

/* What a thread has to itself. Its layer shares the balls and the world's numbers. */
typedef struct Hand {
    _Alignas(CACHE_LINE) Layer layer;
    const Enclosures *enclosures;
    Bench bench;
    Constants constants;
    Cell offset[MAX_DIMENSION];
} Hand;

/* Helpers read the first lines, which the run seldom writes. */
struct Relay {
    Job jobs[CONVEYOR_SLOTS];
    Hand *hands[MOST_HANDS];
    _Alignas(CACHE_LINE) Conveyor *conveyor;
    size_t submitted, collected;
    uint8_t *slots; /* for each ball: one more than the slot of its job, or 0 */
    Enclosures *enclosures;
    double work;
    bool has_latest;
};

/* They are kept for the next collision. Their precision depends on this one alone, so it is the
 * same whichever hand takes it. */
static const Constants *weigh(Hand *hand, Contact pair, slong prec) {
    Layer *layer = &hand->layer;
    Arith *A = &layer->arith;
    Constants *kept = &hand->constants;
    A->prec = (prec / CONSTANT_STEP + 2) * CONSTANT_STEP;
    const Body *first = &layer->bodies[pair.ball];
    const Body *second = &layer->bodies[pair.other];
    const Cell *sources[SOURCES] = {first->radius, second->radius, first->mass, second->mass};
    Coefficient restitution = contact_restitution(layer->world, pair);
    if (kept->prec == A->prec && memcmp(kept->sources, sources, sizeof sources) == 0 &&
        memcmp(&kept->restitution, &restitution, sizeof restitution) == 0)
        return kept;
    kept->prec = A->prec;
    kept->restitution = restitution;
    memcpy(kept->sources, sources, sizeof sources);
    Masses masses = masses_of(layer, pair);
    Rebound law = rebound_at(layer, pair);
    store(&kept->reach_squared, square(A, reach_of(layer, pair)));
    Real share = over(A, rebounded(A, law, from_double(A, 1)),
                      mul(A, load(&kept->reach_squared), add(A, masses.first, masses.second)));
    store(&kept->weights[0], mul(A, masses.second, share));
    store(&kept->weights[1], mul(A, masses.first, share));
    kept->alike = arb_equal(&kept->weights[0], &kept->weights[1]);
    return kept;
}

static bool collide_at_once(Hand *hand, Job *job) {
    Layer *layer = &hand->layer;
    Contact pair = job->order.pair;
    layer->arith.used = 0;
    const Constants *constants = weigh(hand, pair, job->order.prec);
    Oblique oblique = {layer->dimension,          .reach_squared = &constants->reach_squared,
                       .clock = job->order.clock, .prec = job->order.prec,
                       .delay = &job->delay,      .apart = job->apart};
    if (pair.image != 0) {
        vector_store(hand->offset, shifted(layer, vector_zero(layer), pair.image));
        oblique.offset = hand->offset;
    }
    for (int side = 0; side < 2; side++) {
        uint32_t ball = contact_side(pair, side);
        Body *body = &layer->bodies[ball];
        oblique.movers[side] = (Mover){body->x, body->v, layer->falls ? layer->falls[ball].a : NULL,
                                       body->epoch, &constants->weights[side && !constants->alike]};
    }
    if (!oblique_collide(&oblique, &hand->bench))
        return false;
    layer->bodies[pair.ball].epoch = layer->bodies[pair.other].epoch = job->order.clock;
    return true;
}

static void collide_by_kernels(Layer *layer, Job *job) {
    layer->arith.prec = job->order.prec;
    layer->clock = job->order.clock;
    layer->image = job->order.pair.image;
    enclosures_apply_to(layer, event_at(EVENT_COLLIDE, job->order.pair, 0, SIDE_LEFT));
    store(&job->delay, load(&layer->now.delay));
    vector_store(job->apart, vector_load(layer->touches.items[0].apart, layer->dimension));
}

static void do_job(void *context, size_t number, size_t slot) {
    Relay *relay = context;
    Hand *hand = relay->hands[number];
    Job *job = &relay->jobs[slot];
    if (job->order.restored)
        return;
    if (!collide_at_once(hand, job))
        collide_by_kernels(&hand->layer, job);
    for (int side = 0; side < 2; side++) {
        uint32_t ball = contact_side(job->order.pair, side);
        job->result.qualities[side] = enclosures_assess(hand->enclosures, ball);
        if (job->order.shadowed)
            enclosures_plain_shadow(&job->result.shadows[side], &hand->layer, ball);
    }
}

/* All-zero bytes are an initialised cell. */
static Hand *hand_new(const Enclosures *enclosures) {
    const Layer *shared = &enclosures->layer;
    Hand *hand = memory_new_aligned(1, sizeof *hand);
    Layer *layer = &hand->layer;
    hand->enclosures = enclosures;
    layer->world = shared->world;
    layer->dimension = shared->dimension;
    layer->bodies = shared->bodies;
    layer->falls = shared->falls;
    layer->restitutions = shared->restitutions;
    memcpy(layer->period, shared->period, sizeof layer->period);
    return hand;
}

static void hand_free(Hand *hand) {
    layer_clear_impact(&hand->layer);
    arith_clear(&hand->layer.arith);
    bench_clear(&hand->bench);
    cells_clear(hand->constants.weights, 2);
    cell_clear(&hand->constants.reach_squared);
    cells_clear(hand->offset, MAX_DIMENSION);
    free(hand);
}

Relay *relay_new(Enclosures *enclosures) {
    Relay *relay = memory_new_aligned(1, sizeof *relay);
    relay->enclosures = enclosures;
    relay->hands[0] = hand_new(enclosures);
    relay->conveyor = conveyor_new(do_job, relay);
    relay->slots = memory_new(enclosures->layer.world->ball_count, sizeof *relay->slots);
    return relay;
}

void relay_free(Relay *relay) {
    if (!relay)
        return;
    conveyor_free(relay->conveyor);
    for (size_t i = 0; i < MOST_HANDS && relay->hands[i]; i++)
        hand_free(relay->hands[i]);
    for (size_t i = 0; i < CONVEYOR_SLOTS; i++) {
        cell_clear(&relay->jobs[i].delay);
        cells_clear(relay->jobs[i].apart, MAX_DIMENSION);
    }
    free(relay->slots);
    free(relay);
}

static void hire(Relay *relay) {
    const Enclosures *enclosures = relay->enclosures;
    size_t count = FLINT_MIN(enclosures->layer.world->ball_count / BALLS_FOR_HAND,
                             (size_t)FLINT_MIN(enclosures->threads, MOST_HANDS));
    for (size_t i = 1; i < count; i++)
        relay->hands[i] = hand_new(enclosures);
    if (count > 1)
        conveyor_hire(relay->conveyor, count - 1);
}

static void collect_oldest(Relay *relay) {
    Enclosures *enclosures = relay->enclosures;
    const Job *job = &relay->jobs[relay->collected % CONVEYOR_SLOTS];
    conveyor_take(relay->conveyor, relay->collected++);
    for (int side = 0; side < 2; side++) {
        uint32_t ball = contact_side(job->order.pair, side);
        relay->slots[ball] = 0;
        enclosures->qualities[ball] = job->result.qualities[side];
        if (job->order.shadowed)
            enclosures->recipient.receive(enclosures->recipient.context, ball,
                                          &job->result.shadows[side],
                                          job->result.qualities[side].accuracy);
    }
}

/* With no helper, a job waits for a turn of the conveyor, and its digits can arrive meanwhile. */
static void prefetch_digits(const Layer *layer, Contact pair) {
    enum { MOST_LIMBS = 32 };
    for (int side = 0; side < 2; side++) {
        const Body *body = &layer->bodies[contact_side(pair, side)];
        for (int i = 0; i < 2 * layer->dimension; i++) {
            const arf_struct *number = arb_midref(&(i % 2 ? body->v : body->x)[i / 2]);
            if (ARF_HAS_PTR(number) && ARF_SIZE(number) <= MOST_LIMBS)
                memory_prefetch(ARF_PTR_D(number), (size_t)ARF_SIZE(number) * sizeof(mp_limb_t));
        }
    }
}

void relay_submit(Relay *relay, Contact pair, slong prec, double work) {
    const Enclosures *enclosures = relay->enclosures;
    if (relay->work < WORK_BEFORE_HELP && (relay->work += work) >= WORK_BEFORE_HELP)
        hire(relay);
    if (relay->submitted - relay->collected == CONVEYOR_SLOTS)
        collect_oldest(relay);
    if (!relay->hands[1])
        prefetch_digits(&enclosures->layer, pair);
    size_t slot = relay->submitted % CONVEYOR_SLOTS;
    relay->jobs[slot].order =
        (Order){pair, enclosures->layer.clock, prec, enclosures->recipient.receive != NULL, false};
    relay->slots[pair.ball] = relay->slots[pair.other] = (uint8_t)(slot + 1);
    relay->has_latest = true;
    conveyor_put(relay->conveyor, relay->submitted++);
}

void relay_collect(Relay *relay, uint32_t ball) {
    while (relay && relay->slots[ball] != 0)
        collect_oldest(relay);
}

static const Job *latest_job(const Relay *relay) {
    return &relay->jobs[(relay->submitted - 1) % CONVEYOR_SLOTS];
}

void relay_settle(Relay *relay) {
    while (relay && relay->collected < relay->submitted)
        collect_oldest(relay);
    if (!relay || !relay->has_latest)
        return;
    relay->has_latest = false;
    const Job *job = latest_job(relay);
    Layer *layer = &relay->enclosures->layer;
    layer->touch_count = 0;
    Touch *touch = new_touch(layer, job->order.pair, 0, SIDE_LEFT);
    vector_store(touch->apart, vector_load(job->apart, layer->dimension));
    store(&layer->now.delay, load(&job->delay));
    layer->now.epoch = job->order.clock;
    layer->now.known = true;
}

bool relay_has_latest(const Relay *relay, double *epoch) {
    if (relay && relay->has_latest && epoch)
        *epoch = latest_job(relay)->order.clock;
    return relay && relay->has_latest;
}

void relay_drop_latest(Relay *relay) {
    if (relay)
        relay->has_latest = false;
}

TRANSFER_KNOWS(Job, 512);

static void job_transfer(Job *job, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    int dimension = porter->world->dimension;
    porter_contact(porter, &job->order.pair);
    transfer_double(transfer, &job->order.clock);
    transfer_bool(transfer, &job->order.shadowed);
    transfer_require(transfer, !contact_is_wall(porter->world, job->order.pair) &&
                                   isfinite(job->order.clock));
    for (int side = 0; side < 2; side++) {
        Shadow *shadow = &job->result.shadows[side];
        quality_transfer(&job->result.qualities[side], transfer);
        for (int k = 0; k < dimension; k++) {
            transfer_approx(transfer, &shadow->x[k]);
            transfer_approx(transfer, &shadow->v[k]);
        }
        transfer_double(transfer, &shadow->epoch);
    }
    transfer_arb(transfer, &job->delay);
    for (int k = 0; k < dimension; k++)
        transfer_arb(transfer, &job->apart[k]);
}

/* The latest impact's job is needed even if it has been collected. */
void relay_transfer(Relay *relay, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    for (size_t number = relay->collected; number < relay->submitted; number++)
        conveyor_take(relay->conveyor, number);
    size_t waiting = relay->submitted - relay->collected;
    TRANSFER(transfer, waiting, 0, CONVEYOR_SLOTS);
    transfer_bool(transfer, &relay->has_latest);
    size_t count = FLINT_MAX(waiting, (size_t)relay->has_latest);
    size_t first = transfer->out ? relay->submitted - count : 0;
    WHILE_SOUND(transfer, i, count)
        job_transfer(&relay->jobs[(first + i) % CONVEYOR_SLOTS], porter);
    WHILE_SOUND(transfer, slot, transfer->out ? 0 : count) {
        Order *order = &relay->jobs[slot].order;
        order->restored = true;
        conveyor_put(relay->conveyor, relay->submitted++);
        conveyor_take(relay->conveyor, slot);
        relay->collected += waiting == 0;
        relay->slots[order->pair.ball] = relay->slots[order->pair.other] =
            (uint8_t)(waiting ? slot + 1 : 0);
    }
}
