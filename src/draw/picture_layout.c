/* The size of a picture, the place of the scene in it, and the lengths of trails and arrows. */
#include "draw/picture.h"

#include "draw/bounds.h"

/* In pens. */
static const double SIDE = 32, ABOVE = 70, BELOW = 62, NARROWEST = 640, LARGEST_RADIUS = 130;

/* As shares of the scene's size: a trail, the longest arrow, and the longest path that is short
 * enough to show whole. */
static const double TRAIL = 0.3, ARROW = 0.11, SHORT_PATH = 3;

/* In seconds of a film. */
static const double BRIEFEST_TRAIL = 0.06;

/* A still of so few balls has room for trails and paths that are this many times longer. */
enum { FEW = 3, ROOMIER = 40 };

/* The whole paths of more balls than this are a tangle. */
enum { MANY = 20 };

enum { WIDE = 1280, HIGH = 720, HIGHEST = 900, GIF_WIDE = 800, GIF_HIGHEST = 560 };

static double longest_path(const Scene *scene) {
    double longest = 0;
    for (size_t i = 0; i < scene->bodies.count; i++) {
        const Path *path = &scene->bodies.items[i].path;
        double length = 0;
        for (size_t j = 1; j < path->count; j++) {
            const Knot *knot = &path->items[j - 1];
            /* A parabola is longer than its chord by up to half its bend. */
            if (!knot[1].jump)
                length += hypot(vec_distance(knot[1].position, knot->position),
                                vec_length(path_bend(scene, knot)) / 2);
        }
        longest = fmax(longest, length);
    }
    return longest;
}

static double fastest_in(const Scene *scene, const Frame *frame) {
    double fastest = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        if (!frame->poses[i].gone)
            fastest = fmax(fastest, vec_length(frame->poses[i].velocity));
    return fastest;
}

/* A film's arrows keep one scale, which a brief burst of speed must not set. */
static void time_marks(Picture *picture, const Scene *scene) {
    double size = box_size(&scene->bounds);
    double length = longest_path(scene);
    double usual = length > 0 ? length / fabs(scene->recorded_until) : 0;
    double fastest = fastest_in(scene, &scene->end);
    if (!picture->still)
        fastest = fmax(fmax(fastest, fastest_in(scene, &scene->start)), 1.5 * usual);
    picture->arrow_time = fastest > 0 ? ARROW * size / fastest : 0;
    size *= picture->still && scene->subject.world && scene->bodies.count <= FEW ? ROOMIER : 1;
    bool brief = length <= SHORT_PATH * size && scene->bodies.count <= MANY;
    picture->whole_trails = scene->subject.system || (picture->still && brief);
    /* The more the paths overlap, the fainter each is. */
    double crowding = length / box_size(&scene->bounds) *
                      (picture->options.paths ? (double)scene->bodies.count : 1);
    picture->path_alpha = fmax(0.6 / sqrt(fmax(crowding / 60, 1)), 0.15);
    picture->trail_time = length > 0 ? scene->recorded_until * fmin(TRAIL * size / length, 1) : 0;
    /* A ball that goes far between two frames can still be followed. */
    double seconds = picture->options.duration > 0 ? picture->options.duration : FILM_SECONDS;
    if (!picture->still && !picture->options.by_event)
        picture->trail_time = fmax(picture->trail_time, scene->end.time * BRIEFEST_TRAIL / seconds);
    if (scene->subject.system)
        picture->trail_time = scene->recorded_until * (length > 0 ? fmin(size / length, 0.5) : 0);
}

/* A sphere is drawn whole where it crosses a side of a periodic box. */
static Box box_with_overhang(const Scene *scene) {
    Box box = scene->bounds;
    for (size_t i = 0; scene->dimension == MAX_DIMENSION && i < scene->bodies.count; i++) {
        for (int k = 0; k < MAX_DIMENSION; k++) {
            if (scene->period.at[k] > 0) {
                box.low[k] = fmin(box.low[k], -scene->bodies.items[i].radius);
                box.high[k] = scene->period.at[k] - box.low[k];
            }
        }
    }
    return box;
}

static Box box_with_arrows(const Picture *picture, const Scene *scene) {
    Box box = box_with_overhang(scene);
    for (size_t i = 0; picture->options.arrows && i < scene->bodies.count; i++) {
        const Pose *pose = &scene->end.poses[i];
        Vec edge = vec_addmul(pose->position, scene->bodies.items[i].radius,
                              vec_direction(pose->velocity));
        if (!pose->gone && scene->dimension == 2)
            box_include(&box, vec_addmul(edge, picture->arrow_time, pose->velocity), 0);
    }
    return box;
}

/* Text shrinks more slowly than the picture does, to stay legible. */
static double pen_for(double width, double height) {
    double share = fmax(width / WIDE, height / HIGHEST);
    return fmin(share < 1 ? fmax(sqrt(share), 0.3) : share, fmin(width / 400, height / 200));
}

static int pixels(double count) {
    return (int)fmin(fmax(round(count), CAROM_MIN_PIXELS), CAROM_MAX_PIXELS);
}

/* In pens: how wide the scene may be drawn before its largest body is overbearing. */
static double widest_for(const Scene *scene, double extent) {
    double radius = 0;
    for (size_t i = 0; i < scene->bodies.count; i++)
        radius = fmax(radius, scene->bodies.items[i].radius);
    return radius > 0 ? LARGEST_RADIUS * extent / radius : INFINITY;
}

/* Returns the pen. `margins` is in pens, and `aspect` is the scene's height over its width. */
static double settle_size(carom_render_options *o, Format format, Vec margins, double aspect,
                          double widest) {
    bool video = format == FORMAT_MP4 || format == FORMAT_WEBM;
    if (video && !o->width && !o->height) {
        o->width = WIDE;
        o->height = HIGH;
    }
    double width = o->width ? o->width : (format == FORMAT_GIF ? GIF_WIDE : WIDE);
    double height = format == FORMAT_GIF ? GIF_HIGHEST : HIGHEST;
    if (o->width || o->height) {
        height = o->height ? o->height : 1.25 * width;
        width = o->width ? width : 2.5 * height;
    }
    double pen = pen_for(o->width || !o->height ? width : height, o->height ? height : 0.7 * width);
    double room = fmin(width - margins.at[0] * pen, (height - margins.at[1] * pen) / aspect);
    if (!o->width && !o->height)
        room = fmin(room, widest * pen);
    if (!o->width)
        o->width = pixels(fmax(room + margins.at[0] * pen, o->caption ? NARROWEST * pen : 0));
    if (!o->height)
        o->height = pixels(room * aspect + margins.at[1] * pen);
    /* Video keeps its colours in blocks of two by two. */
    o->width += video && o->width % 2;
    o->height += video && o->height % 2;
    return pen;
}

Picture picture_new(const Scene *scene, const carom_render_options *options, Format format) {
    Picture picture = {.options = *options, .still = format & FORMAT_STILLS};
    carom_render_options *o = &picture.options;
    o->arrows = o->arrows || o->by_event;
    time_marks(&picture, scene);
    Box box = box_with_arrows(&picture, scene);
    Camera camera = camera_new(scene, o->azimuth, o->elevation);
    Vec extent = camera_extent(&camera, &box);
    double above = o->caption ? ABOVE : SIDE;
    Vec margins = {{2 * SIDE, above + (o->caption ? BELOW : SIDE), 0}};
    double pen = settle_size(o, format, margins, extent.at[1] / extent.at[0],
                             widest_for(scene, extent.at[0]));
    Panel panel = {SIDE * pen, above * pen, o->width - margins.at[0] * pen,
                   o->height - margins.at[1] * pen};
    picture.painter = painter_new(NULL, scene, o, &box, panel, pen);
    return picture;
}
