/* The check that nothing overlaps at the start. Doubles clear nearly every pair; the rest, which
 * touch or nearly touch, are decided exactly. */
#include "base/text.h"
#include "number/decimal.h"
#include "number/real_exact.h"
#include "world/scenery.h"
#include "world/survey.h"

enum { CHECK_MAX_SIZE = 4000000, CHECK_WORK = 2000000000 };

/* About what the grids take for each ball and each piece. */
enum { PLACED_BYTES = 160 };

typedef struct Check {
    carom_world *world;
    Arith *A;
    carom_error *error;
    Survey *survey;
    Scenery scenery;
    size_t *inside; /* for each wall that is a circle, how many balls are in it */
} Check;

static Arith *begin(const Check *check) {
    check->A->used = 0;
    check->A->field.work = CHECK_WORK;
    return check->A;
}

static bool doubt(const Check *check, const Ball *ball, const char *other) {
    if (!check->world->doubt) {
        Text text = {0};
        text_printf(&text, "can't prove whether '%s' and '%s' overlap at the start", ball->id,
                    other);
        check->world->doubt = text_take(&text);
    }
    return true;
}

static bool refuse(const Check *check, const Ball *ball, const char *kind, const char *other,
                   int other_line, Real depth, Image image) {
    SCOPED(carom_number_clear) carom_number number = {0};
    error_set(check->error, "%s:%d: ball '%s' overlaps %s '%s' (line %d)", check->world->file,
              ball->line, ball->id, kind, other, other_line);
    if (decimal_from_exact(&number, depth, 3, 0))
        error_append(check->error, " by %s", number.decimal);
    return image != 0 && error_append(check->error, ", across the side of the periodic box");
}

/* From a ball's centre to an image of a point. */
static Vector way_to(const Check *check, const Ball *ball, const Exact *point, Image image) {
    Arith *A = check->A;
    int dimension = check->world->dimension;
    Vector way =
        vector_sub(A, vector_load(point, dimension), vector_load(ball->position, dimension));
    for (int k = 0; image != 0 && k < dimension; k++)
        way.at[k] = add(A, way.at[k],
                        mul(A, from_double(A, (double)image_laps(dimension, image, k)),
                            &check->world->period[k]));
    return way;
}

static bool check_pair(const Check *check, const Ball *ball, Site site) {
    const Ball *other = &check->world->balls[site.item];
    if (ball->is_paddle && other->is_paddle)
        return true;
    Arith *A = begin(check);
    Vector apart = way_to(check, ball, other->position, site.image);
    Real reach = add(A, &ball->radius, &other->radius);
    Real distance_squared = dot(A, apart, apart);
    Sign sign = sign_of(A, sub(A, distance_squared, square(A, reach)));
    if (sign == SIGN_UNKNOWN)
        return doubt(check, ball, other->id);
    if (sign == SIGN_ZERO && is_zero(reach))
        return error_set(
            check->error,
            "%s:%d: particles '%s' and '%s' (line %d) start at the same point, with no "
            "side of each other to be on",
            check->world->file, ball->line, ball->id, other->id, other->line);
    return sign != SIGN_NEGATIVE || refuse(check, ball, "ball", other->id, other->line,
                                           sub(A, reach, root(A, distance_squared)), site.image);
}

/* A particle on a wall is on the side that it moves to. On a flat one, it is otherwise on the side
 * that gravity holds it down from. Sets `beyond` if that side is the one that `toward` points to.
 */
static bool choose_side(bool *beyond, const Check *check, const Ball *ball, const Piece *piece,
                        const Exact *toward) {
    Arith *A = begin(check);
    const Wall *wall = &check->world->walls[piece->wall];
    int dimension = check->world->dimension;
    Vector normal = vector_load(toward, dimension);
    Sign side = sign_of(A, dot(A, normal,
                               vector_sub(A, vector_load(ball->velocity, dimension),
                                          vector_load(wall->velocity, dimension))));
    if (side == SIGN_ZERO && piece_is_flat(piece))
        side = sign_of(A, neg(A, dot(A, normal, vector_load(check->world->gravity, dimension))));
    *beyond = side == SIGN_POSITIVE;
    return side == SIGN_NEGATIVE || side == SIGN_POSITIVE ||
           error_set(check->error,
                     "%s:%d: particle '%s' starts on wall '%s' (line %d) with no side to be on; "
                     "move it off the wall, or give it a velocity away from it",
                     check->world->file, ball->line, ball->id, wall->id, wall->line);
}

/* The ball's centre is on the side of the face, or on it. */
static bool refuse_face(const Check *check, const Ball *ball, Face face) {
    Arith *A = begin(check);
    const Piece *piece = &check->world->pieces.items[face.site.item];
    const Wall *wall = &check->world->walls[piece->wall];
    Real height = NULL;
    if (piece_is_flat(piece)) {
        const Exact origin[] = {EXACT_ZERO, EXACT_ZERO, EXACT_ZERO};
        height = copy(A, neg(A, dot(A, vector_load(piece->vector, check->world->dimension),
                                    way_to(check, ball, origin, face.site.image))));
    } else {
        Vector way = way_to(check, ball, piece->vector, face.site.image);
        height = root(A, dot(A, way, way));
    }
    return refuse(check, ball, "wall", wall->id, wall->line,
                  (face.behind ? add : sub)(A, &ball->radius, sub(A, height, &piece->scalar)),
                  face.site.image);
}

static bool check_plane(const Check *check, size_t index, Site site, const Approx *center,
                        Approx radius) {
    carom_world *world = check->world;
    const Ball *ball = &world->balls[index];
    const Piece *piece = &world->pieces.items[site.item];
    bool *behind = &world->behind[index * world->plane_count + (size_t)piece->plane];
    Approx height = approx_sub(approx_dot(piece->rough_vector, center, (size_t)world->dimension),
                               piece->rough_scalar);
    *behind = approx_sign(approx_add(height, radius)) == SIGN_NEGATIVE;
    if (*behind || approx_sign(approx_sub(height, radius)) == SIGN_POSITIVE)
        return true;
    SCOPED(standing_clear)
    Standing front =
        survey_stand(check->survey, (Face){site, false}, ball->position, &ball->radius);
    if (front.front == SIGN_ZERO && exact_is_zero(&ball->radius))
        return choose_side(behind, check, ball, piece, front.toward);
    SCOPED(standing_clear)
    Standing back = survey_stand(check->survey, (Face){site, true}, ball->position, &ball->radius);
    *behind = front.front == SIGN_NEGATIVE;
    if (front.gap == SIGN_NEGATIVE && back.gap == SIGN_NEGATIVE)
        return refuse_face(check, ball, (Face){site, *behind});
    return (front.front != SIGN_UNKNOWN && (*behind ? back : front).gap != SIGN_UNKNOWN) ||
           doubt(check, ball, world->walls[piece->wall].id);
}

static bool check_pocket(const Check *check, const Ball *ball, Site site) {
    const Wall *pocket = &check->world->walls[check->world->pieces.items[site.item].wall];
    SCOPED(standing_clear)
    Standing standing =
        survey_stand(check->survey, (Face){site, false}, ball->position, &EXACT_ZERO);
    if (standing.gap == SIGN_UNKNOWN)
        return doubt(check, ball, pocket->id);
    return standing.gap != SIGN_NEGATIVE ||
           error_set(check->error, "%s:%d: ball '%s' starts in pocket '%s' (line %d)",
                     check->world->file, ball->line, ball->id, pocket->id, pocket->line);
}

static bool fills(const Check *check, const Ball *ball, const Piece *hollow) {
    return exact_compare(&ball->radius, &hollow->scalar, &begin(check)->field) == SIGN_ZERO;
}

/* A face answers for the balls whose centres are on its side. A corner has no other. */
static bool check_face(const Check *check, const Ball *ball, Site site) {
    const Piece *piece = &check->world->pieces.items[site.item];
    const Wall *wall = &check->world->walls[piece->wall];
    Face face = {site, piece->behind};
    if (piece_is_corner(piece) && exact_is_zero(&ball->radius))
        return true;
    SCOPED(standing_clear)
    Standing standing = survey_stand(check->survey, face, ball->position, &ball->radius);
    if (standing.front == SIGN_NEGATIVE || standing.along == ALONG_BEYOND)
        return true;
    bool beyond = false;
    if (standing.front == SIGN_ZERO && exact_is_zero(&ball->radius) &&
        !choose_side(&beyond, check, ball, piece, standing.toward))
        return false;
    check->inside[piece->wall] += piece_is_hollow(piece) && !beyond;
    if (standing.gap == SIGN_POSITIVE && standing.front == SIGN_POSITIVE)
        return true;
    if (standing.gap == SIGN_UNKNOWN || standing.front == SIGN_UNKNOWN ||
        standing.along == ALONG_UNKNOWN)
        return doubt(check, ball, wall->id);
    if (standing.gap == SIGN_ZERO && piece_is_hollow(piece) && !piece->narrow &&
        fills(check, ball, piece))
        return error_set(check->error,
                         "%s:%d: ball '%s' just fills wall '%s' (line %d), and touches it all "
                         "round, with no one normal",
                         check->world->file, ball->line, ball->id, wall->id, wall->line);
    return standing.gap == SIGN_ZERO || refuse_face(check, ball, face);
}

static bool check_piece(const Check *check, size_t index, Site site, const Approx *center,
                        Approx radius) {
    const Piece *piece = &check->world->pieces.items[site.item];
    if (piece->plane != NO_PLANE)
        return check_plane(check, index, site, center, radius);
    return (piece->kind == PIECE_POCKET ? check_pocket
                                        : check_face)(check, &check->world->balls[index], site);
}

static bool check_room(const Check *check, const Ball *ball) {
    const carom_world *world = check->world;
    for (int k = 0; k < world->dimension && world->is_periodic; k++) {
        Arith *A = begin(check);
        if (!is_zero(&world->period[k]) &&
            sign_of(A, sub(A, &world->period[k], twice(A, &ball->radius))) != SIGN_POSITIVE)
            return error_set(check->error,
                             "%s:%d: the periodic box is too small for ball '%s': its side along "
                             "%c must be more than the ball's diameter, or the ball meets itself",
                             world->file, ball->line, ball->id, "xyz"[k]);
    }
    return true;
}

/* A paddle passes through walls. */
static bool check_ball(const Check *check, uint32_t index, Atlas *balls, Sites *near) {
    const carom_world *world = check->world;
    const Ball *ball = &world->balls[index];
    Approx radius = approx_from_exact(&ball->radius);
    Approx center[MAX_DIMENSION] = {0};
    Box box = {0};
    for (int k = 0; k < world->dimension; k++) {
        center[k] = approx_from_exact(&ball->position[k]);
        box.low[k] = approx_lower(approx_sub(center[k], radius));
        box.high[k] = approx_upper(approx_add(center[k], radius));
    }
    near->count = 0;
    if (!check_room(check, ball))
        return false;
    bool placed = atlas_search(balls, &box, near) && atlas_place(balls, index, &box);
    size_t pairs = near->count;
    if (!placed || !scenery_search(&check->scenery, &box, (Approx){0, 0}, near))
        return error_set(check->error, "%s:%d: ball '%s' is too many periods from the periodic box",
                         world->file, ball->line, ball->id);
    for (size_t i = 0; i < check->scenery.everywhere.count; i++)
        LIST_PUSH(*near, check->scenery.everywhere.items[i]);
    for (size_t i = 0; i < (ball->is_paddle ? pairs : near->count); i++)
        if (!(i < pairs ? check_pair(check, ball, near->items[i])
                        : check_piece(check, index, near->items[i], center, radius)))
            return false;
    return true;
}

/* A side of a circle that no ball starts on is left out, and the other then has every ball on it.
 * In a periodic box, a ball that is inside one image is outside the others. */
static void choose_sides(const Check *check, bool known) {
    carom_world *world = check->world;
    size_t movable = 0;
    for (size_t i = 0; i < world->ball_count; i++)
        movable += !world->balls[i].is_paddle;
    for (size_t i = 0; i < world->pieces.count; i++) {
        Piece *piece = &world->pieces.items[i];
        if (world->walls[piece->wall].shape != WALL_CIRCLE)
            continue;
        bool inside = !known || check->inside[piece->wall] > 0;
        bool outside = !known || world->is_periodic || check->inside[piece->wall] < movable;
        piece->unreachable = !(piece->behind ? inside : outside);
        piece->two_sided = inside && outside;
    }
}

bool world_check_layout(carom_world *world, carom_error *error) {
    size_t bytes = world->ball_count * world->plane_count +
                   (world->ball_count + world->pieces.count) * PLACED_BYTES;
    if (!meter_charge(&world->scope.meter, bytes, error))
        return error_prefix(error, "%s: the world", world->file);
    world->behind = memory_new(world->ball_count * world->plane_count, sizeof *world->behind);
    Check check = {world, memory_new(1, sizeof(Arith)), error, survey_new(world),
                   .inside = memory_new(world->wall_count, sizeof(size_t))};
    check.A->field = field_derive(&world->scope.field, CHECK_MAX_SIZE, CHECK_WORK);
    choose_sides(&check, false);
    Atlas *balls = atlas_new(world, world->ball_count);
    Sites near = {0};
    bool sound =
        scenery_init(&check.scenery, world, true) ||
        error_set(error, "%s: a wall is too many periods from the periodic box", world->file);
    for (uint32_t i = 0; sound && i < world->ball_count; i++)
        sound = check_ball(&check, i, balls, &near);
    choose_sides(&check, !world->doubt);
    world->largest_form = world_find_largest_form(world);
    free(near.items);
    atlas_free(balls);
    scenery_clear(&check.scenery);
    survey_free(check.survey);
    arith_free(&check.A);
    free(check.inside);
    return sound;
}
