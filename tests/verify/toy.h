/* Two small engines in doubles, one driven by events and one by steps, that share no code with the
 * library. Each can be made to commit one fault. */
#ifndef CAROM_TESTS_VERIFY_TOY_H
#define CAROM_TESTS_VERIFY_TOY_H

#include "support.h"

enum { TOY_MAX_BALLS = 12, TOY_NO_FAULT = -1 };

typedef struct ToyBall {
    double x[3], v[3];
    double radius, mass;
} ToyBall;

/* Balls in a box from the origin. Gravity is along the last axis. Object count + 2k is the lower
 * wall of axis k, and the next is its upper one. */
typedef struct Toy {
    int dimension, count;
    ToyBall balls[TOY_MAX_BALLS];
    double side;
    double gravity;
    bool on_floor; /* all the balls slide on the floor */
    double restitution, wall_restitution, energy_kept;
    double step; /* of the stepper, or 0 */
    int method;  /* which of three kinds of stepper */
    bool single; /* the stepper rounds to floats */
    double time;

    int fault;                  /* the kind to commit at the next chance, or TOY_NO_FAULT */
    double faulted;             /* when it was committed, or -1 */
    int culprits[2];            /* the objects; the second may be -1 */
    double resume;              /* they ignore each other until then */
    int bounces[TOY_MAX_BALLS]; /* of each ball so far */
    Dice dice;
} Toy;

typedef enum ToyKind {
    TOY_GAS,
    TOY_GRANULAR,
    TOY_FALLING,
    TOY_TABLE,
    TOY_DAMPED,
    TOY_KINDS
} ToyKind;

/* A seeded world, in two dimensions or three. */
Toy toy_new(uint64_t seed, ToyKind kind);

/* The world as YAML, to be released with free. */
char *toy_world(const Toy *toy);

/* False if the collisions have come too thick to go on. */
bool toy_advance(Toy *toy, double time);

/* Adds a frame, and the header if the text is empty. A negative `digits` is a count of decimals. */
void toy_write(Text *trace, const Toy *toy, int digits, bool velocities);

/* Judges a trace through the library. */
carom_verification *verify_texts(const char *world, const char *trace,
                                 const carom_verify_options *options, carom_error *error);

#endif
