#include "support.h"

#include "base/hash.h"
#include "formula/scope.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

long roll(Dice *dice, long least, long most) {
    uint64_t key = hash_mix(hash_mix(0, dice->seed), dice->count++);
    return least + (long)hash_draw(key, (uint64_t)(most - least + 1));
}

Exact value_of(const char *formula) {
    SCOPED(scope_clear) Scope scope;
    scope_init(&scope);
    Exact value = EXACT_ZERO;
    carom_error error;
    cr_assert(scope_evaluate_text(&value, &scope, formula, &error), "%s: %s", formula,
              error.message);
    return value;
}

static Sign sign_of(const Text *formula) {
    SCOPED(field_clear) Field field = field_for_input();
    SCOPED(exact_clear) Exact value = value_of(text_string(formula));
    return exact_sign(&value, &field);
}

bool same_value(const char *a, const char *b) {
    SCOPED(text_clear) Text formula = {0};
    text_printf(&formula, "(%s) - (%s)", a, b);
    return sign_of(&formula) == SIGN_ZERO;
}

bool within(const char *a, const char *b, const char *bound) {
    SCOPED(text_clear) Text formula = {0};
    text_printf(&formula, "abs((%s) - (%s)) - (%s)", a, b, bound);
    return sign_of(&formula) <= SIGN_ZERO;
}

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value ? value : fallback;
}

char *source_path(const char *relative) {
    Text path = {0};
    text_printf(&path, "%s/%s", setting("CAROM_SOURCE", "."), relative);
    return text_take(&path);
}

static char *read_and_close(FILE *file) {
    Text text = {0};
    char block[4096];
    rewind(file);
    for (size_t count = 0; (count = fread(block, 1, sizeof block, file)) > 0;)
        text_add_bytes(&text, block, count);
    (void)fclose(file);
    return text_take(&text);
}

Outcome run_program(const char *input, const char *const *argv) {
    FILE *streams[3] = {tmpfile(), tmpfile(), tmpfile()};
    if (!streams[0] || !streams[1] || !streams[2])
        abort();
    (void)fputs(input ? input : "", streams[0]);
    rewind(streams[0]);
    pid_t child = fork();
    if (child == 0) {
        for (int i = 0; i < 3; i++)
            dup2(fileno(streams[i]), i);
        if (chdir(setting("CAROM_SOURCE", ".")) == 0)
            execv(setting("CAROM_PROGRAM", "build/carom"), (char *const *)argv);
        _exit(127);
    }
    int status = 0;
    cr_assert_eq(waitpid(child, &status, 0), child);
    (void)fclose(streams[0]);
    Outcome outcome = {WEXITSTATUS(status), read_and_close(streams[1]), read_and_close(streams[2]),
                       NULL};
    cr_assert(WIFEXITED(status), "the program crashed: %s", outcome.err);
    outcome.json = json_loads(outcome.out, 0, NULL);
    return outcome;
}

void outcome_clear(Outcome *outcome) {
    free(outcome->out);
    free(outcome->err);
    json_decref(outcome->json);
}

json_t *json_at(json_t *root, const char *path) {
    for (const char *step = path; *step; step += *step == '/') {
        size_t length = strcspn(step, "/");
        root = json_is_array(root) ? json_array_get(root, strtoul(step, NULL, 10))
                                   : json_object_getn(root, step, length);
        cr_assert_not_null(root, "the output has no %s", path);
        step += length;
    }
    return root;
}

const char *json_text_at(json_t *root, const char *path) {
    const char *text = json_string_value(json_at(root, path));
    return text ? text : "null";
}
