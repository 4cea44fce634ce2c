/* The toy's walls. Each is met at its nearest point, with no faces, edges or sides. */
#include "toy.h"

#include <math.h>

static void nearest_on_segment(double point[3], const double *from, const double *to,
                               const double x[3]) {
    double along[2] = {to[0] - from[0], to[1] - from[1]};
    double share = ((x[0] - from[0]) * along[0] + (x[1] - from[1]) * along[1]) /
                   (along[0] * along[0] + along[1] * along[1]);
    for (int k = 0; k < 2; k++)
        point[k] = from[k] + fmin(1, fmax(0, share)) * along[k];
}

static void nearest_on_round(double point[3], const ToyWall *wall, const double x[3]) {
    double distance = toy_distance(x, wall->at);
    for (int k = 0; k < 3; k++)
        point[k] = wall->at[k] + wall->radius * (x[k] - wall->at[k]) / distance;
    double middle = (wall->to[0] + wall->to[1]) / 2;
    double angle = remainder(atan2(x[1] - wall->at[1], x[0] - wall->at[0]) - middle, 2 * M_PI);
    if (wall->shape != TOY_ARC || fabs(angle) <= wall->to[1] - middle)
        return;
    point[0] = wall->at[0] + wall->radius * cos(wall->to[angle > 0]);
    point[1] = wall->at[1] + wall->radius * sin(wall->to[angle > 0]);
}

/* The way from a particle to a wall that it touches is mostly rounding. */
static void sharpen(double normal[3], const ToyWall *wall, const double x[3]) {
    double way[3] = {wall->at[1] - wall->to[1], wall->to[0] - wall->at[0], 0};
    for (int k = 0; k < 3 && wall->shape != TOY_SEGMENT; k++)
        way[k] = x[k] - wall->at[k];
    double length = copysign(toy_distance(way, (double[3]){0}),
                             way[0] * normal[0] + way[1] * normal[1] + way[2] * normal[2]);
    for (int k = 0; k < 3; k++)
        normal[k] = way[k] / length;
}

void toy_wrap(const Toy *toy, double way[3]) {
    for (int k = 0; k < 3; k++)
        way[k] = toy->period[k] > 0 ? remainder(way[k], toy->period[k]) : way[k];
}

double toy_clearance(double normal[3], const Toy *toy, const ToyWall *wall, const double at[3]) {
    double x[3];
    double point[3] = {0, 0, 0};
    for (int k = 0; k < 3; k++)
        x[k] = at[k] - toy->time * wall->v[k] - wall->at[k];
    if (wall->shape == TOY_PLANE) {
        for (int k = 0; k < 3; k++)
            normal[k] = wall->to[k];
        return -(normal[0] * x[0] + normal[1] * x[1] + normal[2] * x[2]);
    }
    double middle[3] = {0, 0, 0};
    for (int k = 0; k < 2 && wall->shape == TOY_SEGMENT; k++)
        x[k] -= middle[k] = (wall->to[k] - wall->at[k]) / 2;
    toy_wrap(toy, x);
    for (int k = 0; k < 3; k++)
        x[k] += wall->at[k] + middle[k];
    if (wall->shape == TOY_SEGMENT)
        nearest_on_segment(point, wall->at, wall->to, x);
    else
        nearest_on_round(point, wall, x);
    bool inside = toy_distance(x, wall->at) < wall->radius;
    bool past = wall->shape == TOY_BOWL ? !inside : wall->shape >= TOY_PEG && inside;
    double clearance = (past ? -1 : 1) * toy_distance(point, x);
    for (int k = 0; k < 3; k++)
        normal[k] = (point[k] - x[k]) / clearance;
    if (fabs(clearance) < 1e-6)
        sharpen(normal, wall, x);
    return clearance;
}

static ToyWall *add_wall(Toy *toy, ToyWall wall) {
    toy->walls[toy->wall_count] = wall;
    return &toy->walls[toy->wall_count++];
}

void toy_add_box(Toy *toy) {
    for (int wall = 0; wall < 2 * toy->dimension; wall++) {
        ToyWall *side = add_wall(toy, (ToyWall){TOY_PLANE});
        side->at[wall / 2] = wall % 2 ? toy->side : 0;
        side->to[wall / 2] = wall % 2 ? 1 : -1;
    }
}

static ToyWall *add_round(Toy *toy, ToyShape shape, double x, double y, double radius) {
    return add_wall(
        toy, (ToyWall){shape, {x, y, toy->dimension == 3 ? toy->side / 2 : 0}, .radius = radius});
}

static void add_segment(Toy *toy, double x, double y, double to_x, double to_y) {
    add_wall(toy, (ToyWall){TOY_SEGMENT, {x, y}, .to = {to_x, to_y}});
}

static void add_arc(Toy *toy, double x, double y, double radius, double from, double to) {
    add_wall(toy, (ToyWall){TOY_ARC, {x, y}, {from, to}, .radius = radius});
}

/* A peg, a wall with a seam and a bend in it, and an arc of any length. */
static void add_obstacles(Toy *toy) {
    add_round(toy, TOY_PEG, 3, 3, toy_draw(&toy->dice, 0.2, 1));
    if (toy->dimension == 3)
        return;
    add_segment(toy, 5, 6, 6.5, 6.5);
    add_segment(toy, 6.5, 6.5, 8, 7);
    add_segment(toy, 8, 7, 7.5, 8);
    double from = toy_draw(&toy->dice, 0, 6);
    add_arc(toy, 7, 3, 1.75, from, from + toy_draw(&toy->dice, 1, 4.5));
}

static void add_container(Toy *toy) {
    if (toy->dimension == 3 || roll(&toy->dice, 0, 1)) {
        add_round(toy, TOY_BOWL, toy->side / 2, toy->side / 2, 0.6 * toy->side);
        return;
    }
    add_segment(toy, 3, 1, 7, 1);
    add_segment(toy, 3, 9, 7, 9);
    add_arc(toy, 7, 5, 4, -M_PI / 2, M_PI / 2);
    add_arc(toy, 3, 5, 4, M_PI / 2, 3 * M_PI / 2);
}

/* They move too slowly to crush anything in the time of a test. */
static void add_movers(Toy *toy) {
    toy_add_box(toy);
    toy->walls[1].v[0] = toy_draw(&toy->dice, -0.15, 0.4);
    add_round(toy, TOY_PEG, 3, 3, 0.5)->v[1] = toy_draw(&toy->dice, 0, 0.15);
    if (toy->dimension == 2) {
        add_segment(toy, 5, 6, 6, 7);
        toy->walls[toy->wall_count - 1].v[1] = -0.125;
    }
}

static void add_table(Toy *toy) {
    toy_add_box(toy);
    add_round(toy, TOY_POCKET, 0.5, 0.5, 2);
    add_round(toy, TOY_POCKET, toy->side / 2, toy->side / 2, 1);
}

void toy_add_shapes(Toy *toy, ToyKind kind) {
    if (kind == TOY_OBSTACLES)
        toy_add_box(toy);
    for (int k = 0; kind == TOY_TORUS && k < toy->dimension; k++)
        toy->period[k] = toy->side;
    if (kind == TOY_OBSTACLES || kind == TOY_TORUS)
        add_obstacles(toy);
    else
        (kind == TOY_CONTAINER ? add_container : kind == TOY_MOVERS ? add_movers : add_table)(toy);
}

static void write_plane(Text *text, const Toy *toy, const ToyWall *wall) {
    for (int point = 0; point < toy->dimension; point++) {
        double x[3] = {0, 0, 0};
        x[point] = 1;
        for (int k = 0; k < 3; k++)
            x[k] = wall->to[k] != 0 ? wall->at[k] : x[k];
        toy_write_vector(text, toy, point ? ", " : "through: [", x);
    }
    text_add(text, "]");
}

/* A stadium's arcs must end just where its sides do. */
static void write_angle(Text *text, const char *before, double angle) {
    if (remainder(angle, M_PI / 2) == 0)
        text_printf(text, "%s%g*pi/2", before, angle / (M_PI / 2));
    else
        text_printf(text, "%s%.17g", before, angle);
}

void toy_write_wall(Text *text, const Toy *toy, int index) {
    const ToyWall *wall = &toy->walls[index];
    if (wall->shape == TOY_POCKET && wall[-1].shape != TOY_POCKET)
        text_add(text, "pockets:\n");
    text_printf(text, "  - {id: w%d, ", index);
    if (wall->shape == TOY_PLANE) {
        write_plane(text, toy, wall);
    } else if (wall->shape == TOY_SEGMENT) {
        toy_write_vector(text, toy, "segment: [", wall->at);
        toy_write_vector(text, toy, ", ", wall->to);
        text_add(text, "]");
    } else {
        text_add(text, wall->shape == TOY_POCKET ? ""
                       : wall->shape == TOY_ARC  ? "arc: {"
                                                 : "circle: {");
        toy_write_vector(text, toy, "center: ", wall->at);
        text_printf(text, ", radius: %.17g", wall->radius);
        for (int end = 0; end < 2 && wall->shape == TOY_ARC; end++)
            write_angle(text, end ? ", to: " : ", from: ", wall->to[end]);
        text_add(text, wall->shape == TOY_POCKET ? "" : "}");
    }
    if (toy_distance(wall->v, (double[3]){0}) > 0)
        toy_write_vector(text, toy, ", velocity: ", wall->v);
    text_add(text, "}\n");
}
