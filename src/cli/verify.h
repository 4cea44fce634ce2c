/* `carom verify`: its two reports. */
#ifndef CAROM_CLI_VERIFY_H
#define CAROM_CLI_VERIFY_H

#include <carom/carom.h>

#include <stdio.h>

void verify_report_text(const carom_verification *result, const carom_verify_options *options,
                        FILE *file);
void verify_report_json(const carom_verification *result, FILE *file);

#endif
