/* `carom export`, against the C library's rounding and against plain rational arithmetic. */
#include "support.h"

#include "world/rounding.h"

#include <math.h>
#include <string.h>

#define EXPORT(name) SCOPED(carom_export_clear) carom_export name

static carom_export export_of(const char *world, carom_export_options options) {
    carom_error error;
    carom_export exported = {0};
    carom_document *document = carom_document_parse(world, strlen(world), "world", &error);
    bool done = document && carom_export_document(&exported, document, &options, &error);
    carom_document_free(document);
    cr_assert(done, "%s", error.message);
    return exported;
}

static double rounded(const char *formula, bool float32) {
    SCOPED(field_clear) Field field = field_for_input();
    SCOPED(exact_clear) Exact value = value_of(formula);
    return nearest_float(&value, float32, &field);
}

static double number_at(json_t *root, const char *path) {
    cr_assert(json_is_number(json_at(root, path)), "%s", path);
    return json_number_value(json_at(root, path));
}

Test(export, rounds_as_the_c_library_does_and_reads_back) {
    Dice dice = {1, 0};
    for (int i = 0; i < 3000; i++) {
        SCOPED(text_clear) Text decimal = {0};
        SCOPED(text_clear) Text written = {0};
        text_printf(&decimal, "%ld.%lde%ld", roll(&dice, -99, 99), roll(&dice, 1, 1L << (i % 62)),
                    i % 2 ? roll(&dice, -330, 305) : roll(&dice, -48, 36));
        double x = rounded(decimal.chars, false);
        cr_assert(x == strtod(decimal.chars, NULL), "%s", decimal.chars);
        cr_assert(rounded(decimal.chars, true) == strtof(decimal.chars, NULL), "%s", decimal.chars);
        text_add_double(&written, x, i % 3 == 0);
        json_t *read = json_loads(written.chars, JSON_DECODE_ANY, NULL);
        cr_assert(read && json_number_value(read) == x, "%s", written.chars);
        json_decref(read);
    }
}

Test(export, a_tie_goes_to_even_and_a_hair_decides) {
    cr_expect(rounded("1 + 2^-53", false) == 1);
    cr_expect(rounded("1 + 3*2^-53", false) == 1 + 0x1p-51);
    cr_expect(rounded("1 + 2^-53 + sqrt(2)*1e-200", false) == 1 + 0x1p-52);
    cr_expect(rounded("1 + 3*2^-53 - 1e-200", false) == 1 + 0x1p-52);
    cr_expect(rounded("1 + 2^-24 + 2^-80", true) == 1 + 0x1p-23, "it was rounded twice");
    cr_expect(rounded("sqrt(5 + 2*sqrt(6)) - sqrt(2) - sqrt(3)", false) == 0);
    cr_expect(rounded("sqrt(2)", false) == sqrt(2));
}

Test(export, fills_in_defaults_with_plain_numbers) {
    OUTCOME(outcome) = CAROM("{let: {h: 1}, until: 1/4, gravity: [0, 0, -9.8], energy_kept: 9/10,"
                             " balls: [{id: \"a \\\"\\u2028\\\\\", position: [0, 0.1, h]}],"
                             " walls: [{through: [[0, 0, 0], [3, 4, 0], [0, 1e30, 0]]}]}",
                             "export", "-", "--set", "h=sqrt(2)");
    json_t *expected = json_loads(
        "{\"name\": \"<stdin>\", \"law\": \"ordered\", \"until\": 0.25, \"gravity\": [0, 0, "
        "-9.8],"
        " \"restitution\": 1, \"energy_kept\": 0.9, \"balls\": [{\"id\": \"a \\\"\\u2028\\\\\","
        " \"position\": [0, 0.1, 1.4142135623730951], \"velocity\": [0, 0, 0], \"radius\": 1, "
        "\"mass\": 1}],"
        " \"walls\": [{\"id\": \"wall1\", \"through\": [[0, 0, 0], [3, 4, 0], [0, 1e30, 0]]}],"
        " \"contacts\": [{\"between\": [\"balls\", \"balls\"], \"restitution\": 1},"
        " {\"between\": [\"balls\", \"walls\"], \"restitution\": 1}]}",
        0, NULL);
    cr_expect(json_equal(outcome.json, expected), "%s%s", outcome.out, outcome.err);
    cr_expect_str_empty(outcome.err);
    json_decref(expected);
    OUTCOME(again) = CAROM(outcome.out, "export", "-");
    cr_expect_str_eq(again.out, outcome.out);
}

Test(export, a_world_that_floats_hold_runs_the_same) {
    OUTCOME(exported) = CAROM(NULL, "export", "worlds/tennis-ball.yaml", "--float32");
    OUTCOME(copy) = CAROM(exported.out, "run", "-", "--json");
    OUTCOME(original) = CAROM(NULL, "run", "worlds/tennis-ball.yaml", "--json");
    cr_expect(copy.json && json_equal(copy.json, original.json));
    cr_expect_str_empty(exported.err);
}

/* The sign of the gap between two balls of an export, from its numbers as binary fractions. */
static int gap_sign(json_t *a, json_t *b) {
    SCOPED(text_clear) Text formula = {0};
    text_printf(&formula, "-(%.90f + %.90f)^2", number_at(a, "radius"), number_at(b, "radius"));
    for (size_t k = 0; k < json_array_size(json_at(a, "position")); k++)
        text_printf(&formula, " + (%.90f - %.90f)^2",
                    json_number_value(json_array_get(json_at(a, "position"), k)),
                    json_number_value(json_array_get(json_at(b, "position"), k)));
    SCOPED(exact_clear) Exact value = value_of(formula.chars);
    return fmpq_sgn(&value.rational);
}

static double distance(json_t *a, json_t *b) {
    double sum = 0;
    for (size_t k = 0; k < json_array_size(json_at(a, "position")); k++)
        sum = hypot(sum, json_number_value(json_array_get(json_at(a, "position"), k)) -
                             json_number_value(json_array_get(json_at(b, "position"), k)));
    return sum;
}

/* In a rack, only neighbours are nearer than 2.3. Returns how many of them overlap. */
static size_t check_rack(const carom_export *exported) {
    json_t *json = json_loads(exported->json, 0, NULL);
    json_t *balls = json_at(json, "balls");
    const carom_changed_contact *next = exported->changes;
    size_t overlaps = 0;
    for (size_t i = 0; i < json_array_size(balls); i++) {
        for (size_t j = i + 1; j < json_array_size(balls); j++) {
            json_t *a = json_array_get(balls, i);
            json_t *b = json_array_get(balls, j);
            int sign = distance(a, b) < 2.3 ? gap_sign(a, b) : 0;
            if (sign == 0)
                continue;
            cr_assert(next < exported->changes + exported->change_count);
            cr_assert(next->between[0] == i && next->between[1] == j);
            cr_expect_eq(next->change, sign < 0 ? CAROM_CONTACT_OVERLAPPED : CAROM_CONTACT_OPENED);
            cr_expect(next->gap * sign > 0);
            overlaps += sign < 0;
            next++;
        }
    }
    cr_expect_eq(next, exported->changes + exported->change_count);
    json_decref(json);
    return overlaps;
}

Test(export, reports_every_contact_of_a_rack_that_changes) {
    for (int i = 0; i < 8; i++) {
        OUTCOME(rack) = CAROM(NULL, "new", "rack", "--dimension", i & 1 ? "3" : "2");
        carom_export_options options = carom_export_default_options();
        options.float32 = i & 2;
        options.shrink = i & 4;
        EXPORT(exported) = export_of(rack.out, options);
        /* A triangle of side n has 3n(n - 1)/2 contacts, and a tetrahedron n^3 - n. */
        cr_expect_eq(exported.contacts, i & 1 ? 120 : 30);
        size_t overlaps = check_rack(&exported);
        cr_expect_eq(overlaps == 0, options.shrink || i == 0, "case %d", i);
        cr_expect_eq(exported.refusal == NULL, overlaps == 0, "case %d", i);
        cr_expect(exported.shrunk < (options.float32 ? 1e-5 : 1e-13));
    }
}

Test(export, reports_walls_particles_and_gaps_that_close) {
    static const struct {
        const char *objects, *report;
    } rows[] = {
        {"balls: [{id: a, position: [0, 0]}, {id: b, position: [2 + 1e-30, 0]}]",
         "'a' and 'b' were apart, and touch"},
        /* As doubles, 0.3 - 0.1 - 0.2 is -2^-55, and 0.4 - 0.3 - 0.1 is 2^-55. */
        {"balls: [{id: a, position: [0.3, 0], radius: 0.2}], walls: [{id: w, through: [[0.1, 0], "
         "[0.1, 7]]}]",
         "'a' and 'w' overlap by 2.8e-17"},
        {"balls: [{id: a, position: [0.3, 0], radius: 0.1}], walls: [{id: w, through: [[0.4, 7], "
         "[0.4, 0]]}]",
         "'a' and 'w' touched, and are 2.8e-17 apart"},
        /* 1/3 rounds down by 2^-54/3, which is 3/sqrt(10) of that from the line y = x/3. */
        {"balls: [{id: a, position: [1, 1/3 + 1e-30], radius: 0}], walls: [{id: w, through: [[0, "
         "0], [3, 1]]}]",
         "'a' and 'w' overlap by 1.8e-17"},
        {"balls: [{id: a, position: [0, 0, 0.3], radius: 0.2}], walls: [{id: w, through: [[0, 0, "
         "0.1], [0, 5, 0.1], [5, 0, 0.1]]}]",
         "'a' and 'w' overlap by 2.8e-17"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "{%s}", rows[i].objects);
        OUTCOME(outcome) = CAROM(world.chars, "export", "-");
        cr_expect(outcome.status == 0 && outcome.json && strstr(outcome.err, rows[i].report),
                  "%zu: %s", i, outcome.err);
    }
}

/* As another engine would look it up. */
static double restitution_in(json_t *export, const char *a, const char *b, const char *kind) {
    double found = NAN;
    for (size_t i = 0; i < json_array_size(json_at(export, "contacts")); i++) {
        json_t *contact = json_array_get(json_at(export, "contacts"), i);
        const char *first = json_text_at(contact, "between/0");
        const char *second = json_text_at(contact, "between/1");
        if ((!strcmp(first, "balls") && !strcmp(second, kind)) ||
            (!strcmp(first, a) && !strcmp(second, b)))
            found = number_at(contact, "restitution");
    }
    return found;
}

Test(export, resolves_the_restitution_of_each_pair) {
    OUTCOME(outcome) = CAROM(
        "restitution: 1/2\ncombine: product\n"
        "contacts: [{between: [d, c], restitution: 0}, {between: [walls, e], restitution: 0.9}]\n"
        "walls: [{id: v, through: [[0, 9], [1, 9]]}, {id: w, through: [[0, -9], [1, -9]], "
        "restitution: 1}]\n"
        "balls: [{id: a, position: [0, 0], restitution: 1/4}, {id: b, position: [3, 0]},\n"
        "  {id: c, position: [6, 0]}, {id: d, position: [9, 0]}, {id: e, position: [12, 0]}]",
        "export", "-");
    static const struct {
        const char *a, *b;
        double value;
    } rows[] = {{"a", "b", 0.125}, {"a", "e", 0.125}, {"b", "c", 0.25}, {"c", "d", 0},
                {"d", "e", 0.25},  {"a", "v", 0.125}, {"a", "w", 0.25}, {"b", "v", 0.25},
                {"d", "w", 0.5},   {"e", "v", 0.9},   {"e", "w", 0.9}};
    cr_assert(outcome.json, "%s", outcome.err);
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect(restitution_in(outcome.json, rows[i].a, rows[i].b,
                                 *rows[i].b >= 'v' ? "walls" : "balls") == rows[i].value,
                  "%s %s", rows[i].a, rows[i].b);
    cr_expect_str_empty(outcome.err);
}

Test(export, refuses_what_floats_cannot_hold) {
    static const char *const rows[][2] = {
        {"balls:\n- {id: a, position: [1e39, 0]}", ":2: position of ball 'a' is out of the range"},
        {"balls:\n- {id: a, position: [0, 0], mass: 1e-50}",
         ":2: mass of ball 'a' is out of the range"},
        {"balls: [{position: [0, 0]}]\ngravity: [0, -1e999]", ":2: 'gravity' is out of the range"},
        {"balls: [{position: [0, 0]}]\nwalls: [{through: [[5, 5], [5 + 1e-9, 5]]}]",
         ":2: once rounded"},
        {"{coordinates: [x], lagrangian: x'^2, start: {x: 0}}", "a continuous system"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(rows[i][0], "export", "-", "--float32");
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i][1]), "%s", outcome.err);
        cr_expect_str_empty(outcome.out);
    }
}
