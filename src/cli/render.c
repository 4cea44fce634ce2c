/* `carom render`: a picture, a film or a page of a run. */
#include "commands.h"
#include "output.h"
#include "picture.h"
#include "progress.h"
#include "subject.h"

#include <string.h>

typedef struct RenderArguments {
    RunArguments run;
    const char *output;
    const char *size;
    Strings camera;
    const char *duration;
    int64_t fps, threads;
    bool no_trails, no_caption, no_sound;
    carom_render_options options;
} RenderArguments;

static bool read_arguments(RenderArguments *a, int argc, char **argv, int *status) {
    carom_render_options *o = &a->options;
    const Option options[] = {
        {"output", 'o', "FILE", "ending in .png, .svg, .pdf, .gif, .mp4, .webm or .html",
         .text = &a->output, .heading = "The picture"},
        {"size", 0, "WxH", "in pixels, or only W (default: to suit the world; 1280x720 for video)",
         .text = &a->size},
        {"paths", 0, NULL, "draw every path from the start", .flag = &o->paths},
        {"arrows", 0, NULL, "draw the velocities", .flag = &o->arrows},
        {"labels", 0, NULL, "write the names", .flag = &o->labels},
        {"no-trails", 0, NULL, "leave out the trails", .flag = &a->no_trails},
        {"no-caption", 0, NULL, "leave out the title, the time and the scale",
         .flag = &a->no_caption},
        {"dark", 0, NULL, "draw on a dark ground", .flag = &o->dark},
        {"camera", 0, "AZ,EL", "in 3D: degrees round the vertical, and above the horizon",
         .list = &a->camera},

        {"duration", 0, "S", "the film's length in seconds (default 10)", .text = &a->duration,
         .heading = "Films"},
        {"fps", 0, "N", "frames a second (default 30; 25 for a GIF)", .count = &a->fps, .least = 1,
         .most = CAROM_MAX_FPS},
        {"by-event", 0, NULL, "stop at each collision in turn", .flag = &o->by_event},
        {"no-sound", 0, NULL, "leave out the clicks", .flag = &a->no_sound},
        threads_option(&a->threads),
        SUBJECT_OPTIONS(&a->run),
    };
    Usage usage = {"carom render", "WORLD -o FILE",
                   "Runs a world, and draws its end as a picture, or all of it as a film or as a\n"
                   "page for a browser. FILE's ending says which.",
                   options, sizeof options / sizeof options[0]};
    return arguments_read(&usage, argc, argv, &a->run.world, status);
}

/* A bare number is in degrees. */
static bool read_degrees(double *degrees, const char *formula) {
    bool has_unit = strstr(formula, "°") || strstr(formula, "º") || strstr(formula, "˚") ||
                    strstr(formula, "deg") || strstr(formula, "rad");
    carom_number angle = {0};
    bool sound = carom_evaluate_in(&angle, formula, has_unit ? "deg" : "", 17, NULL);
    *degrees = angle.value;
    carom_number_clear(&angle);
    return sound;
}

static bool read_camera(carom_render_options *options, const Strings *angles) {
    bool plain = angles->count == 2 && read_degrees(&options->azimuth, angles->items[0]) &&
                 read_degrees(&options->elevation, angles->items[1]);
    if (!plain)
        say("--camera takes two numbers of degrees, as in 30,20");
    return plain;
}

static bool settle_options(RenderArguments *a) {
    carom_render_options *options = &a->options;
    options->trails = !a->no_trails;
    options->caption = !a->no_caption;
    options->sound = !a->no_sound;
    options->fps = (int)a->fps;
    options->threads = (int)a->threads;
    options->on_progress = progress_report;
    if (!a->output) {
        say("carom render needs -o FILE; see 'carom render --help'");
        return false;
    }
    return read_duration(&options->duration, a->duration) &&
           read_size(&options->width, &options->height, a->size) &&
           (a->camera.count == 0 || read_camera(options, &a->camera));
}

static int render(RenderArguments *a) {
    Subject subject = {0};
    int status = EXIT_BAD_INPUT;
    if (settle_options(a) && subject_open(&subject, &a->run)) {
        carom_ending ending;
        carom_error error;
        progress_begin();
        bool drawn = carom_render(&subject.it, a->output, &a->options, &ending, &error);
        status = subject_conclude(drawn, a->output, &ending, &error);
    }
    subject_close(&subject);
    return status;
}

int command_render(int argc, char **argv) {
    RenderArguments arguments = {.run = run_arguments_default(),
                                 .options = carom_render_default_options()};
    int status = EXIT_DONE;
    if (read_arguments(&arguments, argc, argv, &status))
        status = render(&arguments);
    run_arguments_clear(&arguments.run);
    strings_clear(&arguments.camera);
    return status;
}
