/* Markowitz's rule with a threshold, on an equilibrated copy of the matrix. */
#include "hamilton/taylor/pivots.h"

#include <math.h>
#include <string.h>

/* A pivot is at least this share of the largest entry left, which bounds its multipliers. */
static const double THRESHOLD = 1.0 / 16;
/* A plan serves until a multiplier has grown to this. */
static const double LARGEST_MULTIPLIER = 64;
enum { MAX_UPDATES = 50000000 };

typedef struct Cell {
    uint32_t column;
    Slot cell;
    double value;
} Cell;

typedef struct Line {
    LIST(Cell) cells; /* in the columns that are left */
    double scale;
    uint32_t column_height; /* cells left in the column of the same number */
    uint32_t depth;         /* the longest chain of links that leads to it */
    bool done;
    bool column_done;
} Line;

typedef struct Elimination {
    Plan *plan;
    Line *lines;
    size_t size;
    size_t free_count; /* the rows and columns before the constraints */
} Elimination;

static void add_cell(Elimination *work, size_t row, Cell cell) {
    LIST_PUSH(work->lines[row].cells, cell);
    work->lines[cell.column].column_height++;
}

static double largest_entry(const Elimination *work) {
    double largest = 0;
    for (size_t row = 0; row < work->size; row++) {
        const Line *line = &work->lines[row];
        for (size_t i = 0; !line->done && i < line->cells.count; i++) {
            double size = fabs(line->cells.items[i].value);
            largest = size > largest ? size : largest;
        }
    }
    return largest;
}

/* Masses first, then the diagonal of the constraints. For a positive mass matrix both blocks are
 * definite, so this order stays sound as the system moves. Some fill is worth paying for shorter
 * chains of links, since those of one chain can't run side by side. */
static double cost_of(const Elimination *work, size_t row, size_t column) {
    double fill = (double)(work->lines[row].cells.count - 1) *
                  (double)(work->lines[column].column_height - 1);
    double tier = row != column ? 2 : row >= work->free_count;
    return fill + work->lines[row].depth + tier * (double)work->size * (double)work->size;
}

static bool choose(const Elimination *work, double negligible, size_t *pivot_row, size_t *index) {
    double largest = largest_entry(work);
    double best = INFINITY;
    for (size_t row = 0; row < work->size && largest > negligible && best > 0; row++) {
        const Line *line = &work->lines[row];
        for (size_t i = 0; !line->done && i < line->cells.count; i++) {
            Cell cell = line->cells.items[i];
            if (fabs(cell.value) < THRESHOLD * largest || cost_of(work, row, cell.column) >= best)
                continue;
            best = cost_of(work, row, cell.column);
            *pivot_row = row;
            *index = i;
        }
    }
    return best < INFINITY;
}

static size_t find_cell(const Line *line, uint32_t column) {
    size_t i = 0;
    while (i < line->cells.count && line->cells.items[i].column != column)
        i++;
    return i;
}

static Cell take_cell(Line *line, size_t index) {
    Cell cell = line->cells.items[index];
    line->cells.items[index] = line->cells.items[--line->cells.count];
    return cell;
}

static void subtract_row(Elimination *work, size_t row, const Line *source, double multiplier) {
    Line *line = &work->lines[row];
    for (size_t i = 0; i < source->cells.count; i++) {
        Cell upper = source->cells.items[i];
        size_t at = find_cell(line, upper.column);
        if (at == line->cells.count)
            add_cell(work, row, (Cell){upper.column, (Slot)work->plan->cell_count++, 0});
        line->cells.items[at].value -= multiplier * upper.value;
        LIST_PUSH(work->plan->updates, line->cells.items[at].cell);
    }
}

static void eliminate(Elimination *work, size_t pivot_row, size_t index) {
    Plan *plan = work->plan;
    Line *source = &work->lines[pivot_row];
    Cell pivot = take_cell(source, index);
    source->done = work->lines[pivot.column].column_done = true;
    for (size_t i = 0; i < source->cells.count; i++) {
        Cell upper = source->cells.items[i];
        work->lines[upper.column].column_height--;
        LIST_PUSH(plan->upper, (Link){pivot.column, upper.column, upper.cell});
    }
    size_t left = work->lines[pivot.column].column_height - 1;
    for (size_t row = 0; row < work->size && left > 0; row++) {
        Line *line = &work->lines[row];
        size_t at = line->done ? line->cells.count : find_cell(line, pivot.column);
        if (at == line->cells.count)
            continue;
        Cell lower = take_cell(line, at);
        LIST_PUSH(plan->lower, (Link){(uint32_t)row, (uint32_t)pivot_row, lower.cell});
        LIST_PUSH(plan->limits, LARGEST_MULTIPLIER * source->scale / line->scale);
        subtract_row(work, row, source, lower.value / pivot.value);
        line->depth = FLINT_MAX(line->depth, source->depth + 1);
        left--;
    }
    LIST_PUSH(plan->pivots, (Pivot){(uint32_t)pivot_row, pivot.column, pivot.cell,
                                    (uint32_t)plan->lower.count, (uint32_t)plan->upper.count});
}

static void eliminate_all(Elimination *work, double negligible) {
    size_t row = 0;
    size_t index = 0;
    while (work->plan->updates.count < MAX_UPDATES && choose(work, negligible, &row, &index))
        eliminate(work, row, index);
}

static Elimination elimination_new(Plan *plan, size_t size, size_t constraints) {
    return (Elimination){plan, memory_new(size, sizeof(Line)), size, size - constraints};
}

static void elimination_free(Elimination *work) {
    for (size_t i = 0; i < work->size; i++)
        free(work->lines[i].cells.items);
    free(work->lines);
}

/* Scales row and column i alike, so that each mass is 1 and so is each constraint's largest entry.
 * The result then doesn't depend on units. */
static void equilibrate(Elimination *work, const Entries *matrix, const double *values) {
    Line *lines = work->lines;
    for (size_t i = 0; i < work->size; i++)
        lines[i].scale = i < work->free_count;
    for (size_t i = 0; i < matrix->count; i++) {
        Entry entry = matrix->items[i];
        if (entry.row == entry.column && values[i] != 0)
            lines[entry.row].scale = 1 / sqrt(fabs(values[i]));
    }
    for (size_t i = 0; i < matrix->count; i++) {
        Entry entry = matrix->items[i];
        if (entry.row >= work->free_count && entry.column < work->free_count) {
            double size = fabs(values[i]) * lines[entry.column].scale;
            lines[entry.row].scale = fmax(lines[entry.row].scale, size);
        }
    }
    for (size_t i = work->free_count; i < work->size; i++)
        lines[i].scale = lines[i].scale > 0 ? 1 / lines[i].scale : 1;
}

/* Retires the constraints whose gradients are combinations of the others'. This is a question of
 * geometry, so the masses stay out of it. Such gradients may agree only as well as the constraints
 * hold, hence the generous tolerance. */
static void drop_redundant(Elimination *work, const Entries *matrix, const double *values,
                           double epsilon) {
    Plan scratch = {0};
    Elimination gradients = elimination_new(&scratch, work->size, 0);
    for (size_t i = 0; i < matrix->count; i++) {
        Line *line = &gradients.lines[matrix->items[i].row];
        line->scale = fmax(line->scale, fabs(values[i]));
    }
    for (size_t i = 0; i < matrix->count; i++) {
        Entry entry = matrix->items[i];
        if (entry.row >= work->free_count && values[i] != 0) {
            add_cell(&gradients, entry.row,
                     (Cell){entry.column, 0, values[i] / gradients.lines[entry.row].scale});
        }
    }
    eliminate_all(&gradients, pow(epsilon, 2.0 / 3));
    for (size_t i = work->free_count; i < work->size; i++) {
        work->lines[i].done = work->lines[i].column_done = !gradients.lines[i].done;
        work->plan->redundant += work->lines[i].done;
    }
    elimination_free(&gradients);
    plan_clear(&scratch);
}

bool plan_make(Plan *plan, const Entries *matrix, const double *values, size_t size,
               size_t constraints, double epsilon) {
    plan_clear(plan);
    for (size_t i = 0; i < matrix->count; i++) {
        plan->culprit = matrix->items[i].column;
        if (!isfinite(values[i]))
            return false;
    }
    plan->cell_count = matrix->count;
    Elimination work = elimination_new(plan, size, constraints);
    equilibrate(&work, matrix, values);
    if (constraints > 0)
        drop_redundant(&work, matrix, values, epsilon);
    for (size_t i = 0; i < matrix->count; i++) {
        Entry entry = matrix->items[i];
        const Line *row = &work.lines[entry.row];
        const Line *column = &work.lines[entry.column];
        double value = values[i] * row->scale * column->scale;
        if (!row->done && !column->column_done)
            add_cell(&work, entry.row, (Cell){entry.column, (Slot)i, value});
    }
    eliminate_all(&work, 4 * epsilon);
    plan->culprit = 0;
    while (plan->culprit < size && work.lines[plan->culprit].column_done)
        plan->culprit++;
    elimination_free(&work);
    if (plan->culprit == size)
        return true;
    plan->pivots.count = 0;
    return false;
}

void plan_clear(Plan *plan) {
    free(plan->pivots.items);
    free(plan->lower.items);
    free(plan->upper.items);
    free(plan->limits.items);
    free(plan->updates.items);
    memset(plan, 0, sizeof *plan);
}
