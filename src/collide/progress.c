#include "collide/progress.h"

#include "collide/ladder.h"
#include "formula/times.h"

TRANSFER_KNOWS(Progress, 56);

/* It is unknown if there is no such sample. */
static Approx sample_time(Stops *stops, size_t number) {
    EXACT_LOCAL(time);
    stops_time_of(&time, stops, number);
    return exact_is_lost(&time) ? (Approx){INFINITY, INFINITY} : approx_from_exact(&time);
}

static void note_samples(Progress *progress, Stops *stops, size_t samples) {
    progress->samples = samples;
    progress->sampled = samples ? sample_time(stops, samples - 1).mid : 0;
}

Progress progress_of(carom_run *run) {
    const State *state = &run->engine.state;
    bool open = run->engine.resolving && !run_has_halted(run);
    Approx clock = run_clock(run).when;
    Progress progress = {.collisions = state->collisions,
                         .impacts = state_count_impacts(state) - open,
                         .assumed = state->stats.assumed,
                         .early = approx_lower(clock),
                         .late = approx_upper(clock)};
    note_samples(&progress, &run->stops, run->stops.taken);
    return progress;
}

Progress progress_told(carom_run *run) {
    const Progress *before = &run->engine.state.told;
    Progress progress = progress_of(run);
    bool behind = !(progress.early > before->late) &&
                  (progress.collisions < before->collisions || progress.impacts < before->impacts ||
                   progress.late < before->early);
    size_t samples = FLINT_MAX(progress.samples, before->samples);
    progress = behind ? *before : progress;
    progress.assumed = FLINT_MAX(progress.assumed, before->assumed);
    note_samples(&progress, &run->stops, samples);
    return progress;
}

void progress_transfer(Progress *progress, Transfer *transfer) {
    TRANSFER_COUNT(transfer, progress->collisions);
    TRANSFER_COUNT(transfer, progress->impacts);
    TRANSFER_COUNT(transfer, progress->assumed);
    transfer_double(transfer, &progress->early);
    transfer_double(transfer, &progress->late);
    TRANSFER_COUNT(transfer, progress->samples);
    transfer_double(transfer, &progress->sampled);
}

static bool has_same_samples(const Progress *progress, Stops *stops) {
    return progress->samples > 0 &&
           sample_time(stops, progress->samples - 1).mid == progress->sampled;
}

static bool is_passed(const Progress *progress, Approx time) {
    return approx_upper(time) < progress->early ||
           (progress->samples > 0 && time.mid <= progress->sampled);
}

/* The same samples may have been added to, and so the search goes on from the last. */
size_t progress_samples(const Progress *progress, Stops *stops) {
    size_t low = has_same_samples(progress, stops) ? progress->samples : 0;
    if (low > 0 && !(approx_upper(sample_time(stops, low)) < progress->early))
        return low;
    for (size_t high = (size_t)TRANSFER_MOST; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (is_passed(progress, sample_time(stops, middle)))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Doubles can't place a sample that is very near the clock. */
void progress_skip_samples(const Progress *progress, carom_run *run) {
    enum { MOST_NEAR = 1 << 16 };
    Stops *stops = &run->stops;
    Instant clock = run_clock(run);
    stops_seek_sample(stops, progress_samples(progress, stops));
    for (size_t i = 0; !exact_is_lost(&stops->sample); i++, stops_pass_sample(stops)) {
        Instant sample = instant_given(&stops->sample);
        if (approx_lower(sample.when) > approx_upper(clock.when))
            return;
        Sign ahead =
            ladder_climb(&run->engine.state, &(Question){ASK_DELAY, &sample, .since = &clock});
        if (ahead == SIGN_ZERO || ahead == SIGN_POSITIVE)
            return;
        if (i == MOST_NEAR) {
            state_halt(&run->engine.state, CAROM_LIMIT,
                       "the new samples are too close together to find the first that is to come");
            return;
        }
    }
}

/* An impact is completed, so a run may have passed its own count. */
bool progress_is_on_the_way(const Progress *progress, const Aim *aim, Stops *stops) {
    if (stops->events >= 0 && stops->events <= progress->collisions &&
        (aim->events < 0 || stops->events < aim->events))
        return false;
    if (exact_is_lost(&stops->until) ||
        approx_lower(approx_from_exact(&stops->until)) > progress->late)
        return true;
    Sign later = exact_is_lost(&aim->until)
                     ? SIGN_UNKNOWN
                     : times_compare(&stops->until, &aim->until, &stops->scope);
    return later == SIGN_ZERO || later == SIGN_POSITIVE;
}
