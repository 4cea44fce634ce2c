/* The library in a host that has chosen Turkish, which has a decimal comma and a dotless small I.
 */
#include "draw/folder.h"
#include "verify/scratch.h"

#include <locale.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool run_tool(const char *const *argv) {
    pid_t child = fork();
    if (child == 0) {
        execvp(argv[0], (char *const *)argv);
        _exit(127);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

static const char world_text[] = "LAW: SYMMETRIC\nRESTITUTION: 0.75\nuntil: 2.5\nballs:\n"
                                 "- {ID: a, POSITION: [0.25, 0], VELOCITY: [1.5, 0]}\n"
                                 "- {ID: b, POSITION: [SIN(0) + 3.5, 0.5], MASS: .INF}\n";

/* It has the first ball pass through the second. */
static const char trace_text[] = "TIME,ID,x,y,vx,vy\n0,a,0x1.0p-2,0,1.5,0\n0,b,3.5,0.5,0,0\n"
                                 "4.5,a,7,0,1.5,0\n4.5,b,3.5,0.5,0,0\n"
                                 "5.5,a,INF,0,1.5,0\n5.5,b,3.5,0.5,0,0\n";

static void add_verification(Text *all, const carom_document *document) {
    SCRATCH(trace) = scratch_of(trace_text);
    carom_error error;
    carom_verify_options options = carom_verify_default_options();
    carom_verification *found = carom_verify(document, trace.path, &options, &error);
    cr_assert(found, "%s", error.message);
    cr_assert(found->fault_count == 2 && found->faults[0].kind == CAROM_FAULT_MISSED_COLLISION);
    text_printf(all, "%s\n%s\n%s\n", found->summary, found->faults[0].what, found->extract);
    carom_verification_free(found);
}

static void add_pictures(Text *all, Folder *folder, const carom_subject *subject) {
    carom_error error;
    carom_render_options look = carom_render_default_options();
    carom_plot_options plot = carom_plot_default_options();
    const char *page = folder_path(folder, "run.html");
    const char *still = folder_path(folder, "run.svg");
    cr_assert(carom_render(subject, page, &look, NULL, &error), "%s", error.message);
    text_add(all, folder_read(folder, page));
    for (int kind = 0; CAROM_HAS_CAIRO && kind < 2; kind++) {
        cr_assert(kind ? carom_plot(subject, still, &plot, NULL, &error)
                       : carom_render(subject, still, &look, NULL, &error),
                  "%s", error.message);
        const char *svg = folder_read(folder, still);
        const char *numbered = strstr(svg, "id=\"surface"); /* by Cairo, one after another */
        text_add(all, numbered ? strchr(numbered, '>') : svg);
    }
}

/* All that the library writes of one world. */
static char *write_everything(Folder *folder) {
    Text all = {0};
    carom_error error;
    carom_document *document = carom_document_parse(world_text, strlen(world_text), "w", &error);
    carom_world *world = document ? carom_world_new(document, &error) : NULL;
    cr_assert(world, "%s", error.message);
    carom_run_options options = carom_run_default_options(world);
    for (int bits = 0; bits <= 53; bits += 53) {
        options.bits = bits;
        carom_run *run = carom_run_new(world, &options, &error);
        SCOPED(carom_number_clear) carom_number x = {0};
        cr_assert(carom_run_advance(run) == CAROM_DONE && carom_run_position(run, 0, 0, &x));
        text_printf(&all, "%s\n", x.decimal);
        carom_run_free(run);
    }
    options.bits = 0;
    add_verification(&all, document);
    add_pictures(&all, folder, &(carom_subject){.world = world, .run = &options});
    carom_world_free(world);
    carom_document_free(document);
    return text_take(&all);
}

Test(locale, changes_nothing_that_is_read_or_written) {
    FOLDER(folder);
    char *plain = write_everything(&folder);
    const char *built = folder_path(&folder, "tr_TR");
    bool have =
        run_tool((const char *[]){"localedef", "-f", "ISO-8859-9", "-i", "tr_TR", built, NULL}) &&
        setenv("LOCPATH", folder.path, 1) == 0 && setlocale(LC_ALL, "tr_TR");
    run_tool((const char *[]){"rm", "-rf", built, NULL});
    if (have) {
        char *turkish = write_everything(&folder);
        cr_expect(*localeconv()->decimal_point == ',', "the host's locale must be left as it was");
        cr_expect(strcmp(plain, turkish) == 0, "%.2000s\n%.2000s", plain, turkish);
        free(turkish);
        (void)setlocale(LC_ALL, "C");
    }
    free(plain);
    if (!have)
        cr_skip_test("localedef could not build a Turkish locale");
}
