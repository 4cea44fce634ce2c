/* The schedule in a snapshot. A proved run could make its predictions afresh, but plain floats
 * measure a collision from the bounds that it was predicted with, and round differently then. */
#include "collide/leases.h"
#include "collide/porter.h"

TRANSFER_KNOWS(Schedule, 184);
TRANSFER_KNOWS(Prediction, 48);
TRANSFER_KNOWS(Lease, 32);

void prediction_transfer(Prediction *prediction, const Schedule *schedule, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    transfer_double(transfer, &prediction->early);
    transfer_double(transfer, &prediction->late);
    TRANSFER(transfer, prediction->stamp, 0, schedule->state->changes);
    if (TRANSFER(transfer, prediction->kind, 0, PREDICTION_LASTING) == PREDICTION_LEASE) {
        porter_ball(porter, &prediction->contact.ball);
        prediction->contact.other = prediction->contact.ball;
        transfer_require(transfer, schedule->atlas != NULL);
        return;
    }
    porter_contact(porter, &prediction->contact);
    TRANSFER_INDEX(transfer, prediction->which,
                   prediction->kind == PREDICTION_LASTING ? schedule->times.count : SIDE_RIGHT + 1);
}

static void lease_transfer(Lease *lease, const State *state, Transfer *transfer) {
    TRANSFER(transfer, lease->changed, 0, state->changes);
    transfer_double(transfer, &lease->stride);
    transfer_double(transfer, &lease->deadline);
    TRANSFER(transfer, lease->renewals, 0, INT16_MAX - 1);
    transfer_bool(transfer, &lease->walled);
    TRANSFER(transfer, lease->walls_near, 0, UINT32_MAX);
}

static void times_transfer(Schedule *schedule, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    size_t count = transfer_length(transfer, schedule->times.count, 1);
    WHILE_SOUND(transfer, i, count) {
        if (i == schedule->times.count)
            LIST_PUSH(schedule->times, exact_array_new(1));
        porter_exacts(porter, schedule->times.items[i], 1);
    }
}

/* A new run may have a sentry that has since given way to leases. */
static void method_transfer(Schedule *schedule, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    if (transfer_flag(transfer, schedule->sentry != NULL)) {
        if (transfer_require(transfer, schedule->sentry != NULL))
            sentry_transfer(schedule->sentry, porter);
        return;
    }
    if (transfer_is_reading(transfer) && (schedule->sentry || schedule->atlas)) {
        sentry_free(schedule->sentry);
        schedule->sentry = NULL;
        atlas_free(schedule->atlas);
        schedule->atlas = atlas_new(porter->world, porter->world->ball_count);
    }
    if (schedule->atlas)
        atlas_transfer(schedule->atlas, porter->world->ball_count, transfer);
    transfer_double(transfer, &schedule->extent);
    transfer_double(transfer, &schedule->longest_stride);
    transfer_double(transfer, &schedule->longest_lease);
}

void schedule_transfer(Schedule *schedule, Porter *porter) {
    Transfer *transfer = &porter->transfer;
    method_transfer(schedule, porter);
    WHILE_SOUND(transfer, ball, porter->world->ball_count)
        lease_transfer(&schedule->leases[ball], schedule->state, transfer);
    times_transfer(schedule, porter);
    TRANSFER_LENGTH(transfer, schedule->heap);
    WHILE_SOUND(transfer, i, schedule->heap.count)
        prediction_transfer(&schedule->heap.items[i], schedule, porter);
    TRANSFER_COUNT(transfer, schedule->sweep_at);
    transfer_double(transfer, &schedule->floor);
    transfer_double(transfer, &schedule->latest);
}
