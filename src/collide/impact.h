/* An impact: the contacts, connected through balls, that touch at one instant. */
#ifndef CAROM_COLLIDE_IMPACT_H
#define CAROM_COLLIDE_IMPACT_H

#include "collide/front.h"
#include "collide/identity.h"

typedef enum Motion { MOTION_UNASKED, MOTION_CLOSING, MOTION_NOT_CLOSING } Motion;

typedef struct Member {
    Contact contact;
    size_t touch; /* its number in the state */
    Motion motion;
    bool level;  /* its rate is proved zero */
    bool free;   /* known not to be part of a jam */
    bool struck; /* it has bounced, or a blend has an impulse for it */
    bool left;   /* the ball has slid off its end */
} Member;

/* A piece that touches a ball where another does, and gives way to it. */
typedef struct Seam {
    Contact contact;
    bool ahead; /* it is a bump that a ball comes to as it slides off a face */
} Seam;

typedef struct BallRecord {
    int64_t gathered; /* the last search that reached the ball */
    int64_t expanded; /* the last search that went through its neighbours */
    int64_t bounced;  /* the last impact in which it bounced */
    uint64_t collisions;
    size_t place; /* its index in `balls` and `places` */
} BallRecord;

typedef struct Impact {
    State *state;
    LIST(Member) members; /* in contact order */
    /* Contacts that touch and take no part: walls that hold a ball undisturbed, and those that one
     * particle hides from another. */
    LIST(Member) idle;
    Contacts
        parted; /* those of them that are particles which an impact at this instant has parted */
    LIST(Seam) seams;
    bool hides_first; /* the first touch is no member: it is an edge, a pocket or a seam */
    Contact onward;   /* after an edge, the face or hollow that goes on, if `other` is not 0 */
    Indices balls;
    LIST(Place) places; /* of those, if the impact has several contacts */
    Indices bounced;
    int64_t bounces;
    bool enlists_supports; /* a wall that holds a ball takes part even if it is undisturbed */
    bool blending;         /* its bounces are the elastic half of a blend, and are not collisions */
    bool any_order;        /* the law had a choice, and it is proved not to matter */
    LIST(Member *) step;   /* the contacts that bounce next, in order */
    Basis basis;           /* those of them that take an impulse, if there are several */
    Contacts contacts, near, found; /* scratch */
    Indices numbers;                /* scratch */

    BallRecord *records;
    int64_t searches;
    LIST(Touching) touches;
    bool sped_up;              /* walls or paddles have made it raise this bound */
    mag_t top_speed, top_gain; /* at time t, no ball is faster than top_speed + top_gain*t */
} Impact;

void impact_init(Impact *impact, State *state);
void impact_clear(Impact *impact);

/* Opens the impact of `touches`, at the meeting of the first. False if the run halts. */
bool impact_open(Impact *impact, const Instant *meeting);

/* A question about a contact of the open impact. */
static inline Question impact_question(const Impact *impact, const Member *member,
                                       Quantity quantity, int axis) {
    return (Question){quantity, &impact->state->now, .contact = member->contact,
                      .touch = member->touch, .axis = axis};
}

static inline void member_learn(Member *member, Sign rate) {
    if (rate != SIGN_UNKNOWN)
        member->motion = rate == SIGN_NEGATIVE ? MOTION_CLOSING : MOTION_NOT_CLOSING;
    member->level = rate == SIGN_ZERO;
}

/* Makes sure that the member's motion is known. False if the run halts. */
bool impact_find_motion(Impact *impact, Member *member);

/* Carries out `step`. */
void impact_bounce(Impact *impact);

/* Notes that a ball's flight has changed, so that the motions of its contacts are not known. */
void impact_note_bounce(Impact *impact, uint32_t ball);

/* The same for a change that is no collision. */
void impact_note_change(Impact *impact, uint32_t ball);

/* Whether the member is in `basis`. */
bool impact_basis_has(const Impact *impact, const Member *member);

/* Adds "at t = 4 among 'a', 'b' and 'c'". */
void impact_describe(Text *out, const Impact *impact);

#endif
