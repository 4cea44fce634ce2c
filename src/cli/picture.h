/* The options of a picture's size and a film's length, as several commands have them. */
#ifndef CAROM_CLI_PICTURE_H
#define CAROM_CLI_PICTURE_H

#include <carom/carom.h>

#include "arguments.h"

/* Each leaves its result as it is if the text is NULL. It says why and returns false if it can't
 * read it. A size with no height sets that to 0. */
bool read_size(int *width, int *height, const char *text);
bool read_duration(double *seconds, const char *formula);
/* Any length of time, which is in seconds if it has no unit. */
bool read_seconds(double *seconds, const char *option, const char *formula);

/* subject_conclude, for a picture that has no run of its own. */
int picture_conclude(bool drawn, const char *output, const carom_error *error);

/* The picture that a study may draw beside its report. All zero is none. */
typedef struct StudyPicture {
    const char *path, *size;
    bool dark;
    carom_render_options options; /* set by study_picture_prepare */
} StudyPicture;

/* Rows for a table of options. `help` says what -o draws. */
#define STUDY_PICTURE_OPTIONS(picture, help)                                         \
    {"output", 'o', "FILE", help, .text = &(picture)->path, .heading = "A picture"}, \
        {"size", 0, "WxH", "in pixels, or only W", .text = &(picture)->size}, {      \
        "dark", 0, NULL, "draw on a dark ground", .flag = &(picture)->dark           \
    }

/* Before the study: says why and returns false if the picture could not be written. */
bool study_picture_prepare(StudyPicture *picture, bool may_be_film);

/* The exit status of a study that has also drawn a picture, given that of picture_conclude. */
int study_status(int status, int of_picture);

#endif
