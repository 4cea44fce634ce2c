/* What must hold among any walls, tried on seeded random ones. */
#include "trial.h"

#include <math.h>

enum { SIDES = 8, BALLS = 4, ROUNDS = 12 };

/* A room with dents in it, round a block, a peg, and a lens of two arcs. */
typedef struct Room {
    long corners[SIDES][2];
    double radii[BALLS];
    int samples;
} Room;

static const long BLOCK[][2] = {{3, 3}, {6, 4}, {4, 6}};
static const long STARTS[BALLS][2] = {{0, 0}, {0, 7}, {7, -2}, {-7, 0}};

static void write_chain(Text *world, const long (*corners)[2], size_t count, Dice *cutter) {
    text_add(world, cutter ? "" : "  - polygon: [");
    for (size_t i = 0; i < count; i++) {
        const long *a = corners[i];
        const long *b = corners[(i + 1) % count];
        if (!cutter) {
            text_printf(world, "[%ld, %ld]%s", a[0], a[1], i + 1 < count ? ", " : "]\n");
            continue;
        }
        long cuts[] = {0, roll(cutter, 1, 4), roll(cutter, 6, 9), 10};
        for (int j = 0; j < 3; j++) {
            long end = cuts[j + 1] + (j == 0 ? roll(cutter, 0, 1) : 0);
            text_printf(world, "  - segment: [[%ld/10, %ld/10], [%ld/10, %ld/10]]\n",
                        10 * a[0] + end * (b[0] - a[0]), 10 * a[1] + end * (b[1] - a[1]),
                        10 * a[0] + cuts[j] * (b[0] - a[0]), 10 * a[1] + cuts[j] * (b[1] - a[1]));
        }
    }
}

/* Angles are in sixths of pi. */
static void write_arc(Text *world, const char *circle, long from, long to, Dice *cutter) {
    long cut = cutter ? roll(cutter, from + 1, to - 1) : to;
    text_printf(world, "  - arc: {%s, from: %ld*pi/6, to: %ld*pi/6}\n", circle, from, cut);
    if (cutter)
        text_printf(world, "  - arc: {%s, from: %ld*pi/6, to: %ld*pi/6}\n", circle, cut, to);
}

/* The cut sides may overlap. */
static void load_room(Trial *trial, Room *room, uint64_t seed, bool cut) {
    static const char *const physics[] = {
        "", "gravity: [1/9, -1/2]\n",
        "tangential_restitution: 1/2\nfriction: 1/4\nrestitution: 0.99\n"};
    Dice dice = {seed, 0};
    Dice knife = {~seed, 0};
    Dice *cutter = cut ? &knife : NULL;
    SCOPED(text_clear) Text world = {0};
    text_printf(&world, "%sballs:\n", physics[seed % COUNT_OF(physics)]);
    for (int i = 0; i < BALLS; i++) {
        long radius = i == 0 ? 0 : roll(&dice, 2, 10);
        room->radii[i] = (double)radius / 10;
        text_printf(
            &world, "  - {position: [%ld, %ld], velocity: [%ld/499, %ld/499], radius: %ld/10}\n",
            STARTS[i][0], STARTS[i][1], roll(&dice, -2000, 2000), roll(&dice, -2000, 2000), radius);
    }
    for (int i = 0; i < SIDES; i++) {
        double reach = (double)roll(&dice, 11, 18);
        room->corners[i][0] = lround(reach * cos(2 * M_PI * i / SIDES));
        room->corners[i][1] = lround(reach * sin(2 * M_PI * i / SIDES));
    }
    text_add(&world, "walls:\n");
    write_chain(&world, (const long(*)[2])room->corners, SIDES, cutter);
    write_chain(&world, BLOCK, COUNT_OF(BLOCK), cutter);
    write_arc(&world, "center: [-4, 4], radius: 2", 0, 12, cutter);
    write_arc(&world, "center: [0, -7], radius: 4", 1, 5, cutter);
    write_arc(&world, "center: [0, -3], radius: 4", 7, 11, cutter);
    trial_load(trial, text_string(&world));
    trial->options.on_notice = NULL;
    trial->options.on_collision = NULL;
    trial->options.context = room;
}

Test(shape_properties, cutting_a_wall_into_pieces_changes_no_path) {
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Room room;
        TRIAL(whole);
        TRIAL(cut);
        load_room(&whole, &room, seed, false);
        load_room(&cut, &room, seed, true);
        whole.options.all_pairs = true;
        whole.options.digits = cut.options.digits = 21;
        trial_run(&whole, "80", -1);
        trial_run(&cut, "80", -1);
        cr_expect_eq(cut.status, CAROM_DONE, "%s", carom_run_reason(cut.run));
        cr_expect_gt(carom_run_collisions(cut.run), 30);
        expect_same_run(&whole, &cut);
    }
}

/* The distance from a polygon's sides, which is negative inside it. */
static double distance_from(const long (*corners)[2], size_t count, const double *p) {
    double least = INFINITY;
    bool inside = false;
    for (size_t i = 0; i < count; i++) {
        double ax = (double)corners[i][0] - p[0];
        double ay = (double)corners[i][1] - p[1];
        double dx = (double)(corners[(i + 1) % count][0] - corners[i][0]);
        double dy = (double)(corners[(i + 1) % count][1] - corners[i][1]);
        double share = fmax(0, fmin(1, -(ax * dx + ay * dy) / (dx * dx + dy * dy)));
        least = fmin(least, hypot(ax + share * dx, ay + share * dy));
        inside ^= (ay > 0) != (ay + dy > 0) && ax - ay * dx / dy > 0;
    }
    return inside ? -least : least;
}

static void check_sample(void *context, carom_run *run) {
    const double rounding = 1e-9;
    Room *room = context;
    room->samples++;
    for (size_t ball = 0; ball < BALLS; ball++) {
        double p[2];
        for (int k = 0; k < 2; k++) {
            SCOPED(carom_number_clear) carom_number number = {0};
            cr_assert(carom_run_position(run, ball, k, &number));
            p[k] = number.value;
        }
        double lens = fmax(hypot(p[0], p[1] + 7), hypot(p[0], p[1] + 3)) - 4;
        bool off_tip = fabs(p[0]) > sqrt(3) * (fabs(p[1] + 5) + 2);
        double clearances[] = {-distance_from((const long(*)[2])room->corners, SIDES, p),
                               distance_from(BLOCK, COUNT_OF(BLOCK), p),
                               hypot(p[0] + 4, p[1] - 4) - 2,
                               off_tip ? hypot(fabs(p[0]) - sqrt(12), p[1] + 5) : lens};
        for (size_t i = 0; i < COUNT_OF(clearances); i++)
            if (!(clearances[i] > room->radii[ball] - rounding))
                cr_assert_fail("ball %zu is across wall %zu, at %g, %g", ball, i, p[0], p[1]);
    }
}

/* Each wall is closed, so a ball that crossed one would be found on its other side. */
Test(shape_properties, no_ball_ever_crosses_a_wall) {
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Room room = {0};
        TRIAL(trial);
        load_room(&trial, &room, ROUNDS + seed, seed % 2);
        trial.options.bits = seed % 4 < 2 ? 0 : 53;
        trial.options.every = "1/4";
        trial.options.on_sample = check_sample;
        trial_run(&trial, "100", -1);
        cr_expect_eq(room.samples, 401, "%s", carom_run_reason(trial.run));
    }
}

/* Two balls that are each other's images strike a third on the mirror together, ever deeper. */
Test(shape_properties, symmetry_proves_ties_among_shapes) {
#define TRIO                                                                               \
    "law: symmetric\nballs: [{position: [-3, 0], velocity: [1, 2/7]}, {position: [3, 0], " \
    "velocity: [-1, 2/7]}, {position: [0, 2], velocity: [0, -1/3]}]\n"
    static const char *const worlds[] = {
        TRIO "walls: [{circle: {center: [0, 0], radius: 5}}]",
        TRIO "walls: [{polygon: [[-5, -3], [5, -3], [6, 4], [-6, 4]]}]",
        TRIO "walls: [{arc: {center: [0, 0], radius: 5, from: 0, to: pi}}, {segment: [[-5, 0], "
             "[-5, -3]]}, {segment: [[5, -3], [5, 0]]}, {through: [[0, -3], [1, -3]], velocity: "
             "[0, -1/500]}]",
        TRIO "periodic: [9, 7]"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        TRIAL(trial);
        trial_load(&trial, worlds[i]);
        trial.options.on_collision = NULL;
        trial_run(&trial, NULL, 300);
        cr_expect_eq(trial.status, CAROM_DONE, "%zu: %s", i, carom_run_reason(trial.run));
        cr_expect_gt(carom_run_get_stats(trial.run)->by_symmetry, 20);
    }
}
