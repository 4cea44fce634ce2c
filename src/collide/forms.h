/* The state in closed forms. Each coordinate keeps its own for as long as it stays small. */
#ifndef CAROM_COLLIDE_FORMS_H
#define CAROM_COLLIDE_FORMS_H

#include "collide/history.h"

typedef struct Forms Forms;

/* A coordinate whose size passes `keep` is dropped. `work` is the budget for the layer's life. */
Forms *forms_new(const carom_world *world, const Flight *start, size_t keep, int64_t work);
void forms_free(Forms *forms);

void forms_apply(Forms *forms, Event event);
void forms_answer(Exact *out, Forms *forms, const Question *question);
Field *forms_field(Forms *forms);

/* The two halves of a ball's Flight. Any coordinate may be lost. */
const Exact *forms_x(const Forms *forms, uint32_t ball);
const Exact *forms_v(const Forms *forms, uint32_t ball);

/* Take what `other`, a layer of the same state, knows of a ball or of the latest impact. */
void forms_adopt_ball(Forms *forms, const Forms *other, uint32_t ball);
void forms_adopt_impact(Forms *forms, const Forms *other);

#endif
