#include "collide/describe.h"

#include "collide/ladder.h"

#include <string.h>

enum { READABLE_SIZE = 30, READABLE_DIGITS = 12 };

void describe_contact(Text *out, const State *state, Contact contact) {
    text_printf(out, "'%s' and '%s'", carom_world_id(state->world, contact.ball),
                carom_world_id(state->world, contact.other));
}

void describe_time(Text *out, State *state, const Instant *instant) {
    SCOPED(carom_number_clear) carom_number time = {0};
    if (!ladder_number(&time, state, &(Question){ASK_TIME, .at = instant}, READABLE_DIGITS))
        text_add(out, "an unknown time");
    else
        text_printf(out, "t = %s",
                    time.exact && strlen(time.exact) <= READABLE_SIZE ? time.exact : time.decimal);
}

static void describe_instant(Text *out, State *state, const Instant *instant) {
    if (instant->kind != INSTANT_GIVEN)
        text_add(out, instant->kind == INSTANT_NOW ? "the impact" : "the collision of ");
    if (instant->kind == INSTANT_MEETING)
        describe_contact(out, state, instant->contact);
    text_add(out, instant->kind == INSTANT_GIVEN ? "" : " at ");
    describe_time(out, state, instant);
}

void describe_question(Text *out, State *state, const Question *question) {
    if (question->quantity == ASK_DELAY) {
        describe_instant(out, state, question->at);
        text_add(out, " comes before, with or after ");
        describe_instant(out, state, question->since);
        return;
    }
    describe_contact(out, state, question->contact);
    if (question->quantity == ASK_COURSE)
        text_add(out, " collide or only graze, after ");
    else if (question->quantity == ASK_GAP)
        text_add(out, " touch before, with or after ");
    else
        text_add(out, question->quantity == ASK_JOINT_SLACK ? " take an impulse in "
                                                            : " are closing at ");
    describe_instant(out, state, question->at);
}
