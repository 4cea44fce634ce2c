/* Saving a run of balls, and going on from a save. docs/saves.md describes the sections.
 *
 * How far the run got is durable, and so are the flights of a run in plain floats. A snapshot is
 * the engine's whole state, for this release alone. It only spares work: a run that has no snapshot
 * to fit it is computed again, and keeps from its callbacks what they were told the first time. */
#ifndef CAROM_COLLIDE_SNAPSHOT_H
#define CAROM_COLLIDE_SNAPSHOT_H

#include <carom/run.h>

#include "base/archive.h"

/* Has the run call this wherever it can be saved as it goes: before each impact, and between the
 * steps of a long one. It may call snapshot_write, and nothing else on the run. */
void snapshot_set_hook(carom_run *run, void (*hook)(void *context), void *context);

/* Adds the run's sections to an archive. Call it from the hook, or outside carom_run_advance. It
 * changes no later result. */
void snapshot_write(Packer *archive, carom_run *run);

typedef enum Resumption {
    RESUMED_FROM_SNAPSHOT,
    RESUMED_FROM_FLIGHTS, /* plain floats that another release saved */
    RESUMED_FROM_START,
    RESUMPTION_FAILED /* the run can then only be freed */
} Resumption;

/* For a run that has just been made, of the same world. Its stop, digits, samples, threads,
 * callbacks and `unwrapped` may differ from those of the saved run, and its other options may not.
 * Without `use_snapshot`, it is as if another release had made the save. */
Resumption snapshot_restore(carom_run *run, const Archive *archive, bool use_snapshot,
                            carom_error *error);

#endif
