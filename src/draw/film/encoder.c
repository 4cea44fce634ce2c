/* For F_SETPIPE_SZ. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "draw/film/encoder.h"

#include "base/memory.h"
#include "base/text.h"
#include "draw/film/film.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* As negative.c makes them. */
#define VIDEO_COLOURS                                                                   \
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv " \
    "-chroma_sample_location center "

/* What a codec writes depends on its number of threads, so that is fixed. */
enum { SOUND_INPUT = 3, CODEC_THREADS = 4 };

/* With the usual 64 KiB, the two programs would take turns many times in each frame. */
enum { PIPE_BYTES = 1 << 20 };

#ifndef __GLIBC__
extern char **environ;
#endif

static bool say_missing(const char *path, carom_error *error) {
    return error_set(error,
                     "%.800s: a film needs the program ffmpeg, which was not found; install it "
                     "(the package is ffmpeg on Debian)",
                     path);
}

bool film_check(const char *path, carom_error *error) {
    const char *folders = getenv("PATH");
    for (const char *next = folders; next;
         next = strchr(next, ':') ? strchr(next, ':') + 1 : NULL) {
        SCOPED(text_clear) Text program = {0};
        int length = (int)strcspn(next, ":");
        text_printf(&program, "%.*s%sffmpeg", length, next, length ? "/" : "");
        if (access(text_string(&program), X_OK) == 0)
            return true;
    }
    return !folders || say_missing(path, error);
}

/* The codecs are ffmpeg's own choice for each container, so that any build of it will do. Its
 * memory grows with its threads, and with the frames that it looks ahead to. */
static void write_options(Text *out, const Encoding *e) {
    bool gif = e->format == FORMAT_GIF;
    text_printf(out,
                "ffmpeg -nostdin -v error -y -thread_queue_size 4 -f rawvideo -pixel_format %s "
                "-video_size %dx%d "
                "-framerate %d %s-i pipe:0 ",
                gif ? "pal8" : "yuv420p", gif ? gif_stride(e) : e->width, e->height, e->fps,
                gif ? "" : VIDEO_COLOURS);
    if (gif)
        text_printf(out, "-vf crop=%d:%d:0:0 -f gif", e->width, e->height);
    if (e->sound)
        text_printf(out, "-f s16le -ar %d -ac 1 -i pipe:%d ", SOUND_RATE, SOUND_INPUT);
    if (e->format == FORMAT_MP4)
        text_add(out, VIDEO_COLOURS
                 "-preset veryfast -rc-lookahead 3 -bf 1 -crf 20 -movflags +faststart -f mp4");
    if (e->format == FORMAT_WEBM)
        text_add(out, VIDEO_COLOURS
                 "-deadline realtime -cpu-used 8 -lag-in-frames 0 -crf 28 -b:v 0 -f webm");
    text_printf(out, " -threads %d -fflags +bitexact", CODEC_THREADS);
}

/* Returns 0, or the number of the error. */
static int spawn(Encoder *encoder, const Encoding *encoding, int input) {
    SCOPED(text_clear) Text options = {0};
    SCOPED(text_clear) Text output = {0};
    write_options(&options, encoding);
    text_printf(&output, "file:%s", encoder->draft.temporary);
    LIST(char *) words = {0};
    char *rest = NULL;
    for (char *word = strtok_r(options.chars, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        LIST_PUSH(words, word);
    LIST_PUSH(words, output.chars);
    LIST_PUSH(words, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(encoder->complaints), STDERR_FILENO);
    if (encoding->sound)
        posix_spawn_file_actions_adddup2(&actions, fileno(encoding->sound), SOUND_INPUT);
    int failure = posix_spawnp(&encoder->child, "ffmpeg", &actions, NULL, words.items, environ);
    posix_spawn_file_actions_destroy(&actions);
    free(words.items);
    return failure;
}

static sigset_t broken_pipes(void) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGPIPE);
    return set;
}

static int start(Encoder *encoder, const Encoding *encoding) {
    int ends[2];
    encoder->complaints = tmpfile();
    if (!encoder->complaints || pipe(ends) != 0)
        return errno;
    for (int i = 0; i < 2; i++)
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
#ifdef F_SETPIPE_SZ
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BYTES);
#endif
    int failure = spawn(encoder, encoding, ends[0]);
    close(ends[0]);
    encoder->pipe = ends[1];
    if (failure)
        close(ends[1]);
    return failure;
}

bool encoder_open(Encoder *encoder, const char *path, const Encoding *encoding,
                  carom_error *error) {
    *encoder = (Encoder){.encoding = encoding};
    if (!draft_open(&encoder->draft, path, error))
        return false;
    int failure = start(encoder, encoding);
    if (!failure) {
        sigset_t blocked = broken_pipes();
        pthread_sigmask(SIG_BLOCK, &blocked, &encoder->mask);
        return true;
    }
    if (encoder->complaints)
        (void)fclose(encoder->complaints);
    draft_discard(&encoder->draft);
    return error_set(error, "%.800s: can't start ffmpeg: %s", path, strerror(failure));
}

bool encoder_feed(Encoder *encoder, const unsigned char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(encoder->pipe, bytes, length);
        if (written < 0 && errno != EINTR)
            return false;
        bytes += written > 0 ? written : 0;
        length -= written > 0 ? (size_t)written : 0;
    }
    return true;
}

/* A SIGPIPE that a failed write has left pending would end the program. */
static void restore_signals(const Encoder *encoder) {
    sigset_t pending;
    sigset_t blocked = broken_pipes();
    int taken = 0;
    if (sigpending(&pending) == 0 && sigismember(&pending, SIGPIPE))
        sigwait(&blocked, &taken);
    pthread_sigmask(SIG_SETMASK, &encoder->mask, NULL);
}

static bool complain(Encoder *encoder, carom_error *error) {
    char line[400] = "";
    rewind(encoder->complaints);
    if (fgets(line, sizeof line, encoder->complaints))
        line[strcspn(line, "\r\n")] = '\0';
    return error_set(error, "%.500s: ffmpeg failed%s%s", encoder->draft.path, *line ? ": " : "",
                     line);
}

bool encoder_close(Encoder *encoder, bool whole, carom_error *error) {
    if (!whole)
        kill(encoder->child, SIGKILL);
    close(encoder->pipe);
    int status = -1;
    while (waitpid(encoder->child, &status, 0) < 0 && errno == EINTR)
        continue;
    restore_signals(encoder);
    bool written =
        whole && status == 0 ? draft_commit(&encoder->draft, error) : complain(encoder, error);
    (void)fclose(encoder->complaints);
    draft_discard(&encoder->draft);
    return written;
}
