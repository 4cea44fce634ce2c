#include "draw/page/json.h"

#include "base/c_locale.h"
#include "base/memory.h"
#include "draw/lettering.h"
#include "world/write.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The C library writes the decimal mark of the program's locale, which JSON does not allow. */
void json_add_double(Text *json, const char *before, double value, int digits) {
    char number[48];
    text_add(json, before);
    if (!isfinite(value)) {
        text_add(json, "null");
        return;
    }
    c_snprintf(number, sizeof number, "%.*g", digits, value);
    size_t whole = strspn(number, "0123456789+-e");
    text_add_bytes(json, number, whole);
    if (number[whole])
        text_printf(json, ".%s", number + whole + strcspn(number + whole, "0123456789"));
}

void json_add_doubles(Text *json, const char *before, const double *values, size_t count,
                      int digits) {
    text_printf(json, "%s[", before);
    for (size_t i = 0; i < count; i++)
        json_add_double(json, i ? "," : "", values[i], digits);
    text_add(json, "]");
}

void json_add_flag(Text *json, const char *before, bool flag) {
    text_printf(json, "%s%s", before, flag ? "true" : "false");
}

void json_add_string(Text *json, const char *before, const char *string) {
    SCOPED(text_clear) Text shown = {0};
    lettering_add(&shown, string);
    text_add(json, before);
    text_add_quoted(json, text_string(&shown));
}
