#include "draw/plot/stretch.h"

/* The length is known to so many bits that a step of the least share is itself known to 60. */
enum { LENGTH_BITS = 260, STEP_BITS = 60, MOST_BITS = 1 << 20 };

/* An end of the case that can't be told from that of the range is taken to be the same. */
static StretchEnd clip(Algebra *algebra, const Interval *interval, const Exact *limit, int side) {
    const Root *end = interval_end(interval, side);
    Root edge = root_at(limit);
    if (!end || root_compare(algebra, end, &edge) == (side == LOW ? SIGN_NEGATIVE : SIGN_POSITIVE))
        return (StretchEnd){edge, .included = true};
    return (StretchEnd){*end, true,
                        .included = side == LOW ? interval->has_from : interval->has_to};
}

static void measure(Stretch *stretch) {
    arb_ptr low = stretch->ends[LOW].enclosure;
    arb_ptr high = stretch->ends[HIGH].enclosure;
    for (slong prec = LENGTH_BITS + STEP_BITS; prec < MOST_BITS; prec *= 2) {
        exact_enclose_tightly(low, &stretch->ends[LOW].place.value, prec);
        exact_enclose_tightly(high, &stretch->ends[HIGH].place.value, prec);
        if (stretch->log) {
            arb_div(stretch->length, high, low, prec);
            arb_log(stretch->length, stretch->length, prec);
        } else {
            arb_sub(stretch->length, high, low, prec);
        }
        if (arb_rel_accuracy_bits(stretch->length) >= LENGTH_BITS)
            break;
    }
    slong size = stretch->log ? 0
                              : FLINT_MAX(arf_abs_bound_lt_2exp_si(arb_midref(low)),
                                          arf_abs_bound_lt_2exp_si(arb_midref(high)));
    slong agreed = size - arf_abs_bound_lt_2exp_si(arb_midref(stretch->length));
    stretch->guard = FLINT_MIN(FLINT_MAX(agreed, 0), MOST_BITS);
}

static double share_of(double value, const Exact range[2], bool is_log) {
    double low = approx_from_exact(&range[LOW]).mid;
    double high = approx_from_exact(&range[HIGH]).mid;
    double share = is_log ? log(value / low) / log(high / low) : (value - low) / (high - low);
    return fmin(fmax(share, 0), 1);
}

bool stretch_init(Stretch *stretch, Algebra *algebra, const Interval *interval,
                  const Exact range[2], bool log) {
    StretchEnd low = clip(algebra, interval, &range[LOW], LOW);
    StretchEnd high = clip(algebra, interval, &range[HIGH], HIGH);
    Sign order = root_compare(algebra, &low.place, &high.place);
    if (order == SIGN_POSITIVE || (order != SIGN_NEGATIVE && !(low.included && high.included)))
        return false;
    *stretch = (Stretch){interval->head, {low, high}, order != SIGN_NEGATIVE, .log = log};
    arb_init(stretch->length);
    for (StretchEnd *end = stretch->ends; end < stretch->ends + 2; end++) {
        arb_init(end->enclosure);
        end->when = share_of(end->place.rough.mid, range, log);
    }
    if (!stretch->is_point)
        measure(stretch);
    return true;
}

void stretch_clear(Stretch *stretch) {
    arb_clear(stretch->ends[LOW].enclosure);
    arb_clear(stretch->ends[HIGH].enclosure);
    arb_clear(stretch->length);
}

/* Rounding moves the point by a few parts in 2^STEP_BITS of its step, so it stays inside. */
void stretch_locate(Exact *out, const Stretch *stretch, int side, double share) {
    slong prec = stretch->guard + STEP_BITS - ilogb(share);
    arb_t point;
    fmpq_t fraction;
    arb_init(point);
    fmpq_init(fraction);
    arb_set_d(point, side == LOW ? share : -share);
    arb_mul(point, point, stretch->length, prec);
    if (stretch->log) {
        arb_exp(point, point, prec);
        arb_mul(point, point, stretch->ends[side].enclosure, prec);
    } else {
        arb_add(point, point, stretch->ends[side].enclosure, prec);
    }
    arf_get_fmpq(fraction, arb_midref(point));
    exact_set_fmpq(out, fraction);
    fmpq_clear(fraction);
    arb_clear(point);
}
