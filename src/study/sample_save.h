/* The runs of a sampling in a save. They are all those of its shard up to some one. */
#ifndef CAROM_STUDY_SAMPLE_SAVE_H
#define CAROM_STUDY_SAMPLE_SAVE_H

#include "world/save.h"

/* Has the sampling call this between batches of runs. It may call sampling_write. */
void sampling_set_hook(carom_sampling *sampling, void (*hook)(void *context), void *context);

bool sampling_write(Packer *archive, const carom_sampling *sampling, carom_error *error);

/* For a sampling that has just been made. */
bool sampling_restore(carom_sampling *sampling, const carom_save *save, carom_error *error);

#endif
