/* Saves through the public calls, which can stop a run at a chosen moment. */
#include "desk.h"

DESK_SUITE(library);

/* A run with all that it was made from. */
typedef struct Leg {
    carom_document *document;
    carom_world *world;
    carom_run_options options;
    carom_run *run;
    carom_saver *saver;
    int polls; /* before it is interrupted, if positive */
    Text *diary;
} Leg;

static void leg_clear(Leg *leg) {
    carom_saver_free(leg->saver);
    carom_run_free(leg->run);
    carom_world_free(leg->world);
    carom_document_free(leg->document);
    *leg = (Leg){.diary = leg->diary};
}

#define LEG(name, text) SCOPED(leg_clear) Leg name = {.diary = (text)}

static bool count_down(void *context, double share IGNORED) {
    return --((Leg *)context)->polls != 0;
}

static void note_collision(void *context, const carom_collision *collision) {
    text_printf(((Leg *)context)->diary, "%lld: %zu %zu %s %s\n", (long long)collision->number,
                collision->between[0], collision->between[1], collision->time.decimal,
                collision->impulse.decimal);
}

static void leg_open(Leg *leg, carom_document *document) {
    cr_assert(document);
    leg->document = document;
    leg->world = carom_world_new(document, NULL);
    leg->options = carom_run_default_options(leg->world);
    leg->options.context = leg;
    leg->options.on_progress = count_down;
    leg->options.on_collision = note_collision;
}

static void leg_begin(Leg *leg, const char *path, carom_law law, int bits) {
    leg_open(leg, carom_document_read(path, NULL));
    leg->options.law = law;
    leg->options.bits = bits;
    leg->options.events = 30;
    leg->run = carom_run_new(leg->world, &leg->options, NULL);
    cr_assert(leg->run);
}

static void leg_add_saver(Leg *leg, carom_saver_options saving) {
    leg->saver = carom_saver_for_run(leg->run, leg->document, &leg->options, &saving, NULL);
    cr_assert(leg->saver);
}

static carom_document *packed(carom_saver *saver) {
    size_t length = 0;
    char *bytes = carom_saver_pack(saver, &length, NULL);
    cr_assert(bytes);
    carom_document *document = carom_document_parse(bytes, length, "bytes", NULL);
    carom_free(bytes);
    return document;
}

static void leg_hand_over(Leg *leg) {
    carom_document *document = packed(leg->saver);
    leg_clear(leg);
    leg_open(leg, document);
    carom_error error;
    carom_resumption how = CAROM_RESUMED_IN_PLACE;
    const carom_save *save = carom_document_save(document);
    cr_assert(carom_save_run_options(save, &leg->options, &error), "%s", error.message);
    leg->run = carom_run_resume(leg->world, &leg->options, save, &how, &error);
    cr_assert(leg->run, "%s", error.message);
}

static void note_ending(Leg *leg) {
    SCOPED(carom_number_clear) carom_number x = {0};
    cr_assert(carom_run_position(leg->run, 1, 0, &x));
    text_printf(leg->diary, "%s %s", x.decimal, x.exact ? x.exact : "");
}

static void expect_equal_when_cut_often(const char *path, carom_law law, int bits) {
    TEXT(whole) = {0};
    TEXT(pieces) = {0};
    LEG(unbroken, &whole);
    LEG(leg, &pieces);
    leg_begin(&unbroken, path, law, bits);
    carom_status status = carom_run_advance(unbroken.run);
    note_ending(&unbroken);
    leg_begin(&leg, path, law, bits);
    int cuts = 0;
    for (; cuts < 100; cuts++) {
        leg_add_saver(&leg, carom_saver_default_options());
        leg.polls = 2 + cuts / 10;
        if (carom_run_advance(leg.run) == status)
            break;
        leg_hand_over(&leg);
    }
    note_ending(&leg);
    cr_expect_gt(cuts, 1, "%s, law %d, %d bits", path, law, bits);
    cr_expect_str_eq(pieces.chars, whole.chars, "%s, law %d, %d bits", path, law, bits);
}

Test(library, a_run_goes_on_from_between_the_steps_of_an_impact) {
    carom_do("new rack --rows 3 -o elastic.yaml");
    carom_do("new gas --balls 4 --gravity 1 --restitution 1/2 -o falling.yaml");
    for (carom_law law = CAROM_LAW_ORDERED; law <= CAROM_LAW_SYMMETRIC; law++) {
        for (int bits = 0; bits <= 53; bits += 53) {
            expect_equal_when_cut_often("elastic.yaml", law, bits);
            expect_equal_when_cut_often("falling.yaml", law, bits);
        }
    }
}

static bool give_note(void *context, const char **note) {
    *note = context;
    return context;
}

Test(library, a_save_tells_what_it_is) {
    TEXT(diary) = {0};
    LEG(leg, &diary);
    desk_fetch("worlds/break-3.yaml");
    leg_begin(&leg, "break-3.yaml", CAROM_LAW_RANDOM, 0);
    cr_expect_null(carom_document_save(leg.document));
    carom_saver_options saving = carom_saver_default_options();
    saving.context = (char[]){"a note"};
    saving.before_save = give_note;
    leg_add_saver(&leg, saving);
    leg_hand_over(&leg);
    const carom_save *save = carom_document_save(leg.document);
    cr_expect_eq(carom_save_get_kind(save), CAROM_SAVE_RUN);
    cr_expect_str_eq(carom_save_writer(save), carom_version());
    cr_expect_str_eq(carom_save_note(save), "a note");
    cr_expect_str_eq(carom_save_option(save, "law", 0), "random");
    cr_expect_null(carom_save_option(save, "law", 1));

    carom_error error;
    carom_motion_options other = carom_motion_default_options();
    cr_expect_not(carom_save_motion_options(save, &other, &error));
    cr_expect(strstr(error.message, "is of a run of balls"), "%s", error.message);
    leg.options.seed++;
    cr_expect_null(carom_run_resume(leg.world, &leg.options, save, NULL, &error));
    cr_expect(strstr(error.message, "can't go on with --seed 1"), "%s", error.message);
    cr_assert(carom_document_set(leg.document, "gap", "1", NULL));
    cr_expect_null(carom_document_save(leg.document));
}

Test(library, a_save_can_be_called_off) {
    TEXT(diary) = {0};
    LEG(leg, &diary);
    desk_fetch("worlds/break-3.yaml");
    leg_begin(&leg, "break-3.yaml", CAROM_LAW_ORDERED, 0);
    carom_saver_options saving = carom_saver_default_options();
    saving.path = "s";
    saving.before_save = give_note;
    leg_add_saver(&leg, saving);
    carom_error error;
    cr_expect_not(carom_saver_write(leg.saver, &error));
    cr_expect_eq(error.code, CAROM_ERROR_FILE);
    cr_expect_eq(desk_count_files(), 1);
}

static double angle_at(carom_motion *motion, const char *until) {
    double angle = 0;
    cr_assert(motion && carom_motion_evolve(motion, NULL, 0, until, NULL, NULL));
    carom_motion_values(motion, CAROM_COORDINATES, &angle);
    return angle;
}

Test(library, a_motion_goes_on) {
    desk_fetch("worlds/pendulum.yaml");
    carom_document *document = carom_document_read("pendulum.yaml", NULL);
    carom_system *system = carom_system_new(document, NULL);
    carom_motion_options options = carom_motion_default_options();
    carom_saver_options saving = carom_saver_default_options();
    carom_motion *first = carom_motion_new(system, &options, NULL);
    carom_saver *saver = carom_saver_for_motion(first, document, &options, "3", &saving, NULL);
    angle_at(first, "1");
    carom_document *saved = packed(saver);
    const carom_save *save = carom_document_save(saved);
    carom_resumption how = CAROM_RESUMED_NEARBY;
    carom_motion *second = carom_motion_resume(system, &options, save, &how, NULL);
    cr_expect_eq(how, CAROM_RESUMED_IN_PLACE);
    cr_expect_eq(angle_at(second, carom_save_option(save, "until", 0)), angle_at(first, "3"));
    carom_saver_free(saver);
    carom_motion_free(first);
    carom_motion_free(second);
    carom_system_free(system);
    carom_document_free(saved);
    carom_document_free(document);
}

Test(library, a_sampling_goes_on_until_it_is_finished) {
    desk_fetch("worlds/break-3.yaml");
    carom_document *document = carom_document_read("break-3.yaml", NULL);
    carom_sample_options options = carom_sample_default_options();
    carom_saver_options saving = carom_saver_default_options();
    options.runs = 5;
    carom_sampling *first = carom_sampling_new(document, &options, NULL);
    carom_saver *saver = carom_saver_for_sampling(first, document, &options, &saving, NULL);
    cr_assert(carom_sampling_draw(first, NULL));
    carom_document *saved = packed(saver);
    size_t length = 0;
    carom_sampling_finish(first);
    cr_expect_null(carom_saver_pack(saver, &length, NULL));

    options = carom_sample_default_options();
    cr_assert(carom_save_sample_options(carom_document_save(saved), &options, NULL));
    options.runs += 4;
    cr_expect_null(carom_sampling_resume(document, &options, NULL));
    carom_sampling *second = carom_sampling_resume(saved, &options, NULL);
    cr_assert(second && carom_sampling_draw(second, NULL));
    cr_expect_eq(carom_sampling_finish(second)->runs, 9);
    carom_saver_free(saver);
    carom_sampling_free(first);
    carom_sampling_free(second);
    carom_document_free(saved);
    carom_document_free(document);
}
