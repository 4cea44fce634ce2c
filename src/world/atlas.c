#include "world/atlas.h"

#include "base/transfer.h"

enum { MOST_IMAGES = 1 << 20 }; /* that one search may look at */

struct Atlas {
    const carom_world *world;
    Grid *grid;
    Indices found;
    /* In a periodic world, the grid has the image of each box that starts in the first period. */
    Box *boxes;
    Image *homes;
    Box all; /* holds every box that the grid has had */
};

Atlas *atlas_new(const carom_world *world, size_t count) {
    Atlas *atlas = memory_new(1, sizeof *atlas);
    atlas->world = world;
    atlas->grid = grid_new(count, world->dimension);
    if (world->is_periodic) {
        atlas->boxes = memory_new(count, sizeof *atlas->boxes);
        atlas->homes = memory_new(count, sizeof *atlas->homes);
    }
    return atlas;
}

void atlas_free(Atlas *atlas) {
    if (!atlas)
        return;
    grid_free(atlas->grid);
    free(atlas->found.items);
    free(atlas->boxes);
    free(atlas->homes);
    free(atlas);
}

static bool is_open(const carom_world *world, int axis) {
    return exact_is_zero(&world->period[axis]);
}

static Approx shifted(const carom_world *world, double x, int axis, int64_t laps) {
    return approx_add((Approx){x, 0},
                      approx_mul((Approx){(double)laps, 0}, world->rough_period[axis]));
}

/* Moves a box along one axis, rounding outwards. */
static void shift_box(Box *out, const Box *box, const carom_world *world, int axis, int64_t laps) {
    out->low[axis] =
        laps ? approx_lower(shifted(world, box->low[axis], axis, laps)) : box->low[axis];
    out->high[axis] =
        laps ? approx_upper(shifted(world, box->high[axis], axis, laps)) : box->high[axis];
}

bool atlas_place(Atlas *atlas, uint32_t item, const Box *box) {
    const carom_world *world = atlas->world;
    if (!atlas->boxes) {
        grid_place(atlas->grid, item, box);
        return true;
    }
    Box folded = *box;
    Image home = 0;
    double most = (double)image_most_laps(world->dimension);
    for (int k = 0; k < world->dimension; k++) {
        if (is_open(world, k))
            continue;
        double laps = -floor(box->low[k] / world->rough_period[k].mid);
        if (!(fabs(laps) < most && fabs(box->high[k] / world->rough_period[k].mid) < most))
            return false;
        home += image_along(world->dimension, k, (int64_t)laps);
        shift_box(&folded, box, world, k, (int64_t)laps);
        atlas->all.low[k] = fmin(atlas->all.low[k], folded.low[k]);
        atlas->all.high[k] = fmax(atlas->all.high[k], folded.high[k]);
    }
    atlas->boxes[item] = *box;
    atlas->homes[item] = home;
    grid_place(atlas->grid, item, &folded);
    return true;
}

const Box *atlas_box(const Atlas *atlas, uint32_t item) {
    return atlas->boxes ? &atlas->boxes[item] : grid_box(atlas->grid, item);
}

/* The images of a box that may meet another, one after the other. */
typedef struct Tour {
    const carom_world *world;
    const Box *box;
    int64_t from[MAX_DIMENSION], to[MAX_DIMENSION], laps[MAX_DIMENSION];
    bool over;
    Box moved;
    Image image;
} Tour;

static bool tour_begin(Tour *tour, const carom_world *world, const Box *box, const Box *target) {
    *tour = (Tour){world, box, .moved = *box};
    double images = 1;
    double most = 2 * (double)image_most_laps(world->dimension);
    for (int k = 0; k < world->dimension; k++) {
        if (is_open(world, k))
            continue;
        Approx below = approx_sub((Approx){target->low[k], 0}, (Approx){box->high[k], 0});
        Approx above = approx_sub((Approx){target->high[k], 0}, (Approx){box->low[k], 0});
        double from = ceil(approx_lower(approx_div(below, world->rough_period[k])));
        double to = floor(approx_upper(approx_div(above, world->rough_period[k])));
        images *= to - from + 1;
        if (!(fabs(from) < most && fabs(to) < most && images < MOST_IMAGES))
            return false;
        tour->laps[k] = tour->from[k] = (int64_t)from;
        tour->to[k] = (int64_t)to;
        tour->over = tour->over || from > to;
    }
    return true;
}

/* Sets `moved` and `image`, unless there are no more. */
static bool tour_next(Tour *tour) {
    int dimension = tour->world->dimension;
    if (tour->over)
        return false;
    tour->image = 0;
    for (int k = 0; k < dimension; k++) {
        shift_box(&tour->moved, tour->box, tour->world, k, tour->laps[k]);
        tour->image += image_along(dimension, k, tour->laps[k]);
    }
    int k = 0;
    for (; k < dimension && tour->laps[k] == tour->to[k]; k++)
        tour->laps[k] = tour->from[k];
    tour->over = k == dimension;
    if (!tour->over)
        tour->laps[k]++;
    return true;
}

static void search_grid(Atlas *atlas, const Box *box, Image image, Sites *found) {
    grid_search(atlas->grid, box, &atlas->found);
    for (size_t i = 0; i < atlas->found.count; i++) {
        uint32_t item = atlas->found.items[i];
        LIST_PUSH(*found, (Site){item, atlas->homes ? atlas->homes[item] - image : 0});
    }
}

bool atlas_search(Atlas *atlas, const Box *box, Sites *found) {
    if (!atlas->boxes) {
        search_grid(atlas, box, 0, found);
        return true;
    }
    Tour tour;
    if (!tour_begin(&tour, atlas->world, box, &atlas->all))
        return false;
    while (tour_next(&tour))
        search_grid(atlas, &tour.moved, tour.image, found);
    return true;
}

bool images_meeting(const carom_world *world, uint32_t item, const Box *own, const Box *box,
                    Sites *found) {
    Tour tour;
    if (!tour_begin(&tour, world, own, box))
        return false;
    while (tour_next(&tour))
        if (boxes_meet(&tour.moved, box))
            LIST_PUSH(*found, (Site){item, tour.image});
    return true;
}

bool atlas_surely_meets(const Atlas *atlas, Site site, const Box *box) {
    const carom_world *world = atlas->world;
    const Box *own = atlas_box(atlas, site.item);
    if (site.image == 0)
        return boxes_meet(own, box);
    Box inner = *own;
    for (int k = 0; k < world->dimension; k++) {
        int64_t laps = image_laps(world->dimension, site.image, k);
        inner.low[k] = approx_upper(shifted(world, own->low[k], k, laps));
        inner.high[k] = approx_lower(shifted(world, own->high[k], k, laps));
    }
    return boxes_meet(&inner, box);
}

TRANSFER_KNOWS(Atlas, 104);

void atlas_transfer(Atlas *atlas, size_t count, Transfer *transfer) {
    const Image most = INT64_C(1) << IMAGE_BITS;
    grid_transfer(atlas->grid, count, transfer);
    box_transfer(&atlas->all, atlas->world->dimension, transfer);
    WHILE_SOUND(transfer, i, atlas->boxes ? count : 0) {
        box_transfer(&atlas->boxes[i], atlas->world->dimension, transfer);
        TRANSFER(transfer, atlas->homes[i], -most, most);
    }
}
