#include "collide/forms.h"

#include "number/real_exact.h"

#include "collide/kernel_answer.h"

/* A collision's intermediate values are of the fourth degree in the coordinates. */
enum { INTERMEDIATE_FACTOR = 4, INTERMEDIATE_EXTRA = 40 };

struct Forms {
    Layer layer;
    size_t keep;
};

Forms *forms_new(const carom_world *world, const Flight *start, size_t keep, int64_t work) {
    Forms *forms = memory_new(1, sizeof *forms);
    forms->keep = keep;
    forms->layer.arith.field =
        field_derive(&world->scope.field, INTERMEDIATE_FACTOR * keep + INTERMEDIATE_EXTRA, work);
    layer_init(&forms->layer, world, start);
    return forms;
}

void forms_free(Forms *forms) {
    layer_clear(&forms->layer);
    arith_clear(&forms->layer.arith);
    free(forms);
}

Field *forms_field(Forms *forms) {
    return &forms->layer.arith.field;
}

static void tidy(Forms *forms, Exact *coordinates) {
    for (int k = 0; k < forms->layer.dimension; k++) {
        if (exact_is_lost(&coordinates[k]) || exact_is_zero(&coordinates[k]))
            continue;
        exact_unmask_zero(&coordinates[k], forms_field(forms));
        if (exact_size(&coordinates[k]) > forms->keep)
            exact_clear(&coordinates[k]);
    }
}

__attribute__((flatten)) void forms_apply(Forms *forms, Event event) {
    Layer *layer = &forms->layer;
    if (!layer_apply(layer, event))
        return;
    Contact contact = contact_of_event(layer, event);
    uint32_t objects[] = {contact.ball, contact.other};
    for (int side = 0; side < 2 && objects[side] < layer->world->ball_count; side++) {
        tidy(forms, layer->bodies[objects[side]].x);
        tidy(forms, layer->bodies[objects[side]].v);
    }
}

void forms_answer(Exact *out, Forms *forms, const Question *question) {
    exact_set(out, layer_answer(&forms->layer, question));
}

const Exact *forms_x(const Forms *forms, uint32_t ball) {
    return forms->layer.bodies[ball].x;
}

const Exact *forms_v(const Forms *forms, uint32_t ball) {
    return forms->layer.bodies[ball].v;
}

static void adopt(Exact *ours, const Exact *theirs, int count) {
    for (int k = 0; k < count; k++)
        if (exact_is_lost(&ours[k]))
            exact_set(&ours[k], &theirs[k]);
}

void forms_adopt_ball(Forms *forms, const Forms *other, uint32_t ball) {
    adopt(forms->layer.bodies[ball].x, forms_x(other, ball), forms->layer.dimension);
    adopt(forms->layer.bodies[ball].v, forms_v(other, ball), forms->layer.dimension);
    forms->layer.meeting.known = false;
}

void forms_adopt_impact(Forms *forms, const Forms *other) {
    Layer *ours = &forms->layer;
    const Layer *theirs = &other->layer;
    if (ours->now.known)
        adopt(&ours->now.delay, &theirs->now.delay, 1);
    for (size_t i = 0; i < ours->touch_count; i++)
        if (is_oblique(ours, &ours->touches.items[i]))
            adopt(ours->touches.items[i].apart, theirs->touches.items[i].apart, ours->dimension);
}
