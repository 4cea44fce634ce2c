/* What the files that read a world of balls share. */
#ifndef CAROM_WORLD_READER_H
#define CAROM_WORLD_READER_H

#include "base/text.h"
#include "world/unknowns.h"

typedef struct Reader {
    const carom_document *document;
    carom_world *world;
    carom_error *error;
    Names ids;  /* to the objects' numbers */
    Text owner; /* the object being read, as in "ball 'b'" */
    Text what;
    Indices movers; /* the first wall with each velocity but zero */
    Objection objection;
} Reader;

/* Names a key of the object being read. The text lasts until the next call. */
const char *reader_part(Reader *reader, const char *key);

/* The world's field, with a fresh budget. */
Field *reader_field(Reader *reader);

/* The value under a key of the object being read, or NULL with the error set. */
const Node *reader_required(Reader *reader, const Node *object, const char *key);

/* A pure number. */
bool read_value(Exact *out, Reader *reader, const Node *node, const char *what);
/* Quantities, which have this dimension in a world with units. */
bool read_quantity(Exact *out, Reader *reader, const Node *node, const Dimension *dimension,
                   const char *what);
bool read_vector(Exact *out, Reader *reader, const Node *node, const Dimension *dimension,
                 const char *what);

/* A radius, a mass or the like. It is positive; or zero, written as 0, if that is allowed. */
bool read_positive(Exact *out, Reader *reader, const Node *node, const Dimension *dimension,
                   bool may_be_zero, const char *what);

/* Whether it is written `inf`, and that is not a name of the file's. */
bool reader_is_infinite(const Reader *reader, const Node *node);

/* Before anything is evaluated. `values` is as world_read has it. */
bool read_unknowns(Reader *reader, const Exact *values);
bool read_assumptions(Reader *reader);
/* Refuses unknowns in what the node stands for, and returns false. */
bool reader_bar_unknowns(Reader *reader, const Node *node, const char *what);

/* Reads a wall's `through`. */
bool read_plane(Wall *wall, Reader *reader, const Node *through);
/* Reads whichever shape a wall has, and its velocity. */
bool read_shape(Wall *wall, Reader *reader, const Node *node);
bool read_pocket(Wall *pocket, Reader *reader, const Node *node);

/* The keys that give a coefficient, for the lists of known keys. */
#define COEFFICIENT_KEYS "restitution", "tangential_restitution", "friction"

/* Before the objects: gravity, the periods, and the world's own coefficients. */
bool read_physics(Reader *reader, size_t object_count);
bool read_coefficients(Reader *reader, size_t object_count);
/* Those that the object being read has of its own. */
bool read_own_coefficients(Reader *reader, const Node *node, size_t object);
/* After the objects: `contacts`, and then `energy_kept`, with what follows from them all. */
bool read_contacts(Reader *reader);
bool read_energy_kept(Reader *reader);

/* A pure number from `least`, which is 0 or -1, to 1. Either end is written as such. */
bool read_share(Exact *out, Reader *reader, const Node *node, slong least, const char *what);

#endif
