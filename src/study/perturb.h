/* Starts that are drawn near a world's own. Every draw is one of 2^32 evenly spaced fractions of
 * its range, so each start is an exact world. */
#ifndef CAROM_STUDY_PERTURB_H
#define CAROM_STUDY_PERTURB_H

#include <carom/sample.h>

#include "world/document.h"
#include "world/world.h"

typedef struct Range {
    Exact low, high;
} Range;

typedef struct Variation {
    char *name;
    char *unit; /* of the range, in SI; or "" */
    Range range;
    Node *node; /* the name's formula, whose text is replaced for each draw */
} Variation;

typedef struct Perturber {
    carom_document *document; /* a copy; NULL if nothing is perturbed */
    char *text;               /* that it was read from */
    Scope scope;
    LIST(Variation) variations;
    Range jitter; /* lost if there is none */
} Perturber;

/* `world` is the document's. It must be cleared either way. */
bool perturber_init(Perturber *perturber, const carom_document *document, const carom_world *world,
                    const carom_sample_options *options, carom_error *error);
/* Drawing changes a perturber, so each thread needs its own. */
void perturber_copy(Perturber *out, const Perturber *perturber);
void perturber_clear(Perturber *perturber);

/* The first sound world of a sequence that depends on `key` alone, and how many came before it. */
carom_world *perturber_draw(int64_t *redrawn, Perturber *perturber, uint64_t key,
                            carom_error *error);

#endif
