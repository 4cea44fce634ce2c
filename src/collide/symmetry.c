#include "collide/symmetry.h"

#include "collide/isometry.h"

enum { MEAN_MAX_SIZE = 1000000 };

/* A flight is named by the impact that began it. Impacts count from 1, and 0 is the base. */
typedef struct Version {
    uint64_t now, before;
    size_t company; /* the balls in impact `now`, or 0 if the law's choice may have mattered */
    bool landed;    /* `now` is no impact, but the sum of its hops */
} Version;

/* For one isometry and one ball: a flight of the ball, and one of its partner that is its image. */
typedef struct Tie {
    uint64_t own, partner;
} Tie;

struct Symmetry {
    const carom_world *world;
    Isometries isometries;
    Version *versions;
    Tie *ties;         /* by isometry, then ball */
    uint32_t *sources; /* the same: the ball whose partner this one is */
    size_t read;       /* events of the history */
    uint64_t impacts;
    Indices balls; /* of the impact being read */
};

Symmetry *symmetry_new(const carom_world *world, const Flight *base) {
    Symmetry *symmetry = memory_new(1, sizeof *symmetry);
    size_t balls = world->ball_count;
    symmetry->world = world;
    if (base)
        symmetry->isometries = isometries_find(world, base);
    size_t count = symmetry->isometries.found.count;
    symmetry->versions = memory_new(balls, sizeof *symmetry->versions);
    symmetry->ties = memory_new(count * balls, sizeof *symmetry->ties);
    symmetry->sources = memory_new(count * balls, sizeof *symmetry->sources);
    for (size_t g = 0; g < count; g++)
        for (uint32_t ball = 0; ball < balls; ball++)
            symmetry->sources[g * balls + symmetry->isometries.found.items[g].image[ball]] = ball;
    return symmetry;
}

void symmetry_free(Symmetry *symmetry) {
    if (!symmetry)
        return;
    isometries_clear(&symmetry->isometries);
    free(symmetry->balls.items);
    free(symmetry->sources);
    free(symmetry->ties);
    free(symmetry->versions);
    free(symmetry);
}

static const uint32_t *images_of(const Symmetry *symmetry, size_t g) {
    return symmetry->isometries.found.items[g].image;
}

static Tie *tie_of(const Symmetry *symmetry, size_t g, uint32_t ball) {
    return &symmetry->ties[g * symmetry->world->ball_count + ball];
}

static bool is_tied(const Symmetry *symmetry, size_t g, uint32_t ball) {
    const Tie *tie = tie_of(symmetry, g, ball);
    return tie->own == symmetry->versions[ball].now &&
           tie->partner == symmetry->versions[images_of(symmetry, g)[ball]].now;
}

/* Renews the ties from the impact just read to its image, or if `backwards` to it from its source.
 */
static void match(Symmetry *symmetry, size_t g, bool backwards) {
    const uint32_t *sources = symmetry->sources + g * symmetry->world->ball_count;
    Tie impacts = {0, 0};
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < symmetry->balls.count; i++) {
            uint32_t ball =
                backwards ? sources[symmetry->balls.items[i]] : symmetry->balls.items[i];
            const Version *own = &symmetry->versions[ball];
            const Version *partner = &symmetry->versions[images_of(symmetry, g)[ball]];
            Tie *tie = tie_of(symmetry, g, ball);
            if (i == 0)
                impacts = (Tie){own->now, partner->now};
            if (pass == 1)
                *tie = impacts;
            else if (own->company != symmetry->balls.count || partner->company != own->company ||
                     partner->landed != own->landed || own->now != impacts.own ||
                     partner->now != impacts.partner || tie->own != own->before ||
                     tie->partner != partner->before)
                return;
        }
    }
}

static void close_impact(Symmetry *symmetry, bool forked) {
    for (size_t i = 0; i < symmetry->balls.count; i++)
        symmetry->versions[symmetry->balls.items[i]].company = forked ? 0 : symmetry->balls.count;
    for (size_t g = 0; g < symmetry->isometries.found.count; g++) {
        match(symmetry, g, false);
        match(symmetry, g, true);
    }
    symmetry->balls.count = 0;
}

static void enlist(Symmetry *symmetry, Event event) {
    Contact contact = event_contact(event);
    for (int side = 0; side < contact_balls(symmetry->world, contact); side++) {
        Version *version = &symmetry->versions[contact_side(contact, side)];
        if (version->now != symmetry->impacts &&
            !world_is_paddle(symmetry->world, contact_side(contact, side))) {
            *version =
                (Version){symmetry->impacts, version->now, 0, event_kind(event) == EVENT_LAND};
            LIST_PUSH(symmetry->balls, contact_side(contact, side));
        }
    }
}

/* A reversal does the same to every flight, so it keeps every tie. */
void symmetry_follow(Symmetry *symmetry, const History *history, const Exact *times) {
    bool forked = false;
    for (; symmetry->isometries.found.count && symmetry->read < history->count; symmetry->read++) {
        Event event = history->items[symmetry->read];
        if (event_is_head(event)) {
            close_impact(symmetry, forked);
            symmetry->impacts++;
            forked = false;
        }
        if (event_has_contact(event))
            enlist(symmetry, event);
        forked = forked || event_kind(event) == EVENT_FORK;
        if (event_kind(event) == EVENT_REVERSE)
            flight_reverse(&symmetry->isometries.mean, symmetry->isometries.fall,
                           &times[event_number(event)], symmetry->world->dimension,
                           &(Field){.max_size = MEAN_MAX_SIZE, .work = INT64_MAX});
    }
    close_impact(symmetry, forked);
}

bool symmetry_proves_touch(const Symmetry *symmetry, Contact meeting, Contact other) {
    for (size_t g = 0; g < symmetry->isometries.found.count; g++) {
        Contact image =
            isometry_map(&symmetry->isometries.found.items[g], symmetry->world, meeting);
        if (contact_compare(image, other) == 0 && is_tied(symmetry, g, meeting.ball) &&
            (contact_is_wall(symmetry->world, meeting) || is_tied(symmetry, g, meeting.other)))
            return true;
    }
    return false;
}

void symmetry_pin(Flight *out, const Symmetry *symmetry, uint32_t ball) {
    for (size_t g = 0; g < symmetry->isometries.found.count; g++) {
        if (images_of(symmetry, g)[ball] != ball || !is_tied(symmetry, g, ball))
            continue;
        for (int k = 0; k < symmetry->world->dimension; k++) {
            if (symmetry->isometries.found.items[g].fixes[k]) {
                exact_set(&out->x[k], &symmetry->isometries.mean.x[k]);
                exact_set(&out->v[k], &symmetry->isometries.mean.v[k]);
            }
        }
    }
}
