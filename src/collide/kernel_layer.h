/* A layer: the state of a run in one arithmetic. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_LAYER_H
#define CAROM_COLLIDE_KERNEL_LAYER_H

#include "collide/history.h"

/* A ball is at x + v*s + a*s^2/2 at time epoch + s. The epoch is an exact double, and not the
 * uncertain time of a collision, so an error in that time is counted once. Closed forms keep it at
 * 0.
 */
typedef struct Body {
    Cell x[MAX_DIMENSION];
    Cell v[MAX_DIMENSION];
    double epoch;
    Cell radius;
    Cell mass;
} Body;

/* The acceleration of a ball, in a world with gravity. */
typedef struct Fall {
    Cell a[MAX_DIMENSION];
    uint32_t kind; /* the `fall` of its stance */
} Fall;

typedef struct Plane {
    Cell normal[MAX_DIMENSION];
    Cell offset;
    Cell mirror[MAX_DIMENSION][MAX_DIMENSION]; /* I - 2 n n^T */
} Plane;

/* A contact of the latest impact. */
typedef struct Touch {
    Contact contact;
    int axis; /* see event_at */
    Side side;
    Cell apart[MAX_DIMENSION]; /* for two balls with no axis: ASK_SEPARATION */
    Cell plastic,
        given; /* in a blend: the impulse that would stop it, and what it has had so far */
} Touch;

/* The time epoch + delay, where it has been worked out. */
typedef struct Timing {
    bool known;
    double epoch;
    Cell delay;
} Timing;

/* The impulses that bring the contacts of a basis to rest, in units of their directions. */
typedef struct Joint {
    uint64_t serial;  /* of the basis that they are for, or 0 */
    LIST(Cell) cells; /* the impulses, and then room for their equations */
} Joint;

typedef struct Layer {
    const carom_world *world;
    int dimension;
    const Script *script; /* for a layer that applies events */
    Body *bodies;
    Fall *falls; /* NULL without gravity */
    Plane *planes;
    Cell *restitutions; /* the world's values */
    Cell speed_kept;
    bool blending;
    LIST(Touch) touches; /* those past `touch_count` are spare */
    size_t touch_count;
    double clock; /* from the last EVENT_CLOCK */
    Cell shift;   /* an exact number, nearly always 0, by which every epoch is later than it says */
    Timing now;
    Timing meeting; /* of `met`, kept because a closed form of it is costly */
    Contact met;
    Side met_side;
    Indices basis; /* from the EVENT_BASIS events of the step under way */
    Joint joint;
    LIST(Contact) struck; /* the contacts that the last event was about */
    Arith arith;
} Layer;

static inline void cells_init(Cell *cells, int count) {
    for (int k = 0; k < count; k++)
        cell_init(&cells[k]);
}

static inline void cells_clear(Cell *cells, int count) {
    for (int k = 0; k < count; k++)
        cell_clear(&cells[k]);
}

static inline void cells_load(Arith *A, Cell *cells, const Exact *values, int count) {
    for (int k = 0; k < count; k++) {
        A->used = 0;
        cell_init(&cells[k]);
        store(&cells[k], from_exact(A, &values[k]));
    }
}

static inline void plane_init(Arith *A, Plane *plane, const Wall *wall, int dimension) {
    cells_load(A, plane->normal, wall->normal, dimension);
    cells_load(A, &plane->offset, &wall->offset, 1);
    for (int i = 0; i < dimension; i++) {
        cells_init(plane->mirror[i], dimension);
        for (int j = 0; j < dimension; j++) {
            Real product = mul(A, load(&plane->normal[i]), load(&plane->normal[j]));
            store(&plane->mirror[i][j], sub(A, from_double(A, i == j), twice(A, product)));
        }
    }
}

static inline void fall_set(Layer *layer, uint32_t ball, const Stance *stance) {
    const Exact *a = stance ? stance->acceleration : layer->world->gravity;
    for (int k = 0; layer->falls && k < layer->dimension; k++) {
        store(&layer->falls[ball].a[k], from_exact(&layer->arith, &a[k]));
        layer->falls[ball].kind = stance ? stance->fall : 0;
    }
}

/* The layer is all zero but for the limits of its arithmetic. */
static inline void layer_init(Layer *layer, const carom_world *world, const Flight *start) {
    Arith *A = &layer->arith;
    int dimension = layer->dimension = world->dimension;
    layer->world = world;
    layer->bodies = memory_new(world->ball_count, sizeof *layer->bodies);
    layer->planes = memory_new(world->wall_count, sizeof *layer->planes);
    layer->falls = world->has_gravity ? memory_new(world->ball_count, sizeof *layer->falls) : NULL;
    for (uint32_t i = 0; i < world->ball_count; i++) {
        if (layer->falls)
            cells_init(layer->falls[i].a, dimension);
        fall_set(layer, i, start[i].stance);
        cells_load(A, layer->bodies[i].x, start[i].x, dimension);
        cells_load(A, layer->bodies[i].v, start[i].v, dimension);
        cells_load(A, &layer->bodies[i].radius, &world->balls[i].radius, 1);
        cells_load(A, &layer->bodies[i].mass, &world->balls[i].mass, 1);
    }
    for (size_t i = 0; i < world->wall_count; i++)
        plane_init(A, &layer->planes[i], &world->walls[i], dimension);
    layer->restitutions = memory_new(world->restitutions.values.count, sizeof(Cell));
    cells_load(A, layer->restitutions, world->restitutions.values.items,
               (int)world->restitutions.values.count);
    cells_load(A, &layer->speed_kept, &world->speed_kept, 1);
    layer->now.known = true;
    cell_init(&layer->shift);
    cell_init(&layer->now.delay);
    cell_init(&layer->meeting.delay);
}

static inline void layer_clear(Layer *layer) {
    int dimension = layer->dimension;
    for (size_t i = 0; i < layer->world->ball_count; i++) {
        cells_clear(layer->bodies[i].x, dimension);
        cells_clear(layer->bodies[i].v, dimension);
        cell_clear(&layer->bodies[i].radius);
        cell_clear(&layer->bodies[i].mass);
        if (layer->falls)
            cells_clear(layer->falls[i].a, dimension);
    }
    for (size_t i = 0; i < layer->world->wall_count; i++) {
        cells_clear(layer->planes[i].normal, dimension);
        cell_clear(&layer->planes[i].offset);
        for (int k = 0; k < dimension; k++)
            cells_clear(layer->planes[i].mirror[k], dimension);
    }
    for (size_t i = 0; i < layer->touches.count; i++) {
        cells_clear(layer->touches.items[i].apart, dimension);
        cell_clear(&layer->touches.items[i].plastic);
        cell_clear(&layer->touches.items[i].given);
    }
    cells_clear(layer->restitutions, (int)layer->world->restitutions.values.count);
    cell_clear(&layer->speed_kept);
    cell_clear(&layer->shift);
    cell_clear(&layer->now.delay);
    cell_clear(&layer->meeting.delay);
    for (size_t i = 0; i < layer->joint.cells.count; i++)
        cell_clear(&layer->joint.cells.items[i]);
    free(layer->joint.cells.items);
    free(layer->struck.items);
    free(layer->basis.items);
    free(layer->touches.items);
    free(layer->restitutions);
    free(layer->planes);
    free(layer->falls);
    free(layer->bodies);
}

static inline const Plane *plane_of(const Layer *layer, Contact contact) {
    return &layer->planes[contact.other - layer->world->ball_count];
}

/* x if the ball is in front of the wall, and -x if it is behind. */
static inline Real by_side(Layer *layer, Contact contact, Real x) {
    size_t wall = contact.other - layer->world->ball_count;
    return world_is_behind(layer->world, contact.ball, wall) ? neg(&layer->arith, x) : x;
}

#endif
