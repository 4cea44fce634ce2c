/* Sorting a sampling's runs into outcomes.
 *
 * Before the end, tallies are merged only if their names are equal, and the earliest run stands for
 * them. So however the runs were split and gathered, the end sees the same tallies in the same
 * order.
 */
#include "study/sampling.h"
#include "study/sieve.h"

#include <inttypes.h>

enum { FEWEST_TO_CONSOLIDATE = 1 << 16 };

/* Puts the edges of the grid's cells far from every simple fraction. */
static const double GRID_OFFSET = 0.3819660112501051;

static void portray(Portrait *out, void *context, size_t index, Namer *namer, Effort effort) {
    const carom_sampling *sampling = context;
    SCOPED(sequel_clear) Sequel sequel = {0};
    Course course = sampling->course;
    course.options.seed = sampling_seed(sampling, sampling->tallies.items[index].run);
    if (effort == EFFORT_USUAL && shortcut_run(&sequel, &sampling->shortcut, course.options.seed))
        shortcut_portray(out, &sequel, namer);
    else
        portrait_of_course(out, &course, namer, effort);
}

static void merge(void *context, size_t leader, size_t index) {
    carom_tally *tallies = ((carom_sampling *)context)->tallies.items;
    tallies[leader].count += tallies[index].count;
    tallies[leader].redrawn += tallies[index].redrawn;
    free((double *)tallies[index].ends);
    tallies[index] = (carom_tally){.run = tallies[index].run};
}

static int by_run(const void *first, const void *second) {
    const carom_tally *a = first;
    const carom_tally *b = second;
    return (a->run > b->run) - (a->run < b->run);
}

static void drop_merged(carom_sampling *sampling) {
    size_t kept = 0;
    for (size_t i = 0; i < sampling->tallies.count; i++) {
        if (sampling->tallies.items[i].count > 0)
            sampling->tallies.items[kept++] = sampling->tallies.items[i];
    }
    sampling->consolidated = sampling->tallies.count = kept;
}

/* Returns how many are in doubt. On a grid, runs are kept apart, as their velocities differ. */
static size_t sift(carom_sampling *sampling, bool by_names, Team *team) {
    size_t count = sampling->tallies.count;
    if (count == 0)
        return 0;
    qsort(sampling->tallies.items, count, sizeof(carom_tally), by_run);
    Mark *marks = memory_new(count, sizeof *marks);
    size_t marked = 0;
    size_t first_stopped[CAROM_INTERRUPTED] = {0}; /* plus 1 */
    for (size_t i = 0; i < count; i++) {
        const carom_tally *tally = &sampling->tallies.items[i];
        if (tally->status != CAROM_DONE && first_stopped[tally->status])
            merge(sampling, first_stopped[tally->status] - 1, i);
        else if (tally->status != CAROM_DONE)
            first_stopped[tally->status] = i + 1;
        else if (shortcut_is_whole(&sampling->shortcut) && i > 0)
            merge(sampling, 0, i);
        else if (sampling->resolution == 0)
            marks[marked++] = mark_of((Approx){tally->fingerprint[0], tally->fingerprint[1]}, i);
    }
    Sieve sieve = {sampling->world, sampling, portray, merge, by_names, 0};
    sieve_sift(&sieve, marks, marked, team);
    free(marks);
    drop_merged(sampling);
    return sieve.doubts;
}

void sampling_consolidate(carom_sampling *sampling, Team *team) {
    sift(sampling, true, team);
}

/* The list has room to grow, and a grid copies the ends. */
double sampling_tally_bytes(const carom_sampling *sampling) {
    enum { FOR_SORTING = 120 };
    return 2 * sizeof(carom_tally) + FOR_SORTING +
           (sampling->resolution > 0 ? 2.5 : 1) * sizeof(double) *
               (double)carom_sampling_tally_width(sampling);
}

/* If merging leaves little room, it would soon be due again, and gain less still. */
void sampling_record(carom_sampling *sampling, carom_tally tally, Team *team) {
    LIST_PUSH(sampling->tallies, tally);
    double most = (double)sampling->options.memory / sampling_tally_bytes(sampling);
    bool crowded = (double)sampling->tallies.count >= most;
    if (crowded || sampling->tallies.count >= FEWEST_TO_CONSOLIDATE + 4 * sampling->consolidated)
        sampling_consolidate(sampling, team);
    sampling->full = crowded && (double)sampling->tallies.count >= 0.75 * most;
}

bool carom_sampling_tally(const carom_sampling *sampling, size_t index, carom_tally *out) {
    bool exists = index < sampling->tallies.count;
    *out = exists ? sampling->tallies.items[index] : (carom_tally){0};
    return exists;
}

bool sampling_admits(const carom_sampling *sampling, const carom_tally *tally) {
    int64_t runs = sampling->options.runs;
    bool sound = tally->run >= 1 && tally->run <= runs && tally->count >= 1 &&
                 tally->count <= runs && tally->redrawn >= 0 &&
                 tally->redrawn <= 1000 * tally->count &&
                 (unsigned)tally->status < CAROM_INTERRUPTED && tally->status != CAROM_QUIET &&
                 isfinite(tally->fingerprint[0]) && tally->fingerprint[1] >= 0;
    for (size_t i = 0; i < carom_sampling_tally_width(sampling); i++)
        sound = sound && fabs(tally->ends[i]) < MOST_SPEED;
    return sound;
}

bool carom_sampling_add(carom_sampling *sampling, const carom_tally *tally, carom_error *error) {
    bool sound = sampling_admits(sampling, tally);
    if (sampling->finished || !sound)
        return error_set(error, sound ? "the sampling is finished"
                                      : "a tally is damaged: it is out of range");
    if (sampling->full)
        return error_set(error, "the tallies are past the memory budget of %zu MiB",
                         sampling->options.memory / MEBIBYTE);
    size_t bytes = carom_sampling_tally_width(sampling) * sizeof(double);
    carom_tally copy = *tally;
    copy.ends = memcpy(memory_new(1, bytes), tally->ends, bytes);
    SCOPED(team_clear) Team team;
    team_init(&team, sampling->options.threads, NULL);
    sampling_record(sampling, copy, &team);
    return true;
}

static int commonest_first(const void *first, const void *second) {
    const Group *a = first;
    const Group *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return (a->tally > b->tally) - (a->tally < b->tally);
}

/* A spin counts by the speed that it gives the rim, and a pocket as it is. */
static void find_cell(double *cell, const carom_sampling *sampling, const double *ends) {
    const carom_world *world = sampling->world;
    for (size_t k = 0; k < carom_sampling_tally_width(sampling); k++) {
        double end = ends[k];
        if (k >= velocity_count(sampling) && k < motion_count(sampling)) {
            size_t ball = (k - velocity_count(sampling)) / (size_t)world_spin_axes(world);
            end *= approx_from_exact(&world->balls[ball].radius).mid;
        }
        cell[k] =
            k < motion_count(sampling) ? floor(end / sampling->resolution + GRID_OFFSET) : end;
    }
}

static void form_groups(carom_sampling *sampling) {
    double step = sampling->resolution;
    size_t width = carom_sampling_tally_width(sampling);
    Budget unlimited = {SIZE_MAX, 0};
    SCOPED(rows_clear) Rows cells = rows_empty(width, 0, &unlimited);
    double *cell = memory_new(width, sizeof *cell);
    for (size_t i = 0; i < sampling->tallies.count; i++) {
        const carom_tally *tally = &sampling->tallies.items[i];
        if (tally->status != CAROM_DONE)
            continue;
        if (step > 0)
            find_cell(cell, sampling, tally->ends);
        size_t group = step > 0 ? rows_intern(&cells, cell) : sampling->groups.count;
        if (group >= sampling->groups.count)
            LIST_PUSH(sampling->groups, (Group){i, tally->count});
        else
            sampling->groups.items[group].count += tally->count;
    }
    free(cell);
    if (sampling->groups.count > 0)
        qsort(sampling->groups.items, sampling->groups.count, sizeof(Group), commonest_first);
}

static void explain_stop(carom_sampling *sampling, const carom_tally *tally) {
    Course course;
    int64_t redrawn = 0;
    SCOPED(branch_clear) Branch branch = {0};
    if (sampling_course(&course, &redrawn, sampling, tally->run, NULL))
        branch_run(&branch, &course);
    bool stopped = branch.run && !branch_is_finished(&branch);
    sampling->summary.status = tally->status;
    text_printf(&sampling->reason,
                "%" PRId64 " of the runs; in run %" PRId64 ", with seed %" PRIu64 ", %s",
                tally->count, tally->run, sampling_seed(sampling, tally->run),
                stopped ? carom_run_reason(branch.run) : "a speed is too great for the statistics");
}

static void find_status(carom_sampling *sampling) {
    carom_sample_summary *summary = &sampling->summary;
    if (sampling->pulse.stopped) {
        summary->status = CAROM_INTERRUPTED;
        text_add(&sampling->reason, "stopped on request");
    } else if (sampling->full && summary->runs < sampling_due(sampling)) {
        summary->status = CAROM_LIMIT;
        text_printf(&sampling->reason, "the memory budget of %zu MiB ran out",
                    sampling->options.memory / MEBIBYTE);
    } else if (summary->doubtful > 0) {
        summary->status = CAROM_UNDECIDED;
        text_printf(&sampling->reason, SIEVE_DOUBTS, summary->doubtful);
    }
    for (size_t i = 0; summary->status == CAROM_DONE && i < sampling->tallies.count; i++)
        if (sampling->tallies.items[i].status != CAROM_DONE)
            explain_stop(sampling, &sampling->tallies.items[i]);
    summary->reason = text_string(&sampling->reason);
}

static void add_up(carom_sampling *sampling) {
    carom_sample_summary *summary = &sampling->summary;
    for (size_t i = 0; i < sampling->tallies.count; i++) {
        const carom_tally *tally = &sampling->tallies.items[i];
        summary->runs += tally->count;
        summary->redrawn += tally->redrawn;
        summary->stopped[tally->status].count += tally->status == CAROM_DONE ? 0 : tally->count;
        for (size_t ball = 0; tally->status == CAROM_DONE && ball < sampling->world->ball_count;
             ball++)
            if (!world_is_paddle(sampling->world, ball))
                sampling->top_speed = fmax(sampling->top_speed, speed_of(sampling, tally, ball));
    }
    for (size_t i = 0; i < sampling->groups.count; i++)
        summary->once.count += sampling->groups.items[i].count == 1;
    summary->once = estimate_of(summary->once.count, summary->runs);
    for (size_t i = 0; i < COUNT_OF(summary->stopped); i++)
        summary->stopped[i] = estimate_of(summary->stopped[i].count, summary->runs);
}

const carom_sample_summary *carom_sampling_finish(carom_sampling *sampling) {
    if (sampling->finished)
        return &sampling->summary;
    sampling->finished = true;
    sampling->summary.resolution = sampling->resolution;
    SCOPED(team_clear) Team team;
    team_init(&team, sampling->options.threads, NULL);
    sampling->summary.doubtful = sift(sampling, false, &team);
    form_groups(sampling);
    sampling->summary.distinct = sampling->groups.count;
    add_up(sampling);
    sampling_find_spreads(sampling, &team);
    find_status(sampling);
    return &sampling->summary;
}
