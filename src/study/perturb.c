#include "study/perturb.h"

#include "base/c_locale.h"
#include "base/hash.h"
#include "base/text.h"
#include "base/unicode.h"
#include "formula/parser.h"
#include "study/nudge.h"

#include <string.h>

enum { MOST_ATTEMPTS = 1000 };

static char *trimmed(const char *from, const char *to) {
    char *part = memory_copy_text(from, (size_t)(to - from));
    char *bare = copy_trimmed_name(part);
    free(part);
    return bare;
}

/* The first comma or closing bracket that is not within brackets, or else the end. */
static const char *end_of_argument(const char *text) {
    for (int open = 0; *text && (open > 0 || (*text != ',' && *text != ')')); text++)
        open += (*text == '(') - (*text == ')');
    return text;
}

static bool read_bound(Exact *out, Measure *measure, Scope *scope, const char *from, const char *to,
                       carom_error *error) {
    char *formula = trimmed(from, to);
    bool sound = scope_measure_text(out, measure, scope, formula, error);
    free(formula);
    return sound;
}

/* The bounds agree in dimension, with each other and with the value that they replace. */
static bool find_unit(Variation *variation, const Scope *scope, const Measure bounds[2],
                      carom_error *error) {
    const Definition *replaced = scope_find(scope, variation->name);
    const Measure *given = &bounds[bounds[0].any];
    const Measure *needed = replaced && !replaced->measure.any ? &replaced->measure : given;
    Gauge gauge = {.error = error};
    if (!measure_require(&gauge, needed, &bounds[0]) ||
        !measure_require(&gauge, needed, &bounds[1]))
        return false;
    Text unit = {0};
    dimension_write(&unit, &needed->known);
    variation->unit = text_take(&unit);
    return !*variation->unit || scope->has_units ||
           error_set(error, "the bounds have units, but the world has none");
}

static bool read_range(Variation *variation, Scope *scope, const char *text, carom_error *error) {
    Range *range = &variation->range;
    Measure bounds[2];
    static const char word[] = "uniform";
    text = after_spaces(text);
    const char *open = begins_with_word(text, word) ? text + strlen(word) : "";
    open = after_spaces(open);
    const char *comma = *open == '(' ? end_of_argument(open + 1) : "";
    const char *close = *comma == ',' ? end_of_argument(comma + 1) : "";
    if (*close != ')' || *after_spaces(close + 1))
        return error_set(error, "it must have the form NAME=uniform(a, b)");
    if (!read_bound(&range->low, &bounds[0], scope, open + 1, comma, error) ||
        !read_bound(&range->high, &bounds[1], scope, comma + 1, close, error) ||
        !find_unit(variation, scope, bounds, error))
        return false;
    return exact_compare(&range->low, &range->high, &scope->field) == SIGN_NEGATIVE ||
           error_set(error, "the first bound must be below the second");
}

static bool find_node(Variation *variation, carom_document *document, carom_error *error) {
    if (!carom_document_set(document, variation->name, "0", error))
        return false;
    variation->node = document->nodes.items[document->nodes.count - 1];
    return true;
}

static bool read_variation(Perturber *perturber, const char *text, carom_error *error) {
    const char *equals = text + strcspn(text, "=");
    LIST_PUSH(perturber->variations, (Variation){.name = trimmed(text, equals)});
    Variation *variation = &perturber->variations.items[perturber->variations.count - 1];
    if (!read_range(variation, &perturber->scope, equals + (*equals == '='), error) ||
        !find_node(variation, perturber->document, error))
        return false;
    for (const Variation *other = perturber->variations.items; other < variation; other++)
        if (same_name(other->name, variation->name))
            return error_set(error, "'%s' is varied twice", variation->name);
    return true;
}

static bool read_jitter(Perturber *perturber, const char *text, carom_error *error) {
    if (!scope_read_option(&perturber->jitter.high, &perturber->scope, text, &DIMENSION_LENGTH,
                           error))
        return error_prefix(error, "jitter");
    exact_neg(&perturber->jitter.low, &perturber->jitter.high);
    return exact_sign(&perturber->jitter.high, &perturber->scope.field) == SIGN_POSITIVE ||
           error_set(error, "the jitter must be positive, and '%s' is not", text);
}

bool perturber_init(Perturber *perturber, const carom_document *document, const carom_world *world,
                    const carom_sample_options *options, carom_error *error) {
    *perturber = (Perturber){0};
    scope_copy_values(&perturber->scope, &world->scope);
    if (!options->vary_count && !options->jitter)
        return true;
    const char *text = perturber->text = carom_document_write(document);
    perturber->document = carom_document_parse(text, strlen(text), document->name, error);
    if (!perturber->document)
        return false;
    for (size_t i = 0; i < options->vary_count; i++)
        if (!read_variation(perturber, options->vary[i], error))
            return error_prefix(error, "vary '%s'", options->vary[i]);
    return !options->jitter || read_jitter(perturber, options->jitter, error);
}

static Range range_copy(const Range *range) {
    Range copy = {0};
    exact_set(&copy.low, &range->low);
    exact_set(&copy.high, &range->high);
    return copy;
}

/* The same text has been read, and the same names set in it, so neither fails. */
void perturber_copy(Perturber *out, const Perturber *perturber) {
    const char *text = perturber->text;
    *out = (Perturber){
        .document = carom_document_parse(text, strlen(text), perturber->document->name, NULL),
        .jitter = range_copy(&perturber->jitter)};
    scope_copy_values(&out->scope, &perturber->scope);
    for (size_t i = 0; i < perturber->variations.count; i++) {
        const Variation *from = &perturber->variations.items[i];
        LIST_PUSH(out->variations,
                  (Variation){memory_copy_string(from->name), memory_copy_string(from->unit),
                              range_copy(&from->range), NULL});
        find_node(&out->variations.items[i], out->document, NULL);
    }
}

static void range_clear(Range *range) {
    exact_clear(&range->low);
    exact_clear(&range->high);
}

void perturber_clear(Perturber *perturber) {
    for (size_t i = 0; i < perturber->variations.count; i++) {
        free(perturber->variations.items[i].name);
        free(perturber->variations.items[i].unit);
        range_clear(&perturber->variations.items[i].range);
    }
    free(perturber->variations.items);
    range_clear(&perturber->jitter);
    scope_clear(&perturber->scope);
    carom_document_free(perturber->document);
    free(perturber->text);
}

/* The middle of one of 2^32 equal parts, so never an end of the range. */
static void draw_from(Exact *out, Perturber *perturber, const Range *range, uint64_t key) {
    Field *field = &perturber->scope.field;
    field->work = field_for_input().work;
    EXACT_LOCAL(share);
    fmpq_set_si(&share.rational, (slong)(key >> 31 | 1), (ulong)1 << 33);
    exact_sub(out, &range->high, &range->low, field);
    exact_mul(out, out, &share, field);
    exact_add(out, out, &range->low, field);
}

/* Empty if the value is lost. */
static char *write_quantity(const Exact *value, const char *unit) {
    char *form = exact_format(value, SIZE_MAX);
    Text text = {0};
    if (form)
        text_printf(&text, *unit ? "(%s) [%s]" : "%s%s", form, unit);
    free(form);
    return text_take(&text);
}

static carom_world *draw_varied(Perturber *perturber, uint64_t key, carom_error *error) {
    size_t count = perturber->variations.count;
    char **formulas = memory_new(count, sizeof *formulas);
    EXACT_LOCAL(value);
    for (size_t i = 0; i < count; i++) {
        Variation *variation = &perturber->variations.items[i];
        draw_from(&value, perturber, &variation->range,
                  hash_mix(key, hash_string(variation->name)));
        variation->node->text = formulas[i] = write_quantity(&value, variation->unit);
    }
    carom_world *world = carom_world_new(perturber->document, error);
    for (size_t i = 0; i < count; i++)
        free(formulas[i]);
    free(formulas);
    return world;
}

static bool move_balls(Exact *shift, carom_world *world, Perturber *perturber, uint64_t key,
                       carom_error *error) {
    for (size_t ball = 0; ball < world->ball_count; ball++) {
        for (int k = 0; k < world->dimension; k++, shift++) {
            Exact *x = &world->balls[ball].position[k];
            draw_from(shift, perturber, &perturber->jitter,
                      hash_mix(hash_mix(key, ball), (uint64_t)k));
            exact_add(x, x, shift, &perturber->scope.field);
            if (exact_is_lost(x))
                return error_set(error, "a position is past the limit on exact values");
        }
    }
    return true;
}

/* A ball that lands clear of a wall, but on its other side, has not been nudged. */
static bool shake(carom_world *world, Perturber *perturber, uint64_t key, carom_error *error) {
    size_t count = world->ball_count * (size_t)world->dimension;
    Exact *shifts = exact_array_new(count);
    bool *sides = world->behind;
    free(world->doubt);
    world->doubt = NULL;
    world->behind = NULL;
    bool sound = move_balls(shifts, world, perturber, key, error) &&
                 world_check_layout(world, error) &&
                 ((memcmp(sides, world->behind, world->ball_count * world->plane_count) == 0 &&
                   nudges_cross_nothing(world, shifts)) ||
                  error_set(error, "a ball is moved through a wall"));
    free(sides);
    exact_array_free(shifts, count);
    return sound;
}

carom_world *perturber_draw(int64_t *redrawn, Perturber *perturber, uint64_t key,
                            carom_error *error) {
    for (*redrawn = 0; *redrawn < MOST_ATTEMPTS; ++*redrawn) {
        uint64_t attempt = hash_mix(key, (uint64_t)*redrawn);
        carom_world *world = draw_varied(perturber, hash_mix(attempt, 0), error);
        if (world && (exact_is_lost(&perturber->jitter.high) ||
                      shake(world, perturber, hash_mix(attempt, 1), error)))
            return world;
        carom_world_free(world);
    }
    error_prefix(error, "none of %d starts that were drawn is sound; in the last", MOST_ATTEMPTS);
    error_append(error,
                 ". Draw from a smaller range, or leave room, as 'carom new rack --gap' does");
    return NULL;
}
