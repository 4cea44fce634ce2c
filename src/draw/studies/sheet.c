/* A sheet of the likeliest outcomes: one cell each, all to the same scale. */
#include "draw/bounds.h"
#include "draw/studies/studies.h"
#include "study/exploration.h"

/* In pens. */
static const double SIDE = 24, ABOVE = 78, BELOW = 44, GAP = 16, HEADING = 36, INSET = 14;
/* The longest arrow, as a share of the size of what a cell shows. */
static const double ARROW = 0.3;

enum { NATURAL_WIDTH = 1280, HIGHEST_CELL = 420, LONGEST_FRACTION = 15 };

typedef struct Cell {
    carom_outcome outcome;
    carom_run_options run;
    Scene *scene;
} Cell;

typedef struct Sheet {
    const Commission *commission;
    const carom_explore_summary *summary;
    Cell *cells;
    size_t count, columns;
    Box box;
    double arrow_time;
    double pen, cell_width, cell_height;
    int width, height;
} Sheet;

static bool fill_cell(Sheet *sheet, carom_exploration *exploration, size_t rank) {
    Cell *cell = &sheet->cells[rank];
    carom_exploration_outcome(exploration, rank, &cell->outcome);
    carom_run_free(cell->outcome.run);
    cell->outcome.run = NULL;
    cell->run = exploration->course.options;
    cell->run.law = CAROM_LAW_RANDOM;
    cell->run.order = *cell->outcome.order ? cell->outcome.order : NULL;
    carom_subject subject = {exploration->course.world, .run = &cell->run};
    cell->scene = commission_scene(sheet->commission, subject, rank, sheet->count);
    return cell->scene;
}

static void find_box(Sheet *sheet) {
    Box box = box_empty();
    Box bounds = box_empty();
    double fastest = 0;
    for (const Cell *cell = sheet->cells; cell < sheet->cells + sheet->count; cell++) {
        focus_on_collisions(&box, cell->scene);
        box_include(&bounds, box_corner(&cell->scene->bounds, 0), 0);
        box_include(&bounds, box_corner(&cell->scene->bounds, 7), 0);
        for (size_t i = 0; i < cell->scene->bodies.count; i++)
            if (!cell->scene->end.poses[i].gone)
                fastest = fmax(fastest, vec_length(cell->scene->end.poses[i].velocity));
    }
    double size = box_size(&box);
    sheet->arrow_time = fastest > 0 ? ARROW * fmin(size, box_size(&bounds) / 2) / fastest : 0;
    for (const Cell *cell = sheet->cells; cell < sheet->cells + sheet->count; cell++) {
        for (size_t i = 0; i < cell->scene->bodies.count; i++) {
            const Pose *pose = &cell->scene->end.poses[i];
            if (!pose->gone)
                box_include(&box, vec_addmul(pose->position, sheet->arrow_time, pose->velocity),
                            cell->scene->bodies.items[i].radius);
        }
    }
    sheet->box = focus_settle(box, &bounds, sheet->cells->scene->dimension);
}

static size_t rows_of(const Sheet *sheet, size_t columns) {
    return (sheet->count + columns - 1) / columns;
}

/* As many columns as make the sheet about as wide as a screen is, for its height. */
static void arrange(Sheet *sheet) {
    const carom_render_options *options = &sheet->commission->options;
    Camera camera = camera_new(sheet->cells->scene, options->azimuth, options->elevation);
    Vec extent = camera_extent(&camera, &sheet->box);
    double aspect = fmin(fmax(extent.at[1] / extent.at[0], 0.3), 1.5);
    double shape =
        options->width && options->height ? (double)options->width / options->height : 1.5;
    size_t columns = (size_t)fmax(round(sqrt((double)sheet->count * shape * (aspect + 0.1))), 1);
    size_t rows = rows_of(sheet, columns);
    rows -= sheet->count % rows != 0 && rows > 2 && sheet->count % (rows - 1) == 0;
    sheet->columns = (sheet->count + rows - 1) / rows;
    double across = (double)sheet->columns;
    sheet->width = options->width ? options->width : (int)fmax(NATURAL_WIDTH, 200 * across);
    sheet->pen = sheet->width / fmax(NATURAL_WIDTH, 200 * across);
    if (options->height)
        sheet->pen = fmin(sheet->pen, options->height / (ABOVE + BELOW + 120 * (double)rows));
    double pen = sheet->pen;
    sheet->cell_width = (sheet->width - (2 * SIDE + (across - 1) * GAP) * pen) / across;
    double around = (ABOVE + BELOW + (double)rows * (HEADING + GAP)) * pen;
    double natural = around + (double)rows * fmin(sheet->cell_width * aspect, HIGHEST_CELL * pen);
    sheet->height = options->height ? options->height : (int)fmin(ceil(natural), CAROM_MAX_PIXELS);
    sheet->cell_height = (sheet->height - around) / (double)rows;
}

static Panel frame_of(const Sheet *sheet, size_t rank) {
    size_t row = rank / sheet->columns;
    double pen = sheet->pen;
    return (Panel){SIDE * pen + (double)(rank % sheet->columns) * (sheet->cell_width + GAP * pen),
                   (ABOVE + HEADING) * pen +
                       (double)row * (sheet->cell_height + (HEADING + GAP) * pen),
                   sheet->cell_width, sheet->cell_height};
}

static Painter painter_of(const Sheet *sheet, Canvas *canvas, size_t rank) {
    Panel frame = frame_of(sheet, rank);
    double inset = INSET * sheet->pen;
    return painter_new(canvas, sheet->cells[rank].scene, &sheet->commission->options, &sheet->box,
                       (Panel){frame.x + inset, frame.y + inset, frame.width - 2 * inset,
                               frame.height - 2 * inset},
                       0.75 * sheet->pen);
}

/* The bar is full for the likeliest. */
static void paint_odds(const Sheet *sheet, const Painter *painter, size_t rank) {
    const carom_number *chance = &sheet->cells[rank].outcome.probability;
    Panel frame = frame_of(sheet, rank);
    Canvas *canvas = painter->canvas;
    double pen = sheet->pen;
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "%s%.3g%%", sheet->summary->unexplored.value > 0 ? "≥ " : "",
                100 * chance->value);
    Type type = {16 * pen, painter->theme->ink, .down = ALIGN_END, .bold = true};
    canvas_text(canvas, frame.x, frame.y - 14 * pen, text_string(&text), &type);
    if (chance->exact && strlen(chance->exact) <= LONGEST_FRACTION)
        canvas_text(canvas, frame.x + frame.width, frame.y - 14 * pen, chance->exact,
                    &(Type){13 * pen, painter->theme->muted, ALIGN_END, .down = ALIGN_END});
    cairo_rectangle(canvas->cr, frame.x, frame.y - 8 * pen,
                    frame.width * chance->value / sheet->cells->outcome.probability.value, 4 * pen);
    canvas_colour(canvas, palette_colour(0), 1);
    cairo_fill(canvas->cr);
}

static void paint_cell(const Sheet *sheet, Canvas *canvas, size_t rank) {
    const Scene *scene = sheet->cells[rank].scene;
    Painter painter = painter_of(sheet, canvas, rank);
    Panel frame = frame_of(sheet, rank);
    cairo_save(canvas->cr);
    cairo_rectangle(canvas->cr, frame.x, frame.y, frame.width, frame.height);
    cairo_clip(canvas->cr);
    canvas_colour(canvas, painter.theme->floor, 1);
    cairo_paint(canvas->cr);
    paint_ground(&painter, scene->end.time);
    for (size_t i = 0; i < scene->bodies.count; i++)
        paint_path(&painter, &scene->bodies.items[i].path, 0, scene->end.time,
                   (Stroke){painter_line_colour(&painter, i), 0.7, 1.6});
    paint_bodies(&painter, &scene->end);
    paint_front(&painter, scene->end.time);
    paint_arrows(&painter, &scene->end, sheet->arrow_time);
    cairo_restore(canvas->cr);
    paint_odds(sheet, &painter, rank);
}

static void describe(Text *title, Text *below, const Sheet *sheet) {
    const Scene *scene = sheet->cells->scene;
    size_t found = sheet->summary->count;
    bool whole = sheet->summary->status == CAROM_DONE;
    double share = 0;
    bool together = true;
    for (const Cell *cell = sheet->cells; cell < sheet->cells + sheet->count; cell++) {
        share += cell->outcome.probability.value;
        together = together && cell->scene->end.time == scene->end.time;
    }
    text_printf(title, "%s: ", scene->title);
    if (sheet->count < found)
        text_printf(title, "the %zu likeliest of ", sheet->count);
    text_printf(title, "%zu outcome%s%s", found, found == 1 ? "" : "s", whole ? "" : " found");
    text_add(below, together ? "At t = " : "Each at its own stop");
    if (together)
        scene_write_quantity(below, scene, scene->end.time, scene->end.time, "s");
    text_add(below, ", with paths, and arrows for velocities.");
    if (sheet->count < found || !whole)
        text_printf(below, " These have %.3g%% of the probability.", 100 * share);
    if (!whole)
        text_printf(below, " The search ended as '%s'.", carom_status_name(sheet->summary->status));
}

static bool paint_sheet(const Sheet *sheet) {
    const Commission *commission = sheet->commission;
    Painter painter = painter_of(sheet, NULL, 0);
    Canvas *canvas =
        canvas_new(commission->format, sheet->width, sheet->height, painter.theme->paper);
    double pen = sheet->pen;
    SCOPED(text_clear) Text title = {0};
    SCOPED(text_clear) Text below = {0};
    describe(&title, &below, sheet);
    Type type = {20 * pen, painter.theme->ink, .down = ALIGN_END, .bold = true,
                 .widest = sheet->width - 2 * SIDE * pen};
    canvas_text(canvas, SIDE * pen, 38 * pen, text_string(&title), &type);
    canvas_text(canvas, SIDE * pen, 62 * pen, text_string(&below),
                &(Type){15 * pen, painter.theme->muted, .down = ALIGN_END, .widest = type.widest});
    for (size_t rank = 0; rank < sheet->count; rank++)
        paint_cell(sheet, canvas, rank);
    painter.canvas = canvas;
    painter.pen = pen;
    paint_scale(&painter, SIDE * pen, sheet->height - 20 * pen);
    bool saved = canvas_save(canvas, commission->path, commission->error);
    canvas_free(canvas);
    return saved;
}

bool sheet_write(const Commission *commission, carom_exploration *exploration, size_t count) {
    Sheet sheet = {commission, carom_exploration_summary(exploration),
                   memory_new(count, sizeof(Cell)), .count = count};
    bool sound = true;
    for (size_t rank = 0; sound && rank < count; rank++)
        sound = fill_cell(&sheet, exploration, rank);
    if (sound) {
        find_box(&sheet);
        arrange(&sheet);
        sound = paint_sheet(&sheet);
    }
    for (size_t rank = 0; rank < count; rank++) {
        scene_free(sheet.cells[rank].scene);
        carom_outcome_clear(&sheet.cells[rank].outcome);
    }
    free(sheet.cells);
    return sound;
}
