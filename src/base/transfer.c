#include "base/transfer.h"

enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS, MOST_DIGITS = 10 };

static void write_integer(Packer *out, int64_t value) {
    uint8_t bytes[MOST_DIGITS];
    size_t count = 0;
    uint64_t code = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
    for (; code >= MORE; code >>= DIGIT_BITS)
        bytes[count++] = (uint8_t)(code | MORE);
    bytes[count++] = (uint8_t)code;
    pack_raw(out, bytes, count);
}

static int64_t read_integer(Unpacker *in) {
    uint64_t code = 0;
    uint8_t byte = MORE;
    for (int i = 0; byte >= MORE && unpack_require(in, i < MOST_DIGITS); i++) {
        byte = unpack_u8(in);
        code |= (uint64_t)(byte % MORE) << (DIGIT_BITS * i);
    }
    return code % 2 ? -1 - (int64_t)(code / 2) : (int64_t)(code / 2);
}

int64_t transfer_integer(Transfer *transfer, int64_t value, int64_t low, int64_t high) {
    if (transfer->out)
        write_integer(transfer->out, value);
    else
        value = read_integer(&transfer->in);
    return transfer_require(transfer, low <= value && value <= high) || transfer->out ? value : low;
}

bool transfer_flag(Transfer *transfer, bool flag) {
    return transfer_integer(transfer, flag, 0, 1) && transfer_is_sound(transfer);
}

void transfer_bool(Transfer *transfer, bool *flag) {
    TRANSFER(transfer, *flag, 0, 1);
}

void transfer_word(Transfer *transfer, uint64_t *word) {
    if (transfer->out)
        pack_u64(transfer->out, *word);
    else
        *word = unpack_u64(&transfer->in);
}

void transfer_double(Transfer *transfer, double *value) {
    if (transfer->out)
        pack_double(transfer->out, *value);
    else
        *value = unpack_double(&transfer->in);
}

void transfer_doubles(Transfer *transfer, double *values, int count) {
    for (int k = 0; k < count; k++)
        transfer_double(transfer, &values[k]);
}

size_t transfer_length(Transfer *transfer, size_t length, size_t item_size) {
    return TRANSFER(transfer, length, 0, transfer->out ? length : transfer->in.left / item_size);
}

void *transfer_list(Transfer *transfer, void *items, size_t *count, size_t *capacity, size_t size) {
    *count = transfer_length(transfer, *count, 1);
    if (transfer->out)
        return items;
    free(items);
    *capacity = *count;
    return memory_new(*count, size);
}
