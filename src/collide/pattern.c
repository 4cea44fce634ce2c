#include "collide/pattern.h"

enum {
    WARM_RUN = 4,   /* from which normals are read */
    FIRST_RUN = 16, /* at which a search is first made */
    BOUNCES_BETWEEN_LOOKS = 4
};

/* Time moves visibly if it gains this share. */
static const double VISIBLE = 0x1p-36;

void beats_init(Beats *beats, const carom_world *world) {
    *beats = (Beats){0};
    if (world_is_elastic(world) && !world->is_driven)
        return;
    beats->rhythms = memory_new(world->ball_count, sizeof *beats->rhythms);
}

void beats_clear(Beats *beats) {
    for (size_t i = 0; i < FLINT_MIN(beats->count, RING_SIZE) * MAX_DIMENSION; i++)
        exact_clear(&beats->ring[i / MAX_DIMENSION].normal[i % MAX_DIMENSION]);
    free(beats->ring);
    free(beats->rhythms);
}

/* Returns whether its bounces are with few partners, and come ever faster. Those that have stalled
 * for long are looked at ever more rarely. */
static bool keep_rhythm(Rhythm *rhythm, uint32_t partner, const State *state) {
    double now = state->now.when.mid;
    uint32_t known = 0;
    while (known < rhythm->partner_count && rhythm->partners[known] != partner)
        known++;
    if (known == MOST_PARTNERS)
        known = rhythm->run = rhythm->partner_count = 0;
    rhythm->partners[known] = partner;
    rhythm->partner_count = FLINT_MAX(rhythm->partner_count, known + 1);
    if (now - rhythm->stalled_at > VISIBLE * now) {
        rhythm->stalled = 0;
        rhythm->stalled_at = now;
        rhythm->work_before = state_work(state);
    }
    rhythm->stalled++;
    uint32_t spacing = BOUNCES_BETWEEN_LOOKS;
    while (spacing < rhythm->stalled / 8)
        spacing *= 2;
    rhythm->run++;
    if (FLINT_MAX(rhythm->run, rhythm->stalled) % spacing != 0)
        return false;
    double span = now - rhythm->mark;
    bool quickening = span < rhythm->span || rhythm->stalled > spacing;
    rhythm->mark = now;
    rhythm->span = span;
    return FLINT_MAX(rhythm->run, rhythm->stalled) >= FIRST_RUN && quickening;
}

void beats_note(Beats *beats, Impact *impact) {
    State *state = impact->state;
    beats->due = false;
    beats->slowest = NULL;
    for (size_t i = 0; beats->rhythms && i < impact->step.count; i++) {
        const Member *member = impact->step.items[i];
        bool warm = false;
        for (int side = 0; side < contact_balls(state->world, member->contact); side++) {
            Rhythm *rhythm = &beats->rhythms[contact_side(member->contact, side)];
            beats->due |= keep_rhythm(rhythm, contact_side(member->contact, !side), state);
            if (!beats->slowest || rhythm->stalled > beats->slowest->stalled)
                beats->slowest = rhythm;
            warm = warm || rhythm->run >= WARM_RUN;
        }
        if (beats->count < RING_SIZE && (beats->count & (beats->count - 1)) == 0)
            beats->ring = memory_resize(beats->ring, FLINT_MAX(1, 2 * beats->count), sizeof(Beat));
        Beat *beat = &beats->ring[beats->count % RING_SIZE];
        if (beats->count++ < RING_SIZE)
            *beat = (Beat){0};
        beat->contact = member->contact;
        beat->impact = state->stats.impacts;
        for (int k = 0; k < state->world->dimension; k++) {
            Question normal = impact_question(impact, member, ASK_NORMAL, k);
            if (warm)
                forms_answer(&beat->normal[k], state->forms, &normal);
            else
                exact_clear(&beat->normal[k]);
        }
    }
}

static const Beat *beat_before(const Beats *beats, size_t age) {
    return &beats->ring[(beats->count - 1 - age) % RING_SIZE];
}

uint32_t beats_latest_ball(const Beats *beats) {
    return beat_before(beats, 0)->contact.ball;
}

/* It gives up once they are too many for a proof. */
static void connect(Pattern *pattern, const Beats *beats, const carom_world *world, uint32_t ball,
                    size_t depth) {
    Indices *balls = &pattern->balls;
    balls->count = 0;
    LIST_PUSH(*balls, ball);
    for (size_t before = 0; before != balls->count && balls->count <= MOST_COLLAPSING + 1;) {
        before = balls->count;
        for (size_t age = 0; age < depth; age++) {
            Contact contact = beat_before(beats, age)->contact;
            if (!contact_is_wall(world, contact) &&
                pattern_has_ball(pattern, contact.ball) != pattern_has_ball(pattern, contact.other))
                LIST_PUSH(*balls,
                          pattern_has_ball(pattern, contact.ball) ? contact.other : contact.ball);
        }
    }
}

size_t pattern_place(const Pattern *pattern, Contact contact) {
    size_t place = 0;
    while (place < pattern->count &&
           contact_compare(pattern->contacts[place]->contact, contact) != 0)
        place++;
    return place;
}

bool pattern_collect(Pattern *pattern, const Beats *beats, const carom_world *world, uint32_t ball,
                     size_t depth) {
    depth = FLINT_MIN(depth, FLINT_MIN(beats->count, RING_SIZE));
    connect(pattern, beats, world, ball, depth);
    pattern->period = pattern->count = 0;
    pattern->instant = false;
    for (size_t age = 0; age < depth; age++) {
        const Beat *beat = beat_before(beats, age);
        if (!pattern_involves(pattern, beat->contact) ||
            pattern_place(pattern, beat->contact) < pattern->count)
            continue;
        if (pattern->count == MOST_COLLAPSING)
            return false;
        pattern->contacts[pattern->count++] = beat;
    }
    return pattern->balls.count <= MOST_COLLAPSING + 1;
}

bool pattern_find(Pattern *pattern, const Beats *beats, const carom_world *world, uint32_t ball,
                  size_t depth) {
    depth = FLINT_MIN(depth, FLINT_MIN(beats->count, RING_SIZE));
    connect(pattern, beats, world, ball, depth);
    const Beat *own[RING_SIZE];
    size_t length = 0;
    for (size_t age = 0; age < depth; age++)
        if (pattern_involves(pattern, beat_before(beats, age)->contact))
            own[length++] = beat_before(beats, age);
    size_t period = 1;
    for (size_t age = period; age < length && 2 * period <= length; age++)
        if (contact_compare(own[age]->contact, own[age - period]->contact) != 0)
            age = period++;
    if (2 * period > length || period > LONGEST_PERIOD || period <= FLINT_MAX(pattern->period, 1))
        return false;
    pattern->period = period;
    pattern->instant = own[period - 1]->impact == own[0]->impact;
    pattern->count = 0;
    for (size_t age = 0; age < period; age++) {
        size_t place = pattern_place(pattern, own[age]->contact);
        if (place == MOST_COLLAPSING)
            return false;
        if (place == pattern->count)
            pattern->contacts[pattern->count++] = own[age];
        pattern->steps[period - 1 - age] = (uint8_t)place;
    }
    return true;
}
