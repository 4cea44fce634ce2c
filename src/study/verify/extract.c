/* A fault as a world of its own. */
#include "study/verify/interval.h"

#include "world/document.h"

#include <string.h>

enum { RELAXATIONS = 200, ATTEMPTS = 5 };

typedef struct Extract {
    const Interval *interval;
    const Group *group;
    Snapshot start; /* of the group's balls */
    Indices walls;
    bool moved;
} Extract;

/* The fewest digits that read back as the same double. */
static void write_double(Text *text, double x) {
    char digits[32];
    for (int count = DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        (void)snprintf(digits, sizeof digits, "%.*g", count, x + 0.0);
        if (strtod(digits, NULL) == x)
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

static void write_wall(Text *text, const Stage *stage, uint32_t wall) {
    Vec normal = stage->normals[wall - stage->ball_count];
    Vec foot = vec_scale(stage->offsets[wall - stage->ball_count], normal);
    Vec tangents[2];
    vec_tangents(tangents, normal);
    write_id(text, stage, "  - {id: ", wall);
    write_vector(text, stage, ", through: [", foot);
    for (int k = 0; k + 1 < stage->dimension; k++)
        write_vector(text, stage, ", ", vec_addmul(foot, 1, tangents[k]));
    text_add(text, "]}\n");
}

static void write_restitutions(Text *text, const Extract *extract) {
    const Stage *stage = extract->interval->stage;
    const Indices *balls = &extract->group->balls;
    const char *heading = "contacts:\n";
    double usual = balls->count > 1
                       ? stage_restitution(stage, contact_of(balls->items[0], balls->items[1]))
                       : 1;
    if (usual < 1) {
        write_number(text, "restitution: ", usual);
        text_add(text, "\n");
    }
    for (size_t i = 0; i < balls->count; i++) {
        for (size_t j = i + 1; j < balls->count + extract->walls.count; j++) {
            Contact contact = contact_of(balls->items[i],
                                         j < balls->count ? balls->items[j]
                                                          : extract->walls.items[j - balls->count]);
            if (stage_restitution(stage, contact) == usual)
                continue;
            text_add(text, heading);
            heading = "";
            write_id(text, stage, "  - {between: [", contact.ball);
            write_id(text, stage, ", ", contact.other);
            write_number(text, "], restitution: ", stage_restitution(stage, contact));
            text_add(text, "}\n");
        }
    }
}

static void write_objects(Text *text, const Extract *extract) {
    const Stage *stage = extract->interval->stage;
    text_add(text, "balls:\n");
    for (size_t i = 0; i < extract->group->balls.count; i++) {
        uint32_t ball = extract->group->balls.items[i];
        write_id(text, stage, "  - {id: ", ball);
        write_vector(text, stage, ", position: ", extract->start.balls[ball].x);
        write_vector(text, stage, ", velocity: ", extract->start.balls[ball].v);
        write_number(text, ", radius: ", stage->radius[ball]);
        write_number(text, ", mass: ", stage->mass[ball]);
        text_add(text, "}\n");
    }
    text_add(text, extract->walls.count ? "walls:\n" : "");
    for (size_t i = 0; i < extract->walls.count; i++)
        write_wall(text, stage, extract->walls.items[i]);
    write_restitutions(text, extract);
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
        double shift = gap.gap < wanted ? (2 * wanted - gap.gap) / stage_sides(stage, contact) : 0;
        ball->x = vec_addmul(ball->x, -shift, gap.normal);
        if (!stage_is_wall(stage, contact))
            extract->start.balls[contact.other].x =
                vec_addmul(extract->start.balls[contact.other].x, shift, gap.normal);
    }
    extract->moved = true;
}

static void add_wall(Extract *extract, uint32_t wall) {
    for (size_t i = 0; i < extract->walls.count; i++)
        if (extract->walls.items[i] == wall)
            return;
    LIST_PUSH(extract->walls, wall);
}

char *extract_world(const Interval *interval, const Group *group, const carom_fault *fault) {
    const Stage *stage = interval->stage;
    Extract extract = {.interval = interval, .group = group};
    snapshot_init(&extract.start, stage->ball_count);
    memcpy(extract.start.balls, interval->from->balls, stage->ball_count * sizeof(Sample));
    for (size_t i = 0; i < group->meetings.count; i++) {
        Contact contact = interval->forward.meetings.items[group->meetings.items[i]].contact;
        if (stage_is_wall(stage, contact))
            add_wall(&extract, contact.other);
    }
    char *text = write_world(&extract, fault);
    double margin = 4 * DBL_EPSILON;
    for (int attempt = 0; attempt < ATTEMPTS && !loads(text); attempt++) {
        free(text);
        relax(&extract, margin);
        text = write_world(&extract, fault);
        margin *= 1000;
    }
    snapshot_clear(&extract.start);
    free(extract.walls.items);
    return text;
}
