/* A fault, as it is about to be reported. */
#ifndef CAROM_STUDY_VERIFY_CHARGE_H
#define CAROM_STUDY_VERIFY_CHARGE_H

#include "study/verify/departure.h"

typedef struct Charge {
    carom_fault_kind kind;
    Indices objects; /* balls and pieces, which may repeat */
    Contact first;   /* that was added */
    Text what;
} Charge;

void charge_add_contact(Charge *charge, Contact contact);

/* Adds it to the inquiry, and clears it. */
void charge_file(Charge *charge, Interval *interval);

/* Each of these sets the kind, names the objects and says what happened. */
void charge_missed(Charge *charge, const Interval *interval, const Meeting *meeting);
void charge_kink(Charge *charge, Interval *interval, const Departure *departure);
void charge_paddle(Charge *charge, const Interval *interval, uint32_t paddle);
void charge_spin(Charge *charge, const Interval *interval);
void charge_drift(Charge *charge, const Interval *interval, uint32_t ball);
void charge_overlap(Charge *charge, const Interval *interval, Contact contact);

/* Whether a kink is the bounce that was due: with the normal of its own time, or the right one. */
bool is_due_bounce(const Interval *interval, const Departure *departure);

/* Writes "'a' should be at ... with the velocity ..., and is at ...". */
void charge_describe_stray(Charge *charge, const Interval *interval, uint32_t ball);

#endif
