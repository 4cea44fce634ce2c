#include "world/survey.h"

#include "number/real_exact.h"

enum { SURVEY_MAX_SIZE = 4000000, SURVEY_WORK = 2000000000 };

struct Survey {
    const carom_world *world;
    Arith arith;
};

Survey *survey_new(const carom_world *world) {
    Survey *survey = memory_new(1, sizeof *survey);
    survey->world = world;
    survey->arith.field = field_derive(&world->scope.field, SURVEY_MAX_SIZE, SURVEY_WORK);
    return survey;
}

void survey_free(Survey *survey) {
    if (survey)
        arith_clear(&survey->arith);
    free(survey);
}

static Arith *begin(Survey *survey) {
    survey->arith.used = 0;
    survey->arith.field.work = SURVEY_WORK;
    return &survey->arith;
}

static const Piece *piece_at(const Survey *survey, Site site) {
    return &survey->world->pieces.items[site.item];
}

static Vector shifted(Survey *survey, const Exact *point, Image image) {
    const carom_world *world = survey->world;
    Arith *A = &survey->arith;
    Vector x = vector_load(point, world->dimension);
    for (int k = 0; image != 0 && k < x.dimension; k++)
        x.at[k] = add(
            A, x.at[k],
            mul(A, from_double(A, (double)image_laps(x.dimension, image, k)), &world->period[k]));
    return x;
}

/* How far a point is from a flat carrier, along its normal. */
static Real height(Survey *survey, Site flat, Vector point) {
    Arith *A = &survey->arith;
    const Piece *piece = piece_at(survey, flat);
    const Exact origin[] = {EXACT_ZERO, EXACT_ZERO, EXACT_ZERO};
    point = vector_sub(A, point, shifted(survey, origin, flat.image));
    return copy(A,
                sub(A, dot(A, vector_load(piece->vector, point.dimension), point), &piece->scalar));
}

static Real by_side(Arith *A, bool behind, Real x) {
    return behind ? neg(A, x) : x;
}

static bool vanishes(Arith *A, Vector x) {
    for (int k = 0; k < x.dimension; k++)
        if (sign_of(A, x.at[k]) != SIGN_ZERO)
            return false;
    return true;
}

bool pieces_move_together(const carom_world *world, uint32_t a, uint32_t b) {
    return world->walls[world->pieces.items[a].wall].motion ==
           world->walls[world->pieces.items[b].wall].motion;
}

static bool may_coincide(const carom_world *world, const Piece *a, const Piece *b, Image apart) {
    if (a->kind != b->kind)
        return false;
    bool flat = piece_is_flat(a);
    for (int k = 0; (flat || apart == 0) && k < world->dimension; k++)
        if (approx_sign(approx_sub(a->rough_vector[k], b->rough_vector[k])) != SIGN_UNKNOWN)
            return false;
    return (flat && apart != 0) ||
           approx_sign(approx_sub(a->rough_scalar, b->rough_scalar)) == SIGN_UNKNOWN;
}

/* Whether a piece keeps its distance from the carrier of a flat one. */
static bool drifts_with(Survey *survey, const Piece *flat, const Piece *other) {
    const carom_world *world = survey->world;
    const Wall *first = &world->walls[flat->wall];
    const Wall *second = &world->walls[other->wall];
    Arith *A = &survey->arith;
    return first->motion == second->motion ||
           sign_of(A, dot(A, vector_load(flat->vector, world->dimension),
                          vector_sub(A, vector_load(first->velocity, world->dimension),
                                     vector_load(second->velocity, world->dimension)))) ==
               SIGN_ZERO;
}

bool survey_coincide(Survey *survey, Site a, Site b) {
    const Piece *first = piece_at(survey, a);
    const Piece *second = piece_at(survey, b);
    if (a.image == b.image && (a.item == b.item || (first->edges && first->edges == second->edges)))
        return true;
    if (!may_coincide(survey->world, first, second, a.image - b.image))
        return false;
    Arith *A = begin(survey);
    Vector own = shifted(survey, first->vector, piece_is_flat(first) ? 0 : a.image);
    Vector other = shifted(survey, second->vector, piece_is_flat(first) ? 0 : b.image);
    Real apart = sub(A, &first->scalar, &second->scalar);
    if (piece_is_flat(first))
        apart = sub(A, height(survey, a, own), height(survey, b, own));
    return vanishes(A, vector_sub(A, own, other)) && sign_of(A, apart) == SIGN_ZERO &&
           (piece_is_flat(first) ? drifts_with(survey, first, second)
                                 : pieces_move_together(survey->world, a.item, b.item));
}

static Along along_at(Survey *survey, Site site, Vector center) {
    Arith *A = &survey->arith;
    const Piece *piece = piece_at(survey, site);
    if (!piece->edges)
        return ALONG_WITHIN;
    Along along =
        piece_along(piece, sign_of(A, height(survey, (Site){piece->edges, site.image}, center)),
                    sign_of(A, height(survey, (Site){piece->edges + 1, site.image}, center)));
    if (along != ALONG_AN_END)
        return along;
    Vector first = vector_sub(A, vector_load(survey->world->pieces.items[piece->edges].end, 2),
                              vector_load(piece->vector, 2));
    Sign side = sign_of(
        A, dot(A, first, vector_sub(A, center, shifted(survey, piece->vector, site.image))));
    if (side == SIGN_UNKNOWN)
        return ALONG_UNKNOWN;
    return side == SIGN_NEGATIVE ? ALONG_SECOND_END : ALONG_FIRST_END;
}

static bool is_under(Arith *A, Real level) {
    Sign sign = sign_of(A, level);
    return sign == SIGN_NEGATIVE || sign == SIGN_ZERO;
}

static Real level_of(Survey *survey, Face flat, const Exact *point, Image image) {
    return by_side(&survey->arith, flat.behind,
                   height(survey, flat.site, shifted(survey, point, image)));
}

Lie survey_lie(uint32_t *gate, Survey *survey, Face flat, Site site) {
    const Piece *piece = piece_at(survey, site);
    const Piece *pieces = survey->world->pieces.items;
    Arith *A = begin(survey);
    if (!piece_is_solid(piece) || piece->plane != NO_PLANE ||
        !drifts_with(survey, piece_at(survey, flat.site), piece))
        return LIE_ANYHOW;
    if (piece_is_flat(piece))
        return is_under(A, level_of(survey, flat, pieces[piece->edges].end, site.image)) &&
                       is_under(A, level_of(survey, flat, pieces[piece->edges + 1].end, site.image))
                   ? LIE_UNDER
                   : LIE_ANYHOW;
    Real level = level_of(survey, flat, piece->vector, site.image);
    if (is_under(A, add(A, level, &piece->scalar)))
        return LIE_UNDER;
    if (!piece->behind || !piece->edges ||
        !pieces_move_together(survey->world, flat.site.item, site.item) ||
        sign_of(A, sub(A, level, &piece->scalar)) != SIGN_ZERO)
        return LIE_ANYHOW;
    for (uint32_t edge = piece->edges; edge < piece->edges + 2; edge++) {
        Vector end = shifted(survey, pieces[edge].end, site.image);
        if (sign_of(A, height(survey, flat.site, end)) != SIGN_ZERO)
            continue;
        Along along = along_at(survey, flat.site, end);
        bool leaves =
            along <= ALONG_SECOND_END &&
            survey_dot(survey, pieces[edge].vector,
                       pieces[piece_at(survey, flat.site)->edges + along].vector) == SIGN_NEGATIVE;
        *gate = leaves || along == ALONG_BEYOND ? 0 : edge + TO_GATE;
        return LIE_TANGENT;
    }
    return LIE_ANYHOW;
}

bool survey_is_abreast(Survey *survey, Face flat, Site round, const Exact *radius) {
    Arith *A = begin(survey);
    const Piece *piece = piece_at(survey, round);
    return drifts_with(survey, piece_at(survey, flat.site), piece) &&
           sign_of(A, sub(A, level_of(survey, flat, piece->vector, round.image), radius)) ==
               SIGN_ZERO;
}

void standing_clear(Standing *standing) {
    for (int k = 0; k < MAX_DIMENSION; k++)
        exact_clear(&standing->toward[k]);
}

Standing survey_stand(Survey *survey, Face face, const Exact *center, const Exact *radius) {
    Arith *A = begin(survey);
    const Piece *piece = piece_at(survey, face.site);
    Vector x = vector_load(center, survey->world->dimension);
    Standing standing = {.along = along_at(survey, face.site, x)};
    Vector toward = vector_load(piece->vector, x.dimension);
    if (piece_is_flat(piece)) {
        Real level = by_side(A, face.behind, height(survey, face.site, x));
        standing.front = sign_of(A, level);
        standing.gap = sign_of(A, sub(A, level, radius));
    } else {
        toward = vector_sub(A, x, shifted(survey, piece->vector, face.site.image));
        Real squared = dot(A, toward, toward);
        Real reach = add(A, &piece->scalar, by_side(A, face.behind, radius));
        standing.front =
            sign_of(A, by_side(A, face.behind, sub(A, squared, square(A, &piece->scalar))));
        standing.gap = sign_of(A, reach) == SIGN_NEGATIVE
                           ? SIGN_NEGATIVE
                           : sign_of(A, by_side(A, face.behind, sub(A, squared, square(A, reach))));
    }
    vector_store(standing.toward, vector_scale(A, from_double(A, face.behind ? 1 : -1), toward));
    return standing;
}

void survey_center_at(Exact *out, Survey *survey, Face face, Site edge, const Exact *radius) {
    Arith *A = begin(survey);
    const Piece *piece = piece_at(survey, face.site);
    Vector end = shifted(survey, piece_at(survey, edge)->end, edge.image);
    Vector outward = vector_load(piece->vector, 2);
    if (!piece_is_flat(piece))
        outward = vector_scale(A, over(A, from_double(A, 1), &piece->scalar),
                               vector_sub(A, end, shifted(survey, piece->vector, face.site.image)));
    vector_store(out, vector_addmul(A, end, by_side(A, face.behind, radius), outward));
}

Sign survey_dot(Survey *survey, const Exact *a, const Exact *b) {
    Arith *A = begin(survey);
    int dimension = survey->world->dimension;
    return sign_of(A, dot(A, vector_load(a, dimension), vector_load(b, dimension)));
}

Sign survey_cross(Survey *survey, const Exact *a, const Exact *b) {
    Arith *A = begin(survey);
    return sign_of(A, wedge(A, vector_load(a, 2), vector_load(b, 2), 0, 1));
}
