/* ffmpeg, as a child process that reads frames from a pipe. No shell is involved, and the only word
 * of its command line that a user chooses follows "file:", so it is never an option or a protocol.
 */
#ifndef CAROM_DRAW_FILM_ENCODER_H
#define CAROM_DRAW_FILM_ENCODER_H

#include "draw/draft.h"
#include "draw/format.h"

#include <signal.h>
#include <sys/types.h>

enum { SOUND_RATE = 48000, GIF_COLOURS = 256 };

typedef struct Encoding {
    Format format;
    int width, height, fps;
    /* From its present position. For a GIF, its colours, as pixels. Otherwise NULL, or the sound:
     * one channel of 16-bit samples, the low byte first. */
    FILE *extra;
} Encoding;

typedef struct Encoder {
    Draft draft;
    pid_t child;
    int pipe;
    FILE *complaints; /* its standard error */
    sigset_t mask;    /* that this thread had */
} Encoder;

/* One thread makes all three calls. SIGPIPE is blocked in it meanwhile. */
bool encoder_open(Encoder *encoder, const char *path, const Encoding *encoding, carom_error *error);

/* A frame in CAIRO_FORMAT_RGB24. False if ffmpeg has gone. */
bool encoder_feed(Encoder *encoder, const unsigned char *pixels, size_t length);

/* Puts the film in its place if `whole` is set and ffmpeg succeeds. */
bool encoder_close(Encoder *encoder, bool whole, carom_error *error);

#endif
