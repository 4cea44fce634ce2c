/* A run computes every bounce up to a sample. So another run, with a sample just before each limit,
 * finds those that the first one summed. Only the picture uses them. */
#include "draw/page/summed.h"

#include "draw/page/record.h"
#include "draw/survey.h"

#include <float.h>

/* Past this many, what is left of each span is drawn as a chord. */
enum { MOST_BOUNCES = 50000 };
static const double UNSEEN = 0x1p-24;    /* of the scene's size */
static const double LEFT_OVER = 0x1p-14; /* of a span's time */

typedef struct Filler {
    const Scene *scene;
    const Spans *spans; /* by ball, and then by time */
    size_t *next;       /* for each ball, the first of its spans that is not yet over */
    Text *rows;         /* for each ball */
    carom_run *run;
} Filler;

/* The bounces stray from the chord by about the change of velocity times the time, at most. */
void summed_note(Spans *spans, const Scene *scene, Span span) {
    double size = 0;
    for (int k = 0; k < scene->dimension; k++)
        size = fmax(size, scene->bounds.high[k] - scene->bounds.low[k]);
    if (vec_distance(span.from.velocity, span.to.velocity) * (span.to.time - span.from.time) >
        UNSEEN * size)
        LIST_PUSH(*spans, span);
}

static int by_ball(const void *a, const void *b) {
    const Span *first = a;
    const Span *second = b;
    if (first->ball != second->ball)
        return first->ball < second->ball ? -1 : 1;
    return (first->to.time > second->to.time) - (first->to.time < second->to.time);
}

static bool is_in_span(Filler *filler, size_t ball, double time) {
    for (; filler->next[ball] < filler->spans->count; filler->next[ball]++) {
        const Span *span = &filler->spans->items[filler->next[ball]];
        if (span->ball != ball || time < span->to.time)
            return span->ball == ball && time > span->from.time;
    }
    return false;
}

static void on_collision(void *context, const carom_collision *collision) {
    Filler *filler = context;
    const Scene *scene = filler->scene;
    for (int side = 0; side < 2 && collision->between[side] < scene->bodies.count; side++) {
        size_t ball = collision->between[side];
        Knot knot = {.time = collision->time.value};
        if (collision->is_limit || collision->is_pocket || !is_in_span(filler, ball, knot.time))
            continue;
        knot.position = collision_centre(scene, filler->run, collision, side);
        for (int k = 0; k < scene->dimension; k++)
            knot.velocity.at[k] = collision->after[side][k].value;
        record_knot(&filler->rows[ball], filler->rows[ball].length ? "," : "", &knot,
                    scene->dimension, DBL_DIG);
    }
}

static void fill(Filler *filler, int64_t collisions) {
    const Scene *scene = filler->scene;
    size_t count = filler->spans->count;
    char **times = memory_new(count, sizeof *times);
    size_t last = 0;
    double latest = 0;
    for (size_t i = count; i-- > 0;) {
        const Span *span = &filler->spans->items[i];
        double time = span->to.time - LEFT_OVER * (span->to.time - span->from.time);
        Text text = {0};
        json_add_double(&text, "", time, DBL_DECIMAL_DIG);
        text_add(&text, scene->has_units ? " [s]" : "");
        times[i] = text_take(&text);
        filler->next[span->ball] = i;
        last = time >= latest ? i : last;
        latest = fmax(latest, time);
    }
    carom_run_options options = subject_run_options(&scene->subject);
    options.digits = DBL_DECIMAL_DIG;
    options.unwrapped = true;
    options.at = (const char *const *)times;
    options.at_count = count;
    options.until = times[last];
    options.events = collisions + MOST_BOUNCES;
    options.context = filler;
    options.on_collision = on_collision;
    carom_run *run = filler->run = carom_run_new(scene->subject.world, &options, NULL);
    if (run)
        carom_run_advance(run);
    carom_run_free(run);
    for (size_t i = 0; i < count; i++)
        free(times[i]);
    free(times);
}

void summed_write(Text *json, const Scene *scene, Spans *spans, int64_t collisions) {
    size_t balls = scene->bodies.count;
    Filler filler = {scene, spans, memory_new(balls, sizeof(size_t)),
                     .rows = memory_new(balls, sizeof(Text))};
    if (spans->count > 0) {
        qsort(spans->items, spans->count, sizeof(Span), by_ball);
        fill(&filler, collisions);
    }
    text_add(json, ",\"knots\":[");
    for (size_t ball = 0; ball < balls; ball++) {
        text_printf(json, "%s[%s]", ball ? "," : "", text_string(&filler.rows[ball]));
        text_clear(&filler.rows[ball]);
    }
    text_add(json, "]");
    free(filler.rows);
    free(filler.next);
}
