#include "collide/order.h"

#include "base/unicode.h"

#include <string.h>

/* Reads up to a ':' or a ',', less the spaces at either end. */
static void read_id(Text *id, const char **text) {
    size_t kept = 0;
    *text += strspn(*text, " ");
    for (; **text && **text != ':' && **text != ','; ++*text) {
        bool escaped = **text == '\\' && (*text)[1];
        size_t spelled = text_add_unescaped(id, *text);
        *text += spelled ? spelled - 1 : escaped;
        text_add_bytes(id, *text, !spelled);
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

static bool read_which(Image *which, const char **text, carom_error *error) {
    char *end = NULL;
    *which = strtol(*text, &end, 10);
    end += strspn(end, " ");
    *text = end + (*end != '\0');
    return (*which >= 1 && (*end == ',' || *end == '\0')) ||
           error_set(error,
                     "each collision is two ids, as in a:b,b:c; where those touch in several "
                     "places, a number from 1 may follow, as in a:b:2");
}

static bool read_contact(Contact *contact, const carom_world *world, const Names *ids,
                         const char **text, carom_error *error) {
    uint32_t objects[2] = {0};
    bool more = false;
    for (int side = 0; side < 2; side++) {
        if (!read_object(&objects[side], world, ids, text, error))
            return false;
        more = **text == ':';
        if (side == 0 && !more)
            return error_set(error, "each collision is two ids, as in a:b,b:c");
        *text += **text != '\0';
    }
    *contact = contact_of(objects[0], objects[1]);
    if (more && !read_which(&contact->image, text, error))
        return false;
    return (contact->ball != contact->other &&
            contact->other < world->ball_count + world->wall_count &&
            contact->ball < world->ball_count) ||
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

static void write_entry(Text *text, Contact entry, const carom_world *world) {
    write_id(text, carom_world_id(world, entry.ball));
    text_add(text, ":");
    write_id(text, carom_world_id(world, entry.other));
    if (entry.image != 0)
        text_printf(text, ":%lld", (long long)entry.image);
}

char *order_format(const Contacts *entries, const carom_world *world) {
    Text text = {0};
    for (size_t i = 0; i < entries->count; i++) {
        text_add(&text, i ? "," : "");
        write_entry(&text, entries->items[i], world);
    }
    return text_take(&text);
}

void order_clear(Order *order) {
    free(order->entries.items);
    free(order->forced.items);
    *order = (Order){0};
}

static bool is_between(const Impact *impact, const Member *member, Contact entry) {
    return member->contact.ball == entry.ball &&
           contact_object(impact->state->world, member->contact) == entry.other;
}

/* The members between two objects are next to each other, as the pieces of a wall are. */
Contact order_entry(const Impact *impact, const Member *member) {
    const Member *members = impact->members.items;
    Contact entry = {member->contact.ball, contact_object(impact->state->world, member->contact),
                     0};
    const Member *first = member;
    while (first > members && is_between(impact, first - 1, entry))
        first--;
    if (first < member ||
        (member + 1 < members + impact->members.count && is_between(impact, member + 1, entry)))
        entry.image = member - first + 1;
    return entry;
}

static bool names(const Order *order, Contact entry, const Impact *impact, const Member *member) {
    if (order->literal)
        return contact_compare(entry, member->contact) == 0;
    return is_between(impact, member, entry) &&
           (entry.image == 0 || entry.image == FLINT_MAX(1, order_entry(impact, member).image));
}

/* The first that is closing, if an entry names several. */
static Member *member_for(const Order *order, Impact *impact, Contact entry) {
    Member *found = NULL;
    for (Member *member = impact->members.items; member < LIST_END(impact->members); member++)
        if (names(order, entry, impact, member) && (!found || found->motion != MOTION_CLOSING))
            found = member;
    return found;
}

/* The first entry from `from` on that is a contact of the impact, or else the count of entries. */
static size_t next_entry(const Order *order, Impact *impact, size_t from) {
    while (from < order->entries.count && !member_for(order, impact, order->entries.items[from]))
        from++;
    return from;
}

static bool entry_is(const Order *order, size_t entry, const Impact *impact, const Member *member) {
    return entry < order->entries.count &&
           names(order, order->entries.items[entry], impact, member);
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
        if (!entry_is(order, entry, impact, &impact->members.items[order->forced.items[i]]))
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
        if (member->motion != MOTION_CLOSING)
            continue;
        text_add(&text, named++ ? ", " : " ");
        write_entry(&text, order_entry(impact, member), world);
    }
    SCOPED(text_clear) Text entry = {0};
    write_entry(&entry, wanted, world);
    return state_halt(impact->state, CAROM_REFUSED, "the order has %s next, but %s",
                      text_string(&entry), text_string(&text));
}

bool order_follow(Member **next, bool *prescribed, Order *order, Impact *impact, size_t closing) {
    if (impact->bounces == 0) {
        order->forced.count = 0;
        order->chosen = false;
    }
    if (!order->chosen && closing == 1) {
        LIST_PUSH(order->forced, (uint32_t)(*next - impact->members.items));
        return true;
    }
    if (!order->chosen)
        pass_forced(order, impact);
    order->chosen = true;
    size_t entry = next_entry(order, impact, order->used);
    if (order_left(order) == 0 || (closing == 1 && !entry_is(order, entry, impact, *next)))
        return true;
    Contact wanted = order->entries.items[entry < order->entries.count ? entry : order->used];
    *next = member_for(order, impact, wanted);
    if (!*next || (*next)->motion != MOTION_CLOSING)
        return order->literal ? state_halt(impact->state, CAROM_REFUSED, "the order does not fit")
                              : refuse(impact, wanted);
    use_entry(order, entry);
    *prescribed = true;
    return true;
}
