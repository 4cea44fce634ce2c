#include "study/verify/dial.h"

#include "base/c_locale.h"

#include <stdio.h>

Dial dial_of(const carom_units *units, const char *unit) {
    Dial dial = {.scale = 1};
    char *label = units && unit ? carom_units_label(units, unit) : NULL;
    if (label && *label) {
        bool bracketed = *label == '1' || *label == '(';
        dial.scale = carom_units_scale(units, unit);
        c_snprintf(dial.suffix, sizeof dial.suffix, bracketed ? " [%s]" : " %s", label);
    }
    carom_free(label);
    return dial;
}

Phrase dial_show(const Dial *dial, double value, int digits) {
    Phrase phrase;
    c_snprintf(phrase.chars, sizeof phrase.chars, "%.*g%s", digits, value * dial->scale,
               dial->suffix);
    return phrase;
}

Phrase dial_show_change(const Dial *dial, double change) {
    Phrase phrase;
    c_snprintf(phrase.chars, sizeof phrase.chars, "%+.3g%s", change * dial->scale, dial->suffix);
    return phrase;
}
