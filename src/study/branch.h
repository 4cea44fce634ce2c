/* One run of a study, under the random law, which may follow a script and stop where that ends. */
#ifndef CAROM_STUDY_BRANCH_H
#define CAROM_STUDY_BRANCH_H

#include "collide/run.h"
#include "study/naming.h"
#include "study/pulse.h"

/* What a branch does at a choice that its script does not make. */
typedef enum AtChoice {
    CHOICE_DRAW,  /* leaves it to the law */
    CHOICE_PAUSE, /* stops there */
    CHOICE_FORK   /* stops there, unless every choice is proved to end alike */
} AtChoice;

typedef struct Course {
    const carom_world *world;
    carom_run_options options; /* known to be sound; the law and the callbacks are not used */
    AtChoice at_choice;
    const Contacts *script; /* the entries of an order, or NULL */
    bool literal;           /* as an Order has it */
    Pulse *pulse;           /* or NULL */
} Course;

typedef struct Branch {
    carom_run *run;
    carom_status status;
    bool paused;     /* at a choice, with the impact open */
    Contacts taken;  /* the order that replays it */
    Contacts struck; /* the same, as a literal one */
    Lineage lineage;

    Pulse *pulse;
    AtChoice at_choice;
    size_t settled;     /* how many of `taken` are from impacts that had a choice */
    bool chosen;        /* whether the open impact has had one */
    bool ignores_order; /* whether that impact is proved to have one end */
} Branch;

/* Fills in the options that a study shares with its runs, and checks them. `until` is borrowed. */
bool course_init(Course *course, const carom_world *world, const char *until, int64_t events,
                 int digits, carom_error *error);

void branch_run(Branch *branch, const Course *course);
void branch_clear(Branch *branch);

/* Whether it reached the run's stop. */
static inline bool branch_is_finished(const Branch *branch) {
    return branch->status == CAROM_DONE || branch->status == CAROM_QUIET;
}

static inline State *branch_state(const Branch *branch) {
    return &run_engine(branch->run)->state;
}

/* Hands the run over, and clears the rest. */
carom_run *branch_release(Branch *branch);

#endif
