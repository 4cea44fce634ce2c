/* Quantities as the report's sentences show them. */
#ifndef CAROM_STUDY_VERIFY_DIAL_H
#define CAROM_STUDY_VERIFY_DIAL_H

#include <carom/units.h>

/* The unit in which one kind of quantity is shown. */
typedef struct Dial {
    double scale;    /* how many of it make the SI unit */
    char suffix[96]; /* " in", or "" */
} Dial;

/* For the SI unit `unit`. If either is NULL, it shows bare numbers. */
Dial dial_of(const carom_units *units, const char *unit);

typedef struct Phrase {
    char chars[128];
} Phrase;

/* "2.25 in", for an SI value. As an argument, its `chars` last until the call returns. */
Phrase dial_show(const Dial *dial, double value, int digits);

/* "+2.25 in", to three digits. */
Phrase dial_show_change(const Dial *dial, double change);

#endif
