#include "collide/porter.h"

TRANSFER_KNOWS(Contact, 16);
TRANSFER_KNOWS(Flight, 256);

static const Image MOST_IMAGE = (INT64_C(1) << (IMAGE_BITS - 1)) - 1;

void porter_clear(Porter *porter) {
    lexicon_free(porter->lexicon);
    free(porter->live.items);
}

static size_t count_objects(const carom_world *world) {
    return world->ball_count + world->pieces.count;
}

bool contact_is_sound(const carom_world *world, Contact contact) {
    return contact.ball < world->ball_count && contact.ball < contact.other &&
           contact.other < count_objects(world) && (world->is_periodic || contact.image == 0) &&
           !(contact_is_wall(world, contact) && contact_piece(world, contact)->unreachable);
}

void porter_ball(Porter *porter, uint32_t *ball) {
    TRANSFER_INDEX(&porter->transfer, *ball, porter->world->ball_count);
}

void porter_balls(Porter *porter, Indices *balls) {
    TRANSFER_LENGTH(&porter->transfer, *balls);
    WHILE_SOUND(&porter->transfer, i, balls->count)
        porter_ball(porter, &balls->items[i]);
}

void porter_image(Porter *porter, Image *image) {
    if (porter->world->is_periodic)
        TRANSFER(&porter->transfer, *image, -MOST_IMAGE, MOST_IMAGE);
}

void porter_contact(Porter *porter, Contact *contact) {
    porter_ball(porter, &contact->ball);
    TRANSFER_INDEX(&porter->transfer, contact->other, count_objects(porter->world));
    porter_image(porter, &contact->image);
    transfer_require(&porter->transfer, contact_is_sound(porter->world, *contact));
}

void porter_contact_if_any(Porter *porter, Contact *contact) {
    if (transfer_flag(&porter->transfer, contact->other != 0))
        porter_contact(porter, contact);
    else if (transfer_is_reading(&porter->transfer))
        *contact = (Contact){0};
}

void porter_contacts(Porter *porter, Contacts *contacts) {
    TRANSFER_LENGTH(&porter->transfer, *contacts);
    WHILE_SOUND(&porter->transfer, i, contacts->count)
        porter_contact(porter, &contacts->items[i]);
}

void porter_axis(Porter *porter, int *axis) {
    TRANSFER(&porter->transfer, *axis, -porter->world->dimension, porter->world->dimension);
}

void porter_pocket(Porter *porter, uint32_t *pocket) {
    const carom_world *world = porter->world;
    Contact contact = {0, TRANSFER_INDEX(&porter->transfer, *pocket, count_objects(world)), 0};
    transfer_require(&porter->transfer,
                     *pocket == 0 || (contact_is_wall(world, contact) &&
                                      contact_piece(world, contact)->kind == PIECE_POCKET));
}

void porter_exacts(Porter *porter, Exact *values, int count) {
    for (int k = 0; k < count; k++)
        transfer_exact(&porter->transfer, porter->lexicon, &values[k]);
}

void porter_stance(Porter *porter, const Stance **stance) {
    size_t number = *stance ? (*stance)->number + 1 : 0;
    TRANSFER(&porter->transfer, number, 0, porter->stances->all.count);
    *stance = number ? porter->stances->all.items[number - 1] : NULL;
}

void porter_flight(Porter *porter, Flight *flight) {
    porter_exacts(porter, flight->x, MAX_DIMENSION);
    porter_exacts(porter, flight->v, MAX_DIMENSION);
    porter_exacts(porter, flight->w, MAX_DIMENSION);
    porter_stance(porter, &flight->stance);
    porter_pocket(porter, &flight->pocket);
    porter_exacts(porter, &flight->exit, 1);
}

const Stance *porter_walls(Porter *porter, Stances *stances, const Stance *stance) {
    Transfer *transfer = &porter->transfer;
    Contacts walls = stance ? stance->walls : (Contacts){0};
    porter_contacts(porter, &walls);
    WHILE_SOUND(transfer, i, walls.count)
        transfer_require(transfer, contact_is_flat(porter->world, walls.items[i]));
    if (transfer->out)
        return stance;
    stance =
        transfer_is_sound(transfer) ? stances_held_by(stances, walls.items, walls.count) : NULL;
    transfer_require(transfer, stance != NULL);
    free(walls.items);
    return stance;
}
