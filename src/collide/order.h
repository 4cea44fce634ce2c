/* A prescribed order of collisions, which takes the place of a law's choices while it lasts.
 *
 * It lists the collisions of the impacts that have a choice. Those that such an impact is forced to
 * make may be listed or left out, and separate impacts may be listed in any order.
 *
 * An entry is written as a contact, but names two objects as carom_world_id does. Where those two
 * have several contacts in one impact, its `image` says which, from 1 and in contact order; 0
 * stands for the first that is closing. */
#ifndef CAROM_COLLIDE_ORDER_H
#define CAROM_COLLIDE_ORDER_H

#include "collide/impact.h"

/* All zero is an empty one. */
typedef struct Order {
    Contacts entries; /* those from `used` on are still to come */
    size_t used;
    bool literal;   /* they are the contacts themselves, with their pieces and images */
    Indices forced; /* the members that bounced before the open impact's first choice */
    bool chosen;    /* whether the open impact has had a choice */
} Order;

/* The entry that names just this member. */
Contact order_entry(const Impact *impact, const Member *member);

/* Adds the entries of text such as "a:b,b:box:2". A backslash makes the next character part of an
 * id. */
bool order_parse(Order *order, const carom_world *world, const char *text, carom_error *error);
/* The text that order_parse reads, to be released with free. */
char *order_format(const Contacts *entries, const carom_world *world);
void order_clear(Order *order);

static inline size_t order_left(const Order *order) {
    return order->entries.count - order->used;
}

/* Every member's motion is known, and `*next` is one of the `closing` that are closing. Replaces it
 * by the order's, if any is left, and says so. False, with the run halted, if that one is not
 * closing. */
bool order_follow(Member **next, bool *prescribed, Order *order, Impact *impact, size_t closing);

/* The entries that are left. Reading needs the order as it was parsed. The encoding is durable. */
void order_transfer_rest(Order *order, Porter *porter);

#endif
