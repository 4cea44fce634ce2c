#include "collide/passage.h"

static bool was_struck(const Impact *impact, uint32_t ball) {
    for (const Member *member = impact->members.items; member < LIST_END(impact->members); member++)
        if (member->struck && (member->contact.ball == ball || member->contact.other == ball))
            return true;
    return false;
}

static void add_level(Impact *impact, Contact contact) {
    LIST_PUSH(impact->idle, (Member){contact, .motion = MOTION_NOT_CLOSING, .level = true});
}

static void mark_left(Member *members, size_t count, const carom_world *world, Contact edge) {
    for (Member *member = members; count--; member++)
        if (member->contact.ball == edge.ball && contact_has_edges(world, member->contact) &&
            member->contact.image == edge.image &&
            contact_piece(world, member->contact)->edges == contact_piece(world, edge)->faces + 2)
            member->left = true;
}

/* What goes on from a face is level with it. Gravity did not draw the ball away from the face, so
 * it presses on a hollow. */
static void slide_off(Impact *impact, Contact edge, Contact *lasting) {
    const carom_world *world = impact->state->world;
    Contact onward = impact->onward;
    if (onward.other != 0 && contact_is_hollow(world, onward)) {
        *lasting = onward;
        return;
    }
    mark_left(impact->members.items, impact->members.count, world, edge);
    mark_left(impact->idle.items, impact->idle.count, world, edge);
    if (onward.other != 0)
        add_level(impact, onward);
    for (size_t i = 0; onward.other == 0 && i < impact->seams.count; i++)
        if (impact->seams.items[i].ahead)
            add_level(impact, impact->seams.items[i].contact);
}

/* At the gate of a face, that face is a level member, and will hold the ball. */
bool passage_close(Impact *impact, Contact *lasting) {
    State *state = impact->state;
    Contact contact = impact->touches.items[0].contact;
    if (contact_is_solid(state->world, contact) || was_struck(impact, contact.ball))
        return false;
    const Piece *piece = contact_piece(state->world, contact);
    Contact inside = contact_beside(state->world, contact, piece->faces + 1);
    impact_note_change(impact, contact.ball);
    if (piece->kind == PIECE_POCKET)
        state_pocket(state, contact);
    else if (!piece->behind)
        slide_off(impact, contact, lasting);
    else if (contact_is_hollow(state->world, inside))
        *lasting = inside;
    return true;
}
