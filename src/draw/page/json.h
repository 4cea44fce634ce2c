/* Values in JSON. Each function adds `before`, and then its value. */
#ifndef CAROM_DRAW_PAGE_JSON_H
#define CAROM_DRAW_PAGE_JSON_H

#include "base/text.h"

/* To so many significant digits, or null if it is not finite. */
void json_add_double(Text *json, const char *before, double value, int digits);
void json_add_doubles(Text *json, const char *before, const double *values, size_t count,
                      int digits);
void json_add_flag(Text *json, const char *before, bool flag);

/* Any bytes, as lettering_add shows them. */
void json_add_string(Text *json, const char *before, const char *string);

#endif
