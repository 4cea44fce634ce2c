/* The first event of a proved step. */
#include "hamilton/proof/attempt.h"
#include "hamilton/proof/isolate.h"

/* Something that ends the step. */
typedef struct Find {
    arb_struct at;
    size_t event;
    bool stuck; /* it is where the search for the event's zero gave up */
} Find;

typedef LIST(Find) Finds;

/* Events on one surface have the same zeros, so one search serves them all. */
static bool needs_search(const Attempt *run, size_t event) {
    const Event *events = run->system->events.items;
    if (!run->tracks[event].active || run->tracks[event].closed)
        return false;
    for (size_t e = 0; e < event; e++) {
        if (events[e].surface == events[event].surface && run->tracks[e].active &&
            !run->tracks[e].closed)
            return false;
    }
    return true;
}

static void search(Finds *finds, const Attempt *run, size_t event) {
    slong count = (slong)run->order + 1;
    arb_ptr terms = _arb_vec_init(count);
    Enclosed function = {terms,
                         count,
                         run->zeros[event],
                         run->tracks[event].side,
                         run->length,
                         run->sharp ? run->series.prec : ROUGH_BITS};
    for (slong k = function.zeros; k < count; k++)
        arb_set(&terms[k], series_row(&run->series, (size_t)k) + run->count + event);
    Find find = {real_new(0), event, false};
    Isolation result = isolate_first_root(&find.at, &function);
    find.stuck = result == ISOLATION_STUCK;
    if (result == ISOLATION_NONE)
        arb_clear(&find.at);
    else
        LIST_PUSH(*finds, find);
    _arb_vec_clear(terms, count);
}

static void place_closed_root(Finds *finds, Attempt *run) {
    Find find = {real_new(0), run->closed_event, false};
    exact_enclose_tightly(&find.at, &run->closed_root, run->terms->prec);
    arb_sub(&find.at, &find.at, run->elapsed, run->terms->prec);
    arb_mul_2exp_si(&find.at, &find.at, -run->stride);
    if (arb_overlaps(&find.at, run->length))
        arb_mul_2exp_si(run->length, run->length, -1);
    /* The series and the other searches hold only as far as the step's end. */
    find.stuck = arb_overlaps(&find.at, run->length);
    if (arb_gt(&find.at, run->length))
        arb_clear(&find.at);
    else
        LIST_PUSH(*finds, find);
}

/* Ends the step at or before every find, where the run will doubt. */
static void stop_before(Attempt *run, const Finds *finds, size_t event) {
    REAL_LOCAL(earliest, 0);
    for (size_t i = 0; i < finds->count; i++) {
        arb_get_lbound_arf(arb_midref(&earliest), &finds->items[i].at, run->terms->prec);
        if (arb_lt(&earliest, run->length))
            arb_set(run->length, &earliest);
    }
    if (arb_is_negative(run->length))
        arb_zero(run->length);
    run->doubted = event;
}

static void take_first(Attempt *run, const Finds *finds) {
    const Find *first = finds->items;
    for (size_t i = 1; i < finds->count; i++) {
        if (arf_cmp(arb_midref(&finds->items[i].at), arb_midref(&first->at)) < 0)
            first = &finds->items[i];
    }
    bool certain = !first->stuck;
    for (size_t i = 0; i < finds->count; i++)
        certain = certain && (&finds->items[i] == first || arb_lt(&first->at, &finds->items[i].at));
    if (!certain) {
        stop_before(run, finds, first->event);
        return;
    }
    run->trigger = first->event;
    arb_set(run->length, &first->at);
}

static void forget(Finds *finds) {
    while (finds->count > 0)
        arb_clear(&finds->items[--finds->count].at);
}

static void search_all(Finds *finds, const Attempt *run) {
    for (size_t e = 0; e < run->system->events.count; e++) {
        if (needs_search(run, e))
            search(finds, run, e);
    }
}

/* A sketch can prove that nothing happens, which is all that most steps need. */
static bool is_quiet(const Attempt *run) {
    Finds finds = {0};
    search_all(&finds, run);
    bool quiet = finds.count == 0;
    forget(&finds);
    free(finds.items);
    return quiet;
}

void cut_at_first_event(Attempt *run) {
    run->trigger = run->doubted = NO_EVENT;
    Finds finds = {0};
    if (!exact_is_lost(&run->closed_root))
        place_closed_root(&finds, run);
    if (!run->terms->frame || !is_quiet(run)) {
        sharpen_series(run);
        search_all(&finds, run);
    }
    if (finds.count > 0)
        take_first(run, &finds);
    forget(&finds);
    free(finds.items);
}
