/* Under a cap on addresses, as `ulimit -v` sets. Each test is a process, and the program inherits
 * its cap. A sanitizer reserves far more than any, and can't be tested so. */
#include "texts.h"

#include "base/quota.h"

#include <sys/resource.h>

#if defined(__has_feature)
#define SANITIZED (__has_feature(address_sanitizer) || __has_feature(thread_sanitizer))
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SANITIZED true
#else
#define SANITIZED false
#endif

TestSuite(capped, .disabled = SANITIZED);

/* Small, so that it is soon reached. */
enum { TIGHT = 160 };

static void cap(rlim_t mebibytes) {
    struct rlimit limit = {mebibytes * MEBIBYTE, mebibytes * MEBIBYTE};
    cr_assert_eq(setrlimit(RLIMIT_AS, &limit), 0);
}

Test(capped, ordinary_commands_work_in_a_gibibyte_with_many_threads) {
    cap(1024);
    cr_expect_leq(carom_default_memory(), 512UL * MEBIBYTE);
    static const char *const rows[][5] = {
        {"run", "worlds/gas.yaml", "--events=3000", "--threads=64"},
        {"run", "worlds/double-pendulum.yaml", "--until=1", "--digits=30"},
        {"explore", "worlds/break-6.yaml", "--threads=64"},
        {"sample", "worlds/break-6.yaml", "--runs=500", "--threads=64"},
        {"cases", "worlds/unknowns/cut-shot.yaml"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        expect_ending(CAROM(NULL, rows[i][0], rows[i][1], rows[i][2], rows[i][3]), 0, "");
}

static void expect_refusal(Text text, const char *command, const char *operand) {
    cap(TIGHT);
    expect_ending(CAROM(text.chars, command, operand ? operand : "-", operand ? "-" : NULL), 2,
                  "limit on memory");
    text_clear(&text);
}

Test(capped, an_endless_file_is_refused) {
    cap(TIGHT);
    expect_ending(CAROM(NULL, "run", "/dev/zero"), 2, "limit on memory");
}

Test(capped, too_many_values_are_refused) {
    expect_refusal(repeated("balls: [", "0,", 3000000, "0]"), "run", NULL);
}

Test(capped, too_many_walls_are_refused) {
    expect_refusal(repeated(TWO_BALLS "walls: [", "0,", 600000, "0]"), "run", NULL);
}

Test(capped, too_many_pieces_are_refused) {
    expect_refusal(repeated(TWO_BALLS "walls: [{polygon: [", "[#, #^2],", 80000, "[0, 9]]}]"),
                   "run", NULL);
}

Test(capped, too_many_long_numbers_are_refused) {
    expect_refusal(repeated(TWO_BALLS "let:\n  b: 3^400000\n", "  c#: b + #\n", 5000, ""), "run",
                   NULL);
    expect_refusal(repeated("let: {b: 3^400000}\nballs:\n", "- position: [b, b + 3*#]\n", 5000, ""),
                   "run", NULL);
}

Test(capped, a_system_of_too_many_long_numbers_is_refused) {
    expect_refusal(repeated("coordinates: [x]\nlagrangian: x'^2\nstart: {x: 0, x': 0}\nlet: {b: "
                            "3^400000}\nwatch:\n",
                            "  w#: x - (b + #)\n", 5000, ""),
                   "run", NULL);
}

Test(capped, too_large_a_frame_is_refused) {
    expect_refusal(repeated("1000000000\nTime=0\n", "X 1 1 1\n", 3000000, ""), "new", "from-trace");
}

#if CAROM_HAS_CAIRO
Test(capped, too_large_a_picture_is_refused) {
    cap(TIGHT);
    expect_ending(
        CAROM(NULL, "render", "worlds/cradle.yaml", "-o", "never.png", "--size=8192x8192"), 2,
        "limit on memory");
}
#endif
