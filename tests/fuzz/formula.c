/* Formulas, with units. A closed form must read back as the value that it stands for. */
#include "fuzz.h"

#include <math.h>

enum { DIGITS = 20 };

static void read_back(const carom_number *number) {
    carom_number again;
    carom_error error;
    if (!carom_evaluate(&again, number->exact, DIGITS, &error))
        fuzz_require(false, "a closed form reads back", error.message);
    fuzz_require(again.value == number->value ||
                     fabs(again.value - number->value) <= 1e-12 * fabs(number->value) + 1e-59,
                 "a closed form keeps its value", number->exact);
    carom_number_clear(&again);
}

void fuzz_formula(const char *bytes, size_t length) {
    char *text = memory_copy_text(bytes, length);
    carom_number number;
    carom_error error = {0};
    if (carom_evaluate(&number, text, DIGITS, &error)) {
        if (number.exact)
            read_back(&number);
        carom_number_clear(&number);
    } else {
        fuzz_check_refusal(&error);
    }
    free(text);
}
