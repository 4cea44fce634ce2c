/* A ball is recorded wherever its path bends: at its collisions, at limits, at the ends of walls
 * that hold it and at reversals; in a pocket; and at the start and the end. */
#include "draw/page/record.h"

#include "collide/ladder.h"
#include "collide/run.h"
#include "draw/page/summed.h"
#include "draw/survey.h"

#include <float.h>

static const Dimension MOMENTUM = POWERS(1, 1, -1, 0);

/* The numbers of a ball, in the order of the page's columns. */
enum { POSITION, VELOCITY, SPIN, VECTOR_COUNT };
static const struct {
    const char *prefix;
    const Dimension *dimension;
    bool (*read)(carom_run *, size_t, int, carom_number *);
} VECTORS[VECTOR_COUNT] = {{"", &DIMENSION_LENGTH, carom_run_position},
                           {"v", &DIMENSION_SPEED, carom_run_velocity},
                           {"w", &DIMENSION_RATE, carom_run_spin}};

typedef struct Recorder {
    const Scene *scene;
    carom_run *run;
    Journal journal;
    Pace pace;
    size_t reversals;
    Knot *latest; /* each ball's latest record */
    Spans summed;
} Recorder;

static void recorder_clear(Recorder *recorder) {
    carom_run_free(recorder->run);
    journal_clear(&recorder->journal);
    free(recorder->latest);
    free(recorder->summed.items);
}

static int axes_of(const carom_world *world, int vector) {
    if (vector != SPIN)
        return world->dimension;
    return world->has_spin ? world_spin_axes(world) : 0;
}

/* At the run's clock, which is at `time`. */
static void add_ball(Recorder *recorder, const char *before, size_t ball, double time,
                     bool is_limit) {
    Vec values[VECTOR_COUNT] = {0};
    text_printf(&recorder->journal.events, "%s[%zu", before, ball);
    for (int v = 0; v < VECTOR_COUNT; v++) {
        for (int k = 0; k < axes_of(recorder->scene->subject.world, v); k++) {
            SCOPED(carom_number_clear) carom_number number;
            VECTORS[v].read(recorder->run, ball, k, &number);
            journal_add(&recorder->journal, ",", &number, VECTORS[v].dimension);
            values[v].at[k] = number.value;
        }
    }
    text_add(&recorder->journal.events, "]");
    Knot knot = {time, values[POSITION], .velocity = values[VELOCITY]};
    if (is_limit)
        summed_note(&recorder->summed, recorder->scene, (Span){ball, recorder->latest[ball], knot});
    recorder->latest[ball] = knot;
}

/* How many periods were taken off the ball's position, along each axis. */
static void add_laps(Recorder *recorder, const char *before, size_t ball) {
    Instant clock = run_clock(recorder->run);
    Vec laps = VEC_ZERO;
    for (int k = 0; k < recorder->scene->dimension; k++) {
        Question place = {ASK_POSITION, &clock, .contact = contact_alone((uint32_t)ball),
                          .axis = k};
        ladder_wrap(&run_engine(recorder->run)->state, &place);
        laps.at[k] = (double)place.laps;
    }
    json_add_doubles(&recorder->journal.events, before, laps.at, MAX_DIMENSION, DBL_DIG);
}

static void add_balls(Recorder *recorder, const size_t *balls, size_t count, double time,
                      bool is_limit) {
    Text *json = &recorder->journal.events;
    text_add(json, ",\"balls\":[");
    for (size_t i = 0; i < count; i++)
        add_ball(recorder, i ? "," : "", balls[i], time, is_limit);
    text_add(json, "]");
    if (!recorder->scene->subject.world->is_periodic)
        return;
    text_add(json, ",\"laps\":[");
    for (size_t i = 0; i < count; i++)
        add_laps(recorder, i ? "," : "", balls[i]);
    text_add(json, "]");
}

static void add_all_balls(Recorder *recorder, const char *kind, bool is_limit) {
    LIST(size_t) on_table = {0};
    for (size_t ball = 0; ball < recorder->scene->bodies.count; ball++)
        if (!carom_run_pocket(recorder->run, ball))
            LIST_PUSH(on_table, ball);
    SCOPED(carom_number_clear) carom_number time;
    carom_run_time(recorder->run, &time);
    journal_open(&recorder->journal, kind, &time);
    add_balls(recorder, on_table.items, on_table.count, time.value, is_limit);
    free(on_table.items);
}

static void add_impulse(Journal *journal, const carom_collision *collision) {
    enum { NORMAL_DIGITS = 4 };
    const carom_number *normal = collision->normal;
    text_printf(&journal->events, ",\"number\":%lld,\"impact\":%lld", (long long)collision->number,
                (long long)collision->impact);
    json_add_doubles(&journal->events,
                     ",\"normal\":", (double[]){normal[0].value, normal[1].value, normal[2].value},
                     MAX_DIMENSION, NORMAL_DIGITS);
    journal_add(journal, ",\"impulse\":", &collision->impulse, &MOMENTUM);
}

static void add_event(Recorder *recorder, const char *kind, const carom_collision *event) {
    const size_t *between = event->between;
    journal_open(&recorder->journal, kind, &event->time);
    text_printf(&recorder->journal.events, ",\"between\":[%zu,%zu]", between[0], between[1]);
    add_balls(recorder, between, between[1] < recorder->scene->bodies.count ? 2 : 1,
              event->time.value, event->is_limit);
}

static void on_collision(void *context, const carom_collision *collision) {
    Recorder *recorder = context;
    if (collision->is_limit || collision->is_pocket) {
        add_event(recorder, collision->is_limit ? "limit" : "pocket", collision);
        return;
    }
    add_event(recorder, "collision", collision);
    add_impulse(&recorder->journal, collision);
}

static void on_edge(void *context, const carom_collision *edge) {
    add_event(context, "edge", edge);
}

/* The samples are the times of the reversals. The count of collisions may run out just before one.
 */
static void on_sample(void *context, carom_run *run) {
    Recorder *recorder = context;
    size_t reversals = run_engine(run)->state.reversals;
    if (reversals > recorder->reversals)
        add_all_balls(recorder, "reversal", false);
    recorder->reversals = reversals;
}

static bool on_progress(void *context, double share) {
    Recorder *recorder = context;
    return journal_has_room(&recorder->journal) && pace_report(&recorder->pace, share);
}

static carom_run_options options_for(Recorder *recorder, const carom_subject *subject) {
    carom_run_options options = subject_run_options(subject);
    /* The page draws from the same digits that it shows. */
    options.digits = options.digits < DBL_DECIMAL_DIG ? DBL_DECIMAL_DIG : options.digits;
    options.at = options.reverse_at;
    options.at_count = options.reverse_count;
    options.context = recorder;
    options.on_collision = on_collision;
    options.on_edge = on_edge;
    options.on_sample = on_sample;
    options.on_progress = on_progress;
    return options;
}

static void add_names(Text *json, const carom_world *world, carom_law law) {
    json_add_string(json, ",\"law\":", carom_law_name(law));
    for (size_t i = 0; carom_world_id(world, i); i++)
        json_add_string(json, i ? "," : ",\"objects\":[", carom_world_id(world, i));
    text_add(json, "]");
}

static void add_columns(Text *json, Journal *journal, const Scene *scene) {
    const carom_units *units = scene->subject.units;
    text_add(json, ",\"columns\":[");
    for (int v = 0; v < VECTOR_COUNT; v++) {
        int axes = axes_of(scene->subject.world, v);
        for (int k = 0; k < axes; k++) {
            if (axes == 1)
                text_add(json, ",[\"spin\"");
            else
                text_printf(json, "%s[\"%s%c\"", v || k ? "," : "", VECTORS[v].prefix, 'x' + k);
            journal_declare(json, ",", journal, units,
                            scene->has_units ? VECTORS[v].dimension : NULL);
            text_add(json, "]");
        }
    }
    journal_declare(json, "],\"impulse\":[", journal, units, scene->has_units ? &MOMENTUM : NULL);
    text_add(json, "]");
}

bool record_balls(Text *json, carom_ending *ending, const Scene *scene, Pace pace,
                  carom_error *error) {
    const carom_world *world = scene->subject.world;
    SCOPED(recorder_clear)
    Recorder recorder = {scene, .pace = pace,
                         .latest = memory_new(scene->bodies.count, sizeof(Knot))};
    record_units(json, &recorder.journal, scene);
    add_columns(json, &recorder.journal, scene);
    carom_run_options options = options_for(&recorder, &scene->subject);
    int digits = options.bits ? 0 : options.digits;
    options.digits += recorder.journal.units ? GUARD_DIGITS : 0;
    carom_run *run = recorder.run = carom_run_new(world, &options, error);
    if (!run)
        return false;
    add_all_balls(&recorder, "start", false);
    carom_status status = carom_run_advance(run);
    add_all_balls(&recorder, "end", status == CAROM_COLLAPSE);
    journal_end(ending, &recorder.journal, status, carom_run_reason(run));
    Trust trust = {digits, options.bits, carom_run_get_stats(run)->assumed};
    journal_write(json, &recorder.journal, ending, trust);
    add_names(json, world, options.law);
    summed_write(json, scene, &recorder.summed, carom_run_collisions(run));
    return true;
}
