/* Traces as spreadsheets save them, and as programs print them in other countries. */
#include "verify/scratch.h"

#include "world/trace.h"

#include <string.h>

/* Each row as "time id x; ", or else the message from its line number on. */
static void expect_rows(const char *bytes, const char *wanted) {
    SCRATCH(file) = scratch_of(bytes);
    carom_error error;
    Trace *trace = trace_open(file.path, &error);
    const TraceFrame *frame = NULL;
    SCOPED(text_clear) Text text = {0};
    bool sound = trace;
    while (sound && (sound = trace_next(&frame, trace, &error)) && frame) {
        const int *roles = trace_layout(trace)->roles;
        for (size_t row = 0; row < frame->row_count; row++) {
            const char *id = trace_cell(frame, row, roles[TRACE_ID]);
            const char *x = trace_cell(frame, row, roles[TRACE_X]);
            text_printf(&text, "%s %s %s; ", frame->time, id ? id : "none", x ? x : "none");
        }
    }
    trace_close(trace);
    const char *got = sound ? text_string(&text) : error.message + strlen(file.path);
    cr_expect(strncmp(got, wanted, strlen(wanted)) == 0, "%s\ngave '%s'", bytes, got);
}

Test(traces, each_spelling_gives_the_same_numbers) {
    static const char *const files[] = {
        "time,ball,x\n0.5,é,-1234.5\n",
        "time;ball;x\n0,5;é;-1.234,5\n",
        "time;ball;x\n0,5;é;−1\u202f234,5\u00a0\n",
        "time;ball;x\n0.5;é;-1’234.5\n",
        "time,ball,x\n\"0,5\",é,\"-1234,5\"\n",
        "time,ball,x\n0.5,é,\"–1,234.5\"\n",
        "Essai n\xb0 3\r\ntime;ball;x\r\n0,5;\xe9;-1\240234,5\r\n\x1a",
        "sep=:\ntime:ball:x\n0.5:é:-1234.5\n",
        "Time step;0,01;\nBalls;1;\n;;\ntime;ball;x\ns;;m\n0,5;é;-1234,5\n;;\n",
        "Time series of one ball\nRun 3\ntime,ball,x\n0.5,é,-1234.5\n",
        "#,time,ball,x,note\n1,0.5,é,-1234.5,\"two\n\nlines\"\n\ufeff#,time,ball,x,note\n",
        "1\nProperties=ball:S:1:pos:R:3 TIME=0,5\n\n%C3%A9\t-1234,5 0 0\n",
        "item:\ttime\n0,5\n\nItem: Number  of Atoms\n1\n ITEM: ATOMS ID X\né -1234,5\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_rows(files[i], "0.5 é -1234.5; ");
}

Test(traces, three_places_after_a_mark_need_other_numbers_to_tell) {
    expect_rows("time;ball;x\n0;a;1,234\n", "0 a 1.234; ");
    expect_rows("time,ball,x\n0,a,1.234\n", "0 a 1.234; ");
    expect_rows("time\tball\tx\n0\ta\t1,234\n1\ta\t0,250\n", "0 a 1.234; 1 a 0.250; ");
    expect_rows("time;ball;x\n0;a;1.234\n1;a;2.5\n", "0 a 1.234; 1 a 2.5; ");
    expect_rows("time;ball;x\n0;a;1.234.567\n", "0 a 1234567; ");
    expect_rows("time\tball\tx\n0\ta\t1,234\n",
                ":2: the comma in '1,234' may mark decimals or thousands, and no other");
    expect_rows("time;ball;x\n0;a;1.234\n", ":2: the point in '1.234' may");
    expect_rows("time;ball;x\n0;a;1.234\n0,5;a;7\n",
                ":2: the point in '1.234' may mark decimals or thousands, as line 3 has '0,5'");
    expect_rows("time,ball,x\n0.5,a,\"1,234\"\n", ":2: the comma in '1,234' may");
    expect_rows("time,ball,x\n0,a,1,5\n",
                ":2: the line has 4 fields, and line 1 names 3; if decimals");
    expect_rows("PK\3\4", ": it is a workbook");
}

Test(traces, a_first_row_is_never_taken_for_a_title) {
    expect_rows("time,ball,x\n#DIV/0!,a,#N/A\n1,a,2\n", ":2: the time is not a number");
    expect_rows("ball;time;x\n#1;0;5;\n#2;0;6;\n", "0 #1 5; 0 #2 6; ");
    expect_rows("ball,time,x\n\"a\nb\",0,5\n", "0 a\nb 5; ");
}

Test(traces, a_new_world_waits_for_the_mark_to_be_settled) {
    OUTCOME(settled) =
        CAROM("time\tx\ty\n0\t1,234\t0\n1\t2\t0\n2\t2\t0\n3\t0,5\t0\n", "new", "from-trace", "-");
    cr_expect(strstr(settled.out, "[1.234, 0]"), "%s", settled.err);
    OUTCOME(grouped) =
        CAROM("time\tx\ty\n0\t1,234\t0\n1\t2\t0\n2\t2\t0\n3\t0.5\t0\n", "new", "from-trace", "-");
    cr_expect(grouped.status == 2 && strstr(grouped.err, "line 5 has '0.5'"), "%s", grouped.err);
}

Test(traces, nothing_is_assumed_in_silence) {
    static const char plain[] = "balls: [{id: é, position: [0, 0]}]";
    static const char metric[] = "balls: [{id: é, position: [0, 0], radius: 1 cm}]";
    static const struct {
        const char *world, *trace;
        int status;
        const char *said;
    } rows[] = {
        {plain, "time,ball,x,y\n0,e\u0301,0,0\n1,\xe9,0,0\n", 0, "agrees"},
        {plain, "time,ball,x,y\n0,\xe8,0,0\n", 2, "read as Windows-1252"},
        {plain, "time,ball,x,y,X\n0,é,0,0,1\n", 2, "'x' and 'X' mean the same"},
        {plain, "time (ms),ball,x,y\n0,é,0,0\n1,é,0,0\n", 0, "'time (ms)' was taken to be"},
        {metric, "time (ms),ball,x,y\n0,é,0,0\n1,é,0,0\n", 2, "'time (ms)' must be in SI"},
        {metric, "time (s),ball,x [m],y\n0,é,0,0\n1,é,0,0\n", 0, "agrees"},
        {"coordinates: [θ]\nlagrangian: θ′²/2\nstart: {θ: 0, θ’: ½}",
         "time;θ;θ’\n0;0;0,5\n1;0,5;0,5\n", 0, "agrees"},
        {"coordinates: [a]\nlagrangian: a'^2\nstart: {a: 0, a': 0}", "time,A\n0,0\n", 2,
         "letter case matters"},
        {"coordinates: [a]\nlagrangian: a'^2\nstart: {a: 0, a': 2}", "TIME,A,A'\n0,0,2\n1,2,2\n", 0,
         "agrees"},
        {"coordinates: [r, R]\nlagrangian: r'^2 + R'^2\nstart: {r: 0, r': 0, R: 1, R': 0}",
         "TIME,R\n0,1\n", 2, "letter case matters"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        SCRATCH(world) = scratch_of(rows[i].world);
        OUTCOME(outcome) = CAROM(rows[i].trace, "verify", world.path, "-");
        cr_expect(outcome.status == rows[i].status &&
                      strstr(outcome.status ? outcome.err : outcome.out, rows[i].said),
                  "%s%s%s", rows[i].trace, outcome.out, outcome.err);
    }
}
