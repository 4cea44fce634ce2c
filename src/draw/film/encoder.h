/* ffmpeg, as a child process that reads frames from a pipe. No shell is involved, and the only word
 * of its command line that a user chooses follows "file:", so it is never an option or a protocol.
 */
#ifndef CAROM_DRAW_FILM_ENCODER_H
#define CAROM_DRAW_FILM_ENCODER_H

#include "base/draft.h"
#include "draw/format.h"
#include "draw/palette.h"

#include <signal.h>
#include <sys/types.h>

enum { SOUND_RATE = 48000, GIF_COLOURS = 256 };

typedef struct Encoding {
    Format format;
    int width, height, fps;
    /* NULL, or from its present position one channel of 16-bit samples, the low byte first. */
    FILE *sound;
    Colour swatches[GIF_COLOURS]; /* of a GIF */
} Encoding;

/* ffmpeg guesses whether rows of pal8 are padded to whole words, so they always are. */
static inline int gif_stride(const Encoding *encoding) {
    return (encoding->width + 3) / 4 * 4;
}

typedef struct Encoder {
    const Encoding *encoding;
    Draft draft;
    pid_t child;
    int pipe;
    FILE *complaints; /* its standard error */
    sigset_t mask;    /* that this thread had */
} Encoder;

/* One thread makes all three calls. SIGPIPE is blocked in it meanwhile. */
bool encoder_open(Encoder *encoder, const char *path, const Encoding *encoding, carom_error *error);

/* The bytes of a negative. False if ffmpeg has gone. */
bool encoder_feed(Encoder *encoder, const unsigned char *bytes, size_t length);

/* Puts the film in its place if `whole` is set and ffmpeg succeeds. */
bool encoder_close(Encoder *encoder, bool whole, carom_error *error);

#endif
