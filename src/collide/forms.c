#include "collide/forms.h"

#include "number/real_exact.h"

#include "collide/kernel_answer.h"
#include "collide/kernel_transfer.h"

/* A collision's intermediate values are of the fourth degree in the coordinates. */
enum {
    INTERMEDIATE_FACTOR = 4,
    INTERMEDIATE_EXTRA = 40,
    FORMAL_KEEP = 1000,
    LEAST_ALLOWANCE = 20000000,
    ALLOWANCE_FOR_SIZE = 2000
};

struct Forms {
    Layer layer;
    size_t keep;
    int64_t allowance; /* for each event or question; 0 if one budget has to last */
    double spent;
    bool has_stand_ins;
    bool empty;
};

Forms *forms_new(const carom_world *world, const Script *script, Flights start, size_t keep,
                 int64_t work) {
    Forms *forms = memory_new(1, sizeof *forms);
    forms->keep = keep;
    forms->allowance =
        work == FORMS_RENEWED ? LEAST_ALLOWANCE + ALLOWANCE_FOR_SIZE * (int64_t)keep : 0;
    forms->layer.arith.field = field_derive(
        &world->scope.field, INTERMEDIATE_FACTOR * keep + INTERMEDIATE_EXTRA,
        forms->allowance ? forms->allowance * (int64_t)(1 + world->pieces.count) : work);
    forms->layer.script = script;
    layer_init(&forms->layer, world, start);
    return forms;
}

void forms_free(Forms *forms) {
    layer_clear(&forms->layer);
    arith_clear(&forms->layer.arith);
    free(forms);
}

Field *forms_field(Forms *forms) {
    Field *field = &forms->layer.arith.field;
    if (forms->allowance && field->work != forms->allowance) {
        forms->spent += (double)FLINT_MAX(0, forms->allowance - field->work);
        field->work = forms->allowance;
    }
    return field;
}

double forms_spent(const Forms *forms) {
    return forms->spent;
}

/* The numbers of a flight, as the layer has them or as a Flight does. */
enum { MOST_NUMBERS = 3 * MAX_DIMENSION + 1 };

typedef struct Numbers {
    int count;
    Exact *at[MOST_NUMBERS];
} Numbers;

static Numbers numbers_in(const Layer *layer, uint32_t ball, Exact *x, Exact *v, Exact *w,
                          Exact *exit) {
    Numbers numbers;
    numbers.count = 0;
    for (int k = 0; k < layer->dimension; k++) {
        numbers.at[numbers.count++] = &x[k];
        numbers.at[numbers.count++] = &v[k];
    }
    for (int k = 0; layer->spinners && k < world_spin_axes(layer->world); k++)
        numbers.at[numbers.count++] = &w[k];
    if (is_pocketed(layer, ball))
        numbers.at[numbers.count++] = exit;
    return numbers;
}

static Numbers own_numbers(const Forms *forms, uint32_t ball) {
    const Layer *layer = &forms->layer;
    return numbers_in(layer, ball, layer->bodies[ball].x, layer->bodies[ball].v,
                      layer->spinners ? layer->spinners[ball].w : NULL,
                      layer->exits ? &layer->exits[ball].time : NULL);
}

static Numbers numbers_of(const Forms *forms, uint32_t ball, Flight *flight) {
    return numbers_in(&forms->layer, ball, flight->x, flight->v, flight->w, &flight->exit);
}

Forms *forms_new_empty(const carom_world *world) {
    Forms *forms = forms_new(world, NULL, NULL, 8 * world->largest_form, FORMS_RENEWED);
    forms->empty = true;
    for (uint32_t ball = 0; ball < world->ball_count; ball++) {
        Numbers own = own_numbers(forms, ball);
        for (int i = 0; i < own.count; i++)
            exact_clear(own.at[i]);
    }
    return forms;
}

/* Formal values are never printed, so their size is limited only by what they cost. */
static void tidy(Forms *forms, uint32_t ball) {
    Numbers own = own_numbers(forms, ball);
    for (int i = 0; i < own.count; i++) {
        Exact *x = own.at[i];
        if (exact_is_lost(x) || exact_is_zero(x))
            continue;
        exact_unmask_zero(x, forms_field(forms));
        if (exact_size(x) > (exact_is_formal(x) ? FORMAL_KEEP : forms->keep))
            exact_clear(x);
    }
}

bool forms_has_formal(const Forms *forms, uint32_t ball) {
    if (!forms->has_stand_ins)
        return false;
    Numbers own = own_numbers(forms, ball);
    for (int i = 0; i < own.count; i++)
        if (exact_is_formal(own.at[i]))
            return true;
    return false;
}

bool forms_are_closed(const Forms *forms, uint32_t ball) {
    Numbers own = own_numbers(forms, ball);
    for (int i = 0; i < own.count; i++)
        if (!exact_is_closed(own.at[i]))
            return false;
    return true;
}

static bool is_lost(const Layer *layer, uint32_t ball) {
    bool lost = true;
    for (int k = 0; k < layer->dimension; k++)
        lost = lost && exact_is_lost(&layer->bodies[ball].x[k]) &&
               exact_is_lost(&layer->bodies[ball].v[k]);
    return lost;
}

void forms_prefetch(const Forms *forms, uint32_t ball) {
    layer_prefetch(&forms->layer, ball);
}

bool forms_are_lost(const Forms *forms, Contact pair) {
    return is_lost(&forms->layer, pair.ball) && is_lost(&forms->layer, pair.other);
}

void forms_flight(Flight *out, const Forms *forms, uint32_t ball) {
    Numbers own = own_numbers(forms, ball);
    Numbers copied = numbers_of(forms, ball, out);
    for (int i = 0; i < own.count; i++)
        exact_set(copied.at[i], own.at[i]);
}

/* Sets the room for intermediate values, which is larger where stand-ins take part. */
static void make_room(Forms *forms, const Contact *contacts, size_t count) {
    bool formal = forms->has_stand_ins && exact_is_formal(&forms->layer.now.delay);
    for (size_t i = 0; forms->has_stand_ins && i < count; i++)
        for (int side = 0; side < contact_balls(forms->layer.world, contacts[i]); side++)
            formal = formal || forms_has_formal(forms, contact_side(contacts[i], side));
    size_t keep = formal ? FLINT_MAX(forms->keep, 4 * (size_t)FORMAL_KEEP) : forms->keep;
    Field *field = forms_field(forms);
    field->max_size = INTERMEDIATE_FACTOR * keep + INTERMEDIATE_EXTRA;
    field->formal = false;
}

/* Nearly all of a long run is collisions of smooth balls whose flights are lost, and stay so. */
static bool apply_to_the_lost(Forms *forms, Event event) {
    Layer *layer = &forms->layer;
    bool opens = event_kind(event) == EVENT_OPEN;
    if (!opens &&
        !(event_kind(event) == EVENT_BOUNCE && layer->touch_count == 1 && !layer->blending))
        return false;
    Contact pair = opens ? event_contact(event) : layer->touches.items[0].contact;
    if ((opens ? event_axis(event) : layer->touches.items[0].axis) != 0 ||
        contact_is_wall(layer->world, pair) || contact_is_rough(layer->world, pair) ||
        !forms_are_lost(forms, pair))
        return false;
    layer->arith.field.formal = false;
    layer->meeting.known = false;
    if (!opens)
        return true;
    pair.image = layer->image;
    layer->image = 0;
    layer->touch_count = 0;
    Touch *touch = new_touch(layer, pair, 0, event_side(event));
    for (int k = 0; k < layer->dimension; k++)
        exact_clear(&touch->apart[k]);
    exact_clear(&layer->now.delay);
    layer->now.known = true;
    return true;
}

void forms_apply(Forms *forms, Event event) {
    Layer *layer = &forms->layer;
    if (event_kind(event) == EVENT_CLOCK || apply_to_the_lost(forms, event))
        return;
    layer_aim(layer, event);
    make_room(forms, layer->struck.items, layer->struck.count);
    bool reversal = event_kind(event) == EVENT_REVERSE;
    if (reversal)
        layer->arith.field.work += forms->allowance * (int64_t)(layer->world->ball_count / 1000);
    bool changed = layer_apply(layer, event) && !reversal;
    for (size_t i = 0; changed && i < layer->struck.count; i++)
        for (int side = 0; side < contact_balls(layer->world, layer->struck.items[i]); side++)
            tidy(forms, contact_side(layer->struck.items[i], side));
}

void forms_swap(Forms *forms, uint32_t ball, Flight *flight, const Stance *stance) {
    Layer *layer = &forms->layer;
    Numbers own = own_numbers(forms, ball);
    Numbers other = numbers_of(forms, ball, flight);
    for (int i = 0; i < own.count; i++) {
        Exact held = *own.at[i];
        *own.at[i] = *other.at[i];
        *other.at[i] = held;
    }
    fall_set(layer, ball, stance);
    layer->meeting.known = false;
}

void forms_foresee_landing(Exact *time, Forms *forms, Contact contact, Grip grip, Flight *flight) {
    Layer *layer = &forms->layer;
    make_room(forms, NULL, 0);
    layer->arith.used = 0;
    forms_swap(forms, contact.ball, flight, flight->stance);
    store(time, land(layer, contact, grip, meeting_moment(layer, contact, SIDE_LEFT, 0)));
    tidy(forms, contact.ball);
    forms_swap(forms, contact.ball, flight, flight->stance);
}

void forms_answer(Exact *out, Forms *forms, const Question *question) {
    make_room(forms, &question->contact, 1);
    exact_set(out, forms->empty ? &EXACT_LOST : layer_answer(&forms->layer, question));
}

Sign forms_sign(Forms *forms, const Question *question) {
    EXACT_LOCAL(value);
    forms_answer(&value, forms, question);
    return exact_sign(&value, forms_field(forms));
}

const Exact *forms_x(const Forms *forms, uint32_t ball) {
    return forms->layer.bodies[ball].x;
}

const Exact *forms_v(const Forms *forms, uint32_t ball) {
    return forms->layer.bodies[ball].v;
}

const Exact *forms_a(const Forms *forms, uint32_t ball) {
    return forms->layer.falls ? forms->layer.falls[ball].a : forms->layer.world->gravity;
}

size_t forms_touch_count(const Forms *forms) {
    return forms->layer.touch_count;
}

Contact forms_touch(const Forms *forms, size_t touch) {
    return forms->layer.touches.items[touch].contact;
}

void forms_separation(Exact *out, Forms *forms, size_t touch) {
    Layer *layer = &forms->layer;
    const Touch *found = &layer->touches.items[touch];
    if (contact_is_flat(layer->world, found->contact))
        return;
    layer->arith.used = 0;
    Vector apart = touch_direction(layer, found);
    vector_store(out, found->axis
                          ? vector_scale(&layer->arith, reach_of(layer, found->contact), apart)
                          : apart);
}

const Exact *forms_time(const Forms *forms) {
    return &forms->layer.now.delay;
}

/* A closed form is better than a formal one, and that is better than none. */
static int worth(const Exact *x) {
    return exact_is_closed(x) ? 2 : !exact_is_lost(x);
}

/* An empty layer follows no events, so whatever it took would go out of date. */
static bool adopt(Forms *forms, Exact *ours, const Exact *theirs, int count) {
    bool gained = false;
    for (int k = 0; !forms->empty && k < count; k++) {
        if (exact_is_lost(&theirs[k]) || worth(&theirs[k]) < worth(&ours[k]))
            continue;
        gained = gained || worth(&theirs[k]) > worth(&ours[k]);
        exact_set(&ours[k], &theirs[k]);
        forms->has_stand_ins = forms->has_stand_ins || exact_is_formal(&ours[k]);
        forms->layer.meeting.known = false;
        forms->layer.joint.serial = 0;
    }
    return gained;
}

bool forms_adopt_ball(Forms *forms, uint32_t ball, const Flight *flight) {
    Flight view = *flight;
    Numbers own = own_numbers(forms, ball);
    Numbers other = numbers_of(forms, ball, &view);
    bool gained = false;
    for (int i = 0; i < own.count; i++)
        gained = adopt(forms, own.at[i], other.at[i], 1) || gained;
    return gained;
}

void forms_adopt_time(Forms *forms, const Exact *time) {
    if (forms->layer.now.known)
        adopt(forms, &forms->layer.now.delay, time, 1);
}

/* If both dx and dv are multiples of one closed vector, the collision is head on along it. */
bool forms_close_normal(Forms *forms, size_t number, const Approx *rough) {
    Layer *layer = &forms->layer;
    Arith *A = &layer->arith;
    Touch *touch = &layer->touches.items[number];
    bool closed = true;
    for (int k = 0; k < layer->dimension; k++)
        closed = closed && exact_is_closed(&touch->apart[k]);
    if (!forms->has_stand_ins || !is_oblique(layer, touch) || closed ||
        is_curved(layer, touch->contact) || contact_is_of_particles(layer->world, touch->contact))
        return false;
    make_room(forms, &touch->contact, 1);
    A->used = 0;
    Vector dx = separation(layer, touch->contact, moment_at(A, 0));
    Vector dv = relative_velocity(layer, touch->contact, moment_at(A, 0));
    Vector line = dv;
    Approx heading = {0, 0};
    for (int i = 0; i < layer->dimension; i++) {
        line.at[i] = exact_closed_coefficient(dv.at[i]);
        heading = approx_add(heading, approx_mul(approx_from_exact(line.at[i]), rough[i]));
        for (int j = 0; j < i; j++)
            if (sign_of(A, wedge(A, dv, line, i, j)) != SIGN_ZERO ||
                sign_of(A, wedge(A, dx, line, i, j)) != SIGN_ZERO)
                return false;
    }
    if (approx_sign(heading) == SIGN_UNKNOWN)
        return false;
    Real scale = over(A, reach_of(layer, touch->contact), root(A, dot(A, line, line)));
    line = vector_scale(A, heading.mid > 0 ? scale : neg(A, scale), line);
    for (int k = 0; k < layer->dimension; k++)
        adopt(forms, &touch->apart[k], line.at[k], 1);
    return true;
}

void forms_adopt_separation(Forms *forms, size_t touch, const Exact *apart) {
    Layer *layer = &forms->layer;
    if (is_oblique(layer, &layer->touches.items[touch]))
        adopt(forms, layer->touches.items[touch].apart, apart, layer->dimension);
}

void forms_adopt_impact(Forms *forms, const Forms *other) {
    forms_adopt_time(forms, forms_time(other));
    for (size_t i = 0; i < forms->layer.touch_count; i++)
        forms_adopt_separation(forms, i, other->layer.touches.items[i].apart);
}

TRANSFER_KNOWS(Forms, sizeof(Layer) + 32);
TRANSFER_KNOWS(Field, 288);

static inline void cell_transfer(Porter *porter, IGNORED const Arith *A, Cell *cell) {
    porter_exacts(porter, cell, 1);
}

void forms_transfer(Forms *forms, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    Field *field = &forms->layer.arith.field;
    size_t roomiest = FLINT_MAX(forms->keep, 4 * (size_t)FORMAL_KEEP);
    if (!forms->empty) {
        layer_transfer(&forms->layer, porter);
        layer_check_live(&forms->layer, porter);
    }
    TRANSFER(transfer, field->max_size, 0, INTERMEDIATE_FACTOR * roomiest + INTERMEDIATE_EXTRA);
    TRANSFER(transfer, field->work, -TRANSFER_MOST, TRANSFER_MOST);
    transfer_bool(transfer, &field->formal);
    transfer_double(transfer, &forms->spent);
    transfer_bool(transfer, &forms->has_stand_ins);
}
