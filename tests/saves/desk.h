/* A folder to work in, for as long as one test, and the program run there. */
#ifndef CAROM_TESTS_SAVES_DESK_H
#define CAROM_TESTS_SAVES_DESK_H

#include "support.h"

#include <string.h>
#include <sys/types.h>

#define TEXT(name) SCOPED(text_clear) Text name
#define FORMATTED __attribute__((format(printf, 1, 2)))

void desk_enter(void);
void desk_leave(void);

/* A suite whose tests each have a desk as their working directory. */
#define DESK_SUITE(name) TestSuite(name, .init = desk_enter, .fini = desk_leave)

/* With hidden ones. */
size_t desk_count_files(void);

/* Copies a file of the project here, under its last name. */
void desk_fetch(const char *relative);

Text file_read(const char *path);
void file_write(const char *path, const void *bytes, size_t length);
void file_write_text(const char *path, const char *text);
void file_copy(const char *to, const char *from);
bool files_are_equal(const char *a, const char *b);
size_t file_count_lines(const char *path);

typedef struct Child {
    pid_t pid;
    FILE *out, *err;
} Child;

/* Each takes the program's arguments, apart by spaces. `<FILE` and `>>FILE` are as in a shell. */
FORMATTED Child carom_start(const char *format, ...);
FORMATTED Outcome carom(const char *format, ...);
/* This one must exit with 0. */
FORMATTED void carom_do(const char *format, ...);

/* The status is minus the signal, if one ended it. */
Outcome child_finish(Child child);

/* These use up their outcomes. A refusal has the status 2, and says the words. */
void expect_refusal(Outcome outcome, const char *words);
void expect_same(Outcome resumed, Outcome unbroken);

static inline bool was_computed_again(const Outcome *outcome) {
    return strstr(outcome->err, "computed again");
}

static inline long long count_at(const Outcome *outcome, const char *path) {
    return json_integer_value(json_at(outcome->json, path));
}

#endif
