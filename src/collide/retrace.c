#include "collide/retrace.h"

enum { SAVED_MAX_SIZE = 1000000 };

/* Steps, endings and saved flights are numbered from 1, so that 0 is none. */

/* One contact of a step or of a finished impact, with a step for each of its balls. */
typedef struct Link {
    Contact contact;
    uint32_t steps[2];
    bool level; /* the lines touch with a rate of zero */
} Link;

/* Entries from `first` on, in `links`. */
typedef struct Span {
    uint32_t first, count;
} Span;

typedef struct Step {
    Span links;      /* with the tops of the balls' stacks before it */
    uint32_t saved;  /* the first of two flights for each link, as they were before it */
    uint32_t ending; /* of its impact, if that had several contacts */
} Step;

/* An impact with several contacts, as it ended. */
typedef struct Ending {
    Span links; /* with the tops of the balls' stacks at that point */
    /* From this index on, one for each link: x is the vector between the centres, and v[0] the
     * time. */
    uint32_t saved;
} Ending;

typedef struct Saved {
    Flight flight;
    size_t reversals; /* before it was saved */
} Saved;

struct Retrace {
    const carom_world *world;
    const Exact *times;
    size_t reversals;
    uint32_t *tops;
    LIST(Link) links;
    LIST(Step) steps;
    LIST(Saved) saved;
    LIST(Ending) endings;
    size_t closed_steps; /* those before the open impact */
    uint32_t cancelled;  /* by the step under way */
};

Retrace *retrace_new(const carom_world *world, const Exact *times) {
    Retrace *retrace = memory_new(1, sizeof *retrace);
    retrace->world = world;
    retrace->times = times;
    retrace->tops = memory_new(world->ball_count, sizeof *retrace->tops);
    return retrace;
}

static void drop_saved(Retrace *retrace, size_t kept) {
    while (retrace->saved.count > kept)
        flight_clear(&retrace->saved.items[--retrace->saved.count].flight);
}

void retrace_free(Retrace *retrace) {
    if (!retrace)
        return;
    drop_saved(retrace, 0);
    free(retrace->endings.items);
    free(retrace->saved.items);
    free(retrace->steps.items);
    free(retrace->links.items);
    free(retrace->tops);
    free(retrace);
}

void retrace_reverse(Retrace *retrace) {
    retrace->reversals++;
}

static Link link_now(const Retrace *retrace, Contact contact) {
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
    if (top == 0 || retrace->steps.items[top - 1].links.count != count)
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
    if (retrace->links.count + count >= UINT32_MAX / 2) {
        memset(retrace->tops, 0, retrace->world->ball_count * sizeof *retrace->tops);
        drop_saved(retrace, 0);
        retrace->links.count = retrace->steps.count = retrace->endings.count = 0;
        retrace->closed_steps = retrace->cancelled = 0;
    }
    if (retrace->cancelled)
        return;
    Step step = {add_links(retrace, contacts, count), (uint32_t)retrace->saved.count + 1, 0};
    LIST_PUSH(retrace->steps, step);
    for (size_t i = 0; i < 2 * count; i++) {
        uint32_t ball = contact_side(contacts[i / 2], (int)(i % 2));
        Saved saved = {.reversals = retrace->reversals};
        if (ball < retrace->world->ball_count) {
            flight_set(&saved.flight, forms_x(forms, ball), forms_v(forms, ball),
                       retrace->world->dimension);
            retrace->tops[ball] = (uint32_t)retrace->steps.count;
        }
        LIST_PUSH(retrace->saved, saved);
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
            (is_worth_saving(flight->x, forms_x(forms, ball), dimension) ||
             is_worth_saving(flight->v, forms_v(forms, ball), dimension)))
            return;
    }
    drop_saved(retrace, step->saved - 1);
    step->saved = 0;
}

static void restore(const Retrace *retrace, Forms *forms, uint32_t ball, const Saved *saved) {
    int dimension = retrace->world->dimension;
    Field field = {.max_size = SAVED_MAX_SIZE, .work = INT64_MAX};
    SCOPED(flight_clear) Flight flight = {0};
    flight_set(&flight, saved->flight.x, saved->flight.v, dimension);
    for (size_t i = saved->reversals; i < retrace->reversals; i++)
        flight_reverse(&flight, &retrace->times[i], dimension, &field);
    forms_adopt_ball(forms, ball, flight.x, flight.v);
}

bool retrace_after_step(Retrace *retrace, Forms *forms, const Contact *contacts, size_t count) {
    if (!retrace->cancelled) {
        keep_what_is_needed(retrace, forms, contacts, count);
        return false;
    }
    const Step *step = &retrace->steps.items[retrace->cancelled - 1];
    for (size_t i = 0; i < count; i++) {
        for (int side = 0; side < contact_balls(retrace->world, contacts[i]); side++) {
            uint32_t ball = contact_side(contacts[i], side);
            retrace->tops[ball] = retrace->links.items[step->links.first + i].steps[side];
            if (step->saved)
                restore(retrace, forms, ball,
                        &retrace->saved.items[step->saved - 1 + 2 * i + (size_t)side]);
        }
    }
    return true;
}

void retrace_close_impact(Retrace *retrace, const Forms *forms) {
    size_t count = forms_touch_count(forms);
    if (count > 1 && retrace->closed_steps < retrace->steps.count) {
        Ending ending = {{(uint32_t)retrace->links.count, (uint32_t)count},
                         (uint32_t)retrace->saved.count};
        for (size_t i = 0; i < count; i++) {
            Contact contact;
            const Exact *apart = forms_touch(&contact, forms, i);
            Saved saved = {.reversals = retrace->reversals};
            for (int k = 0; apart && k < retrace->world->dimension; k++)
                exact_set(&saved.flight.x[k], &apart[k]);
            exact_set(&saved.flight.v[0], forms_time(forms));
            LIST_PUSH(retrace->saved, saved);
            LIST_PUSH(retrace->links, link_now(retrace, contact));
        }
        LIST_PUSH(retrace->endings, ending);
        for (size_t i = retrace->closed_steps; i < retrace->steps.count; i++)
            retrace->steps.items[i].ending = (uint32_t)retrace->endings.count;
    }
    retrace->closed_steps = retrace->steps.count;
}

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

/* The impact that this contact was in and is still as it left, or NULL. Its lines touched there and
 * were not closing. If they collide, time is running the other way, and it is at that instant. */
static const Ending *ending_of(const Retrace *retrace, Contact contact) {
    Link link = link_now(retrace, contact);
    for (int side = 0; side < 2; side++) {
        uint32_t number = link.steps[side] ? retrace->steps.items[link.steps[side] - 1].ending : 0;
        if (number && as_it_ended(retrace, &retrace->endings.items[number - 1], contact))
            return &retrace->endings.items[number - 1];
    }
    return NULL;
}

bool retrace_proves_touch(const Retrace *retrace, Contact meeting, Contact other) {
    return as_it_ended(retrace, ending_of(retrace, meeting), other) != NULL;
}

void retrace_reopen_impact(const Retrace *retrace, Forms *forms) {
    Contact contact;
    forms_touch(&contact, forms, 0);
    const Ending *ending = ending_of(retrace, contact);
    if (!ending)
        return;
    const Saved *saved = &retrace->saved.items[ending->saved];
    for (size_t i = 0; i < forms_touch_count(forms); i++) {
        forms_touch(&contact, forms, i);
        const Link *link = as_it_ended(retrace, ending, contact);
        if (link)
            forms_adopt_separation(
                forms, i, saved[link - retrace->links.items - ending->links.first].flight.x);
    }
    Field field = {.max_size = SAVED_MAX_SIZE, .work = INT64_MAX};
    EXACT_LOCAL(time);
    exact_set(&time, &saved->flight.v[0]);
    for (size_t i = saved->reversals; i < retrace->reversals; i++) {
        exact_sub(&time, &retrace->times[i], &time, &field);
        exact_add(&time, &retrace->times[i], &time, &field);
    }
    forms_adopt_time(forms, &time);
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
