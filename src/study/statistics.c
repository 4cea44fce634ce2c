/* What the runs of a sampling show. The tallies are in the order of their runs, so every sum is
 * rounded the same way however the runs were gathered. */
#include "study/sampling.h"

/* The normal distribution has 95% of its weight within this many standard deviations. */
static const double Z = 1.959963984540054;

static const double REST = 1e-12;

/* A speed that lies on an edge goes to the bin above it, whichever way it was rounded. */
static const double EDGE = 1e-9;

/* With fewer tallies a spread is quickly found, and takes more room than they do. */
enum { FEWEST_TO_KEEP_SPREADS = 128 };

/* Wilson's interval: the p for which the count is within Z standard deviations of runs*p. */
carom_estimate estimate_of(int64_t count, int64_t runs) {
    if (runs == 0)
        return (carom_estimate){0, 0, 0, 1};
    double k = (double)count;
    double n = (double)runs;
    double middle = (k + Z * Z / 2) / (n + Z * Z);
    double half = Z * sqrt(k * (n - k) / n + Z * Z / 4) / (n + Z * Z);
    return (carom_estimate){count, k / n, count == 0 ? 0 : middle - half,
                            count == runs ? 1 : middle + half};
}

bool carom_sampling_frequency(const carom_sampling *sampling, size_t rank, carom_frequency *out) {
    *out = (carom_frequency){0};
    if (rank >= sampling->groups.count)
        return false;
    const Group *group = &sampling->groups.items[rank];
    int64_t run = sampling->tallies.items[group->tally].run;
    *out = (carom_frequency){estimate_of(group->count, sampling->summary.runs), run,
                             sampling_seed(sampling, run)};
    return true;
}

static const double *velocity_of(const carom_sampling *sampling, const carom_tally *tally,
                                 size_t ball) {
    return tally->ends + ball * (size_t)sampling->world->dimension;
}

double speed_of(const carom_sampling *sampling, const carom_tally *tally, size_t ball) {
    const double *v = velocity_of(sampling, tally, ball);
    double square = 0;
    for (int k = 0; k < sampling->world->dimension; k++)
        square += v[k] * v[k];
    return sqrt(square);
}

typedef struct Reading {
    double speed;
    int64_t count;
} Reading;

static Reading take_reading(carom_spread *spread, const carom_sampling *sampling,
                            const carom_tally *tally, size_t ball) {
    const double *v = velocity_of(sampling, tally, ball);
    double speed = speed_of(sampling, tally, ball);
    if (speed <= REST * sampling->top_speed) {
        spread->at_rest.count += tally->count;
        spread->speeds[0].count += tally->count;
        return (Reading){0, tally->count};
    }
    long turn = lround(atan2(v[1], v[0]) / (2 * M_PI) * CAROM_DIRECTION_BINS);
    spread->directions[(turn + CAROM_DIRECTION_BINS) % CAROM_DIRECTION_BINS].count += tally->count;
    spread->speeds[(int)fmin(speed / spread->speed_step + EDGE, CAROM_SPEED_BINS - 1)].count +=
        tally->count;
    return (Reading){speed, tally->count};
}

static int by_speed(const void *first, const void *second) {
    const Reading *a = first;
    const Reading *b = second;
    return a->speed != b->speed ? (a->speed > b->speed) - (a->speed < b->speed)
                                : (a->count > b->count) - (a->count < b->count);
}

static void describe_speeds(carom_spread *spread, Reading *readings, size_t count, int64_t runs) {
    qsort(readings, count, sizeof *readings, by_speed);
    spread->least = readings[0].speed;
    spread->most = readings[count - 1].speed;
    double excess = 0;
    int64_t below = 0;
    for (size_t i = 0; i < count; i++) {
        excess += (readings[i].speed - spread->least) * (double)readings[i].count;
        if (2 * below < runs)
            spread->median = readings[i].speed;
        below += readings[i].count;
    }
    spread->mean = spread->least + excess / (double)runs;
    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        double distance = readings[i].speed - spread->mean;
        squares += distance * distance * (double)readings[i].count;
    }
    bool varies = spread->most - spread->least > REST * spread->most;
    spread->deviation = varies ? sqrt(squares / (double)(runs - 1)) : 0;
    double half = Z * spread->deviation / sqrt((double)runs);
    spread->mean_low = fmax(spread->mean - half, 0);
    spread->mean_high = spread->mean + half;
}

static void estimate_all(carom_estimate *estimates, size_t count, int64_t runs) {
    for (size_t i = 0; i < count; i++)
        estimates[i] = estimate_of(estimates[i].count, runs);
}

static bool has_spread(const carom_sampling *sampling, size_t ball) {
    return ball < sampling->world->ball_count && !world_is_paddle(sampling->world, ball) &&
           sampling->groups.count > 0;
}

static void find_spread(carom_spread *out, const carom_sampling *sampling, size_t ball) {
    *out = (carom_spread){.speed_step = sampling->top_speed / CAROM_SPEED_BINS};
    if (!has_spread(sampling, ball))
        return;
    Reading *readings = memory_new(sampling->tallies.count, sizeof *readings);
    size_t count = 0;
    int64_t runs = 0;
    for (size_t i = 0; i < sampling->tallies.count; i++) {
        const carom_tally *tally = &sampling->tallies.items[i];
        if (tally->status == CAROM_DONE) {
            readings[count++] = take_reading(out, sampling, tally, ball);
            runs += tally->count;
        }
    }
    describe_speeds(out, readings, count, runs);
    estimate_all(&out->at_rest, 1, runs);
    estimate_all(out->speeds, CAROM_SPEED_BINS, runs);
    estimate_all(out->directions, CAROM_DIRECTION_BINS, runs);
    free(readings);
}

static void keep_spread(void *context, size_t ball, IGNORED Hand *hand) {
    const carom_sampling *sampling = context;
    find_spread(&sampling->spreads[ball], sampling, ball);
}

void sampling_find_spreads(carom_sampling *sampling, Team *team) {
    if (sampling->tallies.count < FEWEST_TO_KEEP_SPREADS)
        return;
    sampling->spreads = memory_new(sampling->world->ball_count, sizeof(carom_spread));
    team_do(team, sampling->world->ball_count, keep_spread, sampling);
}

bool carom_sampling_spread(const carom_sampling *sampling, size_t ball, carom_spread *out) {
    if (sampling->spreads && has_spread(sampling, ball))
        *out = sampling->spreads[ball];
    else
        find_spread(out, sampling, ball);
    return has_spread(sampling, ball);
}

carom_estimate carom_sampling_pocketed(const carom_sampling *sampling, size_t ball, size_t pocket) {
    bool may = ball < sampling->world->ball_count && sampling->world->pocket_count > 0;
    int64_t count = 0;
    int64_t runs = 0;
    for (size_t i = 0; i < sampling->tallies.count; i++) {
        const carom_tally *tally = &sampling->tallies.items[i];
        if (tally->status != CAROM_DONE)
            continue;
        double end = may ? tally->ends[motion_count(sampling) + ball] : 0;
        runs += tally->count;
        count += (pocket ? end == (double)pocket : end != 0) ? tally->count : 0;
    }
    return estimate_of(count, runs);
}
