/* A transfer of a run's state (see base/transfer.h), and of the small values that it is made of.
 * Each part of the engine has a transfer function that takes one. Whatever indexes an array is
 * checked, and the numbers are trusted.
 *
 * A change to what any of them writes, or to its meaning, must raise SNAPSHOT_LAYOUT. */
#ifndef CAROM_COLLIDE_PORTER_H
#define CAROM_COLLIDE_PORTER_H

#include "collide/history.h"
#include "number/transfer.h"

enum { SNAPSHOT_LAYOUT = 1 };

struct Porter {
    Transfer transfer;
    Lexicon *lexicon;
    const carom_world *world;
    const Stances *stances;
    const Stance *const *held; /* each ball's stance */
    size_t reversals;          /* that have been made */
    /* The contacts of the latest impact, if anything may still ask about them. */
    Contacts live;
};

void porter_clear(Porter *porter);

/* Whether it is a ball and a later ball, or a piece that a ball can reach. */
bool contact_is_sound(const carom_world *world, Contact contact);

void porter_ball(Porter *porter, uint32_t *ball);
void porter_balls(Porter *porter, Indices *balls);
void porter_image(Porter *porter, Image *image);
void porter_contact(Porter *porter, Contact *contact);
/* For one whose `other` is 0 if there is none. */
void porter_contact_if_any(Porter *porter, Contact *contact);
void porter_contacts(Porter *porter, Contacts *contacts);
/* The axis of a contact, as event_at has it. */
void porter_axis(Porter *porter, int *axis);
/* A pocket, numbered as in a contact, or 0. */
void porter_pocket(Porter *porter, uint32_t *pocket);

void porter_exacts(Porter *porter, Exact *values, int count);
/* It may be NULL. */
void porter_stance(Porter *porter, const Stance **stance);
void porter_flight(Porter *porter, Flight *flight);

/* The walls that hold a ball. Reading makes their stance if it is new. NULL on failure. */
const Stance *porter_walls(Porter *porter, Stances *stances, const Stance *stance);

/* Checks that it can be replayed. Returns the contacts of its last impact. */
Contacts porter_history(Porter *porter, History *history);

#endif
