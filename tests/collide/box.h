/* Random worlds with gravity and losses, in two dimensions or three. */
#ifndef CAROM_TESTS_BOX_H
#define CAROM_TESTS_BOX_H

#include "trial.h"

typedef enum Frame {
    FRAME_FLAT,
    FRAME_TILTED, /* the flat world, along TILTED_AXES */
    FRAME_SPACE
} Frame;

/* In thirds. They are orthonormal. */
extern const long TILTED_AXES[3][3];

typedef struct BoxKind {
    long gravity[3];  /* in tenths */
    const char *keys; /* more of the world's, or NULL. The wall at y = 0 is "floor". */
    Frame frame;
    bool grounded; /* the lowest balls start on the floor */
    bool open;     /* no walls, and the balls head for the middle */
} BoxKind;

/* Each kind of physics, flat and in space. None comes to rest in its first few hundred collisions.
 */
enum { BOX_KINDS = 14 };
BoxKind box_kind(size_t index);

/* Unequal balls, as YAML. Release it with free. */
char *box_world(BoxKind kind, uint64_t seed, long count);
void box_load(Trial *trial, BoxKind kind, uint64_t seed, long count);

#endif
