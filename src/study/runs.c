/* Making the runs of a sampling. Jobs each make a batch of them, and the batches are recorded in
 * order, so a sampling that is stopped has all the runs up to some one. */
#include "study/sampling.h"

/* A batch has enough runs to be worth a job, unless that leaves a thread with few batches. */
enum { MOST_IN_BATCH = 32, FEWEST_BATCHES_EACH = 64, BATCHES_AHEAD = 32 };

typedef struct Batch {
    int64_t first, count;
    LIST(carom_tally) tallies; /* fewer than `count` if it was stopped, or there is an error */
    carom_error error;
} Batch;

typedef struct Drawer {
    carom_sampling *sampling;
    Batch *batches;
    Perturber *perturbers; /* for each hand, from its first job on */
    int64_t next, left;    /* of the runs that are in no batch yet */
    int64_t batch_size;
} Drawer;

/* The place among the coordinates of a velocity or a spin among a tally's ends. */
static size_t coordinate_for(const carom_sampling *sampling, const carom_world *world, size_t end) {
    size_t dimension = (size_t)world->dimension;
    bool spin = end >= velocity_count(sampling);
    size_t axes = spin ? (size_t)world_spin_axes(world) : dimension;
    end -= spin ? velocity_count(sampling) : 0;
    return end / axes * coordinate_width(world) + (spin ? 2 : 1) * dimension + end % axes;
}

/* `last` are coordinates with the velocities at the stop, and `state` has the pockets. */
static void describe_end(carom_tally *tally, const carom_sampling *sampling,
                         const Approx *coordinates, const Approx *last, const State *state) {
    double *ends = memory_new(carom_sampling_tally_width(sampling), sizeof *ends);
    for (size_t i = 0;
         i < (state->world->has_spin ? motion_count(sampling) : velocity_count(sampling)); i++) {
        Approx v = last[coordinate_for(sampling, state->world, i)];
        if (fabs(v.mid) + v.rad < MOST_SPEED)
            ends[i] = v.mid;
        else
            tally->status = CAROM_LIMIT;
    }
    for (uint32_t ball = 0; ball < sampling->world->ball_count; ball++)
        if (state_is_pocketed(state, ball))
            ends[motion_count(sampling) + ball] =
                contact_object(state->world, contact_of(ball, state->pockets[ball]));
    Approx fingerprint = fingerprint_of(coordinates, state->world);
    tally->fingerprint[0] = fingerprint.mid;
    tally->fingerprint[1] = fingerprint.rad;
    tally->ends = ends;
}

/* False if it was interrupted. */
static bool describe_branch(carom_tally *tally, const carom_sampling *sampling,
                            const Branch *branch) {
    if (branch->status == CAROM_INTERRUPTED)
        return false;
    const carom_world *world = branch_state(branch)->world;
    size_t count = coordinate_count(world);
    Approx *coordinates = memory_new(2 * count, sizeof *coordinates);
    Approx *ends = coordinates + (world->has_gravity ? count : 0);
    Instant stop = run_clock(branch->run);
    if (!branch_is_finished(branch))
        tally->status = branch->status;
    else
        coordinates_of_state(coordinates, branch_state(branch));
    if (branch_is_finished(branch) && ends != coordinates)
        coordinates_at(ends, branch_state(branch), &stop);
    describe_end(tally, sampling, coordinates, ends, branch_state(branch));
    free(coordinates);
    return true;
}

/* False if it was interrupted. */
static bool make_run(carom_tally *tally, const carom_sampling *sampling, const Course *course) {
    SCOPED(sequel_clear) Sequel sequel;
    if (shortcut_run(&sequel, &sampling->shortcut, course->options.seed)) {
        describe_end(tally, sampling, sequel.after, sequel.after,
                     branch_state(&sampling->shortcut.branch));
        return true;
    }
    SCOPED(branch_clear) Branch branch;
    branch_run(&branch, course);
    return describe_branch(tally, sampling, &branch);
}

static void make_batch(void *context, size_t place, Hand *hand) {
    const Drawer *drawer = context;
    const carom_sampling *sampling = drawer->sampling;
    Batch *batch = &drawer->batches[place];
    Perturber *perturber = &drawer->perturbers[hand->number];
    if (sampling->perturber.document && !perturber->document)
        perturber_copy(perturber, &sampling->perturber);
    carom_world *drawn = NULL;
    for (int64_t i = 0; i < batch->count && pulse_beat(&hand->pulse); i++) {
        carom_tally tally = {.run = batch->first + i * sampling->options.shards, .count = 1};
        Course course;
        carom_error error;
        if (!sampling_course_with(&course, &tally.redrawn, &drawn, perturber, sampling, tally.run,
                                  &error)) {
            batch->error = error;
            break;
        }
        course.pulse = &hand->pulse;
        if (!make_run(&tally, sampling, &course))
            break;
        LIST_PUSH(batch->tallies, tally);
    }
    carom_world_free(drawn);
}

static void fill_queue(Queue *queue, Drawer *drawer) {
    while (drawer->left > 0 && !queue_is_full(queue)) {
        Batch *batch = &drawer->batches[queue_next(queue)];
        batch->first = drawer->next;
        batch->count = FLINT_MIN(drawer->left, drawer->batch_size);
        drawer->next += batch->count * drawer->sampling->options.shards;
        drawer->left -= batch->count;
        queue_add(queue, 1);
    }
}

/* False if it lacks some of its runs, or there is no room for more. */
static bool record_batch(carom_sampling *sampling, Batch *batch, Team *team) {
    bool whole = (int64_t)batch->tallies.count == batch->count;
    for (size_t i = 0; i < batch->tallies.count; i++) {
        if (sampling->full) {
            free((double *)batch->tallies.items[i].ends);
            continue;
        }
        sampling_record(sampling, batch->tallies.items[i], team);
        sampling->made++;
    }
    batch->tallies.count = 0;
    sampling->pulse.share = (double)batch->first / (double)sampling->options.runs;
    return whole && !sampling->full;
}

static void drawer_clear(Drawer *drawer, size_t batches, size_t hands) {
    for (Batch *batch = drawer->batches; batch < drawer->batches + batches; batch++) {
        for (size_t i = 0; i < batch->tallies.count; i++)
            free((double *)batch->tallies.items[i].ends);
        free(batch->tallies.items);
    }
    for (size_t i = 0; i < hands; i++)
        if (drawer->perturbers[i].document)
            perturber_clear(&drawer->perturbers[i]);
    free(drawer->batches);
    free(drawer->perturbers);
}

static bool make_runs(carom_sampling *sampling, int64_t count, Team *team, carom_error *error) {
    size_t window = BATCHES_AHEAD * team->size;
    int64_t even = count / (int64_t)(FEWEST_BATCHES_EACH * team->size);
    /* The batches that wait take a quarter of the budget at most. */
    double fitting =
        (double)sampling->options.memory / 4 / sampling_tally_bytes(sampling) / (double)window;
    even = fitting < (double)even ? (int64_t)fitting : even;
    Drawer drawer = {.sampling = sampling,
                     .batches = memory_new(window, sizeof(Batch)),
                     .perturbers = memory_new(team->size, sizeof(Perturber)),
                     .next = sampling->options.shard + sampling->made * sampling->options.shards,
                     .left = count,
                     .batch_size = FLINT_MIN(even + 1, MOST_IN_BATCH)};
    Queue queue;
    queue_open(&queue, team, window, make_batch, &drawer);
    bool sound = true;
    for (bool whole = true;
         whole && (drawer.left > 0 || !queue_is_empty(&queue)) && pulse_beat(&sampling->pulse);) {
        fill_queue(&queue, &drawer);
        Batch *batch = &drawer.batches[queue_take(&queue)];
        whole = record_batch(sampling, batch, team);
        sound = batch->error.code == CAROM_OK;
        if (!sound && error)
            *error = batch->error;
        if (whole && sampling->hook)
            sampling->hook(sampling->hook_context);
    }
    queue_close(&queue);
    drawer_clear(&drawer, window, team->size);
    return sound;
}

/* Where every run is the same, one tally stands for them all. */
static void record_alike(carom_sampling *sampling, int64_t count, Team *team) {
    carom_tally all = {.run = sampling->options.shard, .count = count};
    if (sampling->made > 0)
        sampling->tallies.items[0].count += count - sampling->made;
    else if (describe_branch(&all, sampling, &sampling->shortcut.branch))
        sampling_record(sampling, all, team);
    else
        return;
    sampling->made = count;
}

bool carom_sampling_draw(carom_sampling *sampling, carom_error *error) {
    const carom_sample_options *options = &sampling->options;
    if (sampling->finished || (sampling->tallies.count > 0 && sampling->made == 0))
        return error_set(error, "the sampling already has runs");
    if (options->shard > options->runs)
        return true;
    int64_t count = sampling_due(sampling);
    SCOPED(team_clear) Team team;
    team_init(&team, options->threads, &sampling->pulse);
    if (shortcut_is_whole(&sampling->shortcut)) {
        record_alike(sampling, count, &team);
        return true;
    }
    if (!make_runs(sampling, count - sampling->made, &team, error))
        return false;
    /* So that whoever gathers the shards has few runs to make again. */
    if (options->shards > 1)
        sampling_consolidate(sampling, &team);
    return true;
}
