/* Continuous systems: mechanics in generalized coordinates, with the equations derived for you.
 * A system does not change once it is made, so threads may share one. See motion.h for running it.
 */
#ifndef CAROM_SYSTEM_H
#define CAROM_SYSTEM_H

#include <carom/document.h>

CAROM_BEGIN

typedef struct carom_system carom_system;

/* The most coordinates that a system can have, and the most constraints. */
#define CAROM_MAX_COORDINATES 2000

/* A name and its formula. */
typedef struct carom_named_formula {
    const char *name;
    const char *formula;
} carom_named_formula;

/* A system as formulas. Each field means what the key of that name means in a world file, and NULL
 * leaves it out. A list ends with NULL, or with an item whose name is NULL. */
typedef struct carom_system_formulas {
    size_t size; /* see "Options" in common.h */

    const char *name;
    const char *const *coordinates;
    const carom_named_formula *let;
    const carom_named_formula *cartesian;
    const char *const *masses; /* in the order of `cartesian` */
    const char *potential;
    const char *lagrangian;
    const char *hamiltonian;
    const char *const *momenta;
    const char *const *constraints;
    const carom_named_formula *forces;
    const char *const *barriers;
    const char *restitution;
    const carom_named_formula *watch;
    const carom_named_formula *start;
    const char *until;
} carom_system_formulas;

/* Formulas with everything left out. */
CAROM_API void carom_system_formulas_init(carom_system_formulas *formulas, size_t size);
static inline carom_system_formulas carom_system_default_formulas(void) {
    carom_system_formulas formulas;
    carom_system_formulas_init(&formulas, sizeof formulas);
    return formulas;
}

/* These derive the equations of motion. The system keeps no pointer into their argument. */
CAROM_API carom_system *carom_system_new(const carom_document *document, carom_error *error);
CAROM_API carom_system *carom_system_from_formulas(const carom_system_formulas *formulas,
                                                   carom_error *error);

/* Free its motions first. Accepts NULL. */
CAROM_API void carom_system_free(carom_system *system);

/* What can be read of a system at one time. Each is a list, possibly empty. */
typedef enum carom_quantity {
    CAROM_TIME,
    CAROM_COORDINATES,
    CAROM_RATES,
    CAROM_MOMENTA,
    CAROM_CARTESIAN,
    CAROM_ENERGY,      /* the Hamiltonian: momenta times rates, less the Lagrangian */
    CAROM_RESIDUALS,   /* the value of each constraint */
    CAROM_MULTIPLIERS, /* a constraint's force is its multiplier times its gradient */
    /* The change in energy over its size at the start, or the change itself if that was 0. */
    CAROM_ENERGY_DRIFT,
    CAROM_LARGEST_RESIDUAL /* in absolute value; 0 without constraints */
} carom_quantity;

/* The length of a quantity's list. */
CAROM_API size_t carom_system_count(const carom_system *system, carom_quantity quantity);

/* The name of one item, such as "x'", or NULL past the last. The system owns it. */
CAROM_API const char *carom_system_item_name(const carom_system *system, carom_quantity quantity,
                                             size_t index);

/* Whether it was stated with units. All its numbers are then in SI. */
CAROM_API bool carom_system_has_units(const carom_system *system);

/* The SI unit of one item, such as "m/s", or "" for a pure number. NULL if the system has no units,
 * and for the drift and the largest residual. The system owns it. */
CAROM_API const char *carom_system_item_unit(const carom_system *system, carom_quantity quantity,
                                             size_t index);

/* What makes up the state beside the coordinates: CAROM_MOMENTA if the system was stated by its
 * Hamiltonian, and otherwise CAROM_RATES. */
CAROM_API carom_quantity carom_system_state_partner(const carom_system *system);

/* The world's `name`, or "". The system owns it. */
CAROM_API const char *carom_system_name(const carom_system *system);

/* The world's `until`, as a formula, or "10" if it has none. The system owns it. */
CAROM_API const char *carom_system_until(const carom_system *system);

/* The mass matrix and the equations of motion, as lines of text. Release it with carom_free. */
CAROM_API char *carom_system_equations(const carom_system *system);

/* The next three work in doubles, on arrays as long as carom_system_count says. They fail where a
 * formula has no value, or where the mass matrix that they must invert is singular. */

/* The momenta that go with these rates. */
CAROM_API bool carom_system_momenta(const carom_system *system, double *momenta, double time,
                                    const double *coordinates, const double *rates,
                                    carom_error *error);

/* The rates that go with these momenta. */
CAROM_API bool carom_system_rates(const carom_system *system, double *rates, double time,
                                  const double *coordinates, const double *momenta,
                                  carom_error *error);

/* The Cartesian positions at these coordinates. */
CAROM_API bool carom_system_cartesian(const carom_system *system, double *positions, double time,
                                      const double *coordinates, carom_error *error);

CAROM_END

#endif
