#include "study/verify/stage.h"

void snapshot_init(Snapshot *snapshot, size_t count) {
    *snapshot = (Snapshot){.balls = memory_new(count, sizeof *snapshot->balls)};
}

void snapshot_clear(Snapshot *snapshot) {
    text_clear(&snapshot->stamp.formula);
    free(snapshot->balls);
}

static bool is_lined_up(const Stage *stage, const Snapshot *snapshot, int axis) {
    const Sample *first = snapshot->balls;
    for (const Sample *ball = first; ball < first + stage->ball_count; ball++)
        if (!ball->present || !vec_is_along(vec_sub(ball->x, first->x), axis) ||
            !vec_is_along(ball->v, axis))
            return false;
    return true;
}

bool stage_keeps_lane(const Stage *stage, const Snapshot *snapshot) {
    return stage->lane != NO_LANE && is_lined_up(stage, snapshot, stage->lane);
}

static int find_lane(const Stage *stage) {
    const carom_world *world = stage->world;
    for (int axis = 0; axis < stage->dimension && !world->is_rough; axis++) {
        bool lane = vec_is_along(stage->gravity, axis) && is_lined_up(stage, &stage->start, axis);
        for (size_t i = 0; lane && i < world->pieces.count; i++) {
            const Shape *shape = &stage->shapes.items[i];
            lane = shape->piece->plane == NO_PLANE || shape->vector.at[axis] == 0 ||
                   vec_is_along(shape->vector, axis);
        }
        if (lane)
            return axis;
    }
    return NO_LANE;
}

static void take_ball(Stage *stage, size_t index) {
    const Ball *ball = &stage->world->balls[index];
    int dimension = stage->dimension;
    stage->radius[index] = rounded(&ball->radius);
    stage->mass[index] = rounded(&ball->mass);
    stage->inertia[index] = rounded(&ball->inertia);
    Vec spin = dimension == 2 ? (Vec){{0, 0, rounded(ball_spin(ball))}}
                              : rounded_vector(ball_spin(ball), 3);
    stage->start.balls[index] = (Sample){.x = rounded_vector(ball->position, dimension),
                                         .v = rounded_vector(ball->velocity, dimension),
                                         .spin = {vec_scale(stage->radius[index], spin), 0},
                                         .paddle = ball->is_paddle,
                                         .present = true};
}

void stage_init(Stage *stage, const carom_world *world, const Allowance *allow) {
    int dimension = world->dimension;
    *stage = (Stage){.world = world,
                     .dimension = dimension,
                     .ball_count = (uint32_t)world->ball_count,
                     .radius = memory_new(world->ball_count, sizeof(double)),
                     .inertia = memory_new(world->ball_count, sizeof(double)),
                     .mass = memory_new(world->ball_count, sizeof(double)),
                     .gravity =
                         world->has_gravity ? rounded_vector(world->gravity, dimension) : VEC_ZERO,
                     .speed_kept = world->is_damped ? rounded(&world->speed_kept) : 1,
                     .allow = *allow};
    stage->g = vec_length(stage->gravity);
    stage->allow.position *= sqrt(dimension);
    stage->allow.velocity *= sqrt(dimension);
    snapshot_init(&stage->start, world->ball_count);
    for (size_t i = 0; i < world->ball_count; i++)
        take_ball(stage, i);
    shapes_init(&stage->shapes, world);
    stage->lane = find_lane(stage);
}

void stage_clear(Stage *stage) {
    snapshot_clear(&stage->start);
    shapes_clear(&stage->shapes);
    free(stage->radius);
    free(stage->inertia);
    free(stage->mass);
}

/* A stepper's ball sinks into a face, and may then strike the end of the next. A particle meets a
 * corner only where it meets a face, and a ball that is larger than a hollow meets its ends. */
bool stage_can_meet(const Stage *stage, Contact contact) {
    const Shape *shape = stage_shape(stage, contact);
    double radius = stage->radius[contact.ball];
    if (shape->corner)
        return radius > 0 && (!shape->seam || stage->allow.step > 0);
    return !piece_is_hollow(shape->piece) || radius <= shape->scalar;
}

const char *stage_id(const Stage *stage, uint32_t side) {
    return contact_other_id(stage->world, (Contact){.other = side});
}

static double coefficient_at(const Stage *stage, const Coefficients *table, Contact contact) {
    Coefficient named = contact_coefficient(table, stage->world, contact);
    if (named.first == UNLIMITED)
        return INFINITY;
    if (named.combine != COMBINE_PRODUCT && named.combine != COMBINE_MEAN)
        return rounded(&table->values.items[named.first]);
    EXACT_LOCAL(value);
    SCOPED(field_clear) Field field = field_for_input();
    coefficient_value(&value, table, named, &field);
    return rounded(&value);
}

double stage_restitution(const Stage *stage, Contact contact) {
    return contact_is_elastic(stage->world, contact)
               ? 1
               : coefficient_at(stage, &stage->world->restitutions, contact);
}

double stage_tangential(const Stage *stage, Contact contact) {
    return stage_is_rough(stage, contact)
               ? coefficient_at(stage, &stage->world->tangentials, contact)
               : -1;
}

double stage_friction(const Stage *stage, Contact contact) {
    return stage_is_rough(stage, contact) ? coefficient_at(stage, &stage->world->frictions, contact)
                                          : 0;
}

bool stage_are_alike(const Stage *stage, Contact first, Contact second) {
    return stage_restitution(stage, first) == stage_restitution(stage, second) &&
           stage_tangential(stage, first) == stage_tangential(stage, second) &&
           stage_friction(stage, first) == stage_friction(stage, second);
}

double stage_reduced_mass(const Stage *stage, Contact contact) {
    double mass = stage->mass[contact.ball];
    return stage_is_wall(stage, contact) ? mass : 1 / (1 / mass + 1 / stage->mass[contact.other]);
}

double stage_energy(const Stage *stage, uint32_t ball, const Sample *sample, Vec origin) {
    double turning = stage->inertia[ball] * vec_dot(sample->spin.rim, sample->spin.rim);
    return stage->mass[ball] * ((vec_dot(sample->v, sample->v) + turning) / 2 -
                                vec_dot(stage->gravity, vec_sub(sample->x, origin)));
}

void stage_name(Text *text, const Stage *stage, Contact contact) {
    const char *kind = stage_is_pocket(stage, contact) ? "pocket " : "wall ";
    text_printf(text, "'%s' and %s'%s'", stage_id(stage, contact.ball),
                stage_is_piece(stage, contact) ? kind : "", stage_id(stage, contact.other));
}

void stage_write(Text *text, const Stage *stage, Vec x, const Dial *dial) {
    for (int k = 0; k < stage->dimension; k++)
        text_printf(text, "%s%.9g", k ? ", " : "(", x.at[k] * dial->scale + 0.0);
    text_printf(text, ")%s", dial->suffix);
}
