#include "base/names.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/unicode.h"

struct NameSlot {
    const char *name;
    size_t index;
};

static uint64_t hash_name(const char *name) {
    char *canonical = is_ascii(name) ? NULL : name_canonical(name);
    uint64_t hash = hash_string(canonical ? canonical : name);
    free(canonical);
    return hash;
}

static struct NameSlot *slot_for(const Names *names, const char *name) {
    size_t at = hash_name(name) & (names->capacity - 1);
    while (names->slots[at].name && !same_name(names->slots[at].name, name))
        at = (at + 1) & (names->capacity - 1);
    return &names->slots[at];
}

static void grow(Names *names) {
    Names larger = {.count = names->count, .capacity = names->capacity ? 2 * names->capacity : 16};
    larger.slots = memory_new(larger.capacity, sizeof *larger.slots);
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name)
            *slot_for(&larger, names->slots[i].name) = names->slots[i];
    free(names->slots);
    *names = larger;
}

void names_put(Names *names, const char *name, size_t index) {
    if (2 * names->count >= names->capacity)
        grow(names);
    struct NameSlot *slot = slot_for(names, name);
    names->count += !slot->name;
    *slot = (struct NameSlot){name, index};
}

bool names_find(const Names *names, const char *name, size_t *index) {
    const struct NameSlot *slot = names->count ? slot_for(names, name) : NULL;
    if (!slot || !slot->name)
        return false;
    *index = slot->index;
    return true;
}

void names_clear(Names *names) {
    free(names->slots);
    *names = (Names){0};
}
