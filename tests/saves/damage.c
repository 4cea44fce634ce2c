/* Saves that can't be written, and saves that can't be read. */
#include "desk.h"
#include "forge.h"

#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

DESK_SUITE(damage);

/* No file can grow past the size, as if the disk were full there. */
static Outcome with_room_for(rlim_t bytes, const char *arguments) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){bytes, usual.rlim_max});
    Child child = carom_start("%s >>/dev/null", arguments);
    setrlimit(RLIMIT_FSIZE, &usual);
    return child_finish(child);
}

Test(damage, a_full_disk_leaves_the_last_save) {
    static const char *const legs[][2] = {
        {"run sinai --events 5", "run s --events 30 --save s --save-every 1e-6"},
        {"run pendulum --until 1", "run s --until 2 --save s"},
        {"sample break-3 --runs 3", "sample s --runs 9 --save s"}};
    for (size_t i = 0; i < COUNT_OF(legs); i++) {
        carom_do("%s --save s", legs[i][0]);
        file_copy("before", "s");
        expect_refusal(with_room_for(500, legs[i][1]), "can't write s");
        cr_expect(files_are_equal("s", "before"), "%s", legs[i][0]);
        cr_expect_eq(desk_count_files(), 2);
    }
}

Test(damage, no_save_gets_ahead_of_a_log_that_is_full) {
    carom_do("run sinai --events 5 --save s --log legs.log");
    expect_refusal(with_room_for(20000, "run s --events 60 --save s --log legs.log"), "legs.log");
    expect_same(carom("run s --events 60 --log legs.log --json"),
                carom("run sinai --events 60 --log whole.log --json"));
    cr_expect(files_are_equal("legs.log", "whole.log"));
}

Test(damage, a_place_that_cannot_be_written_is_refused_before_the_work) {
    expect_refusal(carom("run sinai --events 1e12 --save nowhere/s"), "can't write nowhere/s");
    expect_refusal(carom("run pendulum --until 1e12 --save ."), "it is a folder");
    cr_assert_eq(mkfifo("pipe", 0600), 0);
    expect_refusal(carom("sample break-3 --runs 1e9 --save pipe"), "not an ordinary file");
    cr_expect_eq(desk_count_files(), 1);
}

Test(damage, a_save_keeps_its_link_and_its_permissions) {
    struct stat entry;
    carom_do("run sinai --events 5 --save real");
    cr_assert(chmod("real", 0600) == 0 && symlink("real", "s") == 0);
    carom_do("run s --events 9 --save s");
    cr_expect(lstat("s", &entry) == 0 && S_ISLNK(entry.st_mode));
    cr_expect(stat("real", &entry) == 0 && (entry.st_mode & 0777) == 0600);
    expect_same(carom("run real --json"), carom("run sinai --events 9 --json"));
}

static bool is_refused_as_a_save(const char *bytes, size_t length) {
    carom_error error = {0};
    carom_document *document = carom_document_parse(bytes, length, "s", &error);
    carom_document_free(document);
    return !document && strstr(error.message, "s: the save ");
}

Test(damage, every_flipped_bit_and_every_cut_is_noticed) {
    carom_do("run pendulum --until 1 --save s");
    TEXT(save) = file_read("s");
    cr_assert_not(is_refused_as_a_save(save.chars, save.length));
    uint8_t *bytes = (uint8_t *)save.chars;
    for (size_t bit = 0; bit < 8 * save.length; bit++) {
        bytes[bit / 8] ^= 1U << bit % 8;
        if (!is_refused_as_a_save(save.chars, save.length))
            cr_assert_fail("bit %zu", bit);
        bytes[bit / 8] ^= 1U << bit % 8;
    }
    for (size_t length = 1; length < save.length; length++)
        if (!is_refused_as_a_save(save.chars, length))
            cr_assert_fail("the first %zu bytes", length);
}

static void expect_untouched(const Text *bytes, size_t length, const char *words) {
    file_write("s", bytes->chars, length);
    file_copy("before", "s");
    expect_refusal(carom("run s --save s --log log"), words);
    cr_expect(files_are_equal("s", "before") && files_are_equal("log", "old.log"), "%s", words);
}

Test(damage, the_program_names_the_damage_and_changes_nothing) {
    carom_do("run sinai --events 5 --save s --log log");
    file_copy("old.log", "log");
    TEXT(save) = file_read("s");
    expect_untouched(&save, save.length / 2, "cut short");
    expect_untouched(&save, save.length + 1, "longer than it says");
    save.chars[save.length / 2] ^= 1;
    expect_untouched(&save, save.length, "checksum is wrong");
    strchr(save.chars, '\n')[-1] = '9';
    expect_untouched(&save, save.length, "format version 9");
}

Test(damage, a_section_that_makes_no_sense_is_named) {
    static const char *const cases[][3] = {
        {"run", "sinai", "about"},      {"run", "sinai", "world"},    {"run", "sinai", "options"},
        {"run", "sinai", "progress"},   {"run", "sinai", "snapshot"}, {"run", "pendulum", "motion"},
        {"sample", "cradle", "tallies"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        carom_do("%s %s --until 1 --save s", cases[i][0], cases[i][1]);
        forge_section("s", cases[i][2], "nonsense", 8);
        expect_refusal(carom("%s s", cases[i][0]), cases[i][2]);
    }
}

Test(damage, a_new_section_is_passed_over_and_a_snapshot_can_be_spared) {
    carom_do("run sinai --events 5 --save s");
    forge_section("s", "of a later release", "anything", 8);
    forge_section("s", "snapshot", NULL, 0);
    Outcome resumed = carom("run s --events 9 --json");
    cr_expect(was_computed_again(&resumed));
    expect_same(resumed, carom("run sinai --events 9 --json"));
}
