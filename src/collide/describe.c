#include "collide/describe.h"

#include "collide/ladder.h"

#include <string.h>

enum { READABLE_SIZE = 30, READABLE_DIGITS = 12, MOST_NAMED = 16 };

void describe_contact(Text *out, const State *state, Contact contact) {
    text_printf(out, "'%s' and '%s'", carom_world_id(state->world, contact.ball),
                contact_other_id(state->world, contact));
}

void describe_time(Text *out, State *state, const Instant *instant) {
    SCOPED(carom_number_clear) carom_number time = {0};
    if (!ladder_number(&time, state, &(Question){ASK_TIME, .at = instant}, READABLE_DIGITS))
        text_add(out, state->world->has_unknowns ? "a time that depends on the unknowns"
                                                 : "an unknown time");
    else
        text_printf(out, "t = %s",
                    time.exact && strlen(time.exact) <= READABLE_SIZE ? time.exact : time.decimal);
}

static void describe_instant(Text *out, State *state, const Instant *instant) {
    static const char *const names[] = {[INSTANT_GIVEN] = "",
                                        [INSTANT_MEETING] = "the collision of ",
                                        [INSTANT_LANDING] = "the limit of the bounces of ",
                                        [INSTANT_COLLAPSE] = "the collapse",
                                        [INSTANT_NOW] = "the impact"};
    text_add(out, names[instant->kind]);
    if (instant->kind == INSTANT_MEETING || instant->kind == INSTANT_LANDING)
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
    if (contact_is_wall(state->world, question->contact) &&
        contact_piece(state->world, question->contact)->kind == PIECE_EDGE)
        text_add(out, " are at its very end, at ");
    else if (question->quantity == ASK_COURSE || question->quantity == ASK_RETURN ||
             question->quantity == ASK_TANGENCY)
        text_add(out, " collide or only graze, after ");
    else if (question->quantity == ASK_TAYLOR)
        text_add(out, " press on each other or part at ");
    else if (question->quantity == ASK_SPEED)
        text_add(out, " move together at ");
    else if (question->quantity == ASK_GAP)
        text_add(out, " touch before, with or after ");
    else
        text_add(out, question->quantity == ASK_JOINT_SLACK ? " take an impulse in "
                                                            : " are closing at ");
    /* Whether there is a repeated root is asked at any time that is convenient. */
    describe_instant(out, state, question->quantity == ASK_TANGENCY ? &state->now : question->at);
}

void describe_objects(Text *out, const State *state, Indices *objects) {
    indices_sort(objects);
    size_t count = 0;
    for (size_t i = 0; i < objects->count; i++)
        if (count == 0 || objects->items[i] != objects->items[count - 1])
            objects->items[count++] = objects->items[i];
    objects->count = count;
    for (size_t i = 0; i < count && i < MOST_NAMED; i++)
        text_printf(out, "%s'%s'", i == 0 ? " among " : (i + 1 == count ? " and " : ", "),
                    carom_world_id(state->world, objects->items[i]));
    if (count > MOST_NAMED)
        text_printf(out, " and %zu more", count - MOST_NAMED);
}
