/* Finding the events of a step among the roots of its polynomials. */
#include "hamilton/float/roots_body.h"

/* The rounding noise in an expression with these slopes, where `series` was last evaluated. */
static Size noise_of(const Stepper *stepper, Span slopes) {
    Size sum = 0;
    for (size_t i = slopes.first; i < slopes.end; i++) {
        Entry slope = stepper->system->slopes.items[i];
        sum +=
            size_of(series_value(&stepper->series, slope.value)) * scale_of(stepper, slope.column);
    }
    return stepper->epsilon * sum;
}

static void measure_noise(Stepper *stepper) {
    const carom_system *system = stepper->system;
    for (size_t e = 0; e < system->events.count; e++) {
        const Event *event = &system->events.items[e];
        Size own = stepper->epsilon * size_of(coefficient(stepper, 0, stepper->count + e));
        Noise noise = {{noise_of(stepper, event->slopes) + own,
                        noise_of(stepper, event->responses) * stepper->stride, 0}};
        for (size_t i = event->slopes.first; i < event->slopes.end; i++) {
            Entry slope = system->slopes.items[i];
            Size weight = stepper->epsilon * size_of(series_value(&stepper->series, slope.value));
            for (size_t k = 1; k <= 2; k++)
                noise.of[k] += weight * size_of(coefficient(stepper, k, slope.column));
        }
        stepper->noise[e] = noise;
    }
}

static Size noise_at(const Noise *noise, Size s) {
    return noise->of[0] + s * (noise->of[1] + s * noise->of[2]);
}

static void load_event(Polynomial *p, const Stepper *stepper, size_t event, bool negated) {
    for (size_t k = 0; k <= p->degree; k++)
        real_set(&p->terms[k], coefficient(stepper, k, stepper->count + event));
    if (negated)
        polynomial_negate(p);
}

static bool branch_is_on(const Stepper *stepper, const Event *event) {
    return real_sign(series_value(&stepper->series, event->branch)) != 0;
}

/* Whether p falls clearly below zero within `length`. If so `deep` is where, and `root` is the zero
 * before it. */
static bool find_crossing(Real *root, Real *deep, Polynomial *p, const Noise *noise,
                          const Real *length) {
    Real kept[3];
    for (size_t k = 0; k < 3; k++) {
        kept[k] = real_new(p->prec);
        real_set(&kept[k], &p->terms[k]);
        real_add_size(&p->terms[k], CROSSED * noise->of[k], p->prec);
    }
    bool found = find_first_fall(deep, p, length);
    for (size_t k = 0; k < 3; k++) {
        real_set(&p->terms[k], &kept[k]);
        real_clear(&kept[k]);
    }
    if (found)
        find_last_fall(root, p, deep);
    return found;
}

/* A gate opens a little above zero and shuts a little below that, so the power behind it always has
 * a series. The force that this leaves out is a power of the rounding noise. */
static bool find_gate(Real *root, Polynomial *p, const Stepper *stepper, size_t event) {
    bool open = branch_is_on(stepper, &stepper->system->events.items[event]);
    Size noise = stepper->noise[event].of[0];
    load_event(p, stepper, event, !open);
    Size level = open ? TOUCHING * noise : -CROSSED * noise;
    if (open && real_sign(&p->terms[1]) >= 0)
        level = fmin(level, size_of(&p->terms[0]) / 2);
    real_add_size(&p->terms[0], -level, p->prec);
    return find_first_fall(root, p, &stepper->length);
}

static bool find_trigger(Real *root, Polynomial *p, const Stepper *stepper, size_t index) {
    const Event *event = &stepper->system->events.items[index];
    if (event->kind == EVENT_GATE)
        return find_gate(root, p, stepper, index);
    load_event(p, stepper, index, event->kind == EVENT_SWITCH && !branch_is_on(stepper, event));
    /* A barrier is never negative but by rounding. A switch can be, once an impact has moved it. */
    if (event->kind == EVENT_BARRIER && real_sign(&p->terms[0]) < 0)
        real_set_si(&p->terms[0], 0);
    REAL_LOCAL(deep, p->prec);
    return find_crossing(root, &deep, p, &stepper->noise[index], &stepper->length);
}

/* Whether a barrier that gives way at `root` was touching all along, without being struck. */
static bool is_pressed(const Polynomial *p, const Noise *noise, const Real *root) {
    REAL_LOCAL(middle, p->prec);
    REAL_LOCAL(height, p->prec);
    REAL_LOCAL(slope, p->prec);
    real_div_si(&middle, root, 2, p->prec);
    polynomial_at(&height, &slope, p, &middle);
    return real_get_size(&p->terms[0]) <= TOUCHING * noise->of[0] &&
           real_get_size(&p->terms[1]) >= -TOUCHING * noise->of[1] &&
           real_get_size(&height) <= TOUCHING * noise_at(noise, size_of(&middle));
}

/* Ends the step at its first barrier, switch or gate. */
static void cut_at_first_event(Stepper *stepper) {
    const carom_system *system = stepper->system;
    stepper->trigger = NO_EVENT;
    if (system->events.count == 0)
        return;
    SCOPED(polynomial_clear) Polynomial p = polynomial_new(stepper->order, stepper->prec);
    REAL_LOCAL(root, stepper->prec);
    REAL_LOCAL(first, stepper->prec);
    for (size_t e = 0; e < system->events.count; e++) {
        EventKind kind = system->events.items[e].kind;
        if (kind == EVENT_WATCH || !find_trigger(&root, &p, stepper, e))
            continue;
        bool pressed = kind == EVENT_BARRIER && is_pressed(&p, &stepper->noise[e], &root);
        /* Whatever else happens at the same time may relieve a pressed barrier. */
        bool earlier = stepper->trigger == NO_EVENT || real_less(&root, &first, stepper->prec);
        if (earlier || (stepper->pressed && !real_less(&first, &root, stepper->prec))) {
            stepper->trigger = e;
            stepper->pressed = pressed;
            real_set(&first, &root);
        }
    }
    if (stepper->trigger != NO_EVENT)
        real_set(&stepper->length, &first);
}

static void add_crossing(Stepper *stepper, size_t event, int direction, const Real *at) {
    LIST_PUSH(stepper->crossings, (Crossing){event, direction, real_new(stepper->prec)});
    Crossing *last = &stepper->crossings.items[stepper->crossings.count - 1];
    real_set(&last->at, at);
    for (; last > stepper->crossings.items && real_less(at, &last[-1].at, stepper->prec); last--) {
        Crossing later = last[-1];
        last[-1] = *last;
        *last = later;
    }
}

/* The side on which a watch that starts at zero leaves it, with `deep` the place. 0 if it stays. */
static int find_first_side(Real *deep, Polynomial *p, const Noise *band, const Real *length) {
    REAL_LOCAL(root, p->prec);
    REAL_LOCAL(end, p->prec);
    real_set(&end, length);
    int side = 0;
    for (int sign = -1; sign <= 1; sign += 2) {
        if (find_crossing(&root, deep, p, band, &end)) {
            side = sign;
            real_set(&end, deep);
        }
        polynomial_negate(p);
    }
    real_set(deep, &end);
    return side;
}

static void follow_watch(Stepper *stepper, Polynomial *p, size_t event) {
    Precision prec = stepper->prec;
    Noise band = {{noise_at(&stepper->noise[event], size_of(&stepper->length)), 0, 0}};
    int *side = &stepper->sides[event];
    REAL_LOCAL(passed, prec);
    REAL_LOCAL(left, prec);
    REAL_LOCAL(root, prec);
    REAL_LOCAL(deep, prec);
    load_event(p, stepper, event, false);
    /* A jump, as of a rate at an impact, passes through no zero. */
    if (size_of(&p->terms[0]) > CROSSED * CROSSED * band.of[0])
        *side = real_sign(&p->terms[0]);
    if (*side == 0)
        *side = find_first_side(&deep, p, &band, &stepper->length);
    if (*side < 0)
        polynomial_negate(p);
    for (size_t found = 0; *side != 0 && found < stepper->order; found++) {
        if (real_sign(&deep) != 0)
            polynomial_shift(p, &deep);
        real_add(&passed, &passed, &deep, prec);
        real_sub(&left, &stepper->length, &passed, prec);
        if (!find_crossing(&root, &deep, p, &band, &left))
            return;
        *side = -*side;
        polynomial_negate(p);
        real_add(&root, &root, &passed, prec);
        add_crossing(stepper, event, *side * stepper->engine.direction, &root);
    }
}

static void clear_crossings(Stepper *stepper) {
    while (stepper->crossings.count > 0)
        real_clear(&stepper->crossings.items[--stepper->crossings.count].at);
    stepper->announced = 0;
}

static void follow_watches(Stepper *stepper) {
    const Setup *setup = stepper->engine.setup;
    clear_crossings(stepper);
    for (size_t e = 0; e < stepper->system->events.count; e++) {
        if (stepper->system->events.items[e].kind != EVENT_WATCH ||
            !(setup->options.on_event || e == setup->stop_event))
            continue;
        SCOPED(polynomial_clear) Polynomial p = polynomial_new(stepper->order, stepper->prec);
        follow_watch(stepper, &p, e);
    }
}
