/* A folder that lasts as long as one test, with all the text that it hands out. */
#ifndef CAROM_TESTS_DRAW_FOLDER_H
#define CAROM_TESTS_DRAW_FOLDER_H

#include "support.h"

typedef struct Folder {
    char path[32];
    LIST(char *) strings;
} Folder;

Folder folder_new(void);
void folder_remove(Folder *folder);

#define FOLDER(name) SCOPED(folder_remove) Folder name = folder_new()

const char *folder_path(Folder *folder, const char *name);

/* The contents of a file, which must exist. */
const char *folder_read(Folder *folder, const char *path);

/* How many files it has, hidden ones too. */
size_t folder_count(const Folder *folder);

#endif
