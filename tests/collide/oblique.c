/* The oblique collision in fixed point. From any corner of its input, the textbook's formulas must
 * end within its output; and from the worst corner, not far within. */
#include "collide/oblique.h"
#include "base/space.h"
#include "support.h"

enum { PREC = 1200, CORNERS = 24 };

/* A state is these vectors, one after the other. The last three are inputs only, and in their place
 * a result has the vector between the centres and the delay. */
enum { X1, V1, X2, V2, PULL, OFFSET, ROWS, APART = PULL, DELAY = OFFSET };
enum { SIZE = ROWS * MAX_DIMENSION };

typedef struct Scene {
    int dimension;
    double epochs[2], clock;
    bool falls;
    arb_ptr input, constants; /* the square of the reach, and the two weights */
} Scene;

static arb_ptr row(arb_ptr state, int which) {
    return state + (size_t)which * MAX_DIMENSION;
}

static double uniform(Dice *dice) {
    return (double)roll(dice, -1000000, 1000000) / 1000003;
}

/* Moves a ball on by `time`. */
static void fly(arb_ptr state, int side, const Scene *scene, const arb_t time, arb_srcptr pull) {
    arb_t half;
    arb_init(half);
    for (int k = 0; k < scene->dimension; k++) {
        arb_mul(half, &pull[k], time, PREC);
        arb_mul_2exp_si(half, half, -1);
        arb_add(&row(state, V1 + 2 * side)[k], &row(state, V1 + 2 * side)[k], half, PREC);
        arb_addmul(&row(state, X1 + 2 * side)[k], &row(state, V1 + 2 * side)[k], time, PREC);
        arb_add(&row(state, V1 + 2 * side)[k], &row(state, V1 + 2 * side)[k], half, PREC);
    }
    arb_clear(half);
}

static void fly_between(arb_ptr state, int side, const Scene *scene, double from, double to) {
    arb_ptr times = _arb_vec_init(2);
    arb_set_d(&times[0], to);
    arb_set_d(&times[1], from);
    arb_sub(&times[0], &times[0], &times[1], PREC);
    fly(state, side, scene, &times[0], row(state, PULL));
    _arb_vec_clear(times, 2);
}

static void textbook(arb_ptr state, const Scene *scene) {
    int d = scene->dimension;
    arb_ptr all = _arb_vec_init(4 + 2L * MAX_DIMENSION);
    arb_ptr a = all, b = all + 1, c = all + 2, s = all + 3, dx = all + 4, dv = dx + MAX_DIMENSION;
    for (int side = 0; side < 2; side++)
        fly_between(state, side, scene, scene->epochs[side], scene->clock);
    _arb_vec_sub(dx, row(state, X2), row(state, X1), d, PREC);
    _arb_vec_add(dx, dx, row(state, OFFSET), d, PREC);
    _arb_vec_sub(dv, row(state, V2), row(state, V1), d, PREC);
    arb_dot(a, NULL, 0, dv, 1, dv, 1, d, PREC);
    arb_dot(b, NULL, 0, dx, 1, dv, 1, d, PREC);
    arb_dot(c, &scene->constants[0], 1, dx, 1, dx, 1, d, PREC);
    arb_mul(s, b, b, PREC);
    arb_addmul(s, a, c, PREC);
    arb_sqrt(s, s, PREC);
    arb_add(s, s, b, PREC);
    arb_div(s, s, a, PREC);
    arb_neg(s, s);
    _arb_vec_scalar_addmul(dx, dv, d, s, PREC);
    arb_dot(b, NULL, 0, dx, 1, dv, 1, d, PREC);
    for (int side = 0; side < 2; side++) {
        fly(state, side, scene, s, row(state, PULL));
        arb_mul(c, b, &scene->constants[1 + side], PREC);
        _arb_vec_scalar_addmul(row(state, V1 + 2 * side), dx, d, c, PREC);
        arb_neg(c, s);
        fly(state, side, scene, c, row(state, PULL));
        arb_neg(b, b);
    }
    _arb_vec_set(row(state, APART), dx, d);
    _arb_vec_zero(row(state, DELAY), d);
    arb_set(row(state, DELAY), s);
    _arb_vec_clear(all, 4 + 2L * MAX_DIMENSION);
}

/* They touch at about the clock, at an angle whose cosine is about `directness`. */
static void aim(Scene *scene, Dice *dice, double reach, double speed, double directness) {
    double n[MAX_DIMENSION] = {0};
    double w[MAX_DIMENSION] = {0};
    double nn = 0;
    double nw = 0;
    for (int k = 0; k < scene->dimension; k++) {
        n[k] = uniform(dice);
        w[k] = uniform(dice);
        nn += n[k] * n[k];
        nw += n[k] * w[k];
    }
    for (int k = 0; k < scene->dimension; k++) {
        double x = 100 * reach * uniform(dice);
        double v = speed * uniform(dice) * (double)roll(dice, 1, 30);
        double offset = roll(dice, 0, 3) ? 0 : 40 * reach;
        arb_set_d(&row(scene->input, X1)[k], x);
        arb_set_d(&row(scene->input, V1)[k], v);
        arb_set_d(&row(scene->input, X2)[k], x + reach * n[k] / sqrt(nn) - offset);
        arb_set_d(&row(scene->input, V2)[k], v + speed * (w[k] - n[k] * (nw / nn + directness)));
        arb_set_d(&row(scene->input, OFFSET)[k], offset);
        arb_set_d(&row(scene->input, PULL)[k],
                  scene->falls ? speed * speed / reach * uniform(dice) : 0);
    }
}

static void blur(arb_t x, Dice *dice, long bits) {
    arb_t noise;
    arb_init(noise);
    arb_sqrt_ui(noise, (ulong)roll(dice, 2, 1000), PREC);
    arb_mul_2exp_si(noise, noise, -60);
    arb_addmul(x, x, noise, bits + 100);
    mag_zero(arb_radref(x));
    if (roll(dice, 0, 4) > 0) {
        arb_get_mag(arb_radref(x), x);
        mag_mul_2exp_si(arb_radref(x), arb_radref(x), -bits - roll(dice, 0, 6));
    }
    arb_clear(noise);
}

static Scene draw_scene(Dice *dice, double directness, long bits) {
    Scene scene = {(int)roll(dice, 2, 3), .falls = roll(dice, 0, 2) == 0,
                   .input = _arb_vec_init(SIZE), _arb_vec_init(3)};
    double reach = ldexp(1.5 + uniform(dice) / 2, (int)roll(dice, -40, 40));
    double speed = ldexp(1.5 + uniform(dice) / 2, (int)roll(dice, -40, 40));
    double time = 50 * reach / speed;
    aim(&scene, dice, reach, speed, directness);
    scene.clock = time * (1 - 0x1p-30 * directness * directness);
    for (int side = 0; side < 2; side++) {
        scene.epochs[side] = time * (1 - fabs(uniform(dice)) / (double)roll(dice, 1, 500));
        fly_between(scene.input, side, &scene, time, scene.epochs[side]);
    }
    for (int i = 0; i < SIZE; i++)
        blur(&scene.input[i], dice, bits);
    double share = (double)roll(dice, 1, 999) / 1000;
    double e = (double)roll(dice, 0, 4) / 4;
    arb_set_d(&scene.constants[0], reach);
    arb_sqr(&scene.constants[0], &scene.constants[0], PREC);
    for (int side = 0; side < 2; side++) {
        arb_set_d(&scene.constants[1 + side], (1 + e) * (side ? share : 1 - share));
        arb_div(&scene.constants[1 + side], &scene.constants[1 + side], &scene.constants[0], PREC);
    }
    return scene;
}

static bool collide(arb_ptr out, const Scene *scene, long prec) {
    Bench bench = {0};
    arb_ptr pull = scene->falls ? row(scene->input, PULL) : NULL;
    _arb_vec_set(out, scene->input, SIZE);
    _arb_vec_zero(row(out, DELAY), MAX_DIMENSION);
    Oblique oblique = {scene->dimension,
                       {{row(out, X1), row(out, V1), pull, scene->epochs[0], &scene->constants[1]},
                        {row(out, X2), row(out, V2), pull, scene->epochs[1], &scene->constants[2]}},
                       &scene->constants[0],
                       row(scene->input, OFFSET),
                       scene->clock,
                       prec,
                       row(out, DELAY),
                       row(out, APART)};
    bool done = oblique_collide(&oblique, &bench);
    bench_clear(&bench);
    return done;
}

/* Returns the largest share of a velocity's radius that some corner used. */
static double try_corners(const Scene *scene, arb_srcptr result, Dice *dice) {
    arb_ptr corner = _arb_vec_init(SIZE);
    arf_t step;
    arf_init(step);
    double used = 0;
    for (int round = 0; round < CORNERS; round++) {
        for (int i = 0; i < SIZE; i++) {
            arf_set_mag(step, arb_radref(&scene->input[i]));
            arb_get_mid_arb(&corner[i], &scene->input[i]);
            (roll(dice, 0, 1) ? arb_add_arf : arb_sub_arf)(&corner[i], &corner[i], step, PREC);
        }
        textbook(corner, scene);
        for (int i = 0; i < SIZE; i++) {
            cr_assert(arb_contains(&result[i], &corner[i]), "number %d", i);
            if (i / MAX_DIMENSION != V1 || i % MAX_DIMENSION >= scene->dimension)
                continue;
            arf_sub(step, arb_midref(&corner[i]), arb_midref(&result[i]), 53, ARF_RND_NEAR);
            used =
                fmax(used, fabs(arf_get_d(step, ARF_RND_NEAR)) / mag_get_d(arb_radref(&result[i])));
        }
    }
    arf_clear(step);
    _arb_vec_clear(corner, SIZE);
    return used;
}

static void scene_clear(Scene *scene) {
    _arb_vec_clear(scene->input, SIZE);
    _arb_vec_clear(scene->constants, 3);
}

Test(oblique, holds_the_result_from_every_corner_and_little_more) {
    enum { ROUNDS = 300 };
    Dice dice = {1, 0};
    arb_ptr result = _arb_vec_init(SIZE);
    int done = 0;
    int tight = 0;
    for (int round = 0; round < ROUNDS; round++) {
        long bits = roll(&dice, 95, 500);
        SCOPED(scene_clear)
        Scene scene = draw_scene(&dice, round % 3 ? 1 : ldexp(1, -round % 13), bits);
        bool starved = round % 5 == 0;
        if (!collide(result, &scene, starved ? FLINT_MAX(70, bits - 80) : PREC))
            continue;
        done++;
        tight += try_corners(&scene, result, &dice) > 0.75;
    }
    cr_expect_gt(done, ROUNDS * 9 / 10);
    cr_expect_gt(tight, ROUNDS * 2 / 3);
    _arb_vec_clear(result, SIZE);
}

Test(oblique, leaves_grazes_and_wide_input_alone) {
    Dice dice = {2, 0};
    arb_ptr result = _arb_vec_init(SIZE);
    for (int round = 0; round < 40; round++) {
        SCOPED(scene_clear)
        Scene scene = round % 2 ? draw_scene(&dice, 0x1p-20, 300) : draw_scene(&dice, 1, 40);
        cr_expect_not(collide(result, &scene, PREC));
        for (int i = 0; i < PULL * MAX_DIMENSION; i++)
            cr_expect(arb_equal(&result[i], &scene.input[i]));
    }
    _arb_vec_clear(result, SIZE);
}
