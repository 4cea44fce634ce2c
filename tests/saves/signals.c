/* Work that is stopped from outside. How far it gets is left to chance, and no check depends on it.
 */
#include "desk.h"

#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

DESK_SUITE(signals);

static const char OFTEN[] = "--save s --save-every 1e-6";

static void nap(long microseconds) {
    nanosleep(&(struct timespec){.tv_nsec = 1000 * microseconds}, NULL);
}

static bool has_ended(pid_t child) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)child, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 || ending.si_pid;
}

/* A save is a new file, and the second name keeps the old one from giving up its number. */
static void mark_save(void) {
    unlink("marked");
    cr_assert_eq(link("s", "marked"), 0);
}

static void await_new_save(pid_t child) {
    struct stat save;
    while (stat("s", &save) != 0 || save.st_nlink > 1) {
        cr_assert_not(has_ended(child), "it ended without saving");
        nap(200);
    }
}

static Outcome stop_after_a_save(Child child, int signal, long microseconds) {
    await_new_save(child.pid);
    nap(microseconds);
    kill(child.pid, signal);
    Outcome outcome = child_finish(child);
    mark_save();
    return outcome;
}

static Outcome interrupt(Child child, int signal) {
    Outcome outcome = stop_after_a_save(child, signal, 0);
    cr_assert(outcome.status == 3 && strstr(outcome.err, "saved; to go on"), "%s", outcome.err);
    cr_assert_str_eq(json_text_at(outcome.json, "status"), "interrupted");
    return outcome;
}

static void expect_whole_files(const char *start, const char *stop) {
    Outcome resumed = carom("run s %s --log legs.log --trace legs.csv --json", stop);
    cr_expect_not(was_computed_again(&resumed));
    expect_same(resumed, carom("run %s %s --log whole.log --trace whole.csv --json", start, stop));
    cr_expect(files_are_equal("legs.log", "whole.log"), "%s", start);
    cr_expect(files_are_equal("legs.csv", "whole.csv"), "%s", start);
}

static void expect_balls_to_go_on(const char *start) {
    TEXT(stop) = {0};
    text_printf(&stop, "--events %zu", file_count_lines("legs.log") + 10);
    expect_whole_files(start, stop.chars);
}

static void expect_motion_to_go_on(const char *start) {
    TEXT(stop) = {0};
    text_printf(&stop, "--until %zu", file_count_lines("legs.csv"));
    expect_whole_files(start, stop.chars);
}

static Child start_endless(const char *start, const char *stop) {
    return carom_start("run %s %s %s --log legs.log --trace legs.csv --json", start, stop, OFTEN);
}

Test(signals, an_interrupted_run_goes_on) {
    const char *start = "gas.yaml --every 5 --law random";
    carom_do("new gas --balls 4 -o gas.yaml");
    OUTCOME(first) = interrupt(start_endless(start, "--events 1e9"), SIGINT);
    OUTCOME(second) = interrupt(start_endless("s", ""), SIGTERM);
    cr_expect_eq(count_at(&second, "collisions"), (long long)file_count_lines("legs.log"));
    OUTCOME(saved) = carom("run s --events %lld --log -", count_at(&second, "collisions"));
    cr_expect_str_empty(saved.out, "the last save is from before the signal");
    expect_balls_to_go_on(start);
}

Test(signals, an_interrupted_motion_goes_on) {
    const char *start = "pendulum --every 1";
    OUTCOME(first) = interrupt(start_endless(start, "--until 1e6"), SIGTERM);
    OUTCOME(second) = interrupt(start_endless("s", ""), SIGINT);
    expect_motion_to_go_on(start);
}

Test(signals, an_interrupted_sample_goes_on) {
    const char *study = "cradle --events 2 --vary speed=uniform(1,2) --json";
    OUTCOME(first) = interrupt(carom_start("sample %s --runs 1e9 %s", study, OFTEN), SIGINT);
    long long runs = count_at(&first, "runs") + 5;
    expect_same(carom("sample s --runs %lld --json", runs),
                carom("sample %s --runs %lld", study, runs));
}

static void kill_again_and_again(const char *start, const char *stop) {
    Dice dice = {9, 0};
    for (int i = 0; i < 6; i++) {
        Child child = i ? start_endless("s", "") : start_endless(start, stop);
        OUTCOME(killed) = stop_after_a_save(child, SIGKILL, roll(&dice, 0, 5000));
        cr_assert_eq(killed.status, -SIGKILL, "%s", killed.err);
    }
}

Test(signals, a_killed_run_goes_on) {
    const char *start = "gas.yaml --every 5";
    carom_do("new gas --balls 4 -o gas.yaml");
    kill_again_and_again(start, "--events 1e9");
    expect_balls_to_go_on(start);
}

Test(signals, a_killed_motion_goes_on) {
    kill_again_and_again("pendulum --every 1", "--until 1e6");
    expect_motion_to_go_on("pendulum --every 1");
}

static void save_for_ever(void) {
    carom_document *document = carom_document_read("sinai.yaml", NULL);
    carom_world *world = carom_world_new(document, NULL);
    carom_run_options options = carom_run_default_options(world);
    options.events = 10;
    carom_run *run = carom_run_new(world, &options, NULL);
    carom_saver_options saving = carom_saver_default_options();
    saving.path = "s";
    carom_saver *saver = carom_saver_for_run(run, document, &options, &saving, NULL);
    carom_run_advance(run);
    while (carom_saver_write(saver, NULL))
        ;
    _exit(1);
}

/* The program spends little of its time in saving, and this process all of it. */
Test(signals, a_kill_in_the_middle_of_a_save_leaves_the_last) {
    Dice dice = {4, 0};
    desk_fetch("worlds/sinai.yaml");
    for (int i = 0; i < 40; i++) {
        pid_t child = fork();
        if (child == 0)
            save_for_ever();
        await_new_save(child);
        nap(roll(&dice, 0, 2000));
        kill(child, SIGKILL);
        cr_assert_eq(waitpid(child, NULL, 0), child);
        if (i == 0)
            file_copy("first", "s");
        cr_assert(files_are_equal("s", "first"));
        mark_save();
    }
    expect_same(carom("run s --events 20 --json"), carom("run sinai --events 20 --json"));
}
