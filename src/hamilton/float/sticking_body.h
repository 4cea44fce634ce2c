/* Several dry frictions at rest at once.
 *
 * Turning one switch at a time can chatter at a friction that sticks only because another points
 * the wrong way. So let each branch take any share from 0 to 1. The switches' rates are affine in
 * the shares, and Coulomb's law asks for a rate >= 0 at share 1, <= 0 at share 0, and 0 in between.
 * Those are the conditions for the least of a convex quadratic on a box (Gauss's principle), which
 * projected Gauss-Seidel finds. If all can slide, the shares come out as 0s and 1s. */
#include "hamilton/float/plan_body.h"

typedef struct Friction {
    size_t event;
    Size share;
    Size rate; /* of the switch, at the present shares */
    Size own;  /* how the rate changes with this share */
    LIST(struct Influence {
        size_t on;
        Size slope;
    })
    influences;
} Friction;

typedef LIST(Friction) Frictions;

static Real *branch_of(const Stepper *stepper, const Friction *friction) {
    return series_value(&stepper->series, stepper->system->events.items[friction->event].branch);
}

static Size rate_of(const Stepper *stepper, size_t event) {
    return real_get_size(coefficient(stepper, 1, stepper->count + event));
}

static bool expand_here(Stepper *stepper) {
    if (!evaluate_at(stepper, stepper->state.high))
        return false;
    sketch_series(stepper);
    return true;
}

static Frictions find_frictions_at_rest(const Stepper *stepper) {
    Frictions frictions = {0};
    for (size_t e = 0; e < stepper->system->events.count; e++) {
        const Event *event = &stepper->system->events.items[e];
        Size value = size_of(coefficient(stepper, 0, stepper->count + e));
        if (event->kind == EVENT_SWITCH && !event->may_corner &&
            value <= CROSSED * CROSSED * noise_at(&stepper->noise[e], 1))
            LIST_PUSH(frictions, (Friction){.event = e,
                                            .share = branch_is_on(stepper, event),
                                            .rate = rate_of(stepper, e)});
    }
    return frictions;
}

/* Turns one branch and back, to see what it does to each rate. */
static void measure_influences(Stepper *stepper, const Frictions *frictions, Friction *friction) {
    bool on = friction->share > 0;
    real_set_si(branch_of(stepper, friction), !on);
    bool valued = expand_here(stepper);
    for (size_t i = 0; valued && i < frictions->count; i++) {
        const Friction *other = &frictions->items[i];
        Size slope = (rate_of(stepper, other->event) - other->rate) * (on ? -1 : 1);
        if (slope != 0)
            LIST_PUSH(friction->influences, (struct Influence){i, slope});
        if (other == friction)
            friction->own = slope;
    }
    real_set_si(branch_of(stepper, friction), on);
}

/* One sweep. Returns the largest change of a share. */
static Size relax(const Frictions *frictions) {
    Size largest = 0;
    for (size_t i = 0; i < frictions->count; i++) {
        Friction *friction = &frictions->items[i];
        /* A switch that does not resist its own motion is no friction. */
        if (!(friction->own < 0))
            continue;
        Size share = fmin(larger(friction->share - friction->rate / friction->own, 0), (Size)1);
        Size change = share - friction->share;
        friction->share = share;
        for (size_t k = 0; change != 0 && k < friction->influences.count; k++) {
            struct Influence influence = friction->influences.items[k];
            frictions->items[influence.on].rate += change * influence.slope;
        }
        largest = larger(largest, fabs(change));
    }
    return largest;
}

/* Sets the branches of all the frictions at rest together. If they stick again, they truly do. */
static void balance_frictions(Stepper *stepper) {
    enum { MAX_SWEEPS = 100000 };
    Frictions frictions = expand_here(stepper) ? find_frictions_at_rest(stepper) : (Frictions){0};
    for (size_t i = 0; i < frictions.count; i++)
        measure_influences(stepper, &frictions, &frictions.items[i]);
    for (int sweep = 0; sweep < MAX_SWEEPS && relax(&frictions) > sqrt(DBL_EPSILON);)
        sweep++;
    for (size_t i = 0; i < frictions.count; i++) {
        real_set_si(branch_of(stepper, &frictions.items[i]), 2 * frictions.items[i].share > 1);
        free(frictions.items[i].influences.items);
    }
    free(frictions.items);
}
