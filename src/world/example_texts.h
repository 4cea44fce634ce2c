/* The files of worlds/, which embed_examples.py gathers when the library is built. */
#ifndef CAROM_WORLD_EXAMPLE_TEXTS_H
#define CAROM_WORLD_EXAMPLE_TEXTS_H

#include <carom/examples.h>

/* In the order of their names. */
extern const carom_example EXAMPLES[];
extern const size_t EXAMPLE_COUNT;

#endif
