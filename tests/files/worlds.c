/* Worlds and formulas as editors save them and as people paste them. */
#include "support.h"

#include <iconv.h>
#include <string.h>

/* "id x y; " for each ball at the start, or else the message. */
static char *digest_bytes(const char *bytes, size_t length) {
    carom_error error;
    carom_document *document = carom_document_parse(bytes, length, "w", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    carom_document_free(document);
    if (!world)
        return memory_copy_string(error.message);
    carom_run_options options = carom_run_default_options(world);
    carom_run *run = carom_run_new(world, &options, NULL);
    Text text = {0};
    for (size_t ball = 0; ball < carom_world_ball_count(world); ball++) {
        text_add(&text, carom_world_id(world, ball));
        for (int k = 0; k < carom_world_dimension(world); k++) {
            SCOPED(carom_number_clear) carom_number x = {0};
            cr_assert(carom_run_position(run, ball, k, &x));
            text_printf(&text, " %s", x.exact);
        }
        text_add(&text, "; ");
    }
    carom_run_free(run);
    carom_world_free(world);
    return text_take(&text);
}

static void expect_world(const char *file, const char *wanted) {
    char *digest = digest_bytes(file, strlen(file));
    cr_expect(strncmp(digest, wanted, strlen(wanted)) == 0, "%s\ngave '%s'", file, digest);
    free(digest);
}

Test(worlds, any_unicode_encoding_with_or_without_its_mark) {
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE",
                                            "UTF-32BE"};
    for (size_t i = 0; i < COUNT_OF(encodings) + 3; i++) {
        char file[] = "\ufeffballs:\r\n- id: 球🎱\r  position: [√4, −1]\r\n";
        char bytes[400];
        char *in = file + (i < COUNT_OF(encodings) ? 0 : 3);
        char *out = bytes;
        size_t left = strlen(in);
        size_t room = sizeof bytes;
        iconv_t encoder = iconv_open(encodings[i % COUNT_OF(encodings)], "UTF-8");
        cr_assert_eq(iconv(encoder, &in, &left, &out, &room), 0);
        iconv_close(encoder);
        char *digest = digest_bytes(bytes, sizeof bytes - room);
        cr_expect_str_eq(digest, "球🎱 2 -1; ", "%zu gave %s", i, digest);
        free(digest);
    }
}

Test(worlds, tabs_odd_spaces_and_curly_quotes) {
    static const char *const files[] = {
        "balls:\n\t- id: a\n\t\tposition: [1,\t2]\n\t\n",
        "balls:\n\t- id: a\t# first\n\t  position:\n\t\t\t- 1\n\t\t\t- 2\n",
        "let:\n  u: 1\nballs:\n# one\n\t- {id: a, position: [u, 2]}\n",
        "// by hand\n{\"balls\": [ // one\n{\"id\": \"a\", \"position\": [1, 2],},]}",
        "balls:\n-\tid:\ta\n\tposition: [1, 2]\n",
        "balls:\n\u00a0\u00a0-\u00a0id:\u00a0a\u00a0\n\u00a0 \u00a0 position\u202f: [1,\u00a02]\n",
        "\u200bballs:\n\u200b- {id: a\u200b, position: [1\u2060, 2]}\u00a0# it’s\n",
        "{“balls”: [{“id”:“a”, “position”: [“max(1, 0)”, ‘2’]}]}",
        "balls:\n– id: „a“\n  position: [1, 2]\n",
        ("LAW: Random\nCombine: MAX\nContacts: [{Between: [Balls, WALLS], restitution: 1}]\n"
         "balls: [{id: a, position: [SQRT(1), 2], mass: Inf}]"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_world(files[i], "a 1 2; ");
}

Test(worlds, the_inside_of_a_value_is_left_alone) {
    static const char *const rows[][2] = {
        {"\"“a”,\u00a0b\"", "“a”,\u00a0b"},
        {"'a:\u00a0\t''‘b’'", "a:\u00a0\t'‘b’"},
        {"a\u00a0b", "a\u00a0b"},
        {"“a” and “b”", "“a” and “b”"},
        {"\"\\ud83c\\udfb1\\\\ud83c\"", "🎱\\ud83c"},
        {"//a", "//a"},
        {"a, “b”", "a, “b”"},
        {"‘O’Neil's’", "O’Neil's"},
        {"a#\u00a0– b", "a#\u00a0– b"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text file = {0};
        SCOPED(text_clear) Text wanted = {0};
        text_printf(&file, "balls:\n- id: %s\n  position: [1, 2]\n", rows[i][0]);
        text_printf(&wanted, "%s 1 2; ", rows[i][1]);
        expect_world(file.chars, wanted.chars);
    }
}

Test(worlds, names_of_any_script_match_however_they_were_composed) {
    expect_world("let: {зазор: 1, 半径: 2, x₁: 3, दूरी: 4}\n"
                 "balls: [{id: كرة, position: [зазор + 半径, x₁*दूरी]}]",
                 "كرة 3 12; ");
    expect_world("let: {\u00e9: 1, \u00b5: 2}\nballs: [{id: a, position: [e\u0301, \u03bc]}]",
                 "a 1 2; ");
    expect_world("let: {a: 1, A: 2}\nballs: [{id: a, position: [a, A]}, {id: A, position: [9, 9]}]",
                 "a 1 2; A 9 9; ");
    expect_world("balls:\n- {id: \u00e9, position: [0, 0]}\n- {id: e\u0301, position: [9, 9]}",
                 "w:3: the id 'e\u0301' is used twice");
}

Test(worlds, what_is_ambiguous_is_refused) {
    expect_world("balls:\r- id: caf\xe9\r", "w:2: the byte 0xE9 is not UTF-8");
    expect_world("balls:\n- id: a\x1b\n", "w:2: control characters are not allowed; remove U+001B");
    expect_world("{\\rtf1 balls", "w: it is rich text");
    expect_world("balls:\n  - id: a\n\tposition: [1, 2]\n", "w:3: not valid YAML");
    expect_world("balls:\n- position: [1,5, 2]\n", "w:2: this may be three coordinates, or two");
    expect_world("balls:\n- {id: a, position: [1,5, 2], velocity: [0, 0, 1]}\n", "a 1 5 2; ");
    expect_world("balls:\n- {id: a, position: [1,5,2]}\n", "a 1 5 2; ");
}

Test(worlds, pasted_formulas) {
    static const char *const rows[][2] = {
        {"3 × 10⁻³", "3/1000"},    {"2¹⁰ ÷ 4", "256"},    {"−2⁴", "-16"},
        {"9√3/8", "9*sqrt(3)/8"},  {"cos(2π/3)", "-1/2"}, {"-2π²/π²", "-2"},
        {"3·2√4", "12"},           {"∛27", "3"},          {"2¼ in", "1143/20000"},
        {"½ + 1⁄4", "3/4"},        {"sin(30º)", "1/2"},   {"5\u00a0µm", "1/200000"},
        {"2 km\u2009s⁻²", "2000"}, {"180 °/s", "pi"},     {"1e\u20113\u200b", "1/1000"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(carom_number_clear) carom_number number = {0};
        carom_error error;
        cr_assert(carom_evaluate(&number, rows[i][0], 20, &error), "%s", error.message);
        cr_expect_str_eq(number.exact, rows[i][1], "%s gave %s", rows[i][0], number.exact);
    }
}

Test(worlds, formulas_that_readers_differ_on_are_refused) {
    static const char *const rows[][2] = {
        {"1/2π", "1/(2*π)"},      {"√2π", "write '*'"},    {"2^3π", "write '*'"},
        {"1/2√3", "write '*'"},   {"LOG(100)", "base 10"}, {"ATAN2(1, 2)", "x first"},
        {"1 000", "no spaces"},   {"2.5½", "U+00BD"},      {"“2”", "curly quotes"},
        {"１", "full-width '1'"}, {"2 ± 1", "U+00B1"},     {"2\xb0", "\\xb0'; this is not UTF-8"},
        {"2²^3", "an operator"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        carom_number number = {0};
        carom_error error;
        cr_assert_not(carom_evaluate(&number, rows[i][0], 20, &error), "%s", rows[i][0]);
        cr_expect(strstr(error.message, rows[i][1]), "%s", error.message);
    }
}

Test(worlds, pasted_options) {
    OUTCOME(run) =
        CAROM("let: {\u03bc: 1}\nballs: [{position: [0, 0], velocity: [\u03bc, 0]}]", "run", "-",
              "--set", "\u00b5\u00a0=\u00a0−3", "--until", "2²", "--law", "RANDOM", "--json");
    cr_expect_str_eq(json_text_at(run.json, "balls/0/position/0/exact"), "-12");
    OUTCOME(dash) = CAROM(NULL, "run", "worlds/cradle.yaml", "—until", "4");
    cr_expect(dash.status == 2 && strstr(dash.err, "long dash"), "%s", dash.err);
}
