/* What an adapter implements. */
#ifndef CAROM_ENGINES_ENGINE_H
#define CAROM_ENGINES_ENGINE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Engine Engine;

/* The significant digits that tell the engine's floats apart. */
extern const int engine_digits;

/* The scene must outlive the engine. */
Engine *engine_new(const Scene *scene);
void engine_free(Engine *engine);

/* Advances by the scene's step. */
void engine_step(Engine *engine);

/* In the scene's units. */
void engine_state(const Engine *engine, size_t disc, Point *position, Point *velocity);

#ifdef __cplusplus
}
#endif

#endif
