/* Following a run of balls. A first run finds how long it is. The second is read at even steps of
 * time, and on both sides of every impact and reversal. */
#include "base/c_locale.h"
#include "draw/plot/readings.h"
#include "draw/plot/vocabulary.h"

#include <inttypes.h>

enum {
    SAMPLES = 1500,
    LEAST_SAMPLES = 300,
    SAMPLES_IN_AN_ARC = 24,
    MOST_SAMPLES = 100000,
    /* Balls times moments. */
    MOST_SAMPLED = 2000000,
    MOST_READ_AT_IMPACTS = 20000000
};

typedef struct BallSource {
    Source source;
    Readings readings;
    carom_run *run;
    Pace pace;
    MomentFn show;
    void *context;
    double first, end; /* the times of the first impact and of the stop */
    bool hurried;
} BallSource;

static Vocabulary vocabulary_in(const carom_world *world) {
    return vocabulary_of(world->dimension, world->has_spin, world->has_moving_walls);
}

static bool find(Variable *out, const Source *source, const char *name) {
    const carom_run_options *run = source->subject->run;
    const carom_world *world = source->subject->world;
    if (!vocabulary_find(out, vocabulary_in(world), source, name))
        return false;
    out->sweeps = out->kind == TIME || out->kind == COLLISIONS;
    if (out->kind <= Z && !(run && run->unwrapped))
        out->period = approx_from_exact(&world->period[out->kind]).mid;
    return true;
}

static void list_names(Text *out, const Source *source) {
    vocabulary_list(out, vocabulary_in(source->subject->world), source);
}

static double read_value(Source *source, const Variable *variable, size_t ball) {
    return readings_value(&((BallSource *)source)->readings, variable, ball);
}

static bool is_gone(const Source *source, size_t ball) {
    return carom_run_pocket(((const BallSource *)source)->run, ball) != 0;
}

static void show_moment(BallSource *self, Instant at, const Indices *balls, bool turned) {
    readings_move(&self->readings, &at, turned);
    double from = self->source.from;
    double when = self->end > 0 ? fmin((self->readings.time - from) / (self->end - from), 1) : 0;
    if (when >= 0)
        self->show(self->context, &(Moment){when, balls, balls && self->hurried});
}

static void on_sample(void *context, carom_run *run) {
    show_moment(context, run_clock(run), NULL, false);
}

static void witness(void *context, Change change) {
    BallSource *self = context;
    const Engine *engine = run_engine(self->run);
    if (change == CHANGE_REVERSAL)
        show_moment(self, engine->state.now, NULL, true);
    show_moment(self, engine->state.now, change == CHANGE_IMPACT ? &engine->impact.balls : NULL,
                false);
}

static void note_first(void *context, Change change IGNORED) {
    Engine *engine = run_engine(((BallSource *)context)->run);
    ((BallSource *)context)->first = engine->state.now.when.mid;
    engine->witness = NULL;
}

static bool on_progress(void *context, double share) {
    return pace_report(&((BallSource *)context)->pace, share);
}

static void on_notice(void *context, const char *message) {
    subject_notify(((BallSource *)context)->source.subject, message);
}

static carom_run_options options_of(BallSource *self) {
    carom_run_options options = subject_run_options(self->source.subject);
    options.context = self;
    options.on_progress = on_progress;
    return options;
}

static void finish(BallSource *self) {
    carom_ending *ending = &self->source.ending;
    ending->status = carom_run_advance(self->run);
    c_snprintf(ending->reason, sizeof ending->reason, "%s", carom_run_reason(self->run));
}

static void summarize(BallSource *self) {
    carom_run *run = self->run;
    Text *summary = &self->source.summary;
    int64_t count = carom_run_collisions(run);
    text_printf(summary, "%" PRId64 " collision%s, ", count, count == 1 ? "" : "s");
    if (carom_run_bits(run))
        text_printf(summary, "in %d-bit floats, not proved", carom_run_bits(run));
    else
        text_add(summary, carom_run_get_stats(run)->assumed ? "with ties assumed" : "proved");
    if (self->source.may_skip && self->source.from > 0)
        text_add(summary, "; shown from just before the first");
}

/* The first run, after which the second is planned. Returns how many samples that needs. */
static size_t survey(BallSource *self) {
    Source *source = &self->source;
    const carom_world *world = source->subject->world;
    run_engine(self->run)->witness = note_first;
    finish(self);
    SCOPED(carom_number_clear) carom_number end = {0};
    carom_run_time(self->run, &end);
    self->end = end.value;
    if (source->may_skip && self->first > 0.9 * self->end && self->first < 0.999999 * self->end)
        source->from = 2 * self->first - self->end;
    double balls = fmax((double)world->ball_count, 1);
    double impacts = (double)carom_run_get_stats(self->run)->impacts;
    double arcs = carom_world_has_gravity(world) ? impacts / ceil(balls / 2) : 0;
    double most = fmax(fmin(MOST_SAMPLES, MOST_SAMPLED / balls), LEAST_SAMPLES);
    self->hurried = impacts * balls > MOST_READ_AT_IMPACTS;
    return isnormal(self->end) ? (size_t)fmin(fmax(SAMPLES, SAMPLES_IN_AN_ARC * arcs), most) : 0;
}

/* The step is no round share of the run, so that samples do not tie with collisions. */
static carom_run *start_sampled(BallSource *self, size_t count, carom_error *error) {
    SCOPED(samples_clear) Samples samples = {memory_new(count, sizeof(char *)), 0};
    double from = self->source.from;
    double last = -1;
    for (size_t i = 0; i < count; i++) {
        double time = from + (self->end - from) * ((double)i / ((double)count - M_1_PI));
        if (time > last && time < self->end)
            samples_add(&samples, last = time);
    }
    carom_run_options options = options_of(self);
    options.on_sample = on_sample;
    options.at = (const char *const *)samples.at;
    options.at_count = samples.count;
    return carom_run_new(self->source.subject->world, &options, error);
}

static bool follow(Source *source, MomentFn show, void *context, Pace pace, carom_error *error) {
    BallSource *self = (BallSource *)source;
    carom_run_options options = options_of(self);
    self->show = show;
    self->context = context;
    self->pace = pace;
    self->pace.to = pace.from + (pace.to - pace.from) / 3;
    options.on_notice = on_notice;
    if (!(self->run = carom_run_new(source->subject->world, &options, error)))
        return false;
    size_t samples = survey(self);
    if (source->ending.status == CAROM_INTERRUPTED)
        return true;
    self->pace = (Pace){pace.report, pace.context, self->pace.to, pace.to};
    carom_run_free(self->run);
    self->run = NULL;
    if (!source_check_end(source, self->end, error) ||
        !(self->run = start_sampled(self, samples, error)))
        return false;
    run_engine(self->run)->witness = witness;
    readings_init(&self->readings, self->run);
    on_sample(self, self->run);
    finish(self);
    on_sample(self, self->run);
    readings_clear(&self->readings);
    summarize(self);
    return true;
}

static void release(Source *source) {
    carom_run_free(((BallSource *)source)->run);
    text_clear(&source->summary);
    free(source->ids.items);
    free(source);
}

Source *source_of_balls(const carom_subject *subject) {
    BallSource *self = memory_new(1, sizeof *self);
    bool plain = subject->run && subject->run->bits;
    self->source = (Source){
        subject,          &subject->world->scope,   subject_title(subject), plain ? 0 : 0x1p-46,
        .find = find,     .list_names = list_names, .read = read_value,     .is_gone = is_gone,
        .follow = follow, .release = release};
    for (size_t ball = 0; ball < subject->world->ball_count; ball++)
        LIST_PUSH(self->source.ids, carom_world_id(subject->world, ball));
    return &self->source;
}
