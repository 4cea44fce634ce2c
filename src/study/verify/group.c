/* Balls that are linked by meetings, and so must be judged together. */
#include "study/verify/envelope.h"

static void reach_ball(Group *group, Envelope *envelope, uint32_t ball) {
    if (envelope->runners[ball].gathering == envelope->gatherings)
        return;
    envelope->runners[ball].gathering = envelope->gatherings;
    LIST_PUSH(group->balls, ball);
}

/* The meetings of any one ball were recorded in order of time. */
void envelope_gather(Group *group, Envelope *envelope, uint32_t ball) {
    size_t done = group->balls.count;
    for (reach_ball(group, envelope, ball); done < group->balls.count; done++) {
        uint32_t at = group->balls.items[done];
        for (uint32_t index = envelope->runners[at].meetings; index != NO_INDEX;) {
            const Meeting *meeting = &envelope->meetings.items[index];
            int side = meeting->contact.ball != at;
            if (side == 0)
                LIST_PUSH(group->meetings, index);
            if (!stage_is_wall(envelope->stage, meeting->contact))
                reach_ball(group, envelope, contact_side(meeting->contact, !side));
            index = meeting->next[side];
        }
    }
    if (group->meetings.count > 1) {
        indices_sort(&group->meetings);
        indices_sort(&group->balls);
    }
}

bool group_has(const Group *group, uint32_t ball) {
    for (size_t i = 0; i < group->balls.count; i++)
        if (group->balls.items[i] == ball)
            return true;
    return false;
}

void group_clear(Group *group) {
    free(group->balls.items);
    free(group->meetings.items);
}
