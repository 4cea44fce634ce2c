#include "hamilton/bookmark.h"

#include "hamilton/motion.h"

#include <math.h>

static const char MOTION[] = "motion";

static const char *state_section(const carom_motion *motion) {
    return motion->setup.options.digits > 0 ? "proof" : "stepper";
}

void motion_set_hook(carom_motion *motion, void (*hook)(void *context), void *context) {
    motion->setup.hook = hook;
    motion->setup.hook_context = context;
}

static void transfer_bookmark(Transfer *transfer, int *direction, Sampled *sampled, Muted *muted) {
    TRANSFER(transfer, *direction, -1, 1);
    transfer_double(transfer, &sampled->reached);
    transfer_double(transfer, &sampled->last);
    TRANSFER_COUNT(transfer, sampled->repeats);
    TRANSFER_COUNT(transfer, muted->events);
    transfer_double(transfer, &muted->until);
    transfer_require(transfer, *direction != 0 && sampled->reached >= 0 && sampled->last >= 0 &&
                                   isfinite(sampled->reached + sampled->last + muted->until));
}

/* Events are told by their number where all were counted, and otherwise by their time. */
void motion_write(Packer *archive, carom_motion *motion) {
    Engine *engine = motion->engine;
    Sampled sampled = motion->sampled;
    Muted muted = engine->muted;
    if (!motion->resumed) {
        double aim = fabs(motion_estimate(&motion->target));
        sampled.reached = fmax(sampled.reached, fmin(engine->methods->reached(engine), aim));
    }
    if (engine->counted)
        muted.events = FLINT_MAX(muted.events, engine->events);
    else
        muted = (Muted){.until = fmax(muted.until, fmax(sampled.reached, engine->last_time))};
    size_t opened = archive_open_section(archive, MOTION);
    transfer_bookmark(&(Transfer){.out = archive}, &engine->direction, &sampled, &muted);
    archive_close_section(archive, opened);

    size_t before = archive->bytes.length;
    Transfer state = {.out = archive};
    opened = archive_open_section(archive, state_section(motion));
    engine->methods->transfer(engine, &state);
    archive_close_section(archive, opened);
    if (!transfer_is_sound(&state))
        archive->bytes.length = before;
}

static void restart(carom_motion *motion, int direction, Muted muted) {
    Sampled sampled = motion->sampled;
    motion_start_afresh(motion, direction);
    motion->sampled = sampled;
    motion->engine->muted = muted;
}

/* A state that can't be read is only work lost, as the motion can be made again. */
bool motion_restore(carom_motion *motion, const Archive *archive, bool use_state,
                    carom_resumption *how) {
    Transfer transfer = {0};
    int direction = 1;
    Muted muted = {0};
    archive_find(archive, MOTION, &transfer.in);
    transfer_bookmark(&transfer, &direction, &motion->sampled, &muted);
    if (!transfer_is_sound(&transfer))
        return false;
    motion->resumed = true;
    if (direction < 0)
        restart(motion, direction, muted);
    motion->engine->muted = muted;
    *how = CAROM_RESUMED_FROM_START;
    if (!use_state || !archive_find(archive, state_section(motion), &transfer.in))
        return true;
    bool same_release = motion->engine->methods->transfer(motion->engine, &transfer);
    if (transfer_is_sound(&transfer))
        *how = same_release ? CAROM_RESUMED_IN_PLACE : CAROM_RESUMED_NEARBY;
    else
        restart(motion, direction, muted);
    return true;
}

void motion_wake(carom_motion *motion, const Exact *time, int direction) {
    Engine *engine = motion->engine;
    motion->resumed = false;
    if (direction != 0 && direction != engine->direction)
        restart(motion, direction, engine->muted);
    else if (!engine->methods->can_reach(engine, time))
        restart(motion, engine->direction, engine->muted);
}

bool motion_had_sample(carom_motion *motion, const Exact *time) {
    if (!motion->resumed)
        return false;
    const Sampled *sampled = &motion->sampled;
    double distance = fabs(motion_estimate(time));
    if (distance == sampled->last && motion->skipped++ < sampled->repeats)
        return true;
    return distance < fmax(sampled->reached, sampled->last);
}

void motion_note_sample(carom_motion *motion, const Exact *time) {
    Sampled *sampled = &motion->sampled;
    double distance = fabs(motion_estimate(time));
    sampled->repeats = distance == sampled->last ? sampled->repeats + 1 : 1;
    sampled->last = distance;
}
