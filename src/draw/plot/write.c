/* From a chart to a file. */
#include "draw/plot/chart.h"
#include "draw/render.h"

#if CAROM_HAS_CAIRO
#include "draw/film/encoder.h"
#include "draw/film/extras.h"
#include "draw/film/film.h"
#include "draw/film/negative.h"
#include "draw/plot/layout.h"
#endif

bool chart_check(Format *format, const char *path, const carom_plot_options *options,
                 carom_error *error) {
    carom_render_options same = carom_render_default_options();
    same.width = options->width;
    same.height = options->height;
    same.duration = options->duration;
    same.fps = options->fps;
    return render_check(format, path, FORMAT_STILLS | FORMAT_FILMS, &same, error);
}

#if CAROM_HAS_CAIRO

enum { SECONDS = 10 };

/* Video keeps its colours in blocks of two by two. */
static int side_of(double pixels, Format format) {
    int side = (int)fmin(fmax(round(pixels), CAROM_MIN_PIXELS), CAROM_MAX_PIXELS);
    return side + ((format & (FORMAT_MP4 | FORMAT_WEBM)) && side % 2);
}

static Canvas *canvas_for(const Chart *chart, Format format, const carom_plot_options *options,
                          const Theme *theme) {
    int width = 0;
    int height = 0;
    layout_natural_size(&width, &height, chart);
    double zoom = options->width    ? (double)options->width / width
                  : options->height ? (double)options->height / height
                                    : 1;
    return canvas_new(format, side_of(zoom * width, format),
                      side_of(options->height ? options->height : zoom * height, format),
                      theme->paper);
}

static void choose_swatches(Encoding *encoding, const Layout *layout) {
    LIST(Colour) colours = {0};
    for (size_t i = 0; i < layout->plates.count; i++)
        for (size_t c = 0; c < layout->plates.items[i].panel->curves.count; c++)
            LIST_PUSH(colours, layout->plates.items[i].panel->curves.items[c].colour);
    swatches_choose_for_lines(encoding, layout->theme, colours.items, colours.count);
    free(colours.items);
}

static bool shoot(const Layout *layout, Canvas *canvas, Encoder *encoder, size_t frames,
                  Pace pace) {
    SCOPED(negative_clear) Negative negative;
    negative_init(&negative, encoder->encoding);
    for (size_t i = 0; i < frames; i++) {
        double when = frames > 1 ? (double)i / (double)(frames - 1) : 1;
        canvas_colour(canvas, layout->theme->paper, 1);
        cairo_paint(canvas->cr);
        layout_paint(layout, canvas, when);
        negative_take(&negative, canvas);
        if (cairo_status(canvas->cr) != CAIRO_STATUS_SUCCESS ||
            !encoder_feed(encoder, negative.bytes, negative.length) || !pace_report(&pace, when))
            return false;
    }
    return true;
}

static bool write_film(const Layout *layout, Canvas *canvas, const char *path,
                       const carom_plot_options *options, carom_error *error) {
    Encoding encoding = {canvas->format, canvas->width, canvas->height, options->fps,
                         .sound = NULL};
    if (!film_choose_rate(&encoding.fps, encoding.format, error))
        return false;
    double frames = round((options->duration > 0 ? options->duration : SECONDS) * encoding.fps);
    Pace pace = {options->on_progress, options->context, 0, 1};
    if (encoding.format == FORMAT_GIF)
        choose_swatches(&encoding, layout);
    Encoder encoder;
    return encoder_open(&encoder, path, &encoding, error) &&
           encoder_close(&encoder, shoot(layout, canvas, &encoder, (size_t)fmax(frames, 1), pace),
                         error);
}

bool chart_write(const Chart *chart, Format format, const char *path,
                 const carom_plot_options *options, carom_error *error) {
    const Theme *theme = options->dark ? &THEME_DARK : &THEME_LIGHT;
    Canvas *canvas = canvas_for(chart, format, options, theme);
    bool film = format & FORMAT_FILMS;
    SCOPED(layout_clear) Layout layout;
    layout_init(&layout, chart, theme, canvas, film);
    if (!film)
        layout_paint(&layout, canvas, INFINITY);
    bool written =
        film ? write_film(&layout, canvas, path, options, error) : canvas_save(canvas, path, error);
    canvas_free(canvas);
    return written;
}

#else

/* Without Cairo the check refuses every ending, and says why. */
bool chart_write(IGNORED const Chart *chart, Format format, const char *path,
                 const carom_plot_options *options, carom_error *error) {
    return chart_check(&format, path, options, error);
}

#endif
