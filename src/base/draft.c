#include "base/draft.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TRIES = 1000 };

static bool fail(Draft *draft, const char *cause, carom_error *error) {
    error_set(error, "can't write %.800s: %s", draft->path, cause);
    if (error)
        error->code = CAROM_ERROR_FILE;
    draft_discard(draft);
    return false;
}

/* With the last slash. */
static size_t folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

/* Unlike mkstemp, it leaves the permissions to the umask. */
static int create_beside(Draft *draft) {
    int folder = (int)folder_length(draft->target);
    for (int i = 0; i < MOST_TRIES; i++) {
        SCOPED(text_clear) Text name = {0};
        text_printf(&name, "%.*s.carom-%ld-%d.part", folder, draft->target, (long)getpid(), i);
        int descriptor = open(text_string(&name), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            draft->temporary = text_take(&name);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

bool draft_open(Draft *draft, const char *path, carom_error *error) {
    *draft = (Draft){.path = path, .target = realpath(path, NULL)};
    if (!draft->target)
        draft->target = memory_copy_string(path);
    struct stat old;
    bool exists = stat(draft->target, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fail(draft, S_ISDIR(old.st_mode) ? "it is a folder" : "it is not an ordinary file",
                    error);
    if (exists ? access(draft->target, W_OK) != 0 : errno != ENOENT)
        return fail(draft, strerror(errno), error);
    int descriptor = create_beside(draft);
    if (descriptor < 0)
        return fail(draft, strerror(errno), error);
    if (exists)
        (void)fchmod(descriptor, old.st_mode & 0777);
    draft->file = fdopen(descriptor, "wb");
    if (draft->file)
        return true;
    int cause = errno;
    close(descriptor);
    return fail(draft, strerror(cause), error);
}

/* Makes the renaming outlast a power cut. Some file systems can't, and the file is whole anyway. */
static void sync_folder(const char *path) {
    size_t length = folder_length(path);
    char *folder = length ? memory_copy_text(path, length) : memory_copy_string(".");
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    free(folder);
    if (descriptor < 0)
        return;
    (void)fsync(descriptor);
    close(descriptor);
}

bool draft_commit(Draft *draft, carom_error *error) {
    if (ferror(draft->file) || fflush(draft->file) != 0 ||
        (fsync(fileno(draft->file)) != 0 && errno != EINVAL))
        return fail(draft, strerror(errno), error);
    bool closed = fclose(draft->file) == 0;
    draft->file = NULL;
    if (!closed || rename(draft->temporary, draft->target) != 0)
        return fail(draft, strerror(errno), error);
    sync_folder(draft->target);
    free(draft->temporary);
    draft->temporary = NULL;
    draft_discard(draft);
    return true;
}

void draft_discard(Draft *draft) {
    if (draft->file)
        (void)fclose(draft->file);
    if (draft->temporary)
        unlink(draft->temporary);
    free(draft->temporary);
    free(draft->target);
    *draft = (Draft){0};
}

bool draft_check(const char *path, carom_error *error) {
    SCOPED(draft_discard) Draft draft = {0};
    return draft_open(&draft, path, error);
}

bool draft_write(const char *path, const void *bytes, size_t length, carom_error *error) {
    Draft draft;
    if (!draft_open(&draft, path, error))
        return false;
    (void)fwrite(bytes, 1, length, draft.file);
    return draft_commit(&draft, error);
}
