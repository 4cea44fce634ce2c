/* A layer: the state of a run in one arithmetic. Include one of number/real_*.h first. */
#ifndef CAROM_COLLIDE_KERNEL_LAYER_H
#define CAROM_COLLIDE_KERNEL_LAYER_H

#include "collide/history.h"

/* A ball is at x + v*s + a*s^2/2 at time epoch + s. The epoch is an exact double, and not the
 * uncertain time of a collision, so an error in that time is counted once. Closed forms keep it at
 * 0.
 */
typedef struct Body {
#ifdef CELLS_ARE_BULKY
    Cell *x, *v; /* as many as there are axes */
#else
    Cell x[MAX_DIMENSION], v[MAX_DIMENSION];
#endif
    double epoch;
    const Cell *radius, *mass; /* like balls in a row share these */
} Body;

/* The acceleration of a ball, in a world with gravity. */
typedef struct Fall {
    Cell a[MAX_DIMENSION];
    uint32_t kind; /* the `fall` of its stance */
    bool accelerates;
} Fall;

typedef struct Spinner {
    Cell w[MAX_DIMENSION];
    Cell inertia;
} Spinner;

/* A ball that a pocket has taken keeps its flight, which holds up to this time. */
typedef struct Exit {
    bool taken;
    Cell time;
} Exit;

/* The numbers of a piece. */
typedef struct Surface {
    Cell vector[MAX_DIMENSION];
    Cell scalar;
    Cell *velocity; /* NULL if it stands still */
    Cell *mirror;   /* I - 2 n n^T by rows, for a flat one that is solid */
} Surface;

typedef LIST(Cell) Cells;

/* A contact of the latest impact. */
typedef struct Touch {
    Contact contact;
    int axis; /* see event_at */
    Side side;
    Cell apart[MAX_DIMENSION]; /* for a round one with no axis: ASK_SEPARATION */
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
    uint64_t serial; /* of the basis that they are for, or 0 */
    Cells cells;     /* the impulses, and then room for their equations */
} Joint;

typedef struct Layer {
    const carom_world *world;
    int dimension;
    const Script *script; /* for a layer that applies events */
    Body *bodies;
    Cell *coordinates; /* of those, if they are bulky */
    Cells constants;   /* their radii and masses */
    Fall *falls;       /* NULL without gravity */
    Spinner *spinners; /* NULL without spin */
    Exit *exits;       /* NULL without pockets */
    Surface *surfaces;
    Cells restitutions, tangentials, frictions;
    Cell period[MAX_DIMENSION];
    /* At time t, the walls have moved for the time lead + t, or lead - t if they are `backing`. */
    Cell lead;
    bool backing;
    Cell speed_kept;
    bool blending;
    LIST(Touch) touches; /* those past `touch_count` are spare */
    size_t touch_count;
    Image image;  /* from the EVENT_IMAGE just before, or 0 */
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

/* With every kernel inlined and the dimension known, the compiler keeps the values in registers. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define FLATTENED /* it would take minutes to compile */
#else
#define FLATTENED __attribute__((flatten))
#endif
#define FOR_ITS_DIMENSION(layer, call) \
    ((layer)->dimension == 2 ? (call) : ((layer)->dimension == 3 ? (call) : (abort(), (call))))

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

static inline Cell *cells_new(Arith *A, const Exact *values, int count) {
    Cell *cells = memory_new((size_t)count, sizeof *cells);
    cells_load(A, cells, values, count);
    return cells;
}

static inline void cells_free(Cell *cells, int count) {
    if (cells)
        cells_clear(cells, count);
    free(cells);
}

static inline Cells table_load(Arith *A, const Coefficients *table) {
    size_t count = table->values.count;
    return (Cells){cells_new(A, table->values.items, (int)count), count, count};
}

static inline void surface_init(Layer *layer, Surface *surface, const Piece *piece) {
    Arith *A = &layer->arith;
    int dimension = layer->dimension;
    cells_load(A, surface->vector, piece->vector, dimension);
    cells_load(A, &surface->scalar, &piece->scalar, 1);
    if (piece->moves)
        surface->velocity = cells_new(A, layer->world->walls[piece->wall].velocity, dimension);
    if (piece->kind != PIECE_FLAT)
        return;
    surface->mirror = memory_new((size_t)dimension * (size_t)dimension, sizeof(Cell));
    cells_init(surface->mirror, dimension * dimension);
    for (int i = 0; i < dimension; i++) {
        for (int j = 0; j < dimension; j++) {
            Real product = mul(A, load(&surface->vector[i]), load(&surface->vector[j]));
            store(&surface->mirror[i * dimension + j],
                  sub(A, from_double(A, i == j), twice(A, product)));
        }
    }
}

static inline void fall_set(Layer *layer, uint32_t ball, const Stance *stance) {
    const Exact *a = stance ? stance->acceleration : layer->world->gravity;
    for (int k = 0; layer->falls && k < layer->dimension; k++) {
        store(&layer->falls[ball].a[k], from_exact(&layer->arith, &a[k]));
        layer->falls[ball].kind = stance ? stance->fall : 0;
        layer->falls[ball].accelerates = !stance || stance->accelerates;
    }
}

/* The walls turn back at this time. */
static inline void walls_reverse(Layer *layer, const Exact *time) {
    Arith *A = &layer->arith;
    store(&layer->lead,
          (layer->backing ? sub : add)(A, load(&layer->lead), twice(A, from_exact(A, time))));
    layer->backing = !layer->backing;
}

static inline bool is_like_the_last(const carom_world *world, size_t ball) {
    const Ball *own = &world->balls[ball];
    return ball > 0 && exact_is_copy(&own->radius, &own[-1].radius) &&
           exact_is_copy(&own->mass, &own[-1].mass);
}

static inline size_t count_constants(const carom_world *world) {
    size_t count = 0;
    for (size_t ball = 0; ball < world->ball_count; ball++)
        count += is_like_the_last(world, ball) ? 0 : 2;
    return count;
}

static inline const Cell *constant_for(Layer *layer, const Exact *value) {
    Cell *cell = &layer->constants.items[layer->constants.count++];
    cells_load(&layer->arith, cell, value, 1);
    return cell;
}

static inline void body_init(Layer *layer, uint32_t ball, const Flight *start) {
    Arith *A = &layer->arith;
    Body *body = &layer->bodies[ball];
    const Ball *own = &layer->world->balls[ball];
    bool given = !start;
#ifdef CELLS_ARE_BULKY
    body->x = layer->coordinates + 2 * (size_t)layer->dimension * ball;
    body->v = body->x + layer->dimension;
#endif
    if (layer->falls)
        cells_init(layer->falls[ball].a, layer->dimension);
    fall_set(layer, ball, given ? NULL : start->stance);
    cells_load(A, body->x, given ? own->position : start->x, layer->dimension);
    cells_load(A, body->v, given ? own->velocity : start->v, layer->dimension);
    bool alike = is_like_the_last(layer->world, ball);
    body->radius = alike ? body[-1].radius : constant_for(layer, &own->radius);
    body->mass = alike ? body[-1].mass : constant_for(layer, &own->mass);
    if (layer->spinners) {
        cells_load(A, layer->spinners[ball].w, given ? ball_spin(own) : start->w,
                   world_spin_axes(layer->world));
        cells_load(A, &layer->spinners[ball].inertia, &own->inertia, 1);
    }
    if (layer->exits) {
        bool taken = !given && start->pocket != 0;
        layer->exits[ball].taken = taken;
        cells_load(A, &layer->exits[ball].time, taken ? &start->exit : &EXACT_ZERO, 1);
    }
}

static inline void body_clear(Layer *layer, size_t ball) {
    cells_clear(layer->bodies[ball].x, layer->dimension);
    cells_clear(layer->bodies[ball].v, layer->dimension);
    if (layer->falls)
        cells_clear(layer->falls[ball].a, layer->dimension);
    if (layer->spinners) {
        cells_clear(layer->spinners[ball].w, world_spin_axes(layer->world));
        cell_clear(&layer->spinners[ball].inertia);
    }
    if (layer->exits)
        cell_clear(&layer->exits[ball].time);
}

/* The layer is all zero but for its script, and the limits of its arithmetic. */
static inline void layer_init(Layer *layer, const carom_world *world, Flights start) {
    Arith *A = &layer->arith;
    size_t balls = world->ball_count;
    layer->dimension = world->dimension;
    layer->world = world;
    layer->bodies = memory_new(balls, sizeof *layer->bodies);
    layer->constants.items = memory_new(count_constants(world), sizeof(Cell));
#ifdef CELLS_ARE_BULKY
    layer->coordinates = memory_new(2 * (size_t)layer->dimension * balls, sizeof(Cell));
#endif
    layer->falls = world->has_gravity ? memory_new(balls, sizeof *layer->falls) : NULL;
    layer->spinners = world->has_spin ? memory_new(balls, sizeof *layer->spinners) : NULL;
    layer->exits = world->pocket_count ? memory_new(balls, sizeof *layer->exits) : NULL;
    for (uint32_t i = 0; i < balls; i++)
        body_init(layer, i, start ? start[i] : NULL);
    layer->surfaces = memory_new(world->pieces.count, sizeof *layer->surfaces);
    for (size_t i = 0; i < world->pieces.count; i++)
        if (!world->pieces.items[i].unreachable)
            surface_init(layer, &layer->surfaces[i], &world->pieces.items[i]);
    layer->restitutions = table_load(A, &world->restitutions);
    layer->tangentials = table_load(A, &world->tangentials);
    layer->frictions = table_load(A, &world->frictions);
    cells_load(A, layer->period, world->period, layer->dimension);
    cells_load(A, &layer->speed_kept, &world->speed_kept, 1);
    layer->now.known = true;
    cell_init(&layer->lead);
    cell_init(&layer->shift);
    cell_init(&layer->now.delay);
    cell_init(&layer->meeting.delay);
    for (size_t i = 0; layer->script && i < layer->script->reversals_before; i++, A->used = 0)
        walls_reverse(layer, &layer->script->reversal_times[i]);
}

static inline void layer_prefetch(const Layer *layer, uint32_t ball) {
    memory_prefetch(&layer->bodies[ball], sizeof(Body));
#ifdef CELLS_ARE_BULKY
    size_t cells = 2 * (size_t)layer->dimension;
    memory_prefetch(layer->coordinates + cells * ball, cells * sizeof(Cell));
#endif
}

/* What a layer has for the impacts that it applies. */
static inline void layer_clear_impact(Layer *layer) {
    for (size_t i = 0; i < layer->touches.count; i++) {
        cells_clear(layer->touches.items[i].apart, layer->dimension);
        cell_clear(&layer->touches.items[i].plastic);
        cell_clear(&layer->touches.items[i].given);
    }
    cell_clear(&layer->now.delay);
    cell_clear(&layer->meeting.delay);
    free(layer->struck.items);
    free(layer->basis.items);
    free(layer->touches.items);
}

static inline void layer_clear(Layer *layer) {
    const carom_world *world = layer->world;
    int dimension = layer->dimension;
    for (size_t i = 0; i < world->ball_count; i++)
        body_clear(layer, i);
    for (size_t i = 0; i < world->pieces.count; i++) {
        if (world->pieces.items[i].unreachable)
            continue;
        cells_clear(layer->surfaces[i].vector, dimension);
        cell_clear(&layer->surfaces[i].scalar);
        cells_free(layer->surfaces[i].velocity, dimension);
        cells_free(layer->surfaces[i].mirror, dimension * dimension);
    }
    layer_clear_impact(layer);
    const Cells *lists[] = {&layer->restitutions, &layer->tangentials, &layer->frictions,
                            &layer->joint.cells, &layer->constants};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        cells_free(lists[i]->items, (int)lists[i]->count);
    cells_clear(layer->period, dimension);
    cell_clear(&layer->speed_kept);
    cell_clear(&layer->lead);
    cell_clear(&layer->shift);
    free(layer->surfaces);
    free(layer->exits);
    free(layer->spinners);
    free(layer->falls);
    free(layer->coordinates);
    free(layer->bodies);
}

static inline Touch *new_touch(Layer *layer, Contact contact, int axis, Side side) {
    if (layer->touch_count == layer->touches.count) {
        LIST_PUSH(layer->touches, (Touch){.axis = 0});
        cells_init(layer->touches.items[layer->touch_count].apart, layer->dimension);
        cell_init(&layer->touches.items[layer->touch_count].plastic);
        cell_init(&layer->touches.items[layer->touch_count].given);
    }
    Touch *touch = &layer->touches.items[layer->touch_count++];
    touch->contact = contact;
    touch->axis = axis;
    touch->side = side;
    return touch;
}

static inline const Surface *surface_of(const Layer *layer, Contact contact) {
    return &layer->surfaces[contact.other - layer->world->ball_count];
}

/* x if the ball is in front of the wall, and -x if it is behind it or inside it. */
static inline Real by_side(Layer *layer, Contact contact, Real x) {
    return contact_is_behind(layer->world, contact) ? neg(&layer->arith, x) : x;
}

static inline bool is_pocketed(const Layer *layer, uint32_t ball) {
    return layer->exits && layer->exits[ball].taken;
}

#endif
