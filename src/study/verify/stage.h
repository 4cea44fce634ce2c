/* A world of balls in doubles, and a trace's samples of it. */
#ifndef CAROM_STUDY_VERIFY_STAGE_H
#define CAROM_STUDY_VERIFY_STAGE_H

#include "collide/question.h"
#include "study/verify/inquiry.h"
#include "study/verify/vec.h"

enum { NO_LANE = -1 };

/* One ball at one time. Without velocities in the trace, `ev` is infinite until it is estimated. */
typedef struct Sample {
    Vec x, v;
    double ex, ev; /* how far from those the engine's own values may be */
    double push;   /* how far it may be moved to undo its overlaps */
    double since;  /* the time from which it has flown undisturbed */
    bool listed;   /* the frame has a row for it */
    bool escaped;  /* it has been reported as past a wall */
    bool present;  /* it has a finite state, inside the walls */
} Sample;

typedef struct Snapshot {
    Stamp stamp;
    Sample *balls;
} Snapshot;

typedef struct Stage {
    const carom_world *world;
    int dimension;
    uint32_t ball_count, wall_count;
    double *radius, *mass;
    Vec *normals; /* a wall is the points x with normal.x = offset */
    double *offsets;
    Vec gravity;
    double g;          /* its size */
    double speed_kept; /* at each bounce */
    Snapshot start;
    int lane; /* the axis along which everything moves, in one line; or NO_LANE */
    /* The tolerances are of a vector's length here, so that those of its coordinates imply them. */
    Allowance allow;
} Stage;

void stage_init(Stage *stage, const carom_world *world, const Allowance *allow);
void stage_clear(Stage *stage);

static inline bool stage_is_wall(const Stage *stage, Contact contact) {
    return contact.other >= stage->ball_count;
}

static inline int stage_sides(const Stage *stage, Contact contact) {
    return stage_is_wall(stage, contact) ? 1 : 2;
}

double stage_restitution(const Stage *stage, Contact contact);

/* The mass with which a contact resists an impulse. */
double stage_reduced_mass(const Stage *stage, Contact contact);

/* Whether the balls are all on one line along the stage's lane, and move along it. */
bool stage_keeps_lane(const Stage *stage, const Snapshot *snapshot);

/* The kinetic and potential energy of one ball. The potential is 0 at `origin`. */
double stage_energy(const Stage *stage, uint32_t ball, const Sample *sample, Vec origin);

/* Writes "'a' and 'b'", or "'a' and wall 'left'". */
void stage_name(Text *text, const Stage *stage, Contact contact);

/* Writes "(x, y) in". */
void stage_write(Text *text, const Stage *stage, Vec x, const Dial *dial);

void snapshot_init(Snapshot *snapshot, size_t count);
void snapshot_clear(Snapshot *snapshot);

#endif
