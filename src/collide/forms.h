/* The state in closed forms. Each coordinate keeps its own for as long as it stays small. */
#ifndef CAROM_COLLIDE_FORMS_H
#define CAROM_COLLIDE_FORMS_H

#include "collide/history.h"

typedef struct Forms Forms;

enum { FORMS_RENEWED = -1 };

/* A coordinate whose size passes `keep` is dropped. `work` is the budget for the layer's life, or
 * FORMS_RENEWED for a small one for each event and question. */
Forms *forms_new(const carom_world *world, const Script *script, Flights start, size_t keep,
                 int64_t work);
/* A layer in which every answer is lost, and to which no event may be applied. */
Forms *forms_new_empty(const carom_world *world);
void forms_free(Forms *forms);

void forms_apply(Forms *forms, Event event);

/* Exchanges a ball's flight with `flight`, and gives the ball `stance`. A second call undoes it. */
void forms_swap(Forms *forms, uint32_t ball, Flight *flight, const Stance *stance);

/* Replaces a flight that hops on a wall by the slide that it ends in, and sets `time` to when that
 * begins. Any of them may be lost. Its stance is the ball's, and is left as it is. */
void forms_foresee_landing(Exact *time, Forms *forms, Contact contact, Grip grip, Flight *flight);

/* Afterwards the field's `formal` says whether a stand-in took part. */
void forms_answer(Exact *out, Forms *forms, const Question *question);
Sign forms_sign(Forms *forms, const Question *question);
Field *forms_field(Forms *forms);
/* The work that a layer with a renewed budget has done. */
double forms_spent(const Forms *forms);

/* Copies the numbers of a ball's flight. */
void forms_flight(Flight *out, const Forms *forms, uint32_t ball);
bool forms_are_closed(const Forms *forms, uint32_t ball);
/* For two balls: whether every coordinate of their positions and velocities is lost. */
bool forms_are_lost(const Forms *forms, Contact pair);

void forms_prefetch(const Forms *forms, uint32_t ball);

/* Two parts of a ball's Flight. Any coordinate may be lost or formal. */
const Exact *forms_x(const Forms *forms, uint32_t ball);
const Exact *forms_v(const Forms *forms, uint32_t ball);
/* Its acceleration, which is closed. */
const Exact *forms_a(const Forms *forms, uint32_t ball);

/* Of the latest impact: how many contacts it has, one of them, and ASK_SEPARATION
 * there. */
size_t forms_touch_count(const Forms *forms);
Contact forms_touch(const Forms *forms, size_t touch);
void forms_separation(Exact *out, Forms *forms, size_t touch);
/* Its time, if it has several contacts. */
const Exact *forms_time(const Forms *forms);

/* These take other forms of the same values, unless the layer's own are better. A closed form is
 * better than a formal one, and that is better than none. The first returns whether it gained. */
bool forms_adopt_ball(Forms *forms, uint32_t ball, const Flight *flight);
/* Of the latest impact: its time; the vector between the centres at a contact; and all that
 * `other`, a layer of the same state, has of it. */
void forms_adopt_time(Forms *forms, const Exact *time);
void forms_adopt_separation(Forms *forms, size_t touch, const Exact *apart);
void forms_adopt_impact(Forms *forms, const Forms *other);

/* Looks for a closed form of the normal at a contact of the latest impact, whose balls have formal
 * flights. `rough` is the vector between their centres. */
bool forms_close_normal(Forms *forms, size_t touch, const Approx *rough);

/* Whether a ball's flight has a stand-in. */
bool forms_has_formal(const Forms *forms, uint32_t ball);

/* Reading needs a layer to which no event has been applied. */
void forms_transfer(Forms *forms, Porter *porter);

#endif
