/* Worlds with `unknowns`, and what they `assume` of those. */
#ifndef CAROM_WORLD_UNKNOWNS_H
#define CAROM_WORLD_UNKNOWNS_H

#include "world/document.h"
#include "world/world.h"

/* Why a world was refused, for the values that its unknowns had. */
typedef enum Objection {
    OBJECTION_ASSUMPTION, /* one does not hold */
    OBJECTION_RANGE,      /* a mass is not positive, or the like */
    OBJECTION_OTHER,
    OBJECTION_DOUBT, /* something could not be proved, or is past a limit */
    OBJECTION_MISUSE /* an unknown is where none can be */
} Objection;

/* Adds the names of those that have not been set. */
bool document_unknowns(NodeList *names, const carom_document *document, carom_error *error);

/* carom_world_new, with a value for each of those, which may be symbolic. With no values, it must
 * have none, and its assumptions are not looked at. */
carom_world *world_read(const carom_document *document, const Exact *values, Objection *objection,
                        carom_error *error);

#endif
