/* Traces in every format: made into a world, and judged against balls and against a system. */
#include "fuzz.h"

#include <string.h>

enum { POLLS = 50, MOST_OPTIONS = 32 };

/* tests/fuzz/run makes its seeds from runs of worlds with these names. */
static const char *const worlds[] = {
    "balls: [{id: a, position: [2, 2], velocity: [1, 0]}, {id: b, position: [6, 3]}]\n"
    "walls: [{id: right, through: [[9, 0], [9, 1]]}]",
    "coordinates: [x]\nlagrangian: (x'^2 - x^2)/2\nstart: {x: 1, x': 0}"};

static void make_world(const char *path) {
    const carom_recipe *recipe = NULL;
    for (size_t i = 0; !recipe || strcmp(recipe->name, "from-trace") != 0; i++)
        recipe = carom_recipe_at(i);
    const char *values[MOST_OPTIONS] = {path};
    carom_error error = {0};
    char *text = carom_recipe_write(recipe, values, &error);
    carom_document *document =
        text ? carom_document_parse(text, strlen(text), "world", &error) : NULL;
    if (text)
        fuzz_require(document, "a world made from a trace reads back", error.message);
    else
        fuzz_check_refusal(&error);
    carom_document_free(document);
    carom_free(text);
}

static void judge(const char *path, const char *world) {
    carom_error error = {0};
    carom_document *document = carom_document_parse(world, strlen(world), "world", &error);
    int polls = POLLS;
    carom_verify_options options = carom_verify_default_options();
    options.context = &polls;
    options.on_progress = fuzz_count_down;
    carom_verification *result = carom_verify(document, path, &options, &error);
    if (!result)
        fuzz_check_refusal(&error);
    carom_verification_free(result);
    carom_document_free(document);
}

void fuzz_trace(const char *bytes, size_t length) {
    SCOPED(nameless_clear) Nameless trace = nameless_new(bytes, length);
    make_world(trace.path);
    for (size_t i = 0; i < COUNT_OF(worlds); i++)
        judge(trace.path, worlds[i]);
}
