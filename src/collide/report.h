/* Telling the caller of each collision. */
#ifndef CAROM_COLLIDE_REPORT_H
#define CAROM_COLLIDE_REPORT_H

#include "collide/impact.h"

/* Collisions that are being read. All zero is empty. */
typedef LIST(carom_collision) Report;

void report_clear(Report *report);

/* Reads what there is to know of the impact's `step` before it is carried out. */
void report_before(Report *report, Impact *impact, const carom_run_options *options);

/* Passes on the collisions of `step`, which has just been carried out, and clears the report.
 * `blended` says that it was a blend, whose contacts were all read beforehand. */
void report_after(Report *report, Impact *impact, const carom_run_options *options, bool blended);

/* Marks the limit of infinitely many collisions, where the run has just arrived. `first` is the
 * contact number 0 of the latest impact or landing. */
void report_limit(State *state, Contact first, const carom_run_options *options);

/* The same for a pocket that has taken a ball, or an end that one has slid past. */
void report_passage(State *state, Contact first, const carom_run_options *options);

#endif
