#include "collide/law.h"

#include "base/hash.h"
#include "collide/ladder.h"

bool law_init(Law *law, const carom_world *world, const carom_run_options *options,
              carom_error *error) {
    *law = (Law){.seed = options->seed};
    if (!carom_law_parse(&law->kind, carom_law_name(options->law), error))
        return false;
    if (law->kind == CAROM_LAW_SYMMETRIC && world->is_rough)
        return error_set(
            error, "the law 'symmetric' can't be used with a 'tangential_restitution' above -1: "
                   "Generalized Reflections has no accepted form with friction, whose impulses at "
                   "one contact depend on those at the others; use 'ordered' or 'random'");
    if (options->order && law->kind == CAROM_LAW_SYMMETRIC)
        return error_set(error, "an order needs the law 'ordered' or 'random': under 'symmetric', "
                                "the closing contacts all bounce at once");
    return !options->order || order_parse(&law->order, world, options->order, error);
}

void law_clear(Law *law) {
    order_clear(&law->order);
}

DrawKey law_draw_key(const Impact *impact) {
    uint32_t lowest = impact->members.items[0].contact.ball;
    DrawKey key = {lowest, impact->records[lowest].collisions, 0};
    for (size_t i = 0; i < impact->balls.count; i++)
        key.total += impact->records[impact->balls.items[i]].collisions;
    return key;
}

uint64_t law_draw(uint64_t seed, DrawKey key, uint64_t count) {
    uint64_t hash = hash_mix(hash_mix(0, seed), key.lowest);
    return hash_draw(hash_mix(hash_mix(hash, key.collisions), key.total), count);
}

bool law_choose(Member **next, Impact *impact, Law *law) {
    Member *members = impact->members.items;
    size_t left = order_left(&law->order);
    bool first_will_do = law->kind == CAROM_LAW_ORDERED && left == 0;
    size_t closing = 0;
    *next = NULL;
    for (size_t i = 0; i < impact->members.count && !(*next && first_will_do); i++) {
        if (!impact_find_motion(impact, &members[i]))
            return false;
        if (members[i].motion == MOTION_CLOSING && closing++ == 0)
            *next = &members[i];
    }
    if (!*next)
        return true;
    if (closing > 1 && law->kind == CAROM_LAW_RANDOM)
        for (uint64_t skip = law_draw(law->seed, law_draw_key(impact), closing); skip > 0;)
            skip -= (++*next)->motion == MOTION_CLOSING;
    bool prescribed = false;
    if (left > 0 && !order_follow(next, &prescribed, &law->order, impact, closing))
        return false;
    return !law->steer || law->steer(law->context, impact, *next, closing, prescribed);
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
