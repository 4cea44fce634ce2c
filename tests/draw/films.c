/* Films, as ffprobe and ffmpeg read them back. */
#include "image.h"
#include "stage.h"

#include "base/draft.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

/* Runs a program, and returns the path of its standard output. */
#define TOOL(folder, ...) run_tool(folder, (const char *[]){__VA_ARGS__, NULL})
static const char *run_tool(Folder *folder, const char *const *argv) {
    const char *out = folder_path(folder, "out");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out, O_WRONLY | O_CREAT | O_TRUNC,
                                     0600);
    pid_t child = 0;
    int status = -1;
    cr_assert_eq(posix_spawnp(&child, argv[0], &actions, NULL, (char *const *)argv, environ), 0,
                 "the tests need %s", argv[0]);
    posix_spawn_file_actions_destroy(&actions);
    waitpid(child, &status, 0);
    cr_assert_eq(status, 0);
    return out;
}

static const char *probe(Folder *folder, const char *film) {
    return folder_read(
        folder, TOOL(folder, "ffprobe", "-v", "error", "-count_frames", "-show_entries",
                     "stream=codec_type,width,height,nb_read_frames", "-of", "csv=p=0", film));
}

static Image frame_of(Folder *folder, const char *film, int number) {
    SCOPED(text_clear) Text select = {0};
    text_printf(&select, "select=eq(n\\,%d)", number);
    return image_read(TOOL(folder, "ffmpeg", "-nostdin", "-v", "error", "-i", film, "-vf",
                           text_string(&select), "-frames:v", "1", "-c:v", "png", "-f",
                           "image2pipe", "-"));
}

/* The ball strikes a wall at t = 2 with a speed of 4, and the other at t = 6 with a speed of 2. */
static const char *const CHANNEL = "until: 8\nrestitution: 1/2\n"
                                   "balls: [{id: a, position: [1, 2], velocity: [4, 0]}]\n"
                                   "walls:\n"
                                   "  - {id: left, through: [[0, 0], [0, 1]]}\n"
                                   "  - {id: right, through: [[10, 0], [10, 1]]}\n"
                                   "  - {id: low, through: [[0, 0], [1, 0]]}\n"
                                   "  - {id: high, through: [[0, 5], [1, 5]]}\n";

Test(films, each_kind_has_its_frames_and_its_sound) {
    FOLDER(folder);
    const char *const cases[][2] = {{"a.gif", "video,97,64,5\n"},
                                    {"a.mp4", "video,98,64,5\naudio"},
                                    {"a.webm", "video,98,64,5\naudio"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = folder_path(&folder, cases[i][0]);
        OUTCOME(run) = CAROM(CHANNEL, "render", "-", "--size", "97x64", "--duration", "1/2",
                             "--fps", "10", "-o", path);
        cr_assert_eq(run.status, 0, "%s", run.err);
        const char *streams = probe(&folder, path);
        cr_expect(strstr(streams, cases[i][1]), "%s", streams);
    }
}

Test(films, a_frame_shows_the_run_at_its_time_with_any_threads) {
    FOLDER(folder);
    const char *paths[] = {folder_path(&folder, "1.gif"), folder_path(&folder, "5.gif")};
    for (int i = 0; i < 2; i++) {
        OUTCOME(run) = CAROM(CHANNEL, "render", "-", "--size", "300", "--no-caption", "--duration",
                             "1.7", "--fps", "10", "--threads", i ? "5" : "1", "-o", paths[i]);
        cr_assert_eq(run.status, 0, "%s", run.err);
    }
    TOOL(&folder, "cmp", paths[0], paths[1]);
    /* Frame n is at t = n/2. */
    const double places[][2] = {{3, 7}, {9, 4}, {16, 3}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        SCOPED(image_free) Image image = frame_of(&folder, paths[0], (int)places[i][0]);
        Box floor = image_find(&image, THEME_LIGHT.floor, 0);
        Box ball = image_find(&image, palette_colour(0), 0);
        cr_expect_lt(vec_distance(image_locate(&ball, &floor, 10), (Vec){{places[i][1], 2, 0}}),
                     0.1);
    }
}

/* The width leaves the rows of a GIF with padding. */
Test(films, each_kind_has_the_colours_and_places_of_the_picture) {
    FOLDER(folder);
    const char *const names[] = {"a.gif", "a.mp4", "a.webm"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = folder_path(&folder, names[i]);
        OUTCOME(run) = CAROM(CHANNEL, "render", "-", "--size", "202x120", "--no-caption",
                             "--duration", "1/5", "--fps", "10", "-o", path);
        cr_assert_eq(run.status, 0, "%s", run.err);
        SCOPED(image_free) Image image = frame_of(&folder, path, 0);
        int slack = i == 0 ? 0 : 4;
        Box floor = image_find(&image, THEME_LIGHT.floor, slack);
        Box ball = image_find(&image, palette_colour(0), slack);
        cr_expect_lt(vec_distance(image_locate(&ball, &floor, 10), (Vec){{1, 2, 0}}), 0.3, "%s",
                     names[i]);
    }
}

enum { RATE = 8000 };

typedef struct Heard {
    double time, level;
} Heard;

/* Each click, by its start and its peak. */
static size_t listen_to(Heard *clicks, size_t most, Folder *folder, const char *film) {
    FILE *file = fopen(TOOL(folder, "ffmpeg", "-nostdin", "-v", "error", "-i", film, "-ar", "8000",
                            "-f", "s16le", "-"),
                       "rb");
    cr_assert(file);
    size_t count = 0;
    unsigned char bytes[2];
    for (int i = 0; fread(bytes, 2, 1, file) == 1; i++) {
        double level = abs((int16_t)(bytes[0] | bytes[1] << 8)) / 32768.0;
        double time = (double)i / RATE;
        if (level > 0.1 && count < most && (count == 0 || time > clicks[count - 1].time + 0.05))
            clicks[count++] = (Heard){time, 0};
        if (count > 0)
            clicks[count - 1].level = fmax(clicks[count - 1].level, level);
    }
    (void)fclose(file);
    return count;
}

Test(films, a_click_comes_at_each_collision_and_a_harder_one_is_louder) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.mp4");
    OUTCOME(run) = CAROM(CHANNEL, "render", "-", "--size", "64x64", "--duration", "1.7", "--fps",
                         "10", "-o", path);
    Heard clicks[3];
    cr_assert_eq(listen_to(clicks, 3, &folder, path), 2);
    cr_expect_float_eq(clicks[0].time, 0.4, 0.005);
    cr_expect_float_eq(clicks[1].time, 1.2, 0.005);
    cr_expect_gt(clicks[0].level, 1.1 * clicks[1].level);
}

/* Its beats are a flight, five collisions and a flight. */
Test(films, by_event_takes_one_impact_apart) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.mp4");
    OUTCOME(run) = CAROM(NULL, "render", "worlds/cradle.yaml", "--by-event", "--size", "400x120",
                         "--no-caption", "--duration", "1.4", "--fps", "5", "-o", path);
    Heard clicks[6];
    cr_assert_eq(listen_to(clicks, 6, &folder, path), 5);
    for (int i = 0; i < 5; i++)
        cr_expect_float_eq(clicks[i].time, 0.2 * (i + 1), 0.005);
    /* The two balls of the nth collision are ringed in ink, above their colour. */
    for (int n = 0; n < 5; n += 4) {
        SCOPED(image_free) Image image = frame_of(&folder, path, n + 1);
        Box green = image_find(&image, palette_colour(2), 12);
        double pitch = green.high[1] - green.low[1] + 3;
        for (int ball = 0; ball < 6; ball++) {
            double x = (green.low[0] + green.high[0]) / 2 + (ball - 2) * pitch;
            double darkest = 1;
            for (int above = 0; above < 6; above++)
                darkest =
                    fmin(darkest, colour_channel(image_at(&image, x, green.low[1] - above), 1));
            cr_expect_eq(darkest < 0.25, ball == n || ball == n + 1, "%d %d %g", n, ball, darkest);
        }
    }
    OUTCOME(short_film) =
        CAROM(NULL, "render", "worlds/cradle.yaml", "--by-event", "--duration", "0.1", "-o", path);
    cr_expect(short_film.status == 2 && strstr(short_film.err, "too few"));
}

static carom_render_options tiny(void) {
    carom_render_options options = carom_render_default_options();
    options.width = options.height = 200;
    options.duration = 0.5;
    return options;
}

Test(films, continuous_systems_move_under_any_file_name) {
    FOLDER(folder);
    const char *const cases[][2] = {{"worlds/double-pendulum.yaml", "-i.gif"},
                                    {"worlds/two-body.yaml", "pipe:1.gif"},
                                    {"worlds/top.yaml", "a b;$(c)'%d.gif"}};
    carom_render_options options = tiny();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        STAGE(stage, cases[i][0]);
        cr_assert_eq(chdir(folder.path), 0);
        cr_assert(carom_render(&stage.scene->subject, cases[i][1], &options, NULL, NULL));
        const char *path = folder_path(&folder, "film.gif");
        cr_assert_eq(rename(cases[i][1], path), 0);
        const char *sums = folder_read(
            &folder, TOOL(&folder, "ffmpeg", "-nostdin", "-v", "error", "-i", path, "-vf",
                          "crop=iw:ih/2,mpdecimate=hi=1:lo=1", "-f", "framecrc", "-"));
        int frames = 0;
        for (const char *line = sums; (line = strstr(line, "\n0,")); line++)
            frames++;
        cr_expect_geq(frames, 10, "%s", sums);
    }
}

static bool stop_half_way(IGNORED void *context, double share) {
    return share < 0.7;
}

Test(films, a_failure_or_an_interruption_spoils_no_file) {
    FOLDER(folder);
    STAGE(stage, CHANNEL);
    const carom_subject *subject = &stage.scene->subject;
    const char *path = folder_path(&folder, "a.mp4");
    cr_assert(draft_write(path, "old", 3, NULL));
    carom_render_options options = tiny();
    carom_ending ending;
    carom_error error;
    options.on_progress = stop_half_way;
    cr_expect_not(carom_render(subject, path, &options, &ending, &error));
    cr_expect_eq(ending.status, CAROM_INTERRUPTED);

    options.on_progress = NULL;
    setenv("PATH", folder.path, 1);
    cr_expect_not(carom_render(subject, path, &options, &ending, &error));
    cr_expect(strstr(error.message, "the package is ffmpeg"), "%s", error.message);
    cr_expect(carom_render(subject, folder_path(&folder, "a.png"), NULL, NULL, NULL));

    const char *script = "#!/bin/sh\necho no such codec >&2\nexit 1\n";
    cr_assert(draft_write(folder_path(&folder, "ffmpeg"), script, strlen(script), NULL));
    cr_assert_eq(chmod(folder_path(&folder, "ffmpeg"), 0700), 0);
    cr_expect_not(carom_render(subject, path, &options, &ending, &error));
    cr_expect(strstr(error.message, "ffmpeg failed: no such codec"), "%s", error.message);
    cr_expect_str_eq(folder_read(&folder, path), "old");
    cr_expect_eq(folder_count(&folder), 3);
}

/* The curve is a straight line, so half of the film draws half of its width. */
Test(films, a_plot_grows_with_the_run) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.gif");
    OUTCOME(run) = CAROM(CHANNEL, "plot", "-", "-y", "t", "--size", "1921x1080", "--duration", "1",
                         "--fps", "3", "-o", path);
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_expect_str_eq(probe(&folder, path), "video,1921,1080,3\n");
    double heads[3];
    for (int i = 0; i < 3; i++) {
        SCOPED(image_free) Image frame = frame_of(&folder, path, i);
        heads[i] = image_find(&frame, palette_colour(0), 8).high[0];
    }
    cr_expect_gt(heads[2] - heads[0], 1500);
    cr_expect_float_eq(heads[1], (heads[0] + heads[2]) / 2, 3);
}

/* This trace goes through the wall at t = 2, and the cross shows only from then on. */
Test(films, a_fault_is_marked_when_it_has_happened) {
    FOLDER(folder);
    const char *path = folder_path(&folder, "a.mp4");
    const char *trace = folder_path(&folder, "trace.csv");
    const char rows[] = "time,ball,x,y,vx,vy\n0,a,1,2,4,0\n1,a,5,2,4,0\n2.125,a,9.5,2,4,0\n";
    cr_assert(draft_write(trace, rows, strlen(rows), NULL));
    OUTCOME(run) = CAROM(CHANNEL, "verify", "-", trace, "--size", "400x240", "-o", path);
    cr_assert_eq(run.status, 1, "%s", run.err);
    for (int late = 0; late < 2; late++) {
        SCOPED(image_free) Image frame = frame_of(&folder, path, late ? 299 : 100);
        size_t alarming = 0;
        for (int i = 0; i < frame.width * frame.height; i++) {
            int row = i / frame.width;
            Colour pixel = image_at(&frame, i % frame.width, row);
            alarming += colour_channel(pixel, 0) > colour_channel(pixel, 2) + 0.4;
        }
        cr_expect(late ? alarming > 20 : alarming == 0);
    }
}
