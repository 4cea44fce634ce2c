/* A world rounded to floats, for another engine. */
#ifndef CAROM_EXPORT_H
#define CAROM_EXPORT_H

#include <carom/world.h>

CAROM_BEGIN

typedef struct carom_export_options {
    size_t size; /* see "Options" in common.h */

    bool float32; /* round to 32-bit floats, not to doubles */
    bool shrink;  /* take the same tiny amount off every radius, so that nothing overlaps */
} carom_export_options;

CAROM_API void carom_export_options_init(carom_export_options *options, size_t size);
static inline carom_export_options carom_export_default_options(void) {
    carom_export_options options;
    carom_export_options_init(&options, sizeof options);
    return options;
}

/* What rounding does to a pair of objects. */
typedef enum carom_contact_change {
    CAROM_CONTACT_OVERLAPPED, /* they overlap, or a particle is past its wall */
    CAROM_CONTACT_OPENED,     /* they touched, and now have a gap */
    CAROM_CONTACT_CLOSED,     /* they had a gap, and now touch */
    CAROM_CONTACT_UNDECIDED   /* whether they touched can't be proved */
} carom_contact_change;

typedef struct carom_changed_contact {
    size_t between[2]; /* a ball, and a later ball, a wall or a pocket; see carom_world_id */
    carom_contact_change change;
    double gap; /* after rounding, to a few digits; negative for an overlap */
} carom_changed_contact;

/* Release it with carom_export_clear. */
typedef struct carom_export {
    carom_world *world; /* before rounding */
    /* A world file in which every key that matters is given, and every number reads as the float
     * nearest to the true value. Its `contacts` give the coefficients of every pair. */
    char *json;
    /* Decided exactly, for the floats. Sorted as the `ordered` law sorts contacts. */
    carom_changed_contact *changes;
    size_t change_count;
    size_t contacts; /* pairs that touch before rounding */
    double shrunk;   /* what `shrink` took off each radius */
    /* Why Carom itself would refuse the file, as it does one with any overlap; or NULL. */
    char *refusal;
} carom_export;

/* Exports a world of balls. It fails, with nothing to release,
 * if the world is refused or a number is out of the floats' range. */
CAROM_API bool carom_export_document(carom_export *out, const carom_document *document,
                                     const carom_export_options *options, carom_error *error);
CAROM_API void carom_export_clear(carom_export *exported);

CAROM_END

#endif
