#include "draw/plot/layout.h"

#include <math.h>
#include <string.h>

enum { NATURAL_EM = 13, RETRACED_FROM = 4000 };

static size_t count_panels(const Chart *chart, bool aside) {
    size_t count = 0;
    for (size_t i = 0; i < chart->panels.count; i++)
        count += chart->panels.items[i].aside == aside;
    return count;
}

void layout_natural_size(int *width, int *height, const Chart *chart) {
    int aside = (int)count_panels(chart, true);
    int stacked = (int)count_panels(chart, false);
    *width = stacked == 0 ? 720 : aside > 0 ? 1280 : 960;
    *height = (int)fmin(fmax(fmax(stacked ? 540 : 680, 120 + 200 * stacked), 80 + 340 * aside),
                        CAROM_MAX_PIXELS);
}

static bool share_an_axis(const Plate *a, const Plate *b) {
    return !a->panel->square && !b->panel->square &&
           strcmp(a->panel->labels[ACROSS], b->panel->labels[ACROSS]) == 0;
}

static double label_room(const Layout *layout, const Plate *plate, int axis) {
    return axis == ACROSS ? plate->width / (6.5 * layout->em) : plate->height / (2.3 * layout->em);
}

static void make_square(const Layout *layout, Plate *plate) {
    Axis *axes = plate->axes;
    if (axes[ACROSS].log || axes[UPWARD].log)
        return;
    double pixel =
        fmax(axis_span(&axes[ACROSS]) / plate->width, axis_span(&axes[UPWARD]) / plate->height);
    axis_stretch(&axes[ACROSS], pixel * plate->width, plate->width / (4.5 * layout->em));
    axis_stretch(&axes[UPWARD], pixel * plate->height, plate->height / (4.5 * layout->em));
}

static void fit_axes(const Layout *layout, Plate *plates, size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        Extent across = {0};
        for (end = first; end == first || (end < count && !plates[end - 1].labelled); end++)
            subplot_extend(&across, plates[end].panel, ACROSS);
        for (Plate *plate = &plates[first]; plate < &plates[end]; plate++) {
            Extent upward = {0};
            subplot_extend(&upward, plate->panel, UPWARD);
            axis_fit(&plate->axes[ACROSS], &across, plates[first].panel->styles[ACROSS],
                     label_room(layout, plate, ACROSS));
            axis_fit(&plate->axes[UPWARD], &upward, plate->panel->styles[UPWARD],
                     label_room(layout, plate, UPWARD));
            if (plate->panel->square)
                make_square(layout, plate);
        }
    }
}

static double widest_label(const Layout *layout, const Plate *plates, size_t count,
                           Canvas *canvas) {
    double widest = layout->em;
    for (size_t i = 0; i < count; i++) {
        const Axis *axis = &plates[i].axes[UPWARD];
        for (size_t k = 0; k < axis->tick_count; k++)
            widest = fmax(widest, numeral_width(canvas, &axis->ticks[k].label, layout->em));
    }
    return widest;
}

static double room_below(const Layout *layout, const Plate *plate) {
    return (plate->labelled ? 3.8 : 0.7) * layout->em;
}

/* Labels decide the margins, and the margins how many labels fit; three rounds settle that. */
static void arrange_column(const Layout *layout, Plate *plates, size_t count, double left,
                           double right, Canvas *canvas) {
    double em = layout->em;
    double top = (layout->chart->subtitle ? 4.2 : layout->chart->title ? 2.9 : 0.6) * em;
    for (size_t i = 0; i < count; i++)
        plates[i].labelled = i + 1 == count || !share_an_axis(&plates[i], &plates[i + 1]);
    for (int round = 0; round < 3; round++) {
        double inner = floor(left + 3.2 * em + widest_label(layout, plates, count, canvas));
        double spare = canvas->height - top - 0.3 * em;
        for (Plate *plate = plates; plate < plates + count; plate++) {
            plate->label_x = left + 1.4 * em;
            plate->left = inner + 0.5;
            plate->width = floor(fmax(right - 1.6 * em - inner, em));
            legend_arrange(plate, layout, canvas);
            spare -= plate->legend_height + room_below(layout, plate);
        }
        double y = top;
        for (Plate *plate = plates; plate < plates + count; plate++) {
            plate->top = floor(y + plate->legend_height) + 0.5;
            plate->height = floor(fmax(spare / (double)count, em));
            y += plate->legend_height + plate->height + room_below(layout, plate);
        }
        fit_axes(layout, plates, count);
    }
}

/* A line to the place of 0 on a log axis would cross values that the data never takes. */
static bool is_apart(const Axis *axis, double a, double b) {
    return axis->log && (a == 0) != (b == 0);
}

/* What a window cuts off must not run on into the strip that is set apart for 0. */
static bool is_among_zeros(const Axis *axis, double value) {
    return axis->zero_room > 0 && value > 0 && axis_share(axis, value) < 0.75 * axis->zero_room;
}

Dot plate_place(const Plate *plate, Dot dot) {
    double x = plate_x(plate, axis_share(&plate->axes[ACROSS], dot.x));
    double y = plate_y(plate, axis_share(&plate->axes[UPWARD], dot.y));
    return (Dot){isnan(y) ? NAN : x, y, dot.when};
}

/* A backdrop may reach past the end of Cairo's fixed point, and such a side of it is left out. */
enum { FURTHEST_PIXEL = 1 << 22 };

static Dots project(const Plate *plate, const Curve *curve) {
    const Axis *axes = plate->axes;
    Dots shown = {.items = memory_new(curve->dots.count, sizeof(Dot)), .count = curve->dots.count};
    for (size_t i = 0; i < shown.count; i++)
        shown.items[i] = curve->dots.items[i];
    if (curve->sweep != SWEEP_NONE && (double)shown.count > 4 * plate->width)
        dots_thin(&shown, curve->sweep, plate->width);
    Dots line = {0};
    for (size_t i = 0; i < shown.count; i++) {
        Dot dot = shown.items[i];
        if (i > 0 && (is_apart(&axes[ACROSS], shown.items[i - 1].x, dot.x) ||
                      is_apart(&axes[UPWARD], shown.items[i - 1].y, dot.y)))
            LIST_PUSH(line, (Dot){NAN, NAN, dot.when});
        Dot pixel = plate_place(plate, dot);
        pixel.x = fmax(fabs(pixel.x), fabs(pixel.y)) < FURTHEST_PIXEL ? pixel.x : NAN;
        LIST_PUSH(line, is_among_zeros(&axes[UPWARD], dot.y) ? (Dot){NAN, NAN, dot.when} : pixel);
    }
    free(shown.items);
    return line;
}

/* The last curve lies on top, so it is the first to claim its pixels. In a film it may come
 * to them later than another, so there each curve has them all. */
static void draw_up_lines(Plate *plate, const Canvas *canvas, bool film) {
    size_t count = plate->panel->curves.count;
    size_t crowd = (size_t)(film ? 10 : 1) * RETRACED_FROM;
    Inked inked = {memory_new((size_t)canvas->width * (size_t)canvas->height, sizeof(bool)),
                   canvas->width, canvas->height};
    plate->lines = memory_new(count, sizeof *plate->lines);
    for (size_t i = count; i-- > 0;) {
        const Curve *curve = &plate->panel->curves.items[i];
        Dots *line = &plate->lines[i];
        *line = project(plate, curve);
        if (!film || line->count > crowd)
            dots_straighten(line, 0.05);
        if (curve->sweep == SWEEP_NONE && !curve->backdrop && line->count > crowd)
            dots_drop_retraced(line, &inked);
        if (film)
            memset(inked.pixels, 0, (size_t)inked.width * (size_t)inked.height * sizeof(bool));
    }
    free(inked.pixels);
}

void layout_init(Layout *layout, const Chart *chart, const Theme *theme, Canvas *canvas,
                 bool film) {
    int width = 0;
    int height = 0;
    layout_natural_size(&width, &height, chart);
    double zoom = fmin((double)canvas->width / width, (double)canvas->height / height);
    *layout = (Layout){chart, theme, .em = NATURAL_EM * (zoom < 1 ? sqrt(zoom) : zoom)};
    for (int aside = 1; aside >= 0; aside--)
        for (size_t i = 0; i < chart->panels.count; i++)
            if (chart->panels.items[i].aside == aside)
                LIST_PUSH(layout->plates, (Plate){.panel = &chart->panels.items[i]});
    size_t aside = count_panels(chart, true);
    size_t stacked = layout->plates.count - aside;
    double divide = canvas->width * (aside == 0 ? 0 : stacked == 0 ? 1 : 0.42);
    arrange_column(layout, layout->plates.items, aside, 0, divide, canvas);
    arrange_column(layout, layout->plates.items + aside, stacked, divide, canvas->width, canvas);
    for (size_t i = 0; i < layout->plates.count; i++)
        draw_up_lines(&layout->plates.items[i], canvas, film);
}

void layout_clear(Layout *layout) {
    for (size_t i = 0; i < layout->plates.count; i++) {
        Plate *plate = &layout->plates.items[i];
        for (size_t c = 0; c < plate->panel->curves.count; c++)
            free(plate->lines[c].items);
        free(plate->lines);
        free(plate->legend.items);
    }
    free(layout->plates.items);
}
