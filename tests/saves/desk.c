#include "desk.h"

#include "draw/folder.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 40, LONGEST_LINE = 512 };

static Folder folder;
static char program[PATH_MAX];
static char source[PATH_MAX];

void desk_enter(void) {
    const char *named = getenv("CAROM_PROGRAM");
    char *root = source_path(".");
    cr_assert(realpath(named ? named : "build/carom", program) && realpath(root, source));
    free(root);
    folder = folder_new();
    cr_assert(chdir(folder.path) == 0);
}

void desk_leave(void) {
    folder_remove(&folder);
}

size_t desk_count_files(void) {
    return folder_count(&folder);
}

void desk_fetch(const char *relative) {
    TEXT(path) = {0};
    text_printf(&path, "%s/%s", source, relative);
    file_copy(strrchr(path.chars, '/') + 1, path.chars);
}

static Text read_and_close(FILE *file) {
    Text text = {0};
    char block[4096];
    text_add(&text, "");
    cr_assert(file && fseek(file, 0, SEEK_SET) == 0, "a file is missing");
    while (!feof(file) && !ferror(file))
        text_add_bytes(&text, block, fread(block, 1, sizeof block, file));
    (void)fclose(file);
    return text;
}

Text file_read(const char *path) {
    return read_and_close(fopen(path, "rb"));
}

void file_write(const char *path, const void *bytes, size_t length) {
    FILE *file = fopen(path, "wb");
    cr_assert(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0, "%s", path);
}

void file_write_text(const char *path, const char *text) {
    file_write(path, text, strlen(text));
}

void file_copy(const char *to, const char *from) {
    TEXT(bytes) = file_read(from);
    file_write(to, bytes.chars, bytes.length);
}

bool files_are_equal(const char *a, const char *b) {
    TEXT(first) = file_read(a);
    TEXT(second) = file_read(b);
    return first.length == second.length && memcmp(first.chars, second.chars, first.length) == 0;
}

size_t file_count_lines(const char *path) {
    TEXT(bytes) = file_read(path);
    size_t lines = 0;
    for (size_t i = 0; i < bytes.length; i++)
        lines += bytes.chars[i] == '\n';
    return lines;
}

static void become_program(char *line) {
    char *words[MOST_WORDS + 1] = {program};
    size_t count = 1;
    char *rest = NULL;
    for (char *word = NULL; count < MOST_WORDS && (word = strtok_r(line, " ", &rest));
         line = NULL) {
        int file = *word == '<'   ? open(word + 1, O_RDONLY)
                   : *word == '>' ? open(word + 2, O_WRONLY | O_CREAT | O_APPEND, 0666)
                                  : -1;
        if (file >= 0)
            dup2(file, *word == '<' ? STDIN_FILENO : STDOUT_FILENO);
        else
            words[count++] = word;
    }
    execv(program, words);
    _exit(127);
}

__attribute__((format(printf, 1, 0))) static Child start(const char *format, va_list values) {
    char line[LONGEST_LINE];
    cr_assert_lt(vsnprintf(line, sizeof line, format, values), LONGEST_LINE);
    Child child = {.out = tmpfile(), .err = tmpfile()};
    if (!child.out || !child.err)
        abort();
    child.pid = fork();
    if (child.pid == 0) {
        dup2(fileno(child.out), STDOUT_FILENO);
        dup2(fileno(child.err), STDERR_FILENO);
        become_program(line);
    }
    cr_assert_gt(child.pid, 0);
    return child;
}

Outcome child_finish(Child child) {
    int status = 0;
    cr_assert_eq(waitpid(child.pid, &status, 0), child.pid);
    char *out = read_and_close(child.out).chars;
    return (Outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), out,
                     read_and_close(child.err).chars, json_loads(out, 0, NULL)};
}

Child carom_start(const char *format, ...) {
    va_list values;
    va_start(values, format);
    Child child = start(format, values);
    va_end(values);
    return child;
}

Outcome carom(const char *format, ...) {
    va_list values;
    va_start(values, format);
    Outcome outcome = child_finish(start(format, values));
    va_end(values);
    cr_assert_geq(outcome.status, 0, "the program crashed: %s", outcome.err);
    return outcome;
}

void carom_do(const char *format, ...) {
    va_list values;
    va_start(values, format);
    OUTCOME(outcome) = child_finish(start(format, values));
    va_end(values);
    cr_assert_eq(outcome.status, 0, "%s: %s", format, outcome.err);
}

void expect_refusal(Outcome outcome, const char *words) {
    cr_expect(outcome.status == 2 && strstr(outcome.err, words), "not '%s', but %d: %s", words,
              outcome.status, outcome.err);
    outcome_clear(&outcome);
}

void expect_same(Outcome resumed, Outcome unbroken) {
    cr_expect(*unbroken.out && unbroken.status != 2, "%s", unbroken.err);
    cr_expect_eq(resumed.status, unbroken.status, "%s", resumed.err);
    cr_expect(strcmp(resumed.out, unbroken.out) == 0, "resumed: %.400s\nunbroken: %.400s",
              resumed.out, unbroken.out);
    outcome_clear(&resumed);
    outcome_clear(&unbroken);
}
