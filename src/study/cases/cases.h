/* The cases of a world. The engine is run on symbolic values, once for each leaf of the tree of
 * splits; the leaves with one result are then grouped, and each group's region is put into words.
 */
#ifndef CAROM_STUDY_CASES_CASES_H
#define CAROM_STUDY_CASES_CASES_H

#include <carom/cases.h>

#include "number/symbol/stack.h"
#include "number/symbol/write.h"
#include "world/unknowns.h"

/* The first three are those of carom_case_kind. */
typedef enum LeafKind { LEAF_RESULT, LEAF_EXCLUDED, LEAF_REMAINING, LEAF_OUTSIDE } LeafKind;

/* A value at the end of a run. If it has no closed form, the number may still have its digits. */
typedef struct Reading {
    Exact form;
    carom_number number;
} Reading;

/* A ball's readings. Those that it has no use for are 0. */
enum {
    READ_POSITION = 0,
    READ_VELOCITY = MAX_DIMENSION,
    READ_SPIN = 2 * MAX_DIMENSION,
    READ_EXIT = 3 * MAX_DIMENSION,
    READINGS_OF_BALL
};

/* A region in which the engine takes one course. The leaves make up the whole space. */
typedef struct Leaf {
    Region region;
    LeafKind kind;
    Objection objection; /* for one that is outside or excluded */
    carom_status status;
    char *reason;
    int64_t collisions;
    Reading *readings; /* of each ball, and then the time */
    size_t *pockets;
    const struct Leaf *head; /* of its group: the leaf whose result holds in all of them */
} Leaf;

/* With one unknown: a case. An end that is NULL is infinite. */
typedef struct Interval {
    const Leaf *head;
    const Root *from, *to;
    bool has_from, has_to; /* whether it includes them */
} Interval;

struct carom_cases {
    Algebra *algebra;
    const carom_document *document; /* these two only while the leaves are being found */
    const carom_cases_options *options;
    bool interrupted;
    bool short_of_memory;  /* that bounds the algebra's room, and not the budget of cases */
    const char *cut_short; /* why the regions that are left are only read, and not run; or NULL */
    double work_for_leaf,
        leaf_floor; /* the most that one may take, and what the present one must leave */
    LIST(Leaf) leaves;
    LIST(Interval) intervals; /* with one unknown, the whole line in rising order; or none */
    LIST(const Root *) named; /* those of their ends that the notes are about */
    LIST(const Leaf *) heads; /* of the summary's cases */
    carom_cases_summary summary;
};

static inline size_t cases_reading_count(const carom_cases *cases) {
    return cases->summary.ball_count * READINGS_OF_BALL + 1;
}

/* Calls the progress callback. False if that asks to stop for the first time. */
bool cases_poll(void *context);

/* Sets a value for each unknown, in terms of those that the present region's equations leave free.
 */
void bind_unknowns(Exact *values, Algebra *algebra);

/* Runs the world in the present region, which that narrows. False, with the error set, if the world
 * is of a kind that can't have unknowns. */
bool leaf_find(Leaf *leaf, carom_cases *cases, carom_error *error);
void leaf_clear(Leaf *leaf, const carom_cases *cases);

/* How many of its conditions are equations. */
size_t leaf_equations(const Leaf *leaf);

/* Whether the result of `head` is proved to be that of `leaf`, all through a part of its region. */
bool group_agrees(carom_cases *cases, const Leaf *head, const Leaf *leaf, const Region *part);
/* Sets every leaf's head. */
void group_leaves(carom_cases *cases);

/* With one unknown: sets the intervals, unless their ends can't be compared or written. */
void intervals_find(carom_cases *cases);

/* A union of regions. */
typedef LIST(Conditions) Alternatives;
void alternatives_clear(Alternatives *alternatives);

/* What a leaf is to a set that is being described. */
typedef enum Role { ROLE_INSIDE, ROLE_OUTSIDE, ROLE_EITHER } Role;

/* Few and simple conditions that hold in every leaf that is inside, and in none that is outside. */
Alternatives simplify(carom_cases *cases, const Role *roles);

/* The three ways in which a condition is written, under construction. */
typedef enum Voice { VOICE_WHEN, VOICE_TEXT, VOICE_LATEX, VOICES } Voice;

static inline Notation notation_of(Voice voice) {
    return voice == VOICE_LATEX ? NOTATION_LATEX : NOTATION_PLAIN;
}

/* Adds "and", "or" or "true", with the space that it needs. */
void word_link(Text *out, const char *link, Voice voice);
void word_constant(Text *out, Algebra *algebra, const Exact *x, Voice voice);
void word_alternatives(Text *out, Algebra *algebra, const Alternatives *alternatives, Voice voice);
void word_interval(Text *out, carom_cases *cases, const Interval *interval, Voice voice);
/* Says what the name of an end stands for. */
void word_note(Text *out, carom_cases *cases, size_t number, Voice voice);

bool root_is_printable(const Root *root);
/* Sets `out` to a root in a form that can be printed, and returns true; or to its value as it is.
 */
bool root_in_radicals(Exact *out, Algebra *algebra, const Root *root);

/* Fills in the summary from the leaves. */
void cases_publish(carom_cases *cases, int digits);
void cases_unpublish(carom_cases_summary *summary);

/* Which budget the algebra has spent, as a reason. */
const char *cases_why_spent(const carom_cases *cases);

#endif
