/* A fault as a world of its own. */
#include "study/verify/interval.h"

#include "base/c_locale.h"
#include "world/document.h"

#include <string.h>

enum { RELAXATIONS = 200, ATTEMPTS = 5 };

typedef struct Extract {
    const Interval *interval;
    const Group *group;
    Snapshot start; /* of the group's balls */
    Indices balls;  /* and the paddles that they meet */
    Indices walls;  /* and pockets, as carom_world_id numbers them */
    bool moved;
} Extract;

/* The fewest digits that read back as the same double. */
static void write_double(Text *text, double x) {
    char digits[32];
    for (int count = DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        c_snprintf(digits, sizeof digits, "%.*g", count, x + 0.0);
        if (c_strtod(digits, NULL) == x)
            break;
    }
    text_add(text, digits);
}

static void write_vector(Text *text, const Stage *stage, const char *before, Vec x) {
    text_add(text, before);
    for (int k = 0; k < stage->dimension; k++) {
        text_add(text, k ? ", " : "[");
        write_double(text, x.at[k]);
    }
    text_add(text, "]");
}

static void write_number(Text *text, const char *before, double x) {
    text_add(text, before);
    write_double(text, x);
}

static void write_quoted(Text *text, const char *words) {
    Node node = {.kind = NODE_SCALAR, .text = memory_copy_string(words)};
    char *quoted = carom_document_write(&(carom_document){.root = &node});
    text_add(text, quoted);
    free(quoted);
    free(node.text);
}

static void write_id(Text *text, const Stage *stage, const char *before, uint32_t object) {
    text_add(text, before);
    write_quoted(text, carom_world_id(stage->world, object));
}

static void write_disc(Text *text, const Stage *stage, const Wall *wall, Vec shift) {
    write_vector(text, stage,
                 "center: ", vec_addmul(rounded_vector(wall->center, stage->dimension), 1, shift));
    write_number(text, ", radius: ", rounded(&wall->radius));
}

static void write_plane(Text *text, const Stage *stage, const Wall *wall, Vec shift) {
    Vec normal = rounded_vector(wall->normal, stage->dimension);
    Vec foot = vec_scale(rounded(&wall->offset) + vec_dot(normal, shift), normal);
    Vec tangents[2];
    vec_tangents(tangents, normal);
    write_vector(text, stage, "through: [", foot);
    for (int k = 0; k + 1 < stage->dimension; k++)
        write_vector(text, stage, ", ", vec_addmul(foot, 1, tangents[k]));
    text_add(text, "]");
}

static void write_chain(Text *text, const Stage *stage, const Wall *wall, Vec shift) {
    text_add(text, wall->shape == WALL_SEGMENT ? "segment: " : "polygon: ");
    for (size_t i = 0; i < wall->point_count; i++)
        write_vector(text, stage, i ? ", " : "[",
                     vec_addmul(rounded_vector(&wall->points[2 * i], 2), 1, shift));
    text_add(text, "]");
}

static void write_round(Text *text, const Stage *stage, const Wall *wall, Vec shift) {
    text_add(text, wall->shape == WALL_ARC ? "arc: {" : "circle: {");
    write_disc(text, stage, wall, shift);
    if (wall->shape == WALL_ARC) {
        write_number(text, ", from: ", rounded(&wall->from));
        write_number(text, ", to: ", rounded(&wall->to));
    }
    text_add(text, "}");
}

/* Each is where it has moved to by the earlier sample. */
static void write_walls(Text *text, const Extract *extract, bool pockets) {
    static void (*const writers[])(Text *, const Stage *, const Wall *, Vec) = {
        [WALL_PLANE] = write_plane,  [WALL_SEGMENT] = write_chain, [WALL_POLYGON] = write_chain,
        [WALL_CIRCLE] = write_round, [WALL_ARC] = write_round,     [WALL_POCKET] = write_disc};
    const Stage *stage = extract->interval->stage;
    const char *heading = pockets ? "pockets:\n" : "walls:\n";
    for (size_t i = 0; i < extract->walls.count; i++) {
        const Wall *wall = &stage->world->walls[extract->walls.items[i] - stage->ball_count];
        if ((wall->shape == WALL_POCKET) != pockets)
            continue;
        Vec velocity = rounded_vector(wall->velocity, stage->dimension);
        text_add(text, heading);
        heading = "";
        write_id(text, stage, "  - {id: ", extract->walls.items[i]);
        text_add(text, ", ");
        writers[wall->shape](text, stage, wall, vec_scale(extract->start.stamp.time, velocity));
        if (wall->motion != 0)
            write_vector(text, stage, ", velocity: ", velocity);
        text_add(text, "}\n");
    }
}

/* The contact of a ball with another, or with some piece of a wall. */
static Contact contact_with(const Stage *stage, uint32_t ball, uint32_t object) {
    if (object < stage->ball_count)
        return stage_pair(stage, ball, object, 0);
    uint32_t piece = 0;
    while (stage->world->pieces.items[piece].wall != object - stage->ball_count)
        piece++;
    return contact_with_site(stage->world, ball, (Site){piece, 0});
}

static void write_contacts(Text *text, const Extract *extract) {
    const Stage *stage = extract->interval->stage;
    const Indices *balls = &extract->balls;
    const char *heading = "contacts:\n";
    double usual = balls->count > 1
                       ? stage_restitution(stage, contact_of(balls->items[0], balls->items[1]))
                       : 1;
    if (usual < 1) {
        write_number(text, "restitution: ", usual);
        text_add(text, "\n");
    }
    for (size_t i = 0; i < extract->group->balls.count; i++) {
        for (size_t j = i + 1; j < balls->count + extract->walls.count; j++) {
            uint32_t other =
                j < balls->count ? balls->items[j] : extract->walls.items[j - balls->count];
            Contact contact = contact_with(stage, balls->items[i], other);
            bool rough = stage_is_rough(stage, contact);
            if (stage_is_pocket(stage, contact) ||
                (stage_restitution(stage, contact) == usual && !rough))
                continue;
            text_add(text, heading);
            heading = "";
            write_id(text, stage, "  - {between: [", balls->items[i]);
            write_id(text, stage, ", ", other);
            write_number(text, "], restitution: ", stage_restitution(stage, contact));
            if (rough)
                write_number(text, ", tangential_restitution: ", stage_tangential(stage, contact));
            if (rough && stage_friction(stage, contact) < INFINITY)
                write_number(text, ", friction: ", stage_friction(stage, contact));
            text_add(text, "}\n");
        }
    }
}

static void write_ball(Text *text, const Extract *extract, uint32_t ball) {
    const Stage *stage = extract->interval->stage;
    const Sample *sample = &extract->start.balls[ball];
    write_id(text, stage, "  - {id: ", ball);
    write_vector(text, stage, ", position: ", sample->x);
    write_vector(text, stage, ", velocity: ", sample->v);
    write_number(text, ", radius: ", stage->radius[ball]);
    if (sample->paddle)
        text_add(text, ", mass: inf");
    else
        write_number(text, ", mass: ", stage->mass[ball]);
    if (stage->world->has_spin && stage->radius[ball] > 0) {
        Vec spin = vec_scale(1 / stage->radius[ball], sample->spin.rim);
        write_number(text, ", inertia: ", stage->inertia[ball]);
        if (stage->dimension == 2)
            write_number(text, ", spin: ", spin.at[2]);
        else
            write_vector(text, stage, ", spin: ", spin);
    }
    text_add(text, "}\n");
}

static void write_objects(Text *text, const Extract *extract) {
    const Stage *stage = extract->interval->stage;
    for (int k = 0; stage->world->is_periodic && k < stage->dimension; k++) {
        text_add(text, k ? ", " : "periodic: [");
        if (stage->shapes.period.at[k] > 0)
            write_double(text, stage->shapes.period.at[k]);
        else
            text_add(text, "null");
    }
    text_add(text, stage->world->is_periodic ? "]\nballs:\n" : "balls:\n");
    for (size_t i = 0; i < extract->balls.count; i++)
        write_ball(text, extract, extract->balls.items[i]);
    write_walls(text, extract, false);
    write_walls(text, extract, true);
    write_contacts(text, extract);
}

static char *write_world(const Extract *extract, const carom_fault *fault) {
    const Stage *stage = extract->interval->stage;
    Text text = {0};
    text_printf(&text, "# Time 0 here is t = %.15g in the trace.\n", fault->from.value);
    if (extract->moved)
        text_add(&text, "# Balls that overlapped there have been moved apart.\n");
    SCOPED(text_clear) Text name = {0};
    text_printf(&name, "%s: %s", carom_fault_name(fault->kind), fault->what);
    text_add(&text, "name: ");
    write_quoted(&text, text_string(&name));
    text_printf(&text, "\nlaw: %s\nuntil: %.15g\n", carom_law_name(stage->world->law),
                extract->interval->course.span);
    if (stage->g > 0) {
        write_vector(&text, stage, "gravity: ", stage->gravity);
        text_add(&text, "\n");
    }
    if (stage->speed_kept < 1)
        text_printf(&text, "energy_kept: %.15g\n", stage->speed_kept * stage->speed_kept);
    write_objects(&text, extract);
    return text_take(&text);
}

static bool loads(const char *text) {
    carom_document *document = carom_document_parse(text, strlen(text), "extract", NULL);
    carom_world *world = document ? carom_world_new(document, NULL) : NULL;
    bool loaded = world;
    carom_world_free(world);
    carom_document_free(document);
    return loaded;
}

/* Opens each gap that is below `margin` times the size of the coordinates. */
static void relax(Extract *extract, double margin) {
    const Interval *interval = extract->interval;
    const Stage *stage = interval->stage;
    const Indices *meetings = &extract->group->meetings;
    for (size_t i = 0; i < RELAXATIONS * meetings->count; i++) {
        Contact contact =
            interval->forward.meetings.items[meetings->items[i % meetings->count]].contact;
        Approach approach = approach_in(stage, contact, &extract->start, NO_LANE);
        Gap gap = approach_gap(&approach, 0);
        Sample *ball = &extract->start.balls[contact.ball];
        double wanted = margin * (vec_length(ball->x) + fabs(approach.reach) + DBL_EPSILON);
        double shift = gap.gap < wanted && face_is_faced(stage, &approach, &gap)
                           ? (2 * wanted - gap.gap) / stage_sides(stage, contact)
                           : 0;
        ball->x = vec_addmul(ball->x, -shift, gap.normal);
        if (!stage_is_wall(stage, contact))
            extract->start.balls[contact.other].x =
                vec_addmul(extract->start.balls[contact.other].x, shift, gap.normal);
    }
    extract->moved = true;
}

static void add_object(Extract *extract, uint32_t side) {
    const Stage *stage = extract->interval->stage;
    uint32_t object = contact_object(stage->world, (Contact){.other = side});
    Indices *list = object < stage->ball_count ? &extract->balls : &extract->walls;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == object)
            return;
    LIST_PUSH(*list, object);
}

char *extract_world(const Interval *interval, const Group *group, const Indices *named,
                    const carom_fault *fault) {
    const Stage *stage = interval->stage;
    Extract extract = {.interval = interval, .group = group};
    snapshot_init(&extract.start, stage->ball_count);
    memcpy(extract.start.balls, interval->from->balls, stage->ball_count * sizeof(Sample));
    extract.start.stamp.time = interval->from->stamp.time;
    for (size_t i = 0; i < group->balls.count; i++)
        LIST_PUSH(extract.balls, group->balls.items[i]);
    for (size_t i = 0; i < group->meetings.count; i++) {
        Contact contact = interval->forward.meetings.items[group->meetings.items[i]].contact;
        if (stage_is_wall(stage, contact))
            add_object(&extract, contact.other);
    }
    for (size_t i = 0; i < named->count; i++)
        if (named->items[i] >= stage->ball_count)
            add_object(&extract, named->items[i]);
    char *text = write_world(&extract, fault);
    double margin = 4 * DBL_EPSILON;
    for (int attempt = 0; attempt < ATTEMPTS && !loads(text); attempt++) {
        free(text);
        relax(&extract, margin);
        text = write_world(&extract, fault);
        margin *= 1000;
    }
    snapshot_clear(&extract.start);
    free(extract.balls.items);
    free(extract.walls.items);
    return text;
}
