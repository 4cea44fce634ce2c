/* Impacts with several contacts that a run meets again on its way back. */
#include "collide/retrace_record.h"

/* The contact's link in an impact, if its balls are on the lines on which they left it. */
static Link *as_it_ended(const Retrace *retrace, const Ending *ending, Contact contact) {
    Link now = link_now(retrace, contact);
    for (uint32_t i = 0; ending && i < ending->links.count; i++) {
        Link *link = &retrace->links.items[ending->links.first + i];
        if (contact_compare(link->contact, contact) == 0)
            return link->steps[0] == now.steps[0] && link->steps[1] == now.steps[1] ? link : NULL;
    }
    return NULL;
}

/* The impact that this contact was in and is still as it left, or NULL. */
static const Ending *ending_of(const Retrace *retrace, Contact contact) {
    Link link = link_now(retrace, contact);
    for (int side = 0; side < 2; side++) {
        uint32_t number = link.steps[side] ? retrace->steps.items[link.steps[side] - 1].ending : 0;
        if (number && as_it_ended(retrace, &retrace->endings.items[number - 1], contact))
            return &retrace->endings.items[number - 1];
    }
    return NULL;
}

/* The same, if time now runs the other way. The contact's lines touched there and were not closing,
 * so if they collide it is at that impact's instant. */
static const Ending *ending_ahead(const Retrace *retrace, Contact contact) {
    const Ending *ending = ending_of(retrace, contact);
    return ending && ending->backwards != is_backwards(retrace) ? ending : NULL;
}

bool retrace_proves_touch(const Retrace *retrace, Contact meeting, Contact other) {
    return as_it_ended(retrace, ending_ahead(retrace, meeting), other) != NULL;
}

void retrace_note_level(Retrace *retrace, Contact contact) {
    Link *link = as_it_ended(retrace, ending_of(retrace, contact), contact);
    if (link)
        link->level = true;
}

bool retrace_proves_graze(const Retrace *retrace, Contact contact) {
    const Link *link = as_it_ended(retrace, ending_of(retrace, contact), contact);
    return link && link->level;
}

static void give_back_geometry(const Retrace *retrace, Forms *forms, const Ending *ending) {
    const Saved *saved = &retrace->saved.items[ending->saved - 1];
    for (size_t i = 0; i < forms_touch_count(forms); i++) {
        const Link *link = as_it_ended(retrace, ending, forms_touch(forms, i));
        if (link && !contact_is_of_particles(retrace->world, link->contact))
            forms_adopt_separation(
                forms, i, saved[link - retrace->links.items - ending->links.first].flight.x);
    }
    Field field = retrace_field();
    EXACT_LOCAL(time);
    exact_set(&time, &saved->flight.v[0]);
    for (size_t i = saved->reversals; i < retrace->reversals; i++) {
        exact_sub(&time, &retrace->times[i], &time, &field);
        exact_add(&time, &retrace->times[i], &time, &field);
    }
    forms_adopt_time(forms, &time);
}

void retrace_open_impact(Retrace *retrace, Forms *forms, bool approached) {
    size_t count = forms_touch_count(forms);
    const Ending *ending = ending_ahead(retrace, forms_touch(forms, 0));
    if (ending && ending->saved)
        give_back_geometry(retrace, forms, ending);
    bool same = ending && ending->approached && ending->links.count == count;
    retrace->opening.count = 0;
    saved_truncate(&retrace->opening_flights, 0);
    for (size_t i = 0; count > 1 && i < count; i++) {
        same = same && as_it_ended(retrace, ending, forms_touch(forms, i));
        LIST_PUSH(retrace->opening, link_now(retrace, forms_touch(forms, i)));
        save_flights(&retrace->opening_flights, retrace, forms, forms_touch(forms, i));
    }
    retrace->reopened = same ? (uint32_t)(ending - retrace->endings.items) + 1 : 0;
    retrace->approached = approached;
}

/* Where every flight is rational after an impact, the way back will find the rest for itself. */
static bool needs_saving(const Retrace *retrace, const Forms *forms) {
    for (size_t i = 0; i < retrace->opening.count; i++) {
        Contact contact = retrace->opening.items[i].contact;
        for (int side = 0; side < contact_balls(retrace->world, contact); side++)
            for (int k = 0; k < retrace->world->dimension; k++)
                if (!exact_is_rational(&forms_x(forms, contact_side(contact, side))[k]) ||
                    !exact_is_rational(&forms_v(forms, contact_side(contact, side))[k]))
                    return true;
    }
    return false;
}

static void add_ending(Retrace *retrace, Forms *forms) {
    uint32_t count = (uint32_t)retrace->opening.count;
    Ending ending = {{(uint32_t)retrace->links.count, count},
                     needs_saving(retrace, forms) ? (uint32_t)retrace->saved.count + 1 : 0,
                     retrace->approached,
                     is_backwards(retrace)};
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(retrace->links, link_now(retrace, retrace->opening.items[i].contact));
    for (size_t i = 0; i < count; i++)
        LIST_PUSH(retrace->links, retrace->opening.items[i]);
    for (size_t i = 0; ending.saved && i < count; i++) {
        Saved saved = {.reversals = retrace->reversals};
        forms_separation(saved.flight.x, forms, i);
        exact_set(&saved.flight.v[0], forms_time(forms));
        LIST_PUSH(retrace->saved, saved);
    }
    for (size_t i = 0; ending.saved && i < 2 * (size_t)count; i++) {
        LIST_PUSH(retrace->saved, retrace->opening_flights.items[i]);
        retrace->opening_flights.items[i] = (Saved){0};
    }
    LIST_PUSH(retrace->endings, ending);
    for (size_t i = retrace->closed_steps; i < retrace->steps.count; i++)
        retrace->steps.items[i].ending = (uint32_t)retrace->endings.count;
}

bool retrace_close_impact(Retrace *retrace, Forms *forms, bool any_order) {
    bool undone = any_order && retrace->reopened;
    if (undone) {
        const Ending *ending = &retrace->endings.items[retrace->reopened - 1];
        uint32_t count = ending->links.count;
        retrace_rewind(retrace, forms, (Span){ending->links.first + count, count},
                       ending->saved ? &retrace->saved.items[ending->saved - 1 + count] : NULL);
    } else if (retrace->opening.count > 0 && retrace->closed_steps < retrace->steps.count) {
        add_ending(retrace, forms);
    }
    retrace->closed_steps = retrace->steps.count;
    return undone;
}
