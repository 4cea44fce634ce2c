#include "record.h"

#include "files.h"
#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { HASHED_BYTES = 4096 };

/* FNV-1a, in the 53 bits that any reader of JSON keeps. */
static json_int_t hash_of(const void *bytes, size_t length) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * UINT64_C(0x100000001b3);
    return (json_int_t)(hash >> 11);
}

/* A save may be given to others, so it does not spell out the user's folders. */
static json_int_t hash_of_place(const Record *record) {
    char *whole = record->regular ? realpath(record->path, NULL) : NULL;
    const char *place = whole ? whole : record->path;
    json_int_t hash = hash_of(place, strlen(place));
    free(whole);
    return hash;
}

/* Of the two ends of the file's first `length` bytes; -1 if it has too few. */
static json_int_t hash_of_ends(const Record *record, int64_t length) {
    char ends[2 * HASHED_BYTES];
    size_t each = length < HASHED_BYTES ? (size_t)length : HASHED_BYTES;
    int descriptor = fileno(record->file);
    bool read = pread(descriptor, ends, each, 0) == (ssize_t)each &&
                pread(descriptor, ends + each, each, length - (int64_t)each) == (ssize_t)each;
    return read ? hash_of(ends, 2 * each) : -1;
}

static json_int_t number_at(const json_t *mark, const char *key) {
    json_int_t number = json_integer_value(json_object_get(mark, key));
    return number > 0 && number < INT64_MAX / 2 ? number : 0;
}

static bool open_file(Record *record) {
    struct stat entry;
    bool exists = !is_stream(record->path) && stat(record->path, &entry) == 0;
    if (is_stream(record->path) || (exists && !S_ISREG(entry.st_mode))) {
        record->file = output_open(record->path);
        return record->file;
    }
    int descriptor = open(record->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    record->file = descriptor < 0 ? NULL : fdopen(descriptor, "r+");
    if (!record->file)
        say("%s: %s", record->path, strerror(errno));
    record->regular = true;
    record->created = !exists;
    return record->file;
}

static bool follow_mark(Record *record, const char *option, const json_t *mark) {
    int64_t length = number_at(mark, "bytes");
    bool behind = json_is_true(json_object_get(mark, "behind"));
    bool same_place = number_at(mark, "place") == hash_of_place(record);
    record->count = behind ? 0 : number_at(mark, "count");
    if (!record->regular) {
        record->continues = same_place && !behind && record->count > 0;
        return true;
    }
    bool fits = length > 0 && hash_of_ends(record, length) == number_at(mark, "ends");
    if (fits && behind) {
        say("%s can't be carried on, as the run has since gone on without it; give --%s a new file",
            record->path, option);
        return false;
    }
    if (!fits && same_place && length > 0 && hash_of_ends(record, 1) >= 0) {
        say("%s is not the %s that the save was made with, or has been changed since; move it "
            "away, or give --%s a new file",
            record->path, option, option);
        return false;
    }
    record->continues = fits;
    record->start = fits ? length : 0;
    return true;
}

bool record_open(Record *record, const char *option, const char *path, const json_t *mark) {
    *record = (Record){.path = path};
    return !path || (open_file(record) && (!mark || follow_mark(record, option, mark)));
}

FILE *record_begin(Record *record) {
    if (!record->begun && record->regular)
        record->failure = ftruncate(fileno(record->file), record->start) != 0 ||
                                  fseeko(record->file, record->start, SEEK_SET) != 0
                              ? errno
                              : 0;
    record->begun = true;
    return record->file;
}

json_t *record_mark(Record *record) {
    FILE *file = record_begin(record);
    if (fflush(file) != 0 || record_has_failed(record) ||
        (record->regular && fsync(fileno(file)) != 0 && errno != EINVAL))
        return NULL;
    int64_t length = record->regular ? ftello(file) : 0;
    return json_pack("{sI sI sI sI}", "place", hash_of_place(record), "bytes", (json_int_t)length,
                     "ends", record->regular ? hash_of_ends(record, length) : 0, "count",
                     (json_int_t)record->count);
}

json_t *record_mark_behind(const json_t *mark) {
    json_t *copy = json_deep_copy(mark);
    json_object_set_new(copy, "behind", json_true());
    return copy;
}

bool record_close(Record *record, bool refused) {
    if (!record->file || record->file == stdout)
        return true;
    if (!refused)
        record_begin(record);
    char *made = record->created && !record->begun ? realpath(record->path, NULL) : NULL;
    if (made)
        unlink(made);
    free(made);
    if (record->failure)
        say("%s: %s", record->path, strerror(record->failure));
    return output_close(record->file, record->path) && !record->failure;
}
