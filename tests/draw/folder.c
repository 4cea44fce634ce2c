#include "folder.h"

#include <dirent.h>
#include <unistd.h>

Folder folder_new(void) {
    Folder folder = {.path = "/tmp/carom-draw-XXXXXX"};
    cr_assert(mkdtemp(folder.path));
    return folder;
}

static size_t visit(const Folder *folder, bool removing) {
    size_t count = 0;
    DIR *listing = opendir(folder->path);
    for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
        if (removing)
            unlinkat(dirfd(listing), entry->d_name, 0);
    }
    if (listing)
        closedir(listing);
    return count;
}

size_t folder_count(const Folder *folder) {
    return visit(folder, false);
}

void folder_remove(Folder *folder) {
    visit(folder, true);
    rmdir(folder->path);
    for (size_t i = 0; i < folder->strings.count; i++)
        free(folder->strings.items[i]);
    free(folder->strings.items);
}

static const char *keep(Folder *folder, Text *text) {
    char *string = text_take(text);
    LIST_PUSH(folder->strings, string);
    return string;
}

const char *folder_path(Folder *folder, const char *name) {
    Text path = {0};
    text_printf(&path, "%s/%s", folder->path, name);
    return keep(folder, &path);
}

const char *folder_read(Folder *folder, const char *path) {
    FILE *file = fopen(path, "rb");
    cr_assert(file, "%s is missing", path);
    Text contents = {0};
    char bytes[4096];
    for (size_t length = 0; (length = fread(bytes, 1, sizeof bytes, file)) > 0;)
        text_add_bytes(&contents, bytes, length);
    (void)fclose(file);
    return keep(folder, &contents);
}
