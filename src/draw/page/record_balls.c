/* A ball is recorded wherever its path bends: at its collisions, at limits and at reversals, and at
 * the start and the end. */
#include "draw/page/record.h"

#include "collide/run.h"
#include "draw/page/summed.h"
#include "draw/survey.h"

#include <float.h>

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

/* At the run's clock, which is at `time`. */
static void add_ball(Recorder *recorder, const char *before, size_t ball, double time,
                     bool is_limit) {
    int dimension = recorder->scene->dimension;
    Knot knot = {.time = time};
    text_printf(&recorder->journal.events, "%s[%zu", before, ball);
    for (int i = 0; i < 2 * dimension; i++) {
        SCOPED(carom_number_clear) carom_number number;
        (i < dimension ? carom_run_position : carom_run_velocity)(recorder->run, ball,
                                                                  i % dimension, &number);
        journal_add(&recorder->journal, ",", &number);
        (i < dimension ? &knot.position : &knot.velocity)->at[i % dimension] = number.value;
    }
    text_add(&recorder->journal.events, "]");
    if (is_limit)
        summed_note(&recorder->summed, recorder->scene, (Span){ball, recorder->latest[ball], knot});
    recorder->latest[ball] = knot;
}

static void add_all_balls(Recorder *recorder, const char *kind, bool is_limit) {
    SCOPED(carom_number_clear) carom_number time;
    carom_run_time(recorder->run, &time);
    journal_open(&recorder->journal, kind, &time);
    text_add(&recorder->journal.events, ",\"balls\":[");
    for (size_t ball = 0; ball < recorder->scene->bodies.count; ball++)
        add_ball(recorder, ball ? "," : "", ball, time.value, is_limit);
    text_add(&recorder->journal.events, "]");
}

static void add_impulse(Journal *journal, const carom_collision *collision) {
    enum { NORMAL_DIGITS = 4 };
    const carom_number *normal = collision->normal;
    text_printf(&journal->events, ",\"number\":%lld,\"impact\":%lld", (long long)collision->number,
                (long long)collision->impact);
    json_add_doubles(&journal->events,
                     ",\"normal\":", (double[]){normal[0].value, normal[1].value, normal[2].value},
                     MAX_DIMENSION, NORMAL_DIGITS);
    journal_add(journal, ",\"impulse\":", &collision->impulse);
}

/* They tell the page how many times a falling ball has gone round a periodic box. */
static void add_velocities_before(Text *json, const carom_collision *collision) {
    for (int side = 0; side < 2; side++) {
        const carom_number *v = collision->before[side];
        json_add_doubles(json, side ? "," : ",\"before\":[",
                         (double[]){v[0].value, v[1].value, v[2].value}, MAX_DIMENSION, DBL_DIG);
    }
    text_add(json, "]");
}

static void on_collision(void *context, const carom_collision *collision) {
    Recorder *recorder = context;
    Journal *journal = &recorder->journal;
    const size_t *between = collision->between;
    journal_open(journal, collision->is_limit ? "limit" : "collision", &collision->time);
    if (!collision->is_limit)
        add_impulse(journal, collision);
    if (recorder->scene->curved && vec_largest(recorder->scene->period) > 0)
        add_velocities_before(&journal->events, collision);
    text_printf(&journal->events, ",\"between\":[%zu,%zu],\"balls\":[", between[0], between[1]);
    for (int side = 0; side < 2 && between[side] < recorder->scene->bodies.count; side++)
        add_ball(recorder, side ? "," : "", between[side], collision->time.value,
                 collision->is_limit);
    text_add(&journal->events, "]");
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
    options.on_sample = on_sample;
    options.on_progress = on_progress;
    return options;
}

static void add_names(Text *json, const carom_world *world, carom_law law) {
    bool units = carom_world_has_units(world);
    int dimension = carom_world_dimension(world);
    json_add_string(json, ",\"law\":", carom_law_name(law));
    for (size_t i = 0; carom_world_id(world, i); i++)
        json_add_string(json, i ? "," : ",\"objects\":[", carom_world_id(world, i));
    text_add(json, "],\"columns\":[");
    for (int i = 0; i < 2 * dimension; i++)
        text_printf(json, "%s[\"%s%c\",\"%s\"]", i ? "," : "", i < dimension ? "" : "v",
                    "xyz"[i % dimension], units ? (i < dimension ? "m" : "m/s") : "");
    text_add(json, "]");
}

bool record_balls(Text *json, carom_ending *ending, const Scene *scene, Pace pace,
                  carom_error *error) {
    const carom_world *world = scene->subject.world;
    SCOPED(recorder_clear)
    Recorder recorder = {scene, .pace = pace,
                         .latest = memory_new(scene->bodies.count, sizeof(Knot))};
    carom_run_options options = options_for(&recorder, &scene->subject);
    carom_run *run = recorder.run = carom_run_new(world, &options, error);
    if (!run)
        return false;
    add_all_balls(&recorder, "start", false);
    carom_status status = carom_run_advance(run);
    add_all_balls(&recorder, "end", status == CAROM_COLLAPSE);
    journal_end(ending, &recorder.journal, status, carom_run_reason(run));
    Trust trust = {options.bits ? 0 : options.digits, options.bits,
                   carom_run_get_stats(run).assumed};
    journal_write(json, &recorder.journal, ending, trust);
    add_names(json, world, options.law);
    summed_write(json, scene, &recorder.summed, carom_run_collisions(run));
    return true;
}
