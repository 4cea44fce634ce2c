#include "study/verify/stage.h"

static double rounded(const Exact *x) {
    return approx_from_exact(x).mid;
}

static Vec rounded_vector(const Exact *x, int dimension) {
    Vec out = VEC_ZERO;
    for (int k = 0; k < dimension; k++)
        out.at[k] = rounded(&x[k]);
    return out;
}

void snapshot_init(Snapshot *snapshot, size_t count) {
    *snapshot = (Snapshot){.balls = memory_new(count, sizeof *snapshot->balls)};
}

void snapshot_clear(Snapshot *snapshot) {
    text_clear(&snapshot->stamp.formula);
    free(snapshot->balls);
}

static bool is_along(Vec x, int axis) {
    x.at[axis] = 0;
    return vec_largest(x) == 0;
}

static bool is_lined_up(const Stage *stage, const Snapshot *snapshot, int axis) {
    const Sample *first = snapshot->balls;
    for (const Sample *ball = first; ball < first + stage->ball_count; ball++)
        if (!ball->present || !is_along(vec_sub(ball->x, first->x), axis) ||
            !is_along(ball->v, axis))
            return false;
    return true;
}

bool stage_keeps_lane(const Stage *stage, const Snapshot *snapshot) {
    return stage->lane != NO_LANE && is_lined_up(stage, snapshot, stage->lane);
}

static int find_lane(const Stage *stage) {
    for (int axis = 0; axis < stage->dimension; axis++) {
        bool lane = is_along(stage->gravity, axis) && is_lined_up(stage, &stage->start, axis);
        for (uint32_t w = 0; w < stage->wall_count; w++)
            lane = lane && (stage->normals[w].at[axis] == 0 || is_along(stage->normals[w], axis));
        if (lane)
            return axis;
    }
    return NO_LANE;
}

void stage_init(Stage *stage, const carom_world *world, const Allowance *allow) {
    int dimension = world->dimension;
    *stage = (Stage){.world = world,
                     .dimension = dimension,
                     .ball_count = (uint32_t)world->ball_count,
                     .wall_count = (uint32_t)world->wall_count,
                     .radius = memory_new(world->ball_count, sizeof(double)),
                     .mass = memory_new(world->ball_count, sizeof(double)),
                     .normals = memory_new(world->wall_count, sizeof(Vec)),
                     .offsets = memory_new(world->wall_count, sizeof(double)),
                     .gravity =
                         world->has_gravity ? rounded_vector(world->gravity, dimension) : VEC_ZERO,
                     .speed_kept = world->is_damped ? rounded(&world->speed_kept) : 1,
                     .allow = *allow};
    stage->g = vec_length(stage->gravity);
    stage->allow.position *= sqrt(dimension);
    stage->allow.velocity *= sqrt(dimension);
    snapshot_init(&stage->start, world->ball_count);
    for (size_t i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        stage->radius[i] = rounded(&ball->radius);
        stage->mass[i] = rounded(&ball->mass);
        stage->start.balls[i] = (Sample){.x = rounded_vector(ball->position, dimension),
                                         .v = rounded_vector(ball->velocity, dimension),
                                         .present = true};
    }
    for (size_t w = 0; w < world->wall_count; w++) {
        stage->normals[w] = rounded_vector(world->walls[w].normal, dimension);
        stage->offsets[w] = rounded(&world->walls[w].offset);
    }
    stage->lane = find_lane(stage);
}

void stage_clear(Stage *stage) {
    snapshot_clear(&stage->start);
    free(stage->radius);
    free(stage->mass);
    free(stage->normals);
    free(stage->offsets);
}

double stage_restitution(const Stage *stage, Contact contact) {
    const Coefficients *table = &stage->world->restitutions;
    Coefficient named = coefficient_of(table, contact.ball, contact.other);
    if (coefficient_is_one(table, named))
        return 1;
    EXACT_LOCAL(value);
    SCOPED(field_clear) Field field = field_for_input();
    coefficient_value(&value, table, named, &field);
    return rounded(&value);
}

double stage_reduced_mass(const Stage *stage, Contact contact) {
    double mass = stage->mass[contact.ball];
    return stage_is_wall(stage, contact) ? mass : 1 / (1 / mass + 1 / stage->mass[contact.other]);
}

double stage_energy(const Stage *stage, uint32_t ball, const Sample *sample, Vec origin) {
    return stage->mass[ball] * (vec_dot(sample->v, sample->v) / 2 -
                                vec_dot(stage->gravity, vec_sub(sample->x, origin)));
}

void stage_name(Text *text, const Stage *stage, Contact contact) {
    text_printf(text, "'%s' and %s'%s'", carom_world_id(stage->world, contact.ball),
                stage_is_wall(stage, contact) ? "wall " : "",
                carom_world_id(stage->world, contact.other));
}

void stage_write(Text *text, const Stage *stage, Vec x, const Dial *dial) {
    for (int k = 0; k < stage->dimension; k++)
        text_printf(text, "%s%.9g", k ? ", " : "(", x.at[k] * dial->scale + 0.0);
    text_printf(text, ")%s", dial->suffix);
}
