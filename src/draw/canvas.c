#include "draw/canvas.h"

#include "base/draft.h"
#include "base/memory.h"
#include "draw/lettering.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <math.h>
#include <string.h>

#define FONT "DejaVu Sans"

/* The height of the font's capitals, over its size. */
static const double CAPITAL = 0.73;

static cairo_status_t collect(void *bytes, const unsigned char *more, unsigned length) {
    text_add_bytes(bytes, (const char *)more, length);
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *surface_for(Canvas *canvas) {
    int width = canvas->width;
    int height = canvas->height;
    if (canvas->format == FORMAT_PDF)
        return cairo_pdf_surface_create_for_stream(collect, &canvas->bytes, width, height);
    if (canvas->format != FORMAT_SVG)
        return cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_surface_t *svg =
        cairo_svg_surface_create_for_stream(collect, &canvas->bytes, width, height);
    cairo_svg_surface_set_document_unit(svg, CAIRO_SVG_UNIT_PX);
    return svg;
}

Canvas *canvas_new(Format format, int width, int height, Colour paper) {
    Canvas *canvas = memory_new(1, sizeof *canvas);
    *canvas = (Canvas){.format = format, .width = width, .height = height};
    cairo_surface_t *surface = surface_for(canvas);
    canvas->cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    /* Without hinting, text has the same width in every format and at every scale. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(canvas->cr, options);
    cairo_font_options_destroy(options);
    cairo_set_line_cap(canvas->cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(canvas->cr, CAIRO_LINE_JOIN_ROUND);
    canvas_colour(canvas, paper, 1);
    cairo_paint(canvas->cr);
    return canvas;
}

void canvas_free(Canvas *canvas) {
    if (!canvas)
        return;
    cairo_destroy(canvas->cr);
    text_clear(&canvas->bytes);
    text_clear(&canvas->words);
    free(canvas);
}

/* Cairo would write text as outlines, which can't be searched or edited. */
static void add_words(Canvas *canvas) {
    const char *end = strstr(text_string(&canvas->bytes), "</svg>");
    if (!end)
        return;
    canvas->bytes.length = (size_t)(end - canvas->bytes.chars);
    text_printf(&canvas->bytes,
                "<g font-family=\"" FONT ", Verdana, sans-serif\" xml:space=\"preserve\">\n"
                "%s</g>\n</svg>\n",
                text_string(&canvas->words));
}

bool canvas_save(Canvas *canvas, const char *path, carom_error *error) {
    cairo_surface_t *surface = cairo_get_target(canvas->cr);
    cairo_status_t status = cairo_status(canvas->cr);
    if (!status && canvas->format == FORMAT_PNG)
        status = cairo_surface_write_to_png_stream(surface, collect, &canvas->bytes);
    cairo_surface_finish(surface);
    if (!status)
        status = cairo_surface_status(surface);
    if (status)
        return error_set(error, "can't draw %.800s: %s", path, cairo_status_to_string(status));
    if (canvas->format == FORMAT_SVG)
        add_words(canvas);
    return draft_write(path, canvas->bytes.chars, canvas->bytes.length, error);
}

void canvas_colour(Canvas *canvas, Colour colour, double alpha) {
    cairo_set_source_rgba(canvas->cr, colour_channel(colour, 0), colour_channel(colour, 1),
                          colour_channel(colour, 2), alpha);
}

static double advance_of(Canvas *canvas, const Text *line) {
    cairo_text_extents_t extents;
    cairo_text_extents(canvas->cr, text_string(line), &extents);
    return extents.x_advance;
}

/* Selects the font, sets `line` to what will be shown, and returns its width. */
static double typeset(Text *line, Canvas *canvas, const char *text, const Type *type) {
    cairo_select_font_face(canvas->cr, FONT, CAIRO_FONT_SLANT_NORMAL,
                           type->bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas->cr, type->size);
    lettering_add(line, text);
    double width = advance_of(canvas, line);
    for (size_t kept = line->length; type->widest > 0 && width > type->widest && kept > 0;) {
        kept = (size_t)fmin((double)kept - 1, (double)kept * type->widest / width + 3);
        while (kept > 0 && (line->chars[kept] & 0xc0) == 0x80)
            kept--;
        line->length = kept;
        text_add(line, "…");
        width = advance_of(canvas, line);
    }
    return width;
}

double canvas_text_width(Canvas *canvas, const char *text, const Type *type) {
    SCOPED(text_clear) Text line = {0};
    return typeset(&line, canvas, text, type);
}

/* A number with no decimal point, whose look would depend on the locale. */
static void add_number(Text *out, double x, const char *after) {
    text_printf(out, "%.0fe-3%s", 1000 * x + 0.0, after);
}

static void add_element(Canvas *canvas, const Text *line, const Type *type) {
    static const char *const anchors[] = {"start", "middle", "end"};
    cairo_matrix_t m;
    cairo_get_matrix(canvas->cr, &m);
    const double entries[] = {m.xx, m.yx, m.xy, m.yy, m.x0, m.y0};
    Text *out = &canvas->words;
    text_add(out, "<text transform=\"matrix(");
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        add_number(out, entries[i], i + 1 < COUNT_OF(entries) ? " " : ")\" font-size=\"");
    add_number(out, type->size, "\"");
    text_printf(out, " fill=\"#%06x\" text-anchor=\"%s\"%s>", (unsigned)type->colour,
                anchors[type->across], type->bold ? " font-weight=\"bold\"" : "");
    lettering_add_markup(out, text_string(line));
    text_add(out, "</text>\n");
}

void canvas_text(Canvas *canvas, double x, double y, const char *text, const Type *type) {
    cairo_t *cr = canvas->cr;
    if (!isfinite(x) || !isfinite(y))
        return;
    SCOPED(text_clear) Text line = {0};
    cairo_save(cr);
    double width = typeset(&line, canvas, text, type);
    cairo_translate(cr, x, y);
    cairo_rotate(cr, type->angle);
    cairo_translate(cr, 0, CAPITAL * type->size * (ALIGN_END - type->down) / 2);
    if (canvas->format == FORMAT_SVG) {
        add_element(canvas, &line, type);
    } else {
        canvas_colour(canvas, type->colour, 1);
        cairo_move_to(cr, -width * type->across / 2, 0);
        cairo_show_text(cr, text_string(&line));
    }
    cairo_new_path(cr);
    cairo_restore(cr);
}
