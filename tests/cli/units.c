/* Worlds of balls with units, through the program. */
#include "support.h"

#include <string.h>

#define CUE "  - {id: cue, position: [0, 0], velocity: [v, 0], radius: 1.125 in, mass: 6 oz}\n"
#define PAIR                                \
    "let: {v: 1 mph, gap: 0}\nballs:\n" CUE \
    "  - {id: one, position: [2 ft + gap, 0 cm], radius: 28.575 mm, mass: 170.09713875 g}\n"
#define BARE "let: {gap: 0}\nballs: [{position: [gap, 1], velocity: [cos(60 deg), 0]}]"

Test(program_units, json_is_bare_si_whatever_is_shown) {
    OUTCOME(outcome) = CAROM(PAIR, "run", "-", "--events", "1", "--json", "--units", "in");
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    cr_expect(same_value(json_text_at(outcome.json, "time/exact"), "(0.6096 - 0.05715)/0.44704"));
    cr_expect(same_value(json_text_at(outcome.json, "balls/1/velocity/0/exact"), "0.44704"));
}

/* 1 mph is 17.6 in/s. */
Test(program_units, tables_show_them) {
    static const char *const rows[][4] = {
        {"run", "s", "t = 2 s", "x (m)"},
        {"run", "in,mph,oz", "one   37.45   0       1         0", "Energy 929.28 oz*in^2/s^2."},
        {"run", "ms,ft", "t = 2000 ms", "vx (ft/ms)"},
        {"explore", "in,min", "at t = 1/30 min", "37.45   0       1056"},
        {"sample", "km/h", "mean speed (km/h)", "1.609 ± 0"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) = CAROM(PAIR, rows[i][0], "-", "--until", "2 s", "--units", rows[i][1]);
        cr_expect(strstr(outcome.out, rows[i][2]) && strstr(outcome.out, rows[i][3]), "%s%s",
                  outcome.out, outcome.err);
    }
}

Test(program_units, options_take_them) {
    OUTCOME(back) = CAROM(PAIR, "run", "-", "--set", "gap=1 yd", "--reverse-at", "1/12 min",
                          "--until", "10", "--at", "500 ms,2 ft/v/2", "--trace", "-");
    cr_expect(strstr(back.out, "\n0.50000000000000000000,cue,0.22352000000000000000,"));
    cr_expect(strstr(back.out, ",cue,0.30480000000000000000,"));
    cr_expect(strstr(back.err, "2 collisions, t = 10 s") && strstr(back.err, "\ncue   0  "), "%s",
              back.err);
    OUTCOME(varied) = CAROM(PAIR, "sample", "-", "--runs", "20", "--until", "1 min", "--json",
                            "--vary", "v=uniform(1 mph, 1.8 km/h)", "--vary",
                            "gap=uniform(0, 1 in)", "--jitter", "1 nm", "--resolution", "1 cm/s");
    cr_assert_eq(varied.status, 0, "%s", varied.err);
    cr_expect_eq(json_real_value(json_at(varied.json, "resolution")), 0.01);
    cr_expect_gt(json_real_value(json_at(varied.json, "balls/1/speed/least")), 0.447);
    cr_expect_lt(json_real_value(json_at(varied.json, "balls/1/speed/most")), 0.5);
}

Test(program_units, a_shard_keeps_them) {
    OUTCOME(whole) = CAROM(PAIR, "sample", "-", "--units", "mph");
    OUTCOME(shard) = CAROM(PAIR, "sample", "-", "--units", "mph", "--shard", "1/1");
    OUTCOME(merged) = CAROM(shard.out, "merge", "-");
    OUTCOME(changed) = CAROM(shard.out, "merge", "-", "--units", "ft");
    cr_expect(strstr(whole.out, "(mph)") && strstr(changed.out, "(ft/s)"));
    cr_expect_str_eq(merged.out, whole.out);
}

Test(program_units, each_refusal_names_its_cause) {
    static const struct {
        const char *world, *command, *option, *value, *cause;
    } rows[] = {
        {"balls: [{id: a, position: [0 m, 0], radius: 1 s}]", "run", "--until", "1",
         ":1: radius of ball 'a': needs a length (m), and got a time (s)"},
        {"balls:\n- position: [1, 0]\n  radius: 1 m", "run", "--until", "1",
         ":2: position of ball 'ball1': needs a length (m), and got a pure number; a world uses "
         "units throughout or not at all, and radius of ball 'ball1' has one"},
        {PAIR "walls: [{through: [[0, 1 m], [1, 1 m]]}]", "run", "--until", "1", "and 'v' has one"},
        {PAIR "gravity: [0, 1 m/s]", "run", "--until", "1", "'gravity': needs an acceleration"},
        {PAIR "restitution: 1 m", "run", "--until", "1", "needs a pure number"},
        {PAIR "until: 3", "run", "--events", "1", ":5: 'until': needs a time (s)"},
        {PAIR "  - {position: [1 m, 1 m], mass: 1 kg}", "run", "--until", "1", "a 'radius'"},
        {PAIR "  - {position: [1 m, 1 m], radius: 1 cm}", "run", "--until", "1", "a 'mass'"},
        {"let: {m: 1 kg, g: 9.8 m/s^2}", "run", "--until", "1", "\"9.8 [m/s^2]\""},
        {"let: {g: 9.8 [m/s^2]}", "run", "--until", "1", "needs quotes"},
        {PAIR, "run", "--until", "1 m", "until: needs a time (s), and got a length (m)"},
        {PAIR, "explore", "--until", "v", "needs a time (s), and got a speed (m/s)"},
        {PAIR, "run", "--events", "1 s", "--events: needs a pure number"},
        {PAIR, "run", "--set", "v=2", "velocity of ball 'cue': needs a speed"},
        {PAIR, "run", "--units", "inch", "unknown unit 'inch'; did you mean the unit 'in'?"},
        {PAIR, "run", "--units", "in,ft", "'in' and 'ft' measure the same"},
        {PAIR, "sample", "--units", "in,", "a unit is missing"},
        {PAIR, "sample", "--jitter", "0.1", "jitter: needs a length"},
        {PAIR, "sample", "--resolution", "1 m", "resolution: needs a speed"},
        {PAIR, "sample", "--vary", "v=uniform(1, 2)", "needs a speed"},
        {PAIR, "sample", "--vary", "gap=uniform(1 m, 2 s)", "needs a length"},
        {BARE, "sample", "--vary", "gap=uniform(0, 1 m)", "the world has none"},
        {BARE, "run", "--until", "2 s", "the world has none"},
        {BARE, "run", "--units", "in", "the world has no units"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(outcome) =
            CAROM(rows[i].world, rows[i].command, "-", rows[i].option, rows[i].value);
        cr_expect(outcome.status == 2 && strstr(outcome.err, rows[i].cause), "row %zu gave: %s", i,
                  outcome.err);
    }
}

Test(program_units, balls_with_no_masses_weigh_a_kilogram) {
    OUTCOME(outcome) = CAROM("balls: [{position: [0, 0], velocity: [2 m/s, 0], radius: 1 cm}]",
                             "run", "-", "--until", "1 s");
    cr_expect(strstr(outcome.out, "Energy 2 J."), "%s%s", outcome.out, outcome.err);
}

/* Carom can't prove that log(6) is log(2) + log(3). */
Test(program_units, a_sample_in_no_proved_order_with_the_stop_is_refused) {
    static const char *const rows[][2] = {{"--at", "log(6)"}, {"--every", "log(6)/4"}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        OUTCOME(given) = CAROM(BARE, "run", "-", rows[i][0], rows[i][1], "--trace", "-", "--until",
                               "log(2) + log(3)");
        OUTCOME(own) = CAROM(BARE "\nuntil: log(2) + log(3)", "run", "-", rows[i][0], rows[i][1],
                             "--trace", "-");
        OUTCOME(alike) =
            CAROM(BARE, "run", "-", rows[i][0], rows[i][1], "--trace", "-", "--until", "log(6)");
        cr_expect(given.status == 2 && strstr(given.err, "can't prove"), "%s", given.err);
        cr_expect(own.status == 2 && strstr(own.err, "can't prove"), "%s", own.err);
        cr_expect(strstr(alike.out, "\n1.7917594692280550008,"), "%s", alike.out);
    }
}

/* Four balls in a box with one slanted side. The three are units, or are all "". */
static carom_world *draw_world(Dice dice, const char *length, const char *mass, const char *time) {
    SCOPED(text_clear) Text text = {0};
    text_printf(&text, "let: {L: 1 %s, M: 1 %s, V: L/(1 %s)}\nballs:\n", length, mass, time);
    for (long i = 0; i < 4; i++) {
        long draws[] = {roll(&dice, -5, 5), roll(&dice, 1, 5), roll(&dice, 2, 4),
                        roll(&dice, 1, 9)};
        text_printf(&text,
                    "- {position: [%ld*L, %ld*L], velocity: [%ld*V, %ld*V], radius: %ld*L/4, "
                    "mass: %ld*M}\n",
                    2 + 3 * (i % 2), 2 + 3 * (i / 2), draws[0], draws[1], draws[2], draws[3]);
    }
    text_add(&text, "walls: [{through: [[0, 0], [L, 0]]}, {through: [[0, 0], [0, L]]},\n"
                    "  {through: [[7*L, 0], [8*L, 7*L]]}, {through: [[0, 7*L], [L, 7*L]]}]");
    carom_error error;
    carom_document *document = carom_document_parse(text.chars, text.length, "world", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    cr_assert(world, "%s", error.message);
    carom_document_free(document);
    return world;
}

/* The time, the energy, and then each ball's four coordinates. */
static carom_number read_item(carom_run *run, const carom_units *units, size_t item) {
    carom_number number;
    if (item < 2)
        cr_assert((item ? carom_run_energy_in : carom_run_time_in)(run, units, &number));
    else
        cr_assert((item % 4 < 2 ? carom_run_velocity_in : carom_run_position_in)(
            run, units, (item - 2) / 4, (int)(item % 2), &number));
    return number;
}

static carom_run *run_for(const carom_world *world, int64_t events, int digits) {
    carom_run_options options = carom_run_default_options(world);
    options.events = events;
    options.digits = digits;
    carom_run *run = carom_run_new(world, &options, NULL);
    cr_assert_eq(carom_run_advance(run), CAROM_DONE);
    return run;
}

/* The bare run has more digits, so it is the truth against which the last of 20 is held. */
Test(program_units, a_change_of_units_changes_nothing) {
    static const char *const scales[][4] = {{"in", "oz", "s", "in,oz"},
                                            {"mi", "lb", "h", "mi,lb,h,mph"},
                                            {"nm", "ag", "ps", "nm,ag,ps"}};
    size_t forms = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        const char *const *scale = scales[seed % COUNT_OF(scales)];
        int64_t events = seed % 2 ? 80 : 2;
        carom_world *bare = draw_world((Dice){.seed = seed}, "", "", "");
        carom_world *scaled = draw_world((Dice){.seed = seed}, scale[0], scale[1], scale[2]);
        carom_units *units = carom_units_new(scale[3], NULL);
        carom_run *runs[] = {run_for(bare, events, 30), run_for(scaled, events, 20)};
        cr_expect_eq(carom_run_collisions(runs[0]), carom_run_collisions(runs[1]));
        for (size_t item = 0; item < 2 + 4 * 4; item++) {
            SCOPED(carom_number_clear) carom_number truth = read_item(runs[0], NULL, item);
            SCOPED(carom_number_clear) carom_number shown = read_item(runs[1], units, item);
            const char *point = strchr(shown.decimal, '.');
            SCOPED(text_clear) Text last = {0};
            text_printf(&last, "1e-%zu", point ? strlen(point + 1) : 50);
            cr_expect(within(shown.decimal, truth.decimal, last.chars) &&
                          (!point || strlen(shown.decimal) > 20),
                      "%s is not %s", shown.decimal, truth.decimal);
            forms += truth.exact && shown.exact;
            cr_expect(!truth.exact || !shown.exact || same_value(truth.exact, shown.exact));
        }
        carom_run_free(runs[0]);
        carom_run_free(runs[1]);
        carom_units_free(units);
        carom_world_free(bare);
        carom_world_free(scaled);
    }
    cr_expect_gt(forms, 100);
}

/* 50 in less two radii, at 352 in/s. */
Test(program_units, the_table_breaks_in_inches) {
    OUTCOME(outcome) =
        CAROM(NULL, "run", "worlds/table.yaml", "--events", "1", "--units", "in,mph");
    cr_expect(strstr(outcome.out, "t = 191/1408 s") && strstr(outcome.out, "75 + 9*sqrt(3)/2"),
              "%s", outcome.out);
}
