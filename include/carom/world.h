/* A world of balls and walls, checked and ready to run. It never changes, so any number of runs, on
 * any threads, may share it. */
#ifndef CAROM_WORLD_H
#define CAROM_WORLD_H

#include <carom/document.h>

CAROM_BEGIN

typedef struct carom_world carom_world;

/* What happens when several contacts of one impact are closing. */
typedef enum carom_law {
    CAROM_LAW_ORDERED,  /* the first in the file's order bounces */
    CAROM_LAW_RANDOM,   /* one of them, drawn uniformly, bounces */
    CAROM_LAW_SYMMETRIC /* they all bounce at once (Generalized Reflections) */
} carom_law;

/* The law as files spell it: "ordered", "random", "symmetric". */
CAROM_API const char *carom_law_name(carom_law law);
CAROM_API bool carom_law_parse(carom_law *law, const char *name, carom_error *error);

/* Evaluates and checks a document, which the world does not need afterwards. */
CAROM_API carom_world *carom_world_new(const carom_document *document, carom_error *error);
CAROM_API void carom_world_free(carom_world *world);

/* The world's `name`, or else that of its file. */
CAROM_API const char *carom_world_name(const carom_world *world);
CAROM_API int carom_world_dimension(const carom_world *world);
/* Whether it was stated with units. All its numbers are then in SI. */
CAROM_API bool carom_world_has_units(const carom_world *world);
CAROM_API bool carom_world_has_gravity(const carom_world *world);
CAROM_API carom_law carom_world_law(const carom_world *world);
CAROM_API size_t carom_world_ball_count(const carom_world *world);
CAROM_API size_t carom_world_wall_count(const carom_world *world);
CAROM_API size_t carom_world_pocket_count(const carom_world *world);
/* Whether a ball starts with a spin, or a collision may give it one. */
CAROM_API bool carom_world_has_spin(const carom_world *world);
/* How many numbers a spin or an angular momentum has: 1 in the plane, and 3 in space. */
CAROM_API int carom_world_spin_axes(const carom_world *world);
CAROM_API bool carom_world_is_periodic(const carom_world *world, int axis);

/* Objects are numbered from 0 in the file's order: the balls, the walls, and the pockets. NULL
 * past them.
 */
CAROM_API const char *carom_world_id(const carom_world *world, size_t object);

/* These give `digits` proved digits, or false and zeroed numbers for a ball out of range, or for
 * a mass that is infinite. */
CAROM_API bool carom_world_radius(const carom_world *world, size_t ball, int digits,
                                  carom_number *out);
CAROM_API bool carom_world_mass(const carom_world *world, size_t ball, int digits,
                                carom_number *out);

/* The same for a side of the periodic box; false along an axis that is open. */
CAROM_API bool carom_world_period(const carom_world *world, int axis, int digits,
                                  carom_number *out);

/* The low corner and the sides of the smallest box that still walls along the axes, or
 * periodic sides, make round all the balls. False, with nothing to release, if they make none. */
CAROM_API bool carom_world_box(const carom_world *world, int digits, carom_number corner[3],
                               carom_number sides[3]);

CAROM_END

#endif
