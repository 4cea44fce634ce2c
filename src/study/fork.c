#include "study/fork.h"

#include "collide/cluster.h"

enum { FORK_MAX_SIZE = 20000, FORK_WORK = 2000000000, UNIT_BITS = 50, MOST_BASE = 1 << 16 };

/* A change in the rate of one contact, for a bounce at another with a rate of 1. */
typedef struct Coupling {
    size_t from, to;
    Exact value;
} Coupling;

typedef struct Builder {
    Fork *fork;
    size_t dimension;
    Exact *normals;
    Exact *rates;
    Exact *impulses; /* of a bounce at each contact, for a rate of 1 */
    LIST(Coupling) couplings;
    Field field;
} Builder;

static void builder_clear(Builder *builder) {
    for (size_t i = 0; i < builder->couplings.count; i++)
        exact_clear(&builder->couplings.items[i].value);
    free(builder->couplings.items);
    exact_array_free(builder->normals, builder->fork->count * builder->dimension);
    exact_array_free(builder->rates, builder->fork->count);
    exact_array_free(builder->impulses, builder->fork->count);
    field_clear(&builder->field);
}

/* Adds what the velocity of one side of a contact gives to its rate. */
static void add_rate(Exact *rate, Builder *builder, size_t contact, int side, const Exact *v) {
    EXACT_LOCAL(term);
    for (size_t k = 0; k < builder->dimension; k++) {
        exact_mul(&term, &builder->normals[contact * builder->dimension + k], &v[k],
                  &builder->field);
        (side ? exact_add : exact_sub)(rate, rate, &term, &builder->field);
    }
}

/* The impulse is -(1 + e) r/(1/m1 + 1/m2) along the normal on the second, and against it on the
 * first. */
static void find_kicks(Builder *builder, size_t index) {
    const carom_world *world = builder->fork->world;
    Prong *prong = &builder->fork->prongs[index];
    Field *field = &builder->field;
    int balls = contact_balls(world, prong->contact);
    EXACT_LOCAL(mobility);
    EXACT_LOCAL(share);
    Exact *impulse = &builder->impulses[index];
    contact_restitution_value(impulse, world, prong->contact, field);
    exact_sub(impulse, &EXACT_SMALL(-1), impulse, field);
    for (int side = 0; side < balls; side++) {
        world_mobility(&share, world, contact_side(prong->contact, side), field);
        exact_add(&mobility, &mobility, &share, field);
    }
    exact_div(impulse, impulse, &mobility, field);
    for (int side = 0; side < balls; side++) {
        world_mobility(&share, world, contact_side(prong->contact, side), field);
        exact_mul(&share, &share, impulse, field);
        if (side == 0)
            exact_neg(&share, &share);
        for (size_t k = 0; k < builder->dimension; k++)
            exact_mul(&prong->kicks[side][k], &share,
                      &builder->normals[index * builder->dimension + k], field);
    }
}

static void couple(Builder *builder, size_t from, size_t to) {
    const Fork *fork = builder->fork;
    Coupling coupling = {from, to, EXACT_ZERO};
    contact_coupling(&coupling.value, fork->world, fork->prongs[from].contact,
                     builder->normals + from * builder->dimension, fork->prongs[to].contact,
                     builder->normals + to * builder->dimension, &builder->field);
    if (exact_is_zero(&coupling.value))
        return;
    exact_mul(&coupling.value, &coupling.value, &builder->impulses[from], &builder->field);
    exact_unmask_rational(&coupling.value, &builder->field);
    LIST_PUSH(builder->couplings, coupling);
}

static bool read_contact(Builder *builder, const Impact *impact, size_t index) {
    const Member *member = &impact->members.items[index];
    Forms *forms = impact->state->forms;
    builder->fork->prongs[index].contact = member->contact;
    for (size_t k = 0; k < builder->dimension; k++) {
        Exact *normal = &builder->normals[index * builder->dimension + k];
        Question question = impact_question(impact, member, ASK_NORMAL, (int)k);
        forms_answer(normal, forms, &question);
        if (!exact_is_closed(normal))
            return false;
    }
    SCOPED(flight_clear) Flight now = {0};
    for (int side = 0; side < contact_balls(impact->state->world, member->contact); side++) {
        uint32_t ball = contact_side(member->contact, side);
        for (int k = 0; k < (int)builder->dimension; k++)
            forms_answer(&now.v[k], forms,
                         &(Question){ASK_VELOCITY, &impact->state->now,
                                     .contact = contact_alone(ball), .axis = k});
        add_rate(&builder->rates[index], builder, index, side, now.v);
    }
    if (contact_is_wall(impact->state->world, member->contact))
        add_rate(&builder->rates[index], builder, index, 1,
                 contact_fixed_velocity(impact->state->world, member->contact, 1));
    return exact_is_closed(&builder->rates[index]);
}

/* Measures the rates in units of the closing speed of `reference`. */
static void rescale(Builder *builder, size_t reference) {
    Fork *fork = builder->fork;
    EXACT_LOCAL(speed);
    exact_neg(&speed, &builder->rates[reference]);
    for (size_t i = 0; i < fork->count; i++) {
        exact_div(&builder->rates[i], &builder->rates[i], &speed, &builder->field);
        exact_unmask_rational(&builder->rates[i], &builder->field);
        for (int side = 0; side < contact_balls(fork->world, fork->prongs[i].contact); side++)
            for (size_t k = 0; k < builder->dimension; k++)
                exact_mul(&fork->prongs[i].kicks[side][k], &fork->prongs[i].kicks[side][k], &speed,
                          &builder->field);
    }
}

/* The least common multiple of `base` and the denominator of x, if that is small. */
static ulong widen(ulong base, const Exact *x) {
    if (!exact_is_rational(x) || fmpz_cmp_ui(&x->rational.den, MOST_BASE) > 0)
        return base;
    ulong denominator = fmpz_get_ui(&x->rational.den);
    ulong multiple = base / n_gcd(base, denominator) * denominator;
    return multiple <= MOST_BASE ? multiple : base;
}

/* Any unit is correct. Denominators come from the first rates and from products of couplings, so
 * this one keeps the most values in their tokens. */
static int64_t choose_unit(const Builder *builder) {
    ulong unit = 1;
    ulong base = 2;
    for (size_t i = 0; i < builder->fork->count; i++)
        unit = widen(unit, &builder->rates[i]);
    for (size_t i = 0; i < builder->couplings.count; i++)
        base = widen(base, &builder->couplings.items[i].value);
    while (unit <= ((ulong)1 << UNIT_BITS) / base)
        unit *= base;
    return (int64_t)unit;
}

static bool make_tokens(Builder *builder) {
    Fork *fork = builder->fork;
    fork->values.unit = choose_unit(builder);
    bool sound = true;
    for (size_t i = 0; i < fork->count; i++) {
        fork->start[i] = values_token(&fork->values, &builder->rates[i]);
        sound = sound && fork->start[i] != NO_TOKEN;
    }
    for (size_t i = 0; i < builder->couplings.count; i++) {
        const Coupling *coupling = &builder->couplings.items[i];
        Link link = {coupling->to, values_factor(&fork->values, &coupling->value)};
        LIST_PUSH(fork->prongs[coupling->from].links, link);
        sound = sound && link.factor.token != NO_TOKEN;
    }
    return sound;
}

static bool find_wedges(Fork *fork, const Impact *impact) {
    fork->confined = cluster_is_confined(impact);
    for (size_t i = 0; fork->confined && i < fork->count; i++) {
        Verdict wedged = cluster_is_wedged(impact, &impact->members.items[i]);
        if (wedged == VERDICT_UNKNOWN)
            return false;
        fork->prongs[i].wedged = wedged == VERDICT_YES;
    }
    return true;
}

bool fork_init(Fork *fork, const Impact *impact, Budget *budget) {
    const carom_world *world = impact->state->world;
    size_t count = impact->members.count;
    *fork = (Fork){.world = world,
                   .count = count,
                   .prongs = memory_new(count, sizeof(Prong)),
                   .start = memory_new(count, sizeof(Token))};
    values_init(&fork->values, &world->scope.field, 1, budget);
    SCOPED(builder_clear)
    Builder builder = {.fork = fork,
                       .dimension = (size_t)world->dimension,
                       .normals = exact_array_new(count * (size_t)world->dimension),
                       .rates = exact_array_new(count),
                       .impulses = exact_array_new(count),
                       .field = field_derive(&world->scope.field, FORK_MAX_SIZE, FORK_WORK)};
    size_t closing = 0;
    for (size_t i = 0; i < count; i++) {
        if (world->is_damped || contact_is_rough(world, impact->members.items[i].contact) ||
            !read_contact(&builder, impact, i))
            return false;
        find_kicks(&builder, i);
    }
    for (size_t from = 0; from < count; from++)
        for (size_t to = 0; to < count; to++)
            couple(&builder, from, to);
    while (impact->members.items[closing].motion != MOTION_CLOSING)
        closing++;
    rescale(&builder, closing);
    return make_tokens(&builder) && find_wedges(fork, impact);
}

void fork_clear(Fork *fork) {
    for (size_t i = 0; i < fork->count; i++) {
        free(fork->prongs[i].links.items);
        for (int k = 0; k < 2 * MAX_DIMENSION; k++)
            exact_clear(&fork->prongs[i].kicks[k / MAX_DIMENSION][k % MAX_DIMENSION]);
    }
    values_clear(&fork->values);
    free(fork->prongs);
    free(fork->start);
}
