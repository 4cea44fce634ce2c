/* Verifying a world of balls: each frame goes through the local check and then the global one. */
#include "study/verify/cast.h"
#include "study/verify/infer.h"
#include "study/verify/reference.h"

#include <string.h>

typedef struct Trial {
    Inquiry *inquiry;
    Stage stage;
    Cast cast;
    Interval interval;
    Reference reference;
    Inference inference;
    Snapshot snapshots[3]; /* the world's start, and then the frames, round and round */
    size_t frames;
} Trial;

static Snapshot *snapshot_back(Trial *trial, size_t age) {
    return &trial->snapshots[(trial->frames - age) % COUNT_OF(trial->snapshots)];
}

static bool refuse_start(Trial *trial, const Reading *reading, carom_error *error) {
    const Stage *stage = &trial->stage;
    const Sample *seen = snapshot_back(trial, 0)->balls;
    const Sample *start = stage->start.balls;
    uint32_t worst = 0;
    double errors[2] = {0, 0};
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        double position = vec_distance(seen[ball].x, start[ball].x);
        double velocity =
            trial->cast.positions_only ? 0 : vec_distance(seen[ball].v, start[ball].v);
        if (seen[ball].present && position + velocity > errors[0] + errors[1]) {
            worst = ball;
            errors[0] = position;
            errors[1] = velocity;
        }
    }
    bool place = errors[0] >= errors[1];
    /* In SI whatever the report shows, so that the numbers are those on the line. */
    const Dial bare = dial_of(NULL, NULL);
    SCOPED(text_clear) Text text = {0};
    stage_write(&text, stage, place ? seen[worst].x : seen[worst].v, &bare);
    text_add(&text, ", and in the world it is ");
    stage_write(&text, stage, place ? start[worst].x : start[worst].v, &bare);
    if (trial->inquiry->result.units)
        text_add(&text, place ? " m" : " m/s");
    return trace_fail(trial->cast.feed.trace, reading->lines[worst], error,
                      "the trace does not start as the world does: the %s of '%.60s' is %s",
                      place ? "position" : "velocity", carom_world_id(stage->world, worst),
                      text_string(&text));
}

/* Whether the interval is sound once the file's very last number is doubted. */
static bool is_cut_short(Trial *trial, const Reading *reading) {
    Snapshot *last = snapshot_back(trial, 0);
    size_t index = (size_t)(reading->unterminated - reading->values);
    size_t width = trial->cast.feed.columns.count;
    size_t dimension = (size_t)trial->stage.dimension;
    uint32_t ball = (uint32_t)(index / width);
    if (!envelope_has(&trial->interval.forward, ball))
        return false;
    bool of_spin = index % width >= width - (size_t)trial->cast.spin_axes;
    Sample *sample = &last->balls[ball];
    Sample kept = *sample;
    const Runner *runner = &trial->interval.forward.runners[ball];
    Tube due = tube_at(&runner->tube, trial->interval.course.span);
    size_t axis = index % width % dimension;
    bool place = index % width < dimension;
    double off = place ? sample->x.at[axis] - due.x.at[axis] : sample->v.at[axis] - due.v.at[axis];
    double *error = place ? &sample->ex : &sample->ev;
    double allowed = reading->last_place + due.ex + due.ev;
    if (of_spin) {
        off = sample->spin.rim.at[2] - runner->spin.rim.at[2];
        error = &sample->spin.error;
        allowed = reading->last_place * trial->stage.radius[ball] + runner->spin.error;
    }
    if (fabs(off) > allowed)
        return false;
    *error += 2 * fabs(off);
    bool sound = interval_is_sound(&trial->interval, snapshot_back(trial, 1), last);
    *sample = kept;
    interval_is_sound(&trial->interval, snapshot_back(trial, 1), last);
    return sound;
}

static void measure_drift(Trial *trial) {
    const Stage *stage = &trial->stage;
    const Snapshot *last = snapshot_back(trial, 0);
    double energies[2] = {0, 0};
    Vec momentum = VEC_ZERO;
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        const Sample *start = &stage->start.balls[ball];
        if (!last->balls[ball].present)
            return;
        energies[0] += stage_energy(stage, ball, start, VEC_ZERO);
        energies[1] += stage_energy(stage, ball, &last->balls[ball], VEC_ZERO);
        Vec free = vec_addmul(start->v, last->stamp.time, stage->gravity);
        momentum = vec_addmul(momentum, stage->mass[ball], vec_sub(last->balls[ball].v, free));
    }
    carom_verification *result = &trial->inquiry->result;
    result->energy_start = energies[0];
    bool told = (stage->spins || !stage->world->is_rough) && !stage_falls_round(stage);
    result->energy_change = told ? energies[1] - energies[0] : NAN;
    result->momentum_change = vec_length(momentum);
}

static void keep_frame(Trial *trial) {
    const Snapshot *frame = snapshot_back(trial, 0);
    size_t count = trial->stage.ball_count;
    double *places = inquiry_keep(trial->inquiry, &frame->stamp, MAX_DIMENSION * count);
    const Shapes *shapes = &trial->stage.shapes;
    for (size_t ball = 0; places && ball < count; ball++) {
        Vec x = frame->balls[ball].x;
        x = vec_sub(x, shapes_laps(shapes, vec_addmul(x, -0.5, shapes->period)));
        if (frame->balls[ball].listed && !frame->balls[ball].pocket)
            memcpy(&places[MAX_DIMENSION * ball], x.at, sizeof(Vec));
    }
}

/* An engine that does not wrap its positions rounds them at their full size. */
static void allow_for_laps(Trial *trial) {
    Snapshot *frame = snapshot_back(trial, 0);
    double span = frame->stamp.time - snapshot_back(trial, 1)->stamp.time;
    for (Sample *ball = frame->balls; ball < frame->balls + trial->stage.ball_count; ball++)
        ball->ex += allowance_roundoff(&trial->stage.allow, span) * vec_length(ball->x);
}

static bool check_rows(Trial *trial, const Reading *reading, carom_error *error) {
    const Envelope *envelope = &trial->interval.forward;
    for (uint32_t ball = 0; !envelope->overwhelmed && ball < trial->stage.ball_count; ball++)
        if (!reading->lines[ball] && envelope_has(envelope, ball) &&
            !envelope_may_leave(envelope, ball))
            return cast_accept_lack(&trial->cast, reading, (int64_t)trial->frames, ball, error);
    return true;
}

/* The world's own start stands before the first frame, which a collision at 0 may have changed. */
static bool take_frame(Trial *trial, const Reading *reading, carom_error *error) {
    Interval *interval = &trial->interval;
    interval->frame = (int64_t)++trial->frames;
    cast_read(snapshot_back(trial, 0), &trial->cast, reading);
    if (trial->stage.world->is_periodic)
        allow_for_laps(trial);
    bool sound = interval_is_sound(interval, snapshot_back(trial, 1), snapshot_back(trial, 0));
    if (trial->stage.world->pocket_count > 0 && !check_rows(trial, reading, error))
        return false;
    if (!sound && reading->unterminated && is_cut_short(trial, reading))
        return feed_refuse_cut(&trial->cast.feed, reading, error);
    if (!sound && trial->frames == 1 && reading->stamp.time == 0)
        return refuse_start(trial, reading, error);
    interval_conclude(interval, sound);
    if (!sound && trial->frames == 1)
        inquiry_note(trial->inquiry, "The trace has no frame at t = 0, so its first fault may only "
                                     "mean that it is of another world.");
    keep_frame(trial);
    reference_compare(&trial->reference, interval);
    if (trial->cast.positions_only)
        infer_velocities(&trial->inference, interval,
                         trial->frames > 1 ? snapshot_back(trial, 2) : NULL);
    else
        measure_drift(trial);
    if (trial->stage.world->is_periodic)
        wrap_fold(interval);
    return true;
}

static void note_scale(Inquiry *inquiry, const Stage *stage) {
    for (uint32_t ball = 0; ball < stage->ball_count; ball++) {
        if (stage->radius[ball] > 0 && inquiry->allow.position > stage->radius[ball] / 10) {
            inquiry->coarse = true;
            inquiry_note(
                inquiry,
                "The position tolerance is large beside the radius %s, so it may hide any fault.",
                dial_show(&inquiry->length, stage->radius[ball], 3).chars);
            return;
        }
    }
}

static bool take_frames(Trial *trial, carom_error *error) {
    const Stage *stage = &trial->stage;
    for (size_t i = 0; i < COUNT_OF(trial->snapshots); i++)
        snapshot_init(&trial->snapshots[i], stage->ball_count);
    memcpy(trial->snapshots[0].balls, stage->start.balls, stage->ball_count * sizeof(Sample));
    interval_init(&trial->interval, trial->inquiry, stage, trial->cast.positions_only);
    inference_init(&trial->inference, stage);
    reference_init(&trial->reference, trial->inquiry, stage);
    if (trial->cast.positions_only)
        inquiry_note(trial->inquiry,
                     "The trace has no velocities. They were inferred from the start and from free "
                     "flight, which makes for a weaker check.");
    trial->stage.spins = trial->cast.spin_axes > 0;
    if (stage->world->is_rough && !stage->spins)
        inquiry_note(trial->inquiry,
                     "The trace has no spins. They were carried from the start through each "
                     "collision, which makes for a weaker check.");
    note_scale(trial->inquiry, stage);
    const Reading *reading = NULL;
    bool sound = true;
    while (sound && (sound = feed_next(&reading, &trial->cast.feed, error)) && reading)
        sound = take_frame(trial, reading, error);
    feed_conclude(&trial->cast.feed, &snapshot_back(trial, 0)->stamp);
    inference_clear(&trial->inference);
    reference_clear(&trial->reference);
    interval_clear(&trial->interval);
    for (size_t i = 0; i < COUNT_OF(trial->snapshots); i++)
        snapshot_clear(&trial->snapshots[i]);
    return sound;
}

/* The exact run has a budget of its own, and the check can do without it. */
static bool check_memory(const carom_world *world, carom_error *error) {
    enum { FOR_A_BALL = 1600, FOR_A_PIECE = 300 };
    return meter_charge(&(Meter){0},
                        world->ball_count * FOR_A_BALL + world->pieces.count * FOR_A_PIECE,
                        error) ||
           error_prefix(error, "%s: the world", world->file);
}

bool verify_balls(Inquiry *inquiry, const carom_document *document, carom_error *error) {
    carom_world *world = carom_world_new(document, error);
    bool sound =
        world && check_memory(world, error) && inquiry_init(inquiry, &world->scope, true, error);
    if (sound) {
        Trial trial = {.inquiry = inquiry};
        inquiry_set_units(inquiry, "m", "m/s", "J");
        stage_init(&trial.stage, world, &inquiry->allow);
        sound = cast_open(&trial.cast, inquiry, &trial.stage, error) && take_frames(&trial, error);
        cast_close(&trial.cast);
        stage_clear(&trial.stage);
    }
    carom_world_free(world);
    return sound;
}
