/* Lohner's method, which keeps a long proof from losing more bits than chaos itself takes.
 *
 * A plain enclosure is wrapped in a new box at every operation, and widens at a steady rate even
 * where the true errors don't. A frame holds the state as a point plus Q r, with Q a matrix of axes
 * and r a box. A step moves the point, and carries Q along with the derivative of the flow. */
#ifndef CAROM_HAMILTON_FRAME_H
#define CAROM_HAMILTON_FRAME_H

#include "hamilton/proof/attempt.h"

typedef struct Frame Frame;

/* NULL if the system is too large for one to pay. */
Frame *frame_new(const carom_system *system);
void frame_free(Frame *frame);

/* The next step starts from the run's state as a box. */
void frame_reset(Frame *frame);

void frame_transfer(Frame *frame, Transfer *transfer);

/* Sets `next` to the state at the end of the planned step, whose length is exact, and uses up the
 * run's series. If it can't, it resets the frame, leaves the series to the run and returns false.
 */
bool frame_step(Frame *frame, Attempt *run, arb_ptr next);

#endif
