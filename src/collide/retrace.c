#include "collide/retrace_record.h"

enum { MAX_LINKS = 1 << 27 }; /* about 5 GB of records */

Retrace *retrace_new(const carom_world *world, const Exact *times) {
    Retrace *retrace = memory_new(1, sizeof *retrace);
    retrace->world = world;
    retrace->times = times;
    retrace->tops = memory_new(world->ball_count, sizeof *retrace->tops);
    return retrace;
}

void saved_truncate(SavedList *list, size_t kept) {
    while (list->count > kept)
        flight_clear(&list->items[--list->count].flight);
}

void save_flights(SavedList *list, const Retrace *retrace, const Forms *forms, Contact contact) {
    for (int side = 0; side < 2; side++) {
        uint32_t ball = contact_side(contact, side);
        Saved saved = {.reversals = retrace->reversals};
        if (side < contact_balls(retrace->world, contact))
            forms_flight(&saved.flight, forms, ball);
        LIST_PUSH(*list, saved);
    }
}

void retrace_free(Retrace *retrace) {
    if (!retrace)
        return;
    saved_truncate(&retrace->saved, 0);
    saved_truncate(&retrace->opening_flights, 0);
    free(retrace->opening_flights.items);
    free(retrace->opening.items);
    free(retrace->endings.items);
    free(retrace->saved.items);
    free(retrace->steps.items);
    free(retrace->links.items);
    free(retrace->tops);
    free(retrace);
}

size_t retrace_bytes(const Retrace *retrace) {
    return !retrace
               ? 0
               : retrace->links.count * sizeof(Link) + retrace->steps.count * sizeof(Step) +
                     retrace->endings.count * sizeof(Ending) + retrace->saved.count * sizeof(Saved);
}

void retrace_reverse(Retrace *retrace) {
    retrace->reversals++;
}

Link link_now(const Retrace *retrace, Contact contact) {
    Link link = {contact, {0, 0}, false};
    for (int side = 0; side < contact_balls(retrace->world, contact); side++)
        link.steps[side] = retrace->tops[contact_side(contact, side)];
    return link;
}

static Span add_links(Retrace *retrace, const Contact *contacts, size_t count) {
    Span span = {(uint32_t)retrace->links.count, (uint32_t)count};
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(retrace->links, link_now(retrace, contacts[i]));
    return span;
}

/* The step that one at these contacts would cancel, or 0. */
static uint32_t find_twin(const Retrace *retrace, const Contact *contacts, size_t count) {
    uint32_t top = retrace->tops[contacts[0].ball];
    if (top == 0 || retrace->steps.items[top - 1].links.count != count ||
        retrace->steps.items[top - 1].backwards == is_backwards(retrace))
        return 0;
    const Link *links = retrace->links.items + retrace->steps.items[top - 1].links.first;
    for (size_t i = 0; i < count; i++) {
        if (contact_compare(links[i].contact, contacts[i]) != 0)
            return 0;
        for (int side = 0; side < contact_balls(retrace->world, contacts[i]); side++)
            if (retrace->tops[contact_side(contacts[i], side)] != top)
                return 0;
    }
    return top;
}

void retrace_before_step(Retrace *retrace, const Forms *forms, const Contact *contacts,
                         size_t count) {
    retrace->cancelled = find_twin(retrace, contacts, count);
    /* Leaving out a step would make the stacks untrue. Emptying them only forgets. */
    if (retrace->links.count >= MAX_LINKS) {
        memset(retrace->tops, 0, retrace->world->ball_count * sizeof *retrace->tops);
        saved_truncate(&retrace->saved, 0);
        retrace->links.count = retrace->steps.count = retrace->endings.count = 0;
        retrace->opening.count = retrace->closed_steps = retrace->cancelled = retrace->reopened = 0;
    }
    if (retrace->cancelled)
        return;
    Step step = {add_links(retrace, contacts, count), (uint32_t)retrace->saved.count + 1, 0,
                 is_backwards(retrace)};
    LIST_PUSH(retrace->steps, step);
    for (size_t i = 0; i < count; i++) {
        save_flights(&retrace->saved, retrace, forms, contacts[i]);
        for (int side = 0; side < contact_balls(retrace->world, contacts[i]); side++)
            retrace->tops[contact_side(contacts[i], side)] = (uint32_t)retrace->steps.count;
    }
}

/* Forms are worth saving unless the step left each as it was, or they are rational before it and
 * after, so that undoing it will give them anyway. */
static bool is_worth_saving(const Exact *before, const Exact *after, int dimension) {
    for (int k = 0; k < dimension; k++)
        if (before[k].poly ? before[k].poly != after[k].poly
                           : !exact_is_lost(&before[k]) && !exact_is_rational(&after[k]))
            return true;
    return false;
}

static void keep_what_is_needed(Retrace *retrace, const Forms *forms, const Contact *contacts,
                                size_t count) {
    Step *step = &retrace->steps.items[retrace->steps.count - 1];
    int dimension = retrace->world->dimension;
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t ball = contact_side(contacts[i / 2], (int)(i % 2));
        const Flight *flight = &retrace->saved.items[step->saved - 1 + i].flight;
        if (ball < retrace->world->ball_count &&
            (retrace->world->is_rough ||
             is_worth_saving(flight->x, forms_x(forms, ball), dimension) ||
             is_worth_saving(flight->v, forms_v(forms, ball), dimension)))
            return;
    }
    saved_truncate(&retrace->saved, step->saved - 1);
    step->saved = 0;
}

static void restore(const Retrace *retrace, Forms *forms, uint32_t ball, const Saved *saved) {
    int dimension = retrace->world->dimension;
    Field field = retrace_field();
    SCOPED(flight_clear) Flight flight = {0};
    flight_copy(&flight, &saved->flight);
    for (size_t i = saved->reversals; i < retrace->reversals; i++)
        flight_reverse(&flight, forms_a(forms, ball), &retrace->times[i], dimension, &field);
    forms_adopt_ball(forms, ball, &flight);
}

void retrace_rewind(Retrace *retrace, Forms *forms, Span links, const Saved *saved) {
    for (size_t i = 0; i < links.count; i++) {
        const Link *link = &retrace->links.items[links.first + i];
        for (int side = 0; side < contact_balls(retrace->world, link->contact); side++) {
            retrace->tops[contact_side(link->contact, side)] = link->steps[side];
            if (saved)
                restore(retrace, forms, contact_side(link->contact, side),
                        &saved[2 * i + (size_t)side]);
        }
    }
}

bool retrace_after_step(Retrace *retrace, Forms *forms, const Contact *contacts, size_t count) {
    if (!retrace->cancelled) {
        keep_what_is_needed(retrace, forms, contacts, count);
        return false;
    }
    const Step *step = &retrace->steps.items[retrace->cancelled - 1];
    retrace_rewind(retrace, forms, step->links,
                   step->saved ? &retrace->saved.items[step->saved - 1] : NULL);
    return true;
}
