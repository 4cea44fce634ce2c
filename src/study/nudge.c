#include "study/nudge.h"

#include "number/real_exact.h"
#include "world/scenery.h"
#include "world/survey.h"

enum { NUDGE_MAX_SIZE = 4000000, NUDGE_WORK = 2000000000 };

/* At a share s of a ball's way, its level over a face's carrier is c + 2bs + as^2. */
typedef struct Nudge {
    const carom_world *world;
    Survey *survey;
    Arith *A;
    uint32_t piece;
    Vector start, shift; /* in the frame of the face's image */
    Real a, b, c;
} Nudge;

static bool is_on_face(const Nudge *nudge, Real share) {
    if (!nudge->world->pieces.items[nudge->piece].edges)
        return true;
    Exact *point = exact_array_new(MAX_DIMENSION);
    vector_store(point, vector_addmul(nudge->A, nudge->start, share, nudge->shift));
    SCOPED(standing_clear)
    Standing standing =
        survey_stand(nudge->survey, (Face){{nudge->piece, 0}, false}, point, &EXACT_ZERO);
    exact_array_free(point, MAX_DIMENSION);
    return standing.along != ALONG_BEYOND;
}

/* A way that is outside a circle at both ends may still cut it twice, and an arc of it once. */
static bool crosses_round(const Nudge *nudge, Sign before, Sign after) {
    Arith *A = nudge->A;
    if (!nudge->world->pieces.items[nudge->piece].edges)
        return before != after;
    Real discriminant = sub(A, square(A, nudge->b), mul(A, nudge->a, nudge->c));
    bool dips = before == SIGN_POSITIVE && sign_of(A, nudge->b) == SIGN_NEGATIVE &&
                sign_of(A, add(A, nudge->a, nudge->b)) == SIGN_POSITIVE &&
                sign_of(A, discriminant) == SIGN_POSITIVE;
    if (before == after && !dips)
        return false;
    Real half_chord = root(A, discriminant);
    return (before != SIGN_NEGATIVE &&
            is_on_face(nudge, over(A, neg(A, add(A, half_chord, nudge->b)), nudge->a))) ||
           (after != SIGN_NEGATIVE &&
            is_on_face(nudge, over(A, sub(A, half_chord, nudge->b), nudge->a)));
}

/* A particle that started on the face was on the side that it moves to. */
static bool crosses(Nudge *nudge, const Ball *ball) {
    Arith *A = nudge->A;
    const Piece *piece = &nudge->world->pieces.items[nudge->piece];
    int dimension = nudge->world->dimension;
    bool flat = piece_is_flat(piece);
    Vector normal = vector_load(piece->vector, dimension);
    if (!flat)
        normal = vector_sub(A, nudge->start, normal);
    nudge->a = flat ? from_double(A, 0) : dot(A, nudge->shift, nudge->shift);
    nudge->b = dot(A, normal, nudge->shift);
    nudge->c = flat ? twice(A, sub(A, dot(A, normal, nudge->start), &piece->scalar))
                    : sub(A, dot(A, normal, normal), square(A, &piece->scalar));
    Sign before = sign_of(A, nudge->c);
    Sign after = sign_of(A, add(A, add(A, nudge->c, twice(A, nudge->b)), nudge->a));
    if (before == SIGN_ZERO)
        before = sign_of(
            A, dot(A, normal,
                   vector_sub(A, vector_load(ball->velocity, dimension),
                              vector_load(nudge->world->walls[piece->wall].velocity, dimension))));
    if (!flat)
        return crosses_round(nudge, before, after);
    return before != after && is_on_face(nudge, over(A, neg(A, nudge->c), twice(A, nudge->b)));
}

/* The two faces of a segment or an arc have one carrier, so the first answers for both. */
static bool crosses_any(Nudge *nudge, const Ball *ball, const Exact *shift, const Sites *near) {
    const carom_world *world = nudge->world;
    Arith *A = nudge->A;
    for (const Site *site = near->items; site < LIST_END(*near); site++) {
        const Piece *piece = &world->pieces.items[site->item];
        if (!piece_is_solid(piece) || piece->plane != NO_PLANE || piece_is_corner(piece) ||
            (piece->edges && piece->behind))
            continue;
        A->used = 0;
        A->field.work = NUDGE_WORK;
        nudge->piece = site->item;
        nudge->shift = vector_load(shift, world->dimension);
        nudge->start = vector_sub(A, vector_load(ball->position, world->dimension), nudge->shift);
        for (int k = 0; site->image != 0 && k < world->dimension; k++) {
            Real laps = from_double(A, (double)image_laps(world->dimension, site->image, k));
            nudge->start.at[k] = sub(A, nudge->start.at[k], mul(A, laps, &world->period[k]));
        }
        if (crosses(nudge, ball))
            return true;
    }
    return false;
}

static bool find_near(Sites *near, const Scenery *scenery, const Ball *ball, const Exact *shift) {
    Box box = {0};
    for (int k = 0; k < scenery->world->dimension; k++) {
        Approx end = approx_from_exact(&ball->position[k]);
        Approx start = approx_sub(end, approx_from_exact(&shift[k]));
        box.low[k] = fmin(approx_lower(start), approx_lower(end));
        box.high[k] = fmax(approx_upper(start), approx_upper(end));
    }
    near->count = 0;
    for (size_t i = 0; i < scenery->everywhere.count; i++)
        LIST_PUSH(*near, scenery->everywhere.items[i]);
    return scenery_search(scenery, &box, (Approx){0, 0}, near);
}

bool nudges_cross_nothing(carom_world *world, const Exact *shifts) {
    if (world_has_only_planes(world))
        return true;
    Nudge nudge = {world, survey_new(world), .A = memory_new(1, sizeof(Arith))};
    nudge.A->field = field_derive(&world->scope.field, NUDGE_MAX_SIZE, NUDGE_WORK);
    SCOPED(scenery_clear) Scenery scenery;
    bool sound = scenery_init(&scenery, world, true);
    Sites near = {0};
    for (size_t i = 0; sound && i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        const Exact *shift = shifts + i * (size_t)world->dimension;
        sound = ball->is_paddle || (find_near(&near, &scenery, ball, shift) &&
                                    !crosses_any(&nudge, ball, shift, &near));
    }
    free(near.items);
    survey_free(nudge.survey);
    arith_free(&nudge.A);
    return sound;
}
