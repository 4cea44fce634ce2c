/* Everything that a correct engine can do in one interval, from one sample: a tube round each
 * ball's flight, carried through each collision that is sure to happen on its own. Where that fails
 * (a graze, a simultaneous impact, a collision too near the end), the balls are tied into a knot,
 * of which only the energy is followed. docs/verify-method.md derives the bounds. */
#ifndef CAROM_STUDY_VERIFY_ENVELOPE_H
#define CAROM_STUDY_VERIFY_ENVELOPE_H

#include "study/verify/face.h"

#define NO_INDEX UINT32_MAX

typedef enum MeetingKind {
    MEETING_BOUNCE, /* it happens once, and the tubes go through it */
    MEETING_SLIDE,  /* the ball stays on a wall that gravity presses it to */
    MEETING_LONE,   /* it may happen once, and is the only contact of its knot but for slides */
    MEETING_LOOSE,  /* it may happen any number of times */
    MEETING_SEEN,   /* the next sample has it overlapping by too much */
    MEETING_POCKET, /* no contact, and in no list: the ball's centre may enter a pocket */
    MEETING_UNDONE  /* it has been replaced by a loose one */
} MeetingKind;

/* A contact at which there may be impulses. */
typedef struct Meeting {
    Contact contact;
    MeetingKind kind;
    bool sure;  /* it comes to be touching and closing */
    bool front; /* the ball comes from the front, which matters at a face */
    bool joint; /* it stands for other pieces too, which may be touched at the same point */
    double early, at, late; /* the impulses come from `early` to `late`, and nominally at `at` */
    Vec normal;
    double cone;    /* the sine of the most that they can turn from it; 1 or more if any way */
    double speed;   /* no closing speed is greater */
    Tube before[2]; /* the two sides; if it is loose, as they joined their knot */
    Spin spins[2];
    uint32_t next[2]; /* the meeting before it in the list of each side */
} Meeting;

typedef struct Runner {
    Tube tube;
    Tube entry; /* its tube when it joined its knot */
    Spin spin;
    uint32_t pocket;  /* the first meeting in which one may take it */
    uint64_t pass;    /* in which it last took part */
    uint32_t version; /* of the tube */
    uint32_t bounce;  /* the meeting that made the tube, if a bounce did */
    uint32_t floor;   /* the meeting in which it slides */
    uint32_t knot;
    uint32_t next;      /* in the knot */
    double granted;     /* the knot's spread that the tube allows for */
    uint32_t meetings;  /* its latest */
    uint64_t gathering; /* that last reached it */
} Runner;

/* A frame in which some walls and paddles do no work on the balls. */
typedef struct Rest {
    int walls;  /* 0 for none; 1 if they are smooth, flat and parallel; or else 2 */
    Vec normal; /* of those, along which alone the frame is fixed */
    Vec velocity;
    double error; /* of that */
    bool lost;    /* there is no such frame */
} Rest;

Rest rest_of_world(const Stage *stage);
Rest rest_of_meeting(const Stage *stage, const Meeting *meeting);
void rest_join(Rest *rest, Rest other);

typedef struct Knot {
    uint32_t first, size;
    uint32_t contacts; /* slides aside; counted at the end */
    double birth;
    double mass;
    Vec velocity;  /* of the centre of mass, as it would be at the end with no walls */
    double energy; /* twice the kinetic energy about it, with the spins' if they can change */
    double noise;  /* the sum of mass * ev^2 */
    Rest rest;
    double granted; /* the least of any member */
    Meeting strike; /* the first contact that is sure, or else the first */
} Knot;

typedef struct Prospect {
    double early, touch;
    Contact contact;
    uint32_t versions[2];
    bool is_floor; /* a wall that gravity presses the ball to */
} Prospect;

/* Times count from the start of the interval. */
typedef struct Course {
    double span;
    double blur;   /* how far off the span may be */
    double clock;  /* the time at the start */
    bool lenient;  /* each collision may be off by the tolerances */
    bool backward; /* time runs back, so that bounces gain what they lost */
    int lane;
    Stamp origin;        /* the sample that it starts from; it has no formula */
    const Sample *fates; /* the balls at the end; or NULL, which leaves out the pockets */
    const Sample *last;  /* the balls at the end, or NULL if their velocities are not known */
} Course;

typedef struct Envelope {
    const Stage *stage;
    const Sample *start;
    Course course;
    double now, end;
    double lag; /* how early or late a collision may be */
    uint64_t pass, gatherings;
    Indices balls;
    Runner *runners;
    Box *boxes;
    Atlas *atlas;
    Sites near;
    LIST(Prospect) heap;
    LIST(Meeting) meetings;
    LIST(Prospect) loose; /* the contacts of knots */
    LIST(Knot) knots;
    size_t work;      /* pairs looked at */
    bool overwhelmed; /* there was too much to follow: all the balls are in one knot, with no
                         meetings */
} Envelope;

void envelope_init(Envelope *envelope, const Stage *stage);
void envelope_clear(Envelope *envelope);

/* Starts an interval with the balls in `envelope->balls`. It borrows `start`. */
void envelope_begin(Envelope *envelope, const Sample *start, const Course *course);

/* Ties a contact into a knot from the start, whatever its gap. */
void envelope_release(Envelope *envelope, Contact contact);

/* Follows the balls to the end. */
void envelope_follow(Envelope *envelope);

/* Adds a meeting to the lists of its balls. */
void envelope_link(Envelope *envelope, uint32_t index);

static inline bool envelope_has(const Envelope *envelope, uint32_t ball) {
    return envelope->runners[ball].pass == envelope->pass;
}

/* Of a ball that is in one. */
static inline const Knot *envelope_knot(const Envelope *envelope, uint32_t ball) {
    return &envelope->knots.items[envelope->runners[ball].knot];
}

/* The two sides as they would be at a time if nothing had come of the meeting. */
static inline Approach meeting_approach(const Envelope *envelope, const Meeting *meeting,
                                        double time) {
    return approach_between(envelope->stage, meeting->contact, &meeting->before[0],
                            &meeting->before[1], time, envelope->course.lane);
}

/* The tube of a ball's last flight that is known to be free. */
static inline const Tube *runner_last_flight(const Runner *runner) {
    return runner->knot == NO_INDEX ? &runner->tube : &runner->entry;
}

/* Whether the later sample, and a pocket on its way, suggest that the ball has left the table. */
static inline bool envelope_may_leave(const Envelope *envelope, uint32_t ball) {
    return envelope->runners[ball].pocket != NO_INDEX && envelope->course.fates[ball].sunk;
}

/* The tube of a contact's second side. */
Tube envelope_other(const Envelope *envelope, Contact contact);

/* The two sides as their tubes now stand, with the slack of a contact. */
Approach envelope_approach(const Envelope *envelope, Contact contact);

/* The part of that slack which is for the rounding in an engine's formula for the time. */
double envelope_solver_slack(const Envelope *envelope, Contact pair, const Approach *approach);

/* Balls that are linked by meetings. */
typedef struct Group {
    Indices balls;
    Indices meetings; /* in order of time */
} Group;

/* Adds the ball and all that it is linked to, except those that a gathering has reached since
 * `gatherings` was last raised. */
void envelope_gather(Group *group, Envelope *envelope, uint32_t ball);
bool group_has(const Group *group, uint32_t ball);
void group_clear(Group *group);

/* The rest is shared by the envelope's own files. */

/* Gives a ball its box, and adds its prospects with the walls and with the balls from `least` on.
 */
void envelope_place(Envelope *envelope, uint32_t ball);
void envelope_predict(Envelope *envelope, uint32_t ball, uint32_t least);
void envelope_push(Envelope *envelope, Prospect prospect);

/* Takes in a change to a ball's tube. */
void envelope_renew(Envelope *envelope, uint32_t ball);

/* What is known of a contact that may first touch at `touch`, if nothing else happens. */
Meeting meeting_foresee(const Envelope *envelope, const Prospect *prospect);

/* Widens a meeting with a wall to stand for another too, if the two are one contact. */
bool meeting_absorb(Meeting *meeting, const Envelope *envelope, const Prospect *prospect);

/* What a bounce leaves of each side. */
typedef struct Rebound {
    Tube tubes[2];
    Spin spins[2];
} Rebound;

/* False if the meeting is too uncertain to tell. */
bool meeting_rebound(Rebound *rebound, const Envelope *envelope, const Meeting *meeting);

/* Each carries the tubes through a meeting and records it, or returns false if it can't. */
bool meeting_bounce(Envelope *envelope, const Meeting *meeting);
bool meeting_settle(Envelope *envelope, const Meeting *meeting);

/* Puts the sides of a contact into one knot. The caller then loosens it. */
uint32_t knot_tie(Envelope *envelope, const Meeting *meeting);
void knot_loosen(Envelope *envelope, uint32_t index);

/* Makes meetings of the knots' contacts. */
void knots_conclude(Envelope *envelope);

#endif
