/* The engine against a second one that shares no code with it: the textbook's, which moves every
 * ball to each collision and tries every pair, in plain floats of 4,000 bits. */
#include "trial.h"

#include "world/world.h"

#include <math.h>
#include <string.h>

enum { PREC = 4000, X = 0, V = 2, RADIUS = 4, MASS = 5, BALL_SIZE = 6, OFFSET = 2, WALL_SIZE = 3 };

typedef struct Reference {
    const carom_world *world;
    mpfr_t *values;
    size_t count;
    mpfr_t dx[2], dv[2], a, b, c, delay, soonest;
} Reference;

static mpfr_t *ball_at(const Reference *r, size_t ball) {
    return r->values + BALL_SIZE * ball;
}

static mpfr_t *wall_at(const Reference *r, size_t object) {
    return ball_at(r, r->world->ball_count) + WALL_SIZE * (object - r->world->ball_count);
}

static void set_value(mpfr_t out, const Exact *x) {
    arb_t enclosure;
    arb_init(enclosure);
    exact_enclose(enclosure, x, PREC);
    mpfr_init2(out, PREC);
    arf_get_mpfr(out, arb_midref(enclosure), MPFR_RNDN);
    arb_clear(enclosure);
}

static void reference_init(Reference *r, const carom_world *world) {
    r->world = world;
    r->count = BALL_SIZE * world->ball_count + WALL_SIZE * world->wall_count;
    r->values = memory_new(r->count, sizeof(mpfr_t));
    for (size_t i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        const Exact *parts[] = {&ball->position[0], &ball->position[1], &ball->velocity[0],
                                &ball->velocity[1], &ball->radius,      &ball->mass};
        for (int k = 0; k < BALL_SIZE; k++)
            set_value(ball_at(r, i)[k], parts[k]);
    }
    for (size_t i = 0; i < world->wall_count; i++)
        for (int k = 0; k < WALL_SIZE; k++)
            set_value(wall_at(r, world->ball_count + i)[k],
                      k == OFFSET ? &world->walls[i].offset : &world->walls[i].normal[k]);
    mpfr_inits2(PREC, r->dx[0], r->dx[1], r->dv[0], r->dv[1], r->a, r->b, r->c, r->delay,
                r->soonest, (mpfr_ptr)NULL);
}

static void reference_clear(Reference *r) {
    for (size_t i = 0; i < r->count; i++)
        mpfr_clear(r->values[i]);
    free(r->values);
    mpfr_clears(r->dx[0], r->dx[1], r->dv[0], r->dv[1], r->a, r->b, r->c, r->delay, r->soonest,
                (mpfr_ptr)NULL);
}

static void scalar(mpfr_t out, mpfr_t *p, mpfr_t *q) {
    mpfr_fmma(out, p[0], q[0], p[1], q[1], MPFR_RNDN);
}

static void relate(Reference *r, mpfr_t *p, mpfr_t *q) {
    for (int k = 0; k < 2; k++) {
        mpfr_sub(r->dx[k], q[X + k], p[X + k], MPFR_RNDN);
        mpfr_sub(r->dv[k], q[V + k], p[V + k], MPFR_RNDN);
    }
    scalar(r->b, r->dx, r->dv);
    scalar(r->c, r->dx, r->dx);
}

/* Sets `delay`, if they will collide. */
static bool will_meet(Reference *r, size_t i, size_t j) {
    mpfr_t *p = ball_at(r, i);
    if (j >= r->world->ball_count) {
        scalar(r->c, wall_at(r, j), p + X);
        mpfr_sub(r->c, r->c, wall_at(r, j)[OFFSET], MPFR_RNDN);
        scalar(r->b, wall_at(r, j), p + V);
        bool approaching = mpfr_sgn(r->b) * mpfr_sgn(r->c) < 0;
        mpfr_abs(r->c, r->c, MPFR_RNDN);
        mpfr_abs(r->b, r->b, MPFR_RNDN);
        mpfr_sub(r->c, r->c, p[RADIUS], MPFR_RNDN);
        mpfr_div(r->delay, r->c, r->b, MPFR_RNDN);
        return approaching;
    }
    relate(r, p, ball_at(r, j));
    if (mpfr_sgn(r->b) >= 0)
        return false;
    mpfr_add(r->a, p[RADIUS], ball_at(r, j)[RADIUS], MPFR_RNDN);
    mpfr_fms(r->c, r->a, r->a, r->c, MPFR_RNDN);
    scalar(r->a, r->dv, r->dv);
    mpfr_fmma(r->c, r->b, r->b, r->a, r->c, MPFR_RNDN);
    if (mpfr_sgn(r->c) <= 0)
        return false;
    mpfr_sqrt(r->c, r->c, MPFR_RNDN);
    mpfr_add(r->delay, r->b, r->c, MPFR_RNDN);
    mpfr_div(r->delay, r->delay, r->a, MPFR_RNDN);
    mpfr_neg(r->delay, r->delay, MPFR_RNDN);
    return true;
}

static void push(mpfr_t *velocity, mpfr_t amount, mpfr_t *direction) {
    for (int k = 0; k < 2; k++)
        mpfr_fma(velocity[k], amount, direction[k], velocity[k], MPFR_RNDN);
}

static void collide(Reference *r, size_t i, size_t j) {
    mpfr_t *p = ball_at(r, i);
    if (j >= r->world->ball_count) {
        scalar(r->a, wall_at(r, j), p + V);
        mpfr_mul_si(r->a, r->a, -2, MPFR_RNDN);
        push(p + V, r->a, wall_at(r, j));
        return;
    }
    mpfr_t *q = ball_at(r, j);
    relate(r, p, q);
    mpfr_add(r->a, p[MASS], q[MASS], MPFR_RNDN);
    mpfr_div(r->b, r->b, r->c, MPFR_RNDN);
    mpfr_div(r->b, r->b, r->a, MPFR_RNDN);
    mpfr_mul_si(r->b, r->b, 2, MPFR_RNDN);
    mpfr_mul(r->a, r->b, q[MASS], MPFR_RNDN);
    push(p + V, r->a, r->dx);
    mpfr_mul(r->a, r->b, p[MASS], MPFR_RNDN);
    mpfr_neg(r->a, r->a, MPFR_RNDN);
    push(q + V, r->a, r->dx);
}

static bool step(Reference *r, Text *contacts) {
    const carom_world *world = r->world;
    size_t first = 0;
    size_t second = 0;
    for (size_t i = 0; i < world->ball_count; i++) {
        for (size_t j = i + 1; j < world->ball_count + world->wall_count; j++) {
            if (will_meet(r, i, j) && (second == 0 || mpfr_less_p(r->delay, r->soonest))) {
                mpfr_set(r->soonest, r->delay, MPFR_RNDN);
                first = i;
                second = j;
            }
        }
    }
    if (second == 0)
        return false;
    for (size_t i = 0; i < world->ball_count; i++)
        push(ball_at(r, i) + X, r->soonest, ball_at(r, i) + V);
    collide(r, first, second);
    text_printf(contacts, "%s%s-%s ", contacts->length ? "| " : "", carom_world_id(world, first),
                carom_world_id(world, second));
    return true;
}

void expect_as_the_reference(const char *world, int64_t events) {
    TRIAL(trial);
    trial_load(&trial, world);
    trial.options.digits = 50;
    trial_run(&trial, NULL, events);
    SCOPED(reference_clear) Reference r;
    SCOPED(text_clear) Text contacts = {0};
    reference_init(&r, trial.world);
    int64_t done = 0;
    while (done < events && step(&r, &contacts))
        done++;
    cr_expect_eq(trial.status, done == events ? CAROM_DONE : CAROM_QUIET);
    cr_assert(done > 0);
    /* Separate impacts that nothing tells apart are logged by convention. */
    cr_assert(carom_run_get_stats(trial.run).commuted > 0 ||
              strcmp(text_string(&contacts), text_string(&trial.contacts)) == 0);
    cr_expect_eq(carom_run_get_stats(trial.run).impacts, done);
    for (size_t i = 0; i < 4 * trial.world->ball_count; i++) {
        SCOPED(carom_number_clear)
        carom_number number = trial_coordinate(&trial, i / 4, (int)(i % 4));
        mpfr_set_str(r.a, number.decimal, 10, MPFR_RNDN);
        mpfr_reldiff(r.b, r.a, ball_at(&r, i / 4)[i % 4], MPFR_RNDN);
        cr_expect(fabs(mpfr_get_d(r.b, MPFR_RNDN)) < 1e-49, "%s", number.decimal);
    }
}

static void compare(Scene scene, uint64_t seed, long across, int64_t events) {
    char *text = random_world(scene, seed, across);
    expect_as_the_reference(text, events);
    free(text);
}

Test(reference, agrees_on_chaotic_worlds) {
    for (Scene scene = SCENE_BOX; scene < SCENE_LATTICE; scene++) {
        compare(scene, 1, 2, 400);
        compare(scene, 2, 4, 100);
    }
}
