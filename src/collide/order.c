#include "collide/order.h"

#include <string.h>

/* Reads up to a ':' or a ',', less the spaces at either end. */
static void read_id(Text *id, const char **text) {
    size_t kept = 0;
    *text += strspn(*text, " ");
    for (; **text && **text != ':' && **text != ','; ++*text) {
        bool escaped = **text == '\\' && (*text)[1];
        *text += escaped;
        text_add_bytes(id, *text, 1);
        kept = escaped || **text != ' ' ? id->length : kept;
    }
    if (id->chars)
        id->chars[id->length = kept] = '\0';
}

static bool read_object(uint32_t *object, const carom_world *world, const Names *ids,
                        const char **text, carom_error *error) {
    SCOPED(text_clear) Text id = {0};
    read_id(&id, text);
    size_t index = 0;
    if (names_find(ids, text_string(&id), &index)) {
        *object = (uint32_t)index;
        return true;
    }
    Nearest nearest = {.word = text_string(&id)};
    for (size_t i = 0; carom_world_id(world, i); i++)
        nearest_offer(&nearest, carom_world_id(world, i));
    error_set(error, "there is no ball or wall '%s'", text_string(&id));
    if (id.length && nearest_is_close(&nearest))
        return error_append(error, "; did you mean '%s'?", nearest.best);
    return error_append(error, "; write pairs of ids, as in a:b,b:c");
}

static bool read_contact(Contact *contact, const carom_world *world, const Names *ids,
                         const char **text, carom_error *error) {
    uint32_t objects[2] = {0};
    for (int side = 0; side < 2; side++) {
        if (!read_object(&objects[side], world, ids, text, error))
            return false;
        if ((**text == ':') == side)
            return error_set(error, "each collision is two ids, as in a:b,b:c");
        *text += **text != '\0';
    }
    *contact = contact_of(objects[0], objects[1]);
    return (contact->ball != contact->other && contact->ball < world->ball_count) ||
           error_set(error, "'%s' and '%s' can't collide", carom_world_id(world, objects[0]),
                     carom_world_id(world, objects[1]));
}

bool order_parse(Order *order, const carom_world *world, const char *text, carom_error *error) {
    SCOPED(names_clear) Names ids = {0};
    for (size_t i = 0; carom_world_id(world, i); i++)
        names_put(&ids, carom_world_id(world, i), i);
    while (text[strspn(text, " ")]) {
        Contact contact = {0};
        if (!read_contact(&contact, world, &ids, &text, error))
            return error_prefix(error, "order, entry %zu", order->entries.count + 1);
        LIST_PUSH(order->entries, contact);
    }
    return true;
}

static void write_id(Text *text, const char *id) {
    for (const char *at = id; *at; at++) {
        if (strchr(":,\\", *at) || (*at == ' ' && (at == id || !at[1])))
            text_add(text, "\\");
        text_add_bytes(text, at, 1);
    }
}

char *order_format(const Contacts *contacts, const carom_world *world) {
    Text text = {0};
    for (size_t i = 0; i < contacts->count; i++) {
        text_add(&text, i ? "," : "");
        write_id(&text, carom_world_id(world, contacts->items[i].ball));
        text_add(&text, ":");
        write_id(&text, contact_other_id(world, contacts->items[i]));
    }
    return text_take(&text);
}

void order_clear(Order *order) {
    free(order->entries.items);
    free(order->forced.items);
    *order = (Order){0};
}

/* An entry names a wall, and not one of its pieces or images. */
static Contact entry_for(const Impact *impact, const Member *member) {
    return contact_of(member->contact.ball, contact_object(impact->state->world, member->contact));
}

/* The first that is closing, if an entry names several. */
static Member *member_for(Impact *impact, Contact entry) {
    Member *found = NULL;
    for (Member *member = impact->members.items;
         member < impact->members.items + impact->members.count; member++)
        if (contact_compare(entry_for(impact, member), entry) == 0 &&
            (!found || found->motion != MOTION_CLOSING))
            found = member;
    return found;
}

/* The first entry from `from` on that is a contact of the impact, or else the count of entries. */
static size_t next_entry(const Order *order, Impact *impact, size_t from) {
    while (from < order->entries.count && !member_for(impact, order->entries.items[from]))
        from++;
    return from;
}

static bool entry_is(const Order *order, size_t entry, Contact contact) {
    return entry < order->entries.count &&
           contact_compare(order->entries.items[entry], contact) == 0;
}

static void use_entry(Order *order, size_t entry) {
    Contact *first = &order->entries.items[order->used];
    memmove(first + 1, first, (entry - order->used++) * sizeof *first);
}

/* If the impact's entries begin with all its forced collisions, those are over. */
static void pass_forced(Order *order, Impact *impact) {
    size_t entry = order->used;
    for (size_t i = 0; i < order->forced.count; i++, entry++) {
        entry = next_entry(order, impact, entry);
        if (!entry_is(order, entry, order->forced.items[i]))
            return;
    }
    for (size_t i = 0; i < order->forced.count; i++)
        use_entry(order, next_entry(order, impact, order->used));
}

static bool refuse(Impact *impact, Contact wanted) {
    enum { MOST_NAMED = 12 };
    const carom_world *world = impact->state->world;
    SCOPED(text_clear) Text text = {0};
    impact_describe(&text, impact);
    text_add(&text, ", the closing contacts are");
    for (size_t i = 0, named = 0; i < impact->members.count && named < MOST_NAMED; i++) {
        const Member *member = &impact->members.items[i];
        if (member->motion == MOTION_CLOSING)
            text_printf(&text, "%s %s:%s", named++ ? "," : "",
                        carom_world_id(world, member->contact.ball),
                        contact_other_id(world, member->contact));
    }
    return state_halt(impact->state, CAROM_REFUSED, "the order has %s:%s next, but %s",
                      carom_world_id(world, wanted.ball), carom_world_id(world, wanted.other),
                      text_string(&text));
}

bool order_follow(Member **next, bool *prescribed, Order *order, Impact *impact, size_t closing) {
    if (impact->bounces == 0) {
        order->forced.count = 0;
        order->chosen = false;
    }
    if (!order->chosen && closing == 1) {
        LIST_PUSH(order->forced, entry_for(impact, *next));
        return true;
    }
    if (!order->chosen)
        pass_forced(order, impact);
    order->chosen = true;
    size_t entry = next_entry(order, impact, order->used);
    if (order_left(order) == 0 ||
        (closing == 1 && !entry_is(order, entry, entry_for(impact, *next))))
        return true;
    Contact wanted = order->entries.items[entry < order->entries.count ? entry : order->used];
    *next = member_for(impact, wanted);
    if (!*next || (*next)->motion != MOTION_CLOSING)
        return refuse(impact, wanted);
    use_entry(order, entry);
    *prescribed = true;
    return true;
}
