#include "collide/cluster.h"

#include "number/linear.h"

enum { CLUSTER_MAX_SIZE = 100000, CLUSTER_WORK = 2000000000, MAX_TABLE_ENTRIES = 1 << 24 };

/* The closed forms of an impact's normals, some of which may be lost. */
typedef struct Cluster {
    const Impact *impact;
    const carom_world *world;
    size_t count, dimension;
    Exact *normals;
    Field field;
} Cluster;

static Cluster cluster_of(const Impact *impact) {
    const carom_world *world = impact->state->world;
    Cluster cluster = {impact,
                       world,
                       impact->members.count,
                       (size_t)world->dimension,
                       NULL,
                       field_derive(&world->scope.field, CLUSTER_MAX_SIZE, CLUSTER_WORK)};
    cluster.normals = exact_array_new(cluster.count * cluster.dimension);
    for (size_t i = 0; i < cluster.count * cluster.dimension; i++) {
        Question normal = impact_question(impact, &impact->members.items[i / cluster.dimension],
                                          ASK_NORMAL, (int)(i % cluster.dimension));
        forms_answer(&cluster.normals[i], impact->state->forms, &normal);
    }
    return cluster;
}

static void cluster_clear(Cluster *cluster) {
    exact_array_free(cluster->normals, cluster->count * cluster->dimension);
    field_clear(&cluster->field);
}

static Contact contact_at(const Cluster *cluster, size_t index) {
    return cluster->impact->members.items[index].contact;
}

static const Exact *normal_at(const Cluster *cluster, size_t index) {
    return &cluster->normals[index * cluster->dimension];
}

static bool has_normal(const Cluster *cluster, size_t index) {
    for (size_t k = 0; k < cluster->dimension; k++)
        if (!exact_is_closed(&normal_at(cluster, index)[k]))
            return false;
    return true;
}

/* The first of the rows that a ball has in the table. */
static size_t row_of(const Cluster *cluster, uint32_t ball) {
    size_t place = 0;
    while (cluster->impact->balls.items[place] != ball)
        place++;
    return place * cluster->dimension;
}

static bool has_fixed_side(const carom_world *world, Contact contact) {
    return contact_side_is_fixed(world, contact, 0) || contact_side_is_fixed(world, contact, 1);
}

/* What a table asks the pushes at the contacts to balance. */
typedef enum Balance {
    BALANCE_WHOLE,   /* a push at one, on the cluster as one body, where only fixed sides count */
    BALANCE_EACH,    /* the same on each ball, with no work done by the fixed sides */
    BALANCE_CRUSHING /* each other, on each ball, while the fixed sides do work */
} Balance;

/* Adds a contact's push on each ball to a column. Its last row gets the fixed sides' share of the
 * rate. */
static void fill_column(Exact *column, size_t width, size_t last, Cluster *cluster, size_t index,
                        Balance balance) {
    Contact contact = contact_at(cluster, index);
    const Exact *normal = normal_at(cluster, index);
    for (int side = 0; side < 2; side++) {
        if (contact_side_is_fixed(cluster->world, contact, side)) {
            Exact *work = &column[last * width];
            if (balance != BALANCE_WHOLE)
                exact_dot(work, normal, contact_fixed_velocity(cluster->world, contact, side),
                          cluster->dimension, &cluster->field);
            if ((size_t)side == cluster->impact->state->reversals % 2)
                exact_neg(work, work);
            continue;
        }
        size_t row = balance == BALANCE_WHOLE ? 0 : row_of(cluster, contact_side(contact, side));
        for (size_t k = 0; k < cluster->dimension; k++)
            (side ? exact_neg : exact_set)(&column[(row + k) * width], &normal[k]);
    }
}

/* A contact whose normal has no closed form is left out, which can only turn a yes into a no. */
static Verdict can_balance(Cluster *cluster, size_t target, Balance balance) {
    size_t last =
        cluster->dimension * (balance == BALANCE_WHOLE ? 1 : cluster->impact->balls.count);
    size_t width = cluster->count + 1;
    size_t entries = (last + 1) * width;
    if ((balance != BALANCE_CRUSHING && !has_normal(cluster, target)) ||
        entries > MAX_TABLE_ENTRIES ||
        !footprint_lends(cluster->impact->state, (double)(entries * sizeof(Exact))))
        return VERDICT_UNKNOWN;
    Exact *table = exact_array_new(entries);
    for (size_t i = 0; i < cluster->count; i++)
        if (has_normal(cluster, i) &&
            (balance != BALANCE_WHOLE || has_fixed_side(cluster->world, contact_at(cluster, i))))
            fill_column(table + (i == target ? cluster->count : i), width, last, cluster, i,
                        balance);
    for (size_t row = 0; row <= last; row++)
        exact_neg(&table[row * width + cluster->count], &table[row * width + cluster->count]);
    if (balance == BALANCE_CRUSHING)
        exact_set_si(&table[entries - 1], -1);
    Verdict verdict =
        cone_contains(table, last + cluster->world->is_driven, cluster->count, &cluster->field);
    exact_array_free(table, entries);
    return verdict;
}

static bool has_plastic_contact(const Impact *impact) {
    for (size_t i = 0; i < impact->members.count; i++)
        if (contact_is_plastic(impact->state->world, impact->members.items[i].contact))
            return true;
    return false;
}

/* A positive multiple of the normal towards a contact's fixed side, of about length 1. */
static void rough_normal(Approx *out, const State *state, Contact contact) {
    const carom_world *world = state->world;
    bool flat = contact_is_flat(world, contact);
    double length = 0;
    for (int k = 0; k < world->dimension; k++) {
        out[k] = flat ? contact_piece(world, contact)->rough_vector[k]
                      : filter_answer(state->filter, &(Question){ASK_SEPARATION, &state->now,
                                                                 .contact = contact, .axis = k});
        length = hypot(length, out[k].mid);
    }
    bool away =
        flat ? !contact_is_behind(world, contact) : contact_side_is_fixed(world, contact, 0);
    for (int k = 0; k < world->dimension; k++)
        out[k] = approx_div(out[k], (Approx){away ? -length : length, 0});
}

/* Whether the filter shows those normals all to point along their sum, so that they can't cancel.
 * That of two particles changes as they bounce. */
static bool all_push_one_way(const Impact *impact) {
    const carom_world *world = impact->state->world;
    Approx sum[MAX_DIMENSION] = {0};
    Approx normal[MAX_DIMENSION] = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < impact->members.count; i++) {
            Contact contact = impact->members.items[i].contact;
            if (!has_fixed_side(world, contact))
                continue;
            rough_normal(normal, impact->state, contact);
            for (int k = 0; pass == 0 && k < world->dimension; k++)
                sum[k].mid += normal[k].mid;
            if (contact_is_of_particles(world, contact) ||
                (pass == 1 &&
                 approx_sign(approx_dot(normal, sum, (size_t)world->dimension)) != SIGN_POSITIVE))
                return false;
        }
    }
    return true;
}

/* Balls alone can't be wedged, because scaling them apart opens every contact between them, unless
 * they make a ring round a periodic box. So some wall pushes, and the pushes of the walls cancel. A
 * restitution of 0 can stop even a wedged ball, but not one that is being crushed. */
bool cluster_is_confined(const Impact *impact) {
    const carom_world *world = impact->state->world;
    size_t movable = 0;
    size_t walls = 0;
    for (size_t i = 0; i < impact->balls.count; i++)
        movable += !world_is_paddle(world, impact->balls.items[i]);
    for (size_t i = 0; i < impact->members.count; i++)
        walls += has_fixed_side(world, impact->members.items[i].contact);
    if (impact->members.count < 2 || (!world->is_driven && has_plastic_contact(impact)))
        return false;
    if (world->is_periodic && impact->members.count - walls >= movable)
        return true;
    if (walls < 2 || all_push_one_way(impact))
        return false;
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    for (size_t i = 0; i < cluster.count; i++)
        if (has_fixed_side(world, contact_at(&cluster, i)) &&
            can_balance(&cluster, i, BALANCE_WHOLE) != VERDICT_NO)
            return true;
    return false;
}

bool cluster_is_crushed(const Impact *impact) {
    if (!impact->state->world->is_driven)
        return false;
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    return can_balance(&cluster, cluster.count, BALANCE_CRUSHING) == VERDICT_YES;
}

bool cluster_has_normals(const Impact *impact) {
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    for (size_t i = 0; i < cluster.count; i++)
        if (!has_normal(&cluster, i))
            return false;
    return true;
}

Verdict cluster_is_wedged(const Impact *impact, const Member *member) {
    if (cluster_is_crushed(impact))
        return VERDICT_YES;
    if (has_plastic_contact(impact))
        return VERDICT_NO;
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    return can_balance(&cluster, (size_t)(member - impact->members.items), BALANCE_EACH);
}

static void couple(Exact *out, Cluster *cluster, size_t i, size_t j) {
    contact_coupling(out, cluster->world, contact_at(cluster, i), normal_at(cluster, i),
                     contact_at(cluster, j), normal_at(cluster, j), &cluster->field);
}

/* Whether two contacts meet at an angle of pi/2, pi/3, pi/4, pi/6 or 0 in the mass metric: their
 * cosine is not positive, and four times its square is a whole number. */
static bool is_mirror_angle(Cluster *cluster, size_t i, size_t j) {
    Field *field = &cluster->field;
    EXACT_LOCAL(inner);
    EXACT_LOCAL(term);
    couple(&inner, cluster, i, j);
    Sign sign = exact_sign(&inner, field);
    if (sign != SIGN_NEGATIVE || !contact_is_elastic(cluster->world, contact_at(cluster, i)) ||
        !contact_is_elastic(cluster->world, contact_at(cluster, j)))
        return sign == SIGN_ZERO;
    exact_add(&inner, &inner, &inner, field);
    exact_mul(&inner, &inner, &inner, field);
    couple(&term, cluster, i, i);
    exact_div(&inner, &inner, &term, field);
    couple(&term, cluster, j, j);
    exact_div(&inner, &inner, &term, field);
    exact_unmask_rational(&inner, field);
    return exact_is_rational(&inner) && fmpz_is_one(&inner.rational.den);
}

/* An elastic bounce is a reflection in the mass metric. If the mirrors meet at angles pi/n, the
 * velocities that close no contact are a fundamental domain of the group that they generate, so
 * there is only one that any sequence of bounces can end at (Coxeter). That covers a row of equal
 * balls, and a ball in a corner of 90 or 60 degrees. An inelastic bounce commutes with those at
 * right angles to it. */
bool cluster_ignores_order(const Impact *impact) {
    if (impact->state->world->is_damped)
        return false;
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    for (size_t i = 0; i < cluster.count; i++) {
        Contact a = contact_at(&cluster, i);
        if (contact_is_rough(cluster.world, a))
            return false;
        for (size_t j = i + 1; j < cluster.count; j++)
            if (contacts_share_a_ball(cluster.world, a, contact_at(&cluster, j)) &&
                !is_mirror_angle(&cluster, i, j))
                return false;
    }
    return true;
}
