/* Any one run of a sampling, for making it again. */
#ifndef CAROM_STUDY_SAMPLE_COURSE_H
#define CAROM_STUDY_SAMPLE_COURSE_H

#include <carom/sample.h>

#include "study/branch.h"

/* The course of a run, which lasts until the next call. False if it has no sound start. */
bool sampling_course(Course *course, int64_t *redrawn, carom_sampling *sampling, int64_t run,
                     carom_error *error);

#endif
