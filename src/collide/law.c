#include "collide/law.h"

#include "base/hash.h"
#include "collide/ladder.h"

bool law_init(Law *law, const carom_world *world, const carom_run_options *options,
              carom_error *error) {
    (void)world;
    *law = (Law){.seed = options->seed};
    return carom_law_parse(&law->kind, carom_law_name(options->law), error);
}

void law_clear(Law *law) {
    *law = (Law){0};
}

/* A draw depends on the seed and on the impact's own balls, and not on a shared stream, so neither
 * the precision nor the order of separate impacts can shift it. The total of their collisions rises
 * with each bounce, so no two draws have one key. */
static uint64_t draw_key(const Impact *impact, uint64_t seed) {
    uint32_t lowest = impact->members.items[0].contact.ball;
    uint64_t total = 0;
    for (size_t i = 0; i < impact->balls.count; i++)
        total += impact->records[impact->balls.items[i]].collisions;
    uint64_t key = hash_mix(hash_mix(0, seed), lowest);
    return hash_mix(hash_mix(key, impact->records[lowest].collisions), total);
}

bool law_choose(Member **next, Impact *impact, Law *law) {
    Member *members = impact->members.items;
    uint64_t closing = 0;
    *next = NULL;
    for (size_t i = 0; i < impact->members.count && !(*next && law->kind == CAROM_LAW_ORDERED);
         i++) {
        if (!impact_find_motion(impact, &members[i]))
            return false;
        if (members[i].motion == MOTION_CLOSING && closing++ == 0)
            *next = &members[i];
    }
    for (uint64_t skip = closing > 1 ? hash_draw(draw_key(impact, law->seed), closing) : 0;
         skip > 0;)
        skip -= (++*next)->motion == MOTION_CLOSING;
    return true;
}

bool law_had_a_choice(Impact *impact, const Member *chosen) {
    for (size_t i = 0; i < impact->members.count; i++) {
        Member *member = &impact->members.items[i];
        if (member->motion == MOTION_UNASKED) {
            Question question = impact_question(impact, member, ASK_TOUCH_RATE, 0);
            member_learn(member, ladder_glance(impact->state, &question));
        }
        if (member != chosen && member->motion != MOTION_NOT_CLOSING)
            return true;
    }
    return false;
}
