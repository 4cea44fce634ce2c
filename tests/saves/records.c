/* What becomes of a log or a trace when its run goes on. */
#include "desk.h"

DESK_SUITE(records);

static void make_logs(void) {
    carom_do("run sinai --events 12 --log whole.log");
    carom_do("run sinai --events 5 --log log --save s");
}

Test(records, what_came_after_the_save_is_written_once) {
    make_logs();
    carom_do("run s --events 20 --log log");
    carom_do("run s --events 12 --log log");
    cr_expect(files_are_equal("log", "whole.log"));
}

Test(records, a_file_that_was_moved_is_carried_on) {
    make_logs();
    cr_assert_eq(rename("log", "moved"), 0);
    carom_do("run s --events 12 --log moved");
    cr_expect(files_are_equal("moved", "whole.log"));
}

Test(records, a_new_file_gets_what_is_new) {
    make_logs();
    carom_do("run s --events 12 --log rest");
    carom_do("run s --events 12 --log - >>log");
    cr_expect(files_are_equal("log", "whole.log"));
    TEXT(rest) = file_read("rest");
    cr_expect(file_count_lines("rest") == 7 && strstr(rest.chars, "{\"n\": 6,") == rest.chars);
}

Test(records, a_file_that_was_changed_is_left_alone) {
    make_logs();
    carom_do("run cradle --log log");
    file_copy("before", "log");
    expect_refusal(carom("run s --events 12 --log log"), "has been changed since");
    cr_expect(files_are_equal("log", "before"));
}

Test(records, a_file_that_was_left_behind_gets_no_gap) {
    make_logs();
    OUTCOME(without) = carom("run s --events 8 --save s");
    cr_expect(strstr(without.err, "not carried on"), "%s", without.err);
    expect_refusal(carom("run s --events 12 --log log"), "has since gone on without it");
    cr_expect_eq(file_count_lines("log"), 5);
}

Test(records, a_refused_command_cuts_nothing_back) {
    make_logs();
    carom_do("run s --events 12 --log log");
    expect_refusal(carom("run s --log log --trace nowhere/t --every 1"), "nowhere/t");
    expect_refusal(carom("run s --log log --until nonsense"), "nonsense");
    cr_expect(files_are_equal("log", "whole.log"));
}

Test(records, a_trace_keeps_its_times_and_its_format) {
    static const char *const starts[] = {"cradle --every 1 --trace-format xyz",
                                         "cradle --every 3/2", "pendulum --every 1"};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        carom_do("run %s --until 5 --trace whole", starts[i]);
        carom_do("run %s --until 2 --trace legs --save s", starts[i]);
        carom_do("run s --until 5 --trace legs");
        cr_expect(files_are_equal("legs", "whole"), "%s", starts[i]);
    }
}

Test(records, a_trace_goes_on_at_new_times) {
    static const char *const worlds[] = {"sinai", "pendulum"};
    for (size_t i = 0; i < COUNT_OF(worlds); i++) {
        carom_do("run %s --until 9 --at 1,2,5,9 --trace whole", worlds[i]);
        carom_do("run %s --until 2 --at 1,2 --trace legs --save s", worlds[i]);
        carom_do("run s --until 9 --at 1/2,2,5,9 --trace legs");
        cr_expect(files_are_equal("legs", "whole"), "%s", worlds[i]);
    }
}
