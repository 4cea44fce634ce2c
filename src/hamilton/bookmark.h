/* A motion in a save: how far it has got, what its caller has been told, and its engine's state. */
#ifndef CAROM_HAMILTON_BOOKMARK_H
#define CAROM_HAMILTON_BOOKMARK_H

#include <carom/save.h>

#include "base/archive.h"

/* Has the motion call this between steps and after samples. It may call motion_write. */
void motion_set_hook(carom_motion *motion, void (*hook)(void *context), void *context);

/* Adds the motion's sections. It changes no later result. */
void motion_write(Packer *archive, carom_motion *motion);

/* For a motion that has just been made. Without `use_state`, it goes on from the start. False if
 * the save is damaged. */
bool motion_restore(carom_motion *motion, const Archive *archive, bool use_state,
                    carom_resumption *how);

#endif
