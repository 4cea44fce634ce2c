#include "world/scenery.h"

enum { FEWEST_FOR_GRID = 16 };

/* For a piece that is not a plane. */
static Box box_of(const carom_world *world, const Piece *piece, Approx moved) {
    const Piece *edges = &world->pieces.items[piece->edges];
    Box box = {0};
    for (int k = 0; k < world->dimension; k++) {
        Approx span = {0, approx_upper(piece->rough_scalar)};
        if (piece_is_flat(piece)) {
            Approx first = approx_from_exact(&edges[0].end[k]);
            Approx second = approx_from_exact(&edges[1].end[k]);
            span = approx_between(fmin(approx_lower(first), approx_lower(second)),
                                  fmax(approx_upper(first), approx_upper(second)));
        } else {
            span = approx_add(span, piece->rough_vector[k]);
        }
        if (!exact_is_zero(&world->walls[piece->wall].velocity[k]))
            span = approx_add(
                span, approx_mul(moved, approx_from_exact(&world->walls[piece->wall].velocity[k])));
        box.low[k] = approx_lower(span);
        box.high[k] = approx_upper(span);
    }
    return box;
}

static bool is_shown(const Piece *piece) {
    return piece->kind != PIECE_EDGE && !piece->unreachable;
}

static bool is_fixture(const Piece *piece) {
    return is_shown(piece) && piece->plane == NO_PLANE && !piece->moves;
}

bool scenery_init(Scenery *scenery, const carom_world *world, bool gridded) {
    *scenery = (Scenery){.world = world};
    size_t fixtures = 0;
    for (size_t i = 0; i < world->pieces.count; i++)
        fixtures += is_fixture(&world->pieces.items[i]);
    if (world->is_periodic ? fixtures > 0 : gridded && fixtures >= FEWEST_FOR_GRID)
        scenery->atlas = atlas_new(world, world->pieces.count);
    Box all = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < world->pieces.count; i++) {
        const Piece *piece = &world->pieces.items[i];
        if (is_fixture(piece) && scenery->atlas) {
            Box box = box_of(world, piece, (Approx){0, 0});
            if (!atlas_place(scenery->atlas, i, &box))
                return false;
            for (int k = 0; k < world->dimension; k++) {
                all.low[k] = fmin(all.low[k], box.low[k]);
                all.high[k] = fmax(all.high[k], box.high[k]);
                scenery->extent = fmax(scenery->extent, all.high[k] - all.low[k]);
            }
        } else if (is_shown(piece) && world->is_periodic && piece->plane == NO_PLANE) {
            LIST_PUSH(scenery->roaming, i);
        } else if (is_shown(piece)) {
            LIST_PUSH(scenery->everywhere, (Site){i, 0});
        }
    }
    return true;
}

void scenery_clear(Scenery *scenery) {
    atlas_free(scenery->atlas);
    free(scenery->everywhere.items);
    free(scenery->roaming.items);
}

bool scenery_search(const Scenery *scenery, const Box *box, Approx moved, Sites *found) {
    const carom_world *world = scenery->world;
    for (size_t i = 0; i < scenery->roaming.count; i++) {
        uint32_t item = scenery->roaming.items[i];
        Box own = box_of(world, &world->pieces.items[item], moved);
        if (!images_meeting(world, item, &own, box, found))
            return false;
    }
    return !scenery->atlas || atlas_search(scenery->atlas, box, found);
}
