/* What rounding does to contacts. Bounded doubles clear the pairs that are apart both before and
 * after it; for the rest, both gaps get a proved sign. */
#include "world/export.h"

#include "number/approx.h"
#include "number/real_exact.h"

enum { MAX_SIZE = 4000000, WORK = 2000000000, SHOWN_BITS = 32 };

/* The points x with normal.x = offset, and bounds on both. */
typedef struct Plane {
    Exact normal[MAX_DIMENSION], offset;
    Approx rough_normal[MAX_DIMENSION], rough_offset, rough_length;
} Plane;

/* Its numbers are borrowed, or live in the Arith. */
typedef struct Sphere {
    Vector centre;
    Real radius;
} Sphere;

typedef struct Survey {
    const Plain *plain;
    Arith *A;
    Plane (*planes)[2]; /* of each wall, before and after, with their normals the same way */
    LIST(carom_changed_contact) changes;
    size_t contacts;
} Survey;

/* A gap is distance/sqrt(scale) - reach, where the distance has this sign and this square. */
typedef struct Gap {
    Sign side;
    Real distance_squared, scale, reach;
} Gap;

static Arith *begin(const Survey *survey) {
    survey->A->used = 0;
    survey->A->field.work = WORK;
    return survey->A;
}

static Vector vector_of_doubles(Arith *A, const double *values, int dimension) {
    Vector out = {.dimension = dimension};
    for (int k = 0; k < dimension; k++)
        out.at[k] = from_double(A, values[k]);
    return out;
}

static Sphere sphere_of(const Survey *survey, size_t ball, bool rounded) {
    int dimension = survey->plain->world->dimension;
    const Ball *exact = &survey->plain->world->balls[ball];
    const PlainBall *plain = &survey->plain->balls[ball];
    if (!rounded)
        return (Sphere){vector_load(exact->position, dimension), &exact->radius};
    return (Sphere){vector_of_doubles(survey->A, plain->position, dimension),
                    from_double(survey->A, plain->radius)};
}

static Gap gap_of(const Survey *survey, size_t ball, size_t other, bool rounded) {
    const carom_world *world = survey->plain->world;
    Arith *A = survey->A;
    Sphere a = sphere_of(survey, ball, rounded);
    if (other < world->ball_count) {
        Sphere b = sphere_of(survey, other, rounded);
        Vector apart = vector_sub(A, a.centre, b.centre);
        return (Gap){SIGN_POSITIVE, dot(A, apart, apart), from_double(A, 1),
                     add(A, a.radius, b.radius)};
    }
    size_t wall = other - world->ball_count;
    const Plane *plane = &survey->planes[wall][rounded];
    Vector normal = vector_load(plane->normal, world->dimension);
    Real height = sub(A, dot(A, normal, a.centre), &plane->offset);
    return (Gap){sign_of(A, world_is_behind(world, ball, wall) ? neg(A, height) : height),
                 square(A, height), rounded ? dot(A, normal, normal) : from_double(A, 1), a.radius};
}

/* distance^2 - scale*reach^2, which has the gap's sign unless the distance is negative. */
static Real excess_of(Arith *A, Gap gap) {
    return sub(A, gap.distance_squared, mul(A, gap.scale, square(A, gap.reach)));
}

static Sign gap_sign(Arith *A, Gap gap) {
    if (gap.side == SIGN_NEGATIVE || gap.side == SIGN_UNKNOWN)
        return gap.side;
    return sign_of(A, excess_of(A, gap));
}

/* With d the distance and r the reach, d - r = (d^2 - r^2)/(d + r), in which nothing cancels. */
static double gap_size(Arith *A, Gap gap) {
    arb_ptr x = _arb_vec_init(3);
    exact_enclose_tightly(x, over(A, gap.distance_squared, gap.scale), SHOWN_BITS);
    exact_enclose_tightly(x + 1, gap.reach, SHOWN_BITS);
    exact_enclose_tightly(x + 2, over(A, excess_of(A, gap), gap.scale), SHOWN_BITS);
    arb_sqrtpos(x, x, SHOWN_BITS);
    arb_add(x, x, x + 1, SHOWN_BITS);
    if (gap.side == SIGN_NEGATIVE)
        arb_neg(x, x);
    else
        arb_div(x, x + 2, x, SHOWN_BITS);
    double size = arf_get_d(arb_midref(x), ARF_RND_NEAR);
    _arb_vec_clear(x, 3);
    return size;
}

static void compare_pair(Survey *survey, size_t ball, size_t other) {
    Arith *A = begin(survey);
    Sign before = gap_sign(A, gap_of(survey, ball, other, false));
    Gap gap = gap_of(survey, ball, other, true);
    Sign after = gap_sign(A, gap);
    survey->contacts += before == SIGN_ZERO;
    if (after == before)
        return;
    carom_contact_change change = after == SIGN_ZERO ? CAROM_CONTACT_CLOSED : CAROM_CONTACT_OPENED;
    if (after == SIGN_NEGATIVE)
        change = CAROM_CONTACT_OVERLAPPED;
    else if (before == SIGN_UNKNOWN)
        change = CAROM_CONTACT_UNDECIDED;
    double size = after == SIGN_ZERO ? 0 : gap_size(A, gap);
    LIST_PUSH(survey->changes, (carom_changed_contact){{ball, other}, change, size});
}

static void set_plane(Plane *plane, Arith *A, Vector normal, Real offset) {
    vector_store(plane->normal, normal);
    store(&plane->offset, offset);
    for (int k = 0; k < normal.dimension; k++)
        plane->rough_normal[k] = approx_from_exact(normal.at[k]);
    plane->rough_offset = approx_from_exact(offset);
    plane->rough_length = approx_sqrt(approx_from_exact(dot(A, normal, normal)));
}

/* False if the rounded points fix no wall, or one so turned that it has no like sides. */
static bool set_planes(const Survey *survey, size_t index) {
    Arith *A = begin(survey);
    int dimension = survey->plain->world->dimension;
    const Wall *wall = &survey->plain->world->walls[index];
    Vector points[MAX_DIMENSION];
    for (int i = 0; i < MAX_DIMENSION; i++)
        points[i] = vector_of_doubles(A, survey->plain->walls[index].points[i], dimension);
    Vector u = vector_sub(A, points[1], points[0]);
    Vector v = vector_sub(A, points[2], points[0]);
    Vector normal =
        dimension == 2
            ? (Vector){2, {neg(A, u.at[1]), u.at[0]}}
            : (Vector){3, {wedge(A, u, v, 1, 2), wedge(A, u, v, 2, 0), wedge(A, u, v, 0, 1)}};
    Vector unit = vector_load(wall->normal, dimension);
    Sign agreement = sign_of(A, dot(A, normal, unit));
    normal = vector_scale(A, from_double(A, agreement == SIGN_NEGATIVE ? -1 : 1), normal);
    set_plane(&survey->planes[index][0], A, unit, &wall->offset);
    set_plane(&survey->planes[index][1], A, normal, dot(A, normal, points[0]));
    return agreement == SIGN_POSITIVE || agreement == SIGN_NEGATIVE;
}

/* Bounds that hold a number both before and after rounding. */
static Approx either(const Exact *before, double after) {
    Approx exact = approx_from_exact(before);
    return approx_between(fmin(approx_lower(exact), after), fmax(approx_upper(exact), after));
}

static bool clears(const Plane *plane, const Approx *centre, Approx radius, bool behind,
                   int dimension) {
    Approx height = approx_neg(plane->rough_offset);
    for (int k = 0; k < dimension; k++)
        height = approx_add(height, approx_mul(plane->rough_normal[k], centre[k]));
    Approx reach = approx_mul(radius, plane->rough_length);
    return approx_sign(approx_sub(behind ? approx_neg(height) : height, reach)) == SIGN_POSITIVE;
}

static void compare_ball(Survey *survey, size_t index, Grid *grid, Indices *near) {
    const carom_world *world = survey->plain->world;
    Approx radius = either(&world->balls[index].radius, survey->plain->balls[index].radius);
    Approx centre[MAX_DIMENSION];
    Box box = {0};
    for (int k = 0; k < world->dimension; k++) {
        centre[k] =
            either(&world->balls[index].position[k], survey->plain->balls[index].position[k]);
        box.low[k] = approx_lower(approx_sub(centre[k], radius));
        box.high[k] = approx_upper(approx_add(centre[k], radius));
    }
    grid_search(grid, &box, near);
    grid_place(grid, (uint32_t)index, &box);
    for (size_t i = 0; i < near->count; i++)
        compare_pair(survey, near->items[i], index);
    for (size_t w = 0; w < world->wall_count; w++) {
        bool behind = world_is_behind(world, index, w);
        if (!clears(&survey->planes[w][0], centre, radius, behind, world->dimension) ||
            !clears(&survey->planes[w][1], centre, radius, behind, world->dimension))
            compare_pair(survey, index, world->ball_count + w);
    }
}

static int by_objects(const void *first, const void *second) {
    const size_t *a = ((const carom_changed_contact *)first)->between;
    const size_t *b = ((const carom_changed_contact *)second)->between;
    int side = a[0] == b[0];
    return (a[side] > b[side]) - (a[side] < b[side]);
}

static bool compare_all(Survey *survey, carom_error *error) {
    const carom_world *world = survey->plain->world;
    for (size_t w = 0; w < world->wall_count; w++)
        if (!set_planes(survey, w))
            return error_set(error,
                             "%s:%d: once rounded, the points of wall '%s' fix no wall; choose "
                             "points that are further apart",
                             world->file, world->walls[w].line, world->walls[w].id);
    Grid *grid = grid_new(world->ball_count, world->dimension);
    Indices near = {0};
    for (size_t i = 0; i < world->ball_count; i++)
        compare_ball(survey, i, grid, &near);
    free(near.items);
    grid_free(grid);
    if (survey->changes.count > 0)
        qsort(survey->changes.items, survey->changes.count, sizeof *survey->changes.items,
              by_objects);
    return true;
}

bool plain_compare_contacts(carom_export *out, const Plain *plain, carom_error *error) {
    size_t walls = plain->world->wall_count;
    Survey survey = {
        plain, memory_new(1, sizeof(Arith)), memory_new(walls, sizeof(Plane[2])), {0}, 0};
    survey.A->field = field_derive(&plain->world->scope.field, MAX_SIZE, WORK);
    bool done = compare_all(&survey, error);
    out->changes = survey.changes.items;
    out->change_count = survey.changes.count;
    out->contacts = survey.contacts;
    for (size_t i = 0; i < 2 * walls; i++) {
        for (int k = 0; k < MAX_DIMENSION; k++)
            exact_clear(&survey.planes[i / 2][i % 2].normal[k]);
        exact_clear(&survey.planes[i / 2][i % 2].offset);
    }
    arith_free(&survey.A);
    free(survey.planes);
    return done;
}
