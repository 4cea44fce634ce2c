/* A save as WORLD: its options stand in for those that the command line leaves out. */
#ifndef CAROM_CLI_RESUMING_H
#define CAROM_CLI_RESUMING_H

#include <carom/carom.h>

#include "arguments.h"

#include <jansson.h>

/* The document's save, if it is one that `carom sample` goes on from, or else `carom run`. */
const carom_save *resuming_save(const carom_document *document, bool sampling);

/* As read_document, and refuses a --set that would change the world of such a save. */
carom_document *resuming_read(const char *path, const Strings *settings, bool sampling);

/* Gives an option that was left out the save's value. If it is `fixed`, any other value is refused:
 * it says why and returns false. Text is copied into `kept`. A count below its least was left out.
 */
bool resuming_adopt(Option option, bool fixed, const carom_save *save, const char *path,
                    Strings *kept);

/* What the program noted in a save, or an empty object. `save` may be NULL. */
json_t *resuming_note(const carom_save *save);

/* Says so, if the work does not go on from just where it was. */
void resuming_explain(carom_resumption how, const carom_save *save);

#endif
