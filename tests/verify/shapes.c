/* The faults that shapes and spin invite. A faulty trace is the true one of a slightly wrong world.
 */
#include "toy.h"

#include <string.h>

#define FLOOR "walls: [{id: w, through: [[0, 0], [1, 0]]}]\n"
#define BALL(rest) "balls: [{id: a, " rest "}]\n"
#define SHOT BALL("position: [0, 3], velocity: [1, -1]")
#define SLIDER "gravity: [0, -4]\n" BALL("position: [-1.1, 1], velocity: [1, 0]")
#define LEDGE "{id: l, segment: [[-5, 0], [0, 0]]}"
#define PAIR "balls: [{id: a, position: [2, 5], velocity: [-1, 0]}, {id: b, position: [18, 5.5]}]\n"
#define PADDLE(mass)                                                  \
    "balls: [{id: p, position: [0, 0], velocity: [1, 0], mass: " mass \
    "}, {id: a, position: [4.1, 0.5]}]"
#define POCKET(radius) SHOT "pockets: [{id: w, center: [2.3, 1.4], radius: " radius "}]"
#define DART BALL("position: [0, 0], velocity: [1, 0], radius: 0")
#define FAST BALL("position: [0, 0], velocity: [20, 20]")
#define POINT BALL("position: [0.3, 0.2], velocity: [1, 0.3], radius: 0")

typedef struct Recorder {
    Text text;
    const carom_world *world;
    bool parks;
} Recorder;

static void record(Recorder *recorder, carom_run *run, size_t ball, int axes,
                   bool (*read)(carom_run *, size_t, int, carom_number *)) {
    for (int k = 0; k < axes; k++) {
        SCOPED(carom_number_clear) carom_number number = {0};
        cr_assert(read(run, ball, k, &number));
        text_printf(&recorder->text, ",%.17g", number.value);
    }
}

static void record_frame(void *context, carom_run *run) {
    Recorder *recorder = context;
    SCOPED(carom_number_clear) carom_number time = {0};
    cr_assert(carom_run_time(run, &time));
    for (size_t ball = 0; ball < carom_world_ball_count(recorder->world); ball++) {
        if (carom_run_pocket(run, ball) && !recorder->parks)
            continue;
        text_printf(&recorder->text, "%.17g,%s", time.value, carom_world_id(recorder->world, ball));
        record(recorder, run, ball, 2, carom_run_position);
        record(recorder, run, ball, 2, carom_run_velocity);
        record(recorder, run, ball, 1, carom_run_spin);
        text_add(&recorder->text, "\n");
    }
}

/* The exact run of one world in the plane, judged as a trace of another. */
static carom_verification *judge(const char *claimed, const char *run_on, bool parks) {
    carom_error error;
    carom_document *document = carom_document_parse(run_on, strlen(run_on), "world", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    cr_assert(world, "%s", error.message);
    Recorder recorder = {.world = world, .parks = parks};
    text_add(&recorder.text, "time,ball,x,y,vx,vy,spin\n");
    carom_run_options options = carom_run_default_options(world);
    options.until = "6";
    options.every = "3/8";
    options.on_sample = record_frame;
    options.context = &recorder;
    carom_run *run = carom_run_new(world, &options, NULL);
    carom_run_advance(run);
    carom_verification *result = verify_texts(claimed, recorder.text.chars, NULL, &error);
    cr_assert(result, "%s", error.message);
    text_clear(&recorder.text);
    carom_run_free(run);
    carom_world_free(world);
    carom_document_free(document);
    return result;
}

typedef struct Case {
    const char *name, *world;
    const char *wrong; /* world, or trace */
    carom_fault_kind kind;
    double time;
    const char *named; /* beside the ball 'a' */
} Case;

static bool names(const carom_fault *fault, const char *id) {
    for (size_t i = 0; i < fault->ball_count + fault->wall_count; i++)
        if (!strcmp(i < fault->ball_count ? fault->balls[i] : fault->walls[i - fault->ball_count],
                    id))
            return true;
    return false;
}

static void expect_fault(const Case *planted, carom_verification *result) {
    cr_assert(result && result->fault_count > 0, "%s: no fault", planted->name);
    const carom_fault *fault = result->faults;
    cr_expect(fault->kind == planted->kind && fault->from.value <= planted->time &&
                  planted->time <= fault->to.value && names(fault, "a") &&
                  names(fault, planted->named),
              "%s: %s %s", planted->name, result->summary, fault->what);
    carom_error error;
    cr_assert(result->extract, "%s", planted->name);
    carom_document *document =
        carom_document_parse(result->extract, strlen(result->extract), "extract", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    cr_expect(world && carom_world_ball_count(world) + carom_world_wall_count(world) +
                               carom_world_pocket_count(world) >=
                           fault->ball_count + fault->wall_count,
              "%s: %s", planted->name, result->extract);
    carom_world_free(world);
    carom_document_free(document);
    carom_verification_free(result);
}

static const Case CASES[] = {
    {"through a segment", SHOT "walls: [{id: w, segment: [[-5, 0], [5, 0]]}]", SHOT,
     CAROM_FAULT_MISSED_COLLISION, 2, "w"},
    {"a particle through one", POINT "walls: [{id: w, segment: [[2, -5], [2, 5]]}]", POINT,
     CAROM_FAULT_MISSED_COLLISION, 1.7, "w"},
    {"one that is sampled on it", DART "walls: [{id: w, segment: [[1.5, -5], [1.5, 5]]}]", DART,
     CAROM_FAULT_MISSED_COLLISION, 1.5, "w"},
    {"out of a corner", FAST "walls: [{id: w, polygon: [[-9, -9], [5, -9], [5, 5], [-9, 5]]}]",
     FAST, CAROM_FAULT_MISSED_COLLISION, 0.2, "w"},
    {"out of an arc", POINT "walls: [{id: w, arc: {center: [0, 0], radius: 2, from: -1, to: 3}}]",
     POINT, CAROM_FAULT_MISSED_COLLISION, 1.58, "w"},
    {"through a peg", SHOT "walls: [{id: w, circle: {center: [3, 0], radius: 0.1}}]", SHOT,
     CAROM_FAULT_MISSED_COLLISION, 2.22, "w"},
    {"across the periodic edge", "periodic: [20, 20]\n" PAIR, PAIR, CAROM_FAULT_MISSED_COLLISION,
     2.06, "b"},
    {"past the end", SHOT "walls: [{id: w, segment: [[-5, 0], [-1, 0]]}]", SHOT FLOOR,
     CAROM_FAULT_FALSE_COLLISION, 2, "w"},
    {"a face's normal at an end", SHOT "walls: [{id: w, segment: [[2.6, 0.2], [5, 0.2]]}]",
     SHOT FLOOR, CAROM_FAULT_WRONG_IMPULSE, 2, "w"},
    {"a catch on a seam", SLIDER "walls: [" LEDGE ", {id: w, segment: [[0, 0], [9, 0]]}]",
     SLIDER "walls: [" LEDGE ", {id: w, segment: [[0, 0.001], [9, 0.001]]}]",
     CAROM_FAULT_WRONG_IMPULSE, 1.06, "w"},
    {"a deflected paddle", PADDLE("inf"), PADDLE("100"), CAROM_FAULT_WRONG_IMPULSE, 2.16, "p"},
    {"too little friction", "tangential_restitution: 1\nfriction: 0.1\n" SHOT FLOOR,
     "tangential_restitution: 1\nfriction: 0.09\n" SHOT FLOOR, CAROM_FAULT_WRONG_IMPULSE, 2, "w"},
    {"too little grip", "tangential_restitution: 0.5\n" SHOT FLOOR,
     "tangential_restitution: 0.4\n" SHOT FLOOR, CAROM_FAULT_WRONG_IMPULSE, 2, "w"},
    {"only the spin is wrong", "tangential_restitution: 1\nfriction: 0.1\n" SHOT FLOOR,
     "tangential_restitution: 1\nfriction: 0.1\n" FLOOR BALL(
         "position: [0, 3], velocity: [1, -1], inertia: 0.4"),
     CAROM_FAULT_WRONG_IMPULSE, 2, "w"},
    {"a missed pocket", POCKET("0.6"), SHOT, CAROM_FAULT_MISSED_COLLISION, 1.72, "w"},
    {"a pocket too wide", POCKET("0.45"), POCKET("0.6"), CAROM_FAULT_DRIFT, 1.72, "a"},
    {"falling round the box", "periodic: [9, 9]\ngravity: [0, -20]\n" SHOT,
     "periodic: [9, 9]\ngravity: [0, -20.1]\n" SHOT, CAROM_FAULT_DRIFT, 0, "a"}};

Test(shapes, the_exact_run_agrees) {
    for (const Case *one = CASES; one < CASES + COUNT_OF(CASES); one++) {
        for (int parks = 0; parks < 2; parks++) {
            carom_verification *result = judge(one->world, one->world, parks);
            cr_expect(result->verdict == CAROM_VERDICT_AGREES && result->unjudged == 0, "%s: %s",
                      one->name, result->summary);
            carom_verification_free(result);
        }
    }
}

Test(shapes, each_fault_is_placed_and_named) {
    for (const Case *one = CASES; one < CASES + COUNT_OF(CASES); one++)
        expect_fault(one, judge(one->world, one->wrong, true));
}

Test(shapes, faults_that_no_world_has) {
    const Case cases[] = {
        {"a piston taken as still",
         BALL("position: [0, 5], velocity: [0, -1]") "walls: [{id: w, through: [[0, 0], [1, 0]], "
                                                     "velocity: [0, 1]}]",
         "time,ball,x,y,vx,vy\n0,a,0,5,0,-1\n1,a,0,4,0,-1\n2.5,a,0,3.5,0,1\n",
         CAROM_FAULT_WRONG_IMPULSE, 2, "w"},
        {"a ball that vanishes beside a pocket",
         "balls: [{id: a, position: [0, 0], velocity: [1, 0]}, {id: b, position: [0, "
         "9]}]\npockets: [{id: w, center: [1.5, 1.2], radius: 1}]",
         "time,ball,x,y,vx,vy\n1,a,1,0,1,0\n1,b,0,9,0,0\n2,b,0,9,0,0\n3,b,0,9,0,0\n",
         CAROM_FAULT_FALSE_COLLISION, 1.5, "w"},
        {"one that stops there",
         BALL("position: [0, 0], velocity: [1, 0]") "pockets: [{id: w, center: [1.5, 1.2], radius: "
                                                    "1}]",
         "time,ball,x,y,vx,vy\n1,a,1,0,1,0\n2,a,1.25,0,0,0\n", CAROM_FAULT_FALSE_COLLISION, 1.25,
         "w"},
        {"a spin that decays", BALL("position: [0, 0], spin: 2"),
         "time,ball,x,y,vx,vy,omega\n1,a,0,0,0,0,2\n2,a,0,0,0,0,1.9\n", CAROM_FAULT_DRIFT, 1.5,
         "a"}};
    carom_error error;
    for (const Case *one = cases; one < cases + COUNT_OF(cases); one++)
        expect_fault(one, verify_texts(one->world, one->wrong, NULL, &error));
}

Test(shapes, a_pocketed_ball_may_be_put_in_a_rack) {
    carom_error error;
    carom_verification *result = verify_texts(
        POCKET("0.6"), "time,ball,x,y,vx,vy\n1,a,1,2,1,-1\n2,a,50,50,0,0\n3,a,50,50,0,0\n", NULL,
        &error);
    cr_assert(result, "%s", error.message);
    cr_expect(result->verdict == CAROM_VERDICT_AGREES && result->unjudged == 0, "%s",
              result->summary);
    carom_verification_free(result);
}

#define ROUGH "tangential_restitution: 1\n" FLOOR BALL("position: [0, 3], velocity: [1, -1]")

Test(shapes, spins_are_read_by_their_usual_names_or_carried) {
    const char *const traces[] = {
        "t;id;x;y;vx;vy;Angular velocity (rad/s)\n3;a;2,333333333333;2;0,333333333333;1;",
        "1\nProperties=ball:S:1:pos:R:3:velo:R:3:omega:R:3 Time=3\na 2.333333333333 2 0 "
        "0.333333333333 1 0 0 0 ",
        "ITEM: TIME\n3\nITEM: NUMBER OF ATOMS\n1\nITEM: ATOMS id x y vx vy omegax omegay omegaz\n1 "
        "2.333333333333 2 0.333333333333 1 0 0 ",
        "time,x,y,vx,vy,colour\n3,2.333333333333,2,0.333333333333,1,"};
    for (size_t i = 0; i < 2 * COUNT_OF(traces); i++) {
        SCOPED(text_clear) Text trace = {0};
        text_add(&trace, traces[i / 2]);
        text_add(&trace, i % 2 ? "1.333333333333\n" : "-1.333333333333\n");
        carom_error error;
        carom_verification *result = verify_texts(ROUGH, trace.chars, NULL, &error);
        cr_assert(result, "%s", error.message);
        cr_expect_eq(result->passed, i % 2 == 0 || i / 2 == 3, "%s%s", trace.chars,
                     result->summary);
        carom_verification_free(result);
    }
}

Test(shapes, a_trace_that_does_not_fit_is_named_with_its_line) {
    const char *const cases[][3] = {
        {"periodic: [9, 9]\n" SHOT,
         "1\nLattice=\"9 0 0 0 8 0 0 0 1\" Properties=ball:S:1:pos:R:3 Time=0\na 0 3 0\n",
         ":2: the periodic box is 8 along y, and in the world it is 9"},
        {PAIR "pockets: [{center: [50, 50], radius: 1}]", "time,ball,x,y\n0,a,2,5\n1,a,1,5\n",
         ":2: the first frame lacks 'b'"},
        {PAIR "pockets: [{center: [50, 50], radius: 1}]",
         "time,ball,x,y\n0,a,2,5\n0,b,18,5.5\n1,a,1,5\n", ":4: the last frame is cut off"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        carom_error error;
        cr_assert_null(verify_texts(cases[i][0], cases[i][1], NULL, &error), "%s", cases[i][2]);
        cr_expect(strstr(error.message, cases[i][2]), "%s", error.message);
    }
}

/* A stepper that takes each side of a square as a half-plane, so that its particle sinks through
 * the thin wall and comes back. `push` is the share of the depth that it undoes. */
static carom_verification *judge_bullet(uint64_t seed, double restitution, double push) {
    Dice dice = {seed, 0};
    double x[] = {toy_draw(&dice, 1, 3), toy_draw(&dice, 1, 3)};
    double v[] = {toy_draw(&dice, 1, 5), toy_draw(&dice, -5, 5)};
    SCOPED(text_clear) Text world = {0};
    SCOPED(text_clear) Text trace = {0};
    text_printf(&world,
                "restitution: %g\nwalls: [{polygon: [[0, 0], [4, 0], [4, 4], [0, 4]]}]\n"
                "balls: [{position: [%.17g, %.17g], velocity: [%.17g, %.17g], radius: 0}]",
                fabs(restitution), x[0], x[1], v[0], v[1]);
    text_add(&trace, "time,x,y,vx,vy\n");
    for (int step = 0; step <= 240; step++) {
        text_printf(&trace, "%.17g,%.17g,%.17g,%.17g,%.17g\n", step / 60.0, x[0], x[1], v[0], v[1]);
        for (int k = 0; k < 2; k++) {
            x[k] += v[k] / 60;
            double depth = x[k] - fmin(4, fmax(0, x[k]));
            v[k] *= depth * v[k] > 0 ? -restitution : 1;
            x[k] -= push * depth;
        }
    }
    carom_verify_options options = carom_verify_default_options();
    options.step = "1/60";
    carom_error error;
    carom_verification *result = verify_texts(world.chars, trace.chars, &options, &error);
    cr_assert(result, "%s", error.message);
    return result;
}

Test(shapes, a_steppers_bullet_may_sink_into_a_thin_wall_but_not_go_through) {
    enum { WORLDS = 60 };
    int caught = 0;
    for (uint64_t seed = 0; seed < WORLDS; seed++) {
        carom_verification *sound = judge_bullet(seed, seed % 2 ? 1 : 0.75, (double)(seed % 3));
        carom_verification *through = judge_bullet(seed, -1, 0);
        cr_expect(sound->passed, "seed %d: %s", (int)seed, sound->summary);
        caught += through->counts[CAROM_FAULT_MISSED_COLLISION] > 0;
        cr_expect(!through->passed || through->partly_judged > 0, "seed %d", (int)seed);
        carom_verification_free(sound);
        carom_verification_free(through);
    }
    cr_expect_geq(caught, WORLDS * 3 / 4);
}
