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

/* Whether pushes at the other contacts can balance a push at this one: on each ball, or if `whole`
 * on the cluster as one body, where only walls count. A contact whose normal has no closed form is
 * left out, which can only turn a yes into a no. */
static Verdict can_balance(Cluster *cluster, size_t target, bool whole) {
    size_t rows = cluster->dimension * (whole ? 1 : cluster->impact->balls.count);
    size_t width = cluster->count + 1;
    if (!has_normal(cluster, target) || rows * width > MAX_TABLE_ENTRIES)
        return VERDICT_UNKNOWN;
    Exact *table = exact_array_new(rows * width);
    for (size_t i = 0; i < cluster->count; i++) {
        Contact contact = contact_at(cluster, i);
        bool wall = contact_is_wall(cluster->world, contact);
        if (!has_normal(cluster, i) || (whole && !wall))
            continue;
        Exact *column = table + (i == target ? cluster->count : i);
        Exact *first = column + (whole ? 0 : row_of(cluster, contact.ball)) * width;
        Exact *second = wall ? NULL : column + row_of(cluster, contact.other) * width;
        for (size_t k = 0; k < cluster->dimension; k++) {
            (i == target ? exact_neg : exact_set)(&first[k * width], &normal_at(cluster, i)[k]);
            if (second)
                exact_neg(&second[k * width], &first[k * width]);
        }
    }
    Verdict verdict = cone_contains(table, rows, cluster->count, &cluster->field);
    exact_array_free(table, rows * width);
    return verdict;
}

/* Balls alone can't be wedged, because scaling them apart opens every contact between them. So some
 * wall pushes, and the pushes of the walls cancel. A restitution of 0 can stop even a wedged ball.
 */
bool cluster_is_confined(const Impact *impact) {
    size_t walls = 0;
    for (size_t i = 0; i < impact->members.count; i++) {
        walls += contact_is_wall(impact->state->world, impact->members.items[i].contact);
        if (contact_is_plastic(impact->state->world, impact->members.items[i].contact))
            return false;
    }
    if (walls < 2)
        return false;
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    for (size_t i = 0; i < cluster.count; i++)
        if (contact_is_wall(cluster.world, contact_at(&cluster, i)) &&
            can_balance(&cluster, i, true) != VERDICT_NO)
            return true;
    return false;
}

bool cluster_has_normals(const Impact *impact) {
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    for (size_t i = 0; i < cluster.count; i++)
        if (!has_normal(&cluster, i))
            return false;
    return true;
}

Verdict cluster_is_wedged(const Impact *impact, const Member *member) {
    SCOPED(cluster_clear) Cluster cluster = cluster_of(impact);
    return can_balance(&cluster, (size_t)(member - impact->members.items), false);
}

/* The sum of 1/m over a contact's balls. */
static void mobility(Exact *out, Cluster *cluster, Contact contact) {
    EXACT_LOCAL(other);
    exact_inv(out, &cluster->world->balls[contact.ball].mass, &cluster->field);
    if (!contact_is_wall(cluster->world, contact))
        exact_inv(&other, &cluster->world->balls[contact.other].mass, &cluster->field);
    exact_add(out, out, &other, &cluster->field);
}

/* Whether two contacts that share a ball meet at an angle of pi/2, pi/3, pi/4, pi/6 or 0 in the
 * mass metric: their cosine is not positive, and four times its square is a whole number. */
static bool is_mirror_angle(Cluster *cluster, size_t i, size_t j, uint32_t shared) {
    Field *field = &cluster->field;
    EXACT_LOCAL(inner);
    EXACT_LOCAL(term);
    exact_dot(&inner, normal_at(cluster, i), normal_at(cluster, j), cluster->dimension, field);
    if ((contact_at(cluster, i).ball == shared) != (contact_at(cluster, j).ball == shared))
        exact_neg(&inner, &inner);
    Sign sign = exact_sign(&inner, field);

    if (sign != SIGN_NEGATIVE || !contact_is_elastic(cluster->world, contact_at(cluster, i)) ||
        !contact_is_elastic(cluster->world, contact_at(cluster, j)))
        return sign == SIGN_ZERO;
    exact_div(&inner, &inner, &cluster->world->balls[shared].mass, field);
    exact_add(&inner, &inner, &inner, field);
    exact_mul(&inner, &inner, &inner, field);
    mobility(&term, cluster, contact_at(cluster, i));
    exact_div(&inner, &inner, &term, field);
    mobility(&term, cluster, contact_at(cluster, j));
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
        for (size_t j = i + 1; j < cluster.count; j++) {
            Contact b = contact_at(&cluster, j);
            bool by_second =
                !contact_is_wall(cluster.world, a) && (a.other == b.ball || a.other == b.other);
            if ((a.ball == b.ball || by_second) &&
                !is_mirror_angle(&cluster, i, j, by_second ? a.other : a.ball))
                return false;
        }
    }
    return true;
}
