/* Periodic boxes, and the billiards and gases of the literature. */
#include "story.h"

#include <math.h>

Test(periodic, balls_and_walls_meet_across_the_sides) {
    static const Story stories[] = {
        {"periodic: [10, 10]\nballs: [{id: a, position: [8, 5], velocity: [1, 0]}, {id: b, "
         "position: [3, 5]}]",
         "4",
         {"1, 5, 0, 0", "4, 5, 1, 0"},
         .contacts = "a-b "},
        {"periodic: [10, null]\nballs: [{position: [8, 5], velocity: [1, 1]}]", "22",
         .balls = {"0, 27, 1, 1"}},
        {"periodic: [9, 9, 9]\nballs: [{id: a, position: [1, 1, 1], velocity: [-1, -1, -1], "
         "radius: sqrt(3)/2}, {id: b, position: [7, 7, 7], radius: sqrt(3)/2}]",
         "3",
         {"8, 8, 8, 0, 0, 0", "6, 6, 6, -1, -1, -1"},
         .contacts = "a-b "},
        {"periodic: [10, 10]\nwalls: [{id: w, segment: [[8, 1], [12, 1]]}]\nballs: [{id: a, "
         "position: [1, 7], velocity: [0, 1]}]",
         "5",
         {"1, 8, 0, -1"},
         .contacts = "a-w "},
        /* A floor of one period joins itself. */
        {FALLING "periodic: [4, null]\nwalls: [{segment: [[0, 0], [4, 0]]}]\nballs: [{position: "
                 "[1, 1], velocity: [1, 0]}]",
         "101", .balls = {"2, 1, 1, 0"}},
        {"periodic: [10, 10]\nwalls: [{id: peg, circle: {center: [5, 0], radius: 1}, velocity: [1, "
         "0]}]\nballs: [{id: a, position: [2, 0]}]",
         "6",
         {"4, 0, 2, 0"},
         .contacts = "a-peg "},
        {"periodic: [10, null]\nwalls: [{circle: {center: [4, 0], radius: 1}, velocity: [0, "
         "1]}]\nballs: [{position: [4, 8]}]",
         "8", .balls = {"4, 12, 0, 2"}},
        {"restitution: 1/2\nperiodic: [10, null]\n" GROUND
         "balls: [{position: [1, 2]}, {position: [9, 2]}]",
         "9", .balls = {"1, 1, 0, 0", "9, 1, 0, 0"}},
        {"periodic: [4, 10]\nballs: [{position: [1, 1], velocity: [1, 0]}, {position: [3, 1]}]",
         "9", .status = CAROM_JAMMED, .time = "0"},
    };
    EXPECT_STORIES(stories);
}

Test(periodic, a_flight_that_meets_nothing_ends_with_limit) {
    TRIAL(trial);
    trial_load(
        &trial,
        "periodic: [10, 10]\nballs: [{position: [1, 1], velocity: [1, 0]}, {position: [1, 5]}]");
    trial_run(&trial, NULL, 1);
    cr_expect_eq(trial.status, CAROM_LIMIT);
    expect_time(&trial, "0");
}

Test(periodic, positions_may_be_unwrapped) {
    TRIAL(trial);
    trial_load(&trial, "periodic: [10, 10]\nballs: [{position: [8, 5], velocity: [1, -1]}]");
    trial.options.unwrapped = true;
    trial_run(&trial, "25", -1);
    expect_ball(&trial, 0, "33, -20, 1, -1");
}

static double time_of(const Trial *trial) {
    SCOPED(carom_number_clear) carom_number time = {0};
    cr_assert(carom_run_time(trial->run, &time));
    return time.value;
}

/* Santalo's formula, for a disc of radius 2/5 in a unit torus and in a unit square. */
Test(periodic, the_mean_free_path_of_the_sinai_billiard_is_pi_times_area_over_perimeter) {
#define SINAI                                                                                  \
    "balls: [{position: [1/20, 1/10], velocity: [5/13, 12/13], radius: 0}]\nwalls: [{circle: " \
    "{center: [1/2, 1/2], radius: 2/5}}"
    static const struct {
        const char *world;
        double sides;
        int bits, collisions;
        double share;
    } rows[] = {{SINAI "]\nperiodic: [1, 1]", 0, 53, 100000, 0.01},
                {SINAI "]\nperiodic: [1, 1]", 0, 0, 1500, 0.1},
                {SINAI ", {polygon: [[0, 0], [1, 0], [1, 1], [0, 1]]}]", 4, 53, 100000, 0.01},
                {SINAI ", {polygon: [[0, 0], [1, 0], [1, 1], [0, 1]]}]", 4, 0, 3000, 0.05}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        TRIAL(trial);
        trial_load(&trial, rows[i].world);
        trial.options.on_collision = NULL;
        trial.options.bits = rows[i].bits;
        trial_run(&trial, NULL, rows[i].collisions);
        cr_assert_eq(trial.status, CAROM_DONE, "%s", carom_run_reason(trial.run));
        double theory = M_PI * (1 - M_PI * 0.16) / (0.8 * M_PI + rows[i].sides);
        cr_expect_float_eq(time_of(&trial) / rows[i].collisions / theory, 1, rows[i].share,
                           "row %zu: %g", i, time_of(&trial) / rows[i].collisions / theory);
    }
}

enum { CELLS = 4, SPHERES = 4 * CELLS * CELLS * CELLS, MELTING = 3000, MEASURED = 30000 };

/* Spheres of diameter 1 on a face-centred lattice that fills a quarter of the box, in pairs with
 * opposite velocities. */
static void write_spheres(Text *world) {
    Dice dice = {1, 0};
    long v[3] = {0};
    text_printf(world, "let: {c: (8*pi/3)^(1/3)}\nperiodic: [%d*c, %d*c, %d*c]\nballs:\n", CELLS,
                CELLS, CELLS);
    for (int i = 0; i < SPHERES; i++) {
        int cell[] = {i / 4 % CELLS, i / 4 / CELLS % CELLS, i / 4 / CELLS / CELLS};
        int site[3];
        for (int k = 0; k < 3; k++) {
            v[k] = i % 2 ? -v[k] : roll(&dice, -1000, 1000);
            site[k] = 2 * cell[k] + (i % 4 != 0 && i % 4 != k + 1);
        }
        text_printf(world,
                    "  - {position: [%d*c/2, %d*c/2, %d*c/2], velocity: [%ld/997, %ld/997, "
                    "%ld/997], radius: 1/2}\n",
                    site[0], site[1], site[2], v[0], v[1], v[2]);
    }
}

typedef struct Virial {
    double start, impulses;
} Virial;

static void add_impulse(void *context, const carom_collision *collision) {
    Virial *virial = context;
    if (collision->number == MELTING)
        virial->start = collision->time.value;
    virial->impulses += collision->number > MELTING ? collision->impulse.value : 0;
}

/* By the virial theorem, PV/(NkT) is 1 plus the diameter times the impulses, over twice the kinetic
 * energy and the time. */
Test(periodic, the_pressure_of_hard_spheres_is_that_of_carnahan_and_starling) {
    SCOPED(text_clear) Text world = {0};
    write_spheres(&world);
    TRIAL(trial);
    Virial virial = {0};
    trial_load(&trial, text_string(&world));
    trial.options.bits = 53;
    trial.options.context = &virial;
    trial.options.on_collision = add_impulse;
    trial_run(&trial, NULL, MELTING + MEASURED);
    SCOPED(carom_number_clear) carom_number energy = {0};
    cr_assert(carom_run_energy(trial.run, &energy));
    double pressure = 1 + virial.impulses / (2 * energy.value * (time_of(&trial) - virial.start));
    double packing = 0.25;
    double theory = (1 + packing + pow(packing, 2) - pow(packing, 3)) / pow(1 - packing, 3);
    cr_expect_float_eq(pressure / theory, 1, 0.01, "%g against %g", pressure, theory);
}
