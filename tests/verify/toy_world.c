#include "toy.h"

#include "scratch.h"

#include <math.h>
#include <string.h>

/* Multiples of 1/1024 are the same in a double and in the world's text. */
static double draw(Dice *dice, double least, double most) {
    return (double)roll(dice, lround(1024 * least), lround(1024 * most)) / 1024;
}

static bool has_room(const Toy *toy, int index) {
    const ToyBall *ball = &toy->balls[index];
    for (const ToyBall *other = toy->balls; other < ball; other++)
        if (hypot(hypot(ball->x[0] - other->x[0], ball->x[1] - other->x[1]),
                  ball->x[2] - other->x[2]) < ball->radius + other->radius + 0.05)
            return false;
    return true;
}

static void place_ball(Toy *toy, int index) {
    ToyBall *ball = &toy->balls[index];
    Dice *dice = &toy->dice;
    do {
        *ball = (ToyBall){.radius = toy->on_floor ? 0.75 : draw(dice, 0.5, 1),
                          .mass = draw(dice, 0.5, 4)};
        for (int k = 0; k < toy->dimension; k++) {
            bool held = toy->on_floor && k == toy->dimension - 1;
            ball->x[k] = held ? ball->radius : draw(dice, 1.1, toy->side - 1.1);
            ball->v[k] = held ? 0 : draw(dice, -2, 2);
        }
    } while (!has_room(toy, index));
}

Toy toy_new(uint64_t seed, ToyKind kind) {
    Toy toy = {.restitution = 1,
               .wall_restitution = 1,
               .energy_kept = 1,
               .on_floor = kind == TOY_TABLE,
               .fault = TOY_NO_FAULT,
               .faulted = -1,
               .resume = -1,
               .dice = {seed, 0}};
    toy.dimension = (int)roll(&toy.dice, 2, 3);
    int free_axes = toy.dimension - toy.on_floor;
    toy.count = (int)roll(&toy.dice, 2, free_axes == 1 ? 3 : 7);
    toy.side = free_axes == 3 ? 7 : 10;
    toy.gravity = kind == TOY_FALLING || kind == TOY_TABLE ? draw(&toy.dice, 1, 10) : 0;
    toy.energy_kept = kind == TOY_DAMPED ? draw(&toy.dice, 0.7, 0.99) : 1;
    if (kind == TOY_GRANULAR || (toy.gravity > 0 && roll(&toy.dice, 0, 1))) {
        toy.restitution = draw(&toy.dice, 0.6, 0.99);
        toy.wall_restitution = draw(&toy.dice, 0.9, 1);
    }
    for (int i = 0; i < toy.count; i++)
        place_ball(&toy, i);
    return toy;
}

static void write_vector(Text *text, const Toy *toy, const double *x) {
    for (int k = 0; k < toy->dimension; k++)
        text_printf(text, "%s%.17g", k ? ", " : "[", x[k]);
    text_add(text, "]");
}

static void write_wall(Text *text, const Toy *toy, int wall) {
    text_printf(text, "  - {id: w%d, through: [", wall);
    for (int point = 0; point < toy->dimension; point++) {
        double x[3] = {0, 0, 0};
        x[point] = 1;
        x[wall / 2] = wall % 2 ? toy->side : 0;
        text_add(text, point ? ", " : "");
        write_vector(text, toy, x);
    }
    text_add(text, "]}\n");
}

char *toy_world(const Toy *toy) {
    Text text = {0};
    double gravity[3] = {0, 0, 0};
    gravity[toy->dimension - 1] = -toy->gravity;
    text_add(&text, "gravity: ");
    write_vector(&text, toy, gravity);
    if (toy->energy_kept < 1)
        text_printf(&text, "\nenergy_kept: %.17g", toy->energy_kept);
    else
        text_printf(
            &text,
            "\nrestitution: %.17g\ncontacts: [{between: [balls, walls], restitution: %.17g}]",
            toy->restitution, toy->wall_restitution);
    text_add(&text, "\nballs:\n");
    for (int i = 0; i < toy->count; i++) {
        const ToyBall *ball = &toy->balls[i];
        text_printf(&text, "  - {id: b%d, radius: %.17g, mass: %.17g, position: ", i, ball->radius,
                    ball->mass);
        write_vector(&text, toy, ball->x);
        text_add(&text, ", velocity: ");
        write_vector(&text, toy, ball->v);
        text_add(&text, "}\n");
    }
    text_add(&text, "walls:\n");
    for (int wall = 0; wall < 2 * toy->dimension; wall++)
        write_wall(&text, toy, wall);
    return text_take(&text);
}

void toy_write(Text *trace, const Toy *toy, int digits, bool velocities) {
    int columns = (velocities ? 2 : 1) * toy->dimension;
    if (trace->length == 0) {
        text_add(trace, "time,ball");
        for (int c = 0; c < columns; c++)
            text_printf(trace, ",%s%c", c < toy->dimension ? "" : "v", "xyz"[c % toy->dimension]);
        text_add(trace, "\n");
    }
    for (int i = 0; i < toy->count; i++) {
        text_printf(trace, digits < 0 ? "%.*f,b%d" : "%.*g,b%d", abs(digits), toy->time, i);
        for (int c = 0; c < columns; c++)
            text_printf(
                trace, digits < 0 ? ",%.*f" : ",%.*g", abs(digits),
                (c < toy->dimension ? toy->balls[i].x : toy->balls[i].v)[c % toy->dimension]);
        text_add(trace, "\n");
    }
}

carom_verification *verify_texts(const char *world, const char *trace,
                                 const carom_verify_options *options, carom_error *error) {
    SCRATCH(file) = scratch_of(trace);
    carom_document *document = carom_document_parse(world, strlen(world), "world", error);
    cr_assert(document, "%s", error->message);
    carom_verification *result = carom_verify(document, file.path, options, error);
    carom_document_free(document);
    return result;
}
