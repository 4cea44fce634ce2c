/* The fan of paths of a sampling. Its first runs are a fair sample of all, so the ink is densest
 * where paths are likeliest. */
#include "draw/bounds.h"
#include "draw/period.h"
#include "draw/studies/studies.h"
#include "study/sample_course.h"
#include "world/rounding.h"

#include <inttypes.h>

/* No run is added once there are so many knots, which bounds the time and the size of the file. */
enum { MOST_KNOTS = 20000 };

/* So many runs are compared, at so many times, to find when their spread passes this share of the
 * world's size. */
enum { SCOUTS = 4, STEPS = 1000 };
static const double MIXED = 0.2;

typedef struct Strand {
    size_t body;
    Path path;
} Strand;

typedef struct Fan {
    const Commission *commission;
    carom_sampling *sampling;
    size_t most;  /* runs */
    double cut;   /* the time at which the paths end; or 0 if they are whole */
    Scene *scene; /* of the world with nothing varied */
    LIST(Strand) strands;
    size_t runs, knots;
    Box box, bounds;
} Fan;

/* Of run number `run`, up to the cut if there is one. Its world may not outlast the next call. */
static Scene *scene_of_run(const Fan *fan, size_t run, size_t step) {
    Course course;
    if (!sampling_course(&course, &(int64_t){0}, fan->sampling, (int64_t)run,
                         fan->commission->error))
        return NULL;
    carom_run_options *options = &course.options;
    SCOPED(text_clear) Text cut = {0};
    options->law = CAROM_LAW_RANDOM;
    if (fan->cut > 0) {
        text_add_double(&cut, fan->cut, false);
        options->events =
            options->until || options->events >= 0 ? options->events : course.world->events;
        options->until = text_string(&cut);
    }
    return commission_scene(fan->commission, (carom_subject){course.world, .run = options}, step,
                            fan->most + SCOUTS + 1);
}

/* The root mean square distance of a ball from its place in the first of these runs. */
static double spread_at(Scene *const *scenes, size_t count, double time) {
    double sum = 0;
    size_t balls = scenes[0]->bodies.count;
    for (size_t run = 1; run < count; run++)
        for (size_t i = 0; i < balls; i++)
            sum +=
                pow(vec_distance(
                        path_pose(scenes[0], &scenes[0]->bodies.items[i].path, time).position,
                        path_pose(scenes[run], &scenes[run]->bodies.items[i].path, time).position),
                    2);
    return sqrt(sum / (double)(balls * (count - 1)));
}

/* Once runs have nothing in common, more of their paths would only cover the fan, unless they
 * hardly bend, or most end in pockets. The cut is at a time of two digits. */
static bool find_cut(Fan *fan) {
    Scene *scouts[SCOUTS] = {0};
    size_t count = 0;
    double end = INFINITY;
    for (; count < SCOUTS && (scouts[count] = scene_of_run(fan, count + 1, count + 1)); count++)
        end = fmin(end, scouts[count]->recorded_until);
    for (int step = 1; count == SCOUTS && fan->cut == 0 && step < 0.7 * STEPS; step++) {
        double time = end * step / STEPS;
        if (spread_at(scouts, count, time) > MIXED * box_size(&scouts[0]->bounds)) {
            double unit = pow(10, floor(log10(time)) - 1);
            fan->cut = ceil(time / unit) * unit;
        }
    }
    if (count == SCOUTS && (scouts[0]->hits.count - scene_hits_until(scouts[0], fan->cut) <
                                2 * scouts[0]->bodies.count ||
                            2 * scouts[0]->end.pocketed > scouts[0]->bodies.count))
        fan->cut = 0;
    for (size_t i = 0; i < count; i++)
        scene_free(scouts[i]);
    return count == SCOUTS;
}

static bool add_run(Fan *fan) {
    Scene *scene = scene_of_run(fan, fan->runs + 1, fan->runs + SCOUTS + 1);
    if (!scene)
        return false;
    focus_on_collisions(&fan->box, scene);
    box_include(&fan->bounds, box_corner(&scene->bounds, 0), 0);
    box_include(&fan->bounds, box_corner(&scene->bounds, 7), 0);
    for (size_t i = 0; i < scene->bodies.count; i++) {
        Path *path = &scene->bodies.items[i].path;
        fan->knots += path->count;
        LIST_PUSH(fan->strands, (Strand){i, *path});
        *path = (Path){0};
    }
    fan->runs++;
    scene_free(scene);
    return true;
}

static void paint_strands(const Fan *fan, const Painter *painter) {
    double alpha = fmin(fmax(2.2 / sqrt((double)fan->runs), 0.1), 0.8);
    cairo_t *cr = painter->canvas->cr;
    for (const Strand *strand = fan->strands.items; strand < LIST_END(fan->strands); strand++) {
        const Knot *last = &strand->path.items[strand->path.count - 1];
        Colour colour = painter_line_colour(painter, strand->body);
        Vec end = camera_project(&painter->camera, period_wrap(fan->scene, last->position));
        paint_path(painter, &strand->path, 0, last->time, (Stroke){colour, alpha, 1.2});
        cairo_arc(cr, end.at[0], end.at[1], 2.2 * painter->pen, 0, 2 * M_PI);
        canvas_colour(painter->canvas, colour, fmin(3 * alpha, 1));
        cairo_fill(cr);
    }
}

static void paint_caption(const Fan *fan, const Painter *painter, int64_t runs) {
    const Panel *panel = &painter->panel;
    double pen = painter->pen;
    double foot = painter->canvas->height - 18 * pen;
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "%s: the paths of ", fan->scene->title);
    if ((int64_t)fan->runs < runs)
        text_printf(&text, "%zu of ", fan->runs);
    text_printf(&text, "%" PRId64 " run%s", runs, runs == 1 ? "" : "s");
    if (fan->cut > 0) {
        text_add(&text, ", to t = ");
        scene_write_quantity(&text, fan->scene, fan->cut, fan->cut, "s");
    }
    canvas_text(painter->canvas, panel->x, 38 * pen, text_string(&text),
                &(Type){20 * pen, painter->theme->ink, .down = ALIGN_END, .bold = true,
                        .widest = panel->width});
    canvas_text(painter->canvas, panel->x + panel->width, foot,
                "rings: the start · dots: where each path ends",
                &(Type){15 * pen, painter->theme->muted, ALIGN_END, ALIGN_END,
                        .widest = 0.8 * panel->width - 70 * pen});
    paint_scale(painter, panel->x, foot);
}

static bool paint_fan(Fan *fan, int64_t runs) {
    const Commission *commission = fan->commission;
    Scene *scene = fan->scene;
    carom_render_options options = commission->options;
    options.arrows = false;
    options.caption = true;
    scene->bounds = focus_settle(fan->box, &fan->bounds, scene->dimension);
    Picture picture = picture_new(scene, &options, commission->format);
    Painter *painter = &picture.painter;
    Canvas *canvas = canvas_new(commission->format, picture.options.width, picture.options.height,
                                painter->theme->paper);
    painter->canvas = canvas;
    paint_ground(painter, 0);
    cairo_save(canvas->cr);
    cairo_rectangle(canvas->cr, painter->panel.x, painter->panel.y, painter->panel.width,
                    painter->panel.height);
    cairo_clip(canvas->cr);
    paint_strands(fan, painter);
    for (size_t i = 0; i < scene->bodies.count; i++)
        paint_ring(painter, i, scene->start.poses[i].position, -1,
                   (Stroke){painter_line_colour(painter, i), 1, 2});
    cairo_restore(canvas->cr);
    paint_front(painter, 0);
    paint_caption(fan, painter, runs);
    bool saved = canvas_save(canvas, commission->path, commission->error);
    canvas_free(canvas);
    return saved;
}

bool fan_write(const Commission *commission, carom_sampling *sampling) {
    int64_t runs = carom_sampling_finish(sampling)->runs;
    if (runs == 0)
        return error_set(commission->error, "%s: there is no run to draw", commission->path);
    const carom_world *world = carom_sampling_world(sampling);
    size_t most = runs < CAROM_MAX_FAN ? (size_t)runs : CAROM_MAX_FAN;
    carom_run_options start = carom_run_default_options(world);
    start.until = "0";
    Fan fan = {commission, sampling, most, .box = box_empty(), .bounds = box_empty()};
    fan.scene =
        commission_scene(commission, (carom_subject){world, .run = &start}, 0, most + SCOUTS + 1);
    bool sound = fan.scene && (most < SCOUTS || find_cut(&fan));
    while (sound && fan.runs < most && fan.knots < MOST_KNOTS)
        sound = add_run(&fan);
    sound = sound && paint_fan(&fan, runs);
    for (size_t i = 0; i < fan.strands.count; i++)
        free(fan.strands.items[i].path.items);
    free(fan.strands.items);
    scene_free(fan.scene);
    return sound;
}
