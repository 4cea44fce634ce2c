#include "trial.h"

#include <string.h>

static void note_collision(void *context, const carom_collision *collision) {
    Trial *trial = context;
    if (trial->last_impact && trial->last_impact != collision->impact)
        text_add(&trial->contacts, "| ");
    trial->last_impact = collision->impact;
    text_printf(&trial->contacts, "%s-%s ", carom_world_id(trial->world, collision->between[0]),
                carom_world_id(trial->world, collision->between[1]));
}

static void note_notice(void *context, const char *message) {
    cr_expect(strstr(message, "t = "));
    ((Trial *)context)->notices++;
}

void trial_load(Trial *trial, const char *world) {
    carom_error error;
    char *path = strchr(world, ':') ? NULL : source_path(world);
    carom_document *document = path ? carom_document_read(path, &error)
                                    : carom_document_parse(world, strlen(world), "test", &error);
    free(path);
    cr_assert_not_null(document, "%s", error.message);
    trial->world = carom_world_new(document, &error);
    carom_document_free(document);
    cr_assert_not_null(trial->world, "%s", error.message);
    trial->options = carom_run_default_options(trial->world);
    trial->options.context = trial;
    trial->options.on_collision = note_collision;
    trial->options.on_notice = note_notice;
}

void trial_run(Trial *trial, const char *until, int64_t events) {
    carom_error error;
    trial->options.until = until;
    trial->options.events = events;
    trial->run = carom_run_new(trial->world, &trial->options, &error);
    cr_assert_not_null(trial->run, "%s", error.message);
    trial->status = carom_run_advance(trial->run);
}

void trial_clear(Trial *trial) {
    carom_run_free(trial->run);
    carom_world_free(trial->world);
    text_clear(&trial->contacts);
}

carom_number trial_coordinate(const Trial *trial, size_t ball, int index) {
    int dimension = carom_world_dimension(trial->world);
    carom_number number;
    bool (*const readers[])(carom_run *, size_t, int, carom_number *) = {
        carom_run_position, carom_run_velocity, carom_run_spin};
    cr_assert(readers[index / dimension](trial->run, ball, index % dimension, &number));
    return number;
}

static void expect_form(carom_number *number, const char *formula) {
    cr_expect(number->exact && same_value(number->exact, formula), "%s (%s) is not %s",
              number->exact, number->decimal, formula);
    carom_number_clear(number);
}

void expect_ball(const Trial *trial, size_t ball, const char *coordinates) {
    for (int index = 0; *coordinates; index++) {
        size_t length = strcspn(coordinates, ",");
        char *formula = memory_copy_text(coordinates, length);
        carom_number number = trial_coordinate(trial, ball, index);
        expect_form(&number, formula);
        free(formula);
        coordinates += length + (coordinates[length] == ',');
    }
}

void expect_time(const Trial *trial, const char *formula) {
    carom_number time;
    cr_assert(carom_run_time(trial->run, &time));
    expect_form(&time, formula);
}

void expect_same_state(const Trial *a, const Trial *b) {
    cr_expect_eq(a->status, b->status, "%s / %s", carom_run_reason(a->run),
                 carom_run_reason(b->run));
    int count = 2 * carom_world_dimension(a->world) + carom_world_spin_axes(a->world);
    for (size_t ball = 0; ball < carom_world_ball_count(a->world); ball++) {
        for (int index = 0; index < count; index++) {
            SCOPED(carom_number_clear) carom_number x = trial_coordinate(a, ball, index);
            SCOPED(carom_number_clear) carom_number y = trial_coordinate(b, ball, index);
            SCOPED(text_clear) Text bound = {0};
            text_printf(&bound, "abs(%s)*1e-19 + 1e-60", x.decimal);
            cr_expect(within(x.decimal, y.decimal, bound.chars), "%s, %s", x.decimal, y.decimal);
        }
    }
}

void expect_same_run(const Trial *a, const Trial *b) {
    cr_assert_eq(carom_run_collisions(a->run), carom_run_collisions(b->run));
    cr_assert(strcmp(text_string(&a->contacts), text_string(&b->contacts)) == 0);
    expect_same_state(a, b);
}

static void write_ball(Text *out, Scene scene, Dice *dice, long column, long row, long across) {
    long x = 4 * column + 2;
    long y = 4 * row + 2;
    long vx = roll(dice, -1000, 1000);
    long vy = roll(dice, -1000, 1000);
    if (scene == SCENE_LATTICE) {
        text_printf(out, "  - {position: [%ld, %ld], velocity: [%ld, 0]}\n", x, y, vx % 3);
        return;
    }
    if (scene == SCENE_OPEN) {
        vx += 300 * (2 * across - x);
        vy += 300 * (2 * across - y);
    }
    if (scene == SCENE_UNEQUAL)
        vy -= 1000;
    text_printf(out,
                "  - {position: [%ld + %ld/997, %ld + %ld/997], velocity: [%ld/1009, %ld/1009], "
                "radius: %ld/10, mass: %ld/3}\n",
                x, roll(dice, -400, 400), y, roll(dice, -400, 400), vx, vy, roll(dice, 3, 15),
                roll(dice, 1, 9));
}

char *random_world(Scene scene, uint64_t seed, long across) {
    Dice dice = {seed, 0};
    Text out = {0};
    text_printf(&out, "let: {s: %ld}\nballs:\n", 4 * across);
    for (long i = 0; i < across * across; i++)
        write_ball(&out, scene, &dice, i % across, i / across, across);
    if (scene == SCENE_UNEQUAL)
        text_add(&out, "  - {position: [s/2, -1001], velocity: [1/7, 1], radius: 1000, mass: 500}\n"
                       "walls: [{through: [[0, s], [1, s]]}]\n");
    if (scene == SCENE_SLANTED)
        text_add(&out,
                 "walls: [{through: [[-1, -1], [3*s, -2]]}, {through: [[3*s, -2], [-2, 2*s]]},"
                 " {through: [[-2, 2*s], [-1, -1]]}]\n");
    if (scene == SCENE_BOX || scene == SCENE_LATTICE)
        text_add(&out, "walls: [{through: [[0, 0], [0, 1]]}, {through: [[s, 0], [s, 1]]},"
                       " {through: [[0, 0], [1, 0]]}, {through: [[0, s], [1, s]]}]\n");
    return text_take(&out);
}
