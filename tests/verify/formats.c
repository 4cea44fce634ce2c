/* The trace readers. */
#include "scratch.h"

#include "world/trace.h"

#include <math.h>
#include <string.h>

/* Each frame as "time: id x vx, ...; ", or else the message from its line number on. */
static char *digest_bytes(const char *bytes, size_t length) {
    SCRATCH(file) = scratch_of_bytes(bytes, length);
    carom_error error;
    Trace *trace = trace_open(file.path, &error);
    const TraceFrame *frame = NULL;
    SCOPED(text_clear) Text text = {0};
    bool sound = trace;
    while (sound && (sound = trace_next(&frame, trace, &error)) && frame) {
        text_printf(&text, "%s%s:", frame->in_steps ? "step " : "", frame->time);
        for (size_t row = 0; row < frame->row_count; row++) {
            const TraceRole shown[] = {TRACE_ID, TRACE_X, TRACE_VX};
            for (size_t i = 0; i < COUNT_OF(shown); i++) {
                const char *cell = trace_cell(frame, row, trace_layout(trace)->roles[shown[i]]);
                text_printf(&text, " %s", cell ? cell : "-");
            }
        }
        text_add(&text, "; ");
    }
    trace_close(trace);
    return sound ? text_take(&text) : memory_copy_string(error.message + strlen(file.path));
}

static void expect_digest(const char *file, const char *wanted) {
    char *digest = digest_bytes(file, strlen(file));
    cr_expect(strncmp(digest, wanted, strlen(wanted)) == 0, "%s\ngave '%s'", file, digest);
    free(digest);
}

Test(formats, tables_however_they_were_saved) {
    const char *const files[] = {
        "time,ball,x,y,vx\n0,a,1.5,0,2\n0,b,3,0,4\n0.5,a,2.5,0,2\n",
        "\xef\xbb\xbf"
        "time,ball,x,y,vx\r\n0,a,1.5,0,2\r\n0.0,b,3,0,4\r\n0.5,a,2.5,0,2",
        "vx\tnote\tID\tT\tpos_x\r2\t\ta\t0\t1.5\r4\thi\tb\t0\t3\r2\t\ta\t0.5\t2.5\r",
        "sep=;\nOur time series\n\nTime (s);Ball;X "
        "[m];VX;\n0;a;1,5;2;\n;;;;\n0;b;3;4;\n0,5;a;2,5;2;",
        "# time ball x vx\n 0  a 1.5 2\n 0 b\t3 4\n# later\n0.5 a 2.5 2\n\n",
        "\"time\", \"ball\", \"x\", \"vx\"\n0, \"a\", 1.5, "
        "2\n0,b,3,4\ntime,ball,x,vx\n0.5,a,2.5,2\n"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_digest(files[i], "0: a 1.5 2 b 3 4; 0.5: a 2.5 2; ");
    expect_digest("time,ball,x\n1,\"'=a,\"\"\",0\n1,b,1\n1,\"'=a,\"\"\",0\n",
                  "1: =a,\" 0 - b 1 -; 1: =a,\" 0 -; ");
    expect_digest("frame,x\n3,1\n", "step 3: - 1 -; ");
    const char wide[] = "\xff\xfe"
                        "t\0,\0x\0\r\0\n\0007\0,\0008\0\r\0\n\0";
    char *digest = digest_bytes(wide, sizeof wide - 1);
    cr_expect_str_eq(digest, "7: - 8 -; ");
    free(digest);
}

Test(formats, extended_xyz) {
    expect_digest("1\nLattice=\"9 0 0 0 9 0 0 0 9\" Properties=species:S:1:pos:R:3:velo:R:3:id:I:1 "
                  "Time=0.25\nAr 1 2 3 4 5 6 7\n",
                  "0.25: 7 1 4; ");
    expect_digest("1\n\nH 1 2 3\n1\njust words\nH 4 5 6\n\n", "step 0: - 1 -; step 1: - 4 -; ");
    expect_digest("1\n i = 3, time = 1.500, E = -2\nH 1 2 3\n", "1.500: - 1 -; ");
    expect_digest("2\nTime=0\nH 1 2 3\n", ":3: the file is cut off");
}

#define DUMP_BODY                                                                          \
    "ITEM: TIMESTEP\n100\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS ff ff pp\n0 9\n0 9\n" \
    "-1 1\nITEM: ATOMS id type x y vx vy\n2 1 3 0 4 0\n1 1 1 0 2 0\n"

Test(formats, lammps_dumps) {
    expect_digest(DUMP_BODY, "step 100: 2 3 4 1 1 2; ");
    expect_digest("ITEM: UNITS\nsi\nITEM: TIME\n0.1\n" DUMP_BODY, "0.1: 2 3 4 1 1 2; ");
    expect_digest(DUMP_BODY "ITEM: TIMES", ":12: the last line is cut off");
}

Test(formats, bad_files_name_their_line) {
    expect_digest("", ": the trace is empty");
    expect_digest("0,a,1,2\n1,a,2,2\n", ":1: there is no header");
    expect_digest("time,x\n", ":1: there are no rows");
    expect_digest("time,x,x\n0,1,2\n", ":1: two columns are called 'x'");
    expect_digest("time,x\n0,1\n2,1\n1,1\n", ":4: time runs backwards");
    expect_digest("time,x,y\n0,1,2\n1,1", ":3: the line is cut off");
    expect_digest("time,x\n0,1\n1,1,5\n", ":3: the line has 3 fields");
    expect_digest("time,x\n0,1\nsoon,1\n", ":3: the time is not a number");
}

Test(formats, numbers_agree_with_the_c_library) {
    Dice dice = {1, 0};
    for (int i = 0; i < 2000; i++) {
        char text[64];
        int digits = (int)roll(&dice, 1, 25);
        double x = ldexp((double)roll(&dice, 1, 1L << 52), (int)roll(&dice, -250, 150));
        (void)snprintf(text, sizeof text, "%.*e", digits - 1, -x);
        TraceNumber number;
        cr_assert(trace_parse_number(&number, text));
        cr_assert(fabs(number.value / strtod(text, NULL) - 1) <= 0x1p-51, "%s", text);
        cr_assert_eq(number.digits, digits);
    }
    TraceNumber number;
    cr_assert(trace_parse_number(&number, "0.0250D+1") && number.value == 0.25);
    cr_assert(number.digits == 3 && number.decimals == 3 && number.last_digit == 0);
    cr_assert(trace_parse_number(&number, "-nan(ind)") && isnan(number.value));
    cr_assert(trace_parse_number(&number, "-Infinity") && number.value == -INFINITY);
    const char *const wrong[] = {"", "-", ".", "1e", "1.2.3", "1 2", "nano", "0x"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_expect_not(trace_parse_number(&number, wrong[i]), "%s", wrong[i]);
    char *formula = trace_number_formula("-0x1.8p-3");
    cr_assert(same_value(formula, "-3/16"));
    free(formula);
}
