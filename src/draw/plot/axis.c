#include "draw/plot/axis.h"

#include "base/c_locale.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LABELS = 12, MOST_DECADES_WITH_MINORS = 6 };

/* Between these, every difference, step and power of ten below is a normal double. */
static const double LARGEST = 1e304, SMALLEST_SPAN = 1e-304;
/* A range that is this small beside its values is labelled from an offset. */
static const double NARROW = 1e-4;
static const double ZERO_ROOM = 0.12;

void extent_add(Extent *extent, double value) {
    if (!(fabs(value) <= LARGEST))
        return;
    extent->low = extent->count ? fmin(extent->low, value) : value;
    extent->high = extent->count ? fmax(extent->high, value) : value;
    extent->count++;
    extent->has_zero = extent->has_zero || value == 0;
    if (value > 0 && (extent->least_positive == 0 || value < extent->least_positive))
        extent->least_positive = value;
}

void extent_join(Extent *extent, const Extent *other) {
    if (other->count == 0)
        return;
    extent_add(extent, other->low);
    extent_add(extent, other->high);
    if (other->least_positive > 0)
        extent_add(extent, other->least_positive);
    extent->has_zero = extent->has_zero || other->has_zero;
}

static int decade_of(double value) {
    return (int)floor(log10(value));
}

/* The least of 1, 2 and 5 times a power of ten that is at least `least`. Sets that power. */
static double round_step(int *power, double least) {
    *power = decade_of(least);
    double factor = least / pow(10, *power);
    if (factor > 5 * (1 + 1e-9))
        return pow(10, ++*power);
    return (factor > 2 * (1 + 1e-9) ? 5 : factor > 1 + 1e-9 ? 2 : 1) * pow(10, *power);
}

static const char *sign_of(double value) {
    return value < 0 ? "−" : "";
}

static void write_power(Numeral *numeral, const char *base, int power) {
    c_snprintf(numeral->before, sizeof numeral->before, "%s", base);
    c_snprintf(numeral->raised, sizeof numeral->raised, "%s%d", sign_of(power), abs(power) % 1000);
}

static Numeral *add_tick(Axis *axis, double share) {
    axis->ticks[axis->tick_count] = (Tick){.share = share};
    return &axis->ticks[axis->tick_count++].label;
}

/* The number with the fewest digits that lies within a range's length of that range. */
static double roundest_near(double low, double high) {
    double middle = low / 2 + high / 2;
    for (int digits = 0; digits < 16; digits++) {
        char text[32];
        c_snprintf(text, sizeof text, "%.*e", digits, middle);
        if (fabs(c_strtod(text, NULL) - middle) <= 1.5 * (high - low))
            return c_strtod(text, NULL);
    }
    return middle;
}

static void write_offset(Numeral *key, double offset) {
    char digits[32];
    for (int count = 15; count <= 17; count++) {
        c_snprintf(digits, sizeof digits, "%.*g", count, fabs(offset));
        if (c_strtod(digits, NULL) == fabs(offset))
            break;
    }
    c_snprintf(key->after, sizeof key->after, " %s %s", offset < 0 ? "−" : "+", digits);
}

static void mark_linear(Axis *axis, double room, bool whole) {
    double span = axis_span(axis);
    int power = 0;
    double step = round_step(&power, fmax(span / fmin(fmax(room, 2.5), MOST_LABELS), whole));
    int size = decade_of(fmax(fabs(axis->low), fabs(axis->high)));
    int scale = size >= 6 || size < -3 ? size : 0;
    axis->key = (Numeral){0};
    if (scale != 0)
        write_power(&axis->key, "×10", scale);
    if (axis->offset != 0)
        write_offset(&axis->key, axis->offset);
    axis->tick_count = 0;
    long last = lround(floor(axis->high / step + 1e-9));
    for (long k = lround(ceil(axis->low / step - 1e-9)); k <= last; k++) {
        double value = (double)k * step;
        Numeral *label = add_tick(axis, (value - axis->low) / span);
        c_snprintf(label->before, sizeof label->before, "%s%.*f", sign_of(value),
                   k != 0 && scale > power ? scale - power : 0, fabs(value) / pow(10, scale));
    }
}

static void fit_linear(Axis *axis, const Extent *extent, AxisStyle style, double room) {
    double low = extent->low;
    double high = extent->high;
    double size = fmax(fabs(low), fabs(high));
    if (high - low <= fmax(style.noise * size, SMALLEST_SPAN)) {
        double reach = fmax(size > 10 * SMALLEST_SPAN ? size / 10 : 1, style.whole);
        low -= reach;
        high += reach;
    } else if (high - low < NARROW * size) {
        axis->offset = roundest_near(low, high);
    }
    axis->low = low - axis->offset - style.margin * (high - low);
    axis->high = high - axis->offset + style.margin * (high - low);
    mark_linear(axis, room, style.whole);
}

static double share_of_power(const Axis *axis, double power) {
    return axis->zero_room + (1 - axis->zero_room) * (power - axis->low) / axis_span(axis);
}

static void fit_log(Axis *axis, const Extent *extent, double room) {
    int low = decade_of(extent->least_positive);
    int high = (int)fmax(ceil(log10(extent->high)), low + 1);
    int power = 0;
    int stride =
        (int)round_step(&power, fmax((high - low) / fmin(fmax(room, 2.5), MOST_LABELS), 1));
    bool minors = high - low <= fmin(MOST_DECADES_WITH_MINORS, room / 1.6);
    axis->log = true;
    /* With labels enough, the axis need not go on to whole decades. */
    bool tight = !minors && high - low >= 5 * stride;
    axis->low = (tight ? log10(extent->least_positive) : low) - 0.03 * (high - low);
    axis->high = (tight ? log10(extent->high) : high) + 0.03 * (high - low);
    if (extent->has_zero) {
        axis->zero_room = ZERO_ROOM;
        strcpy(add_tick(axis, axis_share(axis, 0))->before, "0");
    }
    for (int k = low; k <= high; k++) {
        if (k % stride != 0 || k < axis->low || k > axis->high)
            continue;
        Numeral *label = add_tick(axis, share_of_power(axis, k));
        if (low >= -3 && high <= 4)
            c_snprintf(label->before, sizeof label->before, "%g", pow(10, k));
        else
            write_power(label, "10", k);
        for (int m = 2; minors && k < high && m < 10; m++)
            add_tick(axis, share_of_power(axis, k + log10(m)));
    }
}

void axis_fit(Axis *axis, const Extent *extent, AxisStyle style, double room) {
    *axis = (Axis){0};
    if (style.log && extent->least_positive > 0)
        fit_log(axis, extent, room);
    else
        fit_linear(axis, extent, style, room);
}

double axis_span(const Axis *axis) {
    return axis->high - axis->low;
}

/* An offset that the wider range no longer needs is dropped. */
void axis_stretch(Axis *axis, double span, double room) {
    double middle = axis->low / 2 + axis->high / 2;
    if (span >= NARROW * fabs(axis->offset)) {
        middle += axis->offset;
        axis->offset = 0;
    }
    axis->low = middle - fmin(span / 2, 2 * LARGEST);
    axis->high = middle + fmin(span / 2, 2 * LARGEST);
    mark_linear(axis, room, false);
}

double axis_share(const Axis *axis, double value) {
    if (!(fabs(value) <= LARGEST))
        return NAN;
    if (!axis->log)
        return (value - axis->offset - axis->low) / axis_span(axis);
    if (value == 0 && axis->zero_room > 0)
        return axis->zero_room / 3;
    return value > 0 ? share_of_power(axis, log10(value)) : NAN;
}
