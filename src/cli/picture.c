#include "picture.h"

#include "output.h"
#include "progress.h"
#include "subject.h"

#include <stdlib.h>
#include <string.h>

static bool is_pixels(long count) {
    return count >= CAROM_MIN_PIXELS && count <= CAROM_MAX_PIXELS;
}

bool read_size(int *width, int *height, const char *text) {
    if (!text)
        return true;
    char *end = NULL;
    long across = strtol(text, &end, 10);
    end += strspn(end, " ");
    size_t cross = strncmp(end, "×", strlen("×")) == 0 ? strlen("×") : *end == 'x' || *end == 'X';
    bool both = cross > 0;
    long down = both ? strtol(end + cross, &end, 10) : 0;
    if (*end || !is_pixels(across) || (both && !is_pixels(down))) {
        say("--size takes a width, or a width and a height as in 1280x720, each from %d to %d",
            CAROM_MIN_PIXELS, CAROM_MAX_PIXELS);
        return false;
    }
    *width = (int)across;
    *height = (int)down;
    return true;
}

bool read_seconds(double *seconds, const char *option, const char *formula) {
    if (!formula)
        return true;
    carom_number number = {0};
    carom_error error;
    bool read = carom_evaluate_in(&number, formula, "", 17, NULL) ||
                carom_evaluate_in(&number, formula, "s", 17, &error);
    *seconds = number.value;
    carom_number_clear(&number);
    if (!read)
        say("--%s: %s", option, error.message);
    return read;
}

bool read_duration(double *seconds, const char *formula) {
    if (!read_seconds(seconds, "duration", formula))
        return false;
    if (formula && *seconds <= 0)
        say("--duration must be positive");
    return !formula || *seconds > 0;
}

int picture_conclude(bool drawn, const char *output, const carom_error *error) {
    bool interrupted = !drawn && !progress_report(NULL, 1);
    return subject_conclude(
        drawn, output, &(carom_ending){interrupted ? CAROM_INTERRUPTED : CAROM_DONE, ""}, error);
}

bool study_picture_prepare(StudyPicture *picture, bool may_be_film) {
    carom_render_options *options = &picture->options;
    carom_error error;
    *options = carom_render_default_options();
    options->dark = picture->dark;
    options->on_progress = progress_report;
    if (picture->path && !carom_picture_check(picture->path, may_be_film, &error))
        say("%s", error.message);
    else
        return read_size(&options->width, &options->height, picture->size);
    return false;
}

int study_status(int status, int of_picture) {
    return of_picture == EXIT_BAD_INPUT || status == EXIT_DONE ? of_picture : status;
}
