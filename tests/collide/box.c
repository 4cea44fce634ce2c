#include "box.h"

/* Lengths and speeds are whole numbers of a prime fraction. */
enum { UNIT = 997, CELL = 4 * UNIT };

const long TILTED_AXES[3][3] = {{2, 2, 1}, {-2, 1, 2}, {1, -2, 2}};

BoxKind box_kind(size_t index) {
    static const BoxKind kinds[BOX_KINDS / 2] = {
        {.gravity = {0}},
        {.gravity = {1, -3, 2}},
        {.keys = "restitution: 0.9"},
        {.keys = "energy_kept: 0.9"},
        {.gravity = {0, -1, 0},
         .keys = "restitution: 0.9\ncontacts: [{between: [balls, walls], restitution: 1}]"},
        {.gravity = {0, -2, 0}, .grounded = true},
        {.gravity = {0, -1, 0},
         .keys = "contacts: [{between: [ball1, floor], restitution: 0}]",
         .grounded = true},
    };
    BoxKind kind = kinds[index / 2];
    kind.frame = index % 2 ? FRAME_SPACE : FRAME_FLAT;
    return kind;
}

static void write_vector(Text *out, Frame frame, const long *v, long denominator) {
    for (int k = 0; k < (frame == FRAME_FLAT ? 2 : 3); k++) {
        long tilted =
            v[0] * TILTED_AXES[0][k] + v[1] * TILTED_AXES[1][k] + v[2] * TILTED_AXES[2][k];
        text_printf(out, "%s%ld/%ld", k ? ", " : "[", frame == FRAME_TILTED ? tilted : 3 * v[k],
                    3 * denominator);
    }
    text_add(out, "]");
}

static void write_ball(Text *out, BoxKind kind, Dice *dice, long index, long across) {
    long x[3] = {0};
    long v[3] = {0};
    long radius = roll(dice, 600, 1500);
    for (int k = 0; k < (kind.frame == FRAME_SPACE ? 3 : 2); k++, index /= across) {
        bool grounded = kind.grounded && k == 1 && index % across == 0;
        x[k] = grounded ? radius : CELL * (index % across) + CELL / 2 + roll(dice, -400, 400);
        v[k] = grounded ? 0 : roll(dice, -UNIT, UNIT);
        v[k] += kind.open ? across * CELL / 2 - x[k] : 0;
    }
    text_add(out, "- {position: ");
    write_vector(out, kind.frame, x, UNIT);
    text_add(out, ", velocity: ");
    write_vector(out, kind.frame, v, UNIT);
    text_printf(out, ", radius: %ld/%d, mass: %ld/3}\n", radius, UNIT, roll(dice, 3, 6));
}

static void write_wall(Text *out, Frame frame, int axis, long offset) {
    text_add(out, axis == 1 && offset == 0 ? "- {id: floor, through: [" : "- {through: [");
    for (int along = 0; along < (frame == FRAME_FLAT ? 2 : 3); along++) {
        long point[3] = {0};
        point[along] = 1;
        point[axis] = offset;
        text_add(out, along ? ", " : "");
        write_vector(out, frame, point, 1);
    }
    text_add(out, "]}\n");
}

char *box_world(BoxKind kind, uint64_t seed, long count) {
    Dice dice = {seed, 0};
    Text out = {0};
    int axes = kind.frame == FRAME_SPACE ? 3 : 2;
    long across = 1;
    while (across * across * (axes == 3 ? across : 1) < count)
        across++;
    kind.gravity[2] *= axes == 3;
    text_printf(&out, "%s\ngravity: ", kind.keys ? kind.keys : "");
    write_vector(&out, kind.frame, kind.gravity, 10);
    text_add(&out, "\nballs:\n");
    for (long i = 0; i < count; i++)
        write_ball(&out, kind, &dice, i, across);
    text_add(&out, "walls:\n");
    for (int i = 0; !kind.open && i < 2 * axes; i++)
        write_wall(&out, kind.frame, i / 2, across * 4 * (i % 2));
    return text_take(&out);
}

void box_load(Trial *trial, BoxKind kind, uint64_t seed, long count) {
    char *text = box_world(kind, seed, count);
    trial_load(trial, text);
    free(text);
}
