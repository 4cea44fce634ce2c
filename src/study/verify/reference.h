/* The global check of a world of balls: the trace beside the exact run, until they have parted. */
#ifndef CAROM_STUDY_VERIFY_REFERENCE_H
#define CAROM_STUDY_VERIFY_REFERENCE_H

#include <carom/run.h>

#include "study/verify/interval.h"

typedef struct Reference {
    Inquiry *inquiry;
    const Stage *stage;
    carom_run *run; /* NULL once the comparison is over */
    Snapshot exact;
    double fastest; /* any ball so far */
    bool collided;  /* in the exact run, or perhaps in the trace */
} Reference;

void reference_init(Reference *reference, Inquiry *inquiry, const Stage *stage);
void reference_clear(Reference *reference);

/* Compares the end of an interval that has been concluded. */
void reference_compare(Reference *reference, Interval *interval);

#endif
