/* Contacts, and what the world alone says of them. */
#ifndef CAROM_COLLIDE_CONTACT_H
#define CAROM_COLLIDE_CONTACT_H

#include "world/survey.h"

#include <string.h>

/* A ball, and an image of a later ball or of a piece of a wall. Pieces are numbered after the
 * balls. "Wall" stands for any piece below, be it an edge or a pocket. */
typedef struct Contact {
    uint32_t ball;
    uint32_t other;
    Image image;
} Contact;

typedef LIST(Contact) Contacts;

/* Of `a`, and that image of `b`. */
static inline Contact contact_across(uint32_t a, uint32_t b, Image image) {
    return a < b ? (Contact){a, b, image} : (Contact){b, a, -image};
}

static inline Contact contact_of(uint32_t a, uint32_t b) {
    return contact_across(a, b, 0);
}

/* Stands for one ball, in a question about it. */
static inline Contact contact_alone(uint32_t ball) {
    return (Contact){ball, ball, 0};
}

/* The order of the `ordered` law. */
static inline int contact_compare(Contact a, Contact b) {
    uint64_t first = (uint64_t)a.ball << 32 | a.other;
    uint64_t second = (uint64_t)b.ball << 32 | b.other;
    if (first == second)
        return (a.image > b.image) - (a.image < b.image);
    return first > second ? 1 : -1;
}

/* The same for qsort and bsearch, over contacts or structs that begin with one. */
static inline int by_contact(const void *a, const void *b) {
    return contact_compare(*(const Contact *)a, *(const Contact *)b);
}

/* How many of a contact's two objects are balls. */
static inline int contact_balls(const carom_world *world, Contact contact) {
    return contact.other < world->ball_count ? 2 : 1;
}

static inline uint32_t contact_side(Contact contact, int side) {
    return side ? contact.other : contact.ball;
}

static inline bool contact_is_wall(const carom_world *world, Contact contact) {
    return contact.other >= world->ball_count;
}

static inline bool contacts_share_a_ball(const carom_world *world, Contact a, Contact b) {
    return a.ball == b.ball || a.ball == b.other ||
           (!contact_is_wall(world, a) && (a.other == b.ball || a.other == b.other));
}

/* These five are for a wall. */

static inline const Piece *contact_piece(const carom_world *world, Contact contact) {
    return &world->pieces.items[contact.other - world->ball_count];
}

static inline Site contact_site(const carom_world *world, Contact contact) {
    return (Site){contact.other - (uint32_t)world->ball_count, contact.image};
}

static inline bool contact_is_behind(const carom_world *world, Contact contact) {
    const Piece *piece = contact_piece(world, contact);
    return piece->plane == NO_PLANE
               ? piece->behind
               : world->behind[contact.ball * world->plane_count + (size_t)piece->plane];
}

static inline Face contact_face(const carom_world *world, Contact contact) {
    return (Face){contact_site(world, contact), contact_is_behind(world, contact)};
}

/* The contact of the same ball with another piece, in the same image. */
static inline Contact contact_beside(const carom_world *world, Contact contact, uint32_t piece) {
    return (Contact){contact.ball, (uint32_t)world->ball_count + piece, contact.image};
}

static inline Contact contact_with_site(const carom_world *world, uint32_t ball, Site site) {
    return contact_beside(world, (Contact){ball, 0, site.image}, site.item);
}

static inline bool contact_has_edges(const carom_world *world, Contact contact) {
    return contact_is_wall(world, contact) && contact_piece(world, contact)->edges != 0;
}

/* For one that has edges: 0 or 1, or TO_GATE more for their gates. */
static inline Contact contact_edge(const carom_world *world, Contact contact, uint32_t edge) {
    return contact_beside(world, contact, contact_piece(world, contact)->edges + edge);
}

/* Any other contact is round: its gap is a distance between two centres. */
static inline bool contact_is_flat(const carom_world *world, Contact contact) {
    return contact_is_wall(world, contact) && piece_is_flat(contact_piece(world, contact));
}

static inline bool contact_is_hollow(const carom_world *world, Contact contact) {
    return contact_is_wall(world, contact) && piece_is_hollow(contact_piece(world, contact));
}

/* Whether its gap may be negative. */
static inline bool contact_is_two_sided(const carom_world *world, Contact contact) {
    return contact_is_wall(world, contact) && contact_piece(world, contact)->two_sided;
}

/* Whether a meeting there is a collision, and not the passage of an edge or a pocket's rim. */
static inline bool contact_is_solid(const carom_world *world, Contact contact) {
    return !contact_is_wall(world, contact) || piece_is_solid(contact_piece(world, contact));
}

/* The other object, as carom_world_id numbers it. */
static inline uint32_t contact_object(const carom_world *world, Contact contact) {
    return contact_is_wall(world, contact)
               ? (uint32_t)world->ball_count + contact_piece(world, contact)->wall
               : contact.other;
}

static inline const char *contact_other_id(const carom_world *world, Contact contact) {
    return carom_world_id(world, contact_object(world, contact));
}

/* Whether no collision deflects that side of it. */
static inline bool contact_side_is_fixed(const carom_world *world, Contact contact, int side) {
    uint32_t object = contact_side(contact, side);
    return object >= world->ball_count || world_is_paddle(world, object);
}

/* Whether both objects have radius 0. */
static inline bool contact_is_of_particles(const carom_world *world, Contact contact) {
    return world->has_particles && world_is_particle(world, contact.ball) &&
           world_is_particle(world, contact.other);
}

/* For a round contact: the distance between the centres when they touch. */
void contact_reach(Exact *out, const carom_world *world, Contact contact, Field *field);

/* The change in one contact's rate from a unit impulse at another, given their normals. */
void contact_coupling(Exact *out, const carom_world *world, Contact a, const Exact *a_normal,
                      Contact b, const Exact *b_normal, Field *field);

/* The velocity at t = 0 of a side that is fixed. */
const Exact *contact_fixed_velocity(const carom_world *world, Contact contact, int side);

/* False if the two could never be said to meet, wherever they were. */
bool contact_is_possible(const carom_world *world, Contact contact);

static inline Coefficient contact_coefficient(const Coefficients *table, const carom_world *world,
                                              Contact contact) {
    return coefficient_of(table, contact.ball, contact_object(world, contact));
}

static inline Coefficient contact_restitution(const carom_world *world, Contact contact) {
    return contact_coefficient(&world->restitutions, world, contact);
}

static inline void contact_restitution_value(Exact *out, const carom_world *world, Contact contact,
                                             Field *field) {
    coefficient_value(out, &world->restitutions, contact_restitution(world, contact), field);
}

/* Whether its restitution is 1. */
static inline bool contact_is_elastic(const carom_world *world, Contact contact) {
    return coefficient_is_one(&world->restitutions, contact_restitution(world, contact));
}

/* Whether a bounce there leaves a rate of zero. */
static inline bool contact_is_plastic(const carom_world *world, Contact contact) {
    return world->may_stick &&
           (world->is_damped ||
            coefficient_is_zero(&world->restitutions, contact_restitution(world, contact)));
}

/* Whether a bounce there may have a tangential impulse. Two particles meet head on. */
static inline bool contact_is_rough(const carom_world *world, Contact contact) {
    return world->is_rough && !contact_is_of_particles(world, contact) &&
           !coefficient_is_floor(&world->tangentials,
                                 contact_coefficient(&world->tangentials, world, contact), -1) &&
           !coefficient_is_zero(&world->frictions,
                                contact_coefficient(&world->frictions, world, contact));
}

/* Whether friction limits that impulse. */
static inline bool contact_has_cap(const carom_world *world, Contact contact) {
    return contact_coefficient(&world->frictions, world, contact).first != UNLIMITED;
}

/* Whether even a lone bounce there, on a flat wall or along an axis, has to work out its time. */
static inline bool contact_is_timed(const carom_world *world, Contact contact) {
    return world->has_gravity || world->is_damped ||
           (contact_is_wall(world, contact) && contact_piece(world, contact)->kind != PIECE_FLAT) ||
           contact_is_plastic(world, contact) || contact_is_rough(world, contact);
}

#endif
