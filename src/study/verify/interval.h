/* The local check of a world of balls: whether a correct engine can get from one sample to the
 * next. Each test is a condition that every correct engine meets, so failing any one is a fault. */
#ifndef CAROM_STUDY_VERIFY_INTERVAL_H
#define CAROM_STUDY_VERIFY_INTERVAL_H

#include "study/verify/cone_fit.h"
#include "study/verify/envelope.h"

/* To a stepper, what happens within this many steps is one impact. */
enum { FEW_STEPS = 4 };

typedef struct Overlap {
    Contact contact;
    double depth;
    bool broken;    /* it is, or was, deeper than a correct engine leaves it */
    bool doubtful;  /* the ball may be on the face's other side instead */
    uint32_t fault; /* the listed missed collision that it comes from, or NO_INDEX */
} Overlap;

/* In order of their contacts. */
typedef LIST(Overlap) Overlaps;

typedef enum FlawKind {
    FLAW_NONE,
    FLAW_PASSAGE,  /* two sides have gone into each other undisturbed */
    FLAW_STRAY,    /* a ball is outside its tube */
    FLAW_OVERLAP,  /* at the later sample */
    FLAW_LAW,      /* a single bounce does not have its restitution */
    FLAW_GRIP,     /* or its friction */
    FLAW_SPIN,     /* a ball has the wrong spin, and is in its tube */
    FLAW_ENERGY,   /* too much or too little */
    FLAW_IMPULSES, /* none that are admissible give the velocities */
    FLAW_PLACES    /* none that do give the positions too */
} FlawKind;

typedef struct Flaw {
    FlawKind kind;
    const Meeting *meeting; /* or NULL */
    double amount;          /* the change in energy; or the restitution that was seen */
} Flaw;

#define NO_FLAW ((Flaw){FLAW_NONE, NULL, 0})

/* What the check has found out about a ball. */
typedef struct Mark {
    bool blamed;    /* a fault that has been reported accounts for it */
    int64_t chose;  /* the last frame before which it was in a simultaneous impact, or 0; it passes
                       that on to the balls that it meets */
    bool colliding; /* at the very end, so that the sample may be from before or after */
} Mark;

typedef struct Interval {
    Inquiry *inquiry;
    const Stage *stage;
    Snapshot *from, *to;
    bool positions_only;
    int64_t frame; /* the number of `to`, from 1 */
    Course course;
    Envelope forward;
    Group group; /* that is being checked */
    Mark *marks;
    Depth depth;
    Excuse excuse;

    Overlaps overlaps[2]; /* at `from` and at `to` */
    Atlas *atlas;
    Sites near;
    ConeFit fit;
    uint32_t *places; /* of each ball in the group */

    /* For telling what kind of fault it is. */
    Envelope backward;
    Sample *reversed;
    Group suspects;
} Interval;

void interval_init(Interval *interval, Inquiry *inquiry, const Stage *stage, bool positions_only);
void interval_clear(Interval *interval);

/* Whether a correct engine can get from one snapshot to the other. It reports nothing. Both must
 * last until the next call. */
bool interval_is_sound(Interval *interval, Snapshot *from, Snapshot *to);

/* Reports the faults of the interval that was last tried, and readies its end as the next start. */
void interval_conclude(Interval *interval, bool sound);

/* The rest is shared by the files of the check. */

static inline const Meeting *group_meeting(const Interval *interval, size_t index) {
    return &interval->forward.meetings.items[interval->group.meetings.items[index]];
}

/* A ball at the later sample, with all that the comparison allows in its bounds. */
Tube interval_arrival(const Interval *interval, uint32_t ball);

/* Whether the later sample has the ball in this tube. */
bool interval_arrives_in(const Interval *interval, uint32_t ball, const Tube *tube);

/* The same two for its spin. */
Spin interval_last_spin(const Interval *interval, uint32_t ball);
bool interval_spins_as(const Interval *interval, uint32_t ball, Spin due);

/* Gives the later sample its spins, for a trace that has none. */
void spins_carry(Interval *interval);

/* Moves the later sample's balls by whole periods, to their tubes. */
void wrap_follow_tubes(Interval *interval);
/* Moves them back into the box, and the earlier sample with them, once the interval is concluded.
 */
void wrap_fold(Interval *interval);

/* How far a point is outside the nearest pocket, which it sets; or infinity if more than `margin`.
 */
double pocket_nearest(Contact *nearest, Interval *interval, uint32_t ball, Vec x, double margin);
/* Marks the balls that the later sample may show as pocketed. */
void pockets_suspect(Interval *interval);
/* Takes off the table those that are, and reports any that should be and move on. */
void pockets_conclude(Interval *interval);

/* Finds the overlaps at the later sample. */
void overlaps_find(Interval *interval);
Overlap *overlaps_lookup(const Overlaps *overlaps, Contact contact);
/* Whether the ball has sunk past its centre into the other side of a face, at the earlier sample.
 */
bool overlaps_have_crossing(const Interval *interval, Contact contact);
/* Adds those in a lane, which no scan finds, and a meeting for each that is newly too deep. */
void overlaps_judge(Interval *interval);
/* Carries them over to the next interval. */
void overlaps_pass_on(Interval *interval);

/* Whether the present group's balls press on each other for a time, which is outside the model. */
bool group_is_piled(const Interval *interval, const Snapshot *snapshot);
/* Sets the marks of its balls. */
void group_mark(Interval *interval);
/* Sets `facing` in the later sample. */
void marks_note_faces(Interval *interval);

/* Each checks the present group. */
Flaw check_passage(const Interval *interval);
Flaw check_pockets(const Interval *interval);
Flaw check_law(const Interval *interval);
Flaw check_grip(const Interval *interval);
Flaw check_energy(const Interval *interval);
Flaw check_instant(const Interval *interval);
/* `sharp` is cleared if the check was a weak one. */
Flaw check_impulses(Interval *interval, bool *sharp);

/* The group's change of energy, and how much of it the allowances explain. */
typedef struct Balance {
    double gain, slack;
    bool elastic; /* none of its contacts loses any */
    bool driven;  /* walls may do work in any frame, so there is no balance */
} Balance;

Balance group_balance(const Interval *interval);

/* The group's only meeting that is no slide, if it has just one and that bounces once at most. */
const Meeting *group_sole_bounce(const Interval *interval);

/* Whether some rough contact has too uncertain a slip for a sharp check. */
bool group_has_blurred_spin(const Interval *interval);

/* How far a stepper may push the balls of a meeting apart, in all. */
double meeting_push(const Interval *interval, const Meeting *meeting);

/* How far each of the group's velocities may be off through its collisions' own errors. */
double group_velocity_slack(const Interval *interval);

/* The radius within which all of a knot's impulses came at one time, `at`; or infinity. */
double knot_instant_radius(const Interval *interval, const Knot *knot, double at);

/* Reports the present group's flaw, as the fault that explains it best. */
void blame_group(Interval *interval, Flaw flaw);
/* Reports the balls that the later sample has lost, and marks them absent. */
void blame_losses(Interval *interval);
/* Renames a missed collision that has now happened after all. */
void blame_late_bounces(Interval *interval);

/* A world of the group's balls as the earlier sample has them, with the walls that they meet or
 * that are `named`, as YAML. Release it with free. */
char *extract_world(const Interval *interval, const Group *group, const Indices *named,
                    const carom_fault *fault);

#endif
