#include "toy.h"

#include "scratch.h"

#include <math.h>
#include <string.h>

static bool has_room(const Toy *toy, int index) {
    const ToyBall *ball = &toy->balls[index];
    double way[3];
    for (const ToyBall *other = toy->balls; other < ball; other++) {
        for (int k = 0; k < 3; k++)
            way[k] = ball->x[k] - other->x[k];
        toy_wrap(toy, way);
        if (toy_distance(way, (double[3]){0}) < ball->radius + other->radius + 0.05)
            return false;
    }
    for (int wall = 0; toy->shaped && wall < toy->wall_count; wall++)
        if (toy_clearance(way, toy, &toy->walls[wall], ball->x) < ball->radius + 0.05)
            return false;
    return true;
}

static void place_ball(Toy *toy, int index) {
    ToyBall *ball = &toy->balls[index];
    Dice *dice = &toy->dice;
    do {
        *ball = (ToyBall){.radius = toy->on_floor ? 0.75 : toy_draw(dice, 0.5, 1),
                          .mass = toy_draw(dice, 0.5, 4)};
        for (int k = 0; k < toy->dimension; k++) {
            bool held = toy->on_floor && k == toy->dimension - 1;
            ball->x[k] = held ? ball->radius : toy_draw(dice, 1.1, toy->side - 1.1);
            ball->v[k] = held ? 0 : toy_draw(dice, -2, 2);
        }
    } while (!has_room(toy, index));
}

/* Some have gravity, some friction, and some particles for balls. */
static void vary(Toy *toy, ToyKind kind) {
    Dice *dice = &toy->dice;
    toy->gravity = roll(dice, 0, 2) == 0 ? toy_draw(dice, 0.2, 2) : 0;
    toy->restitution = roll(dice, 0, 1) ? 1 : toy_draw(dice, 0.8, 1);
    toy->wall_restitution = roll(dice, 0, 1) ? 1 : toy_draw(dice, 0.9, 1);
    toy->tangential = roll(dice, 0, 1) ? -1 : fmin(1, toy_draw(dice, -0.5, 1.5));
    toy->friction = roll(dice, 0, 1) ? INFINITY : toy_draw(dice, 0.05, 0.5);
    toy->wraps = roll(dice, 0, 1);
    toy->parks = roll(dice, 0, 1);
    bool particles = roll(dice, 0, 3) == 0;
    for (ToyBall *ball = toy->balls; ball < toy->balls + toy->count; ball++) {
        ball->radius *= particles && ball > toy->balls ? 0 : 0.75;
        for (int k = toy->dimension == 2 ? 2 : 0; k < 3 && ball->radius > 0; k++)
            ball->w[k] = toy->tangential > -1 ? toy_draw(dice, -2, 2) : 0;
    }
    ToyBall *paddle = &toy->balls[toy->count - 1];
    for (int k = 0; k < 3 && kind == TOY_MOVERS && !particles; k++) {
        paddle->mass = INFINITY;
        paddle->v[k] /= 16;
    }
}

Toy toy_new(uint64_t seed, ToyKind kind) {
    Toy toy = {.restitution = 1,
               .wall_restitution = 1,
               .energy_kept = 1,
               .tangential = -1,
               .friction = INFINITY,
               .shaped = kind >= TOY_KINDS,
               .on_floor = kind == TOY_TABLE,
               .fault = TOY_NO_FAULT,
               .faulted = -1,
               .resume = -1,
               .dice = {seed, 0}};
    toy.dimension = (int)roll(&toy.dice, 2, 3);
    int free_axes = toy.dimension - toy.on_floor;
    toy.count = (int)roll(&toy.dice, 2, free_axes == 1 ? 3 : 7);
    toy.side = free_axes == 3 ? 7 : 10;
    toy.gravity = kind == TOY_FALLING || kind == TOY_TABLE ? toy_draw(&toy.dice, 1, 10) : 0;
    toy.energy_kept = kind == TOY_DAMPED ? toy_draw(&toy.dice, 0.7, 0.99) : 1;
    if (kind == TOY_GRANULAR || (toy.gravity > 0 && roll(&toy.dice, 0, 1))) {
        toy.restitution = toy_draw(&toy.dice, 0.6, 0.99);
        toy.wall_restitution = toy_draw(&toy.dice, 0.9, 1);
    }
    if (toy.shaped)
        toy_add_shapes(&toy, kind);
    else
        toy_add_box(&toy);
    for (int i = 0; i < toy.count; i++)
        place_ball(&toy, i);
    if (toy.shaped)
        vary(&toy, kind);
    return toy;
}

void toy_write_vector(Text *text, const Toy *toy, const char *before, const double *x) {
    text_add(text, before);
    for (int k = 0; k < toy->dimension; k++)
        text_printf(text, "%s%.17g", k ? ", " : "[", x[k]);
    text_add(text, "]");
}

static void write_ball(Text *text, const Toy *toy, int index) {
    const ToyBall *ball = &toy->balls[index];
    text_printf(text, "  - {id: b%d, radius: %.17g, mass: %.17g", index, ball->radius, ball->mass);
    toy_write_vector(text, toy, ", position: ", ball->x);
    toy_write_vector(text, toy, ", velocity: ", ball->v);
    if (ball->w[2] != 0 && toy->dimension == 2)
        text_printf(text, ", spin: %.17g", ball->w[2]);
    else if (toy_distance(ball->w, (double[3]){0}) > 0)
        toy_write_vector(text, toy, ", spin: ", ball->w);
    text_add(text, "}\n");
}

char *toy_world(const Toy *toy) {
    Text text = {0};
    double gravity[3] = {0, 0, 0};
    gravity[toy->dimension - 1] = -toy->gravity;
    toy_write_vector(&text, toy, "gravity: ", gravity);
    if (toy->period[0] > 0)
        toy_write_vector(&text, toy, "\nperiodic: ", toy->period);
    if (toy->tangential > -1)
        text_printf(&text, "\ntangential_restitution: %.17g", toy->tangential);
    if (toy->tangential > -1 && toy->friction < INFINITY)
        text_printf(&text, "\nfriction: %.17g", toy->friction);
    if (toy->energy_kept < 1)
        text_printf(&text, "\nenergy_kept: %.17g", toy->energy_kept);
    else
        text_printf(
            &text,
            "\nrestitution: %.17g\ncontacts: [{between: [balls, walls], restitution: %.17g}]",
            toy->restitution, toy->wall_restitution);
    text_add(&text, "\nballs:\n");
    for (int i = 0; i < toy->count; i++)
        write_ball(&text, toy, i);
    text_add(&text, "walls:\n");
    for (int wall = 0; wall < toy->wall_count; wall++)
        toy_write_wall(&text, toy, wall);
    return text_take(&text);
}

void toy_write(Text *trace, const Toy *toy, int digits, bool velocities, bool spins) {
    int dimension = toy->dimension;
    int columns = (velocities ? 2 : 1) * dimension;
    if (trace->length == 0) {
        text_add(trace, "time,ball");
        for (int c = 0; c < columns; c++)
            text_printf(trace, ",%s%c", c < dimension ? "" : "v", "xyz"[c % dimension]);
        text_add(trace, !spins ? "\n" : dimension == 2 ? ",spin\n" : ",wx,wy,wz\n");
    }
    for (const ToyBall *ball = toy->balls; ball < toy->balls + toy->count; ball++) {
        if (ball->pocketed && !toy->parks)
            continue;
        text_printf(trace, digits < 0 ? "%.*f,b%d" : "%.*g,b%d", abs(digits), toy->time,
                    (int)(ball - toy->balls));
        for (int c = 0; c < columns; c++) {
            double x = (c < dimension ? ball->x : ball->v)[c % dimension];
            if (c < dimension && toy->wraps && toy->period[c] > 0)
                x -= toy->period[c] * floor(x / toy->period[c]);
            text_printf(trace, digits < 0 ? ",%.*f" : ",%.*g", abs(digits), x);
        }
        for (int k = dimension == 2 ? 2 : 0; spins && k < 3; k++)
            text_printf(trace, digits < 0 ? ",%.*f" : ",%.*g", abs(digits), ball->w[k]);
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
