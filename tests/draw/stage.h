/* The scene of a world, with no options. */
#ifndef CAROM_TESTS_DRAW_STAGE_H
#define CAROM_TESTS_DRAW_STAGE_H

#include "support.h"

#include "draw/bounds.h"

typedef struct Stage {
    carom_world *world;
    carom_system *system;
    Scene *scene;
} Stage;

/* `world` is a path that starts with "worlds/", or else YAML. */
Stage stage_of(const char *world);
void stage_free(Stage *stage);

#define STAGE(name, world) SCOPED(stage_free) Stage name = stage_of(world)

#endif
