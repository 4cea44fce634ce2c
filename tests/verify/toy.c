#include "toy.h"

#include <math.h>

enum { MAX_EVENTS = 2000, MAX_ADVANCES = 20000 };

/* Among shapes, a contact that is closer than this touches. */
static const double NEAR = 1e-11;

typedef struct Touch {
    int a, b;
    double gap, rate;
    double normal[3]; /* from a to b */
    double v[3];      /* of b, as a sees it */
} Touch;

static double fall(const Toy *toy, int axis) {
    return axis == toy->dimension - 1 && !(toy->on_floor && toy->step == 0) ? -toy->gravity : 0;
}

static double inverse_mass(const Toy *toy, int object) {
    return object < toy->count ? 1 / toy->balls[object].mass : 0;
}

static bool is_pocket(const Toy *toy, int object) {
    return object >= toy->count && toy->walls[object - toy->count].shape == TOY_POCKET;
}

static Touch touch_of(const Toy *toy, int a, int b) {
    Touch touch = {.a = a, .b = b};
    const ToyBall *ball = &toy->balls[a];
    bool wall = b >= toy->count;
    if (wall) {
        touch.gap = toy_clearance(touch.normal, toy, &toy->walls[b - toy->count], ball->x) -
                    (is_pocket(toy, b) ? 0 : ball->radius);
    } else {
        for (int k = 0; k < 3; k++)
            touch.normal[k] = toy->balls[b].x[k] - ball->x[k];
        toy_wrap(toy, touch.normal);
        double distance = toy_distance(touch.normal, (double[3]){0});
        touch.gap = distance - ball->radius - toy->balls[b].radius;
        for (int k = 0; k < 3; k++)
            touch.normal[k] /= distance;
    }
    for (int k = 0; k < 3; k++) {
        touch.v[k] = (wall ? toy->walls[b - toy->count].v : toy->balls[b].v)[k] - ball->v[k];
        touch.rate += touch.normal[k] * touch.v[k];
    }
    if (ball->pocketed || (!wall && toy->balls[b].pocketed) ||
        inverse_mass(toy, a) + inverse_mass(toy, b) == 0)
        touch.gap = INFINITY;
    return touch;
}

static void add_cross(double sum[3], double factor, const double a[3], const double b[3]) {
    for (int k = 0; k < 3; k++)
        sum[k] += factor * (a[(k + 1) % 3] * b[(k + 2) % 3] - a[(k + 2) % 3] * b[(k + 1) % 3]);
}

/* The tangential impulse, from the velocities of the two points that touch. */
static void rub(Toy *toy, const Touch *touch, double restitution) {
    double inertia = toy->dimension == 2 ? 0.5 : 0.4;
    double slip[3];
    double yield = 0;
    for (int k = 0; k < 3; k++)
        slip[k] = touch->v[k] - touch->rate * touch->normal[k];
    const int objects[] = {touch->a, touch->b};
    for (int side = 0; side < 2 && objects[side] < toy->count; side++) {
        const ToyBall *ball = &toy->balls[objects[side]];
        add_cross(slip, -ball->radius, ball->w, touch->normal);
        yield += (1 + (ball->radius > 0) / inertia) / ball->mass;
    }
    double pressing = -(1 + restitution) * touch->rate /
                      (inverse_mass(toy, touch->a) + inverse_mass(toy, touch->b));
    double share = fmin((1 + toy->tangential) / yield,
                        toy->friction * pressing / toy_distance(slip, (double[3]){0}));
    for (int side = 0; side < 2 && objects[side] < toy->count; side++) {
        ToyBall *ball = &toy->balls[objects[side]];
        for (int k = 0; k < 3; k++)
            ball->v[k] += (side ? -share : share) * slip[k] / ball->mass;
        if (ball->radius > 0)
            add_cross(ball->w, share / (inertia * ball->mass * ball->radius), touch->normal, slip);
    }
}

/* Adds `amount` along the normal to the velocity of b relative to a, or to its position. */
static void part(Toy *toy, const Touch *touch, double amount, bool position) {
    double impulse = amount / (inverse_mass(toy, touch->a) + inverse_mass(toy, touch->b));
    for (int side = 0; side < 2; side++) {
        int object = side ? touch->b : touch->a;
        for (int k = 0; k < 3 && object < toy->count; k++)
            (position ? toy->balls[object].x : toy->balls[object].v)[k] +=
                (side ? 1 : -1) * impulse * inverse_mass(toy, object) * touch->normal[k];
    }
}

static void commit(Toy *toy, int a, int b) {
    toy->fault = TOY_NO_FAULT;
    toy->faulted = toy->time;
    toy->culprits[0] = a;
    toy->culprits[1] = b;
}

static bool is_ignored(const Toy *toy, int a, int b) {
    return toy->time < toy->resume && a == toy->culprits[0] && b == toy->culprits[1];
}

/* A fault at a collision waits for a square and brisk one, so that it is large enough to name. */
static void bounce(Toy *toy, const Touch *touch) {
    if (is_pocket(toy, touch->b)) {
        toy->balls[touch->a].pocketed = true;
        toy->bounces[touch->a]++;
        return;
    }
    bool wall = touch->b >= toy->count;
    double restitution = wall ? toy->wall_restitution : toy->restitution;
    double speed = toy_distance(touch->v, (double[3]){0});
    int fault = -touch->rate > fmax(0.5 + 10 * toy->gravity * toy->step,
                                    wall && !toy->shaped ? 0 : 0.8 * speed)
                    ? toy->fault
                    : TOY_NO_FAULT;
    if (fault == CAROM_FAULT_MISSED_COLLISION || fault == CAROM_FAULT_WRONG_TIME) {
        commit(toy, touch->a, touch->b);
        toy->resume =
            fault == CAROM_FAULT_WRONG_TIME ? toy->time + 0.002 + 4.5 * toy->step : INFINITY;
        return;
    }
    if (fault == CAROM_FAULT_WRONG_IMPULSE) {
        commit(toy, touch->a, touch->b);
        restitution *= toy->step > 0 && toy->gravity > 0 ? 0.2 : 0.98;
    }
    if (toy->tangential > -1)
        rub(toy, touch, restitution);
    part(toy, touch, -(1 + restitution) * touch->rate, false);
    toy->bounces[touch->a]++;
    toy->bounces[wall ? touch->a : touch->b] += !wall;
    for (int k = 0; k < 3; k++) {
        toy->balls[touch->a].v[k] *= sqrt(toy->energy_kept);
        toy->balls[wall ? touch->a : touch->b].v[k] *= wall ? 1 : sqrt(toy->energy_kept);
    }
}

/* A time for which the gap is sure to stay open. Only a hollow bends towards a ball, and by no more
 * than this while the ball is near it. */
static double safe_delay(const Toy *toy, const Touch *touch) {
    if (touch->gap <= NEAR && touch->rate < 0)
        return 0;
    double speed = toy_distance(touch->v, (double[3]){0}) + toy->gravity;
    double pull = toy->gravity + 2 * speed * speed;
    double gap = fmax(touch->gap - NEAR / 2, 0);
    double near = (touch->rate + sqrt(touch->rate * touch->rate + 2 * pull * gap)) / pull;
    return fmin(1, fmax(gap / speed, gap < 0.2 ? fmin(near, 0.2 / speed) : 0));
}

static double delay_of(const Toy *toy, const Touch *touch) {
    if (toy->shaped)
        return touch->gap == INFINITY ? INFINITY : safe_delay(toy, touch);
    if (touch->b >= toy->count) {
        int axis = (touch->b - toy->count) / 2;
        double pull = touch->normal[axis] * fall(toy, axis);
        double discriminant = touch->rate * touch->rate + 2 * pull * fmax(touch->gap, 0);
        if (touch->rate < 0)
            return discriminant < 0 ? INFINITY
                                    : 2 * fmax(touch->gap, 0) / (sqrt(discriminant) - touch->rate);
        return pull > 0 ? (touch->rate + sqrt(discriminant)) / pull : INFINITY;
    }
    double reach = toy->balls[touch->a].radius + toy->balls[touch->b].radius;
    double a = 0;
    for (int k = 0; k < 3; k++)
        a += pow(toy->balls[touch->a].v[k] - toy->balls[touch->b].v[k], 2);
    double b = touch->rate * (touch->gap + reach);
    double c = fmax(touch->gap, 0) * (touch->gap + 2 * reach);
    return b < 0 && b * b > a * c ? c / (sqrt(b * b - a * c) - b) : INFINITY;
}

static void fly(Toy *toy, double span, double drop) {
    for (ToyBall *ball = toy->balls; ball < toy->balls + toy->count; ball++)
        for (int k = 0; k < toy->dimension; k++)
            ball->x[k] +=
                ball->pocketed
                    ? 0
                    : span * (ball->v[k] + drop * span * fall(toy, k) * isfinite(ball->mass));
}

static void accelerate(Toy *toy, double span) {
    for (ToyBall *ball = toy->balls; ball < toy->balls + toy->count; ball++)
        if (!ball->pocketed && isfinite(ball->mass))
            ball->v[toy->dimension - 1] += span * fall(toy, toy->dimension - 1);
}

static bool run_events(Toy *toy, double until) {
    for (int events = 0; events < (toy->shaped ? MAX_ADVANCES : MAX_EVENTS); events++) {
        double stop = toy->time < toy->resume ? fmin(until, toy->resume) : until;
        double soonest = stop - toy->time;
        Touch next = {.a = -1};
        for (int a = 0; a < toy->count; a++) {
            for (int b = a + 1; b < toy->count + toy->wall_count; b++) {
                Touch touch = touch_of(toy, a, b);
                if (!is_ignored(toy, a, b) && delay_of(toy, &touch) < soonest) {
                    soonest = delay_of(toy, &touch);
                    next = touch;
                }
            }
        }
        fly(toy, soonest, 0.5);
        accelerate(toy, soonest);
        toy->time = next.a < 0 ? stop : toy->time + soonest;
        if (next.a < 0 && stop == until)
            return true;
        if (next.a >= 0 && (!toy->shaped || soonest == 0)) {
            next = touch_of(toy, next.a, next.b);
            bounce(toy, &next);
        }
    }
    return false;
}

static void resolve(Toy *toy, double correction) {
    for (int a = 0; a < toy->count; a++) {
        for (int b = a + 1; b < toy->count + toy->wall_count; b++) {
            Touch touch = touch_of(toy, a, b);
            if (touch.gap < 0 && (touch.rate < 0 || is_pocket(toy, b)) && !is_ignored(toy, a, b))
                bounce(toy, &touch);
            if (touch.gap < 0 && !is_ignored(toy, a, b) && !is_pocket(toy, b))
                part(toy, &touch, -correction * touch.gap, true);
        }
    }
}

/* Contacts after the move, with no correction; after it, with a full one; or before it. */
static void take_step(Toy *toy) {
    if (toy->method == 2)
        resolve(toy, 0.2);
    accelerate(toy, toy->step);
    fly(toy, toy->step, 0);
    toy->time += toy->step;
    if (toy->method < 2)
        resolve(toy, toy->method);
    for (ToyBall *ball = toy->balls; toy->single && ball < toy->balls + toy->count; ball++) {
        for (int k = 0; k < 3; k++) {
            ball->x[k] = (float)ball->x[k];
            ball->v[k] = (float)ball->v[k];
        }
    }
}

static bool run(Toy *toy, double until) {
    if (toy->step == 0)
        return run_events(toy, until);
    while (toy->time + toy->step / 2 < until)
        take_step(toy);
    return true;
}

/* The nearest thing to a ball, but for the floor that it slides on. */
static Touch nearest(const Toy *toy, int ball) {
    Touch best = {.gap = INFINITY};
    for (int other = 0; other < toy->count + toy->wall_count; other++) {
        if (other == ball || (toy->on_floor && other == toy->count + 2 * toy->dimension - 2))
            continue;
        Touch touch = touch_of(toy, ball, other);
        best = touch.gap < best.gap ? touch : best;
    }
    return best;
}

/* The faults of free flight, which wait for a ball with room round it. */
static void disturb(Toy *toy) {
    int index = (int)roll(&toy->dice, 0, toy->count - 1);
    ToyBall *ball = &toy->balls[index];
    Touch touch = nearest(toy, index);
    if (touch.gap == INFINITY || touch.gap < 0.2 + 50 * toy->step)
        return;
    if (toy->fault == CAROM_FAULT_DRIFT) {
        commit(toy, index, -1);
        for (int k = 0; k < toy->dimension - toy->on_floor; k++)
            ball->x[k] += 0.001 + 3 * toy->step;
    } else if (toy->fault == CAROM_FAULT_FALSE_COLLISION && touch.b < toy->count &&
               isfinite(ball->mass + toy->balls[touch.b].mass) && touch.rate > 0.5) {
        commit(toy, index, touch.b);
        part(toy, &touch, -2 * touch.rate, false);
    }
}

bool toy_advance(Toy *toy, double time) {
    if (!run(toy, toy->time + 0.4 * (time - toy->time)))
        return false;
    if (toy->fault == CAROM_FAULT_DRIFT || toy->fault == CAROM_FAULT_FALSE_COLLISION)
        disturb(toy);
    if (!run(toy, time))
        return false;
    Touch touch = nearest(toy, 0);
    if (toy->fault == CAROM_FAULT_OVERLAP && touch.gap > 0.2 + 20 * toy->step && touch.gap < 1.5 &&
        !is_pocket(toy, touch.b)) {
        commit(toy, 0, touch.b);
        part(toy, &touch, -touch.gap - 0.2, true);
    } else if (toy->fault == CAROM_FAULT_INVALID && !toy->balls[0].pocketed) {
        commit(toy, 0, -1);
        toy->balls[0].v[0] = NAN;
    }
    return true;
}
