#include "study/verify/stride.h"

#include <math.h>
#include <string.h>

/* A stepper's error is estimated from this many stretches of the interval, or its steps if more. */
enum { FEWEST_STRETCHES = 8, MOST_STRETCHES = 256 };

/* An error that arises within the interval may be magnified more than one at its start. */
enum { MARGIN = 2 };

enum { WORK_ARRAYS = 4 };

void stride_init(Stride *stride, Inquiry *inquiry, const carom_system *system, size_t shown) {
    size_t size = 2 * system->size;
    *stride = (Stride){.inquiry = inquiry,
                       .size = size,
                       .shown = shown,
                       .due = memory_new(size, sizeof(double)),
                       .allowed = memory_new(size, sizeof(double)),
                       .work = memory_new(WORK_ARRAYS * size, sizeof(double))};
    restart_init(&stride->restart, system);
}

void stride_clear(Stride *stride) {
    restart_clear(&stride->restart);
    free(stride->due);
    free(stride->allowed);
    free(stride->work);
}

bool stride_is_off(const Stride *stride, const Point *to, size_t index) {
    return index < stride->shown && fabs(to->values[index] - stride->due[index]) >
                                        stride->allowed[index] + to->errors[index];
}

bool stride_is_sound(const Stride *stride, const Point *to) {
    for (size_t i = 0; i < stride->shown; i++)
        if (stride_is_off(stride, to, i))
            return false;
    return true;
}

static bool follow_nominally(Stride *stride, const Point *from, const Point *to, bool projected) {
    const Allowance *allow = &stride->inquiry->allow;
    restart_begin(&stride->restart, from->values, from->stamp.time, projected);
    if (!restart_advance(stride->due, &stride->restart, to->stamp.time))
        return false;
    stride->barrier = stride->restart.barrier;
    stride->at_impact = false;
    stride->energy = restart_energy(&stride->restart);
    double roundoff = allowance_roundoff(allow, to->stamp.time - from->stamp.time);
    for (size_t i = 0; i < stride->size; i++)
        stride->allowed[i] =
            stride_tolerance(stride, i) + roundoff * (fabs(from->values[i]) + fabs(stride->due[i]));
    return true;
}

/* A first-order step of length h is off by h^2 |y''| / 2, so an interval's steps are off by h/2
 * times the total variation of y'. Twice that is taken, and the largest among the coordinates or
 * among the partners, because methods differ in how they share it out. */
static bool find_step_errors(double errors[2], Stride *stride, const Point *from, const Point *to) {
    const Allowance *allow = &stride->inquiry->allow;
    double span = to->stamp.time - from->stamp.time;
    size_t size = stride->size;
    size_t count =
        (size_t)fmin(fmax(allowance_steps(allow, span), FEWEST_STRETCHES), MOST_STRETCHES);
    double *state = memset(stride->work, 0, WORK_ARRAYS * size * sizeof *state);
    double *last = state + size;
    double *change = last + size;
    double *variation = change + size;
    restart_begin(&stride->restart, from->values, from->stamp.time, true);
    for (size_t k = 0; k <= count; k++) {
        if (!restart_advance(state, &stride->restart,
                             from->stamp.time + span * (double)k / (double)count))
            return false;
        for (size_t i = 0; i < size; i++) {
            variation[i] += k > 1 ? fabs(state[i] - last[i] - change[i]) : 0;
            change[i] = state[i] - last[i];
            last[i] = state[i];
            double *error = &errors[2 * i >= size];
            *error = fmax(*error, allow->step * variation[i] * (double)count / span);
        }
    }
    return true;
}

/* Adds how far the end moves when one part of the start does, either way. */
static bool add_response(Stride *stride, const Point *from, const Point *to, size_t part,
                         double shift) {
    size_t size = stride->size;
    double *start = stride->work;
    double *ends[] = {start + size, start + 2 * size};
    for (int side = 0; side < 2; side++) {
        memcpy(start, from->values, size * sizeof *start);
        start[part] += side ? shift : -shift;
        restart_begin(&stride->restart, start, from->stamp.time, true);
        if (!restart_advance(ends[side], &stride->restart, to->stamp.time))
            return false;
    }
    for (size_t i = 0; i < size; i++)
        stride->allowed[i] +=
            fmax(fabs(ends[0][i] - stride->due[i]), fabs(ends[1][i] - stride->due[i]));
    return true;
}

/* Adds how far the end moves with its time. An impact may be off by more than the clock. */
static bool add_timing(Stride *stride, const Point *from, const Point *to) {
    const Allowance *allow = &stride->inquiry->allow;
    size_t size = stride->size;
    double blur = from->stamp.blur + to->stamp.blur;
    double *ends[] = {stride->work, stride->work + size};
    const double shifts[] = {blur + 2 * (allow->time + allow->step), blur};
    for (size_t k = 0; k < COUNT_OF(shifts); k++) {
        restart_begin(&stride->restart, from->values, from->stamp.time, true);
        if (!restart_advance(ends[0], &stride->restart,
                             fmax(from->stamp.time, to->stamp.time - shifts[k])))
            return false;
        uint64_t impacts = stride->restart.engine->stats.impacts;
        if (!restart_advance(ends[1], &stride->restart, to->stamp.time + shifts[k]))
            return false;
        stride->at_impact = stride->restart.engine->stats.impacts > impacts;
        if (stride->restart.barrier)
            break;
    }
    for (size_t i = 0; i < size; i++)
        stride->allowed[i] +=
            fmax(fabs(ends[0][i] - stride->due[i]), fabs(ends[1][i] - stride->due[i]));
    return true;
}

/* Most intervals are right to the bare tolerance, and need no more than one run. */
bool stride_follow(Stride *stride, const Point *from, const Point *to) {
    if (stride->shown == stride->size && follow_nominally(stride, from, to, false) &&
        stride_is_sound(stride, to))
        return true;
    double step_errors[2] = {0, 0};
    bool stepped = stride->inquiry->allow.step > 0 && to->stamp.time > from->stamp.time;
    if (!follow_nominally(stride, from, to, true) ||
        (stepped && !find_step_errors(step_errors, stride, from, to)))
        return false;
    for (size_t i = 0; i < stride->size; i++)
        stride->allowed[i] += step_errors[2 * i >= stride->size];
    if (stride->shown == stride->size && stride_is_sound(stride, to))
        return true;
    double roundoff =
        allowance_roundoff(&stride->inquiry->allow, to->stamp.time - from->stamp.time);
    for (size_t i = 0; i < stride->size; i++) {
        double own = stride_tolerance(stride, i) + roundoff * fabs(from->values[i]) +
                     step_errors[2 * i >= stride->size];
        if (!add_response(stride, from, to, i, from->errors[i] + MARGIN * own))
            return false;
    }
    return add_timing(stride, from, to);
}
