#include "collide/porter.h"
#include "collide/sentry_parts.h"

TRANSFER_KNOWS(Sentry, 304);
TRANSFER_KNOWS(Watch, 128);
TRANSFER_KNOWS(Track, 64);
TRANSFER_KNOWS(Rooms, 192);

static void site_transfer(Site *site, Porter *porter) {
    porter_ball(porter, &site->item);
    porter_image(porter, &site->image);
}

/* Along an open axis, a ball starts and strays at most MOST_CROSSINGS from the rooms. */
static void spot_transfer(Spot *spot, const Rooms *rooms, Transfer *transfer) {
    for (int k = 0; k < rooms->dimension; k++) {
        int32_t beyond = rooms->period[k] == 0 ? 2 * MOST_CROSSINGS + 1 : 0;
        TRANSFER(transfer, spot->at[k], -beyond, rooms->counts[k] - 1 + beyond);
    }
}

static void watch_transfer(Sentry *sentry, size_t ball, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    Watch *watch = &sentry->watches[ball];
    double *times[] = {&watch->soonest, &watch->others, &watch->crossing, &watch->expiry};
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        transfer_double(transfer, times[i]);
        transfer_require(transfer, !isnan(*times[i]));
    }
    site_transfer(&watch->partner, porter);
    transfer_require(transfer, watch->partner.item != ball || watch->soonest == INFINITY);
    TRANSFER_COUNT(transfer, watch->sighted);
    porter_image(porter, &watch->laps);
    spot_transfer(&watch->spot, &sentry->rooms, transfer);
    TRANSFER(transfer, watch->crossings, 0, MOST_CROSSINGS);
    TRANSFER_INDEX(transfer, watch->way, 2 * sentry->rooms.dimension);
    TRANSFER(transfer, watch->suitor_count, 0, MOST_SUITORS + 1);
    WHILE_SOUND(transfer, i, FLINT_MIN(watch->suitor_count, MOST_SUITORS))
        site_transfer(&watch->suitors[i], porter);
    transfer_approx(transfer, &watch->began);
}

static void track_transfer(Sentry *sentry, size_t ball, Transfer *transfer) {
    Track *track = &sentry->tracks[ball];
    transfer_doubles(transfer, track->x, sentry->rooms.dimension);
    transfer_doubles(transfer, track->v, sentry->rooms.dimension);
    transfer_double(transfer, &track->time);
    transfer_double(transfer, &track->radius);
    if (sentry->pulls)
        transfer_doubles(transfer, sentry->pulls[ball], sentry->rooms.dimension);
}

/* The balls go room by room, each room's from the last in its list to the first. */
static void rooms_transfer(Sentry *sentry, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    size_t count = porter->world->ball_count;
    uint32_t *order = memory_new(count, sizeof *order);
    bool *seen = memory_new(count, sizeof *seen);
    if (transfer->out)
        rooms_list_all(order, &sentry->rooms);
    else
        rooms_empty(&sentry->rooms);
    WHILE_SOUND(transfer, i, count) {
        uint32_t *ball = &order[count - 1 - i];
        porter_ball(porter, ball);
        if (transfer_require(transfer, !seen[*ball]) && transfer_is_reading(transfer))
            rooms_enter(&sentry->rooms, *ball, sentry->watches[*ball].spot);
        seen[*ball] = true;
    }
    free(seen);
    free(order);
}

/* The watches give the times. Who wins a tie depends on the past, so that goes for each match. */
static void alarms_transfer(Sentry *sentry, Transfer *transfer) {
    Tournament *alarms = &sentry->alarms;
    for (uint32_t ball = 0; transfer_is_reading(transfer) && ball < alarms->count; ball++) {
        alarms->keys[alarms->count + ball] = tournament_key(watch_alarm(&sentry->watches[ball]));
        alarms->items[alarms->count + ball] = ball;
    }
    for (size_t node = alarms->count - 1; node > 0; node--) {
        size_t winner = 2 * node;
        if (alarms->keys[winner] == alarms->keys[winner + 1])
            winner += transfer_flag(transfer, alarms->items[node] != alarms->items[winner]);
        else
            winner += alarms->keys[winner] > alarms->keys[winner + 1];
        if (transfer_is_reading(transfer)) {
            alarms->keys[node] = alarms->keys[winner];
            alarms->items[node] = alarms->items[winner];
        }
    }
}

void sentry_transfer(Sentry *sentry, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    WHILE_SOUND(transfer, ball, porter->world->ball_count) {
        watch_transfer(sentry, ball, porter);
        track_transfer(sentry, ball, transfer);
    }
    rooms_transfer(sentry, porter);
    alarms_transfer(sentry, transfer);
    transfer_double(transfer, &sentry->present);
    transfer_double(transfer, &sentry->top_speed);
    transfer_double(transfer, &sentry->expiry);
    transfer_require(transfer, sentry->top_speed >= 0 && isfinite(sentry->expiry));
}

double sentry_layout(const Sentry *sentry) {
    return sentry->rooms.least_width;
}
