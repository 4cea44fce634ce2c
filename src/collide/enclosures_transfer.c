#include "collide/enclosures_parts.h"
#include "collide/kernel_transfer.h"

TRANSFER_KNOWS(Enclosures, sizeof(Layer) + 104);

static inline void cell_transfer(Porter *porter, IGNORED const Arith *A, Cell *cell) {
    transfer_arb(&porter->transfer, cell);
}

void quality_transfer(Quality *quality, Transfer *transfer) {
    TRANSFER(transfer, quality->accuracy, -HUGE_EXPONENT, HUGE_EXPONENT);
    TRANSFER(transfer, quality->magnitude, 0, HUGE_EXPONENT);
}

void enclosures_transfer(Enclosures *enclosures, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    Layer *layer = &enclosures->layer;
    if (!enclosures->relay)
        enclosures->relay = relay_new(enclosures);
    relay_transfer(enclosures->relay, porter);
    layer_transfer(layer, porter);
    TRANSFER_COUNT(transfer, layer->arith.descents);
    TRANSFER(transfer, enclosures->speed_scale, -HUGE_EXPONENT, HUGE_EXPONENT);
    TRANSFER(transfer, enclosures->length_scale, -HUGE_EXPONENT, HUGE_EXPONENT);
    WHILE_SOUND(transfer, ball, layer->world->ball_count)
        quality_transfer(&enclosures->qualities[ball], transfer);
    transfer_bool(transfer, &enclosures->crowded);
    transfer_bool(transfer, &enclosures->holds);
    porter_contact_if_any(porter, &enclosures->lone);
    transfer_require(transfer, !contact_is_wall(layer->world, enclosures->lone) &&
                                   (enclosures->lone.other != 0 || !enclosures->holds) &&
                                   arb_is_finite(&layer->shift));
    if (enclosures->holds || enclosures_are_relaying(enclosures))
        transfer_require(transfer, porter->live.count <= 1);
    else
        layer_check_live(layer, porter);
}
