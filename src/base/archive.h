/* The container of a save, and the portable encoding of what goes in it. docs/saves.md states the
 * format: a line with its version, a length, named sections of bytes, and a checksum. */
#ifndef CAROM_BASE_ARCHIVE_H
#define CAROM_BASE_ARCHIVE_H

#include "base/text.h"

/* Bytes being written. All zero is an empty one. */
typedef struct Packer {
    Text bytes;
} Packer;

void packer_clear(Packer *packer);

/* Integers are little-endian, and a double is the integer of its bits. */
void pack_bool(Packer *packer, bool value);
void pack_u8(Packer *packer, uint8_t value);
void pack_u32(Packer *packer, uint32_t value);
void pack_u64(Packer *packer, uint64_t value);
void pack_i64(Packer *packer, int64_t value);
void pack_double(Packer *packer, double value);
/* Bytes alone, and then bytes after their count. */
void pack_raw(Packer *packer, const void *bytes, size_t length);
void pack_bytes(Packer *packer, const void *bytes, size_t length);
/* A string as pack_bytes writes it with its NUL; NULL is no bytes at all. */
void pack_string(Packer *packer, const char *string);

/* Bytes being read, which it borrows. A read that finds too few, or a value out of its range, sets
 * `failed`. That read and every later one give zero, so a caller can check once, at the end. */
typedef struct Unpacker {
    const uint8_t *at;
    size_t left;
    bool failed;
} Unpacker;

bool unpack_bool(Unpacker *unpacker);
uint8_t unpack_u8(Unpacker *unpacker);
uint32_t unpack_u32(Unpacker *unpacker);
uint64_t unpack_u64(Unpacker *unpacker);
int64_t unpack_i64(Unpacker *unpacker);
double unpack_double(Unpacker *unpacker);
/* A u64 that is at most `most`. */
uint64_t unpack_at_most(Unpacker *unpacker, uint64_t most);
/* A u64 that counts items still to be read, of at least `item_size` bytes each. So what is
 * allocated for them is bounded by the size of the file. */
size_t unpack_count(Unpacker *unpacker, size_t item_size);
/* These point into the unpacker's bytes. The first gives NULL on failure. */
const uint8_t *unpack_raw(Unpacker *unpacker, size_t length);
Unpacker unpack_bytes(Unpacker *unpacker);
const char *unpack_string(Unpacker *unpacker);

/* Sets `failed` unless the condition holds. Returns whether all is still well. */
bool unpack_require(Unpacker *unpacker, bool condition);

/* Whether every byte was read, and nothing failed. */
bool unpack_finished(const Unpacker *unpacker);

/* The newest format. It rises only when an older release would misread a file. */
enum { ARCHIVE_VERSION = 1 };

/* Writing: archive_begin on an empty packer, then each section's contents between
 * archive_open_section and archive_close_section, then archive_end. */
void archive_begin(Packer *packer);
size_t archive_open_section(Packer *packer, const char *name);
void archive_close_section(Packer *packer, size_t opened);
void archive_end(Packer *packer);

/* An archive whose length, checksum and division into sections are sound. It borrows its bytes. */
typedef struct Archive {
    Unpacker sections;
} Archive;

/* Whether these first bytes of a file are those of an archive, sound or not. */
bool archive_recognize(const void *bytes, size_t length);

/* The error names the damage, and not the file. */
bool archive_open(Archive *archive, const void *bytes, size_t length, carom_error *error);

/* The contents of the first section of that name. Where there is none, `out` has failed. */
bool archive_find(const Archive *archive, const char *name, Unpacker *out);

#endif
