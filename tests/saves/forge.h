/* Saves that no run of this release would write. Each call changes a file, and keeps its checksum
 * right. */
#ifndef CAROM_TESTS_SAVES_FORGE_H
#define CAROM_TESTS_SAVES_FORGE_H

#include <stddef.h>

/* Gives a section these contents, and adds it if it is new. NULL removes it. */
void forge_section(const char *path, const char *name, const void *bytes, size_t length);

/* Makes it a save of another release, whose snapshots would make no sense to this one. */
void forge_other_release(const char *path);

#endif
