/* Random worlds, with unknowns in random places: at random values and on every boundary, just one
 * case holds, and it is what a run gives. */
#include "cases/judge.h"

typedef struct Maker {
    Dice dice;
    Text text;
    int unknown_count, places;
} Maker;

/* Adds `before` and a whole number, or now and then an unknown near one. */
static void add_number(Maker *maker, const char *before, long least, long most) {
    long number = roll(&maker->dice, least, most);
    text_printf(&maker->text, "%s%ld", before, number);
    if (maker->places < 3 && roll(&maker->dice, 0, 5) == 0)
        text_printf(&maker->text, " + %c", 'a' + maker->places++ % maker->unknown_count);
}

static void add_ball(Maker *maker, long place, bool oblique) {
    add_number(maker, "- {position: [", place, place + 1);
    if (oblique)
        add_number(maker, ", ", 3, 4);
    add_number(maker, oblique ? "], velocity: [" : ", 3], velocity: [", -2, 2);
    if (oblique)
        add_number(maker, ", ", -1, 1);
    add_number(maker, oblique ? "], mass: " : ", 0], mass: ", 1, 3);
    text_add(&maker->text, roll(&maker->dice, 0, 7) == 0 ? ", radius: 0}\n" : "}\n");
}

static const char *pick(Maker *maker, const char *const *choices, size_t count) {
    return choices[roll(&maker->dice, 0, (long)count - 1)];
}

static void make_world(Maker *maker, bool oblique) {
    static const char *const laws[] = {"ordered", "symmetric", "random"};
    static const char *const physics[] = {"",
                                          "restitution: 1/2",
                                          "restitution: 0",
                                          "energy_kept: 1/4",
                                          "gravity: [-1, 0]",
                                          "restitution: (a + 2)/5"};
    static const char *const walls[] = {"walls: [{through: [[0, 0], [0, 1]]}]",
                                        "walls: [{through: [[0, 0], [0, 1]], velocity: [1/2, 0]}]",
                                        "walls: [{segment: [[0, 1], [0, 4]]}]",
                                        "walls: [{circle: {center: [-2, 3], radius: 1}}]",
                                        "walls: [{through: [[0, 0], [1, 0]]}]",
                                        "pockets: [{center: [-2, 3], radius: 1}]"};
    size_t law = (size_t)roll(&maker->dice, 0, 2);
    text_printf(&maker->text, "unknowns: [a%s]\nassume: [-2 <= a <= 3]\nlaw: %s\n",
                maker->unknown_count > 1 ? ", b" : "", laws[law]);
    const char *wall = pick(maker, walls, COUNT_OF(walls));
    const char *rule = pick(maker, physics, COUNT_OF(physics));
    bool refused = strstr(wall, "velocity") && strstr(rule, "energy_kept");
    text_printf(&maker->text, "%s\n%s\nballs:\n", refused ? "" : rule, wall);
    for (long i = 0; i < (oblique ? 2 : 3); i++)
        add_ball(maker, 2 + 3 * i, oblique);
    if (oblique && law != 1 && roll(&maker->dice, 0, 2) == 0)
        text_add(&maker->text, "tangential_restitution: 0\nfriction: 1/4\n");
}

static void judge_worlds(uint64_t seed, int worlds, int unknown_count, bool oblique) {
    int judged = 0;
    int finished = 0;
    for (int i = 0; i < worlds; i++) {
        Maker maker = {{seed + (uint64_t)i, 0}, .unknown_count = unknown_count};
        make_world(&maker, oblique);
        carom_cases_options options = carom_cases_default_options();
        options.max_cases = 60;
        options.max_size = 600;
        options.events = oblique ? 2 : 3;
        options.until = i % 3 == 0 ? "4" : NULL;
        options.reverse_at = (const char *[]){"2"};
        options.reverse_count = i % 6 == 0;
        Docket docket = docket_open(maker.text.chars, options);
        judged += judge_all(&docket, &maker.dice, 8);
        finished += docket.summary->status == CAROM_DONE;
        docket_clear(&docket);
        text_clear(&maker.text);
    }
    cr_expect_gt(judged, 5 * worlds);
    cr_expect_gt(finished, worlds / 2);
}

Test(properties, rows_with_one_unknown) {
    judge_worlds(1000, 40, 1, false);
}

Test(properties, oblique_hits_with_one_unknown) {
    judge_worlds(2000, 24, 1, true);
}

Test(properties, rows_with_two_unknowns) {
    judge_worlds(3000, 14, 2, false);
}

Test(properties, formulas_hold_on_their_boundaries) {
    static const char *const formulas[] = {
        "abs(a^3 - 3*a + 1) + min(a, 1/a)",
        "sqrt(a^2 - 2*a + 1) + sqrt(3 + a + 2*sqrt(2 + a))",
        "1/(1 + sqrt(a)) - abs(sqrt(a) - a + 1)",
        "abs(a - cbrt(2))/(cbrt(2)*a + cbrt(4)) + abs(a^2 - pi)",
        "abs(a^4 - 10*a^2 + 1)*abs(a^4 - 4*a^3 - 4*a^2 + 16*a - 8)",
        "abs((a^3 - a)^2 - 2*cbrt(4)*(a^3 - a) + 2*cbrt(2))/((a^3 - a) - cbrt(4))",
        "max(a^2 + b^2, 2) - abs(a*b - 1)",
        "abs(sqrt(a^2 + b^2) - a - 1)/(a - b)",
    };
    for (size_t i = 0; i < COUNT_OF(formulas); i++) {
        SCOPED(text_clear) Text world = {0};
        text_printf(&world, "unknowns: [a%s]\nballs: [{position: [0, 0], velocity: ['%s', 0]}]",
                    i + 2 < COUNT_OF(formulas) ? "" : ", b", formulas[i]);
        DOCKET(docket, world.chars);
        cr_expect_eq(docket.summary->status, CAROM_DONE, "%s", formulas[i]);
        cr_expect_gt(judge_all(&docket, &(Dice){.seed = i}, 20), 5);
    }
}
