/* An open impact as a linear system in the rates of its contacts, with no engine behind it.
 *
 * Let N hold the contacts' unit normals and M the masses, so that the rates are r = N v, and let
 * G = N M^-1 N^T. A bounce at c adds -(1 + e) r_c/G_cc times column c of M^-1 N^T to v, and so the
 * same multiple of column c of G to r. Within the impact v moves by some M^-1 N^T j, which is zero
 * if and only if G j is. So two of its states are equal exactly when their rates are. A paddle
 * has 0 in M^-1, and a wall that moves adds a constant to r, which change none of that.
 *
 * Rates don't depend on how the impact is turned, and here they are measured in units of one of
 * them. For a rack they are then fractions, though the velocities are not. */
#ifndef CAROM_STUDY_FORK_H
#define CAROM_STUDY_FORK_H

#include "collide/impact.h"
#include "study/values.h"

/* A bounce adds `factor` times its own rate to that of this contact. */
typedef struct Link {
    size_t contact;
    Factor factor;
} Link;

typedef struct Prong {
    Contact contact;
    bool wedged; /* if it closes, the impact is jammed */
    LIST(Link) links;
    Exact kicks[2][MAX_DIMENSION]; /* what a bounce adds to each velocity, for a rate of 1 */
} Prong;

typedef struct Fork {
    const carom_world *world;
    size_t count;
    Prong *prongs; /* in contact order */
    Token *start;  /* the rates as the impact stands */
    bool confined; /* if not, no contact is wedged */
    Values values;
} Fork;

/* False if the impact lacks the closed forms, or is damped or rough, which rates alone don't
 * describe. It must be cleared either way. */
bool fork_init(Fork *fork, const Impact *impact, Budget *budget);
void fork_clear(Fork *fork);

/* An inelastic impact may never end, and its rates grow longer with each bounce. A study follows
 * one for no more than this many. */
static inline size_t most_inelastic_bounces(size_t contacts) {
    enum { FOR_EACH_CONTACT = 64 };
    return FOR_EACH_CONTACT * contacts;
}

/* How many contacts may bounce next: none once the impact is over, or jammed. */
static inline size_t fork_choices(const Fork *fork, const Token *rates) {
    size_t closing = 0;
    for (size_t i = 0; i < fork->count; i++)
        closing += (uint64_t)rates[i] >> 63;
    for (size_t i = 0; fork->confined && i < fork->count; i++)
        if (rates[i] < 0 && fork->prongs[i].wedged)
            return 0;
    return closing;
}

/* `values` are the fork's, or a branch of them. False if a rate can't be given a token. */
static inline bool fork_bounce(const Fork *fork, Values *values, Token *rates, size_t contact) {
    const Prong *prong = &fork->prongs[contact];
    Token rate = rates[contact];
    bool sound = true;
    for (size_t i = 0; i < prong->links.count; i++) {
        const Link *link = &prong->links.items[i];
        rates[link->contact] = values_addmul(values, rates[link->contact], &link->factor, rate);
        sound &= rates[link->contact] != NO_TOKEN;
    }
    return sound;
}

#endif
