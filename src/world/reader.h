/* What the files that read a world of balls share. */
#ifndef CAROM_WORLD_READER_H
#define CAROM_WORLD_READER_H

#include "base/text.h"
#include "world/document.h"
#include "world/world.h"

typedef struct Reader {
    const carom_document *document;
    carom_world *world;
    carom_error *error;
    Names ids;  /* to the objects' numbers */
    Text owner; /* the object being read, as in "ball 'b'" */
    Text what;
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

/* Reads a wall's `through`. */
bool read_plane(Wall *wall, Reader *reader, const Node *node);

/* Before the objects: gravity, and the world's own restitution. */
bool read_physics(Reader *reader, size_t object_count);
/* The restitution of the object being read, if it has one. */
bool read_own_restitution(Reader *reader, const Node *node, size_t object);
/* After the objects: `contacts` and `energy_kept`. */
bool read_contacts(Reader *reader);

#endif
