/* Programs that were built with shorter or longer option structs than the library's. */
#include "support.h"

#include <string.h>

static const char TWO_BALLS[] =
    "balls: [{position: [0, 0], velocity: [1, 0]}, {position: [2 + sqrt(2), 0]}]";

static carom_world *two_balls(void) {
    carom_document *document = carom_document_parse(TWO_BALLS, strlen(TWO_BALLS), "two", NULL);
    carom_world *world = carom_world_new(document, NULL);
    carom_document_free(document);
    cr_assert(world);
    return world;
}

static void expect_time(const carom_world *world, const carom_run_options *options,
                        const char *decimal) {
    carom_error error;
    carom_run *run = carom_run_new(world, options, &error);
    cr_assert(run, "%s", error.message);
    carom_run_advance(run);
    SCOPED(carom_number_clear) carom_number time = {0};
    cr_assert(carom_run_time(run, &time));
    cr_expect_str_eq(time.decimal, decimal);
    carom_run_free(run);
}

/* The block is just that long, so a sanitizer sees any use of the rest. */
Test(growth, an_older_program_gets_the_defaults_of_later_options) {
    carom_world *world = two_balls();
    size_t size = offsetof(carom_run_options, digits);
    void *older = memory_new(1, size);
    carom_run_options_init(older, size, world);
    const char *until = "sqrt(3)";
    memcpy((char *)older + offsetof(carom_run_options, until), &until, sizeof until);
    expect_time(world, older, "1.7320508075688772935");
    expect_time(world, NULL, "1.4142135623730950488");
    free(older);
    carom_world_free(world);
}

Test(growth, a_newer_program_runs_unless_it_sets_a_later_option) {
    carom_world *world = two_balls();
    struct {
        carom_run_options known;
        int64_t later;
    } newer = {.later = -1};
    carom_run_options_init((void *)&newer, sizeof newer, world);
    newer.known.digits = 3;
    expect_time(world, (void *)&newer, "1.41");
    newer.later = 1;
    carom_error error;
    cr_expect_null(carom_run_new(world, (void *)&newer, &error));
    cr_expect(strstr(error.message, "does not have"), "%s", error.message);
    carom_world_free(world);
}

#define EXPECT_REFUSED(call)                                                          \
    do {                                                                              \
        carom_error error = {0};                                                      \
        cr_expect(!(call) && strstr(error.message, "the library's defaults"), #call); \
    } while (0)

Test(growth, options_that_were_never_set_up_are_refused) {
    carom_document *document = carom_document_parse(TWO_BALLS, strlen(TWO_BALLS), "two", NULL);
    carom_world *world = two_balls();
    carom_subject subject = {.world = world};
    carom_export exported;
    EXPECT_REFUSED(carom_run_new(world, &(carom_run_options){0}, &error));
    EXPECT_REFUSED(carom_explore(world, &(carom_explore_options){0}, &error));
    EXPECT_REFUSED(carom_sampling_new(document, &(carom_sample_options){0}, &error));
    EXPECT_REFUSED(carom_cases_find(document, &(carom_cases_options){0}, &error));
    EXPECT_REFUSED(carom_verify(document, "trace.csv", &(carom_verify_options){0}, &error));
    EXPECT_REFUSED(carom_export_document(&exported, document, &(carom_export_options){0}, &error));
    EXPECT_REFUSED(carom_system_from_formulas(&(carom_system_formulas){0}, &error));
    EXPECT_REFUSED(carom_render(&subject, "a.html", &(carom_render_options){0}, NULL, &error));
    EXPECT_REFUSED(carom_plot(&subject, "a.svg", &(carom_plot_options){0}, NULL, &error));
    subject.run = &(carom_run_options){0};
    EXPECT_REFUSED(carom_plot(&subject, "a.svg", NULL, NULL, &error));
    carom_world_free(world);
    carom_document_free(document);
}
