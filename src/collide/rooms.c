#include "collide/rooms.h"

enum { FEWEST_BALLS = 12 };

static const uint32_t NONE = UINT32_MAX;

/* The balls in a room, on average, that cost the least in the plane and in space; and the most that
 * large balls may force. */
static const double BEST_CROWD[] = {[2] = 0.9, [3] = 0.45};
static const double MOST_CROWD = 4;

static const double PAD_FOR_WIDTH = 0x1p-20;

static bool is_across(const Piece *plane, int dimension, int axis) {
    for (int k = 0; k < dimension; k++)
        if (k != axis && !exact_is_zero(&plane->vector[k]))
            return false;
    return true;
}

/* The nearest planes on the two sides of the balls. Nothing but speed rests on these. */
static void find_sides(double sides[2], const carom_world *world, const Box *centres, int axis) {
    sides[0] = -INFINITY;
    sides[1] = INFINITY;
    double middle = centres->low[axis] / 2 + centres->high[axis] / 2;
    for (size_t i = 0; i < world->pieces.count; i++) {
        const Piece *plane = &world->pieces.items[i];
        double at = plane->rough_scalar.mid;
        if (!is_across(plane, world->dimension, axis))
            continue;
        if (at < middle && at <= centres->low[axis])
            sides[0] = fmax(sides[0], at);
        else if (at > middle && at >= centres->high[axis])
            sides[1] = fmin(sides[1], at);
    }
}

static Box survey_balls(Rooms *rooms, const carom_world *world, Filter *filter) {
    Box centres = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t ball = 0; ball < world->ball_count; ball++) {
        Glimpse glimpse = filter_glimpse(filter, ball, 0);
        rooms->radius = fmax(rooms->radius, filter_radius(filter, ball));
        for (int k = 0; k < MAX_DIMENSION; k++) {
            centres.low[k] = fmin(centres.low[k], glimpse.x[k].mid);
            centres.high[k] = fmax(centres.high[k], glimpse.x[k].mid);
        }
    }
    return centres;
}

/* The limits on the widths, the counts and the origin are those that track.h relies on. */
static bool lay_out(Rooms *rooms, const carom_world *world, Filter *filter) {
    Box centres = survey_balls(rooms, world, filter);
    double lengths[MAX_DIMENSION] = {0};
    double volume = 1;
    for (int k = 0; k < world->dimension; k++) {
        double sides[2] = {0, world->rough_period[k].mid};
        if (exact_is_zero(&world->period[k]))
            find_sides(sides, world, &centres, k);
        else if (world->rough_period[k].rad <= 0x1p-50 * sides[1])
            rooms->period[k] = sides[1];
        else
            return false;
        rooms->origin[k] = sides[0];
        volume *= lengths[k] = sides[1] - sides[0];
    }
    double each = volume / (double)world->ball_count;
    double width = fmax(2 * rooms->radius * (1 + 16 * PAD_FOR_WIDTH),
                        pow(BEST_CROWD[world->dimension] * each, 1.0 / world->dimension));
    if (!(width > 0x1p-100 && width < 0x1p100 && pow(width, world->dimension) < MOST_CROWD * each))
        return false;
    for (int k = 0; k < world->dimension; k++) {
        double count = floor(lengths[k] / width);
        if (!(count >= 1 && count + fabs(rooms->origin[k]) / width <= MOST_ROOMS_ACROSS))
            return false;
        rooms->counts[k] = (int32_t)count;
        rooms->width[k] = lengths[k] / count;
        rooms->rooms_in_unit[k] = count / lengths[k];
        rooms->laps_in_unit[k] = 1 / lengths[k];
    }
    rooms->least_width = width;
    rooms->pad = PAD_FOR_WIDTH * width;
    return true;
}

/* A plane runs along every periodic axis, so one image of a room stands for all. */
static bool is_walled(const Rooms *rooms, const carom_world *world, Spot spot) {
    Approx room[MAX_DIMENSION] = {0};
    for (int k = 0; k < world->dimension; k++) {
        if (rooms->period[k] == 0 && (spot.at[k] == 0 || spot.at[k] == rooms->counts[k] - 1))
            return true;
        room[k] = (Approx){rooms->origin[k] + (spot.at[k] + 0.5) * rooms->width[k],
                           rooms->width[k] / 2 + 5 * rooms->pad};
    }
    for (size_t i = 0; i < world->pieces.count; i++) {
        const Piece *plane = &world->pieces.items[i];
        Approx height = approx_sub(approx_dot(plane->rough_vector, room, (size_t)world->dimension),
                                   plane->rough_scalar);
        if (approx_sign(approx_add(height, (Approx){0, rooms->radius})) == SIGN_UNKNOWN)
            return true;
    }
    return false;
}

static size_t count_rooms(const Rooms *rooms) {
    return (size_t)rooms->counts[0] * (size_t)rooms->counts[1] * (size_t)rooms->counts[2];
}

bool rooms_init(Rooms *rooms, const carom_world *world, Filter *filter) {
    *rooms = (Rooms){.dimension = world->dimension, .counts = {1, 1, 1}};
    if (world->ball_count < FEWEST_BALLS || world->has_unknowns || world->has_moving_walls ||
        !world_has_only_planes(world) || !lay_out(rooms, world, filter))
        return false;
    size_t count = count_rooms(rooms);
    rooms->firsts = memory_new(count, sizeof *rooms->firsts);
    rooms->nexts = memory_new(world->ball_count, sizeof *rooms->nexts);
    rooms->homes = memory_new(world->ball_count, sizeof *rooms->homes);
    rooms->walled = memory_new(count, sizeof *rooms->walled);
    size_t number = 0;
    for (int32_t z = 0; z < rooms->counts[2]; z++) {
        for (int32_t y = 0; y < rooms->counts[1]; y++) {
            for (int32_t x = 0; x < rooms->counts[0]; x++, number++) {
                rooms->firsts[number] = NONE;
                rooms->walled[number] = is_walled(rooms, world, (Spot){{x, y, z}});
            }
        }
    }
    for (uint32_t ball = (uint32_t)world->ball_count; ball-- > 0;) {
        rooms->nexts[ball] = rooms->firsts[0];
        rooms->firsts[0] = ball;
    }
    return true;
}

void rooms_clear(Rooms *rooms) {
    free(rooms->firsts);
    free(rooms->nexts);
    free(rooms->homes);
    free(rooms->walled);
}

static uint32_t room_of(const Rooms *rooms, Spot spot) {
    uint32_t room = 0;
    for (int k = MAX_DIMENSION; k-- > 0;)
        room = room * (uint32_t)rooms->counts[k] + (uint32_t)rooms_clamp(rooms, k, spot.at[k]);
    return room;
}

static void put_first(Rooms *rooms, uint32_t ball, uint32_t room) {
    rooms->homes[ball] = room;
    rooms->nexts[ball] = rooms->firsts[room];
    rooms->firsts[room] = ball;
}

void rooms_move(Rooms *rooms, uint32_t ball, Spot spot) {
    uint32_t from = rooms->homes[ball];
    uint32_t to = room_of(rooms, spot);
    if (from == to)
        return;
    uint32_t *link = &rooms->firsts[from];
    while (*link != ball)
        link = &rooms->nexts[*link];
    *link = rooms->nexts[ball];
    put_first(rooms, ball, to);
}

void rooms_list_all(uint32_t *balls, const Rooms *rooms) {
    for (size_t room = 0; room < count_rooms(rooms); room++)
        for (uint32_t ball = rooms->firsts[room]; ball != NONE; ball = rooms->nexts[ball])
            *balls++ = ball;
}

void rooms_empty(Rooms *rooms) {
    for (size_t room = 0; room < count_rooms(rooms); room++)
        rooms->firsts[room] = NONE;
}

void rooms_enter(Rooms *rooms, uint32_t ball, Spot spot) {
    put_first(rooms, ball, room_of(rooms, spot));
}

/* Whether a list goes on is too hard for a processor to guess, so no branch asks. */
static size_t add_any(uint32_t *balls, size_t count, uint32_t ball) {
    balls[count] = ball;
    return count + (ball != NONE);
}

static inline size_t add_rows(uint32_t *balls, const Rooms *rooms, Spot from, Spot to,
                              int32_t length) {
    size_t count = 0;
    size_t across = (size_t)rooms->counts[0];
    size_t layer = across * (size_t)rooms->counts[1];
    const uint32_t *corner =
        rooms->firsts + (size_t)from.at[2] * layer + (size_t)from.at[1] * across + from.at[0];
    size_t rows = (size_t)(to.at[1] - from.at[1]) + 1;
    size_t layers = (size_t)(to.at[2] - from.at[2]) + 1;
    for (size_t z = 0; z < layers; z++)
        for (size_t y = 0; y < rows; y++)
            for (int32_t x = 0; x < length; x++)
                count = add_any(balls, count, corner[z * layer + y * across + (size_t)x]);
    return count;
}

size_t rooms_list(uint32_t *restrict balls, const Rooms *rooms, const Walk *walk) {
    Spot from = walk->from;
    Spot to = walk->to;
    for (int k = 0; walk->straddles && k < MAX_DIMENSION; k++) {
        int32_t start = walk->laps.at[k] * rooms->counts[k];
        from.at[k] = rooms_clamp(rooms, k, from.at[k] - start);
        to.at[k] = rooms_clamp(rooms, k, to.at[k] - start);
    }
    int32_t length = to.at[0] - from.at[0] + 1;
    size_t count = length == 3 ? add_rows(balls, rooms, from, to, 3)
                               : add_rows(balls, rooms, from, to, length);
    const uint32_t *nexts = rooms->nexts;
    for (size_t i = 0; i < count; i++)
        count = add_any(balls, count, nexts[balls[i]]);
    return count;
}
