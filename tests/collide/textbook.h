/* A second engine, which shares no code with the first: the textbook's. It moves every ball to each
 * collision and tries every pair, in long plain floats. It works in three dimensions, and lets one
 * wall at most hold a ball. */
#ifndef CAROM_TESTS_TEXTBOOK_H
#define CAROM_TESTS_TEXTBOOK_H

#include "support.h"

#include "world/world.h"

/* Places in a ball's values and in a wall's. */
enum { X = 0, V = 3, A = 6, RADIUS = 9, MASS = 10, NORMAL = 0, OFFSET = 3, OBJECT_SIZE = 11 };
/* And in the scratch values, which follow the objects. */
enum { DX = 0, DV = 3, DA = 6, GRAVITY = 9, GAP = 12, DELAY = 17, SOONEST, TIME, P, Q, SCRATCH };

typedef struct Reference {
    const carom_world *world;
    size_t objects;
    mpfr_t *values, *s;
    size_t pair[2];
    int64_t collisions, impacts;
    Text contacts;
} Reference;

static inline mpfr_t *object_at(const Reference *r, size_t object) {
    return r->values + OBJECT_SIZE * object;
}

/* With the precision for so many collisions. */
void reference_init(Reference *r, const carom_world *world, int64_t events);
void reference_clear(Reference *r);

/* Goes on to the next collision, and makes it. False if there is none. */
bool reference_step(Reference *r);

#endif
