/* The options of a sampling, and the course of each of its runs. */
#include "base/hash.h"

#include "base/sized.h"
#include "number/decimal.h"
#include "study/sampling.h"

#include <inttypes.h>

enum { DEFAULT_DIGITS = 20, DEFAULT_RUNS = 1000 };

static const double DEFAULT_RESOLUTION = 1e-6;

void carom_sample_options_init(carom_sample_options *options, size_t size) {
    carom_sample_options defaults = {
        .events = -1, .digits = DEFAULT_DIGITS, .runs = DEFAULT_RUNS, .shard = 1, .shards = 1};
    sized_give(options, size, &defaults, sizeof defaults);
}

static bool check_options(const carom_sample_options *options, carom_error *error) {
    if (options->runs < 1 || options->runs > CAROM_MAX_RUNS)
        return error_set(error, "the runs must number from 1 to %" PRId64, (int64_t)CAROM_MAX_RUNS);
    if (options->shard < 1 || options->shard > options->shards || options->shards > CAROM_MAX_RUNS)
        return error_set(error, "there is no shard %" PRId64 " of %" PRId64 "; they count from 1",
                         options->shard, options->shards);
    return threads_check(options->threads, error);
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
    carom_sample_options chosen = carom_sample_default_options();
    if (!sized_take(&chosen, options, error))
        return NULL;
    options = &chosen;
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
    if (!footprint_admits(world, 0, options->memory, error) ||
        !perturber_init(&sampling->perturber, document, world, options, error) ||
        !read_resolution(sampling, options->resolution, error) ||
        !course_init(&sampling->course, world, sampling->until, options->events, options->digits,
                     error)) {
        carom_sampling_free(sampling);
        return NULL;
    }
    sampling->course.options.memory = sampling->options.memory = quota_budget(options->memory);
    /* A thread has a run, and may have a world of its own. */
    sampling->options.threads = threads_within(options->threads, sampling->options.memory,
                                               2 * footprint_at_start(world, 0));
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
    free(sampling->spreads);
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

bool sampling_course_with(Course *course, int64_t *redrawn, carom_world **drawn,
                          Perturber *perturber, const carom_sampling *sampling, int64_t run,
                          carom_error *error) {
    *course = sampling->course;
    if (perturber->document) {
        carom_world_free(*drawn);
        *drawn = perturber_draw(redrawn, perturber, run_key(sampling, run, 1), error);
        /* The stop may use a name that is varied. */
        if (!*drawn || !footprint_admits(*drawn, 0, sampling->options.memory, error) ||
            !course_init(course, *drawn, sampling->until, sampling->options.events,
                         sampling->options.digits, error))
            return error_prefix(error, "run %" PRId64, run);
    }
    course->options.memory = sampling->options.memory;
    course->options.seed = sampling_seed(sampling, run);
    return true;
}

bool sampling_course(Course *course, int64_t *redrawn, carom_sampling *sampling, int64_t run,
                     carom_error *error) {
    return sampling_course_with(course, redrawn, &sampling->drawn, &sampling->perturber, sampling,
                                run, error);
}

size_t carom_sampling_tally_width(const carom_sampling *sampling) {
    return motion_count(sampling) +
           (sampling->world->pocket_count ? sampling->world->ball_count : 0);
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
