#include "draw/render.h"

#include "base/draft.h"
#include "base/quota.h"
#include "base/sized.h"
#include "draw/format.h"
#include "draw/page/page.h"
#include "draw/scene.h"

#if CAROM_HAS_CAIRO
#include "base/threads.h"
#include "draw/film/film.h"
#include "draw/picture.h"
#endif

/* The share of the work that is the first run. */
static const double SURVEYING = 0.3;

void carom_render_options_init(carom_render_options *options, size_t size) {
    carom_render_options defaults = {
        .trails = true, .caption = true, .azimuth = 30, .elevation = 20, .sound = true};
    sized_give(options, size, &defaults, sizeof defaults);
}

static bool is_pixels(int count) {
    return count == 0 || (count >= CAROM_MIN_PIXELS && count <= CAROM_MAX_PIXELS);
}

static bool check_options(const carom_render_options *options, Format format, carom_error *error) {
    if (!is_pixels(options->width) || !is_pixels(options->height))
        return error_set(error, "a picture's width and height must be from %d to %d pixels",
                         CAROM_MIN_PIXELS, CAROM_MAX_PIXELS);
    if (!isfinite(options->azimuth) || !(fabs(options->elevation) <= 90))
        return error_set(error, "the camera needs an azimuth, and an elevation from -90 to 90");
    if (!(options->duration >= 0 && options->duration <= CAROM_MAX_SECONDS))
        return error_set(error, "a film can last up to %d seconds", CAROM_MAX_SECONDS);
    if (options->fps < 0 || options->fps > CAROM_MAX_FPS)
        return error_set(error, "a film has 1 to %d frames a second", CAROM_MAX_FPS);
    if (!threads_check(options->threads, error))
        return false;
    if (!(format & FORMAT_FILMS) && (options->by_event || options->fps || options->duration > 0))
        return error_set(error, "a duration, a frame rate and going by event are for films, which "
                                "end in .gif, .mp4 or .webm");
    return true;
}

/* A film has two canvases at least, and a copy of each for the encoder. */
static bool check_memory(const carom_render_options *options, Format format, carom_error *error) {
    size_t width = (size_t)(options->width ? options->width : options->height);
    size_t height = options->height ? (size_t)options->height : width;
    size_t each = format & FORMAT_FILMS ? 11 : format == FORMAT_PNG ? 5 : 0;
    return meter_charge(&(Meter){0}, width * height * each, error) ||
           error_prefix(error, "a picture of that size");
}

/* Remembers that the caller asked to stop. */
typedef struct Watch {
    const carom_render_options *options;
    bool stopped;
} Watch;

static bool watch_progress(void *context, double share) {
    Watch *watch = context;
    const carom_render_options *options = watch->options;
    watch->stopped =
        watch->stopped || (options->on_progress && !options->on_progress(options->context, share));
    return !watch->stopped;
}

static bool write_file(Scene *scene, const char *path, Format format, Watch *watch,
                       carom_error *error) {
    Pace pace = {watch_progress, watch, SURVEYING, 1};
    if (format == FORMAT_HTML)
        return page_write(scene, path, watch->options, pace, error);
#if CAROM_HAS_CAIRO
    if (format & FORMAT_FILMS)
        return film_write(scene, path, format, watch->options, pace, error);
    if (format & FORMAT_STILLS)
        return still_write(scene, path, format, watch->options, error);
#endif
    return false;
}

static bool check_tools(const char *path, IGNORED Format format, carom_error *error) {
#if CAROM_HAS_CAIRO
    if ((format & FORMAT_FILMS) && !film_check(path, error))
        return false;
#endif
    return draft_check(path, error);
}

bool render_check(Format *format, const char *path, unsigned allowed,
                  const carom_render_options *options, carom_error *error) {
    return format_choose(format, path, allowed, error) && check_options(options, *format, error) &&
           check_memory(options, *format, error) && check_tools(path, *format, error);
}

bool carom_render(const carom_subject *subject, const char *path,
                  const carom_render_options *options, carom_ending *ending, carom_error *error) {
    carom_render_options chosen = carom_render_default_options();
    Watch watch = {&chosen, false};
    Format format = FORMAT_PNG;
    Scene *scene = NULL;
    if (sized_take(&chosen, options, error) &&
        render_check(&format, path, FORMAT_ALL, &chosen, error))
        scene = scene_new(subject, (Pace){watch_progress, &watch, 0, SURVEYING}, error);
    bool written = scene && !watch.stopped && write_file(scene, path, format, &watch, error);
    if (ending)
        *ending = scene ? scene->ending : (carom_ending){CAROM_DONE, ""};
    if (!written && watch.stopped) {
        error_interrupted(error);
        if (ending)
            ending->status = CAROM_INTERRUPTED;
    }
    scene_free(scene);
    return written;
}
