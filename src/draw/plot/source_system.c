/* Following a continuous system. A first run finds the integrator's steps, which are short where
 * much happens, and the impacts. The second is read several times in each step, and on both sides
 * of every impact. Reading does not change the steps, so the two runs are the same. */
#include "base/c_locale.h"
#include "base/unicode.h"
#include "draw/plot/source.h"
#include "hamilton/model/system.h"

#include <float.h>
#include <inttypes.h>
#include <string.h>

enum { SAMPLES = 1500, IN_A_STEP = 12, MOST_SAMPLES = 400000, BATCH = 2048 };

/* Fewer proved digits would blur the time of an impact. */
enum { LEAST_DIGITS = 8 };

typedef LIST(double) Times; /* distances from 0, in rising order */

typedef struct SystemSource {
    Source source;
    carom_motion_options options;
    const char *until;
    double end; /* negative for a motion into the past */
    Times steps, impacts;
    carom_motion *motion;
    double *values[QUANTITY_COUNT];
    bool is_read[QUANTITY_COUNT]; /* at this moment */
    double reached;
    Pace pace;
    MomentFn show;
    void *context;
} SystemSource;

static const char *name_of(const carom_system *system, carom_quantity quantity, size_t index) {
    return quantity == CAROM_ENERGY_DRIFT       ? "energy_drift"
           : quantity == CAROM_LARGEST_RESIDUAL ? "constraint_residual"
                                                : carom_system_item_name(system, quantity, index);
}

static bool find(Variable *out, const Source *source, const char *name) {
    const carom_system *system = source->subject->system;
    for (carom_quantity quantity = CAROM_TIME; quantity <= CAROM_LARGEST_RESIDUAL; quantity++) {
        for (size_t i = 0; i < carom_system_count(system, quantity); i++) {
            if (!same_name(name, name_of(system, quantity, i)) &&
                !(quantity == CAROM_TIME && strcmp(name, "t") == 0))
                continue;
            *out =
                (Variable){(int)quantity, i, system->columns[quantity].items[i].dimension,
                           .sweeps = quantity == CAROM_TIME, .bare = quantity >= CAROM_RESIDUALS};
            return true;
        }
    }
    return false;
}

/* A Cartesian position may have the name of a coordinate. */
static void list_names(Text *out, const Source *source) {
    enum { MOST_OF_A_KIND = 7 };
    const carom_system *system = source->subject->system;
    for (carom_quantity quantity = CAROM_TIME; quantity <= CAROM_LARGEST_RESIDUAL; quantity++) {
        for (size_t i = 0; i < carom_system_count(system, quantity) && i <= MOST_OF_A_KIND; i++) {
            const char *name = name_of(system, quantity, i);
            Variable first;
            if (find(&first, source, name) && first.kind == (int)quantity)
                text_printf(out, "%s%s", out->length ? ", " : "",
                            i < MOST_OF_A_KIND ? name : "...");
        }
    }
}

static double read_value(Source *source, const Variable *variable, size_t ball IGNORED) {
    SystemSource *self = (SystemSource *)source;
    carom_quantity quantity = (carom_quantity)variable->kind;
    if (!self->is_read[quantity])
        carom_motion_values(self->motion, quantity, self->values[quantity]);
    self->is_read[quantity] = true;
    return self->values[quantity][variable->index];
}

static double distance_reached(carom_motion *motion) {
    double time = 0;
    carom_motion_values(motion, CAROM_TIME, &time);
    return fabs(time);
}

static bool keep_going(void *context, double share IGNORED) {
    SystemSource *self = context;
    return pace_report(&self->pace, self->end != 0 ? fmin(self->reached / fabs(self->end), 1) : 1);
}

static void note_impact(void *context, const carom_motion_event *event) {
    if (event->kind == CAROM_MOTION_IMPACT)
        LIST_PUSH(((SystemSource *)context)->impacts, fabs(event->time.value));
}

static bool on_sample(void *context, carom_motion *motion) {
    SystemSource *self = context;
    memset(self->is_read, 0, sizeof self->is_read);
    self->reached = distance_reached(motion);
    double from = fabs(self->source.from);
    double span = fabs(self->end) - from;
    self->show(self->context,
               &(Moment){.when = span > 0 ? fmin((self->reached - from) / span, 1) : 0});
    return true;
}

/* Steps go on in the direction of the latest move. */
static void survey(SystemSource *self) {
    if (self->end < 0)
        carom_motion_advance(self->motion, "-1e-300", NULL);
    while (self->reached < fabs(self->end) && !*carom_motion_reason(self->motion)) {
        carom_motion_step(self->motion);
        self->reached = fmin(distance_reached(self->motion), fabs(self->end));
        LIST_PUSH(self->steps, self->reached);
    }
    self->end = copysign(self->reached, self->end);
    self->reached = 0;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* An impact is read a few roundings of its time before it and after it. */
static Times choose_times(const SystemSource *self) {
    int bits = self->options.digits ? DBL_MANT_DIG : self->options.bits;
    double blur = ldexp(1, 4 - (bits < DBL_MANT_DIG ? bits : DBL_MANT_DIG));
    if (self->options.digits)
        blur = fmax(blur, pow(10, 1 - self->options.digits));
    double end = fabs(self->end);
    double least = fmin(IN_A_STEP, fmax(1, MOST_SAMPLES / ((double)self->steps.count + 1)));
    double start = fabs(self->source.from);
    Times times = {0};
    LIST_PUSH(times, start);
    for (size_t i = 0; i < self->steps.count; i++) {
        double from = fmax(i ? self->steps.items[i - 1] : 0, start);
        double length = self->steps.items[i] - from;
        for (int k = 0, count = length > 0 ? (int)fmax(least, SAMPLES * length / (end - start)) : 0;
             k < count; k++)
            LIST_PUSH(times, from + length * (k + 0.5) / count);
    }
    for (size_t i = 0; i < 2 * self->impacts.count; i++)
        LIST_PUSH(times, fmax(self->impacts.items[i / 2] * (i % 2 ? 1 + blur : 1 - blur), start));
    qsort(times.items, times.count, sizeof *times.items, by_size);
    while (times.count > 0 && !(times.items[times.count - 1] < end * (1 - 4 * DBL_EPSILON)))
        times.count--;
    return times;
}

static bool replay(SystemSource *self, carom_error *error) {
    Times times = choose_times(self);
    bool sound = true;
    for (size_t done = 0; sound && done < times.count && !*carom_motion_reason(self->motion);) {
        SCOPED(samples_clear) Samples batch = {memory_new(BATCH, sizeof(char *)), 0};
        while (batch.count < BATCH && done < times.count)
            samples_add(&batch, copysign(times.items[done++], self->end));
        sound = carom_motion_evolve(self->motion, (const char *const *)batch.at, batch.count, NULL,
                                    on_sample, error);
    }
    if (sound && !*carom_motion_reason(self->motion))
        sound = carom_motion_advance(self->motion, self->until, error);
    free(times.items);
    return sound && on_sample(self, self->motion);
}

static void conclude(SystemSource *self) {
    Source *source = &self->source;
    source->ending.status = carom_motion_status(self->motion);
    if (source->ending.status != CAROM_DONE)
        c_snprintf(source->ending.reason, sizeof source->ending.reason, "%s",
                   carom_motion_reason(self->motion));
    uint64_t impacts = carom_motion_get_stats(self->motion)->impacts;
    if (impacts > 0)
        text_printf(&source->summary, "%" PRIu64 " impact%s, ", impacts, impacts == 1 ? "" : "s");
    if (self->options.digits)
        text_printf(&source->summary, "proved to %d digits", self->options.digits);
    else
        text_printf(&source->summary, "in %d-bit floats, not proved", self->options.bits);
}

static bool follow(Source *source, MomentFn show, void *context, Pace pace, carom_error *error) {
    SystemSource *self = (SystemSource *)source;
    const carom_system *system = source->subject->system;
    self->show = show;
    self->context = context;
    self->pace = pace;
    self->pace.to = pace.from + (pace.to - pace.from) / 4;
    self->options.on_event = note_impact;
    if (!source_read_time(&self->end, source, self->until, error) ||
        !(self->motion = carom_motion_new(system, &self->options, error)))
        return false;
    survey(self);
    if (carom_motion_status(self->motion) != CAROM_INTERRUPTED) {
        carom_motion_free(self->motion);
        self->options.on_event = NULL;
        self->pace = (Pace){pace.report, pace.context, self->pace.to, pace.to};
        self->motion = carom_motion_new(system, &self->options, error);
        if (!self->motion || !source_check_end(source, self->end, error) || !replay(self, error))
            return false;
    }
    conclude(self);
    return true;
}

static void release(Source *source) {
    SystemSource *self = (SystemSource *)source;
    for (size_t i = 0; i < QUANTITY_COUNT; i++)
        free(self->values[i]);
    carom_motion_free(self->motion);
    free(self->steps.items);
    free(self->impacts.items);
    text_clear(&source->summary);
    free(source);
}

Source *source_of_system(const carom_subject *subject) {
    const carom_system *system = subject->system;
    SystemSource *self = memory_new(1, sizeof *self);
    self->source = (Source){subject,          &system->constants,       subject_title(subject),
                            .find = find,     .list_names = list_names, .read = read_value,
                            .follow = follow, .release = release};
    self->options = subject_motion_options(subject);
    if (self->options.digits > 0) {
        self->options.digits = FLINT_MAX(self->options.digits, LEAST_DIGITS);
        self->source.noise = fmax(pow(10, 1 - self->options.digits), 4 * DBL_EPSILON);
    }
    self->options.on_progress = keep_going;
    self->options.context = self;
    self->until = subject->until ? subject->until : carom_system_until(system);
    for (size_t i = 0; i < QUANTITY_COUNT; i++)
        self->values[i] = memory_new(system->columns[i].count, sizeof(double));
    return &self->source;
}
