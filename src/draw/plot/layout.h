/* A chart, laid out for a picture of one size. Only for files in `cairo_sources`. */
#ifndef CAROM_DRAW_PLOT_LAYOUT_H
#define CAROM_DRAW_PLOT_LAYOUT_H

#include "draw/canvas.h"
#include "draw/plot/chart.h"

/* One entry of a legend. With no curve, rule or shade, it is a remark. */
typedef struct Entry {
    const char *text;
    const Curve *curve;
    const Rule *rule;
    const Shade *shade;
    double x, y; /* from the top left corner of the legend */
} Entry;

/* A panel in its place. Its legend stands above it, where it can hide nothing. */
typedef struct Plate {
    const Subplot *panel;
    double left, top, width, height; /* of the space within the axes */
    double label_x;                  /* of the upward axis's label */
    Axis axes[2];
    bool labelled; /* across; or else the plate below has the same axis */
    LIST(Entry) legend;
    double legend_height; /* with the row of the rules' labels, which is under it */
    Dots *lines;          /* of each curve, in pixels, with what can't be seen left out */
} Plate;

typedef struct Layout {
    const Chart *chart;
    const Theme *theme;
    double em; /* the size of plain text, of which all other lengths are multiples */
    LIST(Plate) plates;
} Layout;

/* The size that suits the chart's panels. */
void layout_natural_size(int *width, int *height, const Chart *chart);

/* The canvas serves to measure text. For a film, lines keep the dots that pace them. */
void layout_init(Layout *layout, const Chart *chart, const Theme *theme, Canvas *canvas, bool film);
void layout_clear(Layout *layout);

/* Draws the curves as far as `when`, and all of them if that is infinite. */
void layout_paint(const Layout *layout, Canvas *canvas, double when);

static inline double plate_x(const Plate *plate, double share) {
    return plate->left + share * plate->width;
}

static inline double plate_y(const Plate *plate, double share) {
    return plate->top + (1 - share) * plate->height;
}

/* In pixels. Its x is NaN if it has no place. */
Dot plate_place(const Plate *plate, Dot dot);

/* legend.c */

/* Fills in the legend and its height, once the plate has its width and its axes. */
void legend_arrange(Plate *plate, const Layout *layout, Canvas *canvas);
void legend_paint(const Plate *plate, const Layout *layout, Canvas *canvas);

/* paint.c */

double numeral_width(Canvas *canvas, const Numeral *numeral, double em);
void stroke_rule(Canvas *canvas, const Layout *layout, const Rule *rule);

/* paint_marks.c */

/* Fills the present path. */
void fill_shade(Canvas *canvas, const Layout *layout, const Shade *shade);
void paint_shades(Canvas *canvas, const Layout *layout, const Plate *plate);
void paint_shade_notes(Canvas *canvas, const Layout *layout, const Plate *plate);
/* The height of the row that the labels of the rules need above the plate. */
double rule_labels_height(const Layout *layout, const Plate *plate);
void paint_rule_labels(Canvas *canvas, const Layout *layout, const Plate *plate);
void paint_marks(Canvas *canvas, const Layout *layout, const Plate *plate, double when);

#endif
