/* The fixed limits of docs/limits.md. */
#include "texts.h"

#include <string.h>

static void expect_world(Text world, int status, const char *words) {
    expect_ending(CAROM(world.chars, "run", "-", "--events", "0"), status, words);
    text_clear(&world);
}

/* `words` are those of the refusal, or NULL if it has a value. */
static void expect_formula(Text formula, const char *words) {
    SCOPED(carom_number_clear) carom_number number = {0};
    carom_error error = {0};
    bool known = carom_evaluate(&number, formula.chars, 20, &error);
    cr_expect(words ? !known && strstr(error.message, words) : known, "%.60s: %s", formula.chars,
              error.message);
    text_clear(&formula);
}

static Text nested(const char *open, size_t depth, const char *inside, const char *close) {
    TEXT(head) = repeated("", open, depth, inside);
    return repeated(head.chars, close, depth, "");
}

static Text plain(const char *text) {
    return repeated(text, "", 0, "");
}

Test(sizes, an_endless_file_is_refused) {
    expect_ending(CAROM(NULL, "run", "/dev/zero"), 2, "past the limit of 256 MiB");
    expect_ending(CAROM(NULL, "verify", "worlds/cradle.yaml", "/dev/zero"), 2, "/dev/zero");
}

Test(sizes, yaml_nests_64_deep) {
    TEXT(within) = nested("[", 63, "", "]");
    expect_world(repeated("name: ", within.chars, 1, ""), 2, "must be a single value");
    expect_world(repeated("name: ", "[", 64, ""), 2, "nested past the limit of 64");
    expect_world(repeated("name: ", "{a: ", 100000, ""), 2, "nested past the limit of 64");
}

Test(sizes, aliases_may_not_multiply_a_file) {
    Text doubling = plain("name:\n- &a0 [1, 1]\n");
    for (int i = 1; i < 60; i++)
        text_printf(&doubling, "- &a%d [*a%d, *a%d]\n", i, i - 1, i - 1);
    expect_world(doubling, 2, "what the aliases repeat is past the limit");
    TEXT(word) = repeated("name: [&a ", "x", 10000, "");
    expect_world(repeated(word.chars, ", *a", 10000, "]"), 2, "what the aliases repeat");
    expect_world(repeated("balls:\n- &usual {position: [0, 0], radius: 1/3, mass: 2, inertia: 1}\n",
                          "- {<<: *usual, position: [#, 0]}\n", 2000, ""),
                 0, "");
}

Test(sizes, formulas_have_a_depth_and_a_length) {
    expect_formula(nested("(", 199, "1", ")"), NULL);
    expect_formula(nested("(", 200, "1", ")"), "nested past the limit of 200");
    expect_formula(repeated("", "-", 100000, "1"), "nested past the limit of 200");
    expect_formula(repeated("1", "+1", 1999, ""), NULL);
    expect_formula(repeated("1", "+1", 2000, ""), "2000 chained operations");
    expect_formula(repeated("1", " ", 999999, ""), NULL);
    expect_formula(repeated("1", " ", 1000000, ""), "1000000 characters");
    expect_formula(repeated("0", "+1e100000", 9, ""), NULL);
    expect_formula(repeated("0", "+1e100000", 10, ""), "1000000 characters");
    Text chain = plain(TWO_BALLS "let:\n");
    for (int i = 0; i < 7000; i++)
        text_printf(&chain, "  a%d: a%d\n", i, i + 1);
    expect_world(chain, 2, "chained past the limit of 6000");
}

Test(sizes, numbers_have_a_range) {
    expect_formula(plain("1e-100000"), NULL);
    expect_formula(plain("1e100001"), "limit of 100000 in its exponent");
    expect_formula(plain("1e-99999999999999999999999"), "limit of 100000");
    expect_formula(repeated("", "7", 150000, ""), NULL);
    expect_formula(repeated("", "7", 1000001, ""), "1000000 characters");
    expect_formula(plain("exp(270000)"), NULL);
    expect_formula(plain("(1 + 1e-5000)^(1e5000 + 1/3)"), NULL);
    static const char *const vast[] = {"exp(280000)", "exp(-280000)", "9^9^9^9",
                                       "3^500000",    "2^2^637661",   "exp(2^637661)"};
    for (size_t i = 0; i < COUNT_OF(vast); i++)
        expect_formula(plain(vast[i]), "past the limit on exact values");
    expect_formula(plain("1 m^32767"), NULL);
    expect_formula(plain("1 m^32768"), "32767");
}

/* Each operation encloses the power anew, to more than 50,000 digits. */
Test(sizes, the_digits_that_functions_need_come_out_of_one_budget) {
    static const char power[] = "(1 + 1e-50000)^(1e50000 + 1/3)";
    expect_formula(repeated(power, " + 1", 1, ""), NULL);
    expect_formula(repeated(power, " + 1", 100, ""), "past the limit on exact values");
    expect_formula(nested("sin(", 20, "1e500", ")"), NULL);
    expect_formula(nested("sin(", 190, "1e9000", ")"), "past the limit on exact values");
}

/* Past the limit on degree a value still has its digits, but it can't be proved equal to another.
 */
Test(sizes, a_high_degree_costs_only_proofs_of_ties) {
    expect_formula(plain("2^(1/1000003) + cos(pi/1000003)"), NULL);
    expect_formula(plain("1/((2^(1/61) + 1)*2^(60/61) - 2^(60/61) - 2)"), "division by zero");
    expect_formula(plain("1/((2^(1/67) + 1)*2^(66/67) - 2^(66/67) - 2)"), "can't prove");
}

Test(sizes, balls_and_infinite_walls_are_counted_in_pairs) {
    TEXT(balls) = repeated("balls:\n", "- position: [3*#, 0]\n", 16385, "walls:\n");
    expect_world(repeated(balls.chars, "- through: [[0, 1 + #], [1, 1 + #]]\n", 16384, ""), 2,
                 "past the limit of 268435456");
}

Test(sizes, systems_and_cases_have_so_many_names) {
    TEXT(unknowns) = repeated(TWO_BALLS "unknowns: [u0", ", u#", 16, "]");
    expect_ending(CAROM(unknowns.chars, "cases", "-"), 2, "16");
    TEXT(system) = repeated("lagrangian: 0\ncoordinates: [q0", ", q#", 2000, "]");
    expect_ending(CAROM(system.chars, "run", "-"), 2, "2000");
}

static void expect_trace(Text trace, const char *words) {
    expect_ending(CAROM(trace.chars, "new", "from-trace", "-"), 2, words);
    text_clear(&trace);
}

Test(sizes, traces_have_lines_of_a_length_and_must_come_to_their_data) {
    expect_trace(repeated("time,ball,x,y", "xxxxxxxx", 1 << 19, ""),
                 ":1: the line is past the limit of 4 MiB");
    expect_trace(repeated("", "\n\n\n\n\n\n\n\n\n\n", 1000001, ""), "lines in a row with no data");
    expect_trace(plain("\x1f\x8b\x08"), "zcat");
}

#define BALLS "worlds/cradle.yaml"
#define SYSTEM "worlds/pendulum.yaml"

Test(sizes, options_have_ranges) {
    static const char *const rows[][8] = {
        {"100000", "run", BALLS, "--digits=100001"},
        {"1000 digits", "run", SYSTEM, "--digits=1001"},
        {"8192", "run", BALLS, "--bits=8193"},
        {"4000", "run", BALLS, "--assume-ties=4001"},
        {"100000000", "run", BALLS, "--exact-size=100000001"},
        {"256", "run", BALLS, "--threads=257"},
        {"from 1", "run", BALLS, "--memory=0"},
        {"1000000000 samples", "run", BALLS, "--until=2", "--every=1e-9", "--trace=-"},
        {"1000000000 samples", "run", SYSTEM, "--until=2", "--every=1e-9", "--trace=-"},
        {"1000000000000", "sample", BALLS, "--runs=1e12+1"},
        {"1000000", "sample", BALLS, "--shard=1/1000001"},
        {"100000000", "cases", "worlds/unknowns/cut-shot.yaml", "--max-cases=1e8+1"},
#if CAROM_HAS_CAIRO
        {"8192", "render", BALLS, "-o", "never.png", "--size=8193"},
        {"3600", "render", BALLS, "-o", "never.mp4", "--duration=3601"},
        {"120", "render", BALLS, "-o", "never.mp4", "--fps=121"},
#endif
        {"1000000", "new", "cradle", "--balls=1000001"},
        {"1000000", "new", "gas", "--balls=1000001"},
        {"1000000", "new", "periodic", "--balls=1000001"},
        {"1000000", "new", "lorentz", "--pegs=1000001"},
        {"200", "new", "rack", "--rows=201"},
        {"100", "new", "rack", "--rows=101", "--dimension=3"},
        {"10", "new", "pool", "--rows=11"},
        {"1000", "new", "polygon", "--sides=1001"},
        {"200", "new", "galton", "--rows=201"},
        {"100000", "new", "galton", "--balls=100001"},
        {"1000", "new", "chain", "--masses=1001"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *const *row = rows[i];
        expect_ending(CAROM(NULL, row[1], row[2], row[3], row[4], row[5], row[6]), 2, row[0]);
    }
    expect_ending(CAROM(NULL, "run", BALLS, "--until=1e30", "--events=1", "--every=1", "--trace=-"),
                  0, "");
}
