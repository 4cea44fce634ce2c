#include "texts.h"

#include <string.h>

Text repeated(const char *head, const char *piece, size_t count, const char *tail) {
    Text text = {0};
    text_add(&text, head);
    for (size_t i = 1; i <= count; i++) {
        const char *at = piece;
        for (const char *mark = NULL; (mark = strchr(at, '#')); at = mark + 1)
            text_printf(&text, "%.*s%zu", (int)(mark - at), at, i);
        text_add(&text, at);
    }
    text_add(&text, tail);
    return text;
}

void expect_ending(Outcome outcome, int status, const char *words) {
    cr_expect(outcome.status == status && strstr(outcome.err, words),
              "wanted status %d and '%s', but got %d and '%.500s'", status, words, outcome.status,
              outcome.err);
    outcome_clear(&outcome);
}
