/* Users' text stays text, wherever it is written. */
#include "draw/folder.h"
#include "verify/scratch.h"

#include "base/unicode.h"

#include <string.h>

/* The second ball strikes two others at once. */
static const char unruly[] =
    "name: \"n\\e[2J\\x9b\\x7f\\u202e\\\"\\\\\"\nlet: {u: 1}\nuntil: 4\nballs:\n"
    "- {id: \"=1+1;@a\\e]0;\\a\\x85\\u2066\", position: [0, 0], velocity: [u, 0]}\n"
    "- {id: \"$(b) 'b'\\n\\r\", position: [3, 1]}\n"
    "- {id: \"'-c\\t\\x7f\", position: [3, -1]}\n"
    "walls: [{id: \"+w\\e\", through: [[5, 0], [5, 1]]}]\n";

static void expect_harmless(const char *text) {
    const char *at = text;
    for (Character c; (c = character_at(at)).length; at += c.length)
        cr_assert(c.code == '\n' || (c.code != STRAY_BYTE && !character_is_control(c.code)), "%s",
                  carom_text_printable(text));
}

Test(output, no_command_prints_a_control_character_or_a_stray_byte) {
    static const char *const rows[][6] = {
        {"run"},
        {"run", "--json"},
        {"run", "--log", "-"},
        {"run", "--trace", "-", "--every", "2"},
        {"run", "--trace=-", "--trace-format=xyz", "--every", "2"},
        {"run", "--order", "\x1b\xff:a"},
        {"run", "--set", "u=\x1b\xc2\x9b"},
        {"run", "--\x1b\xff"},
        {"explore"},
        {"explore", "--json"},
        {"explore", "--graph", "-"},
        {"sample", "--runs", "4"},
        {"sample", "--runs", "4", "--json"},
        {"sample", "--runs", "4", "--csv", "-"},
        {"sample", "--runs", "4", "--shard", "1/2"},
        {"export"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *const *row = rows[i];
        OUTCOME(outcome) = CAROM(unruly, row[0], "-", row[1], row[2], row[3], row[4]);
        cr_expect_eq(outcome.status, i >= 5 && i <= 7 ? 2 : 0, "%zu: %s", i, outcome.err);
        expect_harmless(outcome.out);
        expect_harmless(outcome.err);
    }
    OUTCOME(run) = CAROM(unruly, "run", "-", "--json");
    cr_expect_str_eq(json_text_at(run.json, "balls/2/id"), "'-c\t\x7f");
}

Test(output, a_file_may_have_any_name) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "caf\xe9\x1b.yaml");
    FILE *file = fopen(path, "w");
    cr_assert(file);
    (void)fputs("unknowns: [u]\nassume: [u < 2, u > 0]\nballs: [{id: \"\\e\\x9b%--\", position: "
                "[0, 0], radius: u}, {position: [2, 0]}]",
                file);
    (void)fclose(file);
    OUTCOME(text) = CAROM(NULL, "cases", path);
    cr_expect(strstr(text.out, "caf\\xe9\\x1b.yaml"), "%s", text.err);
    expect_harmless(text.out);
    OUTCOME(json) = CAROM(NULL, "cases", path, "--json");
    cr_expect_str_eq(json_text_at(json.json, "status"), "done");
    OUTCOME(latex) = CAROM(NULL, "cases", path, "--latex");
    cr_expect(strstr(latex.out, "\\textbackslash{}u009b\\%{-}-"), "%s", latex.out);
    expect_harmless(latex.out);
    OUTCOME(shard) = CAROM(NULL, "sample", path, "--set=u=1", "--runs=2", "--shard=1/1");
    OUTCOME(merged) = CAROM(shard.out, "merge", "-");
    OUTCOME(whole) = CAROM(NULL, "sample", path, "--set=u=1", "--runs=2");
    cr_expect_eq(merged.status, 0, "%s%s", shard.err, merged.err);
    cr_expect_str_eq(merged.out, whole.out);
}

Test(output, no_field_of_csv_is_a_formula_and_each_reads_back) {
    static const char *const rows[][2] = {
        {"a", "a"},        {"=a", "\"'=a\""},   {" +a", "\"' +a\""},   {"'-a", "\"''-a\""},
        {"'a", "'a"},      {"＝a", "\"'＝a\""}, {"a;@b", "\"a;'@b\""}, {"a;\"=b", "\"a;'\"\"=b\""},
        {"\t=a", "\\t=a"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char *field = carom_text_csv_field(rows[i][0]);
        cr_expect_str_eq(field, rows[i][1]);
        carom_free(field);
    }
    SCRATCH(world) = scratch_of(unruly);
    for (int xyz = 0; xyz < 2; xyz++) {
        OUTCOME(run) = CAROM(NULL, "run", world.path, "--trace=-", "--every=1/2", "--trace-format",
                             xyz ? "XYZ" : "csv");
        OUTCOME(verify) = CAROM(run.out, "verify", world.path, "-", "--json");
        cr_assert_eq(verify.status, 0, "%s", verify.err);
        cr_expect_str_eq(json_text_at(verify.json, "verdict"), "agrees");
    }
}

Test(output, an_order_can_be_pasted_into_a_shell) {
    SCRATCH(world) = scratch_of(unruly);
    OUTCOME(table) = CAROM(NULL, "explore", world.path);
    OUTCOME(json) = CAROM(NULL, "explore", world.path, "--json");
    const char *order = strstr(strstr(table.out, "\n2 "), "  '");
    SCOPED(text_clear) Text command = {0};
    text_printf(&command, "\"$CAROM_PROGRAM\" run %s --json --order %.*s", world.path,
                (int)strcspn(order, "\n"), order);
    FILE *shell = popen(command.chars, "r"); // NOLINT(cert-env33-c): the shell is what is tested
    json_t *run = json_loadf(shell, 0, NULL);
    cr_assert_eq(pclose(shell), 0, "%s", command.chars);
    cr_expect(json_equal(json_at(run, "balls"), json_at(json.json, "outcomes/1/balls")));
    json_decref(run);
}

Test(output, columns_line_up_in_any_script) {
    OUTCOME(run) = CAROM("balls: [{id: 白球白, position: [1, 0]}, {id: e\u0301, position: [5, 0]}]",
                         "run", "-");
    cr_expect(strstr(run.out, "\nball    x") && strstr(run.out, "\n白球白  1") &&
                  strstr(run.out, "\ne\u0301       5"),
              "%s", run.out);
}

Test(output, a_message_is_never_cut_inside_a_character) {
    for (int shift = 0; shift < 3; shift++) {
        SCOPED(text_clear) Text name = {0};
        text_printf(&name, "%.*s", shift, "aa");
        while (name.length < 3000)
            text_add(&name, "球");
        carom_error error;
        cr_assert_not(carom_evaluate(&(carom_number){0}, name.chars, 5, &error));
        cr_expect(is_utf8(error.message) && !strchr(error.message, '\\'), "%s", error.message);
    }
}
