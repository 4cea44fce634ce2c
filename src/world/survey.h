/* Exact geometry of the pieces of walls, as they are at t = 0. What holds then between pieces with
 * one velocity holds always. */
#ifndef CAROM_WORLD_SURVEY_H
#define CAROM_WORLD_SURVEY_H

#include "world/lattice.h"
#include "world/world.h"

typedef struct Survey Survey;

Survey *survey_new(const carom_world *world);
void survey_free(Survey *survey);

/* A piece, and which side of its carrier is meant. */
typedef struct Face {
    Site site;
    bool behind;
} Face;

bool pieces_move_together(const carom_world *world, uint32_t a, uint32_t b);

/* Whether two pieces are proved to have one carrier, at all times. */
bool survey_coincide(Survey *survey, Site a, Site b);

/* How a piece lies for a ball that slides along a flat one. */
typedef enum Lie {
    LIE_ANYHOW,
    LIE_UNDER,  /* it is nowhere in front of the flat piece's carrier */
    LIE_TANGENT /* it is a hollow that rises from that carrier with no corner, at one of its ends */
} Lie;

/* For LIE_TANGENT, sets `gate` to that end's; or to 0 if the ball must leave the flat piece first.
 */
Lie survey_lie(uint32_t *gate, Survey *survey, Face flat, Site site);

/* Whether a round piece's centre is always as far in front of a flat one as that of a ball on it.
 */
bool survey_is_abreast(Survey *survey, Face flat, Site round, const Exact *radius);

/* A ball, against one face. */
typedef struct Standing {
    Sign gap;   /* of its clearance from the carrier */
    Sign front; /* the same for its centre alone */
    Along along;
    Exact toward[MAX_DIMENSION]; /* along the normal, from the ball to the face */
} Standing;

void standing_clear(Standing *standing);

/* `along` is never ALONG_AN_END. A ball that is too large for a hollow has a negative gap. */
Standing survey_stand(Survey *survey, Face face, const Exact *center, const Exact *radius);

/* The centre of a ball that touches a face where its carrier meets this edge or gate. */
void survey_center_at(Exact *out, Survey *survey, Face face, Site edge, const Exact *radius);

/* The signs of a.b, and in the plane of a x b. */
Sign survey_dot(Survey *survey, const Exact *a, const Exact *b);
Sign survey_cross(Survey *survey, const Exact *a, const Exact *b);

#endif
