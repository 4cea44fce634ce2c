/* A continuous system with its equations derived.
 *
 * With n coordinates, the state is (q, w, t): w holds the rates, or the momenta if the system was
 * stated by its Hamiltonian. The unknowns are w' and then the multipliers. The graph numbers its
 * variables in that order. All that follows treats the three ways to state a system alike. */
#ifndef CAROM_HAMILTON_SYSTEM_H
#define CAROM_HAMILTON_SYSTEM_H

#include <carom/system.h>

#include "formula/scope.h"
#include "hamilton/model/sketch.h"
#include "hamilton/taylor/tape.h"

typedef enum EventKind {
    EVENT_SWITCH, /* of abs, min or max */
    EVENT_GATE,   /* the base of a fractional power leaves zero, or comes back to it */
    EVENT_BARRIER,
    EVENT_WATCH
} EventKind;

typedef struct Span {
    size_t first;
    size_t end;
} Span;

/* An expression whose zeros matter. */
typedef struct Event {
    EventKind kind;
    char *name;  /* NULL for switches and gates */
    char *place; /* where a barrier was written */
    Expr value;
    Expr branch;        /* the step or gate that it controls */
    Expr surface;       /* `value` without its rational factor: events that share it share zeros */
    Expr rate;          /* of a barrier, or of a switch on positions that may be a corner */
    Span slopes;        /* d value / d state, in the system's `slopes` */
    Span responses;     /* d rate / d w, likewise */
    bool may_corner;    /* momenta or constraints depend on its branch */
    bool bends_barrier; /* a barrier does */
} Event;

typedef struct Constraint {
    char *text;
    char *place;
    Expr value;
    Expr rate;
} Constraint;

/* One item of a quantity. */
typedef struct Column {
    char *name;
    Expr value;
    Dimension dimension;
    char *unit; /* NULL in a system without units */
} Column;

typedef LIST(Column) Columns;

enum { QUANTITY_COUNT = CAROM_LARGEST_RESIDUAL + 1 };

struct carom_system {
    char *title;
    char *until;
    char *start_place;
    Scope constants; /* the names whose values are constant, and whether there are units */
    Graph graph;
    bool hamiltonian;
    bool conservative; /* no forces, and time appears nowhere but in watches */
    size_t size;       /* n */
    Exprs variables;
    Exprs flow;
    Exprs residuals; /* Lagrange's or Hamilton's equations, then minus each constraint's g'' */
    Entries inertia; /* d momenta / d rates, or the inverse for a Hamiltonian */
    LIST(Constraint) constraints;
    /* Switches and gates, each after those inside it; then barriers; then watches. */
    LIST(Event) events;
    Entries slopes;
    Exact restitution;
    Exact *start; /* the state at time 0 */
    Columns columns[QUANTITY_COUNT];
    Sketch sketch;
    Tape motion;     /* tracks the events */
    Tape report;     /* the values of the columns */
    Tape conversion; /* the values that convert.c needs */
};

static inline size_t system_time_index(const carom_system *system) {
    return 2 * system->size;
}

static inline size_t system_state_count(const carom_system *system) {
    return 2 * system->size + 1;
}

static inline size_t system_unknown_count(const carom_system *system) {
    return system->size + system->constraints.count;
}

static inline bool event_has_branch(const Event *event) {
    return event->kind == EVENT_SWITCH || event->kind == EVENT_GATE;
}

/* The name of a coordinate or of its partner. */
const char *system_state_name(const carom_system *system, size_t index);

/* The equations as a problem for a tape, with nothing tracked or valued. */
Problem system_problem(const carom_system *system);

#endif
