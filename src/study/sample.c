/* Making the runs of a sampling. */
#include "base/hash.h"
#include "number/decimal.h"
#include "study/sampling.h"

#include <inttypes.h>

enum { DEFAULT_DIGITS = 20, DEFAULT_RUNS = 1000 };

static const double DEFAULT_RESOLUTION = 1e-6;

carom_sample_options carom_sample_default_options(void) {
    return (carom_sample_options){
        .events = -1, .digits = DEFAULT_DIGITS, .runs = DEFAULT_RUNS, .shard = 1, .shards = 1};
}

static bool check_options(const carom_sample_options *options, carom_error *error) {
    if (options->runs < 1 || options->runs > CAROM_MAX_RUNS)
        return error_set(error, "the runs must number from 1 to %" PRId64, (int64_t)CAROM_MAX_RUNS);
    if (options->shard < 1 || options->shard > options->shards || options->shards > CAROM_MAX_RUNS)
        return error_set(error, "there is no shard %" PRId64 " of %" PRId64 "; they count from 1",
                         options->shard, options->shards);
    return true;
}

static bool read_resolution(carom_sampling *sampling, const char *formula, carom_error *error) {
    sampling->resolution = sampling->perturber.document ? DEFAULT_RESOLUTION : 0;
    if (!formula)
        return true;
    EXACT_LOCAL(step);
    SCOPED(carom_number_clear) carom_number number = {0};
    if (!scope_read_option(&step, &sampling->perturber.scope, formula, &DIMENSION_SPEED, error))
        return error_prefix(error, "resolution");
    decimal_from_exact(&number, &step, 1, 0);
    sampling->resolution = number.value;
    return (number.value > 0 && isfinite(number.value)) ||
           error_set(error, "the resolution must be positive, and '%s' is not", formula);
}

carom_sampling *carom_sampling_new(const carom_document *document,
                                   const carom_sample_options *options, carom_error *error) {
    carom_world *world = check_options(options, error) ? carom_world_new(document, error) : NULL;
    if (!world)
        return NULL;
    carom_sampling *sampling = memory_new(1, sizeof *sampling);
    sampling->world = world;
    sampling->options = *options;
    sampling->options.until = sampling->options.jitter = sampling->options.resolution = NULL;
    sampling->options.vary = NULL;
    sampling->until = options->until ? memory_copy_string(options->until) : NULL;
    sampling->pulse = (Pulse){options->on_progress, options->context, 0, false};
    if (!perturber_init(&sampling->perturber, document, world, options, error) ||
        !read_resolution(sampling, options->resolution, error) ||
        !course_init(&sampling->course, world, sampling->until, options->events, options->digits,
                     error)) {
        carom_sampling_free(sampling);
        return NULL;
    }
    if (!sampling->perturber.document && !options->no_shortcut) {
        Course course = sampling->course;
        course.pulse = &sampling->pulse;
        shortcut_init(&sampling->shortcut, &course);
    }
    return sampling;
}

void carom_sampling_free(carom_sampling *sampling) {
    if (!sampling)
        return;
    for (size_t i = 0; i < sampling->tallies.count; i++)
        free((double *)sampling->tallies.items[i].ends);
    free(sampling->tallies.items);
    free(sampling->groups.items);
    text_clear(&sampling->reason);
    shortcut_clear(&sampling->shortcut);
    perturber_clear(&sampling->perturber);
    carom_world_free(sampling->drawn);
    carom_world_free(sampling->world);
    free(sampling->until);
    free(sampling);
}

const carom_world *carom_sampling_world(const carom_sampling *sampling) {
    return sampling->world;
}

static uint64_t run_key(const carom_sampling *sampling, int64_t run, uint64_t purpose) {
    return hash_mix(hash_mix(hash_mix(0, sampling->options.seed), (uint64_t)run), purpose);
}

uint64_t sampling_seed(const carom_sampling *sampling, int64_t run) {
    return run_key(sampling, run, 0) >> 11;
}

bool sampling_course(Course *course, int64_t *redrawn, carom_sampling *sampling, int64_t run,
                     carom_error *error) {
    *course = sampling->course;
    if (sampling->perturber.document) {
        carom_world_free(sampling->drawn);
        sampling->drawn =
            perturber_draw(redrawn, &sampling->perturber, run_key(sampling, run, 1), error);
        /* The stop may use a name that is varied. */
        if (!sampling->drawn ||
            !course_init(course, sampling->drawn, sampling->until, sampling->options.events,
                         sampling->options.digits, error))
            return error_prefix(error, "run %" PRId64, run);
    }
    course->options.seed = sampling_seed(sampling, run);
    return true;
}

size_t carom_sampling_tally_width(const carom_sampling *sampling) {
    return motion_count(sampling) +
           (sampling->world->pocket_count ? sampling->world->ball_count : 0);
}

/* The place among the coordinates of a velocity or a spin among a tally's ends. */
static size_t coordinate_for(const carom_sampling *sampling, const carom_world *world, size_t end) {
    size_t dimension = (size_t)world->dimension;
    bool spin = end >= velocity_count(sampling);
    size_t axes = spin ? (size_t)world_spin_axes(world) : dimension;
    end -= spin ? velocity_count(sampling) : 0;
    return end / axes * coordinate_width(world) + (spin ? 2 : 1) * dimension + end % axes;
}

/* `last` are coordinates with the velocities at the stop, and `state` has the pockets. */
static void record_end(carom_sampling *sampling, carom_tally tally, const Approx *coordinates,
                       const Approx *last, const State *state) {
    double *ends = memory_new(carom_sampling_tally_width(sampling), sizeof *ends);
    for (size_t i = 0;
         i < (state->world->has_spin ? motion_count(sampling) : velocity_count(sampling)); i++) {
        Approx v = last[coordinate_for(sampling, state->world, i)];
        if (fabs(v.mid) + v.rad < MOST_SPEED)
            ends[i] = v.mid;
        else
            tally.status = CAROM_LIMIT;
    }
    for (uint32_t ball = 0; ball < sampling->world->ball_count; ball++)
        if (state_is_pocketed(state, ball))
            ends[motion_count(sampling) + ball] =
                contact_object(state->world, contact_of(ball, state->pockets[ball]));
    Approx fingerprint = fingerprint_of(coordinates, state->world);
    tally.fingerprint[0] = fingerprint.mid;
    tally.fingerprint[1] = fingerprint.rad;
    tally.ends = ends;
    sampling_record(sampling, &tally);
    free(ends);
}

static void record_branch(carom_sampling *sampling, carom_tally tally, const Branch *branch) {
    if (branch->status == CAROM_INTERRUPTED)
        return;
    const carom_world *world = branch_state(branch)->world;
    size_t count = coordinate_count(world);
    Approx *coordinates = memory_new(2 * count, sizeof *coordinates);
    Approx *ends = coordinates + (world->has_gravity ? count : 0);
    Instant stop = run_clock(branch->run);
    if (!branch_is_finished(branch))
        tally.status = branch->status;
    else
        coordinates_of_state(coordinates, branch_state(branch));
    if (branch_is_finished(branch) && ends != coordinates)
        coordinates_at(ends, branch_state(branch), &stop);
    record_end(sampling, tally, coordinates, ends, branch_state(branch));
    free(coordinates);
}

static bool make_run(carom_sampling *sampling, int64_t run, carom_error *error) {
    carom_tally tally = {.run = run, .count = 1};
    Course course;
    if (!sampling_course(&course, &tally.redrawn, sampling, run, error))
        return false;
    if (shortcut_run(&sampling->shortcut, course.options.seed)) {
        const Approx *after = sampling->shortcut.aftermath.after;
        record_end(sampling, tally, after, after, branch_state(&sampling->shortcut.branch));
        return true;
    }
    course.pulse = &sampling->pulse;
    SCOPED(branch_clear) Branch branch;
    branch_run(&branch, &course);
    record_branch(sampling, tally, &branch);
    return true;
}

bool carom_sampling_draw(carom_sampling *sampling, carom_error *error) {
    const carom_sample_options *options = &sampling->options;
    if (sampling->finished || sampling->tallies.count > 0)
        return error_set(error, "the sampling already has runs");
    if (shortcut_is_whole(&sampling->shortcut) && options->shard <= options->runs) {
        int64_t count = (options->runs - options->shard) / options->shards + 1;
        record_branch(sampling, (carom_tally){.run = options->shard, .count = count},
                      &sampling->shortcut.branch);
        return true;
    }
    for (int64_t run = options->shard; run <= options->runs && pulse_beat(&sampling->pulse);
         run += options->shards) {
        if (!make_run(sampling, run, error))
            return false;
        sampling->pulse.share = (double)run / (double)options->runs;
    }
    /* So that whoever gathers the shards has few runs to make again. */
    if (options->shards > 1)
        sampling_consolidate(sampling);
    return true;
}

bool carom_sampling_outcome(carom_sampling *sampling, size_t rank, carom_outcome *out) {
    *out = (carom_outcome){0};
    carom_frequency frequency;
    Course course;
    int64_t redrawn = 0;
    if (!carom_sampling_frequency(sampling, rank, &frequency) ||
        !sampling_course(&course, &redrawn, sampling, frequency.run, NULL))
        return false;
    Branch branch;
    branch_run(&branch, &course);
    out->order = order_format(&branch.taken, course.world);
    out->run = branch_release(&branch);
    return true;
}
