#include "base/archive.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

static const char MAGIC[] = "\x89"
                            "carom save ";
enum { MAGIC_LENGTH = sizeof MAGIC - 1, CHECKSUM_SIZE = 4, MOST_VERSION_DIGITS = 9 };

void packer_clear(Packer *packer) {
    text_clear(&packer->bytes);
}

void pack_raw(Packer *packer, const void *bytes, size_t length) {
    if (length)
        text_add_bytes(&packer->bytes, bytes, length);
}

static void store(uint8_t *bytes, uint64_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

static void pack_integer(Packer *packer, uint64_t value, size_t size) {
    uint8_t bytes[8];
    store(bytes, value, size);
    pack_raw(packer, bytes, size);
}

void pack_bool(Packer *packer, bool value) {
    pack_integer(packer, value, 1);
}

void pack_u8(Packer *packer, uint8_t value) {
    pack_integer(packer, value, 1);
}

void pack_u32(Packer *packer, uint32_t value) {
    pack_integer(packer, value, 4);
}

void pack_u64(Packer *packer, uint64_t value) {
    pack_integer(packer, value, 8);
}

void pack_i64(Packer *packer, int64_t value) {
    pack_u64(packer, (uint64_t)value);
}

void pack_double(Packer *packer, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    pack_u64(packer, bits);
}

void pack_bytes(Packer *packer, const void *bytes, size_t length) {
    pack_u64(packer, length);
    pack_raw(packer, bytes, length);
}

void pack_string(Packer *packer, const char *string) {
    pack_bytes(packer, string, string ? strlen(string) + 1 : 0);
}

bool unpack_require(Unpacker *unpacker, bool condition) {
    unpacker->failed |= !condition;
    return !unpacker->failed;
}

bool unpack_finished(const Unpacker *unpacker) {
    return !unpacker->failed && unpacker->left == 0;
}

const uint8_t *unpack_raw(Unpacker *unpacker, size_t length) {
    if (!unpack_require(unpacker, unpacker->at && length <= unpacker->left))
        return NULL;
    const uint8_t *bytes = unpacker->at;
    unpacker->at += length;
    unpacker->left -= length;
    return bytes;
}

static uint64_t unpack_integer(Unpacker *unpacker, size_t size) {
    const uint8_t *bytes = unpack_raw(unpacker, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

bool unpack_bool(Unpacker *unpacker) {
    uint8_t value = unpack_u8(unpacker);
    return unpack_require(unpacker, value <= 1) && value;
}

uint8_t unpack_u8(Unpacker *unpacker) {
    return (uint8_t)unpack_integer(unpacker, 1);
}

uint32_t unpack_u32(Unpacker *unpacker) {
    return (uint32_t)unpack_integer(unpacker, 4);
}

uint64_t unpack_u64(Unpacker *unpacker) {
    return unpack_integer(unpacker, 8);
}

int64_t unpack_i64(Unpacker *unpacker) {
    return (int64_t)unpack_u64(unpacker);
}

double unpack_double(Unpacker *unpacker) {
    uint64_t bits = unpack_u64(unpacker);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

uint64_t unpack_at_most(Unpacker *unpacker, uint64_t most) {
    uint64_t value = unpack_u64(unpacker);
    return unpack_require(unpacker, value <= most) ? value : 0;
}

size_t unpack_count(Unpacker *unpacker, size_t item_size) {
    uint64_t count = unpack_u64(unpacker);
    return unpack_require(unpacker, count <= unpacker->left / item_size) ? (size_t)count : 0;
}

Unpacker unpack_bytes(Unpacker *unpacker) {
    size_t length = unpack_count(unpacker, 1);
    const uint8_t *bytes = unpack_raw(unpacker, length);
    return (Unpacker){.at = bytes, .left = length, .failed = !bytes};
}

const char *unpack_string(Unpacker *unpacker) {
    Unpacker bytes = unpack_bytes(unpacker);
    if (bytes.failed || bytes.left == 0)
        return NULL;
    bool whole = memchr(bytes.at, 0, bytes.left) == bytes.at + bytes.left - 1;
    return unpack_require(unpacker, whole) ? (const char *)bytes.at : NULL;
}

static uint32_t checksum(const void *bytes, size_t length) {
    return (uint32_t)crc32_z(0, bytes, length);
}

/* Leaves room for the count of the bytes that follow. Returns where those start. */
static size_t open_count(Packer *packer) {
    pack_u64(packer, 0);
    return packer->bytes.length;
}

void archive_begin(Packer *packer) {
    text_printf(&packer->bytes, "%s%d\n", MAGIC, ARCHIVE_VERSION);
    open_count(packer);
}

size_t archive_open_section(Packer *packer, const char *name) {
    pack_string(packer, name);
    return open_count(packer);
}

void archive_close_section(Packer *packer, size_t opened) {
    store((uint8_t *)packer->bytes.chars + opened - 8, packer->bytes.length - opened, 8);
}

void archive_end(Packer *packer) {
    archive_close_section(packer, strcspn(packer->bytes.chars, "\n") + 1 + 8);
    pack_u32(packer, checksum(packer->bytes.chars, packer->bytes.length));
}

/* No text starts as the magic does. One damaged byte doesn't disguise it, but where that is the
 * first, only the zeros of the length tell it from a comment in YAML. */
bool archive_recognize(const void *bytes, size_t length) {
    enum { HEAD_LENGTH = MAGIC_LENGTH + 10 };
    const char *start = bytes;
    if (length < HEAD_LENGTH)
        return length && memcmp(start, MAGIC, length < MAGIC_LENGTH ? length : MAGIC_LENGTH) == 0;
    size_t wrong = 0;
    for (size_t i = 0; i < MAGIC_LENGTH; i++)
        wrong += start[i] != MAGIC[i];
    return wrong <= 1 && (*start == *MAGIC || start[HEAD_LENGTH - 1] == 0);
}

/* Reads the first line. Zero where it is not one. */
static uint32_t read_version(Unpacker *file) {
    const uint8_t *magic = unpack_raw(file, MAGIC_LENGTH);
    if (!magic || memcmp(magic, MAGIC, MAGIC_LENGTH) != 0)
        return 0;
    uint32_t version = 0;
    uint8_t next = unpack_u8(file);
    for (int i = 0; i < MOST_VERSION_DIGITS && next >= '0' && next <= '9'; i++) {
        version = 10 * version + (uint32_t)(next - '0');
        next = unpack_u8(file);
    }
    return next == '\n' ? version : 0;
}

static const char *next_section(Unpacker *sections, Unpacker *contents) {
    const char *name = unpack_string(sections);
    *contents = unpack_bytes(sections);
    return unpack_require(sections, name != NULL) ? name : NULL;
}

static bool check_sections(Unpacker sections, carom_error *error) {
    Unpacker contents;
    while (sections.left)
        if (!next_section(&sections, &contents))
            return error_set(error, "the save is damaged: its sections don't add up");
    return true;
}

bool archive_open(Archive *archive, const void *bytes, size_t length, carom_error *error) {
    if (!archive_recognize(bytes, length))
        return error_set(error, length ? "it is not a save" : "it is empty, and so not a save");
    Unpacker file = {.at = bytes, .left = length};
    uint32_t version = read_version(&file);
    if (!version && !file.failed)
        return error_set(error, "the save is damaged: its first line is wrong");
    if (version > ARCHIVE_VERSION)
        return error_set(error,
                         "the save has format version %" PRIu32 ", and Carom %s reads only up to "
                         "version %d: use a newer Carom",
                         version, carom_version(), ARCHIVE_VERSION);
    uint64_t size = unpack_u64(&file);
    if (file.failed || file.left < CHECKSUM_SIZE || size > file.left - CHECKSUM_SIZE)
        return error_set(error, "the save is damaged: it is cut short, after %zu bytes", length);
    if (size < file.left - CHECKSUM_SIZE)
        return error_set(error, "the save is damaged: it is longer than it says");
    archive->sections = (Unpacker){.at = unpack_raw(&file, (size_t)size), .left = (size_t)size};
    if (unpack_u32(&file) != checksum(bytes, length - CHECKSUM_SIZE))
        return error_set(error, "the save is damaged: its checksum is wrong");
    return check_sections(archive->sections, error);
}

bool archive_find(const Archive *archive, const char *name, Unpacker *out) {
    Unpacker sections = archive->sections;
    for (const char *found; (found = next_section(&sections, out));)
        if (strcmp(found, name) == 0)
            return true;
    *out = (Unpacker){.failed = true};
    return false;
}
