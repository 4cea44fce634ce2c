/* Comparing the ends of runs that their fingerprints don't tell apart. */
#ifndef CAROM_STUDY_LINEUP_H
#define CAROM_STUDY_LINEUP_H

#include "study/sieve.h"

/* For runs in rising order, finds the first that each is proved to end as. Returns how many are in
 * doubt. It merges none. */
size_t lineup_examine(size_t *leaders, const size_t *indices, size_t count, const Sieve *sieve,
                      bool by_names);

#endif
