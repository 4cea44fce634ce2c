/* Which row of a trace is which ball of a world, and what it says of it. */
#ifndef CAROM_STUDY_VERIFY_CAST_H
#define CAROM_STUDY_VERIFY_CAST_H

#include "base/names.h"
#include "study/verify/feed.h"
#include "study/verify/stage.h"

typedef enum Naming { NAMING_UNKNOWN, BY_ID, BY_NUMBER, BY_ORDER } Naming;

typedef struct Cast {
    const Stage *stage;
    Feed feed;
    bool positions_only;
    bool momenta;     /* stand in for the velocities */
    int spin_axes;    /* that are read: all of the world's, or none */
    int64_t cut_line; /* where the last frame ends, if it may be cut off or have lost a ball to a
                         pocket */
    Names ids;
    LIST(char *) spelled; /* ids with control characters, as they are shown */
    int id_column;
    Naming naming;
    unsigned long first_number; /* of the first ball: 0 or 1 */
    int64_t *seen;              /* the last frame that had each ball */
    Indices order;              /* of the balls in the frame before */
} Cast;

/* It must be closed either way. */
bool cast_open(Cast *cast, Inquiry *inquiry, const Stage *stage, carom_error *error);
/* Where there are pockets, only the check of an interval tells whether its frame may lack a ball.
 * Given one that it may not, this refuses a frame that is short of rows: one at the start, or the
 * last if it may be cut off. Any other lacks the ball by the engine's fault. */
bool cast_accept_lack(const Cast *cast, const Reading *reading, int64_t frame, uint32_t ball,
                      carom_error *error);
void cast_close(Cast *cast);

void cast_read(Snapshot *snapshot, const Cast *cast, const Reading *reading);

#endif
