#include "draw/plot/curve.h"

#include <math.h>

/* A slice is a share of the range so far, so it is never wider than that share of the whole. */
enum { KEPT_SLICES = 4096, CROWD = 8 * KEPT_SLICES };

static bool is_break(Dot dot) {
    return !isfinite(dot.x) || !isfinite(dot.y);
}

void curve_add(Curve *curve, Dot dot) {
    Dots *dots = &curve->dots;
    if (dots->count > 0) {
        Dot last = dots->items[dots->count - 1];
        if (is_break(dot) ? is_break(last) : dot.x == last.x && dot.y == last.y)
            return;
    }
    LIST_PUSH(*dots, dot);
    if (curve->sweep != SWEEP_NONE && dots->count >= CROWD && dots->count >= curve->crowd) {
        dots_thin(dots, curve->sweep, KEPT_SLICES);
        curve->crowd = 2 * dots->count;
    }
}

void curve_clear(Curve *curve) {
    free(curve->name);
    free(curve->dots.items);
    free(curve->marks.items);
}

/* NaN for a dot that is always kept. */
static double place_of(Dot dot, Sweeping sweep) {
    if (is_break(dot) || (sweep == SWEEP_LOG && dot.x <= 0))
        return NAN;
    return sweep == SWEEP_LOG ? log(dot.x) : dot.x;
}

void dots_thin(Dots *dots, Sweeping sweep, double slices) {
    Dot *all = dots->items;
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < dots->count; i++) {
        low = fmin(low, place_of(all[i], sweep));
        high = fmax(high, place_of(all[i], sweep));
    }
    double density = high > low ? slices / (high - low) : 0;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < dots->count; first = end) {
        double slice = floor((place_of(all[first], sweep) - low) * density);
        size_t lowest = first;
        size_t highest = first;
        for (end = first + 1;
             end < dots->count && floor((place_of(all[end], sweep) - low) * density) == slice;
             end++) {
            lowest = all[end].y < all[lowest].y ? end : lowest;
            highest = all[end].y > all[highest].y ? end : highest;
        }
        for (size_t i = first; i < end; i++)
            if (i == first || i == lowest || i == highest || i == end - 1)
                all[kept++] = all[i];
    }
    dots->count = kept;
}

static double distance_to_step(Dot dot, Dot from, Dot to) {
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double along = ((dot.x - from.x) * dx + (dot.y - from.y) * dy) / (dx * dx + dy * dy);
    along = fmin(fmax(along, 0), 1);
    return hypot(from.x + along * dx - dot.x, from.y + along * dy - dot.y);
}

static bool is_straight(const Dot *all, size_t from, size_t to, double tolerance) {
    for (size_t i = from + 1; i < to; i++)
        if (is_break(all[i]) || distance_to_step(all[i], all[from], all[to]) > tolerance)
            return false;
    return !is_break(all[from]) && !is_break(all[to]);
}

/* Each step is made as long as doubling finds it can be, which takes linear time. */
void dots_straighten(Dots *dots, double tolerance) {
    Dot *all = dots->items;
    size_t kept = 0;
    for (size_t from = 0, reach = 1; from < dots->count; from += reach) {
        reach = 1;
        while (from + 2 * reach < dots->count &&
               is_straight(all, from, from + 2 * reach, tolerance))
            reach *= 2;
        all[kept++] = all[from];
    }
    dots->count = kept;
}

/* Returns whether the step crosses a pixel that had no ink. */
static bool ink(Inked *inked, Dot from, Dot to) {
    int width = inked->width;
    int height = inked->height;
    bool fresh = false;
    int steps = (int)fmin(fmax(fabs(to.x - from.x), fabs(to.y - from.y)), width + height) + 1;
    for (int i = 0; i <= steps; i++) {
        double x = from.x + (to.x - from.x) * i / steps;
        double y = from.y + (to.y - from.y) * i / steps;
        if (x >= 0 && x < width && y >= 0 && y < height) {
            bool *pixel = &inked->pixels[(size_t)y * (size_t)width + (size_t)x];
            fresh = fresh || !*pixel;
            *pixel = true;
        }
    }
    return fresh;
}

void dots_drop_retraced(Dots *dots, Inked *inked) {
    Dots kept = {0};
    bool joined = false;
    for (size_t i = 1; i < dots->count; i++) {
        Dot from = dots->items[i - 1];
        Dot to = dots->items[i];
        /* Skipping a short step would save less than the break that it leaves. */
        bool fresh = !is_break(from) && !is_break(to) &&
                     (ink(inked, from, to) || (joined && hypot(to.x - from.x, to.y - from.y) < 1));
        if (fresh && !joined) {
            LIST_PUSH(kept, (Dot){NAN, NAN, from.when});
            LIST_PUSH(kept, from);
        }
        if (fresh)
            LIST_PUSH(kept, to);
        joined = fresh;
    }
    free(dots->items);
    *dots = kept;
}
