#include "collide/porter.h"
#include "collide/retrace_record.h"

TRANSFER_KNOWS(Retrace, 200);
TRANSFER_KNOWS(Link, 32);
TRANSFER_KNOWS(Step, 20);
TRANSFER_KNOWS(Ending, 16);
TRANSFER_KNOWS(Saved, 264);

static void link_transfer(Link *link, const Retrace *retrace, Porter *porter) {
    porter_contact(porter, &link->contact);
    for (int side = 0; side < 2; side++)
        TRANSFER(&porter->transfer, link->steps[side], 0, retrace->steps.count);
    transfer_bool(&porter->transfer, &link->level);
}

/* Each link of the span stands for so many links, and for so many saved flights if there are any.
 */
static void span_transfer(Span *span, size_t links, uint32_t *saved, size_t flights,
                          const Retrace *retrace, Transfer *transfer) {
    TRANSFER(transfer, span->first, 0, retrace->links.count);
    TRANSFER(transfer, span->count, 1, (retrace->links.count - span->first) / links);
    TRANSFER(transfer, *saved, 0, retrace->saved.count);
    transfer_require(transfer,
                     *saved == 0 || *saved - 1 + flights * span->count <= retrace->saved.count);
}

static void saved_transfer(SavedList *list, Porter *porter) {
    TRANSFER_LENGTH(&porter->transfer, *list);
    WHILE_SOUND(&porter->transfer, i, list->count) {
        porter_flight(porter, &list->items[i].flight);
        TRANSFER(&porter->transfer, list->items[i].reversals, 0, porter->reversals);
    }
}

static void opening_transfer(Retrace *retrace, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    TRANSFER_LENGTH(transfer, retrace->opening);
    WHILE_SOUND(transfer, i, retrace->opening.count)
        link_transfer(&retrace->opening.items[i], retrace, porter);
    saved_transfer(&retrace->opening_flights, porter);
    TRANSFER(transfer, retrace->closed_steps, 0, retrace->steps.count);
    TRANSFER(transfer, retrace->reopened, 0, retrace->endings.count);
    transfer_bool(transfer, &retrace->approached);
    transfer_require(transfer,
                     retrace->opening_flights.count >= 2 * retrace->opening.count &&
                         (porter->live.count == 0 || retrace->opening.count <= porter->live.count));
}

void retrace_transfer(Retrace *retrace, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    retrace->reversals = porter->reversals;
    TRANSFER_LENGTH(transfer, retrace->links);
    TRANSFER_LENGTH(transfer, retrace->steps);
    TRANSFER_LENGTH(transfer, retrace->endings);
    saved_transfer(&retrace->saved, porter);
    WHILE_SOUND(transfer, ball, retrace->world->ball_count)
        TRANSFER(transfer, retrace->tops[ball], 0, retrace->steps.count);
    WHILE_SOUND(transfer, i, retrace->links.count)
        link_transfer(&retrace->links.items[i], retrace, porter);
    WHILE_SOUND(transfer, i, retrace->steps.count) {
        Step *step = &retrace->steps.items[i];
        span_transfer(&step->links, 1, &step->saved, 2, retrace, transfer);
        TRANSFER(transfer, step->ending, 0, retrace->endings.count);
        transfer_bool(transfer, &step->backwards);
    }
    WHILE_SOUND(transfer, i, retrace->endings.count) {
        Ending *ending = &retrace->endings.items[i];
        span_transfer(&ending->links, 2, &ending->saved, 3, retrace, transfer);
        transfer_bool(transfer, &ending->approached);
        transfer_bool(transfer, &ending->backwards);
    }
    opening_transfer(retrace, porter);
}
