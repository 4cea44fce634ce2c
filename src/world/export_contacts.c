/* What rounding does to contacts. Bounded doubles clear the pairs that are apart both before and
 * after it; for the rest, both gaps get a proved sign. */
#include "world/export_gap.h"
#include "world/scenery.h"

enum { MAX_SIZE = 4000000, WORK = 2000000000 };

/* The points x with normal.x = offset, and bounds on both. */
typedef struct Plane {
    Exact normal[MAX_DIMENSION], offset;
    Approx rough_normal[MAX_DIMENSION], rough_offset, rough_length;
} Plane;

typedef struct Survey {
    const Plain *plain;
    Arith *A;
    Plane (*planes)[2]; /* of each wall, before and after, with their normals the same way */
    LIST(carom_changed_contact) changes;
    size_t contacts;
    Scenery scenery;
    Atlas *balls;
    Sites near;
    double scale; /* the largest of the periods, and of the numbers that place finite walls */
} Survey;

static Arith *begin(const Survey *survey) {
    survey->A->used = 0;
    survey->A->field.work = WORK;
    return survey->A;
}

static Gap gap_to_plane(const Survey *survey, size_t ball, size_t wall, bool rounded) {
    const carom_world *world = survey->plain->world;
    Arith *A = survey->A;
    Sphere a = sphere_of((Edition){survey->plain, A, rounded}, ball, 0);
    const Plane *plane = &survey->planes[wall][rounded];
    Vector normal = vector_load(plane->normal, world->dimension);
    Real height = sub(A, dot(A, normal, a.centre), &plane->offset);
    return (Gap){sign_of(A, world_is_behind(world, ball, wall) ? neg(A, height) : height),
                 square(A, height), rounded ? dot(A, normal, normal) : from_double(A, 1),
                 .reach = a.radius};
}

/* What is kept of a gap once the Arith is used again. */
typedef struct Reading {
    Sign sign;
    int end;
} Reading;

static Reading reading_of(Arith *A, Gap gap) {
    Reading reading = {gap_sign(A, gap), gap.end};
    A->used = 0;
    return reading;
}

static void note(Survey *survey, size_t ball, size_t other, Sign before, Gap gap) {
    Arith *A = survey->A;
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

static void compare_pair(Survey *survey, uint32_t ball, Site later) {
    const carom_world *world = survey->plain->world;
    Arith *A = begin(survey);
    if (world_is_paddle(world, ball) && world_is_paddle(world, later.item))
        return;
    Reading before = reading_of(A, gap_between((Edition){survey->plain, A, false}, ball, later));
    note(survey, ball, later.item, before.sign,
         gap_between((Edition){survey->plain, A, true}, ball, later));
}

/* One face answers for its other side, and for its ends; but a polygon's corner is left to the side
 * that starts there. */
static void compare_face(Survey *survey, uint32_t ball, Site site) {
    const carom_world *world = survey->plain->world;
    const Piece *piece = &world->pieces.items[site.item];
    Arith *A = begin(survey);
    if (piece->plane != NO_PLANE || piece_is_corner(piece) || (piece->behind && piece->two_sided))
        return;
    Reading before = reading_of(A, gap_to_face((Edition){survey->plain, A, false}, ball, site));
    Gap after = gap_to_face((Edition){survey->plain, A, true}, ball, site);
    if (world->walls[piece->wall].shape != WALL_POLYGON || before.end != 2 || after.end != 2)
        note(survey, ball, world->ball_count + piece->wall, before.sign, after);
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
        points[i] =
            vector_of_doubles(A, survey->plain->walls[index].points[i % dimension], dimension);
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

static void compare_planes(Survey *survey, uint32_t ball, const Approx *centre, Approx radius) {
    const carom_world *world = survey->plain->world;
    for (size_t i = 0; i < survey->scenery.everywhere.count; i++) {
        size_t w = world->pieces.items[survey->scenery.everywhere.items[i].item].wall;
        bool behind = world_is_behind(world, ball, w);
        if (world->walls[w].shape != WALL_PLANE ||
            (clears(&survey->planes[w][0], centre, radius, behind, world->dimension) &&
             clears(&survey->planes[w][1], centre, radius, behind, world->dimension)))
            continue;
        Arith *A = begin(survey);
        Reading before = reading_of(A, gap_to_plane(survey, ball, w, false));
        note(survey, ball, world->ball_count + w, before.sign, gap_to_plane(survey, ball, w, true));
    }
}

/* Rounding moves a number by 2^-24 of itself at most. So it moves an image of a wall or a ball that
 * is near this one by less than 2^-20 of the scale and the ball's own numbers together. */
static Box box_round(const Survey *survey, const Approx *centre, Approx radius) {
    Box box = {0};
    for (int k = 0; k < survey->plain->world->dimension; k++) {
        double margin =
            survey->scale > 0 ? ldexp(survey->scale + fabs(centre[k].mid) + radius.mid, -20) : 0;
        Approx held = approx_add(centre[k], (Approx){0, approx_upper(radius) + margin});
        box.low[k] = approx_lower(held);
        box.high[k] = approx_upper(held);
    }
    return box;
}

/* False if it is too far from a periodic box. */
static bool compare_ball(Survey *survey, uint32_t index) {
    const carom_world *world = survey->plain->world;
    const PlainBall *plain = &survey->plain->balls[index];
    Approx radius = either(&world->balls[index].radius, plain->radius);
    Approx centre[MAX_DIMENSION] = {0};
    for (int k = 0; k < world->dimension; k++)
        centre[k] = either(&world->balls[index].position[k], plain->position[k]);
    Box box = box_round(survey, centre, radius);
    Sites *near = &survey->near;
    near->count = 0;
    if (!atlas_search(survey->balls, &box, near) || !atlas_place(survey->balls, index, &box))
        return false;
    for (size_t i = 0; i < near->count; i++)
        compare_pair(survey, near->items[i].item, (Site){index, -near->items[i].image});
    if (world_is_paddle(world, index))
        return true;
    compare_planes(survey, index, centre, radius);
    near->count = 0;
    for (size_t i = 0; i < survey->scenery.everywhere.count; i++)
        LIST_PUSH(*near, survey->scenery.everywhere.items[i]);
    bool found = scenery_search(&survey->scenery, &box, (Approx){0, 0}, near);
    for (size_t i = 0; i < near->count; i++)
        compare_face(survey, index, near->items[i]);
    return found;
}

static double scale_of(const Plain *plain) {
    const carom_world *world = plain->world;
    double scale = 0;
    for (int k = 0; k < world->dimension; k++) {
        scale = fmax(scale, plain->period[k]);
        for (size_t w = 0; w < world->wall_count + world->pocket_count; w++) {
            const PlainWall *wall = &plain->walls[w];
            scale = fmax(scale, fabs(wall->center[k]) + wall->radius);
            for (size_t i = 0; world->walls[w].shape != WALL_PLANE && i < wall->point_count; i++)
                scale = fmax(scale, fabs(wall->points[i][k]));
        }
    }
    return scale;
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
        if (world->walls[w].shape == WALL_PLANE && !set_planes(survey, w))
            return error_set(error,
                             "%s:%d: once rounded, the points of wall '%s' fix no wall; choose "
                             "points that are further apart",
                             world->file, world->walls[w].line, world->walls[w].id);
    for (uint32_t i = 0; i < world->ball_count; i++)
        if (!compare_ball(survey, i))
            return error_set(error, "%s:%d: ball '%s' is too many periods from the periodic box",
                             world->file, world->balls[i].line, world->balls[i].id);
    if (survey->changes.count > 0)
        qsort(survey->changes.items, survey->changes.count, sizeof *survey->changes.items,
              by_objects);
    return true;
}

bool plain_compare_contacts(carom_export *out, const Plain *plain, carom_error *error) {
    size_t walls = plain->world->wall_count;
    Survey survey = {plain, memory_new(1, sizeof(Arith)), memory_new(walls, sizeof(Plane[2])),
                     .balls = atlas_new(plain->world, plain->world->ball_count),
                     .scale = scale_of(plain)};
    scenery_init(&survey.scenery, plain->world, true);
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
    scenery_clear(&survey.scenery);
    atlas_free(survey.balls);
    free(survey.near.items);
    free(survey.planes);
    return done;
}
