/* Periodic boxes. A trace may wrap its positions or not, so each sample is moved by whole periods
 * to where its ball's tube ends. */
#include "study/verify/interval.h"

void wrap_follow_tubes(Interval *interval) {
    const Envelope *envelope = &interval->forward;
    for (size_t i = 0; i < envelope->balls.count; i++) {
        uint32_t ball = envelope->balls.items[i];
        Sample *last = &interval->to->balls[ball];
        Vec due = tube_at(&envelope->runners[ball].tube, interval->course.span).x;
        last->x =
            vec_addmul(last->x, 1, shapes_laps(&interval->stage->shapes, vec_sub(due, last->x)));
    }
}

/* The periods that bring a ball back into the box. */
static Vec laps_out(const Interval *interval, uint32_t ball) {
    const Stage *stage = interval->stage;
    Vec x = vec_addmul(interval->to->balls[ball].x, -0.5, stage->shapes.period);
    return shapes_laps(&stage->shapes, x);
}

static Image image_out(const Interval *interval, uint32_t side) {
    const Stage *stage = interval->stage;
    Vec laps = side < stage->ball_count ? laps_out(interval, side) : VEC_ZERO;
    Image image = 0;
    for (int k = 0; k < stage->dimension; k++)
        if (laps.at[k] != 0)
            image +=
                image_along(stage->dimension, k, llround(laps.at[k] / stage->shapes.period.at[k]));
    return image;
}

/* In a lane, the balls' order is that of their unwrapped positions. */
void wrap_fold(Interval *interval) {
    if (interval->stage->lane != NO_LANE)
        return;
    Overlaps *overlaps = &interval->overlaps[0];
    for (Overlap *overlap = overlaps->items; overlap < LIST_END(*overlaps); overlap++) {
        Contact *contact = &overlap->contact;
        if (!stage_is_piece(interval->stage, *contact) ||
            stage_shape(interval->stage, *contact)->piece->plane == NO_PLANE)
            contact->image +=
                image_out(interval, contact->other) - image_out(interval, contact->ball);
    }
    for (uint32_t ball = 0; ball < interval->stage->ball_count; ball++) {
        Vec laps = laps_out(interval, ball);
        interval->from->balls[ball].x = vec_sub(interval->from->balls[ball].x, laps);
        interval->to->balls[ball].x = vec_sub(interval->to->balls[ball].x, laps);
    }
}
