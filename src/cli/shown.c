#include "shown.h"

#include "output.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

Option units_option(const char **list) {
    return (Option){"units", 0, "U1,U2,...", "show tables in these units, such as in,mph,oz",
                    .text = list};
}

bool read_units(carom_units **units, const char *list, bool world_has_units) {
    carom_error error;
    *units = world_has_units ? carom_units_new(list, &error) : NULL;
    if (*units || (!list && !world_has_units))
        return true;
    say("--units: %s", world_has_units ? error.message : "the world has no units to convert");
    return false;
}

/* NULL if there is nothing to show. */
static char *label_of(const carom_units *units, const char *unit) {
    char *label = units && unit ? carom_units_label(units, unit) : NULL;
    if (label && *label)
        return label;
    carom_free(label);
    return NULL;
}

char *heading_with_unit(const char *name, const carom_units *units, const char *unit) {
    char *label = label_of(units, unit);
    char *heading = label ? formatted("%s (%s)", name, label) : formatted("%s", name);
    carom_free(label);
    return heading;
}

static bool has_form(const char *formula, const char *form) {
    carom_number number = {0};
    bool same = carom_evaluate(&number, formula, 1, NULL) && number.exact &&
                strcmp(number.exact, form) == 0;
    carom_number_clear(&number);
    return same;
}

char *value_for_people(const carom_number *number, const carom_units *units) {
    const char *decimal = number->decimal;
    const char *exponent = decimal + strcspn(decimal, "e");
    /* Only a decimal with zeros to spare is worth evaluating. */
    if (!units || !number->exact || exponent[-1] != '0' || !strchr(decimal, '.') ||
        !has_form(decimal, number->exact))
        return formatted("%s", number_for_people(number));
    const char *end = exponent;
    while (end[-1] == '0')
        end--;
    end -= end[-1] == '.';
    return formatted("%.*s%s", (int)(end - decimal), decimal, exponent);
}

/* The text reads back as a formula: a sum is bracketed, and so is a unit such as 1/s. */
char *value_with_unit(char *value, const carom_units *units, const char *unit) {
    char *label = label_of(units, unit);
    if (!label)
        return value;
    bool sum = strchr(value, ' ') != NULL;
    bool bracketed = *label == '1' || *label == '(';
    char *text = formatted("%s%s%s %s%s%s", sum ? "(" : "", value, sum ? ")" : "",
                           bracketed ? "[" : "", label, bracketed ? "]" : "");
    carom_free(label);
    free(value);
    return text;
}
