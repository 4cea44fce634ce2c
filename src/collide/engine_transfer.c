/* The engine in a snapshot, between two impacts or two steps of one. The next step is chosen
 * afresh, and so is the map of a collapse. */
#include "collide/engine.h"
#include "collide/porter.h"

TRANSFER_KNOWS(Engine, sizeof(State) + sizeof(carom_run_options) + 1048);
TRANSFER_KNOWS(Member, 32);
TRANSFER_KNOWS(BallRecord, 40);
TRANSFER_KNOWS(Streak, 296);
TRANSFER_KNOWS(Rhythm, 56);
TRANSFER_KNOWS(Beat, 96);

static void member_transfer(Member *member, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    porter_contact(porter, &member->contact);
    TRANSFER_COUNT(transfer, member->touch);
    TRANSFER(transfer, member->motion, MOTION_UNASKED, MOTION_NOT_CLOSING);
    transfer_bool(transfer, &member->level);
    transfer_bool(transfer, &member->free);
    transfer_bool(transfer, &member->struck);
    transfer_bool(transfer, &member->left);
}

static void contacts_transfer(Impact *impact, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    TRANSFER_LENGTH(transfer, impact->touches);
    WHILE_SOUND(transfer, i, impact->touches.count) {
        porter_contact(porter, &impact->touches.items[i].contact);
        porter_axis(porter, &impact->touches.items[i].axis);
    }
    TRANSFER_LENGTH(transfer, impact->members);
    WHILE_SOUND(transfer, i, impact->members.count)
        member_transfer(&impact->members.items[i], porter);
    TRANSFER_LENGTH(transfer, impact->idle);
    WHILE_SOUND(transfer, i, impact->idle.count)
        member_transfer(&impact->idle.items[i], porter);
    TRANSFER_LENGTH(transfer, impact->seams);
    WHILE_SOUND(transfer, i, impact->seams.count) {
        porter_contact(porter, &impact->seams.items[i].contact);
        transfer_bool(transfer, &impact->seams.items[i].ahead);
        transfer_require(transfer, contact_is_wall(porter->world, impact->seams.items[i].contact));
    }
    porter_contacts(porter, &impact->parted);
    porter_contact_if_any(porter, &impact->onward);
    transfer_bool(transfer, &impact->hides_first);
}

static void impact_transfer(Impact *impact, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    contacts_transfer(impact, porter);
    porter_balls(porter, &impact->balls);
    porter_balls(porter, &impact->bounced);
    TRANSFER_LENGTH(transfer, impact->places);
    WHILE_SOUND(transfer, i, impact->places.count)
        porter_exacts(porter, impact->places.items[i].at, MAX_DIMENSION);
    WHILE_SOUND(transfer, ball, porter->world->ball_count) {
        BallRecord *record = &impact->records[ball];
        TRANSFER_COUNT(transfer, record->bounced);
        TRANSFER_COUNT(transfer, record->collisions);
        TRANSFER_INDEX(transfer, record->place, FLINT_MAX(1, impact->places.count));
    }
    TRANSFER_COUNT(transfer, impact->bounces);
    transfer_bool(transfer, &impact->blending);
    transfer_bool(transfer, &impact->any_order);
    transfer_bool(transfer, &impact->sped_up);
    transfer_mag(transfer, impact->top_speed);
}

/* The members name the contacts by their numbers, which every layer must then have. */
static void note_live(const Impact *impact, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    transfer_require(transfer, impact->touches.count > 0 && impact->balls.count > 0);
    WHILE_SOUND(transfer, i, impact->touches.count)
        LIST_PUSH(porter->live, impact->touches.items[i].contact);
    WHILE_SOUND(transfer, i, impact->members.count) {
        const Member *member = &impact->members.items[i];
        transfer_require(transfer, member->touch < porter->live.count &&
                                       contact_compare(member->contact,
                                                       porter->live.items[member->touch]) == 0 &&
                                       contact_is_solid(porter->world, member->contact));
    }
    transfer_require(transfer, impact->members.count <= 1 || !impact->state->enclosures ||
                                   impact->places.count > 0);
}

static void blend_transfer(Blend *blend, const Impact *impact, Transfer *transfer) {
    transfer_bool(transfer, &blend->plastic);
    if (!blend->plastic) {
        size_t softest = blend->softest ? (size_t)(blend->softest - impact->members.items) : 0;
        TRANSFER_INDEX(transfer, softest, impact->members.count);
        blend->softest = impact->members.items + softest;
    }
    TRANSFER_LENGTH(transfer, blend->stopped);
    WHILE_SOUND(transfer, i, blend->stopped.count)
        transfer_bool(transfer, &blend->stopped.items[i]);
    transfer_require(transfer, blend->stopped.count == impact->members.count);
}

/* Entries that have been used are not looked at again. */
void order_transfer_rest(Order *order, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    TRANSFER(transfer, order->used, 0, order->entries.count);
    WHILE_SOUND(transfer, i, order_left(order)) {
        Contact *entry = &order->entries.items[order->used + i];
        porter_ball(porter, &entry->ball);
        TRANSFER_INDEX(transfer, entry->other,
                       porter->world->ball_count + porter->world->wall_count +
                           porter->world->pocket_count);
        TRANSFER_COUNT(transfer, entry->image);
    }
}

static void order_transfer(Order *order, const Engine *engine, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    order_transfer_rest(order, porter);
    if (!engine->resolving || engine->impact.bounces == 0 || order_left(order) == 0)
        return;
    transfer_bool(transfer, &order->chosen);
    TRANSFER_LENGTH(transfer, order->forced);
    WHILE_SOUND(transfer, i, order->forced.count)
        TRANSFER_INDEX(transfer, order->forced.items[i], engine->impact.members.count);
}

static void streak_transfer(Streak *streak, size_t ball, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    porter_contact_if_any(porter, &streak->wall);
    TRANSFER(transfer, streak->count, 0, UINT32_MAX);
    TRANSFER(transfer, streak->due, 0, UINT32_MAX);
    transfer_bool(transfer, &streak->extra);
    transfer_double(transfer, &streak->shrink);
    porter_flight(porter, &streak->early);
    transfer_require(transfer,
                     streak->wall.other == 0 || (streak->wall.ball == ball &&
                                                 contact_is_flat(porter->world, streak->wall) &&
                                                 contact_is_solid(porter->world, streak->wall)));
}

static void rhythm_transfer(Rhythm *rhythm, Transfer *transfer) {
    TRANSFER(transfer, rhythm->partner_count, 0, MOST_PARTNERS);
    WHILE_SOUND(transfer, i, rhythm->partner_count)
        TRANSFER(transfer, rhythm->partners[i], 0, UINT32_MAX);
    TRANSFER(transfer, rhythm->run, 0, UINT32_MAX);
    TRANSFER(transfer, rhythm->stalled, 0, UINT32_MAX);
    transfer_double(transfer, &rhythm->stalled_at);
    transfer_double(transfer, &rhythm->work_before);
    transfer_double(transfer, &rhythm->mark);
    transfer_double(transfer, &rhythm->span);
}

static void beats_transfer(Beats *beats, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    size_t balls = porter->world->ball_count;
    WHILE_SOUND(transfer, ball, balls)
        rhythm_transfer(&beats->rhythms[ball], transfer);
    if (TRANSFER_COUNT(transfer, beats->count) > 0 && transfer_is_reading(transfer))
        beats->ring = memory_new(RING_SIZE, sizeof *beats->ring);
    WHILE_SOUND(transfer, i, FLINT_MIN(beats->count, RING_SIZE)) {
        porter_contact(porter, &beats->ring[i].contact);
        TRANSFER_COUNT(transfer, beats->ring[i].impact);
        porter_exacts(porter, beats->ring[i].normal, porter->world->dimension);
    }
    transfer_bool(transfer, &beats->due);
    if (!beats->due)
        return;
    size_t slowest = beats->slowest ? (size_t)(beats->slowest - beats->rhythms) : 0;
    beats->slowest = &beats->rhythms[TRANSFER_INDEX(transfer, slowest, balls)];
    transfer_require(transfer, beats->count > 0);
}

static void watchers_transfer(Engine *engine, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    if (engine->collapse.beats.rhythms)
        beats_transfer(&engine->collapse.beats, porter);
    TRANSFER_COUNT(transfer, engine->collapse.crush_due);
    transfer_double(transfer, &engine->race.time);
    transfer_double(transfer, &engine->race.work);
    TRANSFER(transfer, engine->race.collisions, 0, TRANSFER_MOST / 16);
}

void engine_transfer(Engine *engine, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    bool *flags[] = {&engine->resolving, &engine->confined, &engine->may_jam,
                     &engine->order_checked, &engine->noticed};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        transfer_bool(transfer, flags[i]);
    porter_contact_if_any(porter, &engine->lasting);
    impact_transfer(&engine->impact, porter);
    if (engine->impact.blending && transfer_require(transfer, engine->resolving))
        blend_transfer(&engine->blend, &engine->impact, transfer);
    order_transfer(&engine->law.order, engine, porter);
    watchers_transfer(engine, porter);
    if (engine->resolving || engine->collapse.beats.due)
        note_live(&engine->impact, porter);
    state_transfer(&engine->state, porter);
    transfer_require(transfer, engine->state.collisions == 0 || engine->impact.touches.count > 0 ||
                                   engine->state.plain.bits);
    WHILE_SOUND(transfer, ball, engine->hops.count)
        streak_transfer(&engine->hops.streaks[ball], ball, porter);
    schedule_transfer(&engine->schedule, porter);
    front_transfer(&engine->front, porter);
}
