#include "world/export_gap.h"

#include "world/rounding.h"

#include <assert.h>

enum { SHOWN_BITS = 32 };

Vector vector_of_doubles(Arith *A, const double *values, int dimension) {
    Vector out = {.dimension = dimension};
    for (int k = 0; k < dimension; k++)
        out.at[k] = from_double(A, values[k]);
    return out;
}

static Real number_in(Edition edition, const Exact *exact, double rounded) {
    return edition.rounded ? from_double(edition.A, rounded) : exact;
}

static Vector vector_in(Edition edition, const Exact *exact, const double *rounded) {
    int dimension = edition.plain->world->dimension;
    assert(dimension == 2 || dimension == 3);
    return edition.rounded ? vector_of_doubles(edition.A, rounded, dimension)
                           : vector_load(exact, dimension);
}

Sphere sphere_of(Edition edition, size_t ball, Image image) {
    const carom_world *world = edition.plain->world;
    const PlainBall *plain = &edition.plain->balls[ball];
    Arith *A = edition.A;
    Sphere sphere = {vector_in(edition, world->balls[ball].position, plain->position),
                     number_in(edition, &world->balls[ball].radius, plain->radius)};
    for (int k = 0; image != 0 && k < world->dimension; k++) {
        Real laps = from_double(A, (double)image_laps(world->dimension, image, k));
        Real period = number_in(edition, &world->period[k], edition.plain->period[k]);
        sphere.centre.at[k] = sub(A, sphere.centre.at[k], mul(A, laps, period));
    }
    return sphere;
}

static Gap gap_to_point(Arith *A, Vector centre, Vector point, Real reach, int end) {
    Vector apart = vector_sub(A, centre, point);
    return (Gap){SIGN_POSITIVE, dot(A, apart, apart), from_double(A, 1), reach, .end = end};
}

Gap gap_between(Edition edition, size_t ball, Site other) {
    Sphere a = sphere_of(edition, ball, other.image);
    Sphere b = sphere_of(edition, other.item, 0);
    return gap_to_point(edition.A, a.centre, b.centre, add(edition.A, a.radius, b.radius), 0);
}

/* A particle on a face is on the side that it moves to. */
static bool is_behind(Edition edition, size_t ball, const Piece *piece, Image image) {
    const carom_world *world = edition.plain->world;
    Arith *A = edition.A;
    edition.rounded = false;
    Vector centre = sphere_of(edition, ball, image).centre;
    Vector normal = vector_load(piece->vector, world->dimension);
    bool flat = piece_is_flat(piece);
    if (!flat)
        normal = vector_sub(A, centre, normal);
    Sign side = sign_of(A, flat ? sub(A, dot(A, normal, centre), &piece->scalar)
                                : sub(A, dot(A, normal, normal), square(A, &piece->scalar)));
    if (side == SIGN_ZERO)
        side = sign_of(
            A, dot(A, normal,
                   vector_sub(A, vector_load(world->balls[ball].velocity, world->dimension),
                              vector_load(world->walls[piece->wall].velocity, world->dimension))));
    if (side == SIGN_ZERO && flat)
        side = sign_of(A, neg(A, dot(A, normal, vector_load(world->gravity, world->dimension))));
    return side == SIGN_NEGATIVE;
}

static Vector end_of(Edition edition, const Piece *edge) {
    double rounded[2] = {0};
    for (int k = 0; edition.rounded && k < 2; k++)
        rounded[k] =
            nearest_float(&edge->end[k], edition.plain->float32, plain_field(edition.plain));
    return edition.rounded ? vector_of_doubles(edition.A, rounded, 2) : vector_load(edge->end, 2);
}

static Gap gap_to_side(Edition edition, Sphere ball, const Piece *piece, bool behind) {
    Arith *A = edition.A;
    const Piece *edges = &edition.plain->world->pieces.items[piece->edges];
    assert(ball.centre.dimension == 2);
    Vector ends[] = {end_of(edition, &edges[0]), end_of(edition, &edges[1])};
    Vector along = vector_sub(A, ends[1], ends[0]);
    Vector away = vector_sub(A, ball.centre, ends[0]);
    Real reached = dot(A, away, along);
    Real scale = dot(A, along, along);
    if (sign_of(A, reached) != SIGN_POSITIVE)
        return gap_to_point(A, ball.centre, ends[0], ball.radius, 1);
    if (sign_of(A, sub(A, scale, reached)) != SIGN_POSITIVE)
        return gap_to_point(A, ball.centre, ends[1], ball.radius, 2);
    Real height = wedge(A, along, away, 0, 1);
    bool left = sign_of(A, wedge(A, along, vector_load(piece->vector, 2), 0, 1)) == SIGN_POSITIVE;
    return (Gap){sign_of(A, left == behind ? neg(A, height) : height), square(A, height), scale,
                 .reach = ball.radius};
}

/* The direction of an arc's end from its centre. */
static Vector direction_of(Edition edition, uint32_t wall, int end) {
    const PlainWall *plain = &edition.plain->walls[wall];
    if (!edition.rounded)
        return vector_load(&edition.plain->world->walls[wall].points[2 * (size_t)end], 2);
    EXACT_LOCAL(cosine);
    EXACT_LOCAL(sine);
    exact_cos_sin(&cosine, &sine, from_double(edition.A, end ? plain->to : plain->from),
                  &edition.A->field);
    return (Vector){2, {copy(edition.A, &cosine), copy(edition.A, &sine)}};
}

/* Replaces the gap to an arc's circle by that to its nearer end, if the ball is beyond its ends. */
static void pass_ends(Gap *gap, Edition edition, Sphere ball, Sphere circle, uint32_t wall) {
    Arith *A = edition.A;
    assert(ball.centre.dimension == 2 && circle.centre.dimension == 2);
    Vector away = vector_sub(A, ball.centre, circle.centre);
    Vector ends[] = {direction_of(edition, wall, 0), direction_of(edition, wall, 1)};
    Piece arc = {.reflex = sign_of(A, wedge(A, ends[0], ends[1], 0, 1)) == SIGN_NEGATIVE};
    if (piece_along(&arc, sign_of(A, wedge(A, ends[0], away, 0, 1)),
                    sign_of(A, wedge(A, away, ends[1], 0, 1))) != ALONG_BEYOND)
        return;
    int end = sign_of(A, dot(A, away, vector_sub(A, ends[1], ends[0]))) == SIGN_POSITIVE;
    *gap = gap_to_point(A, ball.centre, vector_addmul(A, circle.centre, circle.radius, ends[end]),
                        ball.radius, 1 + end);
}

Gap gap_to_face(Edition edition, size_t ball, Site face) {
    Arith *A = edition.A;
    const Piece *piece = &edition.plain->world->pieces.items[face.item];
    const PlainWall *plain = &edition.plain->walls[piece->wall];
    bool behind = piece_is_solid(piece) && is_behind(edition, ball, piece, face.image);
    Sphere own = sphere_of(edition, ball, face.image);
    if (piece_is_flat(piece))
        return gap_to_side(edition, own, piece, behind);
    Sphere circle = {vector_in(edition, piece->vector, plain->center),
                     number_in(edition, &piece->scalar, plain->radius)};
    Real reach = (behind ? sub : add)(A, circle.radius,
                                      piece_is_solid(piece) ? own.radius : from_double(A, 0));
    Gap gap = gap_to_point(A, own.centre, circle.centre, reach, 0);
    gap.hollow = behind;
    if (piece->edges)
        pass_ends(&gap, edition, own, circle, piece->wall);
    return gap;
}

/* distance^2 - scale*reach^2, which has the gap's sign unless the distance is negative. */
static Real excess_of(Arith *A, Gap gap) {
    return sub(A, gap.distance_squared, mul(A, gap.scale, square(A, gap.reach)));
}

Sign gap_sign(Arith *A, Gap gap) {
    if (gap.side == SIGN_NEGATIVE || gap.side == SIGN_UNKNOWN)
        return gap.side;
    if (gap.hollow && sign_of(A, gap.reach) == SIGN_NEGATIVE)
        return SIGN_NEGATIVE;
    return sign_of(A, gap.hollow ? neg(A, excess_of(A, gap)) : excess_of(A, gap));
}

/* With d the distance and r the reach, d - r = (d^2 - r^2)/(d + r), in which nothing cancels. */
double gap_size(Arith *A, Gap gap) {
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
    return gap.hollow ? -size : size;
}
