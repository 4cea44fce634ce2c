/* Names for the flights of balls in different runs of one world. Equal names prove equal flights.
 *
 * A flight in closed form is named by the tokens of its coordinates. Any other is named by how it
 * came about: the contact at which it began, and the names of the two flights that met there. Those
 * determine it, so runs that differ only in the order of unrelated collisions agree on it.
 *
 * A flight has its spin, and the pocket that ended it. In a periodic box, flights that are whole
 * periods apart are equal: a name stands for one of them, and a flight is some laps from that. */
#ifndef CAROM_STUDY_NAMING_H
#define CAROM_STUDY_NAMING_H

#include "collide/state.h"
#include "study/rows.h"
#include "study/values.h"

/* Never 0. Two odd names, which come from closed forms, are equal if and only if the flights are.
 */
typedef uint64_t Name;

typedef struct Namer {
    const carom_world *world;
    Values values;
    Rows flights;
    Rows collisions;
    Image *laps;        /* of the flight that was last named for each ball */
    uint64_t strangers; /* flights that could only be given a name of their own */
} Namer;

void namer_init(Namer *namer, const carom_world *world, Budget *budget);
void namer_clear(Namer *namer);
Name namer_flight(Namer *namer, uint32_t ball, const Flight *flight);

/* A contact's image, as it is between the flights that its balls' latest names stand for. */
Image namer_image(const Namer *namer, Contact contact);

/* Copies the forms of a ball's flight, and says whether they are all closed. */
bool flight_read(Flight *out, const State *state, uint32_t ball);

/* The collisions of one run that its flights with no closed form come from. */
typedef struct Lineage {
    LIST(struct Origin) origins;
    /* For each ball whose latest collision is among them: its stance there. It names the flight for
     * as long as the ball keeps that. */
    const Stance **traced;
    /* Whether the two flights settle the latest collision. Balls with different accelerations may
     * meet twice, and the normal of particles is from before their impact. */
    bool determined;
    bool pending; /* whether the latest collision is still to be looked at */
    Contact contact;
    Flight before[2];
    bool closed[2];
} Lineage;

void lineage_init(Lineage *lineage, const carom_world *world);
void lineage_clear(Lineage *lineage);

/* To be called just before each bounce. */
void lineage_note(Lineage *lineage, const State *state, Contact contact);

/* To be called between impacts, in a world where a ball may leave a stance and come back to it with
 * no bounce, as by landing on a face and sliding off its end. */
void lineage_follow_stances(Lineage *lineage, const State *state);

/* Names the flights of the balls that `skipped` does not flag; it may be NULL. */
void lineage_name(Name *names, Lineage *lineage, const State *state, Namer *namer,
                  const bool *skipped);

#endif
