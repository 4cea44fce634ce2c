/* The results of cases, as doubles. */
#ifndef CAROM_STUDY_CASES_READING_H
#define CAROM_STUDY_CASES_READING_H

#include "study/cases/cases.h"

/* Its value at a point of its case, right to the last place. NaN if it has none. */
double reading_value(const Reading *reading, const Exact *point);

#endif
