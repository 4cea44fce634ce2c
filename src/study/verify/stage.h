/* A world of balls in doubles, and a trace's samples of it. */
#ifndef CAROM_STUDY_VERIFY_STAGE_H
#define CAROM_STUDY_VERIFY_STAGE_H

#include "collide/question.h"
#include "study/verify/inquiry.h"
#include "study/verify/shape.h"

enum { NO_LANE = -1 };

/* A spin times its ball's radius, so that it is a speed. In the plane it is along the third axis.
 */
typedef struct Spin {
    Vec rim;
    double error;
} Spin;

/* Stands for a speed with no bound, and still has a square. */
#define ANY_SPEED 1e30

/* One ball at one time. Without velocities in the trace, `ev` is infinite until it is estimated. */
typedef struct Sample {
    Vec x, v;
    double ex, ev;   /* how far from those the engine's own values may be */
    Spin spin;       /* without spins in the trace, as it is carried from the start */
    double push;     /* how far it may be moved to undo its overlaps */
    double since;    /* the time from which it has flown undisturbed */
    uint32_t facing; /* a face that it has surely come to from the front, as a contact numbers it;
                        or 0 */
    bool paddle;
    bool sunk;       /* for all that the sample shows, a pocket may have taken it */
    uint32_t pocket; /* that has, as a contact numbers it; or 0. It is then not present */
    bool spurned;    /* it has been reported as passing over the pocket that it is in */
    bool listed;     /* the frame has a row for it */
    bool finite;     /* its row has only finite numbers */
    bool escaped;    /* it has been reported as past a wall */
    bool present;    /* it has a finite state, inside the walls */
} Sample;

typedef struct Snapshot {
    Stamp stamp;
    Sample *balls;
} Snapshot;

typedef struct Stage {
    const carom_world *world;
    int dimension;
    uint32_t ball_count;
    double *radius, *inertia;
    double *mass; /* 0 for a paddle, which no total counts */
    Shapes shapes;
    bool spins; /* they are in the trace, and the world has some */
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

/* Here a paddle is the second side of its contacts, wherever it is in the file. */
static inline Contact stage_pair(const Stage *stage, uint32_t a, uint32_t b, Image image) {
    Contact pair = contact_across(a, b, image);
    return world_is_paddle(stage->world, pair.ball) ? (Contact){pair.other, pair.ball, -pair.image}
                                                    : pair;
}

static inline bool stage_is_piece(const Stage *stage, Contact contact) {
    return contact.other >= stage->ball_count;
}

/* Whether nothing deflects the second side: it is a piece or a paddle. */
static inline bool stage_is_wall(const Stage *stage, Contact contact) {
    return contact_side_is_fixed(stage->world, contact, 1);
}

/* For a piece. */
static inline const Shape *stage_shape(const Stage *stage, Contact contact) {
    return &stage->shapes.items[contact.other - stage->ball_count];
}

static inline bool stage_is_pocket(const Stage *stage, Contact contact) {
    return !contact_is_solid(stage->world, contact);
}

static inline bool stage_is_rough(const Stage *stage, Contact contact) {
    return contact_is_rough(stage->world, contact);
}

/* Whether a ball can meet a piece other than where it meets another. */
bool stage_can_meet(const Stage *stage, Contact contact);

/* The id of a ball or of a piece's wall, as contacts number them. */
const char *stage_id(const Stage *stage, uint32_t side);

static inline int stage_sides(const Stage *stage, Contact contact) {
    return stage_is_wall(stage, contact) ? 1 : 2;
}

double stage_restitution(const Stage *stage, Contact contact);
double stage_tangential(const Stage *stage, Contact contact);
double stage_friction(const Stage *stage, Contact contact);

/* Whether two contacts have all three the same. */
bool stage_are_alike(const Stage *stage, Contact first, Contact second);

/* The mass with which a contact resists an impulse. */
double stage_reduced_mass(const Stage *stage, Contact contact);

/* Whether the balls are all on one line along the stage's lane, and move along it. */
bool stage_keeps_lane(const Stage *stage, const Snapshot *snapshot);

/* Whether gravity runs round a periodic box, so that a position does not tell its potential. */
static inline bool stage_falls_round(const Stage *stage) {
    for (int k = 0; k < stage->dimension; k++)
        if (stage->shapes.period.at[k] > 0 && stage->gravity.at[k] != 0)
            return true;
    return false;
}

/* Whether no engine's energy rises: nothing does work, and samples tell every ball's share. */
static inline bool stage_keeps_energy(const Stage *stage) {
    return !world_does_work(stage->world) && !stage_falls_round(stage) &&
           stage->world->pocket_count == 0;
}

/* The kinetic and potential energy of one ball, with its spin. The potential is 0 at `origin`. */
double stage_energy(const Stage *stage, uint32_t ball, const Sample *sample, Vec origin);

/* Writes "'a' and 'b'", "'a' and wall 'left'" or "'a' and pocket 'side'". */
void stage_name(Text *text, const Stage *stage, Contact contact);

/* Writes "(x, y) in". */
void stage_write(Text *text, const Stage *stage, Vec x, const Dial *dial);

void snapshot_init(Snapshot *snapshot, size_t count);
void snapshot_clear(Snapshot *snapshot);

#endif
