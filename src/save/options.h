/* The options of a run, a motion or a sampling, as the text that a save keeps. */
#ifndef CAROM_SAVE_OPTIONS_H
#define CAROM_SAVE_OPTIONS_H

#include "world/save.h"

/* `options` is the library's own struct for that kind. */
void options_describe(Settings *settings, carom_save_kind kind, const void *options);

/* Refuses a save of another kind, and options that would give another result than the save's. */
bool options_fit(const carom_save *save, carom_save_kind kind, const void *options,
                 carom_error *error);

#endif
