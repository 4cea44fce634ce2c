/* Seeded worlds: a correct engine is never accused, and each kind of fault is found where it is. */
#include "toy.h"

#include <math.h>
#include <string.h>

enum { MAX_FRAMES = 250, OUR_DOUBLES = -1 };

/* A way to run and to sample a world. */
typedef struct Habits {
    const char *name;
    double every;
    int frames;
    int digits;
    int rate; /* of a stepper; or 0 for the toy engine of events, or OUR_DOUBLES */
    bool velocities;
    bool shaped, spins; /* the worlds have shapes; the trace has spins */
} Habits;

static const Habits DOUBLES = {"--bits 53", 0.25, 40, 17, OUR_DOUBLES, true, false, false};
static const Habits STEPPER = {"each step", 1.0 / 60, 240, 9, 60, true, false, false};
static const Habits SHAPES = {"shapes", 0.25, 32, 17, 0, true, true, true};

/* The states of a correct engine. */
typedef struct Film {
    Toy frames[MAX_FRAMES];
    int count;
} Film;

static void add_frame(void *context, carom_run *run) {
    Film *film = context;
    Toy *toy = &film->frames[film->count++];
    *toy = film->frames[0];
    SCOPED(carom_number_clear) carom_number number = {0};
    cr_assert(carom_run_time(run, &number));
    toy->time = number.value;
    for (int i = 0; i < toy->count; i++) {
        for (int k = 0; k < 2 * toy->dimension; k++) {
            carom_number_clear(&number);
            cr_assert(
                (k % 2 ? carom_run_velocity : carom_run_position)(run, (size_t)i, k / 2, &number));
            (k % 2 ? toy->balls[i].v : toy->balls[i].x)[k / 2] = number.value;
        }
        for (int k = toy->dimension == 2 ? 2 : 0; k < 3 && toy->tangential > -1; k++) {
            carom_number_clear(&number);
            cr_assert(carom_run_spin(run, (size_t)i, toy->dimension == 2 ? 0 : k, &number));
            toy->balls[i].w[k] = number.value;
        }
        toy->balls[i].pocketed = carom_run_pocket(run, (size_t)i);
    }
}

/* A run that stops early, as where balls come to rest on each other, gives a shorter film. */
static void shoot_our_doubles(Film *film, const Habits *habits) {
    char *text = toy_world(&film->frames[0]);
    char every[32];
    char until[32];
    (void)snprintf(every, sizeof every, "%g", habits->every);
    (void)snprintf(until, sizeof until, "%g", habits->every * habits->frames);
    carom_document *document = carom_document_parse(text, strlen(text), "world", NULL);
    carom_error error;
    carom_world *world = carom_world_new(document, &error);
    cr_assert(world, "%s", error.message);
    carom_run_options options = carom_run_default_options(world);
    options.bits = 53;
    options.unwrapped = true;
    options.every = every;
    options.until = until;
    options.on_sample = add_frame;
    options.context = film;
    carom_run *run = carom_run_new(world, &options, NULL);
    film->count = 0;
    carom_run_advance(run);
    carom_run_free(run);
    carom_world_free(world);
    carom_document_free(document);
    free(text);
}

static void shoot(Film *film, uint64_t seed, const Habits *habits) {
    Toy toy = toy_new(
        seed, (ToyKind)(habits->shaped ? TOY_KINDS + seed % TOY_SHAPED_KINDS : seed % TOY_KINDS));
    toy.step = habits->rate > 0 ? 1.0 / habits->rate : 0;
    toy.method = (int)(seed / TOY_KINDS % 3);
    toy.single = habits->rate > 0 && seed % 2;
    /* This stepper can't see that a particle has gone through a thin wall. */
    for (int i = 0; toy.step > 0 && i < toy.count; i++)
        toy.balls[i].radius = fmax(toy.balls[i].radius, 0.375);
    film->frames[0] = toy;
    film->count = 1;
    if (habits->rate == OUR_DOUBLES)
        shoot_our_doubles(film, habits);
    else
        while (film->count <= habits->frames && toy_advance(&toy, film->count * habits->every))
            film->frames[film->count++] = toy;
}

static carom_verification *judge(const Film *film, const Habits *habits) {
    char step[16];
    (void)snprintf(step, sizeof step, "1/%d", habits->rate);
    carom_verify_options options = carom_verify_default_options();
    options.step = habits->rate > 0 ? step : NULL;
    options.float32 = film->frames[0].single;
    SCOPED(text_clear) Text trace = {0};
    for (int i = 0; i < film->count; i++)
        toy_write(&trace, &film->frames[i], habits->digits, habits->velocities, habits->spins);
    carom_error error;
    char *world = toy_world(&film->frames[0]);
    carom_verification *result = verify_texts(world, trace.chars, &options, &error);
    free(world);
    cr_assert(result, "%s", error.message);
    return result;
}

/* Returns the share of the intervals that were judged in full. */
static double expect_no_accusation(const Habits *habits, uint64_t worlds) {
    static Film film;
    double intervals = 0;
    double weak = 0;
    for (uint64_t seed = 0; seed < worlds; seed++) {
        shoot(&film, seed, habits);
        carom_verification *result = judge(&film, habits);
        cr_expect(result->passed, "%s, seed %d: %s %s", habits->name, (int)seed, result->summary,
                  result->fault_count ? result->faults[0].what : "");
        intervals += (double)result->intervals;
        weak += (double)(result->partly_judged + result->unjudged);
        carom_verification_free(result);
    }
    return 1 - weak / intervals;
}

Test(seeded, our_own_doubles_are_never_accused) {
    cr_expect_gt(expect_no_accusation(&DOUBLES, 200), 0.999);
}

Test(seeded, nor_is_another_engine_however_it_is_sampled) {
    const Habits habits[] = {{"dense", 0.25, 40, 17, 0, true, false, false},
                             {"sparse", 3, 8, 17, 0, true, false, false},
                             {"very sparse", 40, 2, 17, 0, true, false, false},
                             {"six digits", 1.0 / 3, 30, 6, 0, true, false, false},
                             {"three decimals", 1.0 / 7, 40, -3, 0, true, false, false},
                             {"positions", 0.05, 120, 17, 0, false, false, false},
                             {"rounded positions", 0.3, 30, -5, 0, false, false, false}};
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        cr_expect_gt(expect_no_accusation(&habits[i], 15), 0.5, "%s", habits[i].name);
}

Test(seeded, nor_is_a_stepper) {
    const Habits habits[] = {STEPPER,
                             {"every tenth step", 1.0 / 6, 40, 9, 60, true, false, false},
                             {"fine steps", 0.5, 10, -6, 1000, true, false, false},
                             {"steps and positions", 1.0 / 60, 180, 9, 60, false, false, false}};
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        cr_expect_gt(expect_no_accusation(&habits[i], 15), 0.7, "%s", habits[i].name);
}

Test(seeded, nor_is_any_engine_among_shapes) {
    const Habits habits[] = {SHAPES,
                             {"no spins", 0.25, 32, 17, 0, true, true, false},
                             {"sparse", 2, 4, 17, 0, true, true, true},
                             {"six digits", 1.0 / 3, 24, 6, 0, true, true, true},
                             {"positions", 0.05, 120, 17, 0, false, true, false},
                             {"each step", 1.0 / 60, 240, 9, 60, true, true, true},
                             {"every tenth step", 1.0 / 6, 40, 9, 60, true, true, true}};
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        cr_expect_gt(expect_no_accusation(&habits[i], 20), 0.9, "%s", habits[i].name);
    const Habits ours = {"--bits 53", 0.25, 32, 17, OUR_DOUBLES, true, true, true};
    cr_expect_gt(expect_no_accusation(&ours, 60), 0.99);
}

/* Whether the culprits have other collisions between the same two samples. Two faults can then look
 * the same: a shift along a wall's normal before a bounce is also that bounce at another time. */
static bool is_crowded(const Toy *before, const Toy *faulty, const Toy *sound,
                       carom_fault_kind kind) {
    bool at_collision = kind == CAROM_FAULT_MISSED_COLLISION || kind == CAROM_FAULT_WRONG_IMPULSE ||
                        kind == CAROM_FAULT_WRONG_TIME;
    for (int side = 0; side < 2; side++) {
        int ball = faulty->culprits[side];
        if (ball >= 0 && ball < before->count &&
            fmax(faulty->bounces[ball], sound->bounces[ball]) >
                before->bounces[ball] + at_collision)
            return true;
    }
    return kind == CAROM_FAULT_WRONG_TIME && faulty->step == 0 &&
           faulty->resume + 0.005 > faulty->time;
}

/* Has the engine commit a fault at its first chance after the second frame, and run a little on. */
static bool plant(Film *film, const Habits *habits, carom_fault_kind kind, bool crowds) {
    for (int frame = 2; frame < film->count; frame++) {
        const Toy *before = &film->frames[frame - 1];
        Toy toy = *before;
        Toy sound = *before;
        toy.fault = (int)kind;
        toy.dice.count += 100 * (uint64_t)frame;
        if (!toy_advance(&toy, frame * habits->every) || !toy_advance(&sound, toy.time) ||
            toy.faulted < 0 || (!crowds && is_crowded(before, &toy, &sound, kind)))
            continue;
        int last = frame + 1 + (int)(8 * toy.step / habits->every);
        for (film->count = frame; film->count <= last; film->count++) {
            film->frames[film->count] = toy;
            if (!toy_advance(&toy, (film->count + 1) * habits->every))
                return false;
        }
        return true;
    }
    return false;
}

static bool names(const carom_fault *fault, const Toy *toy, int object) {
    char id[16];
    bool ball = object < toy->count;
    (void)snprintf(id, sizeof id, "%c%d", ball ? 'b' : 'w', ball ? object : object - toy->count);
    for (size_t i = 0; i < (ball ? fault->ball_count : fault->wall_count); i++)
        if (strcmp((ball ? fault->balls : fault->walls)[i], id) == 0)
            return true;
    return object < 0;
}

typedef struct Score {
    int planted;
    int placed; /* the first fault is in the right interval */
    int named;  /* and has the right kind and objects */
} Score;

static void score_world(Score *score, const Film *film, const Habits *habits,
                        carom_fault_kind kind) {
    const Toy *toy = &film->frames[film->count - 1];
    carom_verification *result = judge(film, habits);
    const carom_fault *fault = result->faults;
    double slack = 1e-9 + 3 * toy->step;
    bool placed = fault && fault->from.value <= toy->faulted + slack &&
                  toy->faulted <= fault->to.value + slack;
    score->planted++;
    score->placed += placed;
    score->named += placed && fault->kind == kind && names(fault, toy, toy->culprits[0]) &&
                    names(fault, toy, toy->culprits[1]);
    carom_verification_free(result);
}

static void score_faults(Score scores[CAROM_FAULT_KINDS], const Habits *habits, uint64_t worlds,
                         bool crowds) {
    static Film sound;
    static Film film;
    for (uint64_t seed = 0; seed < worlds; seed++) {
        shoot(&sound, seed, habits);
        for (carom_fault_kind kind = 0; kind < CAROM_FAULT_KINDS; kind++) {
            film = sound;
            if (plant(&film, habits, kind, crowds))
                score_world(&scores[kind], &film, habits, kind);
        }
    }
}

static void expect_scores(const Habits *habits, uint64_t worlds, bool crowds, double placed,
                          double named) {
    Score scores[CAROM_FAULT_KINDS] = {0};
    score_faults(scores, habits, worlds, crowds);
    for (carom_fault_kind kind = 0; kind < CAROM_FAULT_KINDS; kind++) {
        Score score = scores[kind];
        cr_expect(score.planted >= 0.6 * (double)worlds && score.placed >= placed * score.planted &&
                      score.named >= named * score.planted,
                  "%s: %d planted, %d placed, %d named", carom_fault_name(kind), score.planted,
                  score.placed, score.named);
    }
}

Test(seeded, each_planted_fault_is_placed_and_named) {
    expect_scores(&DOUBLES, 200, false, 1, 1);
}

Test(seeded, among_other_collisions_each_is_placed_and_nearly_each_named) {
    expect_scores(&DOUBLES, 60, true, 1, 0.9);
}

Test(seeded, among_shapes_each_is_placed_and_nearly_each_named) {
    expect_scores(&SHAPES, 60, false, 1, 0.9);
}

Test(seeded, a_steppers_allowances_hide_few_among_shapes) {
    const Habits habits = {"each step", 1.0 / 60, 240, 9, 60, true, true, true};
    expect_scores(&habits, 30, false, 0.9, 0.85);
}

Test(seeded, a_steppers_allowances_hide_few) {
    expect_scores(&STEPPER, 45, false, 0.9, 0.85);
}
