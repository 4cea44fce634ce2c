/* Retracing. After a reversal, a run undoes its own steps.
 *
 * Measure time so that a reversal turns the clock back and leaves every line of flight as it is.
 * A step, which is a bounce at one contact or at several, is then a reflection of its balls' lines,
 * and is its own inverse. So each ball has a stack of the steps that made its line. Two lines touch
 * while closing at one instant only for each direction of time. So if a step has the same contacts
 * as the one on top of the stacks of all its balls, and time runs the other way, it is at that
 * step's instant. The two cancel, and the lines are again exactly what they were, with whatever
 * closed forms they had.
 *
 * All of this holds for parabolas too, and for perfectly rough bounces, while bounces are elastic,
 * no ball changes its stance or passes an edge or a pocket, and gravity bends no round contact. */
#ifndef CAROM_COLLIDE_RETRACE_H
#define CAROM_COLLIDE_RETRACE_H

#include "collide/forms.h"

typedef struct Retrace Retrace;

/* Borrows the run's reversal times. */
Retrace *retrace_new(const carom_world *world, const Exact *times);
void retrace_free(Retrace *retrace);
/* Of its records, without their closed forms. Accepts NULL. */
size_t retrace_bytes(const Retrace *retrace);

void retrace_reverse(Retrace *retrace);

/* Call one just before `forms` applies a step at these contacts, which are in order, and the other
 * just after. If the step cancels another, `forms` gets back what it had, and the result is true.
 */
void retrace_before_step(Retrace *retrace, const Forms *forms, const Contact *contacts,
                         size_t count);
bool retrace_after_step(Retrace *retrace, Forms *forms, const Contact *contacts, size_t count);

/* Call when `forms` has opened an impact. If it is an earlier one met again, `forms` gets the forms
 * that its time and its normals had. `approached` says that it is proved later than the start and
 * than every reversal, so that none of its contacts was parting before it. */
void retrace_open_impact(Retrace *retrace, Forms *forms, bool approached);

/* Call when it is resolved. `any_order` says that every order of bounces gives one result. If it is
 * an earlier impact met again, that one's bounces in reverse are such an order, so it has undone
 * the whole of that one. Then `forms` gets back what it had, and the result is true. */
bool retrace_close_impact(Retrace *retrace, Forms *forms, bool any_order);

/* Notes that at a contact of the impact just closed, the balls touch with a rate of zero. Their
 * lines only graze, whichever way time runs. */
void retrace_note_level(Retrace *retrace, Contact contact);
bool retrace_proves_graze(const Retrace *retrace, Contact contact);

/* Whether `other` is proved to touch when `meeting`, which is on course to collide, does. */
bool retrace_proves_touch(const Retrace *retrace, Contact meeting, Contact other);

/* Reading needs a new one. */
void retrace_transfer(Retrace *retrace, Porter *porter);

#endif
