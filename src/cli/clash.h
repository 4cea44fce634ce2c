/* No output replaces one of its command's inputs, or another output. */
#ifndef CAROM_CLI_CLASH_H
#define CAROM_CLI_CLASH_H

#include "arguments.h"

/* Either may be "-" or NULL. */
bool replaces_input(const char *output, const char *input);

/* Checks a command line that has been read. The inputs are the operands, and the options whose
 * value is called TRACE. The outputs are standard output, and those whose value is called FILE.
 * Says why and returns false if two clash. */
bool files_are_apart(const Usage *usage, const char *const *operands, size_t count);

#endif
