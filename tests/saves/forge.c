#include "forge.h"

#include "base/archive.h"
#include "desk.h"

static void add_section(Packer *out, const char *name, const void *bytes, size_t length) {
    pack_string(out, name);
    pack_bytes(out, bytes, length);
}

void forge_section(const char *path, const char *name, const void *bytes, size_t length) {
    TEXT(old) = file_read(path);
    Archive archive;
    cr_assert(archive_open(&archive, old.chars, old.length, NULL));
    SCOPED(packer_clear) Packer out = {0};
    archive_begin(&out);
    if (bytes)
        add_section(&out, name, bytes, length);
    while (archive.sections.left > 0) {
        const char *found = unpack_string(&archive.sections);
        Unpacker contents = unpack_bytes(&archive.sections);
        if (strcmp(found, name) != 0)
            add_section(&out, found, contents.at, contents.left);
    }
    archive_end(&out);
    file_write(path, out.bytes.chars, out.bytes.length);
}

void forge_other_release(const char *path) {
    static const char *const tagged[] = {"about", "progress", "stepper", "proof"};
    static const char *const private[] = {"snapshot", "earlier snapshot"};
    TEXT(old) = file_read(path);
    Archive archive;
    Unpacker in;
    cr_assert(archive_open(&archive, old.chars, old.length, NULL));
    cr_assert(archive_find(&archive, "about", &in) && unpack_string(&in));
    TEXT(writer) = {0};
    text_add(&writer, unpack_string(&in));
    for (size_t i = 0; i < COUNT_OF(tagged); i++) {
        if (!archive_find(&archive, tagged[i], &in))
            continue;
        char *contents = old.chars + ((const char *)in.at - old.chars);
        for (size_t at = 0; at + writer.length <= in.left; at++)
            if (memcmp(contents + at, writer.chars, writer.length) == 0)
                contents[at] = 'x';
        forge_section(path, tagged[i], contents, in.left);
    }
    for (size_t i = 0; i < COUNT_OF(private); i++)
        if (archive_find(&archive, private[i], &in))
            forge_section(path, private[i], "\xff\xff", 2);
}
