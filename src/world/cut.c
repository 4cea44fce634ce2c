/* From walls to their pieces. */
#include "base/error.h"
#include "world/flat.h"

typedef struct Cutter {
    carom_world *world;
    Arith *A;
    uint32_t wall;
    bool cornered; /* some ball has a size, and so can strike a corner */
    size_t bytes;  /* of the values that have not been charged for */
    bool lost;     /* a number is past the limit on exact values */
} Cutter;

/* The piece lasts until the next is added. */
static Piece *add_piece(Cutter *cutter, PieceKind kind, Vector vector, Real scalar) {
    carom_world *world = cutter->world;
    LIST_PUSH(world->pieces, (Piece){kind, cutter->wall, .plane = NO_PLANE,
                                     .moves = world->walls[cutter->wall].motion != 0});
    Piece *piece = &world->pieces.items[world->pieces.count - 1];
    for (int k = 0; k <= vector.dimension; k++) {
        Exact *value = k < vector.dimension ? &piece->vector[k] : &piece->scalar;
        store(value, k < vector.dimension ? vector.at[k] : scalar);
        exact_unmask_zero(value, &cutter->A->field);
        cutter->lost = cutter->lost || exact_is_lost(value);
        cutter->bytes += exact_bytes(value);
        *(k < vector.dimension ? &piece->rough_vector[k] : &piece->rough_scalar) =
            approx_from_exact(value);
    }
    return piece;
}

/* Whether there is memory to go on. */
static bool pay(Cutter *cutter, const Wall *wall, carom_error *error) {
    size_t bytes = cutter->bytes;
    cutter->bytes = 0;
    return meter_charge(&cutter->world->scope.meter, bytes, error) ||
           error_prefix(error, "%s:%d: wall '%s'", cutter->world->file, wall->line, wall->id);
}

/* A piece's two ends, and the directions of length 1 in which it leaves them. */
typedef struct Span {
    Vector ends[2], inward[2];
    Sign turn; /* of an arc: positive for less than half a turn, and negative for more */
} Span;

/* The two faces, their edges, and the gates of those. */
static void add_faces(Cutter *cutter, PieceKind kind, Vector vector, Real scalar, Span span) {
    uint32_t edges = (uint32_t)cutter->world->pieces.count + 2;
    cutter->world->has_edges = true;
    for (int side = 0; side < 2; side++) {
        Piece *face = add_piece(cutter, kind, vector, scalar);
        face->behind = side;
        face->edges = edges;
        face->two_sided = true;
        face->reflex = span.turn == SIGN_NEGATIVE;
        face->narrow = span.turn == SIGN_POSITIVE;
    }
    for (int i = 0; i < 2 * TO_GATE; i++) {
        Piece *edge = add_piece(cutter, PIECE_EDGE, span.inward[i % 2],
                                dot(cutter->A, span.inward[i % 2], span.ends[i % 2]));
        edge->faces = edges - 2;
        edge->behind = edge->two_sided = i >= TO_GATE;
        vector_store(edge->end, span.ends[i % 2]);
    }
}

static void add_corner(Cutter *cutter, Vector point) {
    if (cutter->cornered)
        add_piece(cutter, PIECE_ROUND, point, &EXACT_ZERO);
}

static Vector turned_left(Arith *A, Vector x) {
    return (Vector){2, {neg(A, x.at[1]), x.at[0]}};
}

/* Returns what is wrong with the two points, or NULL. */
static const char *cut_side(Cutter *cutter, const Exact *first, const Exact *second) {
    Arith *A = cutter->A;
    const Exact points[] = {first[0], first[1], second[0], second[1]};
    Exact *line = exact_array_new(3);
    A->used = 0;
    A->field.work = field_for_input().work;
    const char *fault = flat_through(line, &line[2], A, points, 2);
    if (!fault) {
        Span span = {.ends = {vector_load(first, 2), vector_load(second, 2)}};
        Vector along = turned_left(A, vector_load(line, 2));
        Sign heading = sign_of(A, dot(A, along, vector_sub(A, span.ends[1], span.ends[0])));
        cutter->lost = cutter->lost || heading == SIGN_UNKNOWN;
        span.inward[heading == SIGN_NEGATIVE] = along;
        span.inward[heading != SIGN_NEGATIVE] = vector_neg(A, along);
        add_faces(cutter, PIECE_FLAT, vector_load(line, 2), &line[2], span);
    }
    exact_array_free(line, 3);
    return fault;
}

static bool cut_chain(Cutter *cutter, const Wall *wall, carom_error *error) {
    size_t count = wall->point_count;
    for (size_t i = 0; i < (wall->shape == WALL_SEGMENT ? 1 : count); i++) {
        size_t next = (i + 1) % count;
        const char *fault = cut_side(cutter, &wall->points[2 * i], &wall->points[2 * next]);
        if (fault)
            return error_set(error,
                             "%s:%d: degenerate wall: wall '%s' needs a length from point %zu to "
                             "point %zu, and those %s",
                             cutter->world->file, wall->line, wall->id, i + 1, next + 1, fault);
        if (!pay(cutter, wall, error))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        add_corner(cutter, vector_load(&wall->points[2 * i], 2));
    return true;
}

static bool cut_arc(Cutter *cutter, const Wall *wall, carom_error *error) {
    Arith *A = cutter->A;
    Vector center = vector_load(wall->center, 2);
    Vector from = vector_load(&wall->points[0], 2);
    Vector to = vector_load(&wall->points[2], 2);
    Sign turn = sign_of(A, wedge(A, from, to, 0, 1));
    if (turn == SIGN_UNKNOWN)
        return error_set(error, "%s:%d: can't prove whether wall '%s' is more than half a turn",
                         cutter->world->file, wall->line, wall->id);
    Span span = {{vector_addmul(A, center, &wall->radius, from),
                  vector_addmul(A, center, &wall->radius, to)},
                 {turned_left(A, from), vector_neg(A, turned_left(A, to))},
                 turn};
    add_faces(cutter, PIECE_ROUND, center, &wall->radius, span);
    add_corner(cutter, span.ends[0]);
    add_corner(cutter, span.ends[1]);
    return true;
}

static bool cut_wall(Cutter *cutter, const Wall *wall, carom_error *error) {
    int dimension = cutter->world->dimension;
    Vector center = vector_load(wall->center, dimension);
    cutter->A->used = 0;
    cutter->A->field.work = field_for_input().work;
    switch (wall->shape) {
    case WALL_PLANE:
        add_piece(cutter, PIECE_FLAT, vector_load(wall->normal, dimension), &wall->offset)->plane =
            (int32_t)wall->plane;
        break;
    case WALL_SEGMENT:
    case WALL_POLYGON:
        return cut_chain(cutter, wall, error);
    case WALL_ARC:
        return cut_arc(cutter, wall, error);
    case WALL_CIRCLE:
        add_piece(cutter, PIECE_ROUND, center, &wall->radius);
        add_piece(cutter, PIECE_ROUND, center, &wall->radius)->behind = true;
        break;
    case WALL_POCKET:
        add_piece(cutter, PIECE_POCKET, center, &wall->radius);
        break;
    }
    return true;
}

static size_t count_pieces(const Cutter *cutter, const Wall *wall) {
    enum { FOR_A_SIDE = 2 + 2 * TO_GATE };
    size_t corners = cutter->cornered ? wall->point_count : 0;
    if (wall->shape == WALL_POLYGON)
        return FOR_A_SIDE * wall->point_count + corners;
    if (wall->shape == WALL_SEGMENT || wall->shape == WALL_ARC)
        return FOR_A_SIDE + corners;
    return wall->shape == WALL_CIRCLE ? 2 : 1;
}

static bool make_room(Cutter *cutter, carom_error *error) {
    carom_world *world = cutter->world;
    size_t count = 0;
    for (size_t i = 0; i < world->wall_count + world->pocket_count; i++) {
        const Wall *wall = &world->walls[i];
        count += count_pieces(cutter, wall);
        if (world->ball_count + count > MAX_OBJECTS)
            return error_set(error,
                             "%s:%d: wall '%s' is past the limit of %d balls and pieces of walls",
                             world->file, wall->line, wall->id, MAX_OBJECTS);
    }
    if (!meter_charge(&world->scope.meter, count * sizeof(Piece), error))
        return error_prefix(error, "%s: the walls", world->file);
    world->pieces.items = memory_new(world->pieces.capacity = count, sizeof(Piece));
    return true;
}

bool world_cut_walls(carom_world *world, carom_error *error) {
    Cutter cutter = {world, .A = world_lend_field(world)};
    for (size_t i = 0; i < world->ball_count; i++) {
        world->has_particles |= world_is_particle(world, i);
        cutter.cornered |= !world_is_particle(world, i) && !world_is_paddle(world, i);
    }
    bool sound = make_room(&cutter, error);
    for (; sound && cutter.wall < world->wall_count + world->pocket_count; cutter.wall++) {
        const Wall *wall = &world->walls[cutter.wall];
        sound = cut_wall(&cutter, wall, error) && pay(&cutter, wall, error);
        if (sound && cutter.lost)
            sound = error_set(error, "%s:%d: wall '%s' is past the limit on exact values",
                              world->file, wall->line, wall->id);
    }
    world_take_field(world, cutter.A);
    return sound;
}
