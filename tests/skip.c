/* CAROM_SKIP names tests to leave out, as suite/test with spaces between. Criterion's own patterns
 * take seconds to match a list so long. */
#include "base/memory.h"
#include "base/text.h"

#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/internal/ordered-set.h>
#include <string.h>

static bool is_named(const char *names, const struct criterion_test *test) {
    SCOPED(text_clear) Text all = {0};
    SCOPED(text_clear) Text one = {0};
    text_printf(&all, " %s ", names);
    text_printf(&one, " %s/%s ", test->category, test->name);
    return strstr(all.chars, one.chars);
}

ReportHook(PRE_ALL)(struct criterion_test_set *set) {
    const char *names = getenv("CAROM_SKIP");
    if (!names)
        return;
    FOREACH_SET(struct criterion_suite_set * suite, set->suites) {
        if (!suite->tests)
            continue;
        FOREACH_SET(struct criterion_test * test, suite->tests) {
            if (is_named(names, test))
                test->data->disabled = true;
        }
    }
}
