/* The history in a snapshot. A replay takes no decisions and makes no checks, so the reader checks
 * the grammar that history.h gives. */
#include "collide/porter.h"

typedef struct Parser {
    const Porter *porter;
    Contacts touches; /* of the open impact */
    Image image;
    size_t basis; /* how many contacts it has so far */
    bool blending;
} Parser;

static bool take_contact(Parser *parser, Event event) {
    const carom_world *world = parser->porter->world;
    EventKind kind = event_kind(event);
    Contact contact = event_contact(event);
    contact.image = parser->image;
    parser->image = 0;
    if (event_is_head(event))
        parser->touches.count = 0;
    LIST_PUSH(parser->touches, contact);
    if (!contact_is_sound(world, contact))
        return false;
    if (kind == EVENT_LAND)
        return world->has_gravity && contact_is_flat(world, contact) &&
               contact_is_solid(world, contact) && event_axis(event) >= GRIP_NONE &&
               event_axis(event) <= (contact_is_rough(world, contact) ? GRIP_SLIDES : GRIP_NONE);
    return abs(event_axis(event)) <= world->dimension &&
           (kind != EVENT_TOUCH || parser->touches.count > 1) &&
           (kind != EVENT_COLLIDE || contact_is_solid(world, contact));
}

static bool names_solid(const Parser *parser, Event event) {
    return event_number(event) < parser->touches.count &&
           contact_is_solid(parser->porter->world, parser->touches.items[event_number(event)]);
}

/* For an event that only an open impact has. */
static bool take_step(Parser *parser, Event event) {
    const Porter *porter = parser->porter;
    const carom_world *world = porter->world;
    size_t basis = parser->basis;
    bool blending = parser->blending;
    parser->basis = 0;
    switch (event_kind(event)) {
    case EVENT_BOUNCE:
        return names_solid(parser, event);
    case EVENT_BASIS:
        parser->basis = basis + 1;
        return names_solid(parser, event) && basis < parser->touches.count;
    case EVENT_JOINT:
        return basis > 0;
    case EVENT_STICK:
        parser->blending = true;
        return !blending;
    case EVENT_BLEND:
        parser->blending = false;
        return blending && event_number(event) <= parser->touches.count;
    case EVENT_DAMP:
        return event_number(event) < world->ball_count;
    case EVENT_STAND:
        return event_contact(event).ball < world->ball_count &&
               event_contact(event).other < porter->stances->all.count;
    case EVENT_POCKET:
        return world->pocket_count > 0 && event_number(event) < world->ball_count;
    default:
        return event_kind(event) == EVENT_FORK;
    }
}

static bool take(Parser *parser, Event event) {
    if (event_has_contact(event))
        return parser->basis == 0 && take_contact(parser, event);
    switch (event_kind(event)) {
    case EVENT_CLOCK:
        return isfinite(event_time(event));
    case EVENT_IMAGE:
        parser->image = event_image(event);
        return true;
    case EVENT_REVERSE:
        parser->touches.count = 0;
        return event_number(event) < parser->porter->reversals;
    default:
        return parser->touches.count > 0 && take_step(parser, event);
    }
}

/* A clock comes just before the contact that begins an impact, and an image just before any. */
static bool is_followed_well(const History *history, size_t at) {
    bool clock = event_kind(history->items[at]) == EVENT_CLOCK;
    at += clock;
    bool image = at < history->count && event_kind(history->items[at]) == EVENT_IMAGE;
    at += image;
    return (!clock && !image) || (at < history->count && event_has_contact(history->items[at]) &&
                                  (!clock || event_is_head(history->items[at])));
}

Contacts porter_history(Porter *porter, History *history) {
    Transfer *transfer = &porter->transfer;
    Parser parser = {porter, .image = 0};
    TRANSFER_LENGTH(transfer, *history);
    WHILE_SOUND(transfer, i, history->count)
        transfer_word(transfer, &history->items[i].bits);
    WHILE_SOUND(transfer, i, history->count)
        transfer_require(transfer,
                         is_followed_well(history, i) && take(&parser, history->items[i]));
    transfer_require(transfer, parser.basis == 0);
    return parser.touches;
}
